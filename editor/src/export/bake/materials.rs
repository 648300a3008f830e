//! The viewport's materials in glTF's terms.

use std::collections::HashMap;
use std::sync::Arc;

use image::RgbaImage;
use serde_json::json;

use super::Error;
use super::buffer::{Buffer, Shared};
use crate::models::{Alpha, Material, Texture, Wrap};

pub(super) const UNLIT: &str = "KHR_materials_unlit";

const NEAREST: u32 = 9728;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const REPEAT: u32 = 10497;
const CLAMP_TO_EDGE: u32 = 33071;
const MIRRORED_REPEAT: u32 = 33648;

#[derive(Default)]
pub(super) struct Materials {
    pub materials: Shared,
    pub textures: Shared,
    pub samplers: Shared,
    pub images: Shared,
    pub has_unlit: bool,
    /// Each image is kept beside what is known of it, so that its address stays its own.
    stored: HashMap<*const RgbaImage, (Arc<RgbaImage>, StoredImage)>,
}

#[derive(Clone, Copy)]
struct StoredImage {
    index: usize,
    is_opaque: bool,
}

impl Materials {
    /// Surfaces are matt, as in the viewport. There too, only a texture cuts holes.
    pub fn index(&mut self, material: &Material, buffer: &mut Buffer) -> Result<usize, Error> {
        let mut color = material.color.to_linear().map(|channel| f64::from(channel).clamp(0.0, 1.0));
        if material.alpha != Alpha::Blend {
            color[3] = 1.0;
        }
        let mut own = json!({
            "name": material.color.to_string(),
            "doubleSided": material.double_sided,
            "pbrMetallicRoughness": {"baseColorFactor": color, "metallicFactor": 0, "roughnessFactor": 1},
        });
        let mut has_holes = false;
        if let Some(texture) = &material.texture {
            let image = self.image(&texture.image, buffer)?;
            own["name"] = format!("{} image {}", material.color, image.index).into();
            own["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": self.texture(texture, image.index)});
            has_holes = !image.is_opaque;
        }
        match material.alpha {
            Alpha::Blend => own["alphaMode"] = "BLEND".into(),
            Alpha::Mask(cutoff) if has_holes && cutoff > 0.0 => {
                own["alphaMode"] = "MASK".into();
                own["alphaCutoff"] = cutoff.min(1.0).into();
            }
            Alpha::Mask(_) | Alpha::Opaque => {}
        }
        if !material.lit {
            own["extensions"][UNLIT] = json!({});
            self.has_unlit = true;
        }
        Ok(self.materials.index(own))
    }

    fn texture(&mut self, texture: &Texture, image: usize) -> usize {
        let [across, down] = texture.wrap.map(|wrap| match wrap {
            Wrap::Repeat => REPEAT,
            Wrap::Mirror => MIRRORED_REPEAT,
            Wrap::Clamp => CLAMP_TO_EDGE,
        });
        let magnified = if texture.smooth { LINEAR } else { NEAREST };
        let sampler = self
            .samplers
            .index(json!({"magFilter": magnified, "minFilter": LINEAR_MIPMAP_LINEAR, "wrapS": across, "wrapT": down}));
        self.textures.index(json!({"sampler": sampler, "source": image}))
    }

    fn image(&mut self, image: &Arc<RgbaImage>, buffer: &mut Buffer) -> Result<StoredImage, Error> {
        if let Some((_, stored)) = self.stored.get(&Arc::as_ptr(image)) {
            return Ok(*stored);
        }
        let png = crate::export::png(&**image)?;
        let index = self.images.index(json!({"bufferView": buffer.image(&png), "mimeType": "image/png"}));
        let stored = StoredImage { index, is_opaque: image.pixels().all(|pixel| pixel[3] == u8::MAX) };
        self.stored.insert(Arc::as_ptr(image), (image.clone(), stored));
        Ok(stored)
    }
}
