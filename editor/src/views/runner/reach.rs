//! The runner's moves from the side, with handles that change them.

use chunkwright_core::project::Runner;
use egui::{Align2, Color32, CursorIcon, FontId, Rect, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};
use glam::DVec2;

use crate::analysis::{Leap, Way, steady_motions};
use crate::edit::runner::Hold;
use crate::theme::{self, GAP, GAP_LARGE};
use crate::widgets::{self, number_text};

const HEIGHT: f32 = 132.0;
const HANDLE: f32 = 5.0;
/// The room for one line of the legend.
const LINE: f32 = 13.0;

pub fn way_color(way: Way) -> Color32 {
    let (red, green, blue) = match way {
        Way::Jump | Way::Thrust => (0x12, 0xb8, 0xe8),
        Way::Hop => (0x2f, 0xc4, 0x7a),
        Way::AirJumps => (0xf0, 0x98, 0x30),
        Way::Fall => (0xf0, 0x5c, 0x8c),
        Way::Slide => (0xb0, 0x6c, 0xff),
    };
    Color32::from_rgb(red, green, blue)
}

/// Returns whether a drag has changed the runner.
pub fn plot(ui: &mut Ui, runner: &mut Runner) -> bool {
    let (id, palette, motions) = (ui.make_persistent_id("reach"), theme::palette(ui), steady_motions(runner));
    let mut is_fastest = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let tip = "Which of each pair of lengths is drawn, and dragged";
    widgets::segments(ui, &mut is_fastest, &[(false, "At the lowest speed", tip), (true, "At the highest", tip)]);
    ui.data_mut(|data| data.insert_temp(id, is_fastest));
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, theme::RADIUS, palette.sunken);
    let Some(motion) = (if is_fastest { motions.last() } else { motions.first() }) else { return false };
    let leaps: Vec<Leap> = Way::all(runner).map(|way| Leap::new(motion, way)).collect();

    // The scale holds still during a drag.
    let corner = |leap: &Leap| DVec2::new(leap.length(), leap.peak().y);
    let fitting = leaps.iter().map(corner).fold(DVec2::ONE, DVec2::max) * DVec2::new(1.3, 1.25);
    let is_dragging = ui.ctx().dragged_id().is_some();
    let extent = ui.data(|data| data.get_temp(id.with("extent"))).filter(|_| is_dragging).unwrap_or(fitting);
    ui.data_mut(|data| data.insert_temp(id.with("extent"), extent));
    let inner = Rect::from_min_max(rect.min + vec2(GAP, GAP), rect.max - vec2(GAP, GAP_LARGE));
    let scale = DVec2::new(inner.width().into(), (-inner.height()).into()) / extent;
    let on_screen = |at: DVec2| inner.left_bottom() + Vec2::from((at * scale).as_vec2().to_array());

    let font = FontId::proportional(11.0);
    painter.hline(rect.x_range(), inner.bottom(), (1.0, palette.line));
    let speed = format!("at {} m/s", number_text(motion.speed_range().0));
    painter.text(rect.right_bottom() - vec2(GAP, 1.0), Align2::RIGHT_BOTTOM, speed, font.clone(), palette.weak);
    let (before, mut pull) = (runner.clone(), None);
    for (line, leap) in (0_u8..).zip(&leaps) {
        let (color, name) = (way_color(leap.way), leap.way.name(runner));
        painter.add(Shape::line(leap.curve.iter().copied().map(on_screen).collect(), Stroke::new(2.0, color)));
        let at = pos2(inner.right(), rect.top() + 3.0 + LINE * f32::from(line));
        painter.text(at, Align2::RIGHT_TOP, format!("{name} {:.1} m", leap.length()), font.clone(), color);
        for &hold in Hold::of(leap.way) {
            let (place, is_peak) = (hold.place(leap), hold == Hold::Peak);
            let square = Rect::from_center_size(on_screen(place), Vec2::splat(2.0 * HANDLE + 4.0));
            let handle = ui.interact(square, id.with((leap.way, hold)), Sense::drag());
            let (what, metres) = if is_peak { ("height", place.y) } else { ("length", place.x) };
            widgets::describe(&handle, &format!("{name}: drag its {what}"));
            let fill = if handle.hovered() || handle.dragged() { palette.text } else { color };
            painter.circle(square.center(), HANDLE, fill, Stroke::new(1.0, palette.sunken));
            if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.drag_delta() != Vec2::ZERO) {
                let offset = pointer - inner.left_bottom();
                pull = Some((leap, hold, DVec2::new(offset.x.into(), offset.y.into()) / scale));
            }
            let cursor = if is_peak { CursorIcon::ResizeVertical } else { CursorIcon::ResizeHorizontal };
            handle.on_hover_cursor(cursor).on_hover_text(format!("{name}: {what} {metres:.1} m. Drag to change it."));
        }
    }
    if let Some((leap, hold, to)) = pull {
        hold.drag(runner, leap, is_fastest && motions.len() > 1, to);
    }
    *runner != before
}
