//! The previewed run as one line, in the colours of its chunks.

use egui::{Mesh, Rect, Ui};

use crate::play::{RunSpec, Trace};
use crate::tasks::Derived;
use crate::theme;
use crate::widgets::{Axis, Stretch};
use crate::workbench::Workbench;

/// Keeps the trace of a stretch of the previewed run.
#[derive(Default)]
pub struct Tracer(Derived<(RunSpec, Stretch), Trace>);

impl Tracer {
    pub fn get(&mut self, workbench: &Workbench, stretch: Stretch) -> Option<&Trace> {
        let key = (workbench.preview.spec()?.clone(), stretch);
        self.0.get(&workbench.waker, key, |(spec, stretch), progress| {
            Trace::new(&spec, stretch.from..stretch.to(), || progress.is_cancelled())
        })
    }

    /// Paints the chunks along an axis, each in the colour of its entry.
    pub fn strip(&mut self, ui: &Ui, workbench: &Workbench, axis: Axis, rect: Rect) {
        let (painter, mut mesh) = (ui.painter_at(rect), Mesh::default());
        painter.rect_filled(rect, 0, theme::palette(ui).sunken);
        for (from, to) in self.get(workbench, axis.stretch).into_iter().flat_map(Trace::segments) {
            let across = axis.x(from.distance)..=axis.x(to.distance);
            mesh.add_colored_rect(Rect::from_x_y_ranges(across, rect.y_range()), theme::entry_color(from.entry));
        }
        painter.add(mesh);
    }
}
