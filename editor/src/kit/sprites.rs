//! Makes the sprites of a side-on game from pictures.

use std::sync::Arc;

use chunkwright_core::math::{tidy, tidy_vector};
use chunkwright_core::mesh::Mesh;
use chunkwright_core::project::{Anchor, AssetPath, Chunk, GameCamera, Kind, Part, Project, PropId, Shape, SpawnPoint};
use glam::{DVec3, UVec2, Vec3};

use super::dressing::add_coins_and_obstacles;
use super::{Options, Piece, Role};
use crate::models::{AssetStore, Material, Model, Surface};

/// A picture of ground is repeated until its chunk is so many metres long, or has so many.
const GROUND_LENGTH: f64 = 12.0;
const MOST_REPEATS: f64 = 64.0;

/// What is seen of a picture's sprite, without its clear margin, to be measured.
pub(super) fn outline(path: &AssetPath, assets: &AssetStore) -> Result<Arc<Model>, String> {
    let image = assets.texture(path)?;
    let seen =
        image.pixels()?.enumerate_pixels().filter(|(.., pixel)| pixel[3] >= 128).map(|(x, y, _)| UVec2::new(x, y));
    let (min, max) =
        seen.map(|at| (at, at + 1)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).ok_or("it is clear all over")?;
    let mut mesh = Mesh::default();
    let corners =
        [min, min.with_x(max.x), max].map(|at| (at.as_vec2() - UVec2::from(image.size).as_vec2() / 2.0) / 100.0);
    (mesh.positions, mesh.indices) = (corners.map(|at| Vec3::new(0.0, -at.y, at.x)).into(), vec![0, 1, 2]);
    Ok(Arc::new(Model::new(vec![Surface { mesh: mesh.into(), material: Material::default() }], Vec::new())))
}

/// A small picture whose two sides are filled can lie next to itself, and so is ground.
pub(super) fn likely_role(path: &AssetPath, assets: &AssetStore) -> Role {
    let Ok(image) = assets.texture(path) else { return Role::Skipped };
    let Ok(pixels) = image.pixels() else { return Role::Skipped };
    let is_filled =
        |x: u32| (0..pixels.height()).filter(|&y| pixels[(x, y)][3] >= 128).count() * 5 >= pixels.height() as usize * 4;
    match is_filled(0) && is_filled(pixels.width() - 1) {
        _ if pixels.height() > 512 => Role::Prop(Kind::Scenery),
        true => Role::Road,
        false => Role::Prop(Kind::Obstacle),
    }
}

/// One lane, seen flat from the side.
pub(super) fn make_side_on(project: &mut Project) {
    (project.runner.lanes, project.look.camera, project.look.ground) = (1, GameCamera::Flat, None);
}

/// A chunk whose floor is the picture's top edge, with points for that scenery behind it.
pub(super) fn ground(project: &mut Project, piece: &Piece, scenery: &[PropId], options: &Options) -> Chunk {
    let (bounds, width) = (piece.bounds(), project.runner.track_width());
    let (size, top) = (bounds.size() * options.scale, bounds.centre().with_y(bounds.max.y) * options.scale);
    let repeats = (GROUND_LENGTH / size.z).ceil().min(MOST_REPEATS);
    let (mut chunk, length) = (Chunk::default(), tidy((repeats * size.z * 1e4).round() / 1e4));
    chunk.tags.extend(options.tag.clone());
    chunk.exits.push(Anchor::default());
    chunk.exits[0].at.z = length;
    for repeat in 0..repeats as u32 {
        let mut part = piece.scaled(options.scale);
        part.at = tidy_vector(
            ((DVec3::new(-width / 2.0 - 0.01, 0.0, (f64::from(repeat) + 0.5) * size.z) - top) * 1e4).round() / 1e4,
        );
        chunk.parts.push(part);
    }
    // The pictures hide it.
    let thickness = tidy((size.y * 100.0).round().max(1.0) / 1000.0);
    let mut floor = Part::new(Shape::Box { size: DVec3::new(width, thickness, length) });
    (floor.name, floor.at) = ("Floor".into(), DVec3::new(0.0, -thickness / 2.0, length / 2.0));
    chunk.parts.push(floor);
    if options.gameplay {
        add_coins_and_obstacles(project, &mut chunk, false);
    }
    for row in (0..2).filter(|_| options.scenery && !scenery.is_empty()).map(f64::from) {
        let mut point = SpawnPoint::new(Kind::Scenery, DVec3::new(width + row, 0.0, length * (0.25 + row / 2.0)));
        (point.props, point.chance, point.jitter.at) =
            (scenery.to_vec(), 0.7, DVec3::new(0.4, 0.0, tidy(length / 5.0)));
        chunk.spawn_points.push(point);
    }
    chunk
}
