//! The little runner: a figure for scale, and the player of previews and play-tests.

use std::f64::consts::TAU;

use chunkwright_core::math::Pose;
use chunkwright_core::mesh::Primitive;
use chunkwright_core::project::Color;
use glam::{DAffine3, DQuat, DVec3, dvec3};

use super::{DrawList, Style, plain_surface};

const SKIN: Color = Color::rgb(0xf2, 0xbf, 0x98);
const SHIRT: Color = Color::rgb(0x2f, 0x7d, 0xf0);
const TROUSERS: Color = Color::rgb(0x27, 0x30, 0x4d);
const PACK: Color = Color::rgb(0xff, 0xb0, 0x2e);
/// The metres of a left and a right step together.
const STRIDE: f64 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    Standing,
    /// The legs move with the distance run, in metres.
    Running(f64),
    Jumping,
    /// It lies back to under half its height.
    Sliding,
}

impl DrawList {
    /// Draws a runner who is `height` metres tall when upright.
    pub fn runner(&mut self, world_from_feet: Pose, height: f64, stance: Stance, style: Style) {
        // In radians: the lean ahead, and for each side the swing of the thigh and the bend of the knee.
        let (lean, legs, hips) = match stance {
            Stance::Standing => (0.0, [(0.0, 0.0); 2], 0.44),
            Stance::Running(distance) => {
                let (sin, cos) = (distance / STRIDE * TAU).sin_cos();
                let leg = |side: f64| (0.35 + 0.8 * sin * side, 0.95 + 0.75 * cos * side);
                (0.2, [leg(1.0), leg(-1.0)], 0.41 + 0.04 * sin.abs())
            }
            Stance::Jumping => (0.15, [(1.3, 1.5), (-0.3, 1.2)], 0.36),
            Stance::Sliding => (-1.2, [(0.3, 0.1), (0.9, 1.1)], 0.1),
        };
        let joint = |at: DVec3, turn: f64| DAffine3::from_rotation_translation(DQuat::from_rotation_x(turn), at);
        let body =
            world_from_feet.to_affine() * DAffine3::from_scale(DVec3::splat(height)) * joint(DVec3::Y * hips, lean);
        let mut add = |from: DAffine3, shape: Primitive, color: Color, at: DVec3, size: DVec3| {
            let world_from_surface = from * DAffine3::from_translation(at) * DAffine3::from_scale(size);
            self.surface(&plain_surface(shape, color), world_from_surface, style);
        };
        add(body, Primitive::Box, SHIRT, dvec3(0.0, 0.165, 0.0), dvec3(0.24, 0.31, 0.14));
        add(body, Primitive::Box, PACK, dvec3(0.0, 0.19, -0.105), dvec3(0.19, 0.21, 0.08));
        add(body, Primitive::Sphere, SKIN, dvec3(0.0, 0.425, 0.005), DVec3::splat(0.21));
        add(body, Primitive::Sphere, TROUSERS, dvec3(0.0, 0.46, -0.012), dvec3(0.22, 0.2, 0.22));
        add(body, Primitive::Box, PACK, dvec3(0.0, 0.48, 0.115), dvec3(0.15, 0.02, 0.1));
        for (side, (swing, bend)) in [1.0, -1.0].into_iter().zip(legs) {
            let thigh = body * joint(dvec3(0.065 * side, 0.0, 0.0), -swing);
            let shin = thigh * joint(DVec3::NEG_Y * 0.21, bend);
            add(thigh, Primitive::Box, TROUSERS, DVec3::NEG_Y * 0.1, dvec3(0.1, 0.25, 0.11));
            add(shin, Primitive::Box, TROUSERS, DVec3::NEG_Y * 0.09, dvec3(0.085, 0.19, 0.09));
            add(shin, Primitive::Box, Color::WHITE, dvec3(0.0, -0.2, 0.025), dvec3(0.095, 0.06, 0.16));
            let (arm_swing, elbow) = if stance == Stance::Standing { (0.0, -0.2) } else { (swing - 0.2, -1.4) };
            let arm = body * joint(dvec3(0.16 * side, 0.29, 0.0), arm_swing);
            add(arm, Primitive::Box, SHIRT, DVec3::NEG_Y * 0.06, dvec3(0.075, 0.18, 0.08));
            let forearm = arm * joint(DVec3::NEG_Y * 0.14, elbow);
            add(forearm, Primitive::Box, SKIN, DVec3::NEG_Y * 0.075, dvec3(0.062, 0.17, 0.062));
        }
    }
}
