use std::collections::BTreeSet;
use std::path::Path;

use assert_cmd::assert::Assert;
use serde_json::Value;

const CASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/terrain.ron");

fn chunkwright(folder: &Path, arguments: &[&str]) -> Assert {
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_chunkwright")).current_dir(folder).args(arguments).assert()
}

fn chunk(project: &str, x: i32, z: i32) -> Value {
    let done = chunkwright(Path::new("."), &["terrain", project, &format!("--chunk={x},{z}"), "--json"]).success();
    serde_json::from_slice(&done.get_output().stdout).unwrap()
}

fn cells<'a>(chunk: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> {
    chunk[key].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap())
}

#[test]
fn neighbours_print_equal_borders_across_zero_and_1000_km_out_and_none_are_alike() {
    let mut seen = BTreeSet::new();
    for (x, z) in [(-1, -1), (15_625, -15_625)] {
        let [own, next_x, next_z] = [(x, z), (x + 1, z), (x, z + 1)].map(|(x, z)| chunk(CASE, x, z));
        for key in ["heights", "normals", "biomes"] {
            assert_eq!(cells(&own, key).count(), 65 * 65);
            assert_eq!(own[key][64], next_z[key][0]);
            assert!((0..65).all(|row| own[key][row][64] == next_x[key][row][0]));
        }
        seen.extend([own, next_x, next_z].map(|chunk| chunk["heights"].to_string()));
    }
    assert_eq!(seen.len(), 6);
}

#[test]
fn the_box_is_tight_and_biomes_are_named_by_height() {
    let chunk = chunk(CASE, -3, 2);
    let heights: Vec<f64> = cells(&chunk, "heights").map(|height| height.as_f64().unwrap()).collect();
    let (lowest, highest) = heights.iter().fold((20.0_f64, 0.0_f64), |(low, high), &at| (low.min(at), high.max(at)));
    assert_eq!(chunk["min"], serde_json::json!([-192.0, lowest, 128.0]));
    assert_eq!(chunk["max"], serde_json::json!([-128.0, highest, 192.0]));
    let names = ["DeepWater", "ShallowWater", "Sand", "Grass", "Forest", "Mountain", "Snow"];
    for ((height, name), tile) in heights.iter().zip(cells(&chunk, "biomes")).zip(cells(&chunk, "tiles")) {
        let index = [0.15, 0.25, 0.30, 0.55, 0.70, 0.85].iter().filter(|&&from| height / 20.0 >= from).count();
        assert_eq!((name.as_str(), tile.as_u64()), (Some(names[index]), Some(index as u64)));
    }
}

#[test]
fn the_map_of_islands_shows_all_seven_biomes() {
    let folder = tempfile::tempdir().unwrap();
    chunkwright(folder.path(), &["terrain", "islands", "--chunk", "0,0", "--out", "map.PNG"]).success();
    let map = image::open(folder.path().join("map.PNG")).unwrap().into_rgb8();
    assert_eq!(map.pixels().map(|pixel| pixel.0).collect::<BTreeSet<_>>().len(), 7);
    chunkwright(folder.path(), &["terrain", "islands", "--heightmap", "heights.png", "--reach", "0"]).success();
    assert_eq!(image::open(folder.path().join("heights.png")).unwrap().color(), image::ColorType::L16);
}

#[test]
fn either_export_gives_the_same_terrain_and_props() {
    let (folder, own) = (tempfile::tempdir().unwrap(), chunk("islands", -1, -2));
    assert_ne!(own["props"], serde_json::json!([]));
    for name in ["game.ron", "game.json"] {
        chunkwright(folder.path(), &["export", "islands", "--out", name]).success();
        assert_eq!(chunk(folder.path().join(name).to_str().unwrap(), -1, -2), own);
    }
}

#[test]
fn faults_and_wrong_usage_are_named_and_write_nothing() {
    for (terrain, arguments, status, words) in [
        ("enabled: false", ["--chunk=0,0", "--out=a.png"], 1, "turned off"),
        ("enabled: true, resolution: 2000", ["--chunk=0,0", "--out=a.png"], 1, "over-limit"),
        ("enabled: true, frequncy: 1", ["--chunk=0,0", "--out=a.png"], 1, "frequency"),
        ("enabled: true", ["--chunk=0,0", "--out=p.ron/a.png"], 1, "in the way"),
        ("enabled: true", ["--chunk=1.5,0", "--out=a.png"], 2, "two whole numbers"),
        ("enabled: true", ["--chunk=0,0", "--out=p.ron"], 2, ".png or .csv or .tmx"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("p.ron"), format!("(version: 1, terrain: ({terrain}))")).unwrap();
        let done = chunkwright(folder.path(), &[["terrain", "p.ron"], arguments].concat()).code(status).stdout("");
        let message = String::from_utf8_lossy(&done.get_output().stderr);
        assert!(message.contains(words), "{message}");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
