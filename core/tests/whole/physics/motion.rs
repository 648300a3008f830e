//! The play simulation against a plain one, which takes the rules word for word in tiny steps.

use chunkwright_core::motion::{Action, Form, Hazard, Input, Motion, Move, Player};
use chunkwright_core::project::{Air, Physics, Steering, Top};
use proptest::prelude::*;

use super::{hazards, motions};
use crate::prover::samples;

const STEPS_PER_TICK: u32 = 200;

#[derive(Default)]
struct Plain {
    left: f64,
    target: f64,
    held: [bool; 3],
    up: f64,
    rise: f64,
    /// `None` on the ground.
    gravity: Option<f64>,
    can_be_cut: bool,
    air_jumps: u32,
    slide_end: f64,
}

impl Plain {
    fn jump_at(motion: &Motion, distance: f64) -> (f64, f64) {
        let (speed, height) = (motion.speed_at(distance), motion.runner().jump_height);
        let seconds = motion.move_length(Move::Jump, speed) / speed;
        (4.0 * height / seconds, 8.0 * height / (seconds * seconds))
    }

    fn act(&mut self, motion: &Motion, physics: &Physics, distance: f64, action: Action) {
        let (runner, is_grounded, is_changing) = (motion.runner(), self.gravity.is_none(), self.left != self.target);
        let is_busy = distance < self.slide_end - 1e-6 && !physics.cancel;
        let (Action::Press(input) | Action::Release(input)) = action;
        if let Some(key) = [Input::Left, Input::Right, Input::Jump].iter().position(|&key| key == input) {
            self.held[key] = action == Action::Press(input);
        }
        let is_thrusting = self.held[2] && matches!(physics.air, Air::Thrust(_));
        match action {
            Action::Press(Input::Left | Input::Right) if physics.steering == Steering::Lanes => {
                let target = self.left + if input == Input::Left { runner.lane_width } else { -runner.lane_width };
                let may_steer = physics.steer_in_air || is_grounded && !is_thrusting;
                if !is_changing && may_steer && target.abs() < runner.lane_offset(0) + 0.01 {
                    self.target = target;
                }
            }
            Action::Press(Input::Jump) if physics.steer_in_air || !is_changing => {
                let may_jump = match physics.air {
                    Air::Thrust(_) => false,
                    _ if is_grounded => !is_busy,
                    Air::Jumps(most) => self.air_jumps < most,
                    air => air == Air::Flap,
                };
                if may_jump {
                    let (rise, gravity) = Self::jump_at(motion, distance);
                    self.air_jumps += u32::from(!is_grounded);
                    (self.rise, self.gravity, self.can_be_cut, self.slide_end) = (rise, Some(gravity), true, 0.0);
                }
            }
            Action::Release(Input::Jump) if self.can_be_cut => {
                let height = physics.min_jump_height.unwrap_or(f64::INFINITY);
                self.rise = self.rise.min((2.0 * self.gravity.unwrap() * height).sqrt());
            }
            Action::Press(Input::Slide) if is_grounded && !is_busy => {
                self.slide_end = distance + motion.move_length(Move::Slide, motion.speed_at(distance));
            }
            Action::Press(Input::Slide) if !is_grounded && physics.fast_fall > 0.0 => {
                self.rise = self.rise.min(-physics.fast_fall.min(physics.max_air_speed.unwrap_or(f64::MAX)));
            }
            _ => {}
        }
    }

    /// False if it is hit or lost.
    fn tick(&mut self, motion: &Motion, physics: &Physics, tick: u64, hazards: &[Hazard]) -> bool {
        let (runner, seconds) = (motion.runner(), 1.0 / 60.0 / f64::from(STEPS_PER_TICK));
        let thrust = if let (Air::Thrust(thrust), true) = (physics.air, self.held[2]) { Some(thrust) } else { None };
        if physics.steering == Steering::Free && (physics.steer_in_air || self.gravity.is_none() && thrust.is_none()) {
            let (way, edge) = (f64::from(i8::from(self.held[0]) - i8::from(self.held[1])), runner.lane_offset(0));
            self.target = (self.left + way * runner.side_speed / 60.0).clamp(-edge, edge);
        }
        for step in 1..=STEPS_PER_TICK {
            let distance = motion.distance_at(tick as f64 / 60.0 + f64::from(step) * seconds);
            let (remaining, stride) = (self.target - self.left, runner.side_speed * seconds);
            self.left =
                if remaining.abs() <= stride * 1.001 { self.target } else { self.left + stride.copysign(remaining) };
            let gravity = self.gravity.unwrap_or(Self::jump_at(motion, distance).1);
            let (before, limit) = (self.rise, physics.max_air_speed.unwrap_or(f64::MAX));
            self.rise =
                thrust.map_or((before - gravity * seconds).max(-limit), |it| (before + it * seconds).min(limit));
            self.up += (before + self.rise) / 2.0 * seconds;
            if self.rise > 0.0 && self.up > physics.ceiling - runner.height {
                (self.up, self.rise) = (physics.ceiling - runner.height, 0.0);
            }
            let (rear, front) = (distance - physics.depth / 2.0, distance + physics.depth / 2.0);
            let height = if distance < self.slide_end { runner.slide_height } else { runner.height };
            let posed = || hazards.iter().filter_map(|hazard| hazard.posed(motion, distance));
            let (mut ground, mut stands_on) = (0.0, None);
            for hazard in posed().filter(|hazard| hazard.from < front && hazard.to > rear) {
                let (Form::Block { bottom, top }, Some((right, left))) = (hazard.form, hazard.across) else { continue };
                let top = top - hazard.slope * (hazard.to - front).max(0.0);
                let is_beside =
                    self.left - physics.width / 2.0 > left - 1e-6 || self.left + physics.width / 2.0 < right + 1e-6;
                if is_beside || self.up > top - 1e-9 || self.up + height < bottom + 1e-3 {
                    continue;
                } else if hazard.top == Top::Deadly || top - self.up > physics.step + 1e-3 {
                    return false;
                } else if top > ground {
                    (ground, stands_on) = (top, Some(hazard.top));
                }
            }
            let stands = self.up <= ground && self.rise <= 0.0 && ground < physics.ceiling - runner.height;
            self.up = self.up.max(ground);
            let is_under = |lane: &u32| {
                (runner.lane_offset(*lane) - self.left).abs() < (runner.lane_width + physics.width) / 2.0 - 1e-6
            };
            let is_gap = |lane: u32, at: f64| {
                posed().any(|it| it.form == Form::Gap && it.covers(lane) && (it.from..=it.to).contains(&at))
            };
            match stands_on {
                _ if !stands => (self.gravity, self.slide_end) = (Some(gravity), 0.0),
                None if (0..runner.lanes)
                    .filter(is_under)
                    .all(|lane| [rear, distance, front].iter().all(|&at| is_gap(lane, at))) =>
                {
                    return false;
                }
                Some(Top::Bounce(speed)) => {
                    (self.rise, self.gravity) = (speed, Some(Self::jump_at(motion, distance).1));
                    (self.can_be_cut, self.air_jumps, self.slide_end) = (false, 0, 0.0);
                }
                _ => (self.rise, self.gravity, self.can_be_cut, self.air_jumps) = (0.0, None, false, 0),
            }
        }
        true
    }
}

#[test]
fn the_player_moves_as_the_rules_say() {
    let input = prop::sample::select(vec![Input::Left, Input::Right, Input::Jump, Input::Jump, Input::Slide]);
    let keys = prop::collection::vec((0..150_u64, input, 0..25_u64), 0..14);
    let (mut agreed, mut differed, mut on_tops) = (0, Vec::new(), 0);
    for (motion, hazards, keys) in samples((motions(), prop::collection::vec(hazards(50..500), 1..5), keys), 300) {
        let (physics, mut player) = (motion.runner().physics.as_ref().unwrap(), Player::new(&motion));
        let left = player.position(&motion, 0.0).x;
        let mut plain = Plain { left, target: left, ..Plain::default() };
        let difference = (0..170).find_map(|tick| {
            for &(down, input, held) in &keys {
                for (_, action) in [(down, Action::Press(input)), (down + held, Action::Release(input))]
                    .iter()
                    .filter(|it| it.0 == tick)
                {
                    player.act(&motion, *action);
                    plain.act(&motion, physics, motion.tick_distance(tick), *action);
                }
            }
            let survives = player.advance(&motion, hazards.iter().map(|&hazard| ((), hazard))).is_ok();
            let plain_survives = plain.tick(&motion, physics, tick, &hazards);
            let feet = player.position(&motion, 0.0);
            on_tops += usize::from(feet.y > 0.5 && player.current_move().is_none());
            let is_same = survives == plain_survives
                && (!survives || (feet.x - plain.left).abs().max((feet.y - plain.up).abs()) < 0.02);
            (!is_same || !survives).then(|| {
                (!is_same).then(|| {
                    format!(
                        "{tick} {survives} {feet} {} {} {:?} {hazards:?} {keys:?}",
                        plain.left,
                        plain.up,
                        motion.runner()
                    )
                })
            })
        });
        match difference.flatten() {
            Some(difference) => differed.push(difference),
            None => agreed += 1,
        }
    }
    // An event that falls on the very border of two ticks may go to either.
    assert!(
        50 * differed.len() <= agreed && on_tops > 100,
        "{} of {agreed}, {on_tops}: {:#?}",
        differed.len(),
        &differed[..differed.len().min(4)]
    );
}
