//! A simulated death in the 3D view: the way that it took, and the window that it missed.

use chunkwright_core::track::Track;
use egui::{Align2, Color32, Label, Rect, RichText, Stroke, Ui};
use glam::{DVec3, dvec3};

use super::proof::{highlight, on_path};
use crate::play::{Ghost, Playback};
use crate::scene::{Depth, DrawList};
use crate::theme::{self, icons};
use crate::views::fairness::cause_destination;
use crate::widgets;
use crate::workbench::{Destination, Workbench, WorkspaceId};

const WINDOW: Color32 = Color32::from_rgb(0x2e, 0xe0, 0x7a);
const INPUT: Color32 = Color32::from_rgb(0xff, 0x4d, 0x5e);

pub(super) fn marks(list: &mut DrawList, track: &Track, ghost: &Ghost) {
    let motion = track.registry().motion();
    let is_live = |along: f64| track.way().next().is_some_and(|(first, _)| first.start() <= along);
    for pair in ghost.last_moments().windows(2).filter(|pair| is_live(pair[0].distance(motion))) {
        let [from, to] =
            [pair[0], pair[1]].map(|player| on_path(track, player.position(motion, 0.0) + DVec3::Y * 0.06));
        list.line(from, to, Stroke::new(2.5, Color32::WHITE), Depth::Tested);
    }
    ghost.death.obstacle.iter().for_each(|obstacle| highlight(list, track, obstacle, INPUT));
    let Some([from, to, input]) = ghost.missed().filter(|marks| is_live(marks[0])) else { return };
    let (half, level) = (motion.runner().track_width() / 2.0, ghost.pose(from).map_or(0.0, |pose| pose.level));
    let point = |side: f64, along: f64| on_path(track, dvec3(side * half, level + 0.04, along));
    let steps = (0..=12).map(|step| from + (to - from) * f64::from(step) / 12.0);
    steps
        .clone()
        .for_each(|along| list.line(point(1.0, along), point(-1.0, along), Stroke::new(1.5, WINDOW), Depth::Tested));
    let outline = steps.clone().map(|along| point(1.0, along)).chain(steps.rev().map(|along| point(-1.0, along)));
    list.outline(&outline.collect::<Vec<_>>(), Stroke::new(3.0, WINDOW), Depth::OnTop);
    list.line(point(1.0, input), point(-1.0, input), Stroke::new(4.0, INPUT), Depth::OnTop);
}

/// Says how the ghost dies, if one is being watched.
pub fn ghost_card(ui: &Ui, picture: Rect, workbench: &mut Workbench, playback: &mut Playback) {
    let (Some(ghost), Some(registry)) = (playback.ghost(&workbench.preview).cloned(), workbench.registry().cloned())
    else {
        return;
    };
    let [title, why] = ghost.words();
    let body = |ui: &mut Ui| {
        ui.set_max_width(300.0);
        ui.weak(format!("A simulated {}, at {}", ghost.name, widgets::distance_text(ghost.death.metres)));
        ui.add(Label::new(RichText::new(title).size(17.0)).wrap());
        ui.add(Label::new(why).wrap());
        ghost.death.missed.iter().for_each(|press| timing_bar(ui, press));
        ui.horizontal(|ui| {
            if widgets::primary_button(ui, icons::ICON_REPLAY, "Again", "Watch it once more").clicked() {
                playback.watch(ghost.clone(), &mut workbench.preview);
            }
            if let Some(obstacle) = &ghost.death.obstacle
                && widgets::button(ui, icons::ICON_EDIT, "Edit it", "Open what stopped it in its chunk or pattern")
                    .clicked()
            {
                workbench.go_to(cause_destination(&registry, obstacle));
            }
            if widgets::button(ui, WorkspaceId::Analysis.icon(), "Back", "Leave the ghost, and return to Analysis")
                .clicked()
            {
                playback.dismiss_ghost();
                workbench.go_to(Destination::Workspace(WorkspaceId::Analysis));
            }
        });
    };
    widgets::floating(ui, picture, Align2::RIGHT_TOP, |ui| egui::Frame::new().inner_margin(theme::GAP).show(ui, body));
}

/// The window and the input along a line of time.
fn timing_bar(ui: &mut Ui, press: &chunkwright_core::players::Press) {
    let (_, rect) = ui.allocate_space(egui::vec2(300.0, 30.0));
    let (from, to) = (press.window.start.min(press.moment) - 4.0, press.window.end.max(press.moment) + 4.0);
    let x = |tick: f64| rect.lerp_inside([((tick - from) / (to - from)) as f32, 0.0]).x;
    let (bar, font) = (rect.with_max_y(rect.top() + 16.0), egui::FontId::proportional(11.0));
    let window = bar.with_min_x(x(press.window.start)).with_max_x(x(press.window.end));
    ui.painter().rect_filled(bar, 3, theme::palette(ui).sunken);
    ui.painter().rect_filled(window, 3, WINDOW);
    ui.painter_at(window).text(window.center(), Align2::CENTER_CENTER, "window", font.clone(), theme::ON_SWATCH);
    ui.painter().vline(x(press.moment), bar.y_range(), (3.0, INPUT));
    ui.painter().text(
        egui::pos2(x(press.moment), rect.bottom()),
        Align2::CENTER_BOTTOM,
        "input",
        font,
        theme::palette(ui).weak,
    );
}
