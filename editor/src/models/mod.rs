//! Models and textures, read from the files that a project names.

mod assemble;
#[cfg(test)]
pub mod fixtures;
mod gltf;
mod location;
mod model;
mod obj;
mod placeholder;
mod reader;
mod store;
#[cfg(test)]
mod tests;
mod texture;

pub use chunkwright_core::mesh::Alpha;
pub use location::{Location, built_in_presets, files_below, real_path, relative_path, simplified};
pub use model::{Material, Model, Surface, Texture, Wrap, height_over};
pub use placeholder::placeholder;
pub use reader::{Dependency, MODEL_EXTENSIONS, TEXTURE_EXTENSIONS, dependencies, has_extension, read_file};
pub use store::{AssetStore, Polled};
