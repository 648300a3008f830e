//! Boxes, ramps, cylinders and spheres.

use glam::{DVec2, DVec3};
use std::sync::{Arc, LazyLock};

use super::Mesh;
use crate::math::sin_cos;

/// The sides of a round shape.
const SIDES: usize = 24;

/// A shape that fills the unit cube around the origin, until a transform gives it its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Primitive {
    /// The cube itself.
    Box,
    /// Its lower half, cut by a slope that rises towards +Z.
    Ramp,
    /// Upright.
    Cylinder,
    /// Round.
    Sphere,
}

impl Primitive {
    /// The unit mesh, on which a texture repeats so many times along each axis.
    pub fn mesh(self, repeats: DVec3) -> Mesh {
        let mut mesh = Mesh::default();
        let corner = |index: usize| DVec3::new((index & 1) as f64, (index >> 1 & 1) as f64, (index >> 2) as f64) - 0.5;
        let mut faces = |faces: &[&[usize]]| {
            for face in faces {
                flat_face(&mut mesh, &face.iter().map(|&index| corner(index)).collect::<Vec<_>>(), repeats);
            }
        };
        match self {
            Self::Box => {
                faces(&[&[0, 4, 6, 2], &[1, 3, 7, 5], &[0, 1, 5, 4], &[2, 6, 7, 3], &[0, 2, 3, 1], &[4, 5, 7, 6]])
            }
            Self::Ramp => faces(&[&[0, 4, 6], &[1, 7, 5], &[0, 1, 5, 4], &[0, 6, 7, 1], &[4, 5, 7, 6]]),
            Self::Cylinder => {
                lathe(&mut mesh, &[(0.5, -0.5, DVec2::X), (0.5, 0.5, DVec2::X)], repeats);
                let rim = |y: f64| (0..SIDES).map(move |side| around(side) * 0.5 + DVec3::Y * y);
                flat_face(&mut mesh, &rim(0.5).collect::<Vec<_>>(), repeats);
                flat_face(&mut mesh, &rim(-0.5).rev().collect::<Vec<_>>(), repeats);
            }
            Self::Sphere => {
                let ring = |index: usize| {
                    let (sin, cos) = sin_cos(360.0 * index as f64 / SIDES as f64 - 90.0);
                    (cos / 2.0, sin / 2.0, DVec2::new(cos, sin))
                };
                lathe(&mut mesh, &(0..=SIDES / 2).map(ring).collect::<Vec<_>>(), repeats);
            }
        }
        mesh
    }
}

fn around(side: usize) -> DVec3 {
    let (sin, cos) = sin_cos(360.0 * side as f64 / SIDES as f64);
    DVec3::new(sin, 0.0, cos)
}

/// Adds a convex face. Its texture is upright on walls, and on floors for one who faces +Z.
fn flat_face(mesh: &mut Mesh, corners: &[DVec3], repeats: DVec3) {
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
    let right = if normal.y.abs() > 0.5 { DVec3::NEG_X } else { DVec3::Y.cross(normal) };
    let down = if normal.y.abs() > 0.5 { DVec3::NEG_Z * normal.y.signum() } else { DVec3::NEG_Y };
    let first = mesh.positions.len() as u32;
    for &corner in corners {
        let along = |axis: DVec3| (corner.dot(axis) + 0.5) * repeats.dot(axis.abs());
        mesh.push_vertex(corner, normal, DVec2::new(along(right), along(down)));
    }
    mesh.indices.extend((2..corners.len() as u32).flat_map(|index| [first, first + index - 1, first + index]));
}

/// Turns rings of (radius, height, normal), listed upwards, around the Y axis.
fn lathe(mesh: &mut Mesh, rings: &[(f64, f64, DVec2)], repeats: DVec3) {
    let turns = (std::f64::consts::PI * (repeats.x + repeats.z) / 2.0).round().max(1.0);
    for side in 0..=SIDES {
        for &(radius, y, normal) in rings {
            let uv = DVec2::new(turns * side as f64 / SIDES as f64, (0.5 - y) * repeats.y);
            mesh.push_vertex(around(side) * radius + DVec3::Y * y, around(side) * normal.x + DVec3::Y * normal.y, uv);
        }
    }
    mesh.stitch(SIDES + 1, rings.len());
}

/// A unit square in the YZ plane, with a face to each side. It is always the same `Arc`.
pub(super) fn sprite() -> Arc<Mesh> {
    static SQUARE: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
        let mut mesh = Mesh::default();
        for side in [-1.0, 1.0] {
            for (y, z) in [(-0.5, -0.5), (-0.5, 0.5), (0.5, -0.5), (0.5, 0.5)] {
                let z: f64 = z * side;
                mesh.push_vertex(DVec3::new(0.0, y, z), DVec3::X * side, glam::DVec2::new(0.5 + z, 0.5 - y));
            }
            mesh.stitch(2, 2);
        }
        mesh.into()
    });
    SQUARE.clone()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Bounds;

    #[test]
    fn every_primitive_fills_the_unit_cube_and_faces_outwards() {
        use std::f64::consts::PI;
        let volumes = [
            (Primitive::Box, 1.0),
            (Primitive::Ramp, 0.5),
            (Primitive::Cylinder, PI / 4.0),
            (Primitive::Sphere, PI / 6.0),
        ];
        for (primitive, expected) in volumes {
            let mesh = primitive.mesh(DVec3::ONE);
            assert_eq!(mesh.bounds(), Some(Bounds::centred(DVec3::ZERO, DVec3::ONE)));
            let volume: f64 = mesh.triangles().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
            assert!((volume - expected).abs() < 0.02, "{primitive:?} encloses {volume}");
        }
    }
}
