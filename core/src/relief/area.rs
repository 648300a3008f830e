//! The rectangles of ground that edits and clearings reach.

use glam::DVec2;

use super::{Field, Grid};

/// A rectangle along the axes, as (x, z), with its edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub min: DVec2,
    pub max: DVec2,
}

impl Area {
    pub fn around(centre: DVec2, half: DVec2) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    /// What a grid covers, where vertices are `cell` metres apart.
    pub fn of(grid: Grid, cell: f64) -> Self {
        let last = grid.vertex(grid.columns.saturating_sub(1), grid.rows.saturating_sub(1));
        Self { min: grid.first.as_dvec2() * cell, max: last.as_dvec2() * cell }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn holds(self, place: DVec2) -> bool {
        self.meets(Self { min: place, max: place })
    }

    /// Replaces each value of `field` whose vertex is in the area by `change(place, value)`.
    pub fn rewrite(self, grid: Grid, cell: f64, field: &mut Field, change: impl Fn(DVec2, f32) -> f32) {
        let index = |point: DVec2| (point / cell - grid.first.as_dvec2()) / f64::from(grid.stride);
        let (first, end) = (index(self.min).floor(), index(self.max).ceil() + 1.0);
        for row in first.y as usize..(end.y as usize).min(grid.rows) {
            let values = field.row_mut(row).iter_mut().enumerate();
            for (column, value) in values.take(end.x as usize).skip(first.x as usize) {
                let place = grid.vertex(column, row).as_dvec2() * cell;
                if self.holds(place) {
                    *value = change(place, *value);
                }
            }
        }
    }
}
