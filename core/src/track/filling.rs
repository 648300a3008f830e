//! The props on one placed chunk, as a pool keeps them.

use super::fill::{Filled, Filler};
use super::{Source, Spawn, saved};
use crate::math::Pose;
use crate::project::{Gap, Thread};
use crate::registry::{ChunkIndex, Placement, Prefab, PropIndex, Registry};

#[derive(Clone, Debug, Default)]
pub(super) struct Filling {
    pub props: Vec<Filled>,
    /// The places of a column's props that are on no spawn point. They are numbered on from the last point.
    loose: Vec<Loose>,
    /// A frozen column's, which stand in for its chunk's.
    pub gaps: Option<Vec<Gap>>,
    /// Whether the runner passes over its gaps.
    pub is_cleared: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Loose {
    pub chunk_from_prop: Pose,
    pub phase: f64,
    pub scale: f64,
}

impl Filling {
    /// With room for all that a draw, or else a frozen column and its codes, can put on the chunk.
    pub fn with_room(registry: &Registry, chunk: ChunkIndex) -> Self {
        let points = registry.most_points(chunk);
        let loose = if registry.code_book.chunks().any(|own| own == chunk) { points + Thread::PROPS.len() } else { 0 };
        Self { props: Vec::with_capacity(points.max(loose)), loose: Vec::with_capacity(loose), ..Self::default() }
    }

    pub fn save(&self) -> saved::Filling {
        let Self { props, loose, gaps, is_cleared } = self;
        saved::Filling {
            props: props
                .iter()
                .map(|&Filled { prop, point, slot, is_taken }| saved::Prop { prop, point, slot, is_taken })
                .collect(),
            loose: loose.iter().map(|loose| loose.chunk_from_prop).collect(),
            phases: loose.iter().map(|loose| loose.phase).collect(),
            scales: loose.iter().map(|loose| loose.scale).collect(),
            gaps: gaps.clone(),
            is_cleared: *is_cleared,
        }
    }

    /// `None` where the registry lacks a prop, or the prefab a point.
    pub fn restore(registry: &Registry, chunk: &saved::Chunk, prefab: &Prefab) -> Option<Self> {
        let saved::Filling { props, loose, phases, scales, gaps, is_cleared } = &chunk.filling;
        saved::require(matches!(chunk.origin, saved::Origin::Column(_)) || (loose.is_empty() && gaps.is_none()))?;
        saved::require(gaps.iter().flatten().all(|gap| gap.from.abs().max(gap.to.abs()) <= crate::limits::COORDINATE))?;
        let mut filling =
            Self { gaps: gaps.clone(), is_cleared: *is_cleared, ..Self::with_room(registry, chunk.chunk) };
        for (position, &pose) in loose.iter().enumerate() {
            filling.loose.push(Loose {
                chunk_from_prop: saved::pose(pose)?,
                phase: phases.get(position).map_or(0.0, |phase| phase.clamp(0.0, 1.0)),
                scale: scales.get(position).map_or(1.0, |scale| scale.clamp(0.0, crate::limits::COORDINATE)),
            });
        }
        let points = prefab.points.len() + loose.len();
        for &saved::Prop { prop, point, slot, is_taken } in props {
            saved::require(prop.get() < registry.project().props.len() && (point as usize) < points)?;
            filling.props.push(Filled { prop, point, slot, is_taken });
        }
        Some(filling)
    }

    /// Makes room for a column of that chunk.
    pub fn reserve(&mut self, prefab: &Prefab) {
        let most = prefab.points.len() + Thread::PROPS.len();
        self.props.reserve(most);
        self.loose.reserve(most);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.props.clear();
        self.loose.clear();
        (self.gaps, self.is_cleared) = (None, false);
    }

    /// Whether what makes a hazard is still there.
    #[inline]
    pub fn has(&self, source: Source) -> bool {
        match source {
            Source::Spawn(position) => !self.props[position].is_taken,
            Source::Gap(_) => !self.is_cleared,
        }
    }

    /// Bridges its gaps, and takes each obstacle and enemy, which `taken` hears of.
    pub fn clear_hazards(&mut self, registry: &Registry, mut taken: impl FnMut(&Self, usize)) {
        self.is_cleared = true;
        for position in 0..self.props.len() {
            let filled = &mut self.props[position];
            if registry.prop(filled.prop).kind.is_hazard() && !std::mem::replace(&mut filled.is_taken, true) {
                taken(self, position);
            }
        }
    }

    pub fn push_loose(&mut self, prefab: &Prefab, prop: PropIndex, loose: Loose) {
        self.props.push(Filled::new(prop, (prefab.points.len() + self.loose.len()) as u32));
        self.loose.push(loose);
    }

    /// Adds those of another's props that `keep` accepts.
    pub fn copy_from(&mut self, other: &Self, keep: impl Fn(PropIndex) -> bool) {
        self.props.extend(other.props.iter().filter(|filled| keep(filled.prop)));
        self.loose.extend(&other.loose);
        self.gaps.clone_from(&other.gaps);
    }

    /// One of a column's props. In a level nothing is jittered, and no phase is drawn.
    pub fn sewn_spawn(&self, registry: &Registry, prefab: &Prefab, filled: Filled) -> Spawn {
        let (placement, phase) = sewn(prefab, &self.loose, filled.point);
        Spawn::new(registry, filled, placement, || phase)
    }

    /// For a column.
    pub fn clear_collectibles(&mut self, registry: &Registry, prefab: &Prefab, filler: &mut Filler) {
        filler.clear_collectibles(registry, &mut self.props, |point| sewn(prefab, &self.loose, point).0);
    }
}

/// The place and the phase of a column's prop.
fn sewn(prefab: &Prefab, loose: &[Loose], point: u32) -> (Placement, f64) {
    if let Some(point) = prefab.points.get(point as usize) {
        return (point.at_rest(), point.phase.unwrap_or(0.0));
    }
    let Loose { chunk_from_prop, phase, scale } = loose[point as usize - prefab.points.len()];
    (Placement { chunk_from_prop, scale, along: 0.0 }, phase)
}
