//! The terrain under the run, cleared along its live chunks.

use chunkwright_core::terrain::Clearing;
use egui::Ui;
use glam::Vec3Swizzles;

use super::{Layer, Stage};
use crate::scene::Style;
use crate::workbench::Workbench;

pub struct UnderRun;

impl Layer for UnderRun {
    fn draw(&mut self, ui: &mut Ui, workbench: &mut Workbench, stage: &mut Stage) {
        let project = workbench.project();
        let is_wanted = project.terrain.lies_under_run();
        let Some(track) = workbench.preview.track().filter(|_| is_wanted) else { return };
        let clearings: Vec<Clearing> = Clearing::along(track).collect();
        if workbench.landscape.follow(&project, &clearings, stage.world_from_path.position.xz(), |_| {}) {
            ui.ctx().request_repaint();
        }
        workbench.landscape.draw(stage.list, &project, &workbench.assets, &workbench.figures, |_| Style::PLAIN);
    }
}
