//! A camera and the rectangle that shows its picture.

use egui::{Pos2, Rect, vec2};
use glam::{DMat4, DVec3};

use super::{Camera, Projection, Ray};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub camera: Camera,
    pub rect: Rect,
}

impl View {
    pub fn new(camera: Camera, rect: Rect) -> Self {
        Self { camera, rect }
    }

    /// Width over height.
    pub fn aspect(&self) -> f64 {
        f64::from(self.rect.width().max(1.0) / self.rect.height().max(1.0))
    }

    /// How far in front of the eye a point is.
    pub fn depth(&self, point: DVec3) -> f64 {
        (point - self.camera.eye()).dot(self.camera.forward())
    }

    /// The least and the greatest [`depth`](Self::depth) that is drawn.
    pub fn depth_range(&self) -> (f64, f64) {
        let distance = self.camera.distance;
        match self.camera.projection {
            Projection::Perspective => (distance * 0.02, (distance * 100.0).max(20_000.0)),
            Projection::Orthographic => (-2000.0, distance * 4.0 + 2000.0),
        }
    }

    /// The metres that one point of the screen covers at that place.
    pub fn metres_per_point(&self, at: DVec3) -> f64 {
        let depth = match self.camera.projection {
            Projection::Perspective => self.depth(at).max(self.depth_range().0),
            Projection::Orthographic => self.camera.distance,
        };
        2.0 * depth * self.camera.slope() / f64::from(self.rect.height().max(1.0))
    }

    /// Where a point is on screen, which may be outside the rectangle. `None` behind the eye.
    pub fn project(&self, point: DVec3) -> Option<Pos2> {
        let seen = self.camera.rotation.conjugate() * (point - self.camera.eye()) / self.metres_per_point(point);
        let position = self.rect.center() - vec2(seen.x as f32, seen.y as f32);
        (self.depth(point) >= self.depth_range().0 && position.is_finite()).then_some(position)
    }

    /// The point under a screen position that is as deep as the camera's target.
    pub fn unproject(&self, position: Pos2) -> DVec3 {
        let offset = self.rect.center() - position;
        let across = DVec3::new(offset.x.into(), offset.y.into(), 0.0) * self.metres_per_point(self.camera.target);
        self.camera.target + self.camera.rotation * across
    }

    /// The ray into the picture at a screen position. Its direction has length 1.
    pub fn ray(&self, position: Pos2) -> Ray {
        let (through, camera) = (self.unproject(position), &self.camera);
        let origin = match camera.projection {
            Projection::Perspective => camera.eye(),
            Projection::Orthographic => through + camera.forward() * (self.depth_range().0 - camera.distance),
        };
        Ray { origin, direction: (through - origin).normalize_or(camera.forward()) }
    }

    /// OpenGL's view matrix, for points measured from `origin`.
    pub fn view_matrix(&self, origin: DVec3) -> DMat4 {
        DMat4::look_to_rh(self.camera.eye() - origin, self.camera.forward(), self.camera.up())
    }

    /// OpenGL's projection matrix.
    pub fn projection_matrix(&self) -> DMat4 {
        let (near, far) = self.depth_range();
        match self.camera.projection {
            Projection::Perspective => {
                DMat4::perspective_rh_gl(self.camera.field_of_view.to_radians(), self.aspect(), near, far)
            }
            Projection::Orthographic => {
                let top = self.camera.distance * self.camera.slope();
                DMat4::orthographic_rh_gl(-top * self.aspect(), top * self.aspect(), -top, top, near, far)
            }
        }
    }
}
