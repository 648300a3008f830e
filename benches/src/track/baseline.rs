//! The generator as it is usually written: it filters, allocates and shuffles for each chunk.
//!
//! Nesting is expanded, and lengths are measured, once beforehand.

use std::collections::{HashMap, VecDeque};
use std::hint::black_box;

use chunkwright_core::math::{Pose, attach};
use chunkwright_core::mesh::{Expanded, PlacedPoint, expand_chunk};
use chunkwright_core::project::{Band, ChunkId, Entry, EntryId, Kind, Project, Prop, Socket};
use fastrand::Rng;

use super::Tally;

pub struct Baseline<'a> {
    project: &'a Project,
    prefabs: HashMap<&'a ChunkId, Prefab<'a>>,
    random: Rng,
}

struct Prefab<'a> {
    expanded: Expanded,
    entry: (Pose, &'a Socket),
    exit: (Pose, &'a Socket),
    length: f64,
}

struct Placed<'a> {
    entry: &'a EntryId,
    end: f64,
    world_from_chunk: Pose,
    spawns: Vec<(&'a Prop, Pose)>,
}

fn weighted<T: Copy>(random: &mut Rng, items: &[(T, f64)]) -> Option<T> {
    let mut left = random.f64() * items.iter().map(|(_, weight)| weight).sum::<f64>();
    let reaches = |(_, weight): &&(T, f64)| {
        left -= weight;
        left < 0.0
    };
    items.iter().find(reaches).map(|(item, _)| *item)
}

impl<'a> Baseline<'a> {
    pub fn new(project: &'a Project) -> Self {
        let prefabs = project.chunks.iter().filter_map(|(id, chunk)| {
            let (exit, length) = (chunk.exits.first()?, chunk.centre_line(0)?.length());
            let (entry, exit) = ((chunk.entry.pose(), &chunk.entry.socket), (exit.pose(), &exit.socket));
            Some((id, Prefab { expanded: expand_chunk(project, chunk).ok()?, entry, exit, length }))
        });
        Self { project, prefabs: prefabs.collect(), random: Rng::with_seed(1) }
    }

    pub fn run(&mut self, distance: f64) -> Tally {
        let (run, mut tally, mut window) = (&self.project.run, Tally::default(), VecDeque::<Placed<'_>>::new());
        let (mut start, mut world_from_exit, mut socket) = (0.0, Pose::IDENTITY, &Socket::default());
        while start < distance + run.spawn_distance {
            let band = self.project.bands.iter().rfind(|band| band.from <= start);
            let (id, entry) = self.pick(band, socket, &window);
            let prefab = &self.prefabs[&entry.chunk];
            let world_from_chunk = attach(world_from_exit, prefab.entry.0);
            (start, world_from_exit, socket) = (start + prefab.length, world_from_chunk * prefab.exit.0, prefab.exit.1);
            world_from_exit.rotation = world_from_exit.rotation.normalize();
            let spawns = self.fill(entry, band.map_or(0.0, |band| band.difficulty));
            let placed = Placed { entry: id, end: start, world_from_chunk, spawns };
            black_box(placed.world_from_chunk);
            (tally.chunks, tally.props) = (tally.chunks + 1, tally.props + black_box(&placed.spawns).len() as u64);
            window.push_back(placed);
            while window.pop_front_if(|oldest| start - run.spawn_distance - oldest.end > run.despawn_distance).is_some()
            {
            }
        }
        tally
    }

    fn pick(
        &mut self,
        band: Option<&Band>,
        socket: &Socket,
        window: &VecDeque<Placed<'_>>,
    ) -> (&'a EntryId, &'a Entry) {
        let difficulty = band.map_or(0.0, |band| band.difficulty);
        let previous = window.back().and_then(|placed| self.project.registry.get(placed.entry));
        let follows = |tags: &[_]| previous.is_some_and(|previous| previous.tags.iter().any(|tag| tags.contains(tag)));
        let fitting =
            self.project.registry.iter().filter(|(_, entry)| {
                entry.difficulty.allows(difficulty) && self.prefabs[&entry.chunk].entry.1 == socket
            });
        let weight =
            |id: &EntryId, entry: &Entry| band.and_then(|band| band.weights.get(id).copied()).unwrap_or(entry.weight);
        let mut candidates: Vec<_> = fitting.map(|(id, entry)| ((id, entry), weight(id, entry))).collect();
        let fallback = candidates[0].0;
        candidates.retain(|&((id, entry), _)| {
            let is_cooling = window.iter().rev().take(entry.cooldown as usize).any(|placed| placed.entry == id);
            !is_cooling && !follows(&entry.never_after) && (entry.only_after.is_empty() || follows(&entry.only_after))
        });
        weighted(&mut self.random, &candidates).unwrap_or(fallback)
    }

    fn fill(&mut self, entry: &Entry, difficulty: f64) -> Vec<(&'a Prop, Pose)> {
        let Self { project, prefabs, random } = self;
        let Expanded { points, groups, .. } = &prefabs[&entry.chunk].expanded;
        let variants: Vec<Option<usize>> = groups
            .iter()
            .map(|group| weighted(random, &group.values().copied().enumerate().collect::<Vec<_>>()))
            .collect();
        let mut spawns = Vec::new();
        for kind in Kind::ALL.into_iter().filter(|kind| !(entry.safe && kind.is_hazard())) {
            let count = match kind {
                Kind::Obstacle => random.u32(entry.min_obstacles.min(entry.max_obstacles)..=entry.max_obstacles),
                Kind::Collectible => random.u32(entry.max_collectibles / 2..=entry.max_collectibles),
                Kind::Enemy => random.u32(0..=entry.max_enemies),
                _ => 0,
            };
            let exists = |at: &&PlacedPoint| {
                at.point.kind == kind
                    && at.variant.is_none_or(|(group, variant)| variants[group] == Some(variant))
                    && (at.point.chance >= 1.0 || random.f64() < at.point.chance)
            };
            let is_fixed = |at: &&PlacedPoint| at.point.always || at.variant.is_some() || kind == Kind::Scenery;
            let (fixed, mut counted): (Vec<_>, Vec<_>) = points.iter().filter(exists).partition(is_fixed);
            random.shuffle(&mut counted);
            for at in counted.into_iter().take(count as usize).chain(fixed) {
                let allowed = project.props.iter().filter(|(id, prop)| {
                    let is_listed = || at.point.props.is_empty() || at.point.props.contains(id);
                    prop.kind == kind && prop.difficulty.allows(difficulty) && is_listed()
                });
                let props: Vec<(&Prop, f64)> = allowed.map(|(_, prop)| (&**prop, prop.weight)).collect();
                spawns.extend(weighted(random, &props).map(|prop| (prop, at.chunk_from_prop)));
            }
        }
        spawns
    }
}
