//! Between the core's numbers and Bevy's, which come from two versions of `glam`.

use bevy::prelude::*;
use chunkwright_core::glam::DVec3;
use chunkwright_core::math::Pose;

pub fn narrow(vector: DVec3) -> Vec3 {
    Vec3::from_array(vector.as_vec3().to_array())
}

pub fn widen(vector: Vec3) -> DVec3 {
    DVec3::from_array(vector.as_dvec3().to_array())
}

pub fn exact(vector: DVec3) -> bevy::math::DVec3 {
    vector.to_array().into()
}

/// A pose in the world, as it is in a scene with that origin.
pub fn in_scene(pose: Pose, origin: DVec3) -> Transform {
    let rotation = Quat::from_array(pose.rotation.as_quat().to_array()).normalize();
    Transform::from_translation(narrow(pose.position - origin)).with_rotation(rotation)
}
