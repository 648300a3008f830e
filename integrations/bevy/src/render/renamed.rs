//! What Bevy 0.19 has renamed, under its names in 0.18.

#[cfg(not(feature = "world-assets"))]
pub use bevy::scene::{Scene, SceneInstanceReady, SceneRoot};
#[cfg(feature = "world-assets")]
pub use bevy::world_serialization::{WorldAsset as Scene, WorldAssetRoot as SceneRoot, WorldInstanceReady as SceneInstanceReady};
