//! OBJ files, for which Bevy has no loader.

use std::cell::RefCell;

use bevy::asset::{AssetPath, LoadContext};
use bevy::math::Affine3A;
use bevy::prelude::*;
use chunkwright_core::glam;

use super::library::{Surface, beside};
use super::{matte, mesh, texture};

pub async fn load(path: &AssetPath<'_>, context: &mut LoadContext<'_>) -> Result<Vec<Surface>> {
    let text = read_text(path, context).await?;
    let label = |what: &str, number: usize| format!("{}/{what}{number}", path.path().display());
    let (mut names, mut materials) = (String::new(), Vec::new());
    for library in text.lines().filter_map(|line| line.trim().strip_prefix("mtllib ")) {
        match read_library(&beside(path, library.trim()), context).await {
            Ok(definitions) => {
                for (name, material) in definitions {
                    names += &format!("newmtl {name}\n");
                    materials.push(context.add_labeled_asset(label("Material", materials.len()), material));
                }
            }
            Err(error) => tracing::warn!("{path}: the materials in {library} are left out. {error}"),
        }
    }
    // The parser cannot wait for files, so it is told the names of all the materials at its first request.
    let names = RefCell::new(names);
    let (objects, _) = tobj::load_obj_buf(&mut text.as_bytes(), &tobj::GPU_LOAD_OPTIONS, |_| {
        tobj::load_mtl_buf(&mut names.take().as_bytes())
    })?;
    let surface = |(number, object): (usize, tobj::Model)| Surface {
        material: object.mesh.material_id.and_then(|position| materials.get(position)).cloned(),
        mesh: context.add_labeled_asset(label("Mesh", number), convert(object.mesh)),
        model_from_mesh: Affine3A::IDENTITY,
    };
    Ok(objects.into_iter().filter(|object| !object.mesh.indices.is_empty()).enumerate().map(surface).collect())
}

async fn read_text(path: &AssetPath<'_>, context: &mut LoadContext<'_>) -> Result<String> {
    let bytes = context.read_asset_bytes(path).await?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())
}

async fn read_library(path: &AssetPath<'_>, context: &mut LoadContext<'_>) -> Result<Vec<(String, StandardMaterial)>> {
    let (definitions, _) = tobj::load_mtl_buf(&mut read_text(path, context).await?.as_bytes())?;
    let mut materials = Vec::new();
    for definition in definitions {
        let mut material = matte();
        if let Some(map) = &definition.diffuse_texture {
            match texture::load(&beside(path, map), context).await {
                Ok(image) => material.base_color_texture = Some(image),
                Err(error) => tracing::warn!("{path}: {map} is left out. {error}"),
            }
        }
        // As in the editor, an image replaces the colour, and an opacity of 0 is an exporter's slip.
        let [red, green, blue] =
            definition.diffuse.filter(|_| material.base_color_texture.is_none()).unwrap_or([1.0; 3]);
        let opacity = definition.dissolve.filter(|&opacity| opacity > 0.0).unwrap_or(1.0);
        material.base_color = Color::linear_rgba(red, green, blue, opacity);
        material.alpha_mode = if opacity < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque };
        materials.push((definition.name, material));
    }
    Ok(materials)
}

fn convert(source: tobj::Mesh) -> Mesh {
    let vectors = |numbers: &[f32]| Vec::from_iter(numbers.as_chunks::<3>().0.iter().copied().map(glam::Vec3::from));
    let linear = |color: glam::Vec3| Color::srgb_from_array(color.into()).to_linear().to_f32_array();
    let mut triangles = chunkwright_core::mesh::Mesh::default();
    triangles.positions = vectors(&source.positions);
    triangles.normals = vectors(&source.normals);
    triangles.uvs = source.texcoords.as_chunks::<2>().0.iter().map(|&[u, v]| glam::Vec2::new(u, 1.0 - v)).collect();
    triangles.colors = vectors(&source.vertex_color).into_iter().map(linear).collect();
    triangles.indices = source.indices;
    mesh::from_core(&triangles)
}
