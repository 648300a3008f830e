//! The preview of a level or a playlist, and what is known of each of its columns.

use std::ops::Range;
use std::sync::Arc;
use std::task::Waker;

use chunkwright_core::levels::{self, Fault};
use chunkwright_core::players::{Count, Place};
use chunkwright_core::project::{Ending, LevelId, Skill};
use chunkwright_core::registry::Registry;

use super::{LevelSequence, Playback, Preview, Proof};
use crate::analysis::Flaw;
use crate::analysis::difficulty::{Simulation, Simulator};
use crate::tasks::{Derived, Memo, Same};

/// A play-test stops short of the very end by up to a tick, so this near counts as there.
const FINISH_LINE: f64 = 0.5;

/// How often a simulated player tries the levels.
const RUNS: u64 = 500;

type Playlist = (Same<Registry>, Vec<LevelId>, Ending);

/// Its methods take a level by its position in the sequence.
#[derive(Default)]
pub struct LevelPreview {
    pub preview: Preview,
    pub playback: Playback,
    sequence: Memo<Playlist, Option<Arc<LevelSequence>>>,
    faults: Derived<Same<LevelSequence>, Vec<Vec<Fault>>>,
    deaths: Simulator,
}

/// Where the runner is while it moves.
#[derive(Clone, Copy)]
pub struct Playhead {
    pub level: usize,
    pub column: usize,
    /// How much of that column lies behind it.
    pub share: f64,
}

impl LevelPreview {
    /// Lays those levels end to end. What was known of others is forgotten.
    pub fn load(&mut self, registry: &Arc<Registry>, ids: Vec<LevelId>, ending: Ending) {
        if self.sequence().is_some_and(|known| known.ids != ids || known.ending != ending) {
            self.playback.forget_proof();
            (self.faults, self.deaths) = Default::default();
        }
        let key = (Same(registry.clone()), ids.clone(), ending);
        self.sequence.get(key, || LevelSequence::new(registry, ids, ending).map(Arc::new));
        if self.sequence().is_none() {
            self.playback.set_playing(false);
        }
    }

    pub fn sequence(&self) -> Option<&Arc<LevelSequence>> {
        self.sequence.latest()?.as_ref()
    }

    /// Whether the runner has left the cursor: it plays, or has crashed.
    pub fn is_under_way(&self) -> bool {
        self.playback.is_playing() || self.playback.test().is_some()
    }

    /// Takes a runner that has reached the end of `looped` back to its start. Without a loop, returns
    /// whether it has reached the end of the track.
    pub fn turn_at_end(&mut self, looped: Option<Range<f64>>) -> bool {
        let Some(sequence) = self.sequence().filter(|_| self.is_under_way()) else { return false };
        let last = if sequence.ending == Ending::Stop { sequence.end() } else { f64::INFINITY };
        let is_there = self.preview.distance + FINISH_LINE >= looped.as_ref().map_or(last, |looped| looped.end)
            || self.preview.error().is_some() && !self.preview.is_seeking();
        if let Some(looped) = looped.filter(|_| is_there) {
            self.preview.distance = looped.start;
            return false;
        }
        is_there
    }

    /// Brings the track to its distance, and has it judged: whole, or around `watched` if it is too long.
    pub fn update(&mut self, waker: &Waker, seed: u64, watched: f64) {
        let Some(sequence) = self.sequence().cloned() else { return };
        (self.preview.seed, self.preview.program) = (seed, Some(sequence.program.clone()));
        self.preview.update(waker, &sequence.registry, |_| {});
        let spec = self.preview.spec_for(&sequence.registry);
        let whole = Proof::range_around(&spec, sequence.end().max(watched));
        self.playback.judge(waker, &spec, if whole.start == 0.0 { whole } else { Proof::range_around(&spec, watched) });
        self.faults.get(waker, Same(sequence), |sequence, _| {
            sequence.levels.iter().map(|level| levels::faults(&sequence.registry, level)).collect()
        });
    }

    /// Has one pass through the levels played by that player, many times.
    pub fn simulate(&mut self, waker: &Waker, skill: Skill) {
        let Some(sequence) = self.sequence().cloned() else { return };
        let plain =
            Simulation::new(sequence.registry.clone(), skill, sequence.end() - sequence.span(0, 0..0).start, RUNS);
        self.deaths.follow(waker, Simulation { program: Some(Same(sequence.program.clone())), ..plain }, 0..1);
    }

    pub fn deaths_in(&self, level: usize, column: usize) -> Count {
        self.deaths
            .latest()
            .and_then(|measured| measured.survival.places.get(&Place::Column(level, column)).copied())
            .unwrap_or_default()
    }

    pub fn playhead(&self) -> Option<Playhead> {
        let chunk = self.preview.underfoot().filter(|_| self.is_under_way())?;
        let (at, share) = (chunk.column()?, (self.preview.track()?.distance() - chunk.start()) / chunk.length());
        Some(Playhead { level: at.level, column: at.column, share: share.min(1.0) })
    }

    /// The column of what a play-test has hit.
    pub fn crash_column(&self) -> Option<usize> {
        let crash = self.playback.test()?.crash()?;
        Some(self.preview.track()?.chunks().find(|chunk| chunk.index() == crash.index)?.column()?.column)
    }

    /// The bad joins in some columns.
    pub fn faults_in(&self, level: usize, columns: Range<usize>) -> &[Fault] {
        let faults = self.faults.latest().and_then(|faults| faults.get(level)).map_or(&[][..], Vec::as_slice);
        let [from, to] = [columns.start, columns.end].map(|end| faults.partition_point(|fault| fault.column() < end));
        &faults[from..to]
    }

    /// The flaws that begin in some columns, which is where the last better route died. `None` if none of
    /// those columns has been judged.
    pub fn flaws_in(&self, level: usize, columns: Range<usize>) -> Option<&[Flaw]> {
        let (span, proof) = (self.sequence()?.span(level, columns), self.playback.latest_proof()?);
        let [from, to] = [span.start, span.end].map(|end| proof.flaws.partition_point(|flaw| flaw.stretch.from < end));
        let is_judged = span.start.max(proof.range.start) < span.end.min(proof.range.end);
        is_judged.then(|| &proof.flaws[from..to])
    }

    /// The next column after that one that is not fair or does not join, or else the first.
    pub fn next_fault(&self, level: usize, after: usize) -> Option<usize> {
        let first_from = |column: usize| {
            let flaw = self.flaws_in(level, column..usize::MAX).and_then(<[Flaw]>::first);
            let unfair = flaw.and_then(|flaw| self.sequence()?.column_at(level, flaw.stretch.from));
            unfair.into_iter().chain(self.faults_in(level, column..usize::MAX).first().map(Fault::column)).min()
        };
        first_from(after + 1).or_else(|| first_from(0))
    }
}
