//! Whole projects with physics.

use std::sync::Arc;

use chunkwright_core::analysis::{Cause, Change, Judgement, Obstacle, Sweep, Verdict};
use chunkwright_core::check::Code;
use chunkwright_core::file;
use chunkwright_core::glam::DVec3;
use chunkwright_core::levels::freeze;
use chunkwright_core::motion::{Player, Standard};
use chunkwright_core::project::{Guarantee, Kind, Movement, Project, Prop, SpawnPoint, Top};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Program, Track, Walk};

use super::assert_passes;
use crate::support::{anchor, case, check, codes, registry};

fn physics_case(name: &str) -> Project {
    case(&format!("physics/{name}"))
}

fn all_cases() -> Vec<(String, Project)> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/cases/physics")).unwrap();
    let mut names: Vec<String> =
        files.map(|file| file.unwrap().path().file_stem().unwrap().to_str().unwrap().into()).collect();
    names.sort();
    assert!(names.len() > 30);
    names.into_iter().map(|name| (name.clone(), physics_case(&name))).collect()
}

fn judged(mut walk: Walk, distance: f64) -> Judgement {
    let (registry, mut obstacles) = (walk.registry().clone(), Vec::new());
    while let Some(chunk) = walk.next_before(distance).unwrap() {
        obstacles.extend(Obstacle::all_of(chunk, chunk.exit().unwrap()));
    }
    Judgement::new(registry.motion(), obstacles, 0.0..distance)
}

fn verdict(project: &Project, seed: u64) -> Verdict {
    let mut sweep = Sweep::default();
    sweep.add_seed(&registry(project), seed, 420.0);
    Verdict::ALL.into_iter().find(|&verdict| sweep.count(verdict) == 1).unwrap()
}

fn test_points(project: &mut Project) -> &mut Vec<SpawnPoint> {
    &mut project.chunk_mut(&"test".into()).unwrap().spawn_points
}

#[test]
fn each_case_has_its_verdict_and_its_routes_replay() {
    for (name, project) in all_cases() {
        let (registry, found) = (registry(&project), verdict(&project, 0));
        let wanted = name.rsplit('.').next().unwrap();
        assert!(found.to_string() == wanted || wanted == "passable" && found <= Verdict::Tight, "{name} is {found}");
        let judgement = judged(Walk::new(registry.clone(), 1), 420.0);
        assert_eq!(judgement.worst().verdict, found, "{name}: {:?}", judgement.stretches());
        let hazards: Vec<_> = judgement.obstacles().iter().map(|obstacle| obstacle.hazard).collect();
        let standard = if found == Verdict::Fair { Standard::Fair } else { Standard::Possible };
        judgement.routes().for_each(|route| assert_passes(registry.motion(), standard, &hazards, &route));
        assert_eq!(judgement.culprits(&judgement.worst()).is_empty(), found == Verdict::Fair, "{name}");
    }
}

#[test]
fn verdicts_hold_on_curves_and_slopes() {
    for (name, project) in
        all_cases().into_iter().filter(|(name, _)| name.starts_with("trains") || name.starts_with("roof"))
    {
        let (radius, angle) = (1_400.0, 0.1_f64);
        for climbs in [false, true] {
            let (mut bent, aside) = (project.clone(), radius * (1.0 - angle.cos()));
            let mut exit =
                anchor([if climbs { 0.0 } else { aside }, if climbs { aside } else { 0.0 }, radius * angle.sin()], 0.0);
            *(if climbs { &mut exit.pitch } else { &mut exit.yaw }) = angle.to_degrees();
            bent.chunk_mut(&"test".into()).unwrap().exits = vec![exit];
            test_points(&mut bent).iter_mut().for_each(|point| point.on_path = true);
            assert_eq!(verdict(&bent, 0), verdict(&project, 0), "{name} {climbs}");
        }
    }
}

#[test]
fn a_closed_place_is_explained_by_the_least_change_that_opens_it() {
    for (name, change, metres) in [
        ("stairs-too-high.impossible", Change::Lower, 0.5),
        ("double-jump-too-high.impossible", Change::Lower, 0.4),
        ("roof-to-roof-too-far.impossible", Change::Extend, 4.0),
    ] {
        let judgement = judged(Walk::new(registry(&physics_case(name)), 0), 420.0);
        let cure = judgement.cures(&judgement.worst()).into_iter().find(|cure| cure.change == change);
        assert!(cure.is_some_and(|cure| (cure.metres / metres - 1.0).abs() < 0.35), "{name}: {cure:?}");
    }
    let judgement = judged(Walk::new(registry(&physics_case("trains-ramp-deadly.impossible")), 0), 420.0);
    let is_ramp = |obstacle: &Obstacle| obstacle.hazard.top == Top::Ramp;
    assert!(!judgement.culprits(&judgement.worst()).iter().any(is_ramp));
}

#[test]
fn a_trusted_chunk_is_skipped_with_or_without_physics() {
    for has_physics in [true, false] {
        let mut project = physics_case("double-jump-none.impossible");
        project.runner.physics = project.runner.physics.filter(|_| has_physics);
        assert_eq!(verdict(&project, 0), Verdict::Impossible);
        project.chunk_mut(&"test".into()).unwrap().trusted = true;
        project.run.guarantee = Guarantee::Fair;
        let mut sweep = Sweep::default();
        sweep.add_seed(&registry(&project), 0, 420.0);
        assert_eq!((sweep.count(Verdict::Fair), sweep.trusted), (1, 1));
        let judgement = judged(Walk::new(registry(&project), 0), 420.0);
        assert_eq!((judgement.worst().verdict, judgement.routes().count()), (Verdict::Fair, 2));
        assert!(judgement.obstacles().iter().all(|obstacle| obstacle.cause == Cause::Trusted));
    }
}

/// Three trains, and a ramp and two crates that are counted. The crates may stand on the roofs.
fn thinnable() -> Project {
    let mut project = physics_case("trains-ramp.fair");
    let ramp = test_points(&mut project).last_mut().unwrap();
    ramp.always = false;
    let mut wall = Prop::new(Kind::Obstacle);
    wall.size = DVec3::new(6.0, 9.0, 1.0);
    project.props.insert("wall".into(), Arc::new(wall));
    let mut point = SpawnPoint::new(Kind::Obstacle, DVec3::Z * 100.0);
    point.props = vec!["wall".into()];
    test_points(&mut project).push(point);
    let entry = project.registry.get_mut("test").unwrap();
    (entry.min_obstacles, entry.max_obstacles, entry.weight) = (2, 2, 5.0);
    project.run.guarantee = Guarantee::Fair;
    project
}

#[test]
fn the_guarantee_thins_a_wall_away_and_keeps_the_ramp() {
    let registry = registry(&thinnable());
    let (mut walk, mut tests) = (Walk::new(registry.clone(), 3), 0);
    while let Some(chunk) = walk.next_before(3_000.0).unwrap() {
        let tops: Vec<Top> = chunk.spawns().map(|spawn| registry.prop(spawn.prop).top).collect();
        tests += usize::from(!tops.is_empty());
        assert!(tops.is_empty() || tops.contains(&Top::Ramp) && !tops.contains(&Top::Deadly), "{tops:?}");
    }
    assert!(tests > 10);
    assert_eq!(judged(Walk::new(registry, 3), 3_000.0).worst().verdict, Verdict::Fair);
}

#[test]
fn the_guarantee_lets_every_passable_case_through() {
    for (name, mut project) in all_cases().into_iter().filter(|(name, _)| !name.ends_with("impossible")) {
        project.run.guarantee = if name.ends_with("fair") { Guarantee::Fair } else { Guarantee::Possible };
        let mut walk = Walk::new(registry(&project), 0);
        assert!((0..4).all(|_| walk.next_chunk().is_ok()), "{name}");
    }
}

#[test]
fn a_run_with_the_guarantee_resumes_from_a_save() {
    let registry = registry(&thinnable());
    let mut track = Track::new(registry.clone(), 5);
    track.start(|_| {}).unwrap();
    track.advance_to(900.0, |_| {}).unwrap();
    let mut resumed = Track::resume(registry, &track.save(), |_| {}).unwrap();
    [&mut track, &mut resumed].into_iter().for_each(|track| track.advance_to(2_500.0, |_| {}).unwrap());
    assert_eq!(track.save(), resumed.save());
}

fn phases(mut walk: Walk) -> Vec<Option<f64>> {
    (0..3).flat_map(|_| walk.next_chunk().unwrap().spawns().map(|spawn| spawn.phase).collect::<Vec<_>>()).collect()
}

#[test]
fn the_seed_draws_a_phase_that_is_left_out_and_a_frozen_level_keeps_it() {
    let mut project = physics_case("swing-open.fair");
    assert_eq!(phases(Walk::new(registry(&project), 0)), [Some(0.25)]);
    test_points(&mut project)[0].phase = None;
    let drawn: Vec<f64> = (0..200).map(|seed| phases(Walk::new(registry(&project), seed))[0].unwrap()).collect();
    assert!((drawn.iter().sum::<f64>() / 200.0 - 0.5).abs() < 0.06 && drawn.iter().all(|it| (0.0..1.0).contains(it)));
    let is_open = |seed: usize| (std::f64::consts::TAU * drawn[seed]).sin().abs() > 0.6;
    assert!((0..20).filter(|&seed| is_open(seed)).all(|seed| verdict(&project, seed as u64) == Verdict::Fair));
    assert!((0..20).any(|seed| verdict(&project, seed) == Verdict::Impossible));

    let level = freeze(Walk::new(registry(&project), 7), 0.0, 420.0, &mut project.palette).unwrap();
    let frozen = Walk::new(registry(&project), 0).with_program(Program::levels([Arc::new(level)]));
    assert_eq!(phases(frozen), [Some(drawn[7])]);
}

#[test]
fn a_game_gets_a_mover_where_the_proof_has_it() {
    for name in ["cart-oncoming.fair", "swing-open.fair", "blink-off.fair"] {
        let registry = registry(&physics_case(name));
        let mut track = Track::new(registry.clone(), 0);
        track.start(|_| {}).unwrap();
        let chunk = track.chunks().find(|chunk| chunk.index() == 1).unwrap();
        let (spawn, (_, hazard)) = (chunk.spawns().next().unwrap(), chunk.hazards(0).next().unwrap());
        let mut places = Vec::new();
        for distance in (100..260).map(f64::from) {
            let drawn = track.prop_pose(chunk, &spawn, distance).map(|pose| (chunk.world_from_chunk() * pose).position);
            let proved = hazard.posed(registry.motion(), distance).map(|it| {
                let (right, left) = it.across.unwrap();
                DVec3::new(right.midpoint(left), 0.0, it.from.midpoint(it.to))
            });
            assert_eq!(drawn.is_some(), proved.is_some());
            assert!(drawn.zip(proved).is_none_or(|(drawn, proved)| drawn.distance(proved) < 1e-6), "{name}");
            places.push(drawn);
        }
        assert!(places.iter().any(|&place| place != places[0]));
    }
}

#[test]
fn a_coin_may_move_without_physics() {
    let mut project = physics_case("swing-open.fair");
    project.runner.physics = None;
    let problem = check(&project).problems.into_iter().find(|problem| problem.code == Code::NeedsPhysics).unwrap();
    let mut mended = project.clone();
    problem.fix.unwrap().apply(&mut mended);
    assert!(check(&mended).registry.is_some());

    project.prop_mut(&"p0".into()).unwrap().kind = Kind::Collectible;
    test_points(&mut project)[0].kind = Kind::Collectible;
    for (phase, is_taken) in [(0.0, true), (0.25, false)] {
        test_points(&mut project)[0].phase = Some(phase);
        let (registry, mut walk) = (registry(&project), Walk::new(registry(&project), 0));
        walk.next_chunk().unwrap();
        let (_, coin) = walk.next_chunk().unwrap().pickups(0).next().unwrap();
        let touches = |tick| Player::at(registry.motion(), f64::from(tick) / 3.0, 0).hits(registry.motion(), &coin);
        assert_eq!((400..700).any(touches), is_taken);
    }
}

#[test]
fn only_a_deadly_prop_blinks_or_swings_upward() {
    for motion in [Movement::Blink { period: 1.0, on: 0.5 }, Movement::Swing { left: 0.0, up: 1.0, period: 1.0 }] {
        let mut project = physics_case("stairs.fair");
        project.prop_mut(&"p0".into()).unwrap().motion = Some(motion);
        assert!(codes(&project).contains(&Code::BadNumber));
    }
}

#[test]
fn a_footprint_reaches_as_high_as_the_runner_can() {
    let top = |name: &str| {
        let registry: Arc<Registry> = registry(&physics_case(name));
        registry.footprint(registry.find_chunk("test").unwrap()).iter().map(|volume| volume.top).fold(0.0, f64::max)
    };
    let tops = ["double-jump-none.impossible", "double-jump.fair", "trains-ramp.fair", "flap.fair"].map(top);
    assert_eq!(tops, [2.9, 4.1, 5.4, 8.0]);
}

#[test]
fn a_file_has_the_lowest_version_that_holds_it() {
    let mut project = physics_case("double-jump.fair");
    let version = |project: &Project| {
        assert_eq!(&file::read(file::to_ron(project).as_bytes()).unwrap(), project);
        assert_eq!(&file::read(file::to_json(project).as_bytes()).unwrap(), project);
        serde_json::from_str::<serde_json::Value>(&file::to_json(project)).unwrap()["version"].as_u64().unwrap()
    };
    assert_eq!(version(&project), 2);
    project.runner.physics = None;
    assert_eq!(version(&project), 1);
    let edits: [fn(&mut Project); 4] = [
        |project| project.prop_mut(&"p0".into()).unwrap().top = Top::Bounce(3.0),
        |project| project.prop_mut(&"p0".into()).unwrap().motion = Some(Movement::Drive { speed: 1.0, travel: 2.0 }),
        |project| test_points(project)[0].phase = Some(0.0),
        |project| project.chunk_mut(&"test".into()).unwrap().trusted = true,
    ];
    for edit in edits {
        let mut edited = project.clone();
        edit(&mut edited);
        assert_eq!(version(&edited), 2);
    }
}
