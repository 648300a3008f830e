//! Walking from cell to cell.

use super::adjacency::members;
use super::lattice::{Area, Cell};
use super::wave::Wave;

/// In place of a region or a number of steps: the cell is not reached.
pub const NONE: u32 = u32::MAX;

/// A bit for each side of a cell that any variant still allowed there can be walked through.
pub fn open_sides(wave: &Wave, cell: Cell) -> u8 {
    if wave.is_open(cell) {
        return members(wave.set(cell)).fold(0, |sides, variant| sides | wave.adjacency.open[variant]);
    }
    wave.variant(cell).map_or(0, |variant| wave.adjacency.open[variant])
}

/// The cells to which one can step from this one.
fn steps(wave: &Wave, cell: Cell) -> impl Iterator<Item = Cell> {
    let open = open_sides(wave, cell);
    let neighbours = wave.lattice.neighbours(cell).into_iter().enumerate();
    neighbours
        .filter(move |&(side, next)| open >> side & 1 == 1 && open_sides(wave, next) >> ((side + 2) % 4) & 1 == 1)
        .map(|(_, next)| next)
}

/// The region of each walkable cell, and the size of each region.
pub fn regions(wave: &Wave) -> (Vec<u32>, Vec<u32>) {
    let (mut labels, mut sizes, mut stack) = (vec![NONE; wave.lattice.slots()], Vec::new(), Vec::new());
    for first in wave.lattice.cells(wave.lattice.whole()) {
        if labels[first] == NONE && open_sides(wave, first) != 0 {
            let (label, mut size) = (sizes.len() as u32, 0);
            labels[first] = label;
            stack.push(first);
            while let Some(cell) = stack.pop() {
                size += 1;
                stack.extend(steps(wave, cell).filter(|&next| std::mem::replace(&mut labels[next], label) == NONE));
            }
            sizes.push(size);
        }
    }
    (labels, sizes)
}

/// The walkable cells of an area, grouped by the paths that stay inside it.
pub struct WalkableGroups {
    pub groups: Vec<Vec<Cell>>,
    /// The cells from which a path leaves the area, in order, each with its group.
    pub doors: Vec<(Cell, usize)>,
}

impl WalkableGroups {
    /// `unseen` is scratch: false for every cell, before and after.
    pub fn new(wave: &Wave, area: Area, unseen: &mut [bool]) -> Self {
        let (lattice, area) = (wave.lattice, wave.lattice.clip(area));
        let inside = |cell: Cell| {
            let offset = lattice.position(cell) - area.at;
            area.contains(area.at + if lattice.wrap { offset.rem_euclid(lattice.size) } else { offset })
        };
        lattice.cells(area).for_each(|cell| unseen[cell] = open_sides(wave, cell) != 0);
        let (mut groups, mut doors) = (Vec::new(), Vec::new());
        for first in lattice.cells(area) {
            if !std::mem::take(&mut unseen[first]) {
                continue;
            }
            let (mut group, mut done) = (vec![first], 0);
            while let Some(&cell) = group.get(done) {
                done += 1;
                for next in steps(wave, cell) {
                    if std::mem::take(&mut unseen[next]) {
                        group.push(next);
                    } else if !inside(next) {
                        doors.push((cell, groups.len()));
                    }
                }
            }
            groups.push(group);
        }
        doors.sort_unstable();
        Self { groups, doors }
    }

    /// Whether doors that are joined here are joined in `later` too.
    pub fn survives_in(&self, later: &Self) -> bool {
        let mut became = vec![None; self.groups.len()];
        self.doors.iter().zip(&later.doors).all(|(old, new)| *became[old.1].get_or_insert(new.1) == new.1)
    }

    /// Whether a path leaves the area from every group.
    pub fn all_lead_out(&self) -> bool {
        (0..self.groups.len()).all(|group| self.doors.iter().any(|door| door.1 == group))
    }
}
