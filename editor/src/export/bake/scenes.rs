//! Puts runs, tile grids and terrain into a scene.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use chunkwright_core::math::Pose;
use chunkwright_core::path::CentreLine;
use chunkwright_core::project::{ChunkId, Kind, PropId, Terrain, TileSet};
use chunkwright_core::registry::{ChunkIndex, EntryIndex, Registry, ThemeIndex};
use chunkwright_core::stream::{Coord, Region};
use chunkwright_core::terrain::{Clearing, Ground};
use chunkwright_core::tiles::{Rules, Solver};
use chunkwright_core::track::{Spawn, Walk};
use glam::{DQuat, DVec3, Vec3Swizzles};
use serde_json::json;

use super::crossing::first_crossing;
use super::figure::{LargeMeshes, Stored, VERTEX_BYTES};
use super::glb::{Glb, Node, Placement};
use super::{Baker, Error, MOST_NODES};
use crate::scene::{Figure, Figures, GroundMaterials, Subject};

pub(super) struct Scene<'a> {
    baker: Baker<'a>,
    glb: Glb,
    figures: Figures,
    stored: HashMap<Subject, Stored>,
    large_meshes: LargeMeshes,
    /// The nodes under each of the scene's own, which are at the origin.
    groups: BTreeMap<&'static str, Vec<usize>>,
    warnings: Vec<String>,
}

/// A chunk of the run.
pub(super) struct Placed {
    pub chunk: ChunkIndex,
    pub world_from_chunk: Pose,
    pub start: f64,
    exit: usize,
    entry: Option<EntryIndex>,
    theme: Option<ThemeIndex>,
    spawns: Vec<Spawn>,
    pits: Option<Arc<Figure>>,
}

impl Placed {
    pub fn centre_line<'a>(&self, registry: &'a Registry) -> Option<&'a CentreLine> {
        registry.centre_line(self.chunk, self.exit)
    }
}

impl<'a> Scene<'a> {
    pub fn new(baker: Baker<'a>) -> Self {
        let (glb, figures, stored, large_meshes, groups, warnings) = Default::default();
        Self { baker, glb, figures, stored, large_meshes, groups, warnings }
    }

    pub fn add_run(&mut self, walk: Walk, distance: f64, terrain_reach: Option<u32>) -> Result<(), Error> {
        let (registry, run) = (self.baker.registry, self.walk(walk, distance)?);
        if let Some((reach, ground)) = terrain_reach.zip(Ground::of(registry)) {
            self.add_ground_under(&run, &ground, reach)?;
        }
        for (index, placed) in run.iter().enumerate() {
            let (id, entry) = (registry.chunk_id(placed.chunk), placed.entry.map(|entry| registry.entry_id(entry)));
            let mut extras = json!({"index": index, "chunk": id, "entry": entry, "start": placed.start});
            placed.theme.into_iter().for_each(|theme| extras["theme"] = json!(registry.theme_id(theme)));
            let (name, placement) = (format!("{index} {id}"), placed.world_from_chunk.into());
            self.add_chunk("Chunks", id, Node { name, placement, extras, ..Node::default() })?;
            if let Some(pits) = placed.pits.as_ref().filter(|pits| !pits.pieces.is_empty()) {
                let (name, placement) = (format!("{index} pits"), placed.world_from_chunk.into());
                let stored = Stored::new(&mut self.glb, &mut self.large_meshes, &name, pits)?;
                let node = stored.place(&mut self.glb, Node { name, placement, ..Node::default() })?;
                self.groups.entry("Pits").or_default().push(node);
            }
            for (position, spawn) in placed.spawns.iter().enumerate() {
                let placement =
                    Placement::scaled(placed.world_from_chunk * spawn.chunk_from_prop, DVec3::splat(spawn.scale));
                self.add_prop(&format!("{index}/{position}"), registry.prop_id(spawn.prop), placement)?;
            }
        }
        if run.is_empty() {
            self.warnings.push("no chunk starts before that distance, so the scene is empty.".into());
        }
        if let Some((earlier, later)) = first_crossing(registry, &run) {
            let (here, there) = (run[later].start.floor(), run[earlier].start.floor());
            self.warnings.push(format!(
                "the run crosses its own past: chunk {later} at {here} m overlaps chunk {earlier} at {there} m, \
                 which a game would have despawned by then. Bake up to {here} m, or try another seed."
            ));
        }
        Ok(())
    }

    /// The whole run first, so that one that is too long is refused before anything is built.
    fn walk(&self, mut walk: Walk, distance: f64) -> Result<Vec<Placed>, Error> {
        let (mut run, mut nodes) = (Vec::new(), 0);
        while let Some(live) = walk.next_before(distance)? {
            self.baker.go_on()?;
            nodes += 1 + live.spawns().len();
            if nodes > MOST_NODES {
                return Err(Error::TooManyNodes);
            }
            run.push(Placed {
                chunk: live.chunk(),
                world_from_chunk: live.world_from_chunk(),
                start: live.start(),
                exit: live.exit().unwrap_or_default(),
                entry: live.entry(),
                theme: live.theme(),
                spawns: live.spawns().collect(),
                pits: self.figures.pits(self.baker.registry, self.baker.assets, live),
            });
        }
        Ok(run)
    }

    pub fn add_tiles(&mut self, set: &TileSet) -> Result<(), Error> {
        if set.grid.size.as_u64vec2().element_product() > MOST_NODES as u64 {
            return Err(Error::TooManyNodes);
        }
        let rules = Rules::new(set)?;
        let mut solver = Solver::new(&rules, &set.grid)?;
        while !solver.advance(20_000)? {
            self.baker.go_on()?;
        }
        let grid = solver.finish()?;
        let registry = self.baker.registry;
        for (cell, index) in grid.cells().filter(|&(_, index)| rules.variants()[index].is_drawn()) {
            let variant = &rules.variants()[index];
            // Tiles turn and mirror, but never shear.
            let placement = Placement::of(rules.world_from_chunk(index, cell.as_i64vec2())).unwrap_or_default();
            let name = format!("{},{} {variant}", cell.x, cell.y);
            let extras = json!({"cell": cell, "tile": variant.to_string(), "chunk": variant.chunk});
            self.add_chunk("Tiles", &variant.chunk, Node { name, placement, extras, ..Node::default() })?;
            for spawn in registry.tile_spawns(&rules, index, cell.as_i64vec2(), set.grid.seed) {
                let placement = Placement::scaled(spawn.world_from_prop, DVec3::splat(spawn.scale));
                self.add_prop(
                    &format!("{},{}/{}", cell.x, cell.y, spawn.point),
                    registry.prop_id(spawn.prop),
                    placement,
                )?;
            }
        }
        if let Some(ground) = Ground::of(registry)
            && let Some((clearing, origin)) = ground.site_of(set)
        {
            let (terrain, size, mut coords) =
                (ground.terrain(), set.grid.size.as_dvec2() * set.cell_size, BTreeSet::new());
            let reach = terrain.radius.saturating_add((size.max_element() / 2.0 / terrain.chunk_size).ceil() as u32);
            self.cover(&mut coords, terrain, Coord::containing(origin.xz() + size / 2.0, terrain.chunk_size), reach)?;
            self.add_ground(&ground.cleared([clearing]), &coords, origin)?;
        }
        Ok(())
    }

    pub fn add_patch(&mut self, centre: Coord, reach: u32) -> Result<(), Error> {
        let ground = Ground::of(self.baker.registry).ok_or(Error::NoTerrain)?;
        let mut coords = BTreeSet::new();
        self.cover(&mut coords, ground.terrain(), centre, reach)?;
        self.add_ground(&ground, &coords, DVec3::ZERO)
    }

    fn add_ground_under(&mut self, run: &[Placed], ground: &Ground, reach: u32) -> Result<(), Error> {
        let (registry, terrain) = (self.baker.registry, ground.terrain());
        let (mut coords, mut passed, mut clearings) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        for placed in run {
            clearings.extend(Clearing::under_chunk(registry, placed.chunk, placed.world_from_chunk));
            let Some(line) = placed.centre_line(registry) else { continue };
            let steps = (2.0 * line.length() / terrain.chunk_size).ceil().max(1.0);
            for step in 0..=steps as u64 {
                let point = placed.world_from_chunk * line.pose_at(line.length() * step as f64 / steps);
                let centre = Coord::containing(point.position.xz(), terrain.chunk_size);
                if passed.insert(centre) {
                    self.cover(&mut coords, terrain, centre, reach)?;
                }
            }
        }
        self.add_ground(&ground.cleared(clearings), &coords, DVec3::ZERO)
    }

    /// Adds the terrain chunks around one to those wanted, unless they would be too many.
    fn cover(&self, coords: &mut BTreeSet<Coord>, terrain: &Terrain, centre: Coord, reach: u32) -> Result<(), Error> {
        coords.extend(Region::new(centre, reach, terrain.shape).coords());
        if coords.len() > MOST_NODES {
            return Err(Error::TooManyNodes);
        }
        let vertices = (terrain.resolution as usize + 1).pow(2);
        self.glb.make_sure_of_room(coords.len().saturating_mul(vertices * VERTEX_BYTES))
    }

    /// `origin` is where in the terrain the scene's own lies.
    fn add_ground(&mut self, ground: &Ground, coords: &BTreeSet<Coord>, origin: DVec3) -> Result<(), Error> {
        let materials = GroundMaterials::new(ground.terrain(), self.baker.assets);
        for &coord in coords {
            self.baker.go_on()?;
            let (chunk, place) = (ground.chunk(coord), format!("{},{}", coord.x, coord.z));
            let world_from_chunk = Pose::new(chunk.origin - origin, DQuat::IDENTITY);
            let water = materials.water(&chunk).map(|water| ("Water", vec![water]));
            for (group, surfaces) in [("Ground", materials.land(&chunk).collect())].into_iter().chain(water) {
                let name = format!("{place} {}", group.to_lowercase());
                let primitives = surfaces
                    .iter()
                    .filter_map(|it| self.glb.primitive(&it.mesh, &it.material, &[]).transpose())
                    .collect::<Result<_, _>>()?;
                let mesh = self.glb.mesh(&name, primitives);
                let node =
                    self.glb.node(&Node { name, placement: world_from_chunk.into(), mesh, ..Node::default() })?;
                self.groups.entry(group).or_default().push(node);
            }
            for (position, standing) in chunk.prefabs.iter().enumerate() {
                let placement =
                    Placement::scaled(world_from_chunk * standing.chunk_from_prefab, DVec3::splat(standing.scale));
                let (name, extras) =
                    (format!("{place}/{position} {}", standing.chunk), json!({"chunk": standing.chunk}));
                self.add_chunk("Landmarks", &standing.chunk, Node { name, placement, extras, ..Node::default() })?;
            }
            for (position, prop) in chunk.props.iter().enumerate() {
                let placement = Placement::scaled(world_from_chunk * prop.chunk_from_prop, DVec3::splat(prop.scale));
                let (name, extras) = (format!("{place}/{position} {}", prop.prop), json!({"scattered": prop.prop}));
                let node = Node { name, placement, extras, ..Node::default() };
                self.add_figure("Scattered", Subject::Prop(prop.prop.clone()), prop.prop.as_str(), node)?;
            }
        }
        Ok(())
    }

    fn add_chunk(&mut self, group: &'static str, id: &ChunkId, node: Node) -> Result<(), Error> {
        self.add_figure(group, Subject::Chunk(id.clone()), id.as_str(), node)
    }

    fn add_prop(&mut self, number: &str, id: &PropId, placement: Placement) -> Result<(), Error> {
        let kind = self.baker.registry.project().props.get(id).map_or(Kind::Scenery, |prop| prop.kind);
        let group = match kind {
            Kind::Obstacle => "Obstacles",
            Kind::Collectible => "Collectibles",
            Kind::Enemy => "Enemies",
            _ => "Scenery",
        };
        let (name, extras) = (format!("{number} {id}"), json!({"prop": id, "kind": kind}));
        let node = Node { name, placement, extras, ..Node::default() };
        self.add_figure(group, Subject::Prop(id.clone()), id.as_str(), node)
    }

    fn add_figure(&mut self, group: &'static str, subject: Subject, name: &str, node: Node) -> Result<(), Error> {
        self.baker.go_on()?;
        let stored = match self.stored.entry(subject) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let figure = self.figures.get(self.baker.registry.project(), self.baker.assets, new.key().clone());
                new.insert(Stored::new(&mut self.glb, &mut self.large_meshes, name, &figure)?)
            }
        };
        let node = stored.place(&mut self.glb, node)?;
        self.groups.entry(group).or_default().push(node);
        Ok(())
    }

    /// The GLB, and warnings.
    pub fn finish(mut self) -> Result<(Vec<u8>, Vec<String>), Error> {
        let mut roots = Vec::new();
        for (name, children) in self.groups {
            roots.push(self.glb.node(&Node { name: name.into(), children, ..Node::default() })?);
        }
        Ok((self.glb.finish(&self.baker.registry.project().name, &roots)?, self.warnings))
    }
}
