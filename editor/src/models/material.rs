//! Materials in glTF's terms, whatever file they came from.

use std::sync::{Arc, LazyLock};

use chunkwright_core::mesh::Alpha;
use chunkwright_core::project::Color;
use glam::{Vec2, Vec3};

use super::Image;

#[derive(Clone, Debug)]
pub struct Material {
    pub color: Color,
    /// It lies on the mesh's first texture coordinates.
    pub texture: Option<Texture>,
    pub lit: bool,
    pub double_sided: bool,
    pub alpha: Alpha,
    pub shading: Arc<Shading>,
}

/// What most surfaces leave at its default, which is matt.
#[derive(Clone, Debug)]
pub struct Shading {
    pub name: String,
    /// The file's linear colour, of which [`Material::color`] keeps only eight bits.
    pub exact_color: Option<[f32; 4]>,
    pub metallic: f32,
    pub roughness: f32,
    /// The share of light that passes through.
    pub glass: f32,
    /// Linear, and possibly above 1.
    pub emission: Vec3,
    /// By [`Slot`].
    pub maps: [Option<Map>; 4],
    /// glTF's further extensions, such as a clear coat. They are written again, but not drawn.
    pub extensions: serde_json::Map<String, serde_json::Value>,
    /// The textures of those, by the names of the extension and of its field.
    pub extension_maps: Vec<([String; 2], Map)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Normal,
    /// Green is roughness, and blue metal.
    Metal,
    Occlusion,
    Emission,
}

#[derive(Clone, Debug)]
pub struct Map {
    pub texture: Texture,
    /// Of bumps and of occlusion.
    pub strength: f32,
    pub takes_second_uvs: bool,
}

/// An image, and how it is sampled.
#[derive(Clone, Debug)]
pub struct Texture {
    pub image: Arc<Image>,
    pub wrap: [Wrap; 2],
    /// Whether texels blend when magnified; pixel art turns it off.
    pub smooth: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

/// The address of an image, and how it is sampled.
pub type TextureKey = (usize, [Wrap; 2], bool);

/// All that decides how a material is drawn, but for its colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Drawing {
    texture: Option<TextureKey>,
    alpha: (bool, Option<u32>),
    sides: [bool; 2],
    factors: [u32; 6],
    maps: [Option<(TextureKey, u32, bool)>; 4],
}

impl Slot {
    pub const ALL: [Self; 4] = [Self::Normal, Self::Metal, Self::Occlusion, Self::Emission];

    /// The keys that lead to it in a glTF material, and that of its strength.
    pub fn in_gltf(self) -> (&'static [&'static str], Option<&'static str>) {
        match self {
            Self::Normal => (&["normalTexture"], Some("scale")),
            Self::Metal => (&["pbrMetallicRoughness", "metallicRoughnessTexture"], None),
            Self::Occlusion => (&["occlusionTexture"], Some("strength")),
            Self::Emission => (&["emissiveTexture"], None),
        }
    }
}

impl Default for Shading {
    fn default() -> Self {
        let (name, exact_color, emission, maps, extensions, extension_maps) = Default::default();
        Self {
            name,
            exact_color,
            metallic: 0.0,
            roughness: 1.0,
            glass: 0.0,
            emission,
            maps,
            extensions,
            extension_maps,
        }
    }
}

impl Shading {
    pub fn is_matt(&self) -> bool {
        (self.metallic, self.roughness, self.glass, self.emission) == (0.0, 1.0, 0.0, Vec3::ZERO) && !self.has_maps()
    }

    pub fn has_maps(&self) -> bool {
        self.maps.iter().any(Option::is_some)
    }
}

impl Default for Material {
    fn default() -> Self {
        static MATT: LazyLock<Arc<Shading>> = LazyLock::new(Arc::default);
        Self {
            color: Color::WHITE,
            texture: None,
            lit: true,
            double_sided: false,
            alpha: Alpha::Opaque,
            shading: MATT.clone(),
        }
    }
}

impl Material {
    /// An opaque, lit one, with a linear colour. Numbers outside their ranges become the nearest inside.
    pub(super) fn new(color: [f32; 4], texture: Option<Texture>, mut shading: Shading) -> Self {
        let within = |value: f32, most: f32| if value > 0.0 { value.min(most) } else { 0.0 };
        let color = color.map(|channel| within(channel, 1.0));
        (shading.exact_color, shading.emission) = (Some(color), shading.emission.map(|channel| within(channel, 1e6)));
        for share in [&mut shading.metallic, &mut shading.roughness, &mut shading.glass] {
            *share = within(*share, 1.0);
        }
        Self { color: from_linear(color), texture, shading: shading.into(), ..Self::default() }
    }

    /// As the file gave it, unless it has been tinted since.
    pub fn linear_color(&self) -> [f32; 4] {
        self.shading.exact_color.filter(|&exact| from_linear(exact) == self.color).unwrap_or(self.color.to_linear())
    }

    /// Whether what is behind shows through.
    pub fn blends(&self) -> bool {
        self.alpha == Alpha::Blend || self.lit && self.shading.glass > 0.0
    }

    /// Those that are drawn.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.texture.iter().chain(self.shading.maps.iter().flatten().map(|map| &map.texture))
    }

    /// Whether all its images are decoded. Those that are not are begun.
    pub fn is_ready(&self) -> bool {
        self.textures().filter(|texture| !texture.image.is_ready()).count() == 0
    }

    pub fn drawing(&self) -> Drawing {
        let Shading { metallic, roughness, glass, emission, ref maps, .. } = *self.shading;
        let cutoff = if let Alpha::Mask(cutoff) = self.alpha { Some(cutoff.to_bits()) } else { None };
        Drawing {
            texture: self.texture.as_ref().map(Texture::key),
            alpha: (self.alpha == Alpha::Blend, cutoff),
            sides: [self.lit, self.double_sided],
            factors: [metallic, roughness, glass, emission.x, emission.y, emission.z].map(f32::to_bits),
            maps: maps
                .each_ref()
                .map(|map| map.as_ref().map(|it| (it.texture.key(), it.strength.to_bits(), it.takes_second_uvs))),
        }
    }
}

impl From<Texture> for Map {
    fn from(texture: Texture) -> Self {
        Self { texture, strength: 1.0, takes_second_uvs: false }
    }
}

impl Texture {
    pub fn new(image: Arc<Image>, wrap: Wrap) -> Self {
        Self { image, wrap: [wrap; 2], smooth: true }
    }

    pub fn key(&self) -> TextureKey {
        (Arc::as_ptr(&self.image).addr(), self.wrap, self.smooth)
    }

    /// The colour of the texel nearest to those coordinates. It waits for the image to be decoded.
    pub fn color_at(&self, uv: Vec2) -> Color {
        let Ok(pixels) = self.image.pixels() else { return Color::WHITE };
        let texel = |at: f32, wrap: Wrap, size: u32| {
            let within = match wrap {
                Wrap::Repeat => at.rem_euclid(1.0),
                Wrap::Mirror => 1.0 - (at.rem_euclid(2.0) - 1.0).abs(),
                Wrap::Clamp => at,
            };
            ((within * size as f32) as u32).min(size.saturating_sub(1))
        };
        let (x, y) = (texel(uv.x, self.wrap[0], pixels.width()), texel(uv.y, self.wrap[1], pixels.height()));
        pixels.get_pixel_checked(x, y).map_or(Color::WHITE, |pixel| Color(pixel.0))
    }
}

/// The sRGB colour of linear red, green, blue and opacity.
pub(super) fn from_linear([red, green, blue, opacity]: [f32; 4]) -> Color {
    let [red, green, blue] = [red, green, blue].map(ecolor::gamma_u8_from_linear_f32);
    Color([red, green, blue, ecolor::linear_u8_from_linear_f32(opacity)])
}
