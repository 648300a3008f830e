//! Spawn points painted on a grid of lanes and distance.

use chunkwright_core::check::Element;
use chunkwright_core::math::{Bounds, tidy_vector};
use chunkwright_core::project::{Chunk, Kind, Project, PropId, SpawnPoint, Top};
use glam::DVec3;

use super::patterns::is_pattern;
use super::{Paths, elements};

/// A new point's height above the floor.
pub fn hover_height(kind: Kind) -> f64 {
    if kind == Kind::Collectible { 0.5 } else { 0.0 }
}

/// Whether the runner can stand on it. A new point for such a prop is always filled, as a roof needs its ramp.
pub fn is_ground(project: &Project, prop: Option<&PropId>) -> bool {
    prop.and_then(|id| project.props.get(id)).is_some_and(|prop| prop.top != Top::Deadly)
}

/// The lanes of a chunk, cut into cells along its first centre line.
pub struct Grid<'a> {
    pub project: &'a Project,
    pub paths: &'a Paths,
    /// In metres.
    pub length: f64,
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
        ((self.length / self.step + 1e-6) as u32).saturating_add(1)
    }

    /// `None` for a point beside the track, or beyond its ends.
    pub fn cell_of(&self, point: &SpawnPoint) -> Option<Cell> {
        let beside = self.paths.path_position(point);
        let is_inside = beside.x.abs() <= self.paths.runner.track_width() / 2.0
            && (-self.step / 2.0..=self.length + 1e-6).contains(&beside.z);
        let column = ((beside.z / self.step).round() as u32).min(self.columns() - 1);
        is_inside.then(|| Cell { lane: self.paths.lane_at(beside.x), column })
    }

    /// The hit box of the point's first prop, in metres to the left of, above and along the path.
    pub fn room_of(&self, point: &SpawnPoint) -> Bounds {
        let hit_box = self.project.props_at(point).next().map(|(_, prop)| prop.scaled_hit_box(point.scale));
        let (at, hit_box) =
            (self.paths.path_position(point), hit_box.unwrap_or(Bounds::centred(DVec3::ZERO, DVec3::ZERO)));
        Bounds { min: at + hit_box.min, max: at + hit_box.max }
    }

    fn centre(&self, cell: Cell) -> DVec3 {
        DVec3::new(self.paths.runner.lane_offset(cell.lane), 0.0, f64::from(cell.column) * self.step)
    }

    /// Those that stand in the cell or, where none does, those whose props reach over it.
    pub fn points_in(&self, chunk: &Chunk, cell: Cell) -> Vec<Element> {
        let those = |counts: &dyn Fn(&SpawnPoint) -> bool| -> Vec<Element> {
            let points = chunk.spawn_points.iter().enumerate();
            points.filter(|(_, point)| counts(point)).map(|(index, _)| Element::SpawnPoint(index)).collect()
        };
        let under = Bounds::centred(self.centre(cell), DVec3::ZERO);
        let inside = those(&|point| self.cell_of(point) == Some(cell));
        if !inside.is_empty() {
            return inside;
        }
        those(&|point| self.cell_of(point).is_some() && share_floor(self.room_of(point), under))
    }

    /// Gives the cell a point of that kind, unless it has one, which then spawns that prop. A stroke lays long
    /// obstacles end to end, not into each other.
    pub fn paint(&self, chunk: &mut Chunk, cell: Cell, kind: Kind, prop: Option<&PropId>) {
        let props = prop.cloned().into_iter().collect();
        match chunk.spawn_points.iter_mut().find(|point| point.kind == kind && self.cell_of(point) == Some(cell)) {
            Some(point) if prop.is_some() => point.props = props,
            Some(_) => {}
            None => {
                let mut point =
                    SpawnPoint::new(kind, tidy_vector(self.centre(cell).with_x(0.0).with_y(hover_height(kind))));
                (point.lane, point.props) = (Some(cell.lane), props);
                point.always =
                    kind == Kind::Collectible || kind.is_hazard() && is_pattern(chunk) || is_ground(self.project, prop);
                let room = self.room_of(&point);
                let is_in_the_way = |other: &SpawnPoint| {
                    let theirs = self.room_of(other);
                    other.kind.is_hazard()
                        && share_floor(theirs, room)
                        && theirs.min.y < room.max.y
                        && room.min.y < theirs.max.y
                };
                if !(kind.is_hazard() && chunk.spawn_points.iter().any(is_in_the_way)) {
                    chunk.spawn_points.push(point);
                }
            }
        }
    }

    pub fn erase(&self, chunk: &mut Chunk, cell: Cell) {
        let doomed = self.points_in(chunk, cell);
        elements::delete(chunk, &doomed);
    }
}

fn share_floor(one: Bounds, other: Bounds) -> bool {
    [0, 2].into_iter().all(|axis| one.min[axis] < other.max[axis] - 1e-6 && other.min[axis] < one.max[axis] - 1e-6)
}
