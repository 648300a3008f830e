//! The Registry workspace: which chunks a run draws, how often, and in what order.

mod band;
mod cells;
mod danger;
mod entry;
mod frequencies;
mod pacing;
mod patterns;
mod plot;
mod table;
mod themes;

use chunkwright_core::check::Item;
use chunkwright_core::project::{EntryId, Project};
use chunkwright_core::registry::ThemeIndex;
use egui::{Align, CentralPanel, Layout, Panel, ScrollArea, Ui};

use self::danger::Danger;
use self::frequencies::Frequencies;
use self::plot::Plot;
use self::table::Table;
use crate::edit::references::{self, Named};
use crate::edit::registry;
use crate::theme::{self, GAP, icons};
use crate::views::{run_settings, track};
use crate::widgets::{self, Number, Several};
use crate::workbench::{Command, CommandState, Destination, Workbench, Workspace, WorkspaceId};

#[derive(Default)]
pub struct RegistryWorkspace {
    selection: Selection,
    /// The difficulty at which the table gives shares, where it is not the one at the playhead.
    table_difficulty: Option<f64>,
    table: Table,
    plot: Plot,
    frequencies: Frequencies,
    danger: Danger,
    is_choosing_chunk: bool,
}

/// What the inspector shows.
#[derive(Default)]
struct Selection {
    page: Page,
    entries: Several<EntryId>,
    /// Its position in the project.
    theme: usize,
    /// Its position in the project.
    band: Option<usize>,
    /// Whether the name field should take the keyboard.
    is_renaming: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Entry,
    Band,
    Themes,
    Pacing,
    Run,
}

const PAGES: [(Page, &str, &str); 5] = [
    (Page::Entry, "Entry", "The entries that are selected in the table"),
    (Page::Band, "Band", "The band that is selected on the timeline"),
    (Page::Themes, "Themes", "Parts of the world that take turns"),
    (Page::Pacing, "Pacing", "Opening, set pieces, drops, breather and loop"),
    (Page::Run, "Settings", "The run's settings, and the preview's difficulty"),
];

impl Selection {
    fn select_entry(&mut self, id: EntryId) {
        (self.page, self.entries) = (Page::Entry, Several::of([id]));
    }

    fn select_band(&mut self, position: usize) {
        (self.page, self.band) = (Page::Band, Some(position));
    }

    fn add_band(&mut self, workbench: &mut Workbench, from: f64) {
        self.select_band(workbench.document.edit("Add a band", |project| registry::add_band(project, from)));
    }

    /// Call it just before the name field is shown.
    fn offer_renaming(&mut self, ui: &Ui) {
        if std::mem::take(&mut self.is_renaming) {
            widgets::focus_next(ui);
        }
    }

    /// Selects the first entry and band in place of any that are gone.
    fn repair(&mut self, project: &Project) {
        self.entries.retain(|id| project.registry.contains(id));
        if self.entries.active().is_none() {
            self.entries = Several::of(project.registry.keys().next().cloned());
        }
        self.band = project.bands.len().checked_sub(1).map(|last| self.band.unwrap_or(0).min(last));
    }
}

impl Workspace for RegistryWorkspace {
    fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        self.selection.repair(&workbench.project());
        self.frequencies.update(workbench);
        self.danger.update(workbench);
        let side = Panel::right("inspector").default_size(theme::INSPECTOR_WIDTH + 36.0).size_range(320.0..=480.0);
        side.frame(theme::panel_frame(ui)).show(ui, |ui| self.inspector(ui, workbench));
        let tallest = (ui.available_height() - 180.0).max(170.0);
        let below = Panel::bottom("bands").resizable(true).default_size(260.0).size_range(170.0..=tallest);
        below.frame(theme::panel_frame(ui)).show(ui, |ui| self.plot.ui(ui, workbench, &mut self.selection));
        CentralPanel::no_frame().frame(theme::panel_frame(ui)).show(ui, |ui| self.entries(ui, workbench));
        if let Some(answer) = self.is_choosing_chunk.then(|| entry::ask_for_chunk(ui.ctx(), workbench)).flatten() {
            self.is_choosing_chunk = false;
            let Some(chunk) = answer else { return };
            self.show_entry(workbench.document.edit(format!("Register {chunk}"), |it| registry::register(it, &chunk)));
        }
    }

    fn state(&self, command: Command, workbench: &Workbench) -> CommandState {
        let (Selection { page, entries, band, .. }, project) = (&self.selection, workbench.document.project());
        let has_entry = *page == Page::Entry && entries.count() > 0;
        CommandState::enabled_if(match command {
            Command::AddEntry | Command::Frame => true,
            Command::AddBand => project.bands.len() < chunkwright_core::limits::BANDS,
            Command::WeightsByBand => return CommandState::Toggle(self.table.shows_bands),
            Command::AddTheme => project.themes.len() < chunkwright_core::limits::THEMES,
            Command::SelectAll | Command::Paste => !project.registry.is_empty(),
            Command::Delete if *page == Page::Themes => !project.themes.is_empty(),
            Command::Rename if *page == Page::Entry => entries.count() == 1,
            Command::Delete | Command::Rename => has_entry || *page == Page::Band && band.is_some(),
            Command::Duplicate => has_entry,
            _ => false,
        })
    }

    fn execute(&mut self, command: Command, workbench: &mut Workbench) {
        let (project, entries) =
            (workbench.project(), Vec::from_iter(self.selection.entries.to_vec().into_iter().map(Named::Entry)));
        match (command, self.selection.page, self.selection.band) {
            (Command::WeightsByBand, ..) => self.table.shows_bands ^= true,
            (Command::AddTheme, ..) => {
                workbench.document.edit("Add a theme", crate::edit::themes::add);
                (self.selection.page, self.selection.theme) = (Page::Themes, project.themes.len());
            }
            (Command::SelectAll, ..) => {
                (self.selection.page, self.selection.entries) = (Page::Entry, Several::of(self.table.listed(&project)))
            }
            (Command::Paste, ..) => self.table.paste(workbench, &mut self.selection),
            (Command::AddEntry, ..) => self.is_choosing_chunk = true,
            (Command::AddBand, ..) => {
                let from = registry::free_distance(&workbench.project(), workbench.preview.distance);
                self.selection.add_band(workbench, from);
                self.plot.include(from);
            }
            (Command::Rename, ..) => self.selection.is_renaming = true,
            (Command::Frame, ..) => self.plot.fit(),
            (Command::Duplicate, ..) => {
                let label = if let [only] = &entries[..] {
                    format!("Duplicate {}", only.name())
                } else {
                    "Duplicate entries".to_owned()
                };
                let duplicate = |project: &mut Project| {
                    Several::of(
                        entries
                            .iter()
                            .rev()
                            .filter_map(|entry| Some(references::duplicate(project, entry)?.name().into())),
                    )
                };
                self.selection.entries = workbench.document.edit(label, duplicate);
                self.selection.entries.active().cloned().into_iter().for_each(|copy| self.table.reveal(copy));
            }
            (Command::Delete, Page::Entry, _) => {
                self.selection.entries.step_aside(&self.table.listed(&project));
                entry::delete(workbench, &entries);
            }
            (Command::Delete, Page::Themes, _) => {
                let theme = project.themes.at(self.selection.theme).map(|(id, _)| Named::Theme(id.clone()));
                entry::delete(workbench, theme.as_slice());
            }
            (Command::Delete, Page::Band, Some(position)) => band::delete(workbench, position),
            _ => {}
        }
        self.selection.repair(&workbench.project());
    }

    fn go_to(&mut self, destination: &Destination, workbench: &mut Workbench) {
        match destination {
            Destination::Item(Item::Entry(id), _) => self.show_entry(id.clone()),
            Destination::Item(Item::Band(position), _) => {
                self.selection.select_band(*position);
                workbench.project().bands.get(*position).iter().for_each(|band| self.plot.include(band.from));
            }
            Destination::Item(Item::Theme(id), _) => {
                (self.selection.page, self.selection.theme) =
                    (Page::Themes, workbench.project().themes.position(id).unwrap_or(0));
            }
            Destination::Item(Item::Pacing, _) => self.selection.page = Page::Pacing,
            _ => {}
        }
    }

    fn gestures(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Click a heading", "Sort the table; a third click restores the file's order"),
            ("Right-click a heading", "Scale that column's weights, or paste into it"),
            ("Shift- or Ctrl-click a row", "Select several entries; a change to one goes to all"),
            ("Drag a number", "Change it; click to type"),
            ("Drag on the plot", "Move the playhead"),
            ("Drag a band", "Move its start"),
            ("Double-click the bands", "Add a band there"),
            ("Wheel on the plot", "Zoom"),
            ("Right-drag the plot", "Pan"),
        ]
    }
}

impl RegistryWorkspace {
    fn show_entry(&mut self, id: EntryId) {
        self.table.reveal(id.clone());
        self.selection.select_entry(id);
    }

    fn inspector(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let size = egui::vec2(ui.available_width(), (ui.available_height() * 0.24).min(ui.available_width() * 0.6));
        if ui.allocate_ui(size, |ui| track::glimpse(ui, workbench)).inner.clicked() {
            workbench.go_to(Destination::Workspace(WorkspaceId::Run));
        }
        widgets::tabs(ui, &mut self.selection.page, &PAGES);
        ui.separator();
        ScrollArea::vertical().id_salt(self.selection.page as u8).auto_shrink(false).show(ui, |ui| {
            match self.selection.page {
                Page::Entry => entry::inspector(ui, workbench, &mut self.selection, (&self.frequencies, &self.danger)),
                Page::Band => band::inspector(ui, workbench, &mut self.selection),
                Page::Themes => themes::inspector(ui, workbench, &mut self.selection.theme),
                Page::Pacing => pacing::inspector(ui, workbench),
                Page::Run => {
                    run_settings::window(ui, workbench);
                    widgets::section(ui, "Preview", |ui| run_settings::difficulty_override(ui, workbench));
                }
            }
        });
    }

    fn entries(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        widgets::toolbar(ui, |ui| {
            widgets::heading(ui, icons::ICON_TABLE_ROWS, "Entries");
            ui.add_space(GAP);
            workbench.commands.button(ui, Command::AddEntry);
            let by_band = egui::Button::new((Command::WeightsByBand.icon().rich_text().size(16.0), "By band"));
            workbench.commands.add(ui, Command::WeightsByBand, by_band.selected(self.table.shows_bands));
            ui.allocate_ui(egui::vec2(130.0, theme::ROW_HEIGHT), |ui| widgets::search(ui, &mut self.table.query));
            widgets::toolbar_end(ui, |ui| self.share_controls(ui, workbench));
        });
        widgets::foot(ui, "stale", |ui| track::stale_banner(ui, workbench));
        ui.add_space(theme::GAP_SMALL);
        if workbench.document.project().registry.is_empty() {
            let hint = "An entry puts a chunk into the run, with a weight and a range of difficulty. Add one to begin.";
            return widgets::empty_state(ui, icons::ICON_PLAYLIST_ADD, "The registry is empty", hint);
        }
        let difficulty = self.table_difficulty.or(workbench.preview.difficulty_override);
        self.table.ui(ui, workbench, &mut self.selection, difficulty, (&self.frequencies, &self.danger));
    }

    /// From right to left.
    fn share_controls(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let follows = self.table_difficulty.is_none();
        if widgets::icon_toggle(ui, icons::ICON_LINK, "Use the difficulty at the playhead", follows).clicked() {
            self.table_difficulty = None;
        }
        let at_playhead =
            workbench.registry().map_or(0.0, |registry| registry.difficulty_at(workbench.preview.distance));
        let mut difficulty = self.table_difficulty.or(workbench.preview.difficulty_override).unwrap_or(at_playhead);
        let size = egui::vec2(150.0, theme::ROW_HEIGHT);
        let slider = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            widgets::difficulty(ui, &mut difficulty)
        });
        let tip = "The difficulty at which the table gives each entry's share. It changes nothing in the project.";
        if widgets::named(slider.inner, "Difficulty of the shares").on_hover_text(tip).changed() {
            self.table_difficulty = Some(difficulty);
        }
        ui.weak("difficulty");
        let field = Number::metres(&mut workbench.preview.distance).speed(2.0).width(72.0);
        let field = ui.add(field.range(0.0..=chunkwright_core::limits::DISTANCE).whole().on_enter());
        widgets::named(field, "Playhead").on_hover_text("The distance whose band gives the weights");
        ui.weak("Shares at");
    }
}

/// The preview may be an edit behind the registry, and its themes others.
fn theme_at_playhead(workbench: &Workbench) -> Option<ThemeIndex> {
    let id = workbench.preview.track()?.registry().theme_id(workbench.preview.underfoot()?.theme()?);
    workbench.registry()?.find_theme(id.as_str())
}

/// Gives the nominal share of an entry of the draft, as far as the last good registry knows it.
fn shares(
    workbench: &Workbench,
    distance: f64,
    difficulty: Option<f64>,
    theme: Option<ThemeIndex>,
) -> impl Fn(&EntryId) -> Option<f64> + use<> {
    let known =
        workbench.registry().map(|registry| (registry.clone(), registry.shares_by_socket(distance, difficulty, theme)));
    move |id| known.as_ref().and_then(|(registry, shares)| Some(shares[registry.find_entry(id.as_str())?.get()]))
}
