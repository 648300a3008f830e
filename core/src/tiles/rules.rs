//! A tile set compiled: its variants, numbered, and which fit beside which.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use glam::{DAffine3, DVec3, I64Vec2, UVec2};

use super::TileError;
use super::engine::{Adjacency, contains, insert, members};
use super::faults::set_faults;
use crate::problem::Code;
use crate::project::{ChunkId, Orientation, Side, Sides, Table, Tile, TileId, TileRef, TileSet, TileSocket};
use crate::registry::Registry;

/// A tile lying one way. Displayed, it is its name and number, as in `corner 1`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Variant {
    /// The tile.
    pub tile: TileId,
    /// How it lies.
    pub orientation: Orientation,
    /// The tile's whole weight.
    pub weight: f64,
    /// The socket on each side, as it lies.
    pub sockets: Sides<TileSocket>,
    /// The sides between which one can walk, as it lies.
    pub walkable: Vec<Side>,
    /// What is drawn.
    pub chunk: ChunkId,
    /// Places the chunk about the middle of its cell. It may mirror.
    pub cell_from_chunk: DAffine3,
    /// The columns and rows that the tile covers, as it lies.
    pub size: UVec2,
    /// Which of those cells this is. A tile of several has a variant for each, which all place the same chunk.
    pub piece: UVec2,
    /// The fewest and the most of the tile in a finite grid.
    pub(super) count: Option<(u32, u32)>,
}

impl Variant {
    fn new(name: &TileId, tile: &Tile, orientation: Orientation) -> Self {
        let own = usize::from(orientation.number()).checked_sub(1).and_then(|index| tile.variant_chunks.get(index));
        let turn = if own.is_some() { DAffine3::IDENTITY } else { orientation.transform() };
        Self {
            tile: name.clone(),
            orientation,
            weight: tile.weight,
            sockets: tile.sockets_when(orientation),
            walkable: tile.walkable.iter().map(|&side| orientation.moves(side)).collect(),
            chunk: own.unwrap_or(&tile.chunk).clone(),
            cell_from_chunk: turn * DAffine3::from_translation(-tile.centre),
            size: tile.size_when(orientation),
            piece: UVec2::ZERO,
            count: tile.count,
        }
    }

    /// It, cut into one variant for each cell, row by row.
    fn pieces(self, cell_size: f64) -> impl Iterator<Item = Self> {
        (0..self.size.element_product()).map(move |index| {
            let mut own = Self { piece: UVec2::new(index % self.size.x, index / self.size.x), ..self.clone() };
            if self.size != UVec2::ONE {
                let shift = ((self.size - 1).as_dvec2() / 2.0 - own.piece.as_dvec2()) * cell_size;
                own.cell_from_chunk.translation += DVec3::new(shift.x, 0.0, shift.y);
                let is_open = |side: &Side| {
                    if own.goes_on(*side) { !self.walkable.is_empty() } else { self.walkable.contains(side) }
                };
                own.walkable = Side::ALL.into_iter().filter(is_open).collect();
                own.sockets = Sides::from_fn(|side| self.sockets[side].clone().filter(|_| !own.goes_on(side)));
            }
            own
        })
    }

    /// Whether its chunk is to be drawn. Of a tile of several cells, only the north-west one's is.
    pub fn is_drawn(&self) -> bool {
        self.piece == UVec2::ZERO
    }

    /// Whether the tile has another of its cells on that side.
    pub fn goes_on(&self, side: Side) -> bool {
        self.piece.checked_add_signed(side.step()).is_some_and(|next| next.cmplt(self.size).all())
    }

    /// The way to name exactly this variant in a pin or a pair.
    pub fn reference(&self) -> TileRef {
        TileRef { tile: self.tile.clone(), orientation: Some(self.orientation) }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reference().fmt(formatter)
    }
}

/// For each tile in use and each orientation, the variant that it then is.
type Lookup = Table<TileId, [Option<usize>; 8]>;

/// The rules of a tile set, ready to solve with. Cloning is cheap.
///
/// A variant is known by its position in [`variants`](Self::variants).
#[derive(Clone, Debug)]
pub struct Rules {
    variants: Arc<[Variant]>,
    lookup: Arc<Lookup>,
    cell_size: f64,
    pub(super) adjacency: Arc<Adjacency>,
}

impl Rules {
    /// Compiles the tiles of the subset in use.
    pub fn new(set: &TileSet) -> Result<Self, TileError> {
        if let Some(fault) = set_faults(set).into_iter().next() {
            return Err(fault);
        }
        let subset = set.subset.as_ref().and_then(|name| set.subsets.get(name));
        let (mut variants, mut lookup) = (Vec::new(), Lookup::default());
        for (name, tile) in set.tiles.iter().filter(|(name, _)| subset.is_none_or(|kept| kept.contains(name))) {
            let (first, cells) = (variants.len(), tile.size.element_product() as usize);
            let own: Vec<Variant> = tile.orientations().into_iter().map(|way| Variant::new(name, tile, way)).collect();
            lookup.insert(name.clone(), Orientation::ALL.map(|way| Some(first + cells * stand_in(tile, &own, way)?)));
            variants.extend(own.into_iter().flat_map(|variant| variant.pieces(set.cell_size)));
        }
        if variants.is_empty() {
            let what = set.subset.as_ref().map_or("the set".into(), |name| format!("the subset “{name}”"));
            return Err(TileError::invalid(Code::NeverPlaced, format!("{what} has no tiles. Add some.")));
        }

        let words = variants.len().div_ceil(64);
        let mut neighbours = Side::ALL.map(|side| by_sockets(&variants, side));
        for (pairs, fits) in [(&set.allow, true), (&set.forbid, false)] {
            for (a, side, b) in pairs.iter().flat_map(|(west, east)| images(&lookup, &variants, west, east)) {
                for (from, side, to) in [(a, side, b), (b, side.opposite(), a)] {
                    let word = &mut neighbours[side as usize][from * words + to / 64];
                    *word = *word & !(1 << (to % 64)) | u64::from(fits) << (to % 64);
                }
            }
        }
        for (index, variant) in variants.iter().enumerate() {
            for side in Side::ALL.into_iter().filter(|&side| variant.goes_on(side)) {
                let next = index as i32 + side.step().dot(glam::IVec2::new(1, variant.size.x as i32));
                insert(&mut neighbours[side as usize][index * words..], next as usize);
            }
        }
        let weights: Vec<f64> = variants.iter().map(|variant| variant.weight).collect();
        let open = |variant: &Variant| variant.walkable.iter().fold(0, |sides, &side| sides | 1 << side as u8);
        let adjacency = Arc::new(Adjacency::new(&neighbours, &weights, variants.iter().map(open).collect()));
        Ok(Self { variants: variants.into(), lookup: Arc::new(lookup), cell_size: set.cell_size, adjacency })
    }

    /// Every variant, tile by tile in the set's order.
    pub fn variants(&self) -> &[Variant] {
        &self.variants
    }

    /// The side of one cell, in metres.
    pub fn cell_size(&self) -> f64 {
        self.cell_size
    }

    /// Whether `other` may stand on that side of `variant`.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn fits(&self, variant: usize, side: Side, other: usize) -> bool {
        contains(self.adjacency.beside(variant, side as usize), other)
    }

    /// The variants that may stand on that side of one.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn neighbours(&self, variant: usize, side: Side) -> impl Iterator<Item = usize> {
        members(self.adjacency.beside(variant, side as usize))
    }

    /// The variants that a reference names. None, if its tile is not in use.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn named(&self, reference: &TileRef) -> Vec<usize> {
        let mut found: Vec<usize> = match (self.lookup.get(&reference.tile), reference.orientation) {
            (Some(ways), Some(way)) => ways[usize::from(way.number())].into_iter().collect(),
            (Some(ways), None) => ways.iter().flatten().copied().collect(),
            (None, _) => Vec::new(),
        };
        found.sort_unstable();
        found.dedup();
        found.into_iter().flat_map(|first| pieces_of(&self.variants, first)).collect()
    }

    /// Whether a pair, west then east, says anything about `other` on that side of `variant`.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn pair_covers(
        &self,
        (west, east): &(TileRef, TileRef),
        variant: usize,
        side: Side,
        other: usize,
    ) -> bool {
        let images = images(&self.lookup, &self.variants, west, east);
        images.contains(&(variant, side, other)) || images.contains(&(other, side.opposite(), variant))
    }

    /// Places a variant's chunk in a cell. Cell (0, 0) reaches from the origin along +X and +Z.
    pub fn world_from_chunk(&self, variant: usize, cell: I64Vec2) -> DAffine3 {
        let middle = (cell.as_dvec2() + 0.5) * self.cell_size;
        DAffine3::from_translation(DVec3::new(middle.x, 0.0, middle.y)) * self.variants[variant].cell_from_chunk
    }

    /// The variants of a tile, which follow each other.
    pub(super) fn variants_of(&self, tile: &TileId) -> std::ops::Range<usize> {
        let own = self.named(&TileRef { tile: tile.clone(), orientation: None });
        own.first().zip(own.last()).map_or(0..0, |(&first, &last)| first..last + 1)
    }

    /// These rules, where those variants are drawn only if nothing else fits.
    pub(super) fn sparing(&self, spared: &[u64]) -> Self {
        let weights =
            self.variants.iter().enumerate().map(|(index, own)| if contains(spared, index) { 0.0 } else { own.weight });
        Self { adjacency: Arc::new(self.adjacency.weighted(&weights.collect::<Vec<_>>())), ..self.clone() }
    }

    /// The variants that pass a test, as a bit set.
    pub(super) fn set_where(&self, test: impl Fn(&Variant) -> bool) -> Vec<u64> {
        let mut set = vec![0; self.adjacency.words];
        self.variants
            .iter()
            .enumerate()
            .filter(|(_, variant)| test(variant))
            .for_each(|(index, _)| insert(&mut set, index));
        set
    }

    /// The variants that any of the references names, as a bit set. None, if there are none.
    pub(super) fn set_of<'a>(&self, references: impl IntoIterator<Item = &'a TileRef>) -> Option<Vec<u64>> {
        let mut set = vec![0; self.adjacency.words];
        references
            .into_iter()
            .flat_map(|reference| self.named(reference))
            .for_each(|variant| insert(&mut set, variant));
        set.iter().any(|&word| word != 0).then_some(set)
    }
}

impl Registry {
    /// The tile set of that name, with its grid and the settings of its endless world.
    pub fn tile_set(&self, name: &str) -> Result<&TileSet, TileError> {
        let unknown = || TileError::invalid(Code::UnknownReference, format!("there is no tile set “{name}”."));
        self.project().tile_sets.get(name).map(|set| &**set).ok_or_else(unknown)
    }

    /// Compiles the tile set of that name.
    pub fn tile_rules(&self, name: &str) -> Result<Rules, TileError> {
        Rules::new(self.tile_set(name)?)
    }
}

/// Which of a tile's variants it is when it lies that way: the one that its symmetry gives, or
/// else the only one with the sockets that it then has.
fn stand_in(tile: &Tile, own: &[Variant], way: Orientation) -> Option<usize> {
    own.iter().position(|variant| variant.orientation == tile.symmetry.simplest(way)).or_else(|| {
        let sockets = tile.sockets_when(way);
        let mut alike =
            (0..own.len()).filter(|&index| own[index].sockets == sockets && own[index].size == tile.size_when(way));
        alike.next().filter(|_| alike.next().is_none() && sockets != Sides::default())
    })
}

/// The variants of all the cells of the tile whose north-west one that is.
fn pieces_of(variants: &[Variant], first: usize) -> std::ops::Range<usize> {
    first..first + variants[first].size.element_product() as usize
}

/// For one variant after another, the set whose sockets fit on that side of it.
fn by_sockets(variants: &[Variant], side: Side) -> Vec<u64> {
    let nothing = vec![0; variants.len().div_ceil(64)];
    let mut fitting: HashMap<TileSocket, Vec<u64>> = HashMap::new();
    for (index, variant) in variants.iter().enumerate() {
        if let Some(socket) = &variant.sockets[side.opposite()] {
            insert(fitting.entry(socket.mirrored()).or_insert_with(|| nothing.clone()), index);
        }
    }
    let fits = |variant: &Variant| variant.sockets[side].as_ref().and_then(|socket| fitting.get(socket));
    variants.iter().flat_map(|variant| fits(variant).unwrap_or(&nothing)).copied().collect()
}

/// Every turn and mirror image of a pair that the variants can form: one, a side of it, the other.
fn images(lookup: &Lookup, variants: &[Variant], west: &TileRef, east: &TileRef) -> Vec<(usize, Side, usize)> {
    let (Some(wests), Some(easts)) = (lookup.get(&west.tile), lookup.get(&east.tile)) else { return Vec::new() };
    let at = |ways: &[Option<usize>; 8], way: Orientation| ways[usize::from(way.number())];
    let meant = |reference: &TileRef, ways: [Option<usize>; 8]| {
        let named = reference.orientation;
        let is_own = move |way| at(&ways, way).is_some_and(|variant| variants[variant].orientation == way);
        Orientation::ALL.into_iter().filter(move |&way| named.map_or_else(|| is_own(way), |named| named == way))
    };
    let mut found = Vec::new();
    for (a, b) in meant(west, *wests).flat_map(|a| meant(east, *easts).map(move |b| (a, b))) {
        let image =
            |turn: Orientation| Some((at(wests, a.then(turn))?, turn.moves(Side::East), at(easts, b.then(turn))?));
        let along =
            |first: usize, side: Side| pieces_of(variants, first).filter(move |&piece| !variants[piece].goes_on(side));
        for (a, side, b) in Orientation::ALL.into_iter().filter_map(image) {
            found.extend(along(a, side).flat_map(|a| along(b, side.opposite()).map(move |b| (a, side, b))));
        }
    }
    found
}
