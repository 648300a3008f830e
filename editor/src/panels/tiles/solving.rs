//! Keeps the open set's grid solved, off the UI thread, at once or a few steps at a time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use chunkwright_core::project::{TileSet, TileSetId};
use chunkwright_core::tiles::{Grid, Knowledge, Rules, Solver, Stage, TileError, Walks, solve};
use glam::UVec2;

use super::Open;
use crate::tasks::{Job, Progress};
use crate::workbench::Workbench;

/// How long watching a grid takes, whatever its size.
const WATCH_SECONDS: f32 = 10.0;
/// The steps between two looks at whether the work is still wanted.
const SLICE: u64 = 512;
const REPORT_EVERY: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pace {
    #[default]
    Finish,
    Watch,
    Paused,
}

/// What is known of a cell, small enough to keep for millions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Decided(u16),
    Open { options: u16, entropy: f32 },
}

/// The grid at one moment.
pub struct Snapshot {
    /// What it was solved from.
    pub set: Arc<TileSet>,
    pub rules: Option<Rules>,
    /// Row by row. There are none where solving could not start.
    pub cells: Vec<Cell>,
    /// How often each variant stands.
    pub counts: Vec<usize>,
    pub stage: Stage,
    pub repairs: u64,
    pub error: Option<TileError>,
    pub walks: Walks,
    grid: Option<Grid>,
}

impl Snapshot {
    fn new(set: &Arc<TileSet>, rules: Option<&Rules>, solver: Option<&Solver>) -> Self {
        let known = |(_, knowledge)| match knowledge {
            Knowledge::Decided(variant) => Cell::Decided(variant as u16),
            Knowledge::Open { options, entropy } => Cell::Open { options: options as u16, entropy: entropy as f32 },
        };
        let (stage, repairs) = solver.map_or((Stage::Done, 0), |solver| (solver.stage(), solver.repairs()));
        let (set, rules, cells, counts, error, grid) =
            (set.clone(), rules.cloned(), Vec::new(), Vec::new(), None, None);
        let mut snapshot = Self { set, rules, cells, counts, stage, repairs, error, walks: Walks::default(), grid };
        snapshot.show(solver.into_iter().flat_map(Solver::cells).map(known));
        snapshot
    }

    fn show(&mut self, cells: impl Iterator<Item = Cell>) {
        self.cells = cells.collect();
        self.counts = vec![0; self.rules.as_ref().map_or(0, |rules| rules.variants().len())];
        for cell in &self.cells {
            if let Cell::Decided(variant) = *cell {
                self.counts[usize::from(variant)] += 1;
            }
        }
    }

    pub fn size(&self) -> UVec2 {
        self.set.grid.size
    }

    pub fn at(&self, cell: UVec2) -> Option<Cell> {
        let size = self.size();
        let is_inside = !self.cells.is_empty() && cell.cmplt(size).all();
        is_inside.then(|| self.cells[(cell.y * size.x + cell.x) as usize])
    }

    pub fn decided(&self) -> usize {
        self.counts.iter().sum()
    }

    /// An entropy as a share of the most that the set could have.
    pub fn entropy_share(&self, entropy: f32) -> f64 {
        f64::from(entropy) / (self.counts.len().max(2) as f64).log2()
    }
}

/// A solver between two steps.
type Halfway = Option<(Rules, Solver)>;

#[derive(Default)]
pub struct Solving {
    source: Option<(TileSetId, Arc<TileSet>)>,
    job: Job<(Snapshot, Halfway)>,
    halfway: Halfway,
    snapshot: Option<Arc<Snapshot>>,
    pace: Pace,
    /// Whether the next work starts from an empty grid.
    restart: bool,
    /// The steps that have been asked for and not yet taken.
    owed: f32,
}

impl Solving {
    /// The latest state. Just after an edit it is that of the set before.
    pub fn snapshot(&self) -> Option<&Arc<Snapshot>> {
        self.snapshot.as_ref()
    }

    /// The finished grid of the set as it is.
    pub fn solved(&self) -> Option<(&Rules, &Grid)> {
        let snapshot = self.snapshot.as_ref().filter(|_| !self.is_busy())?;
        snapshot.rules.as_ref().zip(snapshot.grid.as_ref())
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_running() || self.restart
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// Leaving [`Pace::Finish`] starts again from an empty grid.
    pub fn set_pace(&mut self, pace: Pace) {
        self.restart |= self.pace == Pace::Finish && pace != Pace::Finish;
        (self.pace, self.owed) = (pace, 0.0);
    }

    pub fn step(&mut self) {
        let owed = if self.pace == Pace::Paused { self.owed } else { 0.0 };
        self.set_pace(Pace::Paused);
        self.owed = owed + 1.0;
    }

    pub fn update(&mut self, workbench: &Workbench, open: Option<&Open>) {
        let Some(Open { id, set }) = open else {
            if self.source.is_some() {
                *self = Self::default();
            }
            return;
        };
        if !self.source.as_ref().is_some_and(|(known, was)| known == id && Arc::ptr_eq(was, set)) {
            (self.source, self.restart, self.pace) = (Some((id.clone(), set.clone())), true, Pace::Finish);
        }
        if !self.restart
            && let Some((snapshot, halfway)) = self.job.poll()
        {
            if snapshot.stage == Stage::Done || snapshot.error.is_some() {
                self.pace = Pace::Finish;
            }
            (self.snapshot, self.halfway) = (Some(Arc::new(snapshot)), halfway);
        }
        if self.pace == Pace::Watch {
            let cells = set.grid.size.as_vec2().element_product();
            self.owed += workbench.ctx.input(|input| input.stable_dt.min(0.25)) * (cells / WATCH_SECONDS).max(4.0);
            workbench.ctx.request_repaint();
        }
        let steps = if self.pace == Pace::Finish { u64::MAX } else { self.owed as u64 };
        if self.restart || steps > 0 && self.halfway.is_some() {
            let halfway = self.halfway.take().filter(|_| !std::mem::take(&mut self.restart));
            let set = set.clone();
            (self.restart, self.owed) = (false, self.owed.fract());
            self.job.start(&workbench.waker, move |progress| work(&set, halfway, steps, progress));
        }
    }
}

fn work(
    set: &Arc<TileSet>,
    halfway: Halfway,
    steps: u64,
    progress: &Progress<(Snapshot, Halfway)>,
) -> (Snapshot, Halfway) {
    let started = halfway.map_or_else(|| start(set), Ok);
    let (rules, mut solver) = match started {
        Ok(started) => started,
        Err(refused) => return (*refused, None),
    };
    let (mut left, mut reported, mut outcome) = (steps, Instant::now(), Ok(false));
    while left > 0 && outcome == Ok(false) && !progress.is_cancelled() {
        outcome = solver.advance(left.min(SLICE));
        left = left.saturating_sub(SLICE);
        if reported.elapsed() > REPORT_EVERY && outcome == Ok(false) {
            progress.publish((Snapshot::new(set, Some(&rules), Some(&solver)), None));
            reported = Instant::now();
        }
    }
    let mut snapshot = Snapshot::new(set, Some(&rules), Some(&solver));
    match outcome {
        Ok(false) => return (snapshot, Some((rules, solver))),
        Ok(true) => {
            snapshot.grid = solver.finish().ok();
            snapshot.walks = snapshot.grid.as_ref().map(|grid| Walks::new(&rules, &set.grid, grid)).unwrap_or_default();
        }
        Err(error) => snapshot.error = Some(error),
    }
    (snapshot, None)
}

fn start(set: &Arc<TileSet>) -> Result<(Rules, Solver), Box<Snapshot>> {
    let refused = |rules, error| Box::new(Snapshot { error: Some(error), ..Snapshot::new(set, rules, None) });
    let rules = Rules::new(set).map_err(|error| refused(None, error))?;
    let solver = Solver::new(&rules, &set.grid).map_err(|error| {
        // Pins that cannot hold are easier to mend over the grid that they were painted on.
        let (mut snapshot, mut unpinned) = (refused(Some(&rules), error), set.grid.clone());
        if !std::mem::take(&mut unpinned.pins).is_empty()
            && let Ok(grid) = solve(&rules, &unpinned)
        {
            snapshot.show(grid.rows().flatten().map(|variant| Cell::Decided(variant as u16)));
        }
        snapshot
    })?;
    Ok((rules, solver))
}
