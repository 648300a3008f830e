//! The ways through a piece: which road end is the entry, and which are exits.

use chunkwright_core::math::tidy;
use chunkwright_core::project::{Anchor, Chunk};
use glam::{DAffine3, DVec3, Vec3Swizzles};

use super::{Layout, RoadEnd, RoadShape};

/// A turn of fewer degrees is straight on.
const STRAIGHT: f64 = 5.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub entry: RoadEnd,
    /// From left to right.
    pub exits: Vec<RoadEnd>,
}

impl Route {
    fn new(entry: RoadEnd, exits: impl Iterator<Item = RoadEnd>) -> Self {
        let mut route = Self { entry, exits: Vec::new() };
        let mut exits: Vec<RoadEnd> = exits.collect();
        exits.sort_by(|a, b| route.turn(b).total_cmp(&route.turn(a)));
        route.exits = exits;
        route
    }

    /// Where an exit is, to the left of, above and ahead of the entry.
    fn offset(&self, exit: &RoadEnd) -> DVec3 {
        let (ahead, to_exit) = (-self.entry.outward, exit.at - self.entry.at);
        DVec3::new(to_exit.dot(DVec3::Y.cross(ahead)), to_exit.y, to_exit.dot(ahead))
    }

    /// In degrees, positive to the left.
    fn turn(&self, exit: &RoadEnd) -> f64 {
        let turn = exit.outward.xz().angle_to(-self.entry.outward.xz()).to_degrees();
        if turn.abs() > 179.0 { 180f64.copysign(self.offset(exit).x) } else { turn }
    }

    pub fn is_fork(&self) -> bool {
        self.exits.len() > 1
    }

    pub fn turns(&self) -> bool {
        self.exits.iter().any(|exit| self.turn(exit).abs() > STRAIGHT)
    }

    pub fn is_level(&self) -> bool {
        self.exits.iter().all(|exit| self.offset(exit).y.abs() < 0.02 * exit.width)
    }

    /// A word for each exit, such as `["left", "straight"]`.
    pub fn directions(&self) -> Vec<&'static str> {
        let word = |exit: &RoadEnd| match (self.turn(exit), self.offset(exit) / exit.width) {
            (turn, _) if turn > STRAIGHT => "left",
            (turn, _) if turn < -STRAIGHT => "right",
            (_, offset) if offset.y > 0.02 => "up",
            (_, offset) if offset.y < -0.02 => "down",
            _ => "straight",
        };
        self.exits.iter().map(word).collect()
    }

    fn has_shape_of(&self, other: &Self) -> bool {
        let same = |(own, theirs): (&RoadEnd, &RoadEnd)| {
            (self.turn(own) - other.turn(theirs)).abs() < STRAIGHT
                && self.offset(own).distance(other.offset(theirs)) < 0.02 * own.width
        };
        self.exits.len() == other.exits.len() && self.exits.iter().zip(&other.exits).all(same)
    }

    /// Moves the chunk's anchors here. Those that it had keep their sockets and notes.
    pub fn apply(&self, chunk: &mut Chunk) {
        place(&mut chunk.entry, self.entry.at, -self.entry.outward);
        chunk.exits.resize_with(self.exits.len(), Anchor::default);
        chunk.exits.iter_mut().zip(&self.exits).for_each(|(anchor, exit)| place(anchor, exit.at, exit.outward));
    }

    pub fn is_applied_to(&self, chunk: &Chunk) -> bool {
        let is_at = |anchor: &Anchor, end: &RoadEnd, heading: f64| {
            anchor.at.distance(end.at) < 5e-3 && anchor.pose().forward().dot(end.outward * heading) > 0.9999
        };
        is_at(&chunk.entry, &self.entry, -1.0)
            && chunk.exits.len() == self.exits.len()
            && self.exits.iter().all(|exit| chunk.exits.iter().any(|anchor| is_at(anchor, exit, 1.0)))
    }
}

fn place(anchor: &mut Anchor, at: DVec3, heading: DVec3) {
    anchor.at = at.map(|metres| tidy((metres * 1e4).round() / 1e4));
    let yaw = tidy(heading.x.atan2(heading.z).to_degrees());
    anchor.yaw = if yaw == -180.0 { 180.0 } else { yaw };
    (anchor.pitch, anchor.roll) = (tidy(heading.y.clamp(-1.0, 1.0).asin().to_degrees()), 0.0);
}

/// Every way through that differs in shape, those that head along +Z first. A road is taken with
/// all its branches; a slab straight across, the long way first.
pub fn routes(layout: Layout, ends: &[RoadEnd]) -> Vec<Route> {
    let mut entries = ends.to_vec();
    entries.sort_by(|a, b| tidy(a.outward.z).total_cmp(&tidy(b.outward.z)).then(a.outward.x.total_cmp(&b.outward.x)));
    let others = |entry: RoadEnd| ends.iter().copied().filter(move |end| *end != entry);
    let mut all: Vec<Route> = entries.iter().map(|&entry| Route::new(entry, others(entry))).collect();
    if layout == Layout::Slab && ends.len() > 2 {
        let pairs =
            entries.iter().flat_map(|&entry| others(entry).map(move |exit| Route::new(entry, [exit].into_iter())));
        let mut across: Vec<Route> = pairs.filter(|route| !route.turns()).collect();
        across.sort_by_key(|route| (-route.offset(&route.exits[0]).z * 1e3).round() as i64);
        if !across.is_empty() {
            all = across;
        }
    }
    let mut distinct: Vec<Route> = Vec::new();
    for route in all {
        if !route.exits.is_empty() && !distinct.iter().any(|earlier| earlier.has_shape_of(&route)) {
            distinct.push(route);
        }
    }
    distinct
}

/// The road ends of placed models that do not meet each other. Slabs count only where no road does.
pub fn open_ends(placed: &[(&RoadShape, DAffine3)]) -> (Layout, Vec<RoadEnd>) {
    let has_road = placed.iter().any(|(shape, _)| shape.layout == Layout::Road);
    let layout = if has_road { Layout::Road } else { Layout::Slab };
    let of_layout = placed.iter().filter(|(shape, _)| shape.layout == layout);
    let all: Vec<RoadEnd> = of_layout
        .flat_map(|(shape, transform)| shape.ends.iter().filter_map(|end| end.transformed(transform)))
        .collect();
    let meet = |a: &RoadEnd, b: &RoadEnd| a.outward.dot(b.outward) < -0.9 && a.at.distance(b.at) < 0.1 * a.width;
    (layout, all.iter().filter(|end| !all.iter().any(|other| meet(end, other))).copied().collect())
}

impl RoadEnd {
    /// `None` where the transform flattens it.
    pub fn transformed(&self, transform: &DAffine3) -> Option<Self> {
        let across = transform.transform_vector3(DVec3::Y.cross(self.outward));
        let outward = across.cross(transform.transform_vector3(DVec3::Y)) * transform.matrix3.determinant().signum();
        let (at, width) = (transform.transform_point3(self.at), self.width * across.length());
        Some(Self { at, outward: outward.try_normalize()?, width, color: self.color })
    }
}

impl Route {
    pub(super) fn transformed(&self, transform: &DAffine3) -> Option<Self> {
        let exits = self.exits.iter().map(|exit| exit.transformed(transform)).collect::<Option<_>>()?;
        Some(Self { entry: self.entry.transformed(transform)?, exits })
    }
}
