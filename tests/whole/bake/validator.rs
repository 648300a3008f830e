//! Khronos's validator, on everything that is written.

use std::path::Path;
use std::process::Command;

use chunkwright::models::{MODEL_EXTENSIONS, files_below, has_extension};
use chunkwright::storage::{open_preset, preset_names};
use tempfile::tempdir;

use super::meshes::export;
use super::{ODD, bake, put};
use crate::support::sample;

/// Prints each error and warning, and then how many files it has read.
const SCRIPT: &str = "
    const [validator, fs, files] = [require('gltf-validator'), require('fs'), process.argv.slice(1)];
    (async () => {
        for (const file of files) {
            const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), {maxIssues: 0, externalResourceFunction: async (uri) =>
                new Uint8Array(fs.readFileSync(require('path').join(file, '..', decodeURIComponent(uri))))});
            const faults = report.issues.messages.filter((message) => message.severity < 2);
            faults.slice(0, 5).forEach((fault) => console.log(file, fault.code, fault.pointer, fault.message));
        }
        console.log(files.length);
    })();";

fn validate_all_in(folder: &Path) {
    let files: Vec<_> = files_below(folder).into_iter().filter(|file| has_extension(file, &["glb"])).collect();
    let output = Command::new("node").args(["-e", SCRIPT]).args(&files).output().expect("install Node.js");
    let (report, complaint) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(!files.is_empty() && report.trim() == files.len().to_string(), "{report}{complaint}");
}

fn export_meshes(project: &str, name: &str, folder: &Path) {
    let scratch = tempdir().unwrap();
    export(project, scratch.path()).success();
    std::fs::rename(scratch.path().join("meshes"), folder.join(name)).unwrap();
}

#[test]
#[ignore = "needs Node.js, with gltf-validator in NODE_PATH"]
fn the_validator_finds_no_fault_in_what_is_written_of_real_art() {
    let (folder, project) = (tempdir().unwrap(), crate::art::art("showroom.ron"));
    let [out, meshes] = ["game.ron", "meshes"].map(|name| folder.path().join(name));
    let [project, out, meshes] = [&project, &out, &meshes].map(|path| path.to_str().unwrap());
    bake(folder.path(), "art", &[project, "--distance", "50"]);
    crate::support::chunkwright(&["export", project, "--out", out, "--meshes", meshes, "--share-images"]).success();
    validate_all_in(folder.path());
}

#[test]
#[ignore = "needs Node.js, with gltf-validator in NODE_PATH"]
fn the_validator_finds_no_fault_in_any_preset() {
    let folder = tempdir().unwrap();
    let (folder, odd) = (folder.path(), put(folder.path(), "odd.ron", ODD));
    bake(folder, "odd", &[&odd, "--distance", "200"]);
    bake(folder, "empty", &[&odd, "--distance", "0"]);
    export_meshes(&odd, "odd", folder);
    for preset in preset_names() {
        let project = open_preset(preset).unwrap().project;
        let level = project.levels.keys().next().map_or("", |id| id.as_str());
        let subjects: [(bool, &str, &[&str]); 4] = [
            (!project.registry.is_empty(), "run", &["--distance", "1000", "--reach", "1"]),
            (!project.levels.is_empty(), "level", &["--level", level]),
            (!project.tile_sets.is_empty(), "tiles", &["--tiles"]),
            (project.terrain.enabled, "terrain", &["--terrain", "--reach", "1"]),
        ];
        for (_, name, flags) in subjects.into_iter().filter(|(is_there, ..)| *is_there) {
            bake(folder, &format!("{preset}-{name}"), &[&[preset], flags].concat());
        }
        export_meshes(preset, preset, folder);
    }
    validate_all_in(folder);
}

#[test]
#[ignore = "needs the public samples, and Node.js with gltf-validator in NODE_PATH"]
fn the_validator_finds_no_fault_in_a_run_of_all_sample_models() {
    let folder = tempdir().unwrap();
    let models = files_below(&sample("")).into_iter().filter(|file| has_extension(file, MODEL_EXTENSIONS));
    let part = |model: std::path::PathBuf| {
        let shape = format!("shape: Model(path: {:?}), solid: false", model.to_str().unwrap());
        format!("({shape}, yaw: 30), ({shape}, scale: (-1, 2, 1), color: \"#ff000080\"),")
    };
    let parts: String = models.map(part).collect();
    assert!(parts.contains("kenney-city") && parts.contains(".obj"));
    let text = format!(
        r#"(version: 1, registry: {{"road": (chunk: "road", safe: true)}}, chunks: {{"all": (parts: [{parts}]),
            "road": (exits: [(at: (0, 0, 20))], parts: [{parts} (shape: Chunk(id: "all"), scale: (3, 1, 1))])}})"#
    );
    let project = put(folder.path(), "kits.ron", &text);
    bake(folder.path(), "kits", &[&project, "--distance", "100"]);
    export_meshes(&project, "meshes", folder.path());
    validate_all_in(folder.path());
}
