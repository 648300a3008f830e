//! Finds where a road or floor leaves a model.
//!
//! The floor is read along each side, a little way in. What lies at the side's two ends is the verge;
//! a level stretch of another height or colour that carries on inward is a road. A piece with no road
//! on any side is a slab, which can be left by every level side.

use chunkwright_core::project::Color;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::floor::{Floor, Spot};
use super::outline::{Side, sides};
use crate::models::Model;

const SAMPLES: usize = 200;
/// The narrowest road, as a share of its side.
const NARROWEST: f64 = 0.08;
/// Heights within this share of the piece's size are one level.
const LEVEL: f64 = 0.005;
/// The highest step in a road, likewise.
const STEP: f64 = 0.015;
/// The steepest road, as rise per metre.
const STEEPEST: f64 = 1.3;
/// Kits shade one material with gradients, so colours this close in every channel are the same.
const SHADE: u8 = 32;

/// The middle of a road's surface, where it leaves a model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoadEnd {
    pub at: DVec3,
    /// Level even on a hill, because the next piece stands upright.
    pub outward: DVec3,
    pub width: f64,
    pub color: Color,
}

impl RoadEnd {
    /// Whether both look like ends of one kind of road.
    pub fn matches(&self, other: &Self) -> bool {
        (self.width / other.width).ln().abs() < 0.25 && self.has_color(other.color)
    }

    pub(super) fn has_color(&self, color: Color) -> bool {
        alike(self.color, color)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// A road between verges, kerbs or walls.
    Road,
    /// One floor from edge to edge, if there is any.
    #[default]
    Slab,
}

/// What a model offers to run on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoadShape {
    pub layout: Layout,
    pub ends: Vec<RoadEnd>,
    pub(super) sides: Vec<Side>,
}

impl RoadShape {
    pub fn of(model: &Model) -> Self {
        let Some(floor) = Floor::new(model) else { return Self::default() };
        let within = |top: f64| {
            let corners = floor.tops().filter(|corners| corners.iter().any(|corner| corner.y <= top)).flatten();
            Self::along(&floor, sides(corners.map(|corner| corner.xz()), floor.size()))
        };
        // A lamp or a tree that leans out hides a side from the whole outline, but not from the low one.
        let lowest = floor.tops().flatten().map(|corner| corner.y).fold(f64::INFINITY, f64::min);
        let (whole, low) = (within(f64::INFINITY), within(lowest + 0.12 * floor.size()));
        let roads = |shape: &Self| if shape.layout == Layout::Road { shape.ends.len() } else { 0 };
        if roads(&low) > roads(&whole) && roads(&whole) != 2 { low } else { whole }
    }

    fn along(floor: &Floor, sides: Vec<Side>) -> Self {
        let (mut roads, mut plain) = (Vec::new(), Vec::new());
        for side in &sides {
            let edge = Edge { floor, side, inset: (0.035 * floor.size()).min(0.06 * side.length()) };
            for stretch in edge.samples().chunk_by(|a, b| b.share - a.share < 0.06) {
                let found = edge.roads(stretch);
                plain.extend((found.is_empty() && side.is_cut).then(|| edge.plain(stretch)).flatten());
                roads.extend(found);
            }
        }
        if roads.is_empty() {
            return Self { layout: Layout::Slab, ends: plain, sides };
        }
        // A road may also fill a whole side.
        plain.retain(|end| {
            let is_level_with = |road: &RoadEnd| (road.at.y - end.at.y).abs() < LEVEL * floor.size();
            roads.iter().any(|road| is_level_with(road) && alike(road.color, end.color))
        });
        roads.append(&mut plain);
        Self { layout: Layout::Road, ends: roads, sides }
    }
}

fn alike(a: Color, b: Color) -> bool {
    a.0.iter().zip(b.0).all(|(a, b)| a.abs_diff(b) <= SHADE)
}

/// The floor at a share of a side's length.
#[derive(Clone, Copy)]
struct Sample {
    share: f64,
    spot: Spot,
}

fn span(samples: &[Sample]) -> f64 {
    samples.last().zip(samples.first()).map_or(0.0, |(last, first)| last.share - first.share + 1.0 / SAMPLES as f64)
}

fn middle(samples: &[Sample]) -> f64 {
    samples[0].share.midpoint(samples[samples.len() - 1].share)
}

/// Judged from some two dozen of them.
fn share_of(samples: &[Sample], test: impl Fn(&Sample) -> bool) -> f64 {
    let some = samples.iter().step_by(samples.len() / 24 + 1);
    some.clone().filter(|sample| test(sample)).count() as f64 / some.len().max(1) as f64
}

/// One side of a floor, read `inset` from the edge so as to miss a bevel.
struct Edge<'a> {
    floor: &'a Floor<'a>,
    side: &'a Side,
    inset: f64,
}

impl Edge<'_> {
    fn samples(&self) -> Vec<Sample> {
        let shares = (0..SAMPLES).map(|index| (index as f64 + 0.5) / SAMPLES as f64);
        shares
            .filter_map(|share| Some(Sample { share, spot: self.floor.at(self.side.point(share, self.inset))? }))
            .collect()
    }

    fn level(&self) -> f64 {
        LEVEL * self.floor.size()
    }

    fn roads(&self, stretch: &[Sample]) -> Vec<RoadEnd> {
        let verge = |share: f64| {
            let skip = (stretch.len() as f64 * share) as usize;
            [stretch[skip], stretch[stretch.len() - 1 - skip]]
        };
        let roads = self.roads_between(stretch, verge(0.045));
        let rim = verge(0.01);
        let middle = stretch[stretch.len() / 2].spot.height;
        if roads.is_empty() && rim.iter().all(|wall| wall.spot.height > middle + self.level()) {
            return self.roads_between(stretch, rim);
        }
        roads
    }

    fn roads_between(&self, stretch: &[Sample], verge @ [first, last]: [Sample; 2]) -> Vec<RoadEnd> {
        let is_verge = |sample: &Sample| {
            let rise = (last.spot.height - first.spot.height) * (sample.share - first.share) / span(&verge);
            let is_at = |height: f64| (sample.spot.height - height).abs() < self.level();
            verge.iter().any(|end| {
                alike(end.spot.color, sample.spot.color) && (is_at(end.spot.height) || is_at(first.spot.height + rise))
            })
        };
        let inner = stretch.iter().enumerate().filter(|(_, sample)| (first.share..last.share).contains(&sample.share));
        let unlike: Vec<usize> = inner.filter(|(_, sample)| !is_verge(sample)).map(|(index, _)| index).collect();
        // A marking or a central reservation in the verge's colour does not part a road.
        let widest_gap = (0.15 * self.floor.size() / self.side.length() * SAMPLES as f64) as usize;
        let mut spans: Vec<std::ops::Range<usize>> = Vec::new();
        for run in unlike.chunk_by(|a, b| b - a == 1) {
            match spans.last_mut() {
                Some(before) if run[0] - before.end <= widest_gap.min(before.len().min(run.len()) * 5 / 4 + 2) => {
                    before.end = run[0] + run.len();
                }
                _ => spans.push(run[0]..run[0] + run.len()),
            }
        }
        spans.into_iter().filter_map(|range| self.road(&stretch[range], verge)).collect()
    }

    fn road(&self, samples: &[Sample], verge: [Sample; 2]) -> Option<RoadEnd> {
        let (surface, height) = self.surface(samples)?;
        let is_new_color = |color: Color| verge.iter().all(|end| !alike(end.spot.color, color));
        let rises = verge.map(|end| height - end.spot.height);
        let is_sunk = rises.iter().all(|&rise| rise < -self.level());
        let is_raised = rises.iter().all(|&rise| rise > self.level())
            && span(samples) < 0.7
            && surface.len() * 5 >= samples.len() * 4;
        let is_painted = share_of(&surface, |sample| is_new_color(sample.spot.color)) >= 0.4;
        let is_roof = rises.iter().all(|&rise| rise > 0.15 * self.floor.size());
        let carries_on = |sample: &Sample| {
            self.path_inward(sample).is_some_and(|path| {
                is_sunk
                    || is_raised
                    || path.iter().filter(|spot| is_new_color(spot.color)).count() * 3 >= path.len() * 2
            })
        };
        let is_road = span(samples) >= NARROWEST && !is_roof && (is_sunk || is_raised || is_painted);
        (is_road && share_of(&surface, carries_on) >= 0.3).then(|| self.end(&surface, middle(&surface), span(samples)))
    }

    fn plain(&self, samples: &[Sample]) -> Option<RoadEnd> {
        let (surface, _) = self.surface(samples)?;
        let is_floor = span(samples) >= NARROWEST && surface.len() * 10 >= samples.len() * 7;
        let reaches_edge = |sample: &Sample| self.floor.at(self.side.point(sample.share, self.inset / 4.0)).is_some();
        let carries_on = |sample: &Sample| reaches_edge(sample) && self.path_inward(sample).is_some();
        (is_floor && share_of(&surface, carries_on) >= 0.6)
            .then(|| self.end(&surface, self.middle_at_edge(samples), span(samples)))
    }

    /// A stretch's middle right at the edge, since a curve has already turned where it was sampled.
    fn middle_at_edge(&self, samples: &[Sample]) -> f64 {
        let has_floor = |share: f64| self.floor.at(self.side.point(share, self.inset / 100.0)).is_some();
        let border = |reach: f64| {
            let halve = |(on, off): (f64, f64), _| {
                let between = on.midpoint(off);
                if has_floor(between) { (between, off) } else { (on, between) }
            };
            (0..24).fold((middle(samples), middle(samples) + reach * span(samples)), halve).0
        };
        border(-0.75).midpoint(border(0.75))
    }

    /// The samples at the usual height of those that do not slope sideways, and that height.
    fn surface(&self, samples: &[Sample]) -> Option<(Vec<Sample>, f64)> {
        let flat = samples.iter().filter(|sample| sample.spot.slope.dot(self.side.along()).abs() < 0.2);
        let height = median(flat.clone().map(|sample| sample.spot.height))?;
        let surface: Vec<Sample> =
            flat.filter(|sample| (sample.spot.height - height).abs() < self.level()).copied().collect();
        (surface.len() * 8 >= samples.len()).then_some((surface, height))
    }

    /// The floor some way straight in from a sample, unless a wall, a step or a hole is in the way.
    fn path_inward(&self, start: &Sample) -> Option<Vec<Spot>> {
        let (stride, step) = (self.inset / 4.0, STEP * self.floor.size());
        let spot_at = |strides: f64| self.floor.at(self.side.point(start.share, strides * stride));
        let rise = start.spot.slope.dot(self.side.outward()) * stride;
        let is_walled = [0.2, 1.0, 2.0, 3.0].into_iter().any(|strides| {
            spot_at(strides).is_some_and(|spot| spot.height > start.spot.height + rise * (4.0 - strides) + step)
        });
        let path: Vec<Spot> = (4..=18).map(|strides| spot_at(strides.into())).collect::<Option<_>>()?;
        let is_smooth = path.array_windows().all(|[a, b]| {
            let slope = a.slope.length().max(b.slope.length());
            slope < STEEPEST && (a.height - b.height).abs() < slope * stride + step
        });
        let at_knee = |depth: f64, spot: &Spot| {
            let point = self.side.point(start.share, depth);
            DVec3::new(point.x, spot.height + 3.0 * step, point.y)
        };
        let (deepest, far) = (&path[path.len() - 1], (0.3 * self.floor.size()).min(0.5 * self.side.length()));
        let knees = [at_knee(self.inset, &start.spot), at_knee(18.0 * stride, deepest), at_knee(far, deepest)];
        let is_open = || knees.array_windows().all(|&[from, to]| !self.floor.has_wall(from, to));
        (is_smooth && !is_walled && is_open()).then_some(path)
    }

    fn end(&self, surface: &[Sample], middle: f64, share_of_side: f64) -> RoadEnd {
        let outward = self.side.outward();
        let at_edge = |sample: &Sample| {
            let fall = -sample.spot.slope.dot(outward);
            let behind = || self.floor.at(self.side.point(sample.share, 3.5 * self.inset));
            let top_of_bevel = (fall > 0.3).then(behind).flatten().filter(|spot| spot.slope.length() < 0.02);
            top_of_bevel.map_or(sample.spot.height - fall * self.inset, |top| top.height)
        };
        let height = median(surface.iter().map(at_edge)).unwrap_or_default();

        // Sampling only comes near the middle of a tile, or of one of the tiles that a long side spans.
        let exact = [1.0 / 2.0, 1.0 / 4.0, 3.0 / 4.0, 1.0 / 6.0, 5.0 / 6.0]
            .into_iter()
            .find(|exact| (middle - exact).abs() < 0.01);
        let point = self.side.point(exact.unwrap_or(middle), 0.0);
        let channel = |index: usize| median(surface.iter().map(|sample| sample.spot.color.0[index].into()));
        let outward = snapped(outward);
        RoadEnd {
            at: DVec3::new(point.x, height, point.y),
            outward: DVec3::new(outward.x, 0.0, outward.y),
            width: share_of_side * self.side.length(),
            color: Color(std::array::from_fn(|index| channel(index).unwrap_or_default() as u8)),
        }
    }
}

/// A direction that only rounding keeps from a multiple of 15°, made exact so that turns add up.
fn snapped(direction: DVec2) -> DVec2 {
    let degrees = direction.to_angle().to_degrees();
    let exact = (degrees / 15.0).round() * 15.0;
    if (degrees - exact).abs() < 0.5 { DVec2::from_angle(exact.to_radians()) } else { direction }
}

pub(super) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}
