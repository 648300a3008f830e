//! What a game asks of an export and hears of a run.

use chunkwright_core::analysis::Demo;
use chunkwright_core::glam::DVec3;
use chunkwright_core::mesh::Collider;
use chunkwright_core::motion::{Clock, Player};
use chunkwright_core::project::Ending;
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Event, PoolBounds, Program, Track, Walk};

use crate::support::*;

#[test]
fn progress_is_told_only_when_asked_for_and_alike_in_any_steps() {
    let registry = registry(&case("engines"));
    let heard = |reports: bool, step: f64| {
        let (mut track, mut heard) = (Track::new(registry.clone(), 1), Vec::new());
        let mut hear = |event: Event<'_>| match event {
            Event::Entered(chunk) => heard.push(chunk.start().to_string()),
            Event::BandEntered { name, .. } => heard.push(name.into()),
            Event::LevelEnded { name, .. } => heard.push(format!("end of {}", name.unwrap())),
            _ => {}
        };
        track.load(Program::named(&registry, "short").unwrap().then(Ending::Endless), |_| {});
        track.report_progress(reports);
        track.start(&mut hear).unwrap();
        while track.distance() < 110.0 {
            track = Track::resume(registry.clone(), &track.save(), |_| {}).unwrap();
            track.advance_to(track.distance() + step, &mut hear).unwrap();
        }
        heard.join(", ")
    };
    assert_eq!(heard(false, 5.0), "");
    for step in [2.5, 110.0] {
        assert_eq!(heard(true, step), "0, calm, 20, 40, end of short, 60, 80, 100, wild");
    }
}

#[test]
fn each_theme_is_announced_as_it_begins() {
    let (mut track, mut seen, mut told) = (Track::new(preset("metro"), 1), Vec::new(), Vec::new());
    track.report_progress(true);
    let mut hear = |event: Event<'_>| match event {
        Event::Entered(chunk) => seen.extend(chunk.theme()),
        Event::ThemeEntered { theme, .. } => told.push(theme),
        _ => {}
    };
    track.start(&mut hear).unwrap();
    track.advance_to(4_000.0, &mut hear).unwrap();
    seen.dedup();
    assert!(told.len() > 2 && told == seen);
}

#[test]
fn no_pool_passes_its_bound() {
    for registry in ["runner", "temple", "metro"].map(preset).into_iter().chain([registry(&case("engines"))]) {
        let (bounds, mut track) = (PoolBounds::new(&registry), started(&registry, 2));
        track.advance_to(10_000.0, |_| {}).unwrap();
        assert!(track.pools().chunks().all(|(chunk, counts)| counts.peak <= bounds.chunk(chunk)));
        assert!(track.pools().props().all(|(prop, counts)| counts.peak <= bounds.prop(prop)));
    }
    let small = registry(&case("engines"));
    assert!(PoolBounds::new(&small).prop(small.find_prop("coin").unwrap()) < 12);
}

#[test]
fn a_player_who_takes_the_demos_inputs_never_crashes() {
    for registry in ["runner", "metro"].map(preset) {
        let (motion, demo) = (registry.motion(), Demo::new(Walk::new(registry.clone(), 6), 1_500.0).unwrap());
        let (mut player, mut track) = (Player::new(motion), started(&registry, 6));
        while track.distance() < 1_400.0 {
            let tick = player.tick();
            demo.inputs().iter().filter(|(at, _)| *at == tick).for_each(|&(_, action)| player.act(motion, action));
            assert_eq!(demo.player(tick).unwrap().position(motion, 0.0), player.position(motion, 0.0));
            assert_eq!(player.advance(motion, track.way().flat_map(|(chunk, exit)| chunk.hazards(exit))), Ok(()));
            track.advance_to(player.distance(motion), |_| {}).unwrap();
        }
        assert!(demo.inputs().len() > 10);
    }
}

#[test]
fn a_change_of_pace_gives_the_same_ticks_at_any_frame_rate() {
    type Change = fn(&mut Clock);
    let changes: [(Change, f64); 3] = [
        (|clock| clock.boost(2.0, 3.0), 600.0 + 180.0 + 15.0),
        (|clock| clock.stumble(0.5, 2.0), 600.0 - 30.0),
        (|clock| clock.restart(4.0), 600.0 - 120.0),
    ];
    for ((change, wanted), frames) in changes.into_iter().flat_map(|change| [1, 7, 1_440].map(|it| (change, it))) {
        let mut clock = Clock::default();
        change(&mut clock);
        let ticks: u32 = (0..frames).map(|_| clock.ticks(10.0 / f64::from(frames))).sum();
        assert!((f64::from(ticks) + clock.share() - wanted).abs() < 1e-6 && clock.pace() == 1.0, "{wanted} {frames}");
    }
}

#[test]
fn parts_have_names_and_the_solid_ones_have_shapes() {
    let registry = registry(&parse(
        r#"(version: 1, registry: {"c": (chunk: "c", safe: true)}, chunks: {
            "post": (parts: [(shape: Cylinder(radius: 1, height: 2))]),
            "c": (exits: [(at: (0, 0, 20))], parts: [
                (name: "wall", shape: Box(size: (1, 2, 3)), at: (5, 0, 0), yaw: 30, scale: (-2, 1, 1)),
                (name: "gate", shape: Chunk(id: "post"), at: (0, 1, 9)),
                (shape: Sphere(radius: 1), solid: false),
            ])})"#,
    ));
    let parts = registry.chunk_parts(registry.find_chunk("c").unwrap());
    assert_eq!(parts.iter().map(|part| part.name.as_str()).collect::<Vec<_>>(), ["wall", "gate", ""]);
    let shapes: Vec<_> = parts.iter().map(|part| part.collider()).collect();
    let [Some(Collider::Box { pose, size, .. }), Some(Collider::Convex(points)), None] = &shapes[..] else {
        panic!("{shapes:?}")
    };
    assert!(size.distance(DVec3::new(2.0, 2.0, 3.0)) < 1e-9 && pose.position.x == 5.0);
    assert!((pose.forward().z.abs() - 30_f64.to_radians().cos()).abs() < 1e-9);
    assert!(points.iter().all(|point| (point.distance(DVec3::new(0.0, 1.0, 9.0)) - 2_f64.sqrt()).abs() < 1e-6));
}

#[test]
fn properties_reach_the_game_and_void_no_save() {
    let mut project = case("engines");
    let track = started(&registry(&project), 1);
    let chunk = track.chunks().next().unwrap();
    assert_eq!(chunk.point_properties(&chunk.spawn(0).unwrap()).unwrap().bool("secret"), Some(true));
    project.registry.values_mut().for_each(|entry| entry.properties = Default::default());
    project.chunk_mut(&"road".into()).unwrap().spawn_points[0].properties = Default::default();
    assert!(Track::resume(registry(&project), &track.save(), |_| {}).is_ok());
}

#[test]
fn the_reader_of_json_alone_says_so_of_ron() {
    let json = chunkwright_core::file::to_json(&case("engines"));
    assert_eq!(**Registry::from_json(format!("\u{feff}{json}").as_bytes()).unwrap().project(), case("engines"));
    assert!(Registry::from_json(&case_bytes("engines")).unwrap_err().to_string().contains("not JSON"));
}
