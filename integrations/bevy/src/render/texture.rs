//! Images, with the mipmaps that Bevy's own loader does not make.

use bevy::asset::{AssetPath, LoadContext, RenderAssetUsages};
use bevy::image::{ImageAddressMode, ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use chunkwright_core::mesh::PlacedPart;
use image::DynamicImage;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampling {
    pub clamps: bool,
    pub is_crisp: bool,
}

/// What the texels are: sRGB, or linear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    Colors,
    Numbers,
}

impl Sampling {
    pub fn of(part: &PlacedPart) -> Self {
        Self { clamps: part.is_sprite, is_crisp: part.material.crisp }
    }
}

pub async fn load(
    path: &AssetPath<'_>,
    sampling: Sampling,
    encoding: Encoding,
    context: &mut LoadContext<'_>,
) -> Result<Handle<Image>> {
    let bytes = context.read_asset_bytes(path).await?;
    let mut level = DynamicImage::from(image::load_from_memory(&bytes)?.into_rgba8());
    let mut image = Image::from_dynamic(level.clone(), encoding == Encoding::Colors, RenderAssetUsages::default());
    while level.width() > 1 || level.height() > 1 {
        level = level.thumbnail_exact((level.width() / 2).max(1), (level.height() / 2).max(1));
        image.data.get_or_insert_default().extend_from_slice(level.as_bytes());
        image.texture_descriptor.mip_level_count += 1;
    }
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(if sampling.clamps { ImageAddressMode::ClampToEdge } else { ImageAddressMode::Repeat });
    if sampling.is_crisp {
        sampler.mag_filter = ImageFilterMode::Nearest;
    } else {
        sampler.set_anisotropic_filter(8);
    }
    image.sampler = ImageSampler::Descriptor(sampler);
    Ok(context.add_labeled_asset(format!("{} {sampling:?} {encoding:?}", path.path().display()), image))
}
