//! Plays the saved strokes back over the noise.
//!
//! A dab changes a height by a function of that height and its place only, so it needs no
//! neighbours and leaves borders equal. Smoothing draws towards a surface fitted under the brush.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::{DVec2, I64Vec2};

use super::area::Area;
use super::noise::Noise;
use super::{Field, Grid};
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

/// A vertex's height after so many dabs.
#[derive(Clone, Copy)]
struct Sample {
    height: f32,
    dabs: usize,
}

/// The vertices that fits have read. Each goes on from where it was left, or smoothing one spot would replay
/// all its earlier dabs for every new one.
type Samples = HashMap<I64Vec2, Sample>;

/// Every dab, in order.
#[derive(Debug, Default)]
pub(super) struct Sculpt {
    dabs: Vec<Dab>,
    /// For each dab that smooths, its surface, once a chunk has needed it.
    fits: Vec<OnceLock<Fit>>,
    runs: Vec<Area>,
}

impl Sculpt {
    /// `earlier` lay over the same noise, and lends its fits as far as its dabs are the same.
    pub fn new(strokes: &[Arc<Stroke>], earlier: &Self) -> Self {
        let dabs_of =
            |stroke: &Stroke, at| Dab { brush: stroke.brush, at, radius: stroke.radius, strength: stroke.strength };
        let dabs: Vec<Dab> =
            strokes.iter().flat_map(|stroke| stroke.at.iter().map(move |&at| dabs_of(stroke, at))).collect();
        let runs = dabs.chunks(RUN).filter_map(|run| run.iter().map(Dab::area).reduce(Area::union)).collect();
        let mut sculpt = Self { dabs, fits: Vec::new(), runs };
        sculpt.fits = earlier.fits[..sculpt.shared_with(earlier)].to_vec();
        sculpt.fits.resize(sculpt.dabs.len(), OnceLock::new());
        sculpt
    }

    /// Where heights may differ between the two.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Area> + 'a {
        let shared = self.shared_with(other);
        self.dabs[shared..].iter().chain(&other.dabs[shared..]).map(Dab::area)
    }

    pub fn apply(&self, noise: &Noise, cell: f64, grid: Grid, field: &mut Field) {
        let mut samples = Samples::new();
        for index in self.reaching(0..self.dabs.len(), Area::of(grid, cell)) {
            let dab = &self.dabs[index];
            let fit = self.known_fit(index).unwrap_or_else(|| self.fit(index, noise, cell, &mut samples));
            dab.area().rewrite(grid, cell, field, |place, height| dab.pressed(&fit, place, height));
        }
    }

    fn shared_with(&self, other: &Self) -> usize {
        self.dabs.iter().zip(&other.dabs).take_while(|(own, other)| own == other).count()
    }

    /// Which of those dabs reach the area, in order.
    fn reaching(&self, dabs: Range<usize>, area: Area) -> impl Iterator<Item = usize> {
        let runs = (dabs.start / RUN..dabs.end.div_ceil(RUN)).filter(move |&run| self.runs[run].meets(area));
        let near = runs.flat_map(move |run| dabs.start.max(run * RUN)..dabs.end.min((run + 1) * RUN));
        near.filter(move |&index| self.dabs[index].area().meets(area))
    }

    /// `None` for a dab that smooths and has no fit yet.
    fn known_fit(&self, index: usize) -> Option<Fit> {
        if self.dabs[index].brush == Brush::Smooth { self.fits[index].get().copied() } else { Some(Fit::default()) }
    }

    /// A fit rests on earlier fits, in chains too long to follow by recursion.
    fn fit(&self, wanted: usize, noise: &Noise, cell: f64, samples: &mut Samples) -> Fit {
        let (mut waiting, mut index) = (Vec::new(), wanted);
        loop {
            match self.try_fit(index, noise, cell, samples) {
                Err(earlier) => waiting.push(std::mem::replace(&mut index, earlier)),
                Ok(fit) => match waiting.pop() {
                    Some(later) => index = later,
                    None => return fit,
                },
            }
        }
    }

    /// Brings the samples under a dab up to it, and fits them. The error is an earlier dab to fit first.
    fn try_fit(&self, index: usize, noise: &Noise, cell: f64, known: &mut Samples) -> Result<Fit, usize> {
        let (grid, mut plain) = (Fit::samples_under(&self.dabs[index], cell), Field::default());
        noise.fill(grid, &mut plain);
        let mut samples = Fit::samples().map(|(column, row)| {
            let vertex = grid.vertex(column, row);
            let known = known.get(&vertex).copied().filter(|sample| sample.dabs <= index);
            (vertex, vertex.as_dvec2() * cell, known.unwrap_or(Sample { height: plain.at(column, row), dabs: 0 }))
        });
        let first = samples.iter().map(|(.., sample)| sample.dabs).min().unwrap_or_default();
        let played = self.reaching(first..index, Area::of(grid, cell)).try_for_each(|earlier| {
            let (dab, fit) = (&self.dabs[earlier], self.known_fit(earlier).ok_or(earlier)?);
            for (_, place, sample) in &mut samples {
                if sample.dabs <= earlier && dab.area().holds(*place) {
                    sample.height = dab.pressed(&fit, *place, sample.height);
                }
            }
            Ok(())
        });
        let reached = played.err().unwrap_or(index);
        known.extend(samples.map(|(vertex, _, sample)| (vertex, Sample { dabs: sample.dabs.max(reached), ..sample })));
        played?;
        Ok(*self.fits[index].get_or_init(|| Fit::through(grid, cell, samples.map(|(.., sample)| sample.height))))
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
