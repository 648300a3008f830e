//! Checking: what is wrong with a file, as a [`Problem`]. One without errors becomes a [`Registry`].

mod assets;
mod contents;
mod ends;
mod files;
pub(crate) mod findings;
mod floor;
mod footprint;
mod levels;
mod load;
mod reach;
mod room;
mod runway;
mod seams;
mod settings;
mod solids;
mod survey;
mod surveys;
pub(crate) mod terrain;
mod tiles;
mod whole;

use std::sync::Arc;

pub use assets::Assets;

use self::files::Files;
use self::findings::Findings;
use self::room::Room;
use self::runway::Runways;
use self::survey::Geometry;
use self::surveys::Surveys;
use crate::motion::Motion;
pub use crate::problem::{Code, Element, Evidence, Fix, Item, Problem, Severity};
use crate::project::{ChunkId, Gap, Project, Volume};
use crate::registry::Registry;

/// What a check found.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Report {
    /// Errors first.
    pub problems: Vec<Problem>,
    /// The project, ready to run, if it has no error.
    pub registry: Option<Arc<Registry>>,
    project: Arc<Project>,
    geometries: Vec<Option<Arc<Geometry>>>,
}

impl Report {
    /// The room that a chunk takes, derived or set by hand. Empty while the chunk has an error.
    pub fn footprint(&self, chunk: &ChunkId) -> &[Volume] {
        self.geometry(chunk).map_or(&[], |geometry| &geometry.course.volumes)
    }

    /// Where a chunk's lanes have no floor, apart from the gaps that it already has.
    pub fn suggested_gaps(&self, chunk: &ChunkId) -> &[Gap] {
        self.geometry(chunk).map_or(&[], |geometry| &geometry.missing_gaps)
    }

    fn geometry(&self, chunk: &ChunkId) -> Option<&Geometry> {
        self.geometries[self.project.chunks.position(chunk)?].as_deref()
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
#[doc(hidden)]
pub struct Checker {
    depth: Depth,
    /// From the last project whose names and numbers were all sound.
    compiled: Option<Arc<Registry>>,
    surveys: Surveys,
    files: Files,
    runways: Runways,
    joins: levels::Joins,
    tile_sets: tiles::TileSets,
}

impl Checker {
    /// Lists the project's problems and, if none is an error, compiles it.
    pub fn check(&mut self, project: &Arc<Project>, assets: &dyn Assets) -> Report {
        let earlier = self.compiled.clone().filter(|earlier| earlier.has_outline_of(project));
        // What is as it was there has no error, and is not looked at again.
        let sound = earlier.as_ref().map(|earlier| earlier.project().clone()).unwrap_or_default();
        let mut problems = Vec::new();
        settings::check(project, &sound, &mut problems);
        problems.extend(terrain::problems(project, (self.depth == Depth::Everything).then_some(assets)));
        problems.extend(self.tile_sets.problems(project));
        levels::check(project, &sound, &mut problems);
        let motion = Motion::new(&project.runner).map_err(|problem| problems.push(problem)).ok();
        self.surveys.follow(project);
        self.surveys.follow_files(&mut self.files, assets);
        problems.extend(self.surveys.problems().cloned());
        match motion {
            Some(_) => self.surveys.measure(&mut self.files, assets, self.depth),
            None => self.surveys.forget_geometry(),
        }
        let stocks = self.surveys.stocks(&mut problems);
        whole::check_registered(project, earlier.as_deref(), &self.surveys.each, self.depth, &mut problems);
        if self.depth == Depth::Everything {
            self.check_files(project, assets, &mut problems);
        }
        let parts = stocks.zip(motion).filter(|_| !problems.iter().any(Problem::is_error));
        let compile = |(stocks, motion)| Registry::new(project.clone(), stocks, motion, earlier.as_deref());
        let registry = parts.and_then(compile).map(Arc::new);
        if let Some(registry) = &registry {
            self.compiled = Some(registry.clone());
            let room = Room { registry, files: &mut self.files, assets, runways: &mut self.runways };
            whole::check_runs(room, self.depth, &mut problems);
            if self.depth == Depth::Everything {
                self.joins.check(registry, &mut problems);
            }
        }
        problems.sort_by_key(|problem| problem.severity);
        let registry = registry.filter(|_| !problems.first().is_some_and(Problem::is_error));
        let geometries = self.surveys.each.iter().map(|survey| survey.geometry.clone()).collect();
        Report { problems, registry, project: project.clone(), geometries }
    }

    fn check_files(&mut self, project: &Project, assets: &dyn Assets, problems: &mut Vec<Problem>) {
        for (id, prop) in project.props.iter() {
            let found = &mut Findings::new(problems, Item::Prop(id.clone()));
            prop.parts.iter().enumerate().for_each(|(position, part)| self.files.check(position, part, assets, found));
        }
        for (id, survey) in project.chunks.keys().zip(&mut self.surveys.each) {
            problems.extend_from_slice(survey.file_problems(id, &mut self.files, assets));
        }
    }
}
