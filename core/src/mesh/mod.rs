//! What is drawn: the parts of chunks and props, and the triangles of primitives and swept parts.

mod collider;
mod expand;
mod laying;
mod material;
mod primitive;
mod sweep;

use glam::{DVec3, Vec2, Vec3};

pub use collider::Collider;
pub(crate) use expand::check_nesting;
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use expand::{Expanded, NestingError, PlacedPoint, expand_chunk, expand_parts};
pub use expand::{Form, PlacedPart};
pub(crate) use laying::pit;
pub use material::{Alpha, Finish};
pub use primitive::Primitive;
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use sweep::cross_section;
pub(crate) use sweep::fold;

use crate::math::Bounds;

/// Indexed triangles, anticlockwise seen from the front.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The vertices, in metres.
    pub positions: Vec<Vec3>,
    /// A unit normal for each vertex.
    pub normals: Vec<Vec3>,
    /// Texture coordinates for each vertex, with (0, 0) at the image's top left; or none at all.
    pub uvs: Vec<Vec2>,
    /// Further ones, for a model's maps that lie otherwise than its colours; or none at all.
    pub second_uvs: Vec<Vec2>,
    /// Linear red, green, blue and opacity for each vertex; or none at all.
    pub colors: Vec<[f32; 4]>,
    /// Three for each triangle, each less than the number of vertices.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// The corners of each triangle.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [DVec3; 3]> {
        let corner = |index: u32| self.positions[index as usize].as_dvec3();
        self.indices.as_chunks::<3>().0.iter().map(move |triangle| triangle.map(corner))
    }

    /// The tight box around the triangles, or `None` if there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.triangles().flatten())
    }

    fn push_vertex(&mut self, position: DVec3, normal: DVec3, uv: glam::DVec2) -> u32 {
        self.positions.push(position.as_vec3());
        self.normals.push(normal.as_vec3());
        self.uvs.push(uv.as_vec2());
        self.positions.len() as u32 - 1
    }

    /// Joins the last `rows` rows of `columns` vertices. The front is where row × column points.
    fn stitch(&mut self, rows: usize, columns: usize) {
        let first = self.positions.len() - rows * columns;
        for row in 1..rows {
            for column in 1..columns {
                let at = |row: usize, column: usize| (first + row * columns + column) as u32;
                let (a, b, c, d) = (at(row - 1, column - 1), at(row, column - 1), at(row, column), at(row - 1, column));
                self.indices.extend([a, b, c, a, c, d]);
            }
        }
    }
}
