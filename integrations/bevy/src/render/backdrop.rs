//! The designer's sky, sun, ground and fog.

use std::f32::consts::PI;

use bevy::camera::Exposure;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::{CascadeShadowConfigBuilder, NotShadowCaster, NotShadowReceiver};
use bevy::mesh::VertexAttributeValues;
use bevy::prelude::*;
use chunkwright_core::project::Look;

use super::color;
use crate::{IgnoresOrigin, Run, RunStarted};

/// So far that the camera is always at its middle.
const DOME_RADIUS: f32 = 1e6;
/// The share of the view distance at which fog begins.
const FOG_START: f32 = 0.4;
/// The ground is painted anew when the camera's height above it has changed by this factor.
const CLIMB: f32 = 1.2;
/// Where one theme's look blends into the next, it changes every so many metres.
const BLEND_STEP: f64 = 2.0;
/// The shares of a surface's own colour that it shows in the shade, and more when it faces the sun.
const SKY_LIGHT: Vec3 = Vec3::new(0.54, 0.58, 0.61);
const SUN_LIGHT: Vec3 = Vec3::new(0.7, 0.66, 0.56);

/// Makes an entity a 3D camera that shows the export's sky, sun, ground and fog, in the editor's colours.
///
/// For lighting of your own, use a plain `Camera3d`.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Camera3d, Tonemapping::None)]
#[non_exhaustive]
pub struct Backdrop;

/// The sun and the dome.
#[derive(Component)]
#[require(IgnoresOrigin)]
pub struct Heavens;

/// With the look and the height above the ground from which it was painted, if it has been.
#[derive(Component)]
pub struct Dome(Option<(Look, f32)>);

/// With the look that it and the fog were set for, if they have been.
#[derive(Component)]
pub struct Sun(Option<Look>);

pub fn paint(
    mut commands: Commands,
    run: Option<Res<Run>>,
    mut starts: MessageReader<RunStarted>,
    cameras: Query<Ref<Backdrop>>,
    heavens: Query<Entity, With<Heavens>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let is_due = starts.read().count() > 0 || cameras.iter().any(|backdrop| backdrop.is_added());
    if is_due || cameras.is_empty() || run.is_none() {
        heavens.iter().for_each(|entity| commands.entity(entity).despawn());
    }
    if !is_due || cameras.is_empty() || run.as_deref().and_then(Run::registry).is_none() {
        return;
    }
    let shadows = CascadeShadowConfigBuilder { num_cascades: 2, first_cascade_far_bound: 25.0, ..default() };
    commands.spawn((Heavens, Sun(None), shadows.build()));
    let material = StandardMaterial { unlit: true, fog_enabled: false, cull_mode: None, ..default() };
    let material = MeshMaterial3d(materials.add(material));
    commands.spawn((Heavens, Dome(None), material, NotShadowCaster, NotShadowReceiver, NoFrustumCulling));
}

/// The look where the player is.
fn look_of(run: &Run) -> Option<Look> {
    let on_track = run.track().map(|track| track.look_at((track.distance() / BLEND_STEP).floor() * BLEND_STEP));
    on_track.or_else(|| Some(run.registry()?.look().clone()))
}

/// Sets the sun and the fog.
pub fn light_up(
    mut commands: Commands,
    run: Res<Run>,
    cameras: Query<Entity, With<Backdrop>>,
    sun: Single<(Entity, &mut Sun)>,
) {
    let (entity, mut sun) = sun.into_inner();
    let Some(look) = look_of(&run).filter(|look| sun.0.as_ref() != Some(look)) else { return };
    let (horizon, reach) = (color(look.horizon).into(), look.view_distance as f32);
    let full_brightness = Exposure::default().exposure().recip();
    for camera in &cameras {
        let ambient = AmbientLight { color: light(SKY_LIGHT), brightness: full_brightness, ..default() };
        let falloff = FogFalloff::Linear { start: FOG_START * reach, end: reach };
        commands.entity(camera).insert((ambient, DistanceFog { color: horizon, falloff, ..default() }));
    }
    let illuminance = if towards_sun(&look).y > 0.0 { PI * full_brightness } else { 0.0 };
    commands.entity(entity).insert((
        super::renamed::with_shadows(DirectionalLight { color: light(SUN_LIGHT), illuminance, ..default() }),
        Transform::IDENTITY.looking_to(-towards_sun(&look), Vec3::Y),
    ));
    sun.0 = Some(look);
}

/// Keeps the fog on the painted ground where the fog on the track is.
pub fn paint_dome(
    mut commands: Commands,
    run: Res<Run>,
    cameras: Query<&GlobalTransform, With<Backdrop>>,
    dome: Single<(Entity, &mut Dome)>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let (Some(look), Some(camera)) = (look_of(&run), cameras.iter().next()) else { return };
    let (entity, mut painted) = dome.into_inner();
    let height = (camera.translation().y + (run.origin().y - look.ground_height) as f32).max(1.0);
    if painted
        .0
        .as_ref()
        .is_none_or(|(was, before)| *was != look || !(before / CLIMB..before * CLIMB).contains(&height))
    {
        commands.entity(entity).insert(Mesh3d(meshes.add(dome_mesh(&look, height))));
        painted.0 = Some((look, height));
    }
}

fn light(shares: Vec3) -> Color {
    LinearRgba::from_vec3(shares).into()
}

fn towards_sun(look: &Look) -> Vec3 {
    let [yaw, pitch] = [look.sun_yaw, look.sun_pitch].map(|degrees| degrees.to_radians() as f32);
    Quat::from_euler(EulerRot::YXZ, yaw, -pitch, 0.0) * Vec3::Z
}

/// The ground is painted on it too, so that, as in the editor, it never buries a part.
fn dome_mesh(look: &Look, height: f32) -> Mesh {
    // The sphere's poles are on Z.
    let sphere = Sphere::new(DOME_RADIUS).mesh().uv(24, 256).rotated_by(Quat::from_rotation_x(PI / 2.0));
    let positions = sphere.attribute(Mesh::ATTRIBUTE_POSITION).and_then(VertexAttributeValues::as_float3);
    let colors = positions.into_iter().flatten().map(|&[_, y, _]| seen(look, height, y / DOME_RADIUS).to_f32_array());
    let colors = Vec::from_iter(colors);
    sphere.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
}

/// The colour, from that height, in a direction that rises by that sine.
fn seen(look: &Look, height: f32, rise: f32) -> LinearRgba {
    let horizon = color(look.horizon);
    match look.ground.filter(|_| rise < 0.0) {
        Some(ground) => {
            let lit = color(ground).to_vec3() * (SKY_LIGHT + SUN_LIGHT * towards_sun(look).y.max(0.0));
            let depth = height / -rise / look.view_distance as f32;
            LinearRgba::from_vec3(lit).mix(&horizon, ((depth - FOG_START) / (1.0 - FOG_START)).clamp(0.0, 1.0))
        }
        None => {
            let haze = (1.0 - 1.9 * rise).clamp(0.0, 1.0).powi(2);
            Srgba::from(color(look.sky)).mix(&horizon.into(), haze).into()
        }
    }
}
