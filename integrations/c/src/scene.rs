//! Turns what happens to a track into objects to show, move and hide.

use std::sync::Arc;

use chunkwright_core::math;
use chunkwright_core::track::{self, Handle, LiveChunk, Spawn, Track};

use crate::{Event, EventKind, Export, Table};

pub struct Scene {
    pub export: Arc<Export>,
    /// Those that the game has not been handed yet.
    pub events: Vec<Event>,
    moves_props: bool,
    movers: Vec<Mover>,
    /// Whether the origin has shifted since all objects were last put in place.
    is_shifted: bool,
}

struct Mover {
    chunk: Handle,
    number: usize,
    is_shown: bool,
}

impl Scene {
    pub fn new(export: Arc<Export>, moves_props: bool) -> Self {
        Self { export, events: Vec::new(), moves_props, movers: Vec::new(), is_shifted: false }
    }

    pub fn emptied(&self, export: Arc<Export>) -> Self {
        Self::new(export, self.moves_props)
    }

    pub fn hear(&mut self, event: track::Event<'_>) {
        let item = |kind, table, index| Event { kind, table, index, ..Event::default() };
        match event {
            track::Event::Spawned(chunk) => self.show(chunk),
            track::Event::Despawned(chunk) => {
                let standing = chunk.spawns().enumerate().filter(|(_, spawn)| !spawn.is_taken);
                standing.for_each(|(number, _)| self.hide_prop(chunk, number));
                self.tell_of_chunk(EventKind::Hidden, chunk);
            }
            track::Event::Taken { chunk, position, .. } => self.hide_prop(chunk, position),
            track::Event::OriginShifted { by, .. } => {
                let pose = math::Pose { position: by, ..math::Pose::IDENTITY }.into();
                self.events.push(Event { kind: EventKind::OriginShifted, pose, ..Event::default() });
                self.is_shifted = true;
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

    /// Puts each object where it is now. Call it once the track has been advanced.
    pub fn settle(&mut self, track: &Track) {
        let is_shifted = std::mem::take(&mut self.is_shifted);
        for chunk in track.chunks().filter(|_| is_shifted) {
            self.tell_of_chunk(EventKind::Moved, chunk);
            for (number, spawn) in chunk.spawns().enumerate().filter(|(_, spawn)| !spawn.is_taken) {
                self.events.push(of_prop(&self.export, EventKind::Moved, chunk, number, &spawn));
            }
        }
        for mover in &mut self.movers {
            let Some((chunk, spawn)) = track.chunk(mover.chunk).and_then(|it| Some((it, it.spawn(mover.number)?)))
            else {
                continue;
            };
            let pose = track.prop_pose(chunk, &spawn, track.distance());
            let kind = match (std::mem::replace(&mut mover.is_shown, pose.is_some()), pose) {
                (true, Some(_)) => EventKind::Moved,
                (true, None) => EventKind::Hidden,
                (false, Some(_)) => EventKind::Shown,
                (false, None) => continue,
            };
            let pose = (chunk.scene_from_chunk() * pose.unwrap_or(spawn.chunk_from_prop)).into();
            self.events.push(Event { pose, ..of_prop(&self.export, kind, chunk, mover.number, &spawn) });
        }
    }

    pub fn tell_of_chunk(&mut self, kind: EventKind, chunk: LiveChunk<'_>) {
        self.events.push(of_chunk(kind, chunk));
    }

    pub fn tell_of_prop(&mut self, kind: EventKind, chunk: LiveChunk<'_>, number: usize) {
        self.events.extend(chunk.spawn(number).map(|spawn| of_prop(&self.export, kind, chunk, number, &spawn)));
    }

    fn show(&mut self, chunk: LiveChunk<'_>) {
        self.events.push(Event { has_pits: (!chunk.pits().is_empty()).into(), ..of_chunk(EventKind::Shown, chunk) });
        for (number, spawn) in chunk.spawns().enumerate().filter(|(_, spawn)| !spawn.is_taken) {
            self.events.push(of_prop(&self.export, EventKind::Shown, chunk, number, &spawn));
            if self.moves_props && self.export.registry.prop(spawn.prop).motion.is_some() {
                self.movers.push(Mover { chunk: chunk.handle(), number, is_shown: true });
            }
        }
    }

    fn hide_prop(&mut self, chunk: LiveChunk<'_>, number: usize) {
        let mover = self.movers.iter().position(|mover| (mover.chunk, mover.number) == (chunk.handle(), number));
        if mover.is_none_or(|mover| self.movers.swap_remove(mover).is_shown) {
            self.tell_of_prop(EventKind::Hidden, chunk, number);
        }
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
