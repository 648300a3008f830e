//! What may still stand in each cell, and how a change spreads to the cells around.

use std::sync::Arc;

use super::adjacency::{Adjacency, size};
use super::lattice::{Area, Cell, Lattice};

/// One word of a cell's set as it was before a change.
#[derive(Clone, Copy, Debug, Default)]
struct Change {
    cell: u32,
    word: u32,
    old: u64,
}

/// A set of variants for each cell. Those of the rim are empty, so nothing ever changes them.
#[derive(Clone, Debug)]
pub struct Wave {
    pub adjacency: Arc<Adjacency>,
    pub lattice: Lattice,
    /// How many times a cell has been compared with its neighbours: the measure of all effort.
    pub work: u64,
    sets: Vec<u64>,
    /// The sets before any draw. Empty where all were full.
    base: Vec<u64>,
    /// Up to `len`, the changes since the last commit. Those from `head` on have not yet spread.
    trail: Vec<Change>,
    head: usize,
    len: usize,
    /// With sets of several words: whether a cell has a change that has not yet spread.
    waiting: Vec<bool>,
    scratch: Vec<u64>,
}

impl Wave {
    /// A grid in which anything may stand anywhere.
    pub fn new(adjacency: Arc<Adjacency>, lattice: Lattice) -> Self {
        let words = adjacency.words;
        let mut sets = vec![0; lattice.slots() * words];
        let row = adjacency.full.repeat(lattice.size.x as usize);
        for y in 0..lattice.size.y {
            sets[lattice.cell(glam::IVec2::new(0, y)) * words..][..row.len()].copy_from_slice(&row);
        }
        let waiting = vec![false; if words == 1 { 0 } else { lattice.slots() }];
        let (base, trail, scratch) = Default::default();
        Self { adjacency, lattice, work: 0, sets, base, trail, head: 0, len: 0, waiting, scratch }
    }

    #[inline]
    pub fn set(&self, cell: Cell) -> &[u64] {
        &self.sets[cell * self.adjacency.words..][..self.adjacency.words]
    }

    /// The set of a real cell before any draw.
    pub fn base(&self, cell: Cell) -> &[u64] {
        let words = self.adjacency.words;
        if self.base.is_empty() { &self.adjacency.full } else { &self.base[cell * words..][..words] }
    }

    /// Whether more than one variant may stand there.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        match *self.set(cell) {
            [word] => word & word.wrapping_sub(1) != 0,
            ref set => size(set) > 1,
        }
    }

    /// The first variant that may stand there; on the rim, none.
    #[inline]
    pub fn variant(&self, cell: Cell) -> Option<usize> {
        let (word, bits) = self.set(cell).iter().enumerate().find(|(_, bits)| **bits != 0)?;
        Some(word * 64 + bits.trailing_zeros() as usize)
    }

    /// Gives each word of a cell's set a new value, and notes the change.
    #[inline]
    pub fn rewrite(&mut self, cell: Cell, value: impl Fn(usize, u64) -> u64) {
        let words = self.adjacency.words;
        for word in 0..words {
            let old = self.sets[cell * words + word];
            let new = value(word, old);
            if new != old {
                self.sets[cell * words + word] = new;
                self.note(cell, word, old);
            }
        }
    }

    /// Leaves only that variant in the cell.
    #[inline]
    pub fn decide(&mut self, cell: Cell, variant: usize) {
        self.rewrite(cell, |word, _| u64::from(word == variant / 64) << (variant % 64));
    }

    pub fn ban(&mut self, cell: Cell, variant: usize) {
        self.rewrite(cell, |word, old| old & !(u64::from(word == variant / 64) << (variant % 64)));
    }

    /// Leaves in the cell only what that set has too.
    pub fn narrow(&mut self, cell: Cell, set: &[u64]) {
        self.rewrite(cell, |word, old| old & set[word]);
    }

    /// Keeps erasing from bringing anything but that set back to the cell.
    pub fn narrow_base(&mut self, cell: Cell, set: &[u64]) {
        if self.base.is_empty() {
            self.base = self.adjacency.full.repeat(self.lattice.slots());
        }
        self.base[cell * set.len()..].iter_mut().zip(set).for_each(|(base, set)| *base &= set);
    }

    /// Has a cell compared with its neighbours again.
    pub fn touch(&mut self, cell: Cell) {
        self.note(cell, 0, self.set(cell)[0]);
    }

    /// Forgets every draw and deduction in an area. Propagating brings back what its surroundings
    /// force. It cannot be undone.
    pub fn erase(&mut self, area: Area) {
        let words = self.adjacency.words;
        for (cell, word) in self.lattice.cells(area).flat_map(|cell| (0..words).map(move |word| (cell, word))) {
            self.sets[cell * words + word] = self.base(cell)[word];
        }
        self.lattice.cells(area.grown(1)).for_each(|cell| self.touch(cell));
    }

    #[inline]
    fn note(&mut self, cell: Cell, word: usize, old: u64) {
        if self.len == self.trail.len() {
            self.trail.resize(2 * self.len + 64, Change::default());
        }
        self.trail[self.len] = Change { cell: cell as u32, word: word as u32, old };
        self.len += 1;
        if let Some(waiting) = self.waiting.get_mut(cell) {
            *waiting = true;
        }
    }

    /// Spreads the changes until every variant left has a neighbour on each side, or until a cell is
    /// left with none. In that case it can go on once the cell is erased.
    #[inline]
    pub fn propagate(&mut self) -> Result<(), Cell> {
        if self.adjacency.words == 1 { self.propagate_words() } else { self.propagate_sets() }
    }

    /// The hot loop. It writes whether or not a set changed, because that branch cannot be predicted.
    fn propagate_words(&mut self) -> Result<(), Cell> {
        let (adjacency, lattice, sets) = (&*self.adjacency, self.lattice, &mut self.sets[..]);
        let (mut head, mut len, mut result) = (self.head, self.len, Ok(()));
        while head < len {
            if len + 4 > self.trail.len() {
                self.trail.resize(2 * len + 64, Change::default());
            }
            let trail = &mut self.trail[..];
            let cell = trail[head].cell as usize;
            head += 1;
            if sets[cell] == 0 {
                result = Err(cell);
                break;
            }
            for (next, fits) in lattice.neighbours(cell).into_iter().zip(adjacency.beside_word(sets[cell])) {
                let old = sets[next];
                sets[next] = old & fits;
                trail[len] = Change { cell: next as u32, word: 0, old };
                len += usize::from(old & !fits != 0);
            }
        }
        self.work += (head - self.head) as u64;
        (self.head, self.len) = (head, len);
        result
    }

    fn propagate_sets(&mut self) -> Result<(), Cell> {
        let words = self.adjacency.words;
        while self.head < self.len {
            let cell = self.trail[self.head].cell as usize;
            self.head += 1;
            if !std::mem::take(&mut self.waiting[cell]) {
                continue;
            }
            if self.variant(cell).is_none() {
                return Err(cell);
            }
            self.work += 1;
            let mut fits = std::mem::take(&mut self.scratch);
            self.adjacency.beside_set(self.set(cell), &mut fits);
            for (side, next) in self.lattice.neighbours(cell).into_iter().enumerate() {
                self.rewrite(next, |word, old| old & fits[side * words + word]);
            }
            self.scratch = fits;
        }
        Ok(())
    }

    /// Spreads what the rules and any limits set so far force, and makes that the state that erasing
    /// returns to. The error is a cell in which nothing can stand.
    pub fn settle_base(&mut self) -> Result<(), Cell> {
        let mut limited = self.len > 0;
        self.propagate()?;
        self.commit();
        if self.adjacency.inland != self.adjacency.full {
            limited = true;
            for cell in self.lattice.cells(self.lattice.whole()) {
                self.touch(cell);
                self.propagate()?;
                self.commit();
            }
        }
        self.base = if limited { self.sets.clone() } else { Vec::new() };
        Ok(())
    }

    /// The cells that changed since the last commit, some more than once.
    #[inline]
    pub fn changed(&self) -> impl Iterator<Item = Cell> {
        self.trail[..self.len].iter().map(|change| change.cell as usize)
    }

    /// A point to undo to. Take it when all changes have spread.
    pub fn mark(&self) -> usize {
        self.len
    }

    pub fn undo(&mut self, mark: usize) {
        for change in self.trail[mark..self.len].iter().rev() {
            self.sets[change.cell as usize * self.adjacency.words + change.word as usize] = change.old;
        }
        (self.head, self.len) = (mark, mark);
    }

    /// Keeps the changes for good.
    #[inline]
    pub fn commit(&mut self) {
        (self.head, self.len) = (0, 0);
    }
}
