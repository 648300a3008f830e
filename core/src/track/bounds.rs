//! How large the pools of an endless run can get.

use crate::project::Kind;
use crate::registry::{ChunkIndex, EntryIndex, PropIndex, Registry};

/// For each pool, a number that its [peak](super::PoolCounts::peak) never passes in an endless run.
///
/// They hold for the unluckiest seed, which draws one entry again and again, so most runs need far fewer.
#[derive(Clone, Debug)]
pub struct PoolBounds {
    chunks: Vec<u32>,
    props: Vec<u32>,
}

impl PoolBounds {
    /// Of that registry.
    pub fn new(registry: &Registry) -> Self {
        let run = &registry.project().run;
        let branches = if registry.has_forks { run.max_branches.into() } else { 1.0 };
        // A chunk at each end of a branch may stick out of the window.
        let most = |length: f64| {
            branches * ((run.spawn_distance + run.despawn_distance) / length + 2.0) + f64::from(run.initial_chunks)
        };
        let mut chunks = vec![0; registry.chunks().len()];
        let (mut per_metre, mut per_chunk) = (vec![0.0_f64; registry.props().len()], vec![0; registry.props().len()]);
        for entry in registry.entries() {
            let chunk = registry.rule(entry).chunk;
            let length = registry.geometry(chunk).shortest.metres();
            chunks[chunk.get()] = most(length) as u32;
            for (prop, count) in most_props(registry, entry) {
                per_metre[prop.get()] = per_metre[prop.get()].max(f64::from(count) / length);
                per_chunk[prop.get()] = per_chunk[prop.get()].max(count);
            }
        }
        let window = branches * (run.spawn_distance + run.despawn_distance);
        let of_prop = |(per_metre, per_chunk): (f64, u32)| {
            (window * per_metre + most(f64::INFINITY) * f64::from(per_chunk)).ceil() as u32
        };
        Self { chunks, props: per_metre.into_iter().zip(per_chunk).map(of_prop).collect() }
    }

    /// Of a chunk's pool.
    pub fn chunk(&self, chunk: ChunkIndex) -> u32 {
        self.chunks[chunk.get()]
    }

    /// Of a prop's pool.
    pub fn prop(&self, prop: PropIndex) -> u32 {
        self.props[prop.get()]
    }
}

/// For each layout of the entry, the most of each prop that one filling has.
fn most_props(registry: &Registry, entry: EntryIndex) -> impl Iterator<Item = (PropIndex, u32)> {
    let (rule, rules) = (registry.rule(entry), &registry.rules);
    registry.layouts.of(entry).flat_map(move |layout| {
        let prefab = registry.laid(rule.chunk, layout);
        let dropped = || rules.drops.iter().flat_map(|&(prop, _)| rules.themes.stand_ins(prop).chain([prop]));
        let mut counts = std::collections::BTreeMap::<PropIndex, (u32, [u32; 4])>::new();
        for (position, point) in (0..).zip(&prefab.points).filter(|(_, it)| !(rule.safe && it.kind.is_hazard())) {
            let is_counted = prefab.kinds[point.kind as usize].counted.binary_search(&position).is_ok();
            let drops = dropped().filter(|_| point.kind == Kind::Collectible);
            for prop in registry.props_at(point).chain(drops) {
                let (always, counted) = counts.entry(prop).or_default();
                *if is_counted { &mut counted[point.kind as usize] } else { always } += 1;
            }
        }
        counts.into_iter().map(move |(prop, (always, counted))| {
            (prop, always + counted.iter().zip(rule.counts).map(|(&points, (_, most))| points.min(most)).sum::<u32>())
        })
    })
}
