//! What is drawn in place of a model that cannot be read.

use std::sync::{Arc, LazyLock};

use chunkwright_core::mesh::Mesh;
use glam::{Vec2, Vec3};

use super::{Image, Material, Model, Surface, Texture, Wrap};

/// A chequered one-metre cube that stands on the origin. It is always the same `Arc`.
pub fn placeholder() -> Arc<Model> {
    static PLACEHOLDER: LazyLock<Arc<Model>> = LazyLock::new(|| {
        let squares = [image::Rgba([236, 72, 200, 255]), image::Rgba([40, 36, 48, 255])];
        let image = Image::drawn(
            "missing",
            image::RgbaImage::from_fn(64, 64, |x, y| squares[((x / 16 + y / 16) % 2) as usize]),
        );
        let texture = Some(Texture { image, wrap: [Wrap::Repeat; 2], smooth: false });
        let surface = Surface { mesh: Arc::new(cube()), material: Material { texture, ..Material::default() } };
        Arc::new(Model::new(vec![surface], Vec::new()))
    });
    PLACEHOLDER.clone()
}

fn cube() -> Mesh {
    let mut mesh = Mesh::default();
    for normal in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
        let across = Vec3::new(normal.z, normal.x, normal.y);
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| corner + mesh.positions.len() as u32));
        for uv in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
            mesh.positions.push((Vec3::Y + normal) / 2.0 + across * (uv.x - 0.5) + normal.cross(across) * (uv.y - 0.5));
            mesh.normals.push(normal);
            mesh.uvs.push(uv);
        }
    }
    mesh
}
