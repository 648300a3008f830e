//! Models and textures, read from the files that a project names.

mod assemble;
mod fbx;
#[cfg(test)]
pub mod fixtures;
mod gltf;
mod heightmap;
mod hierarchy;
mod image;
mod location;
mod material;
mod model;
mod obj;
mod placeholder;
mod reader;
mod store;
#[cfg(test)]
mod tests;

pub use self::image::Image;
pub use chunkwright_core::mesh::Alpha;
pub use heightmap::{HEIGHTMAP_EXTENSIONS, RAW_EXTENSIONS};
pub use hierarchy::{Channel, Clip, Hierarchy, Influence, Interpolation, Node, Property};
pub use location::{Location, built_in_presets, files_below, folded, real_path, relative_path, simplified};
pub use material::{Drawing, Map, Material, Shading, Slot, Texture, TextureKey, Wrap};
pub use model::{Basis, Model, Surface, Unit, Up, height_over};
pub use placeholder::placeholder;
pub use reader::{
    ART_EXTENSIONS, Dependency, MODEL_EXTENSIONS, TEXTURE_EXTENSIONS, dependencies, has_extension, read_file,
};
pub use store::{AssetStore, Polled};
