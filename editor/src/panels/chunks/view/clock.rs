//! The time at which the props that move are shown.

use std::cell::Cell;
use std::ops::RangeInclusive;

use chunkwright_core::math::Pose;
use chunkwright_core::motion::Motion;
use chunkwright_core::project::Movement;
use egui::{Align2, Rect, Slider, Ui};
use glam::DVec3;

use crate::panels::chunks::OpenPrefab;
use crate::theme::icons;
use crate::widgets;

/// In a chunk, time runs from so many seconds before the runner enters it.
const LEAD: f64 = 2.0;
/// The most seconds before and after the runner passes a lone prop.
const LONGEST: f64 = 10.0;

#[derive(Default)]
pub struct Clock {
    /// Since the runner entered the chunk, or passed the prop, at its lowest speed. `None`: all is at rest.
    seconds: Option<f64>,
    is_playing: bool,
    /// Whether the last picture had a model with a clip.
    pub has_clips: Cell<bool>,
}

fn speed(open: &OpenPrefab) -> f64 {
    Motion::new(&open.project.runner).map_or(1.0, |motion| motion.speed_range().0.max(1.0))
}

/// `None` where nothing moves.
fn span(open: &OpenPrefab, has_clips: bool) -> Option<RangeInclusive<f64>> {
    let Some(prop) = open.prop() else {
        let moves = open.stand_ins().any(|(_, id, _)| open.project.props.get(id).is_some_and(|it| it.motion.is_some()));
        return (moves || has_clips).then(|| -LEAD..=open.length().unwrap_or(0.0) / speed(open) + LEAD / 2.0);
    };
    let Some(motion) = prop.motion else { return has_clips.then_some(0.0..=2.0 * LEAD) };
    let seconds = match motion {
        Movement::Drive { speed, travel } => travel / speed.abs(),
        Movement::Swing { period, .. } | Movement::Blink { period, .. } => period,
        _ => LEAD,
    };
    let seconds = if seconds < LONGEST { seconds.max(0.5) } else { LONGEST };
    Some(-seconds..=seconds)
}

impl Clock {
    pub fn seconds(&self) -> Option<f64> {
        self.seconds
    }

    /// How far along the path the runner is.
    pub fn runner(&self, open: &OpenPrefab) -> Option<f64> {
        Some(self.seconds? * speed(open))
    }

    /// Where a prop with that place is now. `None` while it has blinked away.
    pub fn pose(&self, open: &OpenPrefab, place: Pose, motion: Option<Movement>, phase: Option<f64>) -> Option<Pose> {
        let Some((seconds, motion)) = self.seconds.zip(motion) else { return Some(place) };
        let line = open.paths.nearest(place.position).0;
        let passed = line.locate(place.position).z / speed(open);
        let offset = motion.offset(seconds - passed, phase.unwrap_or(0.0))?;
        Some(line.moved(place, if offset.is_finite() { offset } else { DVec3::ZERO }))
    }

    /// The time slider, along the bottom of the picture, where anything moves.
    pub fn ui(&mut self, ui: &Ui, picture: Rect, open: &OpenPrefab) {
        let Some(span) = span(open, self.has_clips.get()) else { return *self = Self::default() };
        if self.is_playing {
            let next = self.seconds.map(|seconds| seconds + f64::from(ui.input(|input| input.stable_dt.min(0.25))));
            self.seconds = next.filter(|next| span.contains(next)).or(Some(*span.start()));
            ui.ctx().request_repaint();
        }
        let controls = |ui: &mut Ui| {
            let (icon, tip) = match self.is_playing {
                true => (icons::ICON_PAUSE, "Pause the motion"),
                false => (icons::ICON_PLAY_ARROW, "Play the motion"),
            };
            self.is_playing ^= widgets::icon_button(ui, icon, tip).clicked();
            ui.spacing_mut().slider_width = (picture.width() * 0.35).clamp(60.0, 260.0);
            let mut seconds = self.seconds.unwrap_or(0.0);
            let slider = widgets::named(ui.add(Slider::new(&mut seconds, span).show_value(false)), "Time");
            if slider.on_hover_text("The seconds since the runner came, at its lowest speed").changed() {
                (self.seconds, self.is_playing) = (Some(seconds), false);
            }
            let time = self.seconds.map_or("At rest".to_owned(), |seconds| format!("{seconds:.2} s"));
            ui.add_sized([52.0, crate::theme::ROW_HEIGHT], egui::Label::new(time));
            if widgets::icon_action(ui, self.seconds.is_some(), icons::ICON_STOP, "Put each prop back on its point") {
                (self.seconds, self.is_playing) = (None, false);
            }
        };
        widgets::floating(ui, picture, Align2::CENTER_BOTTOM, |ui| ui.horizontal(controls));
    }
}
