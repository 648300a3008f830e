//! Importing models by drop and by dialog, relinking them, and `chunkwright model`.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;
use chunkwright::workbench::{Command, WorkspaceId};
use chunkwright_core::project::Kind;
use egui::{Key, Modifiers};
use glam::DVec3;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::Editor;

/// An OBJ file of level rectangles, each as `[x0, x1, z0, z1, y]`.
pub fn put_model(folder: &Path, name: &str, rectangles: &[[f64; 5]]) -> PathBuf {
    let face = |[x0, x1, z0, z1, y]: &[f64; 5]| {
        format!("v {x0} {y} {z0}\nv {x0} {y} {z1}\nv {x1} {y} {z1}\nv {x1} {y} {z0}\nf -4 -3 -2 -1\n")
    };
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(name), rectangles.iter().map(face).collect::<String>()).unwrap();
    folder.join(name)
}

/// A road 0.7 wide between two pavements.
pub const STREET: &[[f64; 5]] =
    &[[-0.35, 0.35, -0.5, 0.5, 0.0], [-0.5, -0.35, -0.5, 0.5, 0.05], [0.35, 0.5, -0.5, 0.5, 0.05]];
const HOUSE: &[[f64; 5]] = &[[-0.5, 0.5, -0.5, 0.5, 0.05], [-0.4, 0.4, -0.4, 0.4, 1.0]];
const POST: &[[f64; 5]] = &[[2.0, 2.5, 0.0, 0.25, -1.0], [2.0, 2.5, 0.0, 0.25, 0.5]];

pub fn wait_for(editor: &mut Editor, text: &str) {
    editor.until(|editor| editor.shows(text));
    editor.settle();
}

#[test]
fn a_dropped_kit_becomes_the_run_in_one_click_and_one_undo_step() {
    let folder = tempdir().unwrap();
    put_model(folder.path(), "street.obj", STREET);
    put_model(folder.path(), "house.obj", HOUSE);
    fs::write(folder.path().join("broken.glb"), "glTF").unwrap();
    let mut editor = Editor::open("blank");
    let blank = editor.project();
    editor.drop_files(&[folder.path()]);
    wait_for(&mut editor, "Import 2 models");
    assert!(editor.shows("broken.glb cannot be read"));
    editor.click("Import");
    let project = editor.project();
    assert!(project.registry.values().all(|entry| entry.chunk.as_str().starts_with("street")));
    assert_eq!(project.chunks.get("street").unwrap().exits[0].at, DVec3::Z * 5.0);
    assert_eq!(project.props.get("house").unwrap().kind, Kind::Scenery);
    assert_eq!(editor.state().open_workspace(), WorkspaceId::Run);
    editor.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(editor.project(), blank);
}

#[test]
fn a_model_chosen_in_the_dialog_becomes_a_prop_with_a_fitted_hit_box() {
    let folder = tempdir().unwrap();
    let mut editor = Editor::open("blank");
    editor.command(Command::ImportModels);
    editor.choose_path(&put_model(folder.path(), "post.obj", POST));
    wait_for(&mut editor, "Import post");
    editor.fill("Scale", "2");
    editor.click("Enemy");
    editor.press(Modifiers::NONE, Key::Enter);
    let post = editor.project().props.get("post").cloned().unwrap();
    assert_eq!((post.kind, post.size), (Kind::Enemy, DVec3::new(1.0, 3.0, 0.5)));
}

#[test]
fn a_cancelled_or_unreadable_import_changes_nothing() {
    let folder = tempdir().unwrap();
    let mut editor = Editor::open("blank");
    editor.drop_files(&[folder.path()]);
    wait_for(&mut editor, "no glTF, GLB, FBX or OBJ file");
    editor.drop_files(&[&put_model(folder.path(), "street.obj", STREET)]);
    wait_for(&mut editor, "Import street");
    editor.press(Modifiers::NONE, Key::Escape);
    assert!(!editor.shows("Import street") && !editor.workbench().document.is_dirty());
}

#[test]
fn the_model_command_gives_triangles_box_and_anchors_or_names_the_fault() {
    let folder = tempdir().unwrap();
    let street = put_model(folder.path(), "street.obj", STREET);
    let output = cargo_bin_cmd!("chunkwright").arg("model").arg(&street).arg("--json").unwrap();
    let found: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&found["triangles"], &found["max"]), (&json!(6), &json!([0.5, 0.05, 0.5])));
    assert_eq!(found["anchors"], json!([[0.0, 0.0, -0.5], [0.0, 0.0, 0.5]]));
    let output = cargo_bin_cmd!("chunkwright").args(["model", "gone.glb"]).current_dir(&folder).output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("gone.glb"));
}

#[test]
fn a_model_becomes_a_part_of_the_open_chunk_whose_anchors_then_take_one_click() {
    let folder = tempdir().unwrap();
    let mut editor = Editor::open("blank");
    editor.click("Chunks");
    editor.drop_files(&[&put_model(folder.path(), "street.obj", STREET)]);
    wait_for(&mut editor, "Import street");
    editor.fill("Scale", "12");
    editor.click("Part of “straight”");
    editor.click("Import");
    editor.press(Modifiers::NONE, Key::Escape);
    wait_for(&mut editor, "Go straight");
    editor.click("Go straight");
    let chunk = editor.project().chunks.get("straight").cloned().unwrap();
    assert_eq!((chunk.parts.len(), chunk.entry.at, chunk.exits[0].at), (2, DVec3::Z * 4.0, DVec3::Z * 16.0));
}

#[test]
fn relinking_one_missing_model_finds_the_others_beside_it() {
    let folder = tempdir().unwrap();
    let parts = r#"(shape: Model(path: "old/lane.obj")), (shape: Model(path: "old/house.obj"))"#;
    fs::write(folder.path().join("a.ron"), format!("(version: 1, chunks: {{\"a\": (parts: [{parts}])}})")).unwrap();
    put_model(&folder.path().join("new"), "house.obj", HOUSE);
    put_model(&folder.path().join("new"), "post.obj", POST);
    let mut editor = Editor::open(folder.path().join("a.ron"));
    editor.click("Chunks");
    editor.click("Assets");
    wait_for(&mut editor, "lane.obj");
    editor.click("lane.obj");
    editor.click("Relink…");
    editor.choose_path(&put_model(&folder.path().join("new"), "street.obj", STREET));
    wait_for(&mut editor, "post.obj");
    let project = editor.project();
    assert!(project.asset_paths().map(|path| path.as_str()).eq(["new/street.obj", "new/house.obj"]));
    editor.click("unused");
    assert!(editor.shows("post.obj") && !editor.names().contains(&"street.obj".into()));
}

#[test]
fn a_model_dragged_from_the_assets_tab_becomes_a_part_at_the_scale_of_its_kit() {
    let folder = tempdir().unwrap();
    put_model(folder.path(), "house.obj", HOUSE);
    let mut editor = Editor::open("blank");
    editor.click("Chunks");
    editor.drop_files(&[&put_model(folder.path(), "street.obj", STREET)]);
    wait_for(&mut editor, "Import street");
    editor.fill("Scale", "12");
    editor.click("Part of “straight”");
    editor.click("Import");
    editor.click("Assets");
    wait_for(&mut editor, "house.obj");
    let before = editor.project();
    let (tile, place) = (editor.rect("house.obj").center(), editor.rect("Marker of exit 0").center());
    editor.drag(tile, place);
    let part = editor.project().chunks.get("straight").unwrap().parts[2].clone();
    assert!(part.asset_paths().any(|path| path.as_str().ends_with("house.obj")));
    assert_eq!((part.scale, part.at.z), (DVec3::splat(12.0), 20.0));
    editor.command(Command::Undo);
    assert_eq!(editor.project(), before);
}
