//! Plays the saved strokes back over the noise.
//!
//! A dab changes a height by a function of that height and its place only, so it needs no
//! neighbours and leaves borders equal. Smoothing draws towards a surface fitted under the brush.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::{DVec2, I64Vec2};
use rustc_hash::FxHashMap;

use super::area::Area;

use super::{Base, Field, Grid};
use crate::project::{Brush, Stroke};

/// Dabs that follow each other lie close together, so this many are skipped by one test.
const RUN: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Dab {
    brush: Brush,
    at: DVec2,
    radius: f64,
    strength: f64,
}

impl Dab {
    fn area(&self) -> Area {
        Area::around(self.at, DVec2::splat(self.radius))
    }

    /// The height at a place after this dab. Only one that smooths reads `fit`.
    #[inline]
    fn pressed(&self, fit: &Fit, place: DVec2, height: f32) -> f32 {
        let inside = 1.0 - place.distance_squared(self.at) / (self.radius * self.radius);
        if inside <= 0.0 {
            return height;
        }
        let height = f64::from(height);
        let pull = match self.brush {
            Brush::Raise => 1.0,
            Brush::Lower => -1.0,
            Brush::Smooth => fit.height_at(place) - height,
            Brush::Flatten(level) => level - height,
        };
        (height + pull * self.strength * inside * inside) as f32
    }
}

/// Every dab, in order.
#[derive(Debug, Default)]
pub(crate) struct Sculpt {
    dabs: Vec<Dab>,
    /// The fits of the first dabs, as an earlier sculpt had them.
    lent: Vec<Fit>,
    /// For each dab, its surface if it smooths. They are worked out when a chunk first needs one.
    fits: OnceLock<Vec<Fit>>,
    runs: Vec<Area>,
}

/// A vertex that fits read, with its height so far.
struct Sample {
    vertex: I64Vec2,
    place: DVec2,
    height: f32,
    /// The last dab that reads it.
    last: usize,
}

impl Sculpt {
    /// `earlier` lay over the same ground, and lends its fits as far as its dabs are the same.
    pub(super) fn new(strokes: &[Arc<Stroke>], earlier: &Self) -> Self {
        let dabs_of =
            |stroke: &Stroke, at| Dab { brush: stroke.brush, at, radius: stroke.radius, strength: stroke.strength };
        let dabs: Vec<Dab> =
            strokes.iter().flat_map(|stroke| stroke.at.iter().map(move |&at| dabs_of(stroke, at))).collect();
        let runs = dabs.chunks(RUN).filter_map(|run| run.iter().map(Dab::area).reduce(Area::union)).collect();
        let mut sculpt = Self { dabs, runs, ..Self::default() };
        sculpt.lent =
            earlier.fits.get().unwrap_or(&earlier.lent).iter().take(sculpt.shared_with(earlier)).copied().collect();
        sculpt
    }

    /// Where heights may differ between the two.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Area> + 'a {
        let shared = self.shared_with(other);
        self.dabs[shared..].iter().chain(&other.dabs[shared..]).map(Dab::area)
    }

    /// Heights in that area that were within `range` are now within this.
    pub fn widened(&self, area: Area, range: (f64, f64)) -> (f64, f64) {
        self.reaching(area).fold(range, |(low, high), index| {
            let Dab { brush, strength, .. } = self.dabs[index];
            match brush {
                Brush::Raise => (low, high + strength),
                Brush::Lower => (low - strength, high),
                Brush::Flatten(level) => (low.min(level), high.max(level)),
                // It draws towards ground that may lie outside the area.
                Brush::Smooth => (f64::NEG_INFINITY, f64::INFINITY),
            }
        })
    }

    pub(super) fn apply(&self, base: &Base, grid: Grid, field: &mut Field) {
        for index in self.reaching(Area::of(grid, base.cell)) {
            let dab = &self.dabs[index];
            let fit = if dab.brush == Brush::Smooth {
                self.fits.get_or_init(|| self.fit_all(base))[index]
            } else {
                Fit::default()
            };
            dab.area().rewrite(grid, base.cell, field, |place, height| dab.pressed(&fit, place, height));
        }
    }

    fn shared_with(&self, other: &Self) -> usize {
        self.dabs.iter().zip(&other.dabs).take_while(|(own, other)| own == other).count()
    }

    /// The dabs that reach the area, in order.
    fn reaching(&self, area: Area) -> impl Iterator<Item = usize> {
        let runs = (0..self.runs.len()).filter(move |&run| self.runs[run].meets(area));
        runs.flat_map(move |run| run * RUN..self.dabs.len().min((run + 1) * RUN))
            .filter(move |&index| self.dabs[index].area().meets(area))
    }

    /// Plays all dabs once over just the vertices that fits read, so it costs less than one pass over the ground.
    fn fit_all(&self, base: &Base) -> Vec<Fit> {
        let mut samples = self.samples_to_fit(base);
        let key = |vertex: I64Vec2| (vertex.y, vertex.x);
        let mut start = 0;
        let span = |row: &[Sample]| {
            start += row.len();
            (row[0].place.y, start - row.len()..start)
        };
        let rows: Vec<(f64, Range<usize>)> = samples.chunk_by(|a, b| a.vertex.y == b.vertex.y).map(span).collect();
        let mut fits = self.lent.clone();
        for (index, dab) in self.dabs.iter().enumerate() {
            if index == fits.len() {
                let grid = Fit::samples_under(dab, base.cell);
                let height = |(column, row)| {
                    samples[samples.partition_point(|sample| key(sample.vertex) < key(grid.vertex(column, row)))].height
                };
                fits.push(if dab.brush == Brush::Smooth {
                    Fit::through(grid, base.cell, Fit::samples().map(height))
                } else {
                    Fit::default()
                });
            }
            let Area { min, max } = dab.area();
            for (_, row) in rows[rows.partition_point(|(z, _)| *z < min.y)..].iter().take_while(|(z, _)| *z <= max.y) {
                let row = &mut samples[row.clone()];
                let first = row.partition_point(|sample| sample.place.x < min.x);
                for sample in row[first..]
                    .iter_mut()
                    .take_while(|sample| sample.place.x <= max.x)
                    .filter(|sample| sample.last > index)
                {
                    sample.height = dab.pressed(&fits[index], sample.place, sample.height);
                }
            }
        }
        fits
    }

    /// Each vertex that a fit which is not lent reads, once, row by row.
    fn samples_to_fit(&self, base: &Base) -> Vec<Sample> {
        let (mut known, mut plain) = (FxHashMap::default(), Field::default());
        for (last, dab) in
            self.dabs.iter().enumerate().skip(self.lent.len()).filter(|(_, dab)| dab.brush == Brush::Smooth)
        {
            let grid = Fit::samples_under(dab, base.cell);
            base.fill(grid, &mut plain);
            known.extend(Fit::samples().map(|(column, row)| (grid.vertex(column, row), (plain.at(column, row), last))));
        }
        let sample = |(vertex, (height, last)): (I64Vec2, (f32, usize))| Sample {
            vertex,
            place: vertex.as_dvec2() * base.cell,
            height,
            last,
        };
        let mut samples: Vec<Sample> = known.into_iter().map(sample).collect();
        samples.sort_unstable_by_key(|sample| (sample.vertex.y, sample.vertex.x));
        samples
    }
}

/// A gently curved surface through five by five samples: the ground without its detail.
#[derive(Clone, Copy, Debug, Default)]
struct Fit {
    centre: DVec2,
    spacing: f64,
    /// The weight of each of [`Fit::terms`].
    weights: [f64; 6],
}

impl Fit {
    /// The share of each term that is kept. Curves lose some, so that smoothing again wears a hill down.
    const KEPT: [f64; 6] = [1.0, 1.0, 1.0, 0.6, 0.6, 0.6];

    /// Polynomials that are orthogonal over the samples, which lie at -2 to 2 along each axis.
    fn terms(DVec2 { x, y }: DVec2) -> [f64; 6] {
        [1.0, x, y, x * y, x * x - 2.0, y * y - 2.0]
    }

    fn samples_under(dab: &Dab, cell: f64) -> Grid {
        let stride = ((0.4 * dab.radius / cell).round() as u32).max(1);
        let middle = (dab.at / cell).round().as_i64vec2();
        Grid { stride, ..Grid::square(middle - I64Vec2::splat(2 * i64::from(stride)), 5) }
    }

    /// The column and row of each sample.
    fn samples() -> [(usize, usize); 25] {
        std::array::from_fn(|sample| (sample % 5, sample / 5))
    }

    fn through(grid: Grid, cell: f64, heights: [f32; 25]) -> Self {
        let (mut products, mut norms) = ([0.0; 6], [0.0; 6]);
        for ((column, row), height) in Self::samples().into_iter().zip(heights) {
            for (index, term) in Self::terms(DVec2::new(column as f64, row as f64) - 2.0).into_iter().enumerate() {
                products[index] += term * f64::from(height);
                norms[index] += term * term;
            }
        }
        Self {
            centre: grid.vertex(2, 2).as_dvec2() * cell,
            spacing: f64::from(grid.stride) * cell,
            weights: std::array::from_fn(|index| Self::KEPT[index] * products[index] / norms[index]),
        }
    }

    fn height_at(&self, place: DVec2) -> f64 {
        let terms = Self::terms((place - self.centre) / self.spacing);
        terms.iter().zip(&self.weights).map(|(term, weight)| term * weight).sum()
    }
}
