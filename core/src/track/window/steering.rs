//! What a game does to a run under way: entries that it asks for, turns, and props that it takes away.

use super::{Event, Track};
use crate::limits::REQUESTS;
use crate::registry::Distance;
use crate::track::script::{Change, Script};
use crate::track::{Handle, LiveChunk, Program};

/// A turn may move the player by this many metres.
const JOLT: f64 = 0.5;

/// Why a call of the game's changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The registry has no entry of that name.
    #[error("there is no entry \"{0}\". Use a name from the Registry workspace.")]
    NoSuchEntry(String),
    /// [`REQUESTS`] entries are waiting already.
    #[error("{REQUESTS} entries have been asked for and not yet placed, which is the limit. Wait for those.")]
    TooManyRequests,
    /// No fork has spawned that is still open.
    #[error("there is no fork ahead. Turn once one has spawned.")]
    NoFork,
    /// The next fork has so many exits, and the one wanted is not among them.
    #[error("the next fork has exits 0 to {}. Take one of those.", .0 - 1)]
    NoSuchExit(usize),
    /// The path to that exit has parted from the player's.
    #[error("the player is past the place where that way parts. Turn sooner.")]
    TooLate,
}

impl Track {
    /// Places that entry, filled as usual, at the next exit that it fits on every branch: by its socket, its room and
    /// the guarantee, whatever its weight, difficulty and theme. Several come in order, and none during levels.
    pub fn request(&mut self, entry: &str) -> Result<(), Refusal> {
        let index = self.registry.find_entry(entry).ok_or_else(|| Refusal::NoSuchEntry(entry.into()))?;
        self.planner.request(&self.registry, index).then_some(()).ok_or(Refusal::TooManyRequests)
    }

    /// How many [requests](Self::request) are still waiting for an exit that fits.
    pub fn requests(&self) -> usize {
        self.planner.requests()
    }

    /// Goes on with that program at the next exit whose socket its first chunk fits, or where the track would end.
    pub fn join(&mut self, program: Program) {
        self.planner.change(&self.registry, Change::Join, program);
    }

    /// [`choose`](Self::choose), if there is a fork with that exit, and the player's place stays within half a metre.
    pub fn turn(&mut self, exit: usize) -> Result<(), Refusal> {
        let (fork, present) = self.next_fork().ok_or(Refusal::NoFork)?;
        let along = (self.distance() - fork.start()).max(0.0);
        let [from, to] = [present, exit].map(|exit| fork.centre_line(exit).map(|line| line.pose_at(along).position));
        if from.zip(to).ok_or(Refusal::NoSuchExit(fork.exits())).map(|(from, to)| from.distance(to))? > JOLT {
            return Err(Refusal::TooLate);
        }
        self.planner.chosen = Some(exit);
        Ok(())
    }

    /// Takes away the prop with that position in a chunk's [`spawns`](LiveChunk::spawns), such as a coin that was
    /// picked up. False if there is none, or it has been taken before.
    pub fn take(&mut self, chunk: Handle, position: usize, mut on_event: impl FnMut(Event<'_>)) -> bool {
        let Some(node) = self.chunk(chunk).map(|chunk| *chunk.node) else { return false };
        let filled = self.pools.filling_mut(node.chunk, node.slot).props.get_mut(position);
        let is_new = filled.is_some_and(|filled| !std::mem::replace(&mut filled.is_taken, true));
        if is_new {
            on_event(Event::Taken { chunk: self.view(&node), position });
        }
        is_new
    }

    /// For a revival: takes the obstacles and enemies off each chunk that the player reaches within so many seconds,
    /// and lets the runner pass over its gaps. Whole chunks are cleared, so that no roof loses its ramp.
    pub fn clear_ahead(&mut self, seconds: f64, mut on_event: impl FnMut(Event<'_>)) {
        let &mut Self { ref registry, ref planner, ref mut pools, first_handle, origin, distance, .. } = self;
        let motion = registry.motion();
        let until = motion.distance_at(motion.time_at(distance.metres()) + seconds.max(0.0)) + registry.reach_back();
        self.cleared_until =
            self.cleared_until.max(Distance::from_metres(until.min(crate::limits::DISTANCE)) + Distance::TICK);
        let behind = distance - Distance::from_metres(registry.reach_back());
        for node in planner.nodes.iter().filter(|node| node.end >= behind && node.start < self.cleared_until) {
            pools.filling_mut(node.chunk, node.slot).clear_hazards(registry, |filling, position| {
                let chunk = LiveChunk { registry, seed: planner.seed, node, filling, first_handle, origin };
                on_event(Event::Taken { chunk, position });
            });
        }
    }

    /// All that was done to the run so far, and the exits that the seed did not choose. `None` past a limit, or where a
    /// level is not the registry's.
    pub(crate) fn script(&self) -> Option<(Script, Vec<usize>)> {
        let (log, start) = (&self.planner.log, self.planner.program.listing(&self.registry)?);
        log.is_whole().then(|| (Script { start, cues: log.cues.clone() }, log.choices()))
    }

    /// Goes to the start of that script's run. Nothing may have spawned.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn follow(&mut self, script: &Script) {
        self.planner.set_script(&self.registry, script);
        self.reset(|_| {});
    }
}
