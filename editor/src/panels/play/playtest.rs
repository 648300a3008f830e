//! The play-test's keys, its display and its crash dialog.

use chunkwright_core::analysis::{Cause, Obstacle, Verdict};
use chunkwright_core::motion::{Input, Player};
use chunkwright_core::project::Kind;
use egui::{Align2, Event, Key, RichText, Ui};

use super::proof::Proof;
use super::session::Session;
use crate::panels::run::{Stage, exit_for};
use crate::play::{Preview, RunSpec};
use crate::theme::{self, icons};
use crate::views::fairness::{cause_destination, cause_name};
use crate::widgets;
use crate::workbench::{Command, Workbench};

pub struct PlayTest {
    pub session: Session,
    spec: RunSpec,
    /// Where it last put the preview.
    distance: f64,
}

impl PlayTest {
    /// Puts the runner down at the playhead: where the proved route is, so that a way on exists.
    pub fn new(preview: &Preview, proof: Option<&Proof>) -> Option<Self> {
        let (spec, distance) = (preview.spec()?.clone(), preview.distance);
        let motion = spec.registry.motion();
        let on_route = proof.and_then(|proof| proof.trail.at(motion, distance));
        let session = Session::new(on_route.unwrap_or_else(|| Player::at(motion, distance, motion.start_lane())));
        Some(Self { session, spec, distance })
    }

    /// Whether the run has been edited, reseeded or scrubbed under it. A choice at a fork is its own doing.
    pub fn is_overtaken(&self, preview: &Preview) -> bool {
        let is_same = |spec: &RunSpec| RunSpec { choices: self.spec.choices.clone(), ..spec.clone() } == self.spec;
        preview.distance != self.distance || !preview.spec().is_some_and(is_same)
    }

    /// Returns false once the designer has left.
    pub fn drive(&mut self, keys: &[Key], preview: &mut Preview, seconds: f64) -> bool {
        if self.session.crash.is_some() && keys.contains(&Key::Enter) {
            self.session.rewind();
        }
        if let Some(track) = preview.track().filter(|_| self.session.crash.is_none()) {
            keys.iter().filter_map(|&key| input_of(key)).for_each(|input| self.session.press(input));
            self.session.advance(track, seconds);
            self.steer_at_fork(preview);
        }
        self.distance = self.session.distance(self.spec.registry.motion());
        preview.distance = self.distance;
        !keys.contains(&Key::Escape)
    }

    /// Up to a fork's start, the side of the track that the runner is on chooses its branch.
    fn steer_at_fork(&self, preview: &mut Preview) {
        let Some((fork, taken)) = preview.track().and_then(|track| track.next_fork()) else { return };
        let side = self.spec.registry.motion().runner().lane_offset(self.session.player.lane());
        let turn = match side.total_cmp(&0.0) {
            std::cmp::Ordering::Greater => Command::ForkLeft,
            std::cmp::Ordering::Less => Command::ForkRight,
            std::cmp::Ordering::Equal => Command::ForkAhead,
        };
        if let Some(exit) = exit_for(turn, fork).filter(|&exit| exit != taken && self.distance < fork.start()) {
            preview.choose(exit);
        }
    }

    /// Returns false once the designer has left.
    pub fn overlay(&mut self, ui: &Ui, workbench: &mut Workbench, stage: &Stage, proof: Option<&Proof>) -> bool {
        let (rect, speed) = (stage.viewport.view.rect, self.spec.registry.motion().speed_at(self.distance));
        widgets::floating(ui, rect, Align2::LEFT_TOP, |ui| {
            ui.horizontal(|ui| {
                let coin = Kind::Collectible;
                ui.label(theme::kind_icon(coin).rich_text().size(22.0).color(theme::kind_color(coin)));
                ui.label(RichText::new(widgets::counted(self.session.coins(), "coin")).size(17.0));
                ui.separator();
                ui.label(format!("{} at {speed:.1} m/s ", widgets::distance_text(self.distance)));
            });
            ui.label(RichText::new(" Arrows or W A S D: change lane, jump, slide. Escape: stop. ").small().weak());
        });
        let Some(crash) = self.session.crash else {
            if self.session.wait > 0.0 {
                let sky = rect.with_max_y(rect.top() + 0.45 * rect.height());
                widgets::floating(ui, sky, Align2::CENTER_CENTER, |ui| {
                    ui.label(RichText::new("  Ready…  ").size(26.0))
                });
            }
            return true;
        };
        let dialog = |ui: &mut Ui| self.crash_dialog(ui, workbench, &crash, proof);
        widgets::floating(ui, rect, Align2::RIGHT_TOP, |ui| {
            egui::Frame::new().inner_margin(theme::GAP).show(ui, dialog).inner
        })
    }

    fn crash_dialog(
        &mut self,
        ui: &mut Ui,
        workbench: &mut Workbench,
        crash: &Obstacle,
        proof: Option<&Proof>,
    ) -> bool {
        let registry = self.spec.registry.clone();
        let verb = if matches!(crash.cause, Cause::Gap(_)) { "Fell into the" } else { "Hit" };
        ui.label(RichText::new(format!("{verb} {}", cause_name(&registry, crash))).size(17.0));
        let blames = |flaw: &&crate::views::fairness::Flaw| flaw.culprits.iter().any(|it| it.shares_cause(crash));
        let verdict = proof.map(|proof| {
            let flaws = proof.flaws_from(self.distance).iter().filter(blames);
            flaws.map(|flaw| flaw.stretch.verdict).max().unwrap_or_default()
        });
        let remark = match verdict {
            Some(Verdict::Fair) => " A fair route passes here.",
            Some(Verdict::Tight) => " This place is tight.",
            Some(Verdict::Impossible) => " No route passes here.",
            None => "",
        };
        ui.weak(format!("At {}.{remark}", widgets::distance_text(crash.hazard.from.max(self.distance))));
        ui.add_space(theme::GAP_SMALL);
        let buttons = |ui: &mut Ui| {
            if widgets::primary_button(ui, icons::ICON_REPLAY, "Rewind 3 s", "Go back and try again (Enter)").clicked()
            {
                self.session.rewind();
                ui.ctx().request_repaint();
            }
            let is_sewn = self.spec.program.is_some();
            let tip = if is_sewn { "Go to its column" } else { "Open it in its chunk" };
            if widgets::button(ui, icons::ICON_EDIT, "Edit it", tip).clicked() {
                if !is_sewn {
                    workbench.go_to(cause_destination(&registry, crash));
                }
                return false;
            }
            !widgets::button(ui, icons::ICON_STOP, "Stop", "End the play-test (Escape)").clicked()
        };
        ui.horizontal(buttons).inner
    }
}

fn input_of(key: Key) -> Option<Input> {
    match key {
        Key::ArrowLeft | Key::A => Some(Input::Left),
        Key::ArrowRight | Key::D => Some(Input::Right),
        Key::ArrowUp | Key::W | Key::Space => Some(Input::Jump),
        Key::ArrowDown | Key::S => Some(Input::Slide),
        _ => None,
    }
}

/// The game's keys that were pressed in this frame. No widget sees them.
pub fn take_keys(ui: &Ui, workbench: &Workbench) -> Vec<Key> {
    let mut keys = Vec::new();
    if ui.ctx().text_edit_focused() || workbench.is_in_dialog() {
        return keys;
    }
    ui.input_mut(|input| {
        input.events.retain(|event| match *event {
            Event::Key { key, pressed: true, repeat, modifiers, .. }
                if !modifiers.command && (input_of(key).is_some() || matches!(key, Key::Enter | Key::Escape)) =>
            {
                keys.extend((!repeat).then_some(key));
                false
            }
            _ => true,
        });
    });
    ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    keys
}
