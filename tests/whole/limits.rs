//! Each limit refuses what is just past it, and names itself.

use std::fs::{self, File};
use std::path::Path;

use tempfile::tempdir;

use crate::support::{case, chunkwright};

const BOX: &str = "(shape: Box(size: (1, 1, 1))),";

fn assert_refused(arguments: &[&str], words: [&str; 2]) {
    let output = chunkwright(arguments).code(1).get_output().clone();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(words.iter().all(|word| said.contains(word)), "{arguments:?} lacks {words:?}: {said}");
}

fn put(folder: &Path, fields: &str) -> String {
    let path = folder.join("project.ron");
    fs::write(&path, format!("(version: 1, {fields})")).unwrap();
    path.to_str().unwrap().to_owned()
}

/// A registered road of that length, with those further fields and chunks.
fn road(length: f64, fields: &str, chunks: &str) -> String {
    format!(
        r#"props: {{"coin": (kind: Collectible)}}, registry: {{"road": (chunk: "road", safe: true)}},
           chunks: {{"road": (exits: [(at: (0, 0, {length}))], {fields}), {chunks}}}"#
    )
}

/// A road whose nested chunks each hold so many copies of the next, and the last of them `innermost`.
fn nest(copies: &[usize], innermost: &str) -> String {
    let parts =
        |level: usize| format!("parts: [{}]", format!(r#"(shape: Chunk(id: "{level}")),"#).repeat(copies[level]));
    let groups: String = (1..copies.len()).map(|level| format!(r#""{}": ({}),"#, level - 1, parts(level))).collect();
    road(20.0, &parts(0), &format!(r#"{groups} "{}": ({innermost})"#, copies.len() - 1))
}

#[test]
fn a_project_past_a_limit_is_refused_by_check_and_run() {
    let (folder, one_box) = (tempdir().unwrap(), format!("parts: [{BOX}]"));
    let coin = "spawn_points: [(kind: Collectible, at: (0, 0, 1))]";
    let tiles: String = (0..4_097).map(|tile| format!(r#""{tile}": (chunk: "a"),"#)).collect();
    let tile_set = |fields: &str| format!(r#"chunks: {{"a": ()}}, tile_sets: {{"set": ({fields})}}"#);
    let over = |limit| ["over-limit", limit];
    for (fields, words) in [
        (road(0.0099, "", ""), ["zero-length", "0.0099 m long, and the limit is at least 0.01 m"]),
        (road(20.0, "", "") + ", run: (initial_chunks: 100001)", over("100001, and the limit is 100000")),
        (road(20.0, "", "") + ", run: (spawn_distance: 2000001, despawn_distance: 0)", over("100,000")),
        (nest(&[1; 33], &one_box), over("32 deep")),
        (nest(&[101, 9_901], &one_box), over("1,000,000")),
        (nest(&[201], coin) + ", run: (initial_chunks: 100000)", over("20,000,000")),
        ("terrain: (enabled: true, resolution: 1025, radius: 0)".into(), over("1024")),
        ("terrain: (enabled: true, radius: 65)".into(), over("64")),
        ("terrain: (enabled: true, octaves: 17)".into(), over("16")),
        ("terrain: (enabled: true, resolution: 1024, radius: 5)".into(), over("100000000")),
        (tile_set(r#"tiles: {"a": (chunk: "a")}, grid: (size: (2049, 1))"#), over("2,048")),
        (tile_set(&format!("tiles: {{{tiles}}}")), over("4,096")),
    ] {
        let project = put(folder.path(), &fields);
        assert_refused(&["check", &project], words);
        assert_refused(&["run", &project, "--distance", "1"], words);
    }
}

#[test]
fn a_project_just_at_a_limit_is_accepted() {
    let folder = tempdir().unwrap();
    for fields in [
        road(0.01, "", ""),
        road(20.0, "", "") + ", run: (initial_chunks: 100000)",
        nest(&[1; 32], &format!("parts: [{BOX}]")),
        "terrain: (enabled: true, resolution: 1024, radius: 4, octaves: 16)".into(),
        "terrain: (enabled: true, radius: 64)".into(),
    ] {
        chunkwright(&["check", &put(folder.path(), &fields)]).success();
    }
}

#[test]
fn a_file_past_its_limit_is_refused() {
    let folder = tempdir().unwrap();
    let just_over = |name: &str, limit: u64| {
        let path = folder.path().join(name);
        File::create(&path).unwrap().set_len(limit + 1).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let (text, model) = (["over-limit", "64 MiB"], ["over-limit", "1 GiB"]);
    assert_refused(&["check", &just_over("large.ron", 64 << 20)], text);
    assert_refused(&["tiles", &just_over("large.xml", 64 << 20), "--size", "2x2"], text);
    assert_refused(&["run", &case("sewing"), "--level", &just_over("large.csv", 64 << 20)], text);
    assert_refused(&["model", &just_over("large.glb", 1 << 30)], model);
    let project = put(folder.path(), &road(20.0, r#"parts: [(shape: Model(path: "large.glb"))]"#, ""));
    assert_refused(&["check", &project], model);
}
