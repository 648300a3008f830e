//! What a grid's border and pins leave to each cell, and the words for when that is nothing.

use glam::{IVec2, UVec2};

use super::engine::{Area, Cell, Halt, Lattice, Wave, apart, members};
use super::{Failure, Rules, TileError};
use crate::limits::TILE_GRID;
use crate::project::{Pin, Side, TileGrid};

/// The border and the pins of a grid as sets of variants.
#[derive(Clone, Debug)]
pub(super) struct Limits {
    pub rules: Rules,
    lattice: Lattice,
    /// For each side, what may stand outside it.
    outside: [Option<Vec<u64>>; 4],
    pins: Vec<(Area, Vec<u64>)>,
}

/// A rectangle as a file gives it, cut to the grid.
pub(super) fn area_within(size: IVec2, at: UVec2, extent: UVec2) -> Area {
    let [at, extent] = [at, extent].map(|pair| pair.min(UVec2::splat(TILE_GRID)).as_ivec2());
    Lattice::new(size, false).clip(Area { at, size: extent })
}

impl Limits {
    pub fn new(rules: &Rules, grid: &TileGrid) -> Self {
        let lattice = Lattice::new(grid.size.as_ivec2(), grid.wrap);
        let outside = Side::ALL.map(|side| rules.set_of(&grid.border[side]).filter(|_| !grid.wrap));
        let mut limits = Self { rules: rules.clone(), lattice, outside, pins: Vec::new() };
        grid.pins.iter().filter(|pin| pin.after.is_none()).for_each(|pin| limits.pin(pin));
        limits
    }

    /// What a pin leaves to its cells.
    pub fn of_pin(&self, pin: &Pin) -> Vec<(Area, Vec<u64>)> {
        let area = area_within(self.lattice.size, pin.at, pin.size);
        let own = |position: IVec2| {
            let within = (position - area.at).as_u64vec2();
            let tile = pin.tiles.get((within.y * u64::from(pin.size.x) + within.x) as usize)?;
            Some((Area::around(position, 0), self.rules.set_of([tile])?))
        };
        match pin.locked {
            true => area.positions().filter_map(own).collect(),
            false => self
                .rules
                .set_of(&pin.tiles)
                .filter(|_| area.size.min_element() > 0)
                .map(|set| (area, set))
                .into_iter()
                .collect(),
        }
    }

    /// Adds a pin, which outranks those before.
    pub fn pin(&mut self, pin: &Pin) {
        self.pins.extend(self.of_pin(pin));
    }

    pub fn has_pins(&self) -> bool {
        !self.pins.is_empty()
    }

    pub fn without_pins(&self) -> Self {
        Self { rules: self.rules.clone(), lattice: self.lattice, outside: self.outside.clone(), pins: Vec::new() }
    }

    /// The grid with these limits and all that follows from them. `fixed` gives cells to keep as they are.
    pub fn wave(&self, fixed: impl IntoIterator<Item = (IVec2, usize)>) -> Result<Wave, TileError> {
        self.narrowed(|wave| {
            fixed.into_iter().for_each(|(position, variant)| wave.decide(self.lattice.cell(position), variant))
        })
    }

    /// Likewise, with what `narrow` takes from the cells besides.
    pub fn narrowed(&self, narrow: impl FnOnce(&mut Wave)) -> Result<Wave, TileError> {
        let (lattice, adjacency) = (self.lattice, &self.rules.adjacency);
        let mut wave = Wave::new(adjacency.clone(), lattice);
        for (area, set) in &self.pins {
            lattice.cells(*area).for_each(|cell| wave.rewrite(cell, |word, _| set[word]));
        }
        narrow(&mut wave);
        let mut fits = Vec::new();
        for (side, outside) in Side::ALL.into_iter().zip(&self.outside) {
            let across = side.step().abs();
            let edge = Area {
                at: side.step().max(IVec2::ZERO) * (lattice.size - 1),
                size: lattice.size * (1 - across) + across,
            };
            let ends_here = self.rules.set_where(|variant| lattice.wrap || !variant.goes_on(side));
            if ends_here != adjacency.full {
                lattice.cells(edge).for_each(|cell| wave.narrow(cell, &ends_here));
            }
            let Some(outside) = outside else { continue };
            adjacency.beside_set(outside, &mut fits);
            lattice.cells(edge).for_each(|cell| wave.narrow(cell, &fits[side.opposite() as usize * adjacency.words..]));
        }
        match wave.settle_base() {
            Ok(()) => Ok(wave),
            Err(cell) => Err(self.nothing_fits(&wave, cell)),
        }
    }

    /// Names a variant that the empty cell might have held, and the side that ruled it out.
    fn nothing_fits(&self, wave: &Wave, cell: Cell) -> TileError {
        let (lattice, adjacency) = (self.lattice, &self.rules.adjacency);
        let position = lattice.position(cell);
        let pin = self.pins.iter().rev().find(|(area, _)| area.contains(position));
        let reason = |variant: usize, side: Side| {
            let fits = adjacency.beside(variant, side as usize);
            let is_inside = lattice.wrap || lattice.whole().contains(position + side.step());
            let there = match is_inside {
                true => wave.set(lattice.neighbours(cell)[side as usize]),
                false => self.outside[side as usize].as_ref()?,
            };
            let mut standing = members(there);
            let (rank, what) = match (members(fits).next(), standing.next(), standing.next()) {
                _ if fits.iter().zip(there).any(|(fit, there)| fit & there != 0) => return None,
                (None, ..) => (0, "no tile fits".into()),
                _ if !is_inside => (1, "the border does not fit".into()),
                (_, Some(only), None) => {
                    (1, format!("“{}”, which must stand beside it, does not fit", self.rules.variants()[only]))
                }
                _ => (2, "nothing that can stand beside it fits".into()),
            };
            Some((rank, format!(": {what} the {side} side of “{}”", self.rules.variants()[variant])))
        };
        let candidates = members(pin.map_or(&adjacency.full, |(_, set)| set));
        let reasons =
            candidates.clone().flat_map(|variant| Side::ALL.into_iter().filter_map(move |side| reason(variant, side)));
        let reason = reasons.min_by_key(|(rank, _)| *rank).map(|(_, words)| words).unwrap_or_default();
        let others = if candidates.count() > 1 { ", and the others fare no better" } else { "" };
        let message = format!("nothing can stand at {}{reason}{others}. {}", place(position), self.cure());
        TileError::new(Failure::Impossible, Some(position.as_uvec2()), message)
    }

    /// Refuses a wave in which two cells must be walkable but can never be joined.
    pub fn check_joinable(&self, wave: &Wave) -> Result<(), TileError> {
        let Some([first, second]) = apart(wave).map(|cells| cells.map(|cell| self.lattice.position(cell))) else {
            return Ok(());
        };
        let (from, to) = (place(first), place(second));
        let message = format!("no walkable tiles can lead from {from} to {to}. {}", self.cure());
        Err(TileError::new(Failure::Impossible, Some(second.as_uvec2()), message))
    }

    /// The words for a fill, or for the joining of walkable tiles, that stopped.
    pub fn explain(&self, halt: Halt, joining: bool) -> TileError {
        let cure = self.cure();
        let (failure, cell, message) = match halt {
            Halt::Impossible { area, near } => {
                let what = match area.size == self.lattice.size {
                    true if self.lattice.wrap => "this wrapping grid".into(),
                    true => "this grid".into(),
                    false => format!("the {} × {} cells", area.size.x, area.size.y),
                };
                let how = if joining { " with its walkable tiles connected" } else { "" };
                let message =
                    format!("no choice of tiles fills {what}{how}; every one fails around {}. {cure}", place(near));
                (Failure::Impossible, near, message)
            }
            Halt::GaveUp(near) => {
                let what = if joining { "the walkable tiles at" } else { "the tiles around" };
                let how = if joining { "could not be joined to the rest" } else { "kept contradicting each other" };
                (Failure::GaveUp, near, format!("{what} {} {how}. Another seed may work. {cure}", place(near)))
            }
        };
        TileError::new(failure, Some(cell.as_uvec2()), message)
    }

    fn cure(&self) -> &'static str {
        if self.has_pins() {
            "Move or remove a pin, or add a tile that fits."
        } else if self.outside.iter().any(Option::is_some) {
            "Change the border, or add a tile that fits."
        } else if self.lattice.wrap {
            "Change the size, stop wrapping, or add a tile that fits."
        } else {
            "Add a tile or an allowed pair that fits."
        }
    }
}

fn place(cell: IVec2) -> String {
    format!("column {}, row {}", cell.x, cell.y)
}
