//! The run that is being looked at: the real generator, kept at a seed and a distance.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;
use std::time::Duration;

use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Event, LiveChunk, Program, Script, Track, TrackError};

use super::{RunPlace, RunSpec};
use crate::tasks::{Derived, Memo, Progress};

/// The farthest move that is made on the UI thread, in metres.
const STEP: f64 = 100.0;
/// How long a frame waits for a seek.
const PATIENCE: Duration = Duration::from_millis(6);
/// This near to a joint, in metres, counts as on it.
const NEAR: f64 = 1e-3;
/// The fewest and the most checkpoints. Each has a pool for every chunk, and together they aim at no more than `POOLS`.
const CHECKPOINTS: (usize, usize) = (4, 32);
const POOLS: usize = 8_000;

/// Set the public fields, then call [`Self::update`]. None of it is saved with the project.
#[derive(Default)]
pub struct Preview {
    pub seed: u64,
    /// Where the player is wanted. The track may still be on its way there.
    pub distance: f64,
    /// Takes the place of the bands' difficulty.
    pub difficulty_override: Option<f64>,
    /// Levels to play in place of the endless run. Another `Arc` counts as other levels.
    pub program: Option<Arc<Program>>,
    /// The designer's choices at the first forks, and the seed that they were made in.
    choices: (u64, Arc<[usize]>),
    /// From a repro code, with its seed.
    script: Option<(u64, Arc<Script>)>,
    shown: Option<State>,
    checkpoints: Memo<RunSpec, Arc<Mutex<Checkpoints>>>,
    seek: Derived<(RunSpec, f64), State>,
}

#[derive(Clone)]
struct State {
    spec: RunSpec,
    track: Track,
    /// The exit at each fork that has been passed.
    taken: Vec<u8>,
    /// The distance that was asked for last.
    distance: f64,
    error: Option<TrackError>,
}

/// States in order of distance, ever farther apart as the run gets longer.
struct Checkpoints {
    states: Vec<State>,
    spacing: f64,
}

impl Preview {
    /// The track as far as it has caught up. After an edit it is that of the registry before, for a moment.
    pub fn track(&self) -> Option<&Track> {
        self.shown.as_ref().map(|state| &state.track)
    }

    /// What [`Self::track`] was made by.
    pub fn spec(&self) -> Option<&RunSpec> {
        self.shown.as_ref().map(|state| &state.spec)
    }

    /// Why the run ends where it stands.
    pub fn error(&self) -> Option<&TrackError> {
        self.shown.as_ref()?.error.as_ref()
    }

    /// The run that is wanted, of that registry.
    pub fn spec_for(&self, registry: &Arc<Registry>) -> RunSpec {
        let &Self { seed, difficulty_override, ref program, .. } = self;
        let (registry, choices) = (registry.clone(), self.choices().into());
        RunSpec {
            registry,
            seed,
            difficulty_override,
            choices,
            program: program.clone(),
            script: self.script().cloned(),
        }
    }

    /// The chunk that the player is on.
    pub fn underfoot(&self) -> Option<LiveChunk<'_>> {
        let track = self.track()?;
        Some(track.way().take_while(|(chunk, _)| chunk.start() <= track.distance() + NEAR).last()?.0)
    }

    pub fn is_seeking(&self) -> bool {
        self.seek.is_working()
    }

    pub fn choices(&self) -> &[usize] {
        if self.choices.0 == self.seed { &self.choices.1 } else { &[] }
    }

    /// The exit at each fork that the player has passed.
    pub fn taken(&self) -> impl Iterator<Item = usize> {
        self.shown.iter().flat_map(|state| &state.taken).map(|exit| usize::from(*exit))
    }

    pub fn place(&self) -> RunPlace {
        RunPlace {
            seed: self.seed,
            distance: self.distance,
            choices: self.choices().to_vec(),
            script: self.script().cloned(),
        }
    }

    pub fn go_to(&mut self, place: &RunPlace) {
        (self.seed, self.distance, self.choices) =
            (place.seed, place.distance, (place.seed, place.choices.as_slice().into()));
        self.script = place.script.clone().map(|script| (place.seed, script));
    }

    /// Takes that exit at the next fork, and leaves the forks after it to the seed.
    pub fn choose(&mut self, exit: usize) {
        let choices: Arc<[usize]> = self.taken().chain([exit]).collect();
        let Some(state) = self.shown.as_mut().filter(|state| state.spec.seed == self.seed) else { return };
        // Nothing up to a fork depends on its choice, so the past stays valid.
        let known = self.checkpoints.get(state.spec.clone(), Arc::default).clone();
        state.set_choices(&choices);
        self.checkpoints.get(state.spec.clone(), || {
            let mut past = std::mem::take(&mut *lock(&known));
            past.states.retain(|past| past.taken.len() <= state.taken.len());
            past.states.iter_mut().for_each(|past| past.set_choices(&choices));
            Arc::new(Mutex::new(past))
        });
        self.choices = (self.seed, choices);
    }

    /// Goes to the start of the next chunk, or of the one before.
    pub fn step(&mut self, forward: bool) {
        let Some(track) = self.track() else { return };
        let (joints, here) = (|| track.way().flat_map(|(chunk, _)| [chunk.start(), chunk.end()]), track.distance());
        let joint = match forward {
            true => joints().find(|joint| *joint > here + NEAR).unwrap_or(here + 1.0),
            false => joints().filter(|joint| *joint < here - NEAR).last().unwrap_or(here - 1.0),
        };
        self.distance = joint;
    }

    pub fn script(&self) -> Option<&Arc<Script>> {
        self.script.as_ref().filter(|(seed, _)| *seed == self.seed).map(|(_, script)| script)
    }

    pub fn forget_script(&mut self) {
        self.script = None;
    }

    pub fn forget_choices(&mut self) {
        self.choices.1 = Arc::default();
    }

    /// `on_event` hears of a short step forward. Any other move is a seek, which it does not hear of.
    pub fn update(&mut self, waker: &Waker, registry: &Arc<Registry>, on_event: impl FnMut(Event<'_>)) {
        self.distance = self.distance.clamp(0.0, chunkwright_core::limits::DISTANCE).max(0.0);
        self.shown = self.seek.take(Duration::ZERO).or(self.shown.take());
        if matches!(self.error(), Some(TrackError::NoSuchExit { .. }))
            && self.spec().is_some_and(|spec| *spec.choices == *self.choices())
        {
            // An edit has put another fork there.
            self.choices.1 = self.taken().collect();
        }
        let (spec, distance) = (self.spec_for(registry), self.distance);
        let checkpoints = self.checkpoints.get(spec.clone(), Arc::default).clone();
        if let Some(state) = self.shown.as_mut().filter(|state| state.spec == spec && state.is_near(distance)) {
            self.seek = Derived::default();
            state.advance(distance, on_event);
            return lock(&checkpoints).offer(state);
        }
        self.seek.get(waker, (spec, distance), move |(spec, to), progress| seek(spec, to, &checkpoints, progress));
        self.shown = self.seek.take(PATIENCE).or(self.shown.take());
    }
}

fn seek(spec: RunSpec, distance: f64, checkpoints: &Mutex<Checkpoints>, progress: &Progress<State>) -> State {
    let nearest = lock(checkpoints).states.iter().rfind(|state| state.distance <= distance).cloned();
    let mut state = nearest.unwrap_or_else(|| State::new(spec));
    while state.distance < distance && state.error.is_none() && !progress.is_cancelled() {
        state.advance(distance.min(state.distance + 5.0 * STEP), |_| {});
        lock(checkpoints).offer(&state);
    }
    state
}

impl State {
    fn new(spec: RunSpec) -> Self {
        let mut track = Track::new(spec.registry.clone(), spec.seed);
        track.load(spec.program.as_deref().cloned().unwrap_or_default(), |_| {});
        track.set_difficulty_override(spec.difficulty_override);
        track.set_choices(&spec.choices);
        spec.script.iter().for_each(|script| track.follow(script));
        let error = track.start(|_| {}).err();
        Self { spec, track, taken: Vec::new(), distance: 0.0, error }
    }

    /// Whether that distance is a short step ahead, or anywhere past the end of a run that has failed.
    fn is_near(&self, distance: f64) -> bool {
        if self.error.is_some() {
            distance >= self.track.distance()
        } else {
            (0.0..=STEP).contains(&(distance - self.distance))
        }
    }

    fn advance(&mut self, distance: f64, mut on_event: impl FnMut(Event<'_>)) {
        if self.error.is_some() {
            return;
        }
        let hear = |event: Event<'_>| {
            if let Event::ForkTaken { exit, .. } = event {
                self.taken.push(exit as u8);
            }
            on_event(event);
        };
        self.error = self.track.advance_to(distance, hear).err();
        self.distance = distance;
    }

    fn set_choices(&mut self, choices: &Arc<[usize]>) {
        self.track.set_choices(choices);
        self.spec.choices = choices.clone();
    }
}

impl Default for Checkpoints {
    fn default() -> Self {
        Self { states: Vec::new(), spacing: 5.0 * STEP }
    }
}

impl Checkpoints {
    fn offer(&mut self, state: &State) {
        if state.error.is_some() || state.distance < self.states.last().map_or(0.0, |last| last.distance) + self.spacing
        {
            return;
        }
        if self.states.len() >= (POOLS / state.spec.registry.chunks().len().max(1)).clamp(CHECKPOINTS.0, CHECKPOINTS.1)
        {
            self.states = std::mem::take(&mut self.states).into_iter().step_by(2).collect();
            self.spacing *= 2.0;
        }
        self.states.push(state.clone());
    }
}

fn lock(checkpoints: &Mutex<Checkpoints>) -> MutexGuard<'_, Checkpoints> {
    checkpoints.lock().unwrap_or_else(PoisonError::into_inner)
}
