use std::sync::Arc;

use chunkwright_core::check::Checker;
use chunkwright_core::math::{Bounds, Pose};
use chunkwright_core::project::{ChunkId, Project};
use chunkwright_core::track::Track;
use glam::{DAffine3, DVec3, dvec3};

use super::*;
use crate::camera::Ray;
use crate::models::AssetStore;
use crate::storage::{Opened, open_preset};

fn project() -> Project {
    let text = r##"(version: 1, props: {"crate": (kind: Obstacle, size: (2, 1, 1), lift: 1)}, chunks: {
        "post": (parts: [(shape: Box(size: (1, 4, 1)), at: (2, 2, 0), color: "#f00")]),
        "gate": (parts: [
            (shape: Box(size: (6, 1, 6)), at: (0, -0.5, 0)),
            (shape: Chunk(id: "post")),
            (shape: Chunk(id: "post"), scale: (-1, 1, 1)),
        ]),
        "other": (parts: [(shape: Sphere(radius: 1))]),
        "loop": (parts: [(shape: Chunk(id: "loop"))]),
        "lost": (parts: [(shape: Model(path: "nowhere.glb"))]),
    })"##;
    chunkwright_core::file::read(text.as_bytes()).unwrap()
}

fn figure_of(id: &str) -> Arc<Figure> {
    Figures::default().chunk(&project(), &AssetStore::default(), &id.into())
}

fn instance_bounds(list: &DrawList) -> Bounds {
    let boxes = list.instances.iter().map(|one| one.surface.mesh.bounds().unwrap().transformed(one.world_from_surface));
    boxes.reduce(Bounds::union).unwrap()
}

#[test]
fn a_figure_is_made_again_only_when_it_or_what_it_nests_changes() {
    let (figures, assets, mut project) = (Figures::default(), AssetStore::default(), project());
    let gate: ChunkId = "gate".into();
    let first = figures.chunk(&project, &assets, &gate);
    project.chunk_mut(&"other".into()).unwrap().parts.clear();
    assert!(Arc::ptr_eq(&first, &figures.chunk(&project, &assets, &gate)));
    let before = project.clone();
    project.chunk_mut(&"post".into()).unwrap().parts[0].at.y = 3.0;
    assert_eq!(figures.chunk(&project, &assets, &gate).bounds.unwrap().max.y, 5.0);
    assert!(Arc::ptr_eq(&first, &figures.chunk(&before, &assets, &gate)));
}

#[test]
fn an_edit_in_place_is_noticed() {
    let (figures, assets, mut project) = (Figures::default(), AssetStore::default(), project());
    for height in [3.0, 4.0, 5.0, 6.0] {
        project.chunk_mut(&"post".into()).unwrap().parts[0].at.y = height;
        assert_eq!(figures.chunk(&project, &assets, &"post".into()).bounds.unwrap().centre().y, height);
    }
}

#[test]
fn a_ray_hits_the_nearest_wanted_part_also_where_it_is_mirrored_and_far_out() {
    let (gate, far) = (figure_of("gate"), dvec3(1e7, 0.0, 1e7));
    let ray = Ray { origin: far + dvec3(-2.0, 10.0, 0.1), direction: DVec3::NEG_Y };
    let hit = gate.pick(ray, DAffine3::from_translation(far), |_| true).unwrap();
    assert_eq!((hit.part, hit.distance, hit.normal), (2, 6.0, DVec3::Y));
    assert_eq!(gate.pick(ray, DAffine3::from_translation(far), |part| part != 2).unwrap().part, 0);
    assert_eq!(gate.pick(ray, DAffine3::IDENTITY, |_| true), None);
}

#[test]
fn small_parts_are_drawn_as_one_mesh_that_still_faces_outwards() {
    let mut list = DrawList::default();
    list.figure(&figure_of("gate"), DAffine3::IDENTITY, Style::PLAIN);
    let [only] = &list.instances[..] else { panic!("{} instances", list.instances.len()) };
    let volume: f64 = only.surface.mesh.triangles().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
    assert!((volume - 44.0).abs() < 1e-6);
    assert!(only.surface.mesh.colors.contains(&[1.0, 0.0, 0.0, 1.0]));
}

#[test]
fn a_prop_without_parts_is_drawn_as_its_hit_box() {
    let mut list = DrawList::default();
    let figure = Figures::default().prop(&project(), &AssetStore::default(), &"crate".into());
    list.figure(&figure, DAffine3::IDENTITY, Style::PLAIN);
    assert_eq!(instance_bounds(&list), Bounds::centred(dvec3(0.0, 1.5, 0.0), dvec3(2.0, 1.0, 1.0)));
}

#[test]
fn a_broken_draft_still_has_a_figure() {
    assert!(figure_of("loop").nesting_error.is_some());
    assert_eq!(figure_of("lost").pieces.len(), 1);
    assert_eq!(figure_of("no such chunk").bounds, None);
}

#[test]
fn the_runner_is_as_tall_as_asked_and_ducks_in_a_slide() {
    let bounds = |stance| {
        let mut list = DrawList::default();
        let mut project = Project::default();
        project.runner.height = 2.0;
        list.runner(&project, (&Figures::default(), &AssetStore::default()), Pose::IDENTITY, (stance, Style::PLAIN));
        instance_bounds(&list)
    };
    let standing = bounds(Stance::Standing);
    assert!(standing.min.y.abs() < 0.01 && (standing.max.y - 2.0).abs() < 0.01, "{standing:?}");
    assert!(bounds(Stance::Sliding(0.0)).max.y < 1.0);
}

#[test]
fn a_run_is_drawn_and_picked_where_the_generator_put_it() {
    let Opened { project, assets, .. } = open_preset("blank").unwrap();
    let registry = Checker::default().check(&Arc::new(project), &assets).registry.unwrap();
    let mut track = Track::new(registry.clone(), 0);
    track.start(|_| {}).and_then(|()| track.advance_to(5005.0, |_| {})).unwrap();
    assert_ne!(track.origin(), DVec3::ZERO);
    let (figures, mut list) = (Figures::default(), DrawList::default());
    let mut run = RunFigures::new(&figures, &assets, &registry);
    track
        .chunks()
        .for_each(|live| run.draw(&mut list, live, Style::PLAIN, |it| Some((it.chunk_from_prop, Style::PLAIN))));
    let drawn = instance_bounds(&list);
    assert_eq!((drawn.min.z, drawn.max.z), (4960.0, 5120.0));
    let ray = Ray { origin: dvec3(0.3, 9.0, 5045.0), direction: DVec3::NEG_Y };
    assert_eq!(run.pick(ray, track.chunks()).unwrap().start(), 5040.0);
}

#[test]
fn figures_that_left_the_screen_long_ago_are_let_go_and_those_on_it_stay() {
    let (mut figures, project, assets) = (Figures::default(), Project::default(), AssetStore::default());
    let on_screen = Arc::downgrade(&figures.chunk(&project, &assets, &"player".into()));
    let pass = |number: u32| {
        figures.next_frame();
        figures.chunk(&project, &assets, &"player".into());
        Arc::downgrade(&figures.chunk(&project, &assets, &number.to_string().as_str().into()))
    };
    let passed: Vec<_> = (0..200).map(pass).collect();
    assert_eq!([&on_screen, &passed[0], &passed[100], &passed[190]].map(|figure| figure.strong_count()), [1, 0, 0, 1]);
}
