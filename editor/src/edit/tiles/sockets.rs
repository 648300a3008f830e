//! Suggests sockets from geometry: sides whose ground has the same profile get the same one.

use chunkwright_core::project::{Color, Hand, Project, Side, Tile, TileId, TileSet, TileSocket};
use glam::{DAffine3, DVec2};

use super::plan::{Facet, facets};
use crate::models::AssetStore;
use crate::scene::Figures;

const SAMPLES: usize = 32;
/// How many samples may differ, for a lamp post or a tuft of grass.
const STRAYS: usize = 4;
/// How far inside the edge the samples lie, and how much equal heights may differ, in cells.
const TOLERANCE: f64 = 0.012;

/// The height and colour of the ground along a side, clockwise around the tile.
#[derive(Clone, Debug, PartialEq)]
struct Profile([Sample; SAMPLES]);

/// A height and a colour, where there is ground.
type Sample = Option<(f64, Color)>;

impl Profile {
    fn new(facets: &[Facet], side: Side) -> Self {
        let out = side.step().as_dvec2();
        let point = |share: f64| 0.5 + out * (0.5 - TOLERANCE) + out.perp() * (share - 0.5);
        let (low, high) = (point(0.0).min(point(1.0)), point(0.0).max(point(1.0)));
        let crosses = |facet: &&Facet| facet.extent()[0].cmple(high).all() && facet.extent()[1].cmpge(low).all();
        let crossing: Vec<&Facet> = facets.iter().filter(crosses).collect();
        Self(std::array::from_fn(|sample| ground(&crossing, point((sample as f64 + 0.5) / SAMPLES as f64))))
    }

    fn reversed(&self) -> Self {
        Self(std::array::from_fn(|sample| self.0[SAMPLES - 1 - sample]))
    }

    /// What the ground is all along the side, if it is one thing.
    fn level(&self) -> Option<Sample> {
        self.0
            .into_iter()
            .step_by(SAMPLES / 4)
            .find(|&sample| self.agrees(&Self([sample; SAMPLES]), true))
            .filter(|_| !self.has_kerbs())
    }

    /// Whether both ends are alike, and most of the middle is lower or of another colour, however slightly.
    fn has_kerbs(&self) -> bool {
        let differs = |a: (f64, Color), b: (f64, Color)| {
            (a.0 - b.0).abs() > TOLERANCE / 4.0 || a.1.0.iter().zip(b.1.0).any(|(a, b)| a.abs_diff(b) > 20)
        };
        let Some((first, last)) = self.0[0].zip(self.0[SAMPLES - 1]) else { return false };
        let is_road = |sample: &&Sample| {
            sample.is_some_and(|sample| differs(sample, first) && (-0.1..TOLERANCE).contains(&(sample.0 - first.0)))
        };
        !differs(first, last)
            && self.0[SAMPLES / 2 - 4..SAMPLES / 2 + 4].iter().filter(is_road).count() >= 6
            && self.is_unbroken()
    }

    /// Whether there is ground all along it.
    fn is_unbroken(&self) -> bool {
        self.0.iter().all(Option::is_some)
    }

    fn has_relief(&self) -> bool {
        !self.0.into_iter().step_by(SAMPLES / 4).any(|sample| self.agrees(&Self([sample; SAMPLES]), false))
    }

    /// Colour counts only for a pattern on level ground, such as a painted road. A stop line
    /// between kerbs does not count, and neither does the colour of plain ground.
    fn is_like(&self, other: &Self) -> bool {
        match self.level().zip(other.level()) {
            Some((ours, theirs)) => Self([ours; SAMPLES]).agrees(&Self([theirs; SAMPLES]), false),
            None => self.level().is_some() == other.level().is_some() && self.agrees(other, !self.has_relief()),
        }
    }

    fn agrees(&self, other: &Self, in_colour: bool) -> bool {
        let differs = |pair: &(&Sample, &Sample)| match *pair {
            (Some(a), Some(b)) => {
                (a.0 - b.0).abs() > TOLERANCE || in_colour && a.1.0.iter().zip(b.1.0).any(|(a, b)| a.abs_diff(b) > 48)
            }
            (a, b) => a.is_some() != b.is_some(),
        };
        self.0.iter().zip(&other.0).filter(differs).count() <= STRAYS
    }

    /// A word for its shape.
    fn word(&self) -> &'static str {
        let [first, middle, last] =
            [1, SAMPLES / 2, SAMPLES - 2].map(|sample| self.0[sample].map(|(height, _)| height));
        if let Some(level) = self.level() {
            return level.map_or("empty", |(height, _)| if height > 0.25 { "wall" } else { "flat" });
        }
        match (first.zip(last), middle) {
            (Some((first, last)), _) if (first - last).abs() > TOLERANCE => "step",
            (Some((ends, _)), Some(middle)) if ends - middle > 0.25 => "door",
            (Some((ends, _)), Some(middle)) if middle - ends > 0.1 => "ridge",
            _ => "road",
        }
    }
}

/// The lowest surface over a point that has air above it, so that arches and branches do not count.
fn ground(facets: &[&Facet], point: DVec2) -> Sample {
    let mut hits: Vec<(f64, Color, bool)> = facets
        .iter()
        .filter_map(|facet| facet.over(point).map(|(height, color)| (height, color, facet.normal.y > 0.0)))
        .collect();
    // Where one solid stands on another, the lower is entered before the upper is left.
    let order = |hit: &(f64, Color, bool)| hit.0 + if hit.2 { 1e-4 } else { 0.0 };
    hits.sort_by(|a, b| order(b).total_cmp(&order(a)));
    hits.dedup_by(|a, b| a.2 == b.2 && (a.0 - b.0).abs() < 1e-9);
    let (mut inside, mut lowest) = (0_u32, None);
    for (height, color, faces_up) in hits {
        if faces_up && inside == 0 {
            lowest = Some((height, color));
        }
        inside = if faces_up { inside + 1 } else { inside.saturating_sub(1) };
    }
    lowest
}

/// The profiles of all sides of all tiles of a set.
#[derive(Clone, Debug, Default)]
pub struct Profiles(Vec<(TileId, Side, Profile)>);

impl Profiles {
    pub fn new(set: &TileSet, project: &Project, assets: &AssetStore, figures: &Figures) -> Self {
        let of_tile = |(id, tile): (&TileId, &Tile)| {
            let figure = figures.chunk(project, assets, &tile.chunk);
            let facets: Vec<Facet> = facets(&figure, DAffine3::from_translation(-tile.centre), set.cell_size).collect();
            Side::ALL.map(|side| (id.clone(), side, Profile::new(&facets, side)))
        };
        Self(set.tiles.iter().flat_map(of_tile).collect())
    }

    /// The socket of the first other side that is shaped like this one, or else a new one.
    pub fn suggest(&self, set: &TileSet, tile: &TileId, side: Side) -> Option<TileSocket> {
        let is_own = |other: &&(TileId, Side, Profile)| other.0 == *tile && other.1 == side;
        let (.., profile) = self.0.iter().find(is_own)?;
        let reversed = profile.reversed();
        let others = self.0.iter().filter(|other| !is_own(other));
        let known = others.filter_map(|(id, side, other)| Some((set.tiles.get(id)?.sockets[*side].as_ref()?, other)));
        let copied = known.clone().find_map(|(socket, other)| {
            other
                .is_like(profile)
                .then(|| socket.clone())
                .or_else(|| other.is_like(&reversed).then(|| socket.mirrored()))
        });
        copied.or_else(|| {
            let names = (1..)
                .map(|number| if number == 1 { profile.word().into() } else { format!("{}-{number}", profile.word()) });
            let name = names.into_iter().find(|name| known.clone().all(|(socket, _)| socket.name.as_str() != name))?;
            let hand = if profile.is_like(&reversed) { Hand::Symmetric } else { Hand::Left };
            Some(TileSocket { name: name.as_str().into(), hand })
        })
    }

    /// Gives every side of those tiles its suggestion. Roads and doors become walkable.
    pub fn apply(&self, set: &mut TileSet, tiles: &[TileId]) {
        for id in tiles {
            set.tiles.get_mut(id).into_iter().for_each(|tile| (tile.sockets, tile.walkable) = Default::default());
        }
        for (id, side, profile) in self.0.iter().filter(|(id, ..)| tiles.contains(id)) {
            let socket = self.suggest(set, id, *side);
            let mut sides =
                set.tiles.values().flat_map(|tile| tile.sockets.iter().map(move |(side, socket)| (tile, side, socket)));
            let alike = sides.find(|(.., other)| socket.as_ref().is_some_and(|socket| socket.name == other.name));
            let is_walkable = alike
                .map_or(matches!(profile.word(), "road" | "door"), |(tile, side, _)| tile.walkable.contains(&side));
            drop(sides);
            if let Some(tile) = set.tiles.get_mut(id) {
                tile.sockets[*side] = socket;
                tile.walkable.extend(is_walkable.then_some(*side));
            }
        }
    }
}
