//! The edits themselves, without a window.

use chunkwright::edit::chunks::picks::{self, Picked};
use chunkwright::edit::chunks::{Paths, Prefab, arrange, create, elements, groups, route_coins};
use chunkwright::edit::lanes;
use chunkwright::edit::references::{self, Named};
use chunkwright_core::check::Element;
use chunkwright_core::file;
use chunkwright_core::project::{Chunk, Kind, Project, SpawnPoint};
use chunkwright_core::registry::Registry;
use glam::DVec3;

use crate::support::{case, chunkwright, json_lines};

fn project(name: &str) -> Project {
    file::read(&std::fs::read(case(name)).unwrap()).unwrap()
}

fn points(places: &[(Kind, u32, f64)]) -> Chunk {
    let mut chunk = Chunk::default();
    for &(kind, lane, along) in places {
        chunk.spawn_points.push(SpawnPoint::new(kind, DVec3::Z * along));
        chunk.spawn_points.last_mut().into_iter().for_each(|it| (it.lane, it.always) = (Some(lane), true));
    }
    chunk
}

/// The lanes of each variant's points.
fn variants(chunk: &Chunk) -> Vec<Vec<u32>> {
    let (group, variants) = chunk.pick_one.at(0).unwrap();
    let lanes = |variant| {
        picks::members(chunk, group, variant).into_iter().map(|it| elements::point(chunk, it).unwrap().lane.unwrap())
    };
    variants.keys().map(|variant| lanes(variant).collect()).collect()
}

#[test]
fn picking_one_keeps_each_obstacle_with_its_coins_or_shifts_the_row() {
    use Kind::{Collectible as Coin, Obstacle as Wall};
    let pick = |places: &[(Kind, u32, f64)]| {
        let mut chunk = points(places);
        let (paths, all) = (Paths::new(&chunk, &Project::default()), Vec::from_iter(elements::all(&chunk)));
        (picks::pick_one_of(&mut chunk, &paths, &all), variants(&chunk))
    };
    let arcs = [
        (Wall, 0, 9.0),
        (Wall, 1, 9.0),
        (Coin, 0, 8.0),
        (Coin, 0, 10.0),
        (Coin, 1, 8.0),
        (Coin, 2, 8.0),
        (Coin, 2, 9.0),
    ];
    assert_eq!(pick(&arcs), (Picked::Apart(3), vec![vec![0, 0, 0], vec![1, 1], vec![2, 2]]));
    let row = [(Wall, 0, 9.0), (Wall, 1, 9.0), (Coin, 2, 8.0), (Coin, 2, 10.0)];
    assert_eq!(pick(&row), (Picked::Shifted(3), vec![vec![0, 1, 2, 2], vec![1, 2, 0, 0], vec![2, 0, 1, 1]]));
}

#[test]
fn coins_on_a_route_go_through_the_free_lane_of_each_variant_and_over_a_gap() {
    let project = project("themes");
    let mut chunk = points(&[(Kind::Obstacle, 0, 15.0), (Kind::Obstacle, 1, 15.0), (Kind::Collectible, 2, 1.0)]);
    let (paths, all) = (Paths::new(&chunk, &project), Vec::from_iter(elements::all(&chunk)));
    picks::pick_one_of(&mut chunk, &paths, &all);
    let laid = route_coins::lay(&project, &mut chunk, 30.0).unwrap();
    let beside = laid.coins.iter().map(|&coin| elements::point(&chunk, coin).unwrap()).filter(|coin| coin.at.z == 15.0);
    assert_eq!(Vec::from_iter(beside.map(|coin| coin.lane.unwrap())), [2, 0, 1]);

    let mut hall = Chunk::clone(self::project("assembly").chunks.get("hall").unwrap());
    route_coins::lay(&project, &mut hall, 20.0).unwrap();
    assert!(hall.spawn_points.len() == 10 && hall.spawn_points.iter().any(|coin| coin.at.z == 9.0 && coin.at.y > 1.0));
    hall.gaps[0].to = 19.0;
    assert!(route_coins::lay(&project, &mut hall, 20.0).is_err());
}

#[test]
fn points_on_the_old_lanes_are_taken_to_the_new_ones_and_no_others() {
    let mut project = project("faults/between-lanes");
    let mut old = project.runner.clone();
    old.lane_width = 1.5;
    let moved = lanes::taken_along(&project, &old);
    moved.into_iter().for_each(|(id, chunk)| project.chunks.insert(id, chunk.into()));
    let registry = Registry::from_project(project.clone()).unwrap();
    assert_eq!(chunkwright_core::check::run_warnings(&registry, &|| false), []);
    assert!(lanes::taken_along(&project, &project.runner).is_empty());

    let mut project = self::project("themes");
    let old = project.runner.clone();
    project.runner.lanes = 5;
    let moved = lanes::taken_along(&project, &old);
    assert_eq!(Vec::from_iter(moved[0].1.spawn_points.iter().map(|point| point.lane)), [None, Some(1), Some(2)]);
}

#[test]
fn a_moved_point_joins_the_lane_that_it_comes_to() {
    let (project, mut chunk) = (project("themes"), points(&[(Kind::Obstacle, 0, 5.0)]));
    for (by, lane, left) in [(-4.0, Some(2), 0.0), (2.5, Some(1), 0.5), (9.0, None, 9.5)] {
        arrange::translate(&mut chunk, &project, &[Element::SpawnPoint(0)], DVec3::X * by);
        assert_eq!((chunk.spawn_points[0].lane, chunk.spawn_points[0].at.x), (lane, left));
    }
}

#[test]
fn grouped_rooms_keep_their_free_anchors_and_their_way() {
    let mut project = project("assembly");
    let wing = Prefab::Chunk("wing".into());
    let (id, _) = groups::group(&mut project, &wing, &[1, 2].map(Element::Part)).unwrap();
    let group = project.chunks.get(&id).unwrap();
    assert_eq!(
        (group.follows_parts, group.entry.at, group.exits[0].at, group.exits[0].yaw),
        (true, DVec3::ZERO, DVec3::new(25.0, 0.0, 5.0), 90.0)
    );
    let way = project.chain(project.chunks.get("wing").unwrap(), 0).unwrap();
    assert!((way.line.length() - 55.708).abs() < 1e-3 && way.gaps.len() == 2);
}

#[test]
fn a_chunk_follows_its_rooms_once_they_join_up() {
    let mut project = project("assembly");
    let chunk = project.chunk_mut(&"wing".into()).unwrap();
    (chunk.follows_parts, chunk.exits[0].at.z) = (false, 33.0);
    Prefab::Chunk("wing".into()).edit(&mut project, |chunk| chunk.exits[0].at.z = 30.0);
    assert_eq!(project, self::project("assembly"));
}

#[test]
fn new_props_do_not_leak_into_old_chunks() {
    let mut project = project("themes");
    let added = [Kind::Collectible, Kind::Enemy].map(|kind| create::add_prop(&mut project, kind));
    references::duplicate(&mut project, &Named::Prop("car".into()));
    let is_named_only = |project: &Project, id: &str| project.props.get(id).unwrap().named_only;
    assert_eq!(
        [added[0].as_str(), added[1].as_str(), "car-2"].map(|id| is_named_only(&project, id)),
        [true, false, true]
    );
    references::set_kind(&mut project, &added[1], Kind::Scenery);
    assert!(is_named_only(&project, added[1].as_str()));
}

#[test]
fn renaming_keeps_the_run_and_deleting_leaves_no_name_dangling() {
    let original = project("variety");
    let run = |project: &Project| {
        let mut walk = chunkwright_core::track::Walk::new(Registry::from_project(project.clone()).unwrap(), 1);
        Vec::from_iter(
            (0..40)
                .map(|_| walk.next_chunk().map(|it| (it.pattern(), it.theme(), Vec::from_iter(it.spawns()))).unwrap()),
        )
    };
    let items =
        original.chunks.keys().cloned().map(Named::Chunk).chain(original.props.keys().cloned().map(Named::Prop));
    let items = items
        .chain(original.registry.keys().cloned().map(Named::Entry))
        .chain(original.themes.keys().cloned().map(Named::Theme));
    for item in items {
        let (mut renamed, mut rest) = (original.clone(), original.clone());
        references::rename(&mut renamed, &item, "other").unwrap();
        assert_eq!(run(&renamed), run(&original), "{item}");
        references::delete(&mut rest, &item);
        let problem = Registry::from_project(rest).err().map(|problem| problem.to_string());
        assert!(
            problem.as_ref().is_none_or(|text| !text.contains(&format!("\"{}\"", item.name()))),
            "{item}: {problem:?}"
        );
    }
}

#[test]
fn the_listing_gives_patterns_themes_and_scales() {
    let run = chunkwright(&["run", &case("themes"), "--seed", "1", "--distance", "900", "--json"]).success();
    let lines = json_lines(&run.get_output().stdout);
    assert!(lines.iter().any(|line| line["pattern"] == "one-car" && line["theme"] == "park"));
    assert!(lines.iter().any(|line| line["mirrored"] == true));
    let spawns = lines.iter().flat_map(|line| line["spawns"].as_array().unwrap());
    assert!(spawns.into_iter().all(|spawn| spawn["scale"].is_number() == (spawn["prop"] == "tree")));
}
