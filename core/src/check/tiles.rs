//! The tile sets' numbers, limits and references, and tiles that can never be placed.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Code, Element, Item, Problem};
use crate::problem::nearest_name;
use crate::project::{ChunkId, Project, TileSet, TileSetId};
use crate::tiles::{Failure, Rules, faults};

/// Checks tile sets, and keeps what it found in each for as long as that set is unchanged.
#[derive(Clone, Debug, Default)]
pub(crate) struct TileSets(HashMap<TileSetId, (Arc<TileSet>, Vec<Problem>)>);

impl TileSets {
    pub fn problems(&mut self, project: &Project) -> Vec<Problem> {
        let (mut known, mut found) = (std::mem::take(&mut self.0), Vec::new());
        let mut names = HashSet::new();
        for (name, set) in project.tile_sets.iter() {
            if !names.insert(name) {
                let message = "there is more than one tile set of this name. Rename or remove one.";
                found.push(Problem::new(Code::DuplicateId, Item::TileSet(name.clone()), message));
                continue;
            }
            let unchanged = known.remove(name).filter(|(checked, _)| Arc::ptr_eq(checked, set));
            let own = unchanged.unwrap_or_else(|| (set.clone(), own_problems(name, set)));
            found.extend(own.1.iter().cloned().chain(missing_chunks(project, name, set)));
            self.0.insert(name.clone(), own);
        }
        found
    }
}

/// What is wrong with a set whatever else the project holds.
fn own_problems(name: &TileSetId, set: &TileSet) -> Vec<Problem> {
    let problem = |code, message| Problem::new(code, Item::TileSet(name.clone()), message);
    let mut errors = faults::set_faults(set);
    let rules = errors.is_empty().then(|| Rules::new(set).map_err(|empty| errors.push(empty)).ok()).flatten();
    errors.extend(faults::reference_faults(set).into_iter().chain(faults::grid_fault(&set.grid)));
    let coded = errors.into_iter().filter_map(|error| match error.failure {
        Failure::Invalid(code) => Some(problem(code, error.message)),
        _ => None,
    });
    let unplaceable = rules.iter().flat_map(|rules| {
        set.tiles.keys().enumerate().filter_map(|(position, tile)| {
            let message = format!(
                "the tile “{tile}” can never be placed inside a grid: {}. Change its sockets, or add a tile that fits.",
                rules.why_unplaceable(tile)?
            );
            Some(problem(Code::NeverPlaced, message).at(Element::Tile(position)))
        })
    });
    coded.chain(unplaceable).collect()
}

fn missing_chunks<'a>(project: &'a Project, name: &'a TileSetId, set: &'a TileSet) -> impl Iterator<Item = Problem> {
    let missing = set.tiles.iter().enumerate().filter_map(|(position, (id, tile))| {
        let chunk = tile.chunks().find(|chunk| !project.chunks.contains(*chunk))?;
        let nearest = nearest_name(chunk.as_str(), project.chunks.keys().map(ChunkId::as_str));
        let cure = nearest.map_or("Add it.".into(), |nearest| format!("Did you mean “{nearest}”?"));
        let message = format!("the tile “{id}” is drawn with the chunk “{chunk}”, which does not exist. {cure}");
        Some(Problem::new(Code::UnknownReference, Item::TileSet(name.clone()), message).at(Element::Tile(position)))
    });
    missing.take(faults::ENOUGH)
}
