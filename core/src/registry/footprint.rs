//! The room that a chunk takes, and whether two placed chunks overlap.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use crate::hull::{convex_hull, edges};
use crate::math::{Bounds, Pose};
use crate::project::Volume;

/// How deep footprints may reach into each other: a centimetre, less room for rounding.
pub(crate) const TOLERANCE: f64 = 0.0099;

/// Convex volumes in a chunk's space.
#[derive(Debug)]
pub(crate) struct Footprint {
    prisms: Vec<Prism>,
    pub bounds: Bounds,
}

#[derive(Debug)]
struct Prism {
    corners: Vec<DVec2>,
    /// The direction of each side, without parallel repeats.
    sides: Vec<DVec3>,
    bounds: Bounds,
}

impl Footprint {
    pub fn new(volumes: &[Volume]) -> Self {
        let prisms: Vec<Prism> = volumes.iter().filter_map(Prism::new).collect();
        let bounds = prisms.iter().map(|prism| prism.bounds).reduce(Bounds::union);
        Self { prisms, bounds: bounds.unwrap_or(Bounds::centred(DVec3::ZERO, DVec3::ZERO)) }
    }

    /// The positions of two volumes, one of each, that reach deeper into each other than allowed.
    pub fn overlap(&self, other: &Self, own_from_other: Pose) -> Option<(usize, usize)> {
        let transform = own_from_other.to_affine();
        other.prisms.iter().enumerate().find_map(|(theirs, prism)| {
            let bounds = prism.bounds.transformed(transform);
            let meets = |own: &Prism| {
                boxes_overlap(own.bounds, bounds) && own.overlaps(prism, transform.matrix3, transform.translation)
            };
            self.prisms.iter().position(meets).map(|own| (own, theirs))
        })
    }

    /// The least and the greatest extent along a direction.
    pub fn extent(&self, direction: DVec3) -> (f64, f64) {
        let each = self.prisms.iter().map(|prism| prism.extent(direction));
        each.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
    }
}

#[inline]
pub(crate) fn boxes_overlap(a: Bounds, b: Bounds) -> bool {
    (a.max - b.min).min(b.max - a.min).min_element() > TOLERANCE
}

impl Prism {
    fn new(volume: &Volume) -> Option<Self> {
        let corners = convex_hull(volume.outline.clone());
        let heights = |corner: &DVec2| [volume.bottom, volume.top].map(|y| DVec3::new(corner.x, y, corner.y));
        let bounds = Bounds::around(corners.iter().flat_map(heights))?;
        let mut sides: Vec<DVec3> = Vec::new();
        for side in edges(&corners).filter_map(|(a, b)| (b - a).try_normalize()) {
            if sides.iter().all(|known| known.xz().perp_dot(side).abs() > 1e-9) {
                sides.push(DVec3::new(side.x, 0.0, side.y));
            }
        }
        Some(Self { corners, sides, bounds })
    }

    fn extent(&self, direction: DVec3) -> (f64, f64) {
        let (mut low, mut high) = (f64::MAX, f64::MIN);
        for corner in &self.corners {
            let along = corner.dot(direction.xz());
            (low, high) = (low.min(along), high.max(along));
        }
        let (bottom, top) = (self.bounds.min.y * direction.y, self.bounds.max.y * direction.y);
        (low + bottom.min(top), high + bottom.max(top))
    }

    /// The separating-axis test, with `other` turned by `rotation` and then moved by `offset`.
    fn overlaps(&self, other: &Self, rotation: DMat3, offset: DVec3) -> bool {
        let back = rotation.transpose();
        let separates = |axis: DVec3| {
            let length = axis.length();
            let (own, theirs, shift) = (self.extent(axis), other.extent(back * axis), offset.dot(axis));
            length > 1e-6 && (own.1 - theirs.0 - shift).min(theirs.1 + shift - own.0) <= TOLERANCE * length
        };
        let their_up = rotation.y_axis;
        let faces_separate = separates(DVec3::Y)
            || self.sides.iter().any(|side| separates(side.cross(DVec3::Y)))
            || other.sides.iter().any(|side| separates(rotation * side.cross(DVec3::Y)));
        if faces_separate || their_up.xz().length_squared() < 1e-18 {
            return !faces_separate;
        }
        let crosses = |theirs: DVec3| self.sides.iter().chain(&[DVec3::Y]).any(|own| separates(own.cross(theirs)));
        !(separates(their_up) || crosses(their_up) || other.sides.iter().any(|&side| crosses(rotation * side)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Angles, sin_cos};

    fn hexagon() -> Footprint {
        let corner = |index| DVec2::from(sin_cos(30.0 + 60.0 * f64::from(index))) * 10.0 / 3.0_f64.sqrt();
        Footprint::new(&[Volume::new((0..6).map(corner).collect(), 0.0, 3.0)])
    }

    fn meet(position: [f64; 3], angles: Angles) -> bool {
        hexagon().overlap(&hexagon(), Pose::new(position.into(), angles.rotation())).is_some()
    }

    #[test]
    fn hexagons_that_touch_do_not_overlap() {
        let (sin, cos) = sin_cos(60.0);
        let turned = Angles { yaw: 120.0, ..Angles::default() };
        assert!(!meet([9.995 * sin, 0.0, 9.995 * cos], turned));
        assert!(meet([9.98 * sin, 0.0, 9.98 * cos], turned));
    }

    #[test]
    fn a_volume_passes_over_another_only_with_headroom() {
        assert!(!meet([0.0, 3.0, 0.0], Angles::default()));
        assert!(meet([0.0, 2.9, 0.0], Angles::default()));
        assert!(meet([0.0, 3.5, 0.0], Angles { roll: 20.0, ..Angles::default() }));
    }
}
