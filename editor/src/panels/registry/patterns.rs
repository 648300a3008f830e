//! The patterns of the selected entries, and their mirroring.

use chunkwright_core::limits::WEIGHT;
use chunkwright_core::project::{ChunkId, Entry};
use egui::Ui;
use indexmap::IndexSet;

use crate::edit::chunks::{Prefab, patterns};
use crate::theme::icons;
use crate::views::batch::Batch;
use crate::views::picker::{self, Picks, Share};
use crate::widgets::{self, Number};
use crate::workbench::Workbench;

pub fn rows(ui: &mut Ui, workbench: &mut Workbench, entries: &mut Batch<Entry>) {
    let project = workbench.project();
    let tip = "How often its spawn points and gaps, the pattern's too, have left and right swapped";
    entries.number(ui, "Mirror", tip, |entry| &mut entry.mirror, |it| Number::percent(it));
    let drawn: IndexSet<ChunkId> = entries.items.iter().flat_map(|entry| entry.patterns.keys().cloned()).collect();
    entries.form.row(ui, "Patterns", "One of these is laid on each placing", |ui| {
        let button = picker::names_button(ui, drawn.iter().map(ChunkId::as_str), "None");
        let chunks = project.chunks.iter().filter(|(id, chunk)| patterns::is_pattern(chunk) || drawn.contains(*id));
        let options = chunks.map(|(id, _)| Prefab::Chunk(id.clone()));
        let share = |it: &Prefab| Share::of(entries.items.iter().map(|entry| entry.patterns.contains(it.name())));
        let picked =
            picker::menu(&button, workbench, Picks::Several, options, share, |_| {}).map(|it| (share(&it), it));
        if let Some((share, pattern)) = &picked {
            for Entry { patterns, .. } in &mut entries.items {
                match share {
                    Share::All => _ = patterns.remove(pattern.name()),
                    _ => patterns.insert(pattern.name().into(), patterns.get(pattern.name()).copied().unwrap_or(1.0)),
                }
            }
        }
        widgets::changed_if(button, picked.is_some())
    });
    for id in &drawn {
        let is_too_long =
            entries.items.iter().any(|it| it.patterns.contains(id) && !patterns::fits(&project, id, &it.chunk));
        entries.some(
            ui,
            id.as_str(),
            "Its weight among the patterns",
            |entry| entry.patterns.get_mut(id),
            |ui, weight| {
                let field = widgets::beside(ui, 1, |ui| ui.add(Number::new(weight).range(0.0..=WEIGHT)));
                let (icon, tip) = match is_too_long {
                    true => (
                        icons::ICON_WARNING,
                        "It reaches past the chunk's end, so it is never drawn for it. Click to edit it.",
                    ),
                    false => (icons::ICON_PATTERN, "Edit this pattern"),
                };
                if widgets::icon_button(ui, icon, tip).clicked() {
                    super::entry::open_chunk(workbench, id);
                }
                field
            },
        );
    }
}
