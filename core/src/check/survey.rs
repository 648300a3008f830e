//! All that is known of one chunk, kept for as long as what it came from is unchanged.

use std::collections::HashSet;
use std::sync::Arc;

use super::contents::{check_chunk, check_spawn_points};
use super::findings::Findings;
use super::floor::missing_gaps;
use super::footprint::{Piece, merged, pieces};
use super::seams::Seams;
use super::solids::{Solid, Solids};
use super::{Assets, Depth};
use crate::limits::COORDINATE;
use crate::mesh::{Expanded, Form, Mesh, PlacedPart, expand_chunk};
use crate::path::CentreLine;
use crate::problem::{Code, Item, Problem};
use crate::project::{AssetPath, Chunk, ChunkId, Gap, Project, Shape};
use crate::registry::{Course, Prefab, PropChoices};

#[derive(Debug)]
pub(super) struct Survey {
    chunk: Arc<Chunk>,
    /// Every chunk nested in it, however deeply.
    pub nested: Vec<(ChunkId, Option<Arc<Chunk>>)>,
    pub problems: Vec<Problem>,
    /// The positions of the parts that are the first to name a model or a texture.
    pub parts_with_files: Vec<usize>,
    pub geometry: Option<Geometry>,
    /// What also depends on the props. Cleared when they change.
    pub stock: Option<Stock>,
}

#[derive(Debug)]
pub(super) struct Geometry {
    models: Vec<(AssetPath, Option<Arc<Mesh>>)>,
    pub course: Arc<Course>,
    /// Without its parts.
    expanded: Expanded,
    pub seams: Seams,
    pub missing_gaps: Arc<[Gap]>,
    pub problem: Option<Problem>,
}

#[derive(Debug)]
pub(super) struct Stock {
    pub problems: Vec<Problem>,
    pub prefab: Option<Arc<Prefab>>,
}

impl Survey {
    pub fn new(project: &Project, id: &ChunkId, chunk: &Arc<Chunk>) -> Self {
        let mut problems = Vec::new();
        check_chunk(project, id, chunk, &mut Findings::new(&mut problems, Item::Chunk(id.clone())));
        let mut seen = HashSet::new();
        let names_new_file =
            |&position: &usize| chunk.parts[position].asset_paths().fold(false, |new, path| seen.insert(path) | new);
        let parts_with_files = (0..chunk.parts.len()).filter(names_new_file).collect();
        Self {
            chunk: chunk.clone(),
            nested: nested(project, chunk),
            problems,
            parts_with_files,
            geometry: None,
            stock: None,
        }
    }

    /// Stands for a chunk that was not looked at. It is never current.
    pub fn skipped() -> Self {
        let (nested, problems, parts_with_files) = Default::default();
        Self { chunk: Arc::default(), nested, problems, parts_with_files, geometry: None, stock: None }
    }

    pub fn is_of(&self, chunk: &Arc<Chunk>) -> bool {
        Arc::ptr_eq(&self.chunk, chunk)
    }

    pub fn is_current(&self, project: &Project, chunk: &Arc<Chunk>) -> bool {
        let is_same = |(id, known): &(ChunkId, Option<Arc<Chunk>>)| {
            project.chunks.get(id).map(Arc::as_ptr) == known.as_ref().map(Arc::as_ptr)
        };
        self.is_of(chunk) && self.nested.len() < MOST_NESTED && self.nested.iter().all(is_same)
    }

    /// Brings the geometry up to date. The chunk and those nested in it must have no errors.
    pub fn measure(&mut self, project: &Project, id: &ChunkId, solids: &mut Solids, assets: &dyn Assets, depth: Depth) {
        let mut is_same = |(path, known): &(AssetPath, Option<Arc<Mesh>>)| {
            solids.load(path, assets).as_ref().ok().map(Arc::as_ptr) == known.as_ref().map(Arc::as_ptr)
        };
        if !self.geometry.as_ref().is_some_and(|geometry| geometry.models.iter().all(&mut is_same)) {
            self.geometry = Some(Geometry::new(project, id, &self.chunk, solids, assets, depth));
            self.stock = None;
        }
    }

    pub fn stock(&mut self, project: &Project, id: &ChunkId, props: &PropChoices<'_>) -> &Stock {
        self.stock.get_or_insert_with(|| {
            let mut problems = Vec::new();
            check_spawn_points(project, &self.chunk, &mut Findings::new(&mut problems, Item::Chunk(id.clone())));
            let prefab = |Geometry { course, expanded, .. }: &Geometry| {
                Arc::new(Prefab::new(course.clone(), &expanded.points, &expanded.groups, props))
            };
            Stock { problems, prefab: self.geometry.as_ref().map(prefab) }
        })
    }
}

/// A longer list of nested chunks is cut off, and its survey is never kept.
const MOST_NESTED: usize = 4_096;

fn nested(project: &Project, chunk: &Chunk) -> Vec<(ChunkId, Option<Arc<Chunk>>)> {
    let (mut found, mut seen, mut unvisited) = (Vec::new(), HashSet::new(), vec![(chunk, 0)]);
    while let Some((chunk, depth)) = unvisited.pop().filter(|_| found.len() < MOST_NESTED) {
        for part in &chunk.parts {
            if let Shape::Chunk { id } = &part.shape
                && seen.insert(id)
            {
                let inner = project.chunks.get(id);
                found.push((id.clone(), inner.cloned()));
                unvisited
                    .extend(inner.filter(|_| depth <= crate::limits::NESTING_DEPTH).map(|inner| (&**inner, depth + 1)));
            }
        }
    }
    found
}

fn lines(chunk: &Chunk) -> Vec<CentreLine> {
    (0..chunk.exits.len()).filter_map(|exit| chunk.centre_line(exit)).collect()
}

fn with_solids<'a>(
    parts: &'a [PlacedPart],
    solids: &mut Solids,
    assets: &dyn Assets,
) -> Vec<(&'a PlacedPart, Arc<Solid>)> {
    parts.iter().filter_map(|part| Some((part, solids.of(part, assets)?))).collect()
}

/// The volumes around each solid part of a chunk, before they are merged.
pub(super) fn footprint_pieces(
    project: &Project,
    chunk: &Chunk,
    solids: &mut Solids,
    assets: &dyn Assets,
) -> Vec<Piece> {
    let parts = expand_chunk(project, chunk).unwrap_or_default().parts;
    pieces(&with_solids(&parts, solids, assets), &lines(chunk), &project.runner)
}

impl Geometry {
    fn new(
        project: &Project,
        id: &ChunkId,
        chunk: &Chunk,
        solids: &mut Solids,
        assets: &dyn Assets,
        depth: Depth,
    ) -> Self {
        // A chunk without exits is never placed on a track, and may be large.
        let mut expanded =
            (!chunk.exits.is_empty()).then(|| expand_chunk(project, chunk).ok()).flatten().unwrap_or_default();
        let (mut parts, lines) = (std::mem::take(&mut expanded.parts), lines(chunk));
        if depth == Depth::Errors {
            parts.retain(|part| part.solid && chunk.footprint.is_empty());
        }
        let mut seen = HashSet::new();
        let paths = parts.iter().filter_map(|part| if let Form::Model(path) = &part.form { Some(path) } else { None });
        let load = |path: &AssetPath| (path.clone(), solids.load(path, assets).as_ref().ok().cloned());
        let models: Vec<_> = paths.filter(|&path| seen.insert(path)).map(load).collect();
        let mut parts = with_solids(&parts, solids, assets);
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
        let volumes = match chunk.footprint.is_empty() {
            true => merged(pieces(&parts, &lines, &project.runner)),
            false => chunk.footprint.clone(),
        };
        let is_whole = !parts.is_empty() && models.iter().all(|(_, mesh)| mesh.is_some());
        let seams =
            (is_whole && depth == Depth::Everything).then(|| Seams::new(id, chunk, &parts, &lines, &project.runner));
        let floors = if seams.is_some() { &parts[..] } else { &[] };
        Self {
            missing_gaps: missing_gaps(chunk, floors, &lines, &project.runner).into(),
            models,
            course: Arc::new(Course::new(chunk, lines, volumes)),
            expanded,
            seams: seams.unwrap_or_default(),
            problem,
        }
    }

    /// A model that the footprint needs and that could not be read.
    pub fn missing_model(&self) -> Option<&AssetPath> {
        self.models.iter().find(|(_, mesh)| mesh.is_none()).map(|(path, _)| path)
    }
}
