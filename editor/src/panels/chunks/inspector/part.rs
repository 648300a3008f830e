//! The fields of a part: its shape, its place and its surface.

use chunkwright_core::check::Element;
use chunkwright_core::math::tidy_vector;
use chunkwright_core::project::{Part, Shape};
use egui::Ui;
use glam::DVec3;

use super::profile;
use crate::edit::chunks::{Prefab, elements, groups, spread};
use crate::models::MODEL_EXTENSIONS;
use crate::panels::chunks::{Chunks, OpenPrefab};
use crate::theme::icons;
use crate::views::assets;
use crate::views::form::Form;
use crate::widgets::{self, Number, Unit};
use crate::workbench::{Command, FileKind, FileRequest, Workbench};

#[derive(Clone, Copy)]
pub enum FileUse {
    Model,
    Texture,
}

impl Chunks {
    pub(super) fn part_ui(
        &mut self,
        ui: &mut Ui,
        workbench: &mut Workbench,
        open: &OpenPrefab,
        before: &Part,
        alike: &[Element],
    ) {
        let (mut part, mut form) = (before.clone(), Form::default());
        form.row(ui, "Name", "What the outliner and messages call it", |ui| widgets::text(ui, &mut part.name));
        widgets::section(ui, "Shape", |ui| self.shape(ui, &mut form, workbench, open, &mut part.shape));
        widgets::section(ui, "Place", |ui| place(ui, &mut form, &mut part));
        widgets::section(ui, "Surface", |ui| self.surface(ui, &mut form, workbench, &mut part));
        widgets::section_folded(ui, "Notes", |ui| form.notes(ui, &mut part.notes));
        open.commit(workbench, form, |chunk| spread::part(chunk, alike, before, &part));
    }

    fn shape(&mut self, ui: &mut Ui, form: &mut Form, workbench: &mut Workbench, open: &OpenPrefab, shape: &mut Shape) {
        match shape {
            Shape::Box { size } | Shape::Ramp { size } => form.vector(ui, "Size", "Across, up and along", size),
            Shape::Cylinder { radius, height } => {
                form.metres(ui, "Radius", "Half its width", radius, 0.001);
                form.metres(ui, "Height", "From end to end", height, 0.001);
            }
            Shape::Sphere { radius } => form.metres(ui, "Radius", "Half its width", radius, 0.001),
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

    fn surface(&mut self, ui: &mut Ui, form: &mut Form, workbench: &mut Workbench, part: &mut Part) {
        form.color(ui, "Colour", "It multiplies the texture, or a model's own colours", &mut part.color);
        let ask = |request| self.inspector.file = Some((workbench.dialogs.ask(request), FileUse::Texture));
        let tip = "A PNG or JPEG image that covers it";
        form.row(ui, "Texture", tip, |ui| assets::texture_field(ui, &mut part.texture, ask));
        if part.texture.is_some() && !matches!(part.shape, Shape::Model { .. }) {
            form.metres(ui, "Texture size", "The metres that one repeat covers", &mut part.texture_size, 0.01);
        }
        form.tick(ui, "Lit", "Whether light and shadow shade it. Unlit parts seem to glow.", &mut part.lit);
        let tip = "Whether it counts towards the footprint, which other chunks keep out of";
        form.tick(ui, "Solid", tip, &mut part.solid);
    }

    pub(super) fn take_chosen_file(&mut self, workbench: &mut Workbench, open: &OpenPrefab) {
        let Some((answer, purpose)) = &self.inspector.file else { return };
        let Some(path) = answer.take_one().map(|file| workbench.assets.path_for(&file)) else { return };
        open.edit(workbench, "Choose a file", |chunk| {
            for part in elements::chosen(&mut chunk.parts, Element::Part, &self.selection.to_vec()) {
                match (purpose, &mut part.shape) {
                    (FileUse::Texture, _) => part.texture = Some(path.clone()),
                    (FileUse::Model, Shape::Model { path: model }) => *model = path.clone(),
                    (FileUse::Model, _) => {}
                }
            }
        });
    }
}

fn place(ui: &mut Ui, form: &mut Form, part: &mut Part) {
    if elements::is_swept(part) {
        form.row(ui, "Left, up", "Where the cross-section lies beside the path", |ui| {
            let [left, up, _] = part.at.as_mut();
            widgets::pair(ui, Number::metres(left), Number::metres(up))
        });
        form.number(ui, "Roll", "Positive lifts the left side", Number::degrees(&mut part.roll));
    } else {
        form.vector(ui, "Position", "To the left, up and ahead", &mut part.at);
        form.angles(ui, [&mut part.yaw, &mut part.pitch, &mut part.roll]);
    }
    form.row(ui, "Scale", "Scales it along all axes alike", |ui| {
        let old = part.scale.abs().max_element();
        let set =
            |new: f64| part.scale = if old > 0.0 { tidy_vector(part.scale * new / old) } else { DVec3::splat(new) };
        ui.add(Number::with(old, set).unit(Unit::Times).at_least(0.001).drafted())
    });
    form.row(ui, "By axis", "The scale along each of its own axes. A negative one mirrors.", |ui| {
        widgets::vector(ui, &mut part.scale, Unit::Times)
    });
}
