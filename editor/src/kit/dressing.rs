//! Makes a game of bare road pieces: scenery beside them, coins and obstacles on them.

use std::sync::Arc;

use chunkwright_core::math::{Angles, tidy, tidy_vector};
use chunkwright_core::mesh::expand_chunk;
use chunkwright_core::project::{
    Chunk, Color, Kind, Part, Project, Prop, PropId, Runner, Shape, SpawnPoint, Variants, Volume,
};
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use super::ends::median;
use super::floor::Floor;
use super::outline::Side;
use super::{Kit, Layout, Piece, Role, Route};
use crate::edit::chunks::coins::{CoinRow, RowShape};

/// A kit's scenery, by where it can stand.
pub(super) struct Scenery {
    scale: f64,
    /// The size of the kit's usual road piece, before scaling.
    tile_size: f64,
    /// Those that fill a tile, such as buildings and lawns.
    tiles: Vec<PropId>,
    /// Those that stand on one, such as trees, each with its radius before scaling.
    small: Vec<(PropId, f64)>,
}

impl Scenery {
    pub fn new(kit: &Kit, scale: f64) -> Self {
        let sizes = kit.with_role(Role::Road).map(|piece| piece.bounds().size().xz().min_element());
        Self { scale, tile_size: median(sizes).unwrap_or(0.0), tiles: Vec::new(), small: Vec::new() }
    }

    /// Takes a piece into use if it fits beside the road, and sets its prop up for that.
    pub fn add(&mut self, piece: &Piece, id: &PropId, prop: &mut Prop) {
        let size = piece.bounds().size() / self.tile_size;
        if piece.shape.layout == Layout::Road && size.y < 0.2 || size.xz().max_element() > 1.2 {
            return;
        }
        if size.xz().min_element() > 0.6 {
            // Tiles of one kit share their ground level, and the tall ones make the street.
            prop.parts[0].at.y = 0.0;
            prop.weight = (size.y * 6.0).round().clamp(1.0, 6.0);
            self.tiles.push(id.clone());
        } else {
            self.small.push((id.clone(), piece.bounds().size().xz().length() / 2.0));
        }
    }

    /// Puts small scenery on the piece's own ground, where it has room clear of the road.
    pub fn plant_verges(&self, piece: &Piece, route: &Route, chunk: &mut Chunk) {
        let Some(floor) = Floor::new(&piece.model).filter(|_| !self.small.is_empty()) else { return };
        let mut unscaled = Chunk::default();
        route.apply(&mut unscaled);
        let lines: Vec<_> = (0..route.exits.len()).filter_map(|exit| unscaled.centre_line(exit)).collect();
        let room = |at: DVec2| {
            let to_road = lines.iter().map(|line| line.locate(raised(at, route.entry.at.y)).x.abs());
            let to_edge = piece.shape.sides.iter().map(|side| (side.from - at).dot(side.outward()));
            // A crown may hang over the edge, but not over the road.
            (to_road.fold(f64::INFINITY, f64::min) - 0.6 * route.entry.width)
                .min(1.6 * to_edge.fold(f64::INFINITY, f64::min))
        };
        let (corner, size) = (piece.bounds().min.xz(), piece.bounds().size().xz());
        let grid =
            (0..21 * 21).map(|cell| corner + size * DVec2::new(f64::from(cell % 21), f64::from(cell / 21)) / 20.0);
        let is_verge = |at: &DVec2| floor.at(*at).is_some_and(|spot| !route.entry.has_color(spot.color));
        let mut spots: Vec<(DVec2, f64)> = grid.filter(is_verge).map(|at| (at, room(at))).collect();
        for _ in 0..6 {
            let Some(&(at, room)) = spots.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else { return };
            let fitting = self.small.iter().filter(|(_, radius)| *radius <= 1.25 * room);
            let Some(widest) = fitting.clone().map(|(_, radius)| *radius).reduce(f64::max) else { return };
            let height = floor.at(at).map_or(0.0, |spot| spot.height);
            let mut point = SpawnPoint::new(Kind::Scenery, self.placed(at, height));
            (point.props, point.chance) = (fitting.map(|(id, _)| id.clone()).collect(), 0.7);
            chunk.spawn_points.push(point);
            spots.retain(|(other, _)| other.distance(at) > 1.5 * widest);
        }
    }

    /// Puts a tile of scenery against the free sides of a piece, and widens its footprint to keep other
    /// chunks off them. Returns whether it did.
    pub fn line(&self, piece: &Piece, route: &Route, chunk: &mut Chunk, runner: &Runner) -> bool {
        let sides = &piece.shape.sides;
        let is_one_tile = piece.bounds().size().xz().max_element() < 1.2 * self.tile_size;
        let is_square = sides.len() == 4;
        let ends = || route.exits.iter().chain([&route.entry]);
        // Hexagons in a row share their neighbours, so each takes only those ahead of it.
        let is_free = |side: &&Side| {
            ends().all(|end| end.outward.xz().dot(side.outward()) < 0.9)
                && (is_square
                    || sides.len() == 6 && !route.turns() && route.entry.outward.xz().dot(side.outward()) < 0.0)
        };
        let free: Vec<&Side> = sides.iter().filter(is_free).collect();
        let is_planted = chunk.spawn_points.iter().any(|point| point.kind == Kind::Scenery);
        let (props, height) = match &self.tiles[..] {
            [] if is_planted => return false,
            [] => (self.small.iter().map(|(id, _)| id.clone()).collect(), route.entry.at.y),
            tiles => (tiles.to_vec(), 0.0),
        };

        if props.is_empty() || free.is_empty() || !is_one_tile || !route.is_level() {
            return false;
        }
        let centre = piece.bounds().centre().xz();
        let volume = |shift: DVec2| {
            let outline = sides.iter().map(|side| self.placed(side.from + shift, 0.0).xz()).collect();
            let headroom = route.entry.at.y * self.scale + runner.height + runner.jump_height;
            let top = (piece.bounds().max.y + self.tile_size) * self.scale;
            Volume::new(outline, tidy(piece.bounds().min.y * self.scale), tidy(top.max(headroom)))
        };
        // A bevelled piece's sides stop short of its anchors.
        let edge = DVec3::X * runner.track_width() / 2.0;
        let anchors = chunk.exits.iter().chain([&chunk.entry]);
        let edges =
            anchors.flat_map(|anchor| [edge, -edge].map(|edge| tidy_vector(anchor.pose().transform_point(edge)).xz()));
        let mut own = volume(DVec2::ZERO);
        own.outline = chunkwright_core::hull::convex_hull(own.outline.iter().copied().chain(edges).collect());
        chunk.footprint.push(own);
        for side in free {
            let shift = side.outward() * 2.0 * (side.from - centre).dot(side.outward());
            let mut point = SpawnPoint::new(Kind::Scenery, self.placed(centre + shift, height));
            // A square tile faces the road; a hexagon fits only as it was made.
            let facing = if is_square { -side.outward() } else { DVec2::Y };
            let rotation = Angles { yaw: facing.x.atan2(facing.y).to_degrees(), ..Angles::default() }.rotation();
            point.props.clone_from(&props);
            add_turned(chunk, point, rotation);
            chunk.footprint.push(volume(shift));
        }
        true
    }

    fn placed(&self, at: DVec2, height: f64) -> DVec3 {
        tidy_vector((raised(at, height) * self.scale * 1e3).round() / 1e3)
    }
}

/// Adds a point whose prop has that rotation in the chunk, however the path beside it runs.
fn add_turned(chunk: &mut Chunk, point: SpawnPoint, rotation: DQuat) {
    chunk.spawn_points.push(point);
    let placed = expand_chunk(&Project::default(), chunk).ok().and_then(|mut expanded| expanded.points.pop());
    if let Some((point, placed)) = chunk.spawn_points.last_mut().zip(placed) {
        point.set_rotation(placed.chunk_from_prop.rotation.inverse() * rotation);
    }
}

fn raised(at: DVec2, height: f64) -> DVec3 {
    DVec3::new(at.x, height, at.y)
}

/// A straight gets an arc of coins in one lane or none, with an obstacle point under each arc. A turn
/// gets a line of coins or none.
pub(super) fn add_coins_and_obstacles(project: &mut Project, chunk: &mut Chunk, turns: bool) {
    let Some(length) = chunk.centre_line(0).map(|line| line.length()) else { return };
    let has = |project: &Project, kind| project.props.values().any(|prop| prop.kind == kind);
    if !has(project, Kind::Collectible) {
        project.props.insert(project.props.free_name("coin"), Arc::new(coin()));
    }
    let runner = &project.runner;
    let is_arc = !turns && runner.jump_length.0 < length;
    let mut variants = Variants::default();
    let lanes = runner.lanes.min(chunkwright_core::limits::LANES);
    for lane in 0..lanes {
        let mut row = CoinRow::new(if is_arc { RowShape::Arc } else { RowShape::Line }, lane, 0.0);
        row.count = if is_arc { 5 } else { ((length / row.spacing) as u32).clamp(1, 7) };
        row.from = (length - row.length(runner)) / 2.0;
        let variant = variants.free_name(&format!("lane-{}", lane + 1));
        for mut point in row.points(runner, length) {
            (point.always, point.variant) = (false, Some(("coins".into(), variant.clone())));
            chunk.spawn_points.push(point);
        }
        variants.insert(variant, 1.0);
        if is_arc && has(project, Kind::Obstacle) {
            let at = tidy_vector(DVec3::Z * length / 2.0);
            let mut point = SpawnPoint::new(Kind::Obstacle, at);
            point.lane = Some(lane);
            chunk.spawn_points.push(point);
        }
    }
    variants.insert("none".into(), (lanes / 2).max(1).into());
    chunk.pick_one.insert("coins".into(), variants);
}

fn coin() -> Prop {
    let mut disc = Part::new(Shape::Cylinder { radius: 0.3, height: 0.08 });
    (disc.at.y, disc.pitch, disc.color) = (0.3, 90.0, Color::rgb(255, 201, 51));
    let mut coin = Prop::new(Kind::Collectible);
    (coin.size, coin.parts) = (DVec3::new(0.6, 0.6, 0.2), vec![disc]);
    coin
}
