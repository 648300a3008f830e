//! The ground and the water of each square of terrain.

use std::collections::HashMap;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use chunkwright_core::terrain::Layer;

use super::texture::{Encoding, Sampling};
use super::{color, matte, mesh, paint};
use crate::terrain::Surfaces;
use crate::{Run, RunStarted};

pub struct Materials {
    /// By layer, and by whether it is blended.
    land: HashMap<(Layer, bool), Handle<StandardMaterial>>,
    sea: Handle<StandardMaterial>,
}

/// The first coat is the square's own mesh, and all else its children.
pub fn dress(
    mut commands: Commands,
    run: Option<Res<Run>>,
    mut starts: MessageReader<RunStarted>,
    squares: Query<(Entity, &Surfaces)>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut made: Local<Option<Materials>>,
) {
    if starts.read().count() > 0 {
        *made = run.as_deref().and_then(|run| Materials::new(run, &mut materials));
    }
    let Some(Materials { land, sea }) = &*made else { return };
    for (entity, Surfaces(coats, water)) in &squares {
        let mut square = commands.entity(entity);
        square.remove::<Surfaces>();
        for (position, coat) in coats.iter().enumerate() {
            let Some(material) = land.get(&(coat.layer, coat.is_blended)) else { continue };
            let has_bumps = materials.get(material).is_some_and(|land| land.normal_map_texture.is_some());
            let ground = mesh::from_core(&coat.mesh);
            let ground = if has_bumps { mesh::with_tangents(ground) } else { ground };
            let drawn = (Mesh3d(meshes.add(ground)), MeshMaterial3d(material.clone()));
            match (position, coat.is_blended) {
                (0, _) => square.insert(drawn),
                (_, false) => square.with_child(drawn),
                (_, true) => square.with_child((drawn, NotShadowCaster)),
            };
        }
        if let Some(water) = water {
            square.with_child((
                Mesh3d(meshes.add(mesh::from_core(water))),
                MeshMaterial3d(sea.clone()),
                NotShadowCaster,
            ));
        }
    }
}

impl Materials {
    fn new(run: &Run, materials: &mut Assets<StandardMaterial>) -> Option<Self> {
        let (terrain, library) = (run.ground()?.terrain(), &run.session.as_ref()?.export.library);
        let plain =
            |paint| StandardMaterial { base_color: color(paint).into(), unlit: !terrain.surface.lit, ..matte() };
        let (layers, mut land) = (terrain.layers_in_use(), HashMap::new());
        for (position, &layer) in layers.iter().enumerate() {
            let covering = terrain.covering_of(layer);
            let sampling = Sampling { clamps: false, is_crisp: covering.material.crisp };
            let base_color_texture = library.image(covering.texture.as_ref(), sampling, Encoding::Colors);
            let mut opaque = StandardMaterial { base_color_texture, ..plain(covering.color) };
            paint::apply(&mut opaque, &covering.material, sampling, library);
            // Bevy sorts what is blended by its distance plus this. Under 1, it leaves the depth itself alone.
            let depth_bias = position as f32 / layers.len() as f32;
            let blended = StandardMaterial { alpha_mode: AlphaMode::Blend, depth_bias, ..opaque.clone() };
            land.extend([((layer, false), materials.add(opaque)), ((layer, true), materials.add(blended))]);
        }
        let sea = StandardMaterial {
            alpha_mode: AlphaMode::Blend,
            double_sided: true,
            cull_mode: None,
            depth_bias: 0.99,
            ..plain(terrain.water.color)
        };
        Some(Self { land, sea: materials.add(sea) })
    }
}
