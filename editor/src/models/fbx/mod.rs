//! Reads FBX, in metres and with Y up.

mod material;

use std::collections::HashMap;

use chunkwright_core::limits::MODEL_BYTES;
use chunkwright_core::mesh::Mesh;
use glam::{DAffine3, DQuat, DVec2, DVec3, Vec2, Vec4, dvec3, dvec4};

use super::assemble::{BAD_WEIGHTS, Found, MAX_KEYS, MAX_PLACEMENTS, MAX_TRIANGLES, TOO_LARGE, TOO_MANY_KEYS};
use super::hierarchy::Patch;
use super::reader::Reader;
use super::{Channel, Clip, Dependency, Influence, Interpolation, Location, Node, Property};

fn allowance() -> ufbx::AllocatorOpts {
    ufbx::AllocatorOpts { memory_limit: 2 * MODEL_BYTES as usize, ..Default::default() }
}

fn load(bytes: &[u8], has_content: bool) -> Result<ufbx::SceneRoot, String> {
    let options = ufbx::LoadOpts {
        temp_allocator: allowance(),
        result_allocator: allowance(),
        file_format: ufbx::FileFormat::Fbx,
        ignore_geometry: !has_content,
        ignore_animation: !has_content,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        space_conversion: ufbx::SpaceConversion::ModifyGeometry,
        geometry_transform_handling: ufbx::GeometryTransformHandling::ModifyGeometry,
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        generate_missing_normals: true,
        clean_skin_weights: true,
        use_blender_pbr_material: true,
        node_depth_limit: 1_000,
        ..Default::default()
    };
    ufbx::load_memory(bytes, options).map_err(|error| match error.type_ {
        ufbx::ErrorType::MemoryLimit => "once unpacked it is over the limit of 2 GiB; simplify it".into(),
        _ => format!("it is cut short, damaged or not an FBX file ({}); export it again", error.description),
    })
}

pub(super) fn read(bytes: &[u8], file: &Location, reader: &mut Reader) -> Result<Found, String> {
    let scene = load(bytes, true)?;
    let meshes = || scene.nodes.iter().filter_map(|node| node.mesh.as_ref());
    let placements: usize = meshes().map(|mesh| mesh.material_parts.len().max(1)).sum();
    if meshes().map(|mesh| mesh.num_triangles as u64).sum::<u64>() > MAX_TRIANGLES || placements as u64 > MAX_PLACEMENTS
    {
        return Err(TOO_LARGE.into());
    }
    // ufbx lists parents first, and a node's id is its position.
    let mut found = Found::default();
    for source in &scene.nodes {
        let own = source.local_transform;
        let parent = source.parent.as_deref().map(id).filter(|&parent| parent < found.hierarchy.nodes.len());
        let rotation = DQuat::from_vec4(quaternion(own.rotation).normalize_or(glam::DVec4::W));
        let mut node = Node::new(&source.element.name, parent, (vector(own.scale), rotation, vector(own.translation)));
        if let Some(mesh) = source.mesh.as_deref().filter(|_| source.visible) {
            let clusters = mesh.skin_deformers.first().into_iter().flat_map(|skin| &skin.clusters);
            let joint = |cluster: &ufbx::SkinCluster| {
                Some((id(cluster.bone_node.as_deref()?), affine(cluster.geometry_to_bone)))
            };
            node.skin = clusters.map(joint).collect::<Option<_>>().unwrap_or_default();
            for part in &mesh.material_parts {
                let material = source.materials.get(part.index as usize).map(|material| &**material);
                let key = material.map_or(0, |material| material.element.typed_id as usize + 1);
                if let Some(material) = material {
                    found.materials.entry(key).or_insert_with(|| material::read(material, file, reader));
                }
                let (triangles, influences) =
                    triangles(mesh, part, material.and_then(material::uv_transform), node.skin.len(), reader);
                node.patches.push(Patch::new(triangles, key, influences, reader)?);
            }
        }
        found.hierarchy.nodes.push(node);
    }
    found.hierarchy.clips = clips(&scene, reader);
    Ok(found)
}

pub(super) fn dependencies(bytes: &[u8], file: &Location) -> Vec<Dependency> {
    let Ok(scene) = load(bytes, false) else { return Vec::new() };
    let apart = scene.textures.iter().filter(|texture| texture.has_file && texture.content.is_empty());
    apart.map(|texture| material::dependency(texture, file)).collect()
}

fn triangles(
    source: &ufbx::Mesh,
    part: &ufbx::MeshPart,
    uv_transform: Option<DAffine3>,
    joints: usize,
    reader: &mut Reader,
) -> (Mesh, Vec<Influence>) {
    let (mut mesh, mut influences, mut known, mut corners) = (Mesh::default(), Vec::new(), HashMap::new(), Vec::new());
    for &face in &part.face_indices {
        let count = ufbx::triangulate_face_vec(&mut corners, source, source.faces[face as usize]);
        for corner in corners.iter().take(3 * count as usize).map(|&corner| corner as usize) {
            let vertex = source.vertex_indices[corner] as usize;
            let normal = source.vertex_normal.exists.then(|| vector(source.vertex_normal[corner]).as_vec3());
            let uv = source.vertex_uv.exists.then(|| source.vertex_uv[corner]).map(|uv| {
                let uv = uv_transform.unwrap_or_default().transform_point3(dvec3(uv.x, uv.y, 0.0));
                DVec2::new(uv.x, 1.0 - uv.y).as_vec2()
            });
            let color = source.vertex_color.exists.then(|| source.vertex_color[corner]).map(|it| {
                let [red, green, blue] = [it.x, it.y, it.z].map(|channel| ecolor::linear_from_gamma(channel as f32));
                [red, green, blue, it.w as f32]
            });
            let bits = (
                normal.map(|it| it.to_array().map(f32::to_bits)),
                uv.map(|it: Vec2| it.to_array().map(f32::to_bits)),
                color.map(|it| it.map(f32::to_bits)),
            );
            let index = known.entry((vertex, bits)).or_insert_with(|| {
                mesh.positions.push(vector(source.vertices[vertex]).as_vec3());
                mesh.normals.extend(normal);
                mesh.uvs.extend(uv);
                mesh.colors.extend(color);
                influences.extend(
                    source.skin_deformers.first().filter(|_| joints > 0).map(|skin| influence(skin, vertex, reader)),
                );
                mesh.positions.len() as u32 - 1
            });
            mesh.indices.push(*index);
        }
    }
    (mesh, influences)
}

/// Of the four heaviest joints, which ufbx lists first.
fn influence(skin: &ufbx::SkinDeformer, vertex: usize, reader: &mut Reader) -> Influence {
    let weights = skin
        .vertices
        .get(vertex)
        .and_then(|own| skin.weights.get(own.weight_begin as usize..)?.get(..own.num_weights.min(4) as usize));
    let given = weights.unwrap_or_default().iter().map(|own| (own.cluster_index as usize, own.weight as f32));
    Influence::new(given, skin.clusters.len()).unwrap_or_else(|| {
        reader.warn(BAD_WEIGHTS.into());
        Influence::FIRST_JOINT
    })
}

fn clips(scene: &ufbx::Scene, reader: &mut Reader) -> Vec<Clip> {
    let (mut clips, mut keys) = (Vec::new(), 0);
    for stack in &scene.anim_stacks {
        let options = ufbx::BakeOpts {
            temp_allocator: allowance(),
            result_allocator: allowance(),
            trim_start_time: true,
            key_reduction_enabled: true,
            ..Default::default()
        };
        let Some(baked) = (keys <= MAX_KEYS).then(|| ufbx::bake_anim(scene, &stack.anim, options).ok()).flatten()
        else {
            reader.warn(TOO_MANY_KEYS.into());
            break;
        };
        let mut channels = Vec::new();
        for node in baked.nodes.iter().filter(|node| (node.typed_id as usize) < scene.nodes.len()) {
            let vectors = |keys: &[ufbx::BakedVec3]| -> (Vec<f32>, Vec<Vec4>) {
                keys.iter().map(|key| (key.time as f32, vector(key.value).as_vec3().extend(0.0))).unzip()
            };
            let rotations =
                node.rotation_keys.iter().map(|key| (key.time as f32, quaternion(key.value).as_vec4())).unzip();
            let all = [
                (Property::Translation, vectors(&node.translation_keys)),
                (Property::Rotation, rotations),
                (Property::Scale, vectors(&node.scale_keys)),
            ];
            for (property, (times, values)) in all {
                keys += times.len() as u64;
                channels.extend(Channel::new(node.typed_id as usize, property, Interpolation::Linear, &times, &values));
            }
        }
        // Exporters add an empty take to every file.
        clips.extend((!channels.is_empty()).then(|| Clip::new(stack.element.name.to_string(), channels)));
    }
    clips
}

fn id(node: &ufbx::Node) -> usize {
    node.element.typed_id as usize
}

fn vector(vector: ufbx::Vec3) -> DVec3 {
    dvec3(vector.x, vector.y, vector.z)
}

fn quaternion(rotation: ufbx::Quat) -> glam::DVec4 {
    dvec4(rotation.x, rotation.y, rotation.z, rotation.w)
}

fn affine(it: ufbx::Matrix) -> DAffine3 {
    DAffine3::from_cols_array(&[
        it.m00, it.m10, it.m20, it.m01, it.m11, it.m21, it.m02, it.m12, it.m22, it.m03, it.m13, it.m23,
    ])
}
