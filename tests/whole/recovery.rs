//! Work survives a crash, a failed save and other programs, and looking at it changes nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, UNIX_EPOCH};

use chunkwright::models::files_below;
use chunkwright::storage::{self, Backups};
use chunkwright::workbench::Command;
use egui::{Key, Modifiers};
use tempfile::{TempDir, tempdir};

use crate::support::{Editor, Window};

/// A data folder, and a project file in another folder.
fn folders() -> (TempDir, TempDir, PathBuf) {
    let (data, home) = (tempdir().unwrap(), tempdir().unwrap());
    let file = storage::new_from_preset("blank", &home.path().join("game")).unwrap();
    (data, home, file)
}

fn write_note(editor: &mut Editor, note: &str) {
    editor.workbench().document.edit("Note", |project| project.notes = note.into());
    editor.settle();
}

fn note_in(file: &Path) -> String {
    storage::open(file).unwrap().project.notes
}

fn notes_in(backups: &Backups) -> Vec<String> {
    backups.list().iter().map(|backup| note_in(&backup.path)).collect()
}

fn write_note_in(file: &Path, note: &str) {
    fs::write(file, format!("(version: 1, notes: {note:?})")).unwrap();
}

fn recovery_files(data: &Path) -> Vec<String> {
    let files = files_below(data).into_iter().filter(|file| file.ends_with("work.ron"));
    files.filter_map(|file| fs::read_to_string(file).ok()).collect()
}

fn is_kept(data: &Path, text: &str) -> bool {
    recovery_files(data).iter().any(|work| work.contains(text))
}

#[test]
fn an_edit_is_autosaved_without_another_frame_and_forgotten_once_saved() {
    let (data, _home, file) = folders();
    let mut editor = Editor::keeping_work_in(data.path(), &file);
    editor.command(Command::PlayPause);
    write_note(&mut editor, "precious");
    editor.until(|editor| !editor.ctx.has_requested_repaint());
    let started = Instant::now();
    while !is_kept(data.path(), "precious") {
        assert!(started.elapsed() < Duration::from_secs(120), "it was never autosaved");
        std::thread::sleep(Duration::from_millis(20));
    }
    editor.step();
    let wakers = editor.ctx.repaint_causes();
    assert!(wakers.iter().all(|cause| !Path::new(cause.file).ends_with("safety/mod.rs")), "{wakers:?}");
    assert_ne!(note_in(&file), "precious");
    editor.command(Command::Save);
    editor.until(|_| recovery_files(data.path()).is_empty());
}

#[test]
fn a_panic_writes_the_work_first() {
    let data = tempdir().unwrap();
    let mut editor = Editor::keeping_work_in(data.path(), "blank");
    write_note(&mut editor, "precious");
    assert!(std::thread::spawn(|| panic!("on purpose")).join().is_err());
    assert!(is_kept(data.path(), "precious"));
}

#[test]
fn a_project_with_no_file_is_recovered_with_its_art_also_after_a_second_crash() {
    let data = tempdir().unwrap();
    let mut editor = Editor::keeping_work_in(data.path(), "runner");
    write_note(&mut editor, "precious");
    let before = editor.project();
    for _ in 0..2 {
        drop(editor);
        editor = Editor::keeping_work_in(data.path(), "blank");
        editor.click("Recover");
        assert_eq!(editor.project(), before);
        assert!(editor.workbench().document.is_dirty() && editor.workbench().problems().count() == 0);
        assert_eq!(recovery_files(data.path()).len(), 1);
    }
}

#[test]
fn a_window_is_offered_only_the_work_of_windows_that_are_gone() {
    let data = tempdir().unwrap();
    let open = || Editor::keeping_work_in(data.path(), "blank");
    let (mut alive, mut gone) = (open(), open());
    write_note(&mut alive, "alive");
    write_note(&mut gone, "gone");
    drop(gone);
    alive.until(|_| recovery_files(data.path()).len() == 2);
    let mut next = open();
    assert_eq!(next.names().iter().filter(|name| *name == "Recover").count(), 1);
    assert!(!open().shows("Recover unsaved work?"), "one window at a time is asked");
    next.click("Later");
    next.command(Command::Recover);
    next.click("Discard");
    assert!(is_kept(data.path(), "\"alive\"") && recovery_files(data.path()).len() == 1);
    next.command(Command::RestoreBackup);
    next.click("Restore");
    assert_eq!(next.project().notes, "gone");
}

#[test]
fn changes_that_were_discarded_on_quitting_are_a_backup_and_not_offered() {
    let data = tempdir().unwrap();
    let mut editor = Editor::keeping_work_in(data.path(), "blank");
    write_note(&mut editor, "unwanted");
    editor.close();
    assert!(editor.shows("Restore a backup"));
    editor.click("Discard changes");
    drop(editor);
    assert!(recovery_files(data.path()).is_empty());
    assert_eq!(notes_in(&Backups::of_never_saved(data.path())), ["unwanted"]);
}

#[test]
fn recovered_work_that_a_reload_drops_is_a_backup_which_later_saves_leave() {
    let (data, _home, file) = folders();
    write_note(&mut Editor::keeping_work_in(data.path(), &file), "mine");
    write_note_in(&file, "theirs");
    let mut editor = Editor::keeping_work_in(data.path(), &file);
    editor.press(Modifiers::NONE, Key::Enter);
    editor.until(|editor| editor.shows("Reloading drops your unsaved changes"));
    editor.settle();
    editor.click("Reload");
    assert_eq!(editor.project().notes, "theirs");
    for save in 0..8 {
        write_note(&mut editor, &save.to_string());
        editor.command(Command::Save);
    }
    drop(editor);
    assert!(notes_in(&Backups::of(&file, data.path())).contains(&"mine".to_owned()));
}

#[test]
fn restoring_a_backup_keeps_the_unsaved_changes_that_it_replaces() {
    let (data, _home, file) = folders();
    let mut editor = Editor::keeping_work_in(data.path(), &file);
    write_note(&mut editor, "saved");
    editor.command(Command::Save);
    write_note(&mut editor, "unsaved");
    editor.command(Command::RestoreBackup);
    editor.click("Restore");
    assert_eq!(notes_in(&Backups::of(&file, data.path()))[0], "unsaved");
}

#[test]
fn discarding_asks_again_where_no_backup_can_be_kept() {
    let (_, _home, file) = folders();
    let mut editor = Editor::keeping_work_in(&file, &file);
    write_note(&mut editor, "precious");
    editor.close();
    editor.click("Discard changes");
    assert!(editor.shows("they are lost"));
    editor.click("Discard for good");
    assert!(!editor.close());
}

#[test]
fn the_notice_of_a_failed_save_goes_when_one_succeeds() {
    let (data, _home, file) = folders();
    let mut editor = Editor::keeping_work_in(data.path(), &file);
    write_note(&mut editor, "precious");
    fs::remove_dir_all(file.parent().unwrap()).unwrap();
    editor.command(Command::Save);
    assert!(editor.shows("its folder is gone"));
    fs::create_dir(file.parent().unwrap()).unwrap();
    editor.command(Command::Save);
    assert!(!editor.shows("its folder is gone") && note_in(&file) == "precious");
}

#[test]
fn recovered_work_does_not_overwrite_what_its_file_has_become_since() {
    let (data, _home, file) = folders();
    write_note(&mut Editor::keeping_work_in(data.path(), &file), "mine");
    write_note_in(&file, "theirs");
    let mut editor = Editor::keeping_work_in(data.path(), &file);
    editor.click("Recover");
    editor.until(|editor| editor.shows("The file has changed"));
    editor.settle();
    assert_eq!((editor.project().notes.as_str(), note_in(&file).as_str()), ("mine", "theirs"));
    editor.click("Overwrite");
    assert_eq!(note_in(&file), "mine");
    assert_eq!(note_in(&Backups::of(&file, data.path()).list()[0].path), "theirs");
}

#[test]
fn a_damaged_recovery_file_is_reported_and_kept() {
    let data = tempdir().unwrap();
    let folder = data.path().join("recovery/window-1");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("work.ron"), "(version: 1, notes: \"preci").unwrap();
    let mut editor = Editor::keeping_work_in(data.path(), "blank");
    editor.click("Recover");
    assert!(editor.shows("was not recovered") && is_kept(data.path(), "preci"));
}

#[test]
fn a_data_folder_that_cannot_be_written_is_reported_and_does_not_stop_a_save() {
    let (_, _home, file) = folders();
    let mut editor = Editor::keeping_work_in(&file, &file);
    write_note(&mut editor, "precious");
    editor.until(|editor| editor.shows("Autosave is not working"));
    editor.command(Command::Save);
    assert!(editor.shows("No backup was kept") && note_in(&file) == "precious");
    assert!(editor.shows("Autosave is not working"), "a save does not mend that");
}

#[test]
fn a_save_into_a_vanished_folder_says_so_and_keeps_the_work() {
    let (data, _home, file) = folders();
    let mut editor = Editor::keeping_work_in(data.path(), &file);
    write_note(&mut editor, "precious");
    fs::remove_dir_all(file.parent().unwrap()).unwrap();
    editor.close();
    editor.click("Save");
    assert!(editor.shows("its folder is gone") && editor.close());
    drop(editor);
    assert!(is_kept(data.path(), "precious"));
}

#[test]
fn a_change_on_disk_is_noticed_while_the_window_keeps_the_focus() {
    let (_, _home, file) = folders();
    let mut editor = Editor::open(&file);
    write_note_in(&file, "pulled");
    editor.until(|editor| editor.project().notes == "pulled");
    assert_eq!(editor.workbench().document.undo_label(), Some("Reload from disk"));
    write_note(&mut editor, "mine");
    write_note_in(&file, "pulled again");
    editor.until(|editor| editor.shows("The file has changed"));
    assert_eq!(editor.project().notes, "mine");
}

#[test]
fn a_backup_is_restored_from_the_file_menu_as_a_step() {
    let (data, home, file) = folders();
    let files = files_below(home.path());
    let mut editor = Editor::keeping_work_in(data.path(), &file);
    let original = editor.project();
    write_note(&mut editor, "a mistake");
    editor.command(Command::Save);
    ["File", "Restore a backup…", "Restore"].into_iter().for_each(|name| editor.click(name));
    assert_eq!((editor.project(), note_in(&file).as_str()), (original, "a mistake"));
    editor.command(Command::Undo);
    assert!(!editor.workbench().document.is_dirty());
    assert_eq!(files_below(home.path()), files);
}

#[test]
fn backups_are_the_latest_five_and_the_first_of_five_earlier_hours() {
    let (data, home, file) = folders();
    let backups = Backups::of(&file, data.path());
    for minute in (0..8 * 60).step_by(20).chain(481..490) {
        write_note_in(&file, &minute.to_string());
        (0..2).for_each(|_| backups.add(UNIX_EPOCH + Duration::from_secs(60 * minute)).unwrap());
    }
    assert_eq!(notes_in(&backups), ["489", "488", "487", "486", "485", "481", "420", "360", "300", "240"]);
    assert!(Backups::of(&home.path().join("blank.ron"), data.path()).list().is_empty());
}

#[test]
fn looking_at_every_panel_of_every_preset_changes_nothing() {
    for preset in storage::preset_names() {
        let (data, home) = (tempdir().unwrap(), tempdir().unwrap());
        let file = storage::new_from_preset(preset, home.path()).unwrap();
        let on_disk = || (fs::read(&file).unwrap(), files_below(home.path()));
        let before = on_disk();
        let mut editor = Editor::keeping_work_in(data.path(), &file);
        editor.tour(|editor, place| assert_eq!(editor.workbench().document.revision(), 0, "{place} edited {preset}"));
        drop(editor);
        assert!(on_disk() == before && files_below(data.path()).is_empty(), "{preset}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Mesa"]
fn work_is_recovered_after_a_kill_in_a_real_window() {
    let (_, _home, file) = folders();
    let before = fs::read(&file).unwrap();
    let mut window = Window::open(&[file.to_str().unwrap()]);
    window.until("a title", |window| window.title().contains("blank.ron"));
    // Pinning the seed is an edit.
    window.xdotool(&["key", "space", "shift+r"]);
    window.until("a recovery file", |window| !recovery_files(window.home()).is_empty());
    let work = recovery_files(window.home()).remove(0);

    window.restart(&["blank"]);
    window.until("the recovered project", |window| {
        window.xdotool(&["key", "Return"]);
        window.title().contains("blank.ron*")
    });
    assert_eq!(fs::read(&file).unwrap(), before);
    window.xdotool(&["key", "ctrl+s"]);
    window.until("no recovery file", |window| recovery_files(window.home()).is_empty());
    let saved = fs::read_to_string(&file).unwrap();
    assert!(work.ends_with(&saved) && saved.as_bytes() != before);
}
