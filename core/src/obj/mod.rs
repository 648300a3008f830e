//! Reads OBJ models and their material libraries, as the editor does. It needs the `obj` feature.
//!
//! The caller fetches the files: first the model's [`libraries`], then the images of their [`materials`].
//!
//! ```
//! use chunkwright_core::obj;
//!
//! let model = b"mtllib road.mtl\nusemtl tar\nv 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3";
//! assert_eq!(obj::libraries(model), ["road.mtl"]);
//! let materials = obj::materials(b"newmtl tar\nKd 0.25\nKs 0.5");
//! let surfaces = obj::surfaces(model, &materials)?;
//! assert_eq!(materials[surfaces[0].material.unwrap()].color(false), [0.25, 0.25, 0.25, 1.0]);
//! # Ok::<(), obj::ObjError>(())
//! ```

// The crates for this refuse files in which only some faces have colours, normals or texture coordinates.
mod faces;
mod library;

pub use faces::{ObjError, Surface, surfaces};
#[cfg(feature = "editor")]
pub use library::images;
pub use library::{Map, Material, materials};

use crate::file::decode;

/// A model's further libraries are left out.
const MOST_LIBRARIES: usize = 64;

/// The paths of the libraries that a model names, each once. See [`exported_path`].
pub fn libraries(model: &[u8]) -> Vec<String> {
    let (text, mut all) = (decode(model), Vec::new());
    for (_, rest) in statements(&text).filter(|(key, _)| *key == "mtllib") {
        // A line names either one library, whose name may have spaces, or several.
        let is_list = rest.split_whitespace().all(|name| name.to_lowercase().ends_with(".mtl"));
        for name in if is_list { rest.split_whitespace().collect() } else { vec![rest.trim_matches('"')] } {
            if all.len() < MOST_LIBRARIES && all.iter().all(|known| known != name) {
                all.push(name.to_owned());
            }
        }
    }
    all
}

/// Where an export has a file that a model or library names, from that one's folder. Exporters often write a path
/// of the artist's own machine, of which only the file's name is kept.
pub fn exported_path(named: &str) -> String {
    let named = named.replace('\\', "/");
    let is_relative = !named.starts_with('/') && !named.contains(':');
    if is_relative { named } else { named.rsplit(['/', ':']).next().unwrap_or_default().to_owned() }
}

/// The keyword and the rest of each line.
fn statements(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = text.split(['\n', '\r']);
    lines.filter_map(|line| line.trim().split_once(char::is_whitespace)).map(|(key, rest)| (key, rest.trim()))
}
