//! A cross-section drawn along a centre line.

use glam::{DVec2, DVec3};

use super::Mesh;
use crate::math::{Pose, sin_cos};
use crate::path::CentreLine;
use crate::project::{Part, Profile, Shape};

/// The most that the frame turns from one ring of vertices to the next.
const RING_DEGREES: f64 = 4.0;
/// A profile may reach past the centre of a bend by this share of its radius.
const FOLD: f64 = 0.02;
/// The sides of a whole pipe.
const PIPE_SIDES: usize = 32;

/// A run of points shaded as one surface, whose front is on the left as seen with X right and Y up.
type Strip = Vec<DVec2>;

/// The outline of a profile as lines of (left, up) points, before the part's transform.
pub fn cross_section(profile: &Profile) -> Vec<Vec<DVec2>> {
    let flat = |points: &[DVec2]| points.windows(2).map(<[DVec2]>::to_vec).collect::<Vec<Strip>>();
    match *profile {
        Profile::Road { width, thickness } => {
            let corners = [(-1.0, 0.0), (1.0, 0.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 0.0)];
            flat(&corners.map(|(x, y)| DVec2::new(x * width / 2.0, y * thickness)))
        }
        Profile::HalfPipe { radius, thickness } => {
            let [inside, outside] = pipe(radius, thickness, PIPE_SIDES / 2);
            let last = inside.len() - 1;
            let rims = [vec![inside[last], outside[0]], vec![outside[last], inside[0]]];
            let [far_rim, near_rim] = rims;
            vec![inside, far_rim, outside, near_rim]
        }
        Profile::Tunnel { radius, thickness } => pipe(radius, thickness, PIPE_SIDES).into(),
        Profile::Points { ref points, closed, smooth } => {
            let mut points = points.clone();
            points.dedup();
            if points.len() < 2 {
                return Vec::new();
            }
            if closed && points.first() != points.last() {
                points.push(points[0]);
            }
            if closed && points.windows(2).map(|pair| pair[0].perp_dot(pair[1])).sum::<f64>() > 0.0 {
                points.reverse();
            }
            let mut strips = if smooth { vec![points] } else { flat(&points) };
            if !closed {
                let backs: Vec<Strip> =
                    strips.iter().rev().map(|strip| strip.iter().rev().copied().collect()).collect();
                strips.extend(backs);
            }
            strips
        }
    }
}

/// The inner and the outer wall of so many sides of a pipe, centred on its lowest point.
fn pipe(radius: f64, thickness: f64, sides: usize) -> [Strip; 2] {
    let wall = |wall_radius: f64| {
        (0..=sides).map(move |side| {
            let (sin, cos) = sin_cos(360.0 * (side as f64 - sides as f64 / 2.0) / PIPE_SIDES as f64);
            DVec2::new(sin * wall_radius, radius - cos * wall_radius)
        })
    };
    [wall(radius).collect(), wall(radius + thickness).rev().collect()]
}

/// The profile's strips where the part's position, roll and scale put them.
fn placed_strips(part: &Part, profile: &Profile) -> Vec<Strip> {
    let (sin, cos) = sin_cos(part.roll);
    let scale = part.scale.truncate();
    let mut strips = cross_section(profile);
    for point in strips.iter_mut().flatten() {
        *point = DVec2::new(cos, sin).rotate(*point * scale) + part.at.truncate();
    }
    if scale.x * scale.y < 0.0 {
        strips.reverse();
        strips.iter_mut().for_each(|strip| strip.reverse());
    }
    strips
}

fn normals(strip: &[DVec2]) -> Vec<DVec2> {
    let last = strip.len() - 1;
    let is_ring = last > 1 && strip[0].abs_diff_eq(strip[last], 1e-9);
    let face = |index: usize| (strip[index + 1] - strip[index]).perp().normalize_or_zero();
    let normal = |index: usize| match index {
        _ if is_ring && (index == 0 || index == last) => face(last - 1) + face(0),
        0 => face(0),
        _ if index == last => face(last - 1),
        _ => face(index - 1) + face(index),
    };
    (0..=last).map(|index| normal(index).normalize_or(DVec2::Y)).collect()
}

/// The mesh, in the line's space, between two distances.
///
/// The end rings depend only on the profile and the frame there, and the texture repeats a whole
/// number of times along the line, so pieces with one profile join without a break.
pub(super) fn sweep(part: &Part, profile: &Profile, line: &CentreLine, from: f64, to: f64) -> Mesh {
    let mut mesh = Mesh::default();
    let strips = placed_strips(part, profile);
    let rings: Vec<(f64, Pose)> =
        line.divide(from, to, RING_DEGREES).into_iter().map(|along| (along, line.pose_at(along))).collect();
    let repeats_along = (line.length() / part.texture_size).round().max(1.0);
    for strip in &strips {
        let normals = normals(strip);
        let mut across = vec![0.0];
        for pair in strip.windows(2) {
            across.push(across[across.len() - 1] + pair[0].distance(pair[1]));
        }
        let width = across[across.len() - 1].max(1e-9);
        let repeats = width / part.texture_size;
        let repeats_across = if repeats < 0.5 { repeats } else { repeats.round() };
        for &(along, frame) in &rings {
            for ((point, normal), across) in strip.iter().zip(&normals).zip(&across) {
                let uv =
                    DVec2::new(repeats_across * (1.0 - across / width), repeats_along * (1.0 - along / line.length()));
                mesh.push_vertex(frame.transform_point(point.extend(0.0)), frame.rotation * normal.extend(0.0), uv);
            }
        }
        mesh.stitch(rings.len(), strip.len());
    }
    // An end at an anchor stays open: the next chunk continues it.
    let walls = cap_triangles(profile, &strips);
    for (is_open, along, facing) in [(from <= 0.0, from, -1.0), (to >= line.length(), to, 1.0)] {
        let frame = line.pose_at(along);
        for &[a, b, c] in walls.iter().filter(|_| !is_open) {
            for point in if (b - a).perp_dot(c - a) * facing > 0.0 { [a, b, c] } else { [a, c, b] } {
                let normal = frame.rotation * (DVec3::Z * facing);
                let index =
                    mesh.push_vertex(frame.transform_point(point.extend(0.0)), normal, point / part.texture_size);
                mesh.indices.push(index);
            }
        }
    }
    mesh
}

/// If the profile reaches past the centre of a bend, a stretch of it that runs backwards there.
pub(crate) fn fold(part: &Part, line: &CentreLine) -> Option<[DVec3; 2]> {
    let Shape::Sweep { profile, from, to, .. } = &part.shape else { return None };
    let (from, to) = (from.max(0.0), to.unwrap_or(f64::INFINITY).min(line.length()));
    if from >= to || line.is_straight() {
        return None;
    }
    let strips = placed_strips(part, profile);
    let rings: Vec<Pose> = line.divide(from, to, RING_DEGREES).into_iter().map(|along| line.pose_at(along)).collect();
    rings.windows(2).find_map(|pair| {
        let onwards = pair[1].position - pair[0].position;
        let mut edges = strips.iter().flatten().map(|at| [0, 1].map(|ring| pair[ring].transform_point(at.extend(0.0))));
        let folded = edges.find(|[near, far]| (*far - *near).dot(onwards) < -FOLD * onwards.length_squared())?;
        Some([pair[0].position, folded[0]])
    })
}

/// Triangles that fill the cut through the profile's material.
fn cap_triangles(profile: &Profile, strips: &[Strip]) -> Vec<[DVec2; 3]> {
    match profile {
        Profile::Points { closed: false, .. } => Vec::new(),
        Profile::HalfPipe { .. } | Profile::Tunnel { .. } => {
            let walls: Vec<&Strip> = strips.iter().filter(|strip| strip.len() > 2).collect();
            let pairs = walls[0].windows(2).zip(walls[1].windows(2).rev());
            pairs.flat_map(|(one, other)| [[one[0], one[1], other[0]], [one[0], other[0], other[1]]]).collect()
        }
        Profile::Road { .. } | Profile::Points { .. } => {
            let outline: Vec<DVec2> = strips.iter().flat_map(|strip| &strip[1..]).copied().collect();
            let mut corners: Vec<u32> = Vec::new();
            earcut::Earcut::new().earcut(outline.iter().map(DVec2::to_array), &[], &mut corners);
            corners.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|index| outline[index as usize])).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Angles;

    fn profiles() -> [Profile; 4] {
        let points = vec![DVec2::new(-2.0, 0.0), DVec2::new(0.0, -1.0), DVec2::new(2.0, 0.0), DVec2::new(0.0, -0.2)];
        [
            Profile::Road { width: 4.5, thickness: 0.2 },
            Profile::HalfPipe { radius: 3.0, thickness: 0.2 },
            Profile::Tunnel { radius: 3.0, thickness: 0.2 },
            Profile::Points { points, closed: true, smooth: true },
        ]
    }

    fn swept(profile: &Profile, exit: Pose, inset: f64) -> Mesh {
        let line = CentreLine::new(Pose::IDENTITY, exit);
        sweep(&Part::new(Shape::Sphere { radius: 1.0 }), profile, &line, inset, line.length() - inset)
    }

    #[test]
    fn pieces_with_one_profile_meet_vertex_for_vertex_with_equal_normals_and_texture() {
        let bend = Pose::new(DVec3::new(9.0, 3.0, 17.0), Angles { yaw: 50.0, pitch: 12.0, roll: 30.0 }.rotation());
        let straight = Pose::new(DVec3::Z * 13.0, glam::DQuat::IDENTITY);
        for profile in profiles() {
            let (before, after) = (swept(&profile, bend, 0.0), swept(&profile, straight, 0.0));
            let ring: Vec<usize> =
                (0..after.positions.len()).filter(|&index| after.positions[index].z == 0.0).collect();
            assert!(ring.len() >= 5);
            for index in ring {
                let position = bend.transform_point(after.positions[index].as_dvec3()).as_vec3();
                let normal = (bend.rotation * after.normals[index].as_dvec3()).as_vec3();
                let twin = (0..before.positions.len()).any(|other| {
                    let shift = before.uvs[other] - after.uvs[index];
                    before.positions[other].abs_diff_eq(position, 1e-4)
                        && before.normals[other].abs_diff_eq(normal, 1e-5)
                        && shift.abs_diff_eq(shift.round(), 1e-5)
                });
                assert!(twin, "{profile:?} has no twin for vertex {index}");
            }
        }
    }

    #[test]
    fn a_piece_cut_short_of_its_anchors_is_closed_and_faces_outwards() {
        let ring = std::f64::consts::PI * (3.2 * 3.2 - 9.0);
        for (profile, area) in profiles().iter().zip([0.9, ring / 2.0, ring, 1.6]) {
            let mesh = swept(profile, Pose::new(DVec3::Z * 12.0, glam::DQuat::IDENTITY), 1.0);
            let volume: f64 = mesh.triangles().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
            assert!((volume / (area * 10.0) - 1.0).abs() < 0.01, "{profile:?} encloses {volume}");
        }
    }
}
