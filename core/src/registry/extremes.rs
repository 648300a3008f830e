//! The extremes of some chunks, from which a run knows what it has to be ready for.

use super::prefab::Exit;
use super::{Distance, Footprint, TOLERANCE};
use crate::math::Pose;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extremes {
    pub shortest: Distance,
    pub longest: Distance,
    /// The diagonal of the box around a footprint.
    pub widest: f64,
    pub most_exits: usize,
    /// Of spawn points and gaps together.
    pub most_places: usize,
    turns: bool,
    /// How far a footprint reaches behind its entry and beyond its exit, and how far an exit lies ahead.
    behind: f64,
    beyond: f64,
    least_advance: f64,
}

impl Extremes {
    /// Of no chunk at all.
    pub const NONE: Self = Self {
        shortest: Distance::NEVER,
        longest: Distance::ZERO,
        widest: 0.0,
        most_exits: 0,
        most_places: 0,
        turns: false,
        behind: 0.0,
        beyond: 0.0,
        least_advance: f64::MAX,
    };

    /// Of one chunk.
    pub(super) fn new(chunk_from_entry: Pose, exits: &[Exit], footprint: &Footprint, places: usize) -> Self {
        let forward = chunk_from_entry.forward();
        let ((low, high), entry) = (footprint.extent(forward), chunk_from_entry.position.dot(forward));
        let advance = exits.first().map_or(0.0, |exit| exit.entry_from_exit.position.z);
        let lengths = || exits.iter().map(|exit| exit.length);
        Self {
            shortest: lengths().min().unwrap_or_default(),
            longest: lengths().max().unwrap_or_default(),
            widest: footprint.bounds.size().length(),
            most_exits: exits.len(),
            most_places: places,
            turns: !matches!(exits, [only] if !only.turns),
            behind: entry - low,
            beyond: high - entry - advance,
            least_advance: advance,
        }
    }

    pub fn with(self, other: &Self) -> Self {
        Self {
            shortest: self.shortest.min(other.shortest),
            longest: self.longest.max(other.longest),
            widest: self.widest.max(other.widest),
            most_exits: self.most_exits.max(other.most_exits),
            most_places: self.most_places.max(other.most_places),
            turns: self.turns | other.turns,
            behind: self.behind.max(other.behind),
            beyond: self.beyond.max(other.beyond),
            least_advance: self.least_advance.min(other.least_advance),
        }
    }

    /// Chunks that never turn stay apart if none reaches over its neighbour into the next.
    pub fn can_cross(&self) -> bool {
        self.turns || self.least_advance <= 0.0 || self.behind + self.beyond > self.least_advance + TOLERANCE
    }
}
