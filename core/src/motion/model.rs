//! Speed, time and the size of each move, by distance.

use serde::{Deserialize, Serialize};

use super::physics::Mechanics;
use super::speeds::SpeedCurve;
use super::{TOUCH, settings};
use crate::limits;
use crate::problem::{Code, Item, Problem};
use crate::project::{Air, Prop, Runner, Top};

/// How many times a second an input can be given.
pub const TICKS_PER_SECOND: f64 = 60.0;

/// The longest jump or slide, in seconds. The prover keeps a bit for each tick of one.
const LONGEST_MOVE: f64 = 30.0;
/// The longest lane change and the longest reaction or margin, in seconds.
const LONGEST_WAIT: f64 = 5.0;
/// The slowest start, in metres a second, averaged over [`LONGEST_MOVE`].
pub(super) const SLOWEST: f64 = 0.1;
/// How a runner with physics falls if it has no jump to say so, in m/s².
const PLAIN_GRAVITY: f64 = 9.81;

/// A move that changes the runner's height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Move {
    /// A parabola.
    Jump,
    /// A stretch at the lower height.
    Slide,
}

impl Move {
    /// Both moves.
    pub const ALL: [Self; 2] = [Self::Jump, Self::Slide];
}

/// A move in progress, between two distances.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc {
    pub kind: Move,
    pub from: f64,
    pub to: f64,
}

/// A runner's settings, known to be sound, and what follows from them.
#[derive(Clone, Debug, PartialEq)]
pub struct Motion {
    runner: Runner,
    mechanics: Option<Mechanics>,
    /// It stands in for the start speed and the acceleration.
    curve: Option<SpeedCurve>,
    least_speed: f64,
    top_speed: f64,
    /// When and where the speed stops changing.
    top_time: f64,
    top_distance: f64,
    /// For each move, its length at the least speed and the metres that it gains with each m/s.
    lengths: [(f64, f64); 2],
    pub(super) change_seconds: f64,
    pub(crate) change_ticks: u64,
    pub(super) reaction_ticks: u64,
    pub(super) margin_ticks: u64,
    /// No move lasts this many ticks.
    pub(crate) move_ticks: u64,
}

impl Motion {
    /// The motion of that runner, or the first setting that is out of range.
    pub fn new(runner: &Runner) -> Result<Self, Problem> {
        settings::check(runner)?;
        let points = runner.physics.as_ref().map_or(&[][..], |physics| &physics.speeds);
        let curve = SpeedCurve::new(points);
        let (least_speed, top_speed, top_time, top_distance) = match curve.as_ref().zip(points.last()) {
            Some((curve, &(last, _))) => {
                let speeds = || points.iter().map(|&(_, speed)| speed);
                (speeds().fold(f64::MAX, f64::min), speeds().fold(0.0, f64::max), curve.time_at(last), last)
            }
            None if runner.max_speed > runner.start_speed && runner.acceleration > 0.0 => {
                let time = (runner.max_speed - runner.start_speed) / runner.acceleration;
                (runner.start_speed, runner.max_speed, time, (runner.start_speed + runner.max_speed) / 2.0 * time)
            }
            None => (runner.start_speed, runner.start_speed, 0.0, 0.0),
        };
        let gain = top_speed - least_speed;
        let length = |(first, last): (f64, f64)| (first, if gain > 0.0 { (last - first) / gain } else { 0.0 });
        let change_seconds = runner.lane_width / runner.side_speed;
        let mut motion = Self {
            runner: runner.clone(),
            mechanics: runner.physics.as_ref().map(|physics| Mechanics::new(runner, physics)),
            curve,
            least_speed,
            top_speed,
            top_time,
            top_distance,
            lengths: [length(runner.jump_length), length(runner.slide_length)],
            change_seconds,
            change_ticks: whole_ticks(change_seconds).max(1),
            reaction_ticks: whole_ticks(runner.reaction),
            margin_ticks: whole_ticks(runner.margin),
            move_ticks: 0,
        };
        let over = |message: String| Err(Problem::new(Code::OverLimit, Item::Runner, message));
        if motion.distance_at(LONGEST_MOVE) < SLOWEST * LONGEST_MOVE - TOUCH {
            return over(format!("it starts slower than the limit of {SLOWEST} m/s. Raise `start_speed`."));
        }
        for (what, seconds, cure) in [
            ("a lane change", change_seconds, "Raise `side_speed`"),
            ("`reaction`", runner.reaction, "It is in seconds: lower it"),
            ("`margin`", runner.margin, "It is in seconds: lower it"),
        ] {
            if seconds > LONGEST_WAIT {
                return over(format!("{what} is longer than the limit of {LONGEST_WAIT} s. {cure}."));
            }
        }
        for (kind, field) in [(Move::Jump, "jump_length"), (Move::Slide, "slide_length")] {
            let seconds = motion.longest(kind);
            if seconds > LONGEST_MOVE {
                return over(format!(
                    "`{field}` takes longer than the limit of {LONGEST_MOVE} s. Shorten it or raise the speed."
                ));
            }
            motion.move_ticks = motion.move_ticks.max(whole_ticks(seconds) + 2);
        }
        Ok(motion)
    }

    /// The settings.
    pub fn runner(&self) -> &Runner {
        &self.runner
    }

    #[inline]
    pub(super) fn mechanics(&self) -> Option<&Mechanics> {
        self.mechanics.as_ref()
    }

    /// The same motion, for which a fair route needs that margin and no time to react.
    pub(crate) fn with_margin(&self, ticks: u64) -> Self {
        let runner = Runner { margin: seconds(ticks), reaction: 0.0, ..self.runner.clone() };
        Self { runner, margin_ticks: ticks, reaction_ticks: 0, ..self.clone() }
    }

    /// The lowest and the highest speed of a run.
    pub fn speed_range(&self) -> (f64, f64) {
        (self.least_speed, self.top_speed)
    }

    /// How high above the path the runner's head can get with the help of those props, if they stand
    /// `raised` above it.
    pub(crate) fn headroom<'a>(&self, props: impl Iterator<Item = &'a Prop>, raised: f64) -> f64 {
        let Runner { height, jump_height, physics, .. } = &self.runner;
        let Some(physics) = physics else { return height + jump_height };
        let jumps = match physics.air {
            Air::Nothing => 0.0,
            Air::Jumps(jumps) => f64::from(jumps),
            Air::Flap | Air::Thrust(_) => return physics.ceiling,
        };
        let gravity = self.take_off(0).1.min(self.take_off(self.tick_at(self.top_distance) + 1).1);
        let from = |prop: &Prop| match prop.top {
            Top::Bounce(speed) => raised + prop.lift + prop.size.y + speed * speed / (2.0 * gravity),
            _ => raised + prop.lift + prop.size.y + jump_height,
        };
        let feet = props.filter(|prop| prop.is_support()).map(from).fold(*jump_height, f64::max);
        (feet + jumps * jump_height + height).min(physics.ceiling)
    }

    /// The lane in which a run starts.
    pub fn start_lane(&self) -> u32 {
        (self.runner.lanes - 1) / 2
    }

    /// The distance covered after so many seconds.
    #[inline]
    pub fn distance_at(&self, time: f64) -> f64 {
        if let Some(curve) = &self.curve {
            curve.distance_at(time)
        } else if time >= self.top_time {
            self.top_distance + self.top_speed * (time - self.top_time)
        } else {
            (self.runner.start_speed + 0.5 * self.runner.acceleration * time.max(0.0)) * time
        }
    }

    /// The seconds that it takes to reach a distance.
    #[inline]
    pub fn time_at(&self, distance: f64) -> f64 {
        if distance <= 0.0 {
            0.0
        } else if let Some(curve) = &self.curve {
            curve.time_at(distance)
        } else if distance >= self.top_distance {
            self.top_time + (distance - self.top_distance) / self.top_speed
        } else {
            2.0 * distance / (self.runner.start_speed + self.speed_at(distance))
        }
    }

    /// The speed at a distance.
    pub fn speed_at(&self, distance: f64) -> f64 {
        if let Some(curve) = &self.curve {
            return curve.speed_at(distance);
        } else if distance >= self.top_distance {
            return self.top_speed;
        }
        let start = self.runner.start_speed;
        (start * start + 2.0 * self.runner.acceleration * distance.max(0.0)).sqrt().min(self.top_speed)
    }

    /// Where the runner is its `margin` before and after it reaches a distance.
    #[inline]
    pub fn margin_around(&self, distance: f64) -> (f64, f64) {
        let margin = self.runner.margin;
        if margin == 0.0 || distance <= 0.0 {
            return (distance, distance);
        }
        let time = self.time_at(distance);
        (self.distance_at(time - margin), self.distance_at(time + margin))
    }

    /// The distance from which the speed no longer changes.
    pub fn top_speed_distance(&self) -> f64 {
        self.top_distance
    }

    /// The length of a move that begins at that speed.
    #[inline]
    pub fn move_length(&self, kind: Move, speed: f64) -> f64 {
        let (first, slope) = self.lengths[kind as usize];
        first + slope * (speed - self.least_speed)
    }

    /// The height of the feet at a share, from 0 to 1, of a jump.
    #[inline]
    pub fn jump_height_at(&self, share: f64) -> f64 {
        (4.0 * self.runner.jump_height * share * (1.0 - share)).max(0.0)
    }

    /// The distance at a tick.
    #[inline]
    pub fn tick_distance(&self, tick: u64) -> f64 {
        self.distance_at(seconds(tick))
    }

    /// The last tick that is not past a distance.
    #[inline]
    pub fn tick_at(&self, distance: f64) -> u64 {
        let tick = (self.time_at(distance.min(4.0 * limits::DISTANCE)) * TICKS_PER_SECOND).round() as u64;
        if self.tick_distance(tick) > distance + TOUCH { tick.saturating_sub(1) } else { tick }
    }

    #[inline]
    fn tick_speed(&self, tick: u64) -> f64 {
        match &self.curve {
            Some(curve) => curve.speed_at(self.tick_distance(tick)),
            None => (self.runner.start_speed + self.runner.acceleration * seconds(tick)).min(self.top_speed),
        }
    }

    /// The move that begins at a tick.
    #[inline]
    pub(super) fn arc(&self, kind: Move, tick: u64) -> Arc {
        let from = self.tick_distance(tick);
        Arc { kind, from, to: from + self.move_length(kind, self.tick_speed(tick)) }
    }

    /// How many ticks it lasts.
    pub(super) fn ticks_of(&self, kind: Move, tick: u64) -> f64 {
        (self.time_at(self.arc(kind, tick).to) * TICKS_PER_SECOND - tick as f64).max(0.0)
    }

    /// With physics, the upward speed of a jump at a tick, and the gravity from then on.
    #[inline]
    pub(super) fn take_off(&self, tick: u64) -> (f64, f64) {
        let (height, speed) = (self.runner.jump_height, self.tick_speed(tick));
        let length = self.move_length(Move::Jump, speed);
        if height.min(length) < 1e-3 {
            return (0.0, PLAIN_GRAVITY);
        }
        let per_second = (speed / length).clamp(1.0 / LONGEST_MOVE, TICKS_PER_SECOND);
        (4.0 * height * per_second, 8.0 * height * per_second * per_second)
    }

    /// Where a lane change that begins at a tick leaves its first lane.
    #[inline]
    pub(super) fn change_end(&self, tick: u64) -> f64 {
        self.distance_at(seconds(tick) + self.change_seconds)
    }

    /// Whether a move that begins later always ends later.
    pub(super) fn ends_in_order(&self, kind: Move) -> bool {
        self.lengths[kind as usize].1 >= 0.0
    }

    /// An upper bound on the seconds that a move takes.
    fn longest(&self, kind: Move) -> f64 {
        let speeds = [self.least_speed, self.top_speed];
        let [first, last] = speeds.map(|speed| self.move_length(kind, speed));
        let from_the_start = self.time_at(first.max(last));
        let at_one_speed = (first / speeds[0]).max(last / speeds[1]);
        match self.curve {
            Some(_) => at_one_speed,
            None if speeds[0] > 0.0 => from_the_start.min(at_one_speed),
            None => from_the_start,
        }
    }
}

#[inline]
fn seconds(tick: u64) -> f64 {
    tick as i64 as f64 * (1.0 / TICKS_PER_SECOND)
}

/// The fewest ticks that last so long.
fn whole_ticks(seconds: f64) -> u64 {
    (seconds * TICKS_PER_SECOND - 1e-9).ceil() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn motion(edit: impl FnOnce(&mut Runner)) -> Result<Motion, Problem> {
        let mut runner = Runner::default();
        edit(&mut runner);
        Motion::new(&runner)
    }

    #[test]
    fn the_default_runner_reaches_top_speed_after_100_seconds_and_2_km() {
        let motion = motion(|_| {}).unwrap();
        assert_eq!((motion.distance_at(100.0), motion.speed_at(2000.0)), (2000.0, 30.0));
        assert_eq!((motion.speed_at(750.0), motion.time_at(750.0)), (20.0, 50.0));
        assert_eq!(motion.time_at(5000.0), 200.0);
        assert_eq!(motion.move_length(Move::Jump, 20.0), 9.0);
    }

    #[test]
    fn at_one_speed_moves_have_their_first_length() {
        let motion = motion(|runner| runner.start_speed = 30.0).unwrap();
        assert_eq!(motion.move_length(Move::Slide, 30.0), 7.0);
    }

    #[test]
    fn a_runner_may_start_from_rest_but_not_stay_there() {
        assert!(motion(|runner| runner.start_speed = 0.0).is_ok());
        let still = motion(|runner| (runner.start_speed, runner.acceleration) = (0.0, 0.0));
        assert_eq!(still.unwrap_err().code, Code::OverLimit);
    }

    #[test]
    fn a_setting_out_of_range_is_named() {
        assert!(motion(|runner| runner.margin = f64::NAN).unwrap_err().message.contains("`margin`"));
        assert!(motion(|runner| runner.slide_length.1 = 1e5).unwrap_err().message.contains("`slide_length`"));
        assert!(motion(|runner| runner.side_speed = 0.01).unwrap_err().message.contains("`side_speed`"));
    }
}
