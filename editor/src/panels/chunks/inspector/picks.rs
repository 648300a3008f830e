//! Pick-one groups: their variants, weights and points.

use chunkwright_core::project::{GroupId, Variants};
use egui::Ui;

use crate::edit::chunks::picks;
use crate::edit::references;
use crate::panels::chunks::{Chunks, OpenPrefab};
use crate::theme::icons;
use crate::views::form::Form;
use crate::widgets::{self, Number, from_the_right};
use crate::workbench::{Command, Workbench};

impl Chunks {
    pub(super) fn picks_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab) {
        widgets::section(ui, "Pick-one groups", |ui| {
            if open.chunk.pick_one.is_empty() {
                widgets::hint(ui, "Select spawn points of which exactly one should appear.");
            }
            for (position, (group, variants)) in open.chunk.pick_one.iter().enumerate() {
                ui.push_id(position, |ui| self.group_ui(ui, workbench, open, group, variants));
                ui.separator();
            }
            ui.horizontal(|ui| {
                workbench.commands.button(ui, Command::PickOne);
                workbench.commands.icon_button(ui, Command::Reroll);
            });
        });
    }

    fn group_ui(
        &mut self,
        ui: &mut Ui,
        workbench: &mut Workbench,
        open: &OpenPrefab,
        group: &GroupId,
        variants: &Variants,
    ) {
        from_the_right(ui, |ui| {
            if widgets::icon_button(ui, icons::ICON_ADD, "Add a variant, of the selected points or of nothing")
                .clicked()
            {
                open.edit(workbench, "Add variant", |chunk| picks::add_variant(chunk, group, &self.selection.to_vec()));
            }
            let rename =
                |name: &str| open.edit(workbench, "Rename group", |it| references::rename_group(it, group, name));
            widgets::name_field(ui, group.as_str(), |name| open.chunk.pick_one.contains(name), rename);
        });
        let total: f64 = variants.values().sum();
        for (variant, &weight) in variants.iter() {
            from_the_right(ui, |ui| {
                if widgets::icon_button(ui, icons::ICON_CLOSE, "Remove the variant, and keep its points").clicked() {
                    open.edit(workbench, "Remove variant", |chunk| references::delete_variant(chunk, group, variant));
                }
                let members = picks::members(&open.chunk, group, variant);
                let count = egui::Button::new(format!("{} pt", members.len())).frame_when_inactive(false);
                if ui.add_sized([40.0, 22.0], count).on_hover_text("Select its spawn points").clicked() {
                    self.selection.set(members);
                }
                let share = if total > 0.0 { weight / total * 100.0 } else { 0.0 };
                ui.add_sized([40.0, 22.0], egui::Label::new(egui::RichText::new(format!("{share:.0} %")).weak()));
                let (mut weight, mut form) = (weight, Form::default());
                let field = ui.add(Number::new(&mut weight).at_least(0.0).width(48.0));
                let field = widgets::named(field, &format!("Weight of {variant}"));
                form.act("Edit weight", field.on_hover_text("Its weight among the variants").changed());
                open.commit(workbench, form, |chunk| {
                    chunk.pick_one.get_mut(group).into_iter().for_each(|all| all.insert(variant.clone(), weight))
                });
                let rename = |name: &str| {
                    open.edit(workbench, "Rename variant", |it| references::rename_variant(it, group, variant, name))
                };
                widgets::name_field(ui, variant.as_str(), |name| variants.contains(name), rename);
            });
        }
    }
}
