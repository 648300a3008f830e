//! Which chunks an edit can have touched.

use glam::DVec2;

use super::clearing::Cutting;
use super::{Grid, Ground};
use crate::project::{Landmark, Terrain};
use crate::relief::Area;

/// What differs between two grounds.
pub(super) struct Changes<'a> {
    old: &'a Ground,
    is_everywhere: bool,
    areas: Vec<Area>,
    cuttings: Vec<&'a Cutting>,
}

impl<'a> Changes<'a> {
    pub fn between(old: &'a Ground, new: &'a Ground) -> Self {
        let mut changes = Self { old, is_everywhere: !old.has_land_of(new), areas: Vec::new(), cuttings: Vec::new() };
        changes.areas.extend(old.relief.sculpt.differences(&new.relief.sculpt));
        for (own, other) in [(old, new), (new, old)] {
            changes.cuttings.extend(missing(&own.cuttings, &other.cuttings));
            let (own, other) = (own.terrain(), other.terrain());
            let around = |landmark: &Landmark| Area::around(landmark.at, DVec2::splat(landmark.clearance));
            changes.areas.extend(missing(&own.landmarks, &other.landmarks).map(around));
            let shared = own.paint.iter().zip(&other.paint).take_while(|(own, other)| own == other).count();
            for stroke in &own.paint[shared..] {
                changes.areas.extend(stroke.at.iter().map(|&at| Area::around(at, DVec2::splat(stroke.radius))));
            }
        }
        changes
    }

    /// Whether the chunk with those vertices may differ.
    pub fn reach(&self, grid: Grid) -> bool {
        if self.is_everywhere {
            return true;
        }
        let terrain @ Terrain { floor, amplitude, .. } = self.old.terrain();
        // Normals read one vertex farther, and props keep their spacing from those beyond the border.
        let Area { min, max } = Area::of(super::chunk::with_apron(grid), terrain.cell_size());
        let read = Area {
            min: min - super::scatter::widest_spacing(terrain),
            max: max + super::scatter::widest_spacing(terrain),
        };
        let moves = |heights: (f64, f64)| {
            // A fill can raise ground into the reach of a cut that did not meet it before.
            let filled = self
                .old
                .cuttings_in(grid, heights)
                .filter(|(cutting, _)| cutting.fills)
                .map(|(cutting, _)| cutting.highest());
            let heights = (heights.0, filled.fold(heights.1, f64::max));
            self.cuttings.iter().any(|cutting| cutting.area(heights).meets(read))
        };
        self.areas.iter().any(|area| area.meets(read))
            || !self.cuttings.is_empty() && moves(self.old.relief.sculpt.widened(read, (*floor, floor + amplitude)))
    }
}

/// Those of `own` that `others` lacks. Both are in one order, so each search starts where the last one ended.
fn missing<'a, T: PartialEq>(own: &'a [T], mut others: &'a [T]) -> impl Iterator<Item = &'a T> {
    own.iter().filter(move |&item| {
        others.iter().position(|other| other == item).inspect(|&found| others = &others[found + 1..]).is_none()
    })
}
