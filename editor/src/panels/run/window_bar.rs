//! The live chunks in a row, between the despawn and the spawn distance.

use chunkwright_core::track::LiveChunk;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, FontId, Rangef, Rect, Sense, Ui, pos2, vec2};

use super::gizmos::Gate;
use super::marks;
use super::why::Subject;
use crate::theme::{self, icons};
use crate::widgets::{self, Axis, Pill, Stretch};
use crate::workbench::Workbench;

const HEIGHT: f32 = 26.0;
/// The room at each end for a gate's label.
const END_WIDTH: f32 = 118.0;
/// The radius of the marks for the player and the fog.
const BADGE: f32 = 11.0;

#[derive(Default)]
pub struct WindowBar {
    /// Metres from the player. It stays put while a gate is dragged.
    stretch: Option<Stretch>,
}

impl WindowBar {
    /// Returns the chunk that was clicked.
    pub fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, selected: Option<&Subject>) -> Option<Subject> {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
        widgets::describe(&response, "Live chunks");
        let (project, palette, painter) = (workbench.project(), theme::palette(ui), ui.painter_at(rect));
        painter.rect_filled(rect, theme::RADIUS, palette.sunken);
        let track = workbench.preview.track()?;
        let [ahead, behind] = Gate::BOTH.map(|gate| gate.offset(&project.run));
        let margin = (ahead - behind) * f64::from(END_WIDTH * 1.25 / (rect.width() - 2.5 * END_WIDTH).max(END_WIDTH));
        self.stretch.take_if(|_| !workbench.document.in_gesture());
        let stretch =
            *self.stretch.get_or_insert(Stretch { from: behind - margin, span: ahead - behind + 2.0 * margin });
        let (axis, view_distance) =
            (Axis { stretch, across: rect.x_range() }, track.look_at(track.distance()).view_distance);
        let area = |chunk: LiveChunk| {
            let [from, to] = [chunk.start(), chunk.end()].map(|distance| axis.x(distance - track.distance()));
            Rect::from_x_y_ranges(from..=(to - 1.0).max(from + 0.5), rect.y_range().shrink(4.0))
        };
        let mut hovered = None;
        for (chunk, _) in track.way().take(rect.width() as usize * 4) {
            let (area, is_selected) = (area(chunk), selected.is_some_and(|subject| subject.is(chunk)));
            let outline = (if is_selected { 2.0 } else { 0.0 }, palette.text);
            painter.rect(area, 2, marks::color(ui, track.registry(), chunk), outline, egui::StrokeKind::Outside);
            let between_gates = area.x_range().intersection(Rangef::new(axis.x(behind), axis.x(ahead)));
            let room = widest_clear(between_gates, [0.0, view_distance].map(|offset| axis.x(offset)));
            if room.span() > 28.0 {
                let width = room.span() - 6.0;
                let name = telling_end(marks::name(track.registry(), chunk), width);
                let mut job = LayoutJob::simple_singleline(name.into(), FontId::proportional(11.5), theme::ON_SWATCH);
                job.wrap = TextWrapping::truncate_at_width(width);
                let name = painter.layout_job(job);
                painter.galley(pos2(room.min + 4.0, area.center().y - name.size().y / 2.0), name, theme::ON_SWATCH);
            }
            hovered =
                hovered.or(response.hover_pos().filter(|pointer| area.x_range().contains(pointer.x)).map(|_| chunk));
        }
        let clicked = hovered.filter(|_| response.clicked()).map(|chunk| Subject::of(workbench, chunk));
        if let Some(chunk) = hovered {
            let name = marks::name(track.registry(), chunk);
            response
                .on_hover_text_at_pointer(format!("Chunk {}: {name}\nClick to see why it was picked.", chunk.index()));
        }
        for (offset, icon) in [(0.0, icons::ICON_DIRECTIONS_RUN), (view_distance, icons::ICON_FOGGY)] {
            let centre = pos2(axis.x(offset), rect.center().y);
            painter.circle(centre, BADGE, palette.sunken, (1.0, palette.weak));
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                icon.codepoint,
                FontId::new(15.0, icon.font_family()),
                palette.text,
            );
            let tip = if offset == 0.0 { "The player" } else { "The view distance: the fog hides all beyond it" };
            ui.interact(
                Rect::from_center_size(centre, vec2(BADGE, BADGE) * 2.0),
                ui.scope_id().with(tip),
                Sense::hover(),
            )
            .on_hover_text(tip);
        }
        Gate::BOTH.into_iter().for_each(|gate| handle(ui, workbench, gate, axis, rect));
        clicked
    }
}

/// What is left of a range once the narrower side of each badge in it is given up.
fn widest_clear(range: Rangef, badges: [f32; 2]) -> Rangef {
    badges.into_iter().fold(range, |range, x| {
        if x > range.center() {
            Rangef::new(range.min, range.max.min(x - BADGE))
        } else {
            Rangef::new(range.min.max(x + BADGE), range.max)
        }
    })
}

/// The last words of a name that is too long for that width, since the names in a kit start alike.
fn telling_end(name: &str, width: f32) -> &str {
    const LETTER_WIDTH: f32 = 5.6;
    let ends =
        std::iter::successors(Some(name), |name| Some(name.split_once(['-', '_', ' '])?.1).filter(|end| end.len() > 2));
    ends.clone().find(|end| end.chars().count() as f32 * LETTER_WIDTH < width).or(ends.last()).unwrap_or(name)
}

fn handle(ui: &Ui, workbench: &mut Workbench, gate: Gate, axis: Axis, bar: Rect) {
    let (run, painter) = (&workbench.project().run, ui.painter_at(bar));
    let (x, outwards) = (axis.x(gate.offset(run)), if gate == Gate::Spawn { 1.0 } else { -1.0 });
    let beyond = if gate == Gate::Spawn { bar.with_min_x(x) } else { bar.with_max_x(x) };
    painter.rect_filled(beyond, 0, theme::palette(ui).sunken.gamma_multiply(0.6));
    let mut pill = Pill::new(&painter, pos2(x, bar.center().y), gate.label(run));
    pill.rect = pill.rect.translate(vec2(outwards * (pill.rect.width() / 2.0 - 1.0), 0.0));
    let response = ui.interact(pill.rect.expand2(vec2(6.0, 4.0)), ui.scope_id().with(gate), Sense::drag());
    widgets::describe(&response, &format!("{} handle", gate.name()));
    painter.vline(x, bar.y_range(), (3.0, gate.color()));
    pill.paint(&painter, gate.color());
    if response.drag_started() {
        let pressed = ui.input(|input| input.pointer.press_origin()).map_or(x, |pressed| pressed.x);
        ui.data_mut(|data| data.insert_temp(response.id, x - pressed));
    }
    let grip: f32 = ui.data(|data| data.get_temp(response.id)).unwrap_or_default();
    let offset_at =
        |pointer: egui::Pos2| axis.stretch.from + f64::from(pointer.x + grip - bar.left()) * axis.metres_per_point();
    gate.drag(response, &mut workbench.document, offset_at);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_goes_on_the_wider_side_of_a_badge() {
        let clear = |badges| widest_clear(Rangef::new(100.0, 200.0), badges);
        assert_eq!(clear([0.0, 300.0]), Rangef::new(100.0, 200.0));
        assert_eq!(clear([120.0, 300.0]), Rangef::new(131.0, 200.0));
        assert_eq!(clear([95.0, 180.0]), Rangef::new(106.0, 169.0));
    }
}
