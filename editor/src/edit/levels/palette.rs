//! Giving, changing and withdrawing codes. The other codes stay as they are.

use std::sync::Arc;

use chunkwright_core::project::{ChunkId, Codes, Level, Palette, Project, PropId, Thread};

use super::columns::remove_terrain;

/// The chunk's code, which is new if it had none. `None` for a chunk that nothing could follow.
pub fn add_chunk(project: &mut Project, id: &ChunkId) -> Option<u32> {
    let has_exit = !project.chunks.get(id)?.exits.is_empty();
    has_exit.then(|| project.palette.terrain.code_for(id))
}

/// The thread of the prop's kind and its code there, which is new if it had none.
pub fn add_prop(project: &mut Project, id: &PropId) -> Option<(Thread, u32)> {
    let thread = Thread::of(project.props.get(id)?.kind);
    Some((thread, project.palette.props_mut(thread)?.code_for(id)))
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
