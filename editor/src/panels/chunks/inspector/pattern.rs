//! What a pattern is seen on, its verdict there, and the entries that draw it.

use chunkwright_core::project::{ChunkId, EntryId, Project};
use egui::Ui;

use crate::edit::chunks::patterns;
use crate::edit::registry::runnable_chunks;
use crate::panels::chunks::open::Host;
use crate::panels::chunks::{Chunks, OpenPrefab};
use crate::tasks::Same;
use crate::theme::{self, icons};
use crate::views::fairness::{verdict_color, verdict_icon, verdict_name};
use crate::widgets::{self, number_text};
use crate::workbench::{Command, Workbench};

impl Chunks {
    pub(super) fn pattern_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, id: &ChunkId) {
        let Some(host) = &open.host else {
            return widgets::hint(ui, "A pattern is laid on chunks that have an exit. There is none yet.");
        };
        let mut chosen = host.laying.host.clone();
        let tip = "The chunk that it is shown and judged on. This changes nothing in the project.";
        if widgets::row(ui, "Seen on", tip, |ui| {
            widgets::choice(ui, &mut chosen, runnable_chunks(&open.project).cloned())
        }) {
            self.seen_on.chunk = Some(chosen);
            self.view.frame(Vec::new());
        }
        widgets::row(ui, "Mirrored", "Show and judge it with left and right swapped", |ui| {
            widgets::tick(ui, &mut self.seen_on.is_mirrored)
        });
        ui.horizontal(|ui| {
            if !give_button(ui, workbench, std::slice::from_ref(id)) {
                let count = patterns::entries_with(&open.project, id).count();
                ui.weak(if count > 0 {
                    "Every entry that it fits draws it."
                } else {
                    "Give it to entries in the Registry."
                });
            }
            [Command::PaintGrid, Command::CoinsOnRoute]
                .into_iter()
                .for_each(|command| _ = workbench.commands.icon_button(ui, command));
        });
        // The room is kept, so that the rows below stay where they are as the verdict changes.
        ui.allocate_ui(egui::vec2(ui.available_width(), 3.0 * theme::ROW_HEIGHT), |ui| {
            ui.set_min_height(3.0 * theme::ROW_HEIGHT);
            self.verdict_ui(ui, workbench, open, host);
        });
    }

    fn verdict_ui(&mut self, ui: &mut Ui, workbench: &Workbench, open: &OpenPrefab, Host { laying, room, .. }: &Host) {
        if !patterns::fits(&open.project, &laying.pattern, &laying.host) {
            let (reach, room) = (number_text(open.chunk.pattern_length()), number_text(*room));
            let text =
                format!("It reaches {reach} m, and “{}” is {room} m long, so it is never drawn there.", laying.host);
            return drop(widgets::banner(ui, icons::ICON_WARNING, theme::palette(ui).warning, &text));
        }
        let Some(registry) = workbench.registry().filter(|_| !workbench.is_stale()) else {
            return widgets::hint(ui, "It is judged once the project has no error.");
        };
        let key = (Same(registry.clone()), laying.clone());
        let judged = self.inspector.pattern_verdict.get(&workbench.waker, key, |(registry, laying), progress| {
            laying.judge(&registry, &|| progress.is_cancelled())
        });
        let Some(Some(judged)) = judged else { return widgets::hint(ui, "Judging…") };
        let text = match judged.words.as_str() {
            "" => format!("{} on “{}”, at every band's speed.", verdict_name(judged.verdict), laying.host),
            words => format!("{} at {words}.", verdict_name(judged.verdict)),
        };
        widgets::banner(ui, verdict_icon(judged.verdict), verdict_color(ui, judged.verdict), &text);
    }
}

/// Offers to give the patterns among those chunks to the entries that lack them. Returns whether there are any.
pub fn give_button(ui: &mut Ui, workbench: &mut Workbench, chunks: &[ChunkId]) -> bool {
    let project = workbench.project();
    let own = chunks.iter().filter(|id| project.chunks.get(*id).is_some_and(|chunk| patterns::is_pattern(chunk)));
    let lacking: Vec<(&ChunkId, Vec<EntryId>)> = own.map(|id| (id, patterns::entries_lacking(&project, id))).collect();
    if lacking.iter().all(|(_, entries)| entries.is_empty()) {
        return false;
    }
    let tip = "Each entry that is long enough draws it, unless it is safe or has only obstacles of its own. Choose them one by one in the Registry.";
    if widgets::primary_button(ui, icons::ICON_PLAYLIST_ADD, "Give to all that fit", tip).clicked() {
        let give = |project: &mut Project| {
            lacking.iter().for_each(|(pattern, entries)| patterns::give(project, pattern, entries))
        };
        workbench.document.edit("Give patterns to entries", give);
    }
    true
}
