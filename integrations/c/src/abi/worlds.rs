//! Terrain and tiles, in unshifted world coordinates.

use std::ffi::c_char;
use std::sync::Arc;

use chunkwright_core::glam::{DVec2, DVec3, I64Vec2};
use chunkwright_core::math;
use chunkwright_core::mesh::Mesh;
use chunkwright_core::registry::Registry;
use chunkwright_core::stream::Coord;
use chunkwright_core::terrain::Ground;
use chunkwright_core::tiles::{Grid, Rules, World, solve};

use super::{call, export, handles, keep, list, place, text};
use crate::export::split;
use crate::{Error, Pose, Result, Vector};

/// A chunk or a prop, and where it goes.
#[repr(C)]
pub struct Placed {
    pub pose: Pose,
    /// A mirrored tile has a negative one.
    pub scale: Vector,
    pub index: u32,
}

/// Indexed triangles, anticlockwise seen from above. An array that it lacks is null.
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
}

/// A square of terrain. Its meshes and props are relative to `origin`.
#[repr(C)]
pub struct TerrainChunk {
    pub origin: Vector,
    pub ground: Triangles,
    pub water: Triangles,
    pub props: *const Placed,
    pub prop_count: u32,
}

struct Terrain(Ground, Arc<Registry>);

struct Tiles(World, Arc<Registry>);

/// Returns a handle to the export's terrain. Several threads may use it at once.
#[unsafe(no_mangle)]
pub extern "C" fn cw_terrain_open(export_handle: i32) -> i32 {
    call(|| {
        let registry = export::find(export_handle)?.registry.clone();
        let missing = || Error::bad("the export has no terrain. Add it in the Terrain workspace.");
        handles::add(Terrain(Ground::of(&registry).ok_or_else(missing)?, registry))
    })
}

/// Gives the ground's height at a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_terrain_height(terrain: i32, x: f64, z: f64, height: *mut f64) -> i32 {
    call(|| {
        let terrain = handles::get::<Terrain>(terrain, "terrain")?;
        // SAFETY: it is null or valid.
        unsafe { place(height) }?.write(terrain.0.height_at(DVec2::new(x, z)));
        Ok(0)
    })
}

/// Builds the square with those numbers along X and Z. Square 0, 0 starts at the world's origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_terrain_chunk(terrain: i32, x: i32, z: i32, chunk: *mut TerrainChunk) -> i32 {
    call(|| {
        let Terrain(ground, registry) = &*handles::get(terrain, "terrain")?;
        // SAFETY: it is null or valid.
        let (out, built) = (unsafe { place(chunk) }?, ground.chunk(Coord::new(x, z)));
        let props = built.props.iter().filter_map(|it| {
            let (pose, scale): (math::Pose, _) = (it.chunk_from_prop, DVec3::splat(it.scale).into());
            Some(Placed { pose: pose.into(), scale, index: registry.find_prop(it.prop.as_str())?.get() as u32 })
        });
        let props: Vec<_> = props.collect();
        out.write(TerrainChunk {
            origin: built.origin.into(),
            ground: triangles(&built.mesh),
            water: triangles(&built.water.unwrap_or_default()),
            prop_count: props.len() as u32,
            props: keep(props),
        });
        Ok(0)
    })
}

/// Solves a tile set's grid with that seed, and gives its chunks. A large one takes seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_tiles_grid(
    export_handle: i32,
    set: *const c_char,
    seed: u64,
    out: *mut *const Placed,
) -> i32 {
    let chunks = |name: &str| {
        let registry = &export::find(export_handle)?.registry;
        let mut wanted = registry.tile_set(name).map_err(Error::bad)?.grid.clone();
        wanted.seed = seed;
        let rules = registry.tile_rules(name).map_err(Error::bad)?;
        Ok(placed(registry, &rules, &solve(&rules, &wanted).map_err(Error::bad)?, I64Vec2::ZERO))
    };
    // SAFETY: they are null or valid.
    call(|| unsafe { list(out, || chunks(text(set)?)) })
}

/// Returns a handle to a tile set's endless world. Several threads may use it at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_tiles_open(export_handle: i32, set: *const c_char, seed: u64) -> i32 {
    call(|| {
        // SAFETY: it is null or valid.
        let (registry, name) = (export::find(export_handle)?.registry.clone(), unsafe { text(set) }?);
        let world =
            registry.tile_rules(name).and_then(|rules| World::new(&rules, seed, registry.tile_set(name)?.block_size));
        handles::add(Tiles(world.map_err(Error::bad)?, registry))
    })
}

/// Gives the chunks of the block with those numbers along X and Z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_tiles_block(tiles: i32, x: i32, z: i32, out: *mut *const Placed) -> i32 {
    let chunks = || -> Result<_> {
        let (Tiles(world, registry), block) = (&*handles::get(tiles, "tiled world")?, Coord::new(x, z));
        Ok(placed(registry, world.rules(), &world.block(block), world.first_cell(block)))
    };
    // SAFETY: it is null or valid.
    call(|| unsafe { list(out, chunks) })
}

fn placed(registry: &Registry, rules: &Rules, grid: &Grid, first: I64Vec2) -> Vec<Placed> {
    let cells = grid.cells().filter_map(|(cell, variant)| {
        let (pose, scale) = split(rules.world_from_chunk(variant, first + cell.as_i64vec2()));
        Some(Placed { pose, scale, index: registry.find_chunk(rules.variants()[variant].chunk.as_str())?.get() as u32 })
    });
    cells.collect()
}

fn triangles(mesh: &Mesh) -> Triangles {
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
    }
}
