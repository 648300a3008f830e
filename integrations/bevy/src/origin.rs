//! Moves the scene when the run's origin has moved.

use bevy::prelude::*;
use chunkwright_core::glam::DVec3;

use crate::convert::{exact, narrow};
use crate::{IgnoresOrigin, OriginShifted, Run};

/// The origin that the `Transform`s are measured from. It outlasts each run.
#[derive(Resource, Default)]
pub struct SceneOrigin(pub DVec3);

pub fn shift(
    run: Res<Run>,
    mut scene: ResMut<SceneOrigin>,
    mut roots: Query<&mut Transform, (Without<ChildOf>, Without<IgnoresOrigin>)>,
    mut messages: MessageWriter<OriginShifted>,
) {
    let Some(origin) = run.session.as_ref().map(|session| session.origin).filter(|&origin| origin != scene.0) else {
        return;
    };
    let by = narrow(origin - std::mem::replace(&mut scene.0, origin));
    roots.iter_mut().for_each(|mut transform| transform.translation -= by);
    messages.write(OriginShifted { by, origin: exact(origin) });
}
