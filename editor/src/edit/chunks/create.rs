//! New chunks and props, and the things that a click puts into a chunk.

use std::sync::Arc;

use chunkwright_core::check::Element;
use chunkwright_core::math::{Angles, Bounds, Pose, tidy, tidy_vector};
use chunkwright_core::mesh::cross_section;
use chunkwright_core::project::{
    Anchor, AssetPath, Chunk, ChunkId, Color, Gap, Kind, Part, Profile, Project, Prop, PropId, Runner, Shape,
    SpawnPoint, Volume,
};
use glam::{DVec2, DVec3};

use super::Paths;
use super::elements::{self, push};
use super::paths::shift;
use super::patterns::is_pattern;
use super::snap::joints;
use super::spawns::{hover_height, is_ground};
use crate::edit::chunks::coins::CoinRow;
use crate::edit::props;

const FLOOR: Color = Color::rgb(0x6b, 0x72, 0x80);
const BLOCK: Color = Color::rgb(0xb8, 0xc0, 0xcc);
const GAP_LENGTH: f64 = 3.0;

/// What a new chunk starts as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Straight,
    LeftTurn,
    RightTurn,
    Climb,
    Fork,
    Empty,
}

impl Template {
    pub const ALL: [Self; 6] = [Self::Straight, Self::LeftTurn, Self::RightTurn, Self::Climb, Self::Fork, Self::Empty];

    pub fn name(self) -> &'static str {
        match self {
            Self::Straight => "straight",
            Self::LeftTurn => "left-turn",
            Self::RightTurn => "right-turn",
            Self::Climb => "climb",
            Self::Fork => "fork",
            Self::Empty => "empty",
        }
    }

    fn exits(self) -> Vec<Anchor> {
        let exit = |x: f64, y: f64, z: f64, yaw: f64| {
            Anchor::new(Pose::new(DVec3::new(x, y, z), Angles { yaw, ..Angles::default() }.rotation()))
        };
        match self {
            Self::Straight | Self::Empty => vec![exit(0.0, 0.0, 20.0, 0.0)],
            Self::LeftTurn => vec![exit(15.0, 0.0, 15.0, 90.0)],
            Self::RightTurn => vec![exit(-15.0, 0.0, 15.0, -90.0)],
            Self::Climb => vec![exit(0.0, 3.0, 20.0, 0.0)],
            Self::Fork => [Self::LeftTurn.exits(), Self::RightTurn.exits()].concat(),
        }
    }

    /// Adds the chunk. It gets the socket and the swept parts of `like`, so that the two meet without
    /// a seam, or else a road like its floor, or one as wide as the lanes.
    pub fn add_to(self, project: &mut Project, like: Option<&Chunk>) -> ChunkId {
        let mut chunk = Chunk::default();
        let mut floors = like.map(whole_sweeps).unwrap_or_default();
        match like.filter(|_| !floors.is_empty()) {
            Some(like) => chunk.entry.socket = like.entry.socket.clone(),
            None => floors.push(like.and_then(like_slab).unwrap_or_else(|| swept(road(&project.runner)))),
        }
        for exit in self.exits() {
            branch_off(&mut chunk, exit, if self == Self::Empty { &[] } else { &floors });
        }
        add_chunk(project, self.name(), chunk)
    }
}

/// A road like the box on which the chunk's entry lies, if that is a plain one.
fn like_slab(chunk: &Chunk) -> Option<Part> {
    chunk.parts.iter().find_map(|part| {
        let Shape::Box { size } = part.shape else { return None };
        let near_edge = part.transform().transform_point3(size * DVec3::new(0.0, 0.5, -0.5));
        let (size, mut road) = (tidy_vector(size * part.scale.abs()), part.clone());
        road.shape =
            Shape::Sweep { profile: Profile::Road { width: size.x, thickness: size.y }, exit: 0, from: 0.0, to: None };
        (road.at, road.scale) = (DVec3::ZERO, DVec3::ONE);
        (near_edge.distance(chunk.entry.at) < 0.01 && [part.yaw, part.pitch, part.roll] == [0.0; 3]).then_some(road)
    })
}

/// The parts that are swept all the way to the first exit.
fn whole_sweeps(chunk: &Chunk) -> Vec<Part> {
    let is_whole = |part: &&Part| matches!(part.shape, Shape::Sweep { exit: 0, from: ..=0.0, to: None, .. });
    chunk.parts.iter().filter(is_whole).cloned().collect()
}

/// Adds an exit with the entry's socket, and copies of those parts that are swept to it.
fn branch_off(chunk: &mut Chunk, mut exit: Anchor, sweeps: &[Part]) -> Element {
    for mut part in sweeps.iter().cloned() {
        if let Shape::Sweep { exit, .. } = &mut part.shape {
            *exit = chunk.exits.len() as u32;
        }
        chunk.parts.push(part);
    }
    exit.socket = chunk.entry.socket.clone();
    push(&mut chunk.exits, exit, Element::Exit)
}

/// Adds the chunk under that name, or the first free one like it.
pub fn add_chunk(project: &mut Project, name: &str, chunk: Chunk) -> ChunkId {
    let id: ChunkId = project.chunks.free_name(name);
    project.chunks.insert(id.clone(), Arc::new(chunk));
    id
}

/// Adds a prop that the runner can jump, collect, dodge or look at.
pub fn add_prop(project: &mut Project, kind: Kind) -> PropId {
    let (runner, mut prop) = (&project.runner, Prop::new(kind));
    prop.size = tidy_vector(match kind {
        Kind::Obstacle => DVec3::new(runner.lane_width - 0.1, runner.jump_height * 2.0 / 3.0, 0.4).abs(),
        Kind::Collectible => DVec3::new(0.5, 0.5, 0.1),
        Kind::Enemy => DVec3::new(0.8, runner.height, 0.8),
        _ => DVec3::new(1.0, 3.0, 1.0),
    });
    prop.named_only = props::would_leak(project, kind);
    let id: PropId = project.props.free_name(&kind.to_string().to_lowercase());
    project.props.insert(id.clone(), Arc::new(prop));
    id
}

/// Gives spawn points of that kind that name no prop something to spawn, if the project has nothing.
pub fn ensure_prop(project: &mut Project, kind: Kind) {
    if !project.props.values().any(|prop| prop.is_drawn_by_any(kind)) {
        add_prop(project, kind);
    }
}

/// Fits the hit box to the box around the parts. A hit box is centred, so the parts move over it.
pub fn fit_hit_box(prop: &mut Prop, parts: Bounds) {
    let millimetres = |value: f64| tidy((value * 1e3).round() / 1e3);
    let off_centre = parts.centre().with_y(0.0).map(millimetres);
    prop.parts.iter_mut().for_each(|part| part.at = tidy_vector(part.at - off_centre));
    (prop.size, prop.lift) = (parts.size().map(millimetres).max(DVec3::splat(0.01)), millimetres(parts.min.y));
}

/// The same outline, as points that can be moved.
pub fn as_points(profile: &Profile) -> Profile {
    let strips = cross_section(profile);
    let is_tunnel = matches!(profile, Profile::Tunnel { .. });
    let walls = strips.iter().take(if is_tunnel { 1 } else { usize::MAX });
    let mut points: Vec<DVec2> = walls.flatten().map(|point| point.map(tidy)).collect();
    points.dedup();
    // A closed outline is solid inside, so a tunnel becomes a sheet that ends where it began.
    points.truncate(points.len().saturating_sub(usize::from(!is_tunnel)));
    Profile::Points { points, closed: !is_tunnel, smooth: is_tunnel }
}

pub fn road(runner: &Runner) -> Profile {
    Profile::Road { width: tidy(runner.track_width()), thickness: 0.2 }
}

/// A road, a half-pipe, a tunnel and a walled road of points, each with room for the lanes.
pub fn profiles(runner: &Runner) -> [Profile; 4] {
    let half = tidy(runner.track_width() / 2.0);
    let (radius, thickness) = (tidy(half * 2.0), 0.2);
    let side = [(half, 0.0), (half, 0.5), (half + 0.5, 0.5), (half + 0.5, -0.5)].map(DVec2::from);
    let points = side.into_iter().chain(side.into_iter().rev().map(|point| point.with_x(-point.x))).collect();
    [
        road(runner),
        Profile::HalfPipe { radius, thickness },
        Profile::Tunnel { radius, thickness },
        Profile::Points { points, closed: true, smooth: false },
    ]
}

pub fn swept(profile: Profile) -> Part {
    let mut part = Part::new(Shape::Sweep { profile, exit: 0, from: 0.0, to: None });
    part.color = FLOOR;
    part
}

/// Adds an exit ahead or, for a fork, to the side that has none.
pub fn add_exit(chunk: &mut Chunk) -> Element {
    let entry = chunk.entry.pose();
    let choices =
        [Template::Straight, Template::LeftTurn, Template::RightTurn].map(|shape| entry * shape.exits()[0].pose());
    let is_free = |pose: &&Pose| chunk.exits.iter().all(|exit| exit.pose().forward().dot(pose.forward()) < 0.9);
    let exit = Anchor::new(*choices.iter().find(is_free).unwrap_or(&choices[0]));
    let floors = if chunk.exits.is_empty() { Vec::new() } else { whole_sweeps(chunk) };
    branch_off(chunk, exit, &floors)
}

/// Something that a click in the viewport adds.
#[derive(Clone, Debug, PartialEq)]
pub enum Stamp {
    Part(Shape),
    Point(Kind, Option<PropId>),
    Coins(CoinRow),
    Gap,
    Volume,
}

impl Stamp {
    /// The kind of the spawn points that it adds.
    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::Point(kind, _) => Some(*kind),
            Self::Coins(_) => Some(Kind::Collectible),
            _ => None,
        }
    }

    /// The kind of prop that the project must have, for points that name none.
    pub fn open_kind(&self) -> Option<Kind> {
        self.kind().filter(|_| !matches!(self, Self::Point(_, Some(_))))
    }

    /// Adds it, standing on that point of the floor, and returns what was added.
    ///
    /// A placed chunk whose entry falls within `reach` of a free end is joined to it.
    pub fn apply(&self, project: &Project, chunk: &mut Chunk, at: DVec3, reach: f64) -> Vec<Element> {
        let paths = Paths::new(chunk, project);
        let (line, runner) = (paths.first(), &paths.runner);
        let beside = line.locate(at);
        match self {
            Self::Part(shape) => {
                let part = standing(project, chunk, shape, Pose::new(at, paths.nearest(at).1.rotation), reach);
                vec![push(&mut chunk.parts, part, Element::Part)]
            }
            Self::Point(kind, prop) => {
                let up = paths.nearest(at).1.up();
                let mut point = SpawnPoint::new(*kind, tidy_vector(at + up * hover_height(*kind)));
                point.props.extend(prop.clone());
                point.always = is_pattern(chunk) && *kind != Kind::Scenery || is_ground(project, prop.as_ref());
                let is_by_first = std::ptr::eq(paths.nearest(at).0, line);
                // Beside a swept floor a point must bend with it; beside a rigid one it must not.
                paths.set_on_path(&mut point, is_by_first && chunk.parts.iter().any(elements::is_swept));
                if is_by_first && *kind != Kind::Scenery {
                    paths.join_lane(&mut point);
                }
                point.at = tidy_vector((point.at * 1e4).round() / 1e4);
                vec![push(&mut chunk.spawn_points, point, Element::SpawnPoint)]
            }
            Self::Coins(row) => {
                let row = CoinRow { lane: paths.lane_at(beside.x), from: (beside.z * 1e3).round() / 1e3, ..*row };
                let coins = row.points(runner, if chunk.exits.is_empty() { f64::INFINITY } else { line.length() });
                coins.into_iter().map(|coin| push(&mut chunk.spawn_points, coin, Element::SpawnPoint)).collect()
            }
            Self::Gap => {
                let from =
                    tidy(((beside.z - GAP_LENGTH / 2.0) * 1e3).round() / 1e3).min(line.length() - GAP_LENGTH).max(0.0);
                vec![push(
                    &mut chunk.gaps,
                    Gap::new(tidy(from), tidy((from + GAP_LENGTH).min(line.length()))),
                    Element::Gap,
                )]
            }
            Self::Volume => {
                let half = runner.track_width() / 2.0;
                let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(DVec2::from);
                let outline = corners.map(|corner| (corner * half + DVec2::new(at.x, at.z)).map(tidy));
                let volume = Volume::new(outline.into(), tidy(at.y), tidy(at.y + runner.height + runner.jump_height));
                vec![push(&mut chunk.footprint, volume, Element::Volume)]
            }
        }
    }
}

fn standing(project: &Project, chunk: &Chunk, shape: &Shape, floor: Pose, reach: f64) -> Part {
    let mut part = Part::new(shape.clone());
    let pose = match *shape {
        Shape::Box { size } | Shape::Ramp { size } => floor * shift(DVec3::Y * size.y / 2.0),
        Shape::Cylinder { height, .. } => floor * shift(DVec3::Y * height / 2.0),
        Shape::Sphere { radius } => floor * shift(DVec3::Y * radius),
        Shape::Chunk { ref id } => match project.chunks.get(id).filter(|placed| !placed.exits.is_empty()) {
            Some(placed) => {
                let ends =
                    joints(project, chunk).into_iter().filter(|end| end.leads_on && end.socket == placed.entry.socket);
                let away = |pose: &Pose| pose.position.distance(floor.position);
                let nearest = ends.map(|end| end.pose).min_by(|a, b| away(a).total_cmp(&away(b)));
                nearest.filter(|pose| away(pose) < reach).unwrap_or(floor) * placed.entry.pose().inverse()
            }
            None => floor,
        },
        _ => floor,
    };
    match shape {
        Shape::Model { path } => part.scale = DVec3::splat(kit_scale(project, path)),
        Shape::Chunk { .. } => {}
        _ => part.color = BLOCK,
    }
    part.at = tidy_vector(pose.position);
    part.set_rotation(pose.rotation);
    part
}

/// The scale at which the project first shows that model or, failing that, another from its folder.
fn kit_scale(project: &Project, model: &AssetPath) -> f64 {
    fn folder(path: &AssetPath) -> Option<&str> {
        path.as_str().rsplit_once('/').map(|(folder, _)| folder)
    }
    let in_props = project.props.values().flat_map(|prop| &prop.parts);
    let parts = project.chunks.values().flat_map(|chunk| &chunk.parts).chain(in_props);
    let siblings = parts.filter_map(|part| match &part.shape {
        Shape::Model { path } if folder(path) == folder(model) => Some((path != model, part.scale.abs().min_element())),
        _ => None,
    });
    siblings.min_by_key(|(is_another, _)| *is_another).map_or(1.0, |(_, scale)| scale)
}
