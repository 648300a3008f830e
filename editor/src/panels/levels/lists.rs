//! The project's levels and playlists, and the order within a playlist.

use chunkwright_core::project::{Ending, Playlist, PlaylistId};
use egui::{Align, Layout, Popup, Response, RichText, ScrollArea, Ui};

use super::Levels;
use crate::edit::references::{self, Named};
use crate::play::bad_join;
use crate::theme::{self, Icon, icons};
use crate::widgets;
use crate::workbench::{Command, Workbench};

const ENDINGS: [(Ending, &str, &str); 3] = [
    (Ending::Stop, "Stop", "The track ends after the last level"),
    (Ending::Loop, "Loop", "The first level follows the last"),
    (Ending::Endless, "Endless", "The endless run follows the last level"),
];

fn line(ui: &mut Ui, icon: Icon, name: &str, detail: &str, is_open: bool) -> Response {
    let name = egui::AtomExt::atom_shrink(name, true);
    let atoms = (icon.rich_text().size(15.0), name, egui::Atom::grow(), RichText::new(detail).weak());
    let size = egui::vec2(ui.available_width(), theme::ROW_HEIGHT);
    ui.add(egui::Button::selectable(is_open, atoms).truncate().min_size(size))
}

impl Levels {
    pub(super) fn lists_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let project = workbench.project();
        ui.horizontal(|ui| {
            widgets::heading(ui, icons::ICON_VIEW_TIMELINE, "Levels");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let new = widgets::button(ui, icons::ICON_ADD, "New", "Make a level or a playlist");
                Popup::menu(&new).show(|ui| {
                    for command in [Command::NewLevel, Command::FreezeRun, Command::ImportLevel, Command::NewPlaylist] {
                        workbench.commands.menu_item(ui, command);
                    }
                });
            });
        });
        let levels = project.levels.iter().map(|(id, level)| (Named::Level(id.clone()), level.columns()));
        let playlists = project.playlists.iter().map(|(id, list)| (Named::Playlist(id.clone()), list.levels.len()));
        let listed: Vec<(Named, usize)> = levels.chain(playlists).collect();
        ScrollArea::vertical().id_salt("levels").max_height(7.5 * (theme::ROW_HEIGHT + theme::GAP_SMALL)).show(
            ui,
            |ui| {
                widgets::visible_rows(ui, listed.len(), |ui, index| self.list_line(ui, workbench, &listed[index]));
            },
        );
        ui.add_space(theme::GAP_SMALL);
    }

    /// The open playlist, or else the open level.
    pub(super) fn subject(&self) -> Option<Named> {
        self.playlist.clone().map(Named::Playlist).or(self.open.clone().map(Named::Level))
    }

    fn open_named(&mut self, item: Named) {
        match item {
            Named::Level(id) => self.open_level(id),
            Named::Playlist(id) => self.open_playlist(id, 0),
            _ => {}
        }
    }

    fn list_line(&mut self, ui: &mut Ui, workbench: &mut Workbench, (item, count): &(Named, usize)) {
        let (icon, noun) = match item {
            Named::Level(_) => (icons::ICON_VIEW_COLUMN, "column"),
            _ => (icons::ICON_PLAYLIST_PLAY, "level"),
        };
        let is_open = self.subject().as_ref() == Some(item);
        let response = line(ui, icon, item.name(), &widgets::counted(*count, noun), is_open);
        let response =
            widgets::named(response, &item.to_string()).on_hover_text("Click to open it. Right-click for more.");
        if !is_open && (response.clicked() || response.secondary_clicked()) {
            self.open_named(item.clone());
        }
        self.wants_name |= response.double_clicked();
        response.context_menu(|ui| {
            workbench.commands.menu_item(ui, Command::Rename);
            self.item_actions(ui, workbench, item, |ui, icon, label| {
                widgets::menu_item(ui, icon, label, "This can be undone")
            });
        });
    }

    fn item_actions(
        &mut self,
        ui: &mut Ui,
        workbench: &mut Workbench,
        item: &Named,
        control: fn(&mut Ui, Icon, &str) -> Response,
    ) {
        let [duplicate, delete] = ["Duplicate", "Delete"].map(|verb| format!("{verb} the {}", item.noun()));
        if control(ui, icons::ICON_CONTROL_POINT_DUPLICATE, &duplicate).clicked() {
            let copy = workbench.document.edit(duplicate, |project| references::duplicate(project, item));
            copy.into_iter().for_each(|copy| self.open_named(copy));
        }
        if control(ui, icons::ICON_DELETE, &delete).clicked() {
            let uses = references::uses(workbench.document.project(), item);
            workbench.document.edit(format!("Delete {item}"), |project| references::delete(project, item));
            let uses: String = uses.iter().map(|place| format!("\n•  {place}")).collect();
            workbench.notices.info(format!("Deleted the {item}. Undo brings it back.{uses}"));
            self.start_over();
        }
    }

    /// The name of a level or playlist, with the buttons that copy and delete it.
    pub(super) fn name_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, item: &Named) {
        let project = workbench.project();
        let is_taken = |name: &str| match item {
            Named::Level(_) => project.levels.contains(name),
            _ => project.playlists.contains(name),
        };
        let size = egui::vec2(ui.available_width(), theme::ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            self.item_actions(ui, workbench, item, widgets::icon_button);
            if std::mem::take(&mut self.wants_name) {
                widgets::focus_next(ui);
            }
            let rename = |name: &str| workbench.document.edit("Rename", |it| references::rename(it, item, name));
            if let (Some(name), Named::Playlist(_)) = (widgets::name_field(ui, item.name(), is_taken, rename), item) {
                self.playlist = Some(name.as_str().into());
            }
        });
    }

    pub(super) fn playlist_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, id: &PlaylistId) {
        let project = workbench.project();
        let Some(before) = project.playlists.get(id) else { return };
        let mut playlist = before.clone();
        for position in 0..before.levels.len() {
            ui.push_id(position, |ui| self.playlist_line(ui, id, before, position, &mut playlist));
        }
        let add = widgets::button(ui, icons::ICON_ADD, "Add a level", "Put a level at the end of the playlist");
        Popup::menu(&add).show(|ui| {
            ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                let mut names = project.levels.keys();
                let chosen = names.find(|name| {
                    widgets::menu_item(ui, icons::ICON_VIEW_COLUMN, name.as_str(), "Add it to the end").clicked()
                });
                playlist.levels.extend(chosen.cloned());
            });
        });
        ui.weak("After the last level");
        widgets::segments(ui, &mut playlist.then, &ENDINGS);
        widgets::notes(ui, &mut playlist.notes);
        // Warnings come last, so that no control moves when one appears.
        let next = before.levels.iter().skip(1).chain(before.levels.first().filter(|_| before.then == Ending::Loop));
        for text in before.levels.iter().zip(next).filter_map(|(one, next)| bad_join(workbench.registry()?, one, next))
        {
            widgets::banner(ui, icons::ICON_LINK_OFF, theme::palette(ui).warning, &text);
        }
        if playlist.then == Ending::Endless && project.registry.is_empty() {
            let text = "The registry is empty, so there is no endless run.";
            widgets::banner(ui, icons::ICON_WARNING, theme::palette(ui).warning, text);
        }
        if playlist != *before {
            workbench.document.edit_live("Edit the playlist", |project| project.playlists.insert(id.clone(), playlist));
        }
    }

    fn playlist_line(
        &mut self,
        ui: &mut Ui,
        id: &PlaylistId,
        before: &Playlist,
        position: usize,
        edited: &mut Playlist,
    ) {
        let (name, size) = (&before.levels[position], egui::vec2(ui.available_width(), theme::ROW_HEIGHT));
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if widgets::icon_button(ui, icons::ICON_CLOSE, &format!("Take {name} out")).clicked() {
                edited.levels.remove(position);
            }
            let later =
                (icons::ICON_ARROW_DOWNWARD, "later", Some(position + 1).filter(|&to| to < before.levels.len()));
            for (icon, when, to) in [later, (icons::ICON_ARROW_UPWARD, "earlier", position.checked_sub(1))] {
                let button = |ui: &mut Ui| widgets::icon_button(ui, icon, &format!("Play {name} {when}"));
                if let (true, Some(to)) = (ui.add_enabled(to.is_some(), button).clicked(), to) {
                    edited.levels.swap(position, to);
                    self.open_playlist(id.clone(), to);
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let text = format!("{}. {name}", position + 1);
                let response = line(ui, icons::ICON_VIEW_COLUMN, &text, "", position == self.position);
                if widgets::named(response, &text).on_hover_text("Show it in the grid, and play on from it").clicked() {
                    self.open_playlist(id.clone(), position);
                }
            });
        });
    }
}
