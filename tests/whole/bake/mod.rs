//! GLB files: baked scenes and single chunks, read back.

mod editor;
mod meshes;
mod scenes;
mod validator;

use std::fs;
use std::path::{Path, PathBuf};

use glam::{DMat4, Mat4};
use serde_json::Value;

use crate::support::chunkwright;

/// Mirrored, sheared, translucent and unlit parts, under names that mean something in JSON and in paths.
const ODD: &str = r##"(
    version: 1,
    name: "\"}]\\",
    props: {"a\"b\n": (kind: Obstacle, size: (1, 1, 1))},
    chunks: {
        "turned": (parts: [(shape: Box(size: (1, 2, 3)), at: (3, 1, 5), yaw: 30, roll: 20, color: "#ff8000")]),
        "../../road": (
            exits: [(at: (0, 0, 20))],
            parts: [
                (shape: Box(size: (4.5, 0.2, 20)), at: (0, -0.1, 10), color: "#6b7280"),
                (shape: Chunk(id: "turned"), scale: (2, 1, 0.5), solid: false),
                (shape: Chunk(id: "turned"), scale: (-1, 1, 1), solid: false),
                (shape: Box(size: (1, 1, 1)), at: (0, 5, 5), color: "#2040ff80", solid: false),
                (shape: Box(size: (1, 1, 1)), at: (0, 7, 5), color: "#20ff40", lit: false, solid: false),
            ],
            spawn_points: [(kind: Obstacle, at: (1.5, 0, 10), yaw: 90)],
        ),
        "______ROAD": (exits: [(at: (0, 0, 10))]),
        "nul": (exits: [(at: (0, 0, 10))]),
    },
    registry: {"a": (chunk: "../../road", weight: 9), "b": (chunk: "______ROAD"), "c": (chunk: "nul", safe: true)},
)"##;

fn put(folder: &Path, name: &str, text: &str) -> String {
    fs::write(folder.join(name), text).unwrap();
    folder.join(name).to_str().unwrap().to_owned()
}

/// Bakes into that folder. Returns the file and the messages.
fn bake(folder: &Path, name: &str, arguments: &[&str]) -> (PathBuf, String) {
    let out = folder.join(format!("{name}.glb"));
    let done = chunkwright(&[&["bake", "--out", out.to_str().unwrap()], arguments].concat()).success();
    (out, String::from_utf8_lossy(&done.get_output().stderr).into_owned())
}

struct Node {
    name: String,
    world_from_node: DMat4,
    extras: Value,
}

/// Every node of the scene, each before its children.
fn nodes(file: &Path) -> Vec<Node> {
    fn visit(node: &gltf::Node<'_>, world_from_parent: DMat4, all: &mut Vec<Node>) {
        let world_from_node = world_from_parent * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        let extras = node.extras().as_ref().map_or(Value::Null, |raw| serde_json::from_str(raw.get()).unwrap());
        all.push(Node { name: node.name().unwrap_or_default().to_owned(), world_from_node, extras });
        node.children().for_each(|child| visit(&child, world_from_node, all));
    }
    let (gltf, mut all) = (gltf::Gltf::from_slice(&fs::read(file).unwrap()).unwrap(), Vec::new());
    gltf.default_scene().unwrap().nodes().for_each(|node| visit(&node, DMat4::IDENTITY, &mut all));
    all
}

/// Those whose extras have that key.
fn nodes_with(file: &Path, key: &str) -> Vec<Node> {
    nodes(file).into_iter().filter(|node| node.extras.get(key).is_some()).collect()
}
