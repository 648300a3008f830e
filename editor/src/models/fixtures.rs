//! Small model files for tests.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

/// Writes the file and its folders.
pub fn put(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

pub fn png(color: [u8; 3]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbImage::from_pixel(2, 2, image::Rgb(color)).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// One triangle that is `width` wide.
pub fn obj(width: u32) -> String {
    format!("v 0 0 0\nv {width} 0 0\nv 0 1 0\nf 1 2 3\n")
}

/// The four corners of a unit square, then their texture coordinates.
pub fn square_buffer() -> Vec<u8> {
    let positions = [0f32, 0., 0., 1., 0., 0., 0., 1., 0., 1., 1., 0.];
    positions.iter().chain(&[0., 0., 1., 0., 0., 1., 1., 1.]).flat_map(|number| number.to_le_bytes()).collect()
}

/// A textured square, as a strip, that names those two files.
pub fn square(buffer: &str, image: &str) -> Value {
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"uri": image}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 80}],
        "buffers": [{"uri": buffer, "byteLength": 80}],
    })
}

/// Writes `name`, with `square.bin` beside it and an image of that colour at `image`.
pub fn put_square(folder: &Path, name: &str, image: &str, color: [u8; 3]) -> PathBuf {
    let model = put(folder, name, square("square.bin", image).to_string());
    put(model.parent().unwrap(), "square.bin", square_buffer());
    put(model.parent().unwrap(), image, png(color));
    model
}
