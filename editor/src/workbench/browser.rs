//! The file browser in the window, with a field for a typed path.

use std::collections::BTreeSet;
use std::path::PathBuf;

use egui::{Key, Ui};

use super::dialogs::{FileKind, FileRequest, with_extension};
use crate::theme::{self, ROW_HEIGHT, icons};
use crate::widgets;

#[derive(Default)]
pub(super) struct FileBrowser {
    folder: PathBuf,
    /// Folders first, then the files that the request accepts.
    listing: Vec<(Listed, String)>,
    typed: String,
    /// The rows picked with Ctrl or Shift, where several files may be.
    marked: BTreeSet<usize>,
    complaint: Option<String>,
    /// The file that the designer has been told exists.
    replacing: Option<PathBuf>,
    wants_focus: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Listed {
    Folder,
    File,
}

impl FileBrowser {
    pub fn new(request: &FileRequest, last_folder: Option<&PathBuf>) -> Self {
        let (folder, typed) = request.first_place(last_folder);
        let mut browser = Self { folder: folder.clone(), typed, wants_focus: true, ..Self::default() };
        browser.enter(folder, request);
        browser
    }

    /// The chosen paths once it has closed: none if it was cancelled.
    pub fn ui(&mut self, ctx: &egui::Context, request: &FileRequest) -> Option<Vec<PathBuf>> {
        let (mut confirmed, mut cancelled) = (false, false);
        cancelled |= widgets::modal(ctx, &request.title, |ui| {
            ui.set_width(580.0);
            self.place(ui, request);
            confirmed |= self.list(ui, request);
            confirmed |= self.path_field(ui);
            if let Some(complaint) = &self.complaint {
                widgets::banner(ui, icons::ICON_WARNING, theme::palette(ui).warning, complaint);
            }
            let verb = match request.kind {
                FileKind::Save if self.replacing.is_some() => "Replace",
                FileKind::Save => "Save here",
                FileKind::Folder | FileKind::SaveFolder => "Choose folder",
                FileKind::Open | FileKind::OpenMany => "Choose",
            };
            widgets::modal_buttons(ui, |ui| {
                confirmed |= widgets::primary_button(ui, icons::ICON_CHECK, verb, "Confirm (Enter)").clicked();
                cancelled |= widgets::cancel_button(ui).clicked();
            });
        });
        if cancelled { Some(Vec::new()) } else { confirmed.then(|| self.confirm(request)).flatten() }
    }

    fn enter(&mut self, folder: PathBuf, request: &FileRequest) {
        let entries = match std::fs::read_dir(&folder) {
            Ok(entries) => entries,
            Err(error) => return self.complaint = Some(format!("{} cannot be listed: {error}.", folder.display())),
        };
        let listed = |entry: std::fs::DirEntry| {
            let (path, name) = (entry.path(), entry.file_name().into_string().ok()?);
            let kind = if path.is_dir() { Listed::Folder } else { Listed::File };
            (!name.starts_with('.') && (kind == Listed::Folder || request.accepts(&path))).then_some((kind, name))
        };
        self.listing = entries.flatten().filter_map(listed).collect();
        self.listing.sort_by_cached_key(|(kind, name)| (*kind, name.to_lowercase()));
        self.marked.clear();
        (self.folder, self.complaint, self.replacing) = (folder, None, None);
    }

    fn place(&mut self, ui: &mut Ui, request: &FileRequest) {
        ui.horizontal(|ui| {
            let places = [
                (icons::ICON_ARROW_UPWARD, "Up one folder", self.folder.parent().map(PathBuf::from)),
                (icons::ICON_HOME, "Home folder", std::env::home_dir()),
            ];
            for (icon, tip, folder) in places {
                if let Some(folder) = folder.filter(|_| widgets::icon_button(ui, icon, tip).clicked()) {
                    self.enter(folder, request);
                }
            }
            ui.add(egui::Label::new(self.folder.display().to_string()).truncate());
        });
    }

    /// Returns whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui, request: &FileRequest) -> bool {
        let mut clicked = None;
        egui::Frame::new().fill(theme::palette(ui).sunken).corner_radius(theme::RADIUS).inner_margin(4).show(
            ui,
            |ui| {
                ui.set_height(300.0);
                let scroll = egui::ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
                scroll.show_rows(ui, ROW_HEIGHT, self.listing.len(), |ui, rows| {
                    for row in rows {
                        let (kind, name) = &self.listing[row];
                        let icon = if *kind == Listed::Folder { icons::ICON_FOLDER } else { icons::ICON_DRAFT };
                        let text = (icon.rich_text().weak(), name.as_str(), egui::Atom::grow());
                        let line = egui::Button::selectable(self.marked.contains(&row), text).truncate();
                        let response = widgets::named(ui.add_sized([ui.available_width(), ROW_HEIGHT], line), name);
                        let tip =
                            if *kind == Listed::Folder { "Open this folder" } else { "Double-click to choose it" };
                        let response = widgets::tipped_beside(response, tip);
                        clicked = clicked.or(response.clicked().then_some((row, response.double_clicked())));
                    }
                });
            },
        );
        let Some((row, twice)) = clicked else { return false };
        let (kind, name) = self.listing[row].clone();
        if kind == Listed::Folder {
            // The second click of a double click lands on the listing of the folder just entered.
            if !twice {
                self.enter(self.folder.join(name), request);
            }
            return false;
        }
        let was_marked = self.marked.contains(&row);
        let modifiers = ui.input(|input| input.modifiers);
        match self.marked.first().copied().filter(|_| request.kind == FileKind::OpenMany) {
            Some(first) if modifiers.shift => self.marked.extend(first.min(row)..=first.max(row)),
            Some(_) if modifiers.command => self.marked = &self.marked ^ &BTreeSet::from([row]),
            _ => self.marked = BTreeSet::from([row]),
        }
        if !matches!(request.kind, FileKind::Folder | FileKind::SaveFolder) {
            self.typed = if self.marked.len() == 1 { name } else { String::new() };
        }
        twice && was_marked
    }

    /// Returns whether Enter was pressed in it.
    fn path_field(&mut self, ui: &mut Ui) -> bool {
        let field = egui::TextEdit::singleline(&mut self.typed).hint_text("A name, or a whole path").margin(6);
        let mut field = field.desired_width(f32::INFINITY).show(ui);
        let response =
            widgets::named(field.response.response.clone(), "Path").on_hover_text("Type or paste it, and press Enter");
        let entered =
            response.lost_focus() && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
        // A request is lost while a dialog appears, so it is made until it holds. Only Tab takes the keyboard away.
        self.wants_focus =
            !response.has_focus() && (self.wants_focus || ui.memory(|memory| memory.focused().is_none()));
        if self.wants_focus {
            response.request_focus();
            field.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
            field.state.store(ui.ctx(), response.id);
        }
        if response.changed() {
            (self.complaint, self.replacing) = (None, None);
            self.marked.clear();
        }
        entered
    }

    fn confirm(&mut self, request: &FileRequest) -> Option<Vec<PathBuf>> {
        if self.marked.len() > 1 {
            return Some(self.marked.iter().map(|&row| self.folder.join(&self.listing[row].1)).collect());
        }
        let typed = self.typed.trim().trim_matches(['"', '\'']);
        let path = match typed.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => self.folder.join(typed),
        };
        let complaint = match request.kind {
            FileKind::Folder if path.is_dir() => return Some(vec![path.components().collect()]),
            FileKind::SaveFolder if !path.is_file() => return Some(vec![path.components().collect()]),
            FileKind::Folder | FileKind::SaveFolder if path.is_file() => format!("{} is no folder.", path.display()),
            _ if typed.is_empty() => "Pick a file from the list, or type its name.".to_owned(),
            _ if path.is_dir() => {
                self.typed.clear();
                self.enter(path.components().collect(), request);
                return None;
            }
            FileKind::Save => {
                let path = with_extension(request, path);
                if !path.exists() || self.replacing.as_ref() == Some(&path) {
                    return Some(vec![path]);
                }
                format!("{} exists. Replace it, or choose another name.", self.replacing.insert(path).display())
            }
            FileKind::Open | FileKind::OpenMany if path.exists() => return Some(vec![path]),
            _ => format!("There is no {}.", path.display()),
        };
        self.complaint = Some(complaint);
        None
    }
}
