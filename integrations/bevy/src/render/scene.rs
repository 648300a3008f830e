//! A glTF model spawned whole, with its named nodes, its skins and the clip that its part plays.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::render_resource::Face;

use chunkwright_core::mesh::PlacedPart;

use super::library::Library;
use super::paint::Paints;
use super::renamed::SceneInstanceReady;
use crate::Run;

/// On the entity that has the `SceneRoot`.
#[derive(Component, Clone)]
pub struct ScenePart {
    pub part: Arc<PlacedPart>,
    pub library: Arc<Library>,
    pub is_mirrored: bool,
    pub clip: Option<Playing>,
}

/// On a model's `AnimationPlayer`. The clip follows the run's time, as in the editor.
#[derive(Component, Clone)]
pub struct Playing {
    graph: Handle<AnimationGraph>,
    node: AnimationNodeIndex,
    seconds: f64,
}

impl Playing {
    pub fn of(
        gltf: &Gltf,
        part: &PlacedPart,
        clips: &Assets<AnimationClip>,
        graphs: &mut Assets<AnimationGraph>,
    ) -> Option<Self> {
        let name = |(position, clip): (usize, &Handle<AnimationClip>)| {
            let named = gltf.named_animations.iter().find(|(_, named)| *named == clip);
            named.map_or_else(|| format!("animation {position}"), |(name, _)| name.to_string())
        };
        let names: Vec<String> = gltf.animations.iter().enumerate().map(name).collect();
        let clip = &gltf.animations[part.animation.position(names.iter().map(String::as_str))?];
        let seconds = Some(clips.get(clip)?.duration().into()).filter(|&seconds| seconds > 0.0)?;
        let (graph, node) = AnimationGraph::from_clip(clip.clone());
        Some(Self { graph: graphs.add(graph), node, seconds })
    }
}

/// Paints a model that has just been spawned, and starts its clip.
pub fn finish(
    ready: On<SceneInstanceReady>,
    mut commands: Commands,
    (parts, children): (Query<&ScenePart>, Query<&Children>),
    mut surfaces: Query<&mut MeshMaterial3d<StandardMaterial>>,
    mut players: Query<&mut AnimationPlayer>,
    (mut paints, mut materials): (ResMut<Paints>, ResMut<Assets<StandardMaterial>>),
) {
    let Ok(ScenePart { part, library, is_mirrored, clip }) = parts.get(ready.entity) else { return };
    for entity in children.iter_descendants(ready.entity) {
        if let Ok(mut surface) = surfaces.get_mut(entity) {
            // Bevy has already turned the culling round for a node that the file itself mirrors.
            let is_turned = materials.get(&surface.0).is_some_and(|own| own.cull_mode == Some(Face::Front));
            let culled = if is_turned == *is_mirrored { Face::Back } else { Face::Front };
            surface.0 = paints.get((&mut materials, library), Some(&surface.0), part, culled);
        }
        if let (Ok(mut player), Some(clip)) = (players.get_mut(entity), clip) {
            player.play(clip.node).pause();
            commands.entity(entity).try_insert((AnimationGraphHandle(clip.graph.clone()), clip.clone()));
        }
    }
}

pub fn keep_time(run: Option<Res<Run>>, time: Res<Time>, mut players: Query<(&mut AnimationPlayer, &Playing)>) {
    let track = run.as_deref().and_then(Run::track);
    let seconds = track.map_or(time.elapsed_secs_f64(), |track| track.registry().motion().time_at(track.distance()));
    for (mut player, clip) in &mut players {
        if let Some(active) = player.animation_mut(clip.node) {
            active.set_seek_time(seconds.rem_euclid(clip.seconds) as f32);
        }
    }
}
