//! What a runner can hit on each chunk, worked out when it is first asked for.

use super::{ChunkIndex, EntryIndex, PropIndex, Registry};
use crate::motion::{Corridor, Form, Hazard, Motion, Standard};
use crate::project::{Guarantee, Movement, Prop};

/// The hazards along one way through a chunk, in metres from its entry.
#[derive(Debug)]
pub(crate) struct WayHazards {
    /// With the position of the gap in the chunk.
    pub gaps: Vec<(usize, Hazard)>,
    /// For each spawn point, those of every prop that it can take.
    points: Vec<Vec<(PropIndex, Hazard)>>,
    /// For the props that a level puts anywhere.
    pub corridor: Corridor,
}

impl WayHazards {
    #[inline]
    pub fn of(&self, point: u32, prop: PropIndex, phase: impl Fn() -> f64) -> impl Iterator<Item = Hazard> {
        let own = self.points[point as usize].iter().filter(move |(owner, _)| *owner == prop);
        own.map(move |&(_, hazard)| hazard.with_phase(&phase))
    }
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
            let travel =
                |prop: &Prop| if let Some(Movement::Drive { travel, .. }) = prop.motion { travel } else { 0.0 };
            let radius = hazards.map(|prop| prop.lift.abs() + prop.size.length() + travel(prop)).fold(0.0, f64::max);
            let body = self.project.runner.physics.as_ref().map_or(0.0, |physics| physics.depth / 2.0);
            let radius = radius + body + 0.01;
            let near_entry = self.rules.entries.iter().filter(|rule| self.geometry(rule.chunk).nearest_hazard < radius);
            let ways = near_entry.flat_map(|rule| self.hazards(rule.chunk));
            let starts = ways.flat_map(|way| {
                let of_props = way.points.iter().flatten().map(|(_, hazard)| hazard);
                of_props.chain(way.gaps.iter().map(|(_, gap)| gap)).map(|hazard| hazard.reach(&self.motion).start)
            });
            starts.fold(body, |reach, from| f64::max(reach, -from))
        })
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
        let rule = self.rule(entry);
        !self.chunk(rule.chunk).gaps.is_empty() || (!rule.safe && self.geometry(rule.chunk).has_uncounted_hazards)
    }

    /// What stands in for all hazards of a trusted chunk in the proof, in metres from its entry.
    #[inline]
    pub(crate) fn trust(&self, chunk: ChunkIndex, exit: usize) -> Option<Hazard> {
        let geometry = self.geometry(chunk);
        let exit = geometry.exits.get(exit).filter(|_| geometry.is_trusted)?;
        Some(Hazard::new(0, 0.0, exit.length.metres(), Form::Trusted))
    }

    /// For each exit of the chunk.
    #[inline]
    pub(crate) fn hazards(&self, chunk: ChunkIndex) -> &[WayHazards] {
        let prefab = self.prefab(chunk);
        let way = |exit: &super::prefab::Exit| {
            let corridor = Corridor::new(&self.project.runner, &exit.line);
            let of_point = |point: &super::Point| {
                let props = point.choices.props.iter().filter(|_| point.kind.is_hazard()).map(|choice| choice.prop);
                let boxes = props.map(|prop| (prop, corridor.prop(point.chunk_from_prop, self.prop(prop))));
                boxes.flat_map(|(prop, hazards)| hazards.into_iter().map(move |hazard| (prop, hazard))).collect()
            };
            let gaps = corridor.gaps(&self.chunk(chunk).gaps).collect();
            WayHazards { gaps, points: prefab.points.iter().map(of_point).collect(), corridor }
        };
        prefab.hazards.get_or_init(|| self.geometry(chunk).exits.iter().map(way).collect())
    }
}
