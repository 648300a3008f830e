//! What counts, `apart` and `locks` ask of a grid, how far a solution is from it, and the words for a rule that fails.

use super::engine::{Cell, Wave, contains};
use super::maze::Maze;
use super::{Failure, Rules, TileError};
use crate::problem::Code;
use crate::project::{Apart, Lock, TileGrid, TileId};

/// A tile that has a count, or that a rule names.
#[derive(Clone, Debug)]
pub(super) struct Counted {
    pub tile: TileId,
    /// Its variants.
    pub set: Vec<u64>,
    pub fewest: u32,
    pub most: u32,
    /// Whether it is put in after the grid is filled, because drawing it would give too many or break a rule.
    pub is_spared: bool,
    /// The longest side of it.
    pub side: i32,
}

/// One of a grid's rules, by its position among those of its kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rule {
    Count(usize),
    Apart(usize),
    Lock(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Demands {
    pub connected: bool,
    /// In the order in which they are put in: locks and keys go where the others have left room.
    pub counted: Vec<Counted>,
    pub apart: Vec<Apart>,
    pub locks: Vec<Lock>,
    /// The variants of the spared tiles.
    pub spared: Vec<u64>,
    /// For each variant, the counted tile of which it is the north-west cell.
    tallies: Vec<Option<usize>>,
}

/// For each `apart` and twice for each lock, how far a grid is from it: 0 where it holds.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Shortfall(pub Vec<u32>);

impl Shortfall {
    pub fn is_no_worse_than(&self, before: &Self) -> bool {
        self.0.iter().zip(&before.0).all(|(now, before)| now <= before)
    }
}

impl Demands {
    /// Fails where a rule can hold at no seed, for a reason that needs no search.
    pub fn new(rules: &Rules, grid: &TileGrid) -> Result<Self, TileError> {
        let role = |index: usize| grid.locks.iter().map(move |rule| rule.tiles()[index]);
        let is_lock = |tile: &&TileId| role(2).any(|lock| lock == *tile);
        let is_key = |tile: &&TileId| role(1).any(|key| key == *tile) && !role(3).any(|goal| goal == *tile);
        let ends = role(0)
            .chain(grid.apart.iter().flat_map(Apart::tiles))
            .chain(role(3))
            .filter(|tile| !is_lock(tile) && !is_key(tile));
        let walked: Vec<&TileId> = ends.chain(role(2)).chain(role(1)).collect();
        let with_count = rules.variants().iter().filter(|variant| variant.count.is_some()).map(|variant| &variant.tile);
        let cells = grid.size.as_u64vec2().element_product();
        let total: f64 = rules.variants().iter().map(|variant| variant.weight).sum();
        let mut counted: Vec<Counted> = Vec::new();
        for tile in walked.iter().copied().chain(with_count) {
            if counted.iter().any(|known| known.tile == *tile) {
                continue;
            }
            let own = &rules.variants()[rules.variants_of(tile)];
            let Some(first) = own.first() else {
                let message = format!(
                    "a rule names “{tile}”, which is no tile in use. Add it to the set or its subset, or remove the rule."
                );
                return Err(TileError::invalid(Code::UnknownReference, message));
            };
            let (is_walked, (fewest, most)) = (walked.contains(&tile), first.count.unwrap_or((0, u32::MAX)));
            if is_walked && first.walkable.is_empty() {
                return Err(impossible(format!("a rule walks to “{tile}”, which has no walkable side. Give it one.")));
            }
            if is_walked && most == 0 {
                return Err(impossible(format!("a rule walks to “{tile}”, whose count is 0. Raise the count.")));
            }
            let drawn =
                cells as f64 * first.weight * own.iter().filter(|variant| variant.is_drawn()).count() as f64 / total;
            counted.push(Counted {
                tile: tile.clone(),
                set: rules.set_where(|variant| variant.tile == *tile),
                fewest: fewest.max(is_walked.into()),
                most,
                is_spared: is_walked || drawn > f64::from(most),
                side: first.size.max_element() as i32,
            });
        }
        let tally = |variant: &super::Variant| {
            counted.iter().position(|own| own.tile == variant.tile).filter(|_| variant.is_drawn())
        };
        let demands = Self {
            connected: grid.connected,
            apart: grid.apart.clone(),
            locks: grid.locks.clone(),
            spared: rules.set_where(|variant| counted.iter().any(|own| own.is_spared && own.tile == variant.tile)),
            tallies: rules.variants().iter().map(tally).collect(),
            counted,
        };
        demands.check_room(rules, cells).map(|()| demands)
    }

    fn check_room(&self, rules: &Rules, cells: u64) -> Result<(), TileError> {
        let covered = |own: &Counted| {
            u64::from(own.fewest)
                * u64::from(rules.variants()[rules.variants_of(&own.tile).start].size.element_product())
        };
        let needed: u64 = self.counted.iter().map(covered).sum();
        let is_muddled = |rule: &&Lock| {
            [&rule.start, &rule.key].iter().any(|tile| [&rule.lock, &rule.goal].contains(tile))
                || rule.lock == rule.goal
        };
        let message = if let Some(Counted { tile, .. }) =
            self.counted.iter().max_by_key(|own| covered(own)).filter(|_| needed > cells)
        {
            format!(
                "the counts need {needed} cells, and the grid has {cells}. Lower the count of “{tile}”, or enlarge the grid."
            )
        } else if let Some(Apart { from, to, steps }) = self.apart.iter().find(|rule| u64::from(rule.steps) >= cells) {
            format!(
                "“{from}” and “{to}” cannot be {steps} steps apart in {cells} cells. Ask for fewer steps, or enlarge the grid."
            )
        } else if let Some(Lock { lock, goal, .. }) = self.locks.iter().find(is_muddled) {
            format!(
                "the lock “{lock}” before “{goal}” has one tile on both of its sides. Give the lock and the goal tiles of their own."
            )
        } else {
            return Ok(());
        };
        Err(impossible(message))
    }

    pub fn has_walks(&self) -> bool {
        !self.apart.is_empty() || !self.locks.is_empty()
    }

    /// All other variants.
    pub fn unspared(&self) -> Vec<u64> {
        self.spared.iter().map(|spared| !spared).collect()
    }

    pub fn holds_spared(&self, wave: &Wave, cell: Cell) -> bool {
        wave.variant(cell).is_some_and(|variant| contains(&self.spared, variant))
    }

    /// The counted tile whose north-west cell that is.
    pub fn tally_at(&self, wave: &Wave, cell: Cell) -> Option<usize> {
        self.tallies[wave.variant(cell)?]
    }

    /// How many of each counted tile start in those cells.
    pub fn counts(&self, wave: &Wave, cells: impl Iterator<Item = Cell>) -> Vec<u32> {
        let mut counts = vec![0; self.counted.len()];
        cells.filter_map(|cell| self.tally_at(wave, cell)).for_each(|tile| counts[tile] += 1);
        counts
    }

    pub fn shortfall(&self, rules: &Rules, wave: &Wave) -> Shortfall {
        if !self.has_walks() {
            return Shortfall(Vec::new());
        }
        let maze = Maze::of(rules, wave);
        let apart = self.apart.iter().map(|rule| match maze.shortest(rule) {
            Some(walk) => rule.steps.saturating_sub(walk.len() as u32 - 1),
            None if rule.from == rule.to => 0,
            None => u32::MAX,
        });
        let locks = self
            .locks
            .iter()
            .flat_map(|rule| [maze.is_barred(rule), maze.has_key(rule, &self.locks)].map(|holds| u32::from(!holds)));
        Shortfall(apart.chain(locks).collect())
    }

    /// The first rule that a solved grid breaks.
    pub fn broken(&self, rules: &Rules, wave: &Wave) -> Option<Rule> {
        if self.counted.is_empty() {
            return None;
        }
        let counts = self.counts(wave, wave.lattice.cells(wave.lattice.whole()));
        let miscounted =
            self.counted.iter().zip(counts).position(|(own, count)| !(own.fewest..=own.most).contains(&count));
        miscounted.map(Rule::Count).or_else(|| {
            let first = self.shortfall(rules, wave).0.iter().position(|&short| short > 0)?;
            Some(first.checked_sub(self.apart.len()).map_or(Rule::Apart(first), |later| Rule::Lock(later / 2)))
        })
    }

    pub fn explain(&self, rule: Rule) -> TileError {
        let message = match rule {
            Rule::Count(index) => {
                let Counted { tile, fewest, most, .. } = &self.counted[index];
                let count = if fewest == most || *most == u32::MAX {
                    fewest.to_string()
                } else {
                    format!("{fewest} to {most}")
                };
                format!(
                    "no grid was found with a count of {count} for “{tile}”. Widen the count, move a pin, or add a tile that fits beside it or in its place."
                )
            }
            Rule::Apart(index) => {
                let Apart { from, to, steps } = &self.apart[index];
                format!(
                    "no grid was found in which “{from}” and “{to}” are {steps} steps apart. Ask for fewer steps, move a pin, or enlarge the grid."
                )
            }
            Rule::Lock(index) => {
                let Lock { start, key, lock, goal } = &self.locks[index];
                format!(
                    "no grid was found in which the lock “{lock}” bars the way from “{start}” to “{goal}”, with “{key}” before it. Move a pin, or add tiles that can close a way, such as a wall or a dead end."
                )
            }
        };
        TileError::new(Failure::GaveUp, None, message)
    }
}

fn impossible(message: String) -> TileError {
    TileError::new(Failure::Impossible, None, message)
}
