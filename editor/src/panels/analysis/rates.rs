//! Each prop per kilometre, along the run.

use chunkwright_core::check::Item;
use egui::{Align2, FontId, Rect, ScrollArea, Sense, Ui, Vec2, pos2, vec2};

use crate::analysis::{RATE_COLUMNS, Rates};
use crate::scene::Subject;
use crate::theme::{self, GAP, GAP_SMALL, icons};
use crate::views::assets;
use crate::widgets::{self, Axis, Stretch, distance_text, number_text};
use crate::workbench::{Destination, Workbench};

const ROW: f32 = 48.0;
/// The room for a prop's picture, name and mean.
const GUTTER: f32 = 290.0;

pub fn page(ui: &mut Ui, rates: &Rates, workbench: &mut Workbench) {
    let props = &rates.registry.project().props;
    if props.is_empty() {
        return widgets::empty_state(ui, icons::ICON_CATEGORY, "No props", "Add props and spawn points in Chunks.");
    }
    let (_, ruler) = ui.allocate_space(vec2(ui.available_width() - 2.0 * GAP, 18.0));
    let axis = Axis {
        stretch: Stretch { from: 0.0, span: rates.distance },
        across: ruler.with_min_x(ruler.left() + GUTTER).x_range(),
    };
    let caption = format!("Per kilometre, over {}", widgets::counted(rates.seeds, "seed"));
    widgets::paint_line(ui, ruler, &caption, 12.0, theme::palette(ui).weak);
    axis.ruler(ui, ruler.with_min_x(axis.across.min));
    let mut order: Vec<usize> = (0..props.len()).collect();
    order.sort_by_key(|&position| props.at(position).map(|(_, prop)| prop.kind));
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, order.len(), |ui, rows| {
        order[rows].iter().for_each(|&position| row(ui, rates, position, axis, workbench));
    });
}

fn row(ui: &mut Ui, rates: &Rates, position: usize, axis: Axis, workbench: &mut Workbench) {
    let Some((id, prop, counts)) = rates.of(position) else { return };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let (palette, mean) = (theme::palette(ui), counts.iter().sum::<f64>() / RATE_COLUMNS as f64);
    let about = match mean {
        0.0 => "never spawns".to_owned(),
        _ if mean < 20.0 => format!("{} a km, one every {}", number_text(mean), distance_text(1000.0 / mean)),
        _ => format!("{mean:.0} a km"),
    };
    widgets::describe(&response, &format!("{id}: {about}"));
    widgets::row_background(ui, rect, false, response.hovered());
    let picture = Rect::from_min_size(rect.min, Vec2::splat(ROW)).shrink(3.0);
    assets::picture(ui, picture, Some(Subject::Prop(id.clone())), theme::kind_icon(prop.kind), workbench);
    let text = rect.with_min_x(picture.right() + GAP).with_max_x(axis.across.min - 44.0);
    widgets::paint_line(ui, text.translate(vec2(0.0, -8.0)), id.as_str(), 13.5, palette.text);
    widgets::paint_line(ui, text.translate(vec2(0.0, 10.0)), &about, 11.5, palette.weak);
    let (plot, most) =
        (Rect::from_x_y_ranges(axis.across, rect.y_range().shrink(3.0)), counts.iter().copied().fold(0.0, f64::max));
    ui.painter().rect_filled(plot, theme::RADIUS, palette.sunken);
    for (column, count) in counts.iter().enumerate().filter(|_| most > 0.0) {
        let across = axis.x(rates.column_start(column)) + 1.0..=axis.x(rates.column_start(column + 1)) - 1.0;
        let top = plot.bottom() - (plot.height() - GAP_SMALL) * (count / most) as f32;
        ui.painter().rect_filled(Rect::from_x_y_ranges(across, top..=plot.bottom()), 1, theme::kind_color(prop.kind));
    }
    let highest = crate::words::short(most, if most < 10.0 { 1 } else { 0 });
    ui.painter().text(
        pos2(plot.left() - GAP_SMALL, plot.top()),
        Align2::RIGHT_TOP,
        highest,
        FontId::proportional(11.0),
        palette.weak,
    );
    let pointed = response.hover_pos().filter(|pointer| plot.contains(*pointer));
    let column = pointed.map(|at| ((axis.distance(at.x) / rates.column_start(1)) as usize).min(RATE_COLUMNS - 1));
    let here =
        column.map(|at| format!("{} a km from {}. ", number_text(counts[at]), distance_text(rates.column_start(at))));
    if response.on_hover_text_at_pointer(format!("{}Click to edit the prop.", here.unwrap_or_default())).clicked() {
        workbench.go_to(Destination::Item(Item::Prop(id.clone()), None));
    }
}
