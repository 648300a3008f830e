//! Images that repeat, with the mipmaps that Bevy's own loader does not make.

use bevy::asset::{AssetPath, LoadContext, RenderAssetUsages};
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use image::DynamicImage;

pub async fn load(path: &AssetPath<'_>, context: &mut LoadContext<'_>) -> Result<Handle<Image>> {
    let bytes = context.read_asset_bytes(path).await?;
    let mut level = DynamicImage::from(image::load_from_memory(&bytes)?.into_rgba8());
    let mut image = Image::from_dynamic(level.clone(), true, RenderAssetUsages::default());
    while level.width() > 1 || level.height() > 1 {
        level = level.thumbnail_exact((level.width() / 2).max(1), (level.height() / 2).max(1));
        image.data.get_or_insert_default().extend_from_slice(level.as_bytes());
        image.texture_descriptor.mip_level_count += 1;
    }
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat).set_anisotropic_filter(8);
    image.sampler = ImageSampler::Descriptor(sampler);
    Ok(context.add_labeled_asset(path.path().display().to_string(), image))
}
