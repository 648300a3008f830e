//! Shapes for an engine's physics.

use glam::{DAffine3, DMat3, DQuat, DVec3};

use super::{Form, PlacedPart, Primitive};
use crate::math::Pose;
use crate::project::AssetPath;

/// The shape of a solid part, in the space of its chunk or prop.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Collider {
    /// A box around a pose.
    #[non_exhaustive]
    Box {
        /// Its middle and its axes.
        pose: Pose,
        /// Its whole size.
        size: DVec3,
    },
    /// The convex hull of these points.
    Convex(Vec<DVec3>),
    /// Triangles, anticlockwise seen from outside.
    Triangles(Vec<[DVec3; 3]>),
    /// The triangles of a model, which only the engine reads.
    #[non_exhaustive]
    Model {
        /// Its file.
        path: AssetPath,
        /// Its placement.
        transform: DAffine3,
    },
}

impl PlacedPart {
    /// `None` for a sprite, and for a part that is not solid.
    pub fn collider(&self) -> Option<Collider> {
        let transform = self.transform;
        (self.solid && !self.is_sprite).then(|| match &self.form {
            Form::Model(path) => Collider::Model { path: path.clone(), transform },
            Form::Primitive(Primitive::Box) if let Some(collider) = square_box(transform) => collider,
            Form::Primitive(primitive) => {
                let mut points = primitive.mesh(DVec3::ONE).positions;
                points.sort_by(|a, b| a.to_array().partial_cmp(&b.to_array()).expect("corners are numbers"));
                points.dedup();
                Collider::Convex(points.iter().map(|point| transform.transform_point3(point.as_dvec3())).collect())
            }
            Form::Swept(mesh) => {
                let is_mirrored = transform.matrix3.determinant() < 0.0;
                let placed = |[a, b, c]: [DVec3; 3]| {
                    if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|corner| transform.transform_point3(corner))
                };
                Collider::Triangles(mesh.triangles().map(placed).collect())
            }
        })
    }
}

/// `None` where the transform shears or flattens the unit cube.
fn square_box(DAffine3 { matrix3, translation }: DAffine3) -> Option<Collider> {
    let axes = [matrix3.x_axis, matrix3.y_axis, matrix3.z_axis];
    let [x, y, z] = axes.map(DVec3::normalize_or_zero);
    (x.cross(y).dot(z).abs() > 1.0 - 1e-9).then(|| Collider::Box {
        pose: Pose::new(translation, DQuat::from_mat3(&DMat3::from_cols(x, y, x.cross(y))).normalize()),
        size: axes.map(DVec3::length).into(),
    })
}
