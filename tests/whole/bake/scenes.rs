//! `chunkwright bake`.

use std::collections::BTreeMap;
use std::fs;
use std::sync::Arc;

use chunkwright::models::{Alpha, Surface, read_file};
use chunkwright::scene::{DrawList, Figures, RunFigures, Style};
use chunkwright::storage;
use chunkwright_core::check::Checker;
use chunkwright_core::track::Walk;
use glam::{DAffine3, DMat4, DQuat, DVec3};
use serde_json::{Value, from_value};
use tempfile::tempdir;

use super::{Node, ODD, bake, nodes, nodes_with, put};
use crate::support::{case, chunkwright, json_lines};

fn listed(arguments: &[&str]) -> Vec<Value> {
    json_lines(&chunkwright(&[arguments, &["--json"]].concat()).success().get_output().stdout)
}

fn is_placed_as(node: &Node, line: &Value) -> bool {
    let (rotation, at): (DQuat, DVec3) =
        (from_value(line["rotation"].clone()).unwrap(), from_value(line["at"].clone()).unwrap());
    let scale = DVec3::splat(line["scale"].as_f64().unwrap_or(1.0));
    node.world_from_node.abs_diff_eq(DMat4::from_scale_rotation_translation(scale, rotation, at), 1e-3)
}

#[test]
fn a_baked_run_or_level_has_the_chunks_and_props_that_run_lists() {
    let folder = tempdir().unwrap();
    let (odd, sewing) = (put(folder.path(), "odd.ron", ODD), case("sewing"));
    let level = storage::open(&sewing).unwrap().project.levels.keys().next().unwrap().to_string();
    let runs: [&[&str]; 4] = [
        &["temple", "--seed", "7", "--distance", "600", "--choices", "1,0"],
        &[&odd, "--distance", "200"],
        &[&sewing, "--level", &level],
        &[&sewing, "--level", &level, "--from-column", "1", "--distance", "300"],
    ];
    for arguments in runs {
        let (file, lines) = (bake(folder.path(), "run", arguments).0, listed(&[&["run"], arguments].concat()));
        let (chunks, props) = (nodes_with(&file, "chunk"), nodes_with(&file, "prop"));
        assert_eq!(chunks.len(), lines.len());
        let mut spawned = 0;
        for (node, line) in chunks.iter().zip(&lines) {
            assert_eq!(node.name, format!("{} {}", line["index"], line["chunk"].as_str().unwrap()));
            assert!(is_placed_as(node, line), "{line}");
            for (position, spawn) in line["spawns"].as_array().unwrap().iter().enumerate() {
                let name = format!("{}/{position} {}", line["index"], spawn["prop"].as_str().unwrap());
                assert!(props.iter().any(|node| node.name == name && is_placed_as(node, spawn)), "{name}");
                spawned += 1;
            }
        }
        assert!(spawned > 0 && spawned == props.len(), "{arguments:?}");
    }
}

/// Sums over all triangles that change with their places, windings, normals and colours, by kind of material.
fn look<'a>(surfaces: impl Iterator<Item = (&'a Surface, DAffine3)>) -> BTreeMap<[bool; 3], [f64; 6]> {
    let mut sums: BTreeMap<[bool; 3], [f64; 6]> = BTreeMap::new();
    for (surface, transform) in surfaces {
        let (mesh, material) = (&surface.mesh, &surface.material);
        let sum = sums.entry([material.lit, material.double_sided, material.alpha == Alpha::Blend]).or_default();
        let for_normals = transform.matrix3.inverse().transpose();
        for (index, corners) in mesh.triangles().enumerate() {
            let [a, b, c] = corners.map(|corner| transform.transform_point3(corner));
            let front = (b - a).cross(c - a) * transform.matrix3.determinant().signum();
            let normal = (for_normals * mesh.normals[mesh.indices[3 * index] as usize].as_dvec3()).normalize();
            let [red, green, blue, _] = surface.color_at(index, [0.3, 0.35, 0.35]).0.map(f64::from);
            let area = front.length();
            let terms = [1.0, area, area * (a + b + c).length(), front.dot(normal), area * red, area * (green + blue)];
            sum.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        }
    }
    sums
}

#[test]
fn a_baked_run_looks_like_what_the_viewport_draws() {
    let folder = tempdir().unwrap();
    for project in [&put(folder.path(), "odd.ron", ODD), "runner", "tunnel", "coaster"] {
        let opened = storage::open(project).unwrap();
        let registry = Checker::default().check(&Arc::new(opened.project), &opened.assets).registry.unwrap();
        let (figures, mut list, mut walk) = (Figures::default(), DrawList::default(), Walk::new(registry.clone(), 0));
        while let Some(live) = walk.next_before(50.0).unwrap() {
            RunFigures::new(&figures, &opened.assets, &registry)
                .draw(&mut list, live, Style::PLAIN, |it| Some((it.chunk_from_prop, Style::PLAIN)));
        }
        let model = read_file(&bake(folder.path(), "run", &[project, "--distance", "50"]).0).unwrap();
        let drawn = look(list.instances.iter().map(|instance| (&instance.surface, instance.world_from_surface)));
        let baked = look(model.surfaces.iter().map(|surface| (surface, DAffine3::IDENTITY)));
        assert!(!drawn.is_empty() && drawn.keys().eq(baked.keys()), "{project}");
        // Colours are rounded to bytes at different steps.
        let tolerances = [0.0, 1e-4, 1e-4, 1e-4, 0.02, 0.02];
        for (drawn, baked) in drawn.values().zip(baked.values()) {
            let is_close = |at: usize| (drawn[at] - baked[at]).abs() <= tolerances[at] * drawn[at].abs();
            assert!((0..6).all(is_close), "{project}: {drawn:?} and {baked:?}");
        }
    }
}

#[test]
fn a_longer_run_adds_nodes_but_no_meshes() {
    let folder = tempdir().unwrap();
    let odd = put(folder.path(), "odd.ron", ODD);
    let [short, long] = ["500", "5000"].map(|distance| {
        let file = bake(folder.path(), distance, &[&odd, "--distance", distance]).0;
        gltf::Gltf::from_slice(&fs::read(file).unwrap()).unwrap()
    });
    assert!(long.nodes().len() > 5 * short.nodes().len());
    assert_eq!((short.meshes().len(), short.materials().len()), (2, 5));
    assert_eq!((long.meshes().len(), long.materials().len(), &long.blob), (2, 5, &short.blob));
    assert_eq!(long.default_scene().unwrap().name(), Some("\"}]\\"));
}

#[test]
fn a_run_that_comes_round_to_its_start_warns_unless_it_passes_above() {
    let folder = tempdir().unwrap();
    let messages = |rise: f64, distance: &str| {
        let text = format!(
            r#"(version: 1, chunks: {{"turn": (exits: [(at: (100, {rise}, 100), yaw: 90)])}},
                run: (spawn_distance: 50, despawn_distance: 10, initial_chunks: 1),
                registry: {{"turn": (chunk: "turn", safe: true)}})"#
        );
        bake(folder.path(), "ring", &[&put(folder.path(), "ring.ron", &text), "--distance", distance]).1
    };
    assert!(messages(0.0, "700").contains("crosses its own past: chunk 4 at 628 m overlaps chunk 0 at 0 m"));
    assert!(!messages(0.0, "628").contains("crosses"));
    assert!(!messages(3.0, "2000").contains("crosses"));
}

#[test]
fn a_baked_grid_has_the_tiles_that_the_solver_lists() {
    let folder = tempdir().unwrap();
    let grid = ["town", "--size", "9x7", "--seed", "3"];
    let tiles = nodes_with(&bake(folder.path(), "grid", &[&grid[..], &["--tiles"]].concat()).0, "tile");
    let rows = listed(&[&["tiles"], &grid[..]].concat()).remove(0);
    assert_eq!(tiles.len(), 63);
    for node in tiles {
        let [column, row]: [usize; 2] = from_value(node.extras["cell"].clone()).unwrap();
        assert_eq!(node.extras["tile"], rows["rows"][row][column]);
    }
}

#[test]
fn a_baked_patch_has_the_ground_and_props_that_terrain_lists() {
    let folder = tempdir().unwrap();
    let file = bake(folder.path(), "patch", &["islands", "--terrain", "--chunk=-1,2", "--reach", "0"]).0;
    let chunk = listed(&["terrain", "islands", "--chunk=-1,2"]).remove(0);
    let (scattered, props) = (nodes_with(&file, "scattered"), chunk["props"].as_array().unwrap());
    assert!(scattered.len() == props.len() && scattered.iter().zip(props).all(|(node, at)| is_placed_as(node, at)));
    let ground = read_file(&file).unwrap().surfaces[0].mesh.bounds().unwrap();
    assert!(ground.min.abs_diff_eq(from_value(chunk["min"].clone()).unwrap(), 1e-3));
    assert!(ground.max.abs_diff_eq(from_value(chunk["max"].clone()).unwrap(), 1e-3));

    let has_ground = |flag: &str| {
        let file = bake(folder.path(), "run", &["islands", "--distance", "30", flag]).0;
        nodes(&file).iter().any(|node| node.name == "0,0 ground")
    };
    assert!(has_ground("--reach=0") && !has_ground("--no-terrain"));
}

#[test]
fn what_cannot_be_baked_is_refused_and_leaves_the_old_file() {
    let folder = tempdir().unwrap();
    let out = put(folder.path(), "old.glb", "old");
    let fine = put(folder.path(), "fine.ron", "(version: 1, terrain: (enabled: true, resolution: 512))");
    let refusals: [(&[&str], i32, &str); 7] = [
        (&["runner", "--distance", "1e9"], 1, "1,000,000 objects"),
        (&["town", "--tiles", "--size", "2000x2000"], 1, "1,000,000 objects"),
        (&[&fine, "--terrain", "--reach", "20"], 1, "1 GiB"),
        (&[&fine, "--distance", "10"], 1, "no endless run"),
        (&["blank", "--terrain"], 1, "turned off"),
        (&["blank"], 2, "--distance"),
        (&["town", "--distance", "10", "--size", "3x3"], 2, "cannot be used with"),
    ];
    for (arguments, status, message) in refusals {
        let refused = chunkwright(&[&["bake", "--out", &out], arguments].concat()).code(status);
        let said = String::from_utf8_lossy(&refused.get_output().stderr);
        assert!(said.contains(message), "{arguments:?}: {said}");
        assert_eq!(fs::read_to_string(&out).unwrap(), "old");
    }
}

#[test]
fn a_model_that_the_project_uses_is_never_baked_over() {
    let folder = tempdir().unwrap();
    let model = bake(folder.path(), "model", &["blank", "--distance", "1"]).0;
    let before = fs::read(&model).unwrap();
    let text = ODD.replace(r#"Box(size: (1, 2, 3))"#, r#"Model(path: "model.glb")"#);
    let project = put(folder.path(), "user.ron", &text);
    let refused = chunkwright(&["bake", &project, "--distance", "50", "--out", model.to_str().unwrap()]).code(1);
    assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains("a file that the project uses"));
    assert_eq!(fs::read(&model).unwrap(), before);
}
