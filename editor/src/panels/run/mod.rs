//! The Run workspace: the real generator, playing.

mod fairness;
mod flashes;
mod forks;
mod gizmos;
mod map;
mod marks;
mod seeds;
mod statistics;
mod timeline;
mod view;
mod wall;
mod why;
mod window_bar;

use chunkwright_core::analysis::ReproCode;
use chunkwright_core::check::Item;
use chunkwright_core::track::TrackError;
use egui::{CentralPanel, Panel, ScrollArea, Ui};

use self::map::{Map, MapStyle};
use self::timeline::Timeline;
use self::view::{RunView, TOGGLES};
use self::wall::Wall;
use self::why::{Subject, Why};
use self::window_bar::WindowBar;
use crate::play::{Pace, Playback, Proof};
use crate::theme::{self, icons};
use crate::views::fairness::ReproField;
use crate::views::run_settings;
use crate::views::track::{self, Eye};
use crate::widgets;
use crate::workbench::{Command, CommandState, Destination, Workbench, Workspace, WorkspaceId};

pub struct RunWorkspace {
    mode: Mode,
    page: Page,
    character: crate::views::runner::CharacterRows,

    playback: Playback,
    autoplays: bool,
    timeline: Timeline,
    window_bar: WindowBar,
    view: RunView,
    map_style: MapStyle,
    map: Map,
    wall: Wall,
    why: Why,
    repro: ReproField,
}

/// What fills the middle.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Picture(Eye),
    Map,
    Wall,
}

const MODES: [(Command, &str, Mode); 5] = [
    (Command::GameCamera, "Game", Mode::Picture(Eye::Game)),
    (Command::FreeCamera, "Free", Mode::Picture(Eye::Free)),
    (Command::TopCamera, "Top", Mode::Picture(Eye::Top)),
    (Command::RunMap, "Map", Mode::Map),
    (Command::SeedWall, "Wall", Mode::Wall),
];

/// What the inspector shows.
#[derive(Clone, Copy, PartialEq)]
enum Page {
    Settings,
    Runner,
    Why,
    Seeds,
}

const PAGES: [(Page, &str, &str); 4] = [
    (Page::Settings, "Settings", "Spawning, the look and the preview"),
    (Page::Runner, "Runner", "Its looks, camera, lanes, speed and moves"),
    (Page::Why, "Why?", "Why this chunk? Every candidate with its weight, or the rule that barred it."),
    (Page::Seeds, "Seeds", "The seeds that are pinned in the project"),
];

impl Default for RunWorkspace {
    fn default() -> Self {
        let (timeline, window_bar, view, map_style, map, wall, why, repro) = Default::default();
        let (mode, page, mut playback) = (Mode::Picture(Eye::Game), Page::Settings, Playback::default());
        playback.set_playing(true);
        Self {
            mode,
            page,
            character: Default::default(),
            playback,
            autoplays: false,
            timeline,
            window_bar,
            view,
            map_style,
            map,
            wall,
            why,
            repro,
        }
    }
}

impl Workspace for RunWorkspace {
    fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        self.play(ui, workbench);
        let place = workbench.preview.place();
        let side = Panel::right("inspector").default_size(theme::INSPECTOR_WIDTH).size_range(280.0..=480.0);
        side.frame(theme::panel_frame(ui)).show(ui, |ui| self.inspector(ui, workbench));
        Panel::top("toolbar").frame(theme::bar_frame(ui)).show(ui, |ui| {
            widgets::toolbar(ui, |ui| {
                self.toolbar(ui, workbench);
                widgets::toolbar_end(ui, |ui| seeds::controls(ui, workbench));
            });
        });
        Panel::bottom("timeline").frame(theme::bar_frame(ui)).show(ui, |ui| {
            if let asked @ Some(_) = self.window_bar.ui(ui, workbench, self.why.selected.as_ref()) {
                self.explain(asked);
            }
            self.timeline.ui(ui, workbench, &self.playback);
        });
        CentralPanel::no_frame().show(ui, |ui| self.middle(ui, workbench));
        if workbench.preview.place() != place {
            ui.ctx().request_repaint();
        }
    }

    fn state(&self, command: Command, workbench: &Workbench) -> CommandState {
        let (preview, seed) = (&workbench.preview, workbench.preview.seed);
        let runs = preview.track().is_some_and(|track| track.chunks().len() > 0);
        let toggle = |on: bool| if runs { CommandState::Toggle(on) } else { CommandState::Disabled };
        // The arrows and Space are the player's.
        let unless_testing = |is_enabled: bool| CommandState::enabled_if(is_enabled && self.playback.test().is_none());
        match command {
            _ if TOGGLES.contains(&command) => CommandState::Toggle(self.view.shown.contains(&command)),
            Command::PlayPause => unless_testing(true),
            Command::ForgetChoices => unless_testing(!preview.choices().is_empty()),
            Command::ForkLeft | Command::ForkAhead | Command::ForkRight => {
                unless_testing(forks::exit_for(command, preview).is_some())
            }
            Command::PlayTest => toggle(self.playback.test().is_some()),
            Command::Autoplay => toggle(self.autoplays),
            Command::ShowRoute => toggle(!self.view.track.hides_route),
            Command::NextFlaw | Command::PreviousFlaw => {
                let flaw =
                    self.playback.proof(preview).and_then(|it| fairness::flaw_for(command, it, preview.distance));
                CommandState::enabled_if(flaw.is_some())
            }
            Command::CopyRepro => CommandState::enabled_if(runs),
            Command::PinSeed => CommandState::Toggle(seeds::pinned(workbench, seed).is_some()),
            Command::PreviousSeed => CommandState::enabled_if(seed > 0),
            Command::NextSeed => CommandState::enabled_if(seed < u64::MAX),
            Command::Frame | Command::RandomSeed | Command::Restart => CommandState::Enabled,
            Command::StepBack | Command::StepForward | Command::WhyThisChunk => {
                CommandState::enabled_if(workbench.preview.track().is_some())
            }
            _ => mode_of(command).map_or(CommandState::Disabled, |mode| CommandState::Toggle(mode == self.mode)),
        }
    }

    fn execute(&mut self, command: Command, workbench: &mut Workbench) {
        let seed = workbench.preview.seed;
        match command {
            _ if TOGGLES.contains(&command) => self.view.shown = &self.view.shown ^ &[command].into(),
            Command::PlayPause => self.playback.set_playing(!self.playback.is_playing()),
            Command::PlayTest if self.playback.test().is_some() => self.playback.set_playing(false),
            Command::PlayTest => {
                self.autoplays = false;
                self.playback.start_test(&workbench.preview);
            }
            Command::Autoplay => {
                self.autoplays ^= true;
                self.playback.set_playing(self.autoplays || self.playback.is_playing());
            }
            Command::ShowRoute => self.view.track.hides_route ^= true,
            Command::NextFlaw | Command::PreviousFlaw => {
                let Some(proof) = self.playback.proof(&workbench.preview) else { return };
                if let Some(flaw) = fairness::flaw_for(command, proof, workbench.preview.distance) {
                    fairness::go_to(workbench, proof, flaw);
                }
            }
            Command::CopyRepro => copy_repro(workbench),
            Command::ForgetChoices => workbench.preview.forget_choices(),
            Command::ForkLeft | Command::ForkAhead | Command::ForkRight => {
                forks::exit_for(command, &workbench.preview)
                    .into_iter()
                    .for_each(|exit| workbench.preview.choose(exit));
            }
            Command::Restart => workbench.preview.distance = 0.0,
            Command::StepBack | Command::StepForward => {
                self.playback.set_playing(false);
                workbench.preview.step(command == Command::StepForward);
            }
            Command::PreviousSeed => workbench.preview.seed -= 1,
            Command::NextSeed => workbench.preview.seed += 1,
            Command::RandomSeed => workbench.preview.seed = seeds::random(seed),
            Command::PinSeed => {
                seeds::toggle_pin(workbench, seed);
                self.page = Page::Seeds;
            }
            Command::WhyThisChunk => self.explain(None),
            Command::Frame => {
                self.view.track.reset_cameras();
                self.map.fit();
            }
            _ => self.mode = mode_of(command).unwrap_or(self.mode),
        }
    }

    fn go_to(&mut self, destination: &Destination, workbench: &mut Workbench) {
        match destination {
            Destination::Run(place) => {
                workbench.preview.go_to(place);
                self.playback.set_playing(false);
                self.playback.dismiss_ghost();
                if !matches!(self.mode, Mode::Picture(_)) {
                    self.mode = Mode::Picture(Eye::Game);
                }
            }
            Destination::Ghost(ghost) => {
                self.playback.watch(ghost.0.clone(), &mut workbench.preview);
                (self.mode, self.autoplays) = (Mode::Picture(Eye::Game), false);
            }
            Destination::Item(Item::Runner, ..) => self.page = Page::Runner,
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
    /// Moves the player on, and brings the track and its proof up to date.
    fn play(&mut self, ui: &Ui, workbench: &mut Workbench) {
        track::test_keys(ui, workbench, &self.playback).into_iter().for_each(|key| self.playback.control(key));
        if self.playback.is_steered() {
            self.mode = Mode::Picture(Eye::Game);
        }
        let is_held = self.timeline.is_scrubbing || workbench.document.in_gesture() || self.mode == Mode::Wall;
        let seconds = track::frame_seconds(ui, workbench).filter(|_| !is_held);
        let pace = if self.autoplays { Pace::UntilImpossible } else { Pace::Steady(self.timeline.pace(ui)) };
        let is_moving = self.playback.advance(&mut workbench.preview, pace, seconds);
        let (now, had_track) = (ui.input(|input| input.time), workbench.preview.track().is_some());
        workbench.update_preview(|event| self.view.flashes.hear(now, event));
        if is_moving || !had_track && workbench.preview.track().is_some() {
            ui.ctx().request_repaint();
        }
        if let Some(spec) = workbench.preview.spec().filter(|spec| !spec.registry.project().registry.is_empty()) {
            self.playback.judge(&workbench.waker, spec, Proof::range_around(spec, workbench.preview.distance));
        }
        self.why.keep_to(workbench.preview.seed);
    }

    /// Pauses, and says why that chunk was picked, or else the one that the player is on.
    fn explain(&mut self, subject: Option<Subject>) {
        (self.why.selected, self.page) = (subject, Page::Why);
        self.playback.set_playing(false);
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
        workbench.commands.icon_button(ui, Command::ShowRoute);
        workbench.commands.icon_button(ui, Command::Autoplay);
        let test = egui::Button::new((Command::PlayTest.icon().rich_text().size(16.0), Command::PlayTest.label()));
        workbench.commands.add(ui, Command::PlayTest, test.selected(self.playback.test().is_some()));
    }

    fn inspector(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        widgets::tabs(ui, &mut self.page, &PAGES);
        self.why.selected.take_if(|_| self.page != Page::Why);
        ui.separator();
        ScrollArea::vertical().id_salt(self.page as u8).auto_shrink(false).show(ui, |ui| match self.page {
            Page::Why => self.why.inspector(ui, workbench),
            Page::Seeds => seeds::inspector(ui, workbench),
            Page::Runner => {
                widgets::section(ui, "Looks", |ui| self.character.ui(ui, workbench));
                run_settings::camera(ui, workbench);
                widgets::section(ui, "Moves", |ui| fairness::runner_page(ui, workbench, self.playback.latest_proof()));
            }
            Page::Settings => {
                run_settings::window(ui, workbench);
                widgets::section(ui, "Preview", |ui| run_settings::difficulty_override(ui, workbench));
                fairness::inspector(ui, workbench, self.playback.latest_proof(), &mut self.repro);
                run_settings::look(ui, workbench);
                run_settings::project(ui, workbench);
            }
        });
    }

    fn middle(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let rect = ui.available_rect_before_wrap();
        if workbench.preview.track().is_none() || workbench.preview.error() == Some(&TrackError::EmptyRegistry) {
            return nothing_to_run(ui, workbench);
        }
        match self.mode {
            Mode::Picture(eye) => {
                let selected = self.why.selected.as_ref();
                if let asked @ Some(_) = self.view.ui(ui, workbench, &mut self.playback, eye, selected) {
                    self.explain(asked);
                }
            }
            Mode::Map if self.map.ui(ui, workbench, &mut self.map_style) => self.mode = Mode::Picture(Eye::Game),
            Mode::Wall if self.wall.ui(ui, workbench, &mut self.map_style) => self.mode = Mode::Map,
            Mode::Map | Mode::Wall => {}
        }
        track::messages(ui, workbench, None, rect);
    }
}

fn mode_of(command: Command) -> Option<Mode> {
    MODES.iter().find(|(own, ..)| *own == command).map(|(.., mode)| *mode)
}

fn copy_repro(workbench: &mut Workbench) {
    let Some(spec) = workbench.preview.spec() else { return };
    let steered = workbench.preview.track().filter(|_| spec.script.is_some() || spec.difficulty_override.is_some());
    let plain = || Ok(ReproCode::new(&spec.registry, spec.seed, workbench.preview.distance, &spec.choices));
    let code = match steered.map_or_else(plain, ReproCode::of) {
        Ok(code) => code.to_string(),
        Err(error) => return workbench.notices.warn(error.to_string()),
    };
    workbench.notices.info(format!("Copied {code}"));
    workbench.ctx.copy_text(code);
}

fn nothing_to_run(ui: &mut Ui, workbench: &mut Workbench) {
    if workbench.is_stale() {
        let hint = "The run plays as soon as it is mended.";
        widgets::empty_state(ui, icons::ICON_ERROR, "The project has an error", hint);
        let (command, commands) = (Command::Problems, &mut workbench.commands);
        if commands.state(command) == CommandState::Toggle(false) {
            let tip = command.tooltip(ui.ctx());
            let button = |ui: &mut Ui| widgets::button(ui, command.icon(), "Show the problems", &tip);
            ui.vertical_centered(|ui| commands.control(ui, command, button));
        }
    } else if workbench.document.project().registry.is_empty() {
        let hint = "A run draws its chunks from the registry, which is empty.";
        widgets::empty_state(ui, icons::ICON_PLAYLIST_ADD, "Nothing to run yet", hint);
        let button =
            |ui: &mut Ui| widgets::primary_button(ui, icons::ICON_TUNE, "Open the registry", "Add an entry there");
        if ui.vertical_centered(button).inner.clicked() {
            workbench.go_to(Destination::Workspace(WorkspaceId::Registry));
        }
    } else {
        widgets::empty_state(ui, icons::ICON_HOURGLASS_EMPTY, "Getting ready", "The project is being checked.");
    }
}
