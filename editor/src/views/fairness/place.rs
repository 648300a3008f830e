//! A place that is not fair: what closes it, in words.

use chunkwright_core::analysis::{Cause, Judgement, Obstacle, Stretch, Verdict};
use chunkwright_core::check::{Element, Item};
use chunkwright_core::motion::Move;
use chunkwright_core::registry::Registry;
use egui::Ui;

use super::{verdict_color, verdict_icon, verdict_name};
use crate::theme::icons;
use crate::widgets;
use crate::workbench::{Destination, Workbench};

/// The most culprits that are listed by name.
const LISTED: usize = 8;

/// A tight or impossible stretch, with the obstacles that make it so.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub stretch: Stretch,
    pub culprits: Vec<Obstacle>,
}

impl Flaw {
    pub fn new(judgement: &Judgement, stretch: Stretch) -> Self {
        Self { stretch, culprits: judgement.culprits(&stretch) }
    }

    /// From the start of the first culprit to the end of the stretch.
    pub fn extent(&self) -> std::ops::Range<f64> {
        self.culprits.iter().map(|culprit| culprit.hazard.from).fold(self.stretch.from, f64::min)..self.stretch.to
    }

    /// One obstacle for each prop or gap.
    pub fn causes(&self) -> impl Iterator<Item = &Obstacle> {
        let is_first = |&(index, culprit): &(usize, &Obstacle)| {
            !self.culprits[..index].iter().rev().any(|earlier| earlier.shares_cause(culprit))
        };
        self.culprits.iter().enumerate().filter(is_first).map(|(_, culprit)| culprit)
    }

    /// The verdict, the moves at that speed, and a button for each culprit.
    pub fn ui(&self, ui: &mut Ui, registry: &Registry, workbench: &mut Workbench) {
        let (motion, verdict) = (registry.motion(), self.stretch.verdict);
        let (speed, runner) = (motion.speed_at(self.stretch.from), motion.runner());
        let place = widgets::distance_text(self.stretch.from);
        let title = format!("{} at {place}, at {speed:.1} m/s", verdict_name(verdict));
        widgets::banner(ui, verdict_icon(verdict), verdict_color(ui, verdict), &title);
        let [jump, slide] = Move::ALL.map(|kind| motion.move_length(kind, speed));
        let change = speed * runner.lane_width / runner.side_speed;
        let mut moves = format!("Here a jump takes {jump:.1} m, a slide {slide:.1} m and a lane change {change:.1} m.");
        if verdict == Verdict::Tight {
            let (pause, margin) = (speed * runner.reaction, speed * runner.margin);
            moves += &format!(" Fair inputs are {pause:.1} m apart, and clear each end by {margin:.1} m.");
        }
        widgets::hint(ui, moves + " Together, these close the way:");
        for (index, culprit) in self.causes().take(LISTED).enumerate() {
            let name = format!("{}, {:.1} m", cause_name(registry, culprit), culprit.hazard.from);
            let line = |ui: &mut Ui| widgets::button(ui, icons::ICON_EDIT, &name, "Open it in its chunk");
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            if ui.push_id(index, line).inner.clicked() {
                workbench.go_to(cause_destination(registry, culprit));
            }
            ui.style_mut().wrap_mode = None;
        }
        if let more @ 1.. = self.causes().count().saturating_sub(LISTED) {
            widgets::hint(ui, format!("and {more} more"));
        }
    }
}

/// Such as "hurdle in bridge".
pub fn cause_name(registry: &Registry, obstacle: &Obstacle) -> String {
    let chunk = registry.chunk_id(obstacle.chunk);
    match obstacle.cause {
        Cause::Prop(spawn) => format!("{} in {chunk}", registry.prop_id(spawn.prop)),
        Cause::Gap(_) => format!("gap in {chunk}"),
    }
}

/// The spawn point or gap in its prefab. A point of a nested chunk leads to the prefab as a whole.
pub fn cause_destination(registry: &Registry, obstacle: &Obstacle) -> Destination {
    let own_points = registry.chunk(obstacle.chunk).spawn_points.len();
    let element = match obstacle.cause {
        Cause::Prop(spawn) => (spawn.point < own_points).then_some(Element::SpawnPoint(spawn.point)),
        Cause::Gap(position) => Some(Element::Gap(position)),
    };
    Destination::Item(Item::Chunk(registry.chunk_id(obstacle.chunk).clone()), element)
}
