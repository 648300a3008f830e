//! Exhaustive search, which alone can show that something has no solution.

use super::lattice::{Area, Cell, Lattice};
use super::wave::Wave;
use crate::random::Random;

/// How a search ended.
#[derive(Debug)]
pub enum Found {
    /// The area, solved.
    Solution(Box<Wave>),
    /// There is none.
    Nothing,
    /// The budget ran out.
    Unknown,
}

/// Backtracks through an area alone, as it was before any draw, for a solution that `accept` takes.
///
/// A grid has no solution if any part of it has none.
pub fn search(of: &Wave, area: Area, budget: u64, random: &mut Random, accept: impl Fn(&Wave) -> bool) -> Found {
    let size = of.lattice.clip(area).size;
    let lattice = Lattice::new(size, of.lattice.wrap && size == of.lattice.size);
    let area = if lattice.wrap { of.lattice.whole() } else { area };
    let mut wave = Wave::new(of.adjacency.clone(), lattice);
    for (cell, original) in lattice.cells(lattice.whole()).zip(of.lattice.cells(area)) {
        wave.rewrite(cell, |word, _| of.base(original)[word]);
    }
    // What the base holds has already spread.
    wave.commit();

    let mut draws: Vec<(usize, Cell, usize)> = Vec::new();
    let mut from = 0;
    while wave.work < budget {
        let mut stuck = wave.propagate().is_err();
        if !stuck {
            if let Some(cell) = (from..lattice.slots()).find(|&cell| wave.is_open(cell)) {
                let variant = wave.adjacency.draw(wave.set(cell), random.unit());
                draws.push((wave.mark(), cell, variant));
                wave.decide(cell, variant);
                from = cell;
            } else if accept(&wave) {
                return Found::Solution(Box::new(wave));
            } else {
                wave.work += lattice.count();
                stuck = true;
            }
        }
        if stuck {
            let Some((mark, cell, variant)) = draws.pop() else { return Found::Nothing };
            wave.undo(mark);
            wave.ban(cell, variant);
            from = cell;
        }
    }
    Found::Unknown
}
