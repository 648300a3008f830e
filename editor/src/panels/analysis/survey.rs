//! Many seeds judged in the background, and boiled down for the heat map and the plots.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use chunkwright_core::analysis::Verdict;
use chunkwright_core::motion::TICKS_PER_SECOND;
use chunkwright_core::project::Kind;
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{TrackError, Walk};
use rayon::prelude::*;

use crate::tasks::{Job, Progress};
use crate::views::fairness::{Mends, judge_walk};

/// How many parts the distance is cut into.
pub const COLUMNS: usize = 100;
/// The seeds that are judged between two looks at the clock.
const BATCH: usize = 16;
const PUBLISH_EVERY: Duration = Duration::from_millis(150);

/// What to judge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scope {
    pub first_seed: u64,
    pub seeds: usize,
    pub distance: f64,
}

impl Default for Scope {
    fn default() -> Self {
        Self { first_seed: 0, seeds: 1000, distance: 5000.0 }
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
}

#[derive(Debug)]
pub struct Row {
    pub seed: u64,
    pub verdict: Verdict,
    /// Where the last better route died.
    pub distance: f64,
    /// Why the track ends early, if it does.
    pub error: Option<TrackError>,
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
pub struct Survey {
    pub registry: Arc<Registry>,
    pub scope: Scope,
    pub rows: Vec<Arc<Row>>,
    /// Impossible ones first, each kind from the earliest.
    pub worst: Vec<Arc<Row>>,
    pub verdicts: [usize; 3],
    /// For each entry.
    pub picks: Vec<u64>,
    pub mends: Mends,
    /// For each measure, for each column.
    pub spreads: [Vec<Spread>; 3],
}

impl Survey {
    fn new(registry: Arc<Registry>, scope: Scope) -> Self {
        let picks = vec![0; registry.project().registry.len()];
        let (rows, worst, verdicts, mends, spreads) = Default::default();
        Self { registry, scope, rows, worst, verdicts, picks, mends, spreads }
    }

    pub fn is_complete(&self) -> bool {
        self.rows.len() == self.scope.seeds
    }

    fn run(mut self, progress: &Progress<Arc<Self>>) -> Arc<Self> {
        let mut published = Instant::now();
        while !self.is_complete() && !progress.is_cancelled() {
            let batch = (self.rows.len()..self.scope.seeds.min(self.rows.len() + BATCH)).into_par_iter();
            let judge = |row: usize| self.judge(self.scope.first_seed.wrapping_add(row as u64), progress);
            for (row, picks, mends) in batch.filter_map(judge).collect::<Vec<_>>() {
                self.verdicts[row.verdict as usize] += 1;
                self.picks.iter_mut().zip(picks).for_each(|(sum, more)| *sum += more);
                self.mends.add(mends);
                self.rows.push(Arc::new(row));
            }
            if published.elapsed() > PUBLISH_EVERY {
                progress.publish(self.summarised());
                published = Instant::now();
            }
        }
        self.summarised()
    }

    fn judge(&self, seed: u64, progress: &Progress<Arc<Self>>) -> Option<(Row, Vec<u64>, Mends)> {
        let (scope, motion) = (self.scope, self.registry.motion());
        let (mut cells, mut picks, mut mends) =
            (vec![Cell::default(); COLUMNS], vec![0; self.picks.len()], Mends::default());
        let walk = Walk::new(self.registry.clone(), seed).with_only(&[Kind::Obstacle, Kind::Enemy, Kind::Collectible]);
        let mut end = 0.0;
        let (judgement, error) = judge_walk(walk, 0.0..scope.distance, |chunk| {
            end = chunk.end();
            mends.count(chunk);
            if let Some(entry) = chunk.entry() {
                picks[entry.get()] += 1;
            }
            let obstacles = chunk.spawns().filter(|spawn| spawn.kind.is_hazard()).count();
            for (measure, count) in
                [(Measure::Obstacles, obstacles), (Measure::Coins, chunk.spawns().len() - obstacles)]
            {
                scope.spread(&mut cells, measure, chunk.start()..end, 100.0 * count as f64 / chunk.length());
            }
            !progress.is_cancelled()
        })?;
        let ticks: Vec<u64> = judgement.routes().flat_map(|route| route.inputs).map(|(tick, _)| tick).collect();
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
        let mut row = Row { seed, verdict: Verdict::Fair, distance: scope.distance, error: None, cells };
        for (verdict, from, to) in flaws.chain(error.as_ref().map(|_| (Verdict::Impossible, end, scope.distance))) {
            for cell in &mut row.cells[scope.column_at(from)..=scope.column_at(to.max(from))] {
                if verdict > cell.verdict {
                    (cell.verdict, cell.distance) = (verdict, from as f32);
                }
            }
            if verdict > row.verdict {
                (row.verdict, row.distance) = (verdict, from);
            }
        }
        Some((Row { error, ..row }, picks, mends))
    }

    fn summarised(&self) -> Arc<Self> {
        let mut worst: Vec<_> = self.rows.iter().filter(|row| row.verdict != Verdict::Fair).cloned().collect();
        worst.sort_by(|a, b| b.verdict.cmp(&a.verdict).then(a.distance.total_cmp(&b.distance)));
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

/// Keeps a survey up with the registry and the scope.
#[derive(Default)]
pub struct Surveyor {
    job: Job<Arc<Survey>>,
    asked: Option<(Arc<Registry>, Scope)>,
    latest: Option<Arc<Survey>>,
}

impl Surveyor {
    /// Starts again if either differs from the last time. The old survey stays until the new one has seeds.
    pub fn follow(&mut self, waker: &std::task::Waker, registry: &Arc<Registry>, scope: Scope) {
        if !self.asked.as_ref().is_some_and(|asked| Arc::ptr_eq(&asked.0, registry) && asked.1 == scope) {
            self.asked = Some((registry.clone(), scope));
            self.start(waker, Survey::new(registry.clone(), scope));
        }
        self.latest = self.job.poll().or(self.latest.take());
    }

    /// Goes on after [`cancel`](Self::cancel).
    pub fn resume(&mut self, waker: &std::task::Waker) {
        match self.current() {
            Some(survey) => self.start(waker, Survey::clone(survey)),
            None => self.asked = None,
        }
    }

    pub fn cancel(&mut self) {
        self.job.cancel();
    }

    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    /// The newest survey, which may be of an earlier registry.
    pub fn latest(&self) -> Option<&Arc<Survey>> {
        self.latest.as_ref()
    }

    /// The survey of what was last asked for.
    pub fn current(&self) -> Option<&Arc<Survey>> {
        let (registry, scope) = self.asked.as_ref()?;
        self.latest().filter(|survey| Arc::ptr_eq(&survey.registry, registry) && survey.scope == *scope)
    }

    /// One that already holds that survey, if it is complete.
    pub fn holding(survey: Option<&Arc<Survey>>) -> Self {
        let latest = survey.filter(|survey| survey.is_complete()).cloned();
        Self {
            job: Job::default(),
            asked: latest.as_ref().map(|survey| (survey.registry.clone(), survey.scope)),
            latest,
        }
    }

    fn start(&mut self, waker: &std::task::Waker, survey: Survey) {
        self.job.start(waker, move |progress| survey.run(progress));
    }
}
