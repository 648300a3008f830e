//! The asset, and its loader.

use std::sync::Arc;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use chunkwright_core::registry::Registry;

/// What `chunkwright export` wrote, as RON or JSON. The models and textures beside it load with it.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct Export {
    registry: Arc<Registry>,
    #[cfg(feature = "render")]
    pub(crate) library: Arc<crate::render::Library>,
}

impl Export {
    /// Its chunks, props and rules.
    pub fn registry(&self) -> &Arc<Registry> {
        &self.registry
    }

    /// Whether a model is still on its way. One that has failed is not.
    #[cfg_attr(not(feature = "render"), expect(unused_variables))]
    pub(crate) fn is_waiting(&self, server: &AssetServer) -> bool {
        cfg_select! {
            feature = "render" => { self.library.is_waiting(server) }
            _ => { false }
        }
    }
}

#[derive(TypePath)]
pub struct Loader {
    #[cfg(feature = "render")]
    reads_looks: bool,
}

impl FromWorld for Loader {
    fn from_world(_world: &mut World) -> Self {
        Self {
            #[cfg(feature = "render")]
            reads_looks: crate::render::is_possible(_world),
        }
    }
}

impl AssetLoader for Loader {
    type Asset = Export;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), _context: &mut LoadContext<'_>) -> Result<Export> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let registry = Registry::from_bytes(&bytes)?;
        Ok(Export {
            #[cfg(feature = "render")]
            library: if self.reads_looks { crate::render::Library::load(&registry, _context).await } else { default() },
            registry,
        })
    }

    fn extensions(&self) -> &[&str] {
        &["ron", "json"]
    }
}
