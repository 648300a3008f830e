//! Plays the saved strokes back over the noise.
//!
//! A dab changes a height by a function of that height and its place only, so it needs no
//! neighbours and leaves borders equal. Smoothing draws towards a surface fitted under the brush.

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
}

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
        self.apply_first(self.dabs.len(), grid, cell, field, |index| self.fit(index, noise, cell));
    }

    fn shared_with(&self, other: &Self) -> usize {
        self.dabs.iter().zip(&other.dabs).take_while(|(own, other)| own == other).count()
    }

    /// Which of the first `count` dabs reach the area, in order.
    fn reaching(&self, count: usize, area: Area) -> impl Iterator<Item = usize> {
        let runs = self.runs[..count.div_ceil(RUN)].iter().enumerate().filter(move |(_, run)| run.meets(area));
        let dabs = runs.flat_map(move |(run, _)| run * RUN..count.min((run + 1) * RUN));
        dabs.filter(move |&index| self.dabs[index].area().meets(area))
    }

    fn apply_first(&self, count: usize, grid: Grid, cell: f64, field: &mut Field, fit: impl Fn(usize) -> Fit) {
        for index in self.reaching(count, Area::of(grid, cell)) {
            let dab = &self.dabs[index];
            let fit = if dab.brush == Brush::Smooth { fit(index) } else { Fit::default() };
            dab.area().rewrite(grid, cell, field, |place, height| {
                let inside = 1.0 - place.distance_squared(dab.at) / (dab.radius * dab.radius);
                if inside <= 0.0 {
                    return height;
                }
                let height = f64::from(height);
                let pull = match dab.brush {
                    Brush::Raise => 1.0,
                    Brush::Lower => -1.0,
                    Brush::Smooth => fit.height_at(place) - height,
                    Brush::Flatten(level) => level - height,
                };
                (height + pull * dab.strength * inside * inside) as f32
            });
        }
    }

    /// A fit rests on earlier fits, in chains too long to follow by recursion.
    fn fit(&self, wanted: usize, noise: &Noise, cell: f64) -> Fit {
        let mut stack = vec![wanted];
        let mut samples = Field::default();
        while let Some(index) = stack.pop() {
            if self.fits[index].get().is_some() {
                continue;
            }
            let grid = Fit::samples_under(&self.dabs[index], cell);
            let lacks_fit =
                |&earlier: &usize| self.dabs[earlier].brush == Brush::Smooth && self.fits[earlier].get().is_none();
            let lacking: Vec<usize> = self.reaching(index, Area::of(grid, cell)).filter(lacks_fit).collect();
            if lacking.is_empty() {
                noise.fill(grid, &mut samples);
                self.apply_first(index, grid, cell, &mut samples, |earlier| self.known_fit(earlier));
                _ = self.fits[index].set(Fit::through(grid, cell, &samples));
            } else {
                stack.push(index);
                stack.extend(lacking.into_iter().rev());
            }
        }
        self.known_fit(wanted)
    }

    fn known_fit(&self, index: usize) -> Fit {
        *self.fits[index].get().expect("a fit is made before those that rest on it")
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

    fn through(grid: Grid, cell: f64, samples: &Field) -> Self {
        let (mut products, mut norms) = ([0.0; 6], [0.0; 6]);
        for (column, row) in (0..25).map(|sample| (sample % 5, sample / 5)) {
            for (index, term) in Self::terms(DVec2::new(column as f64, row as f64) - 2.0).into_iter().enumerate() {
                products[index] += term * f64::from(samples.at(column, row));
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
