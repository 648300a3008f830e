//! The edits that the Tiles workspace makes to a set.

use chunkwright_core::math::{Bounds, tidy, tidy_vector};
use chunkwright_core::project::{
    Chunk, ChunkId, Orientation, Pin, Project, Reroll, Side, Tile, TileGrid, TileId, TileRef, TileSet, TileSetId, Turns,
};
use chunkwright_core::tiles::Rules;
use glam::{DVec3, UVec2};

use super::sockets::Profiles;
use crate::models::AssetStore;
use crate::scene::{Figures, Subject};

/// Makes tiles of chunks and props, with suggested sockets and weights, in that set or a new one.
pub fn make_tiles<'a>(
    project: &mut Project,
    set: Option<TileSetId>,
    pieces: impl Iterator<Item = &'a Subject>,
    assets: &AssetStore,
    figures: &Figures,
) -> (TileSetId, Vec<TileId>) {
    let chunks: Vec<ChunkId> = pieces.filter_map(|piece| chunk_of(project, piece)).collect();
    let boxed: Vec<_> = chunks.iter().map(|id| (id.clone(), figures.chunk(project, assets, id).bounds)).collect();
    let id = set.unwrap_or_else(|| project.tile_sets.free_name("tiles"));
    let mut set = project.tile_sets.get(&id).map(|set| TileSet::clone(set)).unwrap_or_default();
    let added = add_tiles(&mut set, &boxed);
    Profiles::new(&set, project, assets, figures).apply(&mut set, &added);
    weigh(&mut set, &added);
    let figures: Vec<_> = chunks.iter().map(|id| figures.chunk(project, assets, id)).collect();
    super::town::suggest(project, &mut set, added.iter().zip(figures.iter().map(|figure| &**figure)).collect());
    project.tile_sets.insert(id.clone(), set.into());
    (id, added)
}

/// The chunk itself, or a new one with a prop's parts.
fn chunk_of(project: &mut Project, subject: &Subject) -> Option<ChunkId> {
    match subject {
        Subject::Chunk(id) => Some(id.clone()),
        Subject::Prop(prop) => {
            let (id, mut chunk) = (project.chunks.free_name(prop.as_str()), Chunk::default());
            chunk.parts = project.props.get(prop)?.parts.clone();
            project.chunks.insert(id.clone(), chunk.into());
            Some(id)
        }
        Subject::File(..) | Subject::Character => None,
    }
}

/// Adds a subset of all the tiles, and puts it in use.
pub fn add_subset(set: &mut TileSet) {
    let name = set.subset.insert(set.subsets.free_name("subset")).clone();
    set.subsets.insert(name, set.tiles.keys().cloned().collect());
}

/// Adds a tile that may turn for each chunk, given with its box, and returns their names.
///
/// The first tiles of a set also decide its cell size.
pub fn add_tiles(set: &mut TileSet, chunks: &[(ChunkId, Option<Bounds>)]) -> Vec<TileId> {
    if let Some(typical) =
        typical_width(chunks.iter().filter_map(|(_, bounds)| *bounds)).filter(|_| set.tiles.is_empty())
    {
        set.cell_size = typical;
    }
    let add = |(chunk, bounds): &(ChunkId, Option<Bounds>)| {
        let middle = bounds.map_or(DVec3::ZERO, |bounds| bounds.centre().with_y(0.0));
        // Overhanging branches move the box a little, but pieces are modelled on halves of a cell.
        let snapped = (middle * 2.0 / set.cell_size).round() * set.cell_size / 2.0;
        let mut tile = Tile::new(chunk.clone());
        tile.centre = tidy_vector(if snapped.abs_diff_eq(middle, 0.1 * set.cell_size) { snapped } else { middle });
        tile.turns = Turns::Quarter;
        let id = set.tiles.free_name(chunk.as_str());
        set.tiles.insert(id.clone(), tile);
        set.subset
            .iter()
            .for_each(|subset| set.subsets.get_mut(subset).into_iter().for_each(|kept| kept.push(id.clone())));
        id
    };
    chunks.iter().map(add).collect()
}

/// The side that most of the flat, square pieces share, or else the middling one of all.
pub fn typical_width(boxes: impl Iterator<Item = Bounds> + Clone) -> Option<f64> {
    let width = |bounds: Bounds| tidy((bounds.size().x.max(bounds.size().z) * 1e3).round() / 1e3);
    let is_slab = |bounds: &Bounds| {
        (bounds.size().x / bounds.size().z - 1.0).abs() < 0.02 && bounds.size().y < 0.3 * bounds.size().x
    };
    let has_slabs = boxes.clone().any(|bounds| is_slab(&bounds));
    let mut widths: Vec<f64> =
        boxes.filter(|bounds| !has_slabs || is_slab(bounds)).map(width).filter(|&width| width >= 0.01).collect();
    widths.sort_by(f64::total_cmp);
    let commonest =
        widths.chunk_by(|a, b| a == b).max_by_key(|alike| alike.len()).filter(|alike| has_slabs && alike.len() > 1);
    commonest.map_or(widths.get(widths.len().saturating_sub(1) / 2), <[f64]>::first).copied()
}

/// Whether a piece is too small to fill a cell: a lamp, a bench or a car.
pub fn is_small(bounds: Bounds, cell_size: f64) -> bool {
    bounds.size().x.min(bounds.size().z) < 0.45 * cell_size
}

/// Gives new tiles first weights by their walkable sides. At equal weights, bends and junctions
/// breed more of themselves until the grid is all road.
pub fn weigh(set: &mut TileSet, tiles: &[TileId]) {
    for id in tiles {
        let Some(tile) = set.tiles.get_mut(id) else { continue };
        tile.weight = match tile.walkable[..] {
            [] => 1.0,
            [first, second] if first.opposite() == second => 1.0,
            [_, _] => 0.06,
            _ => 0.025,
        };
    }
}

/// Adds a copy of a tile that is in its pairs and subsets too, and returns its name.
pub fn duplicate(set: &mut TileSet, original: &TileId) -> Option<TileId> {
    let copy = set.tiles.free_name(original.as_str());
    set.tiles.insert(copy.clone(), set.tiles.get(original)?.clone());
    let both = |end: &TileRef| {
        let copied = (end.tile == *original).then(|| TileRef { tile: copy.clone(), ..*end });
        std::iter::once(end.clone()).chain(copied)
    };
    for pairs in [&mut set.allow, &mut set.forbid] {
        let copies = pairs.iter().flat_map(|(west, east)| {
            both(west).flat_map(|west| both(east).map(move |east| (west.clone(), east))).skip(1)
        });
        pairs.extend(copies.collect::<Vec<_>>());
    }
    set.subsets.values_mut().filter(|kept| kept.contains(original)).for_each(|kept| kept.push(copy.clone()));
    Some(copy)
}

/// Forbids `other` on that side of `variant` if it fits there, and else allows it.
/// Doing it twice leaves no pair behind. `rules` are those of the set as it is.
pub fn toggle_pair(set: &mut TileSet, rules: &Rules, variant: usize, side: Side, other: usize) {
    let fitted = rules.fits(variant, side, other);
    let covers = |pair: &(TileRef, TileRef)| rules.pair_covers(pair, variant, side, other);
    let is_single = |(west, east): &(TileRef, TileRef)| west.orientation.is_some() && east.orientation.is_some();
    if fitted {
        set.allow.retain(|pair| !(is_single(pair) && covers(pair)));
    } else {
        set.forbid.retain(|pair| !covers(pair));
    }
    if Rules::new(set).is_ok_and(|rules| rules.fits(variant, side, other) == fitted) {
        let turn = Orientation::ALL.into_iter().find(|turn| turn.moves(side) == Side::East).unwrap_or_default();
        let [west, east] = [variant, other].map(|index| {
            let variant = &rules.variants()[index];
            TileRef { tile: variant.tile.clone(), orientation: Some(variant.orientation.then(turn)) }
        });
        if fitted { &mut set.forbid } else { &mut set.allow }.push((west, east));
    }
}

/// The pin that holds at a cell.
pub fn pin_at(grid: &TileGrid, cell: UVec2) -> Option<&Pin> {
    grid.pins.iter().rfind(|pin| covers(pin.at, pin.size, cell))
}

fn covers(at: UVec2, size: UVec2, cell: UVec2) -> bool {
    cell.cmpge(at).all() && (cell - at).cmplt(size).all()
}

/// Lets only those tiles stand in a cell or, with none, anything. A larger pin is cut around it.
pub fn set_pin(grid: &mut TileGrid, cell: UVec2, tiles: Vec<TileRef>) {
    if pin_at(grid, cell).map_or(tiles.is_empty(), |pin| tiles_at(pin, cell) == tiles) {
        return;
    }
    let around = |pin: Pin| {
        if !covers(pin.at, pin.size, cell) {
            return vec![pin];
        }
        let (start, end, next) = (pin.at, pin.at.saturating_add(pin.size), cell + 1);
        let pieces = [
            (start, end.with_y(cell.y)),
            (start.with_y(cell.y), cell.with_y(next.y)),
            (cell.with_x(next.x), end.with_y(next.y)),
            (start.with_y(next.y), end),
        ];
        let piece = |(from, to): (UVec2, UVec2)| {
            let mut piece = pin.clone();
            (piece.at, piece.size) = (from, to - from);
            if pin.locked {
                piece.tiles = cells_of(from, to - from).flat_map(|cell| tiles_at(&pin, cell)).cloned().collect();
            }
            piece
        };
        pieces.into_iter().map(piece).filter(|piece| piece.size.min_element() > 0).collect()
    };
    grid.pins = std::mem::take(&mut grid.pins).into_iter().flat_map(around).collect();
    if !tiles.is_empty() {
        push_pin(grid, Pin::new(cell, tiles));
    }
}

/// A new pin comes after all else, so that it changes the grid only nearby.
fn push_pin(grid: &mut TileGrid, mut pin: Pin) {
    pin.after = Some(grid.rerolls.len() as u32);
    grid.pins.push(pin);
}

fn cells_of(at: UVec2, size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| at + UVec2::new(x, y)))
}

/// What a pin lets stand in one of its cells.
pub fn tiles_at(pin: &Pin, cell: UVec2) -> &[TileRef] {
    let index = (cell - pin.at).as_u64vec2().dot(glam::U64Vec2::new(1, pin.size.x.into())) as usize;
    if pin.locked { pin.tiles.get(index..=index).unwrap_or_default() } else { &pin.tiles }
}

/// Pins each cell of the rectangle between two cells to what stands there, unless one has nothing yet.
pub fn lock(grid: &mut TileGrid, [first, last]: [UVec2; 2], standing: impl Fn(UVec2) -> Option<TileRef>) {
    let Some(tiles) = cells_of(first, last - first + 1).map(standing).collect() else { return };
    let mut pin = Pin::new(first, tiles);
    (pin.size, pin.locked) = (last - first + 1, true);
    push_pin(grid, pin);
}

pub fn clear_rerolls(grid: &mut TileGrid) {
    grid.rerolls.clear();
    grid.pins.iter_mut().flat_map(|pin| &mut pin.after).for_each(|after| *after = 0);
}

/// Solves the rectangle between two cells again, with a seed that no re-roll has yet.
pub fn reroll(grid: &mut TileGrid, [first, second]: [UVec2; 2]) {
    let seed = grid.rerolls.iter().map(|reroll| reroll.seed).max().unwrap_or(0).wrapping_add(1);
    let (at, size) = (first.min(second), first.max(second) - first.min(second) + 1);
    let is_overwritten = |old: &mut Reroll| {
        covers(at, size, old.at) && covers(at, size, old.at.saturating_add(old.size).saturating_sub(UVec2::ONE))
    };
    let settled = grid.pins.iter().filter_map(|pin| pin.after).max().unwrap_or(0) as usize;
    while grid.rerolls.len() > settled && grid.rerolls.pop_if(is_overwritten).is_some() {}
    grid.rerolls.push(Reroll::new(at, size, seed));
}
