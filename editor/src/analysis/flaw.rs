//! Places that are not fair, and what closes them.

use std::ops::Range;
use std::sync::Arc;

use chunkwright_core::analysis::{Cause, Judgement, Obstacle, SeedVerdict, Stretch, run_up};
use chunkwright_core::check::{Element, Item};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Column, LiveChunk, TrackError, Walk};

use super::cure_words;

/// The seconds before a place that are searched for what closes it, and the metres after it.
const BEHIND: f64 = 10.0;
const AHEAD: f64 = 30.0;

/// A tight or impossible stretch, with the obstacles that make it so.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub judgement: Arc<Judgement>,
    pub stretch: Stretch,
    pub culprits: Vec<Obstacle>,
}

impl Flaw {
    pub fn new(judgement: &Arc<Judgement>, stretch: Stretch) -> Self {
        Self { judgement: judgement.clone(), stretch, culprits: judgement.culprits(&stretch) }
    }

    /// From the start of the first culprit to the end of the stretch.
    pub fn extent(&self) -> Range<f64> {
        self.culprits.iter().map(|culprit| culprit.hazard.from).fold(self.stretch.from, f64::min)..self.stretch.to
    }

    /// One obstacle for each prop or gap.
    pub fn causes(&self) -> impl Iterator<Item = &Obstacle> {
        let is_first = |&(index, culprit): &(usize, &Obstacle)| {
            !self.culprits[..index].iter().rev().any(|earlier| earlier.shares_cause(culprit))
        };
        self.culprits.iter().enumerate().filter(is_first).map(|(_, culprit)| culprit)
    }

    /// The flaw for which a sweep gave a walk its verdict, and its column if it lies in a level.
    pub(super) fn behind(mut walk: Walk, judged: &SeedVerdict) -> (Self, Option<Column>) {
        let registry = walk.registry().clone();
        let (motion, mut obstacles, mut column) = (registry.motion(), Vec::new(), None);
        let from = motion.distance_at((motion.time_at(judged.distance) - BEHIND).max(0.0));
        while let Ok(Some(chunk)) = walk.next_before(judged.distance + AHEAD) {
            if chunk.index() == 0 || chunk.start() <= judged.distance {
                column = chunk.column();
            }
            obstacles.extend(Obstacle::all_of(chunk, chunk.exit().unwrap_or(0)).filter(|it| it.hazard.to > from));
        }
        let near = Arc::new(Judgement::new(motion, obstacles, run_up(motion, from)..judged.distance));
        let found = near.stretches().iter().find(|stretch| stretch.verdict == judged.verdict);
        (Self::new(&near, found.copied().unwrap_or_else(|| near.worst())), column)
    }

    /// Such as "12.5 m/s, closed by 2 × wall in bridge".
    pub(super) fn describe(&self, registry: &Registry, distance: f64) -> String {
        let names: Vec<_> = self.causes().take(4).map(|culprit| cause_name(registry, culprit)).collect();
        let count =
            |same: &[String]| if let [one] = same { one.clone() } else { format!("{} × {}", same.len(), same[0]) };
        let names: Vec<_> = names.chunk_by(|a, b| a == b).map(count).collect();
        let closed = if names.is_empty() { "" } else { ", closed by " };
        // With physics, what closes a place says little of how to open it.
        let cures =
            if registry.project().runner.physics.is_some() { self.judgement.cures(&self.stretch) } else { Vec::new() };
        let cure = cures.first().map(|cure| format!(": {}", cure_words(registry, cure))).unwrap_or_default();
        format!("{:.1} m/s{closed}{}{cure}", registry.motion().speed_at(distance), names.join(" and "))
    }
}

/// Such as "hurdle in bridge".
pub fn cause_name(registry: &Registry, obstacle: &Obstacle) -> String {
    let chunk = registry.chunk_id(obstacle.owner(registry).0);
    match obstacle.cause {
        Cause::Prop(spawn) => format!("{} in {chunk}", registry.prop_id(spawn.prop)),
        Cause::Gap(_) => format!("gap in {chunk}"),
        Cause::Trusted => format!("trusted chunk {chunk}"),
    }
}

/// The spawn point or gap in its prefab or pattern. One of a nested chunk leads to the prefab as a whole.
pub fn cause_item(registry: &Registry, obstacle: &Obstacle) -> (Item, Option<Element>) {
    let (owner, position) = obstacle.owner(registry);
    let chunk = registry.chunk(owner);
    let element = match obstacle.cause {
        Cause::Prop(_) => (position < chunk.spawn_points.len()).then_some(Element::SpawnPoint(position)),
        Cause::Gap(_) => (position < chunk.gaps.len()).then_some(Element::Gap(position)),
        Cause::Trusted => None,
    };
    (Item::Chunk(registry.chunk_id(owner).clone()), element)
}

/// Judges the chunks of a walk that start in a range, and shows each to `visit`, which may stop it.
/// Returns why the track ends early as well, if it does.
pub fn judge_walk(
    mut walk: Walk,
    range: Range<f64>,
    mut visit: impl FnMut(LiveChunk<'_>) -> bool,
) -> Option<(Judgement, Option<TrackError>)> {
    let registry = walk.registry().clone();
    let mut obstacles = Vec::new();
    let error = loop {
        match walk.next_before(range.end) {
            Ok(Some(chunk)) if !visit(chunk) => return None,
            Ok(Some(chunk)) if chunk.start() >= range.start => {
                obstacles.extend(Obstacle::all_of(chunk, chunk.exit().unwrap_or(0)))
            }
            Ok(Some(_)) => {}
            Ok(None) => break None,
            Err(error) => break Some(error),
        }
    };
    let motion = registry.motion();
    Some((Judgement::new(motion, obstacles, run_up(motion, range.start)..walk.next_start()), error))
}
