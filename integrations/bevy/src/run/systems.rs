//! Begins a run, and keeps it up with the player.

use std::sync::Arc;

use bevy::asset::AssetLoadFailedEvent;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::tasks::AsyncComputeTaskPool;
use bevy::tasks::futures::check_ready;
use chunkwright_core::registry::Registry;
use chunkwright_core::tiles::{Extent, Layout};

use super::session::Session;
use super::{Course, Run, RunError};
use crate::convert::{in_scene, widen};
use crate::origin::SceneOrigin;
use crate::path::{Landing, distance_beside, exit_walked_into};
use crate::pool::Pool;

use crate::{Export, FarTerrain, ForkTaken, PathPosition, Player, Progress, RunStarted, Start, TerrainChunk};

/// What earlier sessions have left in the scene.
#[derive(SystemParam)]
pub struct Leftovers<'w, 's> {
    pool: Pool<'w, 's>,
    terrain: Query<'w, 's, Entity, Or<(With<TerrainChunk>, With<FarTerrain>)>>,
    /// What the pooled entities were made from.
    registry: Local<'s, Option<Arc<Registry>>>,
}

impl Leftovers<'_, '_> {
    /// The pool keeps its entities if they were made from that registry.
    fn clear_for(&mut self, registry: Option<&Arc<Registry>>) {
        self.terrain.iter().for_each(|entity| self.pool.despawn(entity));
        if registry.is_some_and(|registry| is_same(&self.registry, registry)) {
            self.pool.give_all_back();
        } else {
            self.pool.despawn_all();
            *self.registry = registry.cloned();
        }
    }
}

fn is_same(known: &Option<Arc<Registry>>, registry: &Arc<Registry>) -> bool {
    known.as_ref().is_some_and(|known| Arc::ptr_eq(known, registry))
}

pub fn has_begun(run: Option<Res<Run>>) -> bool {
    run.is_some_and(|run| run.session.is_some())
}

/// Begins the run on each new version of its export. Where that fails, the present session goes on.
pub fn begin(
    run: Option<ResMut<Run>>,
    (exports, server): (Res<Assets<Export>>, Res<AssetServer>),
    players: Query<&Transform, With<Player>>,
    mut leftovers: Leftovers,
    mut messages: MessageWriter<RunStarted>,
    mut has_played: Local<bool>,
) {
    let Some(mut run) = run else { return leftovers.clear_for(None) };
    let export = exports.get(&run.export);
    if run.session.is_none() {
        leftovers.clear_for(export.map(Export::registry));
    }
    let mut session = match next_session(&mut run, export.filter(|export| !export.is_waiting(&server))) {
        None => return,
        Some(Err(error)) => return run.fail(error),
        Some(Ok(session)) => session,
    };
    let saved = run.saved.take();
    let cause = match (&run.session, saved) {
        (Some(_), _) => Start::Reloaded,
        (None, Some(_)) => Start::Resumed,
        (None, None) => Start::New,
    };
    if let Some(stretch) = &mut session.stretch {
        stretch.landing = Some(match (run.track(), players.iter().next()) {
            (Some(old), Some(&player)) => {
                let path = GlobalTransform::from(in_scene(old.pose_at(old.distance()), old.origin()));
                Landing::Moved(GlobalTransform::from(player).reparented_to(&path))
            }
            _ if cause == Start::New && !*has_played => Landing::InPlace,
            _ => Landing::Moved(Transform::IDENTITY),
        });
    }
    leftovers.clear_for(Some(session.export.registry()));
    (run.session, run.error, *has_played) = (Some(session), None, true);
    messages.write(RunStarted { cause });
}

/// Gives a result once for each version of the export: at once or, for tiles, when they have been solved.
fn next_session(run: &mut Run, export: Option<&Export>) -> Option<Result<Session, RunError>> {
    if let Some(export) = export.filter(|export| !is_same(&run.tried, export.registry())) {
        let (registry, seed) = (run.tried.insert(export.registry().clone()).clone(), run.seed);
        let (name, extent) = match &run.course {
            Course::TileGrid(name) => (name.clone(), Extent::Grid),
            Course::TileWorld(name) => (name.clone(), Extent::World),
            _ => return Some(Session::new(run, export.clone(), None)),
        };
        let task = AsyncComputeTaskPool::get().spawn(async move { Layout::solve(&registry, &name, extent, seed) });
        run.solving = Some((export.clone(), task));
    }
    let layout = check_ready(&mut run.solving.as_mut()?.1)?;
    let (export, _) = run.solving.take()?;
    Some(layout.map_err(RunError::from).and_then(|layout| Session::new(run, export, Some(layout))))
}

/// Bevy has logged it already.
pub fn report_failed_load(run: Option<ResMut<Run>>, mut failures: MessageReader<AssetLoadFailedEvent<Export>>) {
    let Some(mut run) = run else { return };
    let id = run.export.id();
    if let Some(failure) = failures.read().filter(|failure| failure.id == id).last() {
        run.error = Some(RunError::Load(failure.error.to_string()));
    }
}

pub fn follow_player(
    mut run: ResMut<Run>,
    scene: Res<SceneOrigin>,
    players: Query<(Entity, Option<&PathPosition>), With<Player>>,
    transforms: TransformHelper,
    (mut messages, mut progress): (MessageWriter<ForkTaken>, MessageWriter<Progress>),
) {
    let Some(session) = &mut run.session else { return };
    let player = players.iter().next();
    let transform = player.and_then(|(entity, _)| transforms.compute_global_transform(entity).ok());
    let free_place = transform.map(|transform| scene.0 + widen(transform.translation())).filter(|at| at.is_finite());
    let Some(stretch) = &mut session.stretch else { return session.look_from(free_place.unwrap_or(session.focus)) };

    let (on_path, free_place) = match player {
        _ if stretch.landing.is_some() => (None, None),
        Some((_, Some(position))) => (Some(position), None),
        _ => (None, free_place),
    };
    let result = match (on_path, free_place) {
        (Some(position), _) => Ok(position.distance),
        (None, Some(point)) => exit_walked_into(&stretch.track, point)
            .map_or(Ok(()), |exit| stretch.track.choose(exit))
            .map(|()| distance_beside(&stretch.track, point)),
        (None, None) => Ok(stretch.track.distance()),
    };
    let was_running = stretch.track.is_running();
    let result = result.and_then(|distance| stretch.advance_to(distance, |fork| _ = messages.write(fork)));
    progress.write_batch(stretch.progress.drain(..));
    if result.is_err() {
        // Else each frame would search for the same way out, and log the same error.
        stretch.track.stop();
    }
    let focus = free_place.unwrap_or_else(|| stretch.track.pose_at(stretch.track.distance()).position);
    session.look_from(focus);
    if let Some(error) = result.err().filter(|_| was_running) {
        run.fail(error.into());
    }
}

pub fn populate(mut run: ResMut<Run>, mut pool: Pool) {
    if let Some(session) = &mut run.session {
        session.populate(&mut pool);
    }
}
