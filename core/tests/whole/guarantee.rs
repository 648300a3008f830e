//! The generator keeps its guarantee, and says so where it cannot.

use chunkwright_core::check::Code;
use chunkwright_core::glam::DVec3;
use chunkwright_core::motion::{Frontier, Standard};
use chunkwright_core::project::{Gap, Guarantee, Kind, Project, SpawnPoint};
use chunkwright_core::track::{TrackError, Walk};
use proptest::prelude::*;

use crate::support::*;

/// Whether a route of that standard passes the first chunks, proved afresh from their hazards.
fn is_passable(project: &Project, seed: u64, chunks: usize, standard: Standard) -> Result<bool, TrackError> {
    let registry = registry(project);
    let (mut walk, mut routes) = (Walk::new(registry.clone(), seed), Frontier::new(registry.motion(), standard));
    for _ in 0..chunks {
        let chunk = walk.next_chunk()?;
        chunk.hazards(chunk.exit().unwrap()).for_each(|(_, hazard)| routes.add(registry.motion(), hazard));
    }
    Ok(routes.finish(registry.motion()).is_ok())
}

fn guaranteed(name: &str, guarantee: Guarantee) -> Project {
    let mut project = case(name);
    project.run.guarantee = guarantee;
    project
}

#[test]
fn guaranteed_rows_are_fair_and_still_have_one_or_two_walls() {
    let project = case("all-lanes-guaranteed");
    assert_eq!(is_passable(&case("all-lanes"), 0, 50, Standard::Possible), Ok(false));
    assert!((0..8).all(|seed| is_passable(&project, seed, 200, Standard::Fair) == Ok(true)));
    let run = run(&project, 0, 1_000);
    assert!([1, 2].iter().all(|&walls| share(&run, |chunk| chunk.count(Kind::Obstacle) == walls) > 0.4));
}

#[test]
fn where_no_redraw_helps_only_what_must_go_is_thinned() {
    let mut project = case("all-lanes-guaranteed");
    project.registry.get_mut("row").unwrap().min_obstacles = 3;
    let mut walk = Walk::new(registry(&project), 1);
    walk.next_chunk().unwrap();
    for _ in 0..20 {
        let chunk = walk.next_chunk().unwrap();
        assert!(chunk.mending().thinned && chunk.spawns().len() == 2);
    }
}

#[test]
fn an_entry_that_cannot_be_mended_is_replaced() {
    let mut project = guaranteed("hurdles", Guarantee::Possible);
    project.registry.get_mut("start").unwrap().weight = 0.1;
    assert_eq!(codes(&project), []);
    let run = run(&project, 0, 40);
    assert!(share(&run[1..10], |chunk| chunk.entry == "hurdles") > 0.6);
    assert!(run.iter().filter(|chunk| chunk.start > 640.0).all(|chunk| chunk.entry == "start"));
}

#[test]
fn obstacles_that_always_block_every_route_are_an_error_that_names_them() {
    for (name, guarantee, blocker) in [
        ("hurdles", Guarantee::Possible, "\"hurdle\" at spawn point 1 of chunks.hurdles"),
        ("seam-impossible", Guarantee::Possible, "\"wall\" at spawn point 0 of chunks.left-open"),
        ("seam-tight", Guarantee::Fair, "\"wall\" at spawn point 1 of chunks.right-open"),
    ] {
        let problems = check(&guaranteed(name, guarantee)).problems;
        assert!(problems[0].code == Code::Unwinnable && problems[0].message.contains(blocker), "{}", problems[0]);
    }
    assert_eq!(codes(&guaranteed("seam-tight", Guarantee::Possible)), []);
}

#[test]
fn a_filling_leaves_a_way_through_the_fixed_obstacles_of_the_next_chunk() {
    let mut project = guaranteed("seam-impossible", Guarantee::Fair);
    project.chunk_mut(&"left-open".into()).unwrap().spawn_points.iter_mut().for_each(|point| point.always = false);
    assert!((0..8).all(|seed| is_passable(&project, seed, 60, Standard::Fair) == Ok(true)));
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn no_branch_is_worse_than_guaranteed_and_coins_change_nothing(
        walls in prop::collection::vec((0..3_u32, 0.0..7.0_f64), 3..8),
        has_pit: bool,
        is_fair: bool,
        seed: u64,
    ) {
        let mut project = squares([3.0, 1.0, 1.0, 1.0]);
        let (guarantee, standard) = if is_fair { (Guarantee::Fair, Standard::Fair) } else { (Guarantee::Possible, Standard::Possible) };
        (project.props, project.run.guarantee, project.runner.start_speed) = (case("all-lanes").props, guarantee, 24.0);
        project.props.insert("coin".into(), case("counts").props.get("coin").unwrap().clone());
        for name in ["straight", "left", "fork"] {
            let point = |&(lane, along): &(u32, f64)| {
                let mut point = SpawnPoint::new(Kind::Obstacle, DVec3::new(1.5 - 1.5 * f64::from(lane), 0.0, along));
                point.on_path = true;
                point
            };
            project.chunk_mut(&name.into()).unwrap().spawn_points = walls.iter().map(point).collect();
            let entry = project.registry.get_mut(name).unwrap();
            (entry.safe, entry.max_obstacles) = (false, 5);
        }
        project.chunk_mut(&"left".into()).unwrap().gaps.extend(has_pit.then(|| Gap::new(0.5, 2.5)));
        prop_assert_eq!(is_passable(&project, seed, 60, standard), Ok(true));

        let obstacles = |project: &Project| take(Walk::new(registry(project), seed).with_only(&[Kind::Obstacle]), 30);
        let before = obstacles(&project);
        project.chunk_mut(&"straight".into()).unwrap().spawn_points.insert(0, SpawnPoint::new(Kind::Collectible, DVec3::Z));
        prop_assert_eq!(obstacles(&project), before);
    }
}
