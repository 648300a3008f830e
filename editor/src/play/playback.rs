//! Moving a preview along in time: at a steady speed, as the runner would, or under the designer's keys.

use std::ops::Range;
use std::sync::Arc;
use std::task::Waker;

use chunkwright_core::analysis::Verdict;
use chunkwright_core::motion::{Motion, Move, Player};
use glam::DVec3;

use super::{Control, Ghost, PlayTest, Preview, Proof, RunSpec};
use crate::tasks::Derived;

/// How a preview moves while nobody steers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// In metres a second.
    Steady(f64),
    /// At the speed that the runner has there.
    Runner,
    /// The same, but it pauses at an impossible place.
    UntilImpossible,
}

/// Where the runner is and what it does, for drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunnerPose {
    /// Metres to the left of the path, above it and along it.
    pub feet: DVec3,
    pub doing: Option<Move>,
    /// For how many seconds it has been doing that.
    pub since: f32,

    /// The height that a camera follows, a little late: what it stands on, but no mere jump.
    pub level: f64,
}

impl RunnerPose {
    /// That share of a tick after the player's own. `past` ends with the tick before.
    pub fn new<'a>(
        motion: &Motion,
        player: Player,
        share: f64,
        past: impl ExactSizeIterator<Item = &'a Player>,
    ) -> Self {
        /// How many ticks count, and the share of its way that the camera goes in each.
        const RECENT: usize = 90;
        const EASING: f64 = 0.1;
        let (mut stood, mut level, skipped) = (None, None, past.len().saturating_sub(RECENT));
        let mut since = 0.0;
        for (earlier, ticks) in past.skip(skipped).map(|earlier| (*earlier, 1.0)).chain([(player, share.min(1.0))]) {
            since = if earlier.current_move() == player.current_move() { since + ticks / 60.0 } else { 0.0 };
            let up = earlier.position(motion, 0.0).y;
            stood = if earlier.current_move() == Some(Move::Jump) { stood } else { Some(up) };
            let wanted = stood.unwrap_or(0.0).clamp(up - motion.runner().jump_height, up);
            level = Some(level.map_or(wanted, |level: f64| level + (wanted - level) * EASING * ticks));
        }
        Self {
            feet: player.position(motion, share),
            doing: player.current_move(),
            since: since as f32,
            level: level.unwrap_or(0.0),
        }
    }
}

/// Plays one [`Preview`], of a run or of levels, and keeps it judged.
#[derive(Default)]
pub struct Playback {
    is_playing: bool,
    test: Option<PlayTest>,
    ghost: Option<Arc<Ghost>>,
    proof: Derived<(RunSpec, Range<f64>), Option<Proof>>,
}

impl Playback {
    /// A play-test that has crashed stands still.
    pub fn is_playing(&self) -> bool {
        self.is_playing || self.is_steered()
    }

    pub fn test(&self) -> Option<&PlayTest> {
        self.test.as_ref()
    }

    /// Whether the arrow keys move the runner.
    pub fn is_steered(&self) -> bool {
        self.test().is_some_and(|test| test.crash().is_none())
    }

    /// Plays or pauses. Either ends a play-test.
    pub fn set_playing(&mut self, is_playing: bool) {
        (self.is_playing, self.test) = (is_playing, None);
    }

    /// Plays a simulated death, from a little before it.
    pub fn watch(&mut self, ghost: Arc<Ghost>, preview: &mut Preview) {
        preview.go_to(&ghost.place());
        preview.difficulty_override = None;
        (self.is_playing, self.test, self.ghost) = (true, None, Some(ghost));
    }

    pub fn dismiss_ghost(&mut self) {
        self.ghost = None;
    }

    /// The death that is being watched, while the preview shows its track up to it.
    pub fn ghost(&self, preview: &Preview) -> Option<&Arc<Ghost>> {
        let is_shown = |ghost: &&Arc<Ghost>| {
            preview.spec().is_some_and(|spec| ghost.is_of(spec)) && preview.distance <= ghost.death.metres
        };
        self.ghost.as_ref().filter(is_shown)
    }

    /// Hands the runner to the designer, where the preview is.
    pub fn start_test(&mut self, preview: &Preview) {
        (self.is_playing, self.test, self.ghost) = (false, PlayTest::new(preview, self.proof(preview)), None);
    }

    /// Does nothing outside a play-test.
    pub fn control(&mut self, control: Control) {
        match (control, &mut self.test) {
            (_, None) => {}
            (Control::Press(input), Some(test)) => test.press(input),
            (Control::Release(input), Some(test)) => test.release(input),
            (Control::Rewind, Some(test)) => test.rewind(),
            (Control::Stop, Some(_)) => self.test = None,
        }
    }

    /// Sets the preview's distance for a frame of that many seconds, or for one in which time is held.
    /// Returns whether time runs, so that another frame is due.
    pub fn advance(&mut self, preview: &mut Preview, pace: Pace, seconds: Option<f64>) -> bool {
        if self.test().is_some_and(|test| test.is_overtaken(preview)) {
            self.start_test(preview);
        }
        let Some(registry) = preview.spec().map(|spec| spec.registry.clone()) else { return false };
        let can_go_on = self.is_playing() && preview.error().is_none() && !preview.is_seeking();
        let Some(seconds) = seconds.filter(|_| can_go_on) else { return false };
        if let Some(test) = &mut self.test {
            test.advance(preview, seconds);
            return true;
        }
        let (motion, here) = (registry.motion(), preview.distance);
        let next = motion.distance_at(motion.time_at(here) + seconds);
        if let Some(death) = self.ghost(preview).map(|ghost| ghost.death.metres).filter(|&death| here < death) {
            (preview.distance, self.is_playing) = (next.min(death), next < death);
            return true;
        }
        preview.distance = match (pace, self.proof(preview)) {
            (Pace::Steady(speed), _) => here + speed * seconds,
            (Pace::Runner, _) => next,
            (Pace::UntilImpossible, None) => here,
            (Pace::UntilImpossible, Some(proof)) => {
                let ahead = proof.flaws_from(here).iter().map(|flaw| flaw.stretch);
                let mut reached = ahead.take_while(|stretch| stretch.from <= next);
                let wall = reached.find(|stretch| stretch.verdict == Verdict::Impossible && stretch.from > here);
                self.is_playing = wall.is_none();
                wall.map_or(next, |wall| wall.from)
            }
        };
        true
    }

    /// Has that stretch of a run judged in the background.
    pub fn judge(&mut self, waker: &Waker, spec: &RunSpec, range: Range<f64>) {
        self.proof.get(waker, (spec.clone(), range), Proof::new);
    }

    pub fn forget_proof(&mut self) {
        self.proof = Derived::default();
    }

    /// The latest verdicts. After an edit they are, for a moment, those from before it.
    pub fn latest_proof(&self) -> Option<&Proof> {
        self.proof.latest()?.as_ref()
    }

    /// The proof of the very track that is shown.
    pub fn proof(&self, preview: &Preview) -> Option<&Proof> {
        self.latest_proof().filter(|proof| Some(&proof.spec) == preview.spec())
    }

    /// The designer's runner or a ghost, or else one on the proved route, or else one in the lane where runs start.
    pub fn pose(&self, preview: &Preview) -> Option<RunnerPose> {
        let (motion, distance) = preview.track().map(|track| (track.registry().motion(), track.distance()))?;
        let plain = || RunnerPose::new(motion, Player::at(motion, distance, motion.start_lane()), 0.0, [].iter());
        let posed = self
            .test()
            .map(PlayTest::pose)
            .or_else(|| self.ghost(preview)?.pose(distance))
            .or_else(|| self.proof(preview)?.pose(distance));
        Some(posed.unwrap_or_else(plain))
    }
}
