//! Saves a run in the middle, and resumes it.

use std::sync::Arc;

use super::{Event, Track};
use crate::limits::DISTANCE;
use crate::registry::Registry;
use crate::track::fill::Filler;
use crate::track::planner::Planner;
use crate::track::saved::{self, require};
use crate::track::script::{Listing, Script};
use crate::track::{Pools, ResumeError, TrackError};

/// The most track, in metres, that a save may still owe its player. Placing more would look like a hang.
const MOST_OWED: f64 = 1e6;

/// The most metres that are played again under a changed registry.
const MOST_REPLAYED: f64 = 1e5;

impl Track {
    /// The whole state of the run, as text. Its size depends on the window and on the levels in
    /// play. It also has a byte for each of the first forks, and a few for each of the first overrides and requests.
    pub fn save(&self) -> Vec<u8> {
        saved::write(&self.registry, &self.saved())
    }

    fn saved(&self) -> saved::Run {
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
            cleared_until,
            progress,
        } = self;
        let (plan, (idle_chunks, idle_props)) = (planner.save(registry, pools), pools.idle_slots());
        let (distance, cleared_until) = (distance.0, cleared_until.0);
        saved::Run {
            is_running,
            distance,
            origin,
            entering,
            first_handle,
            plan,
            idle_chunks,
            idle_props,
            cleared_until,
            progress,
        }
    }

    /// The run that was saved, which goes on exactly as it would have, with the same handles and
    /// slots. Each chunk that is alive is reported as [`Event::Spawned`].
    ///
    /// The registry's looks may have changed meanwhile, but nothing that decides a run.
    pub fn resume(registry: Arc<Registry>, saved: &[u8], on_event: impl FnMut(Event<'_>)) -> Result<Self, ResumeError> {
        Self::resume_text(registry, &crate::file::decode(saved), on_event)
    }

    fn resume_text(registry: Arc<Registry>, saved: &str, on_event: impl FnMut(Event<'_>)) -> Result<Self, ResumeError> {
        let run = saved::read(Some(&registry), saved)?;
        let track = Self::restore(registry, run).ok_or(ResumeError::Damaged)?;
        track.chunks().map(Event::Spawned).for_each(on_event);
        Ok(track)
    }

    /// As [`resume`](Self::resume), but where the registry has changed, the run is played again under the new one, up
    /// to the saved distance, with the same seed, choices and calls. What was taken is back, and the player may stand in
    /// an obstacle, so [clear](Self::clear_ahead) a second or two.
    ///
    /// Beyond 100 km, or where that run ends sooner, an endless run begins anew at that distance.
    pub fn resume_patched(
        registry: Arc<Registry>,
        saved: &str,
        mut on_event: impl FnMut(Event<'_>),
    ) -> Result<Self, ResumeError> {
        match Self::resume_text(registry.clone(), saved, &mut on_event) {
            Err(ResumeError::OtherRegistry) => Self::played_again(registry, saved::read(None, saved)?, on_event),
            result => result,
        }
    }

    /// This run under another registry, at the same distance, for a game that reloads its export. It is always played
    /// again, as by [`resume_patched`](Self::resume_patched), so that it has the new levels too.
    pub fn reloaded(&self, registry: Arc<Registry>, on_event: impl FnMut(Event<'_>)) -> Result<Self, ResumeError> {
        Self::played_again(registry, self.saved(), on_event)
    }

    fn played_again(
        registry: Arc<Registry>,
        run: saved::Run,
        on_event: impl FnMut(Event<'_>),
    ) -> Result<Self, ResumeError> {
        let saved::Plan { seed, difficulty_override, choices, chosen, log, start, placed, .. } = run.plan;
        let distance = saved::distance(run.distance).ok_or(ResumeError::Damaged)?.metres().min(DISTANCE);
        let script = Script { start: start.unwrap_or_default(), cues: log.cues.clone() };
        let play = |script: &Script| {
            let mut track = Self::new(registry.clone(), seed);
            track.first_handle = saved::count(run.first_handle)? + saved::count(placed)?;
            track.report_progress(run.progress.is_some());
            track.set_choices(
                &log.choices().into_iter().chain(choices.iter().copied().skip(log.choices().len())).collect::<Vec<_>>(),
            );
            track.follow(script);
            require(distance - track.distance() <= MOST_REPLAYED)?;
            track.is_running = true;
            loop {
                match track.advance_to(distance, |_| {}) {
                    Err(TrackError::NoSuchExit { .. }) => track.planner.chosen = Some(0),
                    result => return result.ok().map(|()| track),
                }
            }
        };
        let anew = Script { start: Listing { head_start: Some(distance), ..Listing::default() }, cues: Vec::new() };
        let mut track = play(&script).or_else(|| play(&anew)).ok_or(ResumeError::OtherRegistry)?;
        track.planner.cues = Arc::default();
        track.set_difficulty_override(difficulty_override);
        chosen.inspect(|&exit| _ = track.choose(exit));
        track.is_running = run.is_running;
        track.chunks().map(Event::Spawned).for_each(on_event);
        Ok(track)
    }

    fn restore(registry: Arc<Registry>, run: saved::Run) -> Option<Self> {
        let saved::Run {
            is_running,
            distance,
            origin,
            entering,
            first_handle,
            plan,
            idle_chunks,
            idle_props,
            cleared_until,
            progress,
        } = run;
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
            cleared_until: saved::distance(cleared_until)?,
            progress,
        })
    }
}
