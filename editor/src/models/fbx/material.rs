//! An FBX material, from what ufbx makes of the many kinds that there are.

use std::sync::Arc;

use glam::{DAffine3, Vec3, dvec3};
use ufbx::MaterialMap;

use crate::models::reader::Reader;
use crate::models::{Alpha, Dependency, Image, Location, Map, Material, Shading, Texture, Wrap};

fn file_of(map: &MaterialMap) -> Option<&ufbx::Texture> {
    map.texture.as_ref()?.file_textures.first().map(|texture| &**texture)
}

/// That of its colours, which all its maps then share.
pub(super) fn uv_transform(source: &ufbx::Material) -> Option<DAffine3> {
    file_of(&source.pbr.base_color)
        .filter(|texture| texture.has_uv_transform)
        .map(|texture| super::affine(texture.texture_to_uv))
}

pub(super) fn dependency(texture: &ufbx::Texture, model: &Location) -> Dependency {
    let names = [&texture.relative_filename, &texture.absolute_filename];
    let named =
        Dependency::named(names.into_iter().find(|name| !name.is_empty()).map_or("", |name| name), &model.folder());
    // Programs unpack a model's images into a folder that is named after it.
    let [stem, name] = [model.path().file_stem(), named.path.file_name()].map(|it| it.unwrap_or_default().display());
    let unpacked = Dependency::named(&format!("{stem}.fbm/{name}"), &model.folder());
    if named.source.find().is_none() && unpacked.source.find().is_some() { unpacked } else { named }
}

fn image(map: &MaterialMap, model: &Location, reader: &mut Reader) -> Option<Arc<Image>> {
    let texture = file_of(map)?;
    let file = dependency(texture, model);
    if texture.content.is_empty() {
        return reader.dependent_image(&file);
    }
    let embedded = Image::embedded(&file.path.file_stem().unwrap_or_default().to_string_lossy(), &texture.content);
    embedded.map_err(|cause| reader.warn(format!("the texture {} is left out: {cause}", file.path.display()))).ok()
}

pub(super) fn read(source: &ufbx::Material, model: &Location, reader: &mut Reader) -> Material {
    let maps = &source.pbr;
    let mut read = |map| image(map, model, reader);
    let number = |map: &MaterialMap, absent: f32| if map.has_value { map.value_vec4.x as f32 } else { absent };
    let color = |map: &MaterialMap| {
        map.has_value.then(|| dvec3(map.value_vec4.x, map.value_vec4.y, map.value_vec4.z).as_vec3())
    };
    let clamps = file_of(&maps.base_color)
        .is_some_and(|it| (it.wrap_u, it.wrap_v) == (ufbx::WrapMode::Clamp, ufbx::WrapMode::Clamp));
    let sampled = |image| Texture::new(image, if clamps { Wrap::Clamp } else { Wrap::Repeat });
    let [colors, glow, roughness, metal] =
        [&maps.base_color, &maps.emission_color, &maps.roughness, &maps.metalness].map(&mut read);
    // Beside an image, exporters leave whatever value the material had before.
    let base = color(&maps.base_color).filter(|_| colors.is_none()).unwrap_or(Vec3::ONE);
    let emission = if glow.is_some() {
        Vec3::ONE
    } else {
        color(&maps.emission_color).unwrap_or_default() * number(&maps.emission_factor, 1.0)
    };
    let holes = read(&maps.opacity).or_else(|| read(&source.fbx.transparency_color));
    let opacity = Some(number(&maps.opacity, 1.0)).filter(|&opacity| opacity > 0.0 && holes.is_none()).unwrap_or(1.0);
    let bumps = read(&maps.normal_map).or_else(|| read(&source.fbx.bump)).and_then(Image::bumps);
    let shading = Shading {
        name: source.element.name.to_string(),
        metallic: if metal.is_some() { 1.0 } else { number(&maps.metalness, 0.0) },
        roughness: if roughness.is_some() { 1.0 } else { number(&maps.roughness, 1.0) },
        emission,
        maps: [bumps, Image::packed(None, &[(1, roughness), (2, metal)]), read(&maps.ambient_occlusion), glow]
            .map(|image| image.map(sampled).map(Map::from)),
        ..Shading::default()
    };
    let alpha = match holes {
        _ if opacity < 1.0 => Alpha::Blend,
        Some(_) => Alpha::Mask(0.5),
        None => Alpha::Opaque,
    };
    Material {
        alpha,
        ..Material::new(base.extend(opacity).into(), Image::packed(colors, &[(3, holes)]).map(sampled), shading)
    }
}
