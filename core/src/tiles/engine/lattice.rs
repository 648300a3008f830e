//! Where a grid's cells lie in memory, and which touch.

use glam::IVec2;

/// The index of a cell in a [`Lattice`].
pub type Cell = usize;

/// A rectangle of cells. It may reach past the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub at: IVec2,
    pub size: IVec2,
}

impl Area {
    /// The square of cells within `radius` of `centre`.
    pub fn around(centre: IVec2, radius: i32) -> Self {
        Self { at: centre, size: IVec2::ONE }.grown(radius)
    }

    pub fn grown(self, margin: i32) -> Self {
        Self { at: self.at - margin, size: self.size + 2 * margin }
    }

    pub fn contains(self, position: IVec2) -> bool {
        position.cmpge(self.at).all() && position.cmplt(self.at + self.size).all()
    }

    /// Its positions, row by row.
    pub fn positions(self) -> impl Iterator<Item = IVec2> {
        (0..self.size.y).flat_map(move |y| (0..self.size.x).map(move |x| self.at + IVec2::new(x, y)))
    }
}

/// Rows of cells with a rim of unused ones, so that every real cell has four neighbours in memory.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub size: IVec2,
    pub wrap: bool,
    stride: usize,
}

impl Lattice {
    pub fn new(size: IVec2, wrap: bool) -> Self {
        Self { size, wrap, stride: size.x as usize + 1 }
    }

    /// The number of real cells.
    pub fn count(self) -> u64 {
        self.size.as_u64vec2().element_product()
    }

    /// The number of indices, those of the rim included.
    pub fn slots(self) -> usize {
        self.stride * (self.size.y as usize + 2)
    }

    pub fn whole(self) -> Area {
        Area { at: IVec2::ZERO, size: self.size }
    }

    /// The cell at a position inside the grid.
    pub fn cell(self, position: IVec2) -> Cell {
        (position.y as usize + 1) * self.stride + position.x as usize
    }

    pub fn position(self, cell: Cell) -> IVec2 {
        IVec2::new((cell % self.stride) as i32, (cell / self.stride) as i32 - 1)
    }

    /// The cells to the north, east, south and west. Past an edge that does not wrap lies the rim.
    #[inline]
    pub fn neighbours(self, cell: Cell) -> [Cell; 4] {
        let mut next = [cell - self.stride, cell + 1, cell + self.stride, cell - 1];
        if self.wrap {
            let (position, last) = (self.position(cell), self.size - 1);
            let (across, down) = (last.x as usize, last.y as usize * self.stride);
            if position.y == 0 {
                next[0] = cell + down;
            }
            if position.x == last.x {
                next[1] = cell - across;
            }
            if position.y == last.y {
                next[2] = cell - down;
            }
            if position.x == 0 {
                next[3] = cell + across;
            }
        }
        next
    }

    /// The part of an area that names each cell once.
    pub fn clip(self, area: Area) -> Area {
        if self.wrap {
            return Area { at: area.at.rem_euclid(self.size), size: area.size.min(self.size) };
        }
        let at = area.at.max(IVec2::ZERO);
        Area { at, size: ((area.at + area.size).min(self.size) - at).max(IVec2::ZERO) }
    }

    /// The cells of an area, row by row.
    pub fn cells(self, area: Area) -> impl Iterator<Item = Cell> {
        let fold = move |position: IVec2| IVec2::select(position.cmpge(self.size), position - self.size, position);
        self.clip(area).positions().map(move |position| self.cell(fold(position)))
    }
}
