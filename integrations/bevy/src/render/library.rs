//! The models and textures beside an export.

use std::collections::HashMap;
use std::path::{Component, Path};
use std::sync::Arc;

use bevy::asset::{AssetPath, LoadContext};
use bevy::math::Affine3A;
use bevy::prelude::*;
use chunkwright_core::project;
use chunkwright_core::registry::Registry;

use super::{obj, texture};

/// A file that could not be read is not in it.
#[derive(Debug, Default)]
pub struct Library {
    pub models: HashMap<project::AssetPath, Model>,
    pub textures: HashMap<project::AssetPath, Handle<Image>>,
}

#[derive(Debug)]
pub enum Model {
    Gltf(Handle<Gltf>),
    Obj(Vec<Surface>),
}

/// Triangles of one material.
#[derive(Clone, Debug)]
pub struct Surface {
    pub mesh: Handle<Mesh>,
    /// None: plain white.
    pub material: Option<Handle<StandardMaterial>>,
    pub model_from_mesh: Affine3A,
}

impl Library {
    /// A glTF file is an asset of its own. The others are read here, so a change to one reloads the export.
    pub async fn load(registry: &Registry, context: &mut LoadContext<'_>) -> Arc<Self> {
        let mut names: Vec<&project::AssetPath> = registry.asset_paths().collect();
        names.sort_unstable();
        names.dedup();
        let mut library = Self::default();
        for name in names {
            let path = beside(context.path(), name.as_str());
            if let Err(error) = library.add(name.clone(), path, context).await {
                tracing::warn!("{}: {name} cannot be read. Export again to restore it. {error}", context.path());
            }
        }
        Arc::new(library)
    }

    async fn add(
        &mut self,
        name: project::AssetPath,
        path: AssetPath<'static>,
        context: &mut LoadContext<'_>,
    ) -> Result {
        match path.path().extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("glb" | "gltf") => drop(self.models.insert(name, Model::Gltf(context.load(path)))),
            Some("obj") => drop(self.models.insert(name, Model::Obj(obj::load(&path, context).await?))),
            _ => drop(self.textures.insert(name, texture::load(&path, context).await?)),
        }
        Ok(())
    }

    pub fn is_waiting(&self, server: &AssetServer) -> bool {
        self.gltfs().any(|id| server.load_state(id).is_loading())
    }

    pub fn gltfs(&self) -> impl Iterator<Item = AssetId<Gltf>> {
        self.models.values().filter_map(|model| if let Model::Gltf(handle) = model { Some(handle.id()) } else { None })
    }
}

/// The path that a file gives, from its own folder. Unlike `AssetPath::resolve`, this reads no `#` or `://` in it.
pub fn beside(file: &AssetPath, relative: &str) -> AssetPath<'static> {
    let mut path = file.path().with_file_name("");
    for step in Path::new(&relative.replace('\\', "/")).components() {
        match step {
            Component::Normal(name) => path.push(name),
            Component::ParentDir => _ = path.pop(),
            Component::CurDir | Component::RootDir | Component::Prefix(_) => {}
        }
    }
    AssetPath::from_path_buf(path).with_source(file.source().clone_owned())
}
