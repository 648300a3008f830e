//! The loops that fill a grid with noise, written so that the compiler vectorises them.
//!
//! A sample's bits depend only on its vertex: every width does the same operations in the same
//! order, and none is fused. All is inlined, so that it takes its caller's CPU features.

use super::{Noise, Octave};
use crate::project::NoiseKind;
use crate::relief::field::{Grid, LANES};

/// The rows whose weights are worked out together.
const BAND: usize = 80;
/// Turns a hash, read as a signed number, into one from -1 to 1.
const PER_HASH: f32 = 1.0 / (1_u64 << 31) as f32;

/// Rows of `pitch` numbers for the vertices of `grid`.
pub(super) struct Target<'a> {
    pub grid: Grid,
    pub pitch: usize,
    pub values: &'a mut [f32],
}

/// Fills the target in strips of `W` columns, which share the work of each row.
#[inline(always)]
pub(super) fn fill<const W: usize>(noise: &Noise, target: &mut Target<'_>) {
    let Target { grid, pitch, .. } = *target;
    let mut rows = Axis::<BAND>::EMPTY;
    for (band, values) in target.values.chunks_mut(pitch * BAND).enumerate() {
        values.fill(noise.bias);
        let count = values.len() / pitch;
        for octave in &noise.octaves {
            let step = octave.step.wrapping_mul(grid.stride.into());
            let start = |column: usize| octave.position(grid.vertex(column, band * BAND));
            rows.place(start(0)[1], step, count.next_multiple_of(LANES), ROW_HASH);
            let mut column = 0;
            while column + W <= pitch {
                add_octave::<W>(octave, start(column)[0], step, &rows, Strip { values, pitch, column, count });
                column += W;
            }
            while column < pitch {
                add_octave::<LANES>(octave, start(column)[0], step, &rows, Strip { values, pitch, column, count });
                column += LANES;
            }
        }
        shape(noise, values);
    }
}

/// Some columns of `count` rows.
struct Strip<'a> {
    values: &'a mut [f32],
    pitch: usize,
    column: usize,
    count: usize,
}

impl Strip<'_> {
    #[inline(always)]
    fn row<const W: usize>(&mut self, row: usize) -> &mut [f32; W] {
        let start = row * self.pitch + self.column;
        self.values[start..start + W].first_chunk_mut().expect("the range is that long")
    }
}

/// Where the samples along one axis lie between their two lattice lines.
#[repr(align(64))]
struct Axis<const N: usize> {
    /// The lattice line before the sample.
    line: [u32; N],
    /// The hashes of that line and the next.
    hash: [[u32; N]; 2],
    /// The distance from the line before.
    offset: [f32; N],
    /// For each of the two lines, its share of the sample.
    share: [[f32; N]; 2],
    /// For each of the two lines, its share times the distance from it.
    lever: [[f32; N]; 2],
}

const COLUMN_HASH: u32 = 0x9e37_79b1;
const ROW_HASH: u32 = 0xc2b2_ae3d;

impl<const N: usize> Axis<N> {
    const EMPTY: Self =
        Self { line: [0; N], hash: [[0; N]; 2], offset: [0.0; N], share: [[0.0; N]; 2], lever: [[0.0; N]; 2] };

    /// Places `count` samples `step` apart. Positions are in lattice cells, as 32.32 fixed point.
    #[inline(always)]
    fn place(&mut self, start: u64, step: u64, count: usize, multiplier: u32) {
        // In halves, as the units have no quick way from 64 bits to 32.
        let halves = |position: u64| ((position >> 32) as u32, position as u32);
        let (mut lines, mut parts) = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            (lines[lane], parts[lane]) = halves(start.wrapping_add(step.wrapping_mul(lane as u64)));
        }
        let leap = halves(step.wrapping_mul(LANES as u64));
        for group in 0..count.min(N) / LANES {
            for lane in 0..LANES {
                let index = group * LANES + lane;
                let (line, part) = (lines[lane], parts[lane]);
                parts[lane] = part.wrapping_add(leap.1);
                lines[lane] = line.wrapping_add(leap.0).wrapping_add(u32::from(parts[lane] < part));
                let offset = (part >> 8) as i32 as f32 * (1.0 / (1 << 24) as f32);
                let fade = offset * offset * offset * (offset * (offset * 6.0 - 15.0) + 10.0);
                self.line[index] = line;
                self.hash[0][index] = hash_line(line, multiplier);
                self.hash[1][index] = hash_line(line.wrapping_add(1), multiplier);
                self.offset[index] = offset;
                self.share[0][index] = 1.0 - fade;
                self.share[1][index] = fade;
                self.lever[0][index] = (1.0 - fade) * offset;
                self.lever[1][index] = fade * (offset - 1.0);
            }
        }
    }
}

#[inline(always)]
fn hash_line(line: u32, multiplier: u32) -> u32 {
    let hash = line.wrapping_mul(multiplier);
    let hash = (hash ^ (hash >> 15)).wrapping_mul(0x85eb_ca77);
    hash ^ (hash >> 13)
}

/// Two numbers for the point where two hashed lines cross, to be scaled by [`PER_HASH`].
#[inline(always)]
fn crossing(column: u32, row: u32) -> (f32, f32) {
    let hash = (column ^ row).wrapping_mul(0x27d4_eb2f);
    (hash as i32 as f32, (hash << 16) as i32 as f32)
}

#[inline(always)]
fn add_octave<const W: usize>(octave: &Octave, start: u64, step: u64, rows: &Axis<BAND>, strip: Strip<'_>) {
    let mut columns = Axis::<W>::EMPTY;
    columns.place(start, step, W, COLUMN_HASH);
    let weight = octave.weight;
    match octave.kind {
        NoiseKind::Plain => add_gradients(&columns, rows, weight, strip, |value| value),
        NoiseKind::Billow => add_gradients(&columns, rows, 1.0, strip, |value| value.abs() * weight),
        NoiseKind::Ridged => add_gradients(&columns, rows, 1.0, strip, |value| {
            let crest = 1.0 - value.abs();
            crest * crest * weight
        }),
        NoiseKind::Cellular => add_cells(&columns, rows, weight, strip),
    }
}

/// Gradient noise along one lattice row: its value there, and its slope along Z.
struct Edge<const W: usize> {
    value: [f32; W],
    slope: [f32; W],
}

#[inline(always)]
fn edge<const W: usize>(columns: &Axis<W>, row_hash: u32, scale: f32) -> Edge<W> {
    let mut edge = Edge { value: [0.0; W], slope: [0.0; W] };
    for i in 0..W {
        let (before, after) = (crossing(columns.hash[0][i], row_hash), crossing(columns.hash[1][i], row_hash));
        edge.value[i] = before.0 * (columns.lever[0][i] * scale) + after.0 * (columns.lever[1][i] * scale);
        edge.slope[i] = before.1 * (columns.share[0][i] * scale) + after.1 * (columns.share[1][i] * scale);
    }
    edge
}

#[inline(always)]
fn add_gradients<const W: usize>(
    columns: &Axis<W>,
    rows: &Axis<BAND>,
    scale: f32,
    mut strip: Strip<'_>,
    fold: impl Fn(f32) -> f32,
) {
    let (scale, count) = (scale * PER_HASH, strip.count.min(BAND));
    let mut row = 0;
    while row < count {
        let mut line = rows.line[row];
        let mut near = edge(columns, rows.hash[0][row], scale);
        while row < count && rows.line[row] == line {
            let far = edge(columns, rows.hash[1][row], scale);
            while row < count && rows.line[row] == line {
                let (share, lever) =
                    ([rows.share[0][row], rows.share[1][row]], [rows.lever[0][row], rows.lever[1][row]]);
                let sums = strip.row::<W>(row);
                for (i, sum) in sums.iter_mut().enumerate() {
                    let from_near = near.value[i] * share[0] + near.slope[i] * lever[0];
                    let from_far = far.value[i] * share[1] + far.slope[i] * lever[1];
                    *sum += fold(from_near + from_far);
                }
                row += 1;
            }
            (near, line) = (far, line.wrapping_add(1));
        }
    }
}

/// Adds the distance to the nearest of the points, one near the middle of each lattice cell.
#[inline(always)]
fn add_cells<const W: usize>(columns: &Axis<W>, rows: &Axis<BAND>, weight: f32, mut strip: Strip<'_>) {
    // With more jitter than this, the nearest point can lie outside the nine cells that are searched.
    const JITTER: f32 = 0.32 * PER_HASH;
    let (mut across_squared, mut along) = ([[0.0; W]; 9], [[0.0; W]; 9]);
    for row in 0..strip.count.min(BAND) {
        if row == 0 || rows.line[row] != rows.line[row - 1] {
            for cell in 0..9 {
                let (x, z) = (cell as i32 % 3 - 1, cell as i32 / 3 - 1);
                let row_hash = hash_line(rows.line[row].wrapping_add_signed(z), ROW_HASH);
                for i in 0..W {
                    let jitter = crossing(hash_line(columns.line[i].wrapping_add_signed(x), COLUMN_HASH), row_hash);
                    let across = x as f32 + 0.5 + jitter.0 * JITTER - columns.offset[i];
                    across_squared[cell][i] = across * across;
                    along[cell][i] = z as f32 + 0.5 + jitter.1 * JITTER;
                }
            }
        }
        let mut nearest = [f32::MAX; W];
        for cell in 0..9 {
            for i in 0..W {
                let along = along[cell][i] - rows.offset[row];
                nearest[i] = lesser(across_squared[cell][i] + along * along, nearest[i]);
            }
        }
        for (sum, nearest) in strip.row::<W>(row).iter_mut().zip(nearest) {
            *sum += nearest.sqrt() * weight;
        }
    }
}

/// Eases sums from -1 to 1 into the noise's range, so that its ends are reached without a crease.
/// Lowlands follow a cube instead, which is not eased, so that peaks stay pointed.
#[inline(always)]
fn shape(noise: &Noise, values: &mut [f32]) {
    let (lowlands, eased) = (noise.lowlands, |sum: f32| 0.5 + sum * (0.75 - 0.25 * (sum * sum)));
    if lowlands == 0.0 {
        return spread(noise, values, eased);
    }
    spread(noise, values, |sum| {
        let straight = 0.5 + 0.5 * sum;
        (1.0 - lowlands) * eased(sum) + lowlands * (straight * straight * straight)
    });
}

/// `share` turns a sum into a part of the range.
#[inline(always)]
fn spread(noise: &Noise, values: &mut [f32], share: impl Fn(f32) -> f32) {
    let Noise { floor, amplitude, ceiling, .. } = *noise;
    for value in values {
        let sum = lesser(greater(*value, -1.0), 1.0);
        *value = lesser(greater(floor + amplitude * share(sum), floor), ceiling);
    }
}

/// Unlike `f32::min`, one instruction everywhere.
#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
