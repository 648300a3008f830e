//! Derives a chunk's footprint: a few convex volumes around its solid parts.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::solids::Solid;
use crate::hull::{area, contains, convex_hull, simplified};
use crate::math::{Bounds, Pose};
use crate::mesh::{Form, PlacedPart, PlacedPoint};
use crate::motion::Motion;
use crate::path::CentreLine;
use crate::project::{Project, Volume};

const MOST_VOLUMES: usize = 16;
const MOST_CORNERS: usize = 16;
/// A curve is sampled every so many degrees, and so many samples make one convex slice.
const SAMPLE_DEGREES: f64 = 2.0;
const SAMPLES_PER_SLICE: usize = 11;
/// Two volumes become one if that takes no more than this share of extra room.
const WASTE: f64 = 0.02;
/// Half the width kept free above the centre line where no solid part is.
const THREAD: f64 = 0.05;

/// A convex volume around one part, or a slice of one.
pub(super) struct Piece {
    /// The outermost part that it comes from. None: it is around the path.
    pub source: Option<usize>,
    pub volume: Volume,
}

/// The centre lines, cut into stretches that are nearly straight.
struct Path {
    slices: Vec<Vec<Pose>>,
    /// How high a jumping runner reaches.
    reach: f64,
}

/// How high above the path the runner's head can get, in a chunk whose hazards stand up to so high.
pub(super) fn headroom(project: &Project, raised: f64) -> f64 {
    let props = project.props.values().map(|prop| &**prop);
    Motion::new(&project.runner).map_or(0.0, |motion| motion.headroom(props, raised))
}

pub(super) fn pieces(
    parts: &[(&PlacedPart, Arc<Solid>)],
    points: &[PlacedPoint],
    lines: &[CentreLine],
    project: &Project,
) -> Vec<Piece> {
    let runner = &project.runner;
    let hazards = points.iter().filter(|placed| placed.point.kind.is_hazard() && runner.physics.is_some());
    let heights = hazards.filter_map(|placed| Some(lines.first()?.locate(placed.chunk_from_prop.position).y));
    let path = Path::new(lines, headroom(project, heights.fold(0.0, f64::max)));
    let mut pieces = Vec::new();
    for (part, solid) in parts.iter().filter(|(part, _)| part.solid) {
        let mut slices = vec![Vec::new(); path.slices.len()];
        if matches!(part.form, Form::Swept(_)) && slices.len() > 1 {
            for triangle in solid.mesh.triangles() {
                let triangle = triangle.map(|corner| part.transform.transform_point3(corner));
                slices[path.nearest(triangle.iter().sum::<DVec3>() / 3.0).0].extend(triangle);
            }
        } else {
            slices = vec![solid.extremes(part.transform)];
        }
        let volumes = slices.iter().filter_map(|points| around(points)).map(|volume| path.raised(volume));
        pieces.extend(volumes.map(|volume| Piece { source: Some(part.source), volume }));
    }
    let half_width = if pieces.is_empty() { runner.track_width() / 2.0 } else { THREAD };
    let section = [-half_width, half_width].map(|left| [0.0, path.reach].map(|up| DVec3::new(left, up, 0.0)));
    for slice in &path.slices {
        let placed = |frame: &Pose| section.map(|side| side.map(|corner| frame.transform_point(corner)));
        let points: Vec<DVec3> = slice.iter().flat_map(placed).flatten().collect();
        pieces.extend(around(&points).map(|volume| Piece { source: None, volume }));
    }
    pieces
}

/// A few volumes that hold all the pieces, with numbers that a file keeps exactly.
pub(super) fn merged(pieces: Vec<Piece>) -> Vec<Volume> {
    let mut pieces: Vec<(f64, Volume)> = pieces.into_iter().map(|piece| (room(&piece.volume), piece.volume)).collect();
    pieces.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut volumes: Vec<(Bounds, Volume)> = Vec::new();
    for (piece_room, piece) in pieces {
        if volumes.iter().any(|(_, volume)| holds(volume, &piece)) {
            continue;
        }
        let own = bounds(&piece);
        let growth = |around: Bounds| around.union(own).size().element_product() - around.size().element_product();
        let is_full = volumes.len() == MOST_VOLUMES;
        if let Some((around, volume)) = volumes.iter_mut().min_by(|a, b| growth(a.0).total_cmp(&growth(b.0))) {
            let outline = convex_hull([&volume.outline[..], &piece.outline].concat());
            let both = Volume::new(outline, volume.bottom.min(piece.bottom), volume.top.max(piece.top));
            // A piece may lie mostly inside the volume, so its own room excuses only part of the growth.
            if is_full || room(&both) <= (room(volume) * (1.0 + WASTE)).max(tiled_room(volume, &piece, piece_room)) {
                *around = around.union(own);
                *volume = Volume { outline: simplified(both.outline, 4 * MOST_CORNERS), ..both };
                continue;
            }
        }
        volumes.push((own, piece));
    }
    let round = |value: f64| (value * 1e4).round() / 1e4 + 0.0;
    let finish = |(_, volume): (Bounds, Volume)| {
        let corners = convex_hull(volume.outline.iter().map(|corner| corner.map(round)).collect());
        let outline = simplified(corners, MOST_CORNERS).iter().map(|corner| corner.map(round)).collect();
        Volume::new(outline, round(volume.bottom), round(volume.top))
    };
    volumes.into_iter().map(finish).collect()
}

/// The room of two volumes together, less what their boxes share: never more than they really take.
fn tiled_room(volume: &Volume, piece: &Volume, piece_room: f64) -> f64 {
    let (one, other) = (bounds(volume), bounds(piece));
    let shared = (one.max.min(other.max) - one.min.max(other.min)).max(DVec3::ZERO).element_product();
    (room(volume) + piece_room - shared) * (1.0 + WASTE)
}

fn around(points: &[DVec3]) -> Option<Volume> {
    let bounds = Bounds::around(points.iter().copied())?;
    let outline = convex_hull(points.iter().map(|point| point.xz()).collect());
    Some(Volume::new(simplified(outline, 4 * MOST_CORNERS), bounds.min.y, bounds.max.y))
}

fn room(volume: &Volume) -> f64 {
    area(&volume.outline) * (volume.top - volume.bottom)
}

fn bounds(volume: &Volume) -> Bounds {
    let (min, max) = volume.outline.iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
    Bounds { min: DVec3::new(min.x, volume.bottom, min.y), max: DVec3::new(max.x, volume.top, max.y) }
}

fn holds(outer: &Volume, inner: &Volume) -> bool {
    const SLACK: f64 = 1e-5;
    outer.bottom <= inner.bottom + SLACK
        && outer.top >= inner.top - SLACK
        && inner.outline.iter().all(|&corner| contains(&outer.outline, corner, SLACK))
}

impl Path {
    fn new(lines: &[CentreLine], reach: f64) -> Self {
        let mut slices = Vec::new();
        for line in lines {
            let cuts = line.divide(0.0, line.length(), SAMPLE_DEGREES);
            let frames: Vec<Pose> = cuts.into_iter().map(|along| line.pose_at(along)).collect();
            for first in (0..frames.len() - 1).step_by(SAMPLES_PER_SLICE) {
                slices.push(frames[first..frames.len().min(first + SAMPLES_PER_SLICE + 1)].to_vec());
            }
        }
        Self { slices, reach }
    }

    /// The slice that is nearest to a point, and the nearest point of its chord.
    fn nearest(&self, point: DVec3) -> (usize, DVec3) {
        let on_chord = |slice: &Vec<Pose>| {
            let (from, chord) = (slice[0].position, slice[slice.len() - 1].position - slice[0].position);
            from + chord * ((point - from).dot(chord) / chord.length_squared().max(1e-30)).clamp(0.0, 1.0)
        };
        let by_distance = |a: &(usize, DVec3), b: &(usize, DVec3)| {
            point.distance_squared(a.1).total_cmp(&point.distance_squared(b.1))
        };
        self.slices.iter().map(on_chord).enumerate().min_by(by_distance).unwrap_or((0, point))
    }

    /// The volume, reaching as high as a runner who jumps on the path beside it.
    fn raised(&self, volume: Volume) -> Volume {
        let floor = |corner: &DVec2| self.nearest(DVec3::new(corner.x, volume.top, corner.y)).1.y;
        let top = volume.outline.iter().map(|corner| floor(corner) + self.reach).fold(volume.top, f64::max);
        Volume { top, ..volume }
    }
}
