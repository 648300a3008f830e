//! A stretch of the run, laid over the terrain.

use std::sync::Arc;

use chunkwright_core::math::Pose;
use chunkwright_core::registry::{ChunkIndex, Registry};
use chunkwright_core::terrain::Clearing;

use crate::play::RunSpec;
use crate::scene::{DrawList, RunFigures, Style};
use crate::tasks::Derived;
use crate::workbench::Workbench;

/// How far behind and ahead of the playhead it reaches, in metres, and the most chunks.
const REACH: (f64, f64, usize) = (1000.0, 1500.0, 400);

#[derive(Default)]
pub struct Road {
    pub is_hidden: bool,
    laid: Derived<(RunSpec, f64), Laid>,
}

struct Laid {
    registry: Arc<Registry>,
    chunks: Vec<(ChunkIndex, Pose)>,
    clearings: Vec<Clearing>,
}

impl Road {
    /// Whether the project has a run on its terrain.
    pub fn exists(workbench: &Workbench) -> bool {
        let project = workbench.document.project();
        project.terrain.lies_under_run() && !project.registry.is_empty()
    }

    /// Follows the run, and returns its clearings.
    pub fn update(&mut self, workbench: &Workbench) -> &[Clearing] {
        let Some(registry) = workbench.registry().filter(|_| !self.is_hidden && Self::exists(workbench)) else {
            self.laid = Derived::default();
            return &[];
        };
        let key = (workbench.preview.spec_for(registry), workbench.preview.distance);
        let laid = self.laid.get(&workbench.waker, key, |(spec, playhead), progress| {
            let (mut walk, mut chunks) = (spec.walk(), Vec::new());
            while let Ok(Some(chunk)) = walk.next_before(playhead + REACH.1)
                && chunks.len() < REACH.2
                && !progress.is_cancelled()
            {
                chunks.extend((chunk.end() > playhead - REACH.0).then(|| (chunk.chunk(), chunk.world_from_chunk())));
            }
            let clearings =
                chunks.iter().flat_map(|&(chunk, pose)| Clearing::under_chunk(&spec.registry, chunk, pose)).collect();
            Laid { registry: spec.registry, chunks, clearings }
        });
        laid.map_or(&[], |laid| &laid.clearings)
    }

    pub fn draw(&self, list: &mut DrawList, workbench: &Workbench) {
        let Some(Laid { registry, chunks, .. }) = self.laid.latest() else { return };
        let mut figures = RunFigures::new(&workbench.figures, &workbench.assets, registry);
        chunks.iter().for_each(|&(chunk, pose)| list.figure(figures.chunk(chunk), pose.to_affine(), Style::PLAIN));
    }
}
