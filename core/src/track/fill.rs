//! Which props stand on a placed chunk: a pure function of the chunk's place in the run.

use super::branches::Branch;
use super::saved;
use crate::math::Pose;
use crate::project::{Kind, Thread};
use crate::random::{Random, Stream};
use crate::registry::{ChunkIndex, Point, Prefab, PropIndex, Registry, Rule};

/// A prop on a spawn point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Filled {
    pub prop: PropIndex,
    /// A position in the prefab's points.
    pub point: u32,
    /// Its place in the prop's pool.
    pub slot: u32,
}

/// The props on one placed chunk.
#[derive(Clone, Debug, Default)]
pub(super) struct Filling {
    pub props: Vec<Filled>,
    /// Where the props stand that are on no spawn point. They are numbered on from the last point.
    loose: Vec<Pose>,
    /// For each of those.
    phases: Vec<f64>,
}

impl Filling {
    /// With room for all that a draw, or else a frozen column and its codes, can put on the chunk.
    pub fn with_room(registry: &Registry, chunk: ChunkIndex) -> Self {
        let points = registry.prefab(chunk).points.len();
        let loose = if registry.code_book.chunks().any(|own| own == chunk) { points + Thread::PROPS.len() } else { 0 };
        Self {
            props: Vec::with_capacity(points.max(loose)),
            loose: Vec::with_capacity(loose),
            phases: Vec::with_capacity(loose),
        }
    }

    pub fn save(&self) -> saved::Filling {
        let Self { props, loose, phases } = self;
        let props = props.iter().map(|&Filled { prop, point, slot }| saved::Prop { prop, point, slot });
        saved::Filling { props: props.collect(), loose: loose.clone(), phases: phases.clone() }
    }

    /// `None` where the registry lacks the chunk, a prop or a point.
    pub fn restore(registry: &Registry, chunk: &saved::Chunk) -> Option<Self> {
        let saved::Filling { props, loose, phases } = &chunk.filling;
        let is_column = matches!(chunk.origin, saved::Origin::Column(_));
        saved::require(chunk.chunk.get() < registry.project().chunks.len() && (is_column || loose.is_empty()))?;
        let points = registry.prefab(chunk.chunk).points.len() + loose.len();
        let mut filling = Self::with_room(registry, chunk.chunk);
        for (position, &pose) in loose.iter().enumerate() {
            filling.loose.push(saved::pose(pose)?);
            filling.phases.push(phases.get(position).map_or(0.0, |phase| phase.clamp(0.0, 1.0)));
        }
        for &saved::Prop { prop, point, slot } in props {
            saved::require(prop.get() < registry.project().props.len() && (point as usize) < points)?;
            filling.props.push(Filled { prop, point, slot });
        }
        Some(filling)
    }

    /// Makes room for a column of that chunk.
    pub fn reserve(&mut self, prefab: &Prefab) {
        let most = prefab.points.len() + Thread::PROPS.len();
        self.props.reserve(most);
        self.loose.reserve(most);
        self.phases.reserve(most);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.props.clear();
        self.loose.clear();
        self.phases.clear();
    }

    pub fn push_loose(&mut self, prefab: &Prefab, prop: PropIndex, chunk_from_prop: Pose, phase: f64) {
        self.props.push(Filled { prop, point: (prefab.points.len() + self.loose.len()) as u32, slot: 0 });
        self.loose.push(chunk_from_prop);
        self.phases.push(phase);
    }

    /// Adds those of another's props that `keep` accepts.
    pub fn copy_from(&mut self, other: &Self, keep: impl Fn(PropIndex) -> bool) {
        self.props.extend(other.props.iter().filter(|filled| keep(filled.prop)));
        self.loose.extend(&other.loose);
        self.phases.extend(&other.phases);
    }

    /// The phase of a prop that swings or blinks, in a level.
    pub fn sewn_phase(&self, prefab: &Prefab, point: u32) -> f64 {
        let loose = || self.phases.get(point as usize - prefab.points.len()).copied();
        prefab.points.get(point as usize).map_or_else(loose, |point| point.phase).unwrap_or(0.0)
    }

    #[inline]
    pub fn pose(&self, prefab: &Prefab, point: u32) -> Pose {
        let loose = || self.loose[point as usize - prefab.points.len()];
        prefab.points.get(point as usize).map_or_else(loose, |point| point.chunk_from_prop)
    }
}

/// What the guarantee changed of a filling.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Mend {
    /// How often the hazards were drawn again.
    pub redraws: u8,
    /// Bit n, modulo 64, leaves out the counted hazard that was drawn nth.
    pub removed: u64,
}

/// All that a filling depends on.
#[derive(Clone, Copy)]
pub(super) struct FillSpec {
    pub seed: u64,
    pub branch: Branch,
    pub index: u64,
    pub difficulty: f64,
    pub safe: bool,
    pub counts: [(u32, u32); 4],
    pub mend: Mend,
}

impl FillSpec {
    #[inline]
    pub fn new(seed: u64, branch: Branch, index: u64, difficulty: f64, rule: &Rule, mend: Mend) -> Self {
        Self { seed, branch, index, difficulty, safe: rule.safe, counts: rule.counts, mend }
    }

    /// The phase of a prop that swings or blinks.
    pub fn phase(&self, prefab: &Prefab, point: u32) -> f64 {
        let Point { phase, kind, .. } = prefab.points[point as usize];
        let keys = [self.branch.0, self.key(kind), point.into()];
        phase.unwrap_or_else(|| Random::new(self.seed, Stream::Phases, &keys).unit())
    }

    /// A redraw changes the draws of hazards only.
    #[inline]
    fn key(&self, kind: Kind) -> u64 {
        if kind.is_hazard() { self.index ^ (u64::from(self.mend.redraws) << 56) } else { self.index }
    }
}

/// Fills chunks, with the memory that it reuses.
#[derive(Clone, Debug, Default)]
pub(super) struct Filler {
    points: Vec<u32>,
    /// The counted hazards of the last filling, each with its place in the order of drawing.
    counted: Vec<(u32, PropIndex)>,
}

impl Filler {
    pub fn reserve(&mut self, points: usize) {
        self.points.clear();
        self.points.reserve(points);
        self.counted.reserve(points);
    }

    /// The counted hazards that the last filling drew, each with its bit in [`Mend::removed`].
    pub fn counted_hazards(&self) -> impl Iterator<Item = (u32, PropIndex)> {
        self.counted.iter().copied()
    }

    /// Adds the props of those kinds, and returns how many counted hazards were drawn.
    #[inline]
    pub fn fill(&mut self, prefab: &Prefab, fill_spec: &FillSpec, kinds: &[Kind], out: &mut Vec<Filled>) -> u32 {
        let mut hazards = 0;
        self.counted.clear();
        for &kind in kinds {
            let of_kind = &prefab.kinds[kind as usize];
            let has_points = !of_kind.counted.is_empty() || !of_kind.always.is_empty() || of_kind.has_grouped;
            if has_points && !(fill_spec.safe && kind.is_hazard()) {
                self.fill_kind(prefab, fill_spec, kind, &mut hazards, out);
            }
        }
        hazards
    }

    fn fill_kind(
        &mut self,
        prefab: &Prefab,
        fill_spec: &FillSpec,
        kind: Kind,
        hazards: &mut u32,
        out: &mut Vec<Filled>,
    ) {
        let of_kind = &prefab.kinds[kind as usize];
        let stream = [Stream::Obstacles, Stream::Collectibles, Stream::Enemies, Stream::Scenery][kind as usize];
        let random = &mut Random::new(fill_spec.seed, stream, &[fill_spec.branch.0, fill_spec.key(kind)]);
        let at = |position: u32| &prefab.points[position as usize];
        let draw = |position: u32, random: &mut Random| {
            draw_prop(at(position), fill_spec.difficulty, random).map(|prop| Filled { prop, point: position, slot: 0 })
        };
        if !of_kind.counted.is_empty() {
            let (fewest, most) = fill_spec.counts[kind as usize];
            let count = u64::from(fewest) + random.below(u64::from(most - fewest) + 1);
            self.points.clear();
            self.points.extend_from_slice(&of_kind.counted);
            if of_kind.is_uncertain {
                self.points.retain(|&position| exists(at(position), random) && has_prop(at(position), fill_spec));
            }
            for position in 0..count.min(self.points.len() as u64) as usize {
                random.shuffle_step(&mut self.points, position);
                let filled = draw(self.points[position], random);
                let is_removed = kind.is_hazard() && (fill_spec.mend.removed >> (*hazards % 64)) & 1 == 1;
                if let Some(filled) = filled.filter(|_| kind.is_hazard()) {
                    self.counted.push((*hazards, filled.prop));
                }
                *hazards += u32::from(kind.is_hazard());
                if let Some(filled) = filled.filter(|_| !is_removed) {
                    out.push(filled);
                }
            }
        }
        let mut fill_uncounted = |position: u32| {
            if exists(at(position), random)
                && let Some(filled) = draw(position, random)
            {
                out.push(filled);
            }
        };
        of_kind.always.iter().copied().for_each(&mut fill_uncounted);
        for group in prefab.groups.iter().filter(|_| of_kind.has_grouped) {
            let keys = [fill_spec.branch.0, fill_spec.key(group.lead), group.ordinal * 4 + group.lead as u64];
            let mut random = Random::new(fill_spec.seed, Stream::Variants, &keys);
            if let Some(variant) = random.weighted(group.weights.iter().copied(), group.weights.iter().sum()) {
                let points = group.variants[variant].iter().copied();
                points.filter(|&position| at(position).kind == kind).for_each(&mut fill_uncounted);
            }
        }
    }
}

#[inline]
fn exists(point: &Point, random: &mut Random) -> bool {
    point.chance >= 1.0 || random.unit() < point.chance
}

fn has_prop(point: &Point, fill_spec: &FillSpec) -> bool {
    point.choices.never_empty || point.choices.props.iter().any(|choice| choice.difficulty.allows(fill_spec.difficulty))
}

/// A point with one prop takes it without a draw.
#[inline]
fn draw_prop(point: &Point, difficulty: f64, random: &mut Random) -> Option<PropIndex> {
    let choices = &point.choices.props;
    if let [only] = &choices[..] {
        return only.difficulty.allows(difficulty).then_some(only.prop);
    }
    if let [before @ .., total] = &point.choices.sums[..] {
        // The same draw as below, without a branch that the processor would mispredict.
        let target = random.unit() * total;
        return Some(choices[before.iter().filter(|&&sum| sum <= target).count()].prop);
    }
    let weights = choices.iter().map(|choice| if choice.difficulty.allows(difficulty) { choice.weight } else { 0.0 });
    random.weighted(weights.clone(), weights.sum()).map(|position| choices[position].prop)
}
