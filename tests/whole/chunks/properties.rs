//! The designer's own properties, from the inspector to a game.

use chunkwright_core::file;
use chunkwright_core::project::{Color, Value};
use chunkwright_core::registry::Registry;

use super::*;

#[test]
fn properties_of_each_type_are_typed_in_and_reach_a_game_through_either_export() {
    let mut editor = editor().allowing_any_script();
    editor.click("Props");
    editor.click("prop “coin”");
    editor.click("Hit box");
    editor.click("Top and motion");
    for (kind, name) in [("Whole number", "score"), ("Number", "pull"), ("Text", "sound"), ("Yes or no", "spins")] {
        editor.click("Add a property");
        editor.click(kind);
        editor.fill("Name of property-1", name);
    }
    editor.fill("Value of score", "50");
    editor.fill("Value of pull", "2");
    editor.fill("Value of sound", "\"硬貨\", 1.0)");
    editor.click("Value of spins");
    editor.fill("Name of pull", "score");
    editor.click("Add a property");
    editor.click("Colour");

    let export = Registry::from_project((*editor.project()).clone()).unwrap().export();
    for text in [file::to_ron(&export), file::to_json(&export)] {
        let game = Registry::from_bytes(text.as_bytes()).unwrap();
        let coin = game.prop_properties(game.find_prop("coin").unwrap());
        let expected = [
            ("score", Value::Integer(50)),
            ("pull", Value::Number(2.0)),
            ("sound", Value::Text("\"硬貨\", 1.0)".to_owned())),
            ("spins", Value::Bool(true)),
            ("property-1", Value::Color(Color::WHITE)),
        ];
        assert_eq!(*coin, expected.into_iter().collect());
        assert_eq!((coin.number("score"), coin.integer("pull"), coin.bool("spins")), (Some(50.0), None, Some(true)));
    }
}

#[test]
fn a_chunk_takes_a_name_that_is_in_use_and_its_removal_can_be_undone() {
    let mut editor =
        editor_on(&ROAD.replace("(kind: Obstacle)", r#"(kind: Obstacle, properties: {"damage": Integer(3)})"#));
    editor.click("Seams");
    editor.click("Footprint");
    editor.click("Add a property");
    editor.click("damage");
    assert_eq!(road(&editor).properties.integer("damage"), Some(3));
    editor.click("Remove the property damage");
    assert!(road(&editor).properties.is_empty());
    editor.command(Command::Undo);
    assert_eq!(road(&editor).properties.integer("damage"), Some(3));
}
