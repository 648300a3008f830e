//! Checking: what is wrong with a file, as a [`Problem`]. One without errors becomes a [`Registry`].

mod assets;
mod changes;
mod checked_chunk;
mod checked_chunks;
mod contents;
mod ends;
mod files;
pub(crate) mod findings;
mod floor;
mod footprint;
mod levels;
mod load;
mod physics;
mod props;
mod reach;
mod room;
mod seams;
mod set_pieces;
mod settings;
mod shape;
mod slopes;
mod solids;
mod straight_fits;
mod stuck;
pub(crate) mod terrain;
mod tiles;
mod variety;
mod whole;

use std::sync::Arc;

#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use assets::Assets;
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use stuck::gets_stuck;

use self::changes::{AllMeasures, Changes, Outcome};
use self::checked_chunk::Measures;
use self::checked_chunks::CheckedChunks;
use self::files::Files;
use self::findings::Findings;
use self::room::Room;
use self::straight_fits::StraightFits;
use crate::motion::Motion;
pub use crate::problem::{Code, Element, Evidence, Fix, Item, Problem, Severity};
use crate::project::{ChunkId, Gap, Project, Volume};
use crate::registry::Registry;

/// The warnings of what can happen in runs. They cost too much for each edit, so a [`Checker`] leaves them out.
/// `is_cancelled` is asked often, and cuts the work short.
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) fn run_warnings(registry: &Arc<Registry>, is_cancelled: &dyn Fn() -> bool) -> Vec<Problem> {
    let mut problems = props::warnings(registry, is_cancelled);
    problems.extend(slopes::warnings(registry));
    problems.extend(set_pieces::warnings(registry, is_cancelled));
    problems
}

/// What a check found.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) struct Report {
    /// Errors first.
    pub problems: Vec<Problem>,
    /// The project, ready to run, if it has no error.
    pub registry: Option<Arc<Registry>>,
    project: Arc<Project>,
    all_measures: AllMeasures,
}

impl Report {
    /// The room that a chunk takes, derived or set by hand. Empty while the chunk has an error.
    pub fn footprint(&self, chunk: &ChunkId) -> &[Volume] {
        self.measures(chunk).map_or(&[], |measures| &measures.geometry.volumes)
    }

    /// Where a chunk's lanes have no floor, apart from the gaps that it already has.
    pub fn suggested_gaps(&self, chunk: &ChunkId) -> &[Gap] {
        self.measures(chunk).map_or(&[], |measures| &measures.missing_gaps)
    }

    fn measures(&self, chunk: &ChunkId) -> Option<&Measures> {
        self.all_measures[self.project.chunks.position(chunk)?].as_deref()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Depth {
    #[default]
    Everything,
    /// Only what stops a run, as a game needs it.
    Errors,
}

/// Checks projects. It remembers each chunk, so that checking again after an edit costs what the
/// edit touched.
#[derive(Debug, Default)]
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) struct Checker {
    depth: Depth,
    /// From the last project whose names and numbers were all sound.
    compiled: Option<Arc<Outcome>>,
    checked_chunks: CheckedChunks,
    files: Files,
    straight_fits: StraightFits,
    joins: levels::Joins,
    tile_sets: tiles::TileSets,
}

impl Checker {
    /// Lists the project's problems and, if none is an error, compiles it.
    pub fn check(&mut self, project: &Arc<Project>, assets: &dyn Assets) -> Report {
        let outcome = self.compiled.clone().filter(|earlier| earlier.registry.has_outline_of(project));
        let earlier = outcome.as_ref().map(|outcome| &*outcome.registry);
        // What is as it was there has no error, and is not looked at again.
        let sound = earlier.map(|earlier| earlier.project().clone()).unwrap_or_default();
        let mut problems = Vec::new();
        settings::check(project, &sound, &mut problems);
        if let Some(character) = &project.character {
            let found = &mut findings::Findings::new(&mut problems, Item::Runner);
            contents::check_parts(project, std::slice::from_ref(&character.part), 0, found);
            if self.depth == Depth::Everything {
                files::Files::default().check(0, &character.part, assets, found);
            }
        }
        problems.extend(terrain::problems(project, (self.depth == Depth::Everything).then_some(assets)));
        let samples = project
            .terrain
            .enabled
            .then(|| {
                terrain::height_samples(&project.terrain, assets).map_err(|problem| problems.push(problem)).ok()?
            })
            .flatten();
        problems.extend(self.tile_sets.problems(project));
        levels::check(project, &sound, &mut problems);
        let motion = Motion::new(&project.runner).map_err(|problem| problems.push(problem)).ok();
        self.checked_chunks.follow(project);
        self.checked_chunks.follow_files(&mut self.files, assets);
        problems.extend(self.checked_chunks.problems().cloned());
        match motion {
            Some(_) => self.checked_chunks.measure(&mut self.files, assets, self.depth),
            None => self.checked_chunks.forget_measures(),
        }
        let compiled_chunks = self.checked_chunks.compiled_chunks(&mut problems);
        let all_measures: AllMeasures =
            self.checked_chunks.each.iter().map(|checked| checked.measures.clone()).collect();
        let changes = outcome.as_deref().and_then(|outcome| Changes::new(outcome, &all_measures));
        let chunk_problems = changes.as_ref().and_then(Changes::chunk_problems).unwrap_or_else(|| {
            let mut found = Vec::new();
            whole::check_registered(project, earlier, &self.checked_chunks.each, self.depth, &mut found);
            found
        });
        problems.extend_from_slice(&chunk_problems);
        if self.depth == Depth::Everything {
            self.check_files(project, assets, &mut problems);
        }
        let parts = compiled_chunks.zip(motion).filter(|_| !problems.iter().any(Problem::is_error));
        let compile = |(compiled_chunks, motion)| Registry::new(project.clone(), compiled_chunks, motion, earlier);
        let registry = parts.and_then(compile).map(|registry| Arc::new(registry.with_height_samples(samples)));
        if let Some(registry) = &registry {
            let room = Room { registry, files: &mut self.files, assets, straight_fits: &mut self.straight_fits };
            let placed = whole::check_runs(
                room,
                changes.and_then(|changes| changes.placed(registry)),
                self.depth,
                &mut problems,
            );
            self.compiled = Some(Arc::new(Outcome {
                registry: registry.clone(),
                measures: all_measures.clone(),
                chunk_problems,
                placed,
            }));
            if self.depth == Depth::Everything {
                self.joins.check(registry, &mut problems);
            }
        }
        problems.sort_by_key(|problem| problem.severity);
        let registry = registry.filter(|_| !problems.first().is_some_and(Problem::is_error));
        Report { problems, registry, project: project.clone(), all_measures }
    }

    fn check_files(&mut self, project: &Project, assets: &dyn Assets, problems: &mut Vec<Problem>) {
        for (id, prop) in project.props.iter() {
            let found = &mut Findings::new(problems, Item::Prop(id.clone()));
            prop.parts.iter().enumerate().for_each(|(position, part)| self.files.check(position, part, assets, found));
        }
        for (id, checked) in project.chunks.keys().zip(&mut self.checked_chunks.each) {
            problems.extend_from_slice(checked.file_problems(id, &mut self.files, assets));
        }
    }
}
