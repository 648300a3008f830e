//! The previewed run as one line, in the colours of its chunks.

use std::sync::Arc;

use egui::{Mesh, Rect, Ui};

use crate::play::{RunSpec, Trace};
use crate::tasks::Derived;
use crate::theme::{self, EntryColors};
use crate::widgets::{self, Axis, Stretch};
use crate::workbench::Workbench;

/// Keeps the trace of a stretch of the previewed run.
#[derive(Default)]
pub struct Tracer(Derived<(RunSpec, Stretch), Arc<Trace>>);

impl Tracer {
    pub fn get(&mut self, workbench: &Workbench, stretch: Stretch) -> Option<&Arc<Trace>> {
        let key = (workbench.preview.spec()?.clone(), stretch);
        self.0.get(&workbench.waker, key, |(spec, stretch), progress| {
            Arc::new(Trace::new(&spec, stretch.from..stretch.to(), || progress.is_cancelled()))
        })
    }

    /// Paints the chunks along an axis, each in the colour of its entry.
    pub fn strip(&mut self, ui: &Ui, workbench: &Workbench, axis: Axis, rect: Rect) {
        let (painter, mut mesh) = (ui.painter_at(rect), Mesh::default());
        painter.rect_filled(rect, 0, theme::palette(ui).sunken);
        let (Some(registry), colors) = (workbench.registry(), EntryColors::shown(ui)) else { return };
        for (from, to) in self.get(workbench, axis.stretch).into_iter().flat_map(|trace| trace.segments()) {
            let across = axis.x(from.distance)..=axis.x(to.distance);
            mesh.add_colored_rect(
                Rect::from_x_y_ranges(across, rect.y_range()),
                colors.at(registry.project(), from.entry),
            );
        }
        painter.add(mesh);
    }

    /// The height of [`Self::themes`], which has none in a run without them.
    pub fn themes_height(workbench: &Workbench) -> f32 {
        if workbench.document.project().pacing.themes.is_empty() { 0.0 } else { 16.0 }
    }

    /// Paints and names the themes along an axis.
    pub fn themes(&mut self, ui: &Ui, workbench: &Workbench, axis: Axis, rect: Rect) {
        let Some((registry, trace)) = workbench.registry().zip(self.get(workbench, axis.stretch)) else { return };
        let palette = theme::palette(ui);
        for (stretch, theme) in trace.themes() {
            let across = axis.x(stretch.start)..=axis.x(stretch.end) - 1.0;
            let area = Rect::from_x_y_ranges(across, rect.top()..=rect.bottom() - 1.0).intersect(rect);
            if let Some((id, _)) = registry.project().themes.at(theme.get()).filter(|_| area.is_positive()) {
                ui.painter().rect_filled(area, 2, palette.panel.lerp_to_gamma(theme::theme_color(theme.get()), 0.45));
                if area.width() > 30.0 {
                    widgets::paint_line(ui, area.with_min_x(area.left() + 8.0), id.as_str(), 11.0, palette.text);
                }
            }
        }
    }
}
