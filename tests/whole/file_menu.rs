//! New, open, save and export, through the menus and their dialogs.

use std::fs;
use std::path::Path;
use std::sync::{Mutex, mpsc};

use chunkwright::storage;
use chunkwright::tasks::Job;
use chunkwright::workbench::{Command, FileKind, FileRequest};
use egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};

use crate::support::Editor;

fn edited_and_saved(preset: &str, file: &Path) -> Editor {
    let mut editor = Editor::open(preset);
    editor.fill("Despawn behind", "45");
    editor.press(Modifiers::COMMAND, Key::S);
    editor.choose_path(file);
    editor
}

fn despawn_distance(file: &Path) -> f64 {
    storage::open(file).unwrap().project.run.despawn_distance
}

#[test]
fn the_first_save_of_a_preset_writes_its_art_which_undo_still_finds() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = edited_and_saved("runner", &folder.path().join("mine"));
    assert_eq!(despawn_distance(&folder.path().join("mine.ron")), 45.0);
    assert_eq!(editor.state().title(), "mine.ron — Chunkwright");
    editor.command(Command::Undo);
    assert_eq!(editor.state().title(), "mine.ron* — Chunkwright");
    let project = editor.project();
    assert!(
        project.asset_paths().count() > 0
            && project.asset_paths().all(|path| folder.path().join(path.as_str()).is_file())
    );
}

#[test]
fn closing_asks_only_about_unsaved_changes_and_a_cancelled_save_keeps_them() {
    assert!(!Editor::open("blank").close());
    let mut editor = Editor::open("blank");
    editor.fill("Despawn behind", "45");
    assert!(editor.close() && editor.shows("Save your changes?"));
    editor.click("Save");
    editor.click("Cancel");
    assert!(editor.close());
    editor.click("Discard changes");
    assert!(!editor.close());
}

#[test]
fn a_new_project_waits_for_the_save_and_the_old_one_is_among_the_recent() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = edited_and_saved("blank", &folder.path().join("first.ron"));
    editor.fill("Despawn behind", "50");
    editor.press(Modifiers::COMMAND, Key::N);
    editor.click("blank");
    editor.click("Save");
    assert_eq!((editor.project().run.despawn_distance, editor.workbench().document.path()), (30.0, None));
    editor.click("File");
    editor.click("Open recent");
    editor.click("first.ron");
    assert_eq!(editor.project().run.despawn_distance, 50.0);
}

#[test]
fn a_file_that_cannot_be_read_says_where_and_leaves_the_project_open() {
    let folder = tempfile::tempdir().unwrap();
    let broken = folder.path().join("broken.ron");
    fs::write(&broken, "(version: 1,\n nmae: \"x\")").unwrap();
    let mut editor = Editor::open("blank");
    editor.drop_files(&[&broken]);
    assert!(editor.shows("broken.ron was not opened") && editor.shows("line 2"));
    assert_eq!(editor.project().name, "Blank");
}

#[test]
fn a_draft_with_an_error_is_saved_but_not_exported() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("draft.ron");
    let mut editor = edited_and_saved("blank", &file);
    editor
        .workbench()
        .document
        .edit("Break", |project| project.registry.values_mut().for_each(|entry| entry.chunk = "gone".into()));
    editor.command(Command::Save);
    assert!(fs::read_to_string(&file).unwrap().contains("gone"));
    editor.command(Command::Export);
    assert!(editor.shows("cannot be exported") && !editor.workbench().dialogs.is_open());

    editor.command(Command::Undo);
    editor.command(Command::Export);
    editor.type_line("");
    let export = fs::read(folder.path().join("draft-export.ron")).unwrap();
    assert_eq!(chunkwright_core::registry::Registry::from_bytes(&export).unwrap().project().run.despawn_distance, 45.0);
}

#[test]
fn a_change_by_another_program_is_reloaded_as_a_step_and_never_overwritten_unseen() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("shared.ron");
    let change = |from: &str, to: &str| fs::write(&file, fs::read_to_string(&file).unwrap().replace(from, to)).unwrap();
    let mut editor = edited_and_saved("blank", &file);
    change("45", "46");
    editor.event(egui::Event::WindowFocused(true));
    editor.settle();
    assert_eq!(editor.project().run.despawn_distance, 46.0);
    editor.command(Command::Undo);
    change("46", "47");
    editor.command(Command::Save);
    assert_eq!(despawn_distance(&file), 47.0);
    editor.click("Overwrite");
    assert_eq!(despawn_distance(&file), 45.0);
}

#[test]
fn a_save_holds_what_was_there_when_it_began_and_later_edits_still_count_as_unsaved() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("long.ron");
    let mut editor = edited_and_saved("blank", &file);
    // Long enough for the save to outlast its frame.
    editor.workbench().document.edit("Notes", |project| project.notes = "long ".repeat(400_000));
    editor.workbench().commands.send(Command::Save);
    editor.step();
    editor.workbench().document.edit("Later", |project| project.run.despawn_distance = 50.0);
    assert!(editor.close() && editor.shows("Save your changes?"));
    let saved = storage::open(&file).unwrap().project;
    assert_eq!((saved.notes.len(), saved.run.despawn_distance), (2_000_000, 45.0));
    editor.click("Save");
    assert_eq!(despawn_distance(&file), 50.0);
}

#[test]
fn quitting_waits_for_every_file_that_is_being_written() {
    let folder = tempfile::tempdir().unwrap();
    let (mut editor, files) = (Editor::open("blank"), ["a.csv", "b.csv"].map(|name| folder.path().join(name)));
    let (go_on, gate) = mpsc::channel();
    let gate = std::sync::Arc::new(Mutex::new(gate));
    for file in &files {
        let gate = gate.clone();
        editor.workbench().export(FileRequest::new("Slowly", FileKind::Save).start(file), move |guard, path| {
            gate.lock().unwrap().recv().unwrap();
            guard.admit(path)?.write(b"whole").map(|()| "Done".to_owned().into())
        });
        editor.run_steps(4);
        editor.key_press(Key::Enter);
        editor.run_steps(4);
    }
    let was_told =
        |editor: &Editor, command| editor.output().viewport_output[&ViewportId::ROOT].commands.contains(&command);
    editor.input_mut().viewports.get_mut(&ViewportId::ROOT).unwrap().events.push(ViewportEvent::Close);
    editor.step();
    assert!(was_told(&editor, ViewportCommand::CancelClose));
    editor.until(|editor| editor.shows("a.csv, then closing"));
    files.iter().for_each(|_| go_on.send(()).unwrap());
    editor.until(|editor| was_told(editor, ViewportCommand::Close));
    assert_eq!(files.map(|file| fs::read(file).unwrap()), [b"whole"; 2]);
}

#[test]
fn a_panic_in_the_background_is_shown_and_the_queue_of_files_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let (mut editor, mut job) = (Editor::open("blank"), Job::<()>::default());
    job.start(&editor.workbench().waker, |_| panic!("in a job"));
    editor.until(|editor| editor.shows("stopped some background work: in a job"));
    editor.workbench().export(FileRequest::new("Badly", FileKind::Save), |_, _| panic!("in a {}", "writer"));
    editor.settle();
    editor.choose_path(&folder.path().join("a.csv"));
    assert!(editor.shows("Writing a.csv did not finish") && editor.shows("in a writer"));
    editor.command(Command::Save);
    editor.choose_path(&folder.path().join("a.ron"));
    assert!(folder.path().join("a.ron").exists());
}

#[test]
fn the_file_browser_has_the_keyboard_however_it_was_opened_and_whatever_was_clicked() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = Editor::open("blank");
    let ways: [&[&str]; 4] = [
        &["File", "Save as…"],
        &["Despawn behind", "File", "Save as…", "Up one folder"],
        &["Export for a game…", "As one file…"],
        &["File", "Bake a scene as GLB…", "Bake…"],
    ];
    for (round, clicks) in ways.iter().chain(&ways).enumerate() {
        clicks.iter().for_each(|name| editor.click(name));
        editor.key_press_modifiers(Modifiers::COMMAND, Key::A);
        editor.type_line(folder.path().join(format!("{round}/file")).to_str().unwrap());
        assert!(folder.path().join(round.to_string()).is_dir(), "{clicks:?} in round {round}");
    }
}

#[test]
fn keys_are_shown_as_they_are_printed_on_the_keyboard() {
    let editor = Editor::open("blank");
    assert_eq!(Command::SmallerBrush.shortcut_text(&editor.ctx), "[");
    assert_eq!(Command::SmallerInterface.shortcut_text(&editor.ctx), "Ctrl+-");
    assert_eq!(Command::SaveAs.shortcut_text(&editor.ctx), "Ctrl+Shift+S");
}
