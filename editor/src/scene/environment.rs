//! Sky, sun, ground and fog.

use chunkwright_core::math::Angles;
use chunkwright_core::project::{Color, Look};
use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Environment {
    pub sky: Color,
    pub horizon: Color,
    /// The unit direction towards the sun.
    pub sun: DVec3,
    /// Whether the sky shows the sun and clouds.
    pub outdoors: bool,
    pub ground: Option<Ground>,
    pub fog: Option<Fog>,
}

/// An endless plain. It lies behind everything else, so it never buries a part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    pub color: Color,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// Where things have faded into the horizon's colour.
    pub distance: f64,
    /// What that is measured from. `None`: the eye.
    pub centre: Option<DVec3>,
}

impl Environment {
    /// The project's own world. A number that a draft has wrong falls back to something harmless.
    pub fn from_look(look: &Look) -> Self {
        let sun = Angles { yaw: look.sun_yaw, pitch: look.sun_pitch, roll: 0.0 }.rotation() * DVec3::Z;
        let ground = look.ground.filter(|_| look.ground_height.is_finite());
        let has_fog = look.view_distance.is_finite() && look.view_distance > 0.0;
        Self {
            sky: look.sky,
            horizon: look.horizon,
            sun: sun.normalize_or(DVec3::Y),
            outdoors: true,
            ground: ground.map(|color| Ground { color, height: look.ground_height }),
            fog: has_fog.then_some(Fog { distance: look.view_distance, centre: None }),
        }
    }

    /// A quiet backdrop without fog, to edit against, for the dark or the light theme.
    pub fn studio(dark: bool) -> Self {
        let (sky, horizon) = if dark {
            (Color::rgb(0x1d, 0x22, 0x2c), Color::rgb(0x35, 0x3d, 0x4b))
        } else {
            (Color::rgb(0xb4, 0xc6, 0xdb), Color::rgb(0xe2, 0xe8, 0xef))
        };
        Self { sky, horizon, fog: None, outdoors: false, ..Self::default() }
    }
}

impl Default for Environment {
    fn default() -> Self {
        Self::from_look(&Look::default())
    }
}
