//! Which blocks of an endless grid are wanted.

use glam::DVec2;

use crate::limits;
use crate::project::RegionShape;

/// The place of a block in an endless grid on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coord {
    /// Along X.
    pub x: i32,
    /// Along Z.
    pub z: i32,
}

impl Coord {
    /// The block at (`x`, `z`) × its size.
    pub const fn new(x: i32, z: i32) -> Self {
        Self { x, z }
    }

    /// The block that holds a point (x, z), where blocks are `size` metres wide.
    pub fn containing(point: DVec2, size: f64) -> Self {
        let block = (point / size).floor();
        Self::new(block.x as i32, block.y as i32)
    }

    /// Its corner with the lowest x and z, where blocks are `size` metres wide.
    pub fn corner(self, size: f64) -> DVec2 {
        DVec2::new(self.x.into(), self.z.into()) * size
    }
}

/// The blocks around one in the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    centre: Coord,
    radius: i32,
    shape: RegionShape,
}

impl Region {
    /// Reaches `radius` blocks from `centre`, but no more than [`limits::STREAM_RADIUS`].
    pub fn new(centre: Coord, radius: u32, shape: RegionShape) -> Self {
        Self { centre, radius: radius.min(limits::STREAM_RADIUS) as i32, shape }
    }

    /// The block in the middle.
    pub fn centre(self) -> Coord {
        self.centre
    }

    /// Whether that block is one of them.
    pub fn contains(self, coord: Coord) -> bool {
        self.shape.includes(self.radius as u32, coord.x.abs_diff(self.centre.x), coord.z.abs_diff(self.centre.z))
    }

    /// Every block, nearest first.
    pub fn coords(self) -> Vec<Coord> {
        let side = || -self.radius..=self.radius;
        let mut offsets: Vec<(i32, i32)> = side().flat_map(|z| side().map(move |x| (x, z))).collect();
        offsets.sort_by_key(|(x, z)| x * x + z * z);
        let place = |(x, z)| Some(Coord::new(self.centre.x.checked_add(x)?, self.centre.z.checked_add(z)?));
        offsets.into_iter().filter_map(place).filter(|&coord| self.contains(coord)).collect()
    }
}
