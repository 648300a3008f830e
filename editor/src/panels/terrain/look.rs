//! The inspector's page for colours, texture, water and sun.

use chunkwright_core::project::Color;
use egui::{Label, Ui};

use super::form::{self, Form};
use crate::theme::icons;
use crate::widgets::{self, Number, Unit};
use crate::workbench::{FileAnswer, FileKind, FileRequest, Workbench};

const ROCK: Color = Color::rgb(0x85, 0x7c, 0x72);

#[derive(Default)]
pub struct LookPage {
    texture: FileAnswer,
}

impl LookPage {
    pub fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let mut form = Form::new(&workbench.document);
        widgets::section(ui, "Surface", |ui| {
            surface(ui, &mut form);
            self.texture(ui, &mut form, workbench);
        });
        widgets::section(ui, "Sea", |ui| water(ui, &mut form));
        widgets::section(ui, "Sun", |ui| {
            form.row(
                ui,
                "Sun height",
                "Above the horizon. A low sun shows every bump. The run shares it.",
                |ui, it| form::slider(ui, &mut it.look.sun_pitch, Unit::Degrees, 2.0..=90.0, -90.0..=90.0),
            );
            form.row(ui, "Sun direction", "Where the sun stands. The run shares it.", |ui, it| {
                form::slider(ui, &mut it.look.sun_yaw, Unit::Degrees, -180.0..=180.0, -360.0..=360.0)
            });
        });
        form.commit(&mut workbench.document);
    }

    fn texture(&mut self, ui: &mut Ui, form: &mut Form, workbench: &mut Workbench) {
        if let Some(file) = self.texture.take_one() {
            form.act("Choose a texture", |project| {
                project.terrain.surface.texture = Some(workbench.assets.path_for(&file))
            });
        }
        let mut is_removed = false;
        form.row(ui, "Texture", "An image that covers the ground. The colours above tint it.", |ui, it| {
            let Some(path) = &it.terrain.surface.texture else {
                let button = widgets::button(ui, icons::ICON_IMAGE, "Choose…", "Choose a PNG or JPEG image");
                if button.clicked() {
                    let request = FileRequest::new("Choose a texture", FileKind::Open);
                    self.texture = workbench.dialogs.ask(request.extensions(&["png", "jpg", "jpeg"]));
                }
                return button;
            };
            is_removed = widgets::icon_button(ui, icons::ICON_CLOSE, "Remove the texture").clicked();
            ui.add(Label::new(path.as_str().rsplit('/').next().unwrap_or_default()).truncate())
        });
        if is_removed {
            form.act("Remove the texture", |project| project.terrain.surface.texture = None);
        }
        if form.project.terrain.surface.texture.is_some() {
            form.row(ui, "Texture size", "The metres that one repeat of the image covers", |ui, it| {
                ui.add(Number::new(&mut it.terrain.surface.texture_size).unit(Unit::Metres).range(0.01..=1e5))
            });
        }
    }
}

fn surface(ui: &mut Ui, form: &mut Form) {
    form.row(ui, "Lit", "Whether sun and shadow shade the ground", |ui, it| {
        widgets::tick(ui, &mut it.terrain.surface.lit)
    });
    form.row(
        ui,
        "Base colour",
        "The ground's colour. White leaves biome colours and texture as they are.",
        |ui, it| widgets::color(ui, &mut it.terrain.surface.color),
    );
    form.row(ui, "Biome colours", "Paint the ground in the colours of its biomes", |ui, it| {
        widgets::tick(ui, &mut it.terrain.surface.biome_colors)
    });
    if !form.project.terrain.surface.biome_colors {
        return;
    }
    form.row(ui, "Blend", "How far one biome's colour runs into the next", |ui, it| {
        form::share(ui, &mut it.terrain.surface.blend, 0.25)
    });
    form.row(ui, "Cliffs", "Give steep ground a colour of its own", |ui, it| {
        let tick = widgets::optional(ui, &mut it.terrain.surface.cliff, || ROCK);
        it.terrain.surface.cliff.iter_mut().fold(tick, |tick, color| tick | widgets::color(ui, color))
    });
    if form.project.terrain.surface.cliff.is_some() {
        form.row(ui, "Cliff slope", "Ground steeper than this is a cliff", |ui, it| {
            form::slider(ui, &mut it.terrain.surface.cliff_slope, Unit::Degrees, 0.0..=90.0, 0.0..=90.0)
        });
    }
}

fn water(ui: &mut Ui, form: &mut Form) {
    form.row(ui, "Water", "A level sheet over the low ground", |ui, it| {
        widgets::tick(ui, &mut it.terrain.water.enabled)
    });
    if !form.project.terrain.water.enabled {
        return;
    }
    form.row(ui, "Water level", "As a share of the amplitude", |ui, it| {
        form::share(ui, &mut it.terrain.water.level, 1.0)
    });
    form.row(ui, "Water colour", "The ground shows through it", |ui, it| {
        widgets::color(ui, &mut it.terrain.water.color)
    });
    form.row(ui, "Opacity", "How much of the ground the water hides", |ui, it| {
        let alpha = &mut it.terrain.water.color.0[3];
        let mut opacity = (f64::from(*alpha) / 2.55).round() / 100.0;
        let response = form::share(ui, &mut opacity, 1.0);
        *alpha = if response.changed() { (opacity * 255.0).round() as u8 } else { *alpha };
        response
    });
}
