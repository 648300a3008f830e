//! Giving, changing and withdrawing codes. The other codes stay as they are.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use chunkwright_core::project::{ChunkId, Codes, Level, Palette, Project, PropId, Thread};

use super::columns::remove_terrain;
use crate::edit::chunks::Prefab;

/// What a code stands for.
pub fn item(project: &Project, thread: Thread, code: u32) -> Option<Prefab> {
    match project.palette.props(thread) {
        Some(props) => props.item(code).cloned().map(Prefab::Prop),
        None => project.palette.terrain.item(code).cloned().map(Prefab::Chunk),
    }
}

/// The thread that an item belongs in.
pub fn thread_for(project: &Project, item: &Prefab) -> Thread {
    match item {
        Prefab::Chunk(_) => Thread::Terrain,
        Prefab::Prop(id) => project.props.get(id).map_or(Thread::Background, |prop| Thread::of(prop.kind)),
    }
}

/// The item's thread and code, which is new if it had none; or why it cannot have one.
pub fn give_code(project: &mut Project, item: &Prefab) -> Result<(Thread, u32), String> {
    let thread = thread_for(project, item);
    let code = match item {
        Prefab::Chunk(id) if project.chunks.get(id).is_some_and(|chunk| chunk.exits.is_empty()) => {
            return Err(format!("“{id}” has no exit, so no column could follow it. Add one in Chunks."));
        }
        Prefab::Chunk(id) => project.chunks.contains(id).then(|| project.palette.terrain.code_for(id)),
        Prefab::Prop(id) => {
            project.palette.props_mut(thread).filter(|_| project.props.contains(id)).map(|codes| codes.code_for(id))
        }
    };
    code.map(|code| (thread, code)).ok_or_else(|| format!("The project no longer has “{}”.", item.name()))
}

pub fn code_of(project: &Project, item: &Prefab) -> Option<u32> {
    let codes = match item {
        Prefab::Chunk(id) => chunk_codes(&project.palette, id),
        Prefab::Prop(id) => prop_codes(&project.palette, id),
    };
    codes.first().map(|&(_, code)| code)
}

/// Chunks and props, each with its code.
pub type Library = Rc<[(Option<u32>, Prefab)]>;

/// Those with that text in their name. Those that have no code yet come first.
pub fn library(project: &Project, query: &str) -> Library {
    let coded: HashSet<&ChunkId> = project.palette.terrain.values().collect();
    let chunks = project.chunks.iter().filter(|(_, chunk)| !chunk.exits.is_empty());
    let chunks = chunks.map(|(id, _)| (coded.contains(id), Prefab::Chunk(id.clone())));
    let all = chunks.chain(project.props.keys().map(|id| (true, Prefab::Prop(id.clone()))));
    let found = all.filter(|(_, item)| query.is_empty() || item.name().to_lowercase().contains(query));
    let with_code =
        |(may_have_one, item): (bool, Prefab)| (may_have_one.then(|| code_of(project, &item)).flatten(), item);
    let mut listed: Vec<_> = found.map(with_code).collect();
    listed.sort_by_key(|(code, _)| code.is_some());
    listed.into()
}

/// The codes that stand for a chunk.
pub fn chunk_codes(palette: &Palette, id: &ChunkId) -> Vec<(Thread, u32)> {
    codes_of(&palette.terrain, id).map(|code| (Thread::Terrain, code)).collect()
}

/// The codes that stand for a prop, in any thread.
pub fn prop_codes(palette: &Palette, id: &PropId) -> Vec<(Thread, u32)> {
    let threads = Thread::PROPS.into_iter().filter_map(|thread| Some((thread, palette.props(thread)?)));
    threads.flat_map(|(thread, codes)| codes_of(codes, id).map(move |code| (thread, code))).collect()
}

fn codes_of<T: PartialEq>(codes: &Codes<T>, wanted: &T) -> impl Iterator<Item = u32> {
    codes.iter().filter(move |(_, item)| *item == wanted).map(|(&code, _)| code)
}

/// How many cells of a level hold that code.
pub fn cells(level: &Level, thread: Thread, code: u32) -> usize {
    level.thread(thread).iter().filter(|&&own| own == code).count()
}

/// Withdraws a code. Its cells become empty or, in the terrain, their columns go.
pub fn remove(project: &mut Project, thread: Thread, code: u32) {
    match project.palette.props_mut(thread) {
        Some(props) => props.retain(|own, _| *own != code),
        None => project.palette.terrain.retain(|own, _| *own != code),
    }
    for level in levels_using(project, thread, code) {
        match thread {
            Thread::Terrain => remove_terrain(level, code),
            _ => replace(level, thread, code, 0),
        }
    }
}

/// Changes a code, in every level too. Returns false, and changes nothing, if `new` is 0 or taken.
pub fn renumber(project: &mut Project, thread: Thread, old: u32, new: u32) -> bool {
    if new == 0 || project.palette.codes(thread).contains(&new) {
        return false;
    }
    match project.palette.props_mut(thread) {
        Some(props) => rename(props, old, new),
        None => rename(&mut project.palette.terrain, old, new),
    }
    levels_using(project, thread, old).for_each(|level| replace(level, thread, old, new));
    true
}

fn rename<T: Clone>(codes: &mut Codes<T>, old: u32, new: u32) {
    let position = codes.keys().position(|&code| code == old);
    position.into_iter().for_each(|position| codes.rename_at(position, new));
}

fn levels_using(project: &mut Project, thread: Thread, code: u32) -> impl Iterator<Item = &mut Level> {
    project.levels.values_mut().filter(move |level| level.thread(thread).contains(&code)).map(Arc::make_mut)
}

fn replace(level: &mut Level, thread: Thread, old: u32, new: u32) {
    level.thread_mut(thread).iter_mut().filter(|code| **code == old).for_each(|code| *code = new);
    level.trim();
}
