//! The runner's settings. A row shows only where it applies.

mod character;
mod lanes;
mod reach;

use chunkwright_core::limits;
use chunkwright_core::project::{Air, Physics, Runner, Steering};
use egui::Ui;

pub use self::character::{CharacterRows, clip_field};
pub use self::reach::way_color;
use super::form::Form;
use crate::edit::runner::RunnerKind;
use crate::theme::icons;
use crate::widgets::{self, Number, Unit};
use crate::workbench::Workbench;

fn number(value: &mut f64, unit: Unit, least: f64) -> Number<'_> {
    Number::new(value).unit(unit).range(least..=limits::COORDINATE)
}

fn metres(value: &mut f64, least: f64) -> Number<'_> {
    number(value, Unit::Metres, least)
}

fn speed(value: &mut f64, least: f64) -> Number<'_> {
    number(value, Unit::MetresPerSecond, least)
}

pub fn runner_rows(ui: &mut Ui, workbench: &mut Workbench) {
    let before = workbench.project();
    let mut kind = RunnerKind::of(&before.runner);
    let tip =
        "A runner to start from. All but Lanes have a body that falls, and can stand on props and meet moving ones.";
    if widgets::row(ui, "Kind of runner", tip, |ui| widgets::choice_of(ui, &mut kind, &RunnerKind::ALL)) {
        workbench.document.edit("Change the kind of runner", |project| kind.apply(project));
    }
    let (mut runner, mut form) = (workbench.document.project().runner.clone(), Form::default());
    form.act("Drag the runner's reach", reach::plot(ui, &mut runner));
    form.row(ui, "Lanes, width", "How many lanes there are, and how far apart their centres", |ui| {
        widgets::pair(ui, Number::new(&mut runner.lanes).range(1..=limits::LANES), metres(&mut runner.lane_width, 0.01))
    });
    ui.push_id("old lanes", |ui| lanes::offer(ui, workbench));
    steering(ui, &mut form, &mut runner);
    speeds(ui, &mut form, &mut runner);
    jumps(ui, &mut form, &mut runner);
    body(ui, &mut form, &mut runner);
    let margin = match runner.physics {
        None => "A fair route clears each end of every obstacle and gap by this much travel",
        Some(_) => "A fair route also passes with all its inputs this much early, and this much late",
    };
    for (label, tip, seconds) in [
        ("Reaction", "A fair route has at least this long between two presses", &mut runner.reaction),
        ("Margin", margin, &mut runner.margin),
    ] {
        form.number(ui, label, tip, number(seconds, Unit::Seconds, 0.0).speed(0.002));
    }
    form.commit(&mut workbench.document, |project| project.runner = runner);
    lanes::note_change(workbench, &before.runner);
}

fn steering(ui: &mut Ui, form: &mut Form, Runner { lanes, side_speed, physics, .. }: &mut Runner) {
    if *lanes == 1 && physics.is_some() {
        return;
    }
    form.number(ui, "Side speed", "How fast it moves sideways", speed(side_speed, 0.1));
    let Some(physics) = physics else { return };
    form.row(ui, "Steering", "A press changes lanes, or it moves for as long as a key is held", |ui| {
        widgets::choice_of(ui, &mut physics.steering, &[(Steering::Lanes, "Lane by lane"), (Steering::Free, "Free")])
    });
    let tip = "Whether it can be steered while its feet are off the ground";
    form.tick(ui, "Steers in air", tip, &mut physics.steer_in_air);
}

fn speeds(ui: &mut Ui, form: &mut Form, Runner { start_speed, max_speed, acceleration, physics, .. }: &mut Runner) {
    if let Some(Physics { speeds, .. }) = physics {
        let mut has_curve = !speeds.is_empty();
        form.tick(ui, "Speed curve", "Give the speed at distances of your choice", &mut has_curve);
        match (has_curve, speeds.is_empty()) {
            (true, true) => *speeds = vec![(0.0, start_speed.max(0.1)), (2000.0, *max_speed)],
            (true, false) => {}
            (false, _) => speeds.clear(),
        }
        if has_curve {
            return speed_curve(ui, form, speeds);
        }
    }
    form.row(ui, "Start, top speed", "At the start of a run, and at most", |ui| {
        widgets::span(ui, speed(start_speed, 0.0), speed(max_speed, 0.1))
    });
    let gain = number(acceleration, Unit::MetresPerSecondSquared, 0.0);
    form.number(ui, "Acceleration", "The speed gained each second", gain);
}

fn speed_curve(ui: &mut Ui, form: &mut Form, points: &mut Vec<(f64, f64)>) {
    let distances: Vec<f64> = points.iter().map(|&(distance, _)| distance).collect();
    widgets::removable(ui, points, |ui, position, (distance, there)| {
        let from = position.checked_sub(1).map_or(0.0, |before| distances[before]);
        let to = distances.get(position + 1).copied().unwrap_or(limits::DISTANCE).max(from);
        let mut is_removed = false;
        form.row(ui, &format!("Speed {}", position + 1), "A distance, and the speed there", |ui| {
            let at = Number::metres(distance).range(from..=to).speed(5.0).drafted();
            let numbers = widgets::beside(ui, 1, |ui| widgets::pair(ui, at, speed(there, 0.1)));
            is_removed = widgets::icon_action(ui, distances.len() > 1, icons::ICON_DELETE, "Remove this speed");
            numbers
        });
        form.act("Remove a speed", is_removed)
    });
    if let Some(&(distance, there)) = points.last().filter(|_| points.len() < limits::SPEED_POINTS)
        && form.act("Add a speed", widgets::button(ui, icons::ICON_ADD, "Add a speed", "After the last").clicked())
    {
        points.push(((distance + 1000.0).min(limits::DISTANCE), there));
    }
}

fn jumps(ui: &mut Ui, form: &mut Form, runner: &mut Runner) {
    let Runner { jump_height, jump_length: (first, last), physics, .. } = runner;
    if let Some(Physics { air, .. }) = physics {
        let kinds = [
            (Air::Nothing, "Nothing"),
            (Air::Jumps(1), "More jumps"),
            (Air::Flap, "Flap"),
            (Air::Thrust(20.0), "Thrust"),
        ];
        form.row(ui, "In the air", "What the jump key does off the ground", |ui| widgets::variant(ui, air, &kinds));
        match air {
            Air::Jumps(count) => {
                let count = Number::new(count).range(0..=limits::AIR_JUMPS);
                form.number(ui, "Air jumps", "How many more jumps it has before it lands", count);
            }
            Air::Thrust(thrust) => {
                let thrust = number(thrust, Unit::MetresPerSecondSquared, 0.1).speed(0.1);
                form.number(ui, "Thrust", "The upward speed gained each second while the key is held", thrust);
            }
            _ => {}
        }
    }
    let thrusts = matches!(physics, Some(Physics { air: Air::Thrust(_), .. }));
    let tip = if thrusts { "It has no jump, but falls as it would from this one" } else { "How high the feet get" };
    form.number(ui, "Jump height", tip, metres(jump_height, 0.0));
    form.row(ui, "Jump length", "At the lowest speed, and at the highest", |ui| {
        widgets::pair(ui, metres(first, 0.0), metres(last, 0.0))
    });
    let Some(physics) = physics else { return };
    if !thrusts {
        form.row(ui, "Short jump", "How high it jumps if the key is let go at once", |ui| {
            let tick = widgets::optional(ui, &mut physics.min_jump_height, || (*jump_height * 4.0).round() / 10.0);
            physics.min_jump_height.iter_mut().fold(tick, |tick, height| tick | ui.add(metres(height, 0.0)))
        });
    }
    let tip = "The downward speed that the slide key gives in the air. At 0 it does nothing there.";
    form.number(ui, "Fast fall", tip, speed(&mut physics.fast_fall, 0.0));
    form.row(ui, "Air speed limit", "The fastest fall, and the fastest rise under thrust", |ui| {
        let tick = widgets::optional(ui, &mut physics.max_air_speed, || 20.0);
        physics.max_air_speed.iter_mut().fold(tick, |tick, limit| tick | ui.add(speed(limit, 0.1)))
    });
}

fn body(ui: &mut Ui, form: &mut Form, Runner { height, slide_height, slide_length, physics, .. }: &mut Runner) {
    let flies = physics.as_ref().is_some_and(|physics| physics.air.is_flight());
    if flies && *slide_length == (0.0, 0.0) {
        form.number(ui, "Height", "From its feet to its head", metres(height, 0.01));
    } else {
        form.row(ui, "Slide length", "At the lowest speed, and at the highest", |ui| {
            widgets::pair(ui, metres(&mut slide_length.0, 0.0), metres(&mut slide_length.1, 0.0))
        });
        if let Some(physics) = physics {
            form.tick(
                ui,
                "Slide cancels",
                "Whether a jump or another slide can cut a slide short",
                &mut physics.cancel,
            );
        }
        form.row(ui, "Height, sliding", "Upright, and in a slide", |ui| {
            widgets::pair(ui, metres(height, 0.01), metres(slide_height, 0.0))
        });
    }
    let Some(Physics { width, depth, step, ceiling, .. }) = physics else { return };
    form.row(ui, "Width, depth", "Its body, across and along the path", |ui| {
        widgets::pair(ui, metres(width, 0.0), metres(depth, 0.0))
    });
    form.number(ui, "Step", "Feet this far below a solid top are still lifted onto it", metres(step, 0.0));
    form.number(ui, "Ceiling", "Its head stops this high above the path, unharmed", metres(ceiling, *height));
}
