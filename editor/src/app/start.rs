//! The start page: ways to begin, the recent files, and the presets.

use std::path::{Path, PathBuf};

use egui::{Align, Context, Key, Label, Layout, Margin, Panel, RichText, ScrollArea, Sense, TextureHandle, Ui, vec2};

use super::App;
use super::files::Leave;
use super::presets::Presets;
use crate::storage::{self, Opened};
use crate::theme::{self, GAP, GAP_LARGE, GAP_SMALL, Icon, icons};
use crate::widgets;
use crate::workbench::{Command, Workbench};

const MARGIN: f32 = 1.5 * GAP_LARGE;
const WIDEST_GALLERY: f32 = 1400.0;
const HINTS_HEIGHT: f32 = 52.0;

pub struct StartPage {
    presets: Presets,
    logo: TextureHandle,
}

enum Wish {
    Start(Box<Opened>),
    Open(PathBuf),
    Forget(PathBuf),
    GoBack,
}

impl App {
    pub(super) fn show_start_page(&mut self, ui: &mut Ui) {
        let Some(page) = &self.start_page else { return };
        let is_free = !self.workbench.is_in_dialog() && !egui::Popup::is_any_open(ui.ctx());
        let escape = (is_free && ui.input(|input| input.key_pressed(Key::Escape))).then_some(Wish::GoBack);
        let Some(wish) = page.ui(ui, &mut self.workbench, &self.preferences.recent_files).or(escape) else { return };
        match wish {
            Wish::Start(opened) => self.leave(Leave::For(opened)),
            Wish::Open(file) if self.workbench.document.path() != Some(&file) => self.open_file(&file),
            Wish::Open(_) | Wish::GoBack => self.show(self.open),
            Wish::Forget(file) => self.preferences.forget(&file),
        }
        ui.ctx().request_repaint();
    }
}

impl StartPage {
    pub fn new(ctx: &Context) -> Self {
        let options = egui::TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
        let logo = egui::ColorImage::from(super::launch::icon());
        Self { presets: Presets::load(ctx), logo: ctx.load_texture("logo", logo, options) }
    }

    fn ui(&self, ui: &mut Ui, workbench: &mut Workbench, recent: &[PathBuf]) -> Option<Wish> {
        let frame = theme::panel_frame(ui).inner_margin(Margin::same(MARGIN as i8));
        let side = Panel::left("start").resizable(false).exact_size(290.0).frame(frame);
        let asked = side.show(ui, |ui| {
            self.title(ui);
            ways_to_begin(ui, workbench).or(recent_files(ui, recent))
        });
        let gallery = egui::CentralPanel::default().frame(frame).show(ui, |ui| {
            ui.set_max_width(ui.available_width().min(WIDEST_GALLERY));
            ui.label(RichText::new("Start from a preset").size(20.0));
            ui.weak("Each is a complete project, with its own models. Play it, take it apart, and keep what you like.");
            ui.add_space(GAP + GAP_SMALL);
            let height = ui.available_height() - HINTS_HEIGHT;
            let content = |ui: &mut Ui| {
                let chosen = self.presets.gallery(ui, height);
                ui.add_space(GAP_LARGE);
                hints(ui);
                chosen
            };
            ScrollArea::vertical().auto_shrink(false).show(ui, content).inner
        });
        asked.inner.or(gallery.inner.map(|opened| Wish::Start(Box::new(opened))))
    }

    fn title(&self, ui: &mut Ui) {
        ui.horizontal_top(|ui| {
            ui.add(egui::Image::new((self.logo.id(), vec2(48.0, 48.0))));
            ui.add_space(GAP_SMALL);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new("Chunkwright").size(25.0));
                ui.weak(concat!("Version ", env!("CARGO_PKG_VERSION")));
            });
        });
        ui.add_space(GAP_LARGE);
    }
}

fn ways_to_begin(ui: &mut Ui, workbench: &mut Workbench) -> Option<Wish> {
    let wide = |ui: &mut Ui, icon: Icon, label: &str, keys: &str, tip: &str| {
        let icon = icon.rich_text().size(18.0).color(theme::palette(ui).accent);
        let button = egui::Button::new((icon, egui::AtomExt::atom_shrink(label, true))).shortcut_text(keys).gap(GAP);
        let button = button.truncate().min_size(vec2(ui.available_width(), 32.0));
        widgets::named(ui.add(button), label).on_hover_text(tip).clicked()
    };
    ui.spacing_mut().button_padding.x = GAP + 2.0;
    let is_new = wide(ui, icons::ICON_NOTE_ADD, "New project", "", "Start with one plain chunk.");
    let (open, keys) = (Command::Open, Command::Open.shortcut_text(ui.ctx()));
    if wide(ui, open.icon(), open.label(), &keys, open.help()) {
        workbench.commands.send(open);
    }
    let back = format!("Back to {}", workbench.document.name());
    let goes_back = wide(ui, icons::ICON_ARROW_BACK, &back, "Esc", "Go on with the project that is open.");
    let blank = is_new.then(|| storage::open_preset("blank").ok()).flatten();
    blank.map(|opened| Wish::Start(Box::new(opened))).or(goes_back.then_some(Wish::GoBack))
}

fn recent_files(ui: &mut Ui, recent: &[PathBuf]) -> Option<Wish> {
    ui.add_space(GAP_LARGE);
    widgets::heading(ui, icons::ICON_HISTORY, "Recent");
    if recent.is_empty() {
        widgets::hint(ui, "Projects that you open or save are listed here.");
    }
    let lines = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        recent.iter().filter_map(|file| ui.push_id(file, |ui| recent_file(ui, file)).inner).last()
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, lines).inner
}

fn recent_file(ui: &mut Ui, file: &Path) -> Option<Wish> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 42.0), Sense::click());
    widgets::describe(&response, &name);
    if response.contains_pointer() || response.has_focus() {
        ui.painter().rect_filled(rect, theme::RADIUS, theme::palette(ui).raised);
    }
    let inside = egui::UiBuilder::new().max_rect(rect.shrink2(vec2(GAP, GAP_SMALL)));
    let ui = &mut ui.new_child(inside.layout(Layout::right_to_left(Align::Center)));
    let is_forgotten = response.contains_pointer()
        && widgets::icon_button(ui, icons::ICON_CLOSE, "Take it off this list. The file stays.").clicked();
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        let line = |text: RichText| Label::new(text).truncate().show_tooltip_when_elided(false);
        ui.add(line(RichText::new(name).size(14.0)));
        ui.add(line(RichText::new(short_folder(file)).size(11.5).weak()));
    });
    let is_opened = widgets::tipped_beside(response, &file.to_string_lossy()).clicked();
    is_forgotten.then(|| Wish::Forget(file.into())).or(is_opened.then(|| Wish::Open(file.into())))
}

/// The last folders of the file's path, which tell two files of one name apart.
fn short_folder(file: &Path) -> String {
    let folder = file.parent().unwrap_or(file);
    let last = folder.ancestors().nth(2).filter(|rest| rest.parent().is_some());
    match last.and_then(|rest| folder.strip_prefix(rest).ok()) {
        Some(last) => Path::new("…").join(last).display().to_string(),
        None => folder.display().to_string(),
    }
}

fn hints(ui: &mut Ui) {
    let [palette, shortcuts] = [Command::Palette, Command::Shortcuts].map(|command| command.shortcut_text(ui.ctx()));
    let hints = [
        (Command::ImportFolder, "Drop models on the window to use your own".to_owned()),
        (Command::Palette, format!("{palette} finds any command")),
        (Command::Shortcuts, format!("{shortcuts} lists the keys")),
    ];
    ui.horizontal_wrapped(|ui| {
        for (command, text) in hints {
            ui.label(command.icon().rich_text().size(16.0).weak());
            ui.weak(text);
            ui.add_space(GAP_LARGE);
        }
    });
}
