//! The bars above and below every workspace.

use egui::{Align, Button, Label, Layout, Panel, RichText, Ui, vec2};

use super::App;
use crate::theme::{self, GAP, GAP_LARGE, GAP_SMALL, Icon, icons};
use crate::widgets;
use crate::workbench::{Command, Menu, Workbench, WorkspaceId};

const MENUS: [(Menu, &str, &str); 6] = [
    (Menu::File, "File", "Open, save, import and export"),
    (Menu::Edit, "Edit", "Undo, the clipboard and the tools"),
    (Menu::View, "View", "Cameras, what is shown, and the look of the editor"),
    (Menu::Add, "Add", "Shapes, spawn points and exits, in the Chunks workspace"),
    (Menu::Workspace, "Actions", "What can be done in this workspace"),
    (Menu::Help, "Help", "Find a command or a key"),
];
/// With less room than this for them, only the open tab keeps its label.
const ROOM_FOR_LABELS: f32 = 860.0;

/// The menus, the workspace tabs, and the commands that are wanted everywhere.
pub fn top(ui: &mut Ui, app: &mut App) {
    let frame = theme::bar_frame(ui).fill(theme::palette(ui).sunken);
    Panel::top("menus").frame(frame).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 26.0;
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = GAP;
            ui.spacing_mut().item_spacing.x = 2.0;
            for (menu, title, tip) in MENUS {
                let has_items = groups(menu, app.open).next().is_some();
                let button = ui.add_enabled_ui(has_items, |ui| ui.menu_button(title, |ui| items(ui, app, menu)));
                widgets::tipped(button.inner.response, tip);
            }
            ui.add_space(GAP_LARGE);
            tabs(ui, app);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| everywhere(ui, &mut app.workbench));
        });
    });
}

fn groups(menu: Menu, open: WorkspaceId) -> impl Iterator<Item = &'static [Command]> {
    let listed = Command::GROUPS.iter().filter(move |(place, scope, _)| *place == menu && scope.applies_in(open));
    listed.map(|(_, _, commands)| *commands)
}

fn items(ui: &mut Ui, app: &mut App, menu: Menu) {
    ui.spacing_mut().item_spacing.y = 1.0;
    // A popup starts with less height than the window has, and would scroll within that.
    let room = ui.ctx().content_rect().height() - 64.0;
    egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
        for (position, group) in groups(menu, app.open).enumerate() {
            if position > 0 {
                ui.separator();
            }
            for command in group {
                app.workbench.commands.menu_item(ui, *command);
                if *command == Command::Open {
                    recent_files(ui, app);
                }
            }
        }
    });
}

fn recent_files(ui: &mut Ui, app: &mut App) {
    let recent = app.preferences.recent_files.clone();
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        let arrow = egui::containers::menu::SubMenuButton::arrow_atom(None);
        let button =
            Button::new((icons::ICON_HISTORY.rich_text().size(16.0).weak(), "Open recent")).right_text(arrow).gap(GAP);
        let (response, _) = egui::containers::menu::SubMenuButton::from_button(button).ui(ui, |ui| {
            for path in &recent {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if widgets::menu_item(ui, icons::ICON_DRAFT, &name, &path.to_string_lossy()).clicked() {
                    app.open_file(path);
                }
            }
        });
        widgets::tipped_beside(widgets::named(response, "Open recent"), "The projects that you had open last.");
    });
}

fn tabs(ui: &mut Ui, app: &mut App) {
    let (palette, has_room) = (theme::palette(ui), ui.available_width() >= ROOM_FOR_LABELS);
    let tab = |ui: &mut Ui, icon: Icon, label: &str, tip: &str, is_open: bool| {
        let (mark, ink) = if is_open { (palette.accent, palette.text) } else { (palette.weak, palette.weak) };
        let mut content = egui::Atoms::new(icon.rich_text().size(17.0).color(mark));
        if has_room || is_open {
            content.push_right(RichText::new(label).size(14.0).color(ink));
        }
        let button = Button::selectable(is_open, content).min_size(vec2(0.0, 26.0));
        widgets::named(ui.add(button), label).on_hover_text(tip).clicked()
    };
    let (home, is_home) = (Command::StartPage, app.start_page.is_some());
    if tab(ui, home.icon(), "Home", &home.tooltip(ui.ctx()), is_home) {
        app.workbench.commands.send(home);
    }
    ui.separator();
    for &id in WorkspaceId::ALL {
        if tab(ui, id.icon(), id.label(), &format!("{}\n{}.", id.label(), id.purpose()), !is_home && app.open == id) {
            app.show(id);
        }
    }
}

fn everywhere(ui: &mut Ui, workbench: &mut Workbench) {
    let Workbench { commands, document, .. } = workbench;
    for command in [Command::Palette, Command::ExportToGame, Command::Save] {
        commands.icon_button(ui, command);
    }
    ui.add_space(GAP);
    for (command, step) in [(Command::Redo, document.redo_label()), (Command::Undo, document.undo_label())] {
        let response = commands.icon_button(ui, command);
        if let Some(step) = step {
            response.on_hover_text(RichText::new(step).weak());
        }
    }
}

/// The count of problems, and where the project is saved.
pub fn status(ui: &mut Ui, workbench: &mut Workbench) {
    let palette = theme::palette(ui);
    let frame = theme::bar_frame(ui).fill(palette.sunken).inner_margin(vec2(GAP_SMALL, 1.0));
    Panel::bottom("status").frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            let errors = workbench.problems().filter(|problem| problem.is_error()).count();
            let warnings = workbench.problems().count() - errors;
            let counts = [(errors, "error"), (warnings, "warning")].into_iter().filter(|(count, _)| *count > 0);
            let counts: Vec<_> = counts.map(|(count, noun)| widgets::counted(count, noun)).collect();
            let (counts, seed) = (counts.join(", "), workbench.verdicts.impossible_seed().map(|seed| &seed.words));
            let (icon, color, text) = match seed {
                _ if errors > 0 => (icons::ICON_ERROR, palette.error, counts),
                Some(seed) if warnings > 0 => (icons::ICON_BLOCK, palette.error, format!("{counts}. {seed}")),
                Some(seed) => (icons::ICON_BLOCK, palette.error, seed.clone()),
                None if warnings > 0 => (icons::ICON_WARNING, palette.warning, counts),
                None if workbench.is_judging() => (icons::ICON_HOURGLASS_EMPTY, palette.weak, "Checking…".to_owned()),
                None => (icons::ICON_CHECK_CIRCLE, palette.ok, "No problems".to_owned()),
            };
            let button = Button::selectable(false, (icon.rich_text().size(15.0).color(color), &text));
            widgets::named(workbench.commands.add(ui, Command::Problems, button), &text);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add_space(GAP_SMALL);
                if let Some(game) = workbench.project().game.as_ref().filter(|game| game.keep_up_to_date) {
                    let text = format!("Live link: {}", crate::views::game::engine_name(game.engine));
                    let button =
                        Button::selectable(false, (icons::ICON_SYNC.rich_text().size(15.0).color(palette.ok), &text));
                    widgets::named(workbench.commands.add(ui, Command::ExportToGame, button), &text);
                }
                let document = &workbench.document;
                if document.is_dirty() {
                    ui.label(RichText::new("Unsaved changes").color(palette.warning));
                }
                let place = match document.path() {
                    Some(path) => path.display().to_string(),
                    None => format!("{}: not saved to a file yet", document.name()),
                };
                ui.add(Label::new(RichText::new(place).weak()).truncate());
            });
        });
    });
}
