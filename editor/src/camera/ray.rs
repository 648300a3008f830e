//! Ray casts. Each gives how far along the ray the hit is, in lengths of its direction.

use chunkwright_core::math::Bounds;
use glam::{DAffine3, DVec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: DVec3,
    pub direction: DVec3,
}

impl Ray {
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// The same ray in another space. Distances along it stay the same.
    pub fn transformed(&self, transform: DAffine3) -> Self {
        Self { origin: transform.transform_point3(self.origin), direction: transform.transform_vector3(self.direction) }
    }

    pub fn hit_plane(&self, point: DVec3, normal: DVec3) -> Option<f64> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (distance.is_finite() && distance >= 0.0).then_some(distance)
    }

    /// From inside the box the distance is 0.
    pub fn hit_box(&self, bounds: Bounds) -> Option<f64> {
        if !(self.origin.is_finite() && self.direction.is_finite() && bounds.size().is_finite()) {
            return None;
        }
        let (mut enter, mut leave) = (0.0_f64, f64::INFINITY);
        for axis in 0..3 {
            let (low, high) = (bounds.min[axis] - self.origin[axis], bounds.max[axis] - self.origin[axis]);
            if self.direction[axis] != 0.0 {
                let (low, high) = (low / self.direction[axis], high / self.direction[axis]);
                (enter, leave) = (enter.max(low.min(high)), leave.min(low.max(high)));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (enter <= leave).then_some(enter)
    }

    /// Hits either face.
    pub fn hit_triangle(&self, [a, b, c]: [DVec3; 3]) -> Option<f64> {
        let normal = (b - a).cross(c - a);
        let distance = self.hit_plane(a, normal)?;
        let (point, slack) = (self.at(distance), -1e-9 * normal.length_squared());
        let is_inside = |(from, to): (DVec3, DVec3)| (to - from).cross(point - from).dot(normal) >= slack;
        [(a, b), (b, c), (c, a)].into_iter().all(is_inside).then_some(distance)
    }
}
