//! A game's log of deaths, and the player that is fitted to it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chunkwright_core::project::Skill;
use chunkwright_core::registry::Registry;
use egui::Ui;

use crate::analysis::difficulty::{DeathLog, fit_timing};
use crate::tasks::{Derived, Job, Phase, Same};
use crate::theme::{self, icons};
use crate::widgets;
use crate::workbench::{Command, FileAnswer, Workbench};

type Read = (Same<Registry>, Result<Arc<DeathLog>, String>);

#[derive(Default)]
pub struct RealPlayers {
    pub asked: FileAnswer,
    /// With the registry that it is read for. An edit leaves that, since the codes are of the game as it shipped.
    file: Option<(PathBuf, Option<Same<Registry>>)>,
    log: Derived<(PathBuf, Same<Registry>), Phase<Read>>,
    fit: Job<Phase<(String, Result<Skill, String>)>>,
    fitted: f64,
}

impl RealPlayers {
    pub fn open(&mut self, path: &Path) {
        *self = Self { file: Some((path.to_owned(), None)), ..Self::default() };
    }

    fn read(&self) -> Option<&Read> {
        self.log.latest()?.done()
    }

    /// Once it has deaths in the endless run.
    pub fn log(&self) -> Option<Arc<DeathLog>> {
        self.read()?.1.clone().ok().filter(|log| log.survival.runs > 0)
    }

    /// Whether the log's entries are still those of that registry.
    pub fn has_entries_of(&self, registry: &Registry) -> bool {
        self.read().is_some_and(|(own, _)| own.project().registry.keys().eq(registry.project().registry.keys()))
    }

    pub fn poll(&mut self, workbench: &mut Workbench) {
        self.asked.take_one().into_iter().for_each(|path| self.open(&path));
        let Some(((path, own), now)) = self.file.as_mut().zip(workbench.registry()) else { return };
        let key = (path.clone(), own.get_or_insert_with(|| Same(now.clone())).clone());
        self.log.get(&workbench.waker, key, |(path, registry), progress| {
            let log = DeathLog::of_file(&registry, &path, &|share| progress.publish(Phase::Under(share)), &|| {
                progress.is_cancelled()
            });
            Phase::Done((registry, log.map(Arc::new)))
        });
        match self.fit.poll() {
            Some(Phase::Under(share)) => self.fitted = share,
            Some(Phase::Done((name, Ok(skill)))) => {
                workbench
                    .document
                    .edit(format!("Fit {name}"), |project| project.players.insert(name.as_str().into(), skill));
                workbench
                    .notices
                    .info(format!("The timing of {name} is now {:.0} ms, which fits the log.", 1e3 * skill.timing));
            }
            Some(Phase::Done((_, Err(fault)))) => workbench.notices.warn(fault),
            None => {}
        }
    }

    pub fn rows(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let Some((path, _)) = &self.file else {
            widgets::hint(
                ui,
                "Drop a game's log of repro codes on the window, to see real deaths over the simulated ones.",
            );
            return drop(workbench.commands.button(ui, Command::OpenDeathLog));
        };
        let name = path.file_name().unwrap_or_default().display().to_string();
        let is_closed = widgets::from_the_right(ui, |ui| {
            let is_closed = widgets::icon_button(ui, icons::ICON_CLOSE, "Put this log away").clicked();
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(name).truncate())
            });
            is_closed
        });
        match self.log.latest() {
            Some(Phase::Done((_, Ok(log)))) => widgets::hint(ui, log.words()),
            Some(Phase::Done((_, Err(fault)))) => {
                drop(widgets::banner(ui, icons::ICON_ERROR, theme::palette(ui).error, fault))
            }
            Some(&Phase::Under(share)) => drop(widgets::progress(ui, share, "Reading")),
            None => drop(widgets::progress(ui, 0.0, "Reading")),
        }
        self.fit_row(ui, workbench);
        if is_closed {
            *self = Self::default();
        }
    }

    fn fit_row(&mut self, ui: &mut Ui, workbench: &Workbench) {
        let (Some(log), Some((Same(registry), _)), Some((name, skill))) =
            (self.log(), self.read().cloned(), workbench.player())
        else {
            return;
        };
        if self.fit.is_running() {
            widgets::progress(ui, self.fitted, "Fitting");
        } else if widgets::button(
            ui,
            icons::ICON_TARGET,
            "Fit the timing",
            &format!("Change the timing of {name} until it dies where they did"),
        )
        .clicked()
        {
            self.fitted = 0.0;
            self.fit.start(&workbench.waker, move |progress| {
                Phase::Done((
                    name,
                    fit_timing(&registry, &log, skill, &|share| progress.publish(Phase::Under(share)), &|| {
                        progress.is_cancelled()
                    }),
                ))
            });
        }
    }
}
