//! The levels that are being shown, laid end to end.

use std::ops::Range;
use std::sync::Arc;

use chunkwright_core::levels;
use chunkwright_core::project::{Ending, Level, LevelId};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::Program;

/// One level, or those of a playlist, and what follows them.
#[derive(Clone, Debug, PartialEq)]
pub struct Billing {
    pub levels: Vec<LevelId>,
    pub ending: Ending,
}

pub struct Reel {
    pub registry: Arc<Registry>,
    pub billing: Billing,
    pub levels: Vec<Arc<Level>>,
    pub program: Arc<Program>,
    /// For each level, the distance at which each column starts and then that of its end.
    starts: Vec<Vec<f64>>,
}

impl Reel {
    /// `None` while the registry is from before one of the levels.
    pub fn new(registry: &Arc<Registry>, billing: Billing) -> Option<Self> {
        let levels = billing.levels.iter().map(|id| registry.project().levels.get(id).cloned());
        let levels: Vec<Arc<Level>> = levels.collect::<Option<_>>()?;
        let mut reached = levels.first()?.head_start;
        let program = Program::levels(levels.iter().cloned()).then(billing.ending).with_head_start(reached);
        let measure = |level: &Arc<Level>| {
            let starts: Vec<f64> = levels::distances(registry, level).map(|metres| reached + metres).collect();
            reached = starts[starts.len() - 1];
            starts
        };
        let starts = levels.iter().map(measure).collect();
        Some(Self { registry: registry.clone(), billing, levels, program: Arc::new(program), starts })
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
