//! The editor's window: menus and tabs around the open workspace.

mod bars;
mod exports;
mod file_tasks;
mod files;
mod game;
mod launch;
mod merging;
mod palette;
mod preferences;
mod presets;
mod problems;
mod questions;
mod safety;
mod shortcuts;
mod start;
mod typed;

use std::path::PathBuf;

use egui::{CentralPanel, Context, Key, Theme, Ui, ViewportCommand};

use exports::Exports;
use files::Files;
pub use launch::{LaunchError, run};
use palette::CommandPalette;
use preferences::Preferences;
use presets::Presets;
use questions::Question;
use safety::Safety;
use start::StartPage;

use crate::storage::{Opened, PROJECT_EXTENSIONS};
use crate::tasks::FileTasks;
use crate::views::assets::{Importer, Target};
use crate::views::bake::BakeDialog;
use crate::views::game::GameDialog;
use crate::workbench::{Command, CommandState, DialogStyle, Scope, Workbench, Workspace, WorkspaceId};
use crate::{panels, theme, widgets};

pub struct App {
    workbench: Workbench,
    /// In the order of [`WorkspaceId::ALL`].
    workspaces: Vec<Box<dyn Workspace>>,
    open: WorkspaceId,
    /// While it is there, it covers the open workspace.
    start_page: Option<StartPage>,
    files: Files,
    file_tasks: FileTasks<Self>,
    exports: Exports,
    game: game::GameLink,
    safety: Safety,
    importer: Importer,
    bake_dialog: BakeDialog,
    preferences: Preferences,
    stored_preferences: Preferences,
    overlay: Option<Overlay>,
    title: String,
}

/// What lies over the whole window.
enum Overlay {
    Palette(CommandPalette),
    Shortcuts(shortcuts::Sheet),
}

impl App {
    pub fn new(creation: &eframe::CreationContext, opened: Opened, dialogs: DialogStyle) -> Self {
        let ctx = &creation.egui_ctx;
        theme::install(ctx);
        let preferences = Preferences::load(creation.storage);
        ctx.set_theme(preferences.theme());
        crate::workbench::Dialogs::belong_to(creation);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let mut app = Self {
            workbench: Workbench::new(ctx, opened.clone(), dialogs),
            workspaces: Vec::new(),
            files: Files::default(),
            file_tasks: FileTasks::default(),
            exports: Exports::default(),
            game: Default::default(),
            safety: Safety::default(),
            importer: Importer::default(),
            bake_dialog: BakeDialog::default(),
            open: WorkspaceId::Run,
            start_page: None,
            stored_preferences: preferences.clone(),
            preferences,
            overlay: None,
            title: String::new(),
        };
        app.greet(opened);
        app
    }

    /// Puts another project in the place of the open one.
    fn start_on(&mut self, opened: Opened) {
        let fresh = Workbench::new(&self.workbench.ctx, opened.clone(), self.workbench.dialogs.style());
        self.workbench.notices = std::mem::replace(&mut self.workbench, fresh).notices;
        self.workbench.notices.mark_errors_old();
        self.workbench.notices.drop_old_errors();
        self.greet(opened);
        let left_in = self.workbench.document.path().and_then(|file| self.preferences.workspace_of(file));
        self.show(left_in.unwrap_or(self.open));
    }

    fn show(&mut self, workspace: WorkspaceId) {
        (self.open, self.start_page) = (workspace, None);
    }

    fn greet(&mut self, Opened { project, file, .. }: Opened) {
        if let Some(file) = &file {
            self.preferences.remember(file.path());
            self.workbench.remembered = self.preferences.remembered_of(file.path());
        }
        self.files = Files::of(file);
        (self.exports, self.game) = Default::default();
        self.importer = Importer::default();
        self.bake_dialog = BakeDialog::default();
        self.workspaces = WorkspaceId::ALL.iter().copied().map(panels::create).collect();
        let home = self.workspaces.iter().position(|workspace| workspace.is_home_of(&project));
        self.open = home.map_or(WorkspaceId::Run, |position| WorkspaceId::ALL[position]);
    }

    pub fn workbench(&self) -> &Workbench {
        &self.workbench
    }

    pub fn workbench_mut(&mut self) -> &mut Workbench {
        &mut self.workbench
    }

    pub fn open_workspace(&self) -> WorkspaceId {
        self.open
    }

    /// The window's title: the project's name, marked while it has unsaved changes.
    pub fn title(&self) -> String {
        let mark = if self.workbench.document.unsaved().is_some() { "*" } else { "" };
        format!("{}{mark} — Chunkwright", self.workbench.document.name())
    }

    fn frame(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        self.read_input(ctx);
        self.carry_out(ctx);
        self.workbench.update();
        self.workspaces.iter_mut().for_each(|workspace| workspace.tick(&mut self.workbench));
        self.workbench.update_verdicts();

        bars::top(ui, self);
        bars::status(ui, &mut self.workbench);
        if self.preferences.shows_problems {
            problems::panel(ui, &mut self.workbench);
        }
        CentralPanel::no_frame().show(ui, |ui| {
            ui.painter().rect_filled(ui.max_rect(), 0, theme::palette(ui).panel);
            if self.start_page.is_some() {
                return self.show_start_page(ui);
            }
            let workspace = &mut self.workspaces[self.open as usize];
            self.workbench.document.set_trying(widgets::is_trial(ctx));
            ui.push_id(self.open, |ui| workspace.ui(ui, &mut self.workbench));
            self.workbench.document.set_trying(false);
        });
        self.show_overlay(ctx);
        self.workbench.dialogs.ui(ctx);
        let workspace = &self.workspaces[self.open as usize];
        let target = match (self.open, workspace.open_item()) {
            (WorkspaceId::Tiles, Some(chunkwright_core::check::Item::TileSet(set))) => Target::Tiles(Some(set)),
            (WorkspaceId::Tiles, _) => Target::Tiles(None),
            _ => Target::Track(workspace.open_chunk().cloned()),
        };
        self.importer.ui(&mut self.workbench, target);
        // Its progress would lie over a question about its file.
        if self.files.question.is_none() {
            self.bake_dialog.ui(&mut self.workbench);
        }
        self.finish_edit(ctx);
        self.tend_game();
        self.tend_files(ctx);
        self.tend_safety(ctx);
        self.workbench.notices.ui(ctx);

        self.carry_out(ctx);
        if self.title.is_empty() {
            launch::fit_to_monitor(ctx);
        }
        if self.title != self.title() {
            self.title = self.title();
            ctx.send_viewport_cmd(ViewportCommand::Title(self.title.clone()));
        }
    }

    fn read_input(&mut self, ctx: &Context) {
        crate::input::follow(ctx);
        self.preferences.keys.install(ctx);
        let states = Command::all().map(|command| (command, self.state(command))).collect();
        self.workbench.commands.set_states(states);
        if self.workbench.is_in_dialog() {
            return;
        }
        let is_gesture = self.workbench.document.in_gesture();
        if ctx.input(|input| input.key_pressed(Key::Escape) && (is_gesture || input.pointer.any_down())) {
            self.workbench.document.cancel_gesture();
        } else if !is_gesture {
            self.workbench.commands.read_keys(ctx);
        }
        let dropped: Vec<PathBuf> =
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        if !dropped.is_empty() {
            self.accept_drop(&dropped);
        }
    }

    /// The open workspace is asked before the others.
    fn accept_drop(&mut self, paths: &[PathBuf]) {
        // A log may have the extension of a project or a level.
        if self.workspaces[WorkspaceId::Analysis as usize].accept_drop(paths, &mut self.workbench) {
            return self.show(WorkspaceId::Analysis);
        } else if let [path] = paths
            && crate::models::has_extension(path, &PROJECT_EXTENSIONS)
        {
            return self.open_file(path);
        }
        let others = WorkspaceId::ALL.iter().copied().filter(|id| *id != self.open);
        let mut asked = std::iter::once(self.open).chain(others);
        match asked.find(|id| self.workspaces[*id as usize].accept_drop(paths, &mut self.workbench)) {
            Some(taker) => self.show(taker),
            None if self.importer.accept_drop(paths, &self.workbench) => {}
            None => self.workbench.notices.warn(format!(
                "{} is not a file that Chunkwright reads. Drop a project, a model, a folder of models, or a log of repro codes.",
                paths[0].display()
            )),
        }
    }

    fn state(&self, command: Command) -> CommandState {
        let document = &self.workbench.document;
        match command {
            _ if !command.scope().applies_in(self.open) => CommandState::Disabled,
            _ if command.scope() != Scope::App && self.start_page.is_some() => CommandState::Disabled,
            _ if command.scope() != Scope::App => self.workspaces[self.open as usize].state(command, &self.workbench),
            Command::Undo => CommandState::enabled_if(document.undo_label().is_some()),
            Command::Redo => CommandState::enabled_if(document.redo_label().is_some()),
            Command::SetUpGit => CommandState::enabled_if(document.path().is_some()),
            Command::Problems => CommandState::Toggle(self.preferences.shows_problems),
            Command::LightTheme => CommandState::Toggle(self.preferences.theme() == Theme::Light),
            _ => CommandState::Enabled,
        }
    }

    /// Goes where the designer was sent, and carries out the commands that were given.
    fn carry_out(&mut self, ctx: &Context) {
        while !self.waits_for_field(ctx) {
            if let Some(destination) = self.workbench.take_destination() {
                self.show(destination.workspace());
                self.workspaces[self.open as usize].go_to(&destination, &mut self.workbench);
                ctx.request_repaint();
            }
            let Some(command) = self.workbench.commands.take_sent() else { return };
            if self.state(command) != CommandState::Disabled {
                self.execute(command, ctx);
                ctx.request_repaint();
            }
        }
    }

    fn execute(&mut self, command: Command, ctx: &Context) {
        let tab = |step: usize| WorkspaceId::ALL[(self.open as usize + step) % WorkspaceId::ALL.len()];
        match command {
            Command::Undo => drop(self.workbench.document.undo()),
            Command::Redo => drop(self.workbench.document.redo()),
            Command::NextWorkspace => self.show(tab(1)),
            Command::PreviousWorkspace => self.show(tab(WorkspaceId::ALL.len() - 1)),
            Command::Problems => self.preferences.shows_problems ^= true,
            Command::LightTheme => self.preferences.is_light ^= true,
            Command::LargerInterface => preferences::rescale(ctx, 1),
            Command::SmallerInterface => preferences::rescale(ctx, -1),
            Command::NormalInterface => ctx.set_zoom_factor(1.0),
            Command::ResetLayout => ctx.data_mut(|data| data.remove_by_type::<egui::PanelState>()),
            Command::StartPage => self.start_page = Some(StartPage::new(ctx)),
            Command::Palette => self.overlay = Some(Overlay::Palette(CommandPalette::default())),
            Command::Shortcuts => self.overlay = Some(Overlay::Shortcuts(Default::default())),
            Command::New => self.files.question = Some(Question::Presets(Presets::load(ctx))),
            Command::Open => self.ask_to_open(),
            Command::Save => self.save(),
            Command::SaveAs => self.ask_to_save_as(),
            Command::Export => self.in_turn(Self::ask_to_export),
            Command::ExportToGame => self.game.dialog = Some(GameDialog::new(&self.workbench)),
            Command::RestoreBackup => self.offer_backups(),
            Command::Recover => self.offer_recovery(),
            Command::SetUpGit => self.in_turn(Self::set_up_git),
            Command::ImportModels | Command::ImportFolder | Command::FindMissing => {
                self.importer.execute(command, &mut self.workbench)
            }
            Command::Bake | Command::ExportMeshes | Command::ExportWholeMeshes => {
                let suggested = self.suggested_path(".glb");
                self.bake_dialog.prefer(self.workspaces[self.open as usize].open_item());
                self.bake_dialog.execute(command, self.open, suggested, &mut self.workbench);
            }
            Command::Quit => ctx.send_viewport_cmd(ViewportCommand::Close),
            _ => self.workspaces[self.open as usize].execute(command, &mut self.workbench),
        }
    }

    fn show_overlay(&mut self, ctx: &Context) {
        let closed = match &mut self.overlay {
            Some(Overlay::Palette(palette)) => palette.ui(ctx, &mut self.workbench, self.open),
            Some(Overlay::Shortcuts(sheet)) => {
                sheet.ui(ctx, &mut self.preferences.keys, self.open, self.workspaces[self.open as usize].gestures())
            }
            None => false,
        };
        if closed {
            self.overlay = None;
            ctx.request_repaint();
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.workbench.frame_cpu_seconds = frame.info().cpu_usage;
        let revision = self.workbench.document.revision();
        self.frame(ui);
        ui.ctx().set_theme(self.preferences.theme());
        if let Some(file) = self.workbench.document.path() {
            self.preferences.leave_in(file, self.open, &self.workbench.remembered);
        }
        if let Some(storage) = frame.storage_mut() {
            self.preferences.store_if_changed(storage, &mut self.stored_preferences);
        }
        if self.workbench.document.revision() != revision {
            ui.ctx().request_repaint();
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.preferences.store(storage);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        crate::scene::Viewport::uninstall(&self.workbench.ctx);
    }
}
