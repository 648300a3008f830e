//! The levels that are being shown, laid end to end.

use std::ops::Range;
use std::sync::Arc;

use chunkwright_core::levels::{self, Fault};
use chunkwright_core::project::{Ending, Level, LevelId};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::Program;

use crate::edit::levels::columns;

/// One level, or those of a playlist, and what follows them.
pub struct LevelSequence {
    pub registry: Arc<Registry>,
    pub ids: Vec<LevelId>,
    pub ending: Ending,
    pub levels: Vec<Arc<Level>>,
    pub program: Arc<Program>,
    /// For each level, the distance at which each column starts and then that of its end.
    starts: Vec<Vec<f64>>,
}

impl LevelSequence {
    /// `None` while the registry is from before one of the levels.
    pub fn new(registry: &Arc<Registry>, ids: Vec<LevelId>, ending: Ending) -> Option<Self> {
        let levels = ids.iter().map(|id| registry.project().levels.get(id).cloned());
        let levels: Vec<Arc<Level>> = levels.collect::<Option<_>>()?;
        let mut reached = levels.first()?.head_start;
        let program = Program::levels(levels.iter().cloned()).then(ending).with_head_start(reached);
        let measure = |level: &Arc<Level>| {
            let starts: Vec<f64> = levels::distances(registry, level).map(|metres| reached + metres).collect();
            reached = starts[starts.len() - 1];
            starts
        };
        let starts = levels.iter().map(measure).collect();
        Some(Self { registry: registry.clone(), ids, ending, levels, program: Arc::new(program), starts })
    }

    /// The distances that some columns of a level cover. Columns past its end cover none.
    pub fn span(&self, level: usize, columns: Range<usize>) -> Range<f64> {
        let starts = &self.starts[level.min(self.starts.len() - 1)];
        let [from, to] = [columns.start, columns.end].map(|column| starts[column.min(starts.len() - 1)]);
        from..to
    }

    /// Where the last level ends.
    pub fn end(&self) -> f64 {
        self.span(usize::MAX, 0..usize::MAX).end
    }

    /// The column of a level that holds a distance, if one does.
    pub fn column_at(&self, level: usize, distance: f64) -> Option<usize> {
        let starts = self.starts.get(level)?;
        starts.partition_point(|&start| start <= distance).checked_sub(1).filter(|&column| column + 1 < starts.len())
    }
}

/// What is wrong where one level follows another, if their sockets differ.
pub fn bad_join(registry: &Registry, first: &LevelId, second: &LevelId) -> Option<String> {
    let [before, after] = [registry.project().levels.get(first)?, registry.project().levels.get(second)?];
    let mut pair = columns::slice(after, 0..1);
    columns::splice(&mut pair, 0..0, &columns::slice(before, before.columns().checked_sub(1)?..before.columns()));
    levels::faults(registry, &pair).into_iter().find_map(|fault| match fault {
        Fault::Sockets { exit, entry, .. } => {
            Some(format!("{first} ends with socket “{exit}”, but {second} starts with “{entry}”."))
        }
        _ => None,
    })
}
