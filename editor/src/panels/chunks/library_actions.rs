//! The commands that act on all that is selected in the library.

use chunkwright_core::project::{EntryId, Project};

use super::{Chunks, OpenPrefab};
use crate::edit::chunks::{Prefab, patterns};
use crate::edit::{references, registry};
use crate::views::weights;
use crate::widgets::Several;
use crate::workbench::Workbench;

impl Chunks {
    pub(super) fn choose_all(&mut self, workbench: &Workbench, open: &OpenPrefab) {
        let listing = self.library.listed(&open.project, workbench.document.revision());
        self.chosen = Several::of(listing.prefabs.iter().cloned());
        self.chosen.point_at(open.prefab.clone());
    }

    pub(super) fn duplicate_prefabs(&mut self, workbench: &mut Workbench) {
        let duplicate = |project: &mut Project| {
            let copies =
                self.chosen.to_vec().into_iter().rev().filter_map(|it| references::duplicate(project, &it.named()));
            Several::of(copies.filter_map(Prefab::from_named))
        };
        self.chosen = workbench.document.edit("Duplicate", duplicate);
        self.open_active();
    }

    pub(super) fn register(&self, workbench: &mut Workbench) {
        let (project, chosen) = (workbench.project(), self.chosen.to_vec());
        let chunks =
            chosen.iter().rev().filter_map(Prefab::chunk_id).filter(|id| patterns::room(&project, id).is_some());
        let register = |project: &mut Project| chunks.map(|id| registry::register(project, id)).collect();
        let entries: Vec<EntryId> = workbench.document.edit("Register chunk", register);
        workbench.notices.info(match &entries[..] {
            [entry] => format!("Runs now draw “{entry}”. Set its weight in the Registry."),
            _ => format!("Runs now draw {} more entries. Set their weights in the Registry.", entries.len()),
        });
    }

    pub(super) fn paste_weights(&mut self, workbench: &mut Workbench) {
        let listing = self.library.listed(workbench.document.project(), workbench.document.revision());
        let names: Vec<&str> = listing.prefabs.iter().map(Prefab::name).collect();
        let first = listing.prefabs.iter().position(|prefab| self.chosen.contains(prefab)).unwrap_or(0);
        let Some(cells) = weights::pasted_column(workbench, &names, first) else { return };
        workbench.document.edit("Paste weights", |project| {
            cells.iter().for_each(|cell| {
                project.prop_mut(&names[cell.row].into()).into_iter().for_each(|it| it.weight = cell.value)
            });
        });
        self.chosen = Several::of(cells.iter().map(|cell| listing.prefabs[cell.row].clone()));
        self.open_active();
    }
}
