//! The play-test's keys, its display and its crash dialog.

use chunkwright_core::analysis::{Cause, Obstacle, Verdict};
use chunkwright_core::motion::Input;
use chunkwright_core::project::{Air, Kind, Runner, Steering};
use chunkwright_core::registry::Registry;
use egui::{Align2, Event, Key, Label, Rect, RichText, Ui};

use crate::analysis::{cause_name, miss_words};
use crate::play::{Control, Playback, Preview};
use crate::theme::{self, icons};
use crate::views::fairness::cure_lines;
use crate::widgets;
use crate::workbench::Workbench;

/// A slower frame than this moves the runner no farther.
const LONGEST_FRAME: f32 = 0.25;
const DIALOG_WIDTH: f32 = 290.0;

/// What the designer chose in the crash dialog.
pub enum Request {
    Control(Control),
    Edit(Box<Obstacle>),
}

/// The seconds of play that this frame stands for. A dialog holds time.
pub fn frame_seconds(ui: &Ui, workbench: &Workbench) -> Option<f64> {
    (!workbench.is_in_dialog()).then(|| ui.input(|input| input.stable_dt.min(LONGEST_FRAME).into()))
}

const KEYS: [(&[Key], Control); 6] = [
    (&[Key::ArrowLeft, Key::A], Control::Press(Input::Left)),
    (&[Key::ArrowRight, Key::D], Control::Press(Input::Right)),
    (&[Key::ArrowUp, Key::W, Key::Space], Control::Press(Input::Jump)),
    (&[Key::ArrowDown, Key::S], Control::Press(Input::Slide)),
    (&[Key::Enter], Control::Rewind),
    (&[Key::Escape], Control::Stop),
];

/// What the keys do for that runner.
fn key_words(runner: &Runner) -> String {
    let Some(physics) = &runner.physics else { return "Arrows or W A S D: change lane, jump, slide".to_owned() };
    let steer =
        if physics.steering == Steering::Free { "Hold left or right: steer" } else { "Left, right: change lane" };
    let up = match physics.air {
        Air::Thrust(_) => "Hold up or Space: thrust",
        Air::Flap => "Up or Space: flap",
        _ if physics.min_jump_height.is_some() => "Up or Space: jump, higher if held",
        _ => "Up or Space: jump",
    };
    let down = match (runner.slide_length != (0.0, 0.0), physics.fast_fall > 0.0) {
        (true, true) => Some("Down: slide, fall fast"),
        (true, false) => Some("Down: slide"),
        (false, falls) => falls.then_some("Down: fall fast"),
    };
    Vec::from_iter([(runner.lanes > 1).then_some(steer), Some(up), down].into_iter().flatten()).join(". ")
}

/// What the keys ask of a play-test in this frame. While there is one, no widget sees them.
pub fn test_keys(ui: &Ui, workbench: &Workbench, playback: &Playback) -> Vec<Control> {
    let mut controls = Vec::new();
    if playback.test().is_none() || ui.ctx().text_edit_focused() || workbench.is_in_dialog() {
        return controls;
    }
    crate::input::claim_movement(ui.ctx());
    ui.input_mut(|input| {
        input.events.retain(|event| {
            let &Event::Key { key, physical_key, pressed: true, repeat, modifiers } = event else { return true };
            let key = physical_key.unwrap_or(key);
            let control = KEYS.iter().find(|(keys, _)| keys.contains(&key) && !modifiers.command).map(|it| it.1);
            controls.extend(control.filter(|_| !repeat));
            control.is_none()
        });
    });
    for (keys, control) in KEYS {
        if let Control::Press(pressed) = control
            && !keys.iter().any(|&key| crate::input::is_held(ui.ctx(), key))
        {
            controls.push(Control::Release(pressed));
        }
    }
    ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    controls
}

/// Shows a play-test's score over the picture, and its crash. `edit_tip` says where "Edit it" leads.
pub fn test_overlay(
    ui: &Ui,
    picture: Rect,
    workbench: &Workbench,
    (preview, playback): (&Preview, &Playback),
    edit_tip: &str,
) -> Option<Request> {
    let (test, registry) = (playback.test()?, preview.track()?.registry());
    let distance = test.pose().feet.z;
    widgets::floating(ui, picture, Align2::LEFT_TOP, |ui| {
        ui.horizontal(|ui| {
            let (coin, speed) = (Kind::Collectible, registry.motion().speed_at(distance));
            ui.label(theme::kind_icon(coin).rich_text().size(22.0).color(theme::kind_color(coin)));
            ui.label(RichText::new(widgets::counted(test.coins(), "coin")).size(17.0));
            ui.separator();
            ui.label(format!("{} at {speed:.1} m/s ", widgets::distance_text(distance)));
        });
        ui.label(RichText::new(format!(" {}. Escape: stop. ", key_words(registry.motion().runner()))).small().weak());
    });
    if test.is_waiting() {
        let sky = picture.with_max_y(picture.top() + 0.45 * picture.height());
        widgets::floating(ui, sky, Align2::CENTER_CENTER, |ui| ui.label(RichText::new("  Ready…  ").size(26.0)));
    }
    let crash = test.crash()?;
    let flaw = playback.proof(preview).map(|proof| proof.blame(crash, distance));
    let remark = match flaw.map(|flaw| flaw.map_or(Verdict::Fair, |flaw| flaw.stretch.verdict)) {
        Some(Verdict::Fair) => " A fair route passes here.",
        Some(Verdict::Tight) => " This place is tight.",
        Some(Verdict::Undecided) => " The proof gave up on this place.",
        Some(Verdict::Impossible) => " No route passes here.",
        None => "",
    };
    let place = format!("At {}.{remark}", widgets::distance_text(crash.hazard.from.max(distance)));
    let reasons = |ui: &mut Ui| {
        miss_words(registry, test.player(), crash).into_iter().for_each(|miss| _ = ui.add(Label::new(miss).wrap()));
        ui.add(Label::new(RichText::new(place).weak()).wrap());
        flaw.flatten().into_iter().for_each(|flaw| cure_lines(ui, flaw, registry, workbench));
    };
    let dialog = |ui: &mut Ui| crash_dialog(ui, registry, crash, reasons, edit_tip);
    let request = widgets::floating(ui, picture, Align2::RIGHT_TOP, |ui| {
        egui::Frame::new().inner_margin(theme::GAP).show(ui, dialog).inner
    });
    request.inspect(|_| ui.ctx().request_repaint())
}

fn crash_dialog(
    ui: &mut Ui,
    registry: &Registry,
    crash: &Obstacle,
    reasons: impl FnOnce(&mut Ui),
    edit_tip: &str,
) -> Option<Request> {
    ui.set_max_width(DIALOG_WIDTH);
    let verb = if matches!(crash.cause, Cause::Gap(_)) { "Fell into the" } else { "Hit" };
    ui.add(Label::new(RichText::new(format!("{verb} {}", cause_name(registry, crash))).size(17.0)).wrap());
    reasons(ui);
    ui.add_space(theme::GAP_SMALL);
    let buttons = |ui: &mut Ui| {
        let rewind = widgets::primary_button(ui, icons::ICON_REPLAY, "Rewind 3 s", "Go back and try again (Enter)");
        let edit = widgets::button(ui, icons::ICON_EDIT, "Edit it", edit_tip);
        let stop = widgets::button(ui, icons::ICON_STOP, "Stop", "End the play-test (Escape)");
        [
            (rewind, Request::Control(Control::Rewind)),
            (edit, Request::Edit(Box::new(*crash))),
            (stop, Request::Control(Control::Stop)),
        ]
    };
    ui.horizontal(buttons).inner.into_iter().find_map(|(button, request)| button.clicked().then_some(request))
}
