//! A GLB for each chunk and prop of an export, for engines that cannot build primitives and swept parts.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use chunkwright_core::project::{Anchor, Chunk};
use serde_json::{Map, Value, json};

use super::figure::{LargeMeshes, Stored};
use super::glb::{Glb, Node, SIGNATURE};
use super::{Error, Oven};
use crate::scene::Figure;
use crate::storage::{self, Originals};

/// Says which file belongs to which name.
const INDEX: &str = "meshes.json";
/// In bytes.
const LONGEST_NAME: usize = 80;

/// Writes `chunks/NAME.glb`, `props/NAME.glb` and their index into the folder. Returns how many GLB files those are.
///
/// It replaces only files that it wrote itself, and makes sure of that before it writes any.
pub fn export_meshes(oven: Oven<'_>, originals: &Originals, folder: &Path) -> Result<usize, Error> {
    let (project, export) = (oven.registry.project(), oven.registry.export());
    let chunk_files = file_names("chunks", export.chunks.keys().map(|id| id.as_str()));
    let prop_files = file_names("props", export.props.keys().map(|id| id.as_str()));
    if let Some(link) = ["chunks", "props"].map(|name| folder.join(name)).iter().find(|path| path.is_symlink()) {
        return Err(in_the_way(link).into());
    }
    let files = chunk_files.iter().chain(&prop_files).map(|(_, file)| file.as_str());
    for path in files.chain([INDEX]).map(|file| folder.join(file)) {
        make_sure_is_ours(&path)?;
        originals.make_room(&path)?;
    }
    let write = |(name, file): &(&str, String), mut glb: Glb, figure: &Figure, root: Node| {
        oven.go_on()?;
        let root = Stored::new(&mut glb, &mut LargeMeshes::default(), name, figure)?.place(&mut glb, root)?;
        Ok::<(), Error>(storage::write_atomically(&folder.join(file), &glb.finish(name, &[root])?)?)
    };
    for ((id, chunk), file) in export.chunks.iter().zip(&chunk_files) {
        let (mut glb, figure) = (Glb::default(), Figure::of_chunk(project, oven.assets, chunk));
        let children = markers(chunk, &figure).map(|marker| glb.node(&marker)).collect::<Result<_, _>>()?;
        let extras = json!({"chunk": id, "properties": chunk.properties});
        let root = Node { name: id.to_string(), children, extras, ..Node::default() };
        write(file, glb, &figure, root)?;
    }
    for ((id, prop), file) in export.props.iter().zip(&prop_files) {
        let extras =
            json!({"prop": id, "kind": prop.kind, "size": prop.size, "lift": prop.lift, "properties": prop.properties});
        let root = Node { name: id.to_string(), extras, ..Node::default() };
        write(file, Glb::default(), &Figure::of_prop(project, oven.assets, prop), root)?;
    }
    let [chunks, props] = [&chunk_files, &prop_files].map(|files| {
        Value::Object(files.iter().map(|(name, file)| (name.to_string(), file.as_str().into())).collect::<Map<_, _>>())
    });
    let index = format!("{{{SIGNATURE},\n\"chunks\": {chunks:#},\n\"props\": {props:#}}}\n");
    storage::write_atomically(&folder.join(INDEX), index.as_bytes())?;
    Ok(chunk_files.len() + prop_files.len())
}

/// The anchors and spawn points, as empty nodes that face along +Z.
fn markers<'a>(chunk: &'a Chunk, figure: &'a Figure) -> impl Iterator<Item = Node> + 'a {
    let anchor = |name: String, anchor: &Anchor| Node {
        name,
        placement: anchor.pose().into(),
        extras: json!({"socket": anchor.socket}),
        ..Node::default()
    };
    let exits = chunk.exits.iter().enumerate().map(move |(position, exit)| anchor(format!("exit_{position}"), exit));
    let points = figure.expanded.points.iter().enumerate().map(|(position, placed)| Node {
        name: format!("spawn_{position}_{:?}", placed.point.kind).to_lowercase(),
        placement: placed.chunk_from_prop.into(),
        extras: json!({"kind": placed.point.kind, "props": placed.point.props, "always": placed.point.always}),
        ..Node::default()
    });
    [anchor("entry".into(), &chunk.entry)].into_iter().chain(exits).chain(points)
}

/// For each name a file in that folder, which every system can hold and tell from the others.
fn file_names<'a>(folder: &str, names: impl Iterator<Item = &'a str>) -> Vec<(&'a str, String)> {
    let mut taken = HashSet::new();
    let file = |name: &'a str| {
        let safe = name.replace(|letter: char| !(letter.is_alphanumeric() || letter == '-'), "_");
        let mut stem = safe[..safe.floor_char_boundary(LONGEST_NAME)].to_owned();
        if stem.is_empty() || is_windows_device(&stem) {
            stem.push('_');
        }
        let (mut free, mut number) = (stem.clone(), 1);
        while !taken.insert(free.to_uppercase().to_lowercase()) {
            number += 1;
            free = format!("{stem}-{number}");
        }
        (name, format!("{folder}/{free}.glb"))
    };
    names.map(file).collect()
}

fn is_windows_device(stem: &str) -> bool {
    let stem = stem.to_lowercase();
    let port = stem.strip_suffix(char::is_numeric);
    matches!(stem.as_str(), "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

/// A link is never one of ours, and could lead out of the folder.
fn make_sure_is_ours(path: &Path) -> Result<(), storage::Error> {
    let Ok(found) = fs::symlink_metadata(path) else { return Ok(()) };
    let mut start = Vec::new();
    let is_read = found.is_file() && File::open(path).and_then(|file| file.take(128).read_to_end(&mut start)).is_ok();
    if is_read && String::from_utf8_lossy(&start).contains(SIGNATURE) {
        return Ok(());
    }
    Err(in_the_way(path))
}

fn in_the_way(path: &Path) -> storage::Error {
    storage::Error::Failed(format!(
        "{} is in the way, and is not from an earlier export, so no mesh was written. Move it, or choose another folder.",
        path.display()
    ))
}
