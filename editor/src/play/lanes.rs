//! What stands in each lane of a run, by distance.

use std::ops::Range;

use chunkwright_core::project::Kind;
use chunkwright_core::track::Source;

use super::RunSpec;

/// A run with more than this is too dense to show lane by lane.
const MOST_MARKS: usize = 5_000;

#[derive(Clone)]
pub struct LaneMark {
    pub lane: u32,
    pub along: Range<f64>,
    /// `None` for a gap.
    pub kind: Option<Kind>,
}

/// The collectibles, and over them the gaps, obstacles and enemies. `None` if there are too many, or none.
pub fn lane_marks(spec: &RunSpec, length: f64, is_cancelled: impl Fn() -> bool) -> Option<Vec<LaneMark>> {
    let (mut walk, runner) =
        (spec.walk().with_only(&[Kind::Obstacle, Kind::Collectible, Kind::Enemy]), &spec.registry.project().runner);
    let mut marks = Vec::new();
    while let Ok(Some(chunk)) = walk.next_before(length) {
        let (exit, kinds) = (chunk.exit().unwrap_or(0), Vec::from_iter(chunk.spawns().map(|spawn| spawn.kind)));
        let pickups = chunk.pickups(exit).map(|(position, stretch)| (Source::Spawn(position), stretch));
        for (source, hazard) in pickups.chain(chunk.hazards(exit)) {
            let kind = if let Source::Spawn(position) = source { Some(kinds[position]) } else { None };
            let lanes = (0..runner.lanes).filter(|&lane| hazard.covers(lane));
            marks.extend(lanes.map(|lane| LaneMark { lane, along: hazard.from..hazard.to, kind }));
        }
        if marks.len() > MOST_MARKS || is_cancelled() {
            return None;
        }
    }
    (!marks.is_empty()).then_some(marks)
}
