use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;

use super::PIPES;

/// The status, the results and the messages of the program, run in a folder.
fn run(folder: &Path, arguments: &[&str]) -> (i32, String, String) {
    let output = cargo_bin_cmd!("chunkwright").current_dir(folder).args(arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn rows(folder: &Path, arguments: &[&str]) -> Vec<Vec<String>> {
    let (status, results, messages) = run(folder, &[&["tiles", "--json"], arguments].concat());
    assert!(status == 0 && !messages.contains("warning"), "{messages}");
    serde_json::from_value(serde_json::from_str::<serde_json::Value>(&results).unwrap()["rows"].take()).unwrap()
}

fn folder_with(xml: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("set.xml"), xml).unwrap();
    folder
}

#[test]
fn an_xml_set_gives_rows_of_variants_by_size_seed_and_subset() {
    let folder = folder_with(PIPES);
    let solve = |more: &[&str]| rows(folder.path(), &[&["set.xml", "--size", "20x7"], more].concat());
    let grid = solve(&[]);
    assert!(grid.len() == 7 && grid.iter().all(|row| row.len() == 20));
    assert!(grid.concat().contains(&"blank 0".into()) && grid.concat().iter().any(|cell| cell.starts_with("bend ")));
    assert_eq!(grid, solve(&["--seed", "0"]));
    assert_ne!(grid, solve(&["--seed", "18446744073709551615"]));
    assert!(!solve(&["--subset", "straight Pipes"]).concat().iter().any(|cell| cell.starts_with("bend")));
}

#[test]
fn each_fault_gets_its_message_and_status() {
    let lone = r#"<set><tiles><tile name="lone"/></tiles></set>"#;
    let cases = [
        (&PIPES[..200], "9x9", None, 1, "set.xml: line 9: the XML is malformed"),
        (&PIPES.replace("right=\"bend\"", "right=\"bnd\""), "9x9", None, 1, "line 10: a rule names “bnd”"),
        (lone, "2048x2048", None, 1, "impossible: nothing can stand at column"),
        (PIPES, "9x9", Some("Bent"), 1, "no subset “Bent”. Choose from “Straight pipes”"),
        (PIPES, "2049x1", None, 1, "over-limit"),
        (PIPES, "99999999999x2", None, 1, "2,048"),
        (PIPES, "0x4", None, 2, "from 1 up"),
        (PIPES, "48", None, 2, "such as 48x32"),
    ];
    for (xml, size, subset, status, words) in cases {
        let mut arguments = vec!["tiles", "set.xml", "--size", size];
        arguments.extend(subset.into_iter().flat_map(|name| ["--subset", name]));
        let outcome = run(folder_with(xml).path(), &arguments);
        assert!(outcome.0 == status && outcome.1.is_empty() && outcome.2.contains(words), "{outcome:?} lacks {words}");
    }
    assert!(run(Path::new("."), &["tiles", "blank"]).2.contains("no tile set"));
}

#[test]
fn formatting_never_writes_over_an_xml_set() {
    let folder = folder_with(PIPES);
    assert_eq!(run(folder.path(), &["format", "set.xml"]).0, 1);
    assert_eq!(std::fs::read_to_string(folder.path().join("set.xml")).unwrap(), PIPES);
}

#[test]
fn the_presets_solve_at_any_size_and_so_do_their_exports() {
    let folder = tempfile::tempdir().unwrap();
    for preset in ["town", "dungeon"] {
        for size in ["1x1", "2x5", "8x8", "48x48"] {
            assert!(!rows(folder.path(), &[preset, "--size", size, "--seed", "7"]).is_empty());
        }
        for export in ["game.ron", "game.json"] {
            assert_eq!(run(folder.path(), &["export", preset, "--out", export]).0, 0);
            assert_eq!(rows(folder.path(), &[export]), rows(folder.path(), &[preset]));
        }
    }
}

#[test]
fn a_grid_written_as_csv_holds_the_rows() {
    let folder = folder_with(PIPES);
    let grid = rows(folder.path(), &["set.xml", "--out", "grid.csv"]);
    let lines: Vec<String> = grid.iter().map(|row| row.join(",") + "\n").collect();
    assert_eq!(std::fs::read_to_string(folder.path().join("grid.csv")).unwrap(), lines.concat());
}
