//! The warnings that take too long for the check of an edit. The problems panel, `check` and `export` list them.

use std::sync::Arc;

use chunkwright_core::analysis::Verdict;
use chunkwright_core::check::{Code, Item, Problem, gets_stuck, run_warnings};
use chunkwright_core::project::{Project, TileSet};
use chunkwright_core::registry::Registry;
use chunkwright_core::tiles::{Failure, Rules, Solver, TileError};
use chunkwright_core::track::Walk;

use super::{Flaw, IsCancelled, cause_item, judge_seed, levels, pairs};
use crate::words::distance_text;

/// The first seeds, which are judged with the pinned ones; how far, in metres; and the most chunks of each.
const SEEDS: u64 = 10;
const DISTANCE: f64 = 5000.0;
const MOST_CHUNKS: u64 = 5000;
/// The steps of the tile solver between two looks at whether it is still wanted.
const SLICE: u64 = 512;

#[derive(Default)]
pub struct Findings {
    pub problems: Vec<Problem>,
    /// Levels that are worse from 0 m than from their head start. That matters only once a game has them.
    pub on_export: Vec<Problem>,
    grids: Vec<(Arc<TileSet>, Option<TileError>)>,
}

impl Findings {
    /// `registry` is the project's, unless it has an error. Grids that `earlier` has solved are not solved again.
    pub fn of(project: &Project, registry: Option<&Arc<Registry>>, earlier: &Self, is_cancelled: IsCancelled) -> Self {
        let mut found = Self::default();
        if let Some(registry) = registry {
            (found.problems, found.on_export) = levels::warnings(registry, is_cancelled);
            let (stuck, mut unfair) =
                rayon::join(|| gets_stuck(registry, is_cancelled), || pairs::warnings(registry, is_cancelled));
            if !project.registry.is_empty() && unfair.iter().all(|problem| problem.code != Code::ImpossibleStretch) {
                unfair.extend(impossible_seed(registry, is_cancelled));
            }
            found.problems.extend(stuck.into_iter().chain(unfair).chain(run_warnings(registry, is_cancelled)));
        }
        for (id, set) in project.tile_sets.iter() {
            let known = earlier.grids.iter().find(|(known, _)| Arc::ptr_eq(known, set));
            let error = known.map_or_else(|| solve(set, is_cancelled).err(), |(_, error)| error.clone());
            let unsolved = error.iter().filter(|error| !matches!(error.failure, Failure::Invalid(_)));
            found.problems.extend(
                unsolved.map(|error| Problem::new(Code::Unsolved, Item::TileSet(id.clone()), error.to_string())),
            );
            found.grids.push((set.clone(), error));
        }
        found
    }

    /// From scratch, and to the end.
    pub fn now(project: &Project, registry: Option<&Arc<Registry>>) -> Self {
        Self::of(project, registry, &Self::default(), &|| false)
    }
}

pub(super) fn code_of(verdict: Verdict) -> Code {
    match verdict {
        Verdict::Fair | Verdict::Tight => Code::TightStretch,
        Verdict::Undecided => Code::UndecidedStretch,
        Verdict::Impossible => Code::ImpossibleStretch,
    }
}

/// Finds what pairs cannot: trouble at the very start, and trouble that takes three chunks.
fn impossible_seed(registry: &Arc<Registry>, is_cancelled: IsCancelled) -> Option<Problem> {
    let pinned = registry.project().seeds.iter().map(|pinned| pinned.seed);
    let judged = pinned.chain(0..SEEDS).find_map(|seed| {
        let mut walk = Walk::new(registry.clone(), seed).with_only(&[]);
        (0..MOST_CHUNKS).find(|_| is_cancelled() || !matches!(walk.next_before(DISTANCE), Ok(Some(_))));
        judge_seed(Walk::new(registry.clone(), seed), walk.next_start().min(DISTANCE), is_cancelled)
            .filter(|judged| judged.verdict == Verdict::Impossible && judged.error.is_none())
    })?;
    let (flaw, _) = Flaw::behind(Walk::new(registry.clone(), judged.seed), &judged);
    let message = format!(
        "seed {} is impossible at {}, at {}. Move or thin the obstacles, or set a guarantee.",
        judged.seed,
        distance_text(judged.distance),
        flaw.describe(registry, judged.distance)
    );
    let (item, element) = flaw.culprits.last().map_or((Item::Registry, None), |last| cause_item(registry, last));
    Some(Problem::new(Code::ImpossibleStretch, item, message).at(element))
}

fn solve(set: &TileSet, is_cancelled: IsCancelled) -> Result<(), TileError> {
    let mut solver = Solver::new(&Rules::new(set)?, &set.grid)?;
    while !is_cancelled() && !solver.advance(SLICE)? {}
    Ok(())
}
