//! What a part does to the material of each surface that it draws.

use glam::DVec3;

use super::PlacedPart;
use crate::project::Color;

/// What a material does with opacity. These are glTF's three modes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// Ignores it.
    Opaque,
    /// Cuts away what is less opaque than this.
    Mask(f32),
    /// Lets what is behind show through.
    Blend,
}

/// The settings of a material that a part can change.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finish {
    /// Its colour, which multiplies its texture.
    pub color: Color,
    /// Whether light shades it.
    pub lit: bool,
    /// What it does with opacity.
    pub alpha: Alpha,
}

impl Finish {
    /// Of a model's own material. A primitive or a sweep is white, lit and opaque.
    pub fn new(color: Color, lit: bool, alpha: Alpha) -> Self {
        Self { color, lit, alpha }
    }
}

impl PlacedPart {
    /// How this part draws a surface, given whether its [`texture`](Self::texture) has replaced the surface's own.
    pub fn finish(&self, own: Finish, is_textured: bool) -> Finish {
        let alpha = match own.alpha {
            _ if self.color.0[3] < u8::MAX => Alpha::Blend,
            // A part has no setting for it, so the clear texels of its texture are holes.
            Alpha::Opaque if is_textured => Alpha::Mask(0.5),
            alpha => alpha,
        };
        Finish { color: own.color.tinted(self.color), lit: own.lit && self.lit, alpha }
    }

    /// What to give [`Primitive::mesh`](super::Primitive::mesh). Parts without a texture share one mesh.
    pub fn mesh_repeats(&self) -> DVec3 {
        let has_images = self.texture.is_some() || self.material.maps().next().is_some();
        if has_images && self.repeats.is_finite() { self.repeats } else { DVec3::ONE }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::{Kind, Prop};

    #[test]
    fn a_part_tints_and_unlights_a_surface_and_its_texture_or_opacity_opens_it() {
        let plain = PlacedPart { color: Color::WHITE, ..PlacedPart::hit_box(&Prop::new(Kind::Enemy)) };
        let own = Finish::new(Color::rgb(200, 100, 0), true, Alpha::Opaque);
        assert_eq!(plain.finish(own, false), own);
        assert_eq!(plain.finish(own, true).alpha, Alpha::Mask(0.5));
        assert_eq!(plain.finish(Finish { alpha: Alpha::Mask(0.2), ..own }, true).alpha, Alpha::Mask(0.2));
        let glass = PlacedPart { color: Color([255, 0, 255, 51]), lit: false, ..plain };
        assert_eq!(glass.finish(own, true), Finish::new(Color([200, 0, 0, 51]), false, Alpha::Blend));
    }
}
