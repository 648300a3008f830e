//! Every pair of entries judged, and the warnings that come of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use chunkwright_core::analysis::{PairVerdicts, Span, Verdict};
use chunkwright_core::check::Problem;
use chunkwright_core::project::{Guarantee, Kind};
use chunkwright_core::registry::{EntryIndex, Registry};
use chunkwright_core::track::Walk;
use rayon::prelude::*;

use super::findings::code_of;
use super::{Flaw, IsCancelled, cause_item, judge_walk};
use crate::words::{distance_text, percent_text};

/// The fillings that are tried over all pairs and bands, as far as the fewest and most for a pair allow.
const BUDGET: usize = 60_000;
const FILLINGS: std::ops::RangeInclusive<usize> = 4..=256;
/// The most entries along one side of a matrix, and the most cells in all of them.
const MOST_ENTRIES: usize = 200;
const MOST_CELLS: usize = 400_000;
/// The most findings that are listed.
const MOST_FINDINGS: usize = 50;
/// How many seeds are searched for a pair.
pub const SEEDS_SEARCHED: u64 = 2000;

/// The pairs of one band.
pub struct Matrix {
    pub span: Span,
    pub entries: Vec<EntryIndex>,
    /// The entries for which it has no room.
    pub left_out: usize,
    /// Row by row. A row is the entry that comes first.
    pub cells: Vec<Option<PairVerdicts>>,
    pub worst: Verdict,
}

impl Matrix {
    pub fn pairs(&self) -> impl Iterator<Item = ([EntryIndex; 2], &PairVerdicts)> {
        let pairs = self.entries.iter().flat_map(|&first| self.entries.iter().map(move |&second| [first, second]));
        pairs.zip(&self.cells).filter_map(|(pair, cell)| Some((pair, cell.as_ref()?)))
    }
}

pub struct Pairs {
    pub registry: Arc<Registry>,
    pub matrices: Vec<Matrix>,
}

impl Pairs {
    pub fn judge(registry: Arc<Registry>, is_cancelled: IsCancelled) -> Self {
        let spans = Span::all(&registry);
        let entries = Span::entries(&registry, &spans);
        let side = MOST_ENTRIES.min((MOST_CELLS / spans.len().max(1)).isqrt());
        let pairs: usize = entries.iter().map(|entries| entries.len().min(side).pow(2)).sum();
        let fillings = (BUDGET / pairs.max(1)).clamp(*FILLINGS.start(), *FILLINGS.end()) as u32;
        let matrix = |(span, mut entries): (Span, Vec<EntryIndex>)| {
            let left_out = entries.split_off(entries.len().min(side)).len();
            let judge = |cell: usize| {
                let pair = [cell / entries.len(), cell % entries.len()].map(|position| entries[position]);
                span.judge_pair(&registry, pair, if is_cancelled() { 0 } else { fillings })
            };
            let cells: Vec<_> = (0..entries.len().pow(2)).into_par_iter().map(judge).collect();
            let worst = cells.iter().flatten().map(PairVerdicts::worst).max().unwrap_or_default();
            Matrix { span, entries, left_out, cells, worst }
        };
        Self { matrices: spans.into_iter().zip(entries).map(matrix).collect(), registry }
    }
}

/// The band's name, or else its distances.
pub fn span_name(registry: &Registry, span: Span) -> String {
    let name = span.band.map(|band| &registry.project().bands[band].name).filter(|name| !name.is_empty());
    let distances = format!("{} to {}", distance_text(span.from), distance_text(span.to));
    name.map_or_else(|| distances.clone(), |name| format!("{name}, {distances}"))
}

/// A warning for each seam, and each entry alone, that is worse than the guarantee lets through.
pub(super) fn warnings(registry: &Arc<Registry>, is_cancelled: IsCancelled) -> Vec<Problem> {
    if registry.project().run.guarantee == Guarantee::Fair {
        return Vec::new();
    }
    let matrices = Pairs::judge(registry.clone(), is_cancelled).matrices;
    let mut found: BTreeMap<(Option<EntryIndex>, EntryIndex), (Verdict, Problem)> = BTreeMap::new();
    for (span, (pair, cell)) in matrices.iter().flat_map(|matrix| matrix.pairs().map(|pair| (matrix.span, pair))) {
        let verdict = cell.worst();
        let is_mended = verdict == Verdict::Impossible && registry.project().run.guarantee == Guarantee::Possible;
        let is_surplus = found.len() >= MOST_FINDINGS && verdict == Verdict::Tight;
        if verdict == Verdict::Fair || is_mended || is_surplus || is_cancelled() {
            continue;
        }
        let Some((_, sample)) = span.sample(registry, pair, cell.example) else { continue };
        let (worst, sample) = (sample.worst(), Arc::new(sample));
        let flaw = Flaw::new(&sample, worst);
        // Nothing is to blame for a place that is undecided, so it is shown at what stands there.
        let nearest = sample.obstacles().iter().rfind(|obstacle| obstacle.hazard.from <= worst.to);
        let Some(last) = flaw.culprits.last().or(nearest.filter(|_| sample.motion().runner().physics.is_some())) else {
            continue;
        };
        let is_at_seam = cell.at_seam[verdict as usize] > 0;
        let key = if is_at_seam { (Some(pair[0]), pair[1]) } else { (None, pair[last.index as usize]) };
        if found.get(&key).is_some_and(|(known, _)| *known >= verdict) {
            continue;
        }
        let subject = match key {
            (Some(first), second) => format!(
                "entry {} after {} is {verdict} in {} of its fillings",
                registry.entry_id(second),
                registry.entry_id(first),
                percent_text(cell.share(verdict))
            ),
            (None, entry) => format!("entry {} can be {verdict} on its own", registry.entry_id(entry)),
        };
        let message = format!(
            "{subject} ({}), for instance at {}. Move or thin the obstacles, or set a guarantee. Analysis shows it \
             under Pairs.",
            span_name(registry, span),
            flaw.describe(registry, flaw.stretch.from)
        );
        let (item, element) = cause_item(registry, last);
        found.insert(key, (verdict, Problem::new(code_of(verdict), item, message).at(element)));
    }
    let mut found: Vec<_> = found.into_values().collect();
    found.sort_by_key(|(verdict, _)| std::cmp::Reverse(*verdict));
    found.into_iter().take(MOST_FINDINGS).map(|(_, problem)| problem).collect()
}

/// The first seed in which the pair meets within the span with that verdict, and where. `seam` is a place where they can meet.
pub fn find_pair(
    registry: &Arc<Registry>,
    (span, seam): (Span, f64),
    pair: [EntryIndex; 2],
    verdict: Verdict,
    is_cancelled: IsCancelled,
) -> Option<(u64, f64)> {
    (0..SEEDS_SEARCHED).take_while(|_| !is_cancelled()).find_map(|seed| {
        let (mut before, mut seams) = (None, Vec::new());
        let walk = Walk::new(registry.clone(), seed).with_only(&[Kind::Obstacle, Kind::Enemy]);
        let (judgement, _) = judge_walk(walk, 0.0..span.to.max(seam + 1.0), |chunk| {
            if before == Some(pair[0]) && chunk.entry() == Some(pair[1]) && chunk.start() >= span.from {
                seams.push((chunk.index(), chunk.start()));
            }
            before = chunk.entry();
            !is_cancelled()
        })?;
        let distance = if verdict == Verdict::Fair {
            seams.first()?.1
        } else {
            let mut stretches =
                judgement.stretches().iter().filter(|stretch| stretch.verdict == verdict && !seams.is_empty());
            let found = stretches.find(|stretch| {
                let culprits = judgement.culprits(stretch);
                seams.iter().any(|&(index, _)| culprits.iter().all(|it| it.index == index || it.index + 1 == index))
            });
            found?.from
        };
        Some((seed, distance))
    })
}
