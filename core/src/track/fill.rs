//! Which props stand on a placed chunk: a pure function of the chunk's place in the run.

use super::branches::Branch;
use super::{Source, Spawn};
use crate::motion::Hazard;
use crate::project::{Kind, Movement};
use crate::random::{Random, Stream};
use crate::registry::{
    ChunkIndex, EntryIndex, HitBox, Layout, Placement, Point, Prefab, PropIndex, Registry, ThemeIndex,
};

/// A prop on a spawn point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Filled {
    pub prop: PropIndex,
    /// A position in the prefab's points.
    pub point: u32,
    /// Its place in the prop's pool.
    pub slot: u32,
    pub is_taken: bool,
}

impl Filled {
    #[inline]
    pub fn new(prop: PropIndex, point: u32) -> Self {
        Self { prop, point, slot: 0, is_taken: false }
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

/// A chunk's place in a run, which keys all that is drawn for it.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub seed: u64,
    pub branch: Branch,
    pub index: u64,
    pub mend: Mend,
}

impl Site {
    /// A redraw draws the layout again too.
    #[inline]
    pub fn layout(&self, registry: &Registry, entry: EntryIndex) -> Layout {
        registry.layouts.draw(entry, self.seed, [self.branch.0, self.key(Kind::Obstacle)])
    }

    /// A redraw changes the draws of hazards only.
    #[inline]
    fn key(&self, kind: Kind) -> u64 {
        if kind.is_hazard() { self.index ^ (u64::from(self.mend.redraws) << 56) } else { self.index }
    }

    fn at_point(&self, stream: Stream, kind: Kind, point: u32) -> Random {
        Random::new(self.seed, stream, &[self.branch.0, self.key(kind), point.into()])
    }
}

/// All that a filling depends on.
#[derive(Clone, Copy)]
pub(super) struct FillSpec<'a> {
    pub registry: &'a Registry,
    pub chunk: ChunkIndex,
    pub prefab: &'a Prefab,
    pub site: Site,
    pub theme: Option<ThemeIndex>,
    pub difficulty: f64,
    pub safe: bool,
    pub counts: &'a [(u32, u32); 4],
}

impl<'a> FillSpec<'a> {
    #[inline]
    pub fn new(
        registry: &'a Registry,
        entry: EntryIndex,
        layout: Layout,
        site: Site,
        theme: Option<ThemeIndex>,
        difficulty: f64,
    ) -> Self {
        let rule = registry.rule(entry);
        let prefab = registry.laid(rule.chunk, layout);
        Self { registry, chunk: rule.chunk, prefab, site, theme, difficulty, safe: rule.safe, counts: &rule.counts }
    }

    #[inline]
    pub fn spawn(&self, filled: Filled) -> Spawn {
        Spawn::new(self.registry, filled, self.placement(filled.point), || self.phase(filled))
    }

    #[inline]
    pub fn placement(&self, position: u32) -> Placement {
        let point = &self.prefab.points[position as usize];
        if point.spread.is_none() {
            return point.at_rest();
        }
        let random = &mut self.site.at_point(Stream::Jitter, point.kind, position);
        point.jittered(self.registry.geometry(self.chunk), self.prefab.is_mirrored, random)
    }

    /// Of a prop that swings or blinks. Half a period later, a swing from side to side is its own mirror image.
    fn phase(&self, Filled { prop, point, .. }: Filled) -> f64 {
        let Point { phase, kind, .. } = self.prefab.points[point as usize];
        let phase = phase.unwrap_or_else(|| self.site.at_point(Stream::Phases, kind, point).unit());
        match self.registry.prop(prop).motion {
            Some(Movement::Swing { up: 0.0, .. }) if self.prefab.is_mirrored => (phase + 0.5).fract(),
            _ => phase,
        }
    }

    /// The hazards of that filling on the way to an exit, in metres from the entry.
    #[inline]
    pub fn hazards(self, exit: usize, filling: &'a [Filled]) -> impl Iterator<Item = (Source, Hazard)> + 'a {
        self.registry.hazards(self.chunk, self.prefab).get(exit).into_iter().flat_map(move |way| {
            let of_props = filling.iter().enumerate().flat_map(move |(position, &filled)| {
                let is_jittered = self.prefab.points[filled.point as usize].spread.is_some();
                let jittered = is_jittered.then(|| self.spawn(filled)).filter(|spawn| spawn.kind.is_hazard());
                let jittered = jittered.map_or_else(Vec::new, |spawn| spawn.hazards(self.registry, way));
                let tabled = way.of(self.registry, self.prefab, filled.point, filled.prop).iter();
                let tabled = tabled.map(move |hazard| hazard.with_phase(|| self.phase(filled)));
                tabled.chain(jittered).map(move |hazard| (Source::Spawn(position), hazard))
            });
            way.gaps.iter().map(|&(position, hazard)| (Source::Gap(position), hazard)).chain(of_props)
        })
    }
}

/// Fills chunks, with the memory that it reuses.
#[derive(Clone, Debug, Default)]
pub(super) struct Filler {
    points: Vec<u32>,
    /// The counted hazards of the last filling, each with its place in the order of drawing.
    counted: Vec<(u32, PropIndex)>,
    /// Of the still hazards, while collectibles are cleared.
    boxes: Vec<HitBox>,
}

impl Filler {
    pub fn reserve(&mut self, points: usize) {
        self.points.clear();
        self.points.reserve(points);
        self.counted.reserve(points);
        self.boxes.reserve(points);
    }

    /// The counted hazards that the last filling drew, each with its bit in [`Mend::removed`].
    pub fn counted_hazards(&self) -> impl Iterator<Item = (u32, PropIndex)> {
        self.counted.iter().copied()
    }

    /// Adds the props of those kinds, and returns how many counted hazards were drawn.
    #[inline]
    pub fn fill(&mut self, fill_spec: &FillSpec<'_>, kinds: &[Kind], out: &mut Vec<Filled>) -> u32 {
        if !(fill_spec.registry.project().run.clear_collectibles && kinds.contains(&Kind::Collectible)) {
            return self.draw(fill_spec, kinds, out);
        }
        let hazards = self.draw(fill_spec, &Kind::ALL, out);
        self.clear_collectibles(fill_spec.registry, out, |point| fill_spec.placement(point));
        out.retain(|filled| kinds.contains(&fill_spec.prefab.points[filled.point as usize].kind));
        hazards
    }

    /// Leaves out each collectible whose box overlaps a still hazard's.
    pub fn clear_collectibles(
        &mut self,
        registry: &Registry,
        props: &mut Vec<Filled>,
        placement: impl Fn(u32) -> Placement,
    ) {
        let hit_box = |filled: &Filled| {
            let Placement { chunk_from_prop, scale, .. } = placement(filled.point);
            HitBox::new(registry.prop(filled.prop), chunk_from_prop, scale)
        };
        self.boxes.clear();
        self.boxes.extend(props.iter().filter(|filled| registry.prop(filled.prop).is_still_hazard()).map(hit_box));
        self.boxes.sort_unstable_by(|a, b| a.centre.z.total_cmp(&b.centre.z));
        let Some(largest) = self.boxes.iter().map(|hazard| hazard.radius).reduce(f64::max) else { return };
        let is_buried = |own: HitBox| {
            let reach = own.radius + largest;
            let near = &self.boxes[self.boxes.partition_point(|hazard| hazard.centre.z < own.centre.z - reach)..];
            near.iter().take_while(|hazard| hazard.centre.z <= own.centre.z + reach).any(|hazard| hazard.overlaps(&own))
        };
        props.retain(|filled| registry.prop(filled.prop).kind != Kind::Collectible || !is_buried(hit_box(filled)));
    }

    #[inline]
    fn draw(&mut self, fill_spec: &FillSpec<'_>, kinds: &[Kind], out: &mut Vec<Filled>) -> u32 {
        let (prefab, mut hazards) = (fill_spec.prefab, 0);
        self.counted.clear();
        for &kind in kinds {
            let of_kind = &prefab.kinds[kind as usize];
            let has_points = !of_kind.counted.is_empty() || !of_kind.always.is_empty() || of_kind.has_grouped;
            if has_points && !(fill_spec.safe && kind.is_hazard()) {
                self.fill_kind(fill_spec, kind, &mut hazards, out);
            }
        }
        hazards
    }

    fn fill_kind(&mut self, fill_spec: &FillSpec<'_>, kind: Kind, hazards: &mut u32, out: &mut Vec<Filled>) {
        let FillSpec { registry, prefab, site, theme, .. } = *fill_spec;
        let of_kind = &prefab.kinds[kind as usize];
        let stream = [Stream::Obstacles, Stream::Collectibles, Stream::Enemies, Stream::Scenery][kind as usize];
        let random = &mut Random::new(site.seed, stream, &[site.branch.0, site.key(kind)]);
        let at = |position: u32| &prefab.points[position as usize];
        let draw = |position: u32, random: &mut Random| {
            let prop = draw_prop(at(position), fill_spec.difficulty, random)?;
            Some(Filled::new(registry.rules.themes.swapped(theme, prop), position))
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
                let is_removed = kind.is_hazard() && (site.mend.removed >> (*hazards % 64)) & 1 == 1;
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
            let keys = [site.branch.0, site.key(group.lead), group.ordinal * 4 + group.lead as u64];
            let mut random = Random::new(site.seed, Stream::Variants, &keys);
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

fn has_prop(point: &Point, fill_spec: &FillSpec<'_>) -> bool {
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
