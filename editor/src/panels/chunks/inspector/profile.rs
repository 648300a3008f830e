//! The cross-section of a swept part, with a 2D editor for its points.

use chunkwright_core::mesh::cross_section;
use chunkwright_core::project::{Profile, Runner};
use egui::accesskit::Role;
use egui::{Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};
use glam::DVec2;

use crate::edit::chunks::create;
use crate::edit::chunks::snap::Snapping;
use crate::theme::{self, icons};
use crate::views::form::Form;
use crate::widgets;

const NAMES: [&str; 4] = ["Road", "Half-pipe", "Tunnel", "Points"];
const HEIGHT: f32 = 150.0;
/// How near the pointer must be to a point, in screen points.
const NEAR: f32 = 8.0;

pub fn fields(ui: &mut Ui, form: &mut Form, profile: &mut Profile, runner: &Runner, snapping: Snapping) {
    let presets = create::profiles(runner);
    let sort = presets.iter().position(|preset| std::mem::discriminant(preset) == std::mem::discriminant(profile));
    form.row(ui, "Cross-section", "The outline that is drawn along the path", |ui| {
        let mut chosen = sort.unwrap_or(0);
        let response = widgets::choice_of(ui, &mut chosen, &Vec::from_iter(NAMES.into_iter().enumerate()));
        if response.changed() {
            *profile = presets[chosen].clone();
        }
        response
    });
    form.act("Edit cross-section", canvas(ui, profile, runner, snapping));
    match profile {
        Profile::Road { width, thickness } => {
            form.metres(ui, "Width", "From edge to edge", width, 0.01);
            form.metres(ui, "Thickness", "From top to underside", thickness, 0.001);
        }
        Profile::HalfPipe { radius, thickness } | Profile::Tunnel { radius, thickness } => {
            form.metres(ui, "Radius", "Of the inside", radius, 0.01);
            form.metres(ui, "Thickness", "Of the wall", thickness, 0.001);
        }
        Profile::Points { closed, smooth, .. } => {
            widgets::hint(ui, "Drag a point, or a dot to add one. Right-click removes.");
            form.tick(ui, "Closed", "Whether the last point joins the first", closed);
            return form.tick(ui, "Smooth", "Whether it is shaded as a curve", smooth);
        }
        _ => {}
    }
    let (label, tip) = ("Edit as points", "Turn this outline into points that can be dragged");
    if form.act(label, widgets::button(ui, icons::ICON_PENTAGON, label, tip).clicked()) {
        *profile = create::as_points(profile);
    }
}

/// Maps (left, up) to the screen, as the runner sees it.
#[derive(Clone, Copy)]
struct Paper {
    origin: Pos2,
    points_per_metre: f32,
}

impl Paper {
    fn fitting(rect: Rect, points: impl Iterator<Item = DVec2>) -> Self {
        let seen: Vec<Pos2> =
            points.filter(|point| point.is_finite()).map(|point| (-point.as_vec2()).to_array().into()).collect();
        let extent = Rect::from_points(&seen);
        let points_per_metre = ((rect.size() - Vec2::splat(36.0)) / extent.size().max(Vec2::splat(0.1))).min_elem();
        Self { origin: rect.center() - extent.center().to_vec2() * points_per_metre, points_per_metre }
    }

    fn screen(self, point: DVec2) -> Pos2 {
        self.origin - vec2(point.x as f32, point.y as f32) * self.points_per_metre
    }

    fn metres(self, position: Pos2) -> DVec2 {
        let offset = (self.origin - position) / self.points_per_metre;
        DVec2::new(offset.x.into(), offset.y.into())
    }
}

/// Draws the outline around the lanes. Returns whether its points were edited.
fn canvas(ui: &mut Ui, profile: &mut Profile, runner: &Runner, snapping: Snapping) -> bool {
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Outline of the cross-section"));
    let response = response.on_hover_text("The shape that is swept along the path, over the lanes");
    let (palette, strips) = (theme::palette(ui), cross_section(profile));
    let lanes = [DVec2::new(runner.track_width() / 2.0, 0.0), DVec2::new(-runner.track_width() / 2.0, runner.height)];
    // The paper holds still during a drag, or the point would run from the pointer.
    let held = ui
        .data(|data| data.get_temp::<(Paper, usize)>(response.id))
        .filter(|_| response.dragged() && !response.drag_started());
    let paper = held.map_or_else(
        || Paper::fitting(response.rect, strips.iter().flatten().copied().chain(lanes)),
        |(paper, _)| paper,
    );

    painter.rect_filled(response.rect, theme::RADIUS, palette.sunken);
    painter.hline(response.rect.x_range(), paper.origin.y, Stroke::new(1.0, palette.line));
    for lane in 0..runner.lanes {
        let ends = [0.0, runner.height].map(|up| paper.screen(DVec2::new(runner.lane_offset(lane), up)));
        painter.line_segment(ends, Stroke::new(4.0, palette.line));
    }
    for strip in &strips {
        painter.line(strip.iter().map(|point| paper.screen(*point)).collect(), Stroke::new(2.0, palette.accent));
    }
    let Profile::Points { points, closed, .. } = profile else { return false };
    let edges = points.len().saturating_sub(usize::from(!*closed));
    let middles: Vec<DVec2> = (0..edges).map(|edge| points[edge].midpoint(points[(edge + 1) % points.len()])).collect();
    for (dots, radius, color) in [(&middles, 2.0, palette.weak), (&*points, 4.0, palette.text)] {
        for at in dots.iter().map(|dot| paper.screen(*dot)) {
            let is_near = response.hover_pos().is_some_and(|pointer| pointer.distance(at) < NEAR);
            painter.circle_filled(at, if is_near { radius + 1.5 } else { radius }, color);
        }
    }
    let fine = Snapping { metres: snapping.metres.min(0.05), ..snapping }
        .suspended_if(ui.input(|input| input.modifiers.command));
    edit_points(&response, paper, points, &middles, held.map(|(_, index)| index), fine)
}

fn edit_points(
    response: &Response,
    paper: Paper,
    points: &mut Vec<DVec2>,
    middles: &[DVec2],
    held: Option<usize>,
    snapping: Snapping,
) -> bool {
    let Some(pointer) = response.interact_pointer_pos() else { return false };
    let nearest = |dots: &[DVec2], to: Pos2| {
        let near = dots.iter().map(|dot| paper.screen(*dot).distance(to)).enumerate().filter(|(_, away)| *away < NEAR);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    };
    if response.secondary_clicked() {
        return nearest(points, pointer).filter(|_| points.len() > 2).map(|index| points.remove(index)).is_some();
    }
    let mut held = held;
    if let Some(from) = response.ctx.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started()) {
        held = nearest(points, from).or_else(|| {
            let edge = nearest(middles, from)?;
            points.insert(edge + 1, middles[edge]);
            Some(edge + 1)
        });
        response.ctx.data_mut(|data| data.insert_temp(response.id, (paper, held.unwrap_or(usize::MAX))));
    }
    let dragged = held.and_then(|index| points.get_mut(index));
    dragged.map(|point| *point = paper.metres(pointer).map(|metres| snapping.length(metres))).is_some()
}
