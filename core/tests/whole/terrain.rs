//! Terrain, through the API that a game has.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chunkwright_core::check::Code;
use chunkwright_core::file;
use chunkwright_core::glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles};
use chunkwright_core::math::{Angles, Pose};
use chunkwright_core::project::{Brush, Project, Stroke, Volume};
use chunkwright_core::stream::{Coord, Event, Stream, Workers};
use chunkwright_core::terrain::{Clearing, Grid, Ground, TerrainChunk};
use proptest::prelude::*;

use crate::allocator::BYTES;

/// A terrain with one of everything.
const RICH: &str = r##"
    seed: 9, chunk_size: 30.1, resolution: 24, amplitude: 35, floor: -6, frequency: 0.02, lowlands: 0.3, radius: 1,
    layers: [(kind: Ridged, frequency: 0.03, weight: 0.4), (kind: Billow, frequency: 0.05, weight: -0.2),
             (kind: Cellular, frequency: 0.04, weight: 0.3, octaves: 2)],
    moisture: (frequency: 0.03),
    biomes: [(name: "Sea", height: (0, 0.2), color: "#125"),
             (name: "Dry", moisture: (0, 0.5), color: "#ca6", tile: 1),
             (name: "Wet", moisture: (0.6, 1), color: "#273", tile: 2, scatter: [(prop: "tree", density: 400, slope: (0, 50))])],
    surface: (cliff: Some("#777")),
    edits: [(brush: Lower, radius: 9, strength: 5, at: [(1, -2), (4, 0)]),
            (brush: Smooth, radius: 7, strength: 0.7, at: [(0, 3), (2, 5), (5, 1)]),
            (brush: Flatten(4), radius: 6, strength: 0.9, at: [(28, 2)]),
            (brush: Raise, radius: 3, strength: 2, at: [(30, 30)])],
"##;

fn project(terrain: &str) -> Project {
    let text = format!(r#"(version: 1, props: {{"tree": (kind: Scenery)}}, terrain: (enabled: true, {terrain}))"#);
    file::read(text.as_bytes()).unwrap()
}

fn ground(terrain: &str) -> Ground {
    Ground::new(&project(terrain), &crate::support::NoFiles).unwrap()
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: proptest::test_runner::RngSeed::Fixed(7), ..Default::default() }
}

/// All that must agree where two chunks share a vertex.
fn vertex(chunk: &TerrainChunk, index: usize) -> (Vec<u32>, u8) {
    let mesh = &chunk.mesh;
    let numbers = [mesh.positions[index].y].into_iter().chain(mesh.normals[index].to_array()).chain(mesh.colors[index]);
    (numbers.map(f32::to_bits).collect(), chunk.biomes[index])
}

fn assert_borders_agree(ground: &Ground, Coord { x, z }: Coord) {
    let [own, east, south] = [(x, z), (x + 1, z), (x, z + 1)].map(|(x, z)| ground.chunk(Coord::new(x, z)));
    let side = ground.terrain().resolution as usize + 1;
    for step in 0..side {
        assert_eq!(vertex(&own, step * side + side - 1), vertex(&east, step * side));
        assert_eq!(vertex(&own, (side - 1) * side + step), vertex(&south, step));
    }
    assert_eq!((own.bounds.max.x, own.bounds.max.z), (east.bounds.min.x, south.bounds.min.z));
}

/// Follows a point until the stream settles, and returns the chunks that arrived.
fn settle(stream: &mut Stream<Ground>, point: DVec2) -> BTreeSet<Coord> {
    let mut loaded = BTreeSet::new();
    loop {
        stream.follow(point, 4, |event| {
            if let Event::Loaded(coord, _) = event {
                loaded.insert(coord);
            }
        });
        if stream.is_settled() {
            return loaded;
        }
        std::thread::yield_now();
    }
}

fn assert_is_fresh(stream: &Stream<Ground>, fresh: &Ground) {
    assert!(stream.blocks().all(|(coord, chunk)| *chunk == fresh.chunk(coord)));
}

fn stroke() -> impl Strategy<Value = Stroke> {
    let brush = prop::sample::select(vec![Brush::Raise, Brush::Lower, Brush::Smooth, Brush::Flatten(3.0)]);
    (brush, -20.0..50.0, -20.0..50.0, 0.5..20.0, 0.1..1.0)
        .prop_map(|(brush, x, z, radius, strength)| Stroke::new(brush, DVec2::new(x, z), radius, strength))
}

#[test]
fn neighbours_agree_on_their_border_across_zero_and_far_out() {
    for ground in [ground(""), ground(RICH)] {
        for (x, z) in [(0, 0), (-1, -1), (-1, 0), (15_625, -15_625), (i32::MAX - 1, i32::MIN)] {
            assert_borders_agree(&ground, Coord::new(x, z));
        }
    }
}

#[test]
fn no_two_chunks_are_alike() {
    let ground = ground("resolution: 4");
    let places = [-15_625, -400, -2, -1, 0, 1, 2, 4, 25, 256, 400, 800, 15_625, 65_536, 1 << 30];
    let heights = |coord| ground.chunk(coord).mesh.positions.iter().map(|at| at.y.to_bits()).collect::<Vec<_>>();
    let distinct: BTreeSet<_> = places.iter().flat_map(|&x| places.map(|z| heights(Coord::new(x, z)))).collect();
    assert_eq!(distinct.len(), places.len() * places.len());
}

#[test]
fn a_seed_keeps_its_terrain_for_ever() {
    let hash = |ground: Ground| {
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut eat = |bits: u64| hash = (hash ^ bits).wrapping_mul(0x100_0000_01b3).rotate_left(29);
        for chunk in [(0, 0), (-1, 2), (15_625, -15_625)].map(|(x, z)| ground.chunk(Coord::new(x, z))) {
            for (numbers, biome) in (0..chunk.biomes.len()).map(|index| vertex(&chunk, index)) {
                numbers.into_iter().chain([biome.into()]).for_each(|bits| eat(bits.into()));
            }
            for prop in &chunk.props {
                let Pose { position, rotation } = prop.chunk_from_prop;
                [position.x, position.y, position.z, rotation.y, prop.scale]
                    .map(f64::to_bits)
                    .into_iter()
                    .for_each(&mut eat);
            }
        }
        hash
    };
    assert_eq!([hash(ground("")), hash(ground(RICH))], [3_477_644_484_587_130_476, 11_160_669_584_773_594_809]);
}

#[test]
fn a_mesh_faces_up_fills_its_square_and_touches_its_box() {
    let chunk = ground(RICH).chunk(Coord::new(-1, 0));
    let area: f64 = chunk.mesh.triangles().map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum();
    assert!((area - 30.1 * 30.1).abs() < 1e-3);
    let tight = chunk.mesh.bounds().unwrap();
    assert!((chunk.origin + tight.min).abs_diff_eq(chunk.bounds.min, 1e-5));
    assert!((chunk.origin + tight.max).abs_diff_eq(chunk.bounds.max, 1e-5));
    assert!(chunk.mesh.normals.iter().all(|normal| normal.is_normalized() && normal.y > 0.0));
    assert_eq!(chunk.mesh.uvs.len(), 25 * 25);
}

#[test]
fn normals_lean_away_from_the_slope() {
    let ground = ground("octaves: 1");
    let chunk = ground.chunk(Coord::new(2, 3));
    for (at, normal) in chunk.mesh.positions.iter().zip(&chunk.mesh.normals).step_by(97) {
        let face = ground.normal_at((chunk.origin + at.as_dvec3()).xz() + DVec2::new(0.2, 0.1));
        assert!(normal.as_dvec3().abs_diff_eq(face, 0.02), "{normal} and {face}");
    }
}

#[test]
fn the_standard_biomes_go_by_height_and_all_appear() {
    let ground = ground("");
    let patch = ground.patch(Grid { stride: 11, ..Grid::square(I64Vec2::ZERO, 100) });
    let tiles: Vec<u32> = patch.tiles(ground.terrain()).collect();
    for (&height, &tile) in patch.heights.rows().flatten().zip(&tiles) {
        let passed = [0.15, 0.25, 0.30, 0.55, 0.70, 0.85].iter().filter(|&&from| f64::from(height) / 20.0 >= from);
        assert_eq!(tile as usize, passed.count());
        assert!((0.0..=20.0).contains(&height));
    }
    assert_eq!(tiles.into_iter().collect::<BTreeSet<_>>(), (0..7).collect());
}

#[test]
fn moisture_chooses_among_biomes_and_a_hole_in_the_table_goes_to_the_nearest() {
    let ground = ground(r#"biomes: [(name: "Dry", moisture: (0, 0.3)), (name: "Wet", moisture: (0.5, 1))]"#);
    let grid = Grid { stride: 40, ..Grid::square(I64Vec2::ZERO, 50) };
    let expected: Vec<u8> = ground.moisture(grid).rows().flatten().map(|&moisture| u8::from(moisture > 0.4)).collect();
    assert_eq!(ground.patch(grid).biomes, expected);
    assert!(expected.contains(&0) && expected.contains(&1));
}

#[test]
fn props_stand_on_their_biome_and_slope_at_their_density_whatever_the_chunk_size() {
    let table = r#"biomes: [(name: "Low", height: (0, 0.5)), (name: "High", scatter: [(prop: "tree", density: 300, slope: (0, SLOPE))])]"#;
    let props = |chunks: i32, slope: &str| {
        let size = 256 / chunks;
        let ground = ground(&format!("chunk_size: {size}, resolution: {size}, {}", table.replace("SLOPE", slope)));
        let built = (0..chunks * chunks).map(|index| ground.chunk(Coord::new(index % chunks, index / chunks)));
        let placed =
            |chunk: TerrainChunk| chunk.props.into_iter().map(move |prop| chunk.origin + prop.chunk_from_prop.position);
        let by_place: BTreeMap<_, _> =
            built.flat_map(placed).map(|at| ((at * 1e4).as_i64vec3().to_array(), at)).collect();
        (ground, by_place)
    };
    let (ground, gentle) = props(4, "20");
    assert!(gentle.keys().eq(props(1, "20").1.keys()));
    for at in gentle.values() {
        assert!((ground.height_at(at.xz()) - at.y).abs() < 1e-9);
        assert_eq!(ground.biome_at(at.xz()).name, "High");
        assert!(ground.normal_at(at.xz()).y >= 20_f64.to_radians().cos() - 1e-9);
    }
    let hectares =
        ground.patch(Grid::square(I64Vec2::ZERO, 256)).biomes.iter().filter(|&&biome| biome == 1).count() as f64 / 1e4;
    let anywhere = props(4, "90").1.len();
    assert!((anywhere as f64 / hectares - 300.0).abs() < 15.0 && (50..anywhere).contains(&gentle.len()));
}

#[test]
fn walking_and_teleporting_give_the_same_world() {
    let end = DVec2::new(300.0, -90.0);
    let mut walker = Stream::new(Arc::new(ground(RICH)), Workers::threads(2));
    (0..60).for_each(|step| walker.follow(end * f64::from(step) / 60.0, 2, |_| {}));
    let mut jumper = Stream::new(Arc::new(ground(RICH)), Workers::inline());
    settle(&mut walker, end);
    assert_eq!(settle(&mut jumper, end).len(), 9);
    assert!(walker.blocks().eq(jumper.blocks()));
}

#[test]
fn memory_after_flying_100_km_is_what_it_was_after_1_km() {
    let ground = ground("resolution: 4, octaves: 1, radius: 1, water: (enabled: false)");
    let mut stream = Stream::new(Arc::new(ground), Workers::inline());
    let mut bytes_after = |metres: std::ops::RangeInclusive<i32>| {
        for along in metres.step_by(100) {
            settle(&mut stream, DVec2::new(along.into(), 0.0));
        }
        BYTES.get()
    };
    assert_eq!(bytes_after(0..=1_000), bytes_after(1_000..=100_000));
}

#[test]
fn a_crater_on_a_corner_rebuilds_four_chunks_and_survives_saving() {
    let mut stream = Stream::new(Arc::new(ground("resolution: 16, radius: 2")), Workers::inline());
    settle(&mut stream, DVec2::ZERO);
    let before = stream.source().height_at(DVec2::ZERO);
    stream.set_ground(stream.source().sculpted(Stroke::new(Brush::Lower, DVec2::ZERO, 12.0, 4.0)).unwrap());
    let four = [(-1, -1), (-1, 0), (0, -1), (0, 0)].map(|(x, z)| Coord::new(x, z));
    assert_eq!(settle(&mut stream, DVec2::ZERO), BTreeSet::from(four));
    assert!((stream.source().height_at(DVec2::ZERO) - (before - 4.0)).abs() < 1e-5);

    let mut saved = Project::default();
    saved.terrain = stream.source().terrain().clone();
    let text = file::to_ron(&saved);
    assert!(text.contains("(brush: Lower, radius: 12, strength: 4, at: [(0, 0)]),\n"), "{text}");
    assert_is_fresh(&stream, &Ground::new(&file::read(text.as_bytes()).unwrap(), &crate::support::NoFiles).unwrap());
}

#[test]
fn only_parameters_that_shape_chunks_rebuild_them() {
    let mut stream = Stream::new(Arc::new(ground("resolution: 4")), Workers::inline());
    settle(&mut stream, DVec2::ZERO);
    for (change, rebuilt) in [(r##"surface: (color: "#f00", lit: false), notes: "a""##, 0), ("frequency: 0.02", 49)] {
        stream.set_ground(
            stream.source().revised(&project(&format!("resolution: 4, {change}")), &crate::support::NoFiles).unwrap(),
        );
        assert_eq!(settle(&mut stream, DVec2::ZERO).len(), rebuilt);
    }
}

#[test]
fn flattening_levels_and_smoothing_calms_without_moving_the_hill() {
    let rough = ground("persistence: 0.7");
    let at = DVec2::new(40.0, 40.0);
    let brushed = |brush| {
        rough.sculpted({
            let mut stroke = Stroke::new(brush, at, 16.0, 1.0);
            stroke.at = vec![at; 4];
            stroke
        })
    };
    let line =
        |ground: &Ground| (-4..=4).map(|step| ground.height_at(at + DVec2::X * f64::from(step))).collect::<Vec<_>>();
    let bends = |line: &[f64]| line.windows(3).map(|at| (at[0] - 2.0 * at[1] + at[2]).abs()).sum::<f64>();
    assert!(line(&brushed(Brush::Flatten(7.0)).unwrap()).iter().all(|height| (height - 7.0).abs() < 0.01));
    let (before, after) = (line(&rough), line(&brushed(Brush::Smooth).unwrap()));
    assert!(bends(&after) < bends(&before) / 10.0);
    assert!((after.iter().sum::<f64>() - before.iter().sum::<f64>()).abs() / 9.0 < 2.5);
}

#[test]
fn a_long_chain_of_smoothing_needs_no_deep_stack() {
    let mut stroke = Stroke::new(Brush::Smooth, DVec2::ZERO, 4.0, 0.5);
    stroke.at = (0..20_000).map(|step| DVec2::new(f64::from(step) * 2.0, 0.0)).collect();
    let (plain, end) = (ground("octaves: 1"), DVec2::new(39_998.0, 0.0));
    let moved = plain.sculpted(stroke).unwrap().height_at(end) - plain.height_at(end);
    assert!(moved != 0.0 && moved.abs() < 0.5);
}

#[test]
fn the_most_dabs_of_smoothing_on_one_spot_wear_it_to_a_plane() {
    let mut stroke = Stroke::new(Brush::Smooth, DVec2::ZERO, 5.0, 0.5);
    stroke.at = vec![DVec2::ZERO; 100_000];
    let bend = |ground: &Ground| {
        let [left, middle, right] = [-1.0, 0.0, 1.0].map(|x| ground.height_at(DVec2::X * x));
        (left - 2.0 * middle + right).abs()
    };
    let rough = ground("persistence: 0.7");
    assert!(bend(&rough.sculpted(stroke).unwrap()) < bend(&rough) / 10.0);
}

#[test]
fn each_fault_is_refused_by_name() {
    for (terrain, code, words) in [
        ("resolution: 1025", Code::OverLimit, "`resolution` is 1025, over the limit of 1024"),
        ("radius: 65", Code::OverLimit, "`radius` is 65, over the limit of 64"),
        ("octaves: 17", Code::OverLimit, "`octaves` is 17, over the limit of 16"),
        ("layers: [(octaves: 4000000000)]", Code::OverLimit, "`octaves` of layer 0"),
        ("resolution: 1024, radius: 5", Code::OverLimit, "over the limit of 100000000"),
        (r#"biomes: [(name: "A", scatter: [(prop: "tree", density: 1e6)])]"#, Code::OverLimit, "scattered props"),
        ("resolution: 0", Code::BadNumber, "`resolution` is 0"),
        ("chunk_size: -1", Code::BadNumber, "`chunk_size`"),
        ("frequency: NaN", Code::BadNumber, "`frequency` is NaN"),
        ("amplitude: inf", Code::BadNumber, "`amplitude`"),
        ("biomes: []", Code::BadNumber, "no biomes"),
        (r#"biomes: [(name: "A", height: (0.6, 0.2))]"#, Code::BadNumber, "the lower first"),
        ("edits: [(brush: Smooth, radius: 2, strength: 3, at: [])]", Code::BadNumber, "`strength` of edit 0"),
        (r#"biomes: [(name: "A", scatter: [(prop: "trea")])]"#, Code::UnknownReference, r#"Did you mean "tree"?"#),
    ] {
        let problem = Ground::new(&project(terrain), &crate::support::NoFiles).unwrap_err();
        assert!(problem.code == code && problem.to_string().contains(words), "{terrain}: {problem}");
    }
}

#[test]
fn every_extreme_that_passes_the_check_gives_finite_chunks() {
    for terrain in [
        "amplitude: 0, resolution: 1",
        "chunk_size: 0.01, resolution: 40, amplitude: 1e6, frequency: 1e3",
        "chunk_size: 1e6, resolution: 2, frequency: 1e3, lacunarity: 100, persistence: 100, octaves: 16",
        "frequency: 1e-9, lacunarity: 0.01, persistence: 0, resolution: 3, amplitude: 1e-40",
        "resolution: 3, edits: [(brush: Smooth, radius: 1e6, strength: 1, at: [(0, 0), (9, 9)])]",
    ] {
        let chunk = ground(terrain).chunk(Coord::new(-1, 0));
        assert!(chunk.mesh.positions.iter().chain(&chunk.mesh.normals).all(|at| at.is_finite()), "{terrain}");
    }
    for far in [f64::NAN, f64::INFINITY, f64::MAX, f64::MIN] {
        let ground = ground(RICH);
        ground.height_at(DVec2::splat(far));
        assert_eq!(ground.cast_ray(DVec3::new(far, 99.0, far), DVec3::ONE, 50.0), None);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn sculpting_and_undoing_leave_what_a_fresh_build_gives(strokes in prop::collection::vec(stroke(), 1..6)) {
        let mut project = project(RICH);
        let mut stream = Stream::new(Arc::new(Ground::new(&project, &crate::support::NoFiles).unwrap()), Workers::inline());
        for stroke in strokes {
            settle(&mut stream, DVec2::ONE);
            stream.set_ground(stream.source().sculpted(stroke).unwrap());
        }
        project.terrain = stream.source().terrain().clone();
        project.terrain.edits.remove(4);
        stream.set_ground(stream.source().revised(&project, &crate::support::NoFiles).unwrap());
        settle(&mut stream, DVec2::ONE);
        assert_is_fresh(&stream, &Ground::new(&project, &crate::support::NoFiles).unwrap());
        assert_borders_agree(stream.source(), Coord::new(0, 0));
    }

    #[test]
    fn queries_agree_with_the_drawn_triangles(
        coord in prop::sample::select(vec![(0, 0), (-1, 0), (33_000, -33_000)]),
        triangle in 0_usize..2 * 24 * 24,
        (u, v) in (0.05..0.45, 0.05..0.45),
        (x, y, z) in (-1.0..1.0, 0.05..1.0, -1.0..1.0),
    ) {
        let ground = ground(RICH);
        let chunk = ground.chunk(Coord::new(coord.0, coord.1));
        let [a, b, c] = chunk.mesh.triangles().nth(triangle).unwrap();
        let point: DVec3 = chunk.origin + a + (b - a) * u + (c - a) * v;
        prop_assert!((ground.height_at(point.xz()) - point.y).abs() < 1e-4);
        prop_assert!(ground.normal_at(point.xz()).abs_diff_eq((b - a).cross(c - a).normalize(), 1e-4));
        prop_assert!(ground.cast_ray(point + DVec3::Y * 70.0, DVec3::NEG_Y, f64::INFINITY).unwrap().point.abs_diff_eq(point, 1e-4));
        prop_assert_eq!(ground.cast_ray(point + DVec3::Y * 70.0, DVec3::NEG_Y, 69.0), None);

        let from = point + DVec3::new(x, y, z) * (45.0 / y);
        let hit = ground.cast_ray(from, point - from, 1e4).unwrap();
        prop_assert!((ground.height_at(hit.point.xz()) - hit.point.y).abs() < 1e-6);
        let mut passed = (0..200).map(|step| from.lerp(hit.point, f64::from(step) / 200.0));
        prop_assert!(passed.all(|at| at.y > ground.height_at(at.xz())));
    }

    #[test]
    fn neither_ground_nor_water_nor_props_bury_a_clearing(yaw in 0.0..360.0, pitch in -20.0..20.0, y in -9.0..9.0) {
        let plain = ground(&format!("under_run: (margin: 0), {RICH}"));
        let pose = Pose::new(DVec3::new(3.0, y, 2.0), Angles { yaw, pitch, roll: 0.0 }.rotation());
        let outline = [(-2.0, 0.0), (2.0, 0.0), (2.0, 20.0), (-2.0, 20.0)].map(DVec2::from).to_vec();
        let mut stream = Stream::new(Arc::new(plain.clone()), Workers::inline());
        settle(&mut stream, DVec2::ONE);
        stream.set_ground(plain.cleared(Clearing::under(&Volume::new(outline, -0.2, 3.0), pose)));
        settle(&mut stream, DVec2::ONE);
        assert_is_fresh(&stream, stream.source());
        assert_borders_agree(stream.source(), Coord::new(-1, -1));

        for step in 0..105 {
            let underside = pose.transform_point(DVec3::new(f64::from(step % 5) - 2.0, -0.2, f64::from(step / 5)));
            prop_assert!(stream.source().height_at(underside.xz()) < underside.y);
            let chunk = stream.get(Coord::containing(underside.xz(), 30.1)).unwrap();
            let is_near = |at: DVec3| (chunk.origin + at).xz().distance(underside.xz()) < 1.0;
            prop_assert!(!chunk.props.iter().any(|prop| is_near(prop.chunk_from_prop.position)));
            for water in chunk.water.iter().flat_map(|water| &water.positions).map(|at| at.as_dvec3()) {
                prop_assert!(water.y < underside.y || !(is_near(water) || chunk.water.as_ref().unwrap().positions.len() == 4));
            }
        }
        prop_assert_eq!(stream.source().terrain(), plain.terrain());
        stream.set_ground(stream.source().cleared([]));
        settle(&mut stream, DVec2::ONE);
        assert_is_fresh(&stream, &plain);
    }
}
