//! Cuts the ground away where a run passes, and fills it where that lies too low.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Field, Grid, Ground};
use crate::math::{Pose, sin_cos};
use crate::path::CentreLine;
use crate::project::{Terrain, TileSet, Volume};
use crate::registry::{ChunkIndex, Registry};
use crate::relief::Area;
use crate::track::Track;

/// How far the ground stays under what is cleared, so that the two never flicker through each other.
const GAP: f64 = 0.05;
/// Under a path that climbs, the bank is laid in pieces this long, but in no more than so many.
const PIECE: (f64, f64) = (4.0, 64.0);

/// A rectangle in which the ground, and the water, stay below a height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clearing {
    centre: DVec2,
    /// The direction of one pair of sides.
    axis: DVec2,
    half_size: DVec2,
    /// The height at the centre.
    bottom: f64,
    /// What that gains for each metre along the axis.
    climb: f64,
    /// Whether it is filled even where runs are not.
    is_levelled: bool,
}

impl Clearing {
    /// The clearings under the live chunks of a run. Ask again when one spawns or despawns.
    pub fn along(track: &Track) -> impl Iterator<Item = Self> {
        track.chunks().flat_map(|chunk| Self::under_chunk(track.registry(), chunk.chunk(), chunk.world_from_chunk()))
    }

    /// The clearings under one placed chunk.
    pub fn under_chunk(registry: &Registry, chunk: ChunkIndex, world_from_chunk: Pose) -> Vec<Self> {
        let (volumes, exits) = (registry.footprint(chunk), &registry.geometry(chunk).exits);
        let height = |line: &CentreLine, share: f64| {
            world_from_chunk.transform_point(line.pose_at(share * line.length()).position).y
        };
        let climbs = |line: &CentreLine| {
            [0.25, 0.5, 0.75, 1.0].iter().any(|&share| (height(line, share) - height(line, 0.0)).abs() > 0.2)
        };
        if registry.project().terrain.under_run.fill && exits.iter().any(|exit| climbs(&exit.line)) {
            return exits.iter().flat_map(|exit| Self::ramp(&exit.line, volumes, world_from_chunk)).collect();
        }
        volumes.iter().filter_map(|volume| Self::under(volume, world_from_chunk)).collect()
    }

    /// The clearing under one volume of a placed chunk's footprint. `None` if that has no corners.
    pub fn under(volume: &Volume, world_from_chunk: Pose) -> Option<Self> {
        let ring = |y| volume.outline.iter().map(move |at| world_from_chunk.transform_point(DVec3::new(at.x, y, at.y)));
        let corners: Vec<DVec3> = ring(volume.bottom).chain(ring(volume.top)).collect();
        let bottom = corners.iter().map(|corner| corner.y).reduce(f64::min)?;
        let along = |axis: DVec2| {
            let turned = corners.iter().map(|corner| DVec2::new(axis.dot(corner.xz()), axis.perp_dot(corner.xz())));
            let (min, max) = turned.fold((DVec2::MAX, DVec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
            Self {
                centre: axis.rotate((min + max) / 2.0),
                axis,
                half_size: (max - min) / 2.0,
                bottom,
                climb: 0.0,
                is_levelled: false,
            }
        };
        let sides = corners.windows(2).filter_map(|pair| (pair[1] - pair[0]).xz().try_normalize());
        let size = |clearing: &Self| clearing.half_size.element_product();
        sides.chain([DVec2::X]).map(along).min_by(|a, b| size(a).total_cmp(&size(b)))
    }

    /// A footprint has a level bottom, so a bank that is to carry a slope follows the path instead.
    fn ramp(line: &CentreLine, volumes: &[Volume], world_from_chunk: Pose) -> Vec<Self> {
        let pieces = (line.length() / PIECE.0).ceil().clamp(1.0, PIECE.1);
        let path: Vec<DVec3> =
            (0..=pieces as u32).map(|step| line.pose_at(line.length() * f64::from(step) / pieces).position).collect();
        let aside = |corner: &DVec2| path.iter().map(|at| at.xz().distance(*corner)).fold(f64::MAX, f64::min);
        let half_width = volumes.iter().flat_map(|volume| &volume.outline).map(aside).fold(0.0, f64::max);
        let lowest = path.iter().map(|at| at.y).fold(f64::MAX, f64::min);
        let depth = volumes.iter().map(|volume| lowest - volume.bottom).fold(0.0, f64::max);
        let piece = |ends: &[DVec3]| {
            let [from, to] = [ends[0], ends[1]].map(|end| world_from_chunk.transform_point(end));
            let (middle, (axis, length)) = ((from + to) / 2.0, (to - from).xz().normalize_and_length());
            let climb = ((to.y - from.y) / length.max(GAP)).clamp(-1.0, 1.0);
            Self {
                centre: middle.xz(),
                axis,
                half_size: DVec2::new(length / 2.0, half_width),
                bottom: middle.y - depth,
                climb,
                is_levelled: false,
            }
        };
        path.windows(2).map(piece).collect()
    }
}

/// A clearing with the margin and banks that a terrain gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cutting {
    pub clearing: Clearing,
    pub fills: bool,
    margin: f64,
    rise: f64,
}

impl Cutting {
    pub fn new(clearing: Clearing, terrain: &Terrain) -> Self {
        // A triangle that reaches over the rectangle has its corners within a cell's diagonal.
        let margin = terrain.under_run.margin + terrain.cell_size() * std::f64::consts::SQRT_2;
        let (sin, cos) = sin_cos(terrain.under_run.bank);
        Self { clearing, fills: terrain.under_run.fill || clearing.is_levelled, margin, rise: sin / cos }
    }

    /// Where it can move ground whose heights are within that range.
    pub fn area(&self, (low, high): (f64, f64)) -> Area {
        let Clearing { centre, axis, half_size, bottom, .. } = self.clearing;
        let depth = (high - bottom).max(if self.fills { bottom - low } else { 0.0 }).max(0.0) + GAP + self.tilt();
        Area::around(
            centre,
            axis.abs() * half_size.x + axis.perp().abs() * half_size.y + self.margin + depth / self.rise,
        )
    }

    /// How far a place is outside the level part: 0 on it.
    pub fn distance_to(&self, place: DVec2) -> f64 {
        let Clearing { centre, axis, half_size, .. } = self.clearing;
        let local = DVec2::new(axis.dot(place - centre), axis.perp_dot(place - centre));
        ((local.abs() - half_size).max(DVec2::ZERO).length() - self.margin).max(0.0)
    }

    pub fn lowest(&self) -> f64 {
        self.clearing.bottom - GAP - self.tilt()
    }

    pub fn highest(&self) -> f64 {
        self.clearing.bottom + self.tilt()
    }

    /// How far the ends of the level part lie above or below its middle.
    fn tilt(&self) -> f64 {
        self.clearing.climb.abs() * (self.clearing.half_size.x + self.margin)
    }

    /// The height of the bank at a place, as it rises (1) or falls (-1) away from the level part.
    fn bank_at(&self, place: DVec2, sign: f64) -> f32 {
        let Clearing { centre, axis, bottom, climb, .. } = self.clearing;
        let climbed = (axis.dot(place - centre) * climb).max(-self.tilt()).min(self.tilt());
        (bottom - GAP + climbed + sign * self.distance_to(place) * self.rise) as f32
    }
}

impl Ground {
    /// The terrain of an export, levelled for the grid of the tile set of that name, and where that grid's origin lies.
    /// `None` unless the grid stands on terrain.
    pub fn under_grid(registry: &Registry, set: &str) -> Option<(Self, DVec3)> {
        let ground = Self::of(registry)?;
        let (clearing, origin) = ground.site_of(registry.tile_set(set).ok()?)?;
        Some((ground.cleared([clearing]), origin))
    }

    /// The clearing that levels this ground for a set's finite grid, and where in it the grid's origin then lies.
    /// `None` if the grid has no site.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn site_of(&self, set: &TileSet) -> Option<(Clearing, DVec3)> {
        let (site, size) = (set.grid.site?, set.grid.size.as_dvec2() * set.cell_size);
        let heights = (0..25)
            .map(|index| self.relief.near(site + size * DVec2::new(f64::from(index % 5), f64::from(index / 5)) / 4.0));
        let bottom =
            (heights.sum::<f64>() / 25.0).max(self.terrain().water_height().map_or(f64::MIN, |water| water + 0.5));
        let level = Clearing {
            centre: site + size / 2.0,
            axis: DVec2::X,
            half_size: size / 2.0,
            bottom,
            climb: 0.0,
            is_levelled: true,
        };

        Some((level, DVec3::new(site.x, bottom, site.y)))
    }

    /// Raises `field` under the clearings that fill, and then lowers it into all, so that nothing is ever buried.
    pub(super) fn cut(&self, grid: Grid, field: &mut Field) {
        if self.cuttings.iter().any(|cutting| cutting.fills) {
            for (cutting, area) in self.cuttings_in(grid, field.range()).filter(|(cutting, _)| cutting.fills) {
                area.rewrite(grid, self.terrain().cell_size(), field, |place, height| {
                    height.max(cutting.bank_at(place, -1.0))
                });
            }
        }
        if !self.cuttings.is_empty() {
            self.lower(grid, field);
        }
    }

    pub(super) fn lower(&self, grid: Grid, field: &mut Field) {
        for (cutting, area) in self.cuttings_in(grid, field.range()) {
            area.rewrite(grid, self.terrain().cell_size(), field, |place, height| {
                height.min(cutting.bank_at(place, 1.0))
            });
        }
    }

    /// The cuttings that can move ground of those heights in that grid, each with its reach.
    pub(super) fn cuttings_in(&self, grid: Grid, heights: (f64, f64)) -> impl Iterator<Item = (&Cutting, Area)> {
        let area = Area::of(grid, self.terrain().cell_size());
        self.cuttings
            .iter()
            .map(move |cutting| (cutting, cutting.area(heights)))
            .filter(move |(_, reach)| reach.meets(area))
    }
}
