//! The dialog that asks which game a project is exported to.

use chunkwright_core::project::{Engine, Game};
use egui::Ui;

use crate::export::game::track_file;
use crate::storage::{game_folder, set_game_folder};
use crate::theme::{self, icons};
use crate::widgets::{self, row};
use crate::workbench::{Command, FileAnswer, FileKind, FileRequest, Workbench};

const ENGINES: [(Engine, &str, &str); 4] = [
    (Engine::Godot, "Godot", "Godot 4, with the add-on"),
    (Engine::Unity, "Unity", "Unity, with the package"),
    (Engine::Web, "Web", "A web page, with the npm package"),
    (Engine::Bevy, "Bevy", "Bevy, with the plugin"),
];

pub fn engine_name(engine: Engine) -> &'static str {
    ENGINES.iter().find(|(own, ..)| *own == engine).map_or("the game", |(_, name, _)| name)
}

pub struct GameDialog {
    game: Game,
    asking: Option<FileAnswer>,
}

pub enum Answer {
    Export(Game),
    Closed,
}

impl GameDialog {
    pub fn new(workbench: &Workbench) -> Self {
        Self { game: workbench.project().game.clone().unwrap_or_default(), asking: None }
    }

    pub fn ui(&mut self, workbench: &mut Workbench) -> Option<Answer> {
        if workbench.dialogs.is_open() {
            return None;
        }
        if let Some(folder) = self.asking.take().and_then(|answer| answer.take_one()) {
            set_game_folder(&mut self.game, &folder, &workbench.assets);
        }
        let mut answer = None;
        let is_dismissed = widgets::modal(&workbench.ctx.clone(), "Export for a game", |ui| {
            self.settings(ui, workbench);
            widgets::modal_buttons(ui, |ui| {
                let tip = "Write the files, and remember all this in the project";
                let button = |ui: &mut Ui| widgets::primary_button(ui, Command::ExportToGame.icon(), "Export", tip);
                if ui.add_enabled(!self.game.folder.is_empty(), button).clicked() {
                    answer = Some(Answer::Export(self.game.clone()));
                }
                if widgets::cancel_button(ui).clicked() {
                    answer = Some(Answer::Closed);
                }
                if widgets::button(ui, Command::Export.icon(), "As one file…", "For any other engine").clicked() {
                    workbench.commands.send(Command::Export);
                    answer = Some(Answer::Closed);
                }
            });
        });
        answer.or(is_dismissed.then_some(Answer::Closed))
    }

    fn settings(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        widgets::tabs(ui, &mut self.game.engine, &ENGINES);
        ui.add_space(theme::GAP_SMALL);
        let tip = match self.game.engine {
            Engine::Unity => "The folder that holds the game's Assets",
            Engine::Web => "The folder that holds the game's package.json",
            Engine::Bevy => "The folder that holds the game's Cargo.toml",
            _ => "The folder that holds the game's project.godot",
        };
        row(ui, "Game folder", tip, |ui| {
            let field = widgets::beside(ui, 1, |ui| widgets::text_with_hint(ui, &mut self.game.folder, tip));
            if widgets::icon_button(ui, icons::ICON_FOLDER_OPEN, "Choose the game's folder").clicked() {
                let request = FileRequest::new("The game's folder", FileKind::SaveFolder);
                self.asking = Some(workbench.dialogs.ask(request.start(game_folder(&self.game, &workbench.assets))));
            }
            field
        });
        let tip = "Export again after each edit that leaves no error. The running game goes on at the same distance.";
        row(ui, "Keep up to date", tip, |ui| widgets::tick(ui, &mut self.game.keep_up_to_date));
        let beside = if self.game.engine == Engine::Bevy { "its models" } else { "a GLB for each chunk and prop" };
        widgets::hint(ui, format!("It writes {}, and {beside}.", track_file(self.game.engine)));
    }
}
