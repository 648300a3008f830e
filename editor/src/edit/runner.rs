//! The kinds of runner that a game starts from, and what dragging its reach changes.

use chunkwright_core::limits::AIR_JUMPS;
use chunkwright_core::project::{Air, GameCamera, Physics, Project, Runner, Steering};
use glam::DVec2;

use crate::analysis::{Leap, THRUST_SECONDS, Way};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunnerKind {
    Lanes,
    Rooftops,
    Hopper,
    Flapper,
    Jetpack,
    FreeSteering,
}

impl RunnerKind {
    pub const ALL: [(Self, &str); 6] = [
        (Self::Lanes, "Lanes"),
        (Self::Rooftops, "Rooftops"),
        (Self::Hopper, "Side-on hopper"),
        (Self::Flapper, "Flapper"),
        (Self::Jetpack, "Jetpack"),
        (Self::FreeSteering, "Free steering"),
    ];

    /// The one that it is most like.
    pub fn of(runner: &Runner) -> Self {
        match &runner.physics {
            None => Self::Lanes,
            Some(Physics { air: Air::Flap, .. }) => Self::Flapper,
            Some(Physics { air: Air::Thrust(_), .. }) => Self::Jetpack,
            Some(_) if runner.lanes == 1 => Self::Hopper,
            Some(Physics { steering: Steering::Free, .. }) => Self::FreeSteering,
            Some(_) => Self::Rooftops,
        }
    }

    fn is_side_on(self) -> bool {
        matches!(self, Self::Hopper | Self::Flapper | Self::Jetpack)
    }

    /// Gives the project such a runner, and the camera that goes with it. Among the kinds that are
    /// seen from behind, the lanes, speeds and moves stay as they are.
    pub fn apply(self, project: &mut Project) {
        let (runner, mut physics) = (&mut project.runner, Physics::default());
        if self.is_side_on() || Self::of(runner).is_side_on() {
            let mut fresh = Runner::default();
            (fresh.reaction, fresh.margin, fresh.lane_width) = (runner.reaction, runner.margin, runner.lane_width);
            fresh.lanes = if self.is_side_on() { 1 } else { fresh.lanes };
            *runner = fresh;
            if self.is_side_on() == (project.look.camera == GameCamera::Chase) {
                (project.look.camera, project.look.framing) =
                    (if self.is_side_on() { GameCamera::Side } else { GameCamera::Chase }, None);
            }
        }
        let mut set = |speeds: (f64, f64), height: f64, jump_height: f64, jump_seconds: f64| {
            (runner.start_speed, runner.max_speed, runner.acceleration) = (speeds.0, speeds.1, 0.05);
            (runner.height, runner.slide_height, runner.jump_height) = (height, height / 2.0, jump_height);
            runner.jump_length = (speeds.0 * jump_seconds, speeds.1 * jump_seconds);
            runner.slide_length = runner.jump_length;
        };
        match self {
            Self::Lanes => {}
            Self::Rooftops => (physics.fast_fall, physics.cancel) = (20.0, true),
            Self::FreeSteering => physics.steering = Steering::Free,
            Self::Hopper => {
                set((8.0, 14.0), 1.4, 2.4, 0.75);
                (physics.min_jump_height, physics.fast_fall) = (Some(0.9), 15.0);
            }
            Self::Flapper => {
                set((6.0, 8.0), 0.8, 1.2, 0.625);
                (physics.air, physics.ceiling, physics.max_air_speed) = (Air::Flap, 9.0, Some(12.0));
            }
            Self::Jetpack => {
                set((8.0, 14.0), 1.4, 2.0, 1.0);
                (physics.air, physics.ceiling, physics.max_air_speed) = (Air::Thrust(20.0), 9.0, Some(10.0));
            }
        }
        if physics.air.is_flight() {
            runner.slide_length = (0.0, 0.0);
        }
        runner.physics = (self != Self::Lanes).then_some(physics);
    }
}

/// A point of a leap by which it is dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hold {
    Peak,
    Landing,
}

impl Hold {
    pub fn of(way: Way) -> &'static [Self] {
        match way {
            Way::Jump => &[Self::Peak, Self::Landing],
            Way::Hop | Way::AirJumps | Way::Thrust => &[Self::Peak],
            Way::Fall | Way::Slide => &[Self::Landing],
        }
    }

    /// In metres along and up.
    pub fn place(self, leap: &Leap) -> DVec2 {
        match (self, leap.way) {
            (Self::Peak, Way::Thrust) => leap.at(leap.speed * THRUST_SECONDS),
            (Self::Peak, _) => leap.peak(),
            (Self::Landing, _) => leap.at(leap.length()),
        }
    }

    /// Changes the runner so that this point of its leap comes to `to`. `is_fastest` tells which of a pair of lengths
    /// the leap has.
    pub fn drag(self, runner: &mut Runner, leap: &Leap, is_fastest: bool, to: DVec2) {
        let round = |metres: f64| (metres * 20.0).round().max(1.0) / 20.0;
        let height = runner.jump_height;
        let set =
            |lengths: &mut (f64, f64), length: f64| *if is_fastest { &mut lengths.1 } else { &mut lengths.0 } = length;
        let jump = if is_fastest { runner.jump_length.1 } else { runner.jump_length.0 };
        match (leap.way, self, &mut runner.physics) {
            (Way::Jump, Self::Peak, _) => runner.jump_height = round(to.y),
            // A limit on the speed of falling draws a jump out.
            (Way::Jump, _, Some(Physics { max_air_speed: Some(_), .. })) => {
                set(&mut runner.jump_length, round(jump * to.x / leap.length().max(0.05)));
            }
            (Way::Jump, ..) => set(&mut runner.jump_length, round(to.x)),
            (Way::Slide, ..) => set(&mut runner.slide_length, round(to.x)),
            (Way::Hop, _, Some(physics)) => physics.min_jump_height = Some(round(to.y).min(height)),
            (Way::AirJumps, _, Some(physics)) => {
                physics.air = Air::Jumps(((to.y / height - 0.5) as u32).clamp(1, AIR_JUMPS));
            }
            (Way::Thrust, _, Some(physics)) => physics.air = Air::Thrust(round(2.0 * to.y / THRUST_SECONDS.powi(2))),
            (Way::Fall, _, Some(physics)) => {
                let (seconds, gravity) = (round(to.x) / leap.speed, 8.0 * height * (leap.speed / jump).powi(2));
                physics.fast_fall = ((height / seconds - gravity * seconds / 2.0) * 2.0).round().max(0.0) / 2.0;
            }
            (_, _, None) => {}
        }
    }
}
