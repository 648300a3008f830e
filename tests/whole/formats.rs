//! What an earlier release stored opens whole, and generates what it did then. Nothing in `tests/formats` ever changes.

#[path = "../../core/tests/whole/fingerprint.rs"]
mod fingerprint;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chunkwright::storage::open_file;
use chunkwright_core::analysis::ReproCode;
use chunkwright_core::check::Checker;
use chunkwright_core::file;
use chunkwright_core::registry::Registry;
use chunkwright_core::track::Track;

const HASHES: &str = include_str!("../formats/v1/hashes.tsv");

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/v1").join(name)
}

fn bytes(name: &str) -> Vec<u8> {
    fs::read(fixture(name)).unwrap()
}

fn project(preset: &str) -> String {
    format!("projects/{preset}/{preset}.ron")
}

fn temple() -> Arc<Registry> {
    Registry::from_bytes(&bytes("exports/temple.ron")).unwrap()
}

fn assert_hashes(pinned: &str, export: impl Fn(&str) -> Vec<u8>) {
    let found = fingerprint::rows(pinned, export);
    assert!(!pinned.is_empty() && found.lines().eq(pinned.lines()), "the results are now:\n{found}");
}

/// The texts and numbers in RON, whatever its layout and however its fields are named and ordered.
fn values(ron: &str) -> Vec<String> {
    let numbers = |code: &str| -> Vec<String> {
        let words = code.split(|letter: char| letter.is_whitespace() || "()[]{},:".contains(letter));
        words.filter_map(|word| word.parse::<f64>().ok()).map(|number| number.to_string()).collect()
    };
    let unescaped = ron.replace("\\\"", "'");
    let pieces = unescaped.split('"').enumerate();
    pieces.flat_map(|(place, piece)| if place % 2 == 0 { numbers(piece) } else { vec![piece.to_owned()] }).collect()
}

#[test]
fn each_project_is_pinned_and_is_saved_again_with_nothing_lost() {
    let presets: BTreeSet<&str> = HASHES.lines().filter_map(|row| row.split([':', '\t']).next()).collect();
    assert_eq!(presets.len(), fs::read_dir(fixture("projects")).unwrap().count());
    for name in presets.into_iter().map(project) {
        let opened = open_file(&fixture(&name)).unwrap().project;
        let saved = file::to_ron(&opened);
        assert!(file::read(saved.as_bytes()).unwrap() == opened, "{name}");
        // A value that reading drops would be missing from both sides above.
        let mut kept = values(&saved);
        for value in values(&String::from_utf8(bytes(&name)).unwrap()) {
            let position = kept.iter().position(|other| *other == value);
            kept.remove(position.unwrap_or_else(|| panic!("{name} has lost {value}")));
        }
    }
}

#[test]
fn projects_generate_what_they_did() {
    assert_hashes(HASHES, |preset| {
        let opened = open_file(&fixture(&project(preset))).unwrap();
        let report = Checker::default().check(&Arc::new(opened.project), &opened.assets);
        assert!(report.problems.iter().all(|problem| !problem.is_error()), "{:?}", report.problems);
        file::to_ron(&report.registry.unwrap().export()).into_bytes()
    });
}

#[test]
fn exports_generate_what_they_did() {
    for extension in ["ron", "json"] {
        assert_hashes(HASHES, |preset| bytes(&format!("exports/{preset}.{extension}")));
    }
}

#[test]
fn a_saved_run_goes_on_as_one_that_never_stopped() {
    let mut resumed = Track::resume(temple(), &bytes("temple.save"), |_| {}).unwrap();
    assert_eq!((resumed.seed(), resumed.distance()), (7, 1_700.0));
    let mut unbroken = Track::new(temple(), 7);
    unbroken.start(|_| {}).unwrap();
    let [resumed, unbroken] = [&mut resumed, &mut unbroken].map(|track| {
        track.advance_to(5_000.0, |_| {}).unwrap();
        track.chunks().map(|chunk| (chunk.entry(), chunk.world_from_chunk(), chunk.spawns().len())).collect::<Vec<_>>()
    });
    assert_eq!(resumed, unbroken);
}

#[test]
fn a_repro_code_still_matches_its_registry() {
    let code: ReproCode = String::from_utf8(bytes("temple.repro")).unwrap().parse().unwrap();
    assert_eq!(code, ReproCode::new(&temple(), 7, 1_700.0, &[1, 0, 1]));
}
