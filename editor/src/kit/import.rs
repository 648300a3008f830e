//! Adds a kit's chunks, props and registry entries to a project.

use std::sync::Arc;

use chunkwright_core::math::{tidy, tidy_vector};
use chunkwright_core::project::{Chunk, ChunkId, Color, Entry, EntryId, Kind, Part, Project, Prop, PropId, Shape, Tag};
use glam::{DAffine3, DVec3};

use super::dressing::{Scenery, add_coins_and_obstacles};
use super::{Kit, Layout, Piece, Role, Route};
use crate::references::{self, Named};

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub scale: f64,
    /// What the library finds the new chunks by.
    pub tag: Option<Tag>,
    /// The chunk that gets the pieces which become parts.
    pub host: Option<ChunkId>,
    /// Whether the chunks get registry entries.
    pub register: bool,
    /// Whether the entries that the project had are removed, if there are new ones.
    pub replace_entries: bool,
    /// Whether the chunks get coin arcs and obstacle points.
    pub gameplay: bool,
    /// Whether the kit's scenery is placed along its roads, and a flat run that is all new gets a ground.
    pub scenery: bool,
}

/// What an import added.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Imported {
    pub chunks: Vec<ChunkId>,
    pub props: Vec<PropId>,
    pub entries: usize,
}

/// How a chunk takes part in a run. Each kind has a share of the draws, however many chunks are of it.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Straight,
    /// A straight without its roadside tiles, for where they would stand on another stretch.
    Bare,
    Hill,
    Turn,
    Fork,
}

impl Use {
    fn of(route: &Route) -> Self {
        match route {
            _ if route.is_fork() => Self::Fork,
            _ if route.turns() => Self::Turn,
            _ if route.is_level() => Self::Straight,
            _ => Self::Hill,
        }
    }

    fn share(self) -> f64 {
        match self {
            Self::Straight => 20.0,
            Self::Turn => 4.0,
            Self::Hill => 4.0,
            Self::Fork => 0.6,
            Self::Bare => 0.05,
        }
    }
}

pub fn import(project: &mut Project, kit: &Kit, options: &Options) -> Imported {
    let mut imported = Imported::default();
    let mut scenery = Scenery::new(kit, options.scale);
    for piece in &kit.pieces {
        let Role::Prop(kind) = piece.role else { continue };
        let id = project.props.free_name(&piece.name);
        let mut prop = piece.prop(kind, options.scale);
        if kind == Kind::Scenery && options.scenery {
            scenery.add(piece, &id, &mut prop);
        }
        project.props.insert(id.clone(), Arc::new(prop));
        imported.props.push(id);
    }

    if let Some(host) = options
        .host
        .as_ref()
        .filter(|_| kit.with_role(Role::Part).next().is_some())
        .and_then(|id| project.chunk_mut(id))
    {
        let middle = host.centre_line(0).map_or(DVec3::ZERO, |line| line.pose_at(line.length() / 2.0).position);
        for piece in kit.with_role(Role::Part) {
            let mut part = piece.part(options.scale);
            (part.name, part.at) = (piece.name.clone(), tidy_vector(middle));
            host.parts.push(part);
        }
    }

    let usual_end = kit.usual_end();
    let mut uses: Vec<(ChunkId, Use)> = Vec::new();
    for piece in kit.with_role(Role::Road) {
        let mut routes = piece.routes();
        if piece.survey.layout == Layout::Slab && piece.survey.ends.len() > 2 {
            routes.truncate(1);
        }
        if routes.is_empty() {
            imported.add_chunk(project, &piece.name, piece.chunk(None, options));
        }
        for route in &routes {
            let name = match routes.len() {
                1 => piece.name.clone(),
                _ => format!("{}-{}", piece.name, route.directions().join("-")),
            };
            let fits = |usual| route.exits.iter().chain([&route.entry]).all(|end| end.matches(&usual));
            let mut bare = piece.chunk(Some(route), options);
            if options.gameplay && !route.is_fork() && route.is_level() {
                add_coins_and_obstacles(project, &mut bare, route.turns());
            }
            scenery.plant_verges(piece, route, &mut bare);
            let mut chunk = bare.clone();
            let is_lined = scenery.line(piece, route, &mut chunk, &project.runner);
            let id = imported.add_chunk(project, &name, chunk);
            if usual_end.is_some_and(fits) {
                uses.push((id, Use::of(route)));
                if is_lined && Use::of(route) == Use::Straight && uses.iter().all(|(_, role)| *role != Use::Bare) {
                    uses.push((imported.add_chunk(project, &format!("{name}-bare"), bare), Use::Bare));
                }
            }
        }
    }
    if options.register && !uses.is_empty() {
        imported.entries = register(project, &uses, options.replace_entries);
        let is_flat = kit.with_role(Role::Road).flat_map(Piece::routes).all(|route| route.is_level());
        if options.replace_entries && options.scenery && is_flat && project.look.ground.is_none() {
            let depths = kit
                .with_role(Role::Road)
                .flat_map(|piece| piece.survey.ends.iter().map(|end| end.at.y - piece.bounds().min.y));
            project.look.ground = Some(Color::rgb(116, 168, 110));
            project.look.ground_height =
                tidy(-((depths.fold(0.0, f64::max) * options.scale + 0.1) * 100.0).round() / 100.0);
        }
    }
    imported
}

impl Imported {
    fn add_chunk(&mut self, project: &mut Project, name: &str, chunk: Chunk) -> ChunkId {
        let id = project.chunks.free_name(name);
        project.chunks.insert(id.clone(), Arc::new(chunk));
        self.chunks.push(id.clone());
        id
    }
}

fn register(project: &mut Project, uses: &[(ChunkId, Use)], replace: bool) -> usize {
    if replace {
        let old: Vec<EntryId> = project.registry.keys().cloned().collect();
        old.into_iter().for_each(|entry| references::delete(project, &Named::Entry(entry)));
    }
    let before = project.registry.len();
    if !project.registry.values().any(|entry| entry.safe) {
        let (first, _) = uses.iter().find(|(_, role)| *role == Use::Straight).unwrap_or(&uses[0]);
        let mut start = Entry::new(first.clone());
        start.safe = true;
        project.registry.insert(project.registry.free_name("start"), start);
    }
    for (chunk, role) in uses {
        let mut entry = Entry::new(chunk.clone());
        let weight = role.share() / uses.iter().filter(|(_, other)| other == role).count() as f64;
        entry.weight = tidy((weight * 100.0).round().max(1.0) / 100.0);
        (entry.min_obstacles, entry.max_obstacles) = (0, 1);
        entry.cooldown = match role {
            Use::Fork => 12,
            Use::Turn => 2,
            _ => 0,
        };
        project.registry.insert(project.registry.free_name(chunk.as_str()), entry);
    }
    project.registry.len() - before
}

impl Piece {
    fn part(&self, scale: f64) -> Part {
        let mut part = Part::new(Shape::Model { path: self.path.clone() });
        part.scale = DVec3::splat(scale);
        part
    }

    /// The model with that route's anchors or, with none, with anchors at the middle of its two ends.
    fn chunk(&self, route: Option<&Route>, options: &Options) -> Chunk {
        let mut chunk = Chunk::default();
        chunk.parts.push(self.part(options.scale));
        chunk.tags.extend(options.tag.clone());
        let chunk_from_model = DAffine3::from_scale(DVec3::splat(options.scale));
        match route.and_then(|route| route.transformed(&chunk_from_model)) {
            Some(route) => route.apply(&mut chunk),
            None => {
                let bounds = self.bounds().transformed(chunk_from_model);
                let at = |z: f64| tidy_vector(DVec3::new(bounds.centre().x, bounds.min.y, z));
                chunk.exits.push(Default::default());
                (chunk.entry.at, chunk.exits[0].at) = (at(bounds.min.z), at(bounds.max.z));
            }
        }
        chunk
    }

    /// The model centred and standing on its spawn point, with a hit box that fits it.
    fn prop(&self, kind: Kind, scale: f64) -> Prop {
        let bounds = self.bounds();
        // Scenery may keep roots or a foundation below the ground.
        let is_rooted = kind == Kind::Scenery && (-0.25 * bounds.size().y..0.0).contains(&bounds.min.y);
        let foot = bounds.centre().with_y(if is_rooted { 0.0 } else { bounds.min.y });
        let millimetres = |metres: DVec3| tidy_vector((metres * scale * 1e3).round() / 1e3);
        let mut part = self.part(scale);
        part.at = millimetres(-foot);
        let mut prop = Prop::new(kind);
        prop.size = millimetres(bounds.size().with_y(bounds.max.y - foot.y)).max(DVec3::splat(0.01));
        prop.parts.push(part);
        prop
    }
}
