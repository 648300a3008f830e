//! Heights, normals and rays, against the very triangles that are drawn.

use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles};

use super::{Field, Grid, Ground};
use crate::limits;
use crate::project::Biome;

/// A ray takes its heights in squares of this many cells.
const TILE: i64 = 15;

/// Where a ray met the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The point, in the world.
    pub point: DVec3,
    /// The upward unit normal of the triangle there.
    pub normal: DVec3,
    /// How far the ray had gone.
    pub distance: f64,
}

/// The heights at a cell's corners, as `[row][column]`.
#[derive(Clone, Copy)]
pub(super) struct Cell(pub [[f64; 2]; 2]);

impl Cell {
    pub fn of(field: &Field, column: usize, row: usize) -> Self {
        Self([row, row + 1].map(|row| [column, column + 1].map(|column| field.at(column, row).into())))
    }

    /// What the triangle under a point gains across the cell, along X and Z. Points run from 0 to 1.
    fn rise(self, within: DVec2) -> DVec2 {
        let [[first, along_x], [along_z, last]] = self.0;
        if within.x > within.y {
            DVec2::new(along_x - first, last - along_x)
        } else {
            DVec2::new(last - along_z, along_z - first)
        }
    }

    pub fn height(self, within: DVec2) -> f64 {
        self.0[0][0] + self.rise(within).dot(within)
    }

    pub fn normal(self, within: DVec2, cell_size: f64) -> DVec3 {
        let rise = self.rise(within);
        DVec3::new(-rise.x, cell_size, -rise.y).normalize()
    }
}

impl Ground {
    /// The Y of the ground at a point (x, z).
    pub fn height_at(&self, point: DVec2) -> f64 {
        let (cell, within) = self.cell_at(point);
        cell.height(within)
    }

    /// The upward unit normal of the triangle at a point (x, z).
    pub fn normal_at(&self, point: DVec2) -> DVec3 {
        let (cell, within) = self.cell_at(point);
        cell.normal(within, self.terrain().cell_size())
    }

    /// The biome of the vertex nearest to a point (x, z).
    pub fn biome_at(&self, point: DVec2) -> &Biome {
        let vertex = (point / self.terrain().cell_size()).round().as_i64vec2();
        &self.terrain().biomes[usize::from(self.patch(Grid::square(vertex, 1)).biomes[0])]
    }

    /// Where a ray first passes through the ground, from above or below, within `reach` metres.
    ///
    /// It is followed across no more than [`limits::RAY_CELLS`] cells.
    pub fn cast_ray(&self, origin: DVec3, direction: DVec3, reach: f64) -> Option<Hit> {
        let is_in_the_world = origin.abs().cmplt(DVec3::splat(1e15)).all();
        let direction = direction.try_normalize().filter(|_| is_in_the_world && reach >= 0.0)?;
        let (reach, cell_size) = (reach.min(limits::DISTANCE), self.terrain().cell_size());
        let (start, velocity) = (origin.xz() / cell_size, direction.xz() / cell_size);
        let mut index = start.floor().as_i64vec2();
        let (mut tile, mut heights) = (None, Field::default());
        let (mut entered, mut last_gap) = (0.0, None);
        for _ in 0..limits::RAY_CELLS {
            let in_tile = index.rem_euclid(I64Vec2::splat(TILE));
            let first = index.wrapping_sub(in_tile);
            if tile.replace(first) != Some(first) {
                self.fill_heights(Grid::square(first, TILE as usize + 1), &mut heights);
            }
            let cell = Cell::of(&heights, in_tile.x as usize, in_tile.y as usize);
            let from = start - index.as_dvec2();
            let leaves = |axis: usize| match velocity[axis] {
                0.0 => f64::INFINITY,
                speed => (f64::from(speed > 0.0) - from[axis]) / speed,
            };
            let axis = usize::from(leaves(1) < leaves(0));
            let left = leaves(axis).min(reach).max(entered);
            let diagonal = (from.y - from.x) / (velocity.x - velocity.y);
            let crossed = if entered < diagonal && diagonal < left { diagonal } else { entered };

            // The ray's height above the ground is linear within a triangle. Carrying it from one
            // to the next leaves no crack for the ray to slip through.
            let gap_at = |distance: f64| origin.y + direction.y * distance - cell.height(from + velocity * distance);
            for (near, far) in [(entered, crossed), (crossed, left)] {
                let (before, after) = (last_gap.unwrap_or_else(|| gap_at(near)), gap_at(far));
                if before * after <= 0.0 {
                    let distance =
                        if before == after { near } else { near + (far - near) * (before / (before - after)) };
                    let normal = cell.normal(from + velocity * ((near + far) / 2.0), cell_size);
                    return Some(Hit { point: origin + direction * distance, normal, distance });
                }
                last_gap = Some(after);
            }
            if left >= reach {
                break;
            }
            index[axis] = index[axis].wrapping_add(if velocity[axis] > 0.0 { 1 } else { -1 });
            entered = left;
        }
        None
    }

    pub(super) fn cell_at(&self, point: DVec2) -> (Cell, DVec2) {
        let place = point / self.terrain().cell_size();
        let mut heights = Field::default();
        self.fill_heights(Grid::square(place.floor().as_i64vec2(), 2), &mut heights);
        (Cell::of(&heights, 0, 0), place - place.floor())
    }
}
