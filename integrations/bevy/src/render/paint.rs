//! What a part does to the material of a surface.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy::render::render_resource::Face;
use chunkwright_core::mesh::{Alpha, Finish, PlacedPart};
use chunkwright_core::project;

use super::library::Library;
use super::texture::{Encoding, Sampling};
use super::{alpha_mode, color, matte};

/// The materials that have been made for the present export.
#[derive(Resource, Default)]
pub struct Paints(HashMap<(Option<AssetId<StandardMaterial>>, Paint), Handle<StandardMaterial>>);

#[derive(PartialEq, Eq, Hash)]
struct Paint {
    colors: (project::Color, Option<project::Color>),
    images: (Option<project::AssetPath>, [Option<project::AssetPath>; 4], Sampling),
    shares: [Option<u64>; 3],
    lit: bool,
    culled: Face,
}

impl Paints {
    /// `culled` is the side that is not drawn, unless the material is double-sided.
    pub fn get(
        &mut self,
        (materials, library): (&mut Assets<StandardMaterial>, &Library),
        own: Option<&Handle<StandardMaterial>>,
        part: &PlacedPart,
        culled: Face,
    ) -> Handle<StandardMaterial> {
        let (settings, sampling) = (&part.material, Sampling::of(part));
        let maps =
            [&settings.normal_map, &settings.metal_map, &settings.occlusion_map, &settings.glow_map].map(Clone::clone);
        let paint = Paint {
            colors: (part.color, settings.glow),
            images: (part.texture.clone(), maps, sampling),
            shares: [settings.metallic, settings.roughness, settings.glass].map(|share| share.map(f64::to_bits)),
            lit: part.lit,
            culled,
        };
        let known = self.0.entry((own.map(Handle::id), paint)).or_insert_with(|| {
            let mut material = own.and_then(|own| materials.get(own)).cloned().unwrap_or_else(matte);
            let texture = library.image(part.texture.as_ref(), sampling, Encoding::Colors);
            let finish = part.finish(finish_of(&material), texture.is_some());
            material.base_color = color(finish.color).into();
            (material.unlit, material.alpha_mode) = (!finish.lit, alpha_mode(finish.alpha));
            material.base_color_texture = texture.or(material.base_color_texture);
            material.cull_mode = material.cull_mode.and(Some(culled));
            apply(&mut material, settings, sampling, library);
            materials.add(material)
        });
        known.clone()
    }
}

/// Gives it what the designer has set.
pub fn apply(material: &mut StandardMaterial, settings: &project::Material, sampling: Sampling, library: &Library) {
    let [metallic, roughness] = settings.metallic_roughness();
    for (own, given) in [
        (&mut material.metallic, metallic),
        (&mut material.perceptual_roughness, roughness),
        (&mut material.specular_transmission, settings.glass),
    ] {
        *own = given.map_or(*own, |given| given as f32);
    }
    if roughness.is_some() {
        material.reflectance = StandardMaterial::default().reflectance;
    }
    material.emissive = settings.emission().map_or(material.emissive, color);
    for (own, path, encoding) in [
        (&mut material.normal_map_texture, &settings.normal_map, Encoding::Numbers),
        (&mut material.metallic_roughness_texture, &settings.metal_map, Encoding::Numbers),
        (&mut material.occlusion_texture, &settings.occlusion_map, Encoding::Numbers),
        (&mut material.emissive_texture, &settings.glow_map, Encoding::Colors),
    ] {
        *own = library.image(path.as_ref(), sampling, encoding).or(own.take());
    }
}

fn finish_of(material: &StandardMaterial) -> Finish {
    let alpha = match material.alpha_mode {
        AlphaMode::Opaque => Alpha::Opaque,
        AlphaMode::Mask(cutoff) => Alpha::Mask(cutoff),
        _ => Alpha::Blend,
    };
    Finish::new(project::Color(material.base_color.to_srgba().to_u8_array()), !material.unlit, alpha)
}
