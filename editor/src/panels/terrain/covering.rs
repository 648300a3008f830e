//! The rows for the material of a biome, or of cliffs.

use chunkwright_core::project::Covering;
use egui::Ui;

use crate::views::assets;
use crate::views::batch::Batch;
use crate::views::form::Form;
use crate::views::material::{self, MaterialRows};
use crate::widgets::{self, Number};
use crate::workbench::{FileAnswer, Workbench};

#[derive(Default)]
pub struct CoveringRows {
    texture: FileAnswer,
    material: MaterialRows,
}

impl CoveringRows {
    /// Choosing a texture is what gives the ground a covering.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        workbench: &mut Workbench,
        form: &mut Form,
        label: &str,
        covering: &mut Option<Covering>,
    ) {
        let mut own = covering.clone().unwrap_or_default();
        if let Some(file) = self.texture.take_one() {
            own.texture = Some(workbench.assets.path_for(&file));
            form.act("Choose a texture", true);
        }
        form.row(
            ui,
            label,
            "An image for this ground alone. It blends into its neighbours, and is not stretched on slopes.",
            |ui| assets::texture_field(ui, &mut own.texture, |request| self.texture = workbench.dialogs.ask(request)),
        );
        let is_taken_off = own.texture.is_none() && covering.as_ref().is_some_and(|before| before.texture.is_some());
        if is_taken_off || covering.is_none() && own.texture.is_none() {
            return *covering = None;
        }
        ui.push_id(label, |ui| {
            form.number(
                ui,
                "Repeat",
                "The metres that one repeat of the image covers",
                Number::metres(&mut own.texture_size).range(0.01..=1e5),
            );
            form.row(ui, "Tint", "It multiplies the texture", |ui| widgets::color(ui, &mut own.color));
            let mut batch = Batch { items: vec![own], form: std::mem::take(form) };
            material::crisp(ui, &mut batch, |it| Some(&mut it.material));
            self.material.ui(ui, workbench, &mut batch, |it| &mut it.material);
            (*covering, *form) = (batch.items.pop(), batch.form);
        });
    }
}
