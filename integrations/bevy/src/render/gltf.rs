//! A glTF file's default scene as a flat list, for a model that has nothing else or that cannot be spawned whole.

use bevy::math::Affine3A;
use bevy::prelude::*;

use super::renamed::Scene;

use super::library::Surface;

pub fn scene(gltf: &Gltf) -> Option<&Handle<Scene>> {
    gltf.default_scene.as_ref().or(gltf.scenes.first())
}

pub fn surfaces(gltf: &Gltf, scenes: &Assets<Scene>) -> Option<Vec<Surface>> {
    let world = &scenes.get(scene(gltf)?)?.world;
    let Some(mut meshes) = world.try_query::<(Entity, &Mesh3d)>() else { return Some(Vec::new()) };
    let surface = |(entity, mesh): (Entity, &Mesh3d)| {
        let ancestry = std::iter::successors(Some(entity), |&entity| Some(world.get::<ChildOf>(entity)?.parent()));
        let transforms = ancestry.filter_map(|entity| world.get::<Transform>(entity));
        Surface {
            mesh: mesh.0.clone(),
            material: world.get::<MeshMaterial3d<StandardMaterial>>(entity).map(|material| material.0.clone()),
            model_from_mesh: transforms.fold(Affine3A::IDENTITY, |inner, outer| outer.compute_affine() * inner),
        }
    };
    Some(meshes.iter(world).map(surface).collect())
}
