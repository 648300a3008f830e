//! `new`, `check`, `format`, `run` and `export`, as a script sees them.

use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use chunkwright::storage::preset_names;
use serde_json::{Value, json};

use crate::support::{case, chunkwright, json_lines, sample};

fn run(project: &str, arguments: &str) -> Vec<Value> {
    let arguments: Vec<&str> = ["run", project, "--json"].into_iter().chain(arguments.split(' ')).collect();
    json_lines(&chunkwright(&arguments).success().get_output().stdout)
}

fn path(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn vector(value: &Value) -> glam::DVec3 {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
fn a_line_of_a_run_has_the_fixed_keys() {
    let line = &run(&case("seam-fair"), "--distance 61")[1];
    let expected = json!({
        "index": 1, "entry": "left-open", "chunk": "left-open", "start": 60.0, "length": 60.0, "difficulty": 0,
        "from": [0.0, 0.0, 60.0], "to": [0.0, 0.0, 120.0], "at": [0.0, 0.0, 60.0], "rotation": [0.0, 0.0, 0.0, 1.0],
    });
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(line[key], *value, "{key}"));
    let spawn = json!({"prop": "wall", "kind": "Obstacle", "at": [0.0, 0.0, 119.5], "rotation": [0.0, 0.0, 0.0, 1.0]});
    assert_eq!(line["spawns"][0], spawn);
}

#[test]
fn the_window_lists_the_same_lines_as_the_run() {
    let whole = run(&case("counts"), "--seed 18446744073709551615 --distance 1100");
    assert_eq!(run(&case("counts"), "--seed 18446744073709551615 --at 1000"), whole[48..=54]);
}

#[test]
fn chunks_join_on_the_branch_that_is_chosen() {
    let [left, right] = ["0", "1,0"].map(|choices| run(&case("town"), &format!("--distance 600 --choices {choices}")));
    let fork = left.iter().position(|line| line["entry"] == "tee").unwrap();
    assert!(left[..fork] == right[..fork] && left[fork]["to"] != right[fork]["to"]);
    assert!(right.windows(2).all(|pair| pair[0]["to"] == pair[1]["from"]));
    let refused = chunkwright(&["run", &case("town"), "--distance", "600", "--choices", "2"]).code(1);
    assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains("exits 0 to 1"));
}

#[test]
fn a_pick_is_explained() {
    let why = &run(&case("cooldown"), "--explain 1")[0];
    assert_eq!(why["entry"], run(&case("cooldown"), "--distance 21")[1]["entry"]);
    assert_eq!(why["candidates"][2]["barred"], "cooldown");
}

#[test]
fn after_an_error_nothing_is_generated_or_written() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["syntax", "newer-version", "dead-end", "self-crossing", "over-limit"] {
        let project = case(&format!("bad/{name}"));
        let listing = json_lines(&chunkwright(&["check", &project, "--json"]).code(1).get_output().stdout);
        assert_eq!(
            (&listing[0]["problems"][0]["code"], &listing[0]["problems"][0]["severity"]),
            (&json!(name), &json!("error"))
        );
        chunkwright(&["run", &project, "--distance", "100"]).code(1).stdout("");
        chunkwright(&["export", &project, "--out", path(&folder.path().join("out/game.ron"))]).code(1);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    chunkwright(&["check", &case("bad/seam-gap")]).success();
}

#[test]
fn wrong_usage_is_status_2_and_a_missing_file_status_1() {
    for arguments in
        ["run blank", "run blank --distance -1", "run blank --at nan", "run blank --at 1 --seed -1", "chek blank"]
    {
        chunkwright(&arguments.split(' ').collect::<Vec<_>>()).code(2);
    }
    for arguments in ["check nowhere.ron", "run blank --distance 1e12", "new nothing there", "nowhere.ron"] {
        chunkwright(&arguments.split(' ').collect::<Vec<_>>()).code(1);
    }
    chunkwright(&["--version"]).success().stdout(format!("chunkwright {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_run_streams_and_ends_quietly_when_its_reader_leaves() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chunkwright"));
    command.args(["run", "blank", "--json", "--distance", "1e9"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap().starts_with("{\"index\":0"));
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), &ended.stderr[..]), (Some(0), &b""[..]));
}

/// Exports as RON and as JSON, moves the folder, and compares their runs with the project's.
fn assert_exports_run_alike(project: &str) {
    let folder = tempfile::tempdir().unwrap();
    let names = ["game.ron", "game.json"];
    for name in names {
        chunkwright(&["export", project, "--out", path(&folder.path().join("out").join(name))]).success();
    }
    fs::rename(folder.path().join("out"), folder.path().join("moved")).unwrap();
    let expected = run(project, "--seed 7 --distance 1500");
    for name in names {
        let export = folder.path().join("moved").join(name);
        let ran =
            chunkwright(&["run", path(&export), "--json", "--seed", "7", "--distance", "1500"]).success().stderr("");
        assert_eq!(json_lines(&ran.get_output().stdout), expected, "{project} as {name}");
    }
}

#[test]
fn every_preset_with_a_run_exports_to_the_same_run() {
    let has_run = |name: &&str| !chunkwright::storage::open_preset(name).unwrap().project.registry.is_empty();
    preset_names().into_iter().filter(has_run).for_each(assert_exports_run_alike);
}

#[test]
fn a_new_project_checks_clean_is_already_formatted_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("runner.ron");
    chunkwright(&["new", "runner", path(folder.path())]).success();
    chunkwright(&["check", path(&file)]).success().stdout("No problems.\n");
    let written = fs::read_to_string(&file).unwrap();
    fs::write(&file, format!("\u{feff}{}", written.replace('\n', "\r\n"))).unwrap();
    chunkwright(&["new", "runner", path(folder.path())]).code(1);
    chunkwright(&["format", path(&file)]).success();
    assert_eq!(fs::read_to_string(&file).unwrap(), written);
}

/// Writes a project of the roads of one kit, at ten times their size.
fn kenney_city(folder: &Path) -> String {
    let road = |name: &str| {
        let model = sample(&format!("kit/kenney-city/road-{name}.glb"));
        format!("parts: [(shape: Model(path: {:?}), scale: (10, 10, 10))]", path(&model))
    };
    let (straight, corner, split) = (road("straight"), road("corner"), road("split"));
    let text = format!(
        r#"(version: 1, chunks: {{
            "street": (entry: (at: (0, 0, -5)), exits: [(at: (0, 0, 5))], {straight}),
            "left": (entry: (at: (0, 0, 5), yaw: 180), exits: [(at: (-5, 0, 0), yaw: 270)], {corner}),
            "right": (entry: (at: (-5, 0, 0), yaw: 90), exits: [(at: (0, 0, 5))], {corner}),
            "tee": (entry: (at: (0, 0, 5), yaw: 180), exits: [(at: (-5, 0, 0), yaw: 270), (at: (5, 0, 0), yaw: 90)], {split}),
        }}, registry: {{
            "street": (chunk: "street", weight: 3, safe: true), "left": (chunk: "left", weight: 4),
            "right": (chunk: "right", weight: 2), "tee": (chunk: "tee", weight: 0.3, cooldown: 4),
        }})"#
    );
    fs::write(folder.join("city.ron"), text).unwrap();
    path(&folder.join("city.ron")).to_owned()
}

#[test]
#[ignore = "needs the public samples, in CHUNKWRIGHT_SAMPLES"]
fn a_city_of_sample_roads_has_no_problem_never_shares_a_square_and_exports() {
    let folder = tempfile::tempdir().unwrap();
    let city = kenney_city(folder.path());
    chunkwright(&["check", &city]).success().stdout("No problems.\n");
    let (lines, mut last_left) = (run(&city, "--distance 20000"), HashMap::new());
    for line in &lines {
        let (start, length) = (line["start"].as_f64().unwrap(), line["length"].as_f64().unwrap());
        assert!(line["entry"] == "street" || (length - 7.854).abs() < 1e-3);
        let square = ((vector(&line["at"]) - vector(&lines[0]["at"])) / 10.0).round().as_ivec3();
        assert!(last_left.insert(square, start + length).is_none_or(|end| start - end >= 130.0), "{line}");
    }
    for entry in ["street", "left", "right"] {
        assert!(lines.iter().filter(|line| line["entry"] == entry).count() > lines.len() / 6, "{entry}");
    }
    assert_exports_run_alike(&city);
}

#[test]
#[ignore = "needs the public samples, in CHUNKWRIGHT_SAMPLES"]
fn hexagonal_sample_roads_run_10_000_chunks_side_by_side() {
    let road = |name: &str| {
        let model = sample(&format!("kit/kaykit-hex/hex_road_{name}.gltf"));
        format!("parts: [(shape: Model(path: {:?}), scale: (10, 10, 10))]", path(&model))
    };
    let (straight, hill, bend) = (road("A"), road("A_sloped_low"), road("B"));
    let (west, east, slant) = ("at: (-10, -0.5, 0)", "at: (10, -0.5, 0)", "at: (5, -0.5, -8.6603)");
    let text = format!(
        r#"(version: 1, chunks: {{
            "straight": (entry: ({west}, yaw: 90), exits: [({east}, yaw: 90)], {straight}),
            "hill": (entry: ({west}, yaw: 90), exits: [(at: (10, 4.5, 0), yaw: 90)], {hill}),
            "left": (entry: ({west}, yaw: 90), exits: [({slant}, yaw: 150)], {bend}),
            "right": (entry: ({slant}, yaw: -30), exits: [({west}, yaw: -90)], {bend}),
        }}, registry: {{
            "straight": (chunk: "straight", safe: true), "hill": (chunk: "hill", weight: 0.01),
            "left": (chunk: "left", weight: 6), "right": (chunk: "right"),
        }})"#
    );
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("hex.ron");
    fs::write(&project, text).unwrap();
    let checked = chunkwright(&["check", path(&project)]).success();
    assert!(!String::from_utf8_lossy(&checked.get_output().stdout).contains("[seam-"));
    let lines = run(path(&project), "--distance 200000");
    assert!(lines.len() >= 10_000);
    // Of the tiles alive with one, the nearest that is not next in line touches it, and is no nearer.
    let apart = |lines: &[Value]| vector(&lines[0]["at"]).distance(vector(&lines[lines.len() - 1]["at"]));
    let nearest = (3..=8).flat_map(|span| lines.windows(span).map(apart)).fold(f64::MAX, f64::min);
    assert!((nearest - 20.0).abs() < 0.01, "{nearest}");
    assert!(lines.iter().filter(|line| line["entry"] == "left").count() > lines.len() / 2);
}
