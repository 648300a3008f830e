//! The inspector's page for colours, texture, water and sun.

use chunkwright_core::project::{Color, Terrain};
use egui::Ui;

use crate::views::assets;
use crate::views::batch::Batch;
use crate::views::form::Form;
use crate::views::material::{self, MaterialRows};
use crate::widgets::{self, Number, Unit};
use crate::workbench::{FileAnswer, Workbench};

const ROCK: Color = Color::rgb(0x85, 0x7c, 0x72);

#[derive(Default)]
pub struct LookPage {
    texture: FileAnswer,
    material: MaterialRows,
    cliffs: super::covering::CoveringRows,
}

impl LookPage {
    pub fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let project = workbench.project();
        let (mut terrain, mut look, mut form) = (project.terrain.clone(), project.look.clone(), Form::default());
        widgets::section(ui, "Surface", |ui| {
            surface(ui, &mut form, &mut terrain);
            self.texture(ui, &mut form, &mut terrain, workbench);
        });
        let mut ground = Batch { items: vec![terrain.surface.clone()], form };
        material::crisp(ui, &mut ground, |it| it.texture.is_some().then_some(&mut it.material));
        self.material.ui(ui, workbench, &mut ground, |it| &mut it.material);
        (terrain.surface, form) = (ground.items.remove(0), ground.form);
        widgets::section(ui, "Steep ground", |ui| {
            cliffs(ui, &mut form, &mut terrain);
            self.cliffs.ui(ui, workbench, &mut form, "Cliff texture", &mut terrain.surface.cliff_covering);
        });
        widgets::section(ui, "Sea", |ui| water(ui, &mut form, &mut terrain));
        widgets::section(ui, "Sun", |ui| {
            form.row(ui, "Sun height", "Above the horizon. A low sun shows every bump. The run shares it.", |ui| {
                widgets::slider(ui, Number::degrees(&mut look.sun_pitch).range(-90.0..=90.0), 2.0..=90.0)
            });
            form.row(ui, "Sun direction", "Where the sun stands. The run shares it.", |ui| {
                widgets::slider(ui, Number::degrees(&mut look.sun_yaw).range(-360.0..=360.0), -180.0..=180.0)
            });
        });
        form.commit(&mut workbench.document, |project| (project.terrain, project.look) = (terrain, look));
    }

    fn texture(&mut self, ui: &mut Ui, form: &mut Form, terrain: &mut Terrain, workbench: &mut Workbench) {
        let surface = &mut terrain.surface;
        if let Some(file) = self.texture.take_one() {
            surface.texture = Some(workbench.assets.path_for(&file));
            form.act("Choose a texture", true);
        }
        form.row(ui, "Texture", "An image that covers the ground. The colours above tint it.", |ui| {
            assets::texture_field(ui, &mut surface.texture, |request| self.texture = workbench.dialogs.ask(request))
        });
        if surface.texture.is_some() || surface.material.maps().next().is_some() {
            let size = Number::metres(&mut surface.texture_size).range(0.01..=1e5);
            form.number(ui, "Texture size", "The metres that one repeat of the image covers", size);
        }
    }
}

fn surface(ui: &mut Ui, form: &mut Form, terrain: &mut Terrain) {
    form.tick(ui, "Lit", "Whether sun and shadow shade the ground", &mut terrain.surface.lit);
    let tip = "The ground's colour. White leaves biome colours and texture as they are.";
    form.color(ui, "Base colour", tip, &mut terrain.surface.color);
    form.tick(ui, "Biome colours", "Paint the ground in the colours of its biomes", &mut terrain.surface.biome_colors);
    if !terrain.surface.biome_colors {
        return;
    }
    form.row(ui, "Blend", "How far one biome's colour runs into the next", |ui| {
        widgets::slider(ui, Number::percent(&mut terrain.surface.blend).range(0.0..=25.0), 0.0..=25.0)
    });
}

fn cliffs(ui: &mut Ui, form: &mut Form, terrain: &mut Terrain) {
    form.row(ui, "Cliffs", "Give steep ground a colour of its own", |ui| {
        let tick = widgets::optional(ui, &mut terrain.surface.cliff, || ROCK);
        terrain.surface.cliff.iter_mut().fold(tick, |tick, color| tick | widgets::color(ui, color))
    });
    if terrain.surface.cliff.is_some() || terrain.surface.cliff_covering.is_some() {
        form.row(ui, "Cliff slope", "Ground steeper than this is a cliff", |ui| {
            widgets::slider(ui, Number::degrees(&mut terrain.surface.cliff_slope).range(0.0..=90.0), 0.0..=90.0)
        });
    }
}

fn water(ui: &mut Ui, form: &mut Form, terrain: &mut Terrain) {
    form.tick(ui, "Water", "A level sheet over the low ground", &mut terrain.water.enabled);
    if !terrain.water.enabled {
        return;
    }
    form.row(ui, "Water level", "As a share of the amplitude", |ui| {
        widgets::slider(ui, Number::percent(&mut terrain.water.level), 0.0..=100.0)
    });
    form.color(ui, "Water colour", "The ground shows through it", &mut terrain.water.color);
    form.row(ui, "Opacity", "How much of the ground the water hides", |ui| {
        let alpha = &mut terrain.water.color.0[3];
        let opacity =
            Number::with((f64::from(*alpha) / 2.55).round(), |percent| *alpha = (percent * 2.55).round() as u8);
        widgets::slider(ui, opacity.unit(Unit::Percent).range(0.0..=100.0), 0.0..=100.0)
    });
}
