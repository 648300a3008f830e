//! Props that drive, swing and blink.

use bevy::prelude::*;

use crate::convert::in_scene;
use crate::props::Spot;
use crate::{BlinkedAway, Prop, Run};

/// Poses each by the player's distance, as the proof does.
pub fn pose(run: Res<Run>, mut commands: Commands, mut props: Query<(&mut Transform, Has<BlinkedAway>), With<Prop>>) {
    let Some((track, session)) = run.track().zip(run.session.as_ref()) else { return };
    let registry = track.registry();
    if registry.project().props.values().all(|prop| prop.motion.is_none()) {
        return;
    }
    for chunk in track.chunks() {
        for (position, spawn) in chunk.spawns().enumerate().filter(|(_, it)| registry.prop(it.prop).motion.is_some()) {
            let Some(entity) = session.props.at(Spot::Track(chunk.handle(), position)) else { continue };
            let Ok((mut transform, is_away)) = props.get_mut(entity) else { continue };
            let pose = track.prop_pose(chunk, &spawn, track.distance());
            if let Some(pose) = pose {
                let placed = in_scene(chunk.world_from_chunk() * pose, track.origin());
                *transform = placed.with_scale(transform.scale);
            }
            if is_away != pose.is_none() {
                let mut prop = commands.entity(entity);
                _ = if is_away { prop.try_remove::<BlinkedAway>() } else { prop.try_insert(BlinkedAway) };
                #[cfg(feature = "render")]
                prop.try_insert(if is_away { Visibility::Inherited } else { Visibility::Hidden });
            }
        }
    }
}
