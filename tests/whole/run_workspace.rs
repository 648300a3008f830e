//! The Run workspace, through its controls.

use chunkwright::workbench::{Command, WorkspaceId};
use chunkwright_core::track::Track;
use egui::{Key, Modifiers, vec2};

use crate::support::Editor;

const STRAIGHT: &str = r#"(version: 1,
    chunks: {"plain": (exits: [(at: (0, 0, 20))], parts: [(shape: Box(size: (4.5, 0.2, 20)), at: (0, -0.1, 10))])},
    registry: {
        "rest": (chunk: "plain", safe: true),
        "busy": (chunk: "plain", weight: 3, cooldown: 1),
        "late": (chunk: "plain", difficulty: (5, 10)),
    },
    bands: [(name: "Calm", from: 0, difficulty: 0), (name: "Rush", from: 500, difficulty: 5)],
)"#;

const FORKED: &str = r#"(version: 1,
    chunks: {
        "plain": (exits: [(at: (0, 0, 40))]),
        "split": (exits: [(at: (-20, 0, 20), yaw: -90), (at: (20, 0, 20), yaw: 90)]),
    },
    registry: {"plain": (chunk: "plain", safe: true), "split": (chunk: "split", weight: 0)},
    pacing: (opening: ["plain", "split"]),
)"#;

fn paused(project: &str) -> Editor {
    let mut editor = Editor::from_ron(project);
    editor.press(Modifiers::NONE, Key::Space);
    editor.press(Modifiers::NONE, Key::Home);
    editor
}

fn track(editor: &Editor) -> &Track {
    editor.state().workbench().preview.track().unwrap()
}

fn entries(track: &Track) -> Vec<(u64, String)> {
    track.chunks().map(|chunk| (chunk.index(), track.registry().entry_id(chunk.entry().unwrap()).to_string())).collect()
}

#[test]
fn it_opens_playing_at_twenty_metres_a_second_and_four_times_that_with_shift() {
    let mut editor = Editor::from_ron(STRAIGHT);
    let mut second = |modifiers: Modifiers| {
        editor.event(egui::Event::ModifiersChanged(modifiers));
        editor.step();
        let before = track(&editor).distance();
        editor.run_steps(20);
        (track(&editor).distance() - before).round()
    };
    assert_eq!([second(Modifiers::NONE), second(Modifiers::SHIFT)], [20.0, 80.0]);
}

#[test]
fn a_paused_editor_stops_repainting() {
    let mut editor = paused(STRAIGHT);
    editor.until(|editor| editor.try_run().is_ok());
    assert_eq!(track(&editor).distance(), 0.0);
}

#[test]
fn scrubbing_back_and_forth_shows_what_a_game_has_at_that_distance() {
    let mut editor = paused(STRAIGHT);
    editor.fill("Seed", "18446744073709551615");
    for (typed, metres) in [("100 km", 100_000.0), ("730", 730.0), ("64 km", 64_000.0), ("64020", 64_020.0)] {
        editor.fill("Distance", typed);
        let mut game = Track::new(track(&editor).registry().clone(), u64::MAX);
        game.start(|_| {}).unwrap();
        game.advance_to(metres, |_| {}).unwrap();
        assert_eq!((track(&editor).distance(), entries(track(&editor))), (metres, entries(&game)));
    }
    assert!(!editor.workbench().document.is_dirty());
}

#[test]
fn a_click_on_the_timeline_goes_there() {
    let mut editor = paused(STRAIGHT);
    editor.click("Timeline");
    assert_eq!(track(&editor).distance(), 1000.0);
}

#[test]
fn an_edit_shows_at_the_same_seed_and_distance_and_an_error_keeps_the_last_good_state() {
    let mut editor = paused(STRAIGHT);
    editor.click("Next seed");
    editor.fill("Distance", "300");
    editor.fill("Spawn ahead", "200");
    let good = entries(track(&editor));
    assert_eq!((track(&editor).seed(), track(&editor).distance(), good.last().unwrap().0), (1, 300.0, 24));

    editor
        .workbench()
        .document
        .edit("Break", |project| project.registry.get_mut("busy").unwrap().chunk = "gone".into());
    editor.settle();
    assert_eq!(entries(track(&editor)), good);
    editor.click("Show the problems");
    assert!(editor.shows("last good state"));
    let listed = editor.names().into_iter().find(|name| name.starts_with("registry.busy")).unwrap();
    editor.click(&listed);
    assert_eq!(editor.state().open_workspace(), WorkspaceId::Registry);
    assert_eq!(editor.control("Name").value().as_deref(), Some("busy"));
}

#[test]
fn each_gizmo_is_dragged_in_one_step_that_escape_cancels() {
    let mut editor = paused(STRAIGHT);
    editor.click("Top camera");
    for (name, shift) in
        [("Spawn gizmo", -100.0), ("Despawn gizmo", 60.0), ("Spawn handle", -100.0), ("Despawn handle", 60.0)]
    {
        let from = editor.rect(name).center();
        editor.drag(from, from + vec2(shift, 0.0));
        let run = editor.project().run.clone();
        let moved = [run.spawn_distance < 95.0, run.despawn_distance < 25.0];
        assert_eq!(moved, [name.starts_with("Spawn"), name.starts_with("Despawn")], "{name}: {run:?}");
        editor.command(Command::Undo);

        editor.hold_and_move(from, from + vec2(shift, 0.0));
        editor.press(Modifiers::NONE, Key::Escape);
        editor.release(from + vec2(shift, 0.0));
        assert!(!editor.workbench().document.is_dirty(), "{name}");
    }
}

#[test]
fn spawning_less_than_twenty_metres_beyond_the_fog_warns_and_offers_the_cure() {
    let mut editor = paused(STRAIGHT);
    assert!(!editor.shows("popping in"));
    editor.fill("View distance", "81");
    assert!(editor.shows("popping in"));
    editor.click("Spawn at 101 m");
    assert!(!editor.shows("popping in") && editor.project().run.spawn_distance == 101.0);
}

#[test]
fn a_click_on_a_chunk_opens_its_prefab() {
    let mut editor = paused(STRAIGHT);
    let view = editor.rect("3D view");
    editor.click_at(view.center_bottom() - vec2(30.0, 100.0));
    assert_eq!(editor.state().open_workspace(), WorkspaceId::Chunks);
}

#[test]
fn f3_counts_the_pools() {
    let mut editor = paused(STRAIGHT);
    editor.press(Modifiers::NONE, Key::F3);
    let names = editor.names();
    let row = names.iter().position(|name| name == "plain").unwrap();
    assert_eq!(names[row + 1..row + 4], ["   5", "   0", "   5"]);
}

#[test]
fn arrow_keys_choose_by_direction_at_a_fork_and_the_choice_survives_scrubbing() {
    let mut editor = paused(FORKED);
    for (key, side) in [(Key::ArrowLeft, 1.0), (Key::ArrowRight, -1.0)] {
        editor.press(Modifiers::NONE, Key::Home);
        editor.press(Modifiers::NONE, key);
        for distance in ["3000", "1200"] {
            editor.fill("Distance", distance);
            assert!(track(&editor).pose_at(track(&editor).distance()).position.x * side > 1000.0);
        }
    }
}

#[test]
fn why_this_chunk_names_the_rule_that_barred_each_other_entry() {
    let mut editor = paused(STRAIGHT);
    let busy = entries(track(&editor)).into_iter().find(|(_, entry)| entry == "busy").unwrap().0;
    editor.fill("Distance", &(20 * (busy + 1)).to_string());
    editor.press(Modifiers::NONE, Key::Y);
    editor.until(|editor| editor.shows(&format!("Chunk {}: rest", busy + 1)));
    assert!(editor.shows("cooling down") && editor.shows("difficulty is outside its range") && editor.shows("100 %"));
}

#[test]
fn a_click_on_the_map_or_its_height_profile_goes_there() {
    let mut editor = paused(STRAIGHT);
    editor.click("Map of the run");
    editor.until(|editor| {
        editor.click("Map");
        track(editor).distance() > 0.0
    });
    assert!((1000.0..1300.0).contains(&track(&editor).distance()));
    editor.click("Height profile");
    assert_eq!(track(&editor).distance(), 1000.0);
}

#[test]
fn a_seed_from_the_wall_is_pinned_and_named_in_the_project() {
    let mut editor = paused(STRAIGHT);
    editor.click("Wall of seeds");
    editor.click("The next dozen seeds");
    editor.click("Seed 17");
    editor.click("Pin this seed");
    editor.fill("Name of seed 17", "Lucky");
    let project = editor.project();
    assert_eq!((track(&editor).seed(), project.seeds[0].seed, project.seeds[0].name.as_str()), (17, 17, "Lucky"));
}

#[test]
fn holding_the_difficulty_changes_the_preview_and_not_the_project() {
    let mut editor = paused(STRAIGHT);
    editor.click("Hold difficulty");
    editor.fill("Held at", "7");
    assert!(track(&editor).chunks().all(|chunk| chunk.difficulty() == 7.0));
    assert!(!editor.workbench().document.is_dirty());
}

#[test]
fn a_run_that_a_held_difficulty_ends_is_not_called_fair() {
    let mut editor = paused(
        r#"(version: 1,
        chunks: {
            "plain": (exits: [(at: (0, 0, 20))], parts: [(shape: Box(size: (6, 1, 20)), at: (0, -0.5, 10))]),
            "left": (exits: [(at: (5, 0, 5), yaw: 90)], parts: [(shape: Box(size: (10, 1, 10)), at: (0, -0.5, 5))]),
        },
        registry: {"rest": (chunk: "plain", safe: true, difficulty: (0, 5)), "circle": (chunk: "left", difficulty: (8, 10))},
    )"#,
    );
    editor.until(|editor| editor.shows("Seed 0 is fair to 5000 m"));
    editor.click("Hold difficulty");
    editor.fill("Held at", "9");
    editor.until(|editor| editor.shows("Seed 0 ends at"));
    assert!(!editor.shows("is fair"));
}

#[test]
fn the_top_camera_fits_the_track_that_is_there_though_the_project_has_turns() {
    let mut editor = paused(&FORKED.replace(r#"["plain", "split"]"#, "[]"));
    editor.press(Modifiers::NONE, Key::Num3);
    let [spawn, despawn] = ["Spawn gizmo", "Despawn gizmo"].map(|name| editor.rect(name).center());
    assert!(spawn.distance(despawn) > 650.0, "{spawn} and {despawn}");
}

#[test]
fn in_a_play_test_the_lane_at_the_start_of_a_fork_picks_the_branch() {
    for (key, exit) in [(Key::ArrowLeft, 1), (Key::ArrowRight, 0)] {
        let mut editor = paused(FORKED);
        assert!(editor.shows("Fork in 40 m"));
        editor.command(Command::PlayTest);
        editor.until(|editor| editor.workbench().preview.distance > 5.0);
        editor.press(Modifiers::NONE, key);
        editor.until(|editor| editor.shows("At the fork"));
        assert_eq!(track(&editor).next_fork().unwrap().1, exit);
    }
}
