//! The palette, levels and playlists.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::findings::{Findings, distinct_items};
use crate::levels::{Fault, column_name, faults, first_bad_code};
use crate::problem::{Code, Element, Item, Problem};
use crate::project::{Level, LevelId, Project, RunSettings, Table, Thread};
use crate::registry::{ChunkGeometry, Registry};

/// `sound` has no errors, and either the same names, exits and palette or none. What is as it is there is skipped.
pub(super) fn check(project: &Project, sound: &Project, problems: &mut Vec<Problem>) {
    distinct_items(problems, &project.levels, Item::Level, |project| &mut project.levels);
    distinct_items(problems, &project.playlists, Item::Playlist, |project| &mut project.playlists);
    if project.palette != sound.palette {
        palette(project, &mut Findings::new(problems, Item::Palette));
    }
    // Frozen gaps name lanes.
    let none = Table::default();
    let sound_levels = if project.runner.lanes < sound.runner.lanes { &none } else { &sound.levels };
    for (_, id, level) in project.levels.changes(sound_levels, Arc::ptr_eq) {
        let found = &mut Findings::new(problems, Item::Level(id.clone()));
        found.properties(&level.properties);
        columns(project, level, found);
    }
    for (id, playlist) in project.playlists.iter() {
        let found = &mut Findings::new(problems, Item::Playlist(id.clone()));
        playlist.levels.iter().for_each(|level| _ = found.reference("level", level, &project.levels));
    }
}

fn palette(project: &Project, found: &mut Findings<'_>) {
    project.palette.terrain.values().for_each(|id| _ = found.reference("chunk", id, &project.chunks));
    for thread in Thread::ALL {
        let props = project.palette.props(thread).into_iter().flat_map(|props| props.values());
        props.for_each(|id| _ = found.reference("prop", id, &project.props));
        let codes = project.palette.codes(thread);
        if codes.first() == Some(&0) {
            found.add(Code::BadNumber, || {
                format!("in {thread}, code 0 is given, but 0 means nothing. Use a code from 1 up.")
            });
        }
        for pair in codes.windows(2).filter(|pair| pair[0] == pair[1]) {
            found.add(Code::DuplicateId, || {
                format!("in {thread}, code {} is given twice. Keep one, or renumber one.", pair[0])
            });
        }
    }
}

fn columns(project: &Project, level: &Level, found: &mut Findings<'_>) {
    found.distance("head_start", level.head_start);
    for (column, code, message) in
        Thread::ALL.into_iter().filter_map(|thread| first_bad_code(level, thread, &project.palette))
    {
        found.add_with(code, || message, |problem| problem.at(Element::Column(column)));
    }
    for (&column, detail) in level.details.iter() {
        let (column, exit) = (column as usize, detail.exit as usize);
        found.element = Some(Element::Column(column));
        let chunk =
            project.palette.terrain.item(level.code(Thread::Terrain, column)).and_then(|id| project.chunks.get(id));
        if column >= level.columns() {
            found.add(Code::BadNumber, || {
                format!("there is a detail, but the level ends before {}. Remove it.", column_name(column))
            });
        } else if exit > 0 && chunk.is_some_and(|chunk| exit >= chunk.exits.len()) {
            found.add(Code::UnknownReference, || {
                format!("exit {exit} is taken, which its chunk does not have. Take another.")
            });
        }
        for frozen in detail.frozen.iter().flatten() {
            found.reference("prop", &frozen.prop, &project.props);
            found.position("at", frozen.at);
            found.angles(frozen.yaw, frozen.pitch, frozen.roll);
            found.size("scale", frozen.scale);
        }
        detail.gaps.iter().flatten().for_each(|gap| super::contents::check_gap(project, gap, found));
        detail.theme.iter().for_each(|id| _ = found.reference("theme", id, &project.themes));
    }
}

/// The first fault of each kind in each level, kept while the level and its chunks are unchanged.
#[derive(Debug, Default)]
pub(super) struct Joins {
    /// What finding overlaps depends on.
    conditions: (RunSettings, bool, f64),
    known: HashMap<LevelId, Joined>,
}

#[derive(Debug)]
struct Joined {
    level: Arc<Level>,
    /// What each of its codes stood for.
    geometries: Vec<(u32, Arc<ChunkGeometry>)>,
    problems: Vec<Problem>,
}

impl Joins {
    pub fn check(&mut self, registry: &Registry, problems: &mut Vec<Problem>) {
        let (project, mut known) = (registry.project(), std::mem::take(&mut self.known));
        let conditions = (project.run.clone(), registry.levels_can_cross, registry.track_extremes.widest);
        if self.conditions != conditions {
            (self.conditions, known) = (conditions, HashMap::new());
        }
        let geometry = |code: u32| registry.code_book.chunk(code).map(|chunk| &registry.compiled(chunk).geometry);
        let is_same =
            |(code, known): &(u32, Arc<ChunkGeometry>)| geometry(*code).is_some_and(|now| Arc::ptr_eq(now, known));
        for (id, level) in project.levels.iter() {
            let kept =
                known.remove(id).filter(|kept| Arc::ptr_eq(&kept.level, level) && kept.geometries.iter().all(is_same));
            let joined = kept.unwrap_or_else(|| {
                let mut codes = BTreeSet::new();
                codes.extend(level.terrain.iter().copied());
                let geometries = codes.into_iter().filter_map(|code| Some((code, geometry(code)?.clone()))).collect();
                Joined { level: level.clone(), geometries, problems: first_faults(registry, id, level) }
            });
            problems.extend_from_slice(&joined.problems);
            self.known.insert(id.clone(), joined);
        }
    }
}

fn first_faults(registry: &Registry, id: &LevelId, level: &Level) -> Vec<Problem> {
    let faults = faults(registry, level);
    let code =
        |fault: &Fault| if matches!(fault, Fault::Sockets { .. }) { Code::SocketMismatch } else { Code::Overlap };
    let first = |wanted: Code| {
        let mut alike = faults.iter().filter(|fault| code(fault) == wanted);
        let (fault, more) = (alike.next()?, alike.count());
        let message = if more > 0 { format!("{fault} There are {more} more like it.") } else { fault.to_string() };
        Some(Problem::new(wanted, Item::Level(id.clone()), message).at(Element::Column(fault.column())))
    };
    [Code::SocketMismatch, Code::Overlap].into_iter().filter_map(first).collect()
}
