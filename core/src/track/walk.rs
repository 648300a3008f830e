//! A run as a list of chunks, with no window and no pools.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::DVec3;

use super::fill::Filler;
use super::filling::Filling;
use super::planner::{Due, Planner};
use super::{Explanation, LiveChunk, Program, Script, TrackError};
use crate::limits::DISTANCE;
use crate::project::Kind;
use crate::registry::{Distance, Registry, clamped};

/// The chunks of the branches taken, one after another: the same that a [`Track`](super::Track) spawns.
///
/// It suits maps, statistics and baking. Its memory does not grow with distance.
#[derive(Clone, Debug)]
pub struct Walk {
    registry: Arc<Registry>,
    planner: Planner,
    /// The index and the start of the next chunk.
    next: (u64, Distance),
    kinds: Vec<Kind>,
    filler: Filler,
    filling: Filling,
    explain_from: u64,
    /// By the ordinal of their chunk, from the one last returned on.
    explanations: VecDeque<(u64, Explanation)>,
}

impl Walk {
    /// A walk from the start of that seed's run.
    pub fn new(registry: Arc<Registry>, seed: u64) -> Self {
        Self {
            planner: Planner::new(&registry, seed),
            registry,
            next: (0, Distance::ZERO),
            kinds: Kind::ALL.to_vec(),
            filler: Filler::default(),
            filling: Filling::default(),
            explain_from: u64::MAX,
            explanations: VecDeque::new(),
        }
    }

    /// Walks through that program in place of the endless run, from its start.
    pub fn with_program(mut self, program: Program) -> Self {
        self.planner.program = Arc::new(program);
        self.next = (0, self.planner.rewind(&self.registry));
        self
    }

    /// Walks through that script's run, from its start.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn with_script(mut self, script: &Script) -> Self {
        self.planner.set_script(&self.registry, script);
        self.next = (0, self.planner.rewind(&self.registry));
        self
    }

    /// Takes these exits at the first forks. The seed decides the rest.
    pub fn with_choices(mut self, exits: &[usize]) -> Self {
        self.planner.choices = exits.into();
        self
    }

    /// Uses this difficulty, clamped to 0–10, in place of the bands'.
    pub fn with_difficulty_override(mut self, difficulty: Option<f64>) -> Self {
        self.planner.difficulty_override = clamped(difficulty);
        self
    }

    /// Leaves out the props of all other kinds, which saves time and changes nothing else.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn with_only(mut self, kinds: &[Kind]) -> Self {
        self.kinds = Kind::ALL.into_iter().filter(|kind| kinds.contains(kind)).collect();
        self
    }

    /// Keeps an [`explanation`](Self::explanation) for each chunk from that index on. That is slower.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn explaining_from(mut self, index: u64) -> Self {
        self.explain_from = index;
        self
    }

    /// The registry that it walks.
    pub fn registry(&self) -> &Arc<Registry> {
        &self.registry
    }

    pub(crate) fn seed(&self) -> u64 {
        self.planner.seed
    }

    /// The distance at which the next chunk starts.
    pub fn next_start(&self) -> f64 {
        self.next.1.metres()
    }

    /// The next chunk, if there is one and it starts before that distance.
    #[inline]
    pub fn next_before(&mut self, distance: f64) -> Result<Option<LiveChunk<'_>>, TrackError> {
        if distance.is_nan() || distance > DISTANCE {
            return Err(TrackError::TooFar);
        }
        let end = self.planner.end().unwrap_or(Distance::NEVER);
        if self.next.1 < end.min(Distance::from_metres(distance)) { self.next_chunk().map(Some) } else { Ok(None) }
    }

    /// The next chunk. At a fork, its exit has been decided.
    pub fn next_chunk(&mut self) -> Result<LiveChunk<'_>, TrackError> {
        let (registry, planner, (index, start)) = (&*self.registry, &mut self.planner, self.next);
        if start > Distance::from_metres(DISTANCE) {
            return Err(TrackError::TooFar);
        }
        if planner.end() == Some(start) {
            return Err(TrackError::Ended);
        }
        while planner.certain(index).is_none_or(|node| node.exit.is_none()) {
            match planner.next_due(registry).1 {
                Due::Retire => planner.retire(registry),
                Due::Decide => _ = planner.decide(registry, |_| {})?,
                Due::Place(head) => {
                    if planner.cursor(head).index >= self.explain_from {
                        let ordinal = planner.placed;
                        self.explanations.extend(planner.explain(registry, head).map(|why| (ordinal, why)));
                    }
                    planner.place(registry, head)?;
                }
            }
        }
        let node = planner.certain(index).expect("it has just been found");
        while self.explanations.pop_front_if(|(ordinal, _)| *ordinal < node.ordinal).is_some() {}
        self.next = (index + 1, node.end);
        self.filling.clear();
        planner.fill(registry, node, &self.kinds, &mut self.filler, &mut self.filling);
        Ok(LiveChunk {
            registry,
            seed: planner.seed,
            node,
            filling: &self.filling,
            first_handle: 0,
            origin: DVec3::ZERO,
        })
    }

    /// Why the chunk last returned was picked, if [`explaining_from`](Self::explaining_from) covers it.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn explanation(&self) -> Option<&Explanation> {
        self.explanations.front().map(|(_, why)| why).filter(|why| why.index + 1 == self.next.0)
    }
}
