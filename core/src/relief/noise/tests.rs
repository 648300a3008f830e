use proptest::prelude::*;

use super::*;

fn bits(field: &Field) -> Vec<u32> {
    field.rows().flatten().map(|value| value.to_bits()).collect()
}

fn filled(noise: &Noise, grid: Grid) -> Field {
    let mut field = Field::default();
    noise.fill(grid, &mut field);
    field
}

fn terrain_of(kind: NoiseKind) -> Terrain {
    Terrain { kind, amplitude: 1.0, ..Terrain::default() }
}

/// Samples that are so far apart that each is a draw of its own.
fn survey(noise: &Noise) -> Vec<f64> {
    let field = filled(noise, Grid { stride: 977, ..Grid::square(I64Vec2::ZERO, 160) });
    field.rows().flatten().map(|&value| f64::from(value)).collect()
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

#[test]
fn every_kind_is_centred_and_spread_alike() {
    for kind in NoiseKind::ALL {
        let values = survey(&Noise::heights(&terrain_of(kind)));
        let middle = mean(values.iter().copied());
        let deviation = mean(values.iter().map(|value| (value - middle).powi(2))).sqrt();
        assert!((middle - 0.5).abs() < 0.015 && (deviation - 0.195).abs() < 0.015, "{kind:?}: {middle} ± {deviation}");
        assert!(values.iter().all(|value| (0.0..=1.0).contains(value)));
    }
}

#[test]
fn moisture_other_seeds_and_far_places_owe_nothing_to_the_heights() {
    let terrain = terrain_of(NoiseKind::Plain);
    let heights = Noise::heights(&terrain);
    let mut others = vec![Noise::moisture(&terrain), Noise::heights(&Terrain { seed: 43, ..terrain.clone() })];
    // Where a noise with a table of 256 gradients, or with 16-bit cells, comes round again.
    for period in [25_600, 6_553_600] {
        let mut shifted = heights.clone();
        shifted.octaves.iter_mut().for_each(|octave| octave.origin = octave.position(I64Vec2::new(period, 0)));
        others.push(shifted);
    }
    let own = survey(&heights);
    for other in others {
        let covariance = mean(own.iter().zip(survey(&other)).map(|(own, other)| (own - 0.5) * (other - 0.5)));
        assert!(covariance.abs() < 0.03 * 0.195 * 0.195, "{covariance}");
    }
}

#[test]
fn the_ground_is_as_smooth_a_million_kilometres_out_as_at_the_origin() {
    let noise = Noise::heights(&Terrain { octaves: 1, ..terrain_of(NoiseKind::Plain) });
    for start in [0, 1_000_000, -1_000_000_000] {
        let field = filled(&noise, Grid { rows: 1, ..Grid::square(I64Vec2::splat(start), 4000) });
        let bend = field.row(0).windows(3).map(|at| (at[0] - 2.0 * at[1] + at[2]).abs()).fold(0.0, f32::max);
        assert!((1e-4..2e-3).contains(&bend), "{start}: {bend}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(7), ..Default::default() })]

    /// Only an optimised build vectorises, so run this with `--release` too.
    #[test]
    fn every_vector_unit_and_every_window_give_the_same_bits(
        seed: u64,
        kind in prop::sample::select(&NoiseKind::ALL[..]),
        frequency in 0.001..2.0,
        (x, z) in (any::<i32>(), any::<i32>()),
        (columns, rows, stride) in (1_usize..150, 1_usize..100, 1_u32..4),
    ) {
        let noise = Noise::heights(&Terrain { seed, frequency, octaves: 3, lowlands: 0.4, ..terrain_of(kind) });
        let grid = Grid { first: I64Vec2::new(x.into(), z.into()), columns, rows, stride };
        let widest = filled(&noise, grid);
        for unit in Unit::WIDEST_FIRST {
            let mut field = Field::default();
            if noise.fill_with(&[unit], grid, &mut field) {
                prop_assert_eq!(bits(&field), bits(&widest), "{:?}", unit);
            }
        }
        let alone = filled(&noise, Grid::square(grid.vertex(columns - 1, rows - 1), 1));
        prop_assert_eq!(alone.at(0, 0).to_bits(), widest.at(columns - 1, rows - 1).to_bits());
    }
}
