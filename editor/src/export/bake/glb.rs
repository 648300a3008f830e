//! A glTF scene while it is put together, and the GLB file that it becomes.

use chunkwright_core::math::Pose;
use chunkwright_core::mesh::Mesh;
use glam::{DAffine3, DQuat, DVec3, Vec2, Vec3};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::buffer::{Buffer, Shared};
use super::images::ImageFiles;
use super::materials::Materials;
use super::{Error, MOST_BYTES, MOST_NODES, names};
use crate::models::{Alpha, Influence, Material, Slot};

/// Stands at the start of every file that is written here, which is how one is known again.
pub(super) const SIGNATURE: &str = r#""generator":"Chunkwright bake""#;

#[derive(Default)]
pub(super) struct Glb {
    pub buffer: Buffer,

    materials: Materials,
    meshes: Shared,
    /// JSON objects, separated by commas.
    nodes: String,
    node_count: usize,
    pub skins: Shared,
    /// The nodes that have one, which glTF wants at the top of the scene.
    pub skinned: Vec<usize>,
    /// By a clip's name, its position in its model and the bits of its length.
    animations: IndexMap<(String, usize, u32), Animation>,
    channel_bytes: usize,
}

#[derive(Default)]
struct Animation {
    samplers: Shared,
    channels: Vec<String>,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Node {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,

    #[serde(flatten)]
    pub placement: Placement,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skin: Option<usize>,

    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<usize>,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub extras: Value,
}

/// What a node can do to its mesh: it may mirror, but not shear. The default leaves it where it is.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Placement {
    #[serde(skip_serializing_if = "Option::is_none")]
    translation: Option<DVec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotation: Option<DQuat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<DVec3>,
}

impl Placement {
    pub fn scaled(pose: Pose, scale: DVec3) -> Self {
        Self {
            translation: Some(pose.position + 0.0).filter(|&by| by != DVec3::ZERO),
            rotation: Some(pose.rotation.normalize()).filter(|&by| by != DQuat::IDENTITY),
            scale: Some(scale).filter(|by| !by.abs_diff_eq(DVec3::ONE, 1e-12)),
        }
    }

    /// `None` where the transform shears or flattens.
    pub fn of(transform: DAffine3) -> Option<Self> {
        let (scale, rotation, position) = transform.to_scale_rotation_translation();
        let axes = transform.matrix3;
        let [x, y, z] = [axes.x_axis, axes.y_axis, axes.z_axis].map(DVec3::normalize);
        let is_square = [x.dot(y), y.dot(z), z.dot(x)].iter().all(|cosine| cosine.abs() < 1e-6);
        (is_square && transform.as_affine3a().is_finite()).then(|| Self::scaled(Pose::new(position, rotation), scale))
    }
}

impl From<Pose> for Placement {
    fn from(pose: Pose) -> Self {
        Self::scaled(pose, DVec3::ONE)
    }
}

impl Glb {
    /// One whose images are files of their own.
    pub fn naming(files: Option<ImageFiles>) -> Self {
        let mut glb = Self::default();
        glb.materials.files = files;
        glb
    }

    /// Adds a node whose name is made from the project's.
    pub fn node(&mut self, node: &Node) -> Result<usize, Error> {
        self.node_as_named(&Node { name: names::own(&node.name), ..node.clone() })
    }

    pub fn node_as_named(&mut self, node: &Node) -> Result<usize, Error> {
        if self.node_count >= MOST_NODES {
            return Err(Error::TooManyNodes);
        }
        if self.node_count > 0 {
            self.nodes.push(',');
        }
        self.nodes += &serde_json::to_string(node).expect("a node has only text keys");
        self.node_count += 1;
        self.make_sure_of_room(0)?;
        Ok(self.node_count - 1)
    }

    /// Has a sampler move a node in the animation with that key.
    pub fn animate(
        &mut self,
        key: (String, usize, u32),
        channels: impl Iterator<Item = (Value, usize, &'static str)>,
    ) -> Result<(), Error> {
        let animation = self.animations.entry(key).or_default();
        for (sampler, node, path) in channels {
            let channel = json!({"sampler": animation.samplers.index(sampler), "target": {"node": node, "path": path}})
                .to_string();
            self.channel_bytes += channel.len();
            animation.channels.push(channel);
        }
        self.make_sure_of_room(0)
    }

    pub fn material(&mut self, material: &Material) -> usize {
        self.materials.index(material, &mut self.buffer)
    }

    /// Stores triangles. `None` if there are none, or if bad numbers put them nowhere.
    pub fn primitive(
        &mut self,
        mesh: &Mesh,
        material: &Material,
        influences: &[Influence],
    ) -> Result<Option<Value>, Error> {
        if mesh.indices.is_empty() || !mesh.positions.iter().all(|position| position.is_finite()) {
            return Ok(None);
        }
        let (buffer, vertices) = (&mut self.buffer, || 0..mesh.positions.len());
        let normal = |at: usize| mesh.normals.get(at).and_then(|own| own.try_normalize()).unwrap_or(Vec3::Y).to_array();
        let mut attributes = json!({
            "POSITION": buffer.attribute(mesh.positions.iter().map(|position| position.to_array())),
            "NORMAL": buffer.attribute(vertices().map(normal)),
        });
        let shading = &material.shading;
        let maps = || shading.maps.iter().flatten().chain(shading.extension_maps.iter().map(|(_, map)| map));
        let uvs = |is_second: bool| {
            let own = if is_second && !mesh.second_uvs.is_empty() { &mesh.second_uvs } else { &mesh.uvs };
            vertices().map(move |at| own.get(at).copied().filter(|uv| uv.is_finite()).unwrap_or(Vec2::ZERO))
        };
        if material.texture.is_some() || maps().next().is_some() {
            attributes["TEXCOORD_0"] = buffer.attribute(uvs(false).map(|uv| uv.to_array())).into();
        }
        if maps().any(|map| map.takes_second_uvs) {
            attributes["TEXCOORD_1"] = buffer.attribute(uvs(true).map(|uv| uv.to_array())).into();
        }
        let bumps = shading.maps[Slot::Normal as usize].as_ref();
        if bumps.is_some()
            || ["KHR_materials_clearcoat", "KHR_materials_anisotropy"]
                .iter()
                .any(|name| shading.extensions.contains_key(*name))
        {
            let uvs = Vec::from_iter(uvs(bumps.is_some_and(|map| map.takes_second_uvs)));
            attributes["TANGENT"] = buffer.attribute(tangents(mesh, &uvs, |at| normal(at).into())).into();
        }
        if !influences.is_empty() {
            attributes["JOINTS_0"] = buffer.joints(influences.iter().map(|influence| influence.joints)).into();
            attributes["WEIGHTS_0"] = buffer.attribute(influences.iter().map(|influence| influence.weights)).into();
        }
        if mesh.colors.iter().any(|color| *color != [1.0; 4]) {
            let share = |channel: f32| if channel > 0.0 { channel.min(1.0) } else { 0.0 };
            let colors = mesh.colors.iter().map(|color| color.map(share));
            let accessor = if material.alpha == Alpha::Blend {
                buffer.attribute(colors)
            } else {
                buffer.attribute(colors.map(|[red, green, blue, _]| [red, green, blue]))
            };
            attributes["COLOR_0"] = accessor.into();
        }
        let (indices, material) = (buffer.indices(&mesh.indices), self.material(material));
        self.make_sure_of_room(0)?;
        Ok(Some(json!({"attributes": attributes, "indices": indices, "material": material})))
    }

    /// `None` without primitives, since glTF has no empty mesh.
    pub fn mesh(&mut self, name: &str, primitives: Vec<Value>) -> Option<usize> {
        (!primitives.is_empty()).then(|| self.meshes.index(json!({"name": names::own(name), "primitives": primitives})))
    }

    /// Refuses work that would take the file over its limit, before it is done.
    pub fn make_sure_of_room(&self, more_bytes: usize) -> Result<(), Error> {
        let bytes = (self.buffer.bytes.len() + self.nodes.len() + self.channel_bytes).saturating_add(more_bytes);
        if bytes > MOST_BYTES { Err(Error::TooManyBytes) } else { Ok(()) }
    }

    pub fn finish(self, name: &str, roots: &[usize]) -> Result<Vec<u8>, Error> {
        let Self { buffer, materials, meshes, nodes, skins, skinned, animations, .. } = self;
        let (name, roots) = (names::own(name), [roots, &skinned].concat());
        let animations = animations.into_iter().filter(|(_, it)| !it.channels.is_empty()).map(|((name, ..), it)| {
            format!(
                r#"{{"name":{},"samplers":[{}],"channels":[{}]}}"#,
                json!(name),
                it.samplers.joined(),
                it.channels.join(",")
            )
        });
        let scene = if roots.is_empty() { json!({"name": name}) } else { json!({"name": name, "nodes": roots}) };
        let only_if = |wanted: bool, item: Value| if wanted { item.to_string() } else { String::new() };
        let arrays = [
            (
                "extensionsUsed",
                Vec::from_iter(materials.extensions.iter().map(|name| json!(name).to_string())).join(","),
            ),
            ("scenes", scene.to_string()),
            ("nodes", nodes),
            ("meshes", meshes.joined()),
            ("skins", skins.joined()),
            ("animations", Vec::from_iter(animations).join(",")),
            ("materials", materials.materials.joined()),
            ("textures", materials.textures.joined()),
            ("samplers", materials.samplers.joined()),
            ("images", materials.images.joined()),
            ("accessors", buffer.accessors.joined()),
            ("bufferViews", buffer.views.joined()),
            ("buffers", only_if(!buffer.bytes.is_empty(), json!({"byteLength": buffer.bytes.len()}))),
        ];
        let mut text = format!(r#"{{"asset":{{{SIGNATURE},"version":"2.0"}},"scene":0"#);
        // glTF allows no empty array.
        for (key, items) in arrays.into_iter().filter(|(_, items)| !items.is_empty()) {
            text.extend([",\"", key, "\":[", items.as_str(), "]"]);
        }
        text.push('}');
        text += &" ".repeat(text.len().next_multiple_of(4) - text.len());
        container(text.as_bytes(), &buffer.bytes)
    }
}

/// For each vertex the way in which U grows, and the side on which the image's top lies.
fn tangents(mesh: &Mesh, uvs: &[Vec2], normal: impl Fn(usize) -> Vec3) -> impl Iterator<Item = [f32; 4]> {
    let mut sums = vec![[Vec3::ZERO; 2]; uvs.len()];
    for corners in mesh.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|corner| corner as usize)) {
        let [(first, first_uv), (second, second_uv)] = [1, 2]
            .map(|to| (mesh.positions[corners[to]] - mesh.positions[corners[0]], uvs[corners[to]] - uvs[corners[0]]));
        let side = first_uv.perp_dot(second_uv).signum();
        let along = [first * second_uv.y - second * first_uv.y, second * first_uv.x - first * second_uv.x];
        for corner in corners {
            sums[corner].iter_mut().zip(along).for_each(|(sum, along)| *sum += along.normalize_or_zero() * side);
        }
    }
    sums.into_iter().enumerate().map(move |(at, [along_u, along_v])| {
        let tangent = along_u.reject_from_normalized(normal(at)).normalize_or(normal(at).any_orthonormal_vector());
        tangent.extend(if normal(at).cross(tangent).dot(along_v) > 0.0 { -1.0 } else { 1.0 }).into()
    })
}

fn container(json: &[u8], binary: &[u8]) -> Result<Vec<u8>, Error> {
    let sections = || [(b"JSON", json), (b"BIN\0", binary)].into_iter().filter(|(_, bytes)| !bytes.is_empty());
    let length = 12 + sections().map(|(_, bytes)| 8 + bytes.len()).sum::<usize>();
    if length > MOST_BYTES {
        return Err(Error::TooManyBytes);
    }
    let mut file = [*b"glTF", 2_u32.to_le_bytes(), (length as u32).to_le_bytes()].concat();
    for (kind, bytes) in sections() {
        file.extend_from_slice(&(bytes.len() as u32).to_le_bytes());
        file.extend_from_slice(kind);
        file.extend_from_slice(bytes);
    }
    Ok(file)
}
