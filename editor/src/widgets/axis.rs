//! A horizontal axis of distance, shared by timelines and plots.

use egui::{Align2, FontId, PointerButton, Pos2, Rangef, Rect, Response, Ui, pos2};

use super::distance_text;
use crate::theme;

const SPANS: std::ops::RangeInclusive<f64> = 20.0..=chunkwright_core::limits::DISTANCE;
/// The least room between two labels.
const LABEL_SPACING: f32 = 72.0;

/// The stretch of a run that is shown, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub from: f64,
    pub span: f64,
}

/// A stretch laid out across the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub stretch: Stretch,
    pub across: Rangef,
}

impl Stretch {
    /// From the start to that distance.
    pub fn up_to(distance: f64) -> Self {
        Self { from: 0.0, span: distance.max(*SPANS.start()).min(*SPANS.end()) }
    }

    pub fn to(self) -> f64 {
        self.from + self.span
    }

    /// Turns the page if `distance` is not on this one.
    pub fn reveal(&mut self, distance: f64) {
        if !(self.from..=self.to()).contains(&distance) {
            self.from = if distance < self.span * 0.9 { 0.0 } else { distance - self.span * 0.1 };
        }
    }

    /// Magnifies by `factor`, while `fixed` stays where it is on screen.
    pub fn zoom(&mut self, fixed: f64, factor: f64) {
        let span = Self::up_to(self.span / factor).span;
        *self = Self { from: (fixed - (fixed - self.from) * span / self.span).max(0.0), span };
    }

    /// Zooms with the wheel, and pans with the right or middle button. Returns the axis across `response`.
    pub fn navigate(&mut self, ui: &Ui, response: &Response) -> Axis {
        let axis = Axis { stretch: *self, across: response.rect.x_range() };
        let mut shift = 0.0;
        if let Some(pointer) = response.ctx.pointer_hover_pos().filter(|_| response.contains_pointer()) {
            let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
            if scroll.y != 0.0 || pinch != 1.0 {
                self.zoom(axis.distance(pointer.x), f64::from(pinch * (scroll.y / 200.0).exp()));
            }
            shift += scroll.x;
        }
        if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
            shift += response.drag_delta().x;
        }
        self.from = (self.from - f64::from(shift) * axis.metres_per_point()).clamp(0.0, *SPANS.end());
        Axis { stretch: *self, ..axis }
    }
}

impl Axis {
    pub fn metres_per_point(self) -> f64 {
        self.stretch.span / f64::from(self.across.span().max(1.0))
    }

    /// Where a distance is on screen, no farther than a little beyond either end.
    pub fn x(self, distance: f64) -> f32 {
        let x = self.across.min + ((distance - self.stretch.from) / self.metres_per_point()) as f32;
        x.max(self.across.min - 1000.0).min(self.across.max + 1000.0)
    }

    pub fn distance(self, x: f32) -> f64 {
        (self.stretch.from + f64::from(x - self.across.min) * self.metres_per_point()).max(0.0)
    }

    /// The nearest distance that reads well at this zoom.
    pub fn snapped(self, distance: f64) -> f64 {
        let step = round_step(self.metres_per_point() * 3.0).max(1.0);
        (distance / step).round() * step
    }

    /// Paints ticks and their labels.
    pub fn ruler(self, ui: &Ui, rect: Rect) {
        let (painter, palette) = (ui.painter_at(rect), theme::palette(ui));
        let step = round_step(self.metres_per_point() * f64::from(LABEL_SPACING));
        let first = (self.stretch.from / step).floor();
        for distance in
            (0..).map(|tick| (first + f64::from(tick)) * step).take_while(|distance| *distance <= self.stretch.to())
        {
            let x = self.x(distance);
            painter.vline(x, rect.top()..=rect.top() + 10.0, (1.0, palette.weak.gamma_multiply(0.6)));
            let label = painter.layout_no_wrap(distance_text(distance), FontId::proportional(11.0), palette.weak);
            let place = Align2::LEFT_CENTER.anchor_size(pos2(x + 3.0, rect.center().y), label.size());
            // Half a number would read as another.
            if rect.x_range().contains(place.left()) && rect.x_range().contains(place.right()) {
                painter.galley(place.min, label, palette.weak);
            }
        }
    }

    /// Paints the line that marks where the preview is.
    pub fn playhead(self, ui: &Ui, rect: Rect, distance: f64) {
        let (painter, palette, x) =
            (ui.painter_at(rect.expand2(egui::vec2(5.0, 0.0))), theme::palette(ui), self.x(distance));
        painter.vline(x, rect.y_range(), (4.0, palette.sunken.gamma_multiply(0.6)));
        painter.vline(x, rect.y_range(), (2.0, palette.text));
        let head = [(-6.0, 0.0), (6.0, 0.0), (0.0, 8.0)].map(|(right, down)| Pos2::new(x + right, rect.top() + down));
        painter.add(egui::Shape::convex_polygon(head.to_vec(), palette.text, (1.0, palette.sunken)));
    }
}

/// The least of 1, 2 and 5 times a power of ten that is at least `wanted`.
pub fn round_step(wanted: f64) -> f64 {
    let power = 10_f64.powf(wanted.log10().floor());
    [1.0, 2.0, 5.0].map(|times| times * power).into_iter().find(|step| *step >= wanted).unwrap_or(10.0 * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_distance_under_the_pointer_and_never_shows_less_than_zero() {
        let mut stretch = Stretch::up_to(1000.0);
        stretch.zoom(400.0, 2.0);
        assert_eq!(stretch, Stretch { from: 200.0, span: 500.0 });
        stretch.zoom(400.0, 0.1);
        assert_eq!(stretch, Stretch { from: 0.0, span: 5000.0 });
    }

    #[test]
    fn a_dragged_distance_snaps_to_a_round_number() {
        let axis = Axis { stretch: Stretch::up_to(2000.0), across: Rangef::new(0.0, 1000.0) };
        assert_eq!(axis.snapped(axis.distance(151.7)), 300.0);
    }
}
