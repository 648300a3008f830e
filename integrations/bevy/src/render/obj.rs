//! Fetches the files of an OBJ model for the core's reader. Only exports of the first release have any.

use bevy::asset::{AssetPath, LoadContext};
use bevy::math::Affine3A;
use bevy::prelude::*;
use chunkwright_core::obj;

use super::library::{Surface, beside};
use super::{alpha_mode, matte, mesh, texture};

pub async fn load(path: &AssetPath<'_>, context: &mut LoadContext<'_>) -> Result<Vec<Surface>> {
    let model = context.read_asset_bytes(path).await?;
    let label = |what: &str, number: usize| format!("{}/{what}{number}", path.path().display());
    let (mut defined, mut materials) = (Vec::new(), Vec::new());
    for name in obj::libraries(&model) {
        let library = beside(path, &obj::exported_path(&name));
        match context.read_asset_bytes(&library).await {
            Ok(bytes) => defined.extend(obj::materials(&bytes)),
            Err(error) => tracing::warn!("{path}: the materials in {name} are left out. {error}"),
        }
        for new in &defined[materials.len()..] {
            let material = material(new, &library, context).await;
            materials.push(context.add_labeled_asset(label("Material", materials.len()), material));
        }
    }
    let surface = |(number, surface): (usize, obj::Surface)| Surface {
        material: surface.material.map(|position| materials[position].clone()),
        mesh: context.add_labeled_asset(label("Mesh", number), mesh::from_core(&surface.mesh)),
        model_from_mesh: Affine3A::IDENTITY,
    };
    Ok(obj::surfaces(&model, &defined)?.into_iter().enumerate().map(surface).collect())
}

async fn material(source: &obj::Material, library: &AssetPath<'_>, context: &mut LoadContext<'_>) -> StandardMaterial {
    let mut material = StandardMaterial { alpha_mode: alpha_mode(source.alpha()), ..matte() };
    if let Some(obj::Map { path: name, clamps, .. }) = &source.color_map {
        let sampling = texture::Sampling { clamps: *clamps, is_crisp: false };
        match texture::load(&beside(library, &obj::exported_path(name)), sampling, texture::Encoding::Colors, context)
            .await
        {
            Ok(image) => material.base_color_texture = Some(image),
            Err(error) => tracing::warn!("{library}: {name} is left out. {error}"),
        }
    }
    if source.emission_map.is_none() {
        material.emissive = LinearRgba::from_f32_array_no_alpha(source.emission);
    }
    material.base_color = LinearRgba::from_f32_array(source.color(material.base_color_texture.is_some())).into();
    material
}
