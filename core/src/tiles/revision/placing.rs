//! Puts counted tiles in and takes them out, and lengthens walks.

use super::{Revision, TRIES};
use crate::project::{Side, TileId};
use crate::tiles::demands::Rule;
use crate::tiles::engine::{Area, Cell, NONE, open_sides};
use crate::tiles::maze::Maze;

/// How many places are tried for one tile.
const PLACES: usize = 48;
/// How many patches in a row may leave a walk no longer.
const PATIENCE: u32 = 400;

impl Revision<'_> {
    /// One try at all the rules. It ends at a lock that cannot be closed, or a tile that a rule needs and finds no place.
    pub(super) fn lay_out(&mut self) -> Result<(), Rule> {
        let demands = self.demands;
        for (tile, own) in demands.counted.iter().enumerate() {
            self.thin(tile, own.most);
        }
        let has_role = |tile: &TileId| {
            demands.locks.iter().any(|rule| rule.tiles().contains(&tile))
                || demands.apart.iter().any(|rule| rule.tiles().contains(&tile))
        };
        for (tile, own) in demands.counted.iter().enumerate().filter(|(_, own)| has_role(&own.tile)) {
            let locks: Vec<_> = demands.locks.iter().enumerate().filter(|(_, rule)| rule.lock == own.tile).collect();
            if !locks.is_empty() {
                (0..demands.apart.len()).for_each(|rule| self.lengthen(rule));
            }
            if let Some((index, _)) = locks.into_iter().find(|(_, rule)| !self.bar(rule, tile)) {
                return Err(Rule::Lock(index));
            } else if !self.fill_up(tile, 1) {
                return Err(Rule::Count(tile));
            }
        }
        (0..demands.apart.len()).for_each(|rule| self.lengthen(rule));
        for (tile, own) in demands.counted.iter().enumerate() {
            let spread = if own.is_spared && own.most != u32::MAX { own.most - own.fewest } else { 0 };
            let wanted = own.fewest + self.random.below(u64::from(spread) + 1) as u32;
            self.thin(tile, own.most);
            self.fill_up(
                tile,
                if self.counts[tile] < own.fewest || self.counts[tile] == 0 || has_role(&own.tile) {
                    wanted
                } else {
                    0
                },
            );
        }
        Ok(())
    }

    /// Takes out every spared tile that no pin holds.
    pub(super) fn clear_spared(&mut self) {
        let demands = self.demands;
        (0..demands.counted.len()).filter(|&tile| demands.counted[tile].is_spared).for_each(|tile| self.thin(tile, 0));
    }

    fn thin(&mut self, tile: usize, most: u32) {
        if self.counts[tile] <= most {
            return;
        }
        let (demands, lattice) = (self.demands, self.fill.wave.lattice);
        let own = &demands.counted[tile];
        let others: Vec<u64> = own.set.iter().zip(&demands.spared).map(|(own, spared)| !(own | spared)).collect();
        let mut cells: Vec<Cell> = lattice
            .cells(lattice.whole())
            .filter(|&cell| demands.tally_at(&self.fill.wave, cell) == Some(tile))
            .collect();
        for index in 0..cells.len() {
            if self.counts[tile] <= most {
                return;
            }
            self.random.shuffle_step(&mut cells, index);
            let at = Area::around(lattice.position(cells[index]), 0);
            let narrowing = [(at, others.clone())];
            (own.side - 1..own.side + 3)
                .any(|margin| (0..TRIES).any(|_| self.patch_if(at.grown(margin), &narrowing, Some(tile), |_, _| true)));
        }
    }

    /// Puts the tile in until there are so many. Returns whether there are.
    fn fill_up(&mut self, tile: usize, wanted: u32) -> bool {
        let (mut places, mut failures) = (Vec::new(), 0);
        while self.counts[tile] < wanted && failures < PLACES {
            if places.is_empty() {
                places = self.places(&self.demands.counted[tile].tile);
            }
            let Some(cell) = places.pop() else { break };
            failures = if self.place(tile, cell) { 0 } else { failures + 1 };
            // Where a rule keeps its placings apart, each changes where the next may go.
            if failures == 0 && self.demands.apart.iter().any(|rule| rule.from == rule.to) {
                places.clear();
            }
        }
        self.counts[tile] >= wanted
    }

    /// Puts one more of the tile on that cell.
    pub(super) fn place(&mut self, tile: usize, cell: Cell) -> bool {
        let (own, were) = (&self.demands.counted[tile], self.counts[tile]);
        let at = Area::around(self.fill.wave.lattice.position(cell), 0);
        let narrowing = [(at, own.set.clone())];
        (own.side - 1..own.side + 2)
            .any(|margin| (0..TRIES).any(|_| self.patch(at.grown(margin), &narrowing, Some(tile))))
            && self.counts[tile] > were
    }

    /// The cells where the rules would have the tile, the best last and otherwise shuffled.
    fn places(&mut self, tile: &TileId) -> Vec<Cell> {
        let (demands, wave) = (self.demands, &self.fill.wave);
        let (maze, rules) = (Maze::of(&self.limits.rules, wave), &self.limits.rules);
        let walks = !rules.variants()[rules.variants_of(tile).start].walkable.is_empty();
        let mut cells: Vec<Cell> =
            wave.lattice.cells(wave.lattice.whole()).filter(|&cell| !demands.holds_spared(wave, cell)).collect();
        (0..cells.len()).for_each(|index| self.random.shuffle_step(&mut cells, index));
        let mut misses: Vec<u32> =
            (0..wave.lattice.slots()).map(|cell| if maze.is_walkable(cell) == walks { 0 } else { 1 << 20 }).collect();
        let mut add = |miss: &dyn Fn(Cell) -> u32| {
            cells.iter().for_each(|&cell| misses[cell] = misses[cell].saturating_add(miss(cell)))
        };
        for rule in demands.apart.iter().filter(|rule| rule.tiles().contains(&tile)) {
            let other = maze.cells(if rule.from == *tile { &rule.to } else { &rule.from });
            // With no partner yet, a place is good if the grid's far ends are far enough from it.
            let far_end =
                |steps: &[u32]| (0..steps.len()).filter(|&cell| steps[cell] != NONE).max_by_key(|&cell| steps[cell]);
            let mut fields = vec![maze.distances(&other, &[])];
            if other.is_empty() {
                fields[0] = maze.distances(cells.iter().copied().find(|&cell| maze.is_walkable(cell)).as_slice(), &[]);
                for _ in 0..2 {
                    fields.push(maze.distances(far_end(&fields[fields.len() - 1]).as_slice(), &[]));
                }
            }
            add(&|cell| match fields.iter().map(|steps| steps[cell]).max() {
                None | Some(NONE) => 1 << 20,
                Some(steps) => rule.steps.saturating_sub(steps),
            });
        }
        for rule in demands.locks.iter().filter(|rule| rule.key == *tile || rule.goal == *tile) {
            let (start, lock) = (maze.cells(&rule.start), maze.cells(&rule.lock));
            let steps = maze.before_lock(rule, &start, &demands.locks);
            let farthest = steps.iter().copied().filter(|&steps| steps != NONE).max().unwrap_or(0);
            add(&|cell| match (steps[cell], rule.goal == *tile && !lock.is_empty()) {
                (NONE, true) => 0,
                (NONE, false) | (_, true) => 1 << 20,
                // Neither a key nor a goal lies at the door.
                (steps, false) => u32::from(steps < farthest / 2),
            });
        }
        let work = wave.lattice.count() * (4 + self.shortfall.0.len() as u64);
        cells.sort_by_key(|&cell| std::cmp::Reverse(misses[cell]));
        self.spend(work);
        cells
    }

    /// Bends the shortest walk of an `apart` until it is long enough, or stops growing.
    fn lengthen(&mut self, rule: usize) {
        let (mut idle, mut walk) = (0, None);
        while !matches!(self.shortfall.0[rule], 0 | u32::MAX) && idle < PATIENCE {
            let (wave, lattice, was) = (&self.fill.wave, self.fill.wave.lattice, self.shortfall.0[rule]);
            let cells: &Vec<Cell> = walk.get_or_insert_with(|| {
                Maze::of(&self.limits.rules, wave).shortest(&self.demands.apart[rule]).unwrap_or_default()
            });
            let index = self.random.below(cells.len() as u64) as usize;
            let Some(&cell) = cells.get(index) else { return };
            let onward = Side::ALL
                .into_iter()
                .find(|&side| Some(&lattice.neighbours(cell)[side as usize]) == cells.get(index + 1));
            let at = Area::around(lattice.position(cell), 0);
            let closed = onward
                .filter(|_| !self.demands.holds_spared(wave, cell) && open_sides(wave, cell) != 0)
                .map(|side| (at, self.closed_towards(side)));
            let margin = 1 + self.random.below(3) as i32;
            if self.patch(at.grown(margin), closed.as_slice(), None) {
                walk = None;
            }
            idle = if self.shortfall.0[rule] < was { 0 } else { idle + 1 };
        }
    }

    /// The variants that cannot be walked through on that side.
    pub(super) fn closed_towards(&self, side: Side) -> Vec<u64> {
        self.limits.rules.set_where(|variant| !variant.walkable.contains(&side))
    }
}
