//! Reads OBJ files and their material libraries.

use std::cell::RefCell;
use std::path::Path;

use chunkwright_core::file::decode;
use chunkwright_core::limits::MODEL_BYTES;
use chunkwright_core::mesh::Mesh;
use glam::{DAffine3, Vec2, Vec3};

use super::assemble::{Surfaces, complete};
use super::reader::Reader;
use super::texture::{Sampling, from_linear};
use super::{Alpha, Dependency, Location, Material};

pub(super) fn read(bytes: &[u8], folder: &Location, reader: &mut Reader) -> Result<Surfaces, String> {
    let text = decode(bytes);
    let mut library = String::new();
    let mut materials = Vec::new();
    for file in libraries(&text, folder) {
        match reader.bytes(&file.source) {
            Ok(bytes) => {
                for definition in definitions(&decode(&bytes)) {
                    library += &format!("newmtl {}\n", definition.name);
                    materials.push(definition.material(&file, reader));
                }
            }
            Err(cause) => reader.warn(format!("the materials in {} are left out: {cause}", file.path.display())),
        }
    }
    // The parser fails a whole library for one odd line, so it is only told the materials' names.
    let library = RefCell::new(library);
    let names = |_: &Path| tobj::load_mtl_buf(&mut library.take().as_bytes());
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let (objects, _) = tobj::load_obj_buf(&mut geometry(&text).as_bytes(), &options, names)
        .map_err(|error| format!("the file is damaged or cut short ({error}); export it again"))?;
    if objects.iter().all(|object| object.mesh.indices.is_empty()) {
        return Err("it has no faces, so it is cut short or not an OBJ file".into());
    }
    let mut surfaces = Surfaces::default();
    for tobj::Model { mesh: source, .. } in objects {
        let material = source.material_id.and_then(|index| materials.get(index)).cloned().unwrap_or_default();
        surfaces.add(&mesh(&source)?, DAffine3::IDENTITY, (source.material_id, &material))?;
    }
    Ok(surfaces)
}

pub(super) fn dependencies(bytes: &[u8], folder: &Location) -> Vec<Dependency> {
    let mut found = Vec::new();
    for library in libraries(&decode(bytes), folder) {
        let bytes = library.source.read(MODEL_BYTES).unwrap_or_default();
        let is_map = |key: &str| key.starts_with("map_") || ["bump", "disp", "decal", "norm", "refl"].contains(&key);
        let text = decode(&bytes);
        let maps = statements(&text).filter(|(key, _)| is_map(&key.to_lowercase()));
        found.extend(maps.map(|(_, rest)| image(rest, &library)));
        found.push(library);
    }
    found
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

/// A line names either one library, whose name may have spaces, or several.
fn libraries(text: &str, folder: &Location) -> Vec<Dependency> {
    let named = statements(text).filter(|(key, _)| *key == "mtllib").flat_map(|(_, rest)| {
        let is_list = rest.split_whitespace().all(|name| name.to_lowercase().ends_with(".mtl"));
        if is_list { rest.split_whitespace().collect() } else { vec![rest.trim_matches('"')] }
    });
    let distinct: indexmap::IndexSet<&str> = named.collect();
    distinct.into_iter().take(64).map(|name| Dependency::named(name, folder)).collect()
}

/// The image that a line of that library names, after options such as `-s 2 2 1`.
fn image(mut line: &str, library: &Dependency) -> Dependency {
    let mut after_option = false;
    while let Some((word, rest)) = line.split_once(char::is_whitespace) {
        let is_value = word.parse::<f64>().is_ok() || ["on", "off"].contains(&word);
        if !(word.starts_with('-') || after_option && is_value) {
            break;
        }
        (line, after_option) = (rest.trim_start(), true);
    }
    Dependency::named(line.trim_matches('"'), &library.source.folder()).seen_from(library)
}

struct Definition {
    name: String,
    color: [f32; 4],
    map: Option<String>,
}

fn definitions(text: &str) -> Vec<Definition> {
    let mut all: Vec<Definition> = Vec::new();
    for (key, rest) in statements(text) {
        let numbers: Vec<f32> = rest.split_whitespace().map_while(|word| word.parse().ok()).collect();
        match (key.to_lowercase().as_str(), all.last_mut(), &numbers[..]) {
            ("newmtl", ..) => all.push(Definition { name: rest.into(), color: [1.0; 4], map: None }),
            ("kd", Some(last), &[red, green, blue, ..]) => last.color[..3].copy_from_slice(&[red, green, blue]),
            ("kd", Some(last), &[grey]) => last.color[..3].fill(grey),
            // Some exporters write 0 for a material that is not transparent at all.
            ("d", Some(last), &[opacity]) if opacity > 0.0 => last.color[3] = opacity,
            ("map_kd", Some(last), _) => last.map = Some(rest.into()),
            _ => {}
        }
    }
    all
}

impl Definition {
    fn material(&self, library: &Dependency, reader: &mut Reader) -> Material {
        let texture = self.map.as_ref().and_then(|map| {
            let texture = reader.dependent_texture(&image(map, library), Sampling::default());
            texture.map_err(|warning| reader.warn(warning)).ok()
        });
        let opacity = self.color[3];
        Material {
            // Beside an image, exporters leave whatever colour the material had before, often black.
            color: from_linear(if texture.is_some() { [1.0, 1.0, 1.0, opacity] } else { self.color }),
            texture,
            alpha: if opacity < 1.0 { Alpha::Blend } else { Alpha::Opaque },
            ..Material::default()
        }
    }
}

fn mesh(source: &tobj::Mesh) -> Result<Mesh, String> {
    let vectors = |numbers: &[f32]| numbers.as_chunks::<3>().0.iter().copied().map(Vec3::from).collect::<Vec<_>>();
    let mut mesh = Mesh::default();
    mesh.positions = vectors(&source.positions);
    mesh.normals = vectors(&source.normals);
    mesh.uvs = source.texcoords.as_chunks::<2>().0.iter().map(|&[u, v]| Vec2::new(u, 1.0 - v)).collect();
    let linear = |color: Vec3| color.map(ecolor::linear_from_gamma).extend(1.0).to_array();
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
    complete(mesh)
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
