//! Every pair of entries judged in the background, and what the problems panel says of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use chunkwright_core::analysis::{PairVerdicts, Span, Verdict};
use chunkwright_core::check::{Code, Item, Problem};
use chunkwright_core::project::Guarantee;
use chunkwright_core::registry::{EntryIndex, Registry};

use crate::tasks::Progress;
use crate::views::fairness::{Flaw, cause_destination, cause_name};
use crate::widgets;
use crate::workbench::Destination;

/// The fillings that are tried over all pairs and bands, as far as the fewest and most for a pair allow.
const BUDGET: usize = 60_000;
const FILLINGS: std::ops::RangeInclusive<usize> = 4..=256;
/// The most entries along one side of a matrix, and the most cells in all of them.
const MOST_ENTRIES: usize = 200;
const MOST_CELLS: usize = 400_000;
/// The most findings that are listed.
const MOST_FINDINGS: usize = 50;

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
    pub findings: Vec<Problem>,
}

impl Pairs {
    /// `None` once it is cancelled.
    pub fn judge(registry: Arc<Registry>, progress: &Progress<Option<Self>>) -> Option<Self> {
        let spans: Vec<_> = Span::all(&registry).into_iter().map(|span| (span, span.entries(&registry))).collect();
        let side = MOST_ENTRIES.min((MOST_CELLS / spans.len().max(1)).isqrt());
        let pairs: usize = spans.iter().map(|(_, entries)| entries.len().min(side).pow(2)).sum();
        let fillings = (BUDGET / pairs.max(1)).clamp(*FILLINGS.start(), *FILLINGS.end()) as u32;
        let mut matrices = Vec::new();
        for (span, mut entries) in spans {
            let left_out = entries.split_off(entries.len().min(side)).len();
            let mut cells = Vec::new();
            for &first in &entries {
                for &second in &entries {
                    if progress.is_cancelled() {
                        return None;
                    }
                    cells.push(span.judge_pair(&registry, [first, second], fillings));
                }
            }
            let worst = cells.iter().flatten().map(PairVerdicts::worst).max().unwrap_or_default();
            matrices.push(Matrix { span, entries, left_out, cells, worst });
        }
        Some(Self { findings: findings(&registry, &matrices), registry, matrices })
    }
}

/// The band's name, or else its distances.
pub fn span_name(registry: &Registry, span: Span) -> String {
    let name = span.band.map(|band| &registry.project().bands[band].name).filter(|name| !name.is_empty());
    let distances = format!("{} to {}", widgets::distance_text(span.from), widgets::distance_text(span.to));
    name.map_or_else(|| distances.clone(), |name| format!("{name}, {distances}"))
}

/// A warning for each seam, and each entry alone, that is worse than the guarantee lets through.
fn findings(registry: &Registry, matrices: &[Matrix]) -> Vec<Problem> {
    if registry.project().run.guarantee == Guarantee::Fair {
        return Vec::new();
    }
    let mut found: BTreeMap<(Option<EntryIndex>, EntryIndex), (Verdict, Problem)> = BTreeMap::new();
    for (span, (pair, cell)) in matrices.iter().flat_map(|matrix| matrix.pairs().map(|pair| (matrix.span, pair))) {
        let verdict = cell.worst();
        let is_mended = verdict == Verdict::Impossible && registry.project().run.guarantee == Guarantee::Possible;
        if verdict == Verdict::Fair || is_mended || found.len() >= MOST_FINDINGS && verdict == Verdict::Tight {
            continue;
        }
        let Some(sample) = span.sample(registry, pair, cell.example) else { continue };
        let flaw = Flaw::new(&sample, sample.worst());
        let Some(last) = flaw.culprits.last() else { continue };
        let is_at_seam = cell.at_seam[verdict as usize] > 0;
        let key = if is_at_seam { (Some(pair[0]), pair[1]) } else { (None, pair[last.index as usize]) };
        if found.get(&key).is_some_and(|(known, _)| *known >= verdict) {
            continue;
        }
        let speed = registry.motion().speed_at(flaw.stretch.from);
        let names: Vec<_> = flaw.causes().take(4).map(|culprit| cause_name(registry, culprit)).collect();
        let names: Vec<_> = names
            .chunk_by(|a, b| a == b)
            .map(|same| match same.len() {
                1 => same[0].clone(),
                count => format!("{count} × {}", same[0]),
            })
            .collect();
        let subject = match key {
            (Some(first), second) => format!(
                "entry {} after {} is {verdict} in {} of its fillings",
                registry.entry_id(second),
                registry.entry_id(first),
                widgets::percent_text(cell.share(verdict))
            ),
            (None, entry) => format!("entry {} can be {verdict} on its own", registry.entry_id(entry)),
        };
        let message = format!(
            "{subject} ({}), for instance at {speed:.1} m/s, closed by {}. Move or thin the obstacles, or set a \
             guarantee. Analysis shows it under Pairs.",
            span_name(registry, span),
            names.join(" and ")
        );
        let code = if verdict == Verdict::Tight { Code::TightStretch } else { Code::ImpossibleStretch };
        let (item, element) = match cause_destination(registry, last) {
            Destination::Item(item, element) => (item, element),
            _ => (Item::Entry(registry.entry_id(key.1).clone()), None),
        };
        found.insert(key, (verdict, Problem::new(code, item, message).at(element)));
    }
    let mut found: Vec<_> = found.into_values().collect();
    found.sort_by_key(|(verdict, _)| std::cmp::Reverse(*verdict));
    found.into_iter().take(MOST_FINDINGS).map(|(_, problem)| problem).collect()
}
