//! Reads materials and their textures.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3};
use serde_json::Value;

use super::compression::index;
use super::{Document, data_uri, dependency, position};
use crate::models::reader::Reader;
use crate::models::{Alpha, Image, Map, Material, Shading, Slot, Texture, Wrap};

const GLOSSY: &str = "KHR_materials_pbrSpecularGlossiness";
const UNLIT: &str = "KHR_materials_unlit";
const STRENGTH: &str = "KHR_materials_emissive_strength";

/// A material, and how a primitive's texture coordinates become those of the mesh.
#[derive(Clone, Default)]
pub(super) struct Painted {
    pub material: Material,
    /// For the first and the second that it needs: which set of the file's, and its transform.
    pub uvs: Vec<(u64, Affine2)>,
}

fn number(json: &Value, absent: f32) -> f32 {
    json.as_f64().map(|number| number as f32).filter(|number| number.is_finite()).unwrap_or(absent)
}

fn numbers<const N: usize>(json: &Value, absent: f32) -> [f32; N] {
    std::array::from_fn(|position| number(&json[position], absent))
}

impl Document<'_> {
    pub(super) fn material(&self, position: Option<usize>, reader: &mut Reader) -> Painted {
        let Some(position) = position.filter(|&position| position < self.materials.len()) else {
            return Painted::default();
        };
        self.materials[position].get_or_init(|| self.read_material(&self.rest["materials"][position], reader)).clone()
    }

    fn read_material(&self, source: &Value, reader: &mut Reader) -> Painted {
        let (extensions, metal, mut uvs) = (&source["extensions"], &source["pbrMetallicRoughness"], Vec::new());
        let mut map = |info: &Value, strength: Option<&str>| self.map(info, strength, &mut uvs, reader);
        let (color, texture, metallic, roughness) = match extensions.get(GLOSSY) {
            Some(own) => (
                &own["diffuseFactor"],
                &own["diffuseTexture"],
                0.0,
                1.0 - number(&own["glossinessFactor"], 1.0)
                    * if own.get("specularGlossinessTexture").is_some() { 0.3 } else { 1.0 },
            ),
            None => (
                &metal["baseColorFactor"],
                &metal["baseColorTexture"],
                number(&metal["metallicFactor"], 1.0),
                number(&metal["roughnessFactor"], 1.0),
            ),
        };
        let texture = map(texture, None).map(|map| map.texture);
        let info = |slot: Slot| slot.in_gltf().0.iter().fold(source, |within, key| &within[key]);
        let maps = Slot::ALL.map(|slot| map(info(slot), slot.in_gltf().1));
        // Without its map, a sign would glow all over.
        let glows = maps[Slot::Emission as usize].is_some() || info(Slot::Emission).is_null();
        let strength = if glows { number(&extensions[STRENGTH]["emissiveStrength"], 1.0) } else { 0.0 };
        let mut shading = Shading {
            name: source["name"].as_str().unwrap_or_default().into(),
            metallic,
            roughness,
            glass: number(&extensions["KHR_materials_transmission"]["transmissionFactor"], 0.0),
            emission: Vec3::from(numbers(&source["emissiveFactor"], 0.0)) * strength,
            maps,
            ..Shading::default()
        };
        let is_kept = |name: &str| name.starts_with("KHR_materials_") && ![GLOSSY, UNLIT, STRENGTH].contains(&name);
        for (name, extension) in extensions.as_object().into_iter().flatten().filter(|(name, _)| is_kept(name)) {
            let mut fields = extension.as_object().cloned().unwrap_or_default();
            for (key, info) in fields.iter().filter(|(key, _)| key.ends_with("Texture")) {
                shading.extension_maps.extend(map(info, Some("scale")).map(|map| ([name.clone(), key.clone()], map)));
            }
            fields.retain(|key, _| !key.ends_with("Texture") && key != "extensions");
            shading.extensions.insert(name.clone(), fields.into());
        }
        let material = Material {
            lit: extensions.get(UNLIT).is_none(),
            double_sided: source["doubleSided"] == true,
            alpha: match source["alphaMode"].as_str() {
                Some("MASK") => Alpha::Mask(number(&source["alphaCutoff"], 0.5)),
                Some("BLEND") => Alpha::Blend,
                _ => Alpha::Opaque,
            },
            ..Material::new(numbers(color, 1.0), texture, shading)
        };
        Painted { material, uvs }
    }

    fn map(
        &self,
        info: &Value,
        strength: Option<&str>,
        uvs: &mut Vec<(u64, Affine2)>,
        reader: &mut Reader,
    ) -> Option<Map> {
        let texture = self.texture(position(&info["index"])?, reader)?;
        let own = &info["extensions"]["KHR_texture_transform"];
        let (scale, offset) = (Vec2::from(numbers(&own["scale"], 1.0)), Vec2::from(numbers(&own["offset"], 0.0)));
        // V points down, so an anticlockwise turn of the coordinates has a negative angle.
        let transform = Affine2::from_scale_angle_translation(scale, -number(&own["rotation"], 0.0), offset);
        let wanted = (own["texCoord"].as_u64().or(info["texCoord"].as_u64()).unwrap_or(0), transform);
        match uvs.len() {
            _ if uvs.contains(&wanted) => {}
            0 | 1 => uvs.push(wanted),
            _ => reader.warn("a material's maps lie in more than two ways, so some are misplaced".into()),
        }
        let strength = strength.map_or(1.0, |key| number(&info[key], 1.0));
        Some(Map { texture, strength, takes_second_uvs: uvs.get(1) == Some(&wanted) })
    }

    fn texture(&self, number: usize, reader: &mut Reader) -> Option<Texture> {
        let texture = &self.rest["textures"][number];
        let source = position(&texture["source"]).or(position(&texture["extensions"]["EXT_texture_webp"]["source"]));
        let image = self.image(&self.rest["images"][source.unwrap_or(usize::MAX)], number, reader)?;
        reader.is_unusual |= !image.is_plain();
        let sampler = &self.rest["samplers"][position(&texture["sampler"]).unwrap_or(usize::MAX)];
        let wrap = ["wrapS", "wrapT"].map(|key| match sampler[key].as_u64().map(|mode| mode as u32) {
            Some(gltf::json::texture::CLAMP_TO_EDGE) => Wrap::Clamp,
            Some(gltf::json::texture::MIRRORED_REPEAT) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        Some(Texture { image, wrap, smooth: sampler["magFilter"] != gltf::json::texture::NEAREST })
    }

    fn image(&self, image: &Value, texture: usize, reader: &mut Reader) -> Option<Arc<Image>> {
        let embedded = |bytes: &[u8]| Image::embedded(image["name"].as_str().unwrap_or("image"), bytes);
        let read = match (image.get("bufferView"), image["uri"].as_str()) {
            (Some(view), _) => self.view(index(view)).and_then(embedded),
            (None, Some(uri)) => match data_uri(uri) {
                Some(bytes) => bytes.and_then(|bytes| embedded(&bytes)),
                None => return reader.dependent_image(&dependency(uri, self.folder)),
            },
            (None, None) => Err("it has no PNG, JPEG or WebP image".into()),
        };
        read.map_err(|cause| reader.warn(format!("texture {texture} is left out: {cause}"))).ok()
    }
}
