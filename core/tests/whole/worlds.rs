//! Terrain together with the rest: banks, coverings, paint, landmarks, heightmaps and the horizon.

use std::sync::Arc;

use chunkwright_core::check::Code;
use chunkwright_core::file;
use chunkwright_core::glam::{DVec2, DVec3, Vec3Swizzles};
use chunkwright_core::project::{Brush, Project, Stroke};
use chunkwright_core::registry::Registry;
use chunkwright_core::stream::{Coord, Stream, Workers};
use chunkwright_core::terrain::{Clearing, Ground, Horizon, Layer, TerrainChunk};
use chunkwright_core::track::Walk;
use proptest::prelude::*;

use crate::support::{case, codes, parse, registry, seeded, started};

fn ground(project: &Project) -> Ground {
    Ground::of(&registry(project)).unwrap()
}

fn around(ground: &Ground, reach: i32) -> Vec<TerrainChunk> {
    (-reach..=reach).flat_map(|z| (-reach..=reach).map(move |x| ground.chunk(Coord::new(x, z)))).collect()
}

fn props(chunks: &[TerrainChunk]) -> Vec<(&str, DVec3)> {
    chunks
        .iter()
        .flat_map(|chunk| {
            chunk.props.iter().map(|prop| (prop.prop.as_str(), chunk.origin + prop.chunk_from_prop.position))
        })
        .collect()
}

fn settle(stream: &mut Stream<Ground>, horizon: &mut Horizon, point: DVec2) {
    loop {
        stream.follow(point, 50, |_| {});
        horizon.follow(stream, 50, |_| {});
        if stream.is_settled() && horizon.is_settled() {
            break;
        }
    }
}

#[test]
fn a_filled_road_neither_hangs_nor_is_buried_and_its_banks_are_bare() {
    let registry = registry(&case("hill-road"));
    for seed in 0..6 {
        let (track, plain) = (started(&registry, seed), Ground::of(&registry).unwrap());
        let cleared = plain.cleared(Clearing::along(&track));
        for at in (0..190).map(|metre| track.pose_at(metre.into()).position) {
            let gap = at.y - cleared.height_at(at.xz());
            assert!((0.0..1.0).contains(&gap), "{gap} m under {at}");
        }
        let chunks = around(&cleared, 2);
        assert!(props(&chunks).len() > 50 && props(&chunks).iter().all(|&(_, at)| (at.y - plain.height_at(at.xz())).abs() < 1e-3 || at.xz() == DVec2::new(30.0, 30.0)));
    }
}

#[test]
fn a_sculpted_hill_is_cut_like_any_other() {
    let mut project = case("hill-road");
    let terrain = &mut project.terrain;
    (terrain.amplitude, terrain.floor, terrain.under_run.fill, terrain.under_run.follow) = (4.0, -2.0, false, None);
    terrain.edits = vec![Arc::new(Stroke::new(Brush::Raise, DVec2::new(0.0, 60.0), 50.0, 45.0))];
    project.registry.retain(|name, _| name.as_str() == "level");
    let cleared = ground(&project).cleared(Clearing::along(&started(&registry(&project), 0)));
    let rise = cleared.height_at(DVec2::new(24.0, 60.0)) - cleared.height_at(DVec2::new(10.0, 60.0));
    assert!(
        (rise - 14.0 * 30_f64.to_radians().tan()).abs() < 1e-3 && cleared.height_at(DVec2::new(10.0, 60.0)) < 2.3,
        "{rise}"
    );
}

#[test]
fn a_track_that_follows_stays_near_the_ground_and_its_export_runs_alike() {
    let mean_gap = |project: &Project| {
        let (ground, mut walk) = (ground(project), Walk::new(registry(project), 3));
        (0..500)
            .map(|_| walk.next_chunk().unwrap().world_from_entry().position)
            .map(|at| (at.y - ground.height_at(at.xz())).abs())
            .sum::<f64>()
            / 500.0
    };
    let (following, mut free) = (case("hill-road"), case("hill-road"));
    free.terrain.under_run.follow = None;
    assert!(mean_gap(&following) < 2.5 && mean_gap(&free) > 10.0, "{} and {}", mean_gap(&following), mean_gap(&free));
    let export = Registry::from_bytes(file::to_json(&registry(&following).export()).as_bytes()).unwrap();
    assert_eq!(mean_gap(export.project()), mean_gap(&following));
}

#[test]
fn dry_land_scatters_nothing_under_water_and_spacing_holds_across_borders() {
    let shore = parse(
        r##"(version: 1, props: {"tree": (kind: Scenery)}, terrain: (enabled: true, resolution: 6, amplitude: 50, frequency: 0.02, water: (level: 0.4),
    biomes: [(name: "Sea", height: (0, 0.4)), (name: "Land", height: (0.4, 1), scatter: [(prop: "tree", density: 300, slope: (0, 80))])]))"##,
    );
    let mut dry = shore.clone();
    dry.terrain.water.enabled = false;
    let (wet, dry) = (around(&ground(&shore), 1), around(&ground(&dry), 1));
    assert!(props(&wet).len() < props(&dry).len());
    assert_eq!(props(&wet), props(&dry).into_iter().filter(|(_, at)| at.y >= 20.0).collect::<Vec<_>>());

    let chunks = around(&ground(&case("hill-road")), 3);
    let all = props(&chunks);
    let trees: Vec<_> = all.iter().filter(|(prop, _)| *prop == "tree").collect();
    assert!(
        trees.len() > 100
            && trees
                .iter()
                .all(|tree| all.iter().all(|other| other == *tree || other.1.xz().distance(tree.1.xz()) >= 4.0))
    );
}

#[test]
fn a_heightmap_has_its_corner_pixels_on_the_corners_and_fades_into_the_noise() {
    let mut project = case("hill-road");
    let pictured = ground(&project);
    let heights = [(-60.0, 0.0), (-40.0, 0.0), (-60.0, 10.0), (-40.0, 10.0), (-50.0, 5.0)]
        .map(|at| pictured.height_at(at.into()));
    assert_eq!(heights, [-20.0, 20.0, 20.0, -20.0, 0.0]);
    project.terrain.heightmap.as_mut().unwrap().samples = None;
    assert_eq!(codes(&project), [Code::Unreadable]);
    project.terrain.heightmap = None;
    assert_eq!(pictured.chunk(Coord::new(-3, 0)), ground(&project).chunk(Coord::new(-3, 0)));
}

#[test]
fn coats_cover_each_triangle_once_and_are_not_stretched() {
    let ground = ground(&case("hill-road"));
    let chunk = ground.chunk(Coord::new(0, 0));
    assert_eq!(
        chunk.coats().filter(|coat| !coat.is_blended).map(|coat| coat.mesh.indices.len()).sum::<usize>(),
        chunk.mesh.indices.len()
    );
    assert!(
        [Layer::Plain, Layer::Biome(0), Layer::Cliff]
            .iter()
            .all(|layer| chunk.coats().any(|coat| coat.layer == *layer))
    );
    for coat in chunk.coats() {
        let size = ground.terrain().covering_of(coat.layer).texture_size;
        for (corners, [a, b, c]) in coat.mesh.indices.chunks(3).zip(coat.mesh.triangles()) {
            let [u, v, w] = [0, 1, 2].map(|corner| coat.mesh.uvs[corners[corner] as usize].as_dvec2() * size);
            assert!((b - a).cross(c - a).length() < 2.0 * (v - u).perp_dot(w - u).abs());
        }
    }
    let splat = ground.splat(ground.grid_of(Coord::new(0, 0)));
    assert!(splat.chunks(3).all(|weights| (weights.iter().sum::<f32>() - 1.0).abs() < 1e-4));
    assert_eq!((splat[3 * 14 * 33 + 3], ground.biome_at(DVec2::new(1.0, 14.0)).name.as_str()), (1.0, "Low"));
}

#[test]
fn landmarks_stay_on_the_ground_and_reach_an_export() {
    let registry = registry(&case("hill-road"));
    let ground =
        Ground::of(&registry).unwrap().sculpted(Stroke::new(Brush::Lower, DVec2::splat(30.0), 9.0, 5.0)).unwrap();
    let hut = &ground.chunk(Coord::new(0, 0)).prefabs[0];
    assert_eq!(
        (hut.chunk_from_prefab.position, hut.scale),
        (DVec3::new(30.0, ground.height_at(DVec2::splat(30.0)), 30.0), 2.0)
    );
    assert!(registry.export().chunks.contains("hut"));
}

#[test]
fn a_grid_stands_on_levelled_ground() {
    let mut project = case("vaults");
    project.terrain.enabled = true;
    project.tile_set_mut(&"vaults".into()).unwrap().grid.site = Some(DVec2::new(100.0, -40.0));
    let (levelled, origin) = Ground::under_grid(&registry(&project), "vaults").unwrap();
    for at in [DVec2::ZERO, DVec2::new(128.0, 96.0), DVec2::new(60.0, 3.0)] {
        let depth = origin.y - levelled.height_at(origin.xz() + at);
        assert!((depth - 0.05).abs() < 1e-3, "{depth} m at {at}");
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn the_horizon_tiles_the_ground_once_and_follows_every_edit(x in -90.0..90.0, z in -90.0..90.0, seed: u64, is_round: bool) {
        let mut project = case("hill-road");
        project.terrain.resolution = 8;
        if is_round {
            project.terrain.shape = chunkwright_core::project::RegionShape::Circle;
        }
        let (mut stream, mut horizon) = (Stream::new(Arc::new(ground(&project)), Workers::inline()), Horizon::default());
        settle(&mut stream, &mut horizon, DVec2::ZERO);
        let point = DVec2::new(x, z);
        project.terrain.landmarks[0].at = point;
        project.terrain.paint.remove(0);
        project.terrain.edits.push(Arc::new(Stroke::new(Brush::Lower, point, 30.0, 25.0)));
        let revised = stream.source().revised(&project, &crate::support::NoFiles).unwrap();
        stream.set_ground(revised);
        settle(&mut stream, &mut horizon, point);
        stream.set_ground(stream.source().cleared(Clearing::along(&started(&registry(&project), seed))));
        settle(&mut stream, &mut horizon, point);

        let (mut fresh, mut fresh_horizon) = (Stream::new(stream.source().clone(), Workers::inline()), Horizon::default());
        settle(&mut fresh, &mut fresh_horizon, point);
        prop_assert!(stream.blocks().eq(fresh.blocks()) && horizon.blocks().eq(fresh_horizon.blocks()));
        let all: Vec<_> = stream.blocks().map(|(_, chunk)| chunk).chain(horizon.blocks()).collect();
        prop_assert!(all.len() < 200);
        for step in 0..600 {
            let at = point + DVec2::from_angle(step.into()) * f64::from(step);
            prop_assert_eq!(all.iter().filter(|it| at.cmpge(it.bounds.min.xz()).all() && at.cmplt(it.bounds.max.xz()).all()).count(), 1);
        }
        for (coord, chunk) in stream.blocks() {
            let next = stream.source().chunk(Coord::new(coord.x + 1, coord.z));
            let vertex = |it: &TerrainChunk, index: usize| (it.mesh.positions[index].y, it.mesh.normals[index], it.mesh.colors[index], it.biomes[index]);
            prop_assert!((0..9).all(|row| vertex(chunk, row * 9 + 8) == vertex(&next, row * 9)));
        }
    }
}
