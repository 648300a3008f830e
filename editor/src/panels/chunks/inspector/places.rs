//! The fields of anchors, gaps and footprint volumes.

use chunkwright_core::check::Element;
use chunkwright_core::project::{Socket, Volume};
use egui::{Popup, PopupCloseBehavior, Response, Ui};

use crate::edit::chunks::{elements, gaps};
use crate::edit::references;
use crate::panels::chunks::OpenPrefab;
use crate::theme::{self, icons};
use crate::views::batch::Batch;
use crate::views::form::Form;
use crate::widgets::{self, Number, Unit, changed_if};
use crate::workbench::Workbench;

pub fn anchor(ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, alike: &[Element]) {
    let mut anchors = Batch::new(alike.iter().filter_map(|&element| elements::anchor(&open.chunk, element)).cloned());
    anchors.vector(ui, "Position", "To the left, up and ahead", Unit::Metres, |anchor| Some(&mut anchor.at));
    anchors.angles(ui, |anchor| Some([&mut anchor.yaw, &mut anchor.pitch, &mut anchor.roll]));
    let (tip, differs) = (
        "An exit joins only an entry with the same socket",
        anchors.items.iter().any(|it| it.socket != anchors.items[0].socket),
    );
    anchors.row(ui, "Socket", tip, |anchor| &mut anchor.socket, |ui, own| socket(ui, workbench, open, own, differs));
    anchors.notes(ui, |anchor| &mut anchor.notes);
    open.commit(workbench, anchors.form, |chunk| {
        for (&element, anchor) in alike.iter().zip(anchors.items) {
            elements::anchor_mut(chunk, element).into_iter().for_each(|own| own.clone_from(&anchor));
        }
    });
}

fn socket(ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, socket: &mut Socket, differs: bool) -> Response {
    let (before, mut picked) = (socket.clone(), None);
    widgets::swatch(ui, theme::socket_color(socket));
    let size = egui::vec2(ui.available_width(), theme::ROW_HEIGHT);
    let button = ui.add_sized(size, egui::Button::new(if differs { "Mixed" } else { socket.as_str() }).truncate());
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let known = references::sockets(&open.project);
        let line = |ui: &mut Ui, other: &Socket| {
            widgets::swatch(ui, theme::socket_color(other));
            ui.selectable_label(*other == before, other.as_str()).clicked()
        };
        let list = |ui: &mut Ui| known.iter().filter(|other| ui.horizontal(|ui| line(ui, other)).inner).last().cloned();
        picked = widgets::mixed(ui, false, |ui| widgets::word_menu(ui, "socket", list));
        if differs {
            return;
        }
        ui.separator();
        widgets::hint(ui, "Rename this one on every anchor");
        let rename =
            |name: &str| workbench.document.edit("Rename socket", |it| references::rename_socket(it, &before, name));
        if widgets::name_field(ui, before.as_str(), |name| known.contains(&name.into()), rename).is_some() {
            ui.close();
        }
    });
    changed_if(button, picked.map(|picked| *socket = picked).is_some())
}

pub fn gap(ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, alike: &[Element]) {
    let mut chosen = super::copies(&open.chunk.gaps, alike);
    widgets::hint(ui, "The runner must jump here.");
    chosen.span(
        ui,
        "From, to",
        "Metres along the path",
        |gap| Some([&mut gap.from, &mut gap.to]),
        |end| Number::metres(end).at_least(0.0),
    );
    chosen.form.row(ui, "Lanes", "The lanes without floor, from the left", |ui| {
        let lacks = |lane: &u32| chosen.items.iter().all(|gap| open.paths.lanes_of(gap).contains(lane));
        let (all, lanes) = (open.paths.runner.lanes, Vec::from_iter((0..open.paths.runner.lanes).filter(lacks)));
        let toggles = ui.horizontal_wrapped(|ui| {
            let toggle = |lane: &u32| {
                let button = ui.add(
                    egui::Button::new(lane.to_string()).selected(lanes.contains(lane)).min_size(egui::vec2(28.0, 0.0)),
                );
                widgets::named(button, &format!("Lane {lane}")).clicked()
            };
            (0..all).filter(toggle).last()
        });
        if let Some(lane) = toggles.inner {
            let alike =
                chosen.items.iter_mut().filter(|gap| open.paths.lanes_of(gap).contains(&lane) == lanes.contains(&lane));
            alike.for_each(|gap| gaps::toggle_lane(gap, &open.paths, lane));
        }
        changed_if(toggles.response, toggles.inner.is_some())
    });
    let tip = "Split the boxes and swept roads here, so that the hole can be seen";
    let cut = |ui: &mut Ui| widgets::button(ui, icons::ICON_CONTENT_CUT, "Cut the floor", tip);
    if ui.add_enabled(chosen.items.iter().any(|gap| gaps::has_floor(&open.chunk, &open.paths, gap)), cut).clicked() {
        open.edit(workbench, "Cut the floor", |chunk| gaps::cut_floor(chunk, &open.paths, alike));
    }
    chosen.notes(ui, |gap| &mut gap.notes);
    super::store(workbench, open, chosen, alike, |chunk| &mut chunk.gaps);
}

pub fn volume(ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, alike: &[Element]) {
    let mut volumes = super::copies(&open.chunk.footprint, alike);
    widgets::hint(ui, "Other chunks keep out of it. Drag its corners, or the middle of an edge for a new one.");
    volumes.span(
        ui,
        "Bottom, top",
        "The heights between which it reaches",
        |it| Some([&mut it.bottom, &mut it.top]),
        |it| Number::metres(it),
    );
    if let [only] = &mut volumes.items[..] {
        corners(ui, &mut volumes.form, only);
    }
    super::store(workbench, open, volumes, alike, |chunk| &mut chunk.footprint);
}

fn corners(ui: &mut Ui, form: &mut Form, volume: &mut Volume) {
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
    let (hull, label, tip) = (volume.corners(), "Remove inner corners", "A volume is convex, so they change nothing");
    let has_inner = (3..volume.outline.len()).contains(&hull.len());
    if has_inner && form.act(label, widgets::button(ui, icons::ICON_PENTAGON, label, tip).clicked()) {
        volume.outline = hull;
    }
}
