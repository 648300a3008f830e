//! The rows of a material, for parts and for the terrain.

use chunkwright_core::project::{AssetPath, Color, Material};
use egui::Ui;

use super::assets;
use super::batch::Batch;
use crate::widgets::{self, Number};
use crate::workbench::{FileAnswer, Workbench};

type MapField = fn(&mut Material) -> &mut Option<AssetPath>;
type ShareField = fn(&mut Material) -> &mut Option<f64>;

const SHARES: [(&str, &str, f64, ShareField); 3] = [
    ("Metal", "Metal mirrors its surroundings in its own colour", 1.0, |it| &mut it.metallic),
    ("Roughness", "From a mirror at 0 % to chalk at 100 %", 0.3, |it| &mut it.roughness),
    ("Glass", "The share of light that passes through", 0.9, |it| &mut it.glass),
];
const MAPS: [(&str, &str, MapField); 4] = [
    ("Normal map", "Bumps that only the light sees, with green pointing up", |it| &mut it.normal_map),
    ("Metal map", "Its green is roughness, and its blue metal", |it| &mut it.metal_map),
    ("Occlusion map", "Dark where the sky's light does not reach", |it| &mut it.occlusion_map),
    ("Glow map", "Where it glows, and in what colour", |it| &mut it.glow_map),
];

/// The map for which a file has been asked.
#[derive(Default)]
pub struct MaterialRows(Option<(FileAnswer, MapField)>);

impl MaterialRows {
    pub fn ui<T>(
        &mut self,
        ui: &mut Ui,
        workbench: &mut Workbench,
        batch: &mut Batch<T>,
        material: fn(&mut T) -> &mut Material,
    ) {
        if let Some((file, map)) = self.0.as_ref().and_then(|(answer, map)| Some((answer.take_one()?, map))) {
            batch.items.iter_mut().for_each(|item| *map(material(item)) = Some(workbench.assets.path_for(&file)));
            batch.form.act("Choose a map", true);
        }
        widgets::section_folded(ui, "Material", |ui| {
            widgets::hint(ui, "What is not ticked stays as a model has it, and is otherwise matt.");
            for (label, tip, first, field) in SHARES {
                batch.row(
                    ui,
                    label,
                    tip,
                    |item| field(material(item)),
                    |ui, share| {
                        let tick = widgets::optional(ui, share, || first);
                        share
                            .iter_mut()
                            .fold(tick, |tick, share| tick | ui.add(Number::percent(share).range(0.0..=100.0)))
                    },
                );
            }
            batch.row(
                ui,
                "Glow",
                "The light that it gives off, also in the shade",
                |item| &mut material(item).glow,
                |ui, glow| {
                    let tick = widgets::optional(ui, glow, || Color::rgb(0xff, 0x8c, 0x1a));
                    glow.iter_mut().fold(tick, |tick, color| tick | widgets::color(ui, color))
                },
            );
            for (label, tip, field) in MAPS {
                let ask = |request| self.0 = Some((workbench.dialogs.ask(request), field));
                batch.row(ui, label, tip, |item| field(material(item)), |ui, map| assets::texture_field(ui, map, ask));
            }
        });
    }
}

/// The row that goes with a texture.
pub fn crisp<T>(ui: &mut Ui, batch: &mut Batch<T>, material: impl Fn(&mut T) -> Option<&mut Material>) {
    let tip = "Square pixels from near by, for pixel art. Without this they blend.";
    batch.some(ui, "Crisp", tip, |item| Some(&mut material(item)?.crisp), widgets::tick);
}
