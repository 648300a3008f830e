//! What must hold for any chunk.

use chunkwright_core::math::Angles;
use chunkwright_core::mesh::Form;
use chunkwright_core::project::{Anchor, Gap, SpawnPoint, Volume};
use glam::{DQuat, DVec2};
use proptest::prelude::*;

use super::*;

/// Points that pin down all that is drawn and spawned, measured from `chunk_from_frame`.
fn seen(project: &Project, chunk: &Chunk, chunk_from_frame: Pose) -> Vec<DVec3> {
    let expanded = expand_chunk(project, chunk).unwrap();
    let corners = expanded.parts.iter().flat_map(|part| {
        let own = match &part.form {
            Form::Swept(mesh) => [&mesh.positions[..2], &mesh.positions[mesh.positions.len() - 2..]]
                .concat()
                .iter()
                .map(|at| at.as_dvec3())
                .collect(),
            Form::Model(_) => vec![DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z],
            _ => Bounds::centred(DVec3::ZERO, DVec3::ONE).corners().to_vec(),
        };
        own.into_iter().map(|at| part.transform.transform_point3(at))
    });
    let points = expanded
        .points
        .iter()
        .flat_map(|point| [DVec3::ZERO, DVec3::Z].map(|at| point.chunk_from_prop.transform_point(at)));
    corners.chain(points).map(|at| chunk_from_frame.inverse().transform_point(at)).collect()
}

#[track_caller]
fn assert_same(one: &[DVec3], other: &[DVec3]) {
    assert_eq!(one.len(), other.len());
    for (these, those) in [(one, other), (other, one)] {
        for point in these {
            assert!(those.iter().any(|twin| twin.distance(*point) < 5e-3), "nothing is at {point}");
        }
    }
}

fn step(range: std::ops::Range<i32>, size: f64) -> impl Strategy<Value = f64> {
    range.prop_map(move |steps| f64::from(steps) * size)
}

fn place() -> impl Strategy<Value = DVec3> {
    (step(-8..9, 0.25), step(0..8, 0.25), step(4..40, 0.25)).prop_map(DVec3::from)
}

fn any_part() -> impl Strategy<Value = Part> {
    let sweep = |profile| Shape::Sweep { profile, exit: 0, from: 1.0, to: None };
    let shapes = [Shape::Box { size: dvec3(1.0, 2.0, 3.0) }, Shape::Model { path: "a.glb".into() }];
    let shapes: Vec<Shape> = shapes.into_iter().chain(create::profiles(&Runner::default()).map(sweep)).collect();
    (proptest::sample::select(shapes), place(), step(-11..12, 15.0), step(-3..4, 10.0), step(1..5, 0.5)).prop_map(
        |(shape, at, yaw, roll, width)| {
            let mut part = Part::new(shape);
            (part.at, part.roll, part.scale.x) = (at, roll, width);
            if elements::is_swept(&part) {
                part.at.z = 0.0
            } else {
                part.yaw = yaw
            }
            part
        },
    )
}

fn any_point() -> impl Strategy<Value = SpawnPoint> {
    (proptest::sample::select(Kind::ALL.to_vec()), place(), any::<bool>(), step(-3..4, 30.0)).prop_map(
        |(kind, at, on_path, yaw)| {
            let mut point = SpawnPoint::new(kind, at);
            (point.on_path, point.yaw) = (on_path, yaw);
            point
        },
    )
}

fn any_chunk() -> impl Strategy<Value = Chunk> {
    let exit = (step(-8..9, 1.0), step(-3..4, 1.0), step(-4..5, 15.0), step(-2..3, 10.0));
    (exit, step(-3..1, 1.0), prop::collection::vec(any_part(), 1..4), prop::collection::vec(any_point(), 1..4))
        .prop_map(|((x, y, yaw, roll), start, parts, points)| {
            let mut chunk = Chunk::default();
            chunk.entry.at.z = start;
            chunk.exits = vec![Anchor::new(Pose::new(dvec3(x, y, 20.0), Angles { yaw, pitch: 0.0, roll }.rotation()))];
            (chunk.parts, chunk.spawn_points, chunk.gaps) = (parts, points, vec![Gap::new(2.0, 5.0)]);
            chunk.gaps[0].lanes = vec![0, 1];
            chunk.footprint = vec![Volume::new(vec![DVec2::ZERO, DVec2::X, DVec2::Y], 0.0, 3.0)];
            chunk
        })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn mirroring_reflects_all_that_is_seen_and_twice_changes_nothing(mut chunk in any_chunk()) {
        let (project, runner) = (Project::default(), Runner::default());
        prop_assert_eq!(&flip::mirrored(&flip::mirrored(&chunk, &runner), &runner), &chunk);
        chunk.parts.retain(|part| !elements::is_swept(part));
        let reflected: Vec<DVec3> = seen(&project, &chunk, Pose::IDENTITY).iter().map(|at| at.with_x(-at.x)).collect();
        assert_same(&seen(&project, &flip::mirrored(&chunk, &runner), Pose::IDENTITY), &reflected);
    }

    #[test]
    fn flipping_turns_nested_spawn_points_as_it_turns_a_chunks_own(inner in any_chunk(), mirror in any::<bool>()) {
        let mut flat = chunk("(exits: [(at: (4, 0, 30), yaw: 20)])");
        flat.spawn_points = inner.spawn_points;
        flat.spawn_points.iter_mut().for_each(|point| (point.on_path, point.pitch) = (false, 10.0));
        let mut points = flat.clone();
        points.exits.clear();
        let nesting = |id: &str| chunk(&format!(r#"(exits: [(at: (4, 0, 30), yaw: 20)], parts: [(shape: Chunk(id: "{id}"))])"#));
        let mut project = project_of([("flat", flat), ("points", points), ("middle", nesting("points")), ("outer", nesting("middle"))]);
        let flip = if mirror { flip::Flip::Mirror } else { flip::Flip::Reverse };
        let [flat, outer] = ["flat", "outer"].map(|id| flip.add(&mut project, &id.into()).unwrap());
        let [flat, outer] = [flat, outer].map(|id| seen(&project, project.chunks.get(&id).unwrap(), Pose::IDENTITY));
        assert_same(&outer, &flat);
        let count = project.chunks.len();
        flip.add(&mut project, &"outer".into());
        prop_assert_eq!(project.chunks.len(), count + 1, "twins are used again");
    }

    #[test]
    fn reversing_twice_changes_nothing_that_is_seen(chunk in any_chunk()) {
        let project = Project::default();
        let twice = flip::reversed(&flip::reversed(&chunk, &project).unwrap(), &project).unwrap();
        assert_same(&seen(&project, &twice, Pose::IDENTITY), &seen(&project, &chunk, Pose::IDENTITY));
        prop_assert!((twice.gaps[0].from - 2.0).abs() < 1e-4 && twice.gaps[0].lanes == [0, 1]);
    }

    #[test]
    fn a_reversed_or_mirrored_sweep_covers_the_same_room(mut chunk in any_chunk()) {
        let (project, runner) = (Project::default(), Runner::default());
        chunk.parts.retain(elements::is_swept);
        let room = |chunk: &Chunk, frame: glam::DAffine3| {
            let parts = expand_chunk(&project, chunk).unwrap().parts.into_iter();
            let meshes = parts.filter_map(|part| if let Form::Swept(mesh) = part.form { Some(mesh) } else { None });
            Bounds::around(meshes.flat_map(|mesh| mesh.positions.clone()).map(|at| frame.inverse().transform_point3(at.as_dvec3())))
        };
        let from_exit = chunk.exits[0].pose() * Pose::new(DVec3::ZERO, DQuat::from_rotation_y(std::f64::consts::PI));
        let reversed = flip::reversed(&chunk, &project).unwrap();
        for (one, other) in [
            (room(&chunk, from_exit.to_affine()), room(&reversed, reversed.entry.pose().to_affine())),
            (room(&chunk, glam::DAffine3::from_scale(dvec3(-1.0, 1.0, 1.0))), room(&flip::mirrored(&chunk, &runner), glam::DAffine3::IDENTITY)),
        ] {
            prop_assert!(one.zip(other).is_none_or(|(one, other)| one.min.distance(other.min) + one.max.distance(other.max) < 0.1), "{one:?} {other:?}");
        }
    }

    #[test]
    fn grouping_and_then_unpacking_change_nothing_that_is_seen(chunk in any_chunk(), picks in any::<u8>()) {
        let mut project = project_of([("own", chunk.clone())]);
        let before = seen(&project, &chunk, Pose::IDENTITY);
        let some = elements::all(&chunk).skip(3).enumerate().filter(|(index, _)| picks >> (index % 8) & 1 == 1);
        let selection: Vec<Element> = some.map(|(_, element)| element).chain([Element::Part(0)]).collect();
        let (_, placed) = groups::group(&mut project, &own(), &selection).unwrap();
        assert_same(&seen(&project, &own().contents(&project).unwrap(), Pose::IDENTITY), &before);
        groups::unpack(&mut project, &own(), &[placed]).unwrap();
        let after = own().contents(&project).unwrap();
        assert_same(&seen(&project, &after, Pose::IDENTITY), &before);
        prop_assert_eq!((after.parts.len(), after.spawn_points.len()), (chunk.parts.len(), chunk.spawn_points.len()));
    }

    #[test]
    fn unpacking_a_turned_scaled_or_mirrored_chunk_changes_nothing_that_is_seen(inner in any_chunk(), yaw in step(-5..6, 33.0), mirror in any::<bool>()) {
        let mut outer = chunk(r#"(exits: [(at: (0, 0, 30))], parts: [(shape: Chunk(id: "inner"), at: (3, 1, 2), scale: (2, 2, 2))])"#);
        (outer.parts[0].yaw, outer.parts[0].scale.z) = (yaw, if mirror { -2.0 } else { 2.0 });
        let mut project = project_of([("own", outer.clone()), ("inner", inner)]);
        let before = seen(&project, &outer, Pose::IDENTITY);
        groups::unpack(&mut project, &own(), &[Element::Part(0)]).unwrap();
        assert_same(&seen(&project, &own().contents(&project).unwrap(), Pose::IDENTITY), &before);
    }

    #[test]
    fn moving_everything_keeps_the_chunk_as_its_entry_sees_it(mut chunk in any_chunk(), yaw in step(-5..6, 33.0), by in place()) {
        let project = Project::default();
        let (before, all) = (seen(&project, &chunk, chunk.entry.pose()), elements::all(&chunk).collect::<Vec<_>>());
        arrange::transform(&mut chunk, &project, &all, Pose::new(by, DQuat::from_rotation_y(yaw.to_radians())));
        assert_same(&seen(&project, &chunk, chunk.entry.pose()), &before);
    }
}
