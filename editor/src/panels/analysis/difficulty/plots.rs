//! Survival and deaths along the distance.

use chunkwright_core::players::{Place, Survival};
use chunkwright_core::registry::Registry;
use egui::{Align2, Color32, FontId, Pos2, Rect, Response, Sense, Shape, Ui, pos2, vec2};

use crate::analysis::difficulty::{Measured, place_name};
use crate::analysis::{COLUMNS, Scope};
use crate::panels::analysis::strips::{self, GUTTER, RULER_HEIGHT};
use crate::theme::{self, GAP, GAP_SMALL};
use crate::widgets::{self, Axis, Stretch, percent_text};

/// Into how many bars deaths are counted, and how many runs a bar needs.
const BARS: usize = 40;
const FEWEST_ALIVE: u64 = 25;

pub struct Curve<'a> {
    pub name: String,
    pub survival: &'a Survival,
    pub color: Color32,
    /// Whether it stands out, and its deaths are plotted.
    pub is_main: bool,
    pub is_dashed: bool,
}

/// Where a plot of shares is.
pub struct Plot {
    pub axis: Axis,
    pub area: Rect,
    pub response: Response,
}

impl Plot {
    pub fn at(&self, metres: f64, share: f64) -> Pos2 {
        pos2(self.axis.x(metres), self.area.bottom() - share.clamp(0.0, 1.0) as f32 * self.area.height())
    }

    /// The round distance and share under the pointer.
    pub fn point(&self, at: Pos2) -> (f64, f64) {
        let step = widgets::round_step(self.axis.metres_per_point() * 8.0);
        let metres = ((self.axis.distance(at.x) / step).round() * step).min(self.axis.stretch.to()).max(step);
        (
            metres,
            (100.0 * f64::from((self.area.bottom() - at.y) / self.area.height())).round().clamp(0.0, 100.0) / 100.0,
        )
    }

    fn new(ui: &mut Ui, scope: Scope, (title, top): (&str, f64), height: f32, sense: Sense) -> Self {
        let rect = ui.allocate_space(vec2(ui.available_width() - GAP, height)).1;
        let (rect, palette) = (rect.with_min_x(rect.left() + GUTTER), theme::palette(ui));
        let axis = Axis { stretch: Stretch { from: 0.0, span: scope.distance }, across: rect.x_range() };
        let plot = Self {
            axis,
            area: rect.shrink2(vec2(0.0, GAP - 2.0)),
            response: ui.interact(rect, ui.scope_id().with(title), sense),
        };
        widgets::describe(&plot.response, title);
        ui.painter().rect_filled(rect, theme::RADIUS, palette.sunken);
        for share in [0.0, 0.5, 1.0] {
            let y = plot.at(0.0, share).y;
            ui.painter().hline(rect.x_range(), y, (1.0, palette.line));
            ui.painter().text(
                pos2(rect.left() - GAP_SMALL, y),
                Align2::RIGHT_CENTER,
                percent_text(share * top),
                FontId::proportional(11.0),
                palette.weak,
            );
        }
        ui.painter().text(
            rect.right_top() + vec2(-GAP, GAP),
            Align2::RIGHT_TOP,
            title,
            FontId::proportional(11.0),
            palette.weak,
        );
        plot
    }

    fn line(&self, ui: &Ui, points: Vec<Pos2>, curve: &Curve) {
        let (painter, stroke) =
            (ui.painter_at(self.response.rect), (if curve.is_main { 2.2 } else { 1.2 }, curve.color));
        match curve.is_dashed {
            true => painter.extend(Shape::dashed_line(&points, stroke, 6.0, 4.0)),
            false => _ = painter.add(Shape::line(points, stroke)),
        }
    }

    fn pointed(&self) -> Option<f64> {
        self.response.hover_pos().map(|pointer| self.point(pointer).0)
    }
}

/// The share of players that gets to each distance, in a ribbon of two standard errors each way.
pub fn survival_plot(ui: &mut Ui, registry: &Registry, scope: Scope, curves: &[Curve], height: f32) -> Plot {
    let header = ui.allocate_space(vec2(0.0, RULER_HEIGHT - GAP_SMALL)).1;
    let plot = Plot::new(ui, scope, ("Still alive", 1.0), height, Sense::click());
    strips::bands(
        ui,
        registry,
        scope,
        plot.axis,
        Rect::from_x_y_ranges(plot.axis.across, header.top()..=plot.response.rect.top()),
    );
    for curve in curves {
        let ends = curve.survival.uncertainty().map(|(metres, error)| {
            [-2.0, 2.0].map(|times| plot.at(metres, curve.survival.share(metres) + times * error))
        });
        ui.painter_at(plot.response.rect).add(strips::ribbon(ends, curve.color.gamma_multiply(0.25)));
        let steps = (0..=2 * COLUMNS)
            .map(|step| curve.survival.length.min(scope.distance) * step as f64 / (2 * COLUMNS) as f64);
        plot.line(ui, steps.map(|metres| plot.at(metres, curve.survival.share(metres))).collect(), curve);
    }
    let ruler = ui.allocate_space(vec2(0.0, RULER_HEIGHT - GAP)).1;
    plot.axis
        .ruler(ui, Rect::from_x_y_ranges(plot.axis.across, plot.response.rect.bottom()..=ruler.bottom() + GAP_SMALL));
    let metres = plot.pointed().unwrap_or(scope.distance);
    let line = |curve: &Curve| {
        let error = curve
            .survival
            .uncertainty()
            .find(|&(at, _)| at >= metres)
            .map(|(_, error)| format!(" ± {}", percent_text(2.0 * error)));
        format!("\n{}: {}{}", curve.name, percent_text(curve.survival.share(metres)), error.unwrap_or_default())
    };
    let lines: String = curves.iter().filter(|curve| metres <= curve.survival.length).map(line).collect();
    plot.response.clone().on_hover_text_at_pointer(format!("Alive at {}{lines}", widgets::distance_text(metres)));
    plot
}

/// Deaths for each 100 m that are run: the first main curve as bars with the mean of each band, and the others as lines.
pub fn deaths(ui: &mut Ui, registry: &Registry, scope: Scope, curves: &[Curve], height: f32) {
    let width = scope.distance / BARS as f64;
    let rate = |curve: &Curve, from: f64, to: f64| {
        let is_known =
            curve.survival.alive(from) >= FEWEST_ALIVE.min(curve.survival.runs) && from < curve.survival.length;
        curve.survival.deaths_per_100_m(from, to.min(curve.survival.length)).filter(|_| is_known)
    };
    let bars = |curve: &Curve| {
        Vec::from_iter((0..BARS).map_while(|bar| rate(curve, bar as f64 * width, (bar + 1) as f64 * width)))
    };
    let shown = Vec::from_iter(curves.iter().filter(|curve| curve.is_main).map(|curve| (curve, bars(curve))));
    let highest = shown.iter().flat_map(|(_, bars)| bars).copied().fold(0.005, f64::max);
    let top = 2.0 * widgets::round_step(highest * 0.6);
    let plot = Plot::new(ui, scope, ("Deaths per 100 m", top), height, Sense::hover());
    let Some(((main, bars), others)) = shown.split_first() else { return };
    for (bar, rate) in bars.iter().enumerate() {
        let corners = [plot.at(bar as f64 * width, rate / top), plot.at((bar + 1) as f64 * width, 0.0)];
        ui.painter().rect_filled(
            Rect::from_points(&corners).shrink2(vec2(1.0, 0.0)),
            1,
            main.color.gamma_multiply(0.6),
        );
    }
    for (curve, bars) in others {
        plot.line(
            ui,
            bars.iter().enumerate().map(|(bar, rate)| plot.at((bar as f64 + 0.5) * width, rate / top)).collect(),
            curve,
        );
    }
    let (text, bands) = (theme::palette(ui).text, scope.bands(registry));
    for (stretch, mean) in
        bands.iter().filter_map(|(stretch, _)| Some((stretch, rate(main, stretch.start, stretch.end)?)))
    {
        let [from, to] = [stretch.start, stretch.end].map(|metres| plot.at(metres, mean / top));
        ui.painter().line_segment([from, to], (1.0, text));
        if to.x - from.x > 40.0 {
            ui.painter().text(
                from + vec2(2.0, -1.0),
                Align2::LEFT_BOTTOM,
                percent_text(mean),
                FontId::proportional(11.0),
                text,
            );
        }
    }
    let bar = (plot.pointed().unwrap_or(0.0) / width) as usize;
    let lines: String = shown
        .iter()
        .filter_map(|(curve, bars)| Some(format!("\n{}: {}", curve.name, percent_text(*bars.get(bar)?))))
        .collect();
    let from = widgets::distance_text(bar as f64 * width);
    plot.response.on_hover_text_at_pointer(format!(
        "Of those who run 100 m, the share that dies. The lines are the bands' means.\nFrom {from}{lines}"
    ));
}

/// Deaths for each 100 m of each theme.
pub fn themes(ui: &mut Ui, measured: &Measured) {
    let themes = measured
        .survival
        .places
        .iter()
        .filter_map(|(&place, count)| if let Place::Theme(theme) = place { Some((theme, count)) } else { None });
    let themes = Vec::from_iter(themes.take(12));
    if themes.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.add_space(GUTTER);
        ui.weak("By theme");
        for (theme, count) in themes {
            widgets::swatch(ui, theme::theme_color(theme.get()));
            let rate = percent_text(1e5 * count.deaths as f64 / count.millimetres.max(1) as f64);
            ui.label(format!("{}: {rate}", place_name(measured.registry(), &[""; 0], Place::Theme(theme))));
        }
    });
}
