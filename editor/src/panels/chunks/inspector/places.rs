//! The fields of anchors, gaps and footprint volumes.

use chunkwright_core::check::Element;
use chunkwright_core::project::{Gap, Socket, Volume};
use egui::{Popup, PopupCloseBehavior, Response, Ui};

use crate::edit::chunks::{elements, gaps, spread};
use crate::edit::references;
use crate::panels::chunks::OpenPrefab;
use crate::theme::{self, icons};
use crate::views::form::Form;
use crate::widgets::{self, Number, changed_if};
use crate::workbench::Workbench;

pub fn anchor(ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, active: Element, alike: &[Element]) {
    let Some(before) = elements::anchor(&open.chunk, active) else { return };
    let (mut anchor, mut form) = (before.clone(), Form::default());
    form.vector(ui, "Position", "To the left, up and ahead", &mut anchor.at);
    form.angles(ui, [&mut anchor.yaw, &mut anchor.pitch, &mut anchor.roll]);
    form.row(ui, "Socket", "An exit joins only an entry with the same socket", |ui| {
        socket(ui, workbench, open, &mut anchor.socket)
    });
    widgets::section_folded(ui, "Notes", |ui| form.notes(ui, &mut anchor.notes));
    open.commit(workbench, form, |chunk| spread::anchor(chunk, alike, before, &anchor));
}

fn socket(ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, socket: &mut Socket) -> Response {
    let before = socket.clone();
    widgets::swatch(ui, theme::socket_color(socket));
    let size = egui::vec2(ui.available_width(), theme::ROW_HEIGHT);
    let button = ui.add_sized(size, egui::Button::new(socket.as_str()).truncate());
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let known = references::sockets(&open.project);
        let line = |ui: &mut Ui, other: &Socket| {
            widgets::swatch(ui, theme::socket_color(other));
            ui.selectable_label(*other == before, other.as_str()).clicked()
        };
        let list = |ui: &mut Ui| known.iter().filter(|other| ui.horizontal(|ui| line(ui, other)).inner).last().cloned();
        *socket = widgets::word_menu(ui, "socket", list).unwrap_or(before.clone());
        ui.separator();
        widgets::hint(ui, "Rename this one on every anchor");
        let rename =
            |name: &str| workbench.document.edit("Rename socket", |it| references::rename_socket(it, &before, name));
        if widgets::name_field(ui, before.as_str(), |name| known.contains(&name.into()), rename).is_some() {
            ui.close();
        }
    });
    changed_if(button, *socket != before)
}

pub fn gap(ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, before: &Gap, alike: &[Element]) {
    let (mut gap, mut form) = (before.clone(), Form::default());
    widgets::hint(ui, "The runner must jump here.");
    form.row(ui, "From, to", "Metres along the path", |ui| {
        widgets::span(ui, Number::metres(&mut gap.from).at_least(0.0), Number::metres(&mut gap.to).at_least(0.0))
    });
    form.row(ui, "Lanes", "The lanes without floor, from the left", |ui| {
        let (all, lanes) = (open.paths.runner.lanes, open.paths.lanes_of(before));
        let toggles = ui.horizontal_wrapped(|ui| {
            let toggle = |lane: &u32| {
                let button = ui.add(
                    egui::Button::new(lane.to_string()).selected(lanes.contains(lane)).min_size(egui::vec2(28.0, 0.0)),
                );
                widgets::named(button, &format!("Lane {lane}")).clicked()
            };
            (0..all).filter(toggle).last()
        });
        toggles.inner.into_iter().for_each(|lane| gaps::toggle_lane(&mut gap, &open.paths, lane));
        changed_if(toggles.response, toggles.inner.is_some())
    });
    let tip = "Split the boxes and swept roads here, so that the hole can be seen";
    let cut = |ui: &mut Ui| widgets::button(ui, icons::ICON_CONTENT_CUT, "Cut the floor", tip);
    if ui.add_enabled(gaps::has_floor(&open.chunk, &open.paths, before), cut).clicked() {
        open.edit(workbench, "Cut the floor", |chunk| gaps::cut_floor(chunk, &open.paths, alike));
    }
    widgets::section_folded(ui, "Notes", |ui| form.notes(ui, &mut gap.notes));
    open.commit(workbench, form, |chunk| spread::gap(chunk, alike, before, &gap));
}

pub fn volume(ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, before: &Volume, alike: &[Element]) {
    let (mut volume, mut form) = (before.clone(), Form::default());
    widgets::hint(ui, "Other chunks keep out of it. Drag its corners, or the middle of an edge for a new one.");
    form.row(ui, "Bottom, top", "The heights between which it reaches", |ui| {
        widgets::span(ui, Number::metres(&mut volume.bottom), Number::metres(&mut volume.top))
    });
    widgets::section_folded(ui, "Corners", |ui| {
        let can_remove = volume.outline.len() > 3;
        widgets::removable(ui, &mut volume.outline, |ui, _, corner| {
            let line = |ui: &mut Ui| {
                let is_removed = widgets::icon_action(ui, can_remove, icons::ICON_CLOSE, "Remove the corner");
                let [x, z] = corner.as_mut().each_mut().map(Number::metres);
                form.act("Edit corners", widgets::pair(ui, x, z).on_hover_text("X and Z").changed());
                form.act("Remove a corner", is_removed)
            };
            ui.horizontal(line).inner
        });
    });
    let (hull, label, tip) = (before.corners(), "Remove inner corners", "A volume is convex, so they change nothing");
    let has_inner = (3..before.outline.len()).contains(&hull.len());
    if has_inner && form.act(label, widgets::button(ui, icons::ICON_PENTAGON, label, tip).clicked()) {
        volume.outline = hull;
    }
    open.commit(workbench, form, |chunk| spread::volume(chunk, alike, before, &volume));
}
