//! What a runner can hit on each chunk, worked out when it is first asked for.

use std::sync::OnceLock;

use super::{ChunkIndex, EntryIndex, Layout, Point, Prefab, PropIndex, Registry};
use crate::motion::{Corridor, Form, Hazard, Motion, Standard};
use crate::project::{Guarantee, Kind, Movement, Prop};

/// Where a point draws among more props than this, each is worked out only once it stands there.
const FEW_PROPS: usize = 8;

/// A prop, and its hazards once they are known.
type Tabled = (PropIndex, OnceLock<Box<[Hazard]>>);

/// The hazards along one way through a chunk, in metres from its entry.
#[derive(Debug)]
pub(crate) struct WayHazards {
    /// With the position of the gap in the chunk.
    pub gaps: Vec<(usize, Hazard)>,
    /// For each spawn point, those of every prop that it can take. None for one that is jittered.
    points: Vec<Box<[Tabled]>>,
    /// Likewise for collectibles, which only a game asks for.
    pickups: OnceLock<Vec<Vec<(PropIndex, Hazard)>>>,
    /// For the props that jitter or a level puts anywhere.
    pub corridor: Corridor,
}

impl WayHazards {
    #[inline]
    pub fn of(&self, registry: &Registry, prefab: &Prefab, point: u32, prop: PropIndex) -> &[Hazard] {
        let Some((_, known)) = self.points[point as usize].iter().find(|(owner, _)| *owner == prop) else { return &[] };
        known.get_or_init(|| registry.boxed(&self.corridor, &prefab.points[point as usize], prop))
    }

    /// Those of every prop on every point.
    pub fn all(&self, registry: &Registry, prefab: &Prefab) -> impl Iterator<Item = &Hazard> {
        let of_point = move |(point, props): (u32, &[Tabled])| {
            Vec::from_iter(props.iter().map(|&(prop, _)| self.of(registry, prefab, point, prop)))
        };
        (0..).zip(self.points.iter().map(|props| &**props)).flat_map(of_point).flatten()
    }
}

fn travel(prop: &Prop) -> f64 {
    if let Some(Movement::Drive { travel, .. }) = prop.motion { travel } else { 0.0 }
}

impl Registry {
    /// How the runner moves.
    pub fn motion(&self) -> &Motion {
        &self.motion
    }

    /// How far a hazard can be touched before the start of its chunk.
    pub fn reach_back(&self) -> f64 {
        *self.reach_back.get_or_init(|| {
            let hazards = self.project.props.values().filter(|prop| prop.kind.is_hazard());

            let radius = hazards.map(|prop| prop.lift.abs() + prop.size.length() + travel(prop)).fold(0.0, f64::max);
            let body = self.project.runner.physics.as_ref().map_or(0.0, |physics| physics.depth / 2.0);
            let radius = radius + body + 0.01;
            let is_near =
                |&(chunk, layout): &_| layout != Layout::default() || self.geometry(chunk).nearest_hazard < radius;
            let prefabs = self.entry_layouts().filter(is_near).map(|(chunk, layout)| (chunk, self.laid(chunk, layout)));
            let prefabs: Vec<_> = prefabs.collect();
            let jittered =
                prefabs.iter().flat_map(|&(chunk, prefab)| prefab.points.iter().map(move |point| (chunk, point)));
            let jittered = jittered.filter_map(|(chunk, point)| Some(self.least_start(chunk, point)? - body));
            let ways = prefabs
                .iter()
                .flat_map(|&(chunk, prefab)| self.hazards(chunk, prefab).iter().map(move |way| (prefab, way)));
            let hazards =
                ways.flat_map(|(prefab, way)| way.all(self, prefab).chain(way.gaps.iter().map(|(_, gap)| gap)));
            let starts = hazards.map(|hazard| hazard.reach(&self.motion).start);
            starts.chain(jittered).fold(body, |reach, from| f64::max(reach, -from))
        })
    }

    /// If the point is a jittered hazard, a distance from the entry before which none of its props reaches.
    fn least_start(&self, chunk: ChunkIndex, point: &Point) -> Option<f64> {
        let jitter = point.spread.as_ref().filter(|_| point.kind.is_hazard())?.jitter;
        let reach = |prop: &Prop| (prop.lift.abs() + prop.size.length()) * point.scale * jitter.scale.1 + travel(prop);
        let reach = self.props_at(point).map(|prop| reach(self.prop(prop))).fold(0.0, f64::max);
        let ahead = self.geometry(chunk).entry_from_chunk.transform_point(point.chunk_from_prop.position).z;
        Some(ahead.min(point.along) - jitter.at.length() - reach)
    }

    /// The props that a point draws among, and those that themes swap them for.
    pub(crate) fn props_at(&self, point: &Point) -> impl Iterator<Item = PropIndex> {
        let drawn = point.choices.props.iter().map(|choice| choice.prop);
        let mut swapped: Vec<_> = drawn.clone().flat_map(|prop| self.rules.themes.stand_ins(prop)).collect();
        swapped.sort_unstable();
        swapped.dedup();
        swapped.retain(|&prop| drawn.clone().all(|own| own != prop));
        drawn.chain(swapped)
    }

    /// What the generator must prove of every stretch.
    pub(crate) fn guarantee(&self) -> Option<Standard> {
        match self.project.run.guarantee {
            Guarantee::Off => None,
            Guarantee::Possible => Some(Standard::Possible),
            Guarantee::Fair => Some(Standard::Fair),
        }
    }

    /// Whether the entry has hazards that the guarantee cannot thin.
    pub(crate) fn has_fixed_hazards_in(&self, entry: EntryIndex) -> bool {
        let (rule, (gaps, hazards)) = (self.rule(entry), self.layouts.fixed_hazards(entry));
        let geometry = self.geometry(rule.chunk);
        gaps || geometry.has_gaps || (!rule.safe && (hazards || geometry.has_uncounted_hazards))
    }

    /// What stands in for all hazards of a trusted chunk in the proof, in metres from its entry.
    #[inline]
    pub(crate) fn trust(&self, chunk: ChunkIndex, exit: usize) -> Option<Hazard> {
        let geometry = self.geometry(chunk);
        let exit = geometry.exits.get(exit).filter(|_| geometry.is_trusted)?;
        Some(Hazard::new(0, 0.0, exit.length.metres(), Form::Trusted))
    }

    /// For each exit of the chunk, in one of its layouts.
    #[inline]
    pub(crate) fn hazards<'a>(&self, chunk: ChunkIndex, prefab: &'a Prefab) -> &'a [WayHazards] {
        let way = |(exit, gaps): (&super::prefab::Exit, &Vec<_>)| {
            let corridor = Corridor::new(&self.project.runner, &exit.line);
            let gaps = corridor.gaps(gaps).collect();
            let of_point = |point| {
                let props: Vec<PropIndex> = self.tabled_props(point, Kind::is_hazard).collect();
                let known = |prop| {
                    if props.len() > FEW_PROPS { OnceLock::new() } else { self.boxed(&corridor, point, prop).into() }
                };
                props.iter().map(|&prop| (prop, known(prop))).collect()
            };
            WayHazards {
                gaps,
                points: prefab.points.iter().map(of_point).collect(),
                pickups: OnceLock::new(),
                corridor,
            }
        };
        prefab.hazards.get_or_init(|| self.geometry(chunk).exits.iter().zip(&prefab.gaps).map(way).collect())
    }

    /// For each spawn point, the stretches of the collectibles that it draws among.
    pub(crate) fn pickups<'a>(&self, prefab: &Prefab, way: &'a WayHazards) -> &'a [Vec<(PropIndex, Hazard)>] {
        let of_point = |point| {
            let props = self.tabled_props(point, |kind| kind == Kind::Collectible);
            props
                .flat_map(|prop| self.boxed(&way.corridor, point, prop).into_iter().map(move |stretch| (prop, stretch)))
                .collect()
        };
        way.pickups.get_or_init(|| prefab.points.iter().map(of_point).collect())
    }

    /// The props of those kinds that a point can take, unless it is jittered.
    fn tabled_props(&self, point: &Point, counts: fn(Kind) -> bool) -> impl Iterator<Item = PropIndex> {
        let props = (counts(point.kind) && point.spread.is_none()).then(|| self.props_at(point));
        props.into_iter().flatten().filter(move |&prop| counts(self.prop(prop).kind))
    }

    fn boxed(&self, corridor: &Corridor, point: &Point, prop: PropIndex) -> Box<[Hazard]> {
        corridor.scaled_prop(point.chunk_from_prop, self.prop(prop), point.scale).into()
    }
}
