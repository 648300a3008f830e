//! Tile sets in a project.

use chunkwright_core::check::{Assets, Checker, Code, Problem};
use chunkwright_core::file;
use chunkwright_core::mesh::Mesh;
use chunkwright_core::project::{AssetPath, Project};
use chunkwright_core::registry::Registry;
use chunkwright_core::tiles::solve;
use std::sync::Arc;

const GRASS: &str =
    r#""grass": (chunk: "lawn", notes: "mown", sockets: (north: "g", east: "g", south: "g", west: "g"))"#;

struct NoFiles;

impl Assets for NoFiles {
    fn model(&self, _: &AssetPath) -> Result<Arc<Mesh>, String> {
        Err("absent".into())
    }

    fn texture(&self, _: &AssetPath) -> Result<(), String> {
        Ok(())
    }
}

fn project(tiles: &str, rest: &str) -> Project {
    let chunks = r#"chunks: {"lawn": (), "spare": ()}"#;
    let ron = format!(r#"(version: 1, {chunks}, tile_sets: {{"park": (tiles: {{{GRASS}, {tiles}}}, {rest})}})"#);
    file::read(ron.as_bytes()).unwrap()
}

fn problems(tiles: &str, rest: &str) -> Vec<Problem> {
    Checker::default().check(&Arc::new(project(tiles, rest)), &NoFiles).problems
}

#[test]
fn each_fault_of_a_set_is_reported_under_its_code() {
    let lone = r#""pier": (chunk: "lawn", sockets: (north: "g", east: "sea", south: "g", west: "g"))"#;
    let many: String = (0..600).map(|n| format!(r#""{n}": (chunk: "lawn", turns: Quarter, mirror: true),"#)).collect();
    let cases = [
        (lone, "", Code::NeverPlaced, "“pier” can never be placed inside a grid: no tile fits its east side"),
        (GRASS, "", Code::DuplicateId, "more than one tile called “grass”"),
        (&GRASS.replace("grass", "b").replace("lawn", "lawm"), "", Code::UnknownReference, "Did you mean “lawn”?"),
        (r#""b": (chunk: "lawn", weight: NaN)"#, "", Code::BadNumber, "weight NaN"),
        (&many, "", Code::OverLimit, "4,096"),
        ("", r#"forbid: [("gras 1", "grass")]"#, Code::UnknownReference, "Did you mean “grass”?"),
        ("", r#"grid: (pins: [(at: (1, 1), tiles: ["pond"])])"#, Code::UnknownReference, "a pin names “pond”"),
        ("", r#"subset: "none""#, Code::UnknownReference, "no subset “none”"),
        ("", "grid: (size: (4000, 2))", Code::OverLimit, "2,048"),
        ("", "cell_size: 0", Code::BadNumber, "cell_size"),
    ];
    assert_eq!(problems("", ""), []);
    for (tiles, rest, code, words) in cases {
        let found = problems(tiles, rest);
        assert!(found.len() == 1 && found[0].code == code && found[0].message.contains(words), "{found:?}");
        assert_eq!(found[0].item.to_string(), "tile_sets.park");
    }
}

#[test]
fn an_export_keeps_the_tiles_and_their_chunks_and_gives_the_same_grid() {
    let tall = GRASS.replace("grass", "tall 2");
    let pinned = r#"grid: (seed: 3, pins: [(at: (1, 1), size: (4, 4), tiles: ["tall 2 *"])])"#;
    let grid = |registry: &Registry| {
        solve(&registry.tile_rules("park").unwrap(), &registry.project().tile_sets.get("park").unwrap().grid).unwrap()
    };
    let registry = Registry::from_project(project(&tall, pinned)).unwrap();
    let export = registry.export();
    assert!(export.chunks.contains("lawn") && !export.chunks.contains("spare"));
    for text in [file::to_ron(&export), file::to_json(&export)] {
        assert!(!text.contains("mown"));
        assert_eq!(grid(&Registry::from_bytes(text.as_bytes()).unwrap()), grid(&registry));
    }
}
