//! Where the viewport looks from, and how the screen maps to the world. All of it is in f64.

mod ray;
mod view;

use chunkwright_core::math::{Angles, Bounds};
use glam::{DQuat, DVec3};

pub use ray::Ray;
pub use view::View;

const NEAREST: f64 = 0.05;
const FARTHEST: f64 = 100_000.0;

/// An eye that looks at `target` from `distance` metres away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub target: DVec3,
    /// As for a runner: it looks along +Z, with +Y up and +X on the left.
    pub rotation: DQuat,
    pub distance: f64,
    pub projection: Projection,
    /// Degrees from the top of the picture to the bottom.
    pub field_of_view: f64,
}

/// Both projections show the same height of the world at the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Projection {
    Perspective,
    Orthographic,
}

/// A standard direction to look from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewpoint {
    /// In perspective, from above the runner's right shoulder.
    Angled,
    /// Travel runs up the screen.
    Top,
    /// Travel runs to the right.
    Side,
    /// Travel runs into the screen.
    Front,
}

impl Default for Camera {
    fn default() -> Self {
        let mut camera = Self::looking_at(DVec3::NEG_Z * 25.0, DVec3::ZERO, DVec3::Y);
        camera.look_from(Viewpoint::Angled);
        camera
    }
}

impl Camera {
    pub fn looking_at(eye: DVec3, target: DVec3, up: DVec3) -> Self {
        let forward = (target - eye).normalize_or(DVec3::Z);
        let left = up.cross(forward).normalize_or(forward.any_orthonormal_vector());
        Self {
            target,
            rotation: DQuat::from_rotation_axes(left, forward.cross(left), forward),
            distance: eye.distance(target).max(NEAREST),
            projection: Projection::Perspective,
            field_of_view: 50.0,
        }
    }

    pub fn eye(&self) -> DVec3 {
        self.target - self.forward() * self.distance
    }

    pub fn forward(&self) -> DVec3 {
        self.rotation * DVec3::Z
    }

    pub fn right(&self) -> DVec3 {
        self.rotation * DVec3::NEG_X
    }

    pub fn up(&self) -> DVec3 {
        self.rotation * DVec3::Y
    }

    /// Half the picture's height, one metre in front of the eye.
    pub fn slope(&self) -> f64 {
        (self.field_of_view / 2.0).to_radians().tan()
    }

    /// Keeps the target and the distance.
    pub fn look_from(&mut self, viewpoint: Viewpoint) {
        let (yaw, pitch, projection) = match viewpoint {
            Viewpoint::Angled => (35.0, -28.0, Projection::Perspective),
            Viewpoint::Top => (0.0, -90.0, Projection::Orthographic),
            Viewpoint::Side => (90.0, 0.0, Projection::Orthographic),
            Viewpoint::Front => (0.0, 0.0, Projection::Orthographic),
        };
        self.rotation = Angles { yaw, pitch, roll: 0.0 }.rotation();
        self.projection = projection;
    }

    /// Circles the target, turning the gaze left and up by so many degrees. It levels the horizon.
    pub fn orbit(&mut self, left: f64, up: f64) {
        let Angles { yaw, pitch, .. } = Angles::from_rotation(self.rotation);
        self.rotation = Angles { yaw: yaw + left, pitch: (pitch + up).clamp(-90.0, 90.0), roll: 0.0 }.rotation();
    }

    /// Turns the gaze like [`orbit`](Self::orbit), but keeps the eye where it is.
    pub fn turn(&mut self, left: f64, up: f64) {
        let eye = self.eye();
        self.orbit(left, up);
        self.target = eye + self.forward() * self.distance;
    }

    /// Moves by metres to the left, straight up and ahead.
    pub fn fly(&mut self, left_up_ahead: DVec3) {
        self.target += self.rotation * left_up_ahead.with_y(0.0) + DVec3::Y * left_up_ahead.y;
    }

    /// Magnifies by `factor`, while `point` stays where it is on screen.
    pub fn zoom_to(&mut self, point: DVec3, factor: f64) {
        let distance = (self.distance / factor).clamp(NEAREST, FARTHEST);
        self.target = point + (self.target - point) * (distance / self.distance);
        self.distance = distance;
    }

    /// Shows the whole box in a picture of that width over height, from the same direction.
    pub fn frame(&mut self, bounds: Bounds, aspect: f64) {
        self.frame_points(&bounds.corners(), aspect, 0.89);
    }

    /// Like [`frame`](Self::frame), but the points reach out to the share `fill` of the picture.
    pub fn frame_points(&mut self, points: &[DVec3], aspect: f64, fill: f64) {
        let seen = || points.iter().map(|&point| self.rotation.conjugate() * point);
        let Some(bounds) = Bounds::around(seen()).filter(|bounds| bounds.size().is_finite() && aspect > 0.0) else {
            return;
        };
        let slope = self.slope() * fill;
        let needed = |point: DVec3| {
            let across = (point.x.abs() / aspect).max(point.y.abs()) / slope;
            if self.projection == Projection::Perspective { across - point.z } else { across }
        };
        self.distance = seen().map(|point| needed(point - bounds.centre())).fold(0.1, f64::max).min(FARTHEST);
        self.target = self.rotation * bounds.centre();
    }
}

#[cfg(test)]
mod tests {
    use egui::{Rect, pos2};

    use super::*;

    const RECT: Rect = Rect::from_min_max(pos2(100.0, 50.0), pos2(900.0, 550.0));

    fn cameras() -> [Camera; 4] {
        [Viewpoint::Angled, Viewpoint::Top, Viewpoint::Side, Viewpoint::Front].map(|viewpoint| {
            let mut camera = Camera { target: DVec3::new(1e7, 3.0, -1e7), ..Camera::default() };
            camera.look_from(viewpoint);
            camera
        })
    }

    #[test]
    fn the_ray_through_a_projected_point_passes_through_it_far_from_the_origin() {
        for camera in cameras() {
            let (view, point) = (View::new(camera, RECT), camera.target + DVec3::new(2.0, -1.0, 3.0));
            let ray = view.ray(view.project(point).unwrap());
            assert!((point - ray.origin).reject_from(ray.direction).length() < 1e-4);
        }
    }

    #[test]
    fn from_above_travel_runs_up_the_screen_with_the_runners_left_on_the_left() {
        let camera = cameras()[1];
        let seen = View::new(camera, RECT).project(camera.target + DVec3::new(1.0, 0.0, 1.0)).unwrap();
        assert!(seen.x < RECT.center().x && seen.y < RECT.center().y);
    }

    #[test]
    fn zooming_keeps_the_point_under_the_cursor() {
        for mut camera in cameras() {
            let cursor = pos2(222.0, 444.0);
            let point = View::new(camera, RECT).unproject(cursor);
            camera.zoom_to(point, 2.5);
            assert!(View::new(camera, RECT).project(point).unwrap().distance(cursor) < 0.01);
            assert_eq!(camera.distance, 10.0);
        }
    }

    #[test]
    fn a_framed_box_is_in_view_and_fills_it() {
        for mut camera in cameras() {
            let bounds = Bounds::centred(DVec3::new(5.0, 1.0, 10.0), DVec3::new(6.0, 2.0, 40.0));
            camera.frame(bounds, 1.6);
            let seen = bounds.corners().map(|corner| View::new(camera, RECT).project(corner).unwrap());
            assert!(RECT.contains_rect(Rect::from_points(&seen)));
            assert!(!RECT.scale_from_center(0.8).contains_rect(Rect::from_points(&seen)));
        }
    }

    #[test]
    fn a_point_behind_the_eye_is_not_on_screen() {
        let camera = Camera::default();
        assert_eq!(View::new(camera, RECT).project(camera.eye() - camera.forward()), None);
    }
}
