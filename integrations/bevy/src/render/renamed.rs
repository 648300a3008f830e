//! What Bevy 0.19 has renamed, under its names in 0.18.

use bevy::asset::{AssetPath, LoadContext};
use bevy::gltf::GltfLoaderSettings;
use bevy::prelude::*;

#[cfg(not(feature = "render-0-19"))]
pub use bevy::scene::{Scene, SceneInstanceReady, SceneRoot};
#[cfg(feature = "render-0-19")]
pub use bevy::world_serialization::{
    WorldAsset as Scene, WorldAssetRoot as SceneRoot, WorldInstanceReady as SceneInstanceReady,
};

pub fn load_gltf(
    context: &mut LoadContext,
    path: AssetPath<'static>,
    settings: fn(&mut GltfLoaderSettings),
) -> Handle<Gltf> {
    #[cfg(not(feature = "render-0-19"))]
    let loader = context.loader();
    #[cfg(feature = "render-0-19")]
    let loader = context.load_builder();
    loader.with_settings(settings).load(path)
}

pub fn with_shadows(light: DirectionalLight) -> DirectionalLight {
    DirectionalLight {
        #[cfg(not(feature = "render-0-19"))]
        shadows_enabled: true,
        #[cfg(feature = "render-0-19")]
        shadow_maps_enabled: true,
        ..light
    }
}
