//! The offer to take spawn points along when the lanes have changed.

use std::sync::Arc;

use chunkwright_core::project::{Chunk, ChunkId, Project, Runner};
use egui::Ui;

use crate::edit::lanes;
use crate::theme::{self, icons};
use crate::widgets::{self, counted};
use crate::workbench::Workbench;

type Moved = Arc<Vec<(ChunkId, Chunk)>>;

fn lanes_of(runner: &Runner) -> (u32, f64) {
    (runner.lanes, runner.lane_width)
}

/// Call it after the runner has been edited, with the one from before.
pub fn note_change(workbench: &mut Workbench, before: &Runner) {
    let now = lanes_of(&workbench.document.project().runner);
    if lanes_of(before) != now {
        workbench.old_lanes.get_or_insert_with(|| before.clone());
    }
    workbench.old_lanes.take_if(|old| lanes_of(old) == now);
}

pub fn offer(ui: &mut Ui, workbench: &mut Workbench) {
    let (Some(old), project) = (&workbench.old_lanes, workbench.project()) else { return };
    let known =
        ui.data(|data| data.get_temp::<(u64, Moved)>(ui.scope_id())).filter(|it| it.0 == workbench.document.revision());
    let chunks = known.map_or_else(|| Arc::new(lanes::taken_along(&project, old)), |(_, chunks)| chunks);
    ui.data_mut(|data| data.insert_temp(ui.scope_id(), (workbench.document.revision(), chunks.clone())));
    let count: usize = chunks.iter().filter_map(|(id, after)| Some(lanes::moved(project.chunks.get(id)?, after))).sum();
    if count == 0 {
        return;
    }
    let text =
        format!("{count} spawn point(s) and gaps in {} stayed on the old lanes.", counted(chunks.len(), "chunk"));
    widgets::banner(ui, icons::ICON_WARNING, theme::palette(ui).warning, &text);
    ui.horizontal(|ui| {
        if widgets::primary_button(ui, icons::ICON_VIEW_WEEK, "Take them along", "Put them on the new lanes, for good")
            .clicked()
        {
            let take = |project: &mut Project| {
                chunks.iter().for_each(|(id, chunk)| project.chunks.insert(id.clone(), chunk.clone().into()))
            };
            workbench.document.edit("Take the spawn points along", take);
            workbench.old_lanes = None;
        }
        if widgets::button(ui, icons::ICON_CLOSE, "Leave them", "They stay where they are").clicked() {
            workbench.old_lanes = None;
        }
    });
}
