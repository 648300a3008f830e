//! The Difficulty page: how far simulated and real players get, where they die, and tuning.

mod deadliest;
mod players;
mod plots;
mod real;
mod tuning;

use std::sync::Arc;

use chunkwright_core::registry::Registry;
use egui::{Color32, ScrollArea, Ui};

pub use self::players::Players;
pub use self::plots::{Curve, survival_plot};
use self::real::RealPlayers;
use self::tuning::Tuner;
use crate::analysis::Scope;
use crate::analysis::difficulty::Measured;
use crate::play::Ghost;
use crate::tasks::{Job, Same};
use crate::theme::{self, icons};
use crate::widgets;
use crate::workbench::{Destination, Workbench};

#[derive(Default)]
pub struct Difficulty {
    pub players: Players,
    pub tuner: Tuner,
    pub real: RealPlayers,
    ghost: Job<Option<Ghost>>,
}

impl Difficulty {
    /// Takes in what has been worked out, also while another workspace is open.
    pub fn tick(&mut self, workbench: &mut Workbench) {
        self.real.poll(workbench);
        self.tuner.poll(workbench);
        if let Some(ghost) = self.ghost.poll().flatten() {
            workbench.go_to(Destination::Ghost(Same(Arc::new(ghost))));
        }
    }

    pub fn sidebar(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let chosen = self.chosen(workbench);
        widgets::section(ui, "Player", |ui| players::rows(ui, workbench));
        widgets::section(ui, "Target", |ui| self.tuner.rows(ui, workbench, chosen.as_deref()));
        widgets::section(ui, "Real players", |ui| self.real.rows(ui, workbench));
    }

    fn chosen(&self, workbench: &Workbench) -> Option<Arc<Measured>> {
        self.players.of(&workbench.player()?.0).cloned()
    }

    pub fn page(&mut self, ui: &mut Ui, workbench: &mut Workbench, registry: &Registry, scope: Scope) {
        let (Some((name, _)), Some(chosen)) = (workbench.player(), self.chosen(workbench)) else {
            return widgets::empty_state(
                ui,
                icons::ICON_HOURGLASS,
                "Playing",
                "The results appear here as they come in.",
            );
        };
        let height = ui.available_height();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            players::table(ui, workbench, &self.players);
            let mut curves = Vec::from_iter(self.players.all().map(|(own, color, measured)| Curve {
                name: own.to_owned(),
                survival: &measured.survival,
                color,
                is_main: own == name,
                is_dashed: false,
            }));
            let (log, proposal, text) = (self.real.log(), self.tuner.proposal(), theme::palette(ui).text);
            let extra = |name: &str, survival, color: Color32, is_dashed| Curve {
                name: name.to_owned(),
                survival,
                color,
                is_main: true,
                is_dashed,
            };
            curves.extend(log.iter().map(|log| extra("real players", &log.survival, text, false)));
            let color = curves.iter().find(|curve| curve.is_main).map_or(text, |curve| curve.color);
            curves.extend(proposal.iter().map(|proposal| extra("proposed", &proposal.survival, color, true)));
            let plot = survival_plot(ui, registry, scope, &curves, (height * 0.36).max(150.0));
            tuning::handles(ui, &plot, &mut workbench.remembered.target);
            plots::deaths(ui, registry, scope, &curves, (height * 0.16).max(70.0));
            plots::themes(ui, &chosen);
            if proposal.is_some() {
                return self.tuner.preview(ui, workbench);
            }
            if let Some(example) = deadliest::lists(
                ui,
                &name,
                &chosen,
                log.as_deref().filter(|_| self.real.has_entries_of(chosen.registry())),
            ) {
                self.ghost.start(&workbench.waker, move |_| Ghost::new(name, &chosen.simulation, example));
            }
        });
    }
}
