mod properties;

use std::sync::Arc;

use chunkwright_core::check::Element;
use chunkwright_core::math::{Bounds, Pose};
use chunkwright_core::mesh::expand_chunk;
use chunkwright_core::project::{Chunk, Kind, Part, Project, Prop, Runner, Shape};
use glam::{DVec3, dvec3};

use super::arrange::{Repeat, Side};
use super::clip::Clip;
use super::create::{Stamp, Template};
use super::snap::{LanePull, Move, Snapping};
use super::spawns::{Cell, Grid};
use super::*;

const LEVEL: &[DVec3] = &[DVec3::X, DVec3::Z];

fn chunk(text: &str) -> Chunk {
    ron::from_str(text).unwrap()
}

fn project_of(chunks: impl IntoIterator<Item = (&'static str, Chunk)>) -> Project {
    let mut project = Project::default();
    project.chunks = chunks.into_iter().map(|(name, chunk)| (name.into(), Arc::new(chunk))).collect();
    project
}

fn own() -> Prefab {
    Prefab::Chunk("own".into())
}

fn corner() -> Chunk {
    chunk("(exits: [(at: (10, 0, 10), yaw: 90)])")
}

fn paths(chunk: &Chunk) -> Paths {
    Paths::new(chunk, &Project::default())
}

#[test]
fn a_reversed_left_turn_starts_where_it_did_and_turns_right() {
    let exit = &flip::reversed(&corner(), &Project::default()).unwrap().exits[0];
    assert_eq!((exit.at, exit.yaw), (dvec3(-10.0, 0.0, 10.0), -90.0));
}

#[test]
fn unpacking_what_would_be_skewed_is_refused_and_changes_nothing() {
    let outer = chunk(r#"(parts: [(shape: Chunk(id: "inner"), scale: (3, 1, 1))])"#);
    let before = project_of([("own", outer), ("inner", chunk("(parts: [(shape: Sphere(radius: 1), yaw: 30)])"))]);
    let mut project = before.clone();
    assert_eq!(
        groups::unpack(&mut project, &own(), &[Element::Part(0)]),
        Err(groups::UnpackError::Skewed("inner".into()))
    );
    assert_eq!(project, before);
}

#[test]
fn pick_one_groups_are_grouped_whole_and_stay_apart_when_unpacked() {
    let mut points = chunk("(spawn_points: [(kind: Enemy, at: (0, 0, 1)), (kind: Enemy, at: (0, 0, 2))])");
    let paths = paths(&points);
    picks::pick_one_of(&mut points, &paths, &[Element::SpawnPoint(0), Element::SpawnPoint(1)]);
    let mut project = project_of([("own", points)]);
    let (_, placed) = groups::group(&mut project, &own(), &[Element::SpawnPoint(0)]).unwrap();
    let copy = own().edit(&mut project, |chunk| clip::duplicate(chunk, &[placed])).unwrap();
    groups::unpack(&mut project, &own(), &[placed, copy[0]]).unwrap();
    let expanded = expand_chunk(&project, &own().contents(&project).unwrap()).unwrap();
    let variants: Vec<_> = expanded.points.iter().filter_map(|point| point.variant).collect();
    assert_eq!(variants, [(0, 0), (0, 1), (1, 0), (1, 1)]);
}

#[test]
fn a_chunk_cannot_be_placed_in_one_that_it_holds() {
    let holding = |id: &str| chunk(&format!(r#"(parts: [(shape: Chunk(id: "{id}"))])"#));
    let project =
        project_of([("own", corner()), ("hall", holding("room")), ("room", holding("own")), ("free", corner())]);
    assert_eq!(groups::placeable(&project, &own()), ["free".into()]);
}

#[test]
fn a_paste_stands_as_far_from_the_entry_as_its_original_also_by_way_of_text() {
    let source = chunk("(entry: (at: (0, 0, -5)), exits: [()], parts: [(shape: Sphere(radius: 1), at: (1, 0, 0))])");
    let text =
        Clip::copy(&source, &[Element::Entry, Element::Exit(0), Element::Part(0)]).to_text().replace('\n', "\r\n");
    let mut target = chunk("(entry: (yaw: 90))");
    assert_eq!(Clip::from_text(&text).unwrap().paste(&mut target, &Project::default()), [Element::Part(0)]);
    assert_eq!((target.parts[0].at, target.parts[0].yaw), (dvec3(5.0, 0.0, -1.0), 90.0));
    assert_eq!(Clip::from_text("()"), None);
}

#[test]
fn deleting_an_exit_takes_its_floor_and_leaves_the_other_on_its_own() {
    let mut project = Project::default();
    let fork = Template::Fork.add_to(&mut project, None);
    let fork = project.chunk_mut(&fork).unwrap();
    elements::delete(fork, &[Element::Entry, Element::Exit(0)]);
    assert!(matches!(fork.parts[..], [Part { shape: Shape::Sweep { exit: 0, .. }, .. }]));
    assert_eq!(fork.exits[0].yaw, -90.0);
}

#[test]
fn an_element_is_followed_past_a_deletion_and_back() {
    let before = chunk("(gaps: [(from: 1, to: 2), (from: 3, to: 4), (from: 5, to: 6)])");
    let mut after = before.clone();
    elements::delete(&mut after, &[Element::Gap(0)]);
    assert_eq!(
        [0, 2].map(|index| elements::follow(&before, &after, Element::Gap(index))),
        [None, Some(Element::Gap(1))]
    );
    assert_eq!(elements::follow(&after, &before, Element::Gap(1)), Some(Element::Gap(2)));
}

#[test]
fn repeats_go_round_the_curve_and_stop_before_the_exit() {
    let mut bend = corner();
    bend.parts.push(Part::new(Shape::Sphere { radius: 1.0 }));
    bend.parts[0].at.x = -2.0;
    let third = 5.0 * std::f64::consts::PI / 3.0;
    Repeat { spacing: third, copies: None }.apply(&mut bend, &Project::default(), &[Element::Part(0)]);
    assert_eq!(bend.parts.iter().map(|part| part.yaw.round()).collect::<Vec<_>>(), [0.0, 30.0, 60.0]);
    assert!(bend.parts.iter().all(|part| (part.at.distance(DVec3::X * 10.0) - 12.0).abs() < 1e-5));
}

#[test]
fn aligning_lines_up_the_sides_and_scaling_resizes_a_box_about_the_pivot() {
    let mut boxes = chunk(
        "(parts: [(shape: Box(size: (2, 2, 2)), at: (0, 5, 0)), (shape: Box(size: (1, 1, 4)), at: (3, 0.5, 0), yaw: 90)])",
    );
    let items = [
        (Element::Part(0), Bounds::centred(DVec3::Y * 5.0, DVec3::splat(2.0))),
        (Element::Part(1), Bounds::centred(dvec3(3.0, 0.5, 0.0), DVec3::ONE)),
    ];
    arrange::align(&mut boxes, &Project::default(), &items, 1, Side::Low);
    assert_eq!(boxes.parts[0].at, DVec3::Y);
    arrange::scale(&mut boxes, &Project::default(), &[Element::Part(1)], Pose::IDENTITY, dvec3(2.0, 1.0, 1.0));
    assert_eq!((boxes.parts[1].at.x, &boxes.parts[1].shape), (6.0, &Shape::Box { size: dvec3(1.0, 1.0, 8.0) }));
}

#[test]
fn a_point_snaps_to_a_lane_and_a_step_along_a_curve_unless_snapping_is_suspended() {
    let paths = paths(&corner());
    let moving = Move { from: DVec3::Y * 0.5, axes: LEVEL, pull: LanePull::Always, reach: 0.1 };
    let wanted = paths.first().place(dvec3(1.1, 0.5, 6.1));
    let snapped = paths.first().locate(Snapping::default().position(&paths, &moving, wanted));
    assert!(snapped.abs_diff_eq(dvec3(1.5, 0.5, 6.0), 1e-6), "{snapped}");
    assert!(Snapping::default().suspended_if(true).position(&paths, &moving, wanted).abs_diff_eq(wanted, 1e-3));
}

#[test]
fn a_drag_along_one_axis_snaps_only_that_coordinate() {
    let moving = Move { from: dvec3(0.3, 0.3, 0.3), axes: &[DVec3::Z], pull: LanePull::Always, reach: 0.1 };
    let snapped = Snapping::default().position(&paths(&corner()), &moving, dvec3(0.3, 0.3, 2.1));
    assert!(snapped.abs_diff_eq(dvec3(0.3, 0.3, 2.0), 1e-9), "{snapped}");
}

#[test]
fn a_placed_chunk_joins_the_exit_of_another_by_position_and_direction_if_the_sockets_match() {
    let mut outer = chunk(r#"(parts: [(shape: Chunk(id: "corner")), (shape: Chunk(id: "corner"), at: (30, 0, 0))])"#);
    let mut project = project_of([("corner", corner())]);
    let moving = Move { from: DVec3::X * 30.0, axes: LEVEL, pull: LanePull::None, reach: 1.0 };
    let join = |project: &Project, by| snap::join(&snap::joints(project, &outer), &[Element::Part(1)], &moving, by);
    let motion = join(&project, dvec3(-19.5, 0.0, 10.3)).unwrap();
    assert_eq!(join(&project, dvec3(-15.0, 0.0, 10.0)), None);
    project.chunk_mut(&"corner".into()).unwrap().entry.socket = "door".into();
    assert_eq!(join(&project, dvec3(-19.5, 0.0, 10.3)), None);
    arrange::transform(&mut outer, &project, &[Element::Part(1)], motion);
    assert_eq!((outer.parts[1].at, outer.parts[1].yaw), (dvec3(10.0, 0.0, 10.0), 90.0));
}

#[test]
fn painting_a_cell_twice_gives_one_point_and_erasing_takes_it() {
    let (mut bend, cell) = (corner(), Cell { lane: 2, column: 3 });
    let paths = paths(&bend);
    let grid = Grid { project: &Project::default(), paths: &paths, length: 15.0, step: 2.0 };
    (0..2).for_each(|_| grid.paint(&mut bend, cell, Kind::Collectible, None));
    assert_eq!(
        bend.spawn_points.iter().map(|point| (point.at, point.lane, point.always)).collect::<Vec<_>>(),
        [(dvec3(0.0, 0.5, 6.0), Some(2), true)]
    );
    grid.erase(&mut bend, cell);
    assert_eq!(bend, corner());
}

#[test]
fn a_gap_slides_along_and_across_but_never_off_the_track() {
    let mut road = chunk("(exits: [(at: (0, 0, 20))], gaps: [(from: 2, to: 5, lanes: [0])])");
    arrange::translate(&mut road, &Project::default(), &[Element::Gap(0)], dvec3(-9.0, 0.0, 40.0));
    assert_eq!((road.gaps[0].from, road.gaps[0].to, &road.gaps[0].lanes[..]), (17.0, 20.0, &[2][..]));
}

#[test]
fn dragging_a_face_of_a_box_leaves_the_opposite_face_where_it_was() {
    let mut floor = chunk("(parts: [(shape: Box(size: (4, 1, 20)), at: (0, 0, 10))])");
    let paths = paths(&floor);
    let grip =
        grips::of_element(&floor, &paths, Element::Part(0)).into_iter().find(|grip| grip.position.z == 20.0).unwrap();
    grip.drag(&mut floor, &paths, Element::Part(0), dvec3(7.0, 7.0, 24.1), Snapping::default());
    assert_eq!((floor.parts[0].at.z, &floor.parts[0].shape), (12.0, &Shape::Box { size: dvec3(4.0, 1.0, 24.0) }));
}

#[test]
fn a_fitted_hit_box_wraps_the_parts_once_they_are_centred() {
    let mut prop = Prop::new(Kind::Obstacle);
    prop.parts.push(Part::new(Shape::Sphere { radius: 1.0 }));
    prop.parts[0].at = dvec3(3.0, 2.0, 0.0);
    let bounds = Bounds::centred(prop.parts[0].at, DVec3::splat(2.0));
    create::fit_hit_box(&mut prop, bounds);
    assert_eq!(prop.hit_box(), Bounds::centred(prop.parts[0].at, DVec3::splat(2.0)));
}

#[test]
fn a_stamped_box_stands_on_the_floor_and_faces_along_the_path() {
    let mut bend = corner();
    Stamp::Part(Shape::Box { size: DVec3::ONE }).apply(&Project::default(), &mut bend, dvec3(10.0, 0.0, 10.0), 0.0);
    assert_eq!((bend.parts[0].at, bend.parts[0].yaw), (dvec3(10.0, 0.5, 10.0), 90.0));
}

#[test]
fn a_new_chunk_has_the_socket_and_cross_section_of_the_one_that_it_is_made_like() {
    let tube = chunk(
        r#"(entry: (socket: "tube"), exits: [(at: (0, 0, 9))], parts: [(shape: Sweep(profile: Tunnel(radius: 3)))])"#,
    );
    let mut project = Project::default();
    let id = Template::Climb.add_to(&mut project, Some(&tube));
    let climb = project.chunks.get(&id).unwrap();
    assert_eq!(
        (&climb.parts, &climb.entry.socket, &climb.exits[0].socket),
        (&tube.parts, &tube.entry.socket, &tube.entry.socket)
    );
}

#[test]
fn cutting_the_floor_takes_away_the_area_of_the_gap_and_no_more() {
    let floors = ["(shape: Box(size: (4.5, 0.2, 20)), at: (0, -0.1, 10))", "(shape: Sweep(profile: Road(width: 4.5)))"];
    for (floor, (lanes, count)) in
        floors.into_iter().flat_map(|floor| [("", 3.0), ("1", 1.0), ("0, 2", 2.0)].map(|gap| (floor, gap)))
    {
        let mut road = chunk(&format!(
            "(exits: [(at: (0, 0, 20))], parts: [{floor}], gaps: [(from: 8, to: 12, lanes: [{lanes}])])"
        ));
        let paths = paths(&road);
        gaps::cut_floor(&mut road, &paths, &[Element::Gap(0)]);
        let pieces = expand_chunk(&Project::default(), &road).unwrap().parts;
        let area: f64 =
            pieces.iter().map(|piece| piece.bounds(|_| None).unwrap().size()).map(|size| size.x * size.z).sum();
        assert!((area - (90.0 - count * 6.0)).abs() < 1e-4, "{floor} without lanes [{lanes}] has {area} m²");
        assert!(!gaps::has_floor(&road, &paths, &road.gaps[0]));
    }
}
