//! Terrain and tiles.

use std::ffi::c_char;
use std::sync::{Mutex, PoisonError};

use chunkwright_core::glam::DVec2;
use chunkwright_core::project::{AssetPath, Covering};

use super::{call, export, handles, keep, keep_text, list, place, run, text};
use crate::{EventKind, Placed, Result, Vector, World};

/// Indexed triangles of one material, anticlockwise seen from above. An array that it lacks is null.
#[repr(C)]
pub struct Triangles {
    /// Three numbers for each vertex.
    pub positions: *const f32,
    pub normals: *const f32,
    /// Two for each vertex.
    pub uvs: *const f32,
    /// Linear red, green, blue and opacity for each vertex.
    pub colors: *const f32,
    pub indices: *const u32,
    pub vertex_count: u32,
    pub index_count: u32,
    /// Its index among the world's materials.
    pub material: u32,
    /// 1 where it is blended over the surfaces before it. Draw it also where its depth equals theirs.
    pub is_blended: u32,
}

/// A square of terrain or of tiles. Its surfaces, chunks and props are relative to `origin`.
#[repr(C)]
pub struct WorldBlock {
    pub origin: Vector,
    /// `Shown`, `Moved` or `Hidden`. Only one that is shown has contents.
    pub kind: EventKind,
    /// Names it from when it is shown until it is hidden.
    pub id: u32,
    pub surface_count: u32,
    pub placed_count: u32,
    pub surfaces: *const Triangles,
    pub placed: *const Placed,
    /// 1 for the coarse ground towards the horizon, which needs no collider.
    pub is_far: u32,
}

/// What a surface is drawn with. An image is a file beside the export, or the empty text.
#[repr(C)]
pub struct WorldMaterial {
    pub metallic: f64,
    pub roughness: f64,
    /// 0xRRGGBBAA in sRGB. It multiplies the texture and the vertices' colours.
    pub color: u32,
    /// Likewise, and 0 for none.
    pub glow: u32,
    pub is_lit: u32,
    /// 1 for sharp texels.
    pub is_crisp: u32,
    pub texture: *const c_char,
    pub normal_map: *const c_char,
    /// Roughness in green, and metal in blue.
    pub metal_map: *const c_char,
    pub occlusion_map: *const c_char,
    pub glow_map: *const c_char,
}

fn with<T>(world: i32, work: impl FnOnce(&mut World) -> Result<T>) -> Result<T> {
    work(&mut handles::get::<Mutex<World>>(world, "world")?.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Returns the handle of a world of that `CwWorldKind`. `set` and `seed` count only for tiles, and a large grid takes seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_world_open(export_handle: i32, kind: u32, set: *const c_char, seed: u64) -> i32 {
    call(|| {
        // SAFETY: it is null or valid.
        let set = unsafe { text(set) }?;
        handles::add(Mutex::new(World::open(&*export::find(export_handle)?, kind.try_into()?, set, seed)?))
    })
}

/// A frame. Builds up to `budget` blocks of each sort around a point, and gives what has changed: nothing, once all is
/// there. With a run in the place of 0, the ground is fitted to its chunks, and positions are relative to its origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_world_follow(
    world: i32,
    run: i32,
    x: f64,
    z: f64,
    budget: u32,
    blocks: *mut *const WorldBlock,
) -> i32 {
    let follow = |world: &mut World| match run {
        0 => world.follow(DVec2::new(x, z), None, budget),
        _ => run::with(run, |game| world.follow(DVec2::new(x, z), Some(&game.track), budget)),
    };
    // SAFETY: it is null or valid.
    call(|| unsafe { list(blocks, || Ok(with(world, follow)?.into_iter().map(block).collect())) })
}

/// Gives the materials of its surfaces. The last is the water's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_world_materials(world: i32, materials: *mut *const WorldMaterial) -> i32 {
    let all = |world: &mut World| {
        let is_lit = world.ground().is_some_and(|ground| ground.terrain().surface.lit);
        Ok(world.coverings().iter().map(|covering| material(covering, is_lit)).collect())
    };
    // SAFETY: it is null or valid.
    call(|| unsafe { list(materials, || with(world, all)) })
}

/// Gives the ground's height at a point, which need not have been built.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_world_height(world: i32, x: f64, z: f64, height: *mut f64) -> i32 {
    call(|| {
        // SAFETY: it is null or valid.
        unsafe { place(height) }?.write(with(world, |world| world.height_at(DVec2::new(x, z)))?);
        Ok(0)
    })
}

fn block(crate::Block { kind, id, is_far, origin, surfaces, placed }: crate::Block) -> WorldBlock {
    let (surface_count, placed_count) = (surfaces.len() as u32, placed.len() as u32);
    let (surfaces, placed) = (keep(surfaces.iter().map(triangles).collect()), keep(placed));
    WorldBlock { origin: origin.into(), kind, id, surface_count, placed_count, surfaces, placed, is_far: is_far.into() }
}

fn triangles(crate::Surface { mesh, material, is_blended }: &crate::Surface) -> Triangles {
    fn kept<T: Clone + 'static, Number>(items: &[T]) -> *const Number {
        if items.is_empty() { std::ptr::null() } else { keep(items.to_vec()).cast() }
    }
    Triangles {
        positions: kept(&mesh.positions),
        normals: kept(&mesh.normals),
        uvs: kept(&mesh.uvs),
        colors: kept(&mesh.colors),
        indices: kept(&mesh.indices),
        vertex_count: mesh.positions.len() as u32,
        index_count: mesh.indices.len() as u32,
        material: *material as u32,
        is_blended: (*is_blended).into(),
    }
}

fn material(Covering { color, texture, material, .. }: &Covering, is_lit: bool) -> WorldMaterial {
    let path = |path: &Option<AssetPath>| keep_text(path.as_ref().map_or("", AssetPath::as_str));
    let [metallic, roughness] = material.metallic_roughness();
    WorldMaterial {
        metallic: metallic.unwrap_or(0.0),
        roughness: roughness.unwrap_or(1.0),
        color: u32::from_be_bytes(color.0),
        glow: material.emission().map_or(0, |glow| u32::from_be_bytes(glow.0)),
        is_lit: is_lit.into(),
        is_crisp: material.crisp.into(),
        texture: path(texture),
        normal_map: path(&material.normal_map),
        metal_map: path(&material.metal_map),
        occlusion_map: path(&material.occlusion_map),
        glow_map: path(&material.glow_map),
    }
}
