//! Cuts the ground away where a run passes.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::area::Area;
use crate::math::{Pose, sin_cos};
use crate::project::{Terrain, Volume};
use crate::track::Track;

/// How far the ground stays under what is cleared, so that the two never flicker through each other.
const GAP: f64 = 0.05;

/// A rectangle in which the ground, and the water, stay below a height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clearing {
    centre: DVec2,
    /// The direction of one pair of sides.
    axis: DVec2,
    half_size: DVec2,
    bottom: f64,
}

impl Clearing {
    /// The clearings under the live chunks of a run. Ask again when one spawns or despawns.
    pub fn along(track: &Track) -> impl Iterator<Item = Self> {
        track.chunks().flat_map(|chunk| {
            let volumes = track.registry().footprint(chunk.chunk());
            volumes.iter().filter_map(move |volume| Self::under(volume, chunk.world_from_chunk()))
        })
    }

    /// The clearing under one volume of a placed chunk's footprint. `None` if that has no corners.
    pub fn under(volume: &Volume, world_from_chunk: Pose) -> Option<Self> {
        let ring = |y| volume.outline.iter().map(move |at| world_from_chunk.transform_point(DVec3::new(at.x, y, at.y)));
        let corners: Vec<DVec3> = ring(volume.bottom).chain(ring(volume.top)).collect();
        let bottom = corners.iter().map(|corner| corner.y).reduce(f64::min)?;
        let along = |axis: DVec2| {
            let turned = corners.iter().map(|corner| DVec2::new(axis.dot(corner.xz()), axis.perp_dot(corner.xz())));
            let (min, max) = turned.fold((DVec2::MAX, DVec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
            Self { centre: axis.rotate((min + max) / 2.0), axis, half_size: (max - min) / 2.0, bottom }
        };
        let sides = corners.windows(2).filter_map(|pair| (pair[1] - pair[0]).xz().try_normalize());
        let size = |clearing: &Self| clearing.half_size.element_product();
        sides.chain([DVec2::X]).map(along).min_by(|a, b| size(a).total_cmp(&size(b)))
    }
}

/// A clearing with the margin and banks that a terrain gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cutting {
    pub clearing: Clearing,
    pub area: Area,
    margin: f64,
    rise: f64,
}

impl Cutting {
    pub fn new(clearing: Clearing, terrain: &Terrain) -> Self {
        // A triangle that reaches over the rectangle has its corners within a cell's diagonal.
        let margin = terrain.under_run.margin + terrain.cell_size() * std::f64::consts::SQRT_2;
        let (sin, cos) = sin_cos(terrain.under_run.bank);
        let rise = sin / cos;
        let depth = (terrain.floor + terrain.amplitude - clearing.bottom).max(0.0) + GAP;
        let half = clearing.axis.abs() * clearing.half_size.x + clearing.axis.perp().abs() * clearing.half_size.y;
        Self { clearing, area: Area::around(clearing.centre, half + margin + depth / rise), margin, rise }
    }

    /// How far a place is outside the level part: 0 on it.
    pub fn distance_to(&self, place: DVec2) -> f64 {
        let Clearing { centre, axis, half_size, .. } = self.clearing;
        let local = DVec2::new(axis.dot(place - centre), axis.perp_dot(place - centre));
        ((local.abs() - half_size).max(DVec2::ZERO).length() - self.margin).max(0.0)
    }

    /// The highest that the ground may be at a place.
    pub fn ceiling_at(&self, place: DVec2) -> f32 {
        (self.lowest() + self.distance_to(place) * self.rise) as f32
    }

    pub fn lowest(&self) -> f64 {
        self.clearing.bottom - GAP
    }
}
