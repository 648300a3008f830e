//! Baking and exporting chunks from the File menu.

use std::fs;

use chunkwright::workbench::{Command, Destination};
use chunkwright_core::check::Item;
use tempfile::tempdir;

use super::{ODD, bake, nodes_with};
use crate::support::Editor;

fn bake_to(editor: &mut Editor, file: &std::path::Path, outcome: &str) {
    editor.click("Bake…");
    editor.choose_path(file);
    editor.until(|editor| editor.shows(outcome));
    editor.settle();
}

#[test]
fn the_dialog_writes_the_file_that_the_command_does() {
    let folder = tempdir().unwrap();
    let (mut editor, file) = (Editor::open("blank"), folder.path().join("dialog.glb"));
    editor.click("File");
    editor.click("Bake a scene as GLB…");
    editor.fill("Seed", "12");
    editor.fill("Distance", "90");
    bake_to(&mut editor, &file, "Baked to");
    let by_command = bake(folder.path(), "command", &["blank", "--seed", "12", "--distance", "90"]).0;
    assert!(fs::read(file).unwrap() == fs::read(by_command).unwrap());
    assert!(!editor.workbench().is_in_dialog() && !editor.workbench().document.is_dirty());
}

#[test]
fn the_dialog_bakes_levels_and_tiles_and_stays_open_after_a_refusal() {
    let folder = tempdir().unwrap();
    for (preset, tab, key) in [("rover", "A level", "chunk"), ("town", "A tile grid", "tile")] {
        let (mut editor, file) = (Editor::open(preset), folder.path().join(format!("{preset}.glb")));
        editor.command(Command::Bake);
        editor.click(tab);
        bake_to(&mut editor, &file, "Baked to");
        assert!(nodes_with(&file, key).len() > 3);
    }
    let mut editor = Editor::from_ron("(version: 1, terrain: (enabled: true, resolution: 64, radius: 1))");
    editor.command(Command::Bake);
    editor.fill("Reach", "64");
    bake_to(&mut editor, &folder.path().join("wide.glb"), "larger than 1 GiB");
    editor.fill("Reach", "0");
    bake_to(&mut editor, &folder.path().join("wide.glb"), "Baked to");
}

#[test]
fn the_dialog_starts_on_the_level_that_is_open() {
    let folder = tempdir().unwrap();
    let (mut editor, file) = (Editor::open("rover"), folder.path().join("dialog.glb"));
    editor.workbench().go_to(Destination::Item(Item::Level("crater-field".into()), None));
    editor.settle();
    editor.command(Command::Bake);
    bake_to(&mut editor, &file, "Baked to");
    let by_command = bake(folder.path(), "command", &["rover", "--level", "crater-field"]).0;
    assert!(fs::read(file).unwrap() == fs::read(by_command).unwrap());
}

#[test]
fn the_file_menu_exports_chunks() {
    let folder = tempdir().unwrap();
    let mut editor = Editor::from_ron(ODD);
    editor.command(Command::ExportMeshes);
    editor.choose_path(folder.path());
    editor.until(|editor| editor.shows("Wrote 5 GLB files"));
    assert_eq!(nodes_with(&folder.path().join("chunks/nul_.glb"), "socket").len(), 2);
}
