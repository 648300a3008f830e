//! A solved grid.

use glam::{IVec2, UVec2};

use super::engine::Wave;

/// A variant for each cell, as its position in [`Rules::variants`](super::Rules::variants).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    size: UVec2,
    cells: Vec<u16>,
}

impl Grid {
    pub(super) fn from_fn(size: IVec2, variant: impl Fn(IVec2) -> usize) -> Self {
        let mut cells = Vec::with_capacity(size.element_product() as usize);
        for y in 0..size.y {
            cells.extend((0..size.x).map(|x| variant(IVec2::new(x, y)) as u16));
        }
        Self { size: size.as_uvec2(), cells }
    }

    pub(super) fn of(solved: &Wave) -> Self {
        let lattice = solved.lattice;
        Self::from_fn(lattice.size, |position| solved.variant(lattice.cell(position)).expect("no cell is left empty"))
    }

    /// Its columns and rows.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The variant at a column and row, if they are inside the grid.
    pub fn get(&self, cell: UVec2) -> Option<usize> {
        cell.cmplt(self.size).all().then(|| self.at(cell.as_ivec2()))
    }

    /// The rows from north to south, each from west to east.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = usize>> {
        self.cells.chunks(self.size.x as usize).map(|row| row.iter().map(|&variant| usize::from(variant)))
    }

    /// Each cell with its variant, row by row.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = (UVec2, usize)> {
        let cell = |index: u32| UVec2::new(index % self.size.x, index / self.size.x);
        self.cells.iter().enumerate().map(move |(index, &variant)| (cell(index as u32), usize::from(variant)))
    }

    pub(super) fn at(&self, cell: IVec2) -> usize {
        self.cells[(cell.y * self.size.x as i32 + cell.x) as usize].into()
    }

    pub(super) fn set(&mut self, cell: IVec2, variant: usize) {
        self.cells[(cell.y * self.size.x as i32 + cell.x) as usize] = variant as u16;
    }
}
