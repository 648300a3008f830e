//! `chunkwright run --level` and `chunkwright level`.

use std::fs;
use std::path::PathBuf;

use chunkwright_core::analysis::{Judgement, Obstacle, Verdict};
use chunkwright_core::check::Checker;
use chunkwright_core::project::Thread;
use chunkwright_core::track::{Program, Walk};
use serde_json::{Value, json};

use crate::support::case;

/// The exit status, the results and the messages.
fn chunkwright(arguments: &[&str]) -> (i32, String, String) {
    let output = assert_cmd::cargo::cargo_bin_cmd!().args(arguments).output().unwrap();
    let [results, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), results, messages)
}

fn run(arguments: &[&str]) -> Vec<Value> {
    let (status, results, messages) = chunkwright(&[&["run", &case("sewing"), "--json"], arguments].concat());
    assert_eq!(status, 0, "{messages}");
    results.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn refusal(arguments: &[&str]) -> String {
    let (status, results, messages) = chunkwright(&[&["run", &case("sewing")], arguments].concat());
    assert_eq!((status, results.as_str()), (1, ""));
    messages
}

fn values(lines: &[Value], key: &str) -> Value {
    lines.iter().map(|line| line[key].clone()).collect()
}

fn threads(name: &str) -> PathBuf {
    PathBuf::from(case("sewing")).with_file_name("threads").join(name)
}

#[test]
fn a_level_plays_its_columns_with_each_prop_on_its_point() {
    let lines = run(&["--level", "first"]);
    assert_eq!(values(&lines, "chunk"), json!(["long", "crater", "short", "ramp"]));
    assert_eq!(values(&lines, "start"), json!([0.0, 30.0, 45.0, 55.0]));
    assert!(lines.iter().all(|line| line.get("entry") == Some(&Value::Null) && line["level"] == "first"));
    let spawns: Vec<Value> = lines.iter().flat_map(|line| line["spawns"].as_array().unwrap().clone()).collect();
    assert_eq!((values(&spawns, "prop"), values(&spawns, "at")), (json!(["boulder"]), json!([[1.5, 0.0, 49.0]])));
}

#[test]
fn every_spelling_of_a_level_plays_like_it() {
    let unnamed = |mut lines: Vec<Value>| {
        lines.iter_mut().for_each(|line| line["level"] = Value::Null);
        lines
    };
    let second = unnamed(run(&["--level", "second"]));
    let files = fs::read_dir(threads("")).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let played: Vec<_> = files.map(|path| unnamed(run(&["--level", path.to_str().unwrap()]))).collect();
    assert_eq!(played, vec![second; 6]);
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_the_cause() {
    for (name, cause) in [
        ("letter-o.txt", "letter O"),
        ("longer-than-terrain.txt", "beyond the terrain"),
        ("two-unnamed-lines.txt", "lines"),
        ("unknown-code.txt", "not in the palette"),
        ("absent.txt", "Its levels are first, second"),
    ] {
        let message = refusal(&["--level", threads("bad").join(name).to_str().unwrap()]);
        assert!(message.contains(name) && message.replace(name, "").contains(cause), "{message}");
    }
}

#[test]
fn the_first_column_played_lies_at_the_origin_and_a_loop_returns_to_column_0() {
    let lines = run(&["--level", "first", "--level", "second", "--from-column", "6", "--distance", "53"]);
    assert_eq!(values(&lines, "level"), json!(["second", "second", "first", "first"]));
    assert_eq!((values(&lines, "column"), values(&lines, "index")), (json!([2, 3, 0, 1]), json!([0, 1, 2, 3])));
    assert_eq!((&lines[0]["from"], &lines[0]["start"]), (&json!([0.0, 0.0, 0.0]), &json!(0.0)));
    assert!(lines.windows(2).all(|pair| pair[0]["to"] == pair[1]["from"]));
}

#[test]
fn a_column_past_the_end_is_a_fault_and_one_without_a_level_is_wrong_usage() {
    assert!(refusal(&["--level", "first", "--from-column", "4"]).contains("past the end of first"));
    assert_eq!(chunkwright(&["run", "runner", "--distance", "9", "--from-column", "1"]).0, 2);
    assert_eq!(chunkwright(&["run", "runner"]).0, 2);
}

#[test]
fn at_lists_the_columns_that_are_alive() {
    assert_eq!(values(&run(&["--level", "first", "--at", "61"]), "column"), json!([1, 2, 3]));
}

#[test]
fn a_playlist_plays_like_its_levels_one_after_another() {
    let chained = ["run", "rover", "--level", "landing", "--level", "crater-field", "--level", "last-launch"];
    let played = chunkwright(&["run", "rover", "--level", "expedition"]);
    assert_eq!((played.0, played.1.lines().count()), (0, 49));
    assert_eq!(played, chunkwright(&chained));
}

#[test]
fn a_level_is_written_as_five_lines_with_a_warning_of_what_they_leave_out() {
    let folder = tempfile::tempdir().unwrap();
    let [project, out] = ["sewing.ron", "out.csv"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let frozen = r#""first": (details: {0: (frozen: Some([(prop: "crystal", at: (0, 0, 3))]))}, "#;
    let text = fs::read_to_string(case("sewing")).unwrap().replace(r#""first": ("#, frozen);
    fs::write(&project, &text).unwrap();
    let lines = "1,3,2,4\n1,0,0,0\n0,1,0,0\n0,0,1,0\n0,0,0,12\n";
    assert_eq!(chunkwright(&["level", &project, "second"]), (0, lines.to_owned(), String::new()));
    assert!(chunkwright(&["level", &project, "first", "--out", &out]).2.contains("the frozen props of 1 column"));
    assert_eq!(values(&run(&["--level", &out]), "spawns"), values(&run(&["--level", "first"]), "spawns"));
    assert_eq!(chunkwright(&["level", &project, "first", "--out", &project]).0, 1);
    assert_eq!(fs::read_to_string(&project).unwrap(), text);
}

#[test]
fn the_levels_of_rover_use_every_thread_and_are_fair_alone_and_in_a_row() {
    let opened = chunkwright::storage::open_preset("rover").unwrap();
    let report = Checker::default().check(&opened.project.into(), &opened.assets);
    assert!(report.problems.is_empty(), "{:#?}", report.problems);
    let registry = report.registry.unwrap();
    for level in registry.project().levels.values() {
        assert!(Thread::ALL.into_iter().all(|thread| level.thread(thread).iter().any(|&code| code != 0)));
    }
    for name in ["landing", "crater-field", "last-launch", "expedition"] {
        let mut walk = Walk::new(registry.clone(), 0).with_program(Program::named(&registry, name).unwrap());
        let mut obstacles = Vec::new();
        while let Some(chunk) = walk.next_before(1e4).unwrap() {
            obstacles.extend(Obstacle::all_of(chunk, 0));
        }
        let worst = Judgement::new(registry.motion(), obstacles, 0.0..walk.next_start()).worst();
        assert_eq!(worst.verdict, Verdict::Fair, "{name} at {}", worst.from);
    }
}
