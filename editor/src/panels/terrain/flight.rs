//! The camera over the terrain.

use chunkwright_core::project::Terrain;
use chunkwright_core::terrain::Ground;
use egui::Ui;
use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::camera::Camera;
use crate::scene::{Landscape, Navigation, Viewport};

/// The share of the way to the ground's height that a cruise makes up each second.
const SETTLING: f64 = 1.2;

pub struct Flight {
    pub camera: Camera,
    pub is_cruising: bool,
    /// Of a cruise, in metres a second.
    pub speed: f64,
    /// Until it is, the camera waits for a terrain to take its scale from.
    is_placed: bool,
}

impl Default for Flight {
    fn default() -> Self {
        Self { camera: Camera::default(), is_cruising: false, speed: 60.0, is_placed: false }
    }
}

impl Flight {
    pub fn go_home(&mut self) {
        (self.is_placed, self.is_cruising) = (false, false);
    }

    /// What chunks stream around: the target, but never so far off that the ground under the eye is left out.
    pub fn centre(&self, terrain: &Terrain) -> DVec2 {
        let (eye, target, reach) = (self.camera.eye().xz(), self.camera.target.xz(), 0.6 * extent(terrain));
        if self.is_placed && eye.distance(target) > reach { eye.move_towards(target, reach) } else { target }
    }

    /// Looks at that place as it looked at the last.
    pub fn teleport(&mut self, ground: &Ground, point: DVec2) {
        self.camera.target = surface(ground, point);
    }

    /// Rises until the whole streamed region is in view.
    pub fn frame_region(&mut self, ground: &Ground) {
        self.frame(ground, self.centre(ground.terrain()), extent(ground.terrain()));
    }

    /// Looks steeply down on that circle, so that no hill hides it.
    pub fn frame(&mut self, ground: &Ground, centre: DVec2, radius: f64) {
        let target = surface(ground, centre);
        let back = -self.camera.forward().with_y(0.0).normalize_or(DVec3::NEG_Z);
        self.camera = Camera::looking_at(target + (back * 0.5 + DVec3::Y * 2.6) * radius, target, DVec3::Y);
    }

    /// Without a brush, the left button orbits, and a double click goes to the spot.
    pub fn take_mouse(&mut self, viewport: &mut Viewport, under_pointer: Option<DVec3>) {
        viewport.navigate_with_left(&mut self.camera, Navigation::Orbit);
        if let Some(point) = under_pointer.filter(|_| viewport.response.double_clicked()) {
            self.camera.target = point;
        }
    }

    /// Cruises, and keeps the eye out of the ground. Returns whether the camera moves on by itself.
    pub fn advance(&mut self, ui: &Ui, ground: &Ground) -> bool {
        if !std::mem::replace(&mut self.is_placed, true) {
            let target = surface(ground, DVec2::ZERO);
            let back = DVec3::new(0.0, 0.36, 1.0) * 0.42 * extent(ground.terrain());
            self.camera = Camera::looking_at(target + back, target, DVec3::Y);
        }
        if self.is_cruising {
            let seconds = f64::from(ui.input(|input| input.stable_dt).min(0.25));
            let heading = self.camera.forward().xz().try_normalize().unwrap_or(self.camera.up().xz());
            let ahead = surface(ground, self.camera.target.xz() + heading * self.speed * seconds);
            self.camera.target = ahead.with_y(egui::lerp(self.camera.target.y..=ahead.y, SETTLING * seconds));
        }
        let eye = self.camera.eye();
        let lowest = ground.height_at(eye.xz()) + 0.05 * self.camera.distance;
        self.camera.target.y += (lowest - eye.y).max(0.0);
        self.is_cruising
    }
}

/// From the middle of the streamed region to its edge.
fn extent(terrain: &Terrain) -> f64 {
    (f64::from(Landscape::radius_shown(terrain)) + 0.5) * terrain.chunk_size
}

/// The point on the ground, or on the water above it.
pub fn surface(ground: &Ground, point: DVec2) -> DVec3 {
    DVec3::new(point.x, ground.height_at(point).max(ground.terrain().water_height().unwrap_or(f64::MIN)), point.y)
}
