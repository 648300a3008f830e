//! All that is known of one chunk, kept for as long as what it came from is unchanged.

use std::collections::HashSet;
use std::sync::Arc;

use super::contents::{check_chunk, check_spawn_points};
use super::files::{Files, Loaded, is_same_model};
use super::findings::Findings;
use super::floor::missing_gaps;
use super::footprint::{Piece, merged, pieces};
use super::seams::Seams;
use super::solids::Solid;
use super::{Assets, Depth, shape};
use crate::limits::COORDINATE;
use crate::mesh::{Expanded, Form, PlacedPart, expand_chunk};
use crate::path::CentreLine;
use crate::problem::{Code, Item, Problem};
use crate::project::{AssetPath, Chunk, ChunkId, Gap, Project, Shape, Way};
use crate::registry::{ChunkGeometry, CompiledChunk};

/// A longer list of nested chunks is cut off, and what was found for it is never kept.
const MOST_NESTED: usize = 4_096;

/// The default stands for a chunk that has not been looked at. Each `None` is yet to be worked out.
#[derive(Debug, Default)]
pub(super) struct CheckedChunk {
    chunk: Option<Arc<Chunk>>,
    /// Every chunk nested in it, however deeply.
    pub nested: Vec<Nested>,
    pub problems: Vec<Problem>,
    /// These also depend on the files.
    pub measures: Option<Arc<Measures>>,
    file_problems: Option<Vec<Problem>>,
    /// These also depend on the props, and the compiled chunk on the whole runner.
    pub spawn_problems: Option<Vec<Problem>>,
    pub compiled: Option<Arc<CompiledChunk>>,
}

#[derive(Debug)]
pub(super) struct Nested {
    pub id: ChunkId,
    /// Where the project has it now.
    pub position: Option<usize>,
    /// As it was when it was checked.
    chunk: Option<Arc<Chunk>>,
}

#[derive(Debug)]
pub(super) struct Measures {
    models: Vec<(AssetPath, Loaded)>,
    pub geometry: Arc<ChunkGeometry>,
    /// Without its parts.
    expanded: Arc<Expanded>,
    pub seams: Seams,
    pub missing_gaps: Vec<Gap>,
    pub problem: Option<Problem>,
    /// Of its path and what is built around that.
    pub warnings: Vec<Problem>,
}

impl CheckedChunk {
    pub fn new(project: &Project, id: &ChunkId, chunk: &Arc<Chunk>) -> Self {
        let problems = problems_of(id, |found| check_chunk(project, id, chunk, found));
        Self { chunk: Some(chunk.clone()), nested: nested(project, chunk), problems, ..Self::default() }
    }

    /// A hopeless one may not know all that it depends on, so it never is.
    pub fn is_current(&self, project: &Project, chunk: &Arc<Chunk>) -> bool {
        let is_same = |nested: &Nested| {
            let now = nested.position.and_then(|position| project.chunks.at(position));
            now.map(|(_, chunk)| Arc::as_ptr(chunk)) == nested.chunk.as_ref().map(Arc::as_ptr)
        };
        self.chunk.as_ref().is_some_and(|own| Arc::ptr_eq(own, chunk))
            && self.nested.len() < MOST_NESTED
            && self.nested.iter().all(is_same)
            && !self.is_hopeless()
    }

    pub fn is_hopeless(&self) -> bool {
        self.problems.iter().any(|problem| matches!(problem.code, Code::OverLimit | Code::NestingCycle))
    }

    pub fn is_faulty(&self) -> bool {
        self.chunk.is_none() || !self.problems.is_empty()
    }

    /// Call it after some file has changed.
    pub fn follow_files(&mut self, files: &mut Files, assets: &dyn Assets) {
        self.file_problems = None;
        let mut models = self.measures.iter().flat_map(|measures| &measures.models);
        if !models.all(|(path, known)| is_same_model(known, files.model(path, assets))) {
            self.forget_measures();
        }
    }

    pub fn forget_measures(&mut self) {
        (self.measures, self.compiled) = (None, None);
    }

    /// The chunk and those nested in it must have no errors.
    pub fn measure(&mut self, project: &Project, id: &ChunkId, files: &mut Files, assets: &dyn Assets, depth: Depth) {
        self.measures =
            self.chunk.as_ref().map(|chunk| Arc::new(Measures::new(project, id, chunk, files, assets, depth)));
    }

    /// Each file is reported at the first part that names it.
    pub fn file_problems(&mut self, id: &ChunkId, files: &mut Files, assets: &dyn Assets) -> &[Problem] {
        self.file_problems.get_or_insert_with(|| {
            let (parts, mut seen) = (self.chunk.iter().flat_map(|chunk| &chunk.parts), HashSet::new());
            let firsts = parts
                .enumerate()
                .filter(|&(_, part)| part.asset_paths().fold(false, |new, path| seen.insert(path) | new));
            problems_of(id, |found| firsts.for_each(|(position, part)| files.check(position, part, assets, found)))
        })
    }

    pub fn spawn_problems(&mut self, project: &Project, id: &ChunkId) -> &[Problem] {
        self.spawn_problems.get_or_insert_with(|| {
            problems_of(id, |found| self.chunk.iter().for_each(|chunk| check_spawn_points(project, chunk, found)))
        })
    }

    pub fn compiled(&mut self) -> Option<Arc<CompiledChunk>> {
        let measures = self.measures.as_ref()?;
        let new = || Arc::new(CompiledChunk::new(measures.geometry.clone(), measures.expanded.clone()));
        Some(self.compiled.get_or_insert_with(new).clone())
    }
}

fn problems_of(id: &ChunkId, check: impl FnOnce(&mut Findings<'_>)) -> Vec<Problem> {
    let mut problems = Vec::new();
    check(&mut Findings::new(&mut problems, Item::Chunk(id.clone())));
    problems
}

fn nested(project: &Project, chunk: &Chunk) -> Vec<Nested> {
    let (mut found, mut seen, mut unvisited) = (Vec::new(), HashSet::new(), vec![(chunk, 0)]);
    while let Some((chunk, depth)) = unvisited.pop().filter(|_| found.len() < MOST_NESTED) {
        for part in &chunk.parts {
            if let Shape::Chunk { id } = &part.shape
                && seen.insert(id)
            {
                let inner = project.chunks.get(id);
                found.push(Nested { id: id.clone(), position: project.chunks.position(id), chunk: inner.cloned() });
                unvisited
                    .extend(inner.filter(|_| depth <= crate::limits::NESTING_DEPTH).map(|inner| (&**inner, depth + 1)));
            }
        }
    }
    found
}

fn lines(ways: &[Way]) -> Vec<CentreLine> {
    ways.iter().map(|way| way.line.clone()).collect()
}

fn with_solids<'a>(
    parts: &'a [PlacedPart],
    files: &mut Files,
    assets: &dyn Assets,
) -> Vec<(&'a PlacedPart, Arc<Solid>)> {
    parts.iter().filter_map(|part| Some((part, files.solid(part, assets)?))).collect()
}

/// The volumes around each solid part of a chunk, before they are merged.
pub(super) fn footprint_pieces(project: &Project, chunk: &Chunk, files: &mut Files, assets: &dyn Assets) -> Vec<Piece> {
    let Expanded { parts, points, .. } = expand_chunk(project, chunk).unwrap_or_default();
    pieces(&with_solids(&parts, files, assets), &points, &lines(&project.ways(chunk)), project)
}

impl Measures {
    fn new(
        project: &Project,
        id: &ChunkId,
        chunk: &Chunk,
        files: &mut Files,
        assets: &dyn Assets,
        depth: Depth,
    ) -> Self {
        // A chunk without exits is never placed on a track, and may be large.
        let mut expanded =
            (!chunk.exits.is_empty()).then(|| expand_chunk(project, chunk).ok()).flatten().unwrap_or_default();
        let (mut parts, ways) = (std::mem::take(&mut expanded.parts), project.ways(chunk));
        if depth == Depth::Errors {
            parts.retain(|part| part.solid && chunk.footprint.is_empty());
        }
        let mut seen = HashSet::new();
        let paths = parts.iter().filter_map(|part| if let Form::Model(path) = &part.form { Some(path) } else { None });
        let load = |path: &AssetPath| (path.clone(), files.model(path, assets).clone());
        let models: Vec<_> = paths.filter(|&path| seen.insert(path)).map(load).collect();
        let mut parts = with_solids(&parts, files, assets);
        let is_near = |point: glam::DVec3| point.abs().cmple(glam::DVec3::splat(COORDINATE)).all();
        let is_far = |(part, solid): &(&PlacedPart, Arc<Solid>)| {
            let bounds = solid.bounds.transformed(part.transform);
            !is_near(bounds.min) || !is_near(bounds.max)
        };
        let is_too_large =
            parts.iter().any(is_far) || !expanded.points.iter().all(|at| is_near(at.chunk_from_prop.position / 4.0));
        let problem = is_too_large.then(|| {
            parts.clear();
            let message = "it reaches farther than 1,000 km from its origin, which is the limit. Check its scales.";
            Problem::new(Code::OverLimit, Item::Chunk(id.clone()), message)
        });
        let problem = problem.or_else(|| shape::broken_path(project, id, chunk));
        let derived = || merged(pieces(&parts, &expanded.points, &lines(&ways), project));
        let volumes = if chunk.footprint.is_empty() { derived() } else { chunk.footprint.clone() };
        let mut warnings = Vec::new();
        if depth == Depth::Everything && problem.is_none() {
            warnings
                .extend(shape::sweep_folds(id, chunk, &ways).or_else(|| shape::off_path(project, id, chunk, &ways)));
        }
        // Until its path is mended, what is measured along that says nothing.
        let is_sound = depth == Depth::Everything && problem.is_none() && warnings.is_empty();
        warnings.extend(is_sound.then(|| shape::small_footprint(id, chunk, &ways, &project.runner, derived)).flatten());
        let is_whole = !parts.is_empty() && models.iter().all(|(_, mesh)| mesh.is_ok());
        let seams = (is_whole && is_sound).then(|| Seams::new(id, chunk, &parts, &ways, &project.runner));
        let floors = if seams.is_some() { &parts[..] } else { &[] };
        Self {
            missing_gaps: missing_gaps(floors, &ways, &project.runner),
            models,
            geometry: Arc::new(ChunkGeometry::new(chunk, ways, volumes, &expanded.points)),
            expanded: Arc::new(expanded),
            seams: seams.unwrap_or_default(),
            problem,
            warnings,
        }
    }

    /// A model that the footprint needs and that could not be read.
    pub fn missing_model(&self) -> Option<&AssetPath> {
        self.models.iter().find(|(_, mesh)| mesh.is_err()).map(|(path, _)| path)
    }
}
