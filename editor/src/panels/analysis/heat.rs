//! The heat map of seeds by distance, with the plots under it.

use std::sync::Arc;

use chunkwright_core::analysis::Verdict;
use chunkwright_core::project::Kind;
use egui::{Align2, Color32, CursorIcon, FontId, Mesh, Rect, Sense, Shape, StrokeKind, Ui, pos2, vec2};

use super::strips::{self, GUTTER, RULER_HEIGHT};
use crate::analysis::{COLUMNS, Measure, SeedMap};
use crate::tasks::{Memo, Same};
use crate::theme::{self, GAP, GAP_SMALL};
use crate::views::fairness::{approach, verdict_fill, verdict_name};
use crate::widgets::{self, Axis, Stretch};
use crate::workbench::{Destination, RunPlace};

/// The least height of a line of the map. With more seeds than lines, a line shows the worst of several.
const LINE_HEIGHT: f32 = 2.0;

/// For each column, the worst verdict and then the narrowest window, and the first row that has them.
type Line = [((Verdict, Option<f32>), usize); COLUMNS];

#[derive(Default)]
pub struct HeatMap {
    /// By the map and the seeds a line.
    lines: Memo<(Same<SeedMap>, usize), Vec<Line>>,
}

impl HeatMap {
    /// Returns the spot that was clicked.
    pub fn ui(&mut self, ui: &mut Ui, seeds: &Arc<SeedMap>, by_window: &mut bool) -> Option<Destination> {
        colour_bar(ui, by_window);
        let all = ui.available_rect_before_wrap();
        let plot_height = (all.height() * 0.15).clamp(48.0, 110.0);
        let plots_top = all.bottom() - 3.0 * plot_height;
        let map = all.with_min_x(all.left() + GUTTER).with_min_y(all.top() + RULER_HEIGHT);
        let map = map.with_max_y((plots_top - RULER_HEIGHT).max(map.top() + 20.0));
        let axis = Axis { stretch: Stretch { from: 0.0, span: seeds.scope.distance }, across: map.x_range() };
        axis.ruler(ui, map.with_min_y(map.bottom()).with_max_y(plots_top));
        let header = map.with_min_y(all.top()).with_max_y(map.top());
        strips::bands(ui, &seeds.registry, seeds.scope, axis, header);
        ui.painter().text(
            header.left_center() - vec2(GAP_SMALL, 0.0),
            Align2::RIGHT_CENTER,
            "Seed",
            FontId::proportional(11.0),
            theme::palette(ui).weak,
        );
        let destination = self.map(ui, seeds, axis, map);
        for (index, measure) in Measure::ALL.into_iter().enumerate() {
            let top = plots_top + index as f32 * plot_height;
            plot(ui, seeds, measure, axis, Rect::from_x_y_ranges(map.x_range(), top + GAP_SMALL..=top + plot_height));
        }
        destination
    }

    fn map(&mut self, ui: &Ui, seeds: &Arc<SeedMap>, axis: Axis, rect: Rect) -> Option<Destination> {
        let (scope, palette, painter) = (seeds.scope, theme::palette(ui), ui.painter());
        let each = scope.seeds.div_ceil(((rect.height() / LINE_HEIGHT) as usize).max(1));
        let lines = self.lines.get((Same(seeds.clone()), each), || lines(seeds, each));
        let size = vec2(rect.width() / COLUMNS as f32, rect.height() / scope.seeds.div_ceil(each) as f32);
        let cells = |line: usize, column: usize, count: usize| {
            Rect::from_min_size(rect.min + size * vec2(column as f32, line as f32), size * vec2(count as f32, 1.0))
        };
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(rect, palette.sunken);
        for (line, verdicts) in lines.iter().enumerate() {
            let mut column = 0;
            for run in verdicts.chunk_by(|a, b| a.0 == b.0) {
                let fill = match run[0].0 {
                    (verdict, Some(seconds)) if verdict <= Verdict::Tight => window_fill(ui, seconds),
                    (verdict, _) => verdict_fill(ui, verdict),
                };
                mesh.add_colored_rect(cells(line, column, run.len()), fill);
                column += run.len();
            }
        }
        painter.add(mesh);
        let faint = (1.0, palette.sunken.gamma_multiply(0.25));
        (10..COLUMNS)
            .step_by(10)
            .for_each(|column| _ = painter.vline(cells(0, column, 0).left(), rect.y_range(), faint));
        let step = (widgets::round_step(scope.seeds as f64 * 40.0 / f64::from(rect.height())) as usize).max(1);
        for row in (0..scope.seeds).step_by(step) {
            let seed = scope.first_seed.wrapping_add(row as u64).to_string();
            let label = if seed.len() > 6 { format!("…{}", &seed[seed.len() - 4..]) } else { seed };
            let at = pos2(rect.left() - GAP_SMALL, rect.top() + row as f32 / each as f32 * size.y);
            painter.hline(rect.x_range(), at.y, faint);
            painter.text(at, Align2::RIGHT_TOP, label, FontId::proportional(11.0), palette.weak);
        }

        let response = ui.interact(rect, ui.scope_id().with("heat map"), Sense::click());
        widgets::describe(&response, "Heat map");
        let at = (response.hover_pos()? - rect.min) / size;
        let (line, column) = (at.y as usize, (at.x as usize).min(COLUMNS - 1));
        let row = &seeds.rows[lines.get(line)?[column].1];
        let (cell, is_clicked) = (row.cells[column], response.clicked());
        painter.rect_stroke(cells(line, column, 1).expand(1.0), 1, (1.5, palette.text), StrokeKind::Outside);
        let is_fair = cell.verdict == Verdict::Fair;
        let distance =
            if is_fair { axis.snapped(axis.distance(rect.left() + at.x * size.x)) } else { cell.distance.into() };
        response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui_at_pointer(|ui| {
            ui.label(format!(
                "Seed {}: {} at {}",
                row.judged.seed,
                verdict_name(cell.verdict),
                widgets::distance_text(distance)
            ));
            cell.window
                .into_iter()
                .for_each(|seconds| _ = ui.label(format!("The narrowest window is {:.0} ms.", 1e3 * seconds)));
            if each > 1 {
                ui.weak(format!("The worst of the {each} seeds in this line."));
            }
            if let Some(error) = &row.judged.error {
                ui.weak(error.to_string());
            }
            ui.weak("Click to open the run there.");
        });
        is_clicked.then(|| match is_fair {
            true => Destination::Run(RunPlace { seed: row.judged.seed, distance, ..RunPlace::default() }),
            false => approach(&seeds.registry, row.judged.seed, Vec::new(), distance),
        })
    }
}

fn lines(seeds: &SeedMap, each: usize) -> Vec<Line> {
    let line = |first: usize| {
        std::array::from_fn(|column| {
            let rows = (first..seeds.rows.len().min(first + each)).rev();
            let cells = rows
                .map(|row| (seeds.rows[row].cells[column], row))
                .map(|(cell, row)| ((cell.verdict, cell.window), row));
            cells
                .max_by_key(|&((verdict, window), _)| {
                    (verdict, window.map(|seconds| std::cmp::Reverse(seconds.to_bits())))
                })
                .unwrap_or_default()
        })
    };
    (0..seeds.rows.len()).step_by(each).map(line).collect()
}

/// From a window of 80 ms or less, through one of 250 ms, to one of 800 ms or more.
fn window_fill(ui: &Ui, seconds: f32) -> Color32 {
    let [wide, middle, narrow] =
        [Verdict::Fair, Verdict::Tight, Verdict::Impossible].map(|verdict| verdict_fill(ui, verdict));
    let along = 2.0 * (seconds / 0.08).log10().clamp(0.0, 1.0);
    if along < 1.0 { narrow.lerp_to_gamma(middle, along) } else { middle.lerp_to_gamma(wide, along - 1.0) }
}

/// The choice of what the colours mean, and their legend.
fn colour_bar(ui: &mut Ui, by_window: &mut bool) {
    ui.horizontal(|ui| {
        ui.weak("Colour by");
        let options = [
            (false, "Verdict", "Whether any route passes"),
            (
                true,
                "Narrowest window",
                "How exactly the hardest input must be timed, on the route with the widest windows",
            ),
        ];
        ui.allocate_ui(vec2(270.0, theme::ROW_HEIGHT), |ui| widgets::segments(ui, by_window, &options));
        for milliseconds in [80, 150, 250, 450, 800].into_iter().filter(|_| *by_window) {
            widgets::swatch(ui, window_fill(ui, milliseconds as f32 / 1e3));
            ui.weak(format!("{milliseconds} ms"));
        }
    });
}

fn plot(ui: &Ui, seeds: &SeedMap, measure: Measure, axis: Axis, rect: Rect) {
    let (palette, painter, font) = (theme::palette(ui), ui.painter(), FontId::proportional(11.0));
    let color =
        [theme::kind_color(Kind::Obstacle), theme::kind_color(Kind::Collectible), palette.accent][measure as usize];
    let spreads = &seeds.spreads[measure as usize];
    let highest = f64::from(spreads.iter().map(|spread| spread.high.max(spread.mean)).fold(0.5, f32::max));
    let step = widgets::round_step(highest / 4.0);
    let top = ((highest / step).ceil() * step) as f32;
    let area = rect.with_min_y(rect.top() + 2.0 * GAP);
    let at = |column: usize, value: f32| {
        pos2(axis.x((column as f64 + 0.5) * seeds.scope.column_width()), area.bottom() - value / top * area.height())
    };
    painter.rect_filled(rect, theme::RADIUS, palette.sunken);
    painter.hline(rect.x_range(), area.top(), (1.0, palette.line));
    let ends =
        spreads.iter().enumerate().map(|(column, spread)| [spread.low, spread.high].map(|value| at(column, value)));
    painter.add(strips::ribbon(ends, color.gamma_multiply(0.28)));
    painter
        .add(Shape::line(spreads.iter().enumerate().map(|(column, it)| at(column, it.mean)).collect(), (1.5, color)));
    painter.text(rect.min + vec2(GAP_SMALL, 1.0), Align2::LEFT_TOP, measure.label(), font.clone(), palette.text);
    for (y, anchor, value) in [(area.top(), Align2::RIGHT_CENTER, top), (area.bottom(), Align2::RIGHT_BOTTOM, 0.0)] {
        painter.text(pos2(rect.left() - GAP_SMALL, y), anchor, value, font.clone(), palette.weak);
    }

    let response = ui.interact(rect, ui.scope_id().with(measure.label()), Sense::hover());
    widgets::describe(&response, measure.label());
    let column = response.hover_pos().map(|pointer| seeds.scope.column_at(axis.distance(pointer.x)));
    if let Some((column, spread)) = column.and_then(|column| Some((column, spreads.get(column)?))) {
        painter.circle_filled(at(column, spread.mean), 3.0, color);
        let from = widgets::distance_text(column as f64 * seeds.scope.column_width());
        response.on_hover_text_at_pointer(format!(
            "{} from {from}: {:.1} on average. Eight in ten seeds have {:.1} to {:.1}.",
            measure.label(),
            spread.mean,
            spread.low,
            spread.high
        ));
    }
}
