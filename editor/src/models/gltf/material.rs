//! Reads a material's base colour and texture.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};

use super::{Document, data_uri, dependency, item};
use crate::models::reader::Reader;
use crate::models::texture::{Sampling, decode, from_linear};
use crate::models::{Alpha, Material, Texture, Wrap};

/// A material, and how a mesh's coordinates map onto its texture.
#[derive(Clone, Default)]
pub(super) struct Painted {
    pub material: Material,
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

impl Document<'_> {
    pub(super) fn material(&self, index: Option<Index<json::Material>>, reader: &mut Reader) -> Painted {
        let Some(index) = index.map(|index| index.value()).filter(|&index| index < self.materials.len()) else {
            return Painted::default();
        };
        self.materials[index].get_or_init(|| self.read_material(&self.root.materials[index], reader)).clone()
    }

    fn read_material(&self, source: &json::Material, reader: &mut Reader) -> Painted {
        let extensions = source.extensions.as_ref();
        let metallic = &source.pbr_metallic_roughness;
        let (color, info) = match extensions.and_then(|all| all.pbr_specular_glossiness.as_ref()) {
            Some(glossy) => (glossy.diffuse_factor.0, glossy.diffuse_texture.as_ref()),
            None => (metallic.base_color_factor.0, metallic.base_color_texture.as_ref()),
        };
        let texture = info.and_then(|info| self.texture(info, reader).map_err(|warning| reader.warn(warning)).ok());
        let transform = info.and_then(|info| info.extensions.as_ref()?.texture_transform.as_ref());
        Painted {
            material: Material {
                color: from_linear(color),
                texture,
                lit: extensions.is_none_or(|all| all.unlit.is_none()),
                double_sided: source.double_sided,
                alpha: match source.alpha_mode {
                    Valid(AlphaMode::Mask) => Alpha::Mask(source.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0)),
                    Valid(AlphaMode::Blend) => Alpha::Blend,
                    _ => Alpha::Opaque,
                },
            },
            uv_set: transform.and_then(|own| own.tex_coord).or(info.map(|info| info.tex_coord)).unwrap_or(0),
            // V points down, so an anticlockwise turn of the coordinates has a negative angle.
            uv_transform: transform.map_or(Affine2::IDENTITY, |own| {
                Affine2::from_scale_angle_translation(Vec2::from(own.scale.0), -own.rotation.0, own.offset.0.into())
            }),
        }
    }

    fn texture(&self, info: &Info, reader: &mut Reader) -> Result<Arc<Texture>, String> {
        let embedded = |cause: String| format!("texture {} is left out: {cause}", info.index.value());
        let texture = item(&self.root.textures, info.index, "texture").map_err(embedded)?;
        let image = self.root.images.get(texture.source.value());
        let image = image.ok_or_else(|| embedded("it has no PNG or JPEG image".into()))?;
        let sampler = texture.sampler.and_then(|index| self.root.samplers.get(index.value()));
        let sampling = sampler.map_or_else(Sampling::default, |sampler| Sampling {
            wrap: [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
                Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
                Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
                _ => Wrap::Repeat,
            }),
            smooth: sampler.mag_filter != Some(Valid(MagFilter::Nearest)),
        });
        match (image.buffer_view, &image.uri) {
            (Some(view), _) => self.view(view).and_then(|bytes| decode(bytes, sampling)).map_err(embedded),
            (None, Some(uri)) => match data_uri(uri) {
                Some(bytes) => bytes.and_then(|bytes| decode(&bytes, sampling)).map_err(embedded),
                None => reader.dependent_texture(&dependency(uri, self.folder), sampling),
            },
            (None, None) => Err(embedded("its image has no data".into())),
        }
    }
}
