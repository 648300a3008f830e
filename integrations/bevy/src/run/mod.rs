//! The resource through which a game says what is played, and asks how it stands.

mod save;
mod session;
mod systems;

use std::sync::Arc;

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy::tasks::Task;
use chunkwright_core::glam::Vec3Swizzles;
use chunkwright_core::motion;
use chunkwright_core::registry::Registry;
use chunkwright_core::terrain::Ground;
use chunkwright_core::tiles::{Layout, TileError};
use chunkwright_core::track::{ResumeError, Track, TrackError};
use serde::{Deserialize, Serialize};

use self::save::Saved;
use self::session::Session;
pub use self::systems::{begin, follow_player, has_begun, populate, report_failed_load};
use crate::convert::{exact, widen};
use crate::path::exit_towards;

use crate::{Export, Hit};

/// Which part of an export is played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Course {
    /// The endless track, on the terrain if the designer put that under the run.
    #[default]
    Endless,
    /// The level or playlist of that name, likewise. The run starts at 0 m, and so at the runner's first speed.
    Level(String),
    /// The terrain alone.
    Terrain,
    /// The finite grid of the tile set of that name, on the terrain if the designer gave it a site.
    TileGrid(String),
    /// The endless world of the tile set of that name.
    TileWorld(String),
    /// The level or playlist of that name from its head start, at the speed at which the editor judged it. The
    /// player's [`PathPosition`](crate::PathPosition) starts at that distance.
    LevelAtHeadStart(String),
}

/// Why a run cannot begin or go on. The plugin logs each.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The export's file is missing or has a fault.
    #[error("{0}")]
    Load(String),
    /// The export has no level or playlist of that name.
    #[error("the export has no level or playlist “{0}”. Check the name, or export again.")]
    NoSuchLevel(String),
    /// The course is the terrain, and the export has none.
    #[error("the export's terrain is not enabled. Turn it on in the Terrain workspace, and export again.")]
    NoTerrain,
    /// The track cannot go on.
    #[error(transparent)]
    Track(#[from] TrackError),
    /// The tile set is missing, or cannot be solved.
    #[error(transparent)]
    Tiles(#[from] TileError),
    /// The save cannot be used.
    #[error(transparent)]
    Resume(#[from] ResumeError),
}

/// What is being played. Insert it to begin, replace it to play something else, and remove it to clear the scene.
///
/// It begins once the export and its models have loaded, and says so with [`RunStarted`](crate::RunStarted). Until
/// then its methods give `None` or do nothing.
#[derive(Resource)]
pub struct Run {
    export: Handle<Export>,
    course: Course,
    seed: Option<u64>,
    saved: Option<Saved>,
    /// The version of the export that was last begun, with or without success.
    tried: Option<Arc<Registry>>,
    solving: Option<(Export, Task<Result<Layout, TileError>>)>,
    error: Option<RunError>,
    pub(crate) session: Option<Session>,
}

impl Run {
    /// The export's endless track.
    pub fn new(export: Handle<Export>) -> Self {
        let (course, seed, saved, tried, solving, error, session) = default();
        Self { export, course, seed, saved, tried, solving, error, session }
    }

    /// A new run of that course.
    pub fn with_course(self, course: Course) -> Self {
        Self { course, seed: self.seed, ..Self::new(self.export) }
    }

    /// A new run with that seed for the track or the tiles. Without one, the track has 0 and tiles have the designer's.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { course: self.course, seed: Some(seed), ..Self::new(self.export) }
    }

    /// Goes on exactly from what [`save`](Self::save) returned.
    ///
    /// Whether the export still gives the same track shows once it has loaded, in [`error`](Self::error).
    pub fn resume(export: Handle<Export>, saved: &[u8]) -> Result<Self, RunError> {
        let saved = Saved::read(saved)?;
        Ok(Self { course: saved.course.clone(), seed: saved.seed, saved: Some(saved), ..Self::new(export) })
    }

    /// As [`resume`](Self::resume), but where the export has changed, the run goes on at the saved distance on the new
    /// track, as by [`Track::resume_patched`].
    pub fn resume_patched(export: Handle<Export>, saved: &[u8]) -> Result<Self, RunError> {
        let mut run = Self::resume(export, saved)?;
        run.saved.iter_mut().for_each(|saved| saved.allows_patch = true);
        Ok(run)
    }

    /// The course, the track, the origin and which props have been collected, as text. The player's own state is
    /// the game's to save.
    pub fn save(&self) -> Option<Vec<u8>> {
        Some(Saved::of(self, self.session.as_ref()?).write())
    }

    /// Begins the same course again with that seed. The pooled entities are used again.
    pub fn restart(&mut self, seed: u64) {
        *self = Self::new(self.export.clone()).with_course(self.course.clone()).with_seed(seed);
    }

    /// Why it has not begun, has stopped, or still plays an earlier version of the export.
    pub fn error(&self) -> Option<&RunError> {
        self.error.as_ref()
    }

    /// Whether it has begun, and no terrain or tiles around the player are still being built.
    pub fn is_settled(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_settled)
    }

    /// The version of the export that is being played.
    pub fn registry(&self) -> Option<&Arc<Registry>> {
        Some(self.session.as_ref()?.export.registry())
    }

    /// The place in the world that the scene's origin stands for.
    pub fn origin(&self) -> DVec3 {
        self.session.as_ref().map_or(DVec3::ZERO, |session| exact(session.origin))
    }

    /// The track, if the course has one: its distance, its path, its next fork and its end.
    pub fn track(&self) -> Option<&Track> {
        Some(&self.session.as_ref()?.stretch.as_ref()?.track)
    }

    /// The track, to choose an exit, ask for an entry, join a level or clear the next seconds. Leave advancing it to the plugin.
    pub fn track_mut(&mut self) -> Option<&mut Track> {
        let stretch = self.session.as_mut()?.stretch.as_mut()?;
        (stretch.has_changed, stretch.was_lent) = (true, true);
        Some(&mut stretch.track)
    }

    /// Chooses the next fork's leftmost exit for a positive number, its rightmost for a negative one and its
    /// straightest for 0. Once the player is on the fork it does nothing.
    pub fn steer(&mut self, left: f64) {
        let Some(stretch) = self.session.as_mut().and_then(|session| session.stretch.as_mut()) else { return };
        let ahead = stretch.track.next_fork().filter(|(fork, _)| fork.start() > stretch.track.distance());
        if let Some(exit) = ahead.and_then(|(fork, _)| exit_towards(fork, left)) {
            stretch.track.choose(exit).expect("the exit is the fork's own");
        }
    }

    /// What a runner of the core's motion model touches between this tick and the next, exactly as the editor's
    /// fairness proof has it. Collected props are left out. For a runner with physics, use [`advance`](Self::advance).
    pub fn hits(&self, runner: &motion::Player) -> Vec<Hit> {
        let Some(Session { stretch: Some(stretch), props, .. }) = &self.session else { return Vec::new() };
        stretch.hits(props, runner)
    }

    /// Takes a runner of any kind to its next tick, over roofs and ramps too. Returns the collectibles that it touches
    /// and then what stops it, if anything does. In that case it stays where it is.
    pub fn advance(&self, runner: &mut motion::Player) -> Vec<Hit> {
        let Some(Session { stretch: Some(stretch), props, .. }) = &self.session else { return Vec::new() };
        stretch.advance(props, runner)
    }

    /// Takes a [`Prop`](crate::Prop) of any kind out of the run, and back to its pool. Despawning it counts too.
    ///
    /// Returns false if it is no live prop, so that none is scored twice.
    pub fn collect(&mut self, prop: Entity) -> bool {
        self.session.as_mut().is_some_and(|session| session.props.collect(prop))
    }

    /// The terrain, if the course has any. It takes and gives world coordinates.
    pub fn ground(&self) -> Option<&Ground> {
        Some(&**self.session.as_ref()?.landscape.as_ref()?.stream.source())
    }

    /// The Y of the terrain under or over a point in the scene.
    pub fn ground_height(&self, point: Vec3) -> Option<f32> {
        let origin = self.session.as_ref()?.origin;
        Some((self.ground()?.height_at((origin + widen(point)).xz()) - origin.y) as f32)
    }

    fn fail(&mut self, error: RunError) {
        let name = self.export.path().map_or_else(|| "the export".to_owned(), ToString::to_string);
        tracing::error!("{name}: {error}");
        self.error = Some(error);
    }
}
