//! The viewport's materials in glTF's terms.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use gltf::json::texture::{CLAMP_TO_EDGE, LINEAR, LINEAR_MIPMAP_LINEAR, MIRRORED_REPEAT, NEAREST, REPEAT};
use image::ImageFormat;
use serde_json::{Value, json};

use super::buffer::{Buffer, Shared};
use super::images::ImageFiles;
use crate::models::{Alpha, Image, Map, Material, Slot, Texture, Wrap};

const TRANSMISSION: &str = "KHR_materials_transmission";

#[derive(Default)]
pub(super) struct Materials {
    pub materials: Shared,
    pub textures: Shared,
    pub samplers: Shared,
    pub images: Shared,
    pub extensions: BTreeSet<String>,
    /// `None`: images go into the buffer.
    pub files: Option<ImageFiles>,
    /// Each image is kept beside its index, so that its address stays its own. One that cannot be read has none.
    stored: HashMap<*const Image, (Arc<Image>, Option<usize>)>,
}

/// The shortest decimal that stands for it, so that a file's 0.8 stays 0.8.
fn short(number: f32) -> f64 {
    number.to_string().parse().unwrap_or_default()
}

impl Materials {
    /// As in the viewport, only a texture cuts holes.
    pub fn index(&mut self, material: &Material, buffer: &mut Buffer) -> usize {
        let (shading, mut color) =
            (&material.shading, material.linear_color().map(|channel| short(channel.clamp(0.0, 1.0))));
        if material.alpha != Alpha::Blend {
            color[3] = 1.0;
        }
        let name = match &material.texture {
            _ if !shading.name.is_empty() => shading.name.clone(),
            Some(texture) => texture.image.name.clone(),
            None => material.color.to_string(),
        };
        let mut own = json!({
            "name": name,
            "doubleSided": material.double_sided,
            "pbrMetallicRoughness": {"baseColorFactor": color, "metallicFactor": short(shading.metallic), "roughnessFactor": short(shading.roughness)},
        });
        if let Some(texture) = material.texture.as_ref().and_then(|texture| self.texture(texture, buffer)) {
            own["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": texture});
        }
        for ((keys, strength), map) in Slot::ALL.map(Slot::in_gltf).into_iter().zip(&shading.maps) {
            if let Some(info) = map.as_ref().and_then(|map| self.map(map, strength, buffer)) {
                *keys.iter().fold(&mut own, |within, key| &mut within[key]) = info;
            }
        }
        let has_holes = || material.texture.as_ref().is_some_and(|texture| texture.image.is_opaque() == Ok(false));
        match material.alpha {
            Alpha::Blend => own["alphaMode"] = "BLEND".into(),
            Alpha::Mask(cutoff) if cutoff > 0.0 && has_holes() => {
                own["alphaMode"] = "MASK".into();
                own["alphaCutoff"] = short(cutoff.min(1.0)).into();
            }
            Alpha::Mask(_) | Alpha::Opaque => {}
        }
        let strength = shading.emission.max_element();
        if strength > 0.0 {
            own["emissiveFactor"] = json!((shading.emission / strength.max(1.0)).to_array().map(short));
        }
        let extensions =
            if material.lit { self.extensions_of(material, buffer) } else { json!({"KHR_materials_unlit": {}}) };
        if let Some(used) = extensions.as_object().filter(|used| !used.is_empty()) {
            self.extensions.extend(used.keys().cloned());
            own["extensions"] = extensions;
        }
        self.materials.index(own)
    }

    fn extensions_of(&mut self, Material { shading, .. }: &Material, buffer: &mut Buffer) -> Value {
        let mut all = Value::Object(shading.extensions.clone());
        for ([extension, field], map) in &shading.extension_maps {
            if let Some(info) = self.map(map, Some("scale"), buffer) {
                all[extension][field] = info;
            }
        }
        if shading.glass > 0.0 || all.get(TRANSMISSION).is_some() {
            all[TRANSMISSION]["transmissionFactor"] = short(shading.glass).into();
        }
        if shading.emission.max_element() > 1.0 {
            all["KHR_materials_emissive_strength"]["emissiveStrength"] = short(shading.emission.max_element()).into();
        }
        all
    }

    fn map(&mut self, map: &Map, strength: Option<&str>, buffer: &mut Buffer) -> Option<Value> {
        let mut info = json!({"index": self.texture(&map.texture, buffer)?});
        if map.takes_second_uvs {
            info["texCoord"] = 1.into();
        }
        if let Some(key) = strength.filter(|_| map.strength != 1.0) {
            info[key] = short(if key == "scale" { map.strength } else { map.strength.clamp(0.0, 1.0) }).into();
        }
        Some(info)
    }

    fn texture(&mut self, texture: &Texture, buffer: &mut Buffer) -> Option<usize> {
        let image = self.image(&texture.image, buffer)?;
        let [across, down] = texture.wrap.map(|wrap| match wrap {
            Wrap::Repeat => REPEAT,
            Wrap::Mirror => MIRRORED_REPEAT,
            Wrap::Clamp => CLAMP_TO_EDGE,
        });
        let magnified = if texture.smooth { LINEAR } else { NEAREST };
        let sampler = self
            .samplers
            .index(json!({"magFilter": magnified, "minFilter": LINEAR_MIPMAP_LINEAR, "wrapS": across, "wrapT": down}));
        Some(self.textures.index(json!({"sampler": sampler, "source": image})))
    }

    fn image(&mut self, image: &Arc<Image>, buffer: &mut Buffer) -> Option<usize> {
        let mut store = || {
            let (bytes, format) = image.encoded().ok()?;
            Some(self.images.index(match &self.files {
                Some(files) => json!({"uri": files.uri(&image.name, if format == ImageFormat::Png { "png" } else { "jpg" }, &bytes)}),
                None => json!({"name": image.name, "bufferView": buffer.image(&bytes), "mimeType": format.to_mime_type()}),
            }))
        };
        self.stored.entry(Arc::as_ptr(image)).or_insert_with(|| (image.clone(), store())).1
    }
}
