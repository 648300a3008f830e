//! Hands a game's frames to GDScript. The add-on's nodes are its only users.

mod convert;

use std::sync::Arc;

use chunkwright_c::{Error, Event, Export, Game, Result, Table, World};
use chunkwright_core::glam::DVec2;
use godot::prelude::*;

struct Chunkwright;

// SAFETY: it only registers a class.
#[gdextension]
unsafe impl ExtensionLibrary for Chunkwright {}

/// An export, with a run and a world of it. After a call that fails, `take_error` says why.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
struct ChunkwrightNative {
    export: Option<Arc<Export>>,
    game: Option<Game>,
    world: Option<World>,
    error: String,
}

#[godot_api]
impl ChunkwrightNative {
    #[func]
    fn take_error(&mut self) -> GString {
        std::mem::take(&mut self.error).as_str().into()
    }

    /// A run under way goes on under the new export. If that fails, nothing changes.
    #[func]
    fn open(&mut self, bytes: PackedByteArray) -> bool {
        let opened = Export::open(bytes.as_slice()).map(Arc::new).and_then(|export| {
            self.game.as_mut().map_or(Ok(()), |game| game.reload(export.clone()))?;
            (self.export, self.world) = (Some(export), None);
            Ok(true)
        });
        self.or_noted(opened)
    }

    /// Each item of a table, as its name and its properties.
    #[func]
    fn items(&mut self, table: u32) -> VarArray {
        self.ask(|export| Ok(export.items(table.try_into()?).iter().map(convert::item).collect()))
    }

    #[func]
    fn parts(&mut self, table: u32, index: u32) -> VarArray {
        self.ask(|export| Ok(export.parts(table.try_into()?, index)?.iter().map(convert::part).collect()))
    }

    #[func]
    fn prop_kind(&mut self, prop: u32) -> u32 {
        self.ask(|export| Ok(export.prop_kind(prop)? as u32))
    }

    #[func]
    fn pool_bound(&mut self, table: u32, index: u32) -> u32 {
        self.ask(|export| export.pool_bound(Table::try_from(table)?, index))
    }

    #[func]
    fn start(&mut self, seed: i64, level: String, flags: u32) -> bool {
        let game = self.ask(|export| Game::start(export.clone(), seed as u64, &level, flags).map(Some));
        game.map(|game| self.game = Some(game)).is_some()
    }

    #[func]
    fn resume(&mut self, saved: String) -> bool {
        let game = self.ask(|export| Game::resume(export.clone(), &saved).map(Some));
        game.map(|game| self.game = Some(game)).is_some()
    }

    #[func]
    fn advance(&mut self, distance: f64) -> PackedFloat64Array {
        self.frame(|game| game.advance(distance))
    }

    #[func]
    fn play(&mut self, seconds: f64) -> PackedFloat64Array {
        self.frame(|game| game.play(seconds))
    }

    #[func]
    fn state(&mut self) -> VarDictionary {
        self.with(|game| Ok(convert::state(&game.state())))
    }

    #[func]
    fn pose_at(&mut self, distance: f64) -> Transform3D {
        self.with(|game| Ok(convert::transform(game.track.scene_pose_at(distance).into())))
    }

    #[func]
    fn pits(&mut self, chunk: u32) -> PackedVector3Array {
        self.with(|game| Ok(convert::points(&game.pits(chunk))))
    }

    #[func]
    fn key(&mut self, key: u32, is_down: bool) {
        self.with(|game| key.try_into().map(|key| game.key(key, is_down)));
    }

    #[func]
    fn turn(&mut self, exit: u32) -> bool {
        self.with(|game| Ok(game.track.turn(exit as usize).is_ok()))
    }

    #[func]
    fn request(&mut self, entry: String) {
        self.with(|game| Ok(game.track.request(&entry)?));
    }

    #[func]
    fn join(&mut self, level: String) {
        self.with(|game| game.join(&level));
    }

    #[func]
    fn override_difficulty(&mut self, difficulty: f64) {
        self.act(|game| game.track.set_difficulty_override((difficulty >= 0.0).then_some(difficulty)));
    }

    #[func]
    fn take(&mut self, chunk: u32, number: u32) -> bool {
        self.with(|game| game.take(chunk, number))
    }

    #[func]
    fn revive(&mut self, seconds: f64) {
        self.act(|game| game.revive(seconds));
    }

    #[func]
    fn boost(&mut self, factor: f64, seconds: f64) {
        self.act(|game| game.clock().boost(factor, seconds));
    }

    #[func]
    fn stumble(&mut self, factor: f64, seconds: f64) {
        self.act(|game| game.clock().stumble(factor, seconds));
    }

    #[func]
    fn demo(&mut self, metres: f64) {
        self.with(|game| game.demo(metres));
    }

    #[func]
    fn save(&mut self) -> String {
        self.with(|game| Ok(game.save()))
    }

    #[func]
    fn repro_code(&mut self) -> String {
        self.with(|game| game.repro_code())
    }

    #[func]
    fn has_world(&self) -> bool {
        self.world.is_some()
    }

    /// Gives its materials.
    #[func]
    fn open_world(&mut self, kind: u32, set: String, seed: i64) -> VarArray {
        self.world = self.ask(|export| World::open(export, kind.try_into()?, &set, seed as u64).map(Some));
        self.world.iter().flat_map(convert::materials).collect()
    }

    #[func]
    fn follow(&mut self, x: f64, z: f64, budget: u32) -> VarArray {
        let track = self.game.as_ref().map(|game| &game.track);
        let blocks = self.world.as_mut().map_or(Ok(Vec::new()), |world| world.follow(DVec2::new(x, z), track, budget));
        self.or_noted(blocks).iter().map(convert::block).collect()
    }

    #[func]
    fn height_at(&self, x: f64, z: f64) -> f64 {
        self.world.as_ref().and_then(|world| world.height_at(DVec2::new(x, z)).ok()).unwrap_or(f64::NAN)
    }
}

impl ChunkwrightNative {
    fn frame(&mut self, step: impl FnOnce(&mut Game) -> Result<Vec<Event>>) -> PackedFloat64Array {
        self.with(step).iter().flat_map(convert::event).collect::<Vec<_>>().into()
    }

    fn ask<T: Default>(&mut self, work: impl FnOnce(&Arc<Export>) -> Result<T>) -> T {
        let missing = || Error::BadInput("no export is open. Set the track's file.".into());
        self.or_noted(self.export.as_ref().ok_or_else(missing).and_then(work))
    }

    fn with<T: Default>(&mut self, work: impl FnOnce(&mut Game) -> Result<T>) -> T {
        let missing = || Error::BadInput("no run has started. Call start() first.".into());
        let result = self.game.as_mut().ok_or_else(missing).and_then(work);
        self.or_noted(result)
    }

    fn act(&mut self, work: impl FnOnce(&mut Game)) {
        self.with(|game| {
            work(game);
            Ok(())
        });
    }

    fn or_noted<T: Default>(&mut self, result: Result<T>) -> T {
        result.map_err(|error| self.error = error.to_string()).unwrap_or_default()
    }
}
