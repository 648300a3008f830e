use chunkwright_core::project::{Level, LevelId, Project, Thread};
use chunkwright_core::registry::Registry;
use proptest::prelude::*;

use super::columns::*;
use super::palette;
use crate::edit::chunks::Prefab;
use crate::edit::references::{self, Named, Use};

const TEXT: &str = r#"(
    version: 1,
    props: {"COIN": (kind: Collectible), "gem": (kind: Collectible), "rock": (kind: Obstacle)},
    chunks: {
        "ROAD": (exits: [(at: (0, 0, 20))]),
        "fork": (exits: [(at: (5, 0, 20)), (at: (-5, 0, 20))]),
        "group": (),
    },
    palette: (terrain: {1: "ROAD", 2: "fork"}, pickups: {1: "COIN", 2: "gem"}, obstacles: {1: "rock"}),
    levels: {"ONE": (
        terrain: [1, 2, 1, 2], pickups: [1, 2], obstacles: [0, 0, 1],
        details: {
            1: (exit: 1),
            3: (frozen: Some([(prop: "COIN", at: (0, 0, 1)), (prop: "rock", at: (0, 0, 9))])),
        },
    )},
    playlists: {"all": (levels: ["ONE", "ONE"])},
)"#;

fn project() -> Project {
    ron::from_str(TEXT).unwrap()
}

fn id() -> LevelId {
    "ONE".into()
}

fn level(project: &Project) -> &Level {
    project.levels.values().next().unwrap()
}

fn frozen(project: &Project, column: usize) -> Vec<&str> {
    level(project).detail(column).unwrap().frozen.iter().flatten().map(|frozen| frozen.prop.as_str()).collect()
}

#[test]
fn details_travel_with_their_columns() {
    let mut project = project();
    shift(project.level_mut(&id()).unwrap(), 1..2, 3);
    insert(&mut project, &id(), 0..2);
    let moved = level(&project);
    assert_eq!((&moved.terrain[..], &moved.pickups[..]), (&[1, 1, 1, 1, 2, 2][..], &[0, 0, 1, 0, 0, 2][..]));
    assert_eq!((moved.exit(5), frozen(&project, 4)), (1, vec!["COIN", "rock"]));
}

#[test]
fn painting_a_cell_replaces_the_frozen_props_of_its_thread_only() {
    let mut project = project();
    paint(&mut project, &id(), Thread::Pickups, 3..4, 2);
    assert_eq!((level(&project).code(Thread::Pickups, 3), frozen(&project, 3)), (2, vec!["rock"]));
    paint(&mut project, &id(), Thread::Terrain, 0..4, 1);
    assert!(level(&project).details.is_empty());
}

#[test]
fn painting_what_is_there_or_an_unknown_code_changes_nothing() {
    let mut edited = project();
    paint(&mut edited, &id(), Thread::Terrain, 1..2, 2);
    paint(&mut edited, &id(), Thread::Enemies, 0..9, 0);
    paint(&mut edited, &id(), Thread::Obstacles, 0..9, 7);
    assert_eq!(edited, project());
}

#[test]
fn codes_frozen_props_and_playlists_follow_a_rename() {
    for item in [Named::Chunk("ROAD".into()), Named::Prop("COIN".into()), Named::Level(id())] {
        let mut renamed = project();
        references::rename(&mut renamed, &item, "new").unwrap();
        assert_eq!(renamed, ron::from_str(&TEXT.replace(item.name(), "new")).unwrap());
    }
}

#[test]
fn deleting_an_item_lists_its_cells_and_changes_no_other_code() {
    let (mut project, coin) = (project(), Named::Prop("COIN".into()));
    let uses = [
        Use::Coded { thread: Thread::Pickups, code: 1 },
        Use::Sewn { level: id(), thread: Thread::Pickups, cells: 1 },
        Use::Frozen { level: id(), times: 1 },
    ];
    assert_eq!(references::uses(&project, &coin), uses);
    references::delete(&mut project, &coin);
    references::delete(&mut project, &Named::Chunk("ROAD".into()));
    assert_eq!([Thread::Terrain, Thread::Pickups].map(|thread| project.palette.codes(thread)), [[2], [2]]);
    assert_eq!((&level(&project).terrain[..], &level(&project).pickups[..]), (&[2, 2][..], &[2][..]));
    assert_eq!((level(&project).exit(0), frozen(&project, 1)), (1, vec!["rock"]));
    assert_eq!(references::uses(&project, &Named::Level(id())), [Use::Listed("all".into())]);
    references::delete(&mut project, &Named::Level(id()));
    assert_eq!(project.playlists.get("all").unwrap().levels, []);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(6), cases: 64, ..Default::default() })]

    #[test]
    fn no_edits_break_a_level(edits in prop::collection::vec((0..12, 0..5_usize, 0..7_usize, 1..4_usize, 0..4_u32), 1..12)) {
        let mut project = project();
        for (edit, thread, from, count, code) in edits {
            let (thread, columns, source) = (Thread::ALL[thread], from..from + count, level(&project).clone());
            match edit {
                0 => insert(&mut project, &id(), columns),
                1 => shift(project.level_mut(&id()).unwrap(), columns, code as usize),
                2 => splice(project.level_mut(&id()).unwrap(), columns, &slice(&source, code as usize..9)),
                3 => palette::remove(&mut project, thread, code),
                4 => _ = palette::renumber(&mut project, thread, code, from as u32),
                5 => prop_assert!(palette::give_code(&mut project, &Prefab::Chunk("group".into())).is_err()),
                6 => references::delete(&mut project, &Named::Prop("rock".into())),
                _ => paint(&mut project, &id(), thread, columns, code),
            }
            let text = chunkwright_core::file::to_ron(&project);
            prop_assert!(Registry::from_bytes(text.as_bytes()).is_ok(), "{}", text);
        }
    }
}
