//! The real generator on the open level: at the cursor, playing, or being play-tested.

use std::ops::Range;
use std::sync::Arc;

use chunkwright_core::levels::{self, Fault};
use chunkwright_core::project::{Ending, Thread};
use chunkwright_core::track::Track;
use egui::Ui;

use super::reel::{Billing, Reel};
use super::selection::{Cell, Selection};
use super::{Levels, Sheet};
use crate::panels::play::{self, PlayTest, Proof};
use crate::panels::run::{Player, plain_player};
use crate::play::{Preview, RunSpec};
use crate::tasks::Derived;
use crate::widgets;
use crate::workbench::Workbench;

/// A play-test stops short of the very end by up to a tick, so this near counts as there.
const FINISH_LINE: f64 = 0.5;

#[derive(Default)]
pub struct Playback {
    pub loops: bool,
    pub preview: Preview,
    pub reel: Option<Reel>,
    pub test: Option<PlayTest>,
    mode: Mode,
    /// The distances that are played over and over: those of the selection, or of the whole level.
    looped: Option<Range<f64>>,
    proof: Derived<(RunSpec, Range<f64>), Option<Proof>>,
    faults: Derived<RunSpec, Vec<Vec<Fault>>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mode {
    /// The view follows the cursor.
    #[default]
    Still,
    /// It is about to play, or to be play-tested, from the cursor.
    Cued {
        is_test: bool,
    },
    Playing,
    Testing,
}

/// Where the runner is while it moves.
#[derive(Clone, Copy)]
pub struct Playhead {
    /// The position of its level in the reel.
    pub level: usize,
    pub column: usize,
    /// How much of that column lies behind it.
    pub share: f64,
}

impl Playback {
    pub fn is_moving(&self) -> bool {
        self.mode != Mode::Still
    }

    pub fn is_testing(&self) -> bool {
        matches!(self.mode, Mode::Testing | Mode::Cued { is_test: true })
    }

    pub fn stop(&mut self) {
        (self.mode, self.test, self.looped) = (Mode::Still, None, None);
    }

    pub fn toggle_playing(&mut self) {
        if self.is_moving() { self.stop() } else { self.mode = Mode::Cued { is_test: false } }
    }

    pub fn toggle_test(&mut self) {
        if self.is_testing() { self.stop() } else { self.mode = Mode::Cued { is_test: true } }
    }

    /// The latest verdicts. After an edit they are, for a moment, those from before it.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.latest()?.as_ref()
    }

    /// The proof of the very track that is shown.
    pub fn current_proof(&self) -> Option<&Proof> {
        self.proof().filter(|proof| Some(&proof.spec) == self.preview.spec())
    }

    /// The faults of one level of the reel, by column.
    pub fn faults(&self, level: usize) -> &[Fault] {
        self.faults.latest().and_then(|faults| faults.get(level)).map_or(&[], Vec::as_slice)
    }

    pub fn playhead(&self) -> Option<Playhead> {
        let track = self.preview.track().filter(|_| matches!(self.mode, Mode::Playing | Mode::Testing))?;
        let (chunk, _) = track.way().take_while(|(chunk, _)| chunk.start() <= track.distance()).last()?;
        let (at, share) = (chunk.column()?, (track.distance() - chunk.start()) / chunk.length());
        Some(Playhead { level: at.level, column: at.column, share: share.min(1.0) })
    }

    /// The designer's runner, or else one on the proved route.
    pub fn player(&self, track: &Track) -> Player {
        match &self.test {
            Some(PlayTest { session, .. }) => play::figure(track.registry().motion(), session.player, session.share),
            None => self.current_proof().and_then(|proof| proof.pose(track.distance())).unwrap_or(plain_player(track)),
        }
    }

    fn load(&mut self, workbench: &Workbench, billing: Billing) {
        let Some(registry) = workbench.registry() else { return };
        let is_same_billing = self.reel.as_ref().is_some_and(|reel| reel.billing == billing);
        if is_same_billing && self.reel.as_ref().is_some_and(|reel| Arc::ptr_eq(&reel.registry, registry)) {
            return;
        }
        if !is_same_billing {
            (self.proof, self.faults) = Default::default();
        }
        self.reel = Reel::new(registry, billing);
    }

    /// Brings the track to its distance, and has it judged around `watched`.
    fn update(&mut self, waker: &std::task::Waker, seed: u64, watched: f64) {
        let Some(reel) = &self.reel else { return };
        (self.preview.seed, self.preview.program) = (seed, Some(reel.program.clone()));
        self.preview.update(waker, &reel.registry, |_| {});
        let is_of_reel = |spec: &&RunSpec| spec.program.as_ref().is_some_and(|own| Arc::ptr_eq(own, &reel.program));
        let Some(spec) = self.preview.spec().filter(is_of_reel) else { return };
        let whole = Proof::range_around(spec, reel.end().max(watched));
        let range = if whole.start == 0.0 { whole } else { Proof::range_around(spec, watched) };
        self.proof.get(waker, (spec.clone(), range), Proof::new);
        let sewn = reel.levels.clone();
        self.faults.get(waker, spec.clone(), move |spec, _| {
            sewn.iter().map(|level| levels::faults(&spec.registry, level)).collect()
        });
    }

    fn drive_test(&mut self, ui: &Ui, workbench: &Workbench, seconds: f64) -> bool {
        let keys = play::take_keys(ui, workbench);
        if self.test.as_ref().is_none_or(|test| test.is_overtaken(&self.preview)) {
            self.test = PlayTest::new(&self.preview, self.current_proof());
        }
        self.test.as_mut().is_some_and(|test| test.drive(&keys, &mut self.preview, seconds))
    }
}

impl Levels {
    /// The position of the open level in the reel.
    pub(super) fn leg(&self) -> usize {
        if self.playlist.is_some() { self.position } else { 0 }
    }

    /// Moves the runner, to the cursor or on from where it is.
    pub(super) fn play(&mut self, ui: &Ui, workbench: &mut Workbench, sheet: &Sheet) {
        let billing = match self.playlist.as_ref().and_then(|id| sheet.project.playlists.get(id)) {
            Some(playlist) => Billing { levels: playlist.levels.clone(), ending: playlist.then },
            None => Billing { levels: vec![sheet.id.clone()], ending: Ending::Stop },
        };
        self.playback.load(workbench, billing);
        let (leg, selected, columns) = (self.leg(), self.selection.columns(), sheet.level.columns());
        let Some(reel) = &self.playback.reel else { return self.playback.stop() };
        let looped = reel.span(leg, if selected.len() > 1 { selected.clone() } else { 0..columns });
        let from = reel.span(leg, (if selected.start < columns { selected.start } else { 0 })..columns).start;
        let cursor = reel.span(leg, self.selection.cursor.column.min(columns.saturating_sub(1))..columns).start;
        let in_view = reel.span(leg, self.grid.visible()).end;
        let end = if reel.billing.ending == Ending::Stop { reel.end() } else { f64::INFINITY };
        let (motion, seconds) = (reel.registry.motion().clone(), f64::from(ui.input(|input| input.stable_dt.min(0.1))));

        let playback = &mut self.playback;
        playback.looped = Some(looped).filter(|looped| playback.loops && !looped.is_empty());
        let mode = playback.mode;
        match mode {
            Mode::Still => playback.preview.distance = cursor,
            Mode::Cued { is_test } => {
                (playback.preview.distance, playback.test) = (from, None);
                playback.mode = if is_test { Mode::Testing } else { Mode::Playing };
            }
            _ if workbench.is_in_dialog() => {}
            Mode::Playing => {
                playback.preview.distance = motion.distance_at(motion.time_at(playback.preview.distance) + seconds)
            }
            Mode::Testing if playback.drive_test(ui, workbench, seconds) => {}
            Mode::Testing => self.end_test(),
        }
        self.turn_at_the_end(workbench, end);
        let playback = &mut self.playback;
        let watched = if playback.is_moving() { playback.preview.distance } else { in_view };
        playback.update(&workbench.waker, workbench.preview.seed, watched);
        if playback.is_moving() && playback.test.as_ref().is_none_or(|test| test.session.crash.is_none()) {
            ui.ctx().request_repaint();
            self.follow_playhead(ui);
        }
    }

    fn turn_at_the_end(&mut self, workbench: &mut Workbench, end: f64) {
        let playback = &mut self.playback;
        let reached = playback.preview.distance + FINISH_LINE;
        match playback.looped.clone() {
            _ if !playback.is_moving() => {}
            Some(looped) if reached >= looped.end => playback.preview.distance = looped.start,
            None if reached >= end || playback.preview.error().is_some() => {
                if let Some(test) = &playback.test {
                    workbench
                        .notices
                        .info(format!("Finished with {}.", widgets::counted(test.session.coins(), "coin")));
                }
                playback.stop();
                self.grid.reveal(self.selection.cursor.column);
                workbench.ctx.request_repaint();
            }
            _ => {}
        }
    }

    fn follow_playhead(&mut self, ui: &Ui) {
        let Some(playhead) = self.playback.playhead().filter(|_| !self.playback.preview.is_seeking()) else { return };
        if playhead.level != self.leg() && self.playback.looped.is_none() && self.grid.drag.is_none() {
            (self.position, self.selection, self.grid.first) = (playhead.level, Selection::default(), 0.0);
        }
        let visible = self.grid.visible();
        // The grid holds still under a busy pointer, so that cells can be painted while the level plays.
        let is_busy = ui.input(|input| input.pointer.any_down() || input.pointer.time_since_last_movement() < 1.5);
        let is_pointed_at = is_busy && ui.rect_contains_pointer(self.grid.rect);
        if !is_pointed_at && !(visible.start..visible.end.saturating_sub(2)).contains(&playhead.column) {
            self.grid.first = playhead.column.saturating_sub(1) as f64;
        }
    }

    /// After a crash, the cursor goes to the column of what was hit.
    pub(super) fn end_test(&mut self) {
        let crash = self.playback.test.as_ref().and_then(|test| test.session.crash);
        let hit = crash
            .zip(self.playback.preview.track())
            .and_then(|(crash, track)| track.chunks().find(|chunk| chunk.index() == crash.index)?.column());
        self.playback.stop();
        let selection = hit.map(|at| Selection::at(Cell { thread: Thread::Obstacles, column: at.column }));
        self.select(selection.unwrap_or(self.selection));
    }
}
