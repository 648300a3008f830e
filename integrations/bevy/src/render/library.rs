//! The models and textures beside an export.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path};
use std::sync::Arc;

use bevy::asset::{AssetPath, LoadContext};
use bevy::gltf::GltfLoaderSettings;
use bevy::math::Affine3A;
use bevy::prelude::*;
use chunkwright_core::mesh::Form;
use chunkwright_core::project;
use chunkwright_core::registry::Registry;

use super::obj;
use super::texture::{self, Encoding, Sampling};

/// A file that could not be read is not in it.
#[derive(Debug, Default)]
pub struct Library {
    pub models: HashMap<project::AssetPath, Model>,
    images: HashMap<(project::AssetPath, Sampling, Encoding), Handle<Image>>,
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
        let (mut library, mut models, mut images) = (Self::default(), HashSet::new(), HashSet::new());
        let project = registry.project();
        let of_chunks = project
            .chunks
            .keys()
            .filter_map(|id| registry.find_chunk(id.as_str()))
            .flat_map(|chunk| registry.chunk_parts(chunk));
        let of_props = project
            .props
            .keys()
            .filter_map(|id| registry.find_prop(id.as_str()))
            .flat_map(|prop| registry.prop_parts(prop));
        let parts = Vec::from_iter(of_chunks.chain(of_props));
        let of_parts = parts.iter().map(|part| (&part.texture, &part.material, Sampling::of(part)));
        let coverings =
            Vec::from_iter(project.terrain.layers_in_use().into_iter().map(|layer| project.terrain.covering_of(layer)));
        let of_ground = coverings
            .iter()
            .map(|it| (&it.texture, &it.material, Sampling { clamps: false, is_crisp: it.material.crisp }));
        for (texture, material, sampling) in of_parts.chain(of_ground) {
            let colors = [texture, &material.glow_map].map(|path| (path, Encoding::Colors));
            let numbers = [&material.normal_map, &material.metal_map, &material.occlusion_map]
                .map(|path| (path, Encoding::Numbers));
            images.extend(
                colors
                    .into_iter()
                    .chain(numbers)
                    .filter_map(|(path, encoding)| Some((path.clone()?, sampling, encoding))),
            );
        }
        models
            .extend(parts.iter().filter_map(|part| if let Form::Model(path) = &part.form { Some(path) } else { None }));
        let export = context.path().clone_owned();
        let warn = |name: &project::AssetPath, error| {
            tracing::warn!("{export}: {name} cannot be read. Export again to restore it. {error}")
        };
        for name in models {
            let path = beside(&export, name.as_str());
            let model = if path.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj")) {
                obj::load(&path, context).await.map(Model::Obj)
            } else {
                // The editor shows neither.
                let bare =
                    |settings: &mut GltfLoaderSettings| (settings.load_cameras, settings.load_lights) = (false, false);
                Ok(Model::Gltf(super::renamed::load_gltf(context, path, bare)))
            };
            library.models.extend(model.map_err(|error| warn(name, error)).ok().map(|model| (name.clone(), model)));
        }
        for (name, sampling, encoding) in images {
            let image = texture::load(&beside(&export, name.as_str()), sampling, encoding, context).await;
            library.images.extend(
                image.map_err(|error| warn(&name, error)).ok().map(|image| ((name, sampling, encoding), image)),
            );
        }
        Arc::new(library)
    }

    pub fn image(
        &self,
        path: Option<&project::AssetPath>,
        sampling: Sampling,
        encoding: Encoding,
    ) -> Option<Handle<Image>> {
        self.images.get(&(path?.clone(), sampling, encoding)).cloned()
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
