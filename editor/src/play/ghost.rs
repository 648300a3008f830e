//! One simulated death, to be watched.

use chunkwright_core::motion::{Action, Input, Player, TICKS_PER_SECOND};
use chunkwright_core::players::{Death, Keystroke, Press};
use chunkwright_core::project::Runner;

use super::{RunPlace, RunSpec, RunnerPose};
use crate::analysis::cause_name;
use crate::analysis::difficulty::Simulation;
use crate::tasks::Same;

/// It is shown from so many seconds before the death.
const LEAD: f64 = 3.0;

#[derive(Debug)]
pub struct Ghost {
    /// The player's name.
    pub name: String,
    pub death: Death,
    spec: RunSpec,
    /// The runner at each tick from the first.
    trail: Vec<Player>,
}

impl Ghost {
    /// Of one attempt at the endless run. `None` where it survives.
    pub fn new(name: String, simulation: &Simulation, (seed, run): (u64, u64)) -> Option<Self> {
        let (track, Same(registry)) = (simulation.track(seed), simulation.registry.clone());
        let attempt = track.attempts(simulation.skill, run..run + 1).next()?;
        let spec = RunSpec {
            registry,
            seed,
            difficulty_override: None,
            choices: Default::default(),
            program: None,
            script: None,
        };
        Some(Self { name, trail: track.trail(&attempt), death: attempt.death?, spec })
    }

    /// Whether it ran on that very track.
    pub fn is_of(&self, spec: &RunSpec) -> bool {
        self.spec == *spec
    }

    /// Where to start watching.
    pub fn place(&self) -> RunPlace {
        let motion = self.spec.registry.motion();
        let distance = motion.distance_at((motion.time_at(self.death.metres) - LEAD).max(0.0));
        RunPlace { seed: self.spec.seed, distance, ..RunPlace::default() }
    }

    pub fn pose(&self, distance: f64) -> Option<RunnerPose> {
        let motion = self.spec.registry.motion();
        let tick = motion.tick_at(distance) as usize;
        let share = (motion.time_at(distance) * TICKS_PER_SECOND - tick as f64).max(0.0);
        Some(RunnerPose::new(motion, *self.trail.get(tick)?, share, self.trail[..tick].iter()))
    }

    /// The runner at each tick of its last seconds.
    pub fn last_moments(&self) -> &[Player] {
        &self.trail[self.trail.len().saturating_sub((LEAD * TICKS_PER_SECOND) as usize)..]
    }

    /// The missed window's two ends, and where the input came, in metres.
    pub fn missed(&self) -> Option<[f64; 3]> {
        let Press { window, moment, .. } = self.death.missed.as_ref()?;
        Some(
            [window.start, window.end, *moment]
                .map(|tick| self.spec.registry.motion().distance_at(tick / TICKS_PER_SECOND)),
        )
    }

    /// What ended the run, and why.
    pub fn words(&self) -> [String; 2] {
        let registry = &self.spec.registry;
        let Some(obstacle) = &self.death.obstacle else {
            return ["The track ends".to_owned(), "No chunk can follow here.".to_owned()];
        };
        let why = match &self.death.missed {
            Some(press) => format!(
                "The window to {} was {:.0} ms long, and the input came {:.0} ms {} it.",
                verb(registry.motion().runner(), press.stroke),
                1e3 * press.seconds(),
                (1e3 * press.miss().abs()).max(1.0),
                if press.miss() > 0.0 { "after" } else { "before" }
            ),
            None => "No input missed its own window. It saw this too late, was left badly placed, or had no way past."
                .to_owned(),
        };
        [format!("Stopped by {}", cause_name(registry, obstacle)), why]
    }
}

fn verb(runner: &Runner, stroke: Keystroke) -> &'static str {
    let flies = runner.physics.as_ref().is_some_and(|physics| physics.air.is_flight());
    match stroke {
        Keystroke::Tap => "hop",
        Keystroke::Act(Action::Release(_)) => "let go of the key",
        Keystroke::Act(Action::Press(Input::Left)) => "go left",
        Keystroke::Act(Action::Press(Input::Right)) => "go right",
        Keystroke::Act(Action::Press(Input::Slide)) => "slide or drop",
        Keystroke::Act(_) if flies => "rise",
        Keystroke::Act(_) => "jump",
    }
}
