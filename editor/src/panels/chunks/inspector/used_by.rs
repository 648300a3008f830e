//! What refers to the open chunk or prop, or draws it.

use chunkwright_core::check::Item;
use egui::{Button, RichText, Ui};
use indexmap::IndexMap;

use crate::edit::chunks::Prefab;
use crate::edit::references::{self, Use};
use crate::tasks::Memo;
use crate::theme;
use crate::widgets;
use crate::workbench::{Destination, Workbench};

/// Each item with its first use, by the document's revision.
#[derive(Default)]
pub struct UsedBy(Memo<(u64, Prefab), IndexMap<Item, Use>>);

impl UsedBy {
    pub fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, prefab: &Prefab) {
        widgets::section(ui, "Used by", |ui| {
            let users = self.0.get((workbench.document.revision(), prefab.clone()), || {
                let mut users = IndexMap::new();
                for place in references::uses(workbench.document.project(), &prefab.named()) {
                    users.entry(place.item()).or_insert(place);
                }
                users
            });
            if users.is_empty() {
                widgets::hint(ui, "Nothing uses it yet.");
            }
            widgets::visible_rows(ui, users.len(), |ui, row| {
                let Some((item, place)) = users.get_index(row) else { return };
                let name = RichText::new(item.to_string()).color(theme::palette(ui).accent);
                let line = Button::selectable(false, name).shortcut_text(how(place)).truncate();
                let line = ui.add(line.min_size(egui::vec2(ui.available_width(), theme::ROW_HEIGHT)));
                if widgets::named(line, &item.to_string()).on_hover_text("Go there").clicked() {
                    workbench.go_to(Destination::Item(item.clone(), None));
                }
            });
        });
    }
}

fn how(place: &Use) -> String {
    match place {
        Use::Drawn { points, .. } => format!("any, at {}", widgets::counted(*points, "point")),
        Use::Spawned { points, .. } => widgets::counted(*points, "point"),
        Use::Nested { times, .. } => format!("placed {times} ×"),
        Use::Laid(_) => "as a pattern".to_owned(),
        Use::Swapped(_) => "in a swap".to_owned(),
        Use::Dropped => "as a drop".to_owned(),
        _ => String::new(),
    }
}
