//! Patterns and jitter in the Chunks workspace.

use chunkwright::workbench::Command;
use chunkwright_core::check::{Element, Item};
use egui::vec2;

use super::{go_to, themes};
use crate::support::Editor;

#[test]
fn a_pattern_is_painted_judged_and_given_to_the_entries() {
    let mut editor = themes();
    editor.click("Chunks");
    editor.command(Command::NewPattern);
    let grid = editor.rect("Lanes by distance");
    let cell =
        |lane: f32| grid.left_top() + vec2(grid.width() / 31.0 * 10.5, (grid.height() - 16.0) / 3.0 * (lane + 0.5));
    editor.drag(cell(0.0), cell(1.0));
    editor.until(|editor| editor.shows("Fair on “road”"));
    editor.drag(cell(2.0), cell(2.0) + vec2(40.0, 0.0));
    editor.until(|editor| editor.shows("Impossible at"));
    let points = editor.project().chunks.get("pattern").unwrap().spawn_points.clone();
    assert_eq!(
        Vec::from_iter(points.iter().map(|it| (it.lane, it.at.z, it.always))),
        [0, 1, 2].map(|lane| (Some(lane), 10.0, true))
    );
    editor.click("Give to all that fit");
    let project = editor.project();
    assert_eq!(
        Vec::from_iter(project.registry.values().map(|entry| entry.patterns.contains("pattern"))),
        [true, true, false]
    );
}

#[test]
fn a_selection_becomes_a_pattern_of_the_chunks_entries() {
    let mut editor = themes();
    go_to(&mut editor, Item::Chunk("road".into()), Some(Element::SpawnPoint(2)));
    editor.command(Command::MakePattern);
    let project = editor.project();
    assert_eq!(["road", "pattern"].map(|id| project.chunks.get(id).unwrap().spawn_points.len()), [2, 1]);
    assert!(
        project.registry.values().all(|entry| entry.patterns.contains("pattern")) && editor.shows("registry.street")
    );
}

#[test]
fn changing_the_lanes_offers_to_take_the_points_along() {
    let mut editor = Editor::open("runner");
    editor.set_size(vec2(1280.0, 1400.0));
    editor.click("Runner");
    let field = editor.rect("Lanes, width");
    editor.click_at(egui::pos2(1240.0, field.center().y));
    editor.type_line("2.5");
    assert!(editor.shows("stayed on the old lanes"), "{:?}", editor.project().runner);
    editor.click("Take them along");
    let project = editor.project();
    let obstacles =
        project.chunks.values().flat_map(|chunk| &chunk.spawn_points).filter(|point| point.kind.is_hazard());
    assert!(obstacles.into_iter().all(|point| point.lane.is_some() || point.at.x.abs() != 1.5));
    assert!(!editor.shows("stayed on the old lanes"));
}

#[test]
fn locks_and_colours_are_remembered_with_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("themes.ron");
    std::fs::copy(crate::support::case("themes"), &file).unwrap();
    let mut editor = Editor::open(&file);
    go_to(&mut editor, Item::Chunk("road".into()), Some(Element::Part(0)));
    editor.command(Command::Lock);
    let gate = |editor: &mut Editor| editor.workbench().remembered.entry_colors.of(&"gate".into());
    let color = gate(&mut editor);
    go_to(&mut editor, Item::Entry("path".into()), None);
    editor.command(Command::Delete);
    editor.command(Command::Save);
    let mut editor = editor.restart(&file);
    editor.click("Chunks");
    assert!(editor.shows("Unlock part 0") && gate(&mut editor) == color);
}
