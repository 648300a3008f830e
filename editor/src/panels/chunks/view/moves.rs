//! The runner's moves, drawn to scale on the open chunk, and where they must begin to clear what is selected.

use chunkwright_core::check::Element;
use egui::{Align2, FontId, Stroke, vec2};
use glam::{DVec2, DVec3, dvec3};

use super::picture::Picture;
use crate::analysis::{Leap, Way, Window, steady_motions};
use crate::scene::{Depth, DrawList, Viewport};
use crate::theme::{GAP, GAP_LARGE, GAP_SMALL};
use crate::views::runner::way_color;
use crate::widgets::Pill;

/// Clear of the strip of tools on the left.
const LEGEND_INDENT: f32 = 68.0;

impl Picture<'_> {
    /// Each move at the lowest and the highest speed: the feet in a jump, the head in a slide. One that clears the
    /// selected obstacle begins in the middle of its window. The others are centred on the selection, or with none
    /// begin at the entry.
    pub fn moves(&self, list: &mut DrawList, viewport: &Viewport) {
        let (open, paths, runner) = (self.open, &self.open.paths, &self.open.project.runner);
        if open.length().is_none() || self.view.shows_it_bent(open) || !self.view.settings.shows_moves {
            return;
        }
        let selected = self.selection.iter().filter(|element| match *element {
            Element::SpawnPoint(index) => {
                open.chunk.spawn_points.get(index).is_some_and(|point| point.kind.is_hazard())
            }
            other => matches!(other, Element::Gap(_)),
        });
        let places: Vec<DVec3> = selected.filter_map(|element| Some(open.pose(element)?.position)).collect();
        let line = places.first().map_or(paths.first(), |&place| paths.nearest(place).0);
        let centre = places.iter().map(|&place| line.locate(place) / places.len() as f64).reduce(|a, b| a + b);
        let (motions, passage) = (steady_motions(runner), self.view.passage());
        let windows = passage.map_or(&[][..], |passage| &passage.windows);
        for (row, way) in (0..).zip(Way::all(runner).filter(|&way| way != Way::Fall)) {
            let beside = if way == Way::Slide { runner.lanes - 1 } else { 0 };
            let lane = passage.map(|it| it.lane).or(centre.map(|centre| paths.lane_at(centre.x))).unwrap_or(beside);
            let leaps: Vec<Leap> = motions.iter().map(|motion| Leap::new(motion, way)).collect();
            for (position, leap) in leaps.iter().enumerate() {
                let window = windows.iter().find(|window| window.way == way && window.speed == leap.speed);
                let from = match window {
                    Some(Window { along, up, .. }) => DVec2::new(along.start.midpoint(along.end), *up),
                    None if windows.is_empty() => DVec2::X * centre.map_or(0.0, |at| at.z - leap.length() / 2.0),
                    None => continue,
                };
                let place = |at: DVec2| line.place(dvec3(runner.lane_offset(lane), from.y + at.y, from.x + at.x));
                let ends = [DVec2::ZERO, DVec2::X * leap.length()];
                let curve = ends[..1].iter().chain(&leap.curve).chain(&ends[1..]).copied().map(place);
                let color = way_color(way).gamma_multiply(if position + 1 == leaps.len() { 1.0 } else { 0.6 });
                list.polyline(curve, Stroke::new(2.0, color), Depth::OnTop);
            }
            legend(viewport, row, way, way.name(runner), &leaps);
        }
        // The windows share the lane, side by side.
        let width = runner.lane_width / windows.len().max(1) as f64;
        for (position, Window { way, along, up, .. }) in (0..).zip(windows) {
            let lane = passage.map_or(0, |passage| passage.lane);
            let left = runner.lane_offset(lane) + runner.lane_width / 2.0 - width * f64::from(position);
            let corners =
                [(left, along.start), (left, along.end), (left - width, along.end), (left - width, along.start)];
            let corners = corners.map(|(left, along)| paths.first().place(dvec3(left, up + 0.03, along)));
            list.polygon(&corners, way_color(*way).gamma_multiply(0.45), Depth::OnTop);
            list.outline(&corners, Stroke::new(1.0, way_color(*way)), Depth::OnTop);
        }
    }

    /// Names the narrowest window, over the picture.
    pub fn window_label(&self, viewport: &Viewport) {
        let Some(passage) = self.view.passage().filter(|_| self.open.is_chunk() && self.view.settings.shows_moves)
        else {
            return;
        };
        let (runner, seconds) = (&self.open.project.runner, |it: &&Window| (it.along.end - it.along.start) / it.speed);
        let Some(window) = passage.windows.iter().min_by(|a, b| seconds(a).total_cmp(&seconds(b))) else { return };
        let start = dvec3(runner.lane_offset(passage.lane), window.up, window.along.start);
        if let Some(at) = viewport.view.project(self.open.paths.first().place(start)) {
            let text = format!("{}: {}", window.way.name(runner), window.words());
            Pill::new(viewport.painter(), at + vec2(0.0, GAP_LARGE + GAP), text)
                .paint(viewport.painter(), way_color(window.way));
        }
    }
}

/// Names a move's colour in a corner of the view, with its lengths and their speeds.
fn legend(viewport: &Viewport, row: u8, way: Way, name: &str, leaps: &[Leap]) {
    let lengths: Vec<_> = leaps.iter().map(|leap| format!("{:.1} m at {:.0} m/s", leap.length(), leap.speed)).collect();
    let (painter, text) = (viewport.painter(), format!("{name}: {}", lengths.join(", ")));
    let at = viewport.view.rect.left_top() + vec2(LEGEND_INDENT, GAP + f32::from(row) * GAP_LARGE);
    let visuals = &painter.ctx().global_style().visuals;
    let galley = painter.layout_no_wrap(text, FontId::proportional(11.0), visuals.text_color());
    let text = Align2::LEFT_TOP.anchor_size(at, galley.size());
    let plate = text.with_min_x(text.left() - GAP_LARGE).expand2(vec2(GAP_SMALL, 1.0));
    painter.rect_filled(plate, 3.0, visuals.panel_fill.gamma_multiply(0.85));
    painter.galley(at, galley, visuals.text_color());

    painter.hline(text.left() - GAP_LARGE..=text.left() - GAP_SMALL, text.center().y, (3.0, way_color(way)));
}
