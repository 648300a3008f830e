//! Aligning the selection, and repeating it along the path.

use egui::Ui;

use crate::edit::chunks::arrange::{self, MOST_REPEATS, Side};
use crate::panels::chunks::{Chunks, OpenPrefab};
use crate::theme::{self, icons};
use crate::widgets::{self, Number};
use crate::workbench::{Command, Workbench};

type Choice = (Side, theme::Icon, &'static str);

/// For X, Y and Z, as seen from behind the runner or, for Z, from above.
const ALIGNMENTS: [(&str, [Choice; 3]); 3] = [
    (
        "Align across",
        [
            (Side::High, icons::ICON_ALIGN_HORIZONTAL_LEFT, "Align left sides"),
            (Side::Middle, icons::ICON_ALIGN_HORIZONTAL_CENTER, "Align middles across"),
            (Side::Low, icons::ICON_ALIGN_HORIZONTAL_RIGHT, "Align right sides"),
        ],
    ),
    (
        "Align heights",
        [
            (Side::Low, icons::ICON_ALIGN_VERTICAL_BOTTOM, "Align bottoms"),
            (Side::Middle, icons::ICON_ALIGN_VERTICAL_CENTER, "Align middle heights"),
            (Side::High, icons::ICON_ALIGN_VERTICAL_TOP, "Align tops"),
        ],
    ),
    (
        "Align along",
        [
            (Side::Low, icons::ICON_ALIGN_VERTICAL_BOTTOM, "Align near ends"),
            (Side::Middle, icons::ICON_ALIGN_VERTICAL_CENTER, "Align middles along"),
            (Side::High, icons::ICON_ALIGN_VERTICAL_TOP, "Align far ends"),
        ],
    ),
];

impl Chunks {
    pub(super) fn arrange_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab) {
        let (can_align, can_repeat) =
            (self.selection.len() > 1, workbench.commands.is_enabled(Command::RepeatAlongPath));
        if !can_align && !can_repeat {
            return;
        }
        widgets::section(ui, "Arrange", |ui| {
            for (axis, (label, choices)) in ALIGNMENTS.into_iter().enumerate().filter(|_| can_align) {
                widgets::row(ui, label, "Lines the selection up", |ui| {
                    for (side, icon, tip) in choices {
                        if widgets::icon_button(ui, icon, tip).clicked() {
                            let items: Vec<_> = self
                                .selection
                                .iter()
                                .filter_map(|element| Some((element, open.bounds(element)?)))
                                .collect();
                            open.edit(workbench, tip, |chunk| arrange::align(chunk, &open.project, &items, axis, side));
                        }
                    }
                    ui.label("")
                });
            }
            if can_repeat {
                self.repeat_ui(ui, workbench);
            }
        });
    }

    fn repeat_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let repeat = &mut self.repeat;
        widgets::row(ui, "Repeat every", "The distance from copy to copy", |ui| {
            ui.add(Number::metres(&mut repeat.spacing).at_least(0.1))
        });
        widgets::row(ui, "Copies", "How many to add", |ui| {
            let mut fills = repeat.copies.is_none();
            let response = ui.checkbox(&mut fills, "To the exit");
            repeat.copies = (!fills).then(|| repeat.copies.unwrap_or(3));
            if let Some(copies) = &mut repeat.copies {
                widgets::named(ui.add(Number::new(copies).range(1..=MOST_REPEATS)), "Number of copies");
            }
            response
        });
        workbench.commands.button(ui, Command::RepeatAlongPath);
    }
}
