//! Models and textures, read from the files that a project names.

mod model;

pub use model::{Alpha, Material, Model, Surface, Texture, Wrap};
