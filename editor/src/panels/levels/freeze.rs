//! Turning a stretch of the seeded run into a level.

use chunkwright_core::levels;
use chunkwright_core::project::{Level, Palette};
use chunkwright_core::track::{TrackError, Walk};
use egui::Ui;

use super::Levels;
use crate::edit::levels::add_level;
use crate::tasks::Job;
use crate::theme::{self, icons};
use crate::widgets::{self, Number, Unit};
use crate::workbench::Workbench;

/// In metres. The most keeps a level's frozen props well within what a project file may hold.
const LENGTHS: std::ops::RangeInclusive<f64> = 1.0..=100_000.0;

pub struct Freeze {
    seed: String,
    from: f64,
    length: f64,
    job: Job<Result<(Level, Palette), TrackError>>,
    error: Option<String>,
}

impl Freeze {
    /// It starts with what the Run workspace shows.
    pub fn at_playhead(workbench: &Workbench) -> Self {
        let (seed, from) = (workbench.preview.seed.to_string(), workbench.preview.distance.floor());
        Self { seed, from, length: 500.0, job: Job::default(), error: None }
    }

    fn fields(&mut self, ui: &mut Ui, workbench: &Workbench) {
        widgets::hint(
            ui,
            "The level plays exactly as the run was generated, with every prop. Its chunks get codes in the palette.",
        );
        widgets::row(ui, "Seed", "The run to take it from", |ui| widgets::text(ui, &mut self.seed));
        widgets::row(ui, "From", "The chunk at this distance is the first column", |ui| {
            ui.add(Number::new(&mut self.from).unit(Unit::Metres).range(0.0..=1e7).speed(5.0))
        });
        widgets::row(ui, "Length", "Chunks are taken whole, so the level may be a little longer", |ui| {
            ui.add(Number::new(&mut self.length).unit(Unit::Metres).range(LENGTHS).speed(5.0))
        });
        if let Some(difficulty) = workbench.preview.difficulty_override {
            widgets::hint(ui, format!("The difficulty is held at {difficulty}, as in the Run workspace."));
        }
        let bad_seed = self.seed().is_none().then_some("A seed is a whole number from 0 up.");
        if let Some(error) = bad_seed.or(self.error.as_deref()) {
            widgets::banner(ui, icons::ICON_ERROR, theme::palette(ui).error, error);
        }
    }

    fn seed(&self) -> Option<u64> {
        self.seed.trim().parse().ok()
    }

    /// Forks go as the designer chose in the Run workspace, if this is its seed.
    fn start(&mut self, workbench: &mut Workbench) {
        workbench.finish_check();
        let Some((registry, seed)) = workbench.registry().filter(|_| !workbench.is_stale()).zip(self.seed()) else {
            return self.error = Some("The project has an error. Mend it first.".to_owned());
        };
        let (preview, from, to) = (&workbench.preview, self.from, self.from + self.length);
        let walk = Walk::new(registry.clone(), seed).with_difficulty_override(preview.difficulty_override);
        let walk = walk.with_choices(if seed == preview.seed { preview.choices() } else { &[] });
        let mut palette = registry.project().palette.clone();
        self.job.start(&workbench.waker, move |_| {
            levels::freeze(walk, from, to, &mut palette).map(|level| (level, palette))
        });
    }
}

impl Levels {
    pub(super) fn freeze_ui(&mut self, workbench: &mut Workbench) {
        let Some(mut freeze) = self.freeze.take() else { return };
        match freeze.job.poll() {
            Some(Ok((level, palette))) => {
                let id = workbench.document.edit("Freeze a run", |project| {
                    project.palette = palette;
                    add_level(project, &format!("seed {}", freeze.seed.trim()), level)
                });
                return self.open_level(id);
            }
            Some(Err(error)) => freeze.error = Some(format!("The run ends before that: {error}")),
            None => {}
        }
        let mut is_cancelled = false;
        let is_dismissed = widgets::modal(&workbench.ctx.clone(), "Freeze a stretch of the run", |ui| {
            ui.add_enabled_ui(!freeze.job.is_running(), |ui| freeze.fields(ui, workbench));
            widgets::modal_buttons(ui, |ui| {
                let button = |ui: &mut Ui| widgets::primary_button(ui, icons::ICON_AC_UNIT, "Freeze", "Make the level");
                if ui.add_enabled(freeze.seed().is_some() && !freeze.job.is_running(), button).clicked() {
                    freeze.start(workbench);
                }
                is_cancelled = widgets::cancel_button(ui).clicked();
                freeze.job.is_running().then(|| ui.spinner());
            });
        });
        self.freeze = (!is_dismissed && !is_cancelled).then_some(freeze);
    }
}
