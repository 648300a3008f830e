//! Placing chunks and props on the ground by hand.

use chunkwright_core::limits::{SCALE, TERRAIN_LANDMARKS};
use chunkwright_core::math::{Pose, tidy};
use chunkwright_core::project::{Landmark, Subject};
use chunkwright_core::terrain::Ground;
use egui::{Button, Stroke, Ui};
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use super::brush::centimetres;
use crate::edit::chunks::Prefab;
use crate::scene::{self, Depth, DrawList, Style, Viewport, scaled};
use crate::theme::{self, icons};
use crate::views::form::Form;
use crate::views::gizmo::{self, Handles, Pull, TransformGizmo};
use crate::views::picker::{self, Picks, Share};
use crate::widgets::{self, Number, Unit};
use crate::workbench::{Command, Workbench};

const HANDLES: [(Handles, &str, &str); 3] = [
    (Handles::Move, "Move", "Drag an arrow or a square. It stays on the ground."),
    (Handles::Rotate, "Rotate", "Drag a ring"),
    (Handles::Scale, "Scale", "Drag an arm or the ring"),
];

#[derive(Default)]
pub struct Landmarks {
    /// What the next click on the ground places.
    stamp: Option<Subject>,
    /// A position in the terrain's landmarks.
    pub selected: Option<usize>,
    handles: Handles,
    gizmo: TransformGizmo,
    /// The selected one and its pivot, as they were when the drag began.
    held: Option<(Landmark, Pose)>,
}

fn pose(ground: &Ground, landmark: &Landmark) -> Pose {
    Pose::new(landmark.at.extend(ground.height_at(landmark.at) + landmark.lift).xzy(), landmark.rotation())
}

fn figure(workbench: &Workbench, subject: &Subject) -> std::sync::Arc<scene::Figure> {
    let subject = match subject {
        Subject::Chunk(id) => scene::Subject::Chunk(id.clone()),
        _ => scene::Subject::Prop(subject.name().into()),
    };
    workbench.figures.get(workbench.document.project(), &workbench.assets, subject)
}

impl Landmarks {
    /// The inspector's page. Returns the place of one that the designer wants to see.
    pub fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) -> Option<DVec2> {
        let project = workbench.project();
        let (mut all, mut form) = (project.terrain.landmarks.clone(), Form::default());
        let add = |ui: &mut Ui| {
            widgets::button(ui, icons::ICON_ADD, "Place a chunk or prop", "Choose one, then click on the ground")
        };
        let button = ui.add_enabled(all.len() < TERRAIN_LANDMARKS, add);
        if let Some(prefab) =
            picker::menu(&button, workbench, Picks::One, Prefab::all(&project), |_| Share::None, |_| {})
        {
            self.stamp = Some(match prefab {
                Prefab::Chunk(id) => Subject::Chunk(id),
                Prefab::Prop(id) => Subject::Prop(id),
            });
            workbench.commands.send(Command::PlaceLandmarks);
        }
        widgets::hint(
            ui,
            match &self.stamp {
                Some(subject) => format!("Click where “{}” should stand. With Shift, go on placing.", subject.name()),
                None => "What you place stays on the ground, however you shape it.".to_owned(),
            },
        );
        if let Some(landmark) = self.selected.and_then(|index| all.get_mut(index)) {
            widgets::section(ui, "Selected", |ui| {
                widgets::segments(ui, &mut self.handles, &HANDLES);
                rows(ui, &mut form, landmark);
            });
        }
        let mut wanted = None;
        widgets::visible_rows(ui, all.len(), |ui, index| {
            let Some(Landmark { subject, at, .. }) = project.terrain.landmarks.get(index) else { return };
            widgets::from_the_right(ui, |ui| {
                if form.act(
                    "Remove a landmark",
                    widgets::icon_button(ui, icons::ICON_DELETE, "Take this off the terrain").clicked(),
                ) {
                    all.remove(index);
                    self.selected = None;
                }
                let line = Button::selectable(self.selected == Some(index), subject.name())
                    .right_text(egui::RichText::new(format!("{:.0}, {:.0}", at.x, at.y)).weak());
                if ui
                    .add_sized([ui.available_width(), theme::ROW_HEIGHT], line.truncate())
                    .on_hover_text("Select it, and go there")
                    .clicked()
                {
                    (self.selected, wanted) = (Some(index), Some(*at));
                    workbench.commands.send(Command::PlaceLandmarks);
                }
            });
        });
        form.commit(&mut workbench.document, |project| project.terrain.landmarks = all);
        wanted
    }

    pub fn delete(&mut self, workbench: &mut Workbench) {
        if let Some(index) = self.selected.take().filter(|&index| index < workbench.project().terrain.landmarks.len()) {
            workbench.document.edit("Remove a landmark", |project| project.terrain.landmarks.remove(index));
        }
    }

    /// Places, picks and drags. Returns whether it has the left button.
    pub fn take_mouse(
        &mut self,
        ui: &Ui,
        viewport: &Viewport,
        workbench: &mut Workbench,
        ground: &Ground,
        pointed: Option<DVec3>,
    ) -> bool {
        if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.stamp = None;
        }
        let (project, is_clicked) = (workbench.project(), viewport.response.clicked());
        if let Some((subject, point)) = self.stamp.clone().zip(pointed.filter(|_| is_clicked)) {
            self.selected = Some(project.terrain.landmarks.len());
            self.stamp.take_if(|_| {
                !ui.input(|input| input.modifiers.shift) || project.terrain.landmarks.len() + 1 >= TERRAIN_LANDMARKS
            });
            workbench.document.edit("Place a landmark", |project| {
                project.terrain.landmarks.push(Landmark::new(subject, point.xz().map(centimetres)))
            });
            return true;
        }
        if self.drag(ui, viewport, workbench, ground) {
            return true;
        }
        if let Some(pointer) = viewport.response.interact_pointer_pos().filter(|_| is_clicked) {
            let hit = |(index, it): (usize, &Landmark)| {
                Some((
                    index,
                    figure(workbench, &it.subject)
                        .pick(viewport.view.ray(pointer), scaled(pose(ground, it), it.scale), |_| true)?
                        .distance,
                ))
            };
            self.selected = project
                .terrain
                .landmarks
                .iter()
                .enumerate()
                .filter_map(hit)
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map(|(index, _)| index);
        }
        false
    }

    fn drag(&mut self, ui: &Ui, viewport: &Viewport, workbench: &mut Workbench, ground: &Ground) -> bool {
        let project = workbench.project();
        let Some((index, landmark)) = self
            .selected
            .and_then(|index| Some((index, project.terrain.landmarks.get(index)?)))
            .filter(|_| self.stamp.is_none())
        else {
            self.gizmo.hide();
            return false;
        };
        let (pointer, is_pressed, is_down) = ui
            .input(|input| (input.pointer.latest_pos(), input.pointer.primary_pressed(), input.pointer.primary_down()));
        if !is_down && self.held.take().is_some() {
            workbench.document.end_gesture();
            return true;
        }
        let pivot = self
            .held
            .as_ref()
            .map_or_else(|| Pose::new(pose(ground, landmark).position, DQuat::IDENTITY), |(_, pivot)| *pivot);
        let button = match &self.held {
            Some(_) => gizmo::Button::Held,
            None if is_pressed && viewport.response.hovered() => gizmo::Button::Pressed,
            None => gizmo::Button::Up,
        };
        if viewport.view.project(pivot.position).is_none() {
            self.gizmo.hide();
            return false;
        }
        let Some(pull) = self.gizmo.update(&viewport.view, self.handles, pivot, pointer, button) else {
            return self.held.is_some();
        };
        let (before, _) = self.held.get_or_insert_with(|| {
            workbench.document.begin_gesture(format!("{:?} a landmark", self.handles));
            (landmark.clone(), pivot)
        });
        let mut moved = before.clone();
        match pull {
            Pull::Move(by) => {
                (moved.at, moved.lift) = ((moved.at + by.xz()).map(centimetres), centimetres(moved.lift + by.y))
            }
            Pull::Turn { axis, degrees } => {
                moved.set_rotation(DQuat::from_axis_angle(axis, degrees.round().to_radians()) * before.rotation())
            }
            Pull::Scale(factors) => {
                let factor = if factors.max_element() > 1.0 { factors.max_element() } else { factors.min_element() };
                moved.scale = tidy(centimetres(moved.scale * factor).clamp(0.01, SCALE));
            }
        }
        workbench
            .document
            .update_gesture(|project| _ = project.terrain.landmarks.get_mut(index).map(|own| *own = moved));
        true
    }

    /// The selected one's box and handles, and the one that is about to be placed.
    pub fn draw(
        &self,
        ui: &Ui,
        viewport: &Viewport,
        list: &mut DrawList,
        workbench: &Workbench,
        ground: &Ground,
        pointed: Option<DVec3>,
    ) {
        if let Some((subject, point)) = self.stamp.as_ref().zip(pointed) {
            list.figure(&figure(workbench, subject), glam::DAffine3::from_translation(point), Style::ghost(0.6));
        }
        if let Some(landmark) =
            self.selected.and_then(|index| workbench.document.project().terrain.landmarks.get(index))
            && let Some(bounds) = figure(workbench, &landmark.subject).bounds
        {
            list.wire_box(
                bounds,
                scaled(pose(ground, landmark), landmark.scale),
                Stroke::new(1.5, theme::palette(ui).accent),
                Depth::Tested,
            );
        }
        self.gizmo.paint(viewport);
    }
}

fn rows(ui: &mut Ui, form: &mut Form, Landmark { at, lift, yaw, scale, clearance, .. }: &mut Landmark) {
    let place = |metres| Number::metres(metres).range(-1e8..=1e8);
    form.row(ui, "Place", "Its X and Z", |ui| widgets::pair(ui, place(&mut at.x), place(&mut at.y)));
    form.number(
        ui,
        "Lift",
        "How far above the ground. Sink a building a little into a slope.",
        Number::metres(lift).range(-1e4..=1e4),
    );
    form.number(ui, "Turn", "Positive turns left", Number::degrees(yaw).range(-360.0..=360.0));
    form.number(ui, "Size", "The factor on its size", Number::new(scale).unit(Unit::Times).range(0.01..=SCALE));
    form.number(
        ui,
        "Keep clear",
        "Nothing is scattered nearer than this",
        Number::metres(clearance).range(0.0..=1000.0),
    );
}
