//! The straight sides of a piece seen from above: where it can lie against another.

use chunkwright_core::hull::convex_hull;
use glam::DVec2;

/// No tile has more; a round thing may.
const MOST_SIDES: usize = 24;

/// One side, as (x, z).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Side {
    pub from: DVec2,
    pub to: DVec2,
    /// Whether it runs from corner to corner, and is not one facet of a curve.
    pub is_cut: bool,
}

impl Side {
    pub fn length(&self) -> f64 {
        self.from.distance(self.to)
    }

    pub fn along(&self) -> DVec2 {
        (self.to - self.from).normalize_or_zero()
    }

    pub fn outward(&self) -> DVec2 {
        -self.along().perp()
    }

    /// The point at that share of its length, moved inward by `depth`.
    pub fn point(&self, share: f64, depth: f64) -> DVec2 {
        self.from.lerp(self.to, share) - self.outward() * depth
    }

    fn turn_to(&self, next: &Self) -> f64 {
        self.along().angle_to(next.along()).to_degrees().rem_euclid(360.0)
    }
}

/// The sides of the convex shape around the points, without those that only round a corner off.
pub(super) fn sides(points: impl Iterator<Item = DVec2>, size: f64) -> Vec<Side> {
    let mut corners = convex_hull(points.collect());
    drop_flat_corners(&mut corners, 0.002 * size);
    let ends = corners.iter().zip(corners.iter().cycle().skip(1));
    let all = ends.map(|(&from, &to)| Side { from, to, is_cut: false });
    let long: Vec<Side> = all.filter(|side| side.length() >= 0.06 * size).collect();
    let longest = long.iter().map(Side::length).fold(0.0, f64::max);
    let is_sharp = |[before, side, after]: &[Side; 3]| before.turn_to(side) + side.turn_to(after) > 100.0;
    let curves = |a: &Side, b: &Side| a.turn_to(b) < 35.0 && (0.5..2.0).contains(&(a.length() / b.length()));
    let main = with_neighbours(&long).filter(|three| three[1].length() > 0.3 * longest || is_sharp(three));
    let main: Vec<Side> = main
        .map(|[before, side, after]| Side { is_cut: !curves(&before, &side) && !curves(&side, &after), ..side })
        .collect();
    let mut sides: Vec<Side> =
        with_neighbours(&main).map(|three| Side { is_cut: three[1].is_cut && is_sharp(&three), ..three[1] }).collect();
    if sides.len() > MOST_SIDES {
        sides.sort_by(|a, b| b.length().total_cmp(&a.length()));
        sides.truncate(MOST_SIDES);
    }
    sides
}

fn with_neighbours(sides: &[Side]) -> impl Iterator<Item = [Side; 3]> {
    (0..sides.len()).map(|at| [at + sides.len() - 1, at, at + 1].map(|index| sides[index % sides.len()]))
}

/// Drops corners that an exporter's rounding left on a straight side.
fn drop_flat_corners(corners: &mut Vec<DVec2>, tolerance: f64) {
    for at in (0..corners.len()).rev() {
        let count = corners.len();
        let (before, after) = (corners[(at + count - 1) % count], corners[(at + 1) % count]);
        if count > 3 && (after - before).normalize_or_zero().perp_dot(corners[at] - before).abs() < tolerance {
            corners.remove(at);
        }
    }
}
