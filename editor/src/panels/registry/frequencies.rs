//! How often an entry really comes in each band, and which rules keep it out.

use chunkwright_core::project::EntryId;
use chunkwright_core::registry::Registry;
use egui::{Align, Color32, Label, Layout, Ui};

use crate::analysis::{self, Tally};
use crate::tasks::{Derived, Same};
use crate::widgets;
use crate::workbench::Workbench;

/// By the registry and the difficulty override.
#[derive(Default)]
pub struct Frequencies(Derived<(Same<Registry>, Option<f64>), analysis::Frequencies>);

impl Frequencies {
    pub fn update(&mut self, workbench: &Workbench) {
        let Some(registry) = workbench.registry().cloned() else { return };
        let key = (Same(registry), workbench.preview.difficulty_override);
        self.0.get(&workbench.waker, key, analysis::Frequencies::measure);
    }

    /// The entry's share of the chunks placed in that band.
    pub fn real(&self, band: Option<usize>, id: &EntryId) -> Option<f64> {
        let (_, tally) = self.0.latest()?.of(id).find(|(position, _)| *position == band)?;
        Some(tally.placed as f64 / tally.picks as f64)
    }

    /// Band by band: the nominal and the real share, and what bends it.
    pub fn of_entry(&self, ui: &mut Ui, id: &EntryId, color: Color32) {
        let Some(measured) = self.0.latest().filter(|measured| measured.of(id).next().is_some()) else {
            return widgets::hint(ui, "It is measured in the background, whenever the project has no error.");
        };
        let mut all = Tally::default();
        for (position, own) in measured.of(id) {
            let name = position.map_or("At the start".to_owned(), |position| {
                crate::words::band_name(&measured.registry.project().bands[position])
            });
            let picks = own.picks as f64;
            let line = |ui: &mut Ui| {
                widgets::share_bar(ui, own.placed as f64 / picks, color, 96.0)
                    .on_hover_text("How often it really comes");
                let nominal = format!("{} nominal", widgets::percent_text(own.expected / picks));
                ui.label(egui::RichText::new(nominal).size(12.0).weak())
                    .on_hover_text("Its share by weight and difficulty alone");
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(name).truncate()));
            };
            ui.allocate_ui_with_layout(
                egui::vec2(ui.available_width(), 18.0),
                Layout::right_to_left(Align::Center),
                line,
            );
            all.add(own);
        }
        let (barred, reasons) = all.reasons(&measured.registry);
        if !reasons.is_empty() {
            let text = format!("It is barred from {} of its draws, because:", widgets::percent_text(barred));
            ui.add(Label::new(text).wrap());
        }
        for (share, words) in reasons.iter().take(5) {
            widgets::hint(ui, format!("{}: {words}", widgets::percent_text(*share)));
        }
        if all.placed as f64 > 1.2 * all.expected + 20.0 {
            widgets::hint(
                ui,
                "It comes more often than its weight says: it is scripted, or stands in where others are barred.",
            );
        }
        let progress = if self.0.is_working() { " so far" } else { "" };
        widgets::hint(ui, format!("Measured over {}{progress}.", widgets::counted(measured.seeds as usize, "seed")));
    }
}
