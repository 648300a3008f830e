//! Spawn points in patterns: painted on a grid of lanes and distance, or as pick-one variants.

use chunkwright_core::check::Element;
use chunkwright_core::math::tidy_vector;
use chunkwright_core::project::{Chunk, GroupId, Kind, PropId, SpawnPoint, VariantId, Variants};
use glam::DVec3;

use super::{Paths, elements};

/// A new point's height above the floor.
pub fn hover_height(kind: Kind) -> f64 {
    if kind == Kind::Collectible { 0.5 } else { 0.0 }
}

/// The lanes of a chunk, cut into cells along its first centre line.
pub struct Grid<'a> {
    pub paths: &'a Paths,
    /// The metres from one cell to the next. Cell `n` is centred on `n` steps.
    pub step: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub lane: u32,
    pub column: u32,
}

impl Grid<'_> {
    pub fn columns(&self) -> u32 {
        ((self.paths.first().length() / self.step + 1e-6) as u32).saturating_add(1)
    }

    /// `None` for a point beside the track, or beyond its ends.
    pub fn cell_of(&self, point: &SpawnPoint) -> Option<Cell> {
        let beside = self.paths.path_position(point);
        let is_inside = beside.x.abs() <= self.paths.runner.track_width() / 2.0
            && (-self.step / 2.0..=self.paths.first().length() + 1e-6).contains(&beside.z);
        let column = ((beside.z / self.step).round() as u32).min(self.columns() - 1);
        is_inside.then(|| Cell { lane: self.paths.lane_at(beside.x), column })
    }

    pub fn points_in(&self, chunk: &Chunk, cell: Cell) -> Vec<Element> {
        let inside = chunk.spawn_points.iter().enumerate().filter(|(_, point)| self.cell_of(point) == Some(cell));
        inside.map(|(index, _)| Element::SpawnPoint(index)).collect()
    }

    /// Gives the cell a point of that kind, unless it has one, which then spawns that prop.
    pub fn paint(&self, chunk: &mut Chunk, cell: Cell, kind: Kind, prop: Option<&PropId>) {
        let props = prop.cloned().into_iter().collect();
        match chunk.spawn_points.iter_mut().find(|point| point.kind == kind && self.cell_of(point) == Some(cell)) {
            Some(point) if prop.is_some() => point.props = props,
            Some(_) => {}
            None => {
                let along = f64::from(cell.column) * self.step;
                let at = DVec3::new(self.paths.runner.lane_offset(cell.lane), hover_height(kind), along);
                let mut point = SpawnPoint::new(kind, tidy_vector(at));
                (point.on_path, point.props) = (true, props);
                chunk.spawn_points.push(point);
            }
        }
    }

    pub fn erase(&self, chunk: &mut Chunk, cell: Cell) {
        let doomed = self.points_in(chunk, cell);
        elements::delete(chunk, &doomed);
    }
}

/// Adds a variant of weight 1 to the group, which it makes if need be, and puts the points in it.
pub fn add_variant(chunk: &mut Chunk, group: &GroupId, selection: &[Element]) {
    let mut variants: Variants = chunk.pick_one.get(group).cloned().unwrap_or_default();
    let letter = ('a'..='z').map(String::from).find(|letter| !variants.contains(letter.as_str()));
    let variant: VariantId = variants.free_name(letter.as_deref().unwrap_or("z"));
    variants.insert(variant.clone(), 1.0);
    chunk.pick_one.insert(group.clone(), variants);
    for &element in selection {
        if let Element::SpawnPoint(index) = element
            && let Some(point) = chunk.spawn_points.get_mut(index)
        {
            point.variant = Some((group.clone(), variant.clone()));
        }
    }
}

/// Makes a group of which exactly one of the selected points appears.
pub fn pick_one_of(chunk: &mut Chunk, selection: &[Element]) {
    let group: GroupId = chunk.pick_one.free_name("pick");
    for &element in selection.iter().filter(|element| matches!(element, Element::SpawnPoint(_))) {
        add_variant(chunk, &group, &[element]);
    }
}

/// The points of one variant.
pub fn members(chunk: &Chunk, group: &GroupId, variant: &VariantId) -> Vec<Element> {
    let is_member = |point: &SpawnPoint| point.variant.as_ref().is_some_and(|own| (&own.0, &own.1) == (group, variant));
    elements::all(chunk).filter(|&element| elements::point(chunk, element).is_some_and(is_member)).collect()
}
