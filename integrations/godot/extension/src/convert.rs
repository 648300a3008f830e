//! Chunkwright's data as Godot's.

use chunkwright_c::{Event, Part, Pose, State, Vector};
use chunkwright_core::project::{Properties, Value};
use godot::prelude::*;

/// The numbers that `track.gd` reads.
pub fn event(event: &Event) -> [f64; 17] {
    let Event { kind, table, index, slot, chunk, number, source, has_pits, pose, scale, distance } = *event;
    let (Vector { x, y, z }, [i, j, k, w]) = (pose.position, pose.rotation);
    let [kind, table, index, slot, chunk, number, has_pits] =
        [kind as u32, table as u32, index, slot, chunk, number, has_pits].map(f64::from);
    [kind, table, index, slot, chunk, number, source.into(), has_pits, x, y, z, i, j, k, w, scale, distance]
}

pub fn item((name, properties): &(String, Properties)) -> Variant {
    let mut values = VarDictionary::new();
    for (name, value) in properties.iter() {
        let value = match value {
            Value::Bool(value) => value.to_variant(),
            Value::Integer(value) => value.to_variant(),
            Value::Number(value) => value.to_variant(),
            Value::Text(value) => value.to_variant(),
            Value::Color(value) => color(u32::from_be_bytes(value.0)).to_variant(),
            _ => continue,
        };
        values.set(name, &value);
    }
    vdict! { "name" => name.as_str(), "properties" => &values }.to_variant()
}

pub fn part(part: &Part) -> Variant {
    vdict! {
        "name" => part.name.as_str(),
        "shape" => part.shape as u32,
        "model" => part.model.as_str(),
        "transform" => transform(part.pose),
        "size" => vector(part.size),
        "points" => &points(&part.points),
    }
    .to_variant()
}

pub fn state(state: &State) -> VarDictionary {
    let opaque = |rgb: u32| color(rgb << 8 | 255);
    vdict! {
        "distance" => state.distance,
        "pace" => state.pace,
        "player" => transform(state.player),
        "height" => state.height,
        "posture" => state.posture as u32,
        "camera" => transform(state.camera),
        "field_of_view" => state.field_of_view,
        "flat_height" => state.flat_height,
        "view_distance" => state.view_distance,
        "ground_height" => state.ground_height,
        "sun" => vector(state.sun),
        "sky" => opaque(state.sky),
        "horizon" => opaque(state.horizon),
        "ground" => u32::try_from(state.ground).map_or(Color::TRANSPARENT_BLACK, opaque),
    }
}

pub fn transform(Pose { position, rotation }: Pose) -> Transform3D {
    let [x, y, z, w] = rotation.map(|number| number as real);
    Transform3D::new(Basis::from_quaternion(Quaternion::new(x, y, z, w)), vector(position))
}

pub fn points(points: &[Vector]) -> PackedVector3Array {
    points.iter().map(|&point| vector(point)).collect()
}

fn vector(Vector { x, y, z }: Vector) -> Vector3 {
    Vector3::new(x as real, y as real, z as real)
}

fn color(rgba: u32) -> Color {
    let [red, green, blue, alpha] = rgba.to_be_bytes();
    Color::from_rgba8(red, green, blue, alpha)
}
