//! Fills a grid a draw at a time. Where draws lead nowhere, it erases a patch around the place and
//! goes on, so the cost of a contradiction does not depend on the size of the grid.

use glam::IVec2;

use super::adjacency::contains;
use super::lattice::{Area, Cell};
use super::proof::{Found, search};
use super::queues::CellQueues;
use super::wave::Wave;
use crate::random::{Random, Stream};

/// Failures are counted for squares of this many cells a side.
const DISTRICT: i32 = 8;

/// Why filling stopped short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// It is proved that nothing can fill this area. It showed near that cell.
    Impossible { area: Area, near: IVec2 },
    /// The effort ran out, last at this cell.
    GaveUp(IVec2),
}

/// A grid that is being filled.
#[derive(Clone, Debug)]
pub struct Fill {
    pub wave: Wave,
    /// How many patches have been erased.
    pub repairs: u64,
    queues: CellQueues,
    key: u64,
    /// How often each cell has been drawn. Keying a draw by this and the cell, not by its turn,
    /// keeps a change in one place from changing the draws in another.
    draws: Vec<u16>,
    /// The failures in each district.
    heat: Vec<u32>,
    /// Whether all that is known follows from the base alone.
    certain: bool,
    /// The work that it may take: so much at once, and so much for each cell that it has reached.
    allowance: u64,
    allowance_per_cell: u64,
    /// The work after which it next looks for a proof.
    next_proof: u64,
}

impl Fill {
    /// Starts on a wave whose base is settled. `effort` is the work allowed besides that for each cell.
    pub fn new(wave: Wave, key: u64, effort: u64) -> Self {
        let lattice = wave.lattice;
        let words = wave.adjacency.words as u64;
        Self {
            repairs: 0,
            queues: CellQueues::new(&wave),
            key,
            draws: vec![0; lattice.slots()],
            heat: vec![0; (lattice.size / DISTRICT + 1).element_product() as usize],
            certain: true,
            allowance: wave.work + effort / words.pow(2).min(64),
            allowance_per_cell: effort.min(1_500),
            next_proof: 0,
            wave,
        }
    }

    /// Starts from an earlier solution of the same grid, where the base allows it.
    pub fn adopt(&mut self, earlier: &Wave) {
        let lattice = self.wave.lattice;
        self.certain = false;
        for cell in lattice.cells(lattice.whole()) {
            match earlier.variant(cell).filter(|&variant| contains(self.wave.base(cell), variant)) {
                Some(variant) => self.wave.decide(cell, variant),
                None => self.wave.touch(cell),
            }
        }
        // What fails is erased in ever larger patches, at worst the whole grid, whose base holds.
        while let Err(cell) = self.wave.propagate() {
            if self.wave.work > self.limit() / 2 {
                self.wave.erase(lattice.whole());
            } else {
                self.erase_around(lattice.position(cell));
            }
        }
        self.queues.absorb(&mut self.wave);
    }

    /// The work after which it gives up. A large grid earns it page by page, so that one which is
    /// stuck at its start says so about as soon as a small one.
    fn limit(&self) -> u64 {
        let cells = self.wave.lattice.count();
        let reached = (self.queues.reached() + cells / 50 + 128 * 128).min(cells);
        self.allowance + self.allowance_per_cell * reached
    }

    /// Decides one cell, or mends what that breaks. Returns whether there was one to decide.
    #[inline]
    pub fn step(&mut self) -> Result<bool, Halt> {
        let Some(cell) = self.queues.pop(&self.wave) else { return Ok(false) };
        match self.draw(cell) {
            Ok(()) => self.queues.absorb(&mut self.wave),
            Err(dead_end) => self.repair(cell, dead_end)?,
        }
        Ok(true)
    }

    /// Draws a variant for the cell or, if that cannot stand, bans it. If neither can be done, it
    /// changes nothing and names the cell that is left empty.
    #[inline]
    fn draw(&mut self, cell: Cell) -> Result<(), Cell> {
        self.draws[cell] = self.draws[cell].wrapping_add(1);
        let share = Random::new(self.key, Stream::Tiles, &[(cell as u64) << 16 | u64::from(self.draws[cell])]).unit();
        let variant = self.wave.adjacency.draw(self.wave.set(cell), share);
        self.wave.decide(cell, variant);
        if self.wave.propagate().is_ok() {
            self.certain = false;
            return Ok(());
        }
        self.wave.undo(0);
        self.wave.ban(cell, variant);
        self.wave.propagate().inspect_err(|_| self.wave.undo(0))
    }

    #[cold]
    fn repair(&mut self, drawn: Cell, dead_end: Cell) -> Result<(), Halt> {
        let lattice = self.wave.lattice;
        let place = lattice.position(dead_end);
        if self.certain {
            return Err(Halt::Impossible { area: lattice.whole(), near: place });
        }
        if self.wave.work > self.limit() {
            return Err(Halt::GaveUp(place));
        }
        if self.repairs >= 16 && self.wave.work >= self.next_proof {
            self.next_proof = 2 * self.wave.work;
            if self.search(place)? {
                return Ok(());
            }
        }
        self.wave.touch(drawn);
        self.erase_around(place);
        let relaxed = self.wave.propagate();
        debug_assert!(relaxed.is_ok(), "forgetting cannot cause a contradiction");
        self.queues.absorb(&mut self.wave);
        Ok(())
    }

    /// Most patches are small. A district that keeps failing now and then gets a larger one, and
    /// the larger the rarer, so that no size takes more than its share of the effort.
    fn erase_around(&mut self, place: IVec2) {
        let lattice = self.wave.lattice;
        let district = place / DISTRICT;
        let heat = &mut self.heat[(district.y * (lattice.size.x / DISTRICT + 1) + district.x) as usize];
        *heat += 1;
        self.repairs += 1;
        let rarity = heat.trailing_zeros().min(20);
        let patch = Area::around(place, (3 + rarity as i32 % 2) << (rarity / 2));
        self.wave.erase(patch);
        self.queues.mend(&self.wave, patch);
    }

    /// Spends a share of the effort so far on searching ever larger areas around a place for one
    /// that has no solution. Returns whether it solved the whole grid instead.
    fn search(&mut self, place: IVec2) -> Result<bool, Halt> {
        let (lattice, budget) = (self.wave.lattice, self.wave.work / 16 + 1_000);
        let mut random = self.random();
        for radius in [1, 2, 3, 5, 8] {
            let area = Area::around(place, radius);
            match search(&self.wave, area, budget, &mut random, |_| true) {
                Found::Nothing => return Err(Halt::Impossible { area: lattice.clip(area), near: place }),
                Found::Solution(_) => {}
                Found::Unknown => break,
            }
        }
        if self.wave.work < 100 * lattice.count() {
            return Ok(false);
        }
        match search(&self.wave, lattice.whole(), 4 * budget, &mut random, |_| true) {
            Found::Nothing => Err(Halt::Impossible { area: lattice.whole(), near: place }),
            Found::Solution(solved) => {
                self.take(&solved);
                Ok(true)
            }
            Found::Unknown => Ok(false),
        }
    }

    /// Draws for something other than a cell.
    pub fn random(&self) -> Random {
        Random::new(self.key, Stream::TileSearch, &[self.repairs])
    }

    /// Becomes a solution of the same grid.
    pub fn take(&mut self, solved: &Wave) {
        for cell in solved.lattice.cells(solved.lattice.whole()) {
            self.wave.rewrite(cell, |word, _| solved.set(cell)[word]);
        }
        self.queues.absorb(&mut self.wave);
    }

    /// Solves an area of a solved grid again, within what surrounds it, and keeps the result if
    /// there is one and `keep` takes it. Returns whether it did.
    pub fn try_again(&mut self, area: Area, keep: impl FnOnce(&Wave) -> bool) -> bool {
        self.try_narrowed(area, |_| {}, keep)
    }

    /// Likewise, with only what `narrow` leaves to the cells of the area.
    pub fn try_narrowed(
        &mut self,
        area: Area,
        narrow: impl FnOnce(&mut Wave),
        keep: impl FnOnce(&Wave) -> bool,
    ) -> bool {
        let lattice = self.wave.lattice;
        let before: Vec<_> = lattice.cells(area).filter_map(|cell| Some((cell, self.wave.variant(cell)?))).collect();
        self.wave.erase(area);
        let mut holds = self.wave.propagate().is_ok();
        self.queues.absorb(&mut self.wave);
        narrow(&mut self.wave);
        holds &= self.wave.propagate().inspect_err(|_| self.wave.undo(0)).is_ok();
        self.queues.absorb(&mut self.wave);
        while holds && let Some(cell) = self.queues.pop(&self.wave) {
            holds = self.draw(cell).is_ok();
            self.queues.absorb(&mut self.wave);
        }
        let kept = holds && keep(&self.wave);
        if !kept {
            before.into_iter().for_each(|(cell, variant)| self.wave.decide(cell, variant));
            self.queues.absorb(&mut self.wave);
        }
        kept
    }
}
