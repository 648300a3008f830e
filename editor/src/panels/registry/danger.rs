//! How deadly each entry is for the chosen simulated player.

use chunkwright_core::players::{Count, Place};
use chunkwright_core::project::EntryId;
use egui::Ui;

use crate::analysis::difficulty::{ASSUMPTIONS, Simulation, Simulator};
use crate::widgets;
use crate::workbench::{Destination, Workbench};

const SEEDS: u64 = 150;
const RUNS: u64 = 10;
/// How far past the start of the last band runs are played, in metres.
const LAST_BAND: f64 = 1_000.0;
/// With fewer meetings than this, no figure is given.
const FEWEST_MEETINGS: u64 = 20;

pub const TIP: &str = "Its measured difficulty: the share of meetings that the simulated player dies at. Choose the player in Analysis, under Difficulty.";

#[derive(Default)]
pub struct Danger(Simulator);

impl Danger {
    pub fn update(&mut self, workbench: &Workbench) {
        let (Some(registry), Some((_, skill))) = (workbench.registry(), workbench.player()) else { return };
        let metres = registry.project().bands.iter().map(|band| band.from).fold(0.0, f64::max) + LAST_BAND;
        self.0.follow(&workbench.waker, Simulation::new(registry.clone(), skill, metres.min(10_000.0), RUNS), 0..SEEDS);
    }

    /// Once it has been met often enough.
    pub fn of(&self, id: &EntryId) -> Option<Count> {
        let measured = self.0.latest()?;
        let count = measured.survival.places.get(&Place::Entry(measured.registry().find_entry(id.as_str())?));
        count.copied().filter(|count| count.meetings >= FEWEST_MEETINGS)
    }

    /// A line of the inspector that leads to the Difficulty page.
    pub fn row(&self, ui: &mut Ui, workbench: &mut Workbench, id: &EntryId) {
        let Some((name, _)) = workbench.player() else { return };
        let text = match self.of(id) {
            Some(count) => format!("kills {} of {name}", widgets::percent_text(count.danger())),
            None if self.0.latest().is_some_and(|measured| measured.is_complete) => format!("{name} seldom meets it"),
            None => "…".to_owned(),
        };
        widgets::row(ui, "Measured", &format!("{TIP} {ASSUMPTIONS}"), |ui| {
            let link = ui.add(egui::Button::new(text).frame(false).truncate());
            if link.clicked() {
                workbench.go_to(Destination::Item(chunkwright_core::check::Item::Player(name.as_str().into()), None));
            }
            link
        });
    }
}
