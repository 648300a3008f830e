//! Rectangles of vertices, and a number for each.

use glam::I64Vec2;

/// The samples that the vector units take at once. Rows are padded and aligned to it.
pub(crate) const LANES: usize = 16;

/// A rectangle of the terrain's vertices. Vertex (x, z) lies at (x, z) × the cell size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The vertex with the lowest x and z.
    pub first: I64Vec2,
    /// How many are taken along X.
    pub columns: usize,
    /// How many are taken along Z.
    pub rows: usize,
    /// 1 takes every vertex, 2 every second, and so on.
    pub stride: u32,
}

impl Grid {
    /// Every vertex of a square with that many on a side.
    pub fn square(first: I64Vec2, side: usize) -> Self {
        Self { first, columns: side, rows: side, stride: 1 }
    }

    /// The vertex in that column and row.
    pub fn vertex(&self, column: usize, row: usize) -> I64Vec2 {
        self.first.wrapping_add(I64Vec2::new(column as i64, row as i64) * i64::from(self.stride))
    }
}

/// A number for each vertex of a [`Grid`]. Fill the same one again to spare its allocation.
#[derive(Clone, Debug, Default)]
pub struct Field {
    columns: usize,
    rows: usize,
    /// Where in `values` the first row starts.
    start: usize,
    values: Vec<f32>,
}

impl Field {
    /// The number in that column and row.
    #[inline]
    pub fn at(&self, column: usize, row: usize) -> f32 {
        self.row(row)[column]
    }

    /// One row, along +X.
    #[inline]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[self.start + row * self.pitch()..][..self.columns]
    }

    /// Every row, along +Z.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> + DoubleEndedIterator {
        (0..self.rows).map(|row| self.row(row))
    }

    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [f32] {
        let start = self.start + row * self.pitch();
        &mut self.values[start..][..self.columns]
    }

    /// The least and the greatest number.
    pub(crate) fn range(&self) -> (f64, f64) {
        let (low, high) =
            self.rows().flatten().fold((f32::MAX, f32::MIN), |(low, high), &value| (low.min(value), high.max(value)));
        (low.into(), high.into())
    }

    /// From the start of one row to the next.
    #[inline]
    pub(crate) fn pitch(&self) -> usize {
        self.columns.next_multiple_of(LANES)
    }

    /// Takes that size, and returns all rows with their padding. What they hold is arbitrary.
    pub(crate) fn resize(&mut self, columns: usize, rows: usize) -> &mut [f32] {
        (self.columns, self.rows) = (columns, rows);
        let length = self.pitch() * rows;
        self.values.resize(length + LANES, 0.0);
        self.start = self.values.as_ptr().addr().wrapping_neg() / size_of::<f32>() % LANES;
        &mut self.values[self.start..][..length]
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.rows().eq(other.rows())
    }
}
