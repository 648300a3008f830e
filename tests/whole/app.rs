//! What surrounds every workspace: tabs, palette, undo and the problems panel.

use chunkwright::workbench::{Command, WorkspaceId};
use chunkwright_core::project::Project;
use egui::{Key, Modifiers};

use crate::support::Editor;

#[test]
fn the_palette_finds_a_workspace_by_a_few_letters() {
    let mut editor = Editor::with(Project::default());
    editor.press(Modifiers::COMMAND, Key::K);
    editor.type_line("go regis");
    assert_eq!(editor.state().open_workspace(), WorkspaceId::Registry);
}

#[test]
fn the_shortcut_sheet_lists_the_keys_of_the_open_workspace() {
    let mut editor = Editor::with(Project::default());
    editor.click("Registry");
    editor.press(Modifiers::NONE, Key::F1);
    assert!(editor.shows("Keys in Registry") && editor.shows("Ctrl+Z") && !editor.shows("Random seed"));
}

#[test]
fn a_one_click_fix_is_undone_and_redone_by_keys_and_marks_the_title() {
    let mut editor = Editor::from_ron(
        r#"(version: 1, run: (spawn_distance: 7), look: (view_distance: 60),
            chunks: {"road": (exits: [(at: (0, 0, 20))])}, registry: {"road": (chunk: "road", safe: true)})"#,
    );
    editor.command(Command::Problems);
    editor.click("Spawn 80 m ahead");
    assert_eq!((editor.project().run.spawn_distance, editor.state().title().contains('*')), (80.0, true));
    editor.press(Modifiers::COMMAND, Key::Z);
    assert_eq!((editor.project().run.spawn_distance, editor.state().title().contains('*')), (7.0, false));
    editor.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(editor.project().run.spawn_distance, 80.0);
}

#[test]
fn a_drag_whose_handle_has_vanished_still_ends_and_frees_the_keys() {
    let mut editor = Editor::with(Project::default());
    let document = &mut editor.workbench().document;
    document.begin_gesture("Drag");
    document.update_gesture(|project| project.name = "dragged".into());
    editor.settle();
    editor.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(editor.workbench().document.redo_label(), Some("Drag"));
}

#[test]
fn a_key_that_is_held_down_flips_a_switch_once() {
    let mut editor = Editor::with(Project::default());
    (0..4).for_each(|_| editor.key_down_modifiers(Modifiers::ALT, Key::P));
    editor.settle();
    assert!(editor.shows("Hide the problems"));
}
