//! Whether the hit boxes of two placed props overlap.

use glam::{DMat3, DVec3};

use super::TOLERANCE;
use crate::math::Pose;
use crate::project::{Prop, Top};

/// A prop's hit box in its chunk's space. A ramp's is the wedge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HitBox {
    pub centre: DVec3,
    /// No corner is farther from the centre.
    pub radius: f64,
    half: DVec3,
    axes: DMat3,
    is_wedge: bool,
}

impl HitBox {
    pub fn new(prop: &Prop, chunk_from_prop: Pose, scale: f64) -> Self {
        let own = prop.scaled_hit_box(scale);
        let (centre, half) = (chunk_from_prop.transform_point(own.centre()), own.size() / 2.0);
        let is_wedge = prop.is_support() && prop.top == Top::Ramp;
        Self { centre, radius: half.length(), half, axes: DMat3::from_quat(chunk_from_prop.rotation), is_wedge }
    }

    /// Whether they reach more than a centimetre into each other.
    pub fn overlaps(&self, other: &Self) -> bool {
        let between = other.centre - self.centre;
        if between.length() >= self.radius + other.radius {
            return false;
        }
        let separates = |axis: DVec3| {
            let reach = self.reach(axis) + other.reach(axis);
            axis.length() > 1e-6 && reach - between.dot(axis).abs() <= TOLERANCE * axis.length()
        };
        let [own, theirs] = [self, other].map(|it| [it.axes.x_axis, it.axes.y_axis, it.axes.z_axis]);
        let crossed = own.into_iter().flat_map(|own| theirs.map(|theirs| own.cross(theirs)));
        !(own.into_iter().chain(theirs).chain(crossed).any(separates)
            || self.lies_under(other)
            || other.lies_under(self))
    }

    pub fn edges(&self) -> impl Iterator<Item = [DVec3; 2]> + use<> {
        let corners = crate::math::Bounds::centred(DVec3::ZERO, 2.0 * self.half).corners();
        let corners = corners.map(|corner| self.centre + self.axes * corner);
        let from = move |near: usize| {
            [1, 2, 4].into_iter().filter(move |far| near & far == 0).map(move |far| [near, near | far])
        };
        (0..8).flat_map(from).map(move |ends| ends.map(|end| corners[end]))
    }

    fn reach(&self, axis: DVec3) -> f64 {
        (self.axes.transpose() * axis).abs().dot(self.half)
    }

    /// Whether it is a wedge, and the other is wholly above its slope.
    fn lies_under(&self, other: &Self) -> bool {
        let up = (self.axes * DVec3::new(0.0, self.half.z, -self.half.y)).normalize_or_zero();
        self.is_wedge && (other.centre - self.centre).dot(up) - other.reach(up) >= -TOLERANCE
    }
}
