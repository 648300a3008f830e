//! The endless track or a level, and the entities that mirror it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use chunkwright_core::motion::{self, Hazard};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Event, Handle, LiveChunk, Program, Source, Track, TrackError};

use crate::convert::in_scene;
use crate::path::Landing;
use crate::pool::{Pool, Subject};
use crate::props::{Placing, Props, Spot};
use crate::{Chunk, ForkTaken, Kind, Progress};

/// What a runner touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hit {
    /// The hit box of a [`Prop`](crate::Prop) that is no scenery.
    Prop(Entity, Kind),
    /// A gap in the floor.
    Gap,
}

/// The stretch of the track that is alive.
pub struct Stretch {
    pub track: Track,
    /// The exit taken at each fork so far.
    pub exits: Vec<usize>,
    /// Set from the track's beginning until the player has been put on it.
    pub landing: Option<Landing>,
    /// Whether the track may have chunks other than those placed.
    pub has_changed: bool,
    /// Whether the game may have taken props away.
    pub was_lent: bool,
    /// What the game has not been told yet.
    pub progress: Vec<Progress>,
    placed: BTreeMap<Handle, Placed>,
}

struct Placed {
    entity: Entity,
    kinds: Vec<Kind>,
    /// For each exit, all that a runner can touch on the way to it.
    touchable: Vec<OnceLock<Vec<(Source, Hazard)>>>,
}

impl Stretch {
    pub fn new(mut track: Track, exits: Vec<usize>) -> Self {
        track.report_progress(true);
        Self {
            track,
            exits,
            landing: None,
            has_changed: true,
            was_lent: false,
            progress: Vec::new(),
            placed: BTreeMap::new(),
        }
    }

    pub fn start(registry: &Arc<Registry>, seed: u64, program: Program) -> Result<Self, TrackError> {
        let mut track = Track::new(registry.clone(), seed);
        track.load(program, |_| {});
        let mut stretch = Self::new(track, Vec::new());
        stretch.track.start(|event| stretch.progress.extend(progress(registry, event)))?;
        Ok(stretch)
    }

    /// Another registry's track up to that distance, by this one's exits if its forks have them.
    pub fn replayed(&self, registry: &Arc<Registry>, program: Program, distance: f64) -> Result<Self, TrackError> {
        let replay = |exits: &[usize]| {
            let mut track = Track::new(registry.clone(), self.track.seed());
            track.load(program.clone(), |_| {});
            track.set_difficulty_override(self.track.difficulty_override());
            track.set_choices(exits);
            track.start(|_| {})?;
            let mut stretch = Self::new(track, Vec::new());
            stretch.advance_to(distance, |_| {})?;
            // What is left of them was chosen at forks that this track does not have.
            stretch.track.set_choices(&[]);
            stretch.progress.clear();
            Ok(stretch)
        };
        replay(&self.exits).or_else(|_: TrackError| replay(&[]))
    }

    pub fn advance_to(&mut self, distance: f64, mut on_fork: impl FnMut(ForkTaken)) -> Result<(), TrackError> {
        let registry = self.track.registry().clone();
        self.track.advance_to(distance, |event| {
            self.has_changed = true;
            self.progress.extend(progress(&registry, event));
            if let Event::ForkTaken { fork, exit, .. } = event {
                self.exits.push(exit);
                on_fork(ForkTaken { index: fork.index(), exit });
            }
        })
    }

    /// Brings the entities in line with the track. Returns whether there was anything to do.
    pub fn mirror(&mut self, pool: &mut Pool, props: &mut Props) -> bool {
        if !std::mem::take(&mut self.has_changed) {
            return false;
        }
        let mut gone = std::mem::take(&mut self.placed);
        self.placed.extend(self.track.chunks().filter_map(|chunk| gone.remove_entry(&chunk.handle())));
        for (handle, placed) in gone {
            (0..placed.kinds.len()).for_each(|position| props.remove(pool, Spot::Track(handle, position)));
            pool.give_back(placed.entity);
        }
        for chunk in self.track.chunks() {
            self.placed.entry(chunk.handle()).or_insert_with(|| place(&self.track, chunk, pool, props));
        }
        if std::mem::take(&mut self.was_lent) {
            for (chunk, placed) in self.track.chunks().zip(self.placed.values_mut()) {
                let taken = chunk.spawns().enumerate().filter(|(_, spawn)| spawn.is_taken);
                taken.for_each(|(position, _)| props.remove(pool, Spot::Track(chunk.handle(), position)));
                placed.touchable.fill(OnceLock::new());
            }
        }
        true
    }

    pub fn hits(&self, props: &Props, runner: &motion::Player) -> Vec<Hit> {
        let motion = self.track.registry().motion();
        let touched = self.touchable(props).filter(|(_, hazard)| runner.hits(motion, hazard));
        distinct(touched.map(|(hit, _)| hit))
    }

    pub fn advance(&self, props: &Props, runner: &mut motion::Player) -> Vec<Hit> {
        let (motion, before) = (self.track.registry().motion(), *runner);
        let is_pickup = |(hit, _): &(Hit, Hazard)| matches!(hit, Hit::Prop(_, Kind::Collectible));
        let taken = self.touchable(props).filter(|it| is_pickup(it) && before.hits(motion, &it.1)).map(|(hit, _)| hit);
        distinct(taken.chain(runner.advance(motion, self.touchable(props).filter(|it| !is_pickup(it))).err()))
    }

    /// All on the player's way that has not been collected.
    fn touchable<'a>(&'a self, props: &'a Props) -> impl Iterator<Item = (Hit, Hazard)> + 'a {
        let way = self.track.way().filter_map(|(chunk, exit)| Some((chunk, exit, self.placed.get(&chunk.handle())?)));
        way.flat_map(move |(chunk, exit, placed)| {
            let touchable = placed.touchable[exit].get_or_init(|| {
                let pickups = chunk.pickups(exit).map(|(position, stretch)| (Source::Spawn(position), stretch));
                pickups.chain(chunk.hazards(exit)).collect()
            });
            touchable.iter().filter_map(move |&(source, hazard)| {
                let Source::Spawn(position) = source else { return Some((Hit::Gap, hazard)) };
                Some((Hit::Prop(props.at(Spot::Track(chunk.handle(), position))?, placed.kinds[position]), hazard))
            })
        })
    }
}

fn progress(registry: &Registry, event: Event<'_>) -> Option<Progress> {
    match event {
        Event::Entered(chunk) => Some(Progress::Chunk(chunk.index())),
        Event::BandEntered { name, .. } => Some(Progress::Band(name.to_owned())),
        Event::ThemeEntered { theme, .. } => Some(Progress::Theme(registry.theme_id(theme).clone())),
        Event::LevelEnded { name, .. } => Some(Progress::LevelEnd(name.cloned())),
        _ => None,
    }
}

/// A prop on a curve is several hazards.
fn distinct(hits: impl Iterator<Item = Hit>) -> Vec<Hit> {
    hits.fold(Vec::new(), |mut kept, hit| {
        kept.extend((!kept.contains(&hit)).then_some(hit));
        kept
    })
}

fn place(track: &Track, chunk: LiveChunk, pool: &mut Pool, props: &mut Props) -> Placed {
    let (registry, world_from_chunk) = (track.registry(), chunk.world_from_chunk());
    let component = Chunk {
        id: registry.chunk_id(chunk.chunk()).clone(),
        entry: chunk.entry().map(|entry| registry.entry_id(entry).clone()),
        column: chunk.column(),
        level: chunk.level().cloned(),
        entry_properties: chunk.entry().map(|entry| registry.entry(entry).properties.clone()).unwrap_or_default(),
        index: chunk.index(),
        start: chunk.start(),
        pattern: chunk.pattern().map(|pattern| registry.chunk_id(pattern).clone()),
        theme: chunk.theme().map(|theme| registry.theme_id(theme).clone()),
    };
    let transform = in_scene(world_from_chunk, track.origin());
    #[cfg(feature = "render")]
    let component = (component, crate::render::Pits(chunk.pits()));
    let entity = pool.take(registry, Subject::Chunk(chunk.chunk()), (component, transform));
    for (position, spawn) in chunk.spawns().enumerate().filter(|(_, spawn)| !spawn.is_taken) {
        let transform = in_scene(world_from_chunk * spawn.chunk_from_prop, track.origin())
            .with_scale(Vec3::splat(spawn.scale as f32));
        let spot = Spot::Track(chunk.handle(), position);
        props.place(
            pool,
            registry,
            Placing { spot, prop: spawn.prop, on: entity, transform, point: chunk.point_properties(&spawn) },
        );
    }
    let kinds = chunk.spawns().map(|spawn| spawn.kind).collect();
    Placed { entity, kinds, touchable: vec![OnceLock::new(); chunk.exits()] }
}
