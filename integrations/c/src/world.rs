//! Terrain and tiles around a point, as blocks for an engine to show and hide.

use std::collections::BTreeMap;
use std::sync::Arc;

use chunkwright_core::glam::{DAffine3, DVec2, DVec3, I64Vec2, Vec3Swizzles};
use chunkwright_core::math;
use chunkwright_core::mesh::Mesh;
use chunkwright_core::project::Covering;
use chunkwright_core::registry::Registry;
use chunkwright_core::stream::{Coord, Event, Stream, Workers};
use chunkwright_core::terrain::{Clearing, Ground, Horizon, TerrainChunk};
use chunkwright_core::tiles::{Extent, Layout};
use chunkwright_core::track::{Handle, LiveChunk, Track};

use crate::export::split;
use crate::{Error, EventKind, Export, Placed, Result, Table, WorldKind};

/// The most blocks of each sort that one frame may build.
const MOST_BLOCKS: u32 = 4096;

/// A block that has come, moved or gone. Only one that has come has contents.
#[derive(Default)]
pub struct Block {
    pub kind: EventKind,
    pub id: u32,
    pub is_far: bool,
    pub origin: DVec3,
    pub surfaces: Vec<Surface>,
    pub placed: Vec<Placed>,
}

pub struct Surface {
    pub mesh: Arc<Mesh>,
    /// Its index in [`World::coverings`].
    pub material: usize,
    pub is_blended: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Near(Coord),
    Far(u8, Coord),
    Tiles(Coord),
}

pub struct World {
    registry: Arc<Registry>,
    land: Option<(Stream<Ground>, Horizon)>,
    /// With where the first cell's corner lies.
    tiles: Option<(Stream<Layout>, DVec3)>,
    /// The chunks that the ground has been fitted to.
    fitted_to: Vec<Handle>,
    shown: Shown,
}

#[derive(Default)]
struct Shown {
    origin: DVec3,
    last_id: u32,
    /// Each with its id and its origin in the unshifted world.
    blocks: BTreeMap<Place, (u32, DVec3)>,
    news: Vec<Block>,
}

impl World {
    /// `set` and `seed` count only for tiles.
    pub fn open(export: &Export, kind: WorldKind, set: &str, seed: u64) -> Result<Self> {
        let registry = export.registry.clone();
        let missing = || Error::bad("the export has no terrain. Add it in the Terrain workspace.");
        let (ground, site) = match kind {
            WorldKind::UnderRun => {
                (Ground::of(&registry).filter(|ground| ground.terrain().lies_under_run()), DVec3::ZERO)
            }
            WorldKind::Terrain => (Some(Ground::of(&registry).ok_or_else(missing)?), DVec3::ZERO),
            WorldKind::TileGrid => {
                Ground::under_grid(&registry, set).map_or((None, DVec3::ZERO), |(ground, site)| (Some(ground), site))
            }
            WorldKind::TileWorld => (None, DVec3::ZERO),
        };
        let extent = match kind {
            WorldKind::TileGrid => Some(Extent::Grid),
            WorldKind::TileWorld => Some(Extent::World),
            WorldKind::UnderRun | WorldKind::Terrain => None,
        };
        let layout =
            extent.map(|extent| Layout::solve(&registry, set, extent, Some(seed))).transpose().map_err(Error::bad)?;
        Ok(Self {
            land: ground.map(|ground| (Stream::new(Arc::new(ground), Workers::inline()), Horizon::default())),
            tiles: layout.map(|layout| (Stream::new(Arc::new(layout), Workers::inline()), site)),
            registry,
            fitted_to: Vec::new(),
            shown: Shown::default(),
        })
    }

    pub fn ground(&self) -> Option<&Ground> {
        self.land.as_ref().map(|(stream, _)| &**stream.source())
    }

    /// What surfaces are drawn with. The last is the water.
    pub fn coverings(&self) -> Vec<Covering> {
        let Some(terrain) = self.ground().map(Ground::terrain) else { return Vec::new() };
        let mut water = Covering::default();
        water.color = terrain.water.color;
        terrain.layers_in_use().into_iter().map(|layer| terrain.covering_of(layer)).chain([water]).collect()
    }

    /// The point and the height are relative to the origin of the last frame.
    pub fn height_at(&self, point: DVec2) -> Result<f64> {
        let ground = self.ground().ok_or_else(|| Error::bad("this world has no terrain, and so no heights."))?;
        Ok(ground.height_at(point + self.shown.origin.xz()) - self.shown.origin.y)
    }

    /// Builds up to `budget` blocks of each sort around a point. With a track, the ground is fitted to its chunks, and
    /// the point and the blocks are relative to its origin.
    pub fn follow(&mut self, point: DVec2, track: Option<&Track>, budget: u32) -> Result<Vec<Block>> {
        if !point.is_finite() {
            return Err(Error::bad("the point to build around is not a number. Pass the player's X and Z."));
        }
        let Self { registry, land, tiles, fitted_to, shown } = self;
        shown.shift(track.map_or(DVec3::ZERO, Track::origin));
        let (point, budget) = (point + shown.origin.xz(), budget.min(MOST_BLOCKS) as usize);
        if let Some((stream, horizon)) = land {
            if let Some(track) =
                track.filter(|track| !track.chunks().map(LiveChunk::handle).eq(fitted_to.iter().copied()))
            {
                *fitted_to = track.chunks().map(LiveChunk::handle).collect();
                stream.set_ground(stream.source().cleared(Clearing::along(track)));
            }
            let ground = stream.source().clone();
            let square = |chunk: &TerrainChunk, is_far| Block { is_far, ..square(registry, &ground, chunk) };
            stream.follow(point, budget, |event| {
                shown.hear(event, |at, _| Place::Near(at), |_, chunk| square(chunk, false))
            });
            horizon.follow(stream, budget, |event| {
                shown.hear(event, |at, chunk| Place::Far(chunk.level, at), |_, chunk| square(chunk, true));
            });
        }
        if let Some((stream, site)) = tiles {
            let layout = stream.source().clone();
            stream.update(layout.region_around(point - site.xz()), budget, |event| {
                shown.hear(
                    event,
                    |at, _| Place::Tiles(at),
                    |at, cells| {
                        let corner = at.corner(layout.block_width());
                        let corner = DVec3::new(corner.x, 0.0, corner.y);
                        Block {
                            origin: *site + corner,
                            placed: tiles_and_props(registry, &layout, cells, corner),
                            ..Block::default()
                        }
                    },
                );
            });
        }
        Ok(std::mem::take(&mut shown.news))
    }
}

impl Shown {
    fn shift(&mut self, origin: DVec3) {
        if std::mem::replace(&mut self.origin, origin) != origin {
            let moved = |&(id, at): &(u32, DVec3)| Block {
                kind: EventKind::Moved,
                id,
                origin: at - origin,
                ..Block::default()
            };
            self.news.extend(self.blocks.values().map(moved));
        }
    }

    fn hear<B>(
        &mut self,
        event: Event<'_, B>,
        place: impl Fn(Coord, &B) -> Place,
        contents: impl Fn(Coord, &B) -> Block,
    ) {
        match event {
            Event::Loaded(coord, built) => {
                let (block, id) = (contents(coord, built), self.last_id.wrapping_add(1));
                self.last_id = id;
                self.blocks.insert(place(coord, built), (id, block.origin));
                self.news.push(Block { id, origin: block.origin - self.origin, ..block });
            }
            Event::Unloaded(coord, built) => {
                let gone = self.blocks.remove(&place(coord, built));
                self.news.extend(gone.map(|(id, _)| Block { kind: EventKind::Hidden, id, ..Block::default() }));
            }
            _ => {}
        }
    }
}

fn square(registry: &Registry, ground: &Ground, chunk: &TerrainChunk) -> Block {
    let layers = ground.terrain().layers_in_use();
    let coats = chunk.coats().map(|coat| Surface {
        material: layers.binary_search(&coat.layer).unwrap_or(0),
        is_blended: coat.is_blended,
        mesh: coat.mesh,
    });
    let water = chunk.water.clone().map(|mesh| Surface { mesh, material: layers.len(), is_blended: true });
    let props = chunk.props.iter().filter_map(|it| {
        Some(upright(Table::Prop, registry.find_prop(it.prop.as_str())?.get(), it.chunk_from_prop, it.scale))
    });
    let prefabs = chunk.prefabs.iter().filter_map(|it| {
        Some(upright(Table::Chunk, registry.find_chunk(it.chunk.as_str())?.get(), it.chunk_from_prefab, it.scale))
    });
    Block {
        origin: chunk.origin,
        surfaces: coats.chain(water).collect(),
        placed: props.chain(prefabs).collect(),
        ..Block::default()
    }
}

/// Relative to `corner`.
fn tiles_and_props(registry: &Registry, layout: &Layout, cells: &[(I64Vec2, usize)], corner: DVec3) -> Vec<Placed> {
    let (rules, mut placed) = (layout.rules(), Vec::new());
    for &(cell, variant) in cells {
        let (pose, scale) = split(DAffine3::from_translation(-corner) * rules.world_from_chunk(variant, cell));
        let chunk = registry.find_chunk(rules.variants()[variant].chunk.as_str());
        placed.extend(chunk.map(|chunk| Placed { pose, scale, table: Table::Chunk, index: chunk.get() as u32 }));
        placed.extend(registry.tile_spawns(rules, variant, cell, layout.seed()).into_iter().map(|spawn| {
            let pose = math::Pose::new(spawn.world_from_prop.position - corner, spawn.world_from_prop.rotation);
            upright(Table::Prop, spawn.prop.get(), pose, spawn.scale)
        }));
    }
    placed
}

fn upright(table: Table, index: usize, pose: math::Pose, scale: f64) -> Placed {
    Placed { pose: pose.into(), scale: DVec3::splat(scale).into(), table, index: index as u32 }
}
