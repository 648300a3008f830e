//! The commands that make patterns, variants and coins of what the player must do.

use chunkwright_core::project::{Chunk, Kind};

use super::{Chunks, OpenPrefab};
use crate::edit::chunks::picks::{self, Picked};
use crate::edit::chunks::{Prefab, create, patterns, route_coins};
use crate::workbench::{Command, Workbench};

impl Chunks {
    pub(super) fn new_pattern(&mut self, workbench: &mut Workbench) {
        let id =
            workbench.document.edit("New pattern", |project| create::add_chunk(project, "pattern", Chunk::default()));
        self.open(Prefab::Chunk(id));
        self.paint_grid.get_or_insert_default();
    }

    pub(super) fn make_pattern(&mut self, workbench: &mut Workbench, open: &OpenPrefab) {
        let (Some(id), selected) = (open.prefab.chunk_id(), self.selection.to_vec()) else { return };
        let Some(made) = workbench.document.edit("Make a pattern", |project| patterns::extract(project, id, &selected))
        else {
            return;
        };
        workbench
            .notices
            .info(format!("Moved them into “{made}”, which the entries of “{id}” now draw among their patterns."));
        self.seen_on.chunk = Some(id.clone());
        self.open(Prefab::Chunk(made));
    }

    pub(super) fn pick_one(&mut self, workbench: &mut Workbench, open: &OpenPrefab) {
        let pick = |chunk: &mut Chunk| picks::pick_one_of(chunk, &open.paths, &self.selection.to_vec());
        match open.edit(workbench, Command::PickOne.label(), pick) {
            Some(Picked::Shifted(count)) => {
                workbench.notices.info(format!("The row now comes in one of {count} positions across the lanes."))
            }
            Some(Picked::Apart(count)) if count < self.selection.len() => {
                workbench.notices.info(format!("Made {count} variants, each with the coins of its lane."));
            }
            _ => {}
        }
    }

    pub(super) fn lay_coins_on_route(&mut self, workbench: &mut Workbench, open: &OpenPrefab) {
        let (mut chunk, Some(length)) = (Chunk::clone(&open.chunk), open.length()) else { return };
        let laid = match route_coins::lay(&open.project, &mut chunk, length) {
            Ok(laid) => laid,
            Err(error) => return workbench.notices.warn(error),
        };
        workbench.document.edit("Lay coins along a route", |project| {
            create::ensure_prop(project, Kind::Collectible);
            open.prefab.edit(project, |own| *own = chunk);
        });
        if !laid.passes_all {
            workbench
                .notices
                .warn("No one route passes all that can stand here. The coins lead past what always does.");
        }
        // A selection would take the place of the pattern's verdict.
        if !open.is_pattern() {
            self.select_new(workbench, laid.coins);
        }
    }
}
