//! Saves a run in the middle, and resumes it.

use std::sync::Arc;

use super::{Event, Track};
use crate::limits::DISTANCE;
use crate::registry::Registry;
use crate::track::fill::Filler;
use crate::track::planner::Planner;
use crate::track::saved::{self, require};
use crate::track::{Pools, ResumeError};

/// The most track, in metres, that a save may still owe its player. Placing more would look like a hang.
const MOST_OWED: f64 = 1e6;

impl Track {
    /// The whole state of the run, as text. Its size depends on the window and on the levels in
    /// play, not on the distance.
    pub fn save(&self) -> Vec<u8> {
        let &Self {
            ref registry,
            ref planner,
            ref pools,
            filler: _,
            is_running,
            distance,
            origin,
            entering,
            first_handle,
        } = self;
        let (plan, (idle_chunks, idle_props)) = (planner.save(pools), pools.idle_slots());
        let distance = distance.0;
        let run = saved::Run { is_running, distance, origin, entering, first_handle, plan, idle_chunks, idle_props };
        saved::write(registry, &run)
    }

    /// The run that was saved, which goes on exactly as it would have, with the same handles and
    /// slots. Each chunk that is alive is reported as [`Event::Spawned`].
    ///
    /// The registry's looks may have changed meanwhile, but nothing that decides a run.
    pub fn resume(registry: Arc<Registry>, saved: &[u8], on_event: impl FnMut(Event<'_>)) -> Result<Self, ResumeError> {
        let run = saved::read(&registry, saved)?;
        let track = Self::restore(registry, run).ok_or(ResumeError::Damaged)?;
        track.chunks().map(Event::Spawned).for_each(on_event);
        Ok(track)
    }

    fn restore(registry: Arc<Registry>, run: saved::Run) -> Option<Self> {
        let saved::Run { is_running, distance, origin, entering, first_handle, plan, idle_chunks, idle_props } = run;
        let (mut planner, fillings) = Planner::restore(&registry, plan)?;
        let live = planner.nodes.iter().zip(fillings).map(|(node, filling)| (node.chunk, node.slot, filling));
        let pools = Pools::restore(&registry, idle_chunks, idle_props, live.collect())?;
        planner.reserve(&registry, pools.instances());
        let distance = saved::distance(distance)?;
        let owed = planner.next_start().map_or(0.0, |start| (distance - start).metres());
        require(distance.metres() <= DISTANCE && owed <= MOST_OWED)?;
        Some(Self {
            registry,
            planner,
            pools,
            filler: Filler::default(),
            is_running,
            distance,
            origin: saved::position(origin)?,
            entering: saved::count(entering)?,
            first_handle: saved::count(first_handle)?,
        })
    }
}
