//! The runner's moves, played out on a bare floor.

use chunkwright_core::motion::{Input, Motion, Move, Player, TICKS_PER_SECOND};
use chunkwright_core::project::{Air, Runner};
use glam::DVec2;

/// How long the key is held in [`Way::Thrust`].
pub const THRUST_SECONDS: f64 = 0.5;
/// A leap is followed for no more ticks than this.
const LONGEST: u64 = 1_800;

/// One way to use the jump and slide keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Way {
    /// With the key held.
    Jump,
    /// With the key let go at once.
    Hop,
    /// With another at the top of each, while there are any.
    AirJumps,
    Thrust,
    /// From the top of a jump, and fast if the runner can.
    Fall,
    Slide,
}

impl Way {
    /// Those that a runner has.
    pub fn all(runner: &Runner) -> impl Iterator<Item = Self> + use<> {
        let physics = runner.physics.as_ref();
        let thrusts = physics.is_some_and(|physics| matches!(physics.air, Air::Thrust(_)));
        let jumps = !thrusts && runner.jump_height > 0.0;
        let ways = [
            (Self::Jump, jumps),
            (Self::Hop, jumps && physics.is_some_and(|physics| physics.min_jump_height.is_some())),
            (Self::AirJumps, jumps && physics.is_some_and(|physics| matches!(physics.air, Air::Jumps(1..)))),
            (Self::Thrust, thrusts),
            (Self::Fall, jumps && physics.is_some()),
            (Self::Slide, runner.slide_length != (0.0, 0.0)),
        ];
        ways.into_iter().filter_map(|(way, has)| has.then_some(way))
    }

    pub fn name(self, runner: &Runner) -> &'static str {
        let (air, fast_fall) = runner.physics.as_ref().map_or((Air::Nothing, 0.0), |it| (it.air, it.fast_fall));
        match self {
            Self::Jump if air == Air::Flap => "Flap",
            Self::Jump => "Jump",
            Self::Hop => "Short jump",
            Self::AirJumps if air == Air::Jumps(1) => "Double jump",
            Self::AirJumps => "All jumps",
            Self::Thrust => "Thrust for ½ s",
            Self::Fall if fast_fall > 0.0 => "Fast fall",
            Self::Fall => "Fall",
            Self::Slide => "Slide",
        }
    }

    /// Gives its inputs of the tick that comes so many after its first.
    pub(super) fn play(self, motion: &Motion, player: &mut Player, ticks: u64) {
        let has_peaked = |player: &Player| {
            player.current_move() == Some(Move::Jump) && player.position(motion, 1.0).y < player.position(motion, 0.0).y
        };
        match (self, ticks) {
            (Self::Slide, 0) => _ = player.press(motion, Input::Slide),
            (_, 0) => _ = player.press(motion, Input::Jump),
            (Self::AirJumps, _) if has_peaked(player) => _ = player.press(motion, Input::Jump),
            (Self::Fall, _) if has_peaked(player) => _ = player.press(motion, Input::Slide),
            _ => {}
        }
        if self == Self::Hop || self == Self::Thrust && ticks as f64 >= THRUST_SECONDS * TICKS_PER_SECOND {
            player.release(motion, Input::Jump);
        }
    }
}

/// The runner at its lowest speed and, if that is another, at its highest, each for good. Empty if a setting is wrong.
pub fn steady_motions(runner: &Runner) -> Vec<Motion> {
    let Ok(motion) = Motion::new(runner) else { return Vec::new() };
    let (least, most) = motion.speed_range();
    // One that starts from rest has no moves to speak of at first.
    let mut speeds = vec![least.max(most.min(1.0)), most];
    speeds.dedup();
    let at = |speed: f64| {
        let mut steady = runner.clone();
        let [jump, slide] = Move::ALL.map(|kind| motion.move_length(kind, speed));
        (steady.start_speed, steady.max_speed) = (speed, speed);
        (steady.jump_length, steady.slide_length) = ((jump, jump), (slide, slide));
        steady.physics.iter_mut().for_each(|physics| physics.speeds.clear());
        Motion::new(&steady).ok()
    };
    speeds.into_iter().filter_map(at).collect()
}

/// One move at one speed.
pub struct Leap {
    pub way: Way,
    pub speed: f64,
    /// In metres along and up: the feet or, in a slide, the head. It starts 0 m along, and is never empty.
    pub curve: Vec<DVec2>,
}

impl Leap {
    /// `motion` is a [steady](steady_motions) one.
    pub fn new(motion: &Motion, way: Way) -> Self {
        let (mut player, speed) = (Player::new(motion), motion.speed_range().0);
        let mut leap = Self { way, speed, curve: vec![DVec2::ZERO] };
        if way == Way::Slide {
            let end = DVec2::new(motion.move_length(Move::Slide, speed), motion.runner().slide_height);
            return Self { curve: vec![end.with_x(0.0), end], ..leap };
        }
        for tick in 0..LONGEST {
            way.play(motion, &mut player, tick);
            player.step(motion);
            let feet = player.position(motion, 0.0);
            leap.curve.push(DVec2::new(feet.z, feet.y));
            if player.current_move().is_none() {
                break;
            }
        }
        // It lands within its last tick, on the parabola through the three before.
        if let [.., first, before, last, end] = &mut leap.curve[..]
            && before.y > last.y
        {
            let gain = (2.0 * before.y - first.y - last.y).max(0.0);
            let fall = before.y - last.y + gain / 2.0;
            let share = 2.0 * last.y / (fall + (fall * fall + 2.0 * gain * last.y).sqrt());
            end.x = end.x.min(last.x + (last.x - before.x) * share);
        }
        if way == Way::Fall {
            let peak = leap.peak();
            leap.curve.retain(|point| point.x >= peak.x);
            leap.curve.iter_mut().for_each(|point| point.x -= peak.x);
        }
        leap
    }

    pub fn length(&self) -> f64 {
        self.curve[self.curve.len() - 1].x
    }

    pub fn peak(&self) -> DVec2 {
        self.curve.iter().fold(self.curve[0], |peak, &point| if point.y > peak.y { point } else { peak })
    }

    /// Its first point that is so far along, or else its last.
    pub fn at(&self, along: f64) -> DVec2 {
        self.curve[self.curve.partition_point(|point| point.x < along - 1e-6).min(self.curve.len() - 1)]
    }
}
