//! A stretch of a run unrolled, from the side and from above, with its obstacles and a route.

use std::ops::Range;

use chunkwright_core::analysis::{Judgement, Obstacle, Verdict};
use chunkwright_core::glam::DVec3;
use chunkwright_core::motion::{Form, Move, Player};
use chunkwright_core::project::Top;
use chunkwright_core::registry::Registry;
use egui::{Align2, FontId, Rangef, Rect, Sense, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use super::verdict_color;
use crate::analysis::{Flaw, Trail, cause_name};
use crate::theme::{self, GAP_SMALL};
use crate::widgets::{self, Axis, Stretch};

const SIDE_HEIGHT: f32 = 64.0;
const RULER_HEIGHT: f32 = 16.0;

pub struct Diagram<'a> {
    pub registry: &'a Registry,
    pub judgement: &'a Judgement,
    pub range: Range<f64>,
    pub flaw: Option<&'a Flaw>,
    pub trail: &'a Trail,
    /// A distance to mark, and its label.
    pub mark: Option<(f64, &'a str)>,
}

impl Diagram<'_> {
    pub fn show(self, ui: &mut Ui) {
        let (runner, palette) = (self.registry.motion().runner(), theme::palette(ui));
        let lanes_height = (runner.lanes as f32 * 18.0).clamp(24.0, 96.0);
        let size = vec2(ui.available_width(), SIDE_HEIGHT + GAP_SMALL + lanes_height + RULER_HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        widgets::describe(&response, "Diagram of the stretch");
        let side = rect.with_max_y(rect.top() + SIDE_HEIGHT);
        let above = rect.with_min_y(side.bottom() + GAP_SMALL).with_max_y(rect.bottom() - RULER_HEIGHT);
        let stretch = Stretch { from: self.range.start, span: (self.range.end - self.range.start).max(1.0) };
        let axis = Axis { stretch, across: rect.x_range() };
        axis.ruler(ui, rect.with_min_y(above.bottom()));

        let (floor, lane_height) = (side.bottom() - 6.0, lanes_height / runner.lanes as f32);
        let motion = self.registry.motion();
        let on_route = self.trail.legs(motion, self.range.clone()).flatten().map(|it| it.position(motion, 0.0).y);
        let roofs = self.judgement.obstacles_in(self.range.clone()).filter_map(|it| match it.hazard.form {
            Form::Block { top, .. } if it.hazard.top != Top::Deadly => Some(top),
            _ => None,
        });
        let flight = runner.physics.as_ref().filter(|physics| physics.air.is_flight());
        let feet = on_route.chain(roofs).fold(runner.jump_height, f64::max);
        let reach = flight.map_or(feet + runner.height, |physics| physics.ceiling);
        let up = |metres: f64| floor - (metres / reach) as f32 * (SIDE_HEIGHT - 8.0);
        let across = |left: f64| above.center().y - (left / runner.lane_width) as f32 * lane_height;
        let painter = ui.painter_at(rect);
        for view in [side, above] {
            painter.rect_filled(view, theme::RADIUS, palette.sunken);
        }
        painter.rect_filled(side.with_min_y(floor), 0, palette.hovered);
        for lane in 1..runner.lanes {
            painter.hline(rect.x_range(), above.top() + lane as f32 * lane_height, (1.0, palette.line));
        }

        let is_culprit = |obstacle: &&Obstacle| self.flaw.is_some_and(|flaw| flaw.culprits.contains(obstacle));
        let blame = verdict_color(ui, self.flaw.map_or(Verdict::Fair, |flaw| flaw.stretch.verdict));
        let obstacles = self.judgement.obstacles_in(self.range.clone());
        let mut hovered = None;
        for obstacle in obstacles.clone().filter(|it| !is_culprit(it)).chain(obstacles.filter(is_culprit)) {
            // A mover is drawn as the runner finds it.
            let meeting = obstacle.hazard.mover.and_then(|mover| obstacle.hazard.posed(motion, mover.at));
            let hazard = meeting.unwrap_or(obstacle.hazard);
            let color = if is_culprit(&obstacle) { blame } else { palette.weak.gamma_multiply(0.55) };
            let along = Rangef::new(axis.x(hazard.from), axis.x(hazard.to).max(axis.x(hazard.from) + 2.5));
            let (heights, fill) = match hazard.form {
                Form::Block { bottom, top } => (up(top)..=up(bottom), color),
                Form::Gap => (floor..=side.bottom(), palette.sunken),
                _ => (side.top()..=floor, palette.weak.gamma_multiply(0.12)),
            };
            let lanes = (0..runner.lanes).filter(|&lane| hazard.across.is_none() && hazard.covers(lane)).map(|lane| {
                let middle = across(runner.lane_offset(lane));
                middle - 0.4 * lane_height..=middle + 0.4 * lane_height
            });
            let width =
                hazard.across.map(|(right, left)| across(left).max(above.top())..=across(right).min(above.bottom()));
            let shapes = [heights].into_iter().chain(lanes).chain(width).map(|down| Rect::from_x_y_ranges(along, down));
            for (position, shape) in shapes.enumerate() {
                if position == 0 && hazard.slope != 0.0 {
                    let drop =
                        (up(0.0) - up(hazard.slope * (hazard.to - hazard.from))).clamp(-shape.height(), shape.height());
                    let tops =
                        [shape.left_top() + vec2(0.0, drop.max(0.0)), shape.right_top() - vec2(0.0, drop.min(0.0))];
                    let corners = vec![tops[0], tops[1], shape.right_bottom(), shape.left_bottom()];
                    painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
                } else {
                    painter.rect(shape, 1, fill, (1.0, color), StrokeKind::Inside);
                }
                if response.hover_pos().is_some_and(|pointer| shape.expand(3.0).contains(pointer)) {
                    hovered = Some(obstacle);
                }
            }
        }

        let (line, faint) = (Stroke::new(2.0, palette.accent), Stroke::new(1.0, palette.accent.gamma_multiply(0.45)));
        for leg in self.trail.legs(motion, self.range.clone()) {
            let curve = |down: &dyn Fn(DVec3, f64) -> f32| {
                let point = |player: &Player| {
                    let (feet, slides) = (player.position(motion, 0.0), player.current_move() == Some(Move::Slide));
                    pos2(axis.x(feet.z), down(feet, if slides { runner.slide_height } else { runner.height }))
                };
                leg.iter().map(point).collect()
            };
            painter.add(Shape::line(curve(&|feet, height| up(feet.y + height)), faint));
            painter.add(Shape::line(curve(&|feet, _| up(feet.y)), line));
            painter.add(Shape::line(curve(&|feet, _| across(feet.x)), line));
        }

        let font = FontId::proportional(11.0);
        if let Some((distance, label)) = self.mark {
            let x = axis.x(distance);
            painter.extend(Shape::dashed_line(
                &[pos2(x, side.top()), pos2(x, above.bottom())],
                (1.0, palette.text),
                3.0,
                3.0,
            ));
            painter.text(pos2(x + 3.0, side.top() + 1.0), Align2::LEFT_TOP, label, font, palette.weak);
        }
        response.on_hover_text_at_pointer(match hovered {
            Some(it) => format!("{}: {:.1} m to {:.1} m", cause_name(self.registry, it), it.hazard.from, it.hazard.to),
            None => "From the side, and from above with the left lane on top. The line is the best route.".into(),
        });
    }
}
