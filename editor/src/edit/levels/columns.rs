//! Cutting, joining and painting columns. A column's detail goes where the column goes.

use std::ops::Range;
use std::sync::Arc;

use chunkwright_core::project::{Chunk, Detail, FrozenProp, Level, LevelId, Project, Thread};

/// The length of the longest thread. Only in a broken level is that more than its columns.
pub fn extent(level: &Level) -> usize {
    Thread::ALL.into_iter().map(|thread| level.thread(thread).len()).max().unwrap_or_default()
}

fn within(level: &Level, columns: Range<usize>) -> Range<usize> {
    columns.start.min(level.columns())..columns.end.min(level.columns())
}

/// The chunk of a column.
pub fn chunk_at<'a>(project: &'a Project, level: &Level, column: usize) -> Option<&'a Arc<Chunk>> {
    project.chunks.get(project.palette.terrain.item(level.code(Thread::Terrain, column))?)
}

/// The thread in whose cell a frozen prop shows.
pub fn thread_of(project: &Project, frozen: &FrozenProp) -> Option<Thread> {
    project.props.get(&frozen.prop).map(|prop| Thread::of(prop.kind))
}

/// The frozen props that show in one cell.
pub fn frozen_in<'a>(
    project: &'a Project,
    level: &'a Level,
    thread: Thread,
    column: usize,
) -> impl Iterator<Item = &'a FrozenProp> + Clone {
    let frozen = level.detail(column).and_then(|detail| detail.frozen.as_deref()).unwrap_or_default();
    frozen.iter().filter(move |frozen| thread_of(project, frozen) == Some(thread))
}

/// Some columns as a level of their own.
pub fn slice(level: &Level, columns: Range<usize>) -> Level {
    let (mut piece, columns) = (Level::default(), within(level, columns));
    for thread in Thread::ALL {
        *piece.thread_mut(thread) = columns.clone().map(|column| level.code(thread, column)).collect();
    }
    let details = level.details.range(columns.start as u32..columns.end as u32);
    piece.details = Arc::new(details.map(|(column, detail)| (column - columns.start as u32, detail.clone())).collect());
    piece.trim();
    piece
}

/// Puts the columns of `piece` in the place of some others, which may be none.
pub fn splice(level: &mut Level, columns: Range<usize>, piece: &Level) {
    let (columns, count) = (within(level, columns), piece.columns());
    if columns.is_empty() && count == 0 {
        return;
    }
    for thread in Thread::ALL {
        let codes = level.thread_mut(thread);
        codes.resize(codes.len().max(columns.end), 0);
        codes.splice(columns.clone(), (0..count).map(|column| piece.code(thread, column)));
    }
    let (start, end) = (columns.start as u32, columns.end as u32);
    let before = level.details.range(..start).map(|(&column, detail)| (column, detail));
    let added = piece.details.range(..count as u32).map(|(&column, detail)| (start + column, detail));
    let after = level.details.range(end..);
    let after = after.map(|(&column, detail)| ((column - end).saturating_add(start + count as u32), detail));
    let details = before.chain(added).chain(after).map(|(column, detail)| (column, detail.clone())).collect();
    level.details = Arc::new(details);
    level.trim();
}

/// Moves some columns, so that the first of them becomes column `to`.
pub fn shift(level: &mut Level, columns: Range<usize>, to: usize) {
    if to != columns.start {
        let piece = slice(level, columns.clone());
        splice(level, columns, &Level::default());
        splice(level, to..to, &piece);
    }
}

/// Takes out every column whose terrain is that code.
pub fn remove_terrain(level: &mut Level, code: u32) {
    let kept: Vec<usize> = (0..level.columns()).filter(|&column| level.terrain[column] != code).collect();
    let details = kept.iter().zip(0..).filter_map(|(&old, new)| Some((new, level.detail(old)?.clone())));
    level.details = Arc::new(details.collect());
    for thread in Thread::ALL {
        let codes = kept.iter().map(|&column| level.code(thread, column)).collect();
        *level.thread_mut(thread) = codes;
    }
    level.trim();
}

/// The terrain for new columns beside that one: its own, the last, or the palette's lowest.
fn terrain_near(project: &Project, level: &Level, column: usize) -> Option<u32> {
    let near = level.terrain.get(column).or(level.terrain.last()).copied();
    near.or_else(|| project.palette.codes(Thread::Terrain).first().copied())
}

/// Adds bare columns before the first of these, as many as they are.
pub fn insert(project: &mut Project, id: &LevelId, columns: Range<usize>) {
    let Some(code) = project.levels.get(id).and_then(|level| terrain_near(project, level, columns.start)) else {
        return;
    };
    let mut piece = Level::default();
    piece.thread_mut(Thread::Terrain).resize(columns.len(), code);
    project.level_mut(id).into_iter().for_each(|level| splice(level, columns.start..columns.start, &piece));
}

/// Gives cells a code, in place of any frozen props in them. Past the end, the level grows to
/// hold them. Terrain cannot be empty, so there code 0 takes the columns out.
pub fn paint(project: &mut Project, id: &LevelId, thread: Thread, columns: Range<usize>, code: u32) {
    let Some(old) = project.levels.get(id).cloned() else { return };
    let mut level = Level::clone(&old);
    let filler = if thread == Thread::Terrain { Some(code) } else { terrain_near(project, &old, usize::MAX) };
    match (thread, code, filler) {
        (Thread::Terrain, 0, _) => splice(&mut level, columns, &Level::default()),
        (_, 0, _) => set_cells(project, &mut level, thread, columns.start..columns.end.min(extent(&old)), 0),
        (_, _, Some(filler)) if project.palette.codes(thread).contains(&code) => {
            if columns.end > level.columns() {
                level.thread_mut(Thread::Terrain).resize(columns.end, filler);
            }
            set_cells(project, &mut level, thread, columns, code);
        }
        _ => {}
    }
    if level != *old {
        level.trim();
        project.levels.insert(id.clone(), Arc::new(level));
    }
}

fn set_cells(project: &Project, level: &mut Level, thread: Thread, columns: Range<usize>, code: u32) {
    for column in columns {
        let is_new = level.code(thread, column) != code;
        if is_new {
            let codes = level.thread_mut(thread);
            codes.resize(codes.len().max(column + 1), 0);
            codes[column] = code;
        }
        if thread == Thread::Terrain && is_new && level.detail(column).is_some() {
            // Its exit and the places of its props belonged to the other chunk.
            edit_detail(level, column, |detail| *detail = Detail::default());
        } else if frozen_in(project, level, thread, column).next().is_some() {
            let stays = |frozen: &FrozenProp| thread_of(project, frozen) != Some(thread);
            edit_detail(level, column, |detail| detail.frozen.iter_mut().for_each(|frozen| frozen.retain(stays)));
        }
    }
}

/// Edits a column's detail. One that then says nothing is not kept.
pub fn edit_detail(level: &mut Level, column: usize, change: impl FnOnce(&mut Detail)) {
    let details = Arc::make_mut(&mut level.details);
    let mut detail = details.remove(&(column as u32)).map(Arc::unwrap_or_clone).unwrap_or_default();
    change(&mut detail);
    if detail != Detail::default() {
        details.insert(column as u32, Arc::new(detail));
    }
}

/// Gives a level that has been through text the details of its source, where they still fit.
pub fn inherit_details(project: &Project, level: &mut Level, source: &Level) {
    let fits = |column: usize, detail: &Detail| {
        level.code(Thread::Terrain, column) == source.code(Thread::Terrain, column)
            && chunk_at(project, level, column).is_some_and(|chunk| (detail.exit as usize) < chunk.exits.len())
            && detail.frozen.iter().flatten().all(|frozen| project.props.contains(&frozen.prop))
    };
    let fitting = source.details.iter().filter(|(column, detail)| fits(**column as usize, detail));
    level.details = Arc::new(fitting.map(|(&column, detail)| (column, detail.clone())).collect());
}

/// Freezes a column as it stands, with those props in place of its codes and its chunk's `always` points.
pub fn freeze_props(level: &mut Level, column: usize, props: Vec<FrozenProp>) {
    for thread in Thread::PROPS {
        if level.code(thread, column) != 0 {
            level.thread_mut(thread)[column] = 0;
        }
    }
    level.trim();
    edit_detail(level, column, |detail| detail.frozen = Some(props));
}
