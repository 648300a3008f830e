//! One player on many seeds.

use std::ops::Range;
use std::sync::Arc;
use std::task::Waker;
use std::time::{Duration, Instant};

use chunkwright_core::players::{Attempt, Place, SeedTrack, Survival};
use chunkwright_core::project::{LevelId, Skill};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Program, Walk};
use rayon::prelude::*;

use crate::analysis::{COLUMNS, IsCancelled};
use crate::tasks::{Derived, Progress, Same};

/// The most runs on one seed.
pub const MOST_RUNS: u64 = 100_000;
const PUBLISH_EVERY: Duration = Duration::from_millis(250);

/// All that a player's runs depend on, but the seeds.
#[derive(Clone, PartialEq)]
pub struct Simulation {
    pub registry: Same<Registry>,
    /// `None`: the endless run.
    pub program: Option<Same<Program>>,
    pub skill: Skill,
    pub metres: f64,
    /// On each seed.
    pub runs: u64,
    pub counts_coins: bool,
}

impl Simulation {
    /// Of the endless run, without coins.
    pub fn new(registry: Arc<Registry>, skill: Skill, metres: f64, runs: u64) -> Self {
        Self { registry: Same(registry), program: None, skill, metres, runs, counts_coins: false }
    }

    pub fn track(&self, seed: u64) -> SeedTrack {
        let walk =
            Walk::new(self.registry.0.clone(), seed).with_only(&SeedTrack::KINDS[..2 + usize::from(self.counts_coins)]);
        SeedTrack::new(
            self.program.iter().fold(walk, |walk, program| walk.with_program(Program::clone(program))),
            self.metres,
        )
    }

    /// Adds a seed. Returns its attempts, without their presses.
    pub fn add_seed(&self, survival: &mut Survival, seed: u64, is_cancelled: IsCancelled) -> (SeedTrack, Vec<Attempt>) {
        let (track, mut attempts) = (self.track(seed), Vec::<Attempt>::new());
        let mut upcoming = track.attempts(self.skill, 0..self.runs).take_while(|_| !is_cancelled());
        for first in (0..self.runs as usize).step_by(64).take_while(|_| !is_cancelled()) {
            attempts.extend(upcoming.by_ref().take(64));
            let first = first.min(attempts.len());
            survival.coins += if self.counts_coins { track.coins(&attempts[first..]) } else { 0 };
            attempts[first..].iter_mut().for_each(|attempt| attempt.presses = Vec::new());
        }
        drop(upcoming);
        survival.add(&track, &attempts);
        (track, attempts)
    }

    /// Those seeds on all threads, with the uncertainties of `empty`. `done` hears of each.
    pub fn run(
        &self,
        seeds: impl ParallelIterator<Item = u64>,
        empty: &Survival,
        done: impl Fn() + Sync,
        is_cancelled: IsCancelled,
    ) -> Survival {
        let add = |mut survival: Survival, seed: u64| {
            if !is_cancelled() {
                self.add_seed(&mut survival, seed, is_cancelled);
                done();
            }
            survival
        };
        seeds.fold(|| empty.clone(), add).reduce(|| empty.clone(), Survival::merge)
    }
}

/// What a place is called in results. `levels` are those of the program.
pub fn place_name(registry: &Registry, levels: &[impl AsRef<str>], place: Place) -> String {
    match place {
        Place::Entry(entry) => registry.entry_id(entry).to_string(),
        Place::Pattern(chunk) => registry.chunk_id(chunk).to_string(),
        Place::Seam(first, second) => format!("{} › {}", registry.entry_id(first), registry.entry_id(second)),
        Place::Theme(theme) => registry.theme_id(theme).to_string(),
        Place::Column(level, column) => column_name(&levels.get(level).map_or("", AsRef::as_ref).into(), column),
    }
}

pub(super) fn column_name(level: &LevelId, column: usize) -> String {
    format!("{level}#{column}")
}

/// The seeds that have been played so far.
pub struct Measured {
    pub simulation: Simulation,
    pub survival: Survival,
    pub is_complete: bool,
}

impl Measured {
    fn measure((simulation, seeds): (Simulation, Range<u64>), progress: &Progress<Arc<Self>>) -> Arc<Self> {
        let empty =
            Survival::measuring_at((0..=COLUMNS).map(|column| simulation.metres * column as f64 / COLUMNS as f64));
        let (mut survival, mut published) = (empty.clone(), Instant::now());
        for first in seeds.clone().step_by(8).take_while(|_| !progress.is_cancelled()) {
            let batch = (first..seeds.end.min(first + 8)).into_par_iter();
            survival = survival.merge(simulation.run(batch, &empty, || {}, &|| progress.is_cancelled()));
            if published.elapsed() > PUBLISH_EVERY {
                progress.publish(Arc::new(Self {
                    simulation: simulation.clone(),
                    survival: survival.clone(),
                    is_complete: false,
                }));
                published = Instant::now();
            }
        }
        Arc::new(Self { simulation, survival, is_complete: true })
    }

    pub fn registry(&self) -> &Arc<Registry> {
        &self.simulation.registry
    }

    /// The median run in metres and in seconds.
    pub fn median(&self) -> Option<(f64, f64)> {
        let (motion, start) =
            (self.registry().motion(), self.simulation.program.as_ref().map_or(0.0, |it| it.start(self.registry())));
        self.survival.median().map(|metres| (metres, motion.time_at(start + metres) - motion.time_at(start)))
    }
}

/// Keeps a measurement up with what is asked for, in the background.
#[derive(Default)]
pub struct Simulator(Derived<(Simulation, Range<u64>), Arc<Measured>>);

impl Simulator {
    /// The old measurement stays until the new one has seeds.
    pub fn follow(&mut self, waker: &Waker, simulation: Simulation, seeds: Range<u64>) -> Option<&Arc<Measured>> {
        self.0.get(waker, (simulation, seeds), Measured::measure)
    }

    pub fn latest(&self) -> Option<&Arc<Measured>> {
        self.0.latest()
    }
}
