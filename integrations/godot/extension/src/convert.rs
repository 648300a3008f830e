//! Chunkwright's data as Godot's.

use chunkwright_c::{Block, Event, Part, Placed, Pose, State, Surface, Vector, World};
use chunkwright_core::project::{AssetPath, Covering, Properties, Value};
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

pub fn materials(world: &World) -> Vec<Variant> {
    let is_lit = world.ground().is_some_and(|ground| ground.terrain().surface.lit);
    let path = |path: &Option<AssetPath>| path.as_ref().map_or("", AssetPath::as_str).to_owned();
    let material = |Covering { color: paint, texture, material, .. }: &Covering| {
        let [metallic, roughness] = material.metallic_roughness();
        vdict! {
            "color" => color(u32::from_be_bytes(paint.0)),
            "glow" => color(material.emission().map_or(0, |glow| u32::from_be_bytes(glow.0))),
            "metallic" => metallic.unwrap_or(0.0),
            "roughness" => roughness.unwrap_or(1.0),
            "is_lit" => is_lit,
            "is_crisp" => material.crisp,
            "texture" => path(texture),
            "normal_map" => path(&material.normal_map),
            "metal_map" => path(&material.metal_map),
            "occlusion_map" => path(&material.occlusion_map),
            "glow_map" => path(&material.glow_map),
        }
        .to_variant()
    };
    world.coverings().iter().map(material).collect()
}

pub fn block(block: &Block) -> Variant {
    let placed = |it: &Placed| {
        let transform = transform(it.pose).scaled_local(vector(it.scale));
        vdict! { "table" => it.table as u32, "index" => it.index, "transform" => transform }.to_variant()
    };
    vdict! {
        "kind" => block.kind as u32,
        "id" => block.id,
        "is_far" => block.is_far,
        "origin" => vector(block.origin.into()),
        "surfaces" => &block.surfaces.iter().map(surface).collect::<VarArray>(),
        "placed" => &block.placed.iter().map(placed).collect::<VarArray>(),
    }
    .to_variant()
}

/// Its triangles run clockwise and its colours are sRGB, which both of Godot's renderers draw alike.
fn surface(Surface { mesh, material, is_blended }: &Surface) -> Variant {
    let vectors = |all: &[chunkwright_core::glam::Vec3]| {
        all.iter().map(|it| Vector3::new(it.x, it.y, it.z)).collect::<PackedVector3Array>()
    };
    let colors =
        mesh.colors.iter().map(|&[red, green, blue, alpha]| Color::from_rgba(red, green, blue, alpha).linear_to_srgb());
    vdict! {
        "material" => *material as u32,
        "is_blended" => *is_blended,
        "positions" => &vectors(&mesh.positions),
        "normals" => &vectors(&mesh.normals),
        "uvs" => &mesh.uvs.iter().map(|uv| Vector2::new(uv.x, uv.y)).collect::<PackedVector2Array>(),
        "colors" => &colors.collect::<PackedColorArray>(),
        "indices" => &mesh.indices.iter().rev().map(|&index| index as i32).collect::<PackedInt32Array>(),
    }
    .to_variant()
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
