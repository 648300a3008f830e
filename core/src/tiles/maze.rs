//! A solved grid as someone who walks it sees it, and the walks that its rules speak of.

use glam::UVec2;

use super::engine::{Cell, Lattice, NONE, Wave};
use super::{Grid, Rules};
use crate::project::{Apart, Lock, TileGrid, TileId};

/// For each cell its variant and its walkable sides.
pub(super) struct Maze<'a> {
    rules: &'a Rules,
    pub lattice: Lattice,
    variants: Vec<u16>,
    open: Vec<u8>,
}

impl<'a> Maze<'a> {
    pub fn of(rules: &'a Rules, solved: &Wave) -> Self {
        Self::new(rules, solved.lattice, |cell| solved.variant(cell))
    }

    fn new(rules: &'a Rules, lattice: Lattice, variant: impl Fn(Cell) -> Option<usize>) -> Self {
        let variants: Vec<u16> =
            (0..lattice.slots()).map(|cell| variant(cell).map_or(u16::MAX, |variant| variant as u16)).collect();
        let open = variants
            .iter()
            .map(|&variant| rules.adjacency.open.get(usize::from(variant)).copied().unwrap_or(0))
            .collect();
        Self { rules, lattice, variants, open }
    }

    /// The cells that the tile covers.
    pub fn cells(&self, tile: &TileId) -> Vec<Cell> {
        let own = self.rules.variants_of(tile);
        (0..self.variants.len()).filter(|&cell| own.contains(&self.variants[cell].into())).collect()
    }

    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.open[cell] != 0
    }

    /// The cells to which one can step from this one.
    pub fn steps(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let neighbours = self.lattice.neighbours(cell).into_iter().enumerate();
        neighbours
            .filter(move |&(side, next)| (self.open[cell] >> side) & (self.open[next] >> ((side + 2) % 4)) & 1 == 1)
            .map(|(_, next)| next)
    }

    /// The steps to each cell from the nearest of `from`, on walks that enter none of `barred`.
    pub fn distances(&self, from: &[Cell], barred: &[Cell]) -> Vec<u32> {
        let (mut steps, mut queue, mut done) = (vec![NONE; self.open.len()], from.to_vec(), 0);
        barred.iter().chain(from).for_each(|&cell| steps[cell] = 0);
        while let Some(&cell) = queue.get(done) {
            done += 1;
            for next in self.steps(cell) {
                if steps[next] == NONE {
                    steps[next] = steps[cell] + 1;
                    queue.push(next);
                }
            }
        }
        barred.iter().for_each(|&cell| steps[cell] = NONE);
        from.iter().for_each(|&cell| steps[cell] = 0);
        steps
    }

    /// A shortest walk from one of `from` to one of `to`, with both ends.
    pub fn walk(&self, from: &[Cell], to: &[Cell], barred: &[Cell]) -> Option<Vec<Cell>> {
        let steps = self.distances(from, barred);
        let end = to.iter().copied().filter(|&cell| steps[cell] != NONE).min_by_key(|&cell| steps[cell])?;
        let back = |&cell: &Cell| self.steps(cell).find(|&next| steps[next] < steps[cell]);
        let mut walk: Vec<Cell> = std::iter::successors(Some(end), back).collect();
        walk.reverse();
        Some(walk)
    }

    /// The shortest walk that the rule measures.
    pub fn shortest(&self, rule: &Apart) -> Option<Vec<Cell>> {
        let from = self.cells(&rule.from);
        if rule.from != rule.to {
            return self.walk(&from, &self.cells(&rule.to), &[]);
        }
        // One flood from all placings: the two nearest are where their shares of the grid meet soonest.
        let steps = self.distances(&from, &[]);
        let home = |cell: Cell| {
            std::iter::successors(Some(cell), |&cell| self.steps(cell).find(|&next| steps[next] < steps[cell]))
        };
        let mut reached: Vec<Cell> = (0..steps.len()).filter(|&cell| steps[cell] != NONE).collect();
        reached.sort_by_key(|&cell| steps[cell]);
        let mut owners = vec![glam::IVec2::ZERO; steps.len()];
        for &cell in &reached {
            let corner = || {
                self.lattice.position(cell) - self.rules.variants()[usize::from(self.variants[cell])].piece.as_ivec2()
            };
            owners[cell] =
                home(cell).nth(1).map_or_else(|| corner().rem_euclid(self.lattice.size), |nearer| owners[nearer]);
        }
        let pairs = reached.iter().flat_map(|&cell| self.steps(cell).map(move |next| (cell, next)));
        let (one, other) = pairs
            .filter(|&(one, other)| owners[one] != owners[other])
            .min_by_key(|&(one, other)| steps[one] + steps[other])?;
        Some(home(one).collect::<Vec<_>>().into_iter().rev().chain(home(other)).collect())
    }

    /// Whether the goal can be reached, and only through the lock.
    pub fn is_barred(&self, rule: &Lock) -> bool {
        let [start, lock, goal] = [&rule.start, &rule.lock, &rule.goal].map(|tile| self.cells(tile));
        let none_in = |steps: Vec<u32>| goal.iter().all(|&cell| steps[cell] == NONE);
        !lock.is_empty() && none_in(self.distances(&start, &lock)) && !none_in(self.distances(&start, &[]))
    }

    /// The steps from `start` for someone who opens each of the `others` once its key is found, but never the rule's own lock.
    pub fn before_lock(&self, rule: &Lock, start: &[Cell], others: &[Lock]) -> Vec<u32> {
        let mut shut: Vec<&Lock> = others.iter().filter(|other| other.lock != rule.lock).collect();
        loop {
            let barred: Vec<Cell> = shut.iter().chain([&rule]).flat_map(|rule| self.cells(&rule.lock)).collect();
            let (steps, were) = (self.distances(start, &barred), shut.len());
            shut.retain(|other| {
                let keys = self.cells(&other.key);
                !keys.is_empty() && keys.iter().all(|&cell| steps[cell] == NONE)
            });
            if shut.len() == were {
                return steps;
            }
        }
    }

    /// Whether a key can be fetched from every start, so that no two locks hide each other's.
    pub fn has_key(&self, rule: &Lock, others: &[Lock]) -> bool {
        let [start, key, lock] = [&rule.start, &rule.key, &rule.lock].map(|tile| self.cells(tile));
        let from_key = self.distances(&key, &lock);
        let is_fetched = || {
            let steps = self.before_lock(rule, &start, others);
            key.iter().any(|&cell| steps[cell] != NONE)
        };
        !start.is_empty() && start.iter().all(|&cell| from_key[cell] != NONE) && (others.len() == 1 || is_fetched())
    }
}

/// What a grid's rules come to in one solution, as cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Walks {
    /// For each `apart`, its shortest walk.
    pub shortest: Vec<Vec<UVec2>>,
    /// For each lock, what it closes off.
    pub closed_off: Vec<Vec<UVec2>>,
}

impl Walks {
    /// `solved` must be a solution of that grid.
    pub fn new(rules: &Rules, grid: &TileGrid, solved: &Grid) -> Self {
        let lattice = Lattice::new(solved.size().as_ivec2(), grid.wrap);
        let maze = Maze::new(rules, lattice, |cell| solved.get(lattice.position(cell).as_uvec2()));
        let place = |cell: Cell| lattice.position(cell).as_uvec2();
        let closed_off = |rule: &Lock| {
            let (start, lock) = (maze.cells(&rule.start), maze.cells(&rule.lock));
            let (shut, open) = (maze.distances(&start, &lock), maze.distances(&start, &[]));
            (0..shut.len()).filter(|&cell| shut[cell] == NONE && open[cell] != NONE).map(place).collect()
        };
        Self {
            shortest: grid
                .apart
                .iter()
                .map(|rule| maze.shortest(rule).into_iter().flatten().map(place).collect())
                .collect(),
            closed_off: grid.locks.iter().map(closed_off).collect(),
        }
    }
}
