//! Convex outlines in a plane.

use glam::DVec2;

/// The corners of the convex shape around the points, anticlockwise.
pub fn convex_hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_unstable_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut hull: Vec<DVec2> = Vec::new();
    for _ in ["lower", "upper"] {
        let floor = hull.len();
        for &point in &points {
            while let [.., before, last] = hull[floor..]
                && (last - before).perp_dot(point - before) <= 1e-12
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

/// Each corner with the next.
pub(crate) fn edges<T: Copy>(hull: &[T]) -> impl Iterator<Item = (T, T)> {
    hull.iter().copied().zip(hull.iter().copied().cycle().skip(1))
}

pub(crate) fn area(hull: &[DVec2]) -> f64 {
    edges(hull).map(|(a, b)| (a - hull[0]).perp_dot(b - hull[0])).sum::<f64>() / 2.0
}

/// Whether the point is inside, or outside by at most `slack`.
pub(crate) fn contains(hull: &[DVec2], point: DVec2, slack: f64) -> bool {
    let inside = |(a, b): (DVec2, DVec2)| {
        let side = (b - a).perp_dot(point - a);
        side >= 0.0 || side * side <= slack * slack * a.distance_squared(b)
    };
    hull.len() >= 3 && edges(hull).all(inside)
}

/// The part of a convex polygon where `depth` is not negative. `between` gives the corner at a share of an edge.
pub(crate) fn clipped<T: Copy>(polygon: &[T], depth: impl Fn(&T) -> f64, between: fn(T, T, f64) -> T) -> Vec<T> {
    let mut kept = Vec::new();
    for (corner, next) in edges(polygon) {
        let (here, there) = (depth(&corner), depth(&next));
        kept.extend((here >= 0.0).then_some(corner));
        kept.extend(((here < 0.0) != (there < 0.0)).then(|| between(corner, next, here / (here - there))));
    }
    kept
}

/// An outline of at most `corners` corners (8 or more) around this one, grown as little as may be.
pub(crate) fn simplified(mut hull: Vec<DVec2>, corners: usize) -> Vec<DVec2> {
    const EXACT_UP_TO: usize = 256;
    if hull.len() > EXACT_UP_TO {
        hull = circumscribed(&hull, EXACT_UP_TO / 2);
    }
    while hull.len() > corners {
        let at = |index: usize| hull[index % hull.len()];
        // An edge goes by extending its two neighbours until they meet.
        let removals = (0..hull.len()).filter_map(|index| {
            let (before, from, to, after) = (at(index), at(index + 1), at(index + 2), at(index + 3));
            let turn = (from - before).perp_dot(after - to);
            let apex = from + (from - before) * ((to - from).perp_dot(after - to) / turn);
            (turn > 0.0).then(|| ((apex - from).perp_dot(to - from).abs(), (index + 1) % hull.len(), apex))
        });
        let Some((_, index, apex)) = removals.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        hull[index] = apex;
        hull.remove((index + 1) % hull.len());
    }
    hull
}

/// The outline whose sides touch this one from so many evenly spread directions.
fn circumscribed(hull: &[DVec2], sides: usize) -> Vec<DVec2> {
    let side = |index: usize| {
        let (sin, cos) = crate::math::sin_cos(360.0 * index as f64 / sides as f64);
        let normal = DVec2::new(cos, sin);
        (normal, hull.iter().map(|point| point.dot(normal)).fold(f64::MIN, f64::max))
    };
    let corner = |index: usize| {
        let ((one, reach_one), (other, reach_other)) = (side(index), side(index + 1));
        (one.perp() * reach_other - other.perp() * reach_one) / one.perp_dot(other)
    };
    convex_hull((0..sides).map(corner).collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn clipping_keeps_the_side_with_depth() {
        let square = [(0.0, 0.0), (2.0, 0.0), (2.0, 2.0), (0.0, 2.0)].map(DVec2::from);
        let areas = [-1.0, 1.0, 3.0, 5.0].map(|sum| clipped(&square, |at| sum - at.x - at.y, DVec2::lerp));
        assert_eq!(areas.map(|polygon| area(&polygon)), [0.0, 0.5, 3.5, 4.0]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_simplified_hull_holds_every_point_and_little_more(count in 9..700_u32, stretch in 1.0..4.0_f64) {
            let around = |index: u32| DVec2::from_angle(f64::from(index) / f64::from(count) * std::f64::consts::TAU);
            let points: Vec<DVec2> = (0..count).map(|index| around(index) * DVec2::new(stretch, 1.0) + 7.0).collect();
            let hull = simplified(convex_hull(points.clone()), 16);
            prop_assert!(hull.len() <= 16);
            prop_assert!(points.iter().all(|&point| contains(&hull, point, 1e-9)));
            prop_assert!(area(&hull) < 1.03 * std::f64::consts::PI * stretch);
        }
    }
}
