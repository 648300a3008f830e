//! Solves a finite grid, in one call or a step at a time.
//!
//! The grid is first solved without its pins. The pins are then worked in, and last the re-rolls,
//! so that adding either changes the grid only where it must.

use glam::UVec2;

use super::engine::{Connector, Fill, Halt, Wave, members};
use super::faults::grid_fault;
use super::limits::{Limits, area_within};
use super::{Failure, Grid, Rules, TileError};
use crate::project::{Reroll, TileGrid};
use crate::random::{Random, Stream};

/// The work that a grid may take, besides its share for each cell, before the solver gives up.
const EFFORT: u64 = 50_000_000;

/// Solves a grid: the same one for the same rules and settings, on every platform.
pub fn solve(rules: &Rules, grid: &TileGrid) -> Result<Grid, TileError> {
    Solver::new(rules, grid)?.finish()
}

/// What the solver is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Filling the grid, as yet without its pins.
    Filling,
    /// Working in the pins.
    Pinning,
    /// Solving the region of that re-roll again.
    Rerolling(usize),
    /// Joining the walkable tiles.
    Connecting,
    /// Nothing: the grid is solved.
    Done,
}

/// What is known of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Knowledge {
    /// This variant stands there, unless a repair erases it.
    Decided(usize),
    /// Several may.
    Open {
        /// How many.
        options: usize,
        /// The entropy of a draw among them, in bits.
        entropy: f64,
    },
}

/// A grid on its way to being solved.
#[derive(Clone, Debug)]
pub struct Solver {
    limits: Limits,
    seed: u64,
    connected: bool,
    rerolls: Vec<Reroll>,
    /// Never `Connecting`, which is a part of each of the others.
    stage: Stage,
    fill: Fill,
    connector: Option<Connector>,
    /// The start of the pinning stage, made early so that pins that cannot hold are refused at once.
    pinned: Option<Wave>,
    /// What a re-roll falls back on.
    before: Option<Wave>,
    earlier_repairs: u64,
    failed: Option<TileError>,
}

impl Solver {
    /// Starts on a grid. It fails where the size is wrong, or the pins and border alone leave a cell nothing.
    pub fn new(rules: &Rules, grid: &TileGrid) -> Result<Self, TileError> {
        grid_fault(grid).map_or(Ok(()), Err)?;
        let limits = Limits::new(rules, grid);
        let free = limits.without_pins().wave([])?;
        let pinned = limits.has_pins().then(|| limits.wave([])).transpose()?;
        if grid.connected {
            limits.check_joinable(pinned.as_ref().unwrap_or(&free))?;
        }
        Ok(Self {
            limits,
            seed: grid.seed,
            connected: grid.connected,
            rerolls: grid.rerolls.clone(),
            stage: Stage::Filling,
            fill: Fill::new(free, key(grid.seed, &[0]), EFFORT),
            connector: None,
            pinned,
            before: None,
            earlier_repairs: 0,
            failed: None,
        })
    }

    /// Takes up to that many steps, each one draw with all that follows from it, or one repair.
    /// Returns whether the grid is solved. How the steps are split between calls changes nothing.
    pub fn advance(&mut self, steps: u64) -> Result<bool, TileError> {
        let mut left = steps;
        while left > 0 && self.stage != Stage::Done && self.failed.is_none() {
            match self.run_stage(&mut left) {
                Ok(true) => self.next_stage(true),
                Ok(false) => {}
                Err(halt) => self.recover(halt),
            }
        }
        self.failed.clone().map_or(Ok(self.stage == Stage::Done), Err)
    }

    /// Takes all the steps that are left.
    pub fn finish(&mut self) -> Result<Grid, TileError> {
        self.advance(u64::MAX)?;
        Ok(Grid::of(&self.fill.wave))
    }

    /// What it is doing.
    pub fn stage(&self) -> Stage {
        if self.connector.is_some() { Stage::Connecting } else { self.stage }
    }

    /// How many contradictions it has mended.
    pub fn repairs(&self) -> u64 {
        self.earlier_repairs + self.fill.repairs
    }

    /// What is known of each cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (UVec2, Knowledge)> {
        let wave = &self.fill.wave;
        wave.lattice.whole().positions().map(|position| {
            let cell = wave.lattice.cell(position);
            let knowledge = match (wave.variant(cell), wave.set(cell)) {
                (Some(variant), _) if !wave.is_open(cell) => Knowledge::Decided(variant),
                (_, set) => {
                    Knowledge::Open { options: members(set).count(), entropy: wave.adjacency.entropy(set).max(0.0) }
                }
            };
            (position.as_uvec2(), knowledge)
        })
    }

    /// Returns whether the stage ended before the steps did.
    fn run_stage(&mut self, left: &mut u64) -> Result<bool, Halt> {
        while *left > 0 {
            let worked = match &mut self.connector {
                Some(connector) => connector.step(&mut self.fill)?,
                None => self.fill.step()?,
            };
            if worked {
                *left -= 1;
            } else if self.connected && self.connector.is_none() {
                self.connector = Some(Connector::new(&self.fill));
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn recover(&mut self, halt: Halt) {
        let joining = self.connector.is_some();
        let limits = if self.stage == Stage::Filling { &self.limits.without_pins() } else { &self.limits };
        let error = limits.explain(halt, joining);
        if let Some(before) = self.before.take() {
            self.fill.wave = before;
            self.next_stage(true);
        } else if self.pinned.is_some() && error.failure == Failure::GaveUp {
            self.next_stage(joining);
        } else {
            self.failed = Some(error);
        }
    }

    /// `is_filled` says whether every cell is decided.
    fn next_stage(&mut self, is_filled: bool) {
        self.connector = None;
        self.earlier_repairs += std::mem::take(&mut self.fill.repairs);
        let (wave, lattice) = (&self.fill.wave, self.fill.wave.lattice);
        if let Some(pinned) = self.pinned.take() {
            let mut fill = Fill::new(pinned, key(self.seed, &[1]), EFFORT);
            if is_filled {
                fill.adopt(wave);
            }
            (self.stage, self.fill) = (Stage::Pinning, fill);
            return;
        }
        let index = if let Stage::Rerolling(index) = self.stage { index + 1 } else { 0 };
        let Some(reroll) = self.rerolls.get(index) else {
            (self.stage, self.before) = (Stage::Done, None);
            return;
        };
        let area = area_within(lattice.size, reroll.at, reroll.size);
        let outside = lattice.whole().positions().filter(|&position| !area.contains(position));
        let kept = outside.filter_map(|position| Some((position, wave.variant(lattice.cell(position))?)));
        let start = self.limits.wave(kept).expect("the grid as it is keeps these limits");
        let fill = Fill::new(start, key(self.seed, &[2, reroll.seed]), EFFORT / 16);
        self.before = Some(std::mem::replace(&mut self.fill, fill).wave);
        self.stage = Stage::Rerolling(index);
    }
}

/// The key of one fill. The first of `purpose` tells its kind from the others.
pub(super) fn key(seed: u64, purpose: &[u64]) -> u64 {
    Random::new(seed, Stream::Tiles, purpose).next_u64()
}
