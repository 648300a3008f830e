//! The proof in the 3D view: the route, and what closes a place.

use chunkwright_core::analysis::{Cause, Obstacle};
use chunkwright_core::motion::Move;
use chunkwright_core::track::Track;
use egui::{Color32, Stroke};
use glam::{DVec3, dvec3};

use crate::play::Proof;
use crate::scene::{Depth, DrawList, Viewport, hit_corners, scaled};
use crate::theme;
use crate::views::fairness::verdict_name;
use crate::widgets::{self, Pill};

/// The colour of each verdict in a scene, whatever the theme. That of fair is the route's.
const VERDICTS: [Color32; 4] = [
    Color32::from_rgb(0x1f, 0xc8, 0xff),
    Color32::from_rgb(0xff, 0xd0, 0x40),
    Color32::LIGHT_GRAY,
    Color32::from_rgb(0xff, 0x5c, 0x7a),
];

pub fn on_path(track: &Track, left_up_along: DVec3) -> DVec3 {
    track.pose_at(left_up_along.z).transform_point(left_up_along.with_z(0.0))
}

/// How far ahead the track can be seen.
fn sight(track: &Track) -> f64 {
    let end = track.way().last().map_or(0.0, |(chunk, _)| chunk.end());
    end.min(track.distance() + track.look_at(track.distance()).view_distance)
}

/// A line under the runner's feet, wide where it slides.
pub fn route(list: &mut DrawList, track: &Track, proof: &Proof) {
    let motion = track.registry().motion();
    for pair in proof.trail.legs(motion, track.distance()..sight(track)).flat_map(|leg| leg.windows(2)) {
        let [from, to] =
            [pair[0], pair[1]].map(|player| on_path(track, player.position(motion, 0.0) + DVec3::Y * 0.06));
        let width = if pair[0].current_move() == Some(Move::Slide) { 7.0 } else { 2.5 };
        list.line(from, to, Stroke::new(width, VERDICTS[0]), Depth::Tested);
    }
}

/// Boxes the culprits of each flaw in sight, and names the nearest.
pub fn flaws(viewport: &Viewport, list: &mut DrawList, track: &Track, proof: &Proof) {
    let (runner, sight) = (track.registry().motion().runner(), sight(track));
    let in_sight = proof.flaws_from(track.distance() - 5.0).iter().take_while(|flaw| flaw.stretch.from < sight);
    for (index, flaw) in in_sight.enumerate() {
        let color = VERDICTS[flaw.stretch.verdict as usize];
        flaw.causes().for_each(|culprit| highlight(list, track, culprit, color));
        let above = on_path(track, dvec3(runner.track_width() / 2.0, runner.height / 2.0, flaw.stretch.from));
        if let Some(at) = viewport.view.project(above).filter(|_| index == 0) {
            let text =
                format!("{} at {}", verdict_name(flaw.stretch.verdict), widgets::distance_text(flaw.stretch.from));
            let mut pill = Pill::new(viewport.painter(), at, text);
            pill.rect = pill.rect.translate(egui::vec2(-pill.rect.width() / 2.0 - theme::GAP, 0.0));
            pill.paint(viewport.painter(), color);
        }
    }
}

/// Shows a prop's hit box, or the floor that a gap lacks.
pub fn highlight(list: &mut DrawList, track: &Track, obstacle: &Obstacle, color: Color32) {
    let (registry, stroke, fill) = (track.registry(), Stroke::new(2.0, color), color.gamma_multiply(0.35));
    let (hazard, runner) = (obstacle.hazard, registry.motion().runner());
    if let Cause::Prop(spawn) = obstacle.cause {
        let live = track.way().find(|(chunk, _)| chunk.index() == obstacle.index);
        let moved = live.and_then(|(chunk, _)| track.prop_pose(chunk, &spawn, track.distance()));
        let world_from_prop = obstacle.world_from_chunk * moved.unwrap_or(spawn.chunk_from_prop);
        let corners = hit_corners(registry.prop(spawn.prop), scaled(world_from_prop, spawn.scale));
        list.faces(corners, fill, Depth::Tested);
        return list.edges(corners, stroke, Depth::Tested);
    }
    for lane in (0..runner.lanes).filter(|&lane| hazard.covers(lane)) {
        let edge = |side: f64| {
            let left = runner.lane_offset(lane) + side * runner.lane_width / 2.0;
            let along = move |step: u8| hazard.from + (hazard.to - hazard.from) * f64::from(step) / 8.0;
            (0..=8).map(move |step| on_path(track, dvec3(left, 0.03, along(step))))
        };
        list.outline(&edge(1.0).chain(edge(-1.0).rev()).collect::<Vec<_>>(), stroke, Depth::OnTop);
    }
}
