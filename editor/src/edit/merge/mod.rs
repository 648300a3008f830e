//! Compares and merges versions of a project, by item and field.

mod diff;
mod merger;
mod parts;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::sync::Arc;

use chunkwright_core::check::{Assets, Checker, Code, Item};
use chunkwright_core::mesh::Mesh;
use chunkwright_core::project::{AssetPath, Project};

pub use self::diff::{Difference, diff};
use self::merger::Merger;
use self::tree::Tree;
use super::references::{self, Named};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("one version repeats a name, or has a number that is not finite. Check it, and mend that first.")]
    Unsound,
}

/// An item on which the two sides disagree, with what each made of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    pub item: String,
    pub ours: String,
    pub theirs: String,
}

impl fmt::Display for Conflict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: ours: {}; theirs: {}", self.item, self.ours, self.theirs)
    }
}

pub struct Merged {
    pub project: Project,
    pub conflicts: Vec<Conflict>,
}

/// Takes the earliest version, ours and theirs. In a conflict our value counts, unless `for_theirs` has its item.
///
/// Nothing in the result refers to an item that the merge took out: the item is a conflict, and goes with its uses.
pub fn merge(versions: [&Project; 3], for_theirs: &HashSet<String>) -> Result<Merged, Error> {
    let trees = [Tree::of(versions[0])?, Tree::of(versions[1])?, Tree::of(versions[2])?];
    let mut contested = BTreeMap::new();
    loop {
        let mut merger = Merger { for_theirs, contested: &contested, conflicts: Vec::new() };
        let mut project = merger.merge("", trees.each_ref().map(Some)).ok_or(Error::Unsound)?.project()?;
        let (conflicts, known) = (merger.conflicts, contested.len());
        let missed = missed(versions, &project);
        contested.extend(missed.iter().map(|(item, user)| (path_of(item), user.to_string())));
        if contested.len() == known {
            missed.iter().for_each(|(item, _)| references::delete(&mut project, item));
            contested.extend(torn(versions, &project));
        }
        if contested.len() == known {
            return Ok(Merged { project, conflicts });
        }
    }
}

fn named(project: &Project) -> HashSet<Named> {
    let Project { chunks, props, registry, levels, themes, .. } = project;
    (chunks.keys().cloned().map(Named::Chunk))
        .chain(props.keys().cloned().map(Named::Prop))
        .chain(registry.keys().cloned().map(Named::Entry))
        .chain(levels.keys().cloned().map(Named::Level))
        .chain(themes.keys().cloned().map(Named::Theme))
        .collect()
}

fn path_of(item: &Named) -> String {
    let table = if let Named::Entry(_) = item { "registry".to_owned() } else { format!("{}s", item.noun()) };
    format!("{table}.{}", item.name())
}

/// What one side has deleted and the other now uses, each with a user.
fn missed([_, ours, theirs]: [&Project; 3], merged: &Project) -> Vec<(Named, Item)> {
    let (kept, sides) = (named(merged), [ours, theirs].map(|side| (side, named(side))));
    let gone = sides[0].1.union(&sides[1].1).filter(|item| !kept.contains(item));
    let with_user = |item: &Named| {
        let dangling =
            sides.iter().filter(|(_, own)| !own.contains(item)).flat_map(|(side, _)| references::uses(side, item));
        let dangling: Vec<_> = dangling.collect();
        Some((item.clone(), references::uses(merged, item).into_iter().find(|it| !dangling.contains(it))?.item()))
    };
    gone.filter_map(with_user).collect()
}

/// Items whose names for their own tiles, variants or codes hold on each side, but not together. They are taken whole.
fn torn([base, ours, theirs]: [&Project; 3], merged: &Project) -> Vec<(String, String)> {
    let faulty = |project: &Project| -> Vec<Item> {
        let problems = Checker::default().check(&Arc::new(project.clone()), &NoFiles).problems;
        problems
            .iter()
            .filter(|problem| problem.code == Code::UnknownReference)
            .map(|problem| problem.item.clone())
            .collect()
    };
    let mut items = if base == ours || base == theirs { Vec::new() } else { faulty(merged) };
    if !items.is_empty() {
        let known = [faulty(ours), faulty(theirs)].concat();
        items.retain(|item| !known.contains(item));
    }
    let palette = items
        .iter()
        .find(|item| matches!(item, Item::Level(_)))
        .map(|level| (Item::Palette.to_string(), level.to_string()));
    items.iter().map(|item| (item.to_string(), "the names in it".to_owned())).chain(palette).collect()
}

/// Git hands the versions over away from their art, which no name depends on.
struct NoFiles;

impl Assets for NoFiles {
    fn model(&self, _: &AssetPath) -> Result<Arc<Mesh>, String> {
        Err(String::new())
    }

    fn texture(&self, _: &AssetPath) -> Result<(), String> {
        Ok(())
    }
}
