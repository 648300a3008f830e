//! The play-test, autoplay and the Analysis workspace.

use chunkwright::workbench::{Command, Destination, RunPlace, WorkspaceId};
use chunkwright_core::analysis::ReproCode;
use chunkwright_core::project::Kind;
use egui::{Key, Modifiers};

use crate::support::{Editor, case};

fn paused_at(name: &str, distance: f64) -> Editor {
    let mut editor = Editor::open(case(name));
    editor.workbench().go_to(Destination::Run(RunPlace { distance, ..RunPlace::default() }));
    editor.until(|editor| editor.shows("Judged to") || editor.shows("is fair to"));
    editor
}

/// The Analysis workspace once it has judged a dozen seeds to 1 km.
fn analysed(name: &str) -> Editor {
    let mut editor = paused_at(name, 0.0);
    editor.workbench().go_to(Destination::Workspace(WorkspaceId::Analysis));
    editor.settle();
    editor.fill("Seed count", "12");
    editor.fill("Distance", "1 km");
    editor.until(|editor| editor.shows("12 seeds judged"));
    editor
}

fn distance(editor: &mut Editor) -> f64 {
    editor.workbench().preview.distance
}

#[test]
fn a_crash_names_the_obstacle_and_offers_to_rewind_or_edit() {
    let mut editor = paused_at("hurdles", 10.0);
    editor.press(Modifiers::NONE, Key::P);
    editor.until(|editor| editor.shows("Hit hurdle in hurdles"));
    assert!((54.5..55.0).contains(&distance(&mut editor)));
    editor.click("Rewind 3 s");
    assert!((22.0..24.0).contains(&distance(&mut editor)), "{}", distance(&mut editor));
    editor.until(|editor| editor.shows("Hit hurdle"));
    editor.click("Edit it");
    assert_eq!(editor.state().open_workspace(), WorkspaceId::Chunks);
}

#[test]
fn a_crash_wraps_its_text_hides_the_gizmos_and_outlasts_a_late_jump() {
    let long = "a very tall wall of old red bricks that ".repeat(5);
    let mut editor = Editor::from_ron(&format!(
        r#"(version: 1, props: {{"{long}stands": (kind: Obstacle, size: (9, 9, 1))}},
            chunks: {{"road": (exits: [(at: (0, 0, 30))], spawn_points: [(kind: Obstacle, at: (0, 0, 25), always: true)])}},
            registry: {{"road": (chunk: "road")}}, run: (first_chunk_safe: false))"#
    ));
    editor.workbench().go_to(Destination::Run(RunPlace::default()));
    editor.settle();
    assert!(editor.shows("Spawn gizmo"));
    editor.press(Modifiers::NONE, Key::P);
    editor.until(|editor| editor.shows("Hit a very"));
    editor.press(Modifiers::NONE, Key::Space);
    assert!(editor.rect(&format!("Hit {long}stands in road")).width() < 300.0 && !editor.shows("Spawn gizmo"));
    editor.press(Modifiers::NONE, Key::Escape);
    assert!(editor.shows("Spawn gizmo"));
}

#[test]
fn the_settings_stay_in_place_when_the_verdict_changes() {
    let mut editor = paused_at("hurdles", 0.0);
    let before = editor.rect("Sky and sun");
    assert!(editor.shows("First impossible"));
    editor.workbench().document.edit("Lift", |project| project.prop_mut(&"hurdle".into()).unwrap().lift = 5.0);
    editor.until(|editor| editor.shows("is fair to"));
    editor.settle();
    assert_eq!(editor.rect("Sky and sun"), before);
}

#[test]
fn a_lane_change_passes_the_walls_and_collects_the_coin_there() {
    let mut editor = paused_at("seam-fair", 70.0);
    editor.workbench().document.edit("Add a coin", |project| {
        let mut point = chunkwright_core::project::SpawnPoint::new(Kind::Collectible, [1.5, 0.0, 58.0].into());
        point.always = true;
        project.chunk_mut(&"left-open".into()).unwrap().spawn_points.push(point);
        project.props.insert("coin".into(), chunkwright_core::project::Prop::new(Kind::Collectible).into());
    });
    editor.workbench().finish_check();
    editor.settle();
    editor.press(Modifiers::NONE, Key::P);
    editor.until(|editor| distance(editor) > 72.0);
    editor.press(Modifiers::NONE, Key::A);
    editor.press(Modifiers::NONE, Key::ArrowLeft);
    editor.until(|editor| editor.shows("Hit wall"));
    assert!(
        editor.shows("Hit wall in right-open") && editor.shows("1 coin") && editor.shows("A fair route passes here")
    );
}

#[test]
fn the_middle_lane_leaves_a_t_to_the_seed_and_a_side_lane_takes_its_branch() {
    let mut editor = Editor::from_ron(
        r#"(version: 1, run: (max_branches: 2), pacing: (opening: ["long", "tee"]),
            chunks: {
                "long": (exits: [(at: (0, 0, 300))]),
                "tee": (exits: [(at: (10, 0, 10), yaw: 90), (at: (-10, 0, 10), yaw: -90)]),
            },
            registry: {"long": (chunk: "long", safe: true), "tee": (chunk: "tee", weight: 0)})"#,
    );
    let exit = |editor: &mut Editor| editor.workbench().preview.track().unwrap().next_fork().unwrap().1;
    let goes_right = |seed: &u64| {
        editor.workbench().go_to(Destination::Run(RunPlace { seed: *seed, distance: 220.0, ..RunPlace::default() }));
        editor.settle();
        exit(&mut editor) == 1
    };
    (0..20).find(goes_right).unwrap();
    editor.press(Modifiers::NONE, Key::P);
    editor.until(|editor| distance(editor) > 222.0);
    assert_eq!(exit(&mut editor), 1);
    editor.press(Modifiers::NONE, Key::A);
    editor.until(|editor| distance(editor) > 240.0);
    assert_eq!(exit(&mut editor), 0);
}

#[test]
fn autoplay_stops_at_the_impossible_place_and_says_why() {
    let mut editor = paused_at("seam-impossible", 90.0);
    editor.command(Command::Autoplay);
    editor.until(|editor| editor.shows("Impossible at 121 m, at 30.0 m/s"));
    assert!((120.0..=121.5).contains(&distance(&mut editor)));
    assert!(editor.shows("wall in left-open, 119.0 m") && editor.shows("wall in right-open, 121.0 m"));
}

#[test]
fn the_heat_map_opens_a_seed_at_a_flaw_and_turns_fair_once_the_hurdle_is_gone() {
    let mut editor = analysed("hurdles");
    assert!(editor.shows("Impossible: 12 seeds"));
    editor.command(Command::PinSnapshot);
    editor
        .workbench()
        .document
        .edit("Mend", |project| project.chunk_mut(&"hurdles".into()).unwrap().spawn_points.pop());
    editor.until(|editor| editor.shows("12 seeds got better") && editor.shows("At 40 m: hurdles has other obstacles"));
    assert!(editor.shows("Fair: 12 seeds"));

    editor.command(Command::Undo);
    editor.click("Seeds");
    editor.until(|editor| editor.shows("Impossible: 12 seeds"));
    let map = editor.rect("Heat map");
    editor.click_at(map.lerp_inside(egui::vec2(0.985, 7.5 / 12.0)));
    assert_eq!((editor.state().open_workspace(), editor.workbench().preview.seed), (WorkspaceId::Run, 7));
    assert!((960.0..1000.0).contains(&distance(&mut editor)));
}

#[test]
fn a_bad_seam_is_listed_as_a_problem_and_the_matrix_leads_to_it() {
    let mut editor = analysed("seam-impossible");
    let names_the_pair = |problem: &chunkwright_core::check::Problem| {
        problem.message.starts_with("entry right-open after left-open is impossible in 100 %")
    };
    editor.until(|editor| editor.workbench().problems().any(names_the_pair));
    editor.click("Pairs");
    editor.until(|editor| editor.shows("left-open then right-open"));
    editor.click("left-open then right-open");
    editor.click("Show it in a run");
    editor.until(|editor| editor.shows("Impossible at 121 m"));
    assert_eq!(editor.state().open_workspace(), WorkspaceId::Run);
}

#[test]
fn the_heat_map_exports_a_line_for_each_seed_and_column() {
    let (mut editor, folder) = (analysed("all-lanes"), tempfile::tempdir().unwrap());
    let path = folder.path().join("seeds.csv");
    editor.command(Command::ExportTable);
    editor.choose_path(&path);
    editor.until(|_| path.exists());
    let lines: Vec<_> = csv::Reader::from_path(&path).unwrap().into_records().map(Result::unwrap).collect();
    assert_eq!(lines.len(), 1200);
    assert!(lines.iter().any(|line| &line[4] == "impossible" && line[5].ends_with("9.5")));
}

#[test]
fn a_repro_code_opens_its_spot_and_warns_only_after_an_edit() {
    let mut editor = analysed("hurdles");
    let code = ReproCode::new(editor.workbench().registry().unwrap(), 99, 432.0, &[]).to_string();
    for is_edited in [false, true] {
        editor.fill("Repro code to open", &code);
        assert_eq!(editor.workbench().preview.place(), RunPlace { seed: 99, distance: 432.0, ..RunPlace::default() });
        assert_eq!(editor.shows("The registry has changed"), is_edited);
        editor.workbench().document.edit("Speed up", |project| project.runner.max_speed += 1.0);
        editor.workbench().finish_check();
        editor.workbench().go_to(Destination::Workspace(WorkspaceId::Analysis));
        editor.settle();
    }
}

#[test]
fn a_cancelled_heat_map_warns_when_exported_and_can_be_resumed() {
    let mut editor = analysed("all-lanes");
    editor.fill("Distance", "10 km");
    editor.fill("Seed count", "20000");
    editor.until(|editor| {
        editor.shows("Impossible: ") && !editor.shows("Impossible: 12 ") && !editor.shows("Impossible: 0 ")
    });
    editor.click("Cancel");
    editor.click("Resume");
    editor.click("Cancel");
    editor.command(Command::ExportTable);
    assert!(editor.shows("of 20000 seeds judged so far"));
}
