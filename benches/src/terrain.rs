//! Terrain: filling heights beside three noise crates, and building whole chunks.

use std::hint::black_box;
use std::sync::Arc;

use chunkwright_core::glam::{DVec2, I64Vec2};
use chunkwright_core::project::{Brush, Project, Stroke};
use chunkwright_core::stream::Coord;
use chunkwright_core::terrain::{Field, Grid, Ground};
use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use noise::{MultiFractal, NoiseFn};
use quick_noise::simd::dispatch_simd;

use crate::contest::{preset, print_ratio, quickest};

/// The work of the default terrain: six octaves of gradient noise, at one sample a metre.
const SIDE: usize = 64;
const SEED: u32 = 42;
const OCTAVES: usize = 6;
const FREQUENCY: f32 = 0.01;
/// Each round fills this many squares, side by side.
const SQUARES: usize = 32;
/// The hash of our last square. An unoptimised build, which uses no vector unit, gives the same.
const OUR_HASH: u64 = 7_894_782_956_627_805_328;

/// Aligned as the vector units like it.
#[repr(align(64))]
struct Heights([f32; SIDE * SIDE]);

pub fn run() {
    let ground = Ground::new(&Project::default(), &chunkwright::models::AssetStore::default())
        .expect("the default terrain is valid");
    heights(&ground);
    dabs();
    chunks("default terrain", &ground);
    chunks("islands", &Ground::of(&preset("islands")).expect("the preset has terrain"));
}

/// Raising and smoothing at random over sixteen chunks, which are then built from nothing.
fn dabs() {
    let build = |count: u32| {
        let mut project = Project::default();
        let stroke = |index: u32| {
            let at = DVec2::new((f64::from(index) * 0.754_877).fract(), (f64::from(index) * 0.569_84).fract()) * 256.0;
            Arc::new(Stroke::new([Brush::Raise, Brush::Smooth][index as usize % 2], at, 8.0, 0.3))
        };
        project.terrain.edits = (0..count).map(stroke).collect();
        move || {
            let ground = Ground::new(&project, &chunkwright::models::AssetStore::default()).unwrap();
            (0..16).for_each(|index| drop(black_box(ground.chunk(Coord::new(index % 4, index / 4)))));
        }
    };
    let [few, some, many] = quickest(3, [&mut build(1_000), &mut build(10_000), &mut build(100_000)]);
    println!(
        "1,000 dabs take {:.1} ms, 10,000 take {:.1} times that, and 100,000 take {:.1} times that again",
        few * 1e3,
        some / few,
        many / some
    );
}

fn heights(ground: &Ground) {
    let fbm = noise::Fbm::<noise::Perlin>::new(SEED).set_octaves(OCTAVES).set_frequency(FREQUENCY.into());
    let fbm = fbm.set_lacunarity(2.0).set_persistence(0.5);
    let mut lite = FastNoiseLite::with_seed(SEED as i32);
    lite.set_noise_type(Some(NoiseType::Perlin));
    lite.set_fractal_type(Some(FractalType::FBm));
    lite.set_fractal_octaves(Some(OCTAVES as i32));
    lite.set_frequency(Some(FREQUENCY));

    let mut field = Field::default();
    let mut theirs = [(); 3].map(|()| Heights([f32::NAN; SIDE * SIDE]));
    let [of_noise, of_lite, of_quick] = &mut theirs;
    let [ours, peers @ ..] = quickest(
        300,
        [
            &mut || {
                for square in 0..SQUARES {
                    ground.fill_heights(Grid::square(I64Vec2::new((square * SIDE) as i64, 0), SIDE), &mut field);
                    black_box(&mut field);
                }
            },
            &mut || by_point(of_noise, |x, z| fbm.get([x.into(), z.into()]) as f32),
            &mut || by_point(of_lite, |x, z| lite.get_noise_2d(x, z)),
            &mut || by_quick_noise(of_quick),
        ],
    );

    let own: Vec<f32> = field.rows().flatten().copied().collect();
    let hash =
        own.iter().fold(0, |hash: u64, height| (hash ^ u64::from(height.to_bits())).wrapping_mul(0x100_0000_01b3));
    assert_eq!(hash, OUR_HASH, "the vector unit changed the heights");
    let report = |name: &str, seconds: f64, heights: &[f32]| {
        check_is_fractal(name, heights);
        println!("{name}: {:.2} µs for {SIDE} × {SIDE} heights at {OCTAVES} octaves", seconds / SQUARES as f64 * 1e6);
    };
    report("chunkwright-core", ours, &own);
    for ((name, seconds), heights) in ["noise", "fastnoise-lite", "quick-noise"].into_iter().zip(peers).zip(&theirs) {
        report(name, seconds, &heights.0);
        print_ratio("terrain", name, ours, seconds);
    }
}

fn by_point(heights: &mut Heights, height_at: impl Fn(f32, f32) -> f32) {
    for square in 0..SQUARES {
        for (z, row) in heights.0.chunks_exact_mut(SIDE).enumerate() {
            for (x, height) in row.iter_mut().enumerate() {
                *height = height_at((square * SIDE + x) as f32, z as f32);
            }
        }
        black_box(&mut *heights);
    }
}

/// Its grid path, into a slice, with the CPU's features detected outside the loop.
#[dispatch_simd(A)]
fn by_quick_noise(heights: &mut Heights) {
    for square in 0..SQUARES {
        let grid = quick_noise::Grid::<2, A>::new(SIDE, SIDE).grid_position(square as f64, 0.0).seed(SEED.into());
        let fractal = grid.builder::<quick_noise::Fbm, quick_noise::Perlin>().octaves(OCTAVES).frequency(FREQUENCY);
        fractal.lacunarity(2.0).persistence(0.5).fill(&mut heights.0);
        black_box(&mut *heights);
    }
}

/// Fails for a square that is flat, unfilled or white noise, or that lacks the fine octaves.
fn check_is_fractal(name: &str, heights: &[f32]) {
    let bend = |apart: usize| -> f32 {
        let triples = heights.chunks(SIDE).flat_map(|row| row.windows(2 * apart + 1));
        let (sum, count) = triples
            .fold((0.0, 0.0), |(sum, count), at| (sum + (at[0] - 2.0 * at[apart] + at[2 * apart]).abs(), count + 1.0));
        sum / count
    };
    let growth = bend(4) / bend(1);
    assert!((3.0..8.0).contains(&growth), "{name}: bends grow {growth} times from one sample apart to four");
}

fn chunks(name: &str, ground: &Ground) {
    const COUNT: i32 = 1000;
    let side = ground.terrain().resolution as usize + 1;
    let build = |first: i32, step: usize| {
        for index in (first..COUNT).step_by(step) {
            let chunk = black_box(ground.chunk(Coord::new(index % 40, index / 40)));
            assert_eq!(
                (chunk.mesh.normals.len(), chunk.mesh.indices.len()),
                (side * side, 6 * (side - 1) * (side - 1))
            );
        }
    };
    let on_two = &mut || {
        std::thread::scope(|scope| {
            scope.spawn(|| build(0, 2));
            build(1, 2);
        })
    };
    let [one, two] = quickest(40, [&mut || build(0, 1), on_two]).map(|seconds| f64::from(COUNT) / seconds);
    println!("{name}, {side} × {side} vertices with meshes: {one:.0} chunks a second on one thread, {two:.0} on two");
}
