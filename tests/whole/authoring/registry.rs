//! Themes, drops and the table of weights.

use chunkwright::workbench::Command;
use chunkwright_core::check::Item;
use egui::{Key, Modifiers};

use super::{go_to, paste, themes};
use crate::support::Editor;

fn weights(editor: &Editor) -> Vec<f64> {
    editor.project().registry.values().map(|entry| entry.weight).collect()
}

#[test]
fn a_theme_gets_a_turn_a_swap_and_entries_of_its_own() {
    let mut editor = themes();
    editor.click("Registry");
    editor.command(Command::AddTheme);
    editor.fill("Name", "docks");
    editor.click("Add a swap");
    editor.click("cart");
    editor.click("In place of");
    editor.click("car");
    editor.press(Modifiers::NONE, Key::Escape);
    go_to(&mut editor, Item::Entry("path".into()), None);
    editor.click("In docks");
    let project = editor.project();
    assert_eq!(Vec::from_iter(project.themes.get("docks").unwrap().swaps.iter()), [(&"car".into(), &"cart".into())]);
    assert_eq!(
        (project.pacing.themes[2].theme.as_str(), project.registry.get("path").unwrap().themes.len()),
        ("docks", 2)
    );
    assert_eq!(editor.workbench().report().unwrap().problems, []);
}

#[test]
fn a_drop_shows_in_the_props_per_kilometre() {
    let mut editor = themes();
    editor.workbench().document.edit("Clear", |project| project.pacing.drops.clear());
    editor.set_size(egui::vec2(1280.0, 1000.0));
    go_to(&mut editor, Item::Pacing, None);
    editor.click("Add a drop");
    editor.click("magnet");
    editor.click("Analysis");
    editor.click("Props");
    editor.until(|editor| editor.shows("magnet: 2.") && editor.shows("tree: 33 a km"));
}

#[test]
fn many_weights_are_scaled_set_and_pasted_at_once() {
    let mut editor = themes();
    editor.click("Registry");
    editor.workbench().document.edit("Band", |project| chunkwright::edit::registry::add_band(project, 300.0));
    editor.command(Command::WeightsByBand);
    editor.command(Command::SelectAll);
    editor.fill("From 300 m of path", "4");
    editor.click("Halve the weights");
    assert_eq!(weights(&editor), [0.5, 0.5, 0.0]);
    assert_eq!(Vec::from_iter(editor.project().bands[0].weights.values().copied()), [2.0; 3]);

    paste(&mut editor, "Entry\tWeight\r\ngate\t0,25\r\nstreet\t7\r\n");
    assert_eq!(weights(&editor), [7.0, 0.5, 0.25]);
    editor.click("From 300 m of path");
    paste(&mut editor, "8\n9");
    assert_eq!(
        ["street", "path", "gate"].map(|id| *editor.project().bands[0].weights.get(id).unwrap()),
        [2.0, 8.0, 9.0]
    );
    paste(&mut editor, "1\n2\n3");
    assert!(editor.shows("Nothing was pasted") && weights(&editor) == [7.0, 0.5, 0.25]);
}

#[test]
fn after_a_delete_the_next_row_is_selected() {
    let mut editor = themes();
    go_to(&mut editor, Item::Entry("path".into()), None);
    for left in [vec!["street", "gate"], vec!["street"]] {
        editor.command(Command::Delete);
        assert_eq!(Vec::from_iter(editor.project().registry.keys().map(|id| id.as_str())), left);
    }
}
