//! Lays a pattern's spawn points along a chunk's path, and mirrors them all.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec2, DVec3};

use super::expand::{frame_beside, variant_of};
use super::sweep::sweep;
use super::{Expanded, Form, PlacedPart, PlacedPoint};
use crate::math::{Pose, tidy_vector};
use crate::path::CentreLine;
use crate::project::{Chunk, Color, Gap, Part, Profile, Runner, Shape, SpawnPoint};

/// How far above the path a pit is drawn, and in which colour.
const PIT_LIFT: f64 = 0.04;
const PIT: Color = Color::rgb(12, 12, 18);

impl Expanded {
    /// Adds the pattern's own points and groups, each at its `at` to the left of, above and along the line.
    pub(crate) fn lay(&mut self, pattern: &Chunk, line: &CentreLine, runner: &Runner) {
        let first_group = self.groups.len();
        self.groups.extend(pattern.pick_one.values().cloned());
        self.points.extend(pattern.spawn_points.iter().map(|point| {
            let at = point.off_centre(runner);
            PlacedPoint {
                point: SpawnPoint { on_path: true, ..point.clone() },
                chunk_from_prop: pose_beside(line, at, point),
                beside: (0, at),
                axes: DMat3::IDENTITY,
                variant: variant_of(pattern, point, first_group),
                nested_in: None,
            }
        }));
    }

    /// Moves each point to the other side of the line that it is beside, and turns it the other way.
    pub(crate) fn mirror<'a>(&mut self, line_to: impl Fn(usize) -> &'a CentreLine) {
        for PlacedPoint { point, chunk_from_prop, beside: (exit, at), .. } in &mut self.points {
            (at.x, point.yaw, point.roll) = (-at.x, -point.yaw, -point.roll);
            *chunk_from_prop = pose_beside(line_to(*exit), *at, point);
        }
    }
}

fn pose_beside(line: &CentreLine, at: DVec3, point: &SpawnPoint) -> Pose {
    Pose::new(tidy_vector(line.place(at)), frame_beside(line, at.z).rotation * point.rotation())
}

/// Dark patches on the lanes of a gap, for a floor that has no hole there.
pub(crate) fn pit(gap: &Gap, line: &CentreLine, runner: &Runner) -> impl Iterator<Item = PlacedPart> {
    let lanes =
        (0..runner.lanes).filter(|lane| gap.from < gap.to && (gap.lanes.is_empty() || gap.lanes.contains(lane)));
    lanes.map(move |lane| {
        let edge = |side: f64| DVec2::new(runner.lane_offset(lane) + side * runner.lane_width / 2.0, PIT_LIFT);
        let profile = Profile::Points { points: vec![edge(-1.0), edge(1.0)], closed: false, smooth: false };
        let part = Part::new(Shape::Sweep { profile: profile.clone(), exit: 0, from: gap.from, to: Some(gap.to) });
        PlacedPart {
            name: String::new(),
            is_sprite: false,
            material: Default::default(),
            animation: Default::default(),
            form: Form::Swept(Arc::new(sweep(&part, &profile, line, gap.from, gap.to))),
            transform: DAffine3::IDENTITY,
            color: PIT,
            texture: None,
            repeats: DVec3::ONE,
            lit: false,
            solid: false,
            source: 0,
        }
    })
}
