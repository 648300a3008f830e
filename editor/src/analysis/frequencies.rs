//! How often each entry really comes in each band, and which rules keep it out, measured over many seeds.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use chunkwright_core::project::EntryId;
use chunkwright_core::registry::{EntryIndex, Registry};
use chunkwright_core::track::{Bar, Explanation, Walk};

use crate::tasks::{Progress, Same};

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

#[derive(Clone)]
pub struct Frequencies {
    pub registry: Arc<Registry>,
    pub seeds: u64,
    /// For each entry, by the band's position in the project. `None` is the stretch before the first.
    bands: BTreeMap<Option<usize>, Vec<Tally>>,
}

/// Of one entry.
#[derive(Clone, Default)]
pub struct Tally {
    /// Of all entries.
    pub picks: u64,
    pub placed: u64,
    /// The sum of its nominal shares over all picks.
    pub expected: f64,
    /// The explained picks at which weight and difficulty allowed it.
    eligible: u64,
    /// Of those, the ones that a rule barred it from.
    barred: HashMap<Bar, u64>,
}

impl Frequencies {
    pub fn measure((Same(registry), difficulty): (Same<Registry>, Option<f64>), progress: &Progress<Self>) -> Self {
        let project = registry.project();
        let last = project.bands.iter().map(|band| band.from).fold(0.0, f64::max);
        let length = project.pacing.band_loop.as_ref().map_or(last + LAST_BAND, |repeat| repeat.to.max(LAST_BAND));
        let mut measured = Self { registry: registry.clone(), seeds: 0, bands: BTreeMap::new() };
        let (mut weighed, mut published) = (0, Instant::now());
        while measured.seeds < SEEDS && weighed < MAX_CANDIDATES && !progress.is_cancelled() {
            let (explain_from, budget) =
                if weighed < MAX_EXPLAINED { (0, MAX_EXPLAINED) } else { (u64::MAX, MAX_CANDIDATES) };
            let walk = Walk::new(registry.clone(), measured.seeds).with_difficulty_override(difficulty);
            let mut walk = walk.with_only(&[]).explaining_from(explain_from);
            while weighed < budget
                && !progress.is_cancelled()
                && let Ok(Some(chunk)) = walk.next_before(length)
                && let (start, theme, Some(entry)) = (chunk.start(), chunk.theme(), chunk.entry())
            {
                weighed += project.registry.len();
                let band = measured.bands.entry(registry.band_at(start)).or_default();
                count(band, entry, &registry.shares(start, difficulty, theme), walk.explanation());
            }
            measured.seeds += 1;
            if published.elapsed() > PUBLISH_EVERY {
                progress.publish(measured.clone());
                published = Instant::now();
            }
        }
        measured
    }

    /// The entry's tally in each band. There are none if it is newer than the measurement.
    pub fn of(&self, id: &EntryId) -> impl Iterator<Item = (Option<usize>, &Tally)> {
        let entry = self.registry.find_entry(id.as_str());
        self.bands.iter().filter_map(move |(band, tallies)| Some((*band, &tallies[entry?.get()])))
    }
}

fn count(band: &mut Vec<Tally>, picked: EntryIndex, nominal: &[f64], why: Option<&Explanation>) {
    band.resize_with(nominal.len(), Tally::default);
    band[picked.get()].placed += 1;
    for (tally, share) in band.iter_mut().zip(nominal) {
        (tally.picks, tally.expected) = (tally.picks + 1, tally.expected + share);
    }
    let candidates = why.iter().flat_map(|why| &why.candidates);
    for candidate in candidates.filter(|candidate| nominal[candidate.entry.get()] > 0.0) {
        let tally = &mut band[candidate.entry.get()];
        tally.eligible += 1;
        if let Some(bar) = candidate.bar {
            *tally.barred.entry(bar).or_default() += 1;
        }
    }
}

impl Tally {
    pub fn add(&mut self, more: &Self) {
        (self.picks, self.placed) = (self.picks + more.picks, self.placed + more.placed);
        (self.expected, self.eligible) = (self.expected + more.expected, self.eligible + more.eligible);
        more.barred.iter().for_each(|(bar, count)| *self.barred.entry(*bar).or_default() += count);
    }

    /// The share of its draws that it is barred from, and that of each notable rule, the greatest first.
    pub fn reasons(&self, registry: &Registry) -> (f64, Vec<(f64, String)>) {
        // Each rule once, with the count of all its cases, in the words of the commonest.
        let mut rules: BTreeMap<&str, (u64, (u64, String))> = BTreeMap::new();
        for (&bar, &count) in &self.barred {
            let words = match bar {
                Bar::Cooldown { .. } => "it is cooling down".to_owned(),
                Bar::Overlap { with } => {
                    format!("it would overlap the track, most often “{}”", registry.chunk_id(with))
                }
                _ => bar.describe(registry),
            };
            let (total, commonest) = rules.entry(bar.name()).or_default();
            *total += count;
            *commonest = std::mem::take(commonest).max((count, words));
        }
        let share = |count: u64| count as f64 / self.eligible.max(1) as f64;
        let mut reasons: Vec<_> = rules.into_values().map(|(total, (_, words))| (share(total), words)).collect();
        reasons.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        reasons.retain(|(share, _)| *share >= NOTABLE);
        (share(self.barred.values().sum()), reasons)
    }
}
