//! How the checker reaches files, since the core has no file system.

use std::sync::Arc;

use crate::mesh::Mesh;
use crate::project::{AssetPath, HeightSamples};

/// The models and textures that a project names.
pub trait Assets {
    /// A model's triangles, or why it cannot be read.
    ///
    /// Return the same `Arc` while the file is unchanged: that is how cached results are kept.
    fn model(&self, path: &AssetPath) -> Result<Arc<Mesh>, String>;

    /// Whether a model could not be read because its file is over the limit. That is an error, where any other
    /// cause is a warning.
    fn is_too_large(&self, _path: &AssetPath) -> bool {
        false
    }

    /// A heightmap's pixels, or why they cannot be read. Return a clone of the same while the file is unchanged.
    fn heightmap(&self, _path: &AssetPath) -> Result<HeightSamples, String> {
        Err("only an export carries its heights to a game".to_owned())
    }

    /// Why a texture cannot be read, if it cannot.
    fn texture(&self, path: &AssetPath) -> Result<(), String>;
}
