//! Decodes images, and converts between the two ways to write a colour.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

use chunkwright_core::project::Color;

use super::{Texture, Wrap};

#[derive(Clone, Copy)]
pub(super) struct Sampling {
    pub wrap: [Wrap; 2],
    pub smooth: bool,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { wrap: [Wrap::Repeat; 2], smooth: true }
    }
}

/// Equal images come back as one texture, so a kit of 200 models holds its atlas once.
pub(super) fn decode(bytes: &[u8], sampling: Sampling) -> Result<Arc<Texture>, String> {
    static IN_USE: LazyLock<Mutex<HashMap<u64, Weak<Texture>>>> = LazyLock::new(Mutex::default);
    let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);

    let mut hasher = DefaultHasher::new();
    (bytes, sampling.wrap.map(|wrap| wrap as u8), sampling.smooth).hash(&mut hasher);
    let key = hasher.finish();
    if let Some(texture) = in_use().get(&key).and_then(Weak::upgrade) {
        return Ok(texture);
    }
    let image = image::load_from_memory(bytes).map_err(|error| match error {
        image::ImageError::Unsupported(_) => "it is not a PNG or JPEG image".to_owned(),
        image::ImageError::Limits(_) => "the image is over the limit of 512 MiB once unpacked".to_owned(),
        _ => "the image is damaged or cut short".to_owned(),
    })?;
    let texture =
        Arc::new(Texture { image: Arc::new(image.into_rgba8()), wrap: sampling.wrap, smooth: sampling.smooth });
    let mut in_use = in_use();
    in_use.retain(|_, texture| texture.strong_count() > 0);
    in_use.insert(key, Arc::downgrade(&texture));
    Ok(texture)
}

/// The sRGB colour of linear red, green, blue and opacity.
pub(super) fn from_linear([red, green, blue, opacity]: [f32; 4]) -> Color {
    let [red, green, blue] = [red, green, blue].map(ecolor::gamma_u8_from_linear_f32);
    Color([red, green, blue, ecolor::linear_u8_from_linear_f32(opacity)])
}

impl Texture {
    /// The colour of the texel nearest to those coordinates.
    pub fn color_at(&self, uv: glam::Vec2) -> Color {
        let texel = |at: f32, wrap: Wrap, size: u32| {
            let within = match wrap {
                Wrap::Repeat => at.rem_euclid(1.0),
                Wrap::Mirror => 1.0 - (at.rem_euclid(2.0) - 1.0).abs(),
                Wrap::Clamp => at,
            };
            ((within * size as f32) as u32).min(size.saturating_sub(1))
        };
        let (x, y) = (texel(uv.x, self.wrap[0], self.image.width()), texel(uv.y, self.wrap[1], self.image.height()));
        self.image.get_pixel_checked(x, y).map_or(Color::WHITE, |pixel| Color(pixel.0))
    }
}

impl super::Surface {
    /// The unlit colour at a point of a triangle, given as a weight for each corner.
    pub fn color_at(&self, triangle: usize, weights: [f32; 3]) -> Color {
        let corners = self.mesh.indices[triangle * 3..][..3].iter().map(|&index| index as usize).zip(weights);
        let mut color = self.material.color;
        if let Some(texture) = self.material.texture.as_ref().filter(|_| !self.mesh.uvs.is_empty()) {
            color = color.tinted(texture.color_at(corners.clone().map(|(at, share)| self.mesh.uvs[at] * share).sum()));
        }
        if !self.mesh.colors.is_empty() {
            let mixed: glam::Vec4 = corners.map(|(at, share)| glam::Vec4::from(self.mesh.colors[at]) * share).sum();
            color = color.tinted(from_linear(mixed.to_array()));
        }
        color
    }
}
