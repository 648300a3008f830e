//! Reads OBJ models and their material libraries, as the editor does. It needs the `obj` feature.
//!
//! The caller fetches the files: first the model's [`libraries`], then the image of each of their [`materials`].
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

use std::cell::RefCell;
use std::path::Path;

use glam::{Vec2, Vec3};

use crate::file::decode;
use crate::mesh::{Alpha, Mesh};
use crate::project::linear_from_gamma;

/// A model's further libraries are left out.
const MOST_LIBRARIES: usize = 64;

/// Why a model cannot be read. It gives the cause, without the file's name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct ObjError(String);

/// Triangles of one material.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Surface {
    /// With normals, which are flat where the file has none.
    pub mesh: Mesh,
    /// A position in the materials that were given. `None`: plain white.
    pub material: Option<usize>,
}

/// A material of a library.
#[derive(Clone, Debug)]
pub struct Material {
    name: String,
    color: [f32; 4],
    image: Option<String>,
}

impl Material {
    /// The path of its image as the library gives it. See [`exported_path`].
    pub fn image(&self) -> Option<&str> {
        self.image.as_deref()
    }

    /// Linear red, green, blue and opacity, given whether its image could be read.
    pub fn color(&self, has_image: bool) -> [f32; 4] {
        // Beside an image, exporters leave whatever colour the material had before, often black.
        if has_image { [1.0, 1.0, 1.0, self.color[3]] } else { self.color }
    }

    /// What it does with its opacity.
    pub fn alpha(&self) -> Alpha {
        if self.color[3] < 1.0 { Alpha::Blend } else { Alpha::Opaque }
    }
}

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

/// The materials of a library. Lines that make no sense are skipped.
pub fn materials(library: &[u8]) -> Vec<Material> {
    let mut all: Vec<Material> = Vec::new();
    for (key, rest) in statements(&decode(library)) {
        let numbers: Vec<f32> = rest.split_whitespace().map_while(|word| word.parse().ok()).collect();
        match (key.to_lowercase().as_str(), all.last_mut(), &numbers[..]) {
            ("newmtl", ..) => all.push(Material { name: rest.into(), color: [1.0; 4], image: None }),
            ("kd", Some(last), &[red, green, blue, ..]) => last.color[..3].copy_from_slice(&[red, green, blue]),
            ("kd", Some(last), &[grey]) => last.color[..3].fill(grey),
            // Some exporters write 0 for a material that is not transparent at all.
            ("d", Some(last), &[opacity]) if opacity > 0.0 => last.color[3] = opacity,
            ("map_kd", Some(last), _) => last.image = Some(image_path(rest)),
            _ => {}
        }
    }
    all
}

/// Every image that a library names, also those that no [`Material`] uses.
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) fn images(library: &[u8]) -> Vec<String> {
    let is_map = |key: &str| key.starts_with("map_") || ["bump", "disp", "decal", "norm", "refl"].contains(&key);
    statements(&decode(library))
        .filter(|(key, _)| is_map(&key.to_lowercase()))
        .map(|(_, rest)| image_path(rest))
        .collect()
}

/// Where an export has a file that a model or library names, from that one's folder. Exporters often write a path
/// of the artist's own machine, of which only the file's name is kept.
pub fn exported_path(named: &str) -> String {
    let named = named.replace('\\', "/");
    let is_relative = !named.starts_with('/') && !named.contains(':');
    if is_relative { named } else { named.rsplit(['/', ':']).next().unwrap_or_default().to_owned() }
}

/// The faces of a model, given the materials of all its libraries.
pub fn surfaces(model: &[u8], materials: &[Material]) -> Result<Vec<Surface>, ObjError> {
    // The parser panics on some lines of a library and fails on others, so it is only told the materials' names.
    let library = RefCell::new(String::from_iter(materials.iter().map(|it| format!("newmtl {}\n", it.name))));
    let names = |_: &Path| tobj::load_mtl_buf(&mut library.take().as_bytes());
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let (mut objects, _) = tobj::load_obj_buf(&mut geometry(&decode(model)).as_bytes(), &options, names)
        .map_err(|error| ObjError(format!("the file is damaged or cut short ({error}); export it again")))?;
    objects.retain(|object| !object.mesh.indices.is_empty());
    if objects.is_empty() {
        return Err(ObjError("it has no faces, so it is cut short or not an OBJ file".into()));
    }
    let surface = |tobj::Model { mesh: source, .. }| {
        let material = source.material_id.filter(|&position| position < materials.len());
        Ok(Surface { mesh: mesh(&source).map_err(ObjError)?, material })
    };
    objects.into_iter().map(surface).collect()
}

/// The keyword and the rest of each line.
fn statements(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().filter_map(|line| line.trim().split_once(char::is_whitespace)).map(|(key, rest)| (key, rest.trim()))
}

/// Only what makes faces, without comments and with continued lines joined.
fn geometry(text: &str) -> String {
    let mut kept = String::from("mtllib all\n");
    for (key, rest) in statements(&text.replace("\\\n", " ")) {
        let numbers = rest.split('#').next().unwrap_or_default();
        match key {
            "usemtl" => kept.extend([key, " ", rest, "\n"]),
            "vt" => kept.extend([key, " ", numbers, " 0\n"]),
            "v" | "vn" | "f" => kept.extend([key, " ", numbers, "\n"]),
            _ => {}
        }
    }
    kept
}

/// The image that a line of a library names, after options such as `-s 2 2 1`.
fn image_path(mut line: &str) -> String {
    let mut after_option = false;
    while let Some((word, rest)) = line.split_once(char::is_whitespace) {
        let is_value = word.parse::<f64>().is_ok() || ["on", "off"].contains(&word);
        if !(word.starts_with('-') || after_option && is_value) {
            break;
        }
        (line, after_option) = (rest.trim_start(), true);
    }
    line.trim_matches('"').to_owned()
}

fn mesh(source: &tobj::Mesh) -> Result<Mesh, String> {
    let vectors = |numbers: &[f32]| numbers.as_chunks::<3>().0.iter().copied().map(Vec3::from).collect::<Vec<_>>();
    let mut mesh = Mesh { positions: vectors(&source.positions), normals: vectors(&source.normals), ..Mesh::default() };
    mesh.uvs = source.texcoords.as_chunks::<2>().0.iter().map(|&[u, v]| Vec2::new(u, 1.0 - v)).collect();
    let linear = |color: Vec3| color.map(linear_from_gamma).extend(1.0).to_array();
    mesh.colors = vectors(&source.vertex_color).into_iter().map(linear).collect();
    if source.face_arities.is_empty() {
        mesh.indices.clone_from(&source.indices);
    }
    let mut rest = &source.indices[..];
    for &corners in &source.face_arities {
        let Some((face, after)) = rest.split_at_checked(corners as usize) else { break };
        mesh.indices.extend(triangulated(face, &mesh.positions));
        rest = after;
    }
    mesh.completed()
}

/// A fan where that covers the face, which it does not where the face is concave.
fn triangulated(face: &[u32], positions: &[Vec3]) -> Vec<u32> {
    let at = |index: u32| positions.get(index as usize).copied().unwrap_or_default();
    let normal_of = |[a, b, c]: [u32; 3]| (at(b) - at(a)).cross(at(c) - at(a));
    let fan = face.windows(3).map(|corners| [face[0], corners[1], corners[2]]);
    let normal = fan.clone().map(normal_of).sum::<Vec3>().try_normalize();
    let Some(normal) = normal.filter(|normal| fan.clone().any(|triangle| normal_of(triangle).dot(*normal) < 0.0))
    else {
        return fan.flatten().collect();
    };
    let (across, up) = normal.any_orthonormal_pair();
    let mut corners: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(
        face.iter().map(|&index| [at(index).dot(across), at(index).dot(up)]),
        &[],
        &mut corners,
    );
    let triangles = corners.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|corner| face[corner as usize]));
    triangles.flat_map(|[a, b, c]| if normal_of([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] }).collect()
}
