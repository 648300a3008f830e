//! Finds a project's files again after they were moved or renamed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chunkwright_core::math::{Bounds, tidy_vector};
use chunkwright_core::project::{AssetPath, Part, Project, Prop, Shape};
use glam::DVec3;
use indexmap::IndexSet;

use crate::models::{AssetStore, files_below, folded};

#[derive(Debug, Default, PartialEq)]
pub struct Found {
    pub new_paths: HashMap<AssetPath, AssetPath>,
    pub still_missing: usize,
    /// The model that another takes the place of, its box if it can still be read, and the other's.
    swapped: Option<(AssetPath, Option<Bounds>, Bounds)>,
}

impl Found {
    /// Returns how many chunks and props were refitted, so that the new model is as large as the old one was.
    pub fn apply(&self, project: &mut Project) -> usize {
        let refitted = self.swapped.as_ref().map_or(0, |(path, old, new)| refit(project, path, *old, *new));
        project.replace_asset_paths(|old| self.new_paths.get(old).cloned());
        refitted
    }
}

fn refit(project: &mut Project, path: &AssetPath, old: Option<Bounds>, new: Bounds) -> usize {
    let shows = |part: &Part| matches!(&part.shape, Shape::Model { path: own } if own == path);
    let largest = |bounds: Bounds| bounds.size().max_element();
    let grow = |part: &mut Part, factor: f64| {
        let digits = 10_f64.powf(3.0 - (part.scale * factor).abs().max_element().log10().floor());
        part.scale = Some(tidy_vector((part.scale * factor * digits).round() / digits))
            .filter(|it| it.is_finite())
            .unwrap_or(part.scale);
    };
    if old
        .is_some_and(|old| (old.min - new.min).abs().max((old.max - new.max).abs()).max_element() < 0.01 * largest(old))
    {
        return 0;
    }
    let mut count = 0;
    for prop in project.props.values_mut().filter(|prop| prop.parts.iter().any(shows)) {
        // Without the old file only the hit box tells its size, and that may have been set by hand.
        let by_hit_box = || {
            let [only] = &prop.parts[..] else { return None };
            Some(prop.size.max_element() / largest(new.transformed(only.transform())))
                .filter(|it| !(1.0 / 3.0..3.0).contains(it))
        };
        let Some(factor) = old.map(|old| largest(old) / largest(new)).or_else(by_hit_box) else { continue };
        let Prop { parts, size, lift, .. } = Arc::make_mut(prop);
        parts.iter_mut().filter(|part| shows(part)).for_each(|part| grow(part, factor));
        if let [only] = &mut parts[..] {
            let (bounds, millimetres) =
                (new.transformed(only.transform()), |it: DVec3| tidy_vector((it * 1e3).round() / 1e3));
            only.at = millimetres(only.at + DVec3::Y * *lift - bounds.centre().with_y(bounds.min.y));
            *size = millimetres(bounds.size()).max(DVec3::splat(0.01));
        }
        count += 1;
    }
    let Some(old) = old else { return count };
    // A road piece must go on reaching its anchors, however tall the new one is.
    let across = |bounds: Bounds| bounds.size().with_y(0.0).max_element();
    for chunk in project.chunks.values_mut().filter(|chunk| chunk.parts.iter().any(shows)) {
        Arc::make_mut(chunk)
            .parts
            .iter_mut()
            .filter(|part| shows(part))
            .for_each(|part| grow(part, across(old) / across(new)));
        count += 1;
    }
    count
}

/// Files move together, so the other missing ones are also looked for beside a chosen file.
pub fn find(project: &Project, assets: &AssetStore, chosen: &Path, replaced: Option<AssetPath>) -> Found {
    let folder = if replaced.is_some() { chosen.parent().unwrap_or(chosen) } else { chosen };
    let mut found = Found::default();
    let bounds = |path: &AssetPath| assets.model(path).ok()?.bounds;
    found.swapped =
        replaced.as_ref().and_then(|old| Some((old.clone(), bounds(old), bounds(&assets.path_for(chosen))?)));
    found.new_paths.extend(replaced.map(|old| (old, assets.path_for(chosen))));
    let mut missing: IndexSet<&AssetPath> = project.asset_paths().collect();
    missing.retain(|path| !found.new_paths.contains_key(*path) && assets.locate(path).find().is_none());
    let candidates = if missing.is_empty() { Vec::new() } else { files_below(folder) };
    for old in missing {
        match best_match(Path::new(old.as_str()), &candidates) {
            Some(file) => drop(found.new_paths.insert(old.clone(), assets.path_for(file))),
            None => found.still_missing += 1,
        }
    }
    found
}

/// Of the files with that name, the one whose folders are most like the old ones.
fn best_match<'a>(old: &Path, candidates: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let shared =
        |file: &Path| old.iter().rev().zip(file.iter().rev()).take_while(|(a, b)| folded(a) == folded(b)).count();
    candidates
        .iter()
        .filter(|file| shared(file) > 0)
        .min_by_key(|file| (usize::MAX - shared(file), file.iter().count()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::models::fixtures::put;

    #[test]
    fn a_model_of_another_size_is_scaled_to_the_old_one_and_gets_its_own_hit_box() {
        let folder = tempfile::tempdir().unwrap();
        put(folder.path(), "old.obj", "v 0 0 0\nv 2 0 0\nv 0 1 1\nf 1 2 3");
        let new = put(folder.path(), "new.obj", "v 0 -50 0\nv 200 -50 0\nv 0 100 40\nf 1 2 3");
        let text = r#"(version: 1, props: {"car": (kind: Obstacle, size: (2, 1, 1), parts: [(shape: Model(path: "old.obj"))])})"#;
        let mut project = chunkwright_core::file::read(text.as_bytes()).unwrap();
        let found = find(&project, &AssetStore::in_folder(folder.path()), &new, Some("old.obj".into()));
        assert_eq!(found.apply(&mut project), 1);
        let car = project.props.get("car").unwrap();
        assert_eq!((car.size, car.parts[0].scale.x, car.parts[0].at.y), (DVec3::new(2.0, 1.5, 0.4), 0.01, 0.5));
    }

    #[test]
    fn missing_files_of_one_name_are_told_apart_by_their_folders() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["moved/snow/Tree.obj", "moved/sand/tree.obj", "moved/here.obj", "here.obj"] {
            put(folder.path(), name, "");
        }
        let parts = ["old/sand/tree.obj", "old/snow/tree.obj", "here.obj", "lost.obj"];
        let parts = parts.map(|path| format!("(shape: Model(path: {path:?}))")).join(",");
        let text = format!("(version: 1, chunks: {{\"a\": (parts: [{parts}])}})");
        let project = chunkwright_core::file::read(text.as_bytes()).unwrap();
        let found = find(&project, &AssetStore::in_folder(folder.path()), &folder.path().join("moved"), None);
        let pairs = [("old/sand/tree.obj", "moved/sand/tree.obj"), ("old/snow/tree.obj", "moved/snow/Tree.obj")];
        assert_eq!(
            found,
            Found {
                new_paths: pairs.map(|(old, new)| (old.into(), new.into())).into(),
                still_missing: 1,
                swapped: None
            }
        );
    }
}
