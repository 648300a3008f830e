use std::sync::Arc;

use chunkwright::workbench::Command;
use chunkwright_core::check::Code;
use chunkwright_core::project::{Side, TileSet};
use egui::{Key, Modifiers, Pos2, vec2};

use super::PIPES;
use crate::support::Editor;

const PIECES: &str = r#"(version: 1, props: {
    "lawn": (kind: Scenery, parts: [(shape: Box(size: (8, 1, 8)), at: (0, -0.2, 0))]),
    "lawn-again": (kind: Scenery, parts: [(shape: Box(size: (8, 1, 8)), at: (0, -0.2, 0))]),
}, chunks: {
    "road": (parts: [
        (shape: Box(size: (8, 1, 8)), at: (0, -0.5, 0)),
        (shape: Box(size: (2, 0.3, 8)), at: (3, 0.15, 0)),
        (shape: Box(size: (2, 0.3, 8)), at: (-3, 0.15, 0)),
    ]),
})"#;

fn set(editor: &Editor) -> Arc<TileSet> {
    editor.project().tile_sets.values().next().unwrap().clone()
}

fn until_solved(editor: &mut Editor) {
    editor.settle();
    editor.until(|editor| editor.workbench().commands.is_enabled(Command::SaveGridAsChunk));
}

/// A set of the two pieces, made as a designer would, and shown from above.
fn with_pieces() -> Editor {
    let mut editor = Editor::from_ron(PIECES);
    for control in ["Tiles", "New tile set…", "All that are listed", "Add 2 tiles", "The grid from above"] {
        editor.click(control);
    }
    until_solved(&mut editor);
    editor
}

/// Where a cell of the 16 × 16 grid is on screen.
fn cell(editor: &Editor, column: u32, row: u32) -> Pos2 {
    let view = editor.rect("3D view");
    view.center() + (vec2(column as f32, row as f32) - vec2(7.5, 7.5)) * 0.96 * view.size().min_elem() / 16.0
}

#[test]
fn chunks_become_a_solved_set_in_one_step_and_looking_changes_nothing() {
    let mut editor = with_pieces();
    let made = editor.project();
    assert_eq!(set(&editor).tiles.get("road").unwrap().sockets.north, Some("road".into()));
    assert!(editor.shows("Solved 16 × 16"));
    for control in
        ["The north socket", "Also show what does not fit", "Grid", "Set", "The grid in 3D", "The endless world"]
    {
        editor.click(control);
    }
    editor.until(|editor| editor.shows("25 loaded"));
    assert!(Arc::ptr_eq(&made, &editor.project()));
    editor.command(Command::Undo);
    assert!(editor.shows("No tile set"));
}

#[test]
fn a_side_takes_a_typed_socket_and_a_tile_that_then_fits_nothing_is_a_problem() {
    let mut editor = with_pieces();
    editor.click("Tile road");
    editor.click("The north socket");
    editor.fill("Socket", "rail<");
    assert_eq!(set(&editor).tiles.get("road").unwrap().sockets.north, Some("rail<".into()));
    editor.until(|editor| editor.workbench().problems().any(|problem| problem.code == Code::NeverPlaced));
    editor.click("Its shape suggests “road”");
    editor.until(|editor| editor.workbench().problems().next().is_none());
}

#[test]
fn clicking_a_neighbour_forbids_it_and_clicking_again_allows_it() {
    let mut editor = with_pieces();
    for control in ["Tile road", "The east socket", "Also show what does not fit", "Forbid lawn 0"] {
        editor.click(control);
    }
    until_solved(&mut editor);
    assert_eq!(set(&editor).forbid, [("road 0".into(), "lawn 0".into())]);
    editor.click("Allow lawn 0");
    assert!(set(&editor).forbid.is_empty() && set(&editor).allow.is_empty());
}

#[test]
fn a_drag_paints_pins_in_one_step_and_pins_that_clash_are_explained() {
    let mut editor = with_pieces();
    editor.click("Tile road");
    editor.click("Pin the selected tile");
    editor.click("Pin road 1");
    editor.drag(cell(&editor, 2, 9), cell(&editor, 6, 9));
    let pinned: Vec<[u32; 2]> = set(&editor).grid.pins.iter().map(|pin| pin.at.into()).collect();
    assert_eq!(pinned, [2, 3, 4, 5, 6].map(|column| [column, 9]));
    until_solved(&mut editor);

    editor.click("Tile lawn");
    editor.click_at(cell(&editor, 7, 9));
    editor.until(|editor| editor.shows("Impossible: nothing can stand at"));
    editor.until(|editor| editor.workbench().problems().any(|problem| problem.code == Code::Unsolved));
    editor.click("Remove pins");
    editor.click_at(cell(&editor, 7, 9));
    until_solved(&mut editor);
    (0..3).for_each(|_| editor.command(Command::Undo));
    assert!(set(&editor).grid.pins.is_empty() && set(&editor).tiles.len() == 2);
}

#[test]
fn limiting_gathers_tiles_in_a_cell_and_escape_takes_a_drag_back() {
    let mut editor = with_pieces();
    editor.click("Limit cells to some tiles");
    for tile in ["Tile lawn", "Tile road"] {
        editor.click(tile);
        editor.click_at(cell(&editor, 4, 8));
    }
    let limited = set(&editor);
    assert_eq!(limited.grid.pins[0].tiles, ["lawn".into(), "road".into()]);
    editor.hold_and_move(cell(&editor, 8, 8), cell(&editor, 12, 8));
    editor.press(Modifiers::NONE, Key::Escape);
    editor.release(cell(&editor, 12, 8));
    assert_eq!(set(&editor), limited);
}

#[test]
fn a_dragged_region_is_rerolled_and_again_replaces_that() {
    let mut editor = with_pieces();
    editor.click("Re-roll a region");
    for seed in [1, 2] {
        editor.drag(cell(&editor, 15, 5), cell(&editor, 10, 0));
        let rerolls = &set(&editor).grid.rerolls;
        assert_eq!(
            (rerolls.len(), rerolls[0].at, rerolls[0].size, rerolls[0].seed),
            (1, (10, 0).into(), (6, 6).into(), seed)
        );
    }
}

#[test]
fn the_solver_can_be_stepped_and_then_finished() {
    let mut editor = with_pieces();
    editor.click("One step of the solver");
    editor.until(|editor| editor.shows("of 256 cells"));
    assert!(!editor.workbench().commands.is_enabled(Command::ExportTileCsv));
    editor.click("Finish solving");
    until_solved(&mut editor);
    assert!(editor.shows("Solved 16 × 16"));
}

#[test]
fn the_inspectors_edit_the_grid_the_subsets_and_the_tiles() {
    let mut editor = with_pieces();
    editor.click("Tile road");
    editor.fill("Name", "street");
    editor.command(Command::Duplicate);
    editor.click("Grid");
    editor.fill("Columns", "9");
    editor.click("Wrap");
    for control in ["Set", "New subset", "street-2"] {
        editor.click(control);
    }
    editor.until(|editor| editor.shows("Solved 9 × 16"));
    let edited = set(&editor);
    assert!(edited.grid.wrap && edited.tiles.len() == 3);
    assert_eq!(edited.subsets.get("subset").unwrap()[..], ["street".into(), "lawn".into()]);
}

#[test]
fn a_dropped_xml_set_is_imported_and_its_grid_saved_and_exported() {
    let folder = tempfile::tempdir().unwrap();
    let xml = folder.path().join("Pipes.xml");
    std::fs::write(&xml, PIPES).unwrap();
    let mut editor = Editor::open("blank");
    editor.drop_files(&[&xml]);
    until_solved(&mut editor);
    assert!(
        set(&editor).subsets.contains("Straight pipes")
            && set(&editor).tiles.get("bend").unwrap().sockets[Side::North].is_none()
    );
    editor.click("Grid");
    editor.click("Save the grid as a chunk");
    assert_eq!(editor.project().chunks.get("Pipes-grid").unwrap().parts.len(), 24 * 24);
    editor.click("Export the grid for Tiled…");
    editor.choose_path(&folder.path().join("map.tmx"));
    editor.until(|_| folder.path().join("map.tmx").exists());
    assert!(folder.path().join("map.tiles.png").exists());
}

#[test]
fn an_xml_set_and_the_tile_presets_open_in_this_workspace() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Pipes.xml"), PIPES).unwrap();
    for project in [folder.path().join("Pipes.xml"), "town".into(), "dungeon".into()] {
        let mut editor = Editor::open(project);
        until_solved(&mut editor);
        assert_eq!(editor.workbench().problems().count(), 0);
        assert!(editor.workbench().document.path().is_none());
    }
}

#[test]
fn rules_are_edited_and_added_with_the_mouse() {
    let mut editor = Editor::open("crypt");
    editor.click("Grid");
    editor.fill("Fewest steps", "25");
    until_solved(&mut editor);
    assert_eq!(set(&editor).grid.apart[0].steps, 25);
    editor.click("Add a distance");
    assert_eq!((set(&editor).grid.apart.len(), set(&editor).grid.locks.len()), (2, 1));
}

#[test]
#[ignore = "needs the public samples"]
fn a_sample_kit_gives_a_town_at_once() {
    let mut editor = Editor::open("blank");
    editor.click("Tiles");
    editor.drop_files(&[&crate::support::sample("kit/kenney-city")]);
    editor.until(|editor| editor.shows("Import 9 models"));
    editor.click("Import");
    until_solved(&mut editor);
    let (set, rules) = (set(&editor), chunkwright_core::tiles::Rules::new(&set(&editor)).unwrap());
    let grid = chunkwright_core::tiles::solve(&rules, &set.grid).unwrap();
    let share = |word: &str| {
        grid.cells().filter(|&(_, it)| rules.variants()[it].tile.as_str().contains(word)).count() * 100 / 256
    };
    assert!((15..55).contains(&share("road")) && share("building") > 15, "{} and {}", share("road"), share("building"));
}
