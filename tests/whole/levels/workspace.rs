//! The Levels workspace, driven by mouse and keys.

use std::sync::Arc;

use chunkwright::workbench::{Command, CommandState, Destination, WorkspaceId};
use chunkwright_core::check::{Element, Item};
use chunkwright_core::levels::to_text;
use chunkwright_core::project::{Level, Thread};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2};

use crate::support::{Editor, case};

const TRAPS: &str = r#"(
    version: 1,
    props: {"wall": (kind: Obstacle, size: (9, 9, 1)), "gem": (kind: Collectible)},
    chunks: {
        "road": (exits: [(at: (0, 0, 10))]),
        "pipe": (entry: (socket: "round"), exits: [(at: (0, 0, 10))]),
        "fork": (exits: [(at: (9, 0, 20)), (at: (-9, 0, 20))]),
    },
    palette: (terrain: {1: "road", 2: "pipe", 3: "fork"}, obstacles: {1: "wall"}),
    levels: {"first": (terrain: [1, 1, 1, 1, 2, 3], obstacles: [0, 0, 1])},
)"#;

fn sewing() -> Editor {
    Editor::open(case("sewing"))
}

fn level(editor: &Editor, name: &str) -> Arc<Level> {
    editor.project().levels.get(name).unwrap().clone()
}

fn first(editor: &Editor, thread: Thread) -> Vec<u32> {
    level(editor, "first").thread(thread).to_vec()
}

fn cell(editor: &Editor, row: &str, column: usize) -> Pos2 {
    pos2(editor.rect(&format!("Column {column}")).center().x, editor.rect(&format!("{row} row")).center().y)
}

fn click(editor: &mut Editor, row: &str, column: usize) {
    editor.click_at(cell(editor, row, column));
}

fn drag(editor: &mut Editor, row: &str, from: usize, to: usize) {
    editor.drag(cell(editor, row, from), cell(editor, row, to));
}

fn send(editor: &mut Editor, event: Event) {
    editor.event(event);
    editor.settle();
}

fn is_on(editor: &mut Editor, command: Command) -> bool {
    editor.workbench().commands.state(command) == CommandState::Toggle(true)
}

#[test]
fn a_project_of_levels_opens_here_and_looking_changes_nothing() {
    let mut editor = sewing();
    assert_eq!(editor.state().open_workspace(), WorkspaceId::Levels);
    click(&mut editor, "Obstacles", 2);
    editor.until(|editor| editor.shows("Fair from start to end"));
    assert!(editor.shows("Column 2: short") && editor.shows("arrives at 45 m"));
    assert!(!editor.workbench().document.is_dirty());
}

#[test]
fn a_stroke_is_one_step_and_makes_the_level_as_long_as_it_needs() {
    let mut editor = sewing();
    editor.click("Enemies 12: drone");
    drag(&mut editor, "Enemies", 3, 5);
    assert_eq!(first(&editor, Thread::Enemies), [0, 0, 0, 12, 12, 12]);
    assert_eq!(first(&editor, Thread::Terrain), [1, 3, 2, 4, 4, 4]);
    editor.command(Command::EraseCells);
    drag(&mut editor, "Terrain", 1, 3);
    assert_eq!((first(&editor, Thread::Terrain), first(&editor, Thread::Enemies)), (vec![1, 4, 4], vec![0, 12, 12]));
    (0..2).for_each(|_| editor.command(Command::Undo));
    assert!(!editor.workbench().document.is_dirty());
}

#[test]
fn clicks_and_a_stroke_that_all_come_within_one_frame_paint() {
    let mut editor = sewing();
    editor.click("Enemies 12: drone");
    for (from, to) in [(0, 0), (2, 2), (4, 5)] {
        for (pos, pressed) in [(cell(&editor, "Enemies", from), true), (cell(&editor, "Enemies", to), false)] {
            let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
            let events = [Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }];
            editor.input_mut().events.extend(events);
        }
    }
    editor.settle();
    assert_eq!(first(&editor, Thread::Enemies), [12, 0, 12, 0, 12, 12]);
}

fn long_level(columns: usize) -> Editor {
    let mut project = chunkwright::storage::open(case("sewing")).unwrap().project;
    project.level_mut(&"first".into()).unwrap().thread_mut(Thread::Terrain).resize(columns, 1);
    Editor::with(project)
}

#[test]
fn the_grid_keeps_its_page_while_cells_are_edited() {
    let mut editor = long_level(60);
    editor.press(Modifiers::NONE, Key::End);
    let place = editor.rect("Column 53");
    editor.command(Command::EraseCells);
    drag(&mut editor, "Terrain", 55, 59);
    assert_eq!((first(&editor, Thread::Terrain).len(), editor.rect("Column 53")), (55, place));

    // The playhead runs off the page while codes are typed, and takes the grid along only after that.
    editor.press(Modifiers::NONE, Key::Home);
    editor.press(Modifiers::NONE, Key::Space);
    editor.hover_at(Pos2::ZERO);
    (0..4).for_each(|_| editor.press(Modifiers::NONE, Key::ArrowDown));
    for code in ["12", "0"].repeat(15) {
        send(&mut editor, Event::Text(code.into()));
        editor.press(Modifiers::NONE, Key::ArrowLeft);
        for _ in 0..12 {
            editor.step();
            assert!(editor.names().contains(&"Column 1".to_owned()));
        }
    }
    editor.until(|editor| !editor.names().contains(&"Column 1".to_owned()));
}

#[test]
fn no_control_moves_when_the_verdict_changes() {
    let mut editor = Editor::from_ron(TRAPS);
    editor.set_size([1080.0, 720.0].into());
    editor.settle();
    click(&mut editor, "Obstacles", 5);
    let places = |editor: &Editor| ["3D view", "Exit 1"].map(|name| editor.rect(name));
    let judged = |editor: &mut Editor, obstacles: &[u32], verdict: &str| {
        editor.workbench().document.edit("Set", |project| {
            *project.level_mut(&"first".into()).unwrap().thread_mut(Thread::Obstacles) = obstacles.to_vec();
        });
        editor.until(|editor| editor.shows(verdict));
        editor.settle();
        places(editor)
    };
    assert_eq!(judged(&mut editor, &[], "Fair from start"), judged(&mut editor, &[0, 0, 0, 0, 0, 1], "because of"));
}

#[test]
fn the_code_menu_and_the_dialogs_take_the_keyboard_each_time_they_open() {
    let mut editor = Editor::open("rover");
    editor.click("Levels");
    let tile = editor.names().into_iter().find(|name| name.starts_with("Terrain 1: ")).unwrap();
    for _ in 0..2 {
        for command in [Some(Command::LevelText), Some(Command::FreezeRun), None] {
            match command {
                Some(command) => editor.command(command),
                None => editor.control(&tile).click_secondary(),
            }
            editor.settle();
            assert!(editor.ctx.text_edit_focused(), "{command:?}");
            editor.click_at(pos2(1050.0, 5.0));
        }
    }
}

#[test]
fn escape_takes_a_stroke_back() {
    let mut editor = sewing();
    editor.click("Terrain 1: long");
    let (from, to) = (cell(&editor, "Terrain", 1), cell(&editor, "Terrain", 6));
    editor.hold_and_move(from, to);
    assert_eq!(first(&editor, Thread::Terrain), [1; 7]);
    editor.press(Modifiers::NONE, Key::Escape);
    editor.release(to);
    assert!(!editor.workbench().document.is_dirty());
}

#[test]
fn typed_codes_fill_cell_after_cell_and_an_unknown_one_is_refused() {
    let mut editor = sewing();
    click(&mut editor, "Terrain", 3);
    send(&mut editor, Event::Text("21903".into()));
    assert_eq!(first(&editor, Thread::Terrain), [1, 3, 2, 2, 1, 3]);
    assert!(editor.shows("code 9 is not in the palette") && editor.shows("terrain cannot be 0"));
    click(&mut editor, "Enemies", 0);
    send(&mut editor, Event::Text("12012".into()));
    assert_eq!(first(&editor, Thread::Enemies), [12, 0, 12]);
}

#[test]
fn columns_are_dragged_copied_inserted_and_deleted_with_their_props() {
    let mut editor = sewing();
    drag(&mut editor, "Column", 1, 2);
    drag(&mut editor, "Column", 1, 0);
    assert_eq!((first(&editor, Thread::Terrain), first(&editor, Thread::Obstacles)), (vec![3, 2, 1, 4], vec![0, 1]));
    editor.command(Command::Copy);
    click(&mut editor, "Terrain", 4);
    editor.command(Command::Paste);
    click(&mut editor, "Obstacles", 1);
    editor.press(Modifiers::NONE, Key::Delete);
    editor.press(Modifiers::NONE, Key::I);
    click(&mut editor, "Terrain", 0);
    editor.press(Modifiers::NONE, Key::Delete);
    assert_eq!(first(&editor, Thread::Terrain), [2, 2, 1, 4, 3, 2]);
    assert_eq!(first(&editor, Thread::Obstacles), [0, 0, 0, 0, 0, 1]);
}

#[test]
fn a_spreadsheets_cells_are_pasted_and_wrong_ones_change_nothing() {
    let mut editor = sewing();
    send(&mut editor, Event::Paste("Terrain\t2\t7\r\n".into()));
    assert!(editor.shows("terrain, column 1") && !editor.workbench().document.is_dirty());
    send(&mut editor, Event::Paste("Enemies\t\t12\r\nTerrain\t2\t4\r\n".into()));
    assert_eq!(
        (first(&editor, Thread::Terrain), first(&editor, Thread::Enemies)),
        (vec![2, 4, 1, 3, 2, 4], vec![0, 12])
    );
}

#[test]
fn a_level_goes_out_to_a_file_and_comes_back_and_is_edited_as_text() {
    let (mut editor, folder) = (sewing(), tempfile::tempdir().unwrap());
    let path = folder.path().join("back.csv");
    editor.command(Command::ExportLevel);
    editor.choose_path(&path);
    editor.drop_files(&[&path]);
    assert_eq!(to_text(&level(&editor, "back")), to_text(&level(&editor, "first")));
    editor.command(Command::LevelText);
    editor.fill("Five lines", "terrain: 4, 04");
    editor.click("Apply");
    assert_eq!(*level(&editor, "back").terrain, [4, 4]);
}

#[test]
fn a_prop_gets_a_code_by_being_dropped_on_the_palette_or_on_a_column() {
    let mut editor = Editor::from_ron(TRAPS);
    editor.drag(editor.rect("prop “gem”").center(), editor.rect("Palette area").center());
    assert_eq!(editor.project().palette.pickups.item(1), Some(&"gem".into()));
    editor.command(Command::Undo);
    editor.drag(editor.rect("prop “gem”").center(), cell(&editor, "Terrain", 1));
    assert_eq!(first(&editor, Thread::Pickups), [0, 1]);
}

#[test]
fn walls_and_wrong_sockets_are_found_at_their_columns() {
    let mut editor = Editor::from_ron(TRAPS);
    editor.until(|editor| editor.shows("Impossible at column 2") && editor.shows("1 bad join"));
    editor.command(Command::NextLevelFault);
    assert!(editor.shows("because of: wall in road"));
    editor.click("Run");
    let problem = editor.workbench().problems().find(|it| matches!(it.item, Item::Level(_))).cloned().unwrap();
    assert_eq!(problem.element, Some(Element::Column(4)));
    editor.workbench().go_to(Destination::Item(problem.item, problem.element));
    editor.settle();
    assert!(editor.shows("Column 4: pipe") && editor.shows("starts with socket \"round\""));
}

#[test]
fn the_exit_of_a_fork_is_chosen_at_its_column() {
    let mut editor = Editor::from_ron(TRAPS);
    click(&mut editor, "Terrain", 5);
    editor.click("Exit 1");
    assert_eq!(level(&editor, "first").exit(5), 1);
}

#[test]
fn a_play_test_starts_at_the_cursor_and_a_crash_leads_to_its_column() {
    let mut editor = Editor::from_ron(TRAPS);
    click(&mut editor, "Terrain", 1);
    editor.press(Modifiers::NONE, Key::P);
    editor.until(|editor| editor.shows("Hit wall in road"));
    editor.settle();
    editor.click("Edit it");
    assert!(editor.shows("Column 2: road") && !is_on(&mut editor, Command::TestLevel));
    click(&mut editor, "Terrain", 4);
    editor.press(Modifiers::NONE, Key::P);
    editor.until(|editor| editor.shows("Finished with 0 coins"));
}

#[test]
fn playing_stops_at_the_end_unless_it_loops() {
    let mut editor = sewing();
    drag(&mut editor, "Column", 2, 3);
    for loops in [false, true] {
        editor.press(Modifiers::NONE, Key::Space);
        assert!(is_on(&mut editor, Command::PlayLevel));
        editor.run_steps(80);
        assert_eq!(is_on(&mut editor, Command::PlayLevel), loops);
        editor.command(Command::LoopSelection);
    }
}

#[test]
fn a_playlist_is_put_in_order_follows_a_rename_and_plays_on_into_its_next_level() {
    let mut editor = sewing();
    editor.command(Command::NewPlaylist);
    editor.click("Add a level");
    editor.click("second");
    editor.click("Play second earlier");
    click(&mut editor, "Terrain", 3);
    editor.command(Command::PlayLevel);
    editor.until(|editor| editor.shows("Column 0: long") && editor.shows("arrives at 67 m"));
    editor.click("level “first”");
    editor.fill("Name", "last");
    assert_eq!(editor.project().playlists.get("playlist").unwrap().levels, ["second".into(), "last".into()]);
}

#[test]
fn a_frozen_run_has_the_runs_props_and_they_are_erased_by_their_cell() {
    let mut editor = Editor::open("rover");
    editor.click("Levels");
    editor.command(Command::FreezeRun);
    editor.fill("Seed", "7");
    editor.click("Freeze");
    editor.until(|editor| editor.project().levels.contains("seed 7"));
    editor.settle();
    let mut walk = chunkwright_core::track::Walk::new(editor.workbench().registry().unwrap().clone(), 7);
    let props = |editor: &Editor| level(editor, "seed 7").detail(0).unwrap().frozen.as_ref().unwrap().len();
    assert_eq!(props(&editor), walk.next_chunk().unwrap().spawns().len());
    assert!(props(&editor) > 1);
    editor.command(Command::EraseCells);
    click(&mut editor, "Pickups", 0);
    assert_eq!(props(&editor), 1);
}

#[test]
fn the_far_end_of_100_000_columns_is_edited_and_judged_with_a_screenful_of_controls() {
    let mut editor = long_level(100_000);
    editor.press(Modifiers::NONE, Key::End);
    send(&mut editor, Event::Text("32".into()));
    assert_eq!(first(&editor, Thread::Terrain)[99_998..], [1, 3, 2]);
    editor.until(|editor| editor.shows("Fair in columns 99"));
    assert!(editor.shows("Column 100000") && editor.names().len() < 300);
}
