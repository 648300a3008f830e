//! Stands a lock on the way to its goal, and closes every way round it.

use super::{Joining, Revision, TRIES};
use crate::project::{Lock, Side};
use crate::tiles::engine::{Area, Cell, NONE, open_sides};
use crate::tiles::maze::Maze;

impl Revision<'_> {
    /// `tile` is the lock's position among the counted tiles. Returns whether it bars the way.
    pub(super) fn bar(&mut self, rule: &Lock, tile: usize) -> bool {
        if self.counts[tile] == 0 && !self.lock_places(rule).into_iter().take(8).any(|cell| self.place(tile, cell)) {
            return false;
        }
        let is_barred = |revision: &Self| Maze::of(&revision.limits.rules, &revision.fill.wave).is_barred(rule);
        if is_barred(self) && self.demands.locks.len() == 1 {
            return true;
        }
        let Some(walls) = self.walls_round(rule) else { return is_barred(self) };
        let is_closed = is_barred(self) || self.rework(&walls, Joining::AsAsked) && is_barred(self);
        self.walls.extend(walls);
        is_closed
    }

    /// Opens two ways onto each lock that is pinned, since the grid may have left it in a dead end.
    pub(super) fn open_locks(&mut self) {
        let (rules, wave) = (&self.limits.rules, &self.fill.wave);
        let (maze, mut ways) = (Maze::of(rules, wave), Vec::new());
        for cell in self.demands.locks.iter().flat_map(|rule| maze.cells(&rule.lock)) {
            let mut sides: Vec<Side> =
                Side::ALL.into_iter().filter(|&side| open_sides(wave, cell) >> side as u8 & 1 == 1).collect();
            (0..sides.len()).for_each(|index| self.random.shuffle_step(&mut sides, index));
            let neighbours = sides.into_iter().map(|side| (wave.lattice.neighbours(cell)[side as usize], side));
            for (next, side) in neighbours.filter(|&(next, _)| wave.variant(next).is_some()).take(2) {
                let open = rules.set_where(|variant| variant.walkable.contains(&side.opposite()));
                ways.push((Area::around(wave.lattice.position(next), 0), open));
            }
        }
        let locks: Vec<Area> = self
            .demands
            .locks
            .iter()
            .flat_map(|rule| maze.cells(&rule.lock))
            .map(|cell| Area::around(wave.lattice.position(cell), 0))
            .collect();
        if !ways.is_empty() {
            self.rework(&ways, Joining::Always);
        }
        for area in locks {
            let margin = 2 + self.random.below(3) as i32;
            (0..TRIES).any(|_| self.patch_if(area.grown(margin), &ways, None, |_, _| true));
        }
    }

    /// The cells on the way to the goal, the best first: narrows that no way leads round, and then those near the goal.
    fn lock_places(&mut self, rule: &Lock) -> Vec<Cell> {
        let (wave, maze) = (&self.fill.wave, Maze::of(&self.limits.rules, &self.fill.wave));
        let walk = maze.walk(&maze.cells(&rule.start), &maze.cells(&rule.goal), &[]).unwrap_or_default();
        let mut marks = vec![NONE; wave.lattice.slots()];
        (0..).zip(&walk).for_each(|(index, &cell)| marks[cell] = index);
        let (mut places, mut reach) = (Vec::new(), 0);
        for (index, &cell) in (0..).zip(&walk) {
            let left = walk.len() as u32 - index;
            if !self.demands.holds_spared(wave, cell) {
                let is_narrow = reach <= index && index >= left / 2;
                places.push((!is_narrow, index < 2, left.max(6) + self.random.below(6) as u32, cell));
            }
            let mut stack = vec![cell];
            while let Some(cell) = stack.pop() {
                for next in maze.steps(cell) {
                    match marks[next] {
                        NONE => {
                            marks[next] = 0;
                            stack.push(next);
                        }
                        later => reach = reach.max(later),
                    }
                }
            }
        }
        places.sort_unstable();
        places.into_iter().map(|(.., cell)| cell).collect()
    }

    /// Closes each side between the goal's wing and the rest, but the lock's. `None` where no wing can be marked out.
    fn walls_round(&mut self, rule: &Lock) -> Option<Vec<(Area, Vec<u64>)>> {
        let (wave, maze) = (&self.fill.wave, Maze::of(&self.limits.rules, &self.fill.wave));
        let [start, key, lock, goal] = rule.tiles().map(|tile| maze.cells(tile));
        let off_lock = |walk: Vec<Cell>| walk.into_iter().filter(|cell| !lock.contains(cell));
        let mut inner = goal.clone();
        let outer_ends = [&start[..], &key[..]].concat();
        for &end in goal.iter().take(16) {
            inner.extend(off_lock(maze.walk(&lock, &[end], &outer_ends)?));
        }
        let mut outer = outer_ends;
        outer.extend(off_lock(maze.walk(&start, &lock, &inner)?));
        let barred = [&inner[..], &lock[..]].concat();
        if !key.is_empty() {
            outer.extend(maze.walk(&start, &key, &barred)?);
        }
        // The wing takes what is a few steps from its own walk and nearer to it, and all that the rest then cannot reach.
        let (from_inner, from_outer) = (maze.distances(&inner, &lock), maze.distances(&outer, &lock));
        let depth = self.random.below(4) as u32;
        let is_near = |&cell: &Cell| from_inner[cell] <= depth && from_inner[cell] < from_outer[cell];
        let near: Vec<Cell> = (0..from_inner.len()).filter(is_near).chain(lock.iter().copied()).collect();
        let rest = maze.distances(&outer, &near);
        let is_in_wing = |cell: Cell| from_inner[cell] != NONE && rest[cell] == NONE;
        let mut walls = Vec::new();
        for (cell, side) in
            (0..rest.len()).filter(|&cell| is_in_wing(cell)).flat_map(|cell| Side::ALL.map(|side| (cell, side)))
        {
            let next = wave.lattice.neighbours(cell)[side as usize];
            if is_in_wing(next) || lock.contains(&next) || wave.variant(next).is_none() {
                continue;
            }
            // Of the two cells, the one closes that is closed already, or else that no walk needs.
            let cost = |&(cell, side): &(Cell, Side)| {
                let is_open = open_sides(wave, cell) >> side as u8 & 1 == 1;
                (is_open, self.demands.holds_spared(wave, cell), from_inner[cell] == 0 || from_outer[cell] == 0)
            };
            let (cell, side) = std::cmp::min_by_key((next, side.opposite()), (cell, side), cost);
            walls.push((Area::around(wave.lattice.position(cell), 0), self.closed_towards(side)));
        }
        Some(walls)
    }
}
