//! The Registry workspace, through its controls.

use chunkwright::workbench::Command;
use chunkwright_core::project::{BandLoop, Breather, DifficultyRange, Tag};
use egui::{Key, Modifiers, vec2};

use crate::support::Editor;

const PROJECT: &str = r#"(version: 1,
    chunks: {"plain": (exits: [(at: (0, 0, 20))]), "spare": (exits: [(at: (0, 0, 10))])},
    registry: {
        "rest": (chunk: "plain", safe: true),
        "busy": (chunk: "plain", weight: 3),
        "late": (chunk: "plain", weight: 4, difficulty: (5, 10)),
    },
    bands: [(name: "Calm", from: 0, difficulty: 0), (name: "Rush", from: 500, difficulty: 5, weights: {"busy": 5})],
)"#;

fn registry() -> Editor {
    let mut editor = Editor::from_ron(PROJECT);
    editor.click("Registry");
    editor.fill("Playhead", "0");
    editor
}

/// The share in the entry's row.
fn share(editor: &Editor, entry: &str) -> String {
    let mut names = editor.names().into_iter().skip_while(|name| *name != format!("Cooldown of {entry}"));
    names.find(|name| name.ends_with('%')).unwrap()
}

#[test]
fn shares_follow_the_weights_the_band_and_the_chosen_difficulty() {
    let mut editor = registry();
    assert_eq!(["rest", "busy", "late"].map(|entry| share(&editor, entry)), ["25 %", "75 %", "0 %"]);
    editor.fill("Playhead", "500");
    assert_eq!(["rest", "busy", "late"].map(|entry| share(&editor, entry)), ["10 %", "50 %", "40 %"]);
    editor.fill("Difficulty of the shares", "2");
    editor.fill("Weight of rest", "15");
    assert_eq!(["rest", "busy", "late"].map(|entry| share(&editor, entry)), ["75 %", "25 %", "0 %"]);
}

#[test]
fn sorting_changes_the_rows_and_never_the_file() {
    let mut editor = registry();
    let order = |editor: &Editor| {
        let mut entries = ["rest", "busy", "late"];
        entries.sort_by_key(|entry| editor.rect(&format!("Weight of {entry}")).top() as i32);
        entries
    };
    for expected in [["busy", "late", "rest"], ["rest", "late", "busy"], ["rest", "busy", "late"]] {
        editor.click("Sort by Entry");
        assert_eq!(order(&editor), expected);
    }
    assert!(!editor.workbench().document.is_dirty());
}

#[test]
fn dragging_a_number_is_one_step_and_its_row_stays_put_meanwhile() {
    let mut editor = registry();
    editor.click("Sort by Weight");
    let from = editor.rect("Weight of rest").center();
    editor.hold_and_move(from, from + vec2(200.0, 0.0));
    assert_eq!(editor.rect("Weight of rest").center(), from);
    editor.release(from + vec2(200.0, 0.0));
    assert!(editor.project().registry.get("rest").unwrap().weight > 4.0);
    assert!(editor.rect("Weight of rest").top() > from.y);
    editor.command(Command::Undo);
    assert_eq!(editor.workbench().document.undo_label(), None);
}

#[test]
fn one_end_of_a_difficulty_range_pushes_the_other_along() {
    let mut editor = registry();
    editor.click_at(editor.rect("Difficulty of late").center() + vec2(38.0, 0.0));
    editor.type_line("3");
    assert_eq!(editor.project().registry.get("late").unwrap().difficulty, DifficultyRange(3.0, 3.0));
}

#[test]
fn an_entry_is_added_renamed_with_its_references_and_deleted() {
    let mut editor = registry();
    editor.click("Add entry");
    editor.click("spare");
    assert_eq!(editor.project().registry.get("spare").unwrap().chunk.as_str(), "spare");
    editor.click("busy");
    editor.press(Modifiers::NONE, Key::F2);
    editor.type_line("crowded");
    assert_eq!(editor.project().bands[1].weights.get("crowded"), Some(&5.0));
    editor.press(Modifiers::NONE, Key::Delete);
    assert!(editor.project().bands[1].weights.is_empty() && editor.shows("A weight in the band “Rush”"));
}

#[test]
fn a_band_is_added_by_a_double_click_and_dragged_no_farther_than_its_neighbour() {
    let mut editor = registry();
    let lane = editor.rect("Timeline of bands");
    let at = |metres: f32| lane.left_center() + vec2(lane.width() * metres / 1000.0, 0.0);
    editor.double_click_at(at(300.0));
    let starts = |editor: &Editor| editor.project().bands.iter().map(|band| band.from).collect::<Vec<_>>();
    assert_eq!(starts(&editor), [0.0, 300.0, 500.0]);
    editor.drag(at(350.0), at(250.0));
    assert_eq!(starts(&editor), [0.0, 200.0, 500.0]);
    editor.drag(at(250.0), at(900.0));
    assert_eq!(starts(&editor), [0.0, 499.0, 500.0]);
    editor.command(Command::Undo);
    assert_eq!(starts(&editor), [0.0, 200.0, 500.0]);
}

#[test]
fn a_band_gets_a_weight_of_its_own_and_gives_it_back() {
    let mut editor = registry();
    editor.click("Band Calm");
    editor.fill("Band weight of busy", "9");
    editor.click("Blend");
    let band = editor.project().bands[0].clone();
    assert_eq!((band.weights.get("busy"), band.weights.len(), band.blend), (Some(&9.0), 1, true));
    editor.click("Use the entry's own weight, 3");
    assert!(editor.project().bands[0].weights.is_empty());
}

#[test]
fn every_pacing_rule_is_set_in_the_inspector() {
    let mut editor = registry();
    editor.click("Pacing");
    editor.click("Loop the bands");
    editor.click("Give a breather");
    editor.click("Add a set piece");
    editor.click("late");
    editor.click("Again every");
    editor.click("Add to the opening");
    editor.click("busy");
    let pacing = editor.project().pacing.clone();
    assert_eq!(pacing.opening, ["busy".into()]);
    assert_eq!((pacing.set_pieces[0].entry.as_str(), pacing.set_pieces[0].every), ("late", Some(500.0)));
    assert_eq!(pacing.breather, Some(Breather::new(3, "hard".into())));
    assert_eq!(pacing.band_loop, Some(BandLoop::new(0.0, 1000.0)));
}

#[test]
fn a_tag_is_typed_once_and_then_offered() {
    let mut editor = registry();
    editor.click("Contents");
    editor.click("Real frequency");
    editor.click("Tags");
    editor.type_line("calm");
    editor.click("Never after");
    editor.click("calm");
    let entry = editor.project().registry.get("rest").unwrap().clone();
    assert_eq!((entry.tags, entry.never_after), (vec![Tag::from("calm")], vec![Tag::from("calm")]));
}

#[test]
fn the_real_frequency_says_which_rule_bends_a_weight() {
    let mut editor = registry();
    editor.fill("Cooldown of busy", "1");
    editor.until(|editor| editor.shows("it is cooling down") && editor.shows("Measured over 200 seeds."));
    // After each `busy` comes a `rest`, and after each `rest` a `busy` three times in four: 3 in 7.
    let real = editor
        .names()
        .into_iter()
        .skip_while(|name| name != "Cooldown of busy")
        .filter(|name| name.ends_with('%'))
        .nth(1);
    let real: f64 = real.unwrap().trim_end_matches([' ', '%']).parse().unwrap();
    assert!((real - 300.0 / 7.0).abs() < 2.5, "{real}");
}
