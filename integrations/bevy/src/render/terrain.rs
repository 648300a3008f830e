//! The ground and the water of each terrain chunk.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::texture::{Encoding, Sampling};
use super::{color, matte, mesh, paint};
use crate::{Run, RunStarted, TerrainChunk};

pub fn dress(
    mut commands: Commands,
    run: Option<Res<Run>>,
    mut starts: MessageReader<RunStarted>,
    chunks: Query<(Entity, &TerrainChunk), Added<TerrainChunk>>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut made: Local<Option<[Handle<StandardMaterial>; 2]>>,
) {
    if starts.read().count() > 0 {
        *made = run.as_deref().and_then(land_and_sea).map(|both| both.map(|material| materials.add(material)));
    }
    let Some([land, sea]) = &*made else { return };
    for (entity, chunk) in &chunks {
        let mut chunk_commands = commands.entity(entity);
        let has_bumps = materials.get(land).is_some_and(|land| land.normal_map_texture.is_some());
        let ground = mesh::from_core(&chunk.ground);
        let ground = if has_bumps { mesh::with_tangents(ground) } else { ground };
        chunk_commands.insert((Mesh3d(meshes.add(ground)), MeshMaterial3d(land.clone())));
        if let Some(water) = &chunk.water {
            let mesh = Mesh3d(meshes.add(mesh::from_core(water)));
            chunk_commands.with_child((mesh, MeshMaterial3d(sea.clone()), NotShadowCaster));
        }
    }
}

fn land_and_sea(run: &Run) -> Option<[StandardMaterial; 2]> {
    let (terrain, library) = (run.ground()?.terrain(), &run.session.as_ref()?.export.library);
    let plain = |paint| StandardMaterial { base_color: color(paint).into(), unlit: !terrain.surface.lit, ..matte() };
    let sampling = Sampling { clamps: false, is_crisp: terrain.surface.material.crisp };
    let base_color_texture = library.image(terrain.surface.texture.as_ref(), sampling, Encoding::Colors);
    let mut land = StandardMaterial { base_color_texture, ..plain(terrain.surface.color) };
    paint::apply(&mut land, &terrain.surface.material, sampling, library);
    let sea = plain(terrain.water.color);
    Some([land, StandardMaterial { alpha_mode: AlphaMode::Blend, double_sided: true, cull_mode: None, ..sea }])
}
