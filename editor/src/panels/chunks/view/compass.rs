//! The three axes in the corner of the viewport. A click on one looks along it.

use egui::{Align2, FontId, Rect, Sense, Stroke, Ui, Vec2, vec2};
use glam::DVec3;

use crate::scene::Viewport;
use crate::workbench::{Command, Commands};
use crate::{theme, widgets};

const REACH: f32 = 26.0;
const KNOB: f32 = 8.0;

pub fn compass(ui: &Ui, viewport: &Viewport, commands: &mut Commands) {
    let (painter, camera) = (viewport.painter(), viewport.view.camera);
    let centre = viewport.view.rect.right_top() + vec2(-1.0, 1.0) * (REACH + KNOB + theme::GAP);
    let mut axes = [(0, "X", Command::SideView), (1, "Y", Command::TopView), (2, "Z", Command::FrontView)];
    let seen = |axis: usize| (camera.rotation.conjugate() * DVec3::AXES[axis]).as_vec3();
    axes.sort_by(|a, b| seen(b.0).z.total_cmp(&seen(a.0).z));
    for (axis, letter, view) in axes {
        let tip = centre - vec2(seen(axis).x, seen(axis).y) * REACH;
        let command = if seen(axis).z.abs() > 0.999 { Command::AngledView } else { view };
        let knob = Rect::from_center_size(tip, Vec2::splat(2.0 * KNOB));
        let response = ui.interact(knob, viewport.response.id.with(letter), Sense::click());
        widgets::describe(&response, &format!("{letter} axis"));
        painter.line_segment([centre, tip], Stroke::new(2.0, theme::AXES[axis]));
        painter.circle_filled(tip, if response.hovered() { KNOB + 1.5 } else { KNOB }, theme::AXES[axis]);
        painter.text(tip, Align2::CENTER_CENTER, letter, FontId::proportional(11.0), theme::ON_SWATCH);
        if response.on_hover_text(command.tooltip(ui.ctx())).clicked() {
            commands.send(command);
        }
    }
}
