//! Runs a Chunkwright export in a Bevy game.
//!
//! Add [`ChunkwrightPlugin`], insert a [`Run`] and mark an entity as the [`Player`]. [`Chunk`]s and [`Prop`]s then
//! come and go around it.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use chunkwright_bevy::{ChunkwrightPlugin, ChunkwrightSystems, PathPosition, Player, Run};
//!
//! fn start(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.insert_resource(Run::new(assets.load("track.ron")).with_seed(42));
//!     commands.spawn((Player, PathPosition::default()));
//! }
//!
//! fn walk(time: Res<Time>, mut player: Single<&mut PathPosition, With<Player>>) {
//!     player.distance += 10.0 * time.delta_secs_f64();
//! }
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, ChunkwrightPlugin::default()))
//!     .add_systems(Startup, start)
//!     .add_systems(Update, walk.before(ChunkwrightSystems))
//!     .run();
//! ```
//!
//! A `Transform` is in *scene* coordinates, which stay small. Add [`Run::origin`] to get the *world* coordinates that
//! the core and the command line use. The core has its own version of `glam`; `to_array` crosses between the two.

#![warn(missing_docs)]
#![deny(unsafe_code)]
#![allow(clippy::type_complexity, reason = "a system's parameters are its documentation")]

mod components;
mod convert;
mod export;
mod messages;
mod movers;
mod origin;
mod path;
mod pool;
mod props;
#[cfg(feature = "render")]
mod render;
mod run;
mod tasks;
mod terrain;
mod tiles;
mod track;

use bevy::prelude::*;
pub use chunkwright_core;
pub use chunkwright_core::project::Kind;

pub use components::{
    BlinkedAway, Chunk, Collectible, Enemy, FarTerrain, HitBox, IgnoresOrigin, Landmark, Obstacle, PathPosition,
    Player, Prop, Properties, Scenery, TerrainChunk, Tile,
};
pub use export::Export;
pub use messages::{ForkTaken, OriginShifted, Progress, RunStarted, Start};
#[cfg(feature = "render")]
pub use render::Backdrop;
pub use run::{Course, Run, RunError};
pub use track::Hit;

/// Loads [`Export`]s and plays the [`Run`]. Add it after `DefaultPlugins`.
///
/// `MinimalPlugins` and `AssetPlugin` will do for a game that draws nothing. No model or texture is then read.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ChunkwrightPlugin;

/// All that the plugin does, in `Update`. Move the player before it, and follow the player after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChunkwrightSystems;

impl Plugin for ChunkwrightPlugin {
    fn build(&self, app: &mut App) {
        let playing = (run::follow_player, origin::shift, path::place, props::put_away, run::populate, movers::pose);
        let systems = (run::begin, run::report_failed_load, playing.chain().run_if(run::has_begun));
        app.init_asset::<Export>()
            .init_asset_loader::<export::Loader>()
            .init_resource::<pool::Stock>()
            .init_resource::<origin::SceneOrigin>()
            .add_message::<RunStarted>()
            .add_message::<OriginShifted>()
            .add_message::<ForkTaken>()
            .add_message::<Progress>()
            .add_systems(Update, systems.chain().in_set(ChunkwrightSystems));
        #[cfg(feature = "render")]
        render::install(app);
    }
}
