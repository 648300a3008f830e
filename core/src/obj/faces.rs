//! The triangles of an OBJ file.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::{Material, statements};
use crate::file::decode;
use crate::mesh::Mesh;
use crate::project::linear_from_gamma;

/// Why a model cannot be read. It gives the cause, without the file's name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct ObjError(String);

/// Triangles of one material.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Surface {
    /// Where the file has no usable normal, it is smooth within a smoothing group, and otherwise flat.
    pub mesh: Mesh,
    /// A position in the materials that were given. `None`: plain white.
    pub material: Option<usize>,
    /// How many of the normals that the file gives were no direction.
    pub bad_normals: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Corner {
    position: usize,
    uv: Option<usize>,
    normal: Normal,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Normal {
    Given(usize),
    /// Shared by the faces of that smoothing group.
    Smooth(u32),
    /// That of the face with this number.
    Flat(usize),
}

#[derive(Default)]
struct Lists {
    positions: Vec<Vec3>,
    /// As far as the last vertex that has one.
    colors: Vec<[f32; 4]>,
    uvs: Vec<Vec2>,
    normals: Vec<Option<Vec3>>,
}

/// The faces of a model, given the materials of all its libraries.
pub fn surfaces(model: &[u8], materials: &[Material]) -> Result<Vec<Surface>, ObjError> {
    let text = decode(model).replace("\\\r\n", " ").replace("\\\n", " ");
    let names: FxHashMap<&str, usize> = materials.iter().map(|it| it.name.as_str()).zip(0..).collect();
    let (mut lists, mut material, mut group, mut count) = (Lists::default(), None, 0, 0);
    let mut faces: BTreeMap<Option<usize>, Vec<Vec<Corner>>> = BTreeMap::new();
    for (key, rest) in statements(&text) {
        let words = rest.split('#').next().unwrap_or_default().split_whitespace();
        // Old exporters write "-1.#IND" for what is not a number.
        let numbers = || rest.split_whitespace().map_while(|word| word.parse::<f32>().ok()).collect::<Vec<_>>();
        match key {
            "v" => lists
                .add_vertex(&words.map_while(|word| word.parse().ok()).collect::<Vec<_>>())
                .ok_or_else(|| damaged(key, rest))?,
            "vt" => lists.uvs.push(Vec2::from(
                [0, 1].map(|axis| numbers().get(axis).copied().filter(|it| it.is_finite()).unwrap_or(0.0)),
            )),
            "vn" => lists.normals.push(numbers().first_chunk().and_then(|&it| Vec3::from(it).try_normalize())),
            "s" => group = if rest == "on" { 1 } else { rest.parse().unwrap_or(0) },
            "usemtl" => material = names.get(rest).copied(),
            "f" => {
                count += 1;
                let own = if group == 0 { Normal::Flat(count) } else { Normal::Smooth(group) };
                let face: Option<Vec<_>> = words.map(|word| lists.corner(word, own)).collect();
                let face = face.ok_or_else(|| damaged(key, rest))?;
                faces.entry(material).or_default().extend((face.len() > 2).then_some(face));
            }
            _ => {}
        }
    }
    faces.retain(|_, faces| !faces.is_empty());
    if faces.is_empty() {
        return Err(ObjError("it has no faces, so it is cut short or not an OBJ file".into()));
    }
    let worked_out = lists.worked_out_normals(faces.values().flatten());
    let surface = |(material, faces): (Option<usize>, Vec<_>)| Surface {
        mesh: lists.mesh(&faces, material.map(|position| &materials[position]), &worked_out),
        material,
        bad_normals: lists.normals.iter().filter(|normal| normal.is_none()).count(),
    };
    Ok(faces.into_iter().map(surface).collect())
}

fn damaged(key: &str, rest: &str) -> ObjError {
    let start = &rest[..rest.floor_char_boundary(40)];
    ObjError(format!("the file is damaged or cut short at \"{key} {start}\"; export it again"))
}

impl Lists {
    fn add_vertex(&mut self, numbers: &[f32]) -> Option<()> {
        let (&position, rest) = numbers.split_first_chunk().filter(|_| numbers.iter().all(|it| it.is_finite()))?;
        if let Some(&color) = rest.first_chunk::<3>() {
            let full = if color.iter().any(|&channel| channel > 2.0) { 255.0 } else { 1.0 };
            let opacity = rest.get(3).map_or(1.0, |opacity| (opacity / full).clamp(0.0, 1.0));
            self.colors.resize(self.positions.len(), [1.0; 4]);
            self.colors.push((Vec3::from(color) / full).map(linear_from_gamma).extend(opacity).into());
        }
        self.positions.push(position.into());
        Some(())
    }

    /// Of a word such as `3/1/2` or `-1//4`. Only its position must exist.
    fn corner(&self, word: &str, own: Normal) -> Option<Corner> {
        let mut numbers = word.split('/').map(|number| number.parse::<isize>().ok());
        let mut index = |count: usize| {
            let number = numbers.next().flatten()?;
            if number < 0 {
                count.checked_add_signed(number)
            } else {
                number.unsigned_abs().checked_sub(1).filter(|&it| it < count)
            }
        };
        let (position, uv) = (index(self.positions.len())?, index(self.uvs.len()));
        let given = index(self.normals.len()).filter(|&given| self.normals[given].is_some());
        Some(Corner { position, uv, normal: given.map_or(own, Normal::Given) })
    }

    /// For the corners that lack one. Each face counts by its angle there.
    fn worked_out_normals<'a>(&self, faces: impl Iterator<Item = &'a Vec<Corner>>) -> FxHashMap<(usize, Normal), Vec3> {
        let mut sums = FxHashMap::default();
        for face in faces.filter(|face| face.iter().any(|corner| !matches!(corner.normal, Normal::Given(_)))) {
            let at = |corner: usize| self.positions[face[corner % face.len()].position];
            let normal =
                (1..face.len()).map(|it| (at(it) - at(0)).cross(at(it + 1) - at(0))).sum::<Vec3>().normalize_or_zero();
            for (index, corner) in face.iter().enumerate() {
                let [ahead, behind] =
                    [index + 1, index + face.len() - 1].map(|other| (at(other) - at(index)).normalize_or_zero());
                let angle = libm::acosf(ahead.dot(behind).clamp(-1.0, 1.0)).max(1e-3);
                *sums.entry((corner.position, corner.normal)).or_default() += normal * angle;
            }
        }
        sums
    }

    fn mesh(
        &self,
        faces: &[Vec<Corner>],
        material: Option<&Material>,
        worked_out: &FxHashMap<(usize, Normal), Vec3>,
    ) -> Mesh {
        let (mut mesh, mut vertices) = (Mesh::default(), FxHashMap::default());
        let has_uvs = faces.iter().flatten().any(|corner| corner.uv.is_some());
        for face in faces {
            let mut vertex = |corner: &Corner| {
                *vertices.entry(*corner).or_insert_with(|| {
                    mesh.positions.push(self.positions[corner.position]);
                    let given = if let Normal::Given(given) = corner.normal { self.normals[given] } else { None };
                    mesh.normals.push(
                        given.unwrap_or_else(|| worked_out[&(corner.position, corner.normal)].normalize_or(Vec3::Y)),
                    );
                    if has_uvs {
                        let uv = corner.uv.map_or(Vec2::ZERO, |uv| self.uvs[uv]);
                        let (first, second) =
                            material.map_or((uv.with_y(1.0 - uv.y), None), |material| material.placed(uv));
                        mesh.uvs.push(first);
                        mesh.second_uvs.extend(second);
                    }
                    if !self.colors.is_empty() {
                        mesh.colors.push(self.colors.get(corner.position).copied().unwrap_or([1.0; 4]));
                    }
                    mesh.positions.len() as u32 - 1
                })
            };
            let face: Vec<u32> = face.iter().map(&mut vertex).collect();
            mesh.indices.extend(triangulated(&face, &mesh.positions));
        }
        mesh
    }
}

/// A fan where that covers the face, which it does not where the face is concave.
fn triangulated(face: &[u32], positions: &[Vec3]) -> Vec<u32> {
    let at = |index: u32| positions[index as usize];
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
