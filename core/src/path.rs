//! The centre line of a chunk: the path along which distance is measured.

use glam::{DQuat, DVec3};

use crate::math::{Angles, Pose, about, degrees_between};

/// How many pieces a curve is measured in.
const PIECES: usize = 64;
/// Directions closer than this many degrees count as equal, so typed, rounded anchors give an arc.
const TANGENT: f64 = 0.02;

/// The path from an entry to an exit.
///
/// It is straight where both lie on one line, a circular arc where one is tangent to both, and
/// otherwise a cubic Hermite curve with tangents as long as the chord. An assembly's is several of those.
#[derive(Clone, Debug, PartialEq)]
pub struct CentreLine {
    entry: Pose,
    exit: Pose,
    curve: Curve,
    length: f64,
    /// Evenly spaced in the curve's parameter. A straight line has two.
    stations: Vec<Station>,
    /// The degrees of roll, spread along the line, that bring the carried frame onto the exit's.
    twist: f64,
    /// The lines that an assembly's consists of, each with where it starts. Else empty.
    legs: Vec<(f64, Self)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Curve {
    Straight,
    Arc { axis: DVec3, degrees: f64, centre: DVec3 },
    Hermite,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Station {
    along: f64,
    position: DVec3,
    /// The frame before the twist is added.
    carried: DQuat,
}

impl CentreLine {
    /// The line between two anchors, given in one space.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn new(entry: Pose, exit: Pose) -> Self {
        let curve = Curve::fit(entry, exit);
        let mut line = Self { entry, exit, curve, length: 0.0, stations: vec![], twist: 0.0, legs: vec![] };
        line.measure();
        line
    }

    /// The line between two anchors that follows those lines, which join end to end.
    pub(crate) fn chain(entry: Pose, exit: Pose, legs: Vec<Self>) -> Self {
        let mut line = Self::new(entry, exit);
        if line.is_straight() && legs.iter().all(Self::is_straight) {
            return line;
        }
        (line.length, line.stations) = (0.0, Vec::new());
        for leg in legs {
            let start = line.length;
            line.stations.extend(leg.stations.iter().map(|&own| Station { along: start + own.along, ..own }));
            line.length += leg.length;
            line.legs.push((start, leg));
        }
        line
    }

    /// The entry and the exit of each line that it consists of.
    pub(crate) fn leg_ends(&self) -> impl Iterator<Item = [Pose; 2]> {
        let whole = self.legs.is_empty().then_some(self);
        whole.into_iter().chain(self.legs.iter().map(|(_, leg)| leg)).map(|leg| [leg.entry, leg.exit])
    }

    /// The length in metres.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// Whether it neither bends nor twists.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn is_straight(&self) -> bool {
        self.curve == Curve::Straight && self.twist.abs() < 1e-9 && self.legs.is_empty()
    }

    /// The path's frame so many metres from the entry. Beyond its ends the line goes straight on.
    pub fn pose_at(&self, along: f64) -> Pose {
        if along <= 0.0 || along.is_nan() {
            return Pose::new(self.entry.transform_point(DVec3::Z * along), self.entry.rotation);
        }
        if along >= self.length {
            return Pose::new(self.exit.transform_point(DVec3::Z * (along - self.length)), self.exit.rotation);
        }
        if let Some((start, leg)) = self.legs[..self.legs.partition_point(|(start, _)| *start <= along)].last() {
            return leg.pose_at(along - start);
        }
        let pieces = self.stations.len() - 1;
        let piece = self.stations.partition_point(|station| station.along <= along).clamp(1, pieces) - 1;
        let (before, after) = (self.stations[piece], self.stations[piece + 1]);
        let share = (along - before.along) / (after.along - before.along);
        let parameter = (piece as f64 + share) / pieces as f64;
        let carried = turned_to(before.carried.lerp(after.carried, share), self.velocity(parameter));
        Pose::new(self.position(parameter), carried * about(DVec3::Z, self.twist * along / self.length))
    }

    /// The point that is so many metres to the left of, above and along the line.
    pub fn place(&self, left_up_along: DVec3) -> DVec3 {
        self.pose_at(left_up_along.z).transform_point(left_up_along.with_z(0.0))
    }

    /// A pose beside the line, moved so many metres to the left, up and along. It turns with the line.
    pub fn moved(&self, pose: Pose, offset: DVec3) -> Pose {
        let along = self.locate(pose.position).z;
        pose.carried(self.pose_at(along), self.pose_at(along + offset.z), offset)
    }

    /// The inverse of [`place`](Self::place), measured from the nearest point of the line.
    pub fn locate(&self, point: DVec3) -> DVec3 {
        let nearest = self.stations.windows(2).map(|pair| {
            let chord = pair[1].position - pair[0].position;
            let share = ((point - pair[0].position).dot(chord) / chord.length_squared().max(1e-30)).clamp(0.0, 1.0);
            let away = point.distance_squared(pair[0].position + chord * share);
            (away, pair[0].along + (pair[1].along - pair[0].along) * share)
        });
        let mut along = nearest.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, along)| along);
        let beside = |along: f64| self.pose_at(along).inverse().transform_point(point);
        let mut offset = beside(along);
        // Secant steps towards the frame that has the point exactly beside it.
        let mut step = offset.z;
        for _ in 0..8 {
            if offset.z.abs() < 1e-10 {
                break;
            }
            let next = beside(along + step);
            let slope = (offset.z - next.z) / step;
            if next.z.abs() < offset.z.abs() {
                (along, offset) = (along + step, next);
            }
            if slope < 1e-3 {
                break;
            }
            step = offset.z / slope;
        }
        offset.with_z(along)
    }

    /// Distances from `from` to `to`, both included, between which the frame turns by about
    /// `degrees` at most.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn divide(&self, from: f64, to: f64, degrees: f64) -> Vec<f64> {
        let mut cuts = vec![from];
        if !self.legs.is_empty() {
            let of_leg = |(start, leg): &(f64, Self)| -> Vec<f64> {
                leg.divide(0.0, leg.length, degrees).into_iter().map(|along| start + along).collect()
            };
            cuts.extend(self.legs.iter().flat_map(of_leg).filter(|&along| from + 1e-6 < along && along < to - 1e-6));
            cuts.dedup_by(|next, kept| *next - *kept < 1e-6);
        } else if !self.is_straight() {
            let (mut turned, mut previous) = (0.0, self.pose_at(from));
            let step = (to - from) / (2 * PIECES) as f64;
            for along in (1..2 * PIECES).map(|index| from + step * index as f64) {
                let pose = self.pose_at(along);
                turned +=
                    degrees_between(previous.forward(), pose.forward()).max(degrees_between(previous.up(), pose.up()));
                previous = pose;
                if turned >= degrees - 1e-6 {
                    cuts.push(along);
                    turned = 0.0;
                }
            }
        }
        cuts.push(to);
        cuts
    }

    fn measure(&mut self) {
        let pieces = if self.curve == Curve::Straight { 1 } else { PIECES };
        let parameter = |index: usize| index as f64 / pieces as f64;
        // Yaw keeps a road level where it both turns and climbs, but is undefined near the vertical.
        let is_steep = |index| self.velocity(parameter(index)).normalize_or_zero().y.abs() > 0.95;
        let keeps_level = !(0..=pieces).any(is_steep);
        let start = Angles::from_rotation(self.entry.rotation);
        let mut station = Station { along: 0.0, position: self.entry.position, carried: self.entry.rotation };
        let mut stations = vec![station];
        for index in 1..=pieces {
            let velocity = self.velocity(parameter(index));
            station.along += self.length_between(parameter(index - 1), parameter(index));
            station.position = self.position(parameter(index));
            station.carried = if keeps_level && self.curve != Curve::Straight && velocity.length() > 1e-9 {
                let yaw = libm::atan2(velocity.x, velocity.z).to_degrees();
                let pitch = libm::atan2(velocity.y, libm::hypot(velocity.x, velocity.z)).to_degrees();
                Angles { yaw, pitch, roll: start.roll }.rotation()
            } else {
                turned_to(station.carried, velocity)
            };
            stations.push(station);
        }
        let left = station.carried.conjugate() * self.exit.left();
        self.twist = libm::atan2(left.y, left.x).to_degrees();
        self.length = station.along;
        self.stations = stations;
    }

    fn length_between(&self, from: f64, to: f64) -> f64 {
        let (middle, half) = ((from + to) / 2.0, (to - from) / 2.0);
        let speed = |offset: f64| self.velocity(middle + half * offset).length();
        if self.curve == Curve::Hermite {
            // Three-point Gauss–Legendre quadrature.
            let node = 0.6_f64.sqrt();
            half * (5.0 * speed(-node) + 8.0 * speed(0.0) + 5.0 * speed(node)) / 9.0
        } else {
            speed(0.0) * (to - from)
        }
    }

    fn position(&self, t: f64) -> DVec3 {
        let (start, chord) = (self.entry.position, self.exit.position - self.entry.position);
        match self.curve {
            Curve::Straight => start + chord * t,
            Curve::Arc { axis, degrees, centre } => centre + about(axis, degrees * t) * (start - centre),
            Curve::Hermite => {
                let tangents = self.entry.forward() * (1.0 - t) - self.exit.forward() * t;
                start + chord * (t * t * (3.0 - 2.0 * t)) + tangents * (chord.length() * t * (1.0 - t))
            }
        }
    }

    fn velocity(&self, t: f64) -> DVec3 {
        let chord = self.exit.position - self.entry.position;
        match self.curve {
            Curve::Straight => chord,
            Curve::Arc { axis, degrees, centre } => axis.cross(self.position(t) - centre) * degrees.to_radians(),
            Curve::Hermite => {
                let tangents =
                    self.entry.forward() * ((1.0 - t) * (1.0 - 3.0 * t)) + self.exit.forward() * (t * (3.0 * t - 2.0));
                chord * (6.0 * t * (1.0 - t)) + tangents * chord.length()
            }
        }
    }
}

impl Curve {
    fn fit(entry: Pose, exit: Pose) -> Self {
        let chord = exit.position - entry.position;
        let Some(direction) = chord.try_normalize() else { return Self::Straight };
        let (leaving, arriving) = (entry.forward(), exit.forward());
        let half_turn = degrees_between(leaving, direction);
        if half_turn < 1e-4 && degrees_between(arriving, direction) < 1e-4 {
            return Self::Straight;
        }
        // An arc arrives along the mirror image, about its chord, of the way that it left.
        let mirrored = direction * (2.0 * leaving.dot(direction)) - leaving;
        if !(TANGENT..179.0).contains(&half_turn) || degrees_between(mirrored, arriving) > TANGENT {
            return Self::Hermite;
        }
        let axis = leaving.cross(direction).normalize();
        let inward = axis.cross(leaving);
        let radius = chord.length_squared() / (2.0 * chord.dot(inward));
        Self::Arc { axis, degrees: 2.0 * half_turn, centre: entry.position + inward * radius }
    }
}

/// The frame turned the shortest way to face `direction`.
fn turned_to(frame: DQuat, direction: DVec3) -> DQuat {
    let Some(direction) = direction.try_normalize() else { return frame };
    let forward = frame * DVec3::Z;
    let axis = forward.cross(direction).try_normalize().unwrap_or(frame * DVec3::Y);
    (about(axis, degrees_between(forward, direction)) * frame).normalize()
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;

    fn line_to(at: [f64; 3], yaw: f64, pitch: f64, roll: f64) -> CentreLine {
        CentreLine::new(Pose::IDENTITY, Pose::new(at.into(), Angles { yaw, pitch, roll }.rotation()))
    }

    #[test]
    fn a_straight_line_is_as_long_as_its_chord() {
        assert_eq!(line_to([0.0, 0.0, 20.1], 0.0, 0.0, 0.0).length(), 20.1);
    }

    #[test]
    fn tangent_anchors_give_an_arc_of_any_angle() {
        for (at, yaw, quarters) in
            [([5.0, 0.0, 5.0], 90.0, 1.0), ([-10.0, 0.0, 0.0], 180.0, 2.0), ([5.0, 0.0, -5.0], 270.0, 3.0)]
        {
            assert!((line_to(at, yaw, 0.0, 0.0).length() - quarters * 2.5 * PI).abs() < 1e-9);
        }
        assert!((line_to([0.0, 5.0, 5.0], 0.0, 90.0, 0.0).length() - 2.5 * PI).abs() < 1e-9);
    }

    #[test]
    fn other_anchors_give_a_hermite_curve() {
        let (end, reach) = (DVec3::new(4.0, 0.0, 10.0), 116.0_f64.sqrt());
        let point =
            |t: f64| end * (3.0 * t * t - 2.0 * t * t * t) + DVec3::Z * reach * (2.0 * t * t * t - 3.0 * t * t + t);
        let chords: f64 = (0..10_000).map(|i| point(f64::from(i) / 1e4).distance(point(f64::from(i + 1) / 1e4))).sum();
        assert!((line_to(end.into(), 0.0, 0.0, 0.0).length() - chords).abs() < 1e-6);
    }

    #[test]
    fn the_frame_arrives_at_the_exit_without_a_jump() {
        for line in [line_to([8.0, 3.0, 12.0], 70.0, 10.0, 25.0), line_to([0.0, 10.0, 0.0], 180.0, 0.0, 180.0)] {
            let (near, end) = (line.pose_at(line.length() - 1e-6), line.pose_at(line.length()));
            assert!(near.position.distance(end.position) < 1e-5);
            assert!(near.up().distance(end.up()) < 1e-4);
        }
    }

    #[test]
    fn a_climbing_turn_stays_level_across() {
        let line = line_to([10.0, 4.0, 10.0], 90.0, 0.0, 0.0);
        assert!(line.pose_at(line.length() / 3.0).left().y.abs() < 1e-3);
    }

    #[test]
    fn locating_undoes_placing() {
        let line = line_to([8.0, 3.0, 12.0], 70.0, 10.0, 25.0);
        for point in [DVec3::new(1.5, 0.5, 6.0), DVec3::new(-1.5, 0.0, 0.2), DVec3::new(1.0, 1.0, -3.0)] {
            assert!(line.locate(line.place(point)).distance(point) < 1e-6);
        }
    }
}
