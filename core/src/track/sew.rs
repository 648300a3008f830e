//! The chunk and the props of one column of a level. Nothing here is drawn by chance.

use super::fill::{Filled, Filler};
use super::filling::{Filling, Loose};
use super::{Column, TrackError};
use crate::project::{Level, Thread};
use crate::registry::{ChunkIndex, Registry, ThemeIndex};

/// The column's chunk and exit, if the registry has all that the column names.
#[inline]
pub(super) fn resolve(registry: &Registry, level: &Level, at: Column) -> Result<(ChunkIndex, usize), TrackError> {
    let (book, exit) = (&registry.code_book, level.exit(at.column));
    let unknown = |thread| TrackError::UnknownCode { at, thread, code: level.code(thread, at.column) };
    let chunk = book.chunk(level.code(Thread::Terrain, at.column));
    let chunk =
        chunk.filter(|&chunk| exit < registry.geometry(chunk).exits.len()).ok_or_else(|| unknown(Thread::Terrain))?;
    for thread in Thread::PROPS {
        let code = level.code(thread, at.column);
        if code != 0 && book.prop(thread, code).is_none() {
            return Err(unknown(thread));
        }
    }
    Ok((chunk, exit))
}

/// The theme that the column was frozen in.
pub(super) fn theme(registry: &Registry, level: &Level, column: usize) -> Option<ThemeIndex> {
    registry.find_theme(level.detail(column)?.theme.as_ref()?.as_str())
}

/// Adds the column's props: the frozen ones or else the `always` ones, then those of its codes.
pub(super) fn fill(
    registry: &Registry,
    level: &Level,
    column: usize,
    chunk: ChunkIndex,
    filler: &mut Filler,
    out: &mut Filling,
) {
    let prefab = registry.prefab(chunk);
    let frozen = level.detail(column).and_then(|detail| detail.frozen.as_ref());
    for prop in frozen.into_iter().flatten() {
        if let Some(index) = registry.find_prop(prop.prop.as_str()) {
            out.push_loose(prefab, index, Loose { chunk_from_prop: prop.pose(), phase: prop.phase, scale: prop.scale });
        }
    }
    let always = prefab.sewn.always.iter().filter(|_| frozen.is_none());
    out.props.extend(always.map(|&(point, prop)| Filled::new(prop, point)));
    for prop in
        Thread::PROPS.into_iter().filter_map(|thread| registry.code_book.prop(thread, level.code(thread, column)))
    {
        match prefab.sewn.first_ordinary[registry.prop(prop).kind as usize] {
            Some(point) => out.props.push(Filled::new(prop, point)),
            None => {
                let chunk_from_prop = registry.geometry(chunk).exits[level.exit(column)].middle;
                out.push_loose(prefab, prop, Loose { chunk_from_prop, phase: 0.0, scale: 1.0 });
            }
        }
    }
    out.gaps = level.detail(column).and_then(|detail| detail.gaps.clone());
    if registry.project().run.clear_collectibles {
        out.clear_collectibles(registry, prefab, filler);
    }
}
