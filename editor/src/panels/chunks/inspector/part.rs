//! The fields of a part: its shape, its place and its surface.

use chunkwright_core::check::Element;
use chunkwright_core::math::{tidy, tidy_vector};
use chunkwright_core::project::{Part, Shape};
use egui::Ui;
use glam::DVec3;

use super::profile;
use crate::edit::chunks::{Prefab, elements, groups};
use crate::models::MODEL_EXTENSIONS;
use crate::panels::chunks::{Chunks, OpenPrefab};
use crate::theme::icons;
use crate::views::assets;
use crate::views::batch::Batch;
use crate::views::form::Form;
use crate::views::{material, runner};
use crate::widgets::{self, Number, Unit};
use crate::workbench::{Command, FileKind, FileRequest, Workbench};

#[derive(Clone, Copy)]
pub enum FileUse {
    Model,
    Texture,
}

impl Chunks {
    pub(super) fn part_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, alike: &[Element]) {
        let mut parts = super::copies(&open.chunk.parts, alike);
        parts.row(ui, "Name", "What the outliner and messages call it", |part| &mut part.name, widgets::text);
        widgets::section(ui, "Shape", |ui| {
            sizes(ui, &mut parts);
            let (before, mut shape) = (parts.items[0].shape.clone(), parts.items[0].shape.clone());
            self.shape(ui, &mut parts.form, workbench, open, &mut shape);
            parts.items.iter_mut().for_each(|part| elements::reshape(&mut part.shape, &before, &shape));
            let clips = workbench.assets.clip_names(&parts.items[0]);
            parts.some(
                ui,
                "Animation",
                "The clip that plays over and over",
                |it| (it.shape == shape && !clips.is_empty()).then_some(&mut it.animation),
                |ui, animation| runner::clip_field(ui, animation, &clips),
            );
            if parts.items.len() > 1 && matches!(shape, Shape::Model { .. } | Shape::Chunk { .. } | Shape::Sweep { .. })
            {
                widgets::hint(ui, "This is the shape of the last one selected. A change goes to all of its sort.");
            }
        });
        widgets::section(ui, "Place", |ui| place(ui, &mut parts));
        widgets::section(ui, "Surface", |ui| self.surface(ui, workbench, &mut parts));
        self.inspector.material.ui(ui, workbench, &mut parts, |part| &mut part.material);
        parts.notes(ui, |part| &mut part.notes);
        super::store(workbench, open, parts, alike, |chunk| &mut chunk.parts);
    }

    fn shape(&mut self, ui: &mut Ui, form: &mut Form, workbench: &mut Workbench, open: &OpenPrefab, shape: &mut Shape) {
        match shape {
            Shape::Model { path } => form.row(ui, "Model", &format!("{path}\nClick to use another file."), |ui| {
                let button = assets::file_button(ui, Some(path));
                if button.clicked() {
                    let request = FileRequest::new("Choose a model", FileKind::Open).extensions(MODEL_EXTENSIONS);
                    self.inspector.file = Some((workbench.dialogs.ask(request), FileUse::Model));
                }
                button
            }),
            Shape::Chunk { id } => {
                form.row(ui, "Chunk", "The chunk that is placed here. Editing it changes every placing.", |ui| {
                    widgets::choice(ui, id, groups::placeable(&open.project, &open.prefab))
                });
                ui.horizontal(|ui| {
                    let button = widgets::button(ui, icons::ICON_EDIT, "Open", "Edit that chunk (double-click it)");
                    if button.clicked() && open.project.chunks.contains(id) {
                        self.open(Prefab::Chunk(id.clone()));
                    }
                    workbench.commands.button(ui, Command::Unpack);
                });
            }
            Shape::Sweep { profile, exit, from, to } => {
                profile::fields(ui, form, profile, &open.paths.runner, self.view.settings.snapping);
                if open.chunk.exits.len() > 1 || *exit > 0 {
                    form.row(ui, "To exit", "The branch that it follows", |ui| {
                        widgets::choice(ui, exit, 0..open.chunk.exits.len() as u32)
                    });
                }
                let length = open.paths.to_exit(*exit).length();
                form.row(ui, "From, to", "Metres along the path. An end at the exit moves with it.", |ui| {
                    let last = Number::with(to.unwrap_or(length), |end| *to = (end < length - 1e-3).then_some(end));
                    let [first, last] = [Number::new(from), last].map(|end| end.unit(Unit::Metres).range(0.0..=length));
                    widgets::span(ui, first, last)
                });
            }
            _ => {}
        }
    }

    fn surface(&mut self, ui: &mut Ui, workbench: &mut Workbench, parts: &mut Batch<Part>) {
        parts.row(
            ui,
            "Colour",
            "It multiplies the texture, or a model's own colours",
            |part| &mut part.color,
            widgets::color,
        );
        let ask = |request| self.inspector.file = Some((workbench.dialogs.ask(request), FileUse::Texture));
        let tip = "An image that covers it";
        parts.row(ui, "Texture", tip, |part| &mut part.texture, |ui, texture| assets::texture_field(ui, texture, ask));
        let repeats =
            |part: &Part| part.texture.is_some() && !matches!(part.shape, Shape::Model { .. } | Shape::Sprite { .. });
        let tip = "The metres that one repeat covers";
        parts.some(
            ui,
            "Texture size",
            tip,
            |it| repeats(it).then_some(&mut it.texture_size),
            |ui, size| ui.add(Number::metres(size).at_least(0.01)),
        );
        material::crisp(ui, parts, |it| {
            let has_images = it.asset_paths().next().is_some();
            has_images.then_some(&mut it.material)
        });
        parts.tick(ui, "Lit", "Whether light and shadow shade it. Unlit parts seem to glow.", |part| &mut part.lit);
        parts.tick(ui, "Solid", "Whether it counts towards the footprint, which other chunks keep out of", |part| {
            &mut part.solid
        });
    }

    pub(super) fn take_chosen_file(&mut self, workbench: &mut Workbench, open: &OpenPrefab) {
        let Some((answer, purpose)) = &self.inspector.file else { return };
        let Some(path) = answer.take_one().map(|file| workbench.assets.path_for(&file)) else { return };
        let pixels = matches!(purpose, FileUse::Texture)
            .then(|| workbench.assets.texture(&path).ok())
            .flatten()
            .map(|image| image.size);
        open.edit(workbench, "Choose a file", |chunk| {
            for part in elements::chosen(&mut chunk.parts, Element::Part, &self.selection.to_vec()) {
                match (purpose, &mut part.shape) {
                    (FileUse::Texture, Shape::Sprite { size }) => {
                        size.x = pixels
                            .map_or(size.x, |[width, height]| tidy(size.y * f64::from(width) / f64::from(height)));
                        part.texture = Some(path.clone());
                    }
                    (FileUse::Texture, _) => part.texture = Some(path.clone()),
                    (FileUse::Model, Shape::Model { path: model }) => *model = path.clone(),
                    (FileUse::Model, _) => {}
                }
            }
        });
    }
}

fn sizes(ui: &mut Ui, parts: &mut Batch<Part>) {
    let length = |ui: &mut Ui, metres: &mut f64| ui.add(Number::metres(metres).at_least(0.001));
    parts.vector(ui, "Size", "Across, up and along", Unit::Metres, |part| match &mut part.shape {
        Shape::Box { size } | Shape::Ramp { size } => Some(size),
        _ => None,
    });
    parts.numbers(
        ui,
        "Width, height",
        "Along the path, and up",
        |it| if let Shape::Sprite { size } = &mut it.shape { Some([&mut size.x, &mut size.y]) } else { None },
        |it| Number::metres(it).at_least(0.001),
    );
    fn radius(part: &mut Part) -> Option<&mut f64> {
        if let Shape::Cylinder { radius, .. } | Shape::Sphere { radius } = &mut part.shape {
            Some(radius)
        } else {
            None
        }
    }
    parts.some(ui, "Radius", "Half its width", radius, length);
    parts.some(
        ui,
        "Height",
        "From end to end",
        |it| if let Shape::Cylinder { height, .. } = &mut it.shape { Some(height) } else { None },
        length,
    );
}

fn place(ui: &mut Ui, parts: &mut Batch<Part>) {
    let tip = "Where the cross-section lies beside the path";
    parts.numbers(
        ui,
        "Left, up",
        tip,
        |it| elements::is_swept(it).then_some([&mut it.at.x, &mut it.at.y]),
        |it| Number::metres(it),
    );
    parts.numbers(
        ui,
        "Roll",
        "Positive lifts the left side",
        |it| elements::is_swept(it).then_some([&mut it.roll]),
        |it| Number::degrees(it),
    );
    parts.vector(ui, "Position", "To the left, up and ahead", Unit::Metres, |it| {
        (!elements::is_swept(it)).then_some(&mut it.at)
    });
    parts.angles(ui, |it| (!elements::is_swept(it)).then_some([&mut it.yaw, &mut it.pitch, &mut it.roll]));
    let largest = |part: &Part| part.scale.abs().max_element();
    let set = |part: &mut Part, new: f64| {
        part.scale = if largest(part) > 0.0 { tidy_vector(part.scale * new / largest(part)) } else { DVec3::splat(new) }
    };
    parts.derived(ui, ("Scale", "Scales it along all axes alike"), largest, set, |ui, scale| {
        ui.add(Number::new(scale).unit(Unit::Times).at_least(0.001).drafted())
    });
    let tip = "The scale along each of its own axes. A negative one mirrors.";
    parts.vector(ui, "By axis", tip, Unit::Times, |part| Some(&mut part.scale));
}
