//! The geometry at an anchor: whether it gets there, and its cross-section.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3};

use super::solids::Solid;
use crate::mesh::PlacedPart;
use crate::project::Runner;
use crate::random::keyed;

/// The least gap that counts.
const GAP: f64 = 0.009_999;
/// How far inside the chunk its cross-section is taken.
const INSET: f64 = 0.011;
const DEEP_INSET: f64 = 0.06;
/// How far above or below its anchor a floor may be, and the highest step within one floor.
const STEP: f64 = 0.3;
/// The floor's height is sampled every so many metres, this far to each side at most.
const SAMPLE: f64 = 0.05;
const WIDEST: f64 = 30.0;
/// Floors that differ by less than this match.
const MATCH: f64 = 0.03;
/// Walls are looked for this far above the floor. They, and ceilings, match if they differ by less than the other.
const WAIST: f64 = 1.0;
const ROOM_MATCH: f64 = 0.1;
/// How far a part may reach past an anchor, and how far above and below the runner it is in the way there.
const OVERHANG: f64 = 0.5;
const CLEARANCE: f64 = 1.0;

/// A chunk's parts seen from one of its anchors: X is left, Y up, and Z leads into the chunk.
pub(super) struct End<'a> {
    pub parts: &'a [(&'a PlacedPart, Arc<Solid>)],
    pub end_from_chunk: DAffine3,
}

/// The floor that is connected to the centre line at an anchor.
#[derive(Debug, PartialEq)]
pub(super) struct Section {
    /// The whole cut, for drawing.
    pub outline: Vec<[DVec2; 2]>,
    /// Towards the left, then towards the right.
    sides: [Side; 2],
    /// How far the left wall, the right wall and the ceiling are, where they belong to the passage.
    room: [Option<f64>; 3],
}

#[derive(Debug, PartialEq)]
struct Side {
    heights: Vec<f64>,
    width: f64,
}

impl End<'_> {
    /// The nearest point of the geometry, if that stops short of the anchor.
    pub fn shortfall(&self, half_width: f64, length: f64) -> Option<DVec3> {
        let across = (half_width - 0.05).max(0.05);
        let lanes = |up: f64| (DVec3::new(-across, -up, f64::MIN), DVec3::new(across, up, length));
        let (floor, area) =
            self.nearest(lanes(STEP), |[a, b, c]| (b - a).cross(c - a).normalize_or_zero().y.abs() > 0.5);
        // Without a floor at the anchor's height, as in a tunnel, anything across the lanes will do.
        let inside = if area > 0.25 * across.min(1.0) * length.min(2.0) {
            floor
        } else {
            self.nearest(lanes(f64::MAX), |_| true).0
        };
        let nearest = inside.map(|inside| DVec3::Z * inside.max(0.0)).or_else(|| {
            let corners = self.triangles((DVec3::MIN, DVec3::MAX), |_| true).flatten();
            corners.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
        });
        // Rails beside the lanes, with nothing between them, still reach the anchor.
        let reaches_on = |side: f64| {
            let outer = side * (2.0 * half_width + 2.0);
            let beside = (DVec3::MIN.with_x(outer.min(0.0)), DVec3::new(outer.max(0.0), f64::MAX, length));
            self.nearest(beside, |_| true).0.is_some_and(|z| z < GAP)
        };
        let has_rails = || inside.is_none() && reaches_on(1.0) && reaches_on(-1.0);
        nearest.filter(|nearest| nearest.length() >= GAP && !has_rails())
    }

    /// The first solid part that reaches too far past the anchor across the lanes, and how far.
    pub fn overhang(&self, runner: &Runner) -> Option<(usize, f64)> {
        let (across, top) = (runner.track_width() / 2.0 - 0.05, runner.jump_height + runner.height + CLEARANCE);
        let beyond = |far: f64| (DVec3::new(-across, -CLEARANCE, far), DVec3::new(across, top, -OVERHANG - GAP));
        let parts = self.parts.iter().enumerate().filter(|(_, (part, _))| part.solid);
        parts.map(|(at, (part, _))| (part.source, End { parts: &self.parts[at..=at], ..*self })).find_map(
            |(source, end)| {
                end.nearest(beyond(-OVERHANG - 2.0 * GAP), |_| true).0?;
                Some((source, -end.nearest(beyond(f64::MIN), |_| true).0?))
            },
        )
    }

    pub fn section(&self) -> Option<Section> {
        let near = self.section_at(INSET)?;
        // An end face that is bevelled or leans is cut below the floor's top.
        let height = |section: &Section| section.offset().y.abs();
        let deep = (height(&near) > MATCH).then(|| self.section_at(DEEP_INSET)).flatten();
        Some(deep.filter(|deep| height(deep) < height(&near) - MATCH / 2.0).unwrap_or(near))
    }

    fn section_at(&self, inset: f64) -> Option<Section> {
        let plane = (DVec3::new(-WIDEST, -WIDEST, inset), DVec3::new(WIDEST, WIDEST, inset));
        let cut = |triangle: [DVec3; 3]| {
            let mut crossings = (0..3).filter_map(|index| {
                let (a, b) = (triangle[index], triangle[(index + 1) % 3]);
                ((a.z < inset) != (b.z < inset)).then(|| a.lerp(b, (inset - a.z) / (b.z - a.z)).truncate())
            });
            crossings.next().zip(crossings.next()).map(<[DVec2; 2]>::from)
        };
        let outline: Vec<[DVec2; 2]> = self.triangles(plane, |part| part.solid).filter_map(cut).take(5_000).collect();
        let centre = surface(&outline, 0.0, -WIDEST, 2.0 * STEP)?;
        let sides = [1.0, -1.0].map(|direction| Side::along(&outline, centre, direction));
        // Right at the centre line, a mesh's edge may leave too short a segment to find.
        let eye = DVec2::Y * (sides[0].heights.first().unwrap_or(&centre) + WAIST);
        let [left, right, above] = [DVec2::X, DVec2::NEG_X, DVec2::Y].map(|direction| ray(&outline, eye, direction));
        // A building beside the road is no wall of it, and a sign across the road no ceiling.
        let is_closed = left.and(right).and(above).is_some();
        let wall = |away: Option<f64>, side: &Side| away.filter(|&away| is_closed || away <= side.width + STEP);
        let room = [wall(left, &sides[0]), wall(right, &sides[1]), above.filter(|_| is_closed).map(|up| eye.y + up)];
        Some(Section { sides, room, outline })
    }

    /// Of the chosen triangles inside a box, the least Z and their area seen from above.
    fn nearest(&self, within: (DVec3, DVec3), choose: impl Fn([DVec3; 3]) -> bool) -> (Option<f64>, f64) {
        let (mut nearest, mut area) = (None::<f64>, 0.0);
        for triangle in self.triangles(within, |_| true).filter(|&triangle| choose(triangle)) {
            let polygon = clipped(triangle, within);
            nearest = polygon.iter().map(|corner| corner.z).chain(nearest).reduce(f64::min);
            let fan = polygon.windows(2).map(|pair| (pair[0] - polygon[0]).cross(pair[1] - polygon[0]).y);
            area += fan.sum::<f64>().abs() / 2.0;
        }
        (nearest, area)
    }

    /// The triangles of the chosen parts that may touch a box.
    fn triangles(
        &self,
        (min, max): (DVec3, DVec3),
        choose: impl Fn(&PlacedPart) -> bool,
    ) -> impl Iterator<Item = [DVec3; 3]> {
        let touches = move |low: DVec3, high: DVec3| low.cmple(max).all() && high.cmpge(min).all();
        let placed = self.parts.iter().filter(move |(part, _)| choose(part)).filter_map(move |(part, solid)| {
            let transform = self.end_from_chunk * part.transform;
            let bounds = solid.bounds.transformed(transform);
            let placed = move |triangle: [DVec3; 3]| triangle.map(|corner| transform.transform_point3(corner));
            touches(bounds.min, bounds.max).then(|| solid.mesh.triangles().map(placed))
        });
        placed.flatten().filter(move |[a, b, c]| touches(a.min(*b).min(*c), a.max(*b).max(*c)))
    }
}

/// The part of a triangle inside a box.
fn clipped(triangle: [DVec3; 3], (min, max): (DVec3, DVec3)) -> Vec<DVec3> {
    let mut polygon = triangle.to_vec();
    for (axis, limit, sign) in (0..3).flat_map(|axis| [(axis, min[axis], -1.0), (axis, max[axis], 1.0)]) {
        let depth = |point: &DVec3| (limit - point[axis]) * sign;
        if polygon.iter().any(|corner| depth(corner) < 0.0) {
            polygon = crate::hull::clipped(&polygon, depth, DVec3::lerp);
        }
    }
    polygon
}

/// The height of the highest segment at `x` between two heights.
fn surface(outline: &[[DVec2; 2]], x: f64, low: f64, high: f64) -> Option<f64> {
    let spans = |[a, b]: &&[DVec2; 2]| a.x.min(b.x) - 1e-4 <= x && x <= a.x.max(b.x) + 1e-4 && (a.x - b.x).abs() > 1e-3;
    let heights = outline.iter().filter(spans).map(|[a, b]| a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x));
    heights.filter(|y| (low..=high).contains(y)).reduce(f64::max)
}

/// How far a ray gets before it meets a segment.
fn ray(outline: &[[DVec2; 2]], from: DVec2, direction: DVec2) -> Option<f64> {
    let hit = |&[a, b]: &[DVec2; 2]| {
        let (near, far) = (direction.perp_dot(a - from), direction.perp_dot(b - from));
        ((near <= 1e-4) != (far <= 1e-4)).then(|| (a.lerp(b, near / (near - far)) - from).dot(direction))
    };
    outline.iter().filter_map(hit).filter(|&away| away > 0.0).reduce(f64::min)
}

impl Side {
    fn along(outline: &[[DVec2; 2]], mut height: f64, direction: f64) -> Self {
        let mut side = Self { heights: Vec::new(), width: 0.0 };
        // Off the grid of round numbers, where designers put their edges.
        let places = (0..(WIDEST / SAMPLE) as u32).map(|index| (f64::from(index) + 0.137) * SAMPLE);
        for place in places {
            let Some(found) = surface(outline, place * direction, height - STEP - 0.01, height + STEP + 0.01) else {
                break;
            };
            height = found;
            side.heights.push(height);
            side.width = place;
        }
        // The edge lies between the last sample and the next.
        let corners = outline.iter().flatten().filter(|corner| (corner.y - height).abs() <= STEP);
        let limit = side.width + SAMPLE;
        side.width = corners.map(|corner| corner.x * direction).filter(|&x| x <= limit).fold(side.width, f64::max);
        side
    }
}

impl Section {
    pub fn width(&self) -> f64 {
        self.sides[0].width + self.sides[1].width
    }

    /// Where the middle of the floor is: to the left of the anchor, and above it.
    pub fn offset(&self) -> DVec2 {
        let height = self.sides[0].heights.first().copied().unwrap_or_default();
        DVec2::new((self.sides[0].width - self.sides[1].width) / 2.0, height)
    }

    /// A number that is the same for sections that differ by no more than rounding.
    pub fn digest(&self, state: u64) -> u64 {
        let numbers = self.sides.iter().flat_map(|side| side.heights.iter().copied().chain([side.width, f64::MAX]));
        numbers
            .chain(self.room.map(|away| away.unwrap_or(-1.0)))
            .fold(state, |state, metres| keyed(state, (metres * 1e6).round() as i64 as u64))
    }

    /// A wall or ceiling that both have, but not in the same place.
    pub fn room_difference(&self, other: &Self) -> Option<(&'static str, [f64; 2])> {
        let mut both = ["left wall", "right wall", "ceiling"].into_iter().zip(self.room.into_iter().zip(other.room));
        both.find_map(|(what, (own, theirs))| ((own? - theirs?).abs() > ROOM_MATCH).then_some((what, [own?, theirs?])))
    }

    pub fn matches(&self, other: &Self) -> bool {
        self.room_difference(other).is_none()
            && self.sides.iter().zip(&other.sides).all(|(own, theirs)| {
                let steps = own.heights.iter().zip(&theirs.heights).filter(|(a, b)| (*a - *b).abs() > MATCH).count();
                // A kerb's edge may fall on either side of a sample, and so may the end of a steep wall.
                let is_steep = |side: &Side| matches!(side.heights[..], [.., a, b] if (a - b).abs() > SAMPLE);
                let slack = if is_steep(own) && is_steep(theirs) { 2.0 * SAMPLE } else { MATCH };
                (own.width - theirs.width).abs() <= slack && steps <= 3
            })
    }
}
