//! First rules for a kit with streets, so that its first grid is a town: streets that keep apart, houses along them, and
//! open ground between.

use chunkwright_core::project::{
    Chunk, Color, Orientation, Part, Project, Shape, Side, Sides, Symmetry, Tile, TileId, TileRef, TileSet, TileSocket,
};
use glam::{DVec3, Vec3Swizzles};

use crate::scene::Figure;

/// What is taller than this many cells, and has no road, is a house.
const HOUSE_HEIGHT: f64 = 0.3;
/// The weights of all houses together and of all open ground, beside a straight street's 1.
const SHARES: (f64, f64) = (6.0, 0.6);

/// Does nothing unless the set is new and has streets with a junction: halls and passages are left as they are.
pub fn suggest(project: &mut Project, set: &mut TileSet, added: Vec<(&TileId, &Figure)>) {
    let cell = set.cell_size;
    let height = |figure: &Figure| figure.bounds.map_or(0.0, |bounds| bounds.size().y / cell);
    let is_street = |tile: &Tile| {
        tile.walkable
            .iter()
            .any(|&side| tile.sockets[side].as_ref().is_some_and(|socket| socket.name.as_str().starts_with("road")))
    };
    let (streets, others): (Vec<_>, Vec<_>) =
        added.iter().partition(|(id, _)| set.tiles.get(*id).is_some_and(is_street));
    if !streets.iter().filter_map(|(id, _)| set.tiles.get(*id)).any(|tile| tile.walkable.len() > 2) {
        return;
    }
    let is_kerb = |tile: &Tile, side: Side| !tile.walkable.contains(&side);
    let verge = streets
        .iter()
        .filter_map(|(id, _)| set.tiles.get(*id))
        .find_map(|tile| tile.sockets.iter().find(|(side, _)| is_kerb(tile, *side)).map(|(_, socket)| socket.clone()));
    let Some(verge) = verge.filter(|_| added.len() == set.tiles.len()) else { return };
    let verge = TileSocket::from(verge.name.as_str());
    let others = others.into_iter().filter(|(id, _)| set.tiles.get(*id).is_some_and(|tile| tile.walkable.is_empty()));
    let (houses, grounds): (Vec<_>, Vec<_>) =
        others.partition(|(_, figure)| height(figure) > HOUSE_HEIGHT && is_walled(figure, cell));

    let mut kerbs = Vec::new();
    for (id, _) in &streets {
        let Some(tile) = set.tiles.get_mut(*id) else { continue };
        for side in Side::ALL.into_iter().filter(|&side| is_kerb(tile, side)).collect::<Vec<_>>() {
            tile.sockets[side] = Some(verge.clone());
            kerbs.push((*id, side));
        }
        // The kit's straights share one weight, or a kit with many would be all street.
        tile.weight = tidy(tile.weight / streets.len() as f64 * 5.0_f64.min(streets.len() as f64));
    }
    let facing = |(tile, side): (&TileId, Side), towards: Side| TileRef {
        tile: tile.clone(),
        orientation: Orientation::ALL.into_iter().find(|turn| turn.moves(side) == towards),
    };
    for (index, &kerb) in kerbs.iter().enumerate() {
        set.forbid.extend(kerbs[index..].iter().map(|&other| (facing(kerb, Side::East), facing(other, Side::West))));
    }

    for (id, figure) in &houses {
        let Some(tile) = set.tiles.get_mut(*id) else { continue };
        let front = front_of(figure);
        (tile.sockets, tile.weight) =
            (Sides::from_fn(|side| (side != front).then(|| verge.clone())), tidy(SHARES.0 / houses.len() as f64));
        tile.size = figure.bounds.map_or(tile.size, |bounds| {
            (bounds.size().xz() / cell - 0.2).ceil().as_uvec2().clamp(glam::UVec2::ONE, glam::UVec2::splat(4))
        });
        set.allow.extend(kerbs.iter().map(|&kerb| (facing((id, front), Side::East), facing(kerb, Side::West))));
    }
    for (id, _) in &grounds {
        let Some(tile) = set.tiles.get_mut(*id) else { continue };
        (tile.sockets, tile.weight) = (Sides::from_fn(|_| Some(verge.clone())), tidy(SHARES.1 / grounds.len() as f64));
    }
    if grounds.is_empty() {
        add_lot(project, set, &verge);
    }
    set.grid.connected = true;
}

fn tidy(weight: f64) -> f64 {
    ((weight * 1e3).round() / 1e3).max(0.001)
}

/// The triangles of a figure, each with a normal as long as twice its area.
fn faces(figure: &Figure) -> impl Iterator<Item = (DVec3, DVec3)> {
    figure.pieces.iter().flat_map(|piece| {
        piece.surface.mesh.triangles().map(|triangle| {
            let [a, b, c] = triangle.map(|corner| piece.figure_from_surface.transform_point3(corner));
            ((a + b + c) / 3.0, (b - a).cross(c - a))
        })
    })
}

/// Whether it has upright walls that face squarely, as trees and rocks do not.
fn is_walled(figure: &Figure, cell: f64) -> bool {
    let walls = faces(figure)
        .map(|(_, normal)| normal)
        .filter(|normal| normal.xz().abs().max_element() > 0.995 * normal.length());
    walls.map(|normal| normal.length() / 2.0).sum::<f64>() > 0.6 * cell * cell
}

/// The side with the most detail near the ground, which is where the door is. Kits that show none face +Z.
fn front_of(figure: &Figure) -> Side {
    let Some(bounds) = figure.bounds else { return Side::South };
    let low: Vec<_> = faces(figure)
        .filter(|(middle, _)| middle.y < bounds.min.y + 0.4 * bounds.size().y)
        .map(|(middle, _)| ((middle - bounds.centre()) / bounds.size()).xz())
        .collect();
    let detail = |side: Side| {
        low.iter().filter(|at| at.dot(side.step().as_dvec2()) > at.perp_dot(side.step().as_dvec2()).abs()).count()
            * if side == Side::South { 3 } else { 2 }
    };
    Side::ALL.into_iter().max_by_key(|&side| detail(side)).unwrap_or(Side::South)
}

/// A kit without open ground gets a lawn.
fn add_lot(project: &mut Project, set: &mut TileSet, verge: &TileSocket) {
    let (id, mut chunk) = (project.chunks.free_name("lawn"), Chunk::default());
    let mut slab = Part::new(Shape::Box { size: DVec3::new(1.0, 0.02, 1.0) * set.cell_size });
    slab.color = Color::rgb(0x7c, 0xb5, 0x4f);
    chunk.parts.push(slab);
    let mut tile = Tile::new(id);
    (tile.sockets, tile.symmetry, tile.weight) = (Sides::from_fn(|_| Some(verge.clone())), Symmetry::X, 4.0 * SHARES.1);
    project.chunks.insert(tile.chunk.clone(), chunk.into());
    set.tiles.insert(set.tiles.free_name("lawn"), tile);
}
