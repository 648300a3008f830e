//! The meshes and textures on the graphics card. Each is known by the address of its `Arc`.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use chunkwright_core::math::Bounds;
use chunkwright_core::mesh::Mesh;
use eframe::glow::{self, HasContext};
use image::RgbaImage;
use three_d::{
    Context, CpuTexture, ElementBuffer, Interpolation, Mipmap, Texture2D, TextureData, VertexBuffer, Wrapping,
};

use crate::models::{Image, Surface, Texture, TextureKey, Wrap};

/// What may come back, as a kind of chunk does in a run, stays for so many pictures without it.
const IDLE_PICTURES: u64 = 60;

pub struct GpuMesh {
    pub positions: VertexBuffer<[f32; 3]>,
    pub normals: VertexBuffer<[f32; 3]>,
    pub uvs: VertexBuffer<[f32; 2]>,
    pub second_uvs: Option<VertexBuffer<[f32; 2]>>,
    pub colors: VertexBuffer<[f32; 4]>,
    pub indices: ElementBuffer<u32>,
}

pub struct GpuTexture {
    pub texture: Texture2D,
    pub is_opaque: bool,
}

struct Kept<Source, Value> {
    /// Holds the address, so that nothing else can get it.
    source: Weak<Source>,
    value: Value,
    last_used: u64,
}

impl<Source, Value> Kept<Source, Value> {
    fn new(source: &Arc<Source>, value: Value) -> Self {
        Self { source: Arc::downgrade(source), value, last_used: 0 }
    }

    fn used(&mut self, picture: u64) -> &mut Value {
        self.last_used = picture;
        &mut self.value
    }

    fn is_wanted(&self, picture: u64) -> bool {
        self.source.strong_count() > 0 && self.last_used + IDLE_PICTURES >= picture
    }
}

/// A mesh is measured when it is first listed, and uploaded when it is first seen.
struct KnownMesh {
    bounds: Option<Bounds>,
    uploaded: Option<GpuMesh>,
}

pub struct Resources {
    context: Context,
    mipmap: Mipmap,
    picture: u64,
    meshes: HashMap<usize, Kept<Mesh, KnownMesh>>,
    textures: HashMap<TextureKey, Kept<Image, GpuTexture>>,
}

impl Resources {
    pub fn new(context: &Context, is_software: bool) -> Self {
        let mipmap = Mipmap { max_ratio: if is_software { 1 } else { 8 }, ..Mipmap::default() };
        Self { context: context.clone(), mipmap, picture: 0, meshes: HashMap::new(), textures: HashMap::new() }
    }

    /// `None` where the mesh has nothing to draw.
    pub fn bounds(&mut self, mesh: &Arc<Mesh>) -> Option<Bounds> {
        let measure = || {
            let (min, max) = mesh.positions.iter().fold((glam::Vec3::MAX, glam::Vec3::MIN), |(min, max), &position| {
                (min.min(position), max.max(position))
            });
            let bounds = (mesh.indices.len() >= 3).then(|| Bounds { min: min.into(), max: max.into() });
            Kept::new(mesh, KnownMesh { bounds, uploaded: None })
        };
        self.meshes.entry(Arc::as_ptr(mesh).addr()).or_insert_with(measure).used(self.picture).bounds
    }

    /// Puts its mesh on the card, and those of its images that are decoded. The mesh's [`bounds`](Self::bounds) were
    /// asked for before.
    pub fn upload(&mut self, Surface { mesh, material }: &Surface) {
        if let Some(known) = self.meshes.get_mut(&Arc::as_ptr(mesh).addr()) {
            known.value.uploaded.get_or_insert_with(|| upload_mesh(&self.context, mesh));
        }
        for texture in material.textures().filter(|texture| texture.image.is_ready()) {
            let Ok(pixels) = texture.image.pixels() else { continue };
            let upload = || Kept::new(&texture.image, upload_texture(&self.context, texture, pixels, self.mipmap));
            self.textures.entry(texture.key()).or_insert_with(upload).used(self.picture);
        }
    }

    pub fn mesh(&self, mesh: &Arc<Mesh>) -> Option<&GpuMesh> {
        self.meshes.get(&Arc::as_ptr(mesh).addr())?.value.uploaded.as_ref()
    }

    pub fn texture(&self, texture: &Texture) -> Option<&GpuTexture> {
        self.textures.get(&texture.key()).map(|kept| &kept.value)
    }

    /// Frees what is no longer drawn. Returns how many meshes stay on the card.
    pub fn finish_picture(&mut self) -> usize {
        self.meshes.retain(|_, kept| kept.is_wanted(self.picture));
        self.textures.retain(|_, kept| kept.is_wanted(self.picture));
        self.picture += 1;
        self.meshes.values().filter(|kept| kept.value.uploaded.is_some()).count()
    }
}

fn upload_mesh(context: &Context, mesh: &Mesh) -> GpuMesh {
    fn padded<T: Clone>(values: impl Iterator<Item = T>, count: usize, missing: T) -> Vec<T> {
        let mut values: Vec<T> = values.collect();
        values.resize(count, missing);
        values
    }
    let count = mesh.positions.len();
    let vectors = |vectors: &[glam::Vec3]| padded(vectors.iter().map(glam::Vec3::to_array), count, [0.0, 1.0, 0.0]);
    GpuMesh {
        positions: VertexBuffer::new_with_data(context, &vectors(&mesh.positions)),
        normals: VertexBuffer::new_with_data(context, &vectors(&mesh.normals)),
        uvs: VertexBuffer::new_with_data(context, &padded(mesh.uvs.iter().map(glam::Vec2::to_array), count, [0.0; 2])),
        second_uvs: (!mesh.second_uvs.is_empty()).then(|| {
            VertexBuffer::new_with_data(
                context,
                &padded(mesh.second_uvs.iter().map(glam::Vec2::to_array), count, [0.0; 2]),
            )
        }),
        colors: VertexBuffer::new_with_data(context, &padded(mesh.colors.iter().copied(), count, [1.0; 4])),
        indices: ElementBuffer::new_with_data(context, &mesh.indices),
    }
}

fn upload_texture(context: &Context, texture: &Texture, pixels: &RgbaImage, mipmap: Mipmap) -> GpuTexture {
    // SAFETY: the context is current while a picture is drawn, and this only reads from it.
    let largest = unsafe { context.get_parameter_i32(glow::MAX_TEXTURE_SIZE) }.max(1024) as u32;
    let (width, height) = (pixels.width().min(largest), pixels.height().min(largest));
    let shrunk = ((width, height) != pixels.dimensions()).then(|| image::imageops::thumbnail(pixels, width, height));
    let texels = shrunk.as_ref().unwrap_or(pixels).as_raw().as_chunks::<4>().0;
    let [wrap_s, wrap_t] = texture.wrap.map(|wrap| match wrap {
        Wrap::Repeat => Wrapping::Repeat,
        Wrap::Mirror => Wrapping::MirroredRepeat,
        Wrap::Clamp => Wrapping::ClampToEdge,
    });
    let described = CpuTexture {
        data: TextureData::RgbaU8(texels.to_vec()),
        width,
        height,
        mag_filter: if texture.smooth { Interpolation::Linear } else { Interpolation::Nearest },
        mipmap: Some(mipmap),
        wrap_s,
        wrap_t,
        ..CpuTexture::default()
    };
    GpuTexture { texture: Texture2D::new(context, &described), is_opaque: texture.image.is_opaque() != Ok(false) }
}

/// A grey pattern that tiles, for clouds and for the ground.
pub fn noise_texture(context: &Context) -> Texture2D {
    const SIZE: usize = 256;
    let lattice = |x: usize, y: usize, cells: usize| {
        let mixed = ((x % cells + (y % cells) * 977 + cells * 7919) as u32).wrapping_mul(0x9e37_79b9);
        ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 24) as f32
    };
    let octave = |x: usize, y: usize, cells: usize| {
        let cell = SIZE / cells;
        let [across, down] = [x, y].map(|at| (at % cell) as f32 / cell as f32).map(|t| t * t * (3.0 - 2.0 * t));
        let row = |y: usize| egui::lerp(lattice(x / cell, y, cells)..=lattice(x / cell + 1, y, cells), across);
        egui::lerp(row(y / cell)..=row(y / cell + 1), down)
    };
    let value = |x, y| 0.56 * octave(x, y, 8) + 0.27 * octave(x, y, 16) + 0.17 * octave(x, y, 64);
    let data = TextureData::RU8((0..SIZE * SIZE).map(|index| value(index % SIZE, index / SIZE) as u8).collect());
    let size = SIZE as u32;
    Texture2D::new(context, &CpuTexture { data, width: size, height: size, mipmap: None, ..CpuTexture::default() })
}
