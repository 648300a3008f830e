//! How often each entry really comes in each band, and which rules keep it out, measured over many seeds.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use chunkwright_core::project::EntryId;
use chunkwright_core::registry::{EntryIndex, Registry};
use chunkwright_core::track::{Bar, Explanation};
use egui::{Align, Color32, Label, Layout, Ui};

use super::band;
use crate::play::RunSpec;
use crate::tasks::{Derived, Progress};
use crate::widgets;
use crate::workbench::Workbench;

const SEEDS: u64 = 200;
/// How far past the start of the last band runs are followed, in metres.
const LAST_BAND: f64 = 1500.0;
/// Measuring stops early after weighing this many candidates. Finding the rule that bars one takes
/// hundreds of times as long, so it is done for fewer.
const MAX_CANDIDATES: usize = 100_000_000;
const MAX_EXPLAINED: usize = 1_000_000;
const PUBLISH_EVERY: Duration = Duration::from_millis(300);
/// A rule that bars an entry from fewer of its draws than this is not mentioned.
const NOTABLE: f64 = 0.005;

#[derive(Default)]
pub struct Frequencies(Derived<RunSpec, Measured>);

#[derive(Clone)]
struct Measured {
    registry: Arc<Registry>,
    seeds: u64,
    /// By the band's position in the project. `None` is the stretch before the first.
    bands: BTreeMap<Option<usize>, BandTally>,
}

#[derive(Clone, Default)]
struct BandTally {
    picks: u64,
    entries: Vec<EntryTally>,
}

#[derive(Clone, Default)]
struct EntryTally {
    placed: u64,
    /// The sum of its nominal shares over all picks.
    expected: f64,
    /// The explained picks at which weight and difficulty allowed it.
    eligible: u64,
    /// Of those, the ones that a rule barred it from.
    barred: HashMap<Bar, u64>,
}

impl Frequencies {
    pub fn update(&mut self, workbench: &Workbench) {
        let Some(registry) = workbench.registry().cloned() else { return };
        let recipe = RunSpec {
            program: None,
            registry,
            seed: 0,
            difficulty_override: workbench.preview.difficulty_override,
            choices: Arc::default(),
        };
        self.0.get(&workbench.waker, recipe, measure);
    }

    /// The entry's share of the chunks placed in that band.
    pub fn real(&self, band: Option<usize>, id: &EntryId) -> Option<f64> {
        let measured = self.0.latest()?;
        let tally = measured.bands.get(&band)?;
        Some(tally.entries[measured.registry.find_entry(id.as_str())?.get()].placed as f64 / tally.picks as f64)
    }

    /// Band by band: the nominal and the real share, and what bends it.
    pub fn of_entry(&self, ui: &mut Ui, id: &EntryId, color: Color32) {
        let Some((measured, entry)) =
            self.0.latest().and_then(|measured| Some((measured, measured.registry.find_entry(id.as_str())?)))
        else {
            return widgets::hint(ui, "It is measured in the background, whenever the project has no error.");
        };
        let mut all = EntryTally::default();
        for (position, tally) in &measured.bands {
            let own = &tally.entries[entry.get()];
            let name = position
                .map_or("At the start".to_owned(), |position| band::name(&measured.registry.project().bands[position]));
            let picks = tally.picks as f64;
            let line = |ui: &mut Ui| {
                widgets::share_bar(ui, own.placed as f64 / picks, color, 96.0)
                    .on_hover_text("How often it really comes");
                let nominal = format!("{} nominal", widgets::percent_text(own.expected / picks));
                ui.label(egui::RichText::new(nominal).size(12.0).weak())
                    .on_hover_text("Its share by weight and difficulty alone");
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(name).truncate()));
            };
            ui.allocate_ui_with_layout(
                egui::vec2(ui.available_width(), 18.0),
                Layout::right_to_left(Align::Center),
                line,
            );
            (all.placed, all.expected, all.eligible) =
                (all.placed + own.placed, all.expected + own.expected, all.eligible + own.eligible);
            own.barred.iter().for_each(|(bar, count)| *all.barred.entry(*bar).or_default() += count);
        }
        reasons(ui, &measured.registry, &all);
        if all.placed as f64 > 1.2 * all.expected + 20.0 {
            widgets::hint(
                ui,
                "It comes more often than its weight says: it is scripted, or stands in where others are barred.",
            );
        }
        let progress = if self.0.is_working() { " so far" } else { "" };
        widgets::hint(ui, format!("Measured over {}{progress}.", widgets::counted(measured.seeds as usize, "seed")));
    }
}

fn reasons(ui: &mut Ui, registry: &Registry, tally: &EntryTally) {
    // Each rule once, with the count of all its cases, in the words of the commonest.
    let mut rules: BTreeMap<&str, (u64, (u64, String))> = BTreeMap::new();
    for (&bar, &count) in &tally.barred {
        let words = match bar {
            Bar::Cooldown { .. } => "it is cooling down".to_owned(),
            Bar::Overlap { with } => format!("it would overlap the track, most often “{}”", registry.chunk_id(with)),
            _ => bar.describe(registry),
        };
        let (total, commonest) = rules.entry(bar.name()).or_default();
        *total += count;
        *commonest = std::mem::take(commonest).max((count, words));
    }
    let share = |count: u64| count as f64 / tally.eligible.max(1) as f64;
    let mut reasons: Vec<_> = rules.into_values().map(|(total, (_, words))| (share(total), words)).collect();
    reasons.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    reasons.retain(|(share, _)| *share >= NOTABLE);
    if !reasons.is_empty() {
        let barred = share(tally.barred.values().sum());
        ui.add(
            Label::new(format!("It is barred from {} of its draws, because:", widgets::percent_text(barred))).wrap(),
        );
    }
    for (share, words) in reasons.iter().take(5) {
        widgets::hint(ui, format!("{}: {words}", widgets::percent_text(*share)));
    }
}

fn measure(recipe: RunSpec, progress: &Progress<Measured>) -> Measured {
    let project = recipe.registry.project();
    let last = project.bands.iter().map(|band| band.from).fold(0.0, f64::max);
    let length = project.pacing.band_loop.as_ref().map_or(last + LAST_BAND, |repeat| repeat.to.max(LAST_BAND));
    let mut measured = Measured { registry: recipe.registry.clone(), seeds: 0, bands: BTreeMap::new() };
    let (mut weighed, mut published) = (0, Instant::now());
    while measured.seeds < SEEDS && weighed < MAX_CANDIDATES && !progress.is_cancelled() {
        let (explain_from, budget) =
            if weighed < MAX_EXPLAINED { (0, MAX_EXPLAINED) } else { (u64::MAX, MAX_CANDIDATES) };
        let mut walk =
            RunSpec { seed: measured.seeds, ..recipe.clone() }.walk().with_only(&[]).explaining_from(explain_from);
        while weighed < budget
            && !progress.is_cancelled()
            && let Ok(Some(chunk)) = walk.next_before(length)
            && let (start, Some(entry)) = (chunk.start(), chunk.entry())
        {
            weighed += project.registry.len();
            let nominal = recipe.registry.shares(start, recipe.difficulty_override);
            measured.bands.entry(recipe.registry.band_at(start)).or_default().count(
                entry,
                &nominal,
                walk.explanation(),
            );
        }
        measured.seeds += 1;
        if published.elapsed() > PUBLISH_EVERY {
            progress.publish(measured.clone());
            published = Instant::now();
        }
    }
    measured
}

impl BandTally {
    fn count(&mut self, picked: EntryIndex, nominal: &[f64], why: Option<&Explanation>) {
        self.picks += 1;
        self.entries.resize_with(nominal.len(), EntryTally::default);
        self.entries[picked.get()].placed += 1;
        self.entries.iter_mut().zip(nominal).for_each(|(tally, share)| tally.expected += share);
        let candidates = why.iter().flat_map(|why| &why.candidates);
        for candidate in candidates.filter(|candidate| nominal[candidate.entry.get()] > 0.0) {
            let tally = &mut self.entries[candidate.entry.get()];
            tally.eligible += 1;
            if let Some(bar) = candidate.bar {
                *tally.barred.entry(bar).or_default() += 1;
            }
        }
    }
}
