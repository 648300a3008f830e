//! A stretch of a run as one line, with no more points than a map can show.

use std::ops::Range;

use chunkwright_core::registry::ThemeIndex;
use chunkwright_core::track::TrackError;
use glam::DVec3;

use super::RunSpec;

const MAX_POINTS: f64 = 4000.0;
/// How far a curve turns between two points.
const DEGREES: f64 = 12.0;

#[derive(Clone, Default)]
pub struct Trace {
    pub points: Vec<Point>,
    /// Why the run ends before the stretch does.
    pub error: Option<TrackError>,
}

/// A place on the path, and the chunk that the line from here to the next point belongs to.
#[derive(Clone, Copy)]
pub struct Point {
    pub distance: f64,
    pub position: DVec3,
    /// Its position in the registry.
    pub entry: usize,
    pub difficulty: f64,
    pub theme: Option<ThemeIndex>,
}

impl Trace {
    pub fn new(spec: &RunSpec, stretch: Range<f64>, is_cancelled: impl Fn() -> bool) -> Self {
        let (mut walk, mut trace) = (spec.walk().with_only(&[]), Self::default());
        let (mut due, mut end) = (f64::NEG_INFINITY, None);
        while !is_cancelled() {
            let next = walk.next_before(stretch.end.min(chunkwright_core::limits::DISTANCE));
            let Ok(Some(chunk)) = next.map_err(|error| trace.error = Some(error)) else { break };
            let Some(line) =
                chunk.centre_line(chunk.exit().unwrap_or(0)).filter(|_| chunk.end() > stretch.start.max(due))
            else {
                continue;
            };
            let point = |along: f64| Point {
                distance: chunk.start() + along,
                position: (chunk.world_from_chunk() * line.pose_at(along)).position,
                entry: chunk.entry().map_or(0, |entry| entry.get()),
                difficulty: chunk.difficulty(),
                theme: chunk.theme(),
            };
            for along in line.divide(0.0, line.length(), DEGREES).into_iter().filter(|along| *along < line.length()) {
                if chunk.start() + along >= due {
                    due = chunk.start() + along + (stretch.end - stretch.start) / MAX_POINTS;
                    trace.points.push(point(along));
                }
            }
            end = Some(point(line.length()));
        }
        trace.points.extend(end);
        trace
    }

    pub fn segments(&self) -> impl DoubleEndedIterator<Item = (&Point, &Point)> + Clone {
        self.points.windows(2).map(|pair| (&pair[0], &pair[1]))
    }

    /// Whether it keeps to one line, seen from above.
    pub fn is_straight(&self) -> bool {
        self.points.iter().all(|point| (point.position.x - self.points[0].position.x).abs() < 0.5)
    }

    /// Each stretch in one theme.
    pub fn themes(&self) -> impl Iterator<Item = (Range<f64>, ThemeIndex)> {
        let turns = self.points.chunk_by(|a, b| a.theme == b.theme);
        let ends =
            turns.clone().skip(1).map(|next| next[0].distance).chain(self.points.last().map(|last| last.distance));
        turns.zip(ends).filter_map(|(turn, end)| Some((turn[0].distance..end, turn[0].theme?)))
    }

    /// The point at that distance, if the trace reaches it.
    pub fn at(&self, distance: f64) -> Option<Point> {
        let after = self.points.partition_point(|point| point.distance <= distance);
        let (from, to) = (self.points.get(after.checked_sub(1)?)?, self.points.get(after)?);
        let position = from.position.lerp(to.position, (distance - from.distance) / (to.distance - from.distance));
        Some(Point { distance, position, ..*from })
    }
}
