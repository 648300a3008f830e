//! The runner with physics, in the window and on the command line.

use chunkwright::analysis::{Leap, Passage, Way, steady_motions};
use chunkwright::edit::runner::{Hold, RunnerKind};
use chunkwright::play::RunnerPose;
use chunkwright::workbench::{Command, Destination, RunPlace};
use chunkwright_core::check::{Element, Item};
use chunkwright_core::motion::{Form, Hazard, Motion, Player};
use chunkwright_core::project::{Air, Kind, Movement, Physics, Project, Prop, Runner, Top};
use egui::{Event, Key, Modifiers, vec2};
use glam::{DVec3, dvec2};

use crate::support::{Editor, case, chunkwright, json_lines};

/// At 20 m/s, with a jump of 1.2 m by 12 m.
fn runner(edit: impl FnOnce(&mut Physics)) -> Runner {
    let (mut runner, mut physics) = (Runner::default(), Physics::default());
    edit(&mut physics);
    (runner.start_speed, runner.max_speed, runner.jump_length, runner.physics) =
        (20.0, 20.0, (12.0, 12.0), Some(physics));
    runner
}

fn passage(runner: &Runner, size: [f64; 3], lift: f64, top: Top) -> Passage {
    let mut prop = Prop::new(Kind::Obstacle);
    (prop.size, prop.lift, prop.top) = (DVec3::from(size), lift, top);
    Passage::of_prop(runner, &prop).unwrap()
}

fn open_at(name: &str, item: Item, element: Option<Element>) -> Editor {
    let mut editor = Editor::open(case(name));
    editor.workbench().go_to(Destination::Item(item, element));
    editor.settle();
    editor
}

fn paused_at(name: &str, distance: f64) -> Editor {
    let mut editor = Editor::open(case(name));
    editor.workbench().go_to(Destination::Run(RunPlace { distance, ..RunPlace::default() }));
    editor.until(|editor| editor.shows("Judged to") || editor.shows("is fair to"));
    editor
}

#[test]
fn a_window_is_the_time_above_the_obstacle_less_the_time_beside_it() {
    // The feet are above 0.9 m for the middle 6 m of the jump, and the body overlaps the hurdle for 0.8 m.
    let Passage { windows, advice, .. } = passage(&runner(|_| {}), [1.4, 0.9, 0.4], 0.0, Top::Deadly);
    let [window] = &windows[..] else { panic!("{windows:?}") };
    assert!((window.along.start + 8.6).abs() < 0.02 && (window.along.end + 3.4).abs() < 0.02, "{window:?}");
    assert!(window.words().starts_with("5.2 m, 2") && advice == "The runner can jump it.", "{}", window.words());
}

#[test]
fn the_advice_names_the_moves_that_work() {
    let (plain, doubled) = (runner(|_| {}), runner(|physics| physics.air = Air::Jumps(1)));
    let flier = runner(|physics| (physics.air, physics.ceiling) = (Air::Flap, 8.0));
    for (runner, size, lift, top, advice) in [
        (&plain, [1.4, 1.0, 0.4], 1.0, Top::Deadly, "The runner can slide under it."),
        (&plain, [1.4, 1.0, 0.4], 2.0, Top::Deadly, "The runner passes it upright."),
        (&plain, [1.4, 2.0, 0.4], 0.0, Top::Deadly, "The runner must change lanes."),
        (&plain, [9.0, 2.0, 0.4], 0.0, Top::Deadly, "No move gets the runner past it."),
        (&doubled, [9.0, 2.0, 0.4], 0.0, Top::Deadly, "The runner can pass it with a jump in the air."),
        (&plain, [1.4, 2.0, 6.0], 0.0, Top::Ramp, "The runner runs up it."),
        (&plain, [1.4, 1.3, 9.0], 0.0, Top::Solid, "The runner can jump onto it."),
        (&plain, [1.4, 1.9, 9.0], 0.0, Top::Solid, "must change lanes. Its roof is 0.4 m too high"),
        (&flier, [1.4, 4.0, 1.0], 4.0, Top::Deadly, "The runner can fly under it."),
    ] {
        let given = passage(runner, size, lift, top).advice;
        assert!(given.contains(advice), "{size:?} {top:?}: {given}");
    }
}

#[test]
fn a_dragged_point_of_a_leap_comes_to_the_pointer() {
    let held = runner(|physics| (physics.min_jump_height, physics.air) = (Some(0.4), Air::Jumps(1)));
    for (mut runner, way, hold, to) in [
        (held.clone(), Way::Jump, Hold::Peak, dvec2(6.0, 2.0)),
        (held.clone(), Way::Jump, Hold::Landing, dvec2(15.0, 0.0)),
        (held.clone(), Way::Hop, Hold::Peak, dvec2(0.0, 0.8)),
        (held.clone(), Way::AirJumps, Hold::Peak, dvec2(0.0, 3.6)),
        (held.clone(), Way::Fall, Hold::Landing, dvec2(2.0, 0.0)),
        (held, Way::Slide, Hold::Landing, dvec2(5.0, 0.0)),
        (runner(|physics| physics.air = Air::Thrust(20.0)), Way::Thrust, Hold::Peak, dvec2(0.0, 4.0)),
    ] {
        let leap = |runner: &Runner| Leap::new(&steady_motions(runner)[0], way);
        let before = leap(&runner);
        hold.drag(&mut runner, &before, false, to);
        let miss = (hold.place(&leap(&runner)) - to)[usize::from(hold == Hold::Peak)];
        assert!(miss.abs() < 0.2, "{way:?} {hold:?}: {miss}");
    }
}

#[test]
fn each_kind_of_runner_is_sound_and_known_again_whichever_came_before() {
    for ((first, _), (second, _)) in RunnerKind::ALL.into_iter().flat_map(|first| RunnerKind::ALL.map(|it| (first, it)))
    {
        let mut project = Project::default();
        [first, second].into_iter().for_each(|kind| kind.apply(&mut project));
        assert!(
            Motion::new(&project.runner).is_ok() && RunnerKind::of(&project.runner) == second,
            "{first:?} {second:?}"
        );
    }
}

#[test]
fn the_camera_follows_onto_a_roof_but_not_into_a_jump() {
    let motion = &Motion::new(&runner(|_| {})).unwrap();
    let mut ramp = Hazard::new(7, 30.0, 36.0, Form::Block { bottom: 0.0, top: 3.0 });
    let mut roof = Hazard::new(7, 36.0, 90.0, ramp.form);
    (ramp.top, ramp.slope, roof.top) = (Top::Ramp, 0.5, Top::Solid);
    let (mut player, mut past, mut levels) = (Player::new(motion), Vec::new(), Vec::new());
    player.press(motion, chunkwright_core::motion::Input::Jump);
    for _ in 0..240 {
        levels.push(RunnerPose::new(motion, player, 0.0, past.iter()).level);
        past.push(player);
        player.advance(motion, [((), ramp), ((), roof)]).unwrap();
    }
    assert!(levels[..80].iter().all(|level| level.abs() < 1e-6) && (levels[239] - 3.0).abs() < 0.01, "{levels:?}");
}

#[test]
fn a_flapper_is_chosen_from_the_list_and_its_flap_is_dragged() {
    let mut editor = Editor::open("blank");

    editor.click("Runner");
    assert!(!editor.shows("Ceiling"));
    editor.click("Kind of runner");
    editor.click("Flapper");
    assert!(editor.shows("Ceiling") && !editor.shows("Side speed") && !editor.shows("Slide length"));
    let (before, handle) = (editor.project().runner.jump_height, editor.rect("Flap: drag its height").center());
    editor.drag(handle, handle + vec2(0.0, 30.0));
    assert!(editor.project().runner.jump_height < before - 0.2);
    editor.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(editor.project().runner.jump_height, before);
}

#[test]
fn a_prop_gets_a_roof_and_a_motion_and_the_runner_physics_by_one_click() {
    let mut editor = open_at("hurdles", Item::Prop("hurdle".into()), None);
    assert!(!editor.shows("Play the motion"));
    for name in ["Top", "Solid: a roof", "Motion", "Drives", "Give the runner physics", "Play the motion"] {
        editor.click(name);
    }
    let project = editor.project();
    let hurdle = project.props.get("hurdle").unwrap();
    assert!(matches!((hurdle.top, hurdle.motion), (Top::Solid, Some(Movement::Drive { .. }))));
    assert!(project.runner.physics.is_some() && !editor.shows("At rest"));
    editor.until(|editor| editor.shows("The runner can jump onto it."));
}

#[test]
fn a_selected_roof_has_the_window_from_the_roof_before_it() {
    let mut editor = Editor::open(case("physics/roof-to-roof.fair"));
    let points = &editor.project().chunks.get("test").unwrap().spawn_points.clone();
    let last = (0..points.len()).max_by(|&a, &b| points[a].at.z.total_cmp(&points[b].at.z)).unwrap();
    editor.workbench().go_to(Destination::Item(Item::Chunk("test".into()), Some(Element::SpawnPoint(last))));
    editor.until(|editor| editor.shows("The runner can jump onto it.") && editor.shows(" ms at 20 m/s"));
}

#[test]
fn an_impossible_place_and_a_crash_there_say_what_is_too_long() {
    let mut editor = paused_at("physics/roof-to-roof-too-far.impossible", 0.0);
    editor.command(Command::NextFlaw);
    editor.until(|editor| editor.shows("Why: ") && editor.shows("m too long"));
    editor.press(Modifiers::NONE, Key::P);
    editor.until(|editor| {
        editor.shows("It came down") && editor.shows("No route passes here") && editor.shows("m too long")
    });
}

#[test]
fn a_held_key_jumps_higher_than_a_tapped_one() {
    // The wall is over the short jump, and under the long one.
    let text = r#"(version: 2, runner: (lanes: 1, start_speed: 10, max_speed: 10, jump_length: (12, 12), physics: (min_jump_height: 0.3)),
        props: {"wall": (kind: Obstacle, size: (2, 0.6, 0.2)), "end": (kind: Obstacle, size: (2, 9, 1))},
        chunks: {"road": (exits: [(at: (0, 0, 40))], spawn_points: [(kind: Obstacle, props: ["wall"], at: (0, 0, 9), always: true),
            (kind: Obstacle, props: ["end"], at: (0, 0, 25), always: true)])},
        registry: {"road": (chunk: "road")}, run: (first_chunk_safe: false))"#;
    for (is_held, hit) in [(true, "Hit end"), (false, "Hit wall")] {
        let mut editor = Editor::from_ron(text);
        editor.workbench().go_to(Destination::Run(RunPlace::default()));
        editor.settle();
        editor.press(Modifiers::NONE, Key::P);
        editor.until(|editor| editor.workbench().preview.distance > 1.0);
        for pressed in [true].into_iter().chain((!is_held).then_some(false)) {
            let modifiers = Modifiers::NONE;
            editor.input_mut().events.push(Event::Key {
                key: Key::Space,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            });
        }
        editor.until(|editor| editor.shows("Hit "));
        assert!(editor.shows(hit), "{is_held}");
    }
}

#[test]
fn a_trusted_chunk_is_ticked_and_counted() {
    let mut editor = open_at("physics/double-jump-none.impossible", Item::Chunk("test".into()), None);
    editor.click("Trusted");
    editor.workbench().go_to(Destination::Run(RunPlace::default()));
    editor.until(|editor| editor.shows("is fair to") && editor.shows("The proof skipped"));
}

#[test]
fn the_command_line_gives_phases_and_the_new_counts() {
    let path = &case("movers");
    let json = |arguments: &[&str]| json_lines(&chunkwright(arguments).success().get_output().stdout).remove(0);
    let spawns = &json(&["run", path, "--distance", "1", "--json"])["spawns"];
    let phases: Vec<_> = spawns.as_array().unwrap().iter().filter_map(|spawn| spawn.get("phase")).collect();
    assert_eq!(phases, [0.1]);
    let sweep = json(&["sweep", path, "--seeds", "0..2", "--distance", "300", "--json"]);
    assert_eq!(["fair", "undecided", "trusted"].map(|key| sweep[key].as_u64()), [Some(2), Some(0), Some(0)]);
}

#[test]
fn each_preset_with_physics_demands_its_moves() {
    let folder = tempfile::tempdir().unwrap();
    for (preset, has, lacks) in [
        ("metro", "top: Ramp", "top: Deadly"),
        ("metro", "fast_fall: 26", "fast_fall: 0"),
        ("metro", "jump_height: 1.4", "jump_height: 0.5"),
        ("hopper", "min_jump_height: 0.5", "min_jump_height: 9"),
        ("hopper", "jump_length: (7.5, 10.5)", "jump_length: (4, 4)"),
        ("hopper", "Bounce(20)", "Solid"),
        ("flapper", "air: Flap", "air: Jumps(3)"),
    ] {
        let file = folder.path().join(format!("{preset}/{preset}.ron"));
        if !file.exists() {
            chunkwright::storage::new_from_preset(preset, file.parent().unwrap()).unwrap();
        }
        let (text, edited) = (std::fs::read_to_string(&file).unwrap(), file.with_file_name("edited.ron"));
        std::fs::write(&edited, text.replace(has, lacks)).unwrap();
        let sweep =
            chunkwright(&["sweep", edited.to_str().unwrap(), "--seeds", "0..2", "--distance", "1700", "--json"]);
        assert_eq!(json_lines(&sweep.code(1).get_output().stdout)[0]["impossible"], 2, "{preset} without {has}");
    }
}
