//! Solves a finite grid, in one call or a step at a time.
//!
//! The grid is first solved without its pins. Those without `after` are then worked in, then the rules, and last
//! the re-rolls and the later pins in their order, so that adding either changes the grid only where it must.

use glam::UVec2;

use super::demands::Demands;
use super::engine::{Connector, Fill, Halt, Wave, members};
use super::faults::grid_fault;
use super::limits::{Limits, area_within};
use super::revision::Revision;
use super::{Failure, Grid, Rules, TileError};
use crate::project::{Pin, Reroll, TileGrid};
use crate::random::{Random, Stream};

/// The work that a grid may take, besides its share for each cell, before the solver gives up.
pub(super) const EFFORT: u64 = 50_000_000;
/// How often a re-roll is drawn before it is left out for breaking a rule.
const REDRAWS: u64 = 8;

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
    demands: Demands,
    rerolls: Vec<Reroll>,
    later_pins: Vec<Pin>,
    /// How often the present re-roll has broken a rule.
    redraws: u64,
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
        let demands = Demands::new(rules, grid)?;
        let is_sparing = demands.spared.iter().any(|&word| word != 0);
        let limits = Limits::new(&if is_sparing { rules.sparing(&demands.spared) } else { rules.clone() }, grid);
        let later_pins: Vec<Pin> = grid.pins.iter().filter(|pin| pin.after.is_some()).cloned().collect();
        let free = limits.without_pins().wave([])?;
        let pinned = limits.has_pins().then(|| limits.wave([])).transpose()?;
        if grid.connected {
            limits.check_joinable(pinned.as_ref().unwrap_or(&free))?;
        }
        if !later_pins.is_empty() {
            let mut all = limits.clone();
            later_pins.iter().for_each(|pin| all.pin(pin));
            all.wave([]).and_then(|wave| if grid.connected { all.check_joinable(&wave) } else { Ok(()) })?;
        }
        Ok(Self {
            limits,
            seed: grid.seed,
            demands,
            later_pins,
            redraws: 0,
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
            } else if self.demands.connected && self.connector.is_none() {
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
        if let Some(pinned) = self.pinned.take() {
            let mut fill = Fill::new(pinned, key(self.seed, &[1]), EFFORT);
            if is_filled {
                fill.adopt(&self.fill.wave);
            }
            (self.stage, self.fill) = (Stage::Pinning, fill);
            return;
        }
        let mut index = if let Stage::Rerolling(index) = self.stage { index + 1 } else { 0 };
        if let Some(before) =
            self.before.take().filter(|_| self.demands.broken(&self.limits.rules, &self.fill.wave).is_some())
        {
            (self.fill.wave, self.redraws) = (before, self.redraws + 1);
            if self.redraws < REDRAWS {
                index -= 1;
                return self.reroll(index);
            }
        }
        self.redraws = 0;
        match self.revise(index) {
            Ok(()) => self.reroll(index),
            Err(error) => self.failed = Some(error),
        }
    }

    /// Works in the pins that come after so many re-rolls and, before any, the rules.
    fn revise(&mut self, rerolls: usize) -> Result<(), TileError> {
        let is_due = |pin: &&Pin| pin.after.is_some_and(|after| (after as usize).min(self.rerolls.len()) == rerolls);
        let (mut pins, has_rules) =
            (self.later_pins.iter().filter(is_due).peekable(), rerolls == 0 && !self.demands.counted.is_empty());
        if has_rules || pins.peek().is_some() {
            let mut revision =
                Revision::new(&mut self.limits, &self.demands, &self.fill.wave, key(self.seed, &[5, rerolls as u64]))?;
            if has_rules {
                revision.keep_rules()?;
            }
            pins.try_for_each(|pin| revision.pin(pin))?;
            self.fill = revision.finish();
        }
        Ok(())
    }

    fn reroll(&mut self, index: usize) {
        let Some(reroll) = self.rerolls.get(index) else {
            self.stage = Stage::Done;
            return;
        };
        let (wave, lattice) = (&self.fill.wave, self.fill.wave.lattice);
        let area = area_within(lattice.size, reroll.at, reroll.size);
        let stays = |&position: &glam::IVec2| {
            !area.contains(position) || self.demands.holds_spared(wave, lattice.cell(position))
        };
        let kept = lattice
            .whole()
            .positions()
            .filter(stays)
            .filter_map(|position| Some((position, wave.variant(lattice.cell(position))?)));
        let start = self.limits.wave(kept).expect("the grid as it is keeps these limits");
        let fill = Fill::new(start, key(self.seed, &[2, reroll.seed]).wrapping_add(self.redraws), EFFORT / 16);
        self.before = Some(std::mem::replace(&mut self.fill, fill).wave);
        self.stage = Stage::Rerolling(index);
    }
}

/// The key of one fill. The first of `purpose` tells its kind from the others.
pub(super) fn key(seed: u64, purpose: &[u64]) -> u64 {
    Random::new(seed, Stream::Tiles, purpose).next_u64()
}
