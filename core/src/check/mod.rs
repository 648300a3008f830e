//! Checking: what is wrong with a file, as a [`Problem`]. One without errors becomes a [`Registry`].

mod assets;
mod contents;
mod ends;
pub(crate) mod findings;
mod floor;
mod footprint;
mod levels;
mod load;
mod reach;
mod room;
mod seams;
mod settings;
mod solids;
mod survey;
pub(crate) mod terrain;
mod tiles;
mod whole;

use std::collections::HashMap;
use std::sync::Arc;

pub use assets::Assets;

use self::findings::Findings;
use self::solids::Solids;
use self::survey::Survey;
use crate::motion::Motion;
pub use crate::problem::{Code, Element, Evidence, Fix, Item, Problem, Severity};
use crate::project::{ChunkId, Gap, Part, Project, Prop, PropId, Runner, Shape, Table, Volume};
use crate::registry::{Course, Prefab, PropChoices, Registry};

/// After so many chunks that are over a limit or nested in a circle, the rest are not looked at.
const HOPELESS_CHUNKS: u32 = 20;
const RELINK: &str = "Restore the file, or relink it.";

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
    courses: Vec<Option<Arc<Course>>>,
    missing_gaps: Vec<Option<Arc<[Gap]>>>,
}

impl Report {
    /// The room that a chunk takes, derived or set by hand. Empty while the chunk has an error.
    pub fn footprint(&self, chunk: &ChunkId) -> &[Volume] {
        let course = self.project.chunks.position(chunk).and_then(|position| self.courses[position].as_ref());
        course.map_or(&[], |course| &course.volumes)
    }

    /// Where a chunk's lanes have no floor, apart from the gaps that it already has.
    pub fn suggested_gaps(&self, chunk: &ChunkId) -> &[Gap] {
        self.project.chunks.position(chunk).and_then(|position| self.missing_gaps[position].as_deref()).unwrap_or(&[])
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
    /// What the surveys were made with.
    runner: Runner,
    props: Table<PropId, Arc<Prop>>,
    surveys: HashMap<ChunkId, Survey>,
    solids: Solids,
    joins: levels::Joins,
    tile_sets: tiles::TileSets,
}

impl Checker {
    /// Lists the project's problems and, if none is an error, compiles it.
    pub fn check(&mut self, project: &Arc<Project>, assets: &dyn Assets) -> Report {
        let mut problems = Vec::new();
        self.solids.refresh();
        settings::check(project, &mut problems);
        problems.extend(terrain::problems(project, (self.depth == Depth::Everything).then_some(assets)));
        problems.extend(self.tile_sets.problems(project));
        levels::check(project, &mut problems);
        let motion = Motion::new(&project.runner).map_err(|problem| problems.push(problem)).ok();
        let mut surveys = self.current_surveys(project);
        problems.extend(surveys.iter().flat_map(|survey| &survey.problems).cloned());
        if motion.is_some() {
            self.measure(project, &mut surveys, assets);
        }
        let prefabs = stock(project, &mut surveys, &mut problems);
        whole::check_registered(project, &surveys, self.depth, &mut problems);
        if self.depth == Depth::Everything {
            self.check_files(project, &surveys, assets, &mut problems);
        }
        let parts = prefabs.zip(motion).filter(|_| !problems.iter().any(Problem::is_error));
        let registry = parts.and_then(|(prefabs, motion)| Registry::new(project.clone(), prefabs, motion));
        if let Some(registry) = &registry {
            whole::check_runs(registry, &mut self.solids, assets, self.depth, &mut problems);
            if self.depth == Depth::Everything {
                self.joins.check(registry, &mut problems);
            }
        }
        problems.sort_by_key(|problem| problem.severity);
        let registry = registry.filter(|_| !problems.first().is_some_and(Problem::is_error)).map(Arc::new);
        let courses = surveys.iter().map(|survey| Some(survey.geometry.as_ref()?.course.clone())).collect();
        let missing_gaps = surveys.iter().map(|survey| Some(survey.geometry.as_ref()?.missing_gaps.clone())).collect();
        self.surveys = project.chunks.keys().cloned().zip(surveys).collect();
        Report { problems, registry, project: project.clone(), courses, missing_gaps }
    }

    /// A survey for each chunk: the one from the last check where that still holds.
    fn current_surveys(&mut self, project: &Project) -> Vec<Survey> {
        if self.runner != project.runner {
            self.runner = project.runner.clone();
            self.surveys.clear();
        }
        if self.props != project.props {
            self.props = project.props.clone();
            self.surveys.values_mut().for_each(|survey| survey.stock = None);
        }
        let mut patience = HOPELESS_CHUNKS;
        let survey = |(id, chunk)| {
            if patience == 0 {
                return Survey::skipped();
            }
            let known = self.surveys.remove(id).filter(|survey| survey.is_current(project, chunk));
            let survey = known.unwrap_or_else(|| Survey::new(project, id, chunk));
            let is_hopeless = |problem: &Problem| matches!(problem.code, Code::OverLimit | Code::NestingCycle);
            patience -= u32::from(survey.problems.iter().any(is_hopeless));
            survey
        };
        project.chunks.iter().map(survey).collect()
    }

    fn measure(&mut self, project: &Project, surveys: &mut [Survey], assets: &dyn Assets) {
        let chunks = surveys.iter().zip(project.chunks.values());
        let is_faulty: Vec<bool> =
            chunks.map(|(survey, chunk)| !survey.problems.is_empty() || !survey.is_of(chunk)).collect();
        // Chunks just under a limit that another is over would keep the answer waiting.
        let is_over_limit =
            surveys.iter().flat_map(|survey| &survey.problems).any(|found| found.code == Code::OverLimit);
        for ((survey, id), &has_fault) in surveys.iter_mut().zip(project.chunks.keys()).zip(&is_faulty) {
            let mut nested = survey.nested.iter().filter_map(|(id, _)| project.chunks.position(id));
            let is_postponed = is_over_limit && !survey.nested.is_empty();
            if !has_fault && !is_postponed && !nested.any(|position| is_faulty[position]) {
                survey.measure(project, id, &mut self.solids, assets, self.depth);
            }
        }
    }

    fn check_files(&mut self, project: &Project, surveys: &[Survey], assets: &dyn Assets, problems: &mut Vec<Problem>) {
        let mut check = |found: &mut Findings<'_>, position: usize, part: &Part| {
            found.element = Some(Element::Part(position));
            if let Shape::Model { path } = &part.shape
                && let Err(cause) = self.solids.load(path, assets)
            {
                let (code, cure) = match assets.is_too_large(path) {
                    true => (Code::OverLimit, "Simplify it, or split it."),
                    false => (Code::MissingModel, RELINK),
                };
                found.add(code, || format!("the model \"{path}\" cannot be used: {cause}. {cure}"));
            }
            if let Some(path) = &part.texture
                && let Err(cause) = assets.texture(path)
            {
                found.add(Code::MissingTexture, || format!("the texture \"{path}\" cannot be used: {cause}. {RELINK}"));
            }
        };
        for (id, prop) in project.props.iter() {
            let found = &mut Findings::new(problems, Item::Prop(id.clone()));
            prop.parts.iter().enumerate().for_each(|(position, part)| check(found, position, part));
        }
        for ((id, chunk), survey) in project.chunks.iter().zip(surveys) {
            let found = &mut Findings::new(problems, Item::Chunk(id.clone()));
            survey.parts_with_files.iter().for_each(|&position| check(found, position, &chunk.parts[position]));
        }
    }
}

/// The prefab of every chunk, if each has one.
fn stock(project: &Project, surveys: &mut [Survey], problems: &mut Vec<Problem>) -> Option<Vec<Arc<Prefab>>> {
    let props = PropChoices::new(project);
    let prefab = |(survey, id): (&mut Survey, &ChunkId)| {
        problems.extend(survey.geometry.as_ref().and_then(|geometry| geometry.problem.clone()));
        let stock = survey.stock(project, id, &props);
        problems.extend(stock.problems.iter().cloned());
        stock.prefab.clone()
    };
    let prefabs: Vec<Option<Arc<Prefab>>> = surveys.iter_mut().zip(project.chunks.keys()).map(prefab).collect();
    prefabs.into_iter().collect()
}
