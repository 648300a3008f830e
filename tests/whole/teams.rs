//! Merging with git and in the window, sorted keys, and other keyboards.

use std::fs;
use std::path::Path;

use chunkwright::storage;
use chunkwright::workbench::{Command, CommandState};
use chunkwright_core::file;
use chunkwright_core::project::Project;
use egui::{Event, Key, Modifiers};
use serde_json::{Value, json};

use crate::support::{Editor, case, chunkwright, json_lines};

fn rewrite(path: &Path, change: impl FnOnce(&mut Project)) {
    let mut project = storage::open_file(path).unwrap().project;
    change(&mut project);
    fs::write(path, file::to_ron(&project)).unwrap();
}

fn add_chunk(project: &mut Project, name: &str) {
    let mut entry = project.registry.at(0).unwrap().1.clone();
    project.chunks.insert(name.into(), project.chunks.get(&entry.chunk).unwrap().clone());
    entry.chunk = name.into();
    project.registry.insert(name.into(), entry);
}

#[test]
#[ignore = "needs git"]
fn git_merges_two_additions_and_names_a_true_conflict() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my [best] game.ron");
    fs::rename(storage::new_from_preset("runner", folder.path()).unwrap(), &path).unwrap();
    let git = |arguments: &[&str]| {
        let identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
        let output = std::process::Command::new("git")
            .current_dir(folder.path())
            .args(identity)
            .args(arguments)
            .output()
            .unwrap();
        (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let commit = |change: &dyn Fn(&mut Project)| {
        rewrite(&path, change);
        assert!(git(&["add", "."]).0 && git(&["commit", "-m", "Edit"]).0);
    };
    git(&["init", "-b", "ours"]);
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_chunkwright"))
        .current_dir(folder.path())
        .arg("git-setup")
        .assert()
        .success();
    commit(&|_| {});
    git(&["checkout", "-b", "theirs"]);
    commit(&|project| add_chunk(project, "a"));
    git(&["branch", "first"]);
    commit(&|project| project.bands[1].difficulty = 7.0);
    git(&["checkout", "ours"]);
    commit(&|project| add_chunk(project, "z"));
    assert!(git(&["merge", "--no-edit", "first"]).0);
    assert!(
        storage::open_file(&path)
            .unwrap()
            .project
            .registry
            .keys()
            .map(|id| id.as_str())
            .collect::<Vec<_>>()
            .ends_with(&["z", "a"])
    );
    assert!(git(&["diff", "HEAD~1"]).1.contains("chunks.a: added"));

    commit(&|project| project.bands[1].difficulty = 6.0);
    let (is_clean, said) = git(&["merge", "--no-edit", "theirs"]);
    assert!(!is_clean && said.contains("bands.1.difficulty: ours: 6.0; theirs: 7.0"), "{said}");
    assert_eq!(storage::open_file(&path).unwrap().project.bands[1].difficulty, 6.0);
}

#[test]
fn an_empty_side_is_refused_and_not_taken_for_deleting_everything() {
    let folder = tempfile::tempdir().unwrap();
    let [ours, theirs] = ["ours.ron", "theirs.ron"].map(|name| folder.path().join(name).display().to_string());
    fs::copy(case("weights"), &ours).unwrap();
    fs::write(&theirs, "").unwrap();
    chunkwright(&["merge", &case("weights"), &ours, &theirs]).code(1);
    assert_eq!(fs::read(ours).unwrap(), fs::read(case("weights")).unwrap());
}

#[test]
fn a_diff_says_whether_runs_differ() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new] = ["old.ron", "new.ron"].map(|name| folder.path().join(name));
    let diff = |change: fn(&mut Project)| {
        [&old, &new].into_iter().for_each(|copy| _ = fs::copy(case("weights"), copy).unwrap());
        rewrite(&new, change);
        json_lines(
            &chunkwright(&["diff", old.to_str().unwrap(), new.to_str().unwrap(), "--json"])
                .success()
                .get_output()
                .stdout,
        )
        .remove(0)
    };
    let noted = diff(|project| project.notes = "Later".into());
    assert_eq!(noted, json!({"changes": [{"item": "notes", "old": "", "new": "Later"}], "runs_differ": false}));
    assert_eq!(
        diff(|project| project.registry.values_mut().for_each(|entry| entry.weight += 1.0))["runs_differ"],
        true
    );
}

#[test]
fn the_window_merges_a_change_on_disk_and_asks_about_the_conflict() {
    let folder = tempfile::tempdir().unwrap();
    let path = storage::new_from_preset("runner", folder.path()).unwrap();
    let mut editor = Editor::open(&path);
    let edit = |project: &mut Project, name: &str, difficulty: f64| {
        add_chunk(project, name);
        project.bands[1].difficulty = difficulty;
    };
    editor.workbench().document.edit("Edit", |project| edit(project, "mine", 6.0));
    rewrite(&path, |project| edit(project, "theirs", 7.0));
    editor.until(|editor| editor.shows("Merging keeps the changes of both"));
    editor.click("Merge");
    editor.until(|editor| editor.shows("bands.1.difficulty"));
    for control in ["The file's: 7.0", "Merge"] {
        editor.click(control);
    }
    editor.until(|editor| editor.project().chunks.contains("theirs"));
    editor.command(Command::Save);
    editor.until(|editor| !editor.workbench().document.is_dirty());
    let saved = storage::open_file(&path).unwrap().project;
    assert!(saved.registry.contains("mine") && saved.registry.contains("theirs") && saved.bands[1].difficulty == 7.0);
}

#[test]
fn a_json_export_of_format_2_outlasts_sorted_keys() {
    let folder = tempfile::tempdir().unwrap();
    for (preset, command) in [("metro", &["run", "--distance", "3000", "--json"][..]), ("crypt", &["tiles", "--json"])]
    {
        let export = folder.path().join(format!("{preset}.json")).display().to_string();
        chunkwright(&["export", preset, "--out", &export]).success();
        let result = || chunkwright(&[command, &[&export]].concat()).success().get_output().stdout.clone();
        let (before, mut sorted) = (result(), serde_json::from_slice::<Value>(&fs::read(&export).unwrap()).unwrap());
        sorted.sort_all_objects();
        fs::write(&export, sorted.to_string()).unwrap();
        assert!(result() == before);
        sorted.as_object_mut().unwrap().remove("order");
        fs::write(&export, sorted.to_string()).unwrap();
        assert!(result() != before);
    }
}

/// A key that types one thing, in the place of another.
fn french(editor: &mut Editor, key: Key, place: Key) {
    for pressed in [true, false] {
        editor.event(Event::Key { key, physical_key: Some(place), pressed, repeat: false, modifiers: Modifiers::NONE });
        editor.settle();
    }
}

#[test]
fn digits_and_flying_go_by_place() {
    let mut editor = Editor::open("runner");
    let is_on = |editor: &mut Editor, command| editor.workbench().commands.state(command) == CommandState::Toggle(true);
    french(&mut editor, Key::Quote, Key::Num4);
    assert!(is_on(&mut editor, Command::RunMap));
    editor.click("Chunks");
    editor.command(Command::FlyCamera);
    editor.hover_at(editor.rect("3D view").center());
    editor.settle();
    french(&mut editor, Key::Z, Key::W);
    assert!(!is_on(&mut editor, Command::SeeThrough));
    french(&mut editor, Key::Z, Key::Z);
    assert!(is_on(&mut editor, Command::SeeThrough));
}

#[test]
fn a_shortcut_is_changed_on_the_sheet_which_shows_a_clash() {
    let mut editor = Editor::open("runner");
    editor.command(Command::Shortcuts);
    editor.click("Key for Map of the run: 4");
    editor.press(Modifiers::NONE, Key::G);
    assert!(editor.shows("Clashes with “Spawn and despawn gizmos”"));
    editor.click("Key for Map of the run: G");
    editor.press(Modifiers::SHIFT, Key::M);
    assert!(!editor.shows("Clashes with"));
    editor.click("Close");
    editor.press(Modifiers::NONE, Key::Num4);
    assert_eq!(editor.workbench().commands.state(Command::RunMap), CommandState::Toggle(false));
    editor.press(Modifiers::SHIFT, Key::M);
    assert_eq!(editor.workbench().commands.state(Command::RunMap), CommandState::Toggle(true));
}
