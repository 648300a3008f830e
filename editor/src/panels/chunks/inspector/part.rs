//! The fields of a part: its shape, its place and its surface.

use chunkwright_core::check::Element;
use chunkwright_core::math::tidy_vector;
use chunkwright_core::project::{AssetPath, Part, Shape};
use egui::{Button, Response, Ui, vec2};
use glam::DVec3;

use super::{Form, changed_if, profile, spread};
use crate::edit::chunks::{Prefab, elements, groups};
use crate::panels::chunks::{Chunks, Stage};
use crate::theme::{ROW_HEIGHT, icons};
use crate::widgets::{self, Number, Unit};
use crate::workbench::{Command, FileKind, FileRequest, Workbench};

#[derive(Clone, Copy)]
pub enum FileUse {
    Model,
    Texture,
}

fn file_button(ui: &mut Ui, path: Option<&AssetPath>, width: f32) -> Response {
    ui.add_sized(vec2(width, ROW_HEIGHT), Button::new(path.map_or("Choose…", elements::file_name)).truncate())
}

impl Chunks {
    pub(super) fn part_ui(
        &mut self,
        ui: &mut Ui,
        workbench: &mut Workbench,
        stage: &Stage,
        before: &Part,
        alike: &[Element],
    ) {
        let (mut part, mut form) = (before.clone(), Form::default());
        form.row(ui, "Name", "What the outliner and messages call it", |ui| widgets::text(ui, &mut part.name));
        widgets::section(ui, "Shape", |ui| self.shape(ui, &mut form, workbench, stage, &mut part.shape));
        widgets::section(ui, "Place", |ui| place(ui, &mut form, &mut part));
        widgets::section(ui, "Surface", |ui| self.surface(ui, &mut form, workbench, &mut part));
        widgets::section_folded(ui, "Notes", |ui| form.notes(ui, &mut part.notes));
        let Some(step) = form.step() else { return };
        stage.edit_live(workbench, &step, |chunk| {
            for target in elements::chosen(&mut chunk.parts, Element::Part, alike) {
                spread!(before => part, target; name, at.x, at.y, at.z, yaw, pitch, roll, scale.x, scale.y, scale.z);
                spread!(before => part, target; color, texture, texture_size, lit, solid, notes);
                spread_shape(&before.shape, &part.shape, &mut target.shape);
            }
        });
    }

    fn shape(&mut self, ui: &mut Ui, form: &mut Form, workbench: &mut Workbench, stage: &Stage, shape: &mut Shape) {
        match shape {
            Shape::Box { size } | Shape::Ramp { size } => form.vector(ui, "Size", "Across, up and along", size),
            Shape::Cylinder { radius, height } => {
                form.metres(ui, "Radius", "Half its width", radius, 0.001);
                form.metres(ui, "Height", "From end to end", height, 0.001);
            }
            Shape::Sphere { radius } => form.metres(ui, "Radius", "Half its width", radius, 0.001),
            Shape::Model { path } => form.row(ui, "Model", &format!("{path}\nClick to use another file."), |ui| {
                let button = file_button(ui, Some(path), ui.available_width());
                if button.clicked() {
                    self.ask_for_file(workbench, FileUse::Model);
                }
                button
            }),
            Shape::Chunk { id } => {
                form.row(ui, "Chunk", "The chunk that is placed here. Editing it changes every placing.", |ui| {
                    widgets::choice(ui, id, groups::placeable(&stage.project, &stage.prefab))
                });
                ui.horizontal(|ui| {
                    let open = widgets::button(ui, icons::ICON_EDIT, "Open", "Edit that chunk (double-click it)");
                    if open.clicked() && stage.project.chunks.contains(id) {
                        self.open(Prefab::Chunk(id.clone()));
                    }
                    workbench.commands.button(ui, Command::Unpack);
                });
            }
            Shape::Sweep { profile, exit, from, to } => {
                profile::fields(ui, form, profile, &stage.paths.runner, self.view.settings.snapping);
                if stage.chunk.exits.len() > 1 || *exit > 0 {
                    form.row(ui, "To exit", "The branch that it follows", |ui| {
                        widgets::choice(ui, exit, 0..stage.chunk.exits.len() as u32)
                    });
                }
                let length = stage.paths.to_exit(*exit).length();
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
        form.row(ui, "Colour", "It multiplies the texture, or a model's own colours", |ui| {
            widgets::color(ui, &mut part.color)
        });
        form.row(ui, "Texture", "A PNG or JPEG image that covers it", |ui| {
            let room = ui.available_width() - if part.texture.is_some() { ROW_HEIGHT + 10.0 } else { 0.0 };
            let button = file_button(ui, part.texture.as_ref(), room);
            if button.clicked() {
                self.ask_for_file(workbench, FileUse::Texture);
            }
            let removed =
                part.texture.take_if(|_| widgets::icon_button(ui, icons::ICON_CLOSE, "Remove the texture").clicked());
            changed_if(button, removed.is_some())
        });
        if part.texture.is_some() && !matches!(part.shape, Shape::Model { .. }) {
            form.metres(ui, "Texture size", "The metres that one repeat covers", &mut part.texture_size, 0.01);
        }
        form.tick(ui, "Lit", "Whether light and shadow shade it. Unlit parts seem to glow.", &mut part.lit);
        form.tick(
            ui,
            "Solid",
            "Whether it counts towards the footprint, which other chunks keep out of",
            &mut part.solid,
        );
    }

    fn ask_for_file(&mut self, workbench: &mut Workbench, purpose: FileUse) {
        let request = match purpose {
            FileUse::Model => FileRequest::new("Choose a model", FileKind::Open).extensions(&["glb", "gltf", "obj"]),
            FileUse::Texture => {
                FileRequest::new("Choose a texture", FileKind::Open).extensions(&["png", "jpg", "jpeg"])
            }
        };
        self.inspector.file = Some((workbench.dialogs.ask(request), purpose));
    }

    pub(super) fn take_chosen_file(&mut self, workbench: &mut Workbench, stage: &Stage) {
        let Some((answer, purpose)) = &self.inspector.file else { return };
        let Some(path) = answer.take_one().map(|file| workbench.assets.path_for(&file)) else { return };
        stage.edit(workbench, "Choose a file", |chunk| {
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
            widgets::pair(ui, Number::new(left).unit(Unit::Metres), Number::new(up).unit(Unit::Metres))
        });
        form.row(ui, "Roll", "Positive lifts the left side", |ui| {
            ui.add(Number::new(&mut part.roll).unit(Unit::Degrees))
        });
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

fn spread_shape(before: &Shape, after: &Shape, target: &mut Shape) {
    match (before, after, target) {
        (
            Shape::Box { size: old } | Shape::Ramp { size: old },
            Shape::Box { size: new } | Shape::Ramp { size: new },
            Shape::Box { size } | Shape::Ramp { size },
        ) => {
            spread!(old => new, size; x, y, z);
        }
        // The branches of a fork share a cross-section, but each keeps its exit.
        (Shape::Sweep { profile: old, .. }, Shape::Sweep { profile: new, .. }, Shape::Sweep { profile, .. })
            if old != new =>
        {
            profile.clone_from(new);
        }
        (_, _, target) if before != after && std::mem::discriminant(target) == std::mem::discriminant(after) => {
            target.clone_from(after)
        }
        _ => {}
    }
}
