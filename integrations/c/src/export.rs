//! An export, as lists that are reached by number.

use std::sync::{Arc, OnceLock};

use chunkwright_core::glam::{DAffine3, DVec3};
use chunkwright_core::math;
use chunkwright_core::mesh::{Collider, PlacedPart};
use chunkwright_core::project::{Ending, Kind, Properties};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{PoolBounds, Program};

use crate::{Error, Pose, PropKind, Result, Shape, Table, Vector};

pub struct Export {
    pub registry: Arc<Registry>,
    /// The names and properties of each table's items.
    tables: [Vec<(String, Properties)>; Table::Point as usize + 1],
    bounds: OnceLock<PoolBounds>,
}

/// A part of a chunk or a prop, in that one's space.
pub struct Part {
    pub name: String,
    pub shape: Shape,
    pub pose: Pose,
    pub size: Vector,
    pub points: Vec<Vector>,
    pub model: String,
}

impl Export {
    pub fn open(bytes: &[u8]) -> Result<Self> {
        let read = if cfg!(feature = "ron") { Registry::from_bytes } else { Registry::from_json };
        let registry = read(bytes).map_err(Error::bad)?;
        let (project, none) = (registry.project(), Properties::default());
        let item = |name: &str, properties: &Properties| (name.to_owned(), properties.clone());
        let mut points: Vec<(String, Properties)> = Vec::new();
        for point in project.chunks.values().flat_map(|chunk| &chunk.spawn_points) {
            if !point.properties.is_empty() && points.iter().all(|(_, known)| *known != point.properties) {
                points.push(item("", &point.properties));
            }
        }
        let tables = [
            project.chunks.iter().map(|(id, chunk)| item(id.as_str(), &chunk.properties)).collect(),
            project.props.iter().map(|(id, prop)| item(id.as_str(), &prop.properties)).collect(),
            project.registry.iter().map(|(id, entry)| item(id.as_str(), &entry.properties)).collect(),
            project.themes.iter().map(|(id, _)| item(id.as_str(), &none)).collect(),
            registry.levels().map(|(id, level)| item(id.as_str(), &level.properties)).collect(),
            registry.playlists().map(|id| item(id.as_str(), &none)).collect(),
            project.bands.iter().map(|band| item(&band.name, &none)).collect(),
            registry.tile_sets().map(|(name, _)| item(name, &none)).collect(),
            points,
        ];
        Ok(Self { registry, tables, bounds: OnceLock::new() })
    }

    /// The name and the properties of each.
    pub fn items(&self, table: Table) -> &[(String, Properties)] {
        &self.tables[table as usize]
    }

    pub fn item(&self, table: Table, index: u32) -> Result<&(String, Properties)> {
        let (items, count) = (self.items(table), self.items(table).len());
        let missing =
            || Error::bad(format_args!("{table:?} {index}: the export has {count}. Use an index below that."));
        items.get(index as usize).ok_or_else(missing)
    }

    pub fn find(&self, table: Table, name: &str) -> Option<u32> {
        self.items(table).iter().position(|(own, _)| own == name).map(|index| index as u32)
    }

    /// Of a level or a playlist. No name stands for the endless run.
    pub fn program(&self, name: &str) -> Result<Program> {
        let missing =
            || Error::bad(format_args!("there is no level or playlist \"{name}\". Use a name from the export."));
        if name.is_empty() { Ok(Program::default()) } else { Program::named(&self.registry, name).ok_or_else(missing) }
    }

    /// `None` unless the name stands for a playlist.
    pub(crate) fn playlist_ending(&self, name: &str) -> Option<Ending> {
        let project = self.registry.project();
        project.playlists.get(name).filter(|_| project.levels.get(name).is_none()).map(|playlist| playlist.then)
    }

    pub fn prop_kind(&self, prop: u32) -> Result<PropKind> {
        let (name, _) = self.item(Table::Prop, prop)?;
        Ok(match self.registry.project().props.get(name).map(|prop| prop.kind) {
            Some(Kind::Obstacle) => PropKind::Obstacle,
            Some(Kind::Collectible) => PropKind::Collectible,
            Some(Kind::Enemy) => PropKind::Enemy,
            _ => PropKind::Scenery,
        })
    }

    /// The most objects that an endless run needs of a chunk or a prop.
    pub fn pool_bound(&self, table: Table, index: u32) -> Result<u32> {
        let bounds = self.bounds.get_or_init(|| PoolBounds::new(&self.registry));
        let (name, _) = self.item(table, index)?;
        match table {
            Table::Chunk => self.registry.find_chunk(name).map(|chunk| bounds.chunk(chunk)),
            Table::Prop => self.registry.find_prop(name).map(|prop| bounds.prop(prop)),
            _ => None,
        }
        .ok_or_else(not_placed)
    }

    pub fn parts(&self, table: Table, index: u32) -> Result<Vec<Part>> {
        let (registry, (name, _)) = (&self.registry, self.item(table, index)?);
        let parts = match table {
            Table::Chunk => registry.find_chunk(name).map(|chunk| registry.chunk_parts(chunk)),
            Table::Prop => registry.find_prop(name).map(|prop| registry.prop_parts(prop)),
            _ => None,
        };
        Ok(parts.ok_or_else(not_placed)?.into_iter().map(Part::new).collect())
    }
}

fn not_placed() -> Error {
    Error::bad("only chunks and props are placed. Use one of those two tables.")
}

impl Part {
    fn new(placed: PlacedPart) -> Self {
        let (collider, (pose, size)) = (placed.collider(), split(placed.transform));
        let mut part =
            Self { name: placed.name, shape: Shape::None, pose, size, points: Vec::new(), model: String::new() };
        let vectors = |points: &[DVec3]| points.iter().map(|&point| point.into()).collect();
        match collider {
            Some(Collider::Box { pose, size, .. }) => {
                (part.shape, part.pose, part.size) = (Shape::Box, pose.into(), size.into());
            }
            Some(Collider::Convex(points)) => (part.shape, part.points) = (Shape::Convex, vectors(&points)),
            Some(Collider::Triangles(all)) => {
                (part.shape, part.points) = (Shape::Triangles, vectors(all.as_flattened()))
            }
            Some(Collider::Model { path, .. }) => (part.shape, part.model) = (Shape::Model, path.as_str().into()),
            _ => {}
        }
        part
    }
}

/// Into a pose and a scale. One that flattens has no rotation.
pub(crate) fn split(transform: DAffine3) -> (Pose, Vector) {
    let (scale, rotation, position) = transform.to_scale_rotation_translation();
    let rotation = if rotation.is_finite() { rotation.normalize() } else { Default::default() };
    (math::Pose::new(position, rotation).into(), scale.into())
}
