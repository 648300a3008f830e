//! The prover's part of the Run workspace: the route, autoplay, places that are not fair, and the play-test.

pub mod marks;
mod playtest;
mod proof;
mod session;

use std::ops::Range;

use chunkwright_core::analysis::{ReproCode, Verdict};
use chunkwright_core::motion::{self, Motion, Move};
use chunkwright_core::project::Kind;
use chunkwright_core::track::{LiveChunk, Spawn};
use egui::{Rect, Ui};

pub use self::playtest::{PlayTest, take_keys};
pub use self::proof::Proof;
use super::run::{Layer, Player, Stage};
use crate::play::RunSpec;
use crate::scene::Stance;
use crate::tasks::Derived;
use crate::theme;
use crate::views::fairness::{self, Flaw, ReproField, approach, verdict_color, verdict_fill, verdict_icon};
use crate::widgets::{self, Axis};
use crate::workbench::{Command, CommandState, Workbench};

/// While the run is paused, a flaw less than this many seconds ahead is explained.
const EXPLAINED_AHEAD: f64 = 1.5;

#[derive(Default)]
pub struct Play {
    proof: Derived<(RunSpec, Range<f64>), Option<Proof>>,
    hides_route: bool,
    autoplays: bool,
    test: Option<PlayTest>,
    is_paused: bool,
    /// Whether the run is to play or to pause, once the next frame shows which it does.
    wants_to_play: Option<bool>,
    repro: ReproField,
}

impl Layer for Play {
    fn toolbar(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        for command in [Command::ShowRoute, Command::Autoplay] {
            workbench.commands.icon_button(ui, command);
        }
        let command = Command::PlayTest;
        let button = egui::Button::new((command.icon().rich_text().size(16.0), command.label()));
        workbench.commands.add(ui, command, button.selected(self.test.is_some()));
    }

    fn inspector(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let proof = self.proof.latest().and_then(Option::as_ref);
        widgets::section(ui, "Fairness", |ui| {
            proof.into_iter().for_each(|proof| summary(ui, workbench, proof));
            ui.weak("Guarantee");
            fairness::guarantee_rows(ui, workbench, proof.map(|proof| proof.mends));
        });
        widgets::section_folded(ui, "Runner", |ui| fairness::runner_rows(ui, workbench));
        widgets::section_folded(ui, "Repro code", |ui| {
            widgets::hint(
                ui,
                "A short code for a seed, a distance and the choices at forks. A game can print one too.",
            );
            workbench.commands.button(ui, Command::CopyRepro);
            self.repro.ui(ui, workbench);
        });
    }

    fn timeline(&mut self, ui: &Ui, workbench: &Workbench, axis: Axis, rect: Rect) {
        let flaws = self.current(workbench).map_or(&[][..], |proof| proof.flaws_from(axis.stretch.from));
        for verdict in [Verdict::Tight, Verdict::Impossible] {
            let shown = flaws.iter().map(|flaw| flaw.stretch).take_while(|stretch| stretch.from < axis.stretch.to());
            for x in shown.filter(|stretch| stretch.verdict == verdict).map(|stretch| axis.x(stretch.from)) {
                let height = if verdict == Verdict::Tight { 8.0 } else { 14.0 };
                let mark = Rect::from_x_y_ranges(x - 1.5..=x + 1.5, rect.top()..=rect.top() + height);
                ui.painter_at(rect).rect_filled(mark, 1, verdict_fill(ui, verdict));
            }
        }
    }

    fn drive(&mut self, ui: &Ui, workbench: &mut Workbench, seconds: f64) -> Option<Player> {
        self.is_paused = seconds == 0.0;
        if self.wants_to_play.take() == Some(self.is_paused) {
            workbench.commands.send(Command::PlayPause);
        }
        let spec = workbench.preview.spec().filter(|spec| !spec.registry.project().registry.is_empty())?.clone();
        let range = Proof::range_around(&spec, workbench.preview.distance);
        self.proof.get(&workbench.waker, (spec.clone(), range), Proof::new);
        let motion = spec.registry.motion();
        if self.test.is_some() {
            self.drive_test(ui, workbench, seconds);
            let session = &self.test.as_ref()?.session;
            return Some(figure(motion, session.player, session.share));
        }
        if !self.autoplays {
            return None;
        }
        self.autoplay(workbench, motion, seconds);
        let distance = workbench.preview.distance;
        self.pose(workbench, distance)
            .or_else(|| Some(figure(motion, motion::Player::at(motion, distance, motion.start_lane()), 0.0)))
    }

    fn pose(&self, workbench: &Workbench, distance: f64) -> Option<Player> {
        self.current(workbench)?.pose(distance)
    }

    fn is_steered(&self) -> bool {
        self.test.as_ref().is_some_and(|test| test.session.crash.is_none())
    }

    fn hides(&self, chunk: LiveChunk<'_>, spawn: &Spawn) -> bool {
        spawn.kind == Kind::Collectible
            && self.test.as_ref().is_some_and(|test| test.session.has_taken((chunk.index(), spawn.point)))
    }

    fn draw(&mut self, ui: &mut Ui, workbench: &mut Workbench, stage: &mut Stage) {
        let mut test = self.test.take();
        let (proof, Some(track)) = (self.current(workbench), workbench.preview.track()) else { return };
        if let Some(proof) = proof {
            if !self.hides_route && test.is_none() {
                marks::route(stage.list, track, proof);
            }
            marks::flaws(stage, track, proof);
        }
        if let Some(playing) = &mut test {
            if let Some(crash) = playing.session.crash.filter(|_| !playing.is_overtaken(&workbench.preview)) {
                marks::highlight(stage.list, track, &crash, egui::Color32::WHITE);
            }
            let goes_on = playing.overlay(ui, workbench, stage, proof);
            self.test = test.filter(|_| goes_on);
        } else if let Some(proof) = proof.filter(|_| self.is_paused) {
            let (motion, here) = (track.registry().motion(), track.distance());
            let reach = (EXPLAINED_AHEAD * motion.speed_at(here)).max(15.0);
            let near = proof.flaws_from(here).iter().take_while(|flaw| flaw.stretch.from < here + reach);
            if let Some(flaw) = near.min_by_key(|flaw| std::cmp::Reverse(flaw.stretch.verdict)) {
                marks::card(ui, workbench, stage, proof, flaw);
            }
        }
    }

    fn state(&self, command: Command, workbench: &Workbench) -> Option<CommandState> {
        let runs = workbench.preview.track().is_some_and(|track| track.chunks().len() > 0);
        let toggle = |on: bool| if runs { CommandState::Toggle(on) } else { CommandState::Disabled };
        Some(match command {
            Command::PlayTest => toggle(self.test.is_some()),
            Command::Autoplay => toggle(self.autoplays),
            Command::ShowRoute => toggle(!self.hides_route),
            Command::NextFlaw | Command::PreviousFlaw => {
                CommandState::enabled_if(self.flaw_for(command, workbench).is_some())
            }
            Command::CopyRepro => CommandState::enabled_if(runs),
            // Space jumps.
            Command::PlayPause if self.is_steered() => CommandState::Disabled,
            _ => return None,
        })
    }

    fn execute(&mut self, command: Command, workbench: &mut Workbench) {
        match command {
            Command::PlayTest if self.test.take().is_some() => self.wants_to_play = Some(false),
            Command::PlayTest => {
                (self.test, self.autoplays) = (PlayTest::new(&workbench.preview, self.current(workbench)), false)
            }
            Command::Autoplay => {
                (self.autoplays, self.test) = (!self.autoplays, None);
                self.wants_to_play = self.autoplays.then_some(true);
            }
            Command::ShowRoute => self.hides_route ^= true,
            Command::NextFlaw | Command::PreviousFlaw => {
                let Some((proof, flaw)) = self.current(workbench).zip(self.flaw_for(command, workbench)) else {
                    return;
                };
                let (seed, choices) = (proof.spec.seed, proof.spec.choices.to_vec());
                workbench.go_to(approach(&proof.spec.registry, seed, choices, flaw.stretch.from));
                self.test = None;
            }
            Command::CopyRepro => {
                let (Some(spec), preview) = (workbench.preview.spec(), &workbench.preview) else { return };
                let code = ReproCode::new(&spec.registry, spec.seed, preview.distance, &spec.choices).to_string();
                workbench.ctx.copy_text(code.clone());
                workbench.notices.info(format!("Copied {code}"));
            }
            _ => {}
        }
    }
}

impl Play {
    /// The proof of the run that is shown, once there is one.
    fn current(&self, workbench: &Workbench) -> Option<&Proof> {
        self.proof.latest()?.as_ref().filter(|proof| Some(&proof.spec) == workbench.preview.spec())
    }

    /// The flaw after, or before, the one that the playhead is approaching.
    fn flaw_for(&self, command: Command, workbench: &Workbench) -> Option<&Flaw> {
        let (proof, here) = (self.current(workbench)?, workbench.preview.distance);
        let vantage = |flaw: &Flaw| fairness::vantage(&proof.spec.registry, flaw.stretch.from);
        match command {
            Command::NextFlaw => proof.flaws.iter().find(|flaw| vantage(flaw) > here),
            _ => proof.flaws.iter().rfind(|flaw| vantage(flaw) < here),
        }
    }

    fn drive_test(&mut self, ui: &Ui, workbench: &mut Workbench, seconds: f64) {
        if self.test.as_ref().is_some_and(|test| test.is_overtaken(&workbench.preview)) {
            self.test = PlayTest::new(&workbench.preview, self.current(workbench));
        }
        let keys = take_keys(ui, workbench);
        self.test.take_if(|test| !test.drive(&keys, &mut workbench.preview, seconds));
        if !self.is_steered() && !self.is_paused {
            workbench.commands.send(Command::PlayPause);
        }
    }

    /// Moves on at the runner's own speed, and pauses on reaching an impossible place.
    fn autoplay(&mut self, workbench: &mut Workbench, motion: &Motion, seconds: f64) {
        let Some(proof) = self.current(workbench).filter(|_| seconds > 0.0) else { return };
        let here = workbench.preview.distance;
        let next = motion.distance_at(motion.time_at(here) + seconds);
        let stretches =
            proof.flaws_from(here).iter().map(|flaw| flaw.stretch).take_while(|stretch| stretch.from <= next);
        let wall =
            stretches.filter(|stretch| stretch.verdict == Verdict::Impossible).find(|stretch| stretch.from > here);
        workbench.preview.distance = wall.map_or(next, |wall| wall.from);
        if wall.is_some() {
            workbench.commands.send(Command::PlayPause);
        }
    }
}

/// How the runner is drawn, that share of a tick later.
pub fn figure(motion: &Motion, player: motion::Player, share: f64) -> Player {
    let feet = player.position(motion, share);
    let stance = match player.current_move() {
        Some(Move::Jump) => Stance::Jumping,
        Some(Move::Slide) => Stance::Sliding,
        _ => Stance::Running(feet.z),
    };
    Player { offset: feet.with_z(0.0), stance }
}

/// The verdict on the judged range, and the ways to its flaws.
fn summary(ui: &mut Ui, workbench: &mut Workbench, proof: &Proof) {
    let (worst, end) = (proof.judgement.worst(), widgets::distance_text(proof.ends_at.unwrap_or(proof.range.end)));
    if proof.ends_at.is_some() {
        let text = format!("Seed {} ends at {end}: no chunk can follow.", proof.spec.seed);
        widgets::banner(ui, theme::icons::ICON_WARNING, theme::palette(ui).warning, &text);
        if worst.verdict == Verdict::Fair {
            return;
        }
    }
    let range = match proof.range.start {
        0.0 => format!("to {end}"),
        start => format!("from {} to {end}", widgets::distance_text(start)),
    };
    if worst.verdict == Verdict::Fair {
        let text = format!("Seed {} is fair {range}.", proof.spec.seed);
        widgets::banner(ui, verdict_icon(worst.verdict), verdict_color(ui, worst.verdict), &text);
        return;
    }
    for verdict in [Verdict::Impossible, Verdict::Tight] {
        let Some(first) = proof.flaws.iter().find(|flaw| flaw.stretch.verdict == verdict) else { continue };
        let text = format!("First {verdict} at {}", widgets::distance_text(first.stretch.from));
        let line = fairness::verdict_line(ui, verdict, &text, &widgets::counted(proof.count(verdict), "place"));
        if line.on_hover_text(format!("{}. Click to go there.", fairness::verdict_meaning(verdict))).clicked() {
            let spec = &proof.spec;
            workbench.go_to(approach(&spec.registry, spec.seed, spec.choices.to_vec(), first.stretch.from));
        }
    }
    ui.horizontal(|ui| {
        workbench.commands.icon_button(ui, Command::PreviousFlaw);
        workbench.commands.icon_button(ui, Command::NextFlaw);
        ui.weak(format!("Judged {range}"));
    });
}
