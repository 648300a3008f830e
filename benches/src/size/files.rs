//! Opening, checking, saving and exporting, which should grow no faster than the size.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use chunkwright::export::{self, Guard, OtherProjects};
use chunkwright::models::AssetStore;
use chunkwright::storage;
use chunkwright_core::check::Checker;
use chunkwright_core::registry::Registry;

use super::project::{Size, deeply_nested};
use super::{Projects, compare};
use crate::contest::quickest;

const STEPS: [&str; 4] = ["open", "check", "save", "export"];
const ROUNDS: usize = 3;

pub fn run(projects: &Projects) {
    let mut best = [[f64::INFINITY; 2]; STEPS.len()];
    for round in 0..ROUNDS {
        for (which, (path, size)) in projects.iter().zip([Size::SMALL, Size::LARGE]).enumerate() {
            for (best, seconds) in best.iter_mut().zip(steps(path, size, round)) {
                best[which] = best[which].min(seconds);
            }
        }
    }
    println!("the large project's file: {:.1} MB", fs::metadata(&projects[1]).unwrap().len() as f64 / 1e6);
    STEPS.into_iter().zip(best).for_each(|(step, seconds)| compare(step, seconds, 10.0));
}

/// The seconds of each step. Checking includes reading the models.
fn steps(path: &Path, size: Size, round: usize) -> [f64; STEPS.len()] {
    let (opened, open) = timed(|| storage::open_file(path).unwrap());
    let (mut project, mut file) = (opened.project, opened.file.unwrap());
    assert_eq!(project.chunks.values().map(|chunk| chunk.parts.len()).sum::<usize>(), size.parts());

    project.notes = format!("Round {round}");
    let (project, mut checker) = (Arc::new(project), Checker::default());
    let (report, check) = timed(|| checker.check(&project, &opened.assets));
    assert_eq!(report.problems, []);

    let (_, save) = timed(|| storage::save(&project, &mut file).unwrap());
    let out = path.with_file_name(format!("export-{round}")).join("game.ron");
    let registry = report.registry.unwrap();
    let (_, export) = timed(|| {
        let guard = Guard::new(&project, &opened.assets, Some(file.path()), OtherProjects::Keep);
        export::registry::write(&guard, &registry.export(), &opened.assets, &out).unwrap()
    });
    if round == 0 {
        assert_eq!(storage::open_file(path).unwrap().project, *project);
        assert_eq!(chunkwright::models::files_below(&out.with_file_name("game_assets")).len(), size.models());
        assert_eq!(Registry::from_bytes(&fs::read(out).unwrap()).unwrap().project().chunks.len(), size.0);
    }
    [open, check, save, export]
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}

pub fn nesting() {
    let (project, assets) = (Arc::new(deeply_nested()), AssetStore::default());
    let [seconds] = quickest(2, [&mut || assert!(Checker::default().check(&project, &assets).registry.is_some())]);
    println!("checking one chunk of 500,000 nested parts: {seconds:.2} s");
}
