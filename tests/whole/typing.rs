//! What is typed in a field is never lost, and Escape takes it back.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use chunkwright::storage;
use chunkwright::workbench::{Command, Destination, WorkspaceId};
use chunkwright_core::project::Project;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, Pos2};

use crate::support::{Editor, NodeT};

/// The ways to leave a field that keep its text.
#[derive(Clone, Copy, Debug)]
enum Exit {
    Save,
    OtherTab,
    NextField,
    Command,
    Close,
}

const EXITS: [Exit; 5] = [Exit::Save, Exit::OtherTab, Exit::NextField, Exit::Command, Exit::Close];

struct Field {
    name: String,
    centre: Pos2,
    /// Something else that it can hold.
    other: String,
}

/// Of the fields that share a tooltip, such as the cells of a column, the first few stand for the rest.
fn new_fields(editor: &Editor, seen: &mut HashSet<(String, usize)>) -> Vec<Field> {
    let (mut fields, mut tips) = (Vec::new(), Vec::new());
    for node in editor.root().children_recursive() {
        let access = node.accesskit_node();
        let other = match (access.role(), access.numeric_value(), access.value().unwrap_or_default()) {
            (Role::SpinButton, Some(value), _) if value + 1.0 <= access.max_numeric_value().unwrap_or(f64::MAX) => {
                (value + 1.0).to_string()
            }
            (Role::SpinButton, Some(value), _) => access.min_numeric_value().unwrap_or(0.0).midpoint(value).to_string(),
            (Role::TextInput, _, text) if text.starts_with('#') => "#123456".to_owned(),
            (Role::TextInput | Role::MultilineTextInput, ..) => "77".to_owned(),
            _ => continue,
        };
        let tip = format!("{} {:?}", editor.state().open_workspace().label(), access.description());
        let rank = tips.iter().filter(|other| **other == tip).count().min(1);
        tips.push(tip.clone());
        if !access.is_disabled() && seen.insert((tip.clone(), rank)) {
            fields.push(Field { name: format!("{:?} ({tip})", access.label()), centre: node.rect().center(), other });
        }
    }
    fields
}

/// Runs frames until the input has had its effect, without waiting for the check or the preview.
fn catch_up(editor: &mut Editor) {
    editor.step();
    editor.until(|editor| !chunkwright::widgets::is_input_pending(&editor.ctx));
}

fn type_at(editor: &mut Editor, place: Pos2, text: &str) {
    editor.at_once([click(place), keys(Modifiers::COMMAND, Key::A), vec![Event::Text(text.to_owned())]].concat());
}

fn click(pos: Pos2) -> Vec<Event> {
    let button = |pressed| Event::PointerButton {
        pos,
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    vec![Event::PointerMoved(pos), button(true), button(false)]
}

fn keys(modifiers: Modifiers, key: Key) -> Vec<Event> {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }).into()
}

impl Editor {
    /// Gives all of that input between two frames, as a slow computer gets it.
    fn at_once(&mut self, events: Vec<Event>) {
        self.input_mut().events.extend(events);
        catch_up(self);
    }

    fn type_in(&mut self, name: &str, text: &str) {
        let place = self.rect(name).center();
        type_at(self, place, text);
    }

    fn has_keyboard(&self) -> bool {
        self.ctx.text_edit_focused()
    }
}

fn leave(editor: &mut Editor, exit: Exit) {
    let home = editor.state().open_workspace();
    match exit {
        Exit::Save => {
            editor.at_once(keys(Modifiers::COMMAND, Key::S));
            editor.settle();
        }
        Exit::OtherTab => {
            let other = if home == WorkspaceId::Levels { WorkspaceId::Chunks } else { WorkspaceId::Levels };
            let tab = editor
                .root()
                .children_recursive()
                .find(|node| node.accesskit_node().label().as_deref() == Some(other.label()));
            let place = tab.unwrap().rect().center();
            editor.at_once(click(place));
            assert_eq!(editor.state().open_workspace(), other);
        }
        Exit::NextField => editor.at_once(keys(Modifiers::NONE, Key::Tab)),
        Exit::Command => editor.command(Command::NextWorkspace),
        Exit::Close => {
            assert!(editor.close(), "the window closed on what was typed");
            editor.click("Cancel");
        }
    }
    editor.ctx.memory_mut(|memory| memory.stop_text_input());
    editor.workbench().go_to(Destination::Workspace(home));
    catch_up(editor);
}

/// Returns whether the field is one of the project.
fn try_field(editor: &mut Editor, Field { name, centre, other }: &Field, exit: Exit, file: &Path) -> bool {
    let before = editor.project();
    type_at(editor, *centre, other);
    assert!(editor.has_keyboard(), "{name} lost the keyboard");
    let autosaved = editor.workbench().document.unsaved().cloned().unwrap_or(before.clone());
    editor.at_once(keys(Modifiers::NONE, Key::Escape));
    assert!(editor.project() == before, "Escape did not cancel {name}");
    editor.step();

    type_at(editor, *centre, other);
    if autosaved == before {
        editor.at_once(keys(Modifiers::NONE, Key::Tab));
        assert!(editor.project() == before, "autosave did not hold {name}");
        editor.at_once(keys(Modifiers::NONE, Key::Escape));
        // A search would hide the fields that are still to come.
        if name.contains("Search") {
            editor.at_once(
                [click(*centre), keys(Modifiers::COMMAND, Key::A), keys(Modifiers::NONE, Key::Backspace)].concat(),
            );
            editor.at_once(keys(Modifiers::NONE, Key::Enter));
        }
        return false;
    }
    leave(editor, exit);
    assert!(editor.project() == autosaved, "{exit:?} did not take {name}");
    if let Exit::Save = exit {
        assert!(storage::open(file).unwrap().project == *autosaved, "the file lacks {name}");
    }
    editor.command(Command::Undo);
    assert!(editor.project() == before, "{name} was not one step");
    if let Exit::Save = exit {
        editor.command(Command::Save);
    }
    true
}

fn tour_of_fields(preset: &str, workspaces: &[WorkspaceId], fewest: usize) {
    let home = tempfile::tempdir().unwrap();
    let file = storage::new_from_preset(preset, &home.path().join("game")).unwrap();
    let (mut seen, mut tried) = (HashSet::new(), 0);
    Editor::open(&file).tour(|editor, _| {
        if workspaces.contains(&editor.state().open_workspace()) {
            for field in new_fields(editor, &mut seen) {
                tried += usize::from(try_field(editor, &field, EXITS[tried % EXITS.len()], &file));
            }
        }
    });
    assert!(tried >= fewest, "only {tried} fields of the project were found");
}

#[test]
fn every_field_of_a_track_keeps_or_cancels_what_is_typed() {
    let others = [WorkspaceId::Tiles, WorkspaceId::Terrain];
    tour_of_fields("runner", &Vec::from_iter(WorkspaceId::ALL.iter().copied().filter(|id| !others.contains(id))), 80);
}

#[test]
fn every_field_of_physics_and_themes_keeps_or_cancels_what_is_typed() {
    tour_of_fields("metro", &[WorkspaceId::Run, WorkspaceId::Registry], 60);
}

#[test]
fn every_field_of_a_terrain_keeps_or_cancels_what_is_typed() {
    tour_of_fields("islands", &[WorkspaceId::Terrain], 25);
}

#[test]
fn every_field_of_a_tile_set_keeps_or_cancels_what_is_typed() {
    tour_of_fields("dungeon", &[WorkspaceId::Tiles], 10);
}

const PROJECT: &str = r#"(version: 1,
    chunks: {"road": (exits: [(at: (0, 0, 20))], parts: [(name: "Floor", shape: Box(size: (4.5, 0.2, 20)), at: (0, -0.1, 10))]),
        "bend": (exits: [(at: (10, 0, 10), yaw: 90)], tags: ["hard"])},
    registry: {"rest": (chunk: "road", safe: true), "busy": (chunk: "road", min_obstacles: 3, max_obstacles: 4)},
)"#;

/// The editor on a file, in that workspace.
fn saved(workspace: &str) -> (Editor, impl Fn() -> Project + use<>) {
    let home = Arc::new(tempfile::tempdir().unwrap());
    let file = home.path().join("game.ron");
    std::fs::write(&file, PROJECT).unwrap();
    let mut editor = Editor::open(file);
    editor.click(workspace);
    (editor, move || storage::open(home.path().join("game.ron")).unwrap().project)
}

fn tags(editor: &Editor) -> Vec<String> {
    editor.project().chunks.get("road").unwrap().tags.iter().map(ToString::to_string).collect()
}

#[test]
fn a_name_and_the_keys_that_save_it_may_come_within_one_frame() {
    let (mut editor, file) = saved("Chunks");
    let typing = [keys(Modifiers::COMMAND, Key::A), vec![Event::Text("lane".into())], keys(Modifiers::COMMAND, Key::S)];
    let place = editor.rect("Name").center();
    editor.at_once([click(place), typing.concat()].concat());
    editor.settle();
    assert_eq!(file().registry.get("rest").unwrap().chunk.as_str(), "lane");
}

#[test]
fn another_item_is_opened_with_the_name_given_to_the_first() {
    let (mut editor, _file) = saved("Chunks");
    editor.type_in("Name", "lane");
    let place = editor.rect("chunk “bend”").center();
    editor.at_once(click(place));
    assert_eq!(Vec::from_iter(editor.project().chunks.keys().map(|id| id.as_str())), ["lane", "bend"]);
    assert_eq!(editor.control("Name").accesskit_node().value().unwrap(), "bend");
}

#[test]
fn text_that_cannot_be_taken_holds_up_saving_and_closing_and_says_why() {
    for (workspace, field, text, why) in [
        ("Chunks", "Name", "bend", "The name “bend” is taken."),
        ("Registry", "Weight of busy", "2x", "“2x” is not a number."),
        ("Registry", "Weight of busy", "1,125", "Is “1,125” 1125 or 1.125?"),
    ] {
        let (mut editor, file) = saved(workspace);
        editor.type_in(field, text);
        editor.press(Modifiers::COMMAND, Key::S);
        assert!(editor.shows(&format!("“Save” was not carried out. {why}")) && !editor.shows("Saved"));
        assert!(editor.close() && editor.has_keyboard());
        assert_eq!(editor.control(field).accesskit_node().value().unwrap(), text);
        editor.click("Levels");
        assert!(editor.shows(&format!("{why} The field keeps its old value.")));
        assert!(*editor.project() == file());
    }
}

#[test]
fn typing_goes_on_after_saving() {
    let (mut editor, file) = saved("Registry");
    editor.type_in("Weight of busy", "2");
    editor.press(Modifiers::COMMAND, Key::S);
    editor.type_line("5");
    assert_eq!(
        [file(), Project::clone(&editor.project())].map(|it| it.registry.get("busy").unwrap().weight),
        [2.0, 25.0]
    );
}

#[test]
fn the_recovery_file_holds_a_name_that_is_still_being_typed() {
    let data = tempfile::tempdir().unwrap();
    let mut editor = Editor::keeping_work_in(data.path(), "blank");
    editor.click("Chunks");
    editor.type_in("Name", "half-ty");
    let is_kept =
        |file: &std::path::PathBuf| std::fs::read_to_string(file).is_ok_and(|text| text.contains("\"half-ty\""));
    editor.until(|_| chunkwright::models::files_below(data.path()).iter().any(is_kept));
    editor.type_line("ped");
    assert!(editor.project().chunks.contains("half-typed"));
}

#[test]
fn a_popup_takes_the_keyboard_every_time_and_its_word_is_kept() {
    let (mut editor, file) = saved("Chunks");
    for tag in ["one", "two"] {
        editor.click("Tags");
        editor.type_line(tag);
    }
    editor.click("Tags");
    editor.at_once(vec![Event::Text("ha".into())]);
    editor.click("hard");
    editor.click("Tags");
    editor.at_once([vec![Event::Text("last".into())], keys(Modifiers::COMMAND, Key::S)].concat());
    editor.settle();
    assert_eq!(tags(&editor), ["one", "two", "hard", "last"]);
    assert!(*editor.project() == file());
    for _ in 0..2 {
        editor.click("Snap steps");
        assert!(editor.has_keyboard());
        editor.press(Modifiers::NONE, Key::Escape);
    }
}

#[test]
fn a_search_box_lets_go_of_the_keyboard_after_a_drag() {
    let (mut editor, _file) = saved("Chunks");
    editor.type_in("Search", "ro");
    let view = editor.rect("3D view").center();
    editor.drag(view, view + egui::vec2(60.0, 0.0));
    assert!(!editor.has_keyboard());
    assert_eq!(editor.control("Search").accesskit_node().value().unwrap(), "ro");
}

#[test]
fn each_end_of_a_range_takes_the_other_along_and_the_page_stays() {
    let (mut editor, _file) = saved("Registry");
    editor.click("Pacing");
    let fewest = editor.rect("Obstacles of busy");
    let most = fewest.center() + egui::vec2(fewest.width() + 4.0, 0.0);
    for (place, text, wanted) in [(most, "12", (3, 12)), (fewest.center(), "15", (15, 15)), (most, "2", (2, 2))] {
        type_at(&mut editor, place, &text[..1]);
        editor.type_line(&text[1..]);
        let entry = editor.project().registry.get("busy").unwrap().clone();
        assert_eq!((entry.min_obstacles, entry.max_obstacles), wanted);
    }
    assert!(editor.shows("Set pieces"));
}

#[test]
fn the_fields_stay_in_place_when_a_problem_comes() {
    let (mut editor, _file) = saved("Chunks");
    editor.workbench().go_to(Destination::Item(chunkwright_core::check::Item::Chunk("road".into()), None));
    let before = editor.rect("Tags");
    editor
        .workbench()
        .document
        .edit("Break it", |project| project.chunk_mut(&"road".into()).unwrap().parts[0].scale.x = f64::NAN);
    editor.settle();
    let message = editor.workbench().problems().find(|problem| problem.is_error()).unwrap().message.clone();
    assert!(editor.shows(&message[1..]));
    assert_eq!(editor.rect("Tags"), before);
}

#[test]
fn a_click_within_one_frame_paints() {
    let tools = [
        ("blank", WorkspaceId::Chunks, Command::PaintGrid, "Lanes by distance"),
        ("dungeon", WorkspaceId::Tiles, Command::PinTile, "3D view"),
        ("islands", WorkspaceId::Terrain, Command::RaiseGround, "3D view"),
    ];
    for (preset, workspace, tool, canvas) in tools {
        let mut editor = Editor::open(preset);
        editor.workbench().go_to(Destination::Workspace(workspace));
        editor.until(|editor| editor.workbench().commands.is_enabled(tool) && !editor.shows("Solving…"));
        editor.command(tool);
        let place = editor.rect(canvas).center();
        editor.at_once(click(place));
        assert!(editor.workbench().document.is_dirty(), "{tool:?}");
    }
}
