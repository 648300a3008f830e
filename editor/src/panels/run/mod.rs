//! The Run workspace: the real generator, playing.

pub mod cameras;
mod flashes;
mod forks;
mod gizmos;
mod layer;
mod map;
mod marks;
mod seeds;
pub mod settings;
mod statistics;
mod terrain;
mod timeline;
mod trace;
mod view;
mod wall;
mod why;
mod window_bar;

use chunkwright_core::track::TrackError;
use egui::{Align2, CentralPanel, Panel, ScrollArea, Ui};

pub use self::forks::exit_for;
pub use self::layer::{Layer, Player, Stage};
use self::map::{Map, MapStyle};
use self::timeline::Timeline;
pub use self::trace::Tracer;
use self::view::{Eye, RunView, Shot, TOGGLES};
pub use self::view::{draw_player, glimpse, plain_player, underfoot};
use self::wall::Wall;
use self::why::{Subject, Why};
use self::window_bar::WindowBar;
use crate::theme::{self, icons};
use crate::widgets;
use crate::workbench::{Command, CommandState, Destination, Workbench, Workspace, WorkspaceId};

pub struct RunWorkspace {
    mode: Mode,
    page: Page,
    timeline: Timeline,
    window_bar: WindowBar,
    view: RunView,
    map_style: MapStyle,
    map: Map,
    wall: Wall,
    why: Why,
    layers: Vec<Box<dyn Layer>>,
}

/// What fills the middle.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Picture(Eye),
    Map,
    Wall,
}

const MODES: [(Command, &str, Mode); 5] = [
    (Command::GameCamera, "Game", Mode::Picture(Eye::Chase)),
    (Command::FreeCamera, "Free", Mode::Picture(Eye::Free)),
    (Command::TopCamera, "Top", Mode::Picture(Eye::Top)),
    (Command::RunMap, "Map", Mode::Map),
    (Command::SeedWall, "Wall", Mode::Wall),
];

/// What the inspector shows.
#[derive(Clone, Copy, PartialEq)]
enum Page {
    Settings,
    Why,
    Seeds,
}

const PAGES: [(Page, &str, &str); 3] = [
    (Page::Settings, "Settings", "Spawning, the look and the preview"),
    (Page::Why, "Why?", "Why this chunk? Every candidate with its weight, or the rule that barred it."),
    (Page::Seeds, "Seeds", "The seeds that are pinned in the project"),
];

impl Default for RunWorkspace {
    fn default() -> Self {
        let (timeline, window_bar, view, map_style, map, wall, why) = Default::default();
        let (mode, page) = (Mode::Picture(Eye::Chase), Page::Settings);
        Self { mode, page, timeline, window_bar, view, map_style, map, wall, why, layers: layer::all() }
    }
}

impl Workspace for RunWorkspace {
    fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let (player, place) = (self.play(ui, workbench), workbench.preview.place());
        let side = Panel::right("inspector").default_size(theme::INSPECTOR_WIDTH).size_range(280.0..=480.0);
        side.frame(theme::panel_frame(ui)).show(ui, |ui| self.inspector(ui, workbench));
        Panel::top("toolbar").frame(theme::bar_frame(ui)).show(ui, |ui| {
            widgets::toolbar(ui, |ui| {
                self.toolbar(ui, workbench);
                widgets::toolbar_end(ui, |ui| seeds::controls(ui, workbench));
            });
        });
        Panel::bottom("timeline").frame(theme::bar_frame(ui)).show(ui, |ui| {
            let asked = self.window_bar.ui(ui, workbench, self.why.selected.as_ref());
            self.explain(asked);
            self.timeline.ui(ui, workbench, &mut self.layers);
        });
        CentralPanel::no_frame().show(ui, |ui| self.middle(ui, workbench, player));
        if workbench.preview.place() != place {
            ui.ctx().request_repaint();
        }
    }

    fn state(&self, command: Command, workbench: &Workbench) -> CommandState {
        let is_arrow =
            matches!(command, Command::ForkLeft | Command::ForkAhead | Command::ForkRight | Command::ForgetChoices);
        if is_arrow && self.is_steered() {
            return CommandState::Disabled;
        }
        if let Some(state) = self.layers.iter().find_map(|layer| layer.state(command, workbench)) {
            return state;
        }
        let seed = workbench.preview.seed;
        match command {
            _ if TOGGLES.contains(&command) => CommandState::Toggle(self.view.shown.contains(&command)),
            Command::PinSeed => CommandState::Toggle(seeds::pinned(workbench, seed).is_some()),
            Command::PreviousSeed => CommandState::enabled_if(seed > 0),
            Command::NextSeed => CommandState::enabled_if(seed < u64::MAX),
            Command::Frame | Command::RandomSeed | Command::PlayPause | Command::Restart => CommandState::Enabled,
            Command::StepBack | Command::StepForward | Command::WhyThisChunk => {
                CommandState::enabled_if(workbench.preview.track().is_some())
            }
            _ => mode_of(command).map_or(CommandState::Disabled, |mode| CommandState::Toggle(mode == self.mode)),
        }
    }

    fn execute(&mut self, command: Command, workbench: &mut Workbench) {
        if let Some(layer) = self.layers.iter_mut().find(|layer| layer.state(command, workbench).is_some()) {
            return layer.execute(command, workbench);
        }
        let seed = workbench.preview.seed;
        match command {
            _ if TOGGLES.contains(&command) => self.view.shown = &self.view.shown ^ &[command].into(),
            Command::PlayPause => self.timeline.is_playing ^= true,
            Command::Restart => workbench.preview.distance = 0.0,
            Command::StepBack | Command::StepForward => {
                self.timeline.is_playing = false;
                step(workbench, command == Command::StepForward);
            }
            Command::PreviousSeed => workbench.preview.seed -= 1,
            Command::NextSeed => workbench.preview.seed += 1,
            Command::RandomSeed => workbench.preview.seed = seeds::random(seed),
            Command::PinSeed => {
                seeds::toggle_pin(workbench, seed);
                self.page = Page::Seeds;
            }
            Command::WhyThisChunk => {
                (self.page, self.why.selected, self.timeline.is_playing) = (Page::Why, None, false)
            }
            Command::Frame => {
                self.view.reset_cameras();
                self.map.fit();
            }
            _ => self.mode = mode_of(command).unwrap_or(self.mode),
        }
    }

    fn go_to(&mut self, destination: &Destination, workbench: &mut Workbench) {
        match destination {
            Destination::Run(place) => {
                workbench.preview.go_to(place);
                self.timeline.is_playing = false;
                if !matches!(self.mode, Mode::Picture(_)) {
                    self.mode = Mode::Picture(Eye::Chase);
                }
            }
            Destination::Item(..) => self.page = Page::Settings,
            Destination::Workspace(_) => {}
        }
    }

    fn gestures(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Hold Shift", "Play four times as fast"),
            ("Click a chunk", "Edit it in Chunks"),
            ("Right-click a chunk", "See why it was picked"),
            ("Drag a gizmo", "Move the spawn or despawn distance; Escape cancels"),
            ("Drag the view", "Orbit the free camera, or pan the top one and the map"),
            ("Middle-drag", "Pan"),
            ("Right button + W A S D", "Fly the free camera"),
            ("Wheel", "Zoom the view or the timeline"),
            ("Drag the timeline", "Scrub; the right button pans it"),
            ("Click the map", "Go there"),
        ]
    }
}

impl RunWorkspace {
    fn is_steered(&self) -> bool {
        self.layers.iter().any(|layer| layer.is_steered())
    }

    /// Moves the player on and brings the track up to date. Returns the player, if a layer drives it.
    fn play(&mut self, ui: &Ui, workbench: &mut Workbench) -> Option<Player> {
        if self.is_steered() {
            self.mode = Mode::Picture(Eye::Chase);
            self.timeline.is_playing = true;
        }
        let seconds = self.timeline.tick(ui, workbench).filter(|_| self.mode != Mode::Wall);
        let player = self.layers.iter_mut().find_map(|layer| layer.drive(ui, workbench, seconds.unwrap_or(0.0)));
        if let Some(seconds) = seconds {
            workbench.preview.distance += if player.is_none() { seconds * self.timeline.pace(ui) } else { 0.0 };
            ui.ctx().request_repaint();
        }
        let (now, had_track) = (ui.input(|input| input.time), workbench.preview.track().is_some());
        workbench.update_preview(|event| self.view.flashes.hear(now, event));
        if !had_track && workbench.preview.track().is_some() {
            ui.ctx().request_repaint();
        }
        self.why.keep_to(workbench.preview.seed);
        player
    }

    fn explain(&mut self, asked: Option<Subject>) {
        if asked.is_some() {
            (self.why.selected, self.page, self.timeline.is_playing) = (asked, Page::Why, false);
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let has_room = ui.available_width() > 900.0;
        for (command, label, mode) in MODES {
            let content =
                (command.icon().rich_text().size(16.0), if has_room || mode == self.mode { label } else { "" });
            let button = egui::Button::selectable(mode == self.mode, content);
            workbench.commands.add(ui, command, button);
        }
        ui.separator();
        ui.add_enabled_ui(matches!(self.mode, Mode::Picture(_)), |ui| {
            TOGGLES.into_iter().for_each(|command| drop(workbench.commands.icon_button(ui, command)));
        });
        workbench.commands.icon_button(ui, Command::Frame);
        ui.separator();
        self.layers.iter_mut().for_each(|layer| layer.toolbar(ui, workbench));
    }

    fn inspector(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        widgets::tabs(ui, &mut self.page, &PAGES);
        self.why.selected.take_if(|_| self.page != Page::Why);
        ui.separator();
        ScrollArea::vertical().id_salt(self.page as u8).auto_shrink(false).show(ui, |ui| match self.page {
            Page::Why => self.why.inspector(ui, workbench),
            Page::Seeds => seeds::inspector(ui, workbench),
            Page::Settings => {
                settings::window(ui, workbench);
                widgets::section(ui, "Preview", |ui| settings::difficulty_override(ui, workbench));
                self.layers.iter_mut().for_each(|layer| layer.inspector(ui, workbench));
                settings::look(ui, workbench);
                settings::project(ui, workbench);
            }
        });
    }

    fn middle(&mut self, ui: &mut Ui, workbench: &mut Workbench, player: Option<Player>) {
        let rect = ui.available_rect_before_wrap();
        let Some(track) =
            workbench.preview.track().filter(|_| workbench.preview.error() != Some(&TrackError::EmptyRegistry))
        else {
            return nothing_to_run(ui, workbench);
        };
        match self.mode {
            Mode::Picture(eye) => {
                let posed = || self.layers.iter().find_map(|layer| layer.pose(workbench, track.distance()));
                let player = player.or_else(posed).unwrap_or_else(|| view::plain_player(track));
                let shot = Shot { eye, player, selected: self.why.selected.as_ref(), layers: &mut self.layers };
                let asked = self.view.ui(ui, workbench, shot);
                self.explain(asked);
            }
            Mode::Map if self.map.ui(ui, workbench, &mut self.map_style) => self.mode = Mode::Picture(Eye::Chase),
            Mode::Wall if self.wall.ui(ui, workbench, &mut self.map_style) => self.mode = Mode::Map,
            Mode::Map | Mode::Wall => {}
        }
        messages(ui, workbench, rect);
    }
}

fn mode_of(command: Command) -> Option<Mode> {
    MODES.iter().find(|(own, ..)| *own == command).map(|(.., mode)| *mode)
}

/// Goes to the start of the next chunk, or of the one before.
fn step(workbench: &mut Workbench, forward: bool) {
    const NEAR: f64 = 1e-3;
    let Some(track) = workbench.preview.track() else { return };
    let joints = || track.way().flat_map(|(chunk, _)| [chunk.start(), chunk.end()]);
    let here = track.distance();
    let joint = if forward {
        joints().find(|joint| *joint > here + NEAR)
    } else {
        joints().filter(|joint| *joint < here - NEAR).last()
    };
    workbench.preview.distance = joint.unwrap_or(if forward { here + 1.0 } else { here - 1.0 });
}

fn nothing_to_run(ui: &mut Ui, workbench: &mut Workbench) {
    if workbench.is_stale() {
        widgets::empty_state(
            ui,
            icons::ICON_ERROR,
            "The project has an error",
            "The run plays as soon as it is mended.",
        );
        ui.vertical_centered(show_problems(workbench));
    } else if workbench.document.project().registry.is_empty() {
        widgets::empty_state(
            ui,
            icons::ICON_PLAYLIST_ADD,
            "Nothing to run yet",
            "A run draws its chunks from the registry, which is empty.",
        );
        let button =
            |ui: &mut Ui| widgets::primary_button(ui, icons::ICON_TUNE, "Open the registry", "Add an entry there");
        if ui.vertical_centered(button).inner.clicked() {
            workbench.go_to(Destination::Workspace(WorkspaceId::Registry));
        }
    } else {
        widgets::empty_state(ui, icons::ICON_HOURGLASS_EMPTY, "Getting ready", "The project is being checked.");
    }
}

fn show_problems(workbench: &mut Workbench) -> impl FnOnce(&mut Ui) {
    |ui| {
        if workbench.commands.state(Command::Problems) == CommandState::Toggle(false) {
            let tip = Command::Problems.tooltip(ui.ctx());
            workbench.commands.control(ui, Command::Problems, |ui| {
                widgets::button(ui, Command::Problems.icon(), "Show the problems", &tip)
            });
        }
    }
}

/// What the picture cannot say for itself.
fn messages(ui: &mut Ui, workbench: &mut Workbench, rect: egui::Rect) {
    let preview = &workbench.preview;
    let is_far_behind = preview.is_seeking()
        && preview.track().is_some_and(|track| (track.distance() - preview.distance).abs() > 5000.0);
    let palette = theme::palette(ui);
    let message = match preview.error() {
        _ if is_far_behind => Some((
            icons::ICON_HOURGLASS_EMPTY,
            palette.accent,
            format!("Generating up to {}…", widgets::distance_text(preview.distance)),
        )),
        error => error.map(|error| (icons::ICON_ERROR, palette.error, format!("The run ends here: {error}"))),
    };
    if message.is_some() || workbench.is_stale() {
        widgets::floating(ui, rect, Align2::CENTER_TOP, |ui| {
            ui.set_max_width((rect.width() - 64.0).min(620.0));
            stale_banner(ui, workbench);
            message.into_iter().for_each(|(icon, color, text)| drop(widgets::banner(ui, icon, color, &text)));
        });
    }
}

/// Says that what is shown is from before the project had an error, while that is so.
pub fn stale_banner(ui: &mut Ui, workbench: &mut Workbench) {
    let first = workbench.problems().find(|problem| problem.is_error()).filter(|_| workbench.is_stale());
    let text = first.map(|error| format!("Showing the last good state, because the project has an error.\n{error}"));
    ui.push_id("stale", |ui| {
        let Some(text) = text else { return };
        let banner = widgets::banner(ui, icons::ICON_HISTORY, theme::palette(ui).warning, &text);
        let is_clicked = ui.interact(banner.rect, banner.id.with("click"), egui::Sense::click());
        if widgets::named(is_clicked, "Show the problems").on_hover_text("Click to list the problems").clicked()
            && workbench.commands.state(Command::Problems) == CommandState::Toggle(false)
        {
            workbench.commands.send(Command::Problems);
        }
    });
}
