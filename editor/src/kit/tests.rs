use std::path::{Path, PathBuf};
use std::sync::Arc;

use chunkwright_core::check::Checker;
use chunkwright_core::mesh::{Mesh, expand_chunk};
use chunkwright_core::project::{Color, Kind, Project};
use chunkwright_core::track::Walk;
use glam::{DAffine3, DQuat, DVec2, DVec3, Vec3};
use proptest::prelude::*;

use super::*;
use crate::models::fixtures::put;
use crate::models::{AssetStore, Material, Model, Surface, read_file};

const GREY: Color = Color::rgb(70, 70, 75);
const GREEN: Color = Color::rgb(90, 190, 110);

/// A model of ten by ten blocks around the origin, each with the height and colour that its middle gets.
fn tile(transform: DAffine3, block: impl Fn(DVec2) -> Option<(f64, Color)>) -> Model {
    let surface = |cell: i32| {
        let middle = DVec2::new(f64::from(cell % 10), f64::from(cell / 10)) / 10.0 - 0.45;
        let (height, color) = block(middle)?;
        let corner = |(x, z): (f64, f64), y| transform.transform_point3(DVec3::new(middle.x + x, y, middle.y + z));
        let corners = [(-0.05, -0.05), (-0.05, 0.05), (0.05, 0.05), (0.05, -0.05)];
        let mut mesh = Mesh::default();
        mesh.positions = [height, -0.1].iter().flat_map(|&y| corners.map(|at| corner(at, y).as_vec3())).collect();
        (mesh.normals, mesh.indices) = (vec![Vec3::Y; 8], vec![0, 1, 2, 0, 2, 3, 4, 6, 5, 4, 7, 6]);
        Some(Surface { mesh: Arc::new(mesh), material: Material { color, ..Material::default() } })
    };
    Model::new((0..100).filter_map(surface).collect(), Vec::new())
}

/// Whether a road from the middle to each of those sides covers the point.
fn on_road(at: DVec2, sides: &[DVec2]) -> bool {
    sides.iter().any(|side| side.perp_dot(at).abs() < 0.2 && side.dot(at) > -0.2)
}

fn road(sides: &[DVec2]) -> Model {
    tile(DAffine3::IDENTITY, |at| Some(if on_road(at, sides) { (0.0, GREY) } else { (0.05, GREEN) }))
}

fn piece(name: &str, model: Model) -> Piece {
    let path = format!("{name}.glb").as_str().into();
    let (part, turned, clips) = (AssetStore::default().part_for(&path, crate::models::Up::Y), None, Vec::new());
    Piece {
        name: name.into(),
        part,
        turned,
        clips,
        path,
        shape: RoadShape::of(&model),
        model: Arc::new(model),
        role: Role::Skipped,
    }
}

fn directions(model: &Model) -> Vec<String> {
    piece("a", model.clone()).routes().iter().map(|route| route.directions().join(" ")).collect()
}

fn options(scale: f64) -> Options {
    Options { scale, tag: None, host: None, register: true, replace_entries: true, gameplay: true, scenery: true }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn a_road_is_found_on_exactly_its_sides_however_it_is_marked_turned_or_scaled(
        sides in prop::sample::subsequence(vec![DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y], 1..=4),
        verge in prop::sample::select(vec![(0.05, GREEN), (0.0, GREEN), (-0.04, GREEN), (0.03, GREY), (0.4, GREY)]),
        (yaw, scale, shift) in (0.0..6.3, 0.01..100.0, -3.0..3.0),
    ) {
        let (size, turn) = (DVec3::splat(scale), DQuat::from_rotation_y(yaw));
        let transform = DAffine3::from_scale_rotation_translation(size, turn, size * shift);
        let shape = RoadShape::of(&tile(transform, |at| Some(if on_road(at, &sides) { (0.0, GREY) } else { verge })));
        prop_assert_eq!((shape.layout, shape.ends.len()), (Layout::Road, sides.len()));
        for side in sides.iter().map(|side| DVec3::new(side.x, 0.0, side.y)) {
            let is_there = |end: &RoadEnd| end.at.distance(transform.transform_point3(side / 2.0)) < 1e-3 * scale;
            prop_assert!(shape.ends.iter().any(|end| is_there(end) && end.outward.dot(turn * side) > 0.9999));
        }
    }
}

#[test]
fn a_road_under_a_roof_is_found_at_the_floor() {
    let roof = tile(DAffine3::from_translation(DVec3::Y * 0.6), |_| Some((0.0, GREEN)));
    let tunnel = Model::new([road(&[DVec2::Y, DVec2::NEG_Y]).surfaces, roof.surfaces].concat(), Vec::new());
    assert_eq!(RoadShape::of(&tunnel).ends.iter().map(|end| end.at.y).collect::<Vec<_>>(), [0.0, 0.0]);
}

#[test]
fn a_crown_that_leans_out_does_not_hide_a_side() {
    let over_the_edge = DAffine3::from_translation(DVec3::new(0.0, 0.7, 0.6));
    let crown = tile(over_the_edge, |at| (at.length() < 0.2).then_some((0.0, GREEN)));
    let model = Model::new([road(&[DVec2::Y, DVec2::NEG_Y]).surfaces, crown.surfaces].concat(), Vec::new());
    assert_eq!(directions(&model), ["straight"]);
}

#[test]
fn a_bare_curve_ends_only_at_its_two_cuts() {
    for degrees in [45.0f32, 90.0, 180.0] {
        let at = |step: u32, radius: f32| {
            let (sin, cos) = (degrees * step as f32 / 8.0).to_radians().sin_cos();
            Vec3::new(cos, 0.0, sin) * radius
        };
        let mut mesh = Mesh::default();
        mesh.positions = (0..=8).flat_map(|step| [at(step, 12.0), at(step, 16.0)]).collect();
        mesh.indices = (0..8).flat_map(|step| [0, 2, 1, 1, 2, 3].map(|corner| corner + 2 * step)).collect();
        let model = Model::new(vec![Surface { mesh: Arc::new(mesh), material: Material::default() }], Vec::new());
        let ends = RoadShape::of(&model).ends;
        let is_found = |step| ends.iter().any(|end| end.at.distance(at(step, 14.0).into()) < 0.01);
        assert!(ends.len() == 2 && is_found(0) && is_found(8), "{degrees}: {ends:?}");
    }
}

#[test]
fn a_patch_at_the_edge_is_no_road() {
    let is_patch = |at: DVec2| at.x > 0.4 && at.y.abs() < 0.2;
    let model = tile(DAffine3::IDENTITY, |at| Some((0.0, if is_patch(at) || at.x.abs() < 0.2 { GREY } else { GREEN })));
    assert_eq!(directions(&model), ["straight"]);
}

#[test]
fn every_distinct_way_through_is_a_route() {
    assert_eq!(directions(&road(&[DVec2::NEG_Y, DVec2::X])), ["left", "right"]);
    let tee = directions(&road(&[DVec2::NEG_Y, DVec2::X, DVec2::NEG_X]));
    assert_eq!(tee, ["left right", "left straight", "straight right"]);
    assert_eq!(directions(&road(&[DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y])), ["left straight right"]);
    assert_eq!(directions(&tile(DAffine3::IDENTITY, |_| Some((0.0, GREY)))), ["straight"]);
}

#[test]
fn placed_pieces_offer_only_the_ends_that_stay_open() {
    let (straight, corner) =
        (RoadShape::of(&road(&[DVec2::NEG_Y, DVec2::Y])), RoadShape::of(&road(&[DVec2::NEG_Y, DVec2::X])));
    let mirrored = DAffine3::from_translation(DVec3::Z) * DAffine3::from_scale(DVec3::new(-1.0, 1.0, 1.0));
    let (layout, ends) = open_ends(&[(&straight, DAffine3::IDENTITY), (&corner, mirrored)]);
    let mut chunk = Default::default();
    routes(layout, &ends)[0].apply(&mut chunk);
    assert_eq!((chunk.entry.at, chunk.entry.yaw), (DVec3::new(0.0, 0.0, -0.5), 0.0));
    assert_eq!((chunk.exits.len(), chunk.exits[0].at, chunk.exits[0].yaw), (1, DVec3::new(-0.5, 0.0, 1.0), -90.0));
}

fn town() -> Kit {
    let house = tile(DAffine3::IDENTITY, |at| Some((if at.abs().max_element() < 0.4 { 0.9 } else { 0.05 }, GREEN)));
    let river =
        tile(DAffine3::IDENTITY, |at| Some((0.0, if at.x.abs() < 0.1 { Color::rgb(0, 90, 255) } else { GREEN })));
    let pieces = vec![
        piece("a", road(&[DVec2::NEG_Y, DVec2::Y])),
        piece("b", road(&[DVec2::NEG_Y, DVec2::X])),
        piece("c", house),
        piece("d", tile(DAffine3::IDENTITY, |_| Some((0.05, GREEN)))),
        piece("e", river),
    ];
    let mut kit = Kit { pieces, ..Kit::default() };
    kit.guess_roles();
    kit
}

#[test]
fn a_kit_becomes_registered_roads_lined_with_its_scenery() {
    let (kit, mut project) = (town(), Project::default());
    let scale = kit.suggested_scale(&project.runner);
    import(&mut project, &kit, &options(scale));
    let entries: Vec<&str> = project.registry.keys().map(|id| id.as_str()).collect();
    assert_eq!((scale, entries), (20.0, vec!["start", "a", "a-bare", "b-left", "b-right"]));
    assert!(project.chunks.contains("e"), "a river is a chunk, but not in the run");
    let points = &project.chunks.get("a").unwrap().spawn_points;
    let roadside: Vec<_> = points.iter().filter(|point| point.kind == Kind::Scenery).collect();
    assert!(roadside.len() == 2 && roadside.iter().all(|point| point.at.x.abs() == 20.0 && point.props.len() == 2));
    assert!(roadside.iter().all(|point| (point.rotation() * DVec3::Z).dot(point.at) < -19.9), "it faces the road");
    assert!(points.iter().any(|point| point.kind == Kind::Collectible && point.at.y > 1.5));
}

#[test]
fn buildings_stand_square_beside_every_fork() {
    let (mut kit, mut project) = (town(), Project::default());
    kit.pieces.push(Piece { role: Role::Road, ..piece("tee", road(&[DVec2::NEG_Y, DVec2::X, DVec2::NEG_X])) });
    import(&mut project, &kit, &options(20.0));
    for name in ["tee-left-right", "tee-left-straight", "tee-straight-right"] {
        let points = expand_chunk(&project, project.chunks.get(name).unwrap()).unwrap().points;
        assert!(points[0].chunk_from_prop.forward().abs_diff_eq(DVec3::NEG_Z, 1e-6), "{name}");
    }
}

#[test]
fn the_path_stays_near_the_road_of_a_ramp_with_a_flat_top() {
    let height = |z: f32| 0.25 + z.min(0.0) / 2.0;
    let mut ramp = road(&[DVec2::NEG_Y, DVec2::Y]).surfaces;
    let positions = ramp.iter_mut().flat_map(|surface| &mut Arc::make_mut(&mut surface.mesh).positions);
    positions.for_each(|at| at.y += height(at.z));
    let pieces = vec![Piece { role: Role::Road, ..piece("ramp", Model::new(ramp, Vec::new())) }];
    let mut project = Project::default();
    import(&mut project, &Kit { pieces, ..Kit::default() }, &options(20.0));
    let [first, second] = ["ramp-up", "ramp-up-end"].map(|name| project.chunks.get(name).unwrap());
    assert!(first.exits[0] == second.entry && second.entry.socket.as_str() == "ramp-up");
    for line in project.chunks.values().map(|chunk| chunk.centre_line(0).unwrap()) {
        let mut path = (0..=10).map(|tenth| line.pose_at(line.length() * f64::from(tenth) / 10.0).position);
        assert!(path.all(|at| (at.y - 20.0 * f64::from(height(at.z as f32 / 20.0))).abs() < 0.6));
    }
}

#[test]
fn a_prop_stands_on_its_point_inside_its_hit_box() {
    let mut crate_ = piece("crate", tile(DAffine3::from_translation(DVec3::new(5.0, 3.0, 1.0)), |_| Some((0.4, GREY))));
    crate_.role = Role::Prop(Kind::Obstacle);
    let (bounds, mut project) = (crate_.bounds(), Project::default());
    import(&mut project, &Kit { pieces: vec![crate_], ..Kit::default() }, &options(2.0));
    let prop = project.props.get("crate").unwrap();
    let drawn = bounds.transformed(prop.parts[0].transform());
    assert!(drawn.min.abs_diff_eq(prop.hit_box().min, 1e-3) && drawn.max.abs_diff_eq(prop.hit_box().max, 1e-3));
}

#[test]
fn a_model_in_several_formats_is_listed_once() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["OBJ/a.obj", "GLB/a.glb", "OBJ/b.OBJ", "GLB/._a.glb", "one/c.glb", "two/c.glb", "notes.txt"] {
        put(folder.path(), name, "");
    }
    let expected = ["GLB/a.glb", "OBJ/b.OBJ", "one/c.glb", "two/c.glb"].map(|name| folder.path().join(name));
    assert_eq!(model_files(&[folder.path().into()]), expected);
}

fn samples() -> PathBuf {
    std::env::var_os("CHUNKWRIGHT_SAMPLES").unwrap().into()
}

#[test]
#[ignore = "needs the public samples, in CHUNKWRIGHT_SAMPLES"]
fn the_sample_pieces_have_exactly_their_listed_edges() {
    let table = std::fs::read_to_string(samples().join("kit/edges.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    for edges in rows.chunk_by(|a, b| a[0] == b[0]) {
        let ends = RoadShape::of(&read_file(&samples().join(edges[0][0])).unwrap()).ends;
        assert_eq!(ends.len(), edges.len(), "{}: {ends:#?}", edges[0][0]);
        for edge in edges {
            let at = DVec3::from_array(std::array::from_fn(|axis| edge[3 + axis].parse().unwrap()));
            assert!(ends.iter().any(|end| end.at.distance(at) < 0.003), "{edge:?}: {ends:#?}");
        }
    }
}

fn sample_kit(name: &str) -> (Kit, AssetStore) {
    let assets = AssetStore::default();
    let files = model_files(&[samples().join("kit").join(name)]);
    (
        Kit::read(&files.iter().map(|file| assets.path_for(Path::new(file))).collect::<Vec<_>>(), &assets, |_| true),
        assets,
    )
}

#[test]
#[ignore = "needs the public samples, in CHUNKWRIGHT_SAMPLES"]
fn the_roads_of_each_sample_kit_are_told_from_the_rest() {
    let roads = |name| sample_kit(name).0.with_role(Role::Road).map(|piece| piece.name.clone()).collect::<Vec<_>>();
    let city = ["road-corner", "road-intersection", "road-split", "road-straight", "road-straight-lightposts"];
    assert_eq!(roads("kenney-city"), city);
    assert_eq!(roads("kaykit-hex"), ["hex_road_A", "hex_road_A_sloped_low", "hex_road_B", "hex_road_D"]);
    assert_eq!(roads("kaykit-prototype-obj"), ["Primitive_Floor", "Primitive_Slope"]);
    assert_eq!(roads("kenney-platformer"), ["platform"]);
}

#[test]
#[ignore = "needs the public samples, in CHUNKWRIGHT_SAMPLES"]
fn each_sample_kit_dropped_on_a_blank_project_runs_without_a_problem() {
    for name in ["kenney-city", "kaykit-hex", "kaykit-prototype-obj", "kenney-platformer"] {
        let ((kit, assets), mut project) = (sample_kit(name), crate::storage::open_preset("blank").unwrap().project);
        let scale = kit.suggested_scale(&project.runner);
        import(&mut project, &kit, &options(scale));
        let report = Checker::default().check(&Arc::new(project), &assets);
        assert_eq!(report.problems, [], "{name}");
        let registry = report.registry.unwrap();
        let (mut walk, mut placed) = (Walk::new(registry.clone(), 1), std::collections::HashSet::new());
        while let Some(chunk) = walk.next_before(20_000.0).unwrap() {
            placed.insert(registry.chunk_id(chunk.chunk()));
        }
        assert!(registry.project().registry.values().all(|entry| placed.contains(&entry.chunk)), "{name}");
    }
}
