//! Exporting to a game, the live link, and repro codes that come back from one.

use std::fs;
use std::path::Path;

use chunkwright::workbench::{Command, Destination, WorkspaceId};
use chunkwright_core::analysis::ReproCode;
use chunkwright_core::project::Engine;
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Program, Track};

use crate::support::Editor;

const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/engines.ron");

fn speed_in(file: &Path) -> Option<f64> {
    Some(Registry::from_bytes(&fs::read(file).ok()?).ok()?.project().runner.max_speed)
}

#[test]
fn the_dialog_writes_for_an_engine_remembers_it_and_keeps_it_up_to_date() {
    let folder = tempfile::tempdir().unwrap();
    let (project, track) = (folder.path().join("a.ron"), folder.path().join("game/public/chunkwright/track.json"));
    fs::copy(PROJECT, &project).unwrap();
    let mut editor = Editor::open(&project);
    editor.command(Command::ExportToGame);
    editor.click("Web");
    editor.click("Choose the game's folder");
    editor.choose_path(&folder.path().join("game"));
    editor.click("Keep up to date");
    editor.click("Export");
    editor.until(|_| track.is_file());
    assert!(track.with_file_name("meshes/chunks/road.glb").is_file() && editor.shows("Live link: Web"));
    assert!(Registry::from_bytes(&fs::read(&track).unwrap()).unwrap().project().game.is_none());

    editor.workbench().document.edit("Break", |project| project.runner.max_speed = -1.0);
    editor.settle();
    assert!(speed_in(&track).is_some_and(|speed| speed > 0.0));
    editor.workbench().document.edit("Mend", |project| project.runner.max_speed = 33.0);
    editor.until(|_| speed_in(&track) == Some(33.0));

    editor.command(Command::SaveAs);
    editor.choose_path(&folder.path().join("elsewhere/b.ron"));
    editor.until(|editor| editor.project().game.as_ref().unwrap().folder == "../game");
    editor.settle();
    fs::remove_dir_all(folder.path().join("game")).unwrap();
    let mut editor = Editor::open(folder.path().join("elsewhere/b.ron"));
    assert!(editor.project().game.as_ref().unwrap().engine == Engine::Web && !editor.shows("was not updated"));
    editor.workbench().document.edit("Slow", |project| project.runner.max_speed = 30.0);
    editor.until(|editor| editor.shows("The game was not updated"));
    assert!(!track.exists());
}

#[test]
fn the_command_line_writes_where_each_package_looks() {
    let folder = tempfile::tempdir().unwrap();
    for (engine, file) in [
        ("godot", "chunkwright/meshes/props/coin.glb"),
        ("unity", "Assets/Chunkwright/track.json"),
        ("web", "public/chunkwright/meshes/meshes.json"),
        ("bevy", "assets/track.ron"),
    ] {
        let mut export = assert_cmd::Command::new(env!("CARGO_BIN_EXE_chunkwright"));
        export.args(["export", PROJECT, "--engine", engine, "--out"]).arg(folder.path().join(engine));
        export.assert().success();
        assert!(folder.path().join(engine).join(file).is_file(), "{engine}");
    }
}

#[test]
fn the_code_of_a_steered_run_opens_on_what_the_player_saw() {
    let mut editor = Editor::open(PROJECT);
    let registry = editor.workbench().registry().unwrap().clone();
    let mut track = Track::new(registry.clone(), 3);
    track.load(Program::named(&registry, "short").unwrap().at_head_start(), |_| {});
    track.start(|_| {}).unwrap();
    track.switch_to(Program::default());
    track.request("walled").unwrap();
    track.advance_to(365.0, |_| {}).unwrap();
    editor.workbench().go_to(Destination::Workspace(WorkspaceId::Analysis));
    editor.settle();
    editor.fill("Repro code to open", &ReproCode::of(&track).unwrap().to_string());
    let underfoot = |editor: &mut Editor| editor.workbench().preview.underfoot().map(|it| (it.chunk(), it.start()));
    editor.until(|editor| underfoot(editor) == registry.find_chunk("walled").map(|walled| (walled, 360.0)));
    assert!(!editor.shows("The registry has changed"));
    editor.workbench().preview.forget_script();
    editor.until(|editor| underfoot(editor) == registry.find_chunk("road").map(|road| (road, 360.0)));
}
