//! A GLB for each chunk and prop of an export, for engines that cannot build primitives and swept parts.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use chunkwright_core::project::{Anchor, Chunk};
use serde_json::{Map, Value, json};

use super::figure::{LargeMeshes, Stored};
use super::glb::{Glb, Node, SIGNATURE};
use super::images::{ImageFiles, Place};
use super::{Baker, Error};
use crate::export::{Guard, Target};
use crate::scene::Figure;

/// Says which file belongs to which name.
const INDEX: &str = "meshes.json";
/// Holds the images that the files share.
const IMAGES: &str = "images";
/// In bytes.
const LONGEST_NAME: usize = 80;

/// Where the files have their images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Images {
    Inside,
    /// Once for all, in a folder beside theirs.
    Shared,
}

/// Writes `chunks/NAME.glb`, `props/NAME.glb` and their index into the folder. Returns how many GLB files those are.
///
/// It replaces only files that it wrote itself, and makes sure of that before it writes any.
pub fn export_meshes(baker: Baker<'_>, guard: &Guard, folder: &Path, images: Images) -> Result<usize, Error> {
    let files = (images == Images::Shared).then(|| ImageFiles::new(Place::Sibling(IMAGES)));
    let (project, export) = (baker.registry.project(), baker.registry.export());
    let chunk_files = file_names("chunks", export.chunks.keys().map(|id| id.as_str()));
    let prop_files = file_names("props", export.props.keys().map(|id| id.as_str()));
    if let Some(link) = ["chunks", "props", IMAGES].map(|name| folder.join(name)).iter().find(|path| path.is_symlink())
    {
        return Err(Error::InTheWay(link.clone()));
    }
    let admit_all = |files: &[(&str, String)]| -> Result<Vec<Target>, Error> {
        files.iter().map(|(_, file)| admit(guard, &folder.join(file))).collect()
    };
    let (chunk_targets, prop_targets) = (admit_all(&chunk_files)?, admit_all(&prop_files)?);
    let index_target = admit(guard, &folder.join(INDEX))?;
    let write = |name: &str, target: &Target, mut glb: Glb, figure: &Figure, root: Node| {
        baker.go_on()?;
        let root = Stored::new(&mut glb, &mut LargeMeshes::default(), name, figure)?.place(&mut glb, root)?;
        for (name, bytes) in files.iter().flat_map(ImageFiles::take_new) {
            write_image(guard, &folder.join(IMAGES).join(name), &bytes)?;
        }
        // An engine imports again each file that has been touched.
        let bytes = glb.finish(name, &[root])?;
        if fs::read(&target.path).is_ok_and(|old| old == bytes) { Ok(()) } else { target.write(&bytes) }
    };
    for ((id, chunk), target) in export.chunks.iter().zip(&chunk_targets) {
        let (mut glb, figure) = (Glb::naming(files.clone()), Figure::of_chunk(project, baker.assets, chunk));
        let children = markers(chunk, &figure).map(|marker| glb.node(&marker)).collect::<Result<_, _>>()?;
        let extras = json!({"chunk": id, "properties": chunk.properties});
        let root = Node { name: id.to_string(), children, extras, ..Node::default() };
        write(id.as_str(), target, glb, &figure, root)?;
    }
    for ((id, prop), target) in export.props.iter().zip(&prop_targets) {
        let extras =
            json!({"prop": id, "kind": prop.kind, "size": prop.size, "lift": prop.lift, "properties": prop.properties});
        let root = Node { name: id.to_string(), extras, ..Node::default() };
        write(id.as_str(), target, Glb::naming(files.clone()), &Figure::of_prop(project, baker.assets, prop), root)?;
    }
    let [chunks, props] = [&chunk_files, &prop_files].map(|files| {
        Value::Object(files.iter().map(|(name, file)| (name.to_string(), file.as_str().into())).collect::<Map<_, _>>())
    });
    let index = format!("{{{SIGNATURE},\n\"chunks\": {chunks:#},\n\"props\": {props:#}}}\n");
    index_target.write(index.as_bytes())?;
    Ok(chunk_files.len() + prop_files.len())
}

/// Its name stands for its bytes, so one that is there already is either the same or not ours.
fn write_image(guard: &Guard, path: &Path, bytes: &[u8]) -> Result<(), Error> {
    match fs::symlink_metadata(path) {
        Ok(found)
            if found.is_file() && found.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|own| own == bytes) =>
        {
            Ok(())
        }
        Ok(_) => Err(Error::InTheWay(path.to_owned())),
        Err(_) => guard.admit(path)?.write(bytes),
    }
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

/// Each of our files says so in its first bytes. A link is never one, and could lead out of the folder.
fn admit(guard: &Guard, path: &Path) -> Result<Target, Error> {
    let is_signed = || {
        let mut start = Vec::new();
        File::open(path).and_then(|file| file.take(128).read_to_end(&mut start)).is_ok()
            && String::from_utf8_lossy(&start).contains(SIGNATURE)
    };
    match fs::symlink_metadata(path) {
        Ok(found) if !found.is_file() || !is_signed() => Err(Error::InTheWay(path.to_owned())),
        _ => guard.admit(path),
    }
}
