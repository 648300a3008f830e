//! Turns what happens to a track into objects to show, move and hide.

use std::collections::BTreeMap;
use std::sync::Arc;

use chunkwright_core::glam::DVec3;
use chunkwright_core::math;
use chunkwright_core::track::{self, Handle, LiveChunk, Spawn, Track};

use crate::{Event, EventKind, Export, Table, Vector};

pub struct Scene {
    pub export: Arc<Export>,
    /// Those that the game has not been handed yet.
    pub events: Vec<Event>,
    moves_props: bool,
    /// Each with its number on its chunk.
    movers: Vec<(Handle, usize)>,
    /// The last event of each object in sight, by its chunk and, for a prop, its number.
    shown: BTreeMap<(u32, Option<u32>), Event>,
}

impl Scene {
    pub fn new(export: Arc<Export>, moves_props: bool) -> Self {
        Self { export, events: Vec::new(), moves_props, movers: Vec::new(), shown: BTreeMap::new() }
    }

    pub fn emptied(&self, export: Arc<Export>) -> Self {
        Self::new(export, self.moves_props)
    }

    pub fn hear(&mut self, event: track::Event<'_>) {
        let item = |kind, table, index| Event { kind, table, index, ..Event::default() };
        match event {
            track::Event::Spawned(chunk) => self.show(chunk),
            track::Event::Despawned(chunk) => {
                (0..chunk.spawns().len()).for_each(|number| self.hide(chunk, Some(number)));
                self.hide(chunk, None);
            }
            track::Event::Taken { chunk, position, .. } => self.hide(chunk, Some(position)),
            track::Event::OriginShifted { by, .. } => {
                let pose = math::Pose { position: by, ..math::Pose::IDENTITY }.into();
                self.events.push(Event { kind: EventKind::OriginShifted, pose, ..Event::default() });
                for shown in self.shown.values_mut() {
                    let Vector { x, y, z } = shown.pose.position;
                    shown.pose.position = (DVec3::new(x, y, z) - by).into();
                    self.events.push(Event { kind: EventKind::Moved, ..*shown });
                }
            }
            track::Event::ForkTaken { fork, exit, .. } => {
                self.events.push(Event { number: exit as u32, ..of_chunk(EventKind::ForkTaken, fork) });
            }
            track::Event::Entered(chunk) => self.tell_of_chunk(EventKind::Entered, chunk),
            track::Event::BandEntered { name, .. } => {
                let band = self.export.find(Table::Band, name);
                self.events.extend(band.map(|band| item(EventKind::Entered, Table::Band, band)));
            }
            track::Event::ThemeEntered { theme, .. } => {
                self.events.push(item(EventKind::Entered, Table::Theme, theme.get() as u32));
            }
            track::Event::LevelEnded { name: Some(name), .. } => {
                let level = self.export.find(Table::Level, name.as_str());
                self.events.extend(level.map(|level| item(EventKind::LevelEnded, Table::Level, level)));
            }
            _ => {}
        }
    }

    /// Puts each prop that moves where it is now. Call it once the track has been advanced.
    pub fn move_props(&mut self, track: &Track) {
        let mut movers = std::mem::take(&mut self.movers);
        movers.retain(|&(handle, number)| {
            let found = track.chunk(handle).and_then(|chunk| Some((chunk, chunk.spawn(number)?)));
            let Some((chunk, spawn)) = found.filter(|(_, spawn)| !spawn.is_taken) else { return false };
            match track.prop_pose(chunk, &spawn, track.distance()) {
                Some(chunk_from_prop) => {
                    let mut moved = spawn;
                    moved.chunk_from_prop = chunk_from_prop;
                    self.put(of_prop(&self.export, EventKind::Shown, chunk, number, &moved));
                }
                None => self.hide(chunk, Some(number)),
            }
            true
        });
        self.movers = movers;
    }

    pub fn tell_of_chunk(&mut self, kind: EventKind, chunk: LiveChunk<'_>) {
        self.events.push(of_chunk(kind, chunk));
    }

    pub fn tell_of_prop(&mut self, kind: EventKind, chunk: LiveChunk<'_>, number: usize) {
        self.events.extend(chunk.spawn(number).map(|spawn| of_prop(&self.export, kind, chunk, number, &spawn)));
    }

    fn show(&mut self, chunk: LiveChunk<'_>) {
        self.put(Event { has_pits: (!chunk.pits().is_empty()).into(), ..of_chunk(EventKind::Shown, chunk) });
        for (number, spawn) in chunk.spawns().enumerate().filter(|(_, spawn)| !spawn.is_taken) {
            self.put(of_prop(&self.export, EventKind::Shown, chunk, number, &spawn));
            if self.moves_props && self.export.registry.prop(spawn.prop).motion.is_some() {
                self.movers.push((chunk.handle(), number));
            }
        }
    }

    /// Shows an object, or moves it if it is in sight elsewhere.
    fn put(&mut self, event: Event) {
        match self.shown.insert((event.chunk, (event.table == Table::Prop).then_some(event.number)), event) {
            None => self.events.push(event),
            Some(before) if before.pose != event.pose => self.events.push(Event { kind: EventKind::Moved, ..event }),
            Some(_) => {}
        }
    }

    fn hide(&mut self, chunk: LiveChunk<'_>, prop: Option<usize>) {
        let shown = self.shown.remove(&(short_handle(chunk), prop.map(|number| number as u32)));
        self.events.extend(shown.map(|event| Event { kind: EventKind::Hidden, ..event }));
    }
}

/// No two chunks that are alive share the low bits of their handles.
pub fn short_handle(chunk: LiveChunk<'_>) -> u32 {
    chunk.handle().to_bits() as u32
}

fn of_chunk(kind: EventKind, chunk: LiveChunk<'_>) -> Event {
    Event {
        kind,
        table: Table::Chunk,
        index: chunk.chunk().get() as u32,
        slot: chunk.slot(),
        chunk: short_handle(chunk),
        source: chunk.entry().map_or(-1, |entry| entry.get() as i32),
        pose: chunk.scene_from_chunk().into(),
        scale: 1.0,
        distance: chunk.start(),
        ..Event::default()
    }
}

fn of_prop(export: &Export, kind: EventKind, chunk: LiveChunk<'_>, number: usize, spawn: &Spawn) -> Event {
    let own = chunk.point_properties(spawn).filter(|properties| !properties.is_empty());
    let point = own.and_then(|own| export.items(Table::Point).iter().position(|(_, known)| known == own));
    Event {
        table: Table::Prop,
        index: spawn.prop.get() as u32,
        slot: spawn.slot,
        number: number as u32,
        source: point.map_or(-1, |point| point as i32),
        pose: (chunk.scene_from_chunk() * spawn.chunk_from_prop).into(),
        scale: spawn.scale,
        ..of_chunk(kind, chunk)
    }
}
