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

/// Each format's folder, with its hashes.
const FORMATS: [(&str, &str); 2] =
    [("v1", include_str!("../formats/v1/hashes.tsv")), ("v2", include_str!("../formats/v2/hashes.tsv"))];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(name)
}

fn bytes(name: &str) -> Vec<u8> {
    fs::read(fixture(name)).unwrap()
}

fn project(format: &str, name: &str) -> String {
    format!("{format}/projects/{name}/{name}.ron")
}

fn registry(format: &str, name: &str) -> Arc<Registry> {
    Registry::from_bytes(&bytes(&format!("{format}/exports/{name}.ron"))).unwrap()
}

/// `export` is given a format and a project's name.
fn assert_hashes(export: impl Fn(&str, &str) -> Vec<u8>) {
    for (format, pinned) in FORMATS {
        let found = fingerprint::rows(pinned, |name| export(format, name));
        assert!(!pinned.is_empty() && found.lines().eq(pinned.lines()), "the results of {format} are now:\n{found}");
    }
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
    let projects = FORMATS.into_iter().flat_map(|(format, hashes)| {
        let names: BTreeSet<&str> = hashes.lines().filter_map(|row| row.split([':', '\t']).next()).collect();
        assert_eq!(names.len(), fs::read_dir(fixture(format).join("projects")).unwrap().count());
        names.into_iter().map(move |name| project(format, name))
    });
    for name in projects {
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
    assert_hashes(|format, name| {
        let opened = open_file(&fixture(&project(format, name))).unwrap();
        let report = Checker::default().check(&Arc::new(opened.project), &opened.assets);
        assert!(report.problems.iter().all(|problem| !problem.is_error()), "{:?}", report.problems);
        file::to_ron(&report.registry.unwrap().export()).into_bytes()
    });
}

#[test]
fn exports_generate_what_they_did() {
    for extension in ["ron", "json"] {
        assert_hashes(|format, name| bytes(&format!("{format}/exports/{name}.{extension}")));
    }
}

#[test]
fn a_saved_run_goes_on_as_one_that_never_stopped() {
    assert_resumes("v1", "temple");
    assert_resumes("v2", "variety");
    assert_resumes("v2", "world");
}

fn assert_resumes(format: &str, name: &str) {
    let mut resumed = Track::resume(registry(format, name), &bytes(&format!("{format}/{name}.save")), |_| {}).unwrap();
    assert_eq!((resumed.seed(), resumed.distance()), (7, 1_700.0));
    let mut unbroken = Track::new(registry(format, name), 7);
    unbroken.start(|_| {}).unwrap();
    let [resumed, unbroken] = [&mut resumed, &mut unbroken].map(|track| {
        track.advance_to(5_000.0, |_| {}).unwrap();
        track.chunks().map(|chunk| (chunk.entry(), chunk.world_from_chunk(), chunk.spawns().len())).collect::<Vec<_>>()
    });
    assert_eq!(resumed, unbroken);
}

#[test]
fn a_repro_code_still_matches_its_registry() {
    let code: ReproCode = String::from_utf8(bytes("v1/temple.repro")).unwrap().parse().unwrap();
    assert_eq!(code, ReproCode::new(&registry("v1", "temple"), 7, 1_700.0, &[1, 0, 1]));
}
