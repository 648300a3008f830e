//! The runner's jump and slide, drawn to scale on the open chunk.

use chunkwright_core::check::Element;
use chunkwright_core::motion::{Motion, Move};
use egui::{Align2, Color32, FontId, Stroke, vec2};
use glam::{DVec3, dvec3};

use super::picture::Picture;
use crate::scene::{Depth, DrawList, Viewport};
use crate::theme::{GAP, GAP_LARGE, GAP_SMALL};

const COLORS: [Color32; 2] = [Color32::from_rgb(0x12, 0xb8, 0xe8), Color32::from_rgb(0xb0, 0x6c, 0xff)];
const STEPS: u8 = 24;
/// Clear of the strip of tools on the left.
const LEGEND_INDENT: f32 = 68.0;

impl Picture<'_> {
    /// Each move at the start speed and at the top speed: the feet in a jump, the head in a slide.
    /// They are centred on the selected obstacles or gaps; with none, they begin at the entry.
    pub fn moves(&self, list: &mut DrawList, viewport: &Viewport) {
        let (open, paths) = (self.open, &self.open.paths);
        let Ok(motion) = Motion::new(&open.project.runner) else { return };
        if open.chunk.exits.is_empty() || !self.view.settings.shows_moves {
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
        let runner = motion.runner();
        for kind in Move::ALL {
            let beside = if kind == Move::Jump { 0 } else { runner.lanes - 1 };
            let left = runner.lane_offset(centre.map_or(beside, |centre| paths.lane_at(centre.x)));
            let speeds = [motion.speed_at(0.0), motion.speed_at(f64::MAX)];
            let skipped = usize::from(speeds[0] == speeds[1]);
            for speed in speeds.into_iter().skip(skipped) {
                let length = motion.move_length(kind, speed);
                let from = centre.map_or(0.0, |centre| centre.z - length / 2.0);
                let at = |share: f64, up: f64| line.place(dvec3(left, up, from + length * share));
                let height =
                    |share| if kind == Move::Jump { motion.jump_height_at(share) } else { runner.slide_height };
                let shares = (0..=STEPS).map(|step| f64::from(step) / f64::from(STEPS));
                let arc = shares.map(|share| at(share, height(share)));
                let color = COLORS[kind as usize].gamma_multiply(if speed == speeds[1] { 1.0 } else { 0.6 });
                list.polyline(
                    [at(0.0, 0.0)].into_iter().chain(arc).chain([at(1.0, 0.0)]),
                    Stroke::new(2.0, color),
                    Depth::OnTop,
                );
            }
            legend(viewport, kind, &speeds.map(|speed| (motion.move_length(kind, speed), speed))[skipped..]);
        }
    }
}

/// Names a move's colour in a corner of the view, with its lengths and their speeds.
fn legend(viewport: &Viewport, kind: Move, lengths: &[(f64, f64)]) {
    let lengths: Vec<_> = lengths.iter().map(|(length, speed)| format!("{length:.1} m at {speed:.0} m/s")).collect();
    let (painter, row) = (viewport.painter(), kind as usize as f32);
    let at = viewport.view.rect.left_top() + vec2(LEGEND_INDENT, GAP + row * GAP_LARGE);
    let color = painter.ctx().global_style().visuals.weak_text_color();
    let text = painter.text(
        at,
        Align2::LEFT_TOP,
        format!("{kind:?}: {}", lengths.join(", ")),
        FontId::proportional(11.0),
        color,
    );
    painter.hline(text.left() - GAP_LARGE..=text.left() - GAP_SMALL, text.center().y, (3.0, COLORS[kind as usize]));
}
