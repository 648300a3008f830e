//! A sweep that keeps each seed, boiled down for the heat map and the plots.

use std::ops::Range;
use std::sync::Arc;
use std::task::Waker;
use std::time::{Duration, Instant};

use chunkwright_core::analysis::{Judgement, Obstacle, SeedVerdict, Sweep, Verdict};
use chunkwright_core::motion::{Action, TICKS_PER_SECOND};
use chunkwright_core::players::SeedTrack;
use chunkwright_core::project::Kind;
use chunkwright_core::registry::Registry;
use chunkwright_core::track::Walk;
use rayon::prelude::*;

use super::IsCancelled;
use crate::tasks::{Derived, Progress, Same};

/// How many parts the distance is cut into.
pub const COLUMNS: usize = 100;
/// The seeds that are judged between two looks at the clock.
const BATCH: usize = 16;
const PUBLISH_EVERY: Duration = Duration::from_millis(150);

/// The verdict of `sweep` on one walk.
pub fn judge_seed(walk: Walk, distance: f64, is_cancelled: IsCancelled) -> Option<SeedVerdict> {
    Sweep::default().add_walk(walk.with_only(&[Kind::Obstacle, Kind::Enemy]), distance, |_| !is_cancelled())
}

/// What to judge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scope {
    pub first_seed: u64,
    pub seeds: usize,
    pub distance: f64,
    /// Whether each cell gets its narrowest window too, which takes about ten times as long.
    pub measures_windows: bool,
}

impl Default for Scope {
    fn default() -> Self {
        Self { first_seed: 0, seeds: 1000, distance: 5000.0, measures_windows: false }
    }
}

impl Scope {
    pub fn column_width(self) -> f64 {
        self.distance / COLUMNS as f64
    }

    /// What lies past the distance, in the last chunk, counts to the last column.
    pub fn column_at(self, distance: f64) -> usize {
        ((distance / self.column_width()) as usize).min(COLUMNS - 1)
    }

    /// Each stretch in which one band holds, to a twentieth of a column, with the band's position in the project.
    pub fn bands(self, registry: &Registry) -> Vec<(Range<f64>, usize)> {
        let step = self.column_width() / 20.0;
        let steps = (0..20 * COLUMNS).map(|at| (at as f64 * step, registry.band_at((at as f64 + 0.5) * step)));
        let stretch = |same: &[(f64, Option<usize>)]| Some((same[0].0..same[same.len() - 1].0 + step, same[0].1?));
        steps.collect::<Vec<_>>().chunk_by(|a, b| a.1 == b.1).filter_map(stretch).collect()
    }

    /// Adds a rate that holds over a range to the mean of each column. Counting props or inputs where
    /// they stand would make the plot beat against the columns.
    fn spread(self, cells: &mut [Cell], measure: Measure, range: Range<f64>, rate: f64) {
        let (width, first) = (self.column_width(), self.column_at(range.start));
        for (column, cell) in (first..).zip(&mut cells[first..=self.column_at(range.end)]) {
            let inside = range.end.min((column + 1) as f64 * width) - range.start.max(column as f64 * width);
            cell.measures[measure as usize] += (rate * inside.max(0.0) / width) as f32;
        }
    }
}

/// What is plotted along the distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Obstacles,
    Coins,
    Inputs,
}

impl Measure {
    pub const ALL: [Self; 3] = [Self::Obstacles, Self::Coins, Self::Inputs];

    pub fn label(self) -> &'static str {
        ["Obstacles per 100 m", "Coins per 100 m", "Inputs a second"][self as usize]
    }
}

/// One seed over one column.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    pub verdict: Verdict,
    /// Where that verdict begins, unless it is fair.
    pub distance: f32,
    /// In the order of [`Measure::ALL`].
    pub measures: [f32; 3],
    /// The seconds of the narrowest window on the route with the widest, if it needs an input here.
    pub window: Option<f32>,
}

#[derive(Debug)]
pub struct Row {
    pub judged: SeedVerdict,
    pub cells: Vec<Cell>,
}

/// A measure over all seeds in one column.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spread {
    /// A tenth of the seeds lie below `low`, and a tenth above `high`.
    pub low: f32,
    pub mean: f32,
    pub high: f32,
}

/// The seeds that have been judged so far.
#[derive(Clone)]
pub struct SeedMap {
    pub registry: Arc<Registry>,
    pub scope: Scope,
    pub rows: Vec<Arc<Row>>,
    /// Impossible ones first, each kind from the earliest.
    pub worst: Vec<Arc<Row>>,
    pub sweep: Sweep,
    /// For each measure, for each column.
    pub spreads: [Vec<Spread>; 3],
}

impl SeedMap {
    fn new(registry: Arc<Registry>, scope: Scope) -> Self {
        let (rows, worst, sweep, spreads) = Default::default();
        Self { registry, scope, rows, worst, sweep, spreads }
    }

    pub fn is_complete(&self) -> bool {
        self.rows.len() == self.scope.seeds
    }

    fn run(mut self, progress: &Progress<Arc<Self>>) -> Arc<Self> {
        let mut published = Instant::now();
        while !self.is_complete() && !progress.is_cancelled() {
            let batch = (self.rows.len()..self.scope.seeds.min(self.rows.len() + BATCH)).into_par_iter();
            let judge = |row: usize| self.judge(self.scope.first_seed.wrapping_add(row as u64), progress);
            for (row, sweep) in batch.filter_map(judge).collect::<Vec<_>>() {
                self.sweep = std::mem::take(&mut self.sweep).merge(sweep);
                self.rows.push(Arc::new(row));
            }
            if published.elapsed() > PUBLISH_EVERY {
                progress.publish(self.summarised());
                published = Instant::now();
            }
        }
        self.summarised()
    }

    fn judge(&self, seed: u64, progress: &Progress<Arc<Self>>) -> Option<(Row, Sweep)> {
        let (scope, motion) = (self.scope, self.registry.motion());
        let (mut cells, mut sweep, mut hazards, mut end) =
            (vec![Cell::default(); COLUMNS], Sweep::default(), Vec::new(), 0.0);
        let walk = Walk::new(self.registry.clone(), seed).with_only(&[Kind::Obstacle, Kind::Enemy, Kind::Collectible]);
        let judged = sweep.add_walk(walk, scope.distance, |chunk| {
            end = chunk.end();
            hazards.extend(Obstacle::all_of(chunk, chunk.exit().unwrap_or(0)));
            let obstacles = chunk.spawns().filter(|spawn| spawn.kind.is_hazard()).count();
            for (measure, count) in
                [(Measure::Obstacles, obstacles), (Measure::Coins, chunk.spawns().len() - obstacles)]
            {
                scope.spread(&mut cells, measure, chunk.start()..end, 100.0 * count as f64 / chunk.length());
            }
            !progress.is_cancelled()
        })?;
        let judgement = Judgement::new(motion, hazards, 0.0..end);
        let inputs = judgement.routes().flat_map(|route| route.inputs);
        let ticks: Vec<u64> = inputs.filter(|(_, it)| matches!(it, Action::Press(_))).map(|(tick, _)| tick).collect();
        // The last input holds for at least the mean time between two.
        let last = ticks.last().map_or(0, |tick| tick + tick / ticks.len() as u64).max(motion.tick_at(scope.distance));
        let together = ticks.chunk_by(|a, b| a == b);
        let ends = together.clone().skip(1).map(|next| next[0]).chain([last + 1]);
        for (inputs, until) in together.zip(ends).filter(|(inputs, until)| *until > inputs[0]) {
            let rate = inputs.len() as f64 * TICKS_PER_SECOND / (until - inputs[0]) as f64;
            scope.spread(
                &mut cells,
                Measure::Inputs,
                motion.tick_distance(inputs[0])..motion.tick_distance(until),
                rate,
            );
        }
        let flaws = judgement.stretches().iter().map(|stretch| (stretch.verdict, stretch.from, stretch.to));
        let ending = (end < scope.distance - 1e-6).then_some((Verdict::Impossible, end, scope.distance));
        for (verdict, from, to) in flaws.chain(ending) {
            for cell in &mut cells[scope.column_at(from)..=scope.column_at(to.max(from))] {
                if verdict > cell.verdict {
                    (cell.verdict, cell.distance) = (verdict, from as f32);
                }
            }
        }
        if scope.measures_windows {
            let walk = Walk::new(self.registry.clone(), seed).with_only(&[Kind::Obstacle, Kind::Enemy]);
            for press in SeedTrack::new(walk, scope.distance).ideal_presses() {
                let window = &mut cells[scope.column_at(motion.tick_distance(press.tick))].window;
                *window = Some(window.unwrap_or(f32::MAX).min(press.seconds() as f32));
            }
        }
        Some((Row { judged, cells }, sweep))
    }

    fn summarised(&self) -> Arc<Self> {
        let mut worst: Vec<_> = self.rows.iter().filter(|row| row.judged.verdict != Verdict::Fair).cloned().collect();
        worst.sort_by_key(|row| row.judged.rank());
        let spread = |measure: Measure, column: usize| {
            let mut values: Vec<f32> =
                self.rows.iter().map(|row| row.cells[column].measures[measure as usize]).collect();
            let last = values.len().checked_sub(1)?;
            let mean = values.iter().sum::<f32>() / values.len() as f32;
            let [low, high] =
                [last / 10, last - last / 10].map(|rank| *values.select_nth_unstable_by(rank, f32::total_cmp).1);
            Some(Spread { low, mean, high })
        };
        let spreads = Measure::ALL.map(|measure| (0..COLUMNS).filter_map(|column| spread(measure, column)).collect());
        Arc::new(Self { worst, spreads, ..self.clone() })
    }
}

type Asked = (Same<Registry>, Scope);

/// Keeps a map up with a registry and a scope.
#[derive(Default)]
pub struct Sweeper {
    /// It lasts until something else is asked for.
    pub is_paused: bool,
    asked: Option<Asked>,
    map: Derived<(Asked, bool), Arc<SeedMap>>,
    /// What it was given to begin with.
    given: Option<Arc<SeedMap>>,
}

impl Sweeper {
    /// One that goes on from that map, if it is asked for the same.
    pub fn holding(given: Option<Arc<SeedMap>>) -> Self {
        Self { given, ..Self::default() }
    }

    /// The old map stays until the new one has seeds.
    pub fn follow(&mut self, waker: &Waker, registry: &Arc<Registry>, scope: Scope) {
        let asked = Some((Same(registry.clone()), scope));
        self.is_paused &= self.asked == asked;
        self.asked = asked;
        self.poll(waker);
    }

    /// Takes in the seeds that have been judged since.
    pub fn poll(&mut self, waker: &Waker) {
        let (Some(asked), known) = (self.asked.clone(), self.current().cloned()) else { return };
        self.map.get(waker, (asked, self.is_paused), |((Same(registry), scope), is_paused), progress| {
            let map = known.unwrap_or_else(|| Arc::new(SeedMap::new(registry, scope)));
            if is_paused { map } else { SeedMap::clone(&map).run(progress) }
        });
    }

    pub fn is_running(&self) -> bool {
        self.map.is_working()
    }

    /// The newest map, which may be of an earlier registry.
    pub fn latest(&self) -> Option<&Arc<SeedMap>> {
        self.map.latest().or(self.given.as_ref())
    }

    /// The map of what was last asked for.
    pub fn current(&self) -> Option<&Arc<SeedMap>> {
        let (registry, scope) = self.asked.as_ref()?;
        self.latest().filter(|map| Arc::ptr_eq(&map.registry, &registry.0) && map.scope == *scope)
    }
}
