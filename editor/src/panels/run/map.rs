//! The whole run from above, and its height along the distance.

use std::collections::BTreeMap;

use chunkwright_core::math::Bounds;
use chunkwright_core::project::Project;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};
use glam::DVec3;

use crate::play::{Point, Trace};
use crate::scene::magnification;
use crate::theme::{self, EntryColors, GAP, icons};
use crate::views::tracer::Tracer;
use crate::widgets::{self, Axis, Number, Stretch, Unit};
use crate::workbench::Workbench;

const PROFILE_HEIGHT: f32 = 92.0;
const PROFILE_CAPTION: f32 = 19.0;
/// Track is faded this many metres after it has despawned.
const LONG_GONE: f64 = 50.0;
const LEGEND_WIDTH: f32 = 160.0;
/// How near the pointer must be to the line, in points.
const REACH: f32 = 14.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Coloring {
    Entry,
    Difficulty,
}

impl Coloring {
    /// Gives the colour of each point of that project's runs.
    pub fn colors<'a>(self, ui: &Ui, project: &'a Project) -> impl Fn(&Point) -> Color32 + use<'a> {
        let entries = EntryColors::shown(ui);
        move |point| match self {
            Self::Entry => entries.at(project, point.entry),
            Self::Difficulty => theme::difficulty_color(point.difficulty),
        }
    }
}

/// What the map and the wall of seeds share.
pub struct MapStyle {
    /// The metres from the start that are shown.
    pub length: f64,
    pub coloring: Coloring,
}

impl Default for MapStyle {
    fn default() -> Self {
        Self { length: 2000.0, coloring: Coloring::Entry }
    }
}

impl MapStyle {
    pub fn controls(&mut self, ui: &mut Ui) {
        ui.weak("Length");
        let speed = self.length / 200.0;
        let length = Number::new(&mut self.length).unit(Unit::Metres).range(50.0..=chunkwright_core::limits::DISTANCE);
        widgets::named(ui.add(length.whole().on_enter().speed(speed).width(88.0)), "Length of the map")
            .on_hover_text("How much of the run is shown");
        ui.add_space(GAP);
        ui.weak("Colour by");
        ui.selectable_value(&mut self.coloring, Coloring::Entry, "Entry")
            .on_hover_text("Each chunk in the colour of its entry");
        ui.selectable_value(&mut self.coloring, Coloring::Difficulty, "Difficulty")
            .on_hover_text("From blue at 0 to magenta at 10");
    }
}

/// From the world to the screen. A run starts to the right, with the runner's left up.
#[derive(Clone, Copy)]
pub struct Plan {
    centre: DVec3,
    screen_centre: Pos2,
    points_per_metre: f64,
}

impl Plan {
    pub fn fitting(trace: &Trace, rect: Rect) -> Self {
        let bounds = Bounds::around(trace.points.iter().map(|point| point.position));
        let (centre, size) =
            bounds.map_or((DVec3::ZERO, DVec3::ONE), |bounds| (bounds.centre(), bounds.size().max(DVec3::ONE)));
        let points_per_metre =
            (f64::from(rect.width().max(1.0)) / size.z).min(f64::from(rect.height().max(1.0)) / size.x);
        Self { centre, screen_centre: rect.center(), points_per_metre }
    }

    pub fn place(self, position: DVec3) -> Pos2 {
        let offset = (position - self.centre) * self.points_per_metre;
        self.screen_centre + vec2(offset.z as f32, -offset.x as f32)
    }

    fn line<'a>(
        self,
        painter: &Painter,
        segments: impl Iterator<Item = (&'a Point, &'a Point)>,
        width: f32,
        color: impl Fn(&Point) -> Color32,
    ) {
        let seen = painter.clip_rect().expand(width);
        for (from, to) in segments {
            let ends = [self.place(from.position), self.place(to.position)];
            if seen.intersects(Rect::from_two_pos(ends[0], ends[1])) {
                let overlap = (ends[1] - ends[0]).normalized() * 0.6;
                painter.line_segment([ends[0], ends[1] + overlap], Stroke::new(width, color(from)));
            }
        }
    }

    /// Paints the line, later over earlier, with a ring at its start and a cross where it fails.
    pub fn paint(self, ui: &Ui, painter: &Painter, trace: &Trace, width: f32, color: impl Fn(&Point) -> Color32) {
        let palette = theme::palette(ui);
        self.line(painter, trace.segments(), width, color);
        let (Some(first), Some(last)) = (trace.points.first(), trace.points.last()) else { return };
        painter.circle(self.place(first.position), width.min(6.0) / 2.0 + 2.0, palette.sunken, (1.5, palette.text));
        if trace.error.is_some() {
            let icon = icons::ICON_CANCEL;
            painter.text(
                self.place(last.position),
                Align2::CENTER_CENTER,
                icon.codepoint,
                FontId::new(20.0, icon.font_family()),
                palette.error,
            );
        }
    }
}

#[derive(Default)]
pub struct Map {
    tracer: Tracer,
    /// `None`: the whole trace.
    plan: Option<Plan>,
}

impl Map {
    pub fn fit(&mut self) {
        self.plan = None;
    }

    /// Returns whether the designer wants to see the spot in 3D.
    pub fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, style: &mut MapStyle) -> bool {
        let (rect, palette, here) = (ui.available_rect_before_wrap(), theme::palette(ui), workbench.preview.distance);
        let (above, below) = rect.split_top_bottom_at_y(rect.bottom() - PROFILE_HEIGHT);
        let map = ui.allocate_rect(above, Sense::click_and_drag());
        let profile = ui.allocate_rect(below, Sense::click_and_drag());
        widgets::describe(&map, "Map");
        widgets::describe(&profile, "Height profile");
        let profile = profile.on_hover_text_at_pointer("The height along the run. Click or drag to go there.");
        ui.painter().rect_filled(rect, 0, palette.sunken);
        if here > style.length && !ui.ctx().text_edit_focused() && ui.ctx().dragged_id().is_none() {
            style.length = widgets::round_step(here * 1.01);
        }
        let Some(project) = workbench.registry().map(|registry| registry.project().clone()) else { return false };
        let mut wanted = None;
        if let Some(trace) = self.tracer.get(workbench, Stretch::up_to(style.length)) {
            let plan = navigate(
                ui,
                &map,
                &mut self.plan,
                Plan::fitting(trace, above.with_max_x(above.right() - LEGEND_WIDTH).shrink2(vec2(32.0, 48.0))),
            );
            let own_color = style.coloring.colors(ui, &project);
            let color = |point: &Point| {
                let is_gone = point.distance < here - project.run.despawn_distance - LONG_GONE;
                own_color(point).lerp_to_gamma(palette.sunken, if is_gone { 0.7 } else { 0.0 })
            };
            let painter = ui.painter_at(above);
            let width = ((project.runner.track_width() * plan.points_per_metre) as f32).clamp(4.0, 12.0);
            plan.paint(ui, &painter, trace, width, color);
            let live = |(from, to): &(&Point, &Point)| {
                to.distance > here - project.run.despawn_distance && from.distance < here + project.run.spawn_distance
            };
            plan.line(&painter, trace.segments().filter(live), width + 3.0, |_| palette.text);
            plan.line(&painter, trace.segments().filter(live), width, color);
            paint_player(ui, &painter, plan, trace, here);
            paint_scale(ui, &painter, above, plan);
            paint_legend(ui, &painter, above, &legend(ui, trace, &project, style.coloring));
            let axis = Axis { stretch: Stretch::up_to(style.length), across: below.x_range().shrink(GAP) };
            paint_profile(ui, trace, axis, below, color);
            axis.playhead(ui, below.with_min_y(below.top() + PROFILE_CAPTION), here);
            let pointed = map.hover_pos().and_then(|pointer| nearest(trace, plan, pointer));
            if let Some(point) = pointed.filter(|_| !map.dragged()) {
                painter.circle_stroke(plan.place(point.position), width / 2.0 + 4.0, (2.0, palette.text));
                let name = project.registry.at(point.entry).map_or("", |(id, _)| id.as_str());
                let (at, height) = (widgets::distance_text(point.distance), widgets::distance_text(point.position.y));
                let tip = format!(
                    "{name} at {at}, {height} high, difficulty {}\nClick to go there; double-click to see it in 3D.",
                    point.difficulty
                );
                map.clone().on_hover_text_at_pointer(tip);
            }
            let scrubbed = profile.interact_pointer_pos().map(|pointer| axis.distance(pointer.x).min(style.length));
            wanted = pointed.filter(|_| map.clicked()).map(|point| point.distance).or(scrubbed);
        }
        workbench.preview.distance = wanted.map_or(here, f64::round);
        widgets::floating(ui, above, Align2::LEFT_TOP, |ui| ui.horizontal(|ui| style.controls(ui)));
        wanted.is_some() && map.double_clicked()
    }
}

/// Pans and zooms, from the `whole` trace on.
fn navigate(ui: &Ui, map: &Response, chosen: &mut Option<Plan>, whole: Plan) -> Plan {
    let mut plan = chosen.unwrap_or(whole);
    let zoom = magnification(ui);
    if let Some(pointer) = map.hover_pos().filter(|_| zoom != 1.0) {
        let scale =
            (plan.points_per_metre * zoom).clamp(whole.points_per_metre / 4.0, whole.points_per_metre.max(30.0));
        plan.screen_centre = pointer + (plan.screen_centre - pointer) * (scale / plan.points_per_metre) as f32;
        plan.points_per_metre = scale;
        *chosen = Some(plan);
    }
    if map.dragged() {
        plan.screen_centre += map.drag_delta();
        *chosen = Some(plan);
    }
    plan
}

/// The point of the line under the pointer. Where it crosses itself, the later one.
fn nearest(trace: &Trace, plan: Plan, pointer: Pos2) -> Option<Point> {
    let candidate = |(from, to): (&Point, &Point)| {
        let (start, along) = (plan.place(from.position), plan.place(to.position) - plan.place(from.position));
        let share = ((pointer - start).dot(along) / along.length_sq().max(1e-6)).clamp(0.0, 0.999);
        (pointer.distance(start + along * share), from.distance + (to.distance - from.distance) * f64::from(share))
    };
    let (_, distance) =
        trace.segments().rev().map(candidate).filter(|(miss, _)| *miss < REACH).min_by(|a, b| a.0.total_cmp(&b.0))?;
    trace.at(distance)
}

fn paint_player(ui: &Ui, painter: &Painter, plan: Plan, trace: &Trace, distance: f64) {
    let (Some(here), Some(ahead)) = (trace.at(distance), trace.at(distance + 1.0)) else { return };
    let (at, way, palette) = (plan.place(here.position), ahead.position - here.position, theme::palette(ui));
    let forward = vec2(way.z as f32, -way.x as f32).normalized() * 10.0;
    let arrow =
        vec![at + forward, at - forward * 0.7 - forward.rot90() * 0.7, at - forward * 0.7 + forward.rot90() * 0.7];
    painter.add(Shape::convex_polygon(arrow, palette.text, (1.5, palette.sunken)));
}

fn paint_scale(ui: &Ui, painter: &Painter, rect: Rect, plan: Plan) {
    let (metres, color) = (widgets::round_step(60.0 / plan.points_per_metre).max(1.0), theme::palette(ui).weak);
    let (left, length) =
        (rect.left_bottom() + vec2(2.0 * GAP, -GAP), Vec2::X * (metres * plan.points_per_metre) as f32);
    painter.line(vec![left - Vec2::Y * 4.0, left, left + length, left + length - Vec2::Y * 4.0], (1.0, color));
    painter.text(
        left + length / 2.0 - Vec2::Y * 2.0,
        Align2::CENTER_BOTTOM,
        widgets::distance_text(metres),
        FontId::proportional(11.0),
        color,
    );
}

/// What each colour on the map stands for.
fn legend(ui: &Ui, trace: &Trace, project: &Project, coloring: Coloring) -> Vec<(Color32, String)> {
    let rank =
        |point: &Point| if coloring == Coloring::Entry { point.entry } else { (point.difficulty * 100.0) as usize };
    let kinds: BTreeMap<usize, &Point> = trace.points.iter().map(|point| (rank(point), point)).collect();
    let name = |point: &Point| match coloring {
        Coloring::Entry => project.registry.at(point.entry).map(|(id, _)| id.to_string()).unwrap_or_default(),
        Coloring::Difficulty => format!("Difficulty {}", point.difficulty),
    };
    let color = coloring.colors(ui, project);
    kinds.into_values().map(|point| (color(point), name(point))).collect()
}

fn paint_legend(ui: &Ui, painter: &Painter, rect: Rect, lines: &[(Color32, String)]) {
    let places = (0_u8..).map(|line| rect.right_top() + vec2(-LEGEND_WIDTH, 2.0 * GAP + 17.0 * f32::from(line)));
    for ((color, name), at) in lines.iter().take(60).zip(places).take_while(|(_, at)| at.y < rect.bottom() - GAP) {
        painter.rect_filled(Rect::from_center_size(at, Vec2::splat(10.0)), 2, *color);
        painter.text(
            at + vec2(11.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            FontId::proportional(12.0),
            theme::palette(ui).text,
        );
    }
}

fn paint_profile(ui: &Ui, trace: &Trace, axis: Axis, rect: Rect, color: impl Fn(&Point) -> Color32) {
    let (painter, palette) = (ui.painter_at(rect), theme::palette(ui));
    painter.hline(rect.x_range(), rect.top(), (1.0, palette.line));
    let (low, high) = trace
        .points
        .iter()
        .fold((0.0_f64, 0.0_f64), |(low, high), point| (low.min(point.position.y), high.max(point.position.y)));
    let (plot, ruler) = rect.split_top_bottom_at_y(rect.bottom() - 15.0);
    let y = |height: f64| {
        egui::lerp(
            plot.bottom() - 6.0..=plot.top() + PROFILE_CAPTION + 8.0,
            ((height - low) / (high - low).max(4.0)) as f32,
        )
    };
    for (from, to) in trace.segments() {
        let ends = [from, to].map(|point| pos2(axis.x(point.distance), y(point.position.y)));
        painter.line_segment(ends, (2.5, color(from)));
    }
    let range = format!("Height: {} to {}", widgets::distance_text(low), widgets::distance_text(high));
    painter.text(
        plot.left_top() + vec2(2.0 * GAP, 3.0),
        Align2::LEFT_TOP,
        range,
        FontId::proportional(11.5),
        palette.weak,
    );
    axis.ruler(ui, ruler);
}
