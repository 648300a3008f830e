//! The runner, as the designer's character or as a little figure of our own: for scale, and the player of previews and play-tests.

use std::f64::consts::TAU;

use chunkwright_core::math::Pose;
use chunkwright_core::mesh::Primitive;
use chunkwright_core::project::{Character, Color, Project, Runner};
use glam::{DAffine3, DQuat, DVec3, dvec3};

use super::{DrawList, Figure, Figures, Style, Subject, plain_surface};
use crate::models::AssetStore;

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
    /// Since so many seconds.
    Jumping(f32),
    /// Likewise.
    Sliding(f32),
}

impl DrawList {
    /// Draws the project's runner.
    pub fn runner(
        &mut self,
        project: &Project,
        (figures, assets): (&Figures, &AssetStore),
        world_from_feet: Pose,
        (stance, style): (Stance, Style),
    ) {
        match &project.character {
            Some(character) => {
                let figure = figures.get(project, assets, Subject::Character);
                self.character((character, &figure), &project.runner, world_from_feet, (stance, style));
            }
            None => self.own_figure(world_from_feet, project.runner.height, stance, style),
        }
    }

    fn character(
        &mut self,
        (character, figure): (&Character, &Figure),
        runner: &Runner,
        world_from_feet: Pose,
        (stance, style): (Stance, Style),
    ) {
        let Some(bounds) = figure.bounds else { return };
        let model = figure.models.first();
        let named = |name: &Option<String>, seconds: f32| {
            Some((model?.model.hierarchy.clips.iter().position(|clip| Some(&clip.name) == name.as_ref())?, seconds))
        };
        let running = || model?.moment(self.seconds);
        let (moment, height) = match stance {
            Stance::Standing => (None, runner.height),
            Stance::Running(_) => (running(), runner.height),
            Stance::Jumping(seconds) => (named(&character.jump, seconds).or_else(running), runner.height),
            Stance::Sliding(seconds) => named(&character.slide, seconds)
                .map_or((running(), runner.slide_height), |clip| (Some(clip), runner.height)),
        };
        let scale = DVec3::splat(runner.height).with_y(height) / bounds.size().y.max(1e-6);
        // A sprite would otherwise lie in one plane with those that it passes.
        let feet = dvec3(0.002 * bounds.size().y, bounds.min.y, 0.0);
        let world_from_figure =
            world_from_feet.to_affine() * DAffine3::from_scale(scale) * DAffine3::from_translation(-feet);
        match model {
            Some(model) => self.posed(&model.pose(moment), world_from_figure, style),
            None => self.figure(figure, world_from_figure, style),
        }
    }

    fn own_figure(&mut self, world_from_feet: Pose, height: f64, stance: Stance, style: Style) {
        // In radians: the lean ahead, and for each side the swing of the thigh and the bend of the knee.
        let (lean, legs, hips) = match stance {
            Stance::Standing => (0.0, [(0.0, 0.0); 2], 0.44),
            Stance::Running(distance) => {
                let (sin, cos) = (distance / STRIDE * TAU).sin_cos();
                let leg = |side: f64| (0.35 + 0.8 * sin * side, 0.95 + 0.75 * cos * side);
                (0.2, [leg(1.0), leg(-1.0)], 0.41 + 0.04 * sin.abs())
            }
            Stance::Jumping(_) => (0.15, [(1.3, 1.5), (-0.3, 1.2)], 0.36),
            Stance::Sliding(_) => (-1.2, [(0.3, 0.1), (0.9, 1.1)], 0.1),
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
