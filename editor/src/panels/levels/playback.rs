//! The runner on the open level: at the cursor, playing, or being play-tested.

use std::ops::Range;

use chunkwright_core::project::{Ending, Thread};
use egui::Ui;

use super::{Levels, Sheet};
use crate::edit::levels::selection::{Cell, Selection};
use crate::play::{Control, Pace};
use crate::views::track;
use crate::widgets;
use crate::workbench::Workbench;

/// The seconds for which the grid keeps its page after an edit, or after the pointer has moved over it.
const BUSY: f32 = 1.5;

impl Levels {
    /// The position of the open level in the sequence.
    pub(super) fn leg(&self) -> usize {
        if self.playlist.is_some() { self.position } else { 0 }
    }

    pub(super) fn is_testing(&self) -> bool {
        self.shown.playback.test().is_some()
    }

    /// The distances that some columns of the open level cover.
    pub(super) fn span(&self, columns: Range<usize>) -> Range<f64> {
        self.shown.sequence().map(|sequence| sequence.span(self.leg(), columns)).unwrap_or_default()
    }

    /// Starts from the selection's first column, or from the level's if that is past the end.
    pub(super) fn start(&mut self, is_test: bool) {
        let rest = self.span(self.selection.columns().start..usize::MAX);
        self.shown.preview.distance = if rest.is_empty() { self.span(0..0).start } else { rest.start };
        match is_test {
            true => self.shown.playback.start_test(&self.shown.preview),
            false => self.shown.playback.set_playing(true),
        }
    }

    /// Leaving a crash puts the cursor on the column of what was hit.
    pub(super) fn control(&mut self, control: Control) {
        if control == Control::Stop {
            let hit = self.shown.crash_column().map(|column| Selection::at(Cell { thread: Thread::Obstacles, column }));
            self.select(hit.unwrap_or(self.selection));
        }
        self.shown.playback.control(control);
    }

    /// Moves the runner, to the cursor or on from where it is.
    pub(super) fn play(&mut self, ui: &Ui, workbench: &mut Workbench, sheet: &Sheet) {
        let Some(registry) = workbench.registry() else { return };
        match self.playlist.as_ref().and_then(|id| sheet.project.playlists.get(id)) {
            Some(playlist) => self.shown.load(registry, playlist.levels.clone(), playlist.then),
            None => self.shown.load(registry, vec![sheet.id.clone()], Ending::Stop),
        }
        track::test_keys(ui, workbench, &self.shown.playback).into_iter().for_each(|key| self.control(key));
        let (selected, columns) = (self.selection.columns(), sheet.level.columns());
        let looped = self.span(if selected.len() > 1 { selected } else { 0..columns });
        let looped = Some(looped).filter(|looped| self.loops && !looped.is_empty());
        let seconds = track::frame_seconds(ui, workbench);
        if self.shown.playback.advance(&mut self.shown.preview, Pace::Runner, seconds) {
            ui.ctx().request_repaint();
        }
        if self.shown.turn_at_end(looped.clone()) {
            if let Some(test) = self.shown.playback.test() {
                workbench.notices.info(format!("Finished with {}.", widgets::counted(test.coins(), "coin")));
            }
            self.shown.playback.set_playing(false);
            self.grid.reveal(self.selection.cursor.column);
        }
        let mut watched = self.shown.preview.distance;
        if !self.shown.is_under_way() {
            let cursor = self.selection.cursor.column.min(columns.saturating_sub(1));
            (self.shown.preview.distance, watched) =
                (self.span(cursor..cursor).start, self.span(self.grid.visible()).end);
        }
        self.shown.update(&workbench.waker, workbench.preview.seed, watched);
        workbench.player().into_iter().for_each(|(_, skill)| self.shown.simulate(&workbench.waker, skill));
        let now = ui.input(|input| input.time);
        let is_editing = now - self.edited_at.get(workbench.document.revision(), || now) < f64::from(BUSY);
        if self.shown.playback.is_playing() && !is_editing && self.typed.is_empty() && self.grid.drag.is_none() {
            self.follow_playhead(ui, looped.is_some());
        }
    }

    fn follow_playhead(&mut self, ui: &Ui, loops: bool) {
        let Some(playhead) = self.shown.playhead().filter(|_| !self.shown.preview.is_seeking()) else { return };
        if playhead.level != self.leg() && !loops {
            (self.position, self.selection, self.grid.first) = (playhead.level, Selection::default(), 0.0);
        }
        let visible = self.grid.visible();
        let is_busy = ui.input(|input| input.pointer.any_down() || input.pointer.time_since_last_movement() < BUSY);
        let is_pointed_at = is_busy && ui.rect_contains_pointer(self.grid.rect);
        if !is_pointed_at && !(visible.start..visible.end.saturating_sub(2)).contains(&playhead.column) {
            self.grid.first = playhead.column.saturating_sub(1) as f64;
        }
    }
}
