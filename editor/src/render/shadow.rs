//! Where the sun's shadow map lies.

use chunkwright_core::math::Bounds;
use eframe::glow::{self, HasContext};
use glam::{DMat3, DMat4, DVec3, dvec3};
use three_d::{Context, DepthTexture2D, Wrapping, f24};

use super::batch::Placed;
use crate::camera::Camera;

/// A camera close to its target, as in a chase, still has shadows over twice this many metres.
const NEAR_REACH: f64 = 45.0;

pub struct ShadowFit {
    /// Maps points measured from the eye.
    pub clip_from_world: DMat4,
    /// The metres that one texel covers.
    pub texel: f64,
}

impl ShadowFit {
    /// Covers what the camera looks at or, if that is less, all the casters. Its size changes in
    /// steps and it moves by whole texels, so that the shadows' edges do not crawl.
    pub fn new(camera: &Camera, sun: DVec3, casters: &[Placed<'_>], texels: u32) -> Option<Self> {
        let (across, up) = sun.any_orthonormal_pair();
        let sun_from_world = DMat3::from_cols(across, up, sun).transpose();
        let boxes = casters.iter().map(|one| (sun_from_world * one.centre, sun_from_world.abs() * one.half_size));
        let all = Bounds::around(boxes.flat_map(|(centre, half)| [centre - half, centre + half]))?;
        let around_target = camera.distance * 1.3;
        let reach = around_target.max((camera.distance * 5.0).min(NEAR_REACH));
        let ahead = camera.forward() * camera.distance + camera.forward().with_y(0.0) * (reach - around_target) * 0.8;
        // Shadows fade over the outer twelfth.
        let reach_of_all = all.size().truncate().max_element() * 0.55;
        let (centre, reach) =
            if reach_of_all < reach { (all.centre(), reach_of_all) } else { (sun_from_world * ahead, reach) };
        let reach = ((reach.max(1e-3).log2() * 4.0).ceil() / 4.0).exp2();
        let (texel, eye) = (2.0 * reach / f64::from(texels), sun_from_world * camera.eye());
        let centre = (((centre + eye) / texel).round() * texel - eye).with_z(all.centre().z);
        let scale = dvec3(reach, reach, -(all.size().z / 2.0 + reach * 0.01)).recip();
        let clip_from_sun = DMat4::from_scale(scale) * DMat4::from_translation(-centre);
        Some(Self { clip_from_world: clip_from_sun * DMat4::from_mat3(sun_from_world), texel })
    }

    /// Puts everything outside the map, and so in the sun.
    pub fn none() -> Self {
        let clip_from_world = DMat4::from_translation(DVec3::splat(4.0)) * DMat4::from_diagonal(glam::DVec4::W);
        Self { clip_from_world, texel: 0.0 }
    }

    /// Like `clip_from_world`, but onto the texture's coordinates, from 0 to 1.
    pub fn map_from_world(&self) -> DMat4 {
        DMat4::from_translation(DVec3::splat(0.5)) * DMat4::from_scale(DVec3::splat(0.5)) * self.clip_from_world
    }
}

/// A depth texture that compares and blends four texels in one read.
pub fn shadow_map(context: &Context, texels: u32) -> DepthTexture2D {
    let map = DepthTexture2D::new::<f24>(context, texels, texels, Wrapping::ClampToEdge, Wrapping::ClampToEdge);
    for (parameter, value) in [
        (glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE),
        (glow::TEXTURE_COMPARE_FUNC, glow::LEQUAL),
        (glow::TEXTURE_MIN_FILTER, glow::LINEAR),
        (glow::TEXTURE_MAG_FILTER, glow::LINEAR),
    ] {
        // SAFETY: the context is current, and making the texture left it bound.
        unsafe { context.tex_parameter_i32(glow::TEXTURE_2D, parameter, value as i32) };
    }
    map
}

#[cfg(test)]
mod tests {
    use chunkwright_core::mesh::Primitive;
    use chunkwright_core::project::Color;
    use glam::DAffine3;

    use super::*;
    use crate::scene::{Instance, Style, plain_surface};

    #[test]
    fn a_point_keeps_its_place_within_a_texel_as_the_camera_moves_far_from_the_origin() {
        let (point, sun) = (dvec3(1e7, 0.0, 1e7), dvec3(1.0, 2.0, -1.5).normalize());
        let surface = plain_surface(Primitive::Box, Color::WHITE);
        let floor = Instance {
            surface,
            world_from_surface: DAffine3::from_translation(point),
            style: Style::PLAIN,
            is_decal: false,
        };
        let within_texel = |step: f64| {
            let eye = point + dvec3(0.0, 3.0, step - 20.0);
            let casters = [Placed::new(&floor, Bounds::centred(DVec3::ZERO, dvec3(9.0, 1.0, 400.0)), eye).unwrap()];
            let camera = Camera::looking_at(eye, eye + dvec3(0.0, -2.0, 9.0), DVec3::Y);
            let fit = ShadowFit::new(&camera, sun, &casters, 1024).unwrap();
            let on_map = fit.map_from_world().transform_point3(point - eye);
            assert!(on_map.cmpgt(DVec3::ZERO).all() && on_map.cmplt(DVec3::ONE).all());
            (on_map * 1024.0).truncate().fract()
        };
        for step in [0.013, 0.4, 7.77] {
            assert!(within_texel(step).abs_diff_eq(within_texel(0.0), 1e-4));
        }
    }
}
