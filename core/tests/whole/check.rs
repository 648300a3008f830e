//! What `check` reports, and what it keeps quiet about.

use std::sync::Arc;

use chunkwright_core::check::{Checker, Code, Evidence, Item};
use chunkwright_core::file;
use chunkwright_core::glam::DVec3;
use chunkwright_core::math::{Angles, Pose};
use chunkwright_core::project::{Anchor, Band, Chunk, Gap, Part, Profile, Project, Shape};
use chunkwright_core::registry::Registry;
use proptest::prelude::*;

use crate::support::*;

fn road(project: &mut Project) -> &mut Chunk {
    project.chunk_mut(&"road".into()).unwrap()
}

#[test]
fn each_bad_case_gets_the_code_in_its_name_and_no_other() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/cases/bad")).unwrap();
    let paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() >= 19);
    for path in paths {
        let name = path.file_name().unwrap().to_str().unwrap();
        let read = file::read(&std::fs::read(&path).unwrap());
        let problems = read.map_or_else(|problem| vec![problem], |project| check(&project).problems);
        let is_placed = problems[0].item != Item::File || problems[0].message.starts_with("line ");
        assert!(is_placed || problems[0].code == Code::NewerVersion, "{name}");
        assert!(problems.iter().all(|problem| name.starts_with(&format!("{}.", problem.code))), "{name}: {problems:?}");
    }
}

#[test]
fn every_fix_cures_its_problem() {
    for name in ["duplicate-id", "unknown-reference", "no-safe-chunk", "seam-gap"] {
        let mut project = case(&format!("bad/{name}"));
        check(&project).problems[0].fix.as_ref().unwrap().apply(&mut project);
        assert_eq!(codes(&project), [], "{name}");
    }
}

#[test]
fn no_fix_moves_an_anchor_that_a_swept_floor_would_follow() {
    let mut project = case("window");
    let profile = Profile::Road { width: 4.5, thickness: 0.2 };
    road(&mut project).parts = vec![Part::new(Shape::Sweep { profile, exit: 0, from: 1.0, to: None })];
    let problem = &check(&project).problems[0];
    assert!(problem.code == Code::SeamGap && problem.fix.is_none());
}

#[test]
fn a_dead_end_names_the_exit_and_the_band_and_only_where_a_run_can_come() {
    let mut project = case("seam-fair");
    project.bands = vec![Band::new(900.0, 6.0)];
    project.bands[0].name = "Late".into();
    project.registry.get_mut("start").unwrap().difficulty.1 = 0.0;
    assert_eq!(codes(&project), []);
    project.registry.get_mut("right-open").unwrap().difficulty.1 = 5.0;
    let problem = check(&project).problems[0].to_string();
    assert!(problem.starts_with("chunks.left-open: nothing can follow exit 0 in band \"Late\""), "{problem}");
}

#[test]
fn a_gap_counts_from_a_centimetre_unless_it_is_declared() {
    for (end, expected) in [(20.009, &[][..]), (20.01, &[Code::SeamGap]), (19.5, &[]), (19.0, &[Code::PartsOverlap])] {
        let mut project = case("window");
        road(&mut project).exits[0].at.z = end;
        assert_eq!(codes(&project), expected, "an exit at {end}");
    }
    let mut aside = case("window");
    road(&mut aside).exits[0].at.x = 6.0;
    assert_eq!(codes(&aside), [Code::SeamGap]);
    let mut project = case("bad/seam-gap");
    road(&mut project).parts.push(slab([40.0, 0.2, 22.0], [0.0, -1.0, 11.0]));
    let evidence = check(&project).problems[0].evidence.clone().unwrap();
    assert_eq!(*evidence, Evidence::Gap { from: DVec3::Z * 20.0, to: DVec3::Z * 22.0 });
    road(&mut project).gaps.push(Gap::new(20.0, 22.0));
    assert_eq!(codes(&project), []);
}

#[test]
fn ends_that_can_meet_must_have_one_cross_section() {
    let with = |size: [f64; 3], at: [f64; 3], socket: &str| {
        let mut project = case("window");
        let mut other = road(&mut project).clone();
        other.parts = vec![slab(size, at)];
        (other.entry.socket, other.exits[0].socket) = (socket.into(), socket.into());
        register(&mut project, "other", other, 1.0);
        project
    };
    assert_eq!(codes(&with([4.5, 0.6, 20.0], [0.0, -0.3, 10.0], "default")), []);
    assert_eq!(codes(&with([6.0, 0.2, 20.0], [0.0, -0.1, 10.0], "wide")), []);
    let mut stepped = with([4.5, 0.2, 1.7], [0.0, -0.1, 0.85], "default");
    stepped.chunk_mut(&"other".into()).unwrap().exits[0].at.z = 1.7;
    assert_eq!(codes(&stepped), []);
    let (rise, run) = 15_f64.to_radians().sin_cos();
    let mut sloped = with([4.5, 0.2, 20.0], [0.0, 10.0 * rise - 0.1, 10.0 * run], "default");
    let slope = sloped.chunk_mut(&"other".into()).unwrap();
    (slope.parts[0].pitch, slope.exits[0].at) = (15.0, DVec3::new(0.0, rise, run) * 20.0);
    assert_eq!(codes(&sloped), []);
    let wider = check(&with([6.0, 0.2, 20.0], [0.0, -0.1, 10.0], "default")).problems;
    assert!(wider[0].code == Code::SeamMismatch && wider[0].message.contains("6 m wide here and 4.5 m there"));
    let mut raised = with([4.5, 0.2, 20.0], [0.4, 0.1, 10.0], "default");
    check(&raised).problems.iter().for_each(|problem| problem.fix.as_ref().unwrap().apply(&mut raised));
    assert_eq!(raised.chunks.get("other").unwrap().entry.at, DVec3::new(0.4, 0.2, 0.0));
    assert_eq!(codes(&raised), []);
}

#[test]
fn billions_of_nested_parts_and_too_deep_a_nest_are_over_the_limit() {
    for (depth, copies) in [(12, 10), (33, 1), (5_000, 1)] {
        let mut project = case("window");
        for level in 0..depth {
            let mut group = Chunk::default();
            let id = if level == 0 { "road".into() } else { format!("level-{}", level - 1).as_str().into() };
            group.parts = vec![Part::new(Shape::Chunk { id }); copies];
            project.chunks.insert(format!("level-{level}").as_str().into(), Arc::new(group));
        }
        let codes = codes(&project);
        assert!(codes.contains(&Code::OverLimit) && codes.len() <= 20);
    }
}

#[test]
fn a_window_of_more_than_100_000_chunks_is_over_the_limit() {
    let mut project = case("window");
    for (spawn_distance, expected) in [(1.9e6, &[][..]), (2.1e6, &[Code::OverLimit])] {
        project.run.spawn_distance = spawn_distance;
        assert_eq!(codes(&project), expected);
    }
}

#[test]
fn a_checker_sees_edits_to_nested_chunks_and_props_and_keeps_the_rest() {
    let (mut project, mut checker) = (case("counts"), Checker::default());
    let mut floor = Chunk::default();
    floor.parts =
        std::mem::replace(&mut road(&mut project).parts, vec![Part::new(Shape::Chunk { id: "floor".into() })]);
    project.chunks.insert("floor".into(), Arc::new(floor));
    let mut check = |project: &Project| checker.check(&Arc::new(project.clone()), &NoFiles);
    let first = check(&project);
    project.registry.get_mut("busy").unwrap().weight = 5.0;
    assert!(std::ptr::eq(first.footprint(&"road".into()), check(&project).footprint(&"road".into())));
    project.chunk_mut(&"floor".into()).unwrap().parts[0].at.z -= 1.0;
    assert_eq!(check(&project).problems[0].code, Code::SeamGap);
    project.props.remove("coin");
    assert!(check(&project).problems.iter().any(|problem| problem.code == Code::NothingToSpawn));
}

#[test]
fn a_game_is_told_to_load_an_export_where_a_footprint_needs_a_model() {
    assert_eq!(Registry::from_bytes(&case_bytes("bad/missing-model")).unwrap_err().code, Code::NotExported);
    let export = check(&case("bad/missing-model")).registry.unwrap().export();
    assert!(Registry::from_bytes(file::to_ron(&export).as_bytes()).is_ok());
}

#[test]
fn an_export_gives_the_same_run_and_holds_nothing_else() {
    let mut project = squares([1.0, 2.0, 1.0, 1.0]);
    project.notes = "secret".into();
    project.chunks.insert("secret".into(), Arc::new(square(&[0.0])));
    let export = registry(&project).export();
    for text in [file::to_ron(&export), file::to_json(&export)] {
        assert!(!text.contains("secret"));
        assert_eq!(run(&parse(&text), 8, 200), run(&project, 8, 200));
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved_and_saves_the_same_twice() {
    let (text, project) = (String::from_utf8(case_bytes("bad/missing-model")).unwrap(), case("bad/missing-model"));
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.replace("models/", "models\\\\")];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(file::read(&bytes).unwrap(), project);
    }
    let saved = file::to_ron(&case("counts"));
    assert_eq!(file::to_ron(&parse(&saved)), saved);
    assert_eq!(parse(&saved), case("counts"));
    assert!(!saved.contains("weight") && !saved.contains("max_enemies"));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn swept_chunks_have_no_seam_problem_however_they_turn_and_slope(
        (yaw, pitch, roll) in (-80.0..80.0, -30.0..30.0, -60.0..60.0),
        (side, rise) in (-8.0..8.0, -5.0..5.0),
        shape in 0..3_usize,
    ) {
        let profiles = [
            Profile::Road { width: 5.0, thickness: 0.3 },
            Profile::HalfPipe { radius: 3.0, thickness: 0.2 },
            Profile::Tunnel { radius: 3.0, thickness: 0.2 },
        ];
        let mut project = Project::default();
        let bend = Pose::new(DVec3::new(side, rise, 24.0), Angles { yaw, pitch, roll }.rotation());
        for (name, exit) in [("straight", anchor([0.0, 0.0, 20.0], 0.0)), ("bend", Anchor::new(bend))] {
            let mut chunk = Chunk::default();
            chunk.exits = vec![exit];
            chunk.parts = vec![Part::new(Shape::Sweep { profile: profiles[shape].clone(), exit: 0, from: 0.0, to: None })];
            register(&mut project, name, chunk, 1.0);
        }
        let report = check(&project);
        // The sharpest of these bends do fold a tunnel.
        let others = report.problems.iter().filter(|problem| problem.code != Code::SweepFolds);
        prop_assert_eq!(others.map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
        prop_assert!((1..=16).contains(&report.footprint(&"bend".into()).len()));
    }
}

#[test]
fn a_property_given_twice_or_not_finite_is_an_error_on_a_prop_and_on_a_chunk() {
    let faults = [(r#""a": Bool(true), "a": Integer(1)"#, Code::DuplicateId), (r#""a": Number(NaN)"#, Code::BadNumber)];
    for (properties, code) in faults {
        for item in [r#"props: {"x": (kind: Enemy, "#, r#"chunks: {"x": ("#] {
            assert_eq!(codes(&parse(&format!("(version: 1, {item} properties: {{{properties}}})}})"))), [code]);
        }
    }
}
