//! The guarantee's setting, and how often it stepped in.

use chunkwright_core::analysis::Mends;
use chunkwright_core::project::Guarantee;
use egui::Ui;

use crate::widgets;
use crate::workbench::Workbench;

/// The room for the line under the switch, so that what follows stays where it is.
const NOTE_HEIGHT: f32 = 46.0;

fn mends_text(Mends { chunks, mended, redrawn, thinned, replaced, .. }: Mends) -> String {
    if mended == 0 {
        return format!("It never had to step in, over {}.", widgets::counted(chunks as usize, "chunk"));
    }
    format!(
        "It stepped in at {mended} of {chunks} chunks ({}): {redrawn} redrawn, {thinned} thinned, {replaced} replaced.",
        widgets::percent_text(mended as f64 / chunks as f64)
    )
}

pub fn guarantee_rows(ui: &mut Ui, workbench: &mut Workbench, mends: Option<Mends>) {
    let before = workbench.project().run.guarantee;
    let mut guarantee = before;
    let options = [
        (Guarantee::Off, "Off", "The generator places whatever it draws"),
        (Guarantee::Possible, "Possible", "The generator never makes an impossible stretch"),
        (Guarantee::Fair, "Fair", "The generator never makes a tight or impossible stretch"),
    ];
    widgets::segments(ui, &mut guarantee, &options);
    if guarantee != before {
        workbench.document.edit("Change the guarantee", |project| project.run.guarantee = guarantee);
    }
    let note = mends.filter(|_| before != Guarantee::Off).map(mends_text);
    ui.vertical(|ui| {
        ui.set_min_height(NOTE_HEIGHT);
        widgets::hint(
            ui,
            note.unwrap_or("With a guarantee, obstacles that would close the way are redrawn or thinned.".into()),
        );
    });
}
