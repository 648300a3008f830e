//! Keeps the pieces of one kit from joining those of another, whose road is different.

use std::path::Path;
use std::sync::Arc;

use chunkwright_core::project::{AssetPath, Chunk, ChunkId, Project, Shape, Socket};

pub(super) enum KitSocket {
    /// That of the kit's pieces which are in the run already, or of a run that has no other kit.
    Known(Socket),
    New(Socket),
}

fn folder(path: &AssetPath) -> Option<&Path> {
    Path::new(path.as_str()).parent()
}

/// For the pieces that lie beside that file.
pub(super) fn of_kit(project: &Project, file: &AssetPath) -> KitSocket {
    let registered = project.registry.values().filter_map(|entry| project.chunks.get(&entry.chunk));
    let with_models = registered.filter_map(|chunk| {
        chunk
            .parts
            .iter()
            .find_map(|part| if let Shape::Model { path } = &part.shape { Some((chunk, folder(path))) } else { None })
    });
    let with_models: Vec<_> =
        with_models.filter(|(chunk, _)| chunk.exits.iter().all(|exit| exit.socket == chunk.entry.socket)).collect();
    match with_models.iter().find(|(_, own)| *own == folder(file)) {
        Some((sibling, _)) => KitSocket::Known(sibling.entry.socket.clone()),
        None if with_models.is_empty() => KitSocket::Known(Socket::default()),
        None => {
            let name = folder(file).and_then(Path::file_name).map_or("kit".into(), |name| name.to_string_lossy());
            let names = (1..).map(|number| if number == 1 { name.to_string() } else { format!("{name}-{number}") });
            let mut free =
                names.filter(|name| project.chunks.values().all(|chunk| chunk.entry.socket.as_str() != name));
            KitSocket::New(free.next().unwrap_or_default().as_str().into())
        }
    }
}

/// Gives it to the anchors that have none of their own.
pub(super) fn give(chunk: &mut Chunk, socket: &Socket) {
    let anchors = chunk.exits.iter_mut().chain([&mut chunk.entry]);
    anchors.filter(|anchor| anchor.socket == Socket::default()).for_each(|anchor| anchor.socket = socket.clone());
}

/// Adds two copies of one of the kit's chunks: one that leads into the kit from the run, and one that leads back.
pub(super) fn bridges(project: &mut Project, id: &ChunkId) -> Vec<ChunkId> {
    let Some(chunk) = project.chunks.get(id).cloned() else { return Vec::new() };
    let first = project.registry.values().find_map(|entry| project.chunks.get(&entry.chunk));
    let outside = first.map(|chunk| chunk.entry.socket.clone()).unwrap_or_default();
    let (mut into, mut out) = (Chunk::clone(&chunk), Chunk::clone(&chunk));
    into.entry.socket = outside.clone();
    out.exits.iter_mut().for_each(|exit| exit.socket = outside.clone());
    let mut add = |(end, bridge): (&str, Chunk)| {
        let id = project.chunks.free_name(&format!("{}-{end}", chunk.entry.socket));
        project.chunks.insert(id.clone(), Arc::new(bridge));
        id
    };
    [("in", into), ("out", out)].map(&mut add).into()
}
