//! Simulating, tuning and real deaths, on the command line and in the window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chunkwright::analysis::difficulty::{DeathLog, Simulation, Target, fit_timing};
use chunkwright::workbench::{Command, Destination, WorkspaceId};
use chunkwright_core::analysis::ReproCode;
use chunkwright_core::file;
use chunkwright_core::project::{Band, Entry, Project, Skill};
use chunkwright_core::registry::Registry;
use serde_json::{Value, json};

use crate::support::{Editor, case, chunkwright, json_lines};

/// Calm road and lone hurdles, half and half.
fn mixed() -> Project {
    let mut project = file::read(&std::fs::read(case("lone-hurdles")).unwrap()).unwrap();
    project.registry.get_mut("calm").unwrap().weight = 1.0;
    project
}

fn saved(folder: &Path, project: &Project) -> String {
    let path = folder.join("game.ron");
    std::fs::write(&path, file::to_ron(project)).unwrap();
    path.to_str().unwrap().to_owned()
}

#[track_caller]
fn json_of(command: &str, project: &str, flags: &str, status: i32) -> Value {
    let arguments = [command, project, "--json"].into_iter().chain(flags.split(' '));
    json_lines(&chunkwright(&Vec::from_iter(arguments)).code(status).get_output().stdout).remove(0)
}

fn alive(project: &str, metres: usize) -> f64 {
    json_of("simulate", project, "--seeds 0..1000 --runs 4 --distance 1500 --timing 0.06", 0)["survival"][metres / 100]
        [1]
    .as_f64()
    .unwrap()
}

#[test]
fn simulate_gives_the_known_survival_on_any_number_of_threads_and_its_ranges_add_up() {
    let run = |flags: &str| {
        json_of("simulate", &case("lone-hurdles"), &format!("--distance 1100 --timing 0.04 --runs 20 {flags}"), 0)
    };
    let (whole, first, second) = (run("--seeds 0..200 --threads 1"), run("--seeds 0..70"), run("--seeds 70..200"));
    assert_eq!(whole, run("--seeds 0..200 --threads 3"));
    assert_eq!(
        (&whole["runs"], &whole["median"], &whole["survival"][0]),
        (&json!(4000), &Value::Null, &json!([0, 1.0]))
    );
    assert!((whole["survival"][11][1].as_f64().unwrap() - 0.533).abs() < 0.025, "{whole}");
    let deaths = |result: &Value| result["deaths"]["hurdle"].as_u64().unwrap();
    assert_eq!(deaths(&first) + deaths(&second), deaths(&whole));
}

#[test]
fn simulate_takes_levels_and_the_projects_own_players_and_refuses_what_it_cannot_do() {
    let level = json_of("simulate", &case("faults/level-shut"), "--level shut --timing 0 --runs 3", 0);
    assert_eq!(
        level["deaths"].as_object().unwrap().iter().map(|(name, count)| (&name[..5], count)).collect::<Vec<_>>(),
        [("shut#", &json!(3))]
    );

    let (folder, mut project) = (tempfile::tempdir().unwrap(), mixed());
    project.players.insert("mine".into(), Skill::with_timing(0.07));
    let path = saved(folder.path(), &project);
    let run = |who: &str| json_of("simulate", &path, &format!("--seeds 0..20 --distance 900 {who}"), 0);
    assert_eq!(run("--player mine"), run("--timing 0.07"));
    for (flags, status, words) in [
        ("--distance 900 --player nobody", 1, "novice, casual, expert, mine"),
        ("--distance 300000 --timing 0", 1, "at most 200 km"),
        ("--distance 900 --timing -1", 2, "seconds from 0 to 5"),
        ("--distance 900", 2, "--timing"),
    ] {
        let arguments = Vec::from_iter(["simulate", &path, "--seeds", "0..1"].into_iter().chain(flags.split(' ')));
        assert!(
            String::from_utf8_lossy(&chunkwright(&arguments).code(status).get_output().stderr).contains(words),
            "{flags}"
        );
    }
}

#[test]
fn tune_reaches_a_target_on_other_seeds_and_keeps_locked_and_unused_weights() {
    let (folder, mut project) = (tempfile::tempdir().unwrap(), mixed());
    project.registry.get_mut("calm").unwrap().locked = true;
    project.registry.insert("unused".into(), Entry::new("road".into()));
    project.registry.get_mut("unused").unwrap().weight = 0.0;
    let (path, out) = (saved(folder.path(), &project), folder.path().join("tuned.ron"));
    let tune = |threads: u8| {
        json_of(
            "tune",
            &path,
            &format!("--target 500:0.8,1500:0.15 --timing 0.06 --threads {threads} --out {}", out.display()),
            0,
        );
        file::read(&std::fs::read(&out).unwrap()).unwrap()
    };
    let tuned = tune(1);
    assert_eq!(tuned, tune(2));
    assert_eq!(Vec::from_iter(tuned.bands.iter().map(|band| band.from)), [0.0, 500.0]);
    assert!(tuned.bands.iter().all(|band| band.weights.keys().map(|id| id.as_str()).eq(["hurdle"])));
    assert_eq!(tuned.registry, project.registry);
    for (metres, share) in [(500, 0.8), (1500, 0.15)] {
        assert!((alive(out.to_str().unwrap(), metres) - share).abs() < 0.03, "{metres}");
    }
}

#[test]
fn tune_leaves_a_run_that_fits_alone_and_says_what_is_missing_without_starving_an_entry() {
    let folder = tempfile::tempdir().unwrap();
    let (path, out) = (saved(folder.path(), &mixed()), folder.path().join("tuned.ron"));
    let tune = |target: &str, status| {
        let result =
            json_of("tune", &path, &format!("--target {target} --timing 0.06 --out {}", out.display()), status);
        (result, file::read(&std::fs::read(&out).unwrap()).unwrap().bands)
    };
    // Four chunks, of which half have a hurdle that 78.9 % pass.
    assert_eq!(tune("500:0.64", 0).1, []);
    let (result, bands) = tune("500:0.64,800:0.02", 1);
    assert!(result["shortfalls"][0].as_str().unwrap().starts_with("Nothing is hard enough beyond 500 m"), "{result}");
    let weights = &bands.last().unwrap().weights;
    assert!((0.02..0.1).contains(&(weights.get("calm").unwrap() / weights.values().sum::<f64>())), "{weights:?}");
}

#[test]
fn a_target_keeps_falling_whichever_point_is_moved() {
    let mut target = Target(vec![(500.0, 0.8), (1000.0, 0.5), (1500.0, 0.3)]);
    target.move_point(1, (1700.0, 0.9));
    assert_eq!(target.0, [(500.0, 0.9), (1000.0, 0.9), (1500.0, 0.3)]);
    target.0.push((700.0, 0.2));
    target.settle(3);
    assert_eq!(target.0, [(500.0, 0.9), (700.0, 0.2), (1000.0, 0.2), (1500.0, 0.2)]);
}

/// The codes of the runs that die within 3 km.
fn codes(registry: &Arc<Registry>, timing: f64, seeds: std::ops::Range<u64>) -> Vec<String> {
    let simulation = Simulation::new(registry.clone(), Skill::with_timing(timing), 3000.0, 1);
    let death = |seed| simulation.track(seed).attempts(simulation.skill, 0..1).next()?.death;
    seeds.filter_map(|seed| Some(ReproCode::new(registry, seed, death(seed)?.metres, &[]).to_string())).collect()
}

fn log_file(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    std::fs::write(folder.join(name), bytes).unwrap();
    folder.join(name)
}

#[test]
fn a_log_reads_alike_however_it_is_wrapped() {
    let (folder, mut other) = (tempfile::tempdir().unwrap(), mixed());
    other.bands.push(Band::new(0.0, 1.0));
    let mut all = codes(&Registry::from_project(mixed()).unwrap(), 0.1, 0..30);
    let own = all.len();
    all.extend(codes(&Registry::from_project(other).unwrap(), 0.3, 0..2));
    all.push("cw1-4-20-0-9f3".to_owned());
    let lines = |wrap: fn(&String) -> String| all.iter().map(wrap).collect::<String>();
    let wide = [0xfeff]
        .into_iter()
        .chain(lines(|code| format!("{code}\r\n")).encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    let logs: [Vec<u8>; 5] = [
        lines(|code| format!("[12:01] died at {code}.\n")).into(),
        format!("\u{feff}time;code\r{}", lines(|code| format!("1,5;\"{}\"\r", code.to_uppercase()))).into(),
        json!({"events": Vec::from_iter(all.iter().map(|code| json!({"text": format!("crash:\n{code}")})))})
            .to_string()
            .into(),
        [b"caf\xe9 ", all.join(" ").as_bytes()].concat(),
        wide,
    ];
    let project = saved(folder.path(), &mixed());
    for log in logs {
        let result = json_of("deaths", &project, log_file(folder.path(), "log.txt", log).to_str().unwrap(), 0);
        assert_eq!(result, json!({"codes": own + 2, "other_registry": 2, "damaged": 1, "deaths": {"hurdle": own}}));
    }
}

#[test]
fn fitting_recovers_the_timing_that_made_a_log() {
    let registry = Registry::from_project(mixed()).unwrap();
    for timing in [0.05, 0.12] {
        let log = DeathLog::read(&registry, codes(&registry, timing, 0..3000).join("\n").as_bytes(), &|| {}, &|| false)
            .unwrap();
        let fitted = fit_timing(&registry, &log, Skill::default(), &|_| {}, &|| false).unwrap().timing;
        assert!((fitted / timing - 1.0).abs() < 0.08, "{fitted} for {timing}");
    }
}

fn on_the_page() -> Editor {
    let mut project = mixed();
    project.players.insert("casual".into(), Skill::with_timing(0.06));
    let mut editor = Editor::with(project);
    editor.workbench().go_to(Destination::Workspace(WorkspaceId::Analysis));
    editor.settle();
    editor.fill("Distance", "1500");
    editor.click("Difficulty");
    editor.until(|editor| editor.shows("Watch a death at hurdle") && !editor.shows("so far"));
    editor
}

#[test]
fn a_curve_that_is_clicked_onto_the_plot_is_tuned_to_and_accepted_as_one_step() {
    let mut editor = on_the_page();
    let plot = editor.rect("Still alive");
    editor.click_at(plot.lerp_inside([0.6, 0.3]));
    let (metres, share) = editor.workbench().remembered.target.0[0];
    assert!(metres == 900.0 && (share - 0.7).abs() < 0.03, "{share} at {metres}");
    editor.command(Command::Tune);
    editor.until(|editor| editor.shows("that the tuning did not use"));
    assert_eq!(editor.project().bands, []);
    editor.click("Accept");
    let weights = editor.project().bands[0].weights.clone();
    assert!(weights.get("hurdle") < weights.get("calm"), "{weights:?}");
    editor.command(Command::Undo);
    assert_eq!(editor.project().bands, []);
}

#[test]
fn a_click_on_a_deadly_entry_plays_a_ghost_to_its_death_and_the_registry_has_the_figure() {
    let mut editor = on_the_page();
    editor.click("Watch a death at hurdle");
    editor.until(|editor| editor.shows("The window to jump was 1"));
    editor.until(|editor| (editor.workbench().preview.distance % 100.0 - 50.0).abs() < 2.0);
    editor.workbench().go_to(Destination::Item(chunkwright_core::check::Item::Entry("hurdle".into()), None));
    editor.until(|editor| {
        editor
            .names()
            .iter()
            .any(|name| name.strip_suffix(" %").is_some_and(|it| (20.0..22.2).contains(&it.parse().unwrap_or(0.0))))
    });
}

#[test]
fn a_dropped_log_is_no_project_and_one_click_fits_the_player_to_it() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), on_the_page());
    let codes = codes(&Registry::from_project(mixed()).unwrap(), 0.1, 0..1500);
    editor.drop_files(&[&log_file(folder.path(), "deaths.json", json!(codes).to_string())]);
    editor.until(|editor| editor.shows(&format!("{} codes.", codes.len())));
    editor.click("Fit the timing");
    editor.until(|editor| editor.shows("which fits the log"));
    assert!((editor.project().players.get("casual").unwrap().timing - 0.1).abs() < 0.012);
}
