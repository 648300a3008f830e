//! Which cell to decide next: of those next to what is decided, the one with the lowest entropy.
//!
//! A large grid is opened a page at a time, in reading order. Left alone, the solved region would
//! grow arms that enclose holes, and a hole that cannot be closed must be dug out to the open.
//! With pages the open is never far, so the time for a cell does not grow with the grid.

use std::collections::VecDeque;

use glam::IVec2;

use super::adjacency::LEVELS;
use super::lattice::{Area, Cell};
use super::wave::Wave;

/// The side of a page, in cells.
const PAGE: i32 = 16;
/// In place of a level: the cell is in no queue.
const ABSENT: u8 = u8::MAX;
/// In place of a level: the cell's page is not yet open.
const SHUT: u8 = u8::MAX - 1;

/// A queue for each level of entropy. Within one, the cell that has waited longest comes first.
#[derive(Clone, Debug)]
pub struct CellQueues {
    queues: [VecDeque<u32>; LEVELS],
    /// A bit for each queue that is not empty.
    in_use: u64,
    /// The queue that each cell is in. Its entries in any other are stale.
    levels: Vec<u8>,
    /// How many pages have been opened.
    pages: i32,
    /// The cells of the last of them that nothing bore on when it was opened, last first.
    untouched: Vec<u32>,
    /// The cells of erased patches, last first.
    mending: Vec<u32>,
}

impl CellQueues {
    pub fn new(wave: &Wave) -> Self {
        let (queues, levels) = (std::array::from_fn(|_| VecDeque::new()), vec![SHUT; wave.lattice.slots()]);
        Self { queues, in_use: 0, levels, pages: 0, untouched: Vec::new(), mending: Vec::new() }
    }

    /// How many cells the pages opened so far have, were they all whole.
    pub fn reached(&self) -> u64 {
        (self.pages * PAGE * PAGE) as u64
    }

    /// Files every cell that changed under its new entropy, and commits the changes.
    #[inline]
    pub fn absorb(&mut self, wave: &mut Wave) {
        // A set of several words is listed once for each that changed.
        let mut last = Cell::MAX;
        for cell in wave.changed() {
            if std::mem::replace(&mut last, cell) != cell && self.levels[cell] != SHUT {
                self.file(wave, cell);
            }
        }
        wave.commit();
    }

    #[inline]
    fn file(&mut self, wave: &Wave, cell: Cell) {
        let level = if wave.is_open(cell) { wave.adjacency.level(wave.set(cell)) } else { ABSENT };
        if std::mem::replace(&mut self.levels[cell], level) != level && level != ABSENT {
            self.queues[usize::from(level)].push_back(cell as u32);
            self.in_use |= 1 << level;
        }
    }

    /// Puts an erased patch before all else, its cells farthest from the south-east corner first.
    ///
    /// That sweeps a flaw which cannot be mended in place, such as the loose end of a river, into
    /// the pages that are still empty or, in a closed grid, to the corner, where the other end comes too.
    pub fn mend(&mut self, wave: &Wave, patch: Area) {
        let (lattice, first) = (wave.lattice, self.mending.len());
        let cells = lattice.cells(patch).filter(|&cell| self.levels[cell] != SHUT);
        self.mending.extend(cells.map(|cell| cell as u32));
        self.mending[first..].sort_by_cached_key(|&cell| {
            let position = lattice.position(cell as usize);
            let to_corner = if lattice.wrap { position.min(lattice.size - position) } else { lattice.size - position };
            to_corner.x + 2 * to_corner.y
        });
    }

    /// Takes the next cell to decide. Where nothing decided bears on any, it is the first undecided one.
    #[inline]
    pub fn pop(&mut self, wave: &Wave) -> Option<Cell> {
        while let Some(cell) = self.mending.pop() {
            if wave.is_open(cell as usize) {
                return Some(cell as usize);
            }
        }
        loop {
            while self.in_use != 0 {
                let level = self.in_use.trailing_zeros() as usize;
                while let Some(cell) = self.queues[level].pop_front() {
                    if usize::from(self.levels[cell as usize]) == level {
                        self.levels[cell as usize] = ABSENT;
                        return Some(cell as usize);
                    }
                }
                self.in_use &= self.in_use - 1;
            }
            match self.untouched.pop() {
                Some(cell) if wave.is_open(cell as usize) => return Some(cell as usize),
                Some(_) => {}
                None => self.open_page(wave)?,
            }
        }
    }

    /// Opens the next page, if there is one.
    #[inline(never)]
    fn open_page(&mut self, wave: &Wave) -> Option<()> {
        let pages = (wave.lattice.size + PAGE - 1) / PAGE;
        if self.pages == pages.element_product() {
            return None;
        }
        let at = IVec2::new(self.pages % pages.x, self.pages / pages.x) * PAGE;
        self.pages += 1;
        for cell in wave.lattice.cells(Area { at, size: (wave.lattice.size - at).min(IVec2::splat(PAGE)) }) {
            self.levels[cell] = ABSENT;
            if wave.set(cell).iter().zip(&wave.adjacency.inland).any(|(has, all)| all & !has != 0) {
                self.file(wave, cell);
            } else {
                self.untouched.push(cell as u32);
            }
        }
        self.untouched.reverse();
        Some(())
    }
}
