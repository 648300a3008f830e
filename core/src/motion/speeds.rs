//! A speed that is given at some distances, and changes evenly with distance between them.

/// From one point to the next. The last has no slope and no end.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Piece {
    time: f64,
    distance: f64,
    speed: f64,
    /// The speed gained with each metre.
    slope: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct SpeedCurve(Vec<Piece>);

impl SpeedCurve {
    /// The points are in order, from distance 0 on, and their speeds are above 0. `None` without any.
    pub fn new(points: &[(f64, f64)]) -> Option<Self> {
        let mut last = Piece { time: 0.0, distance: 0.0, speed: points.first()?.1, slope: 0.0 };
        let mut pieces = Vec::new();
        for &(distance, speed) in points {
            let mut time = last.time;
            if distance > last.distance + super::TOUCH {
                last.slope = (speed - last.speed) / (distance - last.distance);
                time = last.time_at(distance);
                pieces.push(last);
            }
            last = Piece { time, distance, speed, slope: 0.0 };
        }
        pieces.push(last);
        Some(Self(pieces))
    }

    pub fn distance_at(&self, time: f64) -> f64 {
        let piece = self.last_where(|piece| piece.time <= time);
        let elapsed = time - piece.time;
        let is_level = piece.slope == 0.0 || elapsed < 0.0;
        piece.distance + piece.speed * if is_level { elapsed } else { libm::expm1(piece.slope * elapsed) / piece.slope }
    }

    pub fn time_at(&self, distance: f64) -> f64 {
        self.last_where(|piece| piece.distance <= distance).time_at(distance.max(0.0))
    }

    pub fn speed_at(&self, distance: f64) -> f64 {
        let piece = self.last_where(|piece| piece.distance <= distance);
        piece.speed + piece.slope * (distance - piece.distance).max(0.0)
    }

    fn last_where(&self, has_begun: impl FnMut(&Piece) -> bool) -> Piece {
        self.0[self.0.partition_point(has_begun).saturating_sub(1)]
    }
}

impl Piece {
    fn time_at(self, distance: f64) -> f64 {
        let level = (distance - self.distance) / self.speed;
        self.time + if self.slope == 0.0 { level } else { libm::log1p(self.slope * level) / self.slope }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_speed_is_linear_in_distance_between_points_and_level_beyond() {
        let curve = SpeedCurve::new(&[(100.0, 10.0), (300.0, 30.0), (400.0, 20.0)]).unwrap();
        assert_eq!([0.0, 100.0, 200.0, 350.0, 900.0].map(|at| curve.speed_at(at)), [10.0, 10.0, 20.0, 25.0, 20.0]);
        let summed: f64 = (0..50_000).map(|step| 0.01 / curve.speed_at((f64::from(step) + 0.5) * 0.01)).sum();
        assert!((curve.time_at(500.0) - summed).abs() < 1e-6);
        for distance in [0.0, 50.0, 250.0, 390.0, 5_000.0] {
            assert!((curve.distance_at(curve.time_at(distance)) - distance).abs() < 1e-9);
        }
    }

    #[test]
    fn two_points_at_one_distance_change_the_speed_at_once() {
        let curve = SpeedCurve::new(&[(100.0, 10.0), (100.0, 20.0)]).unwrap();
        assert_eq!((curve.time_at(100.0), curve.time_at(200.0)), (10.0, 15.0));
    }
}
