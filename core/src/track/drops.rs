//! Turns a collectible into a power-up every so many metres.

use std::collections::VecDeque;

use super::chunk::Node;
use super::fill::{FillSpec, Filled, Filler};
use crate::project::Kind;
use crate::random::{Random, Stream};
use crate::registry::{Distance, PropIndex};

/// The drops on the chunks that are alive, with the memory that placing them reuses.
#[derive(Clone, Debug, Default)]
pub(super) struct Drops {
    /// Each with the ordinal of its chunk, and its spawn point.
    placed: VecDeque<(u64, u32, PropIndex)>,
    collectibles: Vec<Filled>,
    places: Vec<(Distance, u32)>,
}

impl Drops {
    pub fn clear(&mut self) {
        self.placed.clear();
    }

    pub fn reserve(&mut self, drops: usize, points: usize) {
        self.placed.reserve(drops.saturating_sub(self.placed.len()));
        self.collectibles.reserve(points);
        self.places.reserve(points);
    }

    /// Forgets those of the chunks before that ordinal.
    pub fn forget_before(&mut self, ordinal: u64) {
        while self.placed.pop_front_if(|(own, ..)| *own < ordinal).is_some() {}
    }

    /// Puts those that are due on a new chunk. `last` has, for each drop, its last place on that branch.
    pub fn place(&mut self, node: &Node, fill_spec: &FillSpec<'_>, filler: &mut Filler, last: &mut [Distance]) {
        let rules = &fill_spec.registry.rules;
        let next_due = |last: &[Distance]| {
            let each = rules.drops.iter().zip(last).enumerate().map(|(position, (&(_, every), &last))| {
                let random = &mut Random::new(fill_spec.site.seed, Stream::Drops, &[position as u64, last.0 as u64]);
                (last + Distance::from_metres(random.between(every)), position)
            });
            each.min().unwrap_or((Distance::NEVER, 0))
        };
        let mut due = next_due(last);
        if due.0 > node.start + Distance::from_metres(fill_spec.prefab.last_collectible) {
            return;
        }
        self.collectibles.clear();
        filler.fill(fill_spec, &[Kind::Collectible], &mut self.collectibles);
        let coins = self.collectibles.iter().filter(|it| fill_spec.registry.prop(it.prop).kind == Kind::Collectible);
        self.places.clear();
        self.places.extend(
            coins.map(|it| (node.start + Distance::from_metres(fill_spec.placement(it.point).along), it.point)),
        );
        self.places.sort_unstable();
        for &(place, point) in &self.places {
            if place >= due.0 {
                self.placed.push_back((node.ordinal, point, rules.themes.swapped(node.theme, rules.drops[due.1].0)));
                last[due.1] = place;
                due = next_due(last);
            }
        }
    }

    /// Puts a chunk's drops in the place of its collectibles.
    #[inline]
    pub fn apply(&self, ordinal: u64, props: &mut [Filled]) {
        for &(_, point, prop) in self.placed.iter().filter(|(own, ..)| *own == ordinal) {
            props.iter_mut().filter(|filled| filled.point == point).for_each(|filled| filled.prop = prop);
        }
    }
}
