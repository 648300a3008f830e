//! Adds a kit's chunks, props and registry entries to a project.

use std::sync::Arc;

use chunkwright_core::math::{tidy, tidy_vector};
use chunkwright_core::project::{
    AssetPath, Chunk, ChunkId, Color, Entry, EntryId, Kind, Look, Part, Project, Prop, PropId, Shape, Socket, Tag,
};
use glam::{DAffine3, DVec3};

use super::dressing::{Scenery, add_coins_and_obstacles};
use super::sockets::{self, KitSocket};
use super::{Kit, Layout, Piece, RoadEnd, Role, Route, hills, sprites};
use crate::edit::art;
use crate::edit::props::would_leak;
use crate::edit::references::{self, Named};

/// The metres by which pieces that are meant to be level may differ.
const SLACK: f64 = 0.1;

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
    /// The socket that the kit got, because the run has another kit.
    pub socket: Option<Socket>,
}

/// How a chunk takes part in a run. Each kind has a share of the draws, however many chunks are of it.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Straight,
    /// A straight under an arch or a roof. It counts as a fifth of one.
    Roofed,
    /// It leads into a second kit, or out of it.
    Bridge,
    /// A straight without its roadside tiles, for where they would stand on another stretch.
    Bare,
    Hill,
    /// The second half of a hill, which has no rival for its socket.
    HillEnd,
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
            Self::Straight | Self::Roofed => 20.0,
            Self::Bridge => 2.0,
            Self::Turn => 4.0,
            Self::Hill => 4.0,
            Self::Fork => 0.6,
            Self::Bare | Self::HillEnd => 0.05,
        }
    }

    /// The kind whose share it has a part in, and how large a part.
    fn part(self) -> (Self, f64) {
        if self == Self::Roofed { (Self::Straight, 0.2) } else { (self, 1.0) }
    }
}

pub fn import(project: &mut Project, kit: &Kit, options: &Options) -> Imported {
    let mut props = Vec::new();
    let mut scenery = Scenery::new(kit, options.scale);
    let leaking = Kind::ALL.map(|kind| would_leak(project, kind));
    for piece in &kit.pieces {
        let Role::Prop(kind) = piece.role else { continue };
        let id = project.props.free_name(&piece.name);
        let mut prop = piece.prop(kind, options.scale);
        prop.named_only = leaking[kind as usize];
        if kind == Kind::Scenery && options.scenery && !kit.is_pictures() {
            scenery.add(piece, &id, &mut prop);
        }
        project.props.insert(id.clone(), Arc::new(prop));
        props.push(id);
    }

    if let Some(host) = options.host.as_ref().and_then(|id| project.chunk_mut(id)) {
        add_parts(host, kit, options.scale);
    }
    let mut roads = Roads { options, scenery, usual_end: kit.usual_end(), chunks: Vec::new(), uses: Vec::new() };
    if kit.is_pictures() {
        roads.add_pictures(project, kit, &props);
    } else {
        kit.with_role(Role::Road).for_each(|piece| roads.add_piece(project, piece));
    }
    if let Some(piece) = kit.with_role(Role::Character).last() {
        project.character = Some(art::character(piece.part.clone(), &piece.clips));
    }
    let socket =
        kit.pieces.first().filter(|_| !options.replace_entries).and_then(|first| roads.join_up(project, &first.path));
    name_props(project, &roads.chunks, &props);
    let mut entries = 0;
    if options.register && !roads.uses.is_empty() {
        entries = register(project, &roads.uses, options.replace_entries);
        project.run.clear_collectibles = true;
        if options.replace_entries && project.run.heights.is_none() {
            project.run.heights = heights(project, &roads.uses);
        }
        let is_flat = roads.uses.iter().all(|(_, role)| *role != Use::Hill);
        if options.replace_entries && options.scenery && !kit.is_pictures() && is_flat && project.look.ground.is_none()
        {
            lay_ground(&mut project.look, kit, options.scale);
        }
    }
    Imported { chunks: roads.chunks, props, entries, socket }
}

/// Makes a chunk of each piece that is not skipped, to be a tile. The run stays as it is.
pub fn import_tiles(project: &mut Project, kit: &Kit, options: &Options) -> Vec<ChunkId> {
    let add = |piece: &Piece| {
        let (id, mut chunk) = (project.chunks.free_name(&piece.name), Chunk::default());
        (chunk.parts, chunk.tags) = (vec![piece.scaled(options.scale)], options.tag.iter().cloned().collect());
        project.chunks.insert(id.clone(), chunk.into());
        id
    };
    kit.pieces.iter().filter(|piece| piece.role != Role::Skipped).map(add).collect()
}

/// The kit's props stay out of the old chunks, so the points of its own chunks have to name them.
fn name_props(project: &mut Project, chunks: &[ChunkId], new: &[PropId]) {
    for kind in Kind::ALL {
        let fitting = project
            .props
            .iter()
            .filter(|(id, prop)| prop.is_drawn_by_any(kind) || prop.kind == kind && new.contains(id));
        if fitting.clone().any(|(_, prop)| prop.named_only) {
            let props: Vec<PropId> = fitting.map(|(id, _)| id.clone()).collect();
            for id in chunks {
                let points = project.chunk_mut(id).into_iter().flat_map(|chunk| &mut chunk.spawn_points);
                points
                    .filter(|point| point.kind == kind && point.props.is_empty())
                    .for_each(|point| point.props.clone_from(&props));
            }
        }
    }
}

/// From just under the start to three of the greatest climbs over it, so that a run neither sinks nor drifts off.
fn heights(project: &Project, uses: &[(ChunkId, Use)]) -> Option<(f64, f64)> {
    let chunks = uses.iter().filter_map(|(id, _)| project.chunks.get(id));
    let climbs = chunks.flat_map(|chunk| chunk.exits.iter().map(|exit| (exit.at.y - chunk.entry.at.y).abs()));
    climbs.reduce(f64::max).filter(|most| *most > SLACK).map(|most| (-SLACK, (3.0 * most).ceil()))
}

fn add_parts(host: &mut Chunk, kit: &Kit, scale: f64) {
    let middle = host.centre_line(0).map_or(DVec3::ZERO, |line| line.pose_at(line.length() / 2.0).position);
    for piece in kit.with_role(Role::Part) {
        let mut part = piece.scaled(scale);
        (part.name, part.at) = (piece.name.clone(), tidy_vector(middle));
        host.parts.push(part);
    }
}

/// A plain just under the thickest piece.
fn lay_ground(look: &mut Look, kit: &Kit, scale: f64) {
    let depth = |piece: &Piece| piece.shape.ends.first().map_or(0.0, |end| end.at.y - piece.bounds().min.y);
    let deepest = kit.with_role(Role::Road).map(depth).fold(0.0, f64::max);
    look.ground = Some(Color::rgb(116, 168, 110));
    look.ground_height = tidy(-((deepest * scale + 0.1) * 100.0).round() / 100.0);
}

/// The chunks of the road pieces so far.
struct Roads<'a> {
    options: &'a Options,
    scenery: Scenery,
    usual_end: Option<RoadEnd>,
    chunks: Vec<ChunkId>,
    /// Those that belong in the run.
    uses: Vec<(ChunkId, Use)>,
}

impl Roads<'_> {
    fn add_pictures(&mut self, project: &mut Project, kit: &Kit, props: &[PropId]) {
        if self.options.register && self.options.replace_entries && kit.with_role(Role::Road).next().is_some() {
            sprites::make_side_on(project);
        }
        let is_scenery = |id: &&PropId| project.props.get(*id).is_some_and(|prop| prop.kind == Kind::Scenery);
        let scenery: Vec<PropId> = props.iter().filter(is_scenery).cloned().collect();
        for piece in kit.with_role(Role::Road) {
            let chunk = sprites::ground(project, piece, &scenery, self.options);
            self.add_chunk(project, &piece.name, chunk, Some(Use::Straight));
        }
    }

    /// Gives the chunks the socket of the kit that `file` is in. Returns it if it is new.
    fn join_up(&mut self, project: &mut Project, file: &AssetPath) -> Option<Socket> {
        let found = sockets::of_kit(project, file);
        // A single piece from elsewhere is meant to join what is there.
        let (KitSocket::Known(socket) | KitSocket::New(socket)) =
            Some(&found).filter(|found| self.uses.len() > 1 || matches!(found, KitSocket::Known(_)))?;
        self.chunks
            .iter()
            .for_each(|id| project.chunk_mut(id).into_iter().for_each(|chunk| sockets::give(chunk, socket)));
        let KitSocket::New(socket) = found else { return None };
        let (plain, _) = self.uses.iter().find(|(_, role)| *role == Use::Straight).or(self.uses.first())?;
        let bridges = sockets::bridges(project, plain);
        self.uses.extend(bridges.iter().map(|id| (id.clone(), Use::Bridge)));
        self.chunks.extend(bridges);
        Some(socket)
    }

    fn add_piece(&mut self, project: &mut Project, piece: &Piece) {
        let mut routes = piece.routes();
        if piece.shape.layout == Layout::Slab && piece.shape.ends.len() > 2 {
            routes.truncate(1);
        }
        match &routes[..] {
            [] => self.add_chunk(project, &piece.name, piece.chunk(None, self.options), None),
            [only] => self.add_route(project, piece, only, &piece.name),
            all => all.iter().for_each(|route| {
                self.add_route(project, piece, route, &format!("{}-{}", piece.name, route.directions().join("-")));
            }),
        }
    }

    fn add_route(&mut self, project: &mut Project, piece: &Piece, route: &Route, name: &str) {
        let fits =
            self.usual_end.is_some_and(|usual| route.exits.iter().chain([&route.entry]).all(|end| end.matches(&usual)));
        let mut chunk = piece.chunk(Some(route), self.options);
        let is_joined_up = fits && self.options.register && !route.turns();
        let cut = is_joined_up.then(|| hills::best_cut(piece, &chunk, self.options.scale)).flatten();
        let role = if cut.is_some() { Use::Hill } else { Use::of(route) };
        if self.options.gameplay && route.is_level() && matches!(role, Use::Straight | Use::Turn) {
            add_coins_and_obstacles(project, &mut chunk, route.turns());
        }
        let socket = project.chunks.free_name(name).as_str().into();
        let rest = cut.map(|cut| hills::split(&mut chunk, cut, socket));
        self.scenery.plant_verges(piece, route, &mut chunk);
        let bare = chunk.clone();
        let is_lined = role != Use::Hill && self.scenery.line(piece, route, &mut chunk, &project.runner);
        let role = if role == Use::Straight && piece.is_roofed(route) { Use::Roofed } else { role };
        self.add_chunk(project, name, chunk, fits.then_some(role));
        if let Some(rest) = rest {
            self.add_chunk(project, &format!("{name}-end"), rest, Some(Use::HillEnd));
        }
        if fits && is_lined && role == Use::Straight && self.uses.iter().all(|(_, role)| *role != Use::Bare) {
            self.add_chunk(project, &format!("{name}-bare"), bare, Some(Use::Bare));
        }
    }

    fn add_chunk(&mut self, project: &mut Project, name: &str, chunk: Chunk, role: Option<Use>) {
        let id = project.chunks.free_name(name);
        project.chunks.insert(id.clone(), Arc::new(chunk));
        self.uses.extend(role.map(|role| (id.clone(), role)));
        self.chunks.push(id);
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
        let alike = uses.iter().map(|(_, other)| other.part()).filter(|(kind, _)| *kind == role.part().0);
        let weight = role.share() * role.part().1 / alike.map(|(_, part)| part).sum::<f64>();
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
    pub(super) fn scaled(&self, scale: f64) -> Part {
        let mut part = self.part.clone();
        match &mut part.shape {
            Shape::Sprite { size } => *size = size.map(|metres| tidy(metres * scale)),
            _ => part.scale = DVec3::splat(scale),
        }
        part
    }

    /// The model with that route's anchors or, with none, with anchors at the middle of its two ends.
    fn chunk(&self, route: Option<&Route>, options: &Options) -> Chunk {
        let mut chunk = Chunk::default();
        chunk.parts.push(self.scaled(options.scale));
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
        let foot = bounds.centre().with_y(bounds.min.y);
        let millimetres = |metres: DVec3| tidy_vector((metres * scale * 1e3).round() / 1e3);
        let mut part = self.scaled(scale);
        part.at = millimetres(-foot);
        let mut prop = Prop::new(kind);
        prop.size = millimetres(bounds.size()).max(DVec3::splat(0.01));
        if matches!(part.shape, Shape::Sprite { .. }) {
            prop.size.x = 1.0;
        }
        prop.parts.push(part);
        prop
    }
}
