//! Several things at once in the inspectors, and what uses them.

use chunkwright::workbench::Command;
use chunkwright_core::check::{Element, Item};
use chunkwright_core::project::Kind;
use egui::Modifiers;

use super::{click_with, go_to, paste, themes};
use crate::support::{Editor, NodeT};

#[test]
fn ticking_a_car_turns_no_coin_into_one() {
    let mut editor = themes();
    editor.set_size(egui::vec2(1280.0, 1200.0));
    let car = editor.project().chunks.get("one-car").unwrap().spawn_points[0].clone();
    editor.workbench().document.edit("Add", |it| it.chunk_mut(&"road".into()).unwrap().spawn_points.push(car));
    go_to(&mut editor, Item::Chunk("road".into()), Some(Element::SpawnPoint(1)));
    click_with(&mut editor, Modifiers::COMMAND, "spawn point 3: Obstacle");
    assert_eq!(editor.control("Kind").accesskit_node().value().as_deref(), Some("Mixed"));
    editor.click("Draws among");
    editor.click("cart");
    let points = editor.project().chunks.get("road").unwrap().spawn_points.clone();
    assert_eq!(
        [1, 3].map(|at| (points[at].kind, points[at].props.len())),
        [(Kind::Collectible, 0), (Kind::Obstacle, 1)]
    );
}

#[test]
fn a_mixed_number_takes_any_value_even_that_of_the_last_selected() {
    let mut editor = themes();
    go_to(&mut editor, Item::Prop("car".into()), None);
    editor.fill("Weight", "3");
    click_with(&mut editor, Modifiers::SHIFT, "prop “coin”");
    let props = |editor: &Editor| Vec::from_iter(editor.project().props.values().map(|prop| (prop.weight, prop.lift)));
    editor.fill("Weight", "1");
    editor.click("Double the weights");
    assert_eq!(props(&editor), [(2.0, 0.0), (2.0, 0.0), (2.0, 0.5), (1.0, 0.5), (1.0, 0.0)]);
    paste(&mut editor, "5\n6");
    assert_eq!(props(&editor)[..3], [(5.0, 0.0), (6.0, 0.0), (2.0, 0.5)]);
}

#[test]
fn use_through_any_points_shows_in_the_inspector_the_search_and_the_question() {
    let mut editor = themes();
    editor.set_size(egui::vec2(1280.0, 1200.0));
    go_to(&mut editor, Item::Prop("car".into()), None);
    assert!(
        ["chunks.one-car", "chunks.two-cars", "themes.park"].iter().all(|user| editor.shows(user))
            && !editor.shows("chunks.road")
    );
    editor.click("prop “car”");
    click_with(&mut editor, Modifiers::COMMAND, "prop “magnet”");
    editor.command(Command::Delete);
    assert!(
        editor.shows("Delete the 2 props?")
            && editor.shows("which draw among all of its kind")
            && editor.shows("A drop")
    );
    editor.click("Cancel");
    go_to(&mut editor, Item::Chunk("one-car".into()), None);
    editor.fill("Search", "tree");
    assert!(editor.shows("chunk “road”") && !editor.shows("chunk “two-cars”"));
}

#[test]
fn several_tiles_are_set_and_deleted_at_once() {
    let mut editor = Editor::open("town");
    let before = editor.project().tile_sets.at(0).unwrap().1.clone();
    let names: Vec<String> = before.tiles.keys().map(|id| format!("Tile {id}")).collect();
    editor.click(&names[1]);
    click_with(&mut editor, Modifiers::SHIFT, &names[3]);
    editor.fill("Weight", "7");
    let weights = |editor: &Editor| {
        Vec::from_iter(editor.project().tile_sets.at(0).unwrap().1.tiles.values().map(|it| it.weight))
    };
    assert_eq!(weights(&editor).iter().filter(|weight| **weight == 7.0).count(), 3);
    editor.command(Command::Delete);
    editor.fill("Weight", "9");
    assert_eq!((weights(&editor).len(), weights(&editor)[1]), (names.len() - 3, 9.0));
}

#[test]
fn saving_offers_once_to_bring_in_art_from_outside_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game/game.ron");
    std::fs::create_dir(file.parent().unwrap()).unwrap();
    std::fs::write(folder.path().join("rock.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    let text = r#"(version: 1, props: {"rock": (kind: Scenery, parts: [(shape: Model(path: "../rock.obj"))])})"#;
    for (answer, stays_outside) in [("Leave them", true), ("Copy beside the project", false)] {
        std::fs::write(&file, text).unwrap();
        let mut editor = Editor::open(&file);
        editor.command(Command::Save);
        editor.click(answer);
        assert_eq!(std::fs::read_to_string(&file).unwrap().contains("../rock.obj"), stays_outside);
        editor.command(Command::Save);
        assert!(!editor.shows(answer));
    }
}
