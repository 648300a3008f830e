//! Poses, boxes and angles, computed so that every platform gets the same bits.
//!
//! Space is right-handed with Y up. At yaw 0 travel is along +Z and +X is on the runner's left.

use std::ops::Mul;

use glam::{DAffine3, DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// A position and a rotation. Name one by the spaces that it maps between: `world_from_chunk`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// Where the origin lands, in metres.
    pub position: DVec3,
    /// A unit quaternion.
    pub rotation: DQuat,
}

impl Pose {
    /// It, taken along from one frame of a path to another, and moved across and up there by `offset`.
    pub(crate) fn carried(self, from: Self, to: Self, offset: DVec3) -> Self {
        to * Self { position: offset.with_z(0.0), ..Self::IDENTITY } * from.inverse() * self
    }

    /// The pose that changes nothing.
    pub const IDENTITY: Self = Self::new(DVec3::ZERO, DQuat::IDENTITY);

    /// Makes a pose from a position and a unit quaternion.
    pub const fn new(position: DVec3, rotation: DQuat) -> Self {
        Self { position, rotation }
    }

    /// Returns the pose that undoes this one.
    pub fn inverse(self) -> Self {
        let rotation = self.rotation.conjugate();
        Self::new(rotation * -self.position, rotation)
    }

    /// Maps a point out of this pose's own space.
    #[inline]
    pub fn transform_point(self, point: DVec3) -> DVec3 {
        self.position + self.rotation * point
    }

    /// The direction of travel.
    pub fn forward(self) -> DVec3 {
        self.rotation * DVec3::Z
    }

    /// The direction of the runner's left hand.
    pub fn left(self) -> DVec3 {
        self.rotation * DVec3::X
    }

    /// The direction of the runner's head.
    pub fn up(self) -> DVec3 {
        self.rotation * DVec3::Y
    }

    /// The same transform as a matrix.
    #[inline]
    pub fn to_affine(self) -> DAffine3 {
        DAffine3::from_rotation_translation(self.rotation, self.position)
    }
}

impl Mul for Pose {
    type Output = Self;

    #[inline]
    fn mul(self, inner: Self) -> Self {
        Self::new(self.transform_point(inner.position), self.rotation * inner.rotation)
    }
}

/// Returns the chunk's placement that puts its entry exactly on the previous exit.
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) fn attach(world_from_exit: Pose, chunk_from_entry: Pose) -> Pose {
    world_from_exit * chunk_from_entry.inverse()
}

/// Yaw, pitch and roll in degrees, applied in that order, each about the axes the one before left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) struct Angles {
    /// Positive turns left.
    pub yaw: f64,
    /// Positive climbs.
    pub pitch: f64,
    /// Positive lifts the left side.
    pub roll: f64,
}

impl Angles {
    /// The rotation that these angles describe.
    pub fn rotation(self) -> DQuat {
        about(DVec3::Y, self.yaw) * about(DVec3::NEG_X, self.pitch) * about(DVec3::Z, self.roll)
    }

    /// The angles of a rotation, to a millionth of a degree. Pointing straight up or down, roll is 0.
    pub fn from_rotation(rotation: DQuat) -> Self {
        let (left, up, forward) = (rotation * DVec3::X, rotation * DVec3::Y, rotation * DVec3::Z);
        let level = libm::hypot(forward.x, forward.z);
        let (yaw, roll) = if level > 1e-9 {
            (libm::atan2(forward.x, forward.z), libm::atan2(left.y, up.y))
        } else {
            (libm::atan2(-left.z, left.x), 0.0)
        };
        let degrees = |radians: f64| tidy(radians.to_degrees());
        Self { yaw: degrees(yaw), pitch: degrees(libm::atan2(forward.y, level)), roll: degrees(roll) }
    }
}

/// Rounds to six decimals and drops the sign of zero, so that computed numbers read well in a file.
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) fn tidy(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}

/// [`tidy`] for each coordinate.
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) fn tidy_vector(vector: DVec3) -> DVec3 {
    vector.map(tidy)
}

/// The rotation by `degrees` about a unit axis.
pub(crate) fn about(axis: DVec3, degrees: f64) -> DQuat {
    let (sin, cos) = sin_cos(degrees / 2.0);
    let vector = axis * sin;
    DQuat::from_xyzw(vector.x, vector.y, vector.z, cos)
}

/// Sine and cosine of degrees, exact at right angles.
pub(crate) fn sin_cos(degrees: f64) -> (f64, f64) {
    let turned = degrees % 360.0;
    let quarters = (turned / 90.0).round();
    let (sin, cos) = libm::sincos((turned - quarters * 90.0).to_radians());
    match (quarters as i32).rem_euclid(4) {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}

/// The angle between two directions, in degrees.
pub(crate) fn degrees_between(a: DVec3, b: DVec3) -> f64 {
    libm::atan2(a.cross(b).length(), a.dot(b)).to_degrees()
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    /// The lowest corner.
    pub min: DVec3,
    /// The highest corner.
    pub max: DVec3,
}

impl Bounds {
    /// The tight box around the points, or `None` if there are none.
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The box of that size around `centre`.
    pub fn centred(centre: DVec3, size: DVec3) -> Self {
        let half = size.abs() / 2.0;
        Self { min: centre - half, max: centre + half }
    }

    /// The tight box around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The middle.
    pub fn centre(self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    /// The extent along each axis.
    pub fn size(self) -> DVec3 {
        self.max - self.min
    }

    /// The corners. Bits 0, 1 and 2 of the index choose the high X, Y and Z.
    pub fn corners(self) -> [DVec3; 8] {
        std::array::from_fn(|index| {
            let high = glam::BVec3::new(index & 1 != 0, index & 2 != 0, index & 4 != 0);
            DVec3::select(high, self.max, self.min)
        })
    }

    /// The tight box around this one once it is transformed.
    #[inline]
    pub fn transformed(self, transform: DAffine3) -> Self {
        Self::centred(transform.transform_point3(self.centre()), transform.matrix3.abs() * self.size())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pose(yaw: f64, pitch: f64, roll: f64) -> Pose {
        Pose::new(DVec3::ZERO, Angles { yaw, pitch, roll }.rotation())
    }

    #[test]
    fn positive_angles_turn_left_climb_and_lift_the_left_side() {
        assert!(pose(90.0, 0.0, 0.0).forward().abs_diff_eq(DVec3::X, 1e-12));
        assert!(pose(0.0, 90.0, 0.0).forward().abs_diff_eq(DVec3::Y, 1e-12));
        assert!(pose(0.0, 0.0, 90.0).left().abs_diff_eq(DVec3::Y, 1e-12));
    }

    #[test]
    fn pitch_applies_about_the_axes_that_yaw_left() {
        let expected = DVec3::new(0.75_f64.sqrt(), 0.5, 0.0);
        assert!(pose(90.0, 30.0, 45.0).forward().abs_diff_eq(expected, 1e-12));
    }

    #[test]
    fn angles_come_back_from_their_rotation() {
        for (yaw, pitch, roll) in [(10.0, 20.0, 30.0), (-135.0, -60.0, 170.0), (40.0, 90.0, 0.0)] {
            let angles = Angles { yaw, pitch, roll };
            assert_eq!(Angles::from_rotation(angles.rotation()), angles);
        }
    }

    #[test]
    fn an_attached_entry_lies_on_the_exit() {
        let exit = Pose::new(DVec3::new(3.0, 4.0, 5.0), pose(33.0, 12.0, -8.0).rotation);
        let entry = Pose::new(DVec3::new(0.0, 1.0, 5.0), pose(180.0, 5.0, 0.0).rotation);
        let placed = attach(exit, entry) * entry;
        assert!(placed.position.abs_diff_eq(exit.position, 1e-12));
        assert!(placed.rotation.abs_diff_eq(exit.rotation, 1e-12));
    }
}
