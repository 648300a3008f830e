//! The status bar, the problems panel, `check`, `export` and `sweep` give one verdict.

use std::path::Path;

use chunkwright::analysis::Scope;
use chunkwright::storage;
use chunkwright::workbench::{Command, Destination, RunPlace, WorkspaceId};
use chunkwright_core::project::Thread;
use chunkwright_core::registry::Registry;
use serde_json::Value;

use crate::support::{Editor, case, chunkwright};

/// One seed in 60 or so starts with a wall. Pairs are never tried that early.
const RARE_WALL: &str = r#"(version: 1, run: (first_chunk_safe: false),
    props: {"wall": (kind: Obstacle, size: (9, 5, 1))},
    chunks: {
        "road": (exits: [(at: (0, 0, 50))]),
        "gate": (entry: (socket: "start"), exits: [(at: (0, 0, 50))], spawn_points: [(kind: Obstacle, at: (0, 0, 30), always: true)]),
    },
    registry: {"road": (chunk: "road", weight: 60), "gate": (chunk: "gate")})"#;

fn json(arguments: &[&str]) -> (i32, Value) {
    let done = chunkwright(&[arguments, &["--json"]].concat());
    (done.get_output().status.code().unwrap(), serde_json::from_slice(&done.get_output().stdout).unwrap())
}

/// Each as "code item: message".
fn checked(project: &str) -> Vec<String> {
    let words = |it: &Value| ["code", "item", "message"].map(|key| it[key].as_str().unwrap().to_owned());
    let problems = json(&["check", project]).1["problems"].as_array().unwrap().clone();
    problems.iter().map(words).map(|[code, item, message]| format!("{code} {item}: {message}")).collect()
}

fn written(folder: &Path, text: &str) -> String {
    let path = folder.join("project.ron");
    std::fs::write(&path, text).unwrap();
    path.to_str().unwrap().to_owned()
}

fn stderr(done: &assert_cmd::assert::Assert) -> String {
    String::from_utf8_lossy(&done.get_output().stderr).into_owned()
}

fn judged(editor: &mut Editor) {
    editor.step();
    editor.until(|editor| !editor.workbench().is_judging());
    editor.step();
}

#[test]
fn check_lists_what_the_problems_panel_does_and_denies_it_when_asked() {
    for (name, start) in [
        (
            "faults/level-shut",
            "impossible-stretch levels.shut: it is impossible in column 1, at 30.0 m/s, closed by wall",
        ),
        ("faults/stuck-in-last-band", "gets-stuck registry: seed "),
        ("faults/stuck-under-guarantee", "gets-stuck registry: seed "),
        ("seam-impossible", "impossible-stretch chunks.right-open: entry right-open after left-open"),
        ("seam-tight", "tight-stretch chunks.right-open: entry right-open after left-open"),
    ] {
        let (project, mut editor) = (case(name), Editor::open(case(name)));
        judged(&mut editor);
        let listed: Vec<_> = editor.workbench().problems().map(|it| format!("{} {it}", it.code)).collect();
        assert_eq!(listed, checked(&project));
        assert!(listed.iter().any(|problem| problem.starts_with(start)), "{listed:#?}");
        assert!(!editor.shows("No problems"));
        chunkwright(&["check", &project, "--deny-warnings"]).code(1);
        let run = chunkwright(&["run", &project, "--distance", "1"]).success();
        assert!(!stderr(&run).contains(start.split(' ').next().unwrap()));
    }
}

#[test]
fn every_preset_passes_with_warnings_denied() {
    for preset in storage::preset_names() {
        chunkwright(&["check", preset, "--deny-warnings"]).success().stdout("No problems.\n");
    }
}

#[test]
fn a_grid_without_a_solution_is_a_warning_of_check() {
    let folder = tempfile::tempdir().unwrap();
    let text = r#"(version: 1, chunks: {"a": (), "b": ()}, tile_sets: {"yard": (
        tiles: {"a": (chunk: "a", sockets: (north: "a", east: "a", south: "a", west: "a")),
                "b": (chunk: "b", sockets: (north: "b", east: "b", south: "b", west: "b"))},
        grid: (size: (3, 3), pins: [(at: (0, 0), tiles: ["a"]), (at: (2, 2), tiles: ["b"])]))})"#;
    let problems = checked(&written(folder.path(), text));
    assert!(problems.iter().any(|it| it.starts_with("unsolved tile_sets.yard: impossible")), "{problems:?}");
}

#[test]
fn sweep_judges_a_level_from_its_head_start_and_a_text_file_from_0() {
    let (status, shut) = json(&["sweep", &case("faults/level-shut"), "--level", "shut"]);
    assert_eq!((status, &shut["seeds"], &shut["impossible"]), (1, &1.into(), &1.into()));
    assert!((2020.0..2040.0).contains(&shut["worst"][0]["distance"].as_f64().unwrap()));

    let (leap, folder) = (case("faults/head-start"), tempfile::tempdir().unwrap());
    let (status, fair) = json(&["sweep", &leap, "--level", "leap"]);
    assert_eq!((status, &fair["fair"]), (0, &1.into()));
    assert_eq!(json(&["sweep", &leap, "--level", &written(folder.path(), "terrain: 1, 2, 1")]).0, 1);
    chunkwright(&["sweep", &leap, "--level", "lep"]).code(1);
    chunkwright(&["sweep", &leap, "--seeds", "0..1"]).code(2);
}

#[test]
fn a_playlist_is_blamed_only_for_what_its_levels_alone_do_not_have() {
    let (text, folder) = (std::fs::read_to_string(case("faults/head-start")).unwrap(), tempfile::tempdir().unwrap());
    let more = r#"playlists: {"late": (levels: ["leap", "walk"]), "early": (levels: ["walk", "leap"])},
        levels: {"walk": (terrain: [1]), "#;
    let project = written(folder.path(), &text.replace("levels: {", more));
    let problems = checked(&project);
    assert!(matches!(&problems[..], [only] if only.contains("playlists.early: it is impossible in column 1 of leap")));
    assert_eq!(["late", "early"].map(|name| json(&["sweep", &project, "--level", name]).0), [0, 1]);
}

#[test]
fn only_exporting_warns_of_a_level_that_needs_its_head_start() {
    let (project, folder) = (case("faults/head-start"), tempfile::tempdir().unwrap());
    let out = folder.path().join("game.ron");
    let export = |more: &[&str]| chunkwright(&[&["export", &project, "--out", out.to_str().unwrap()], more].concat());
    assert_eq!(checked(&project), [""; 0]);
    export(&["--deny-warnings"]).code(1);
    assert!(!out.exists());
    let said = stderr(&export(&[]).success());
    assert!(said.contains("warning[impossible-stretch]: levels.leap: it is fair only from its head start of 2000 m"));

    let mut editor = Editor::open(&project);
    editor.command(Command::Export);
    editor.choose_path(&folder.path().join("other.ron"));
    editor.until(|editor| editor.shows("fair only from its head start"));
}

#[test]
fn a_level_that_is_shut_in_any_workspace_is_never_without_a_problem_and_the_export_says_so() {
    let (mut editor, folder) = (Editor::open(case("faults/level-shut")), tempfile::tempdir().unwrap());
    editor.workbench().go_to(Destination::Workspace(WorkspaceId::Chunks));
    editor
        .workbench()
        .document
        .edit("Open", |it| it.level_mut(&"shut".into()).unwrap().thread_mut(Thread::Obstacles).clear());
    judged(&mut editor);
    assert_eq!(editor.workbench().problems().count(), 0);
    editor.workbench().document.undo();
    editor.until(|editor| {
        assert!(editor.workbench().is_judging() || editor.workbench().problems().count() == 1);
        editor.workbench().problems().count() == 1
    });
    editor.command(Command::Export);
    editor.choose_path(&folder.path().join("game.ron"));
    editor.until(|editor| editor.shows("The export has a warning. levels.shut: it is impossible"));
}

#[test]
fn the_status_bar_names_a_previewed_or_swept_seed_that_is_impossible_until_it_is_mended() {
    let mut editor = Editor::from_ron(RARE_WALL);
    editor.until(|editor| editor.shows("No problems"));
    let swept = json(&[
        "sweep",
        &written(tempfile::tempdir().unwrap().path(), RARE_WALL),
        "--seeds",
        "0..200",
        "--distance",
        "50",
    ]);
    let seed = swept.1["worst"][0]["seed"].as_u64().unwrap();
    let words = format!("Seed {seed} is impossible at 30 m");
    for (seed, is_impossible) in [(seed, true), (0, false)] {
        editor.workbench().go_to(Destination::Run(RunPlace { seed, ..RunPlace::default() }));
        editor.settle();
        judged(&mut editor);
        assert_eq!((editor.shows(&words), editor.shows("No problems")), (is_impossible, !is_impossible));
    }

    editor.workbench().go_to(Destination::Workspace(WorkspaceId::Analysis));
    editor.until(|editor| editor.shows(&words));
    editor.workbench().go_to(Destination::Workspace(WorkspaceId::Chunks));
    editor.settle();
    editor.workbench().document.edit("Name", |project| project.name = "Other".into());
    judged(&mut editor);
    assert!(editor.shows(&words));
    editor.workbench().document.edit("Mend", |project| project.chunk_mut(&"gate".into()).unwrap().spawn_points.clear());
    editor.until(|editor| editor.shows("No problems"));
}

#[test]
fn check_finds_a_wall_that_only_the_start_of_a_run_has() {
    let folder = tempfile::tempdir().unwrap();
    let problems = checked(&written(
        folder.path(),
        &RARE_WALL.replace("version: 1,", r#"version: 1, pacing: (opening: ["gate"]),"#),
    ));
    assert!(
        problems.iter().any(|it| it.starts_with("impossible-stretch chunks.gate: seed 0 is impossible at 30 m")),
        "{problems:?}"
    );
}

#[test]
fn the_band_strip_follows_the_loop() {
    let text = r#"(version: 1, chunks: {"road": (exits: [(at: (0, 0, 20))])}, registry: {"road": (chunk: "road")},
        bands: [(from: 100, difficulty: 1), (from: 300, difficulty: 2)], pacing: (band_loop: (from: 100, to: 400)))"#;
    let bands = Scope { distance: 1000.0, ..Scope::default() }.bands(&Registry::from_bytes(text.as_bytes()).unwrap());
    let starts: Vec<_> = bands.iter().map(|(stretch, band)| (stretch.start as u32, *band)).collect();
    assert_eq!(starts, [(100, 0), (300, 1), (400, 0), (600, 1), (700, 0), (900, 1)]);
}
