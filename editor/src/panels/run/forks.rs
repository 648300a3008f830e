//! Choosing the way at forks.

use chunkwright_core::track::Bearing;
use chunkwright_core::track::Track;
use egui::{Align2, Rect, Stroke, Ui};

use crate::play::Preview;
use crate::scene::{Depth, DrawList};
use crate::workbench::{Command, Workbench};
use crate::{theme, widgets};

const TURNS: [(Command, Bearing); 3] =
    [(Command::ForkLeft, Bearing::Left), (Command::ForkAhead, Bearing::Ahead), (Command::ForkRight, Bearing::Right)];

/// The exit of the next fork that a command means.
pub fn exit_for(command: Command, preview: &Preview) -> Option<usize> {
    let (_, turn) = TURNS.into_iter().find(|(own, _)| *own == command)?;
    turn.exit(preview.track()?.next_fork()?.0)
}

/// Marks the way that will be taken through the next fork.
pub fn way(ui: &Ui, list: &mut DrawList, track: &Track) {
    let Some((fork, line)) = track.next_fork().and_then(|(fork, exit)| Some((fork, fork.centre_line(exit)?))) else {
        return;
    };
    let world = |along: f64| fork.world_from_chunk().transform_point(line.place(glam::dvec3(0.0, 0.1, along)));
    let way = line.divide(0.0, line.length(), 6.0).into_iter().map(world);
    list.polyline(way, Stroke::new(4.0, theme::palette(ui).accent), Depth::Tested);
}

/// A button for each way through the next fork.
pub fn buttons(ui: &Ui, Workbench { preview, commands, .. }: &mut Workbench, picture: Rect) {
    let Some((fork, taken)) = preview.track().and_then(Track::next_fork) else { return };
    let exits = TURNS.map(|(_, turn)| turn.exit(fork));
    let caption = match fork.start() - preview.distance {
        ahead if ahead >= 1.0 => format!("Fork in {}", widgets::distance_text(ahead.round())),
        _ => "At the fork".to_owned(),
    };
    widgets::floating(ui, picture, Align2::CENTER_BOTTOM, |ui| {
        ui.horizontal(|ui| {
            ui.add_sized([96.0, theme::ROW_HEIGHT], egui::Label::new(caption));
            for ((command, turn), exit) in TURNS.into_iter().zip(exits) {
                let is_another_way = exit.is_some() && exits.iter().filter(|other| **other == exit).count() == 1;
                if turn != Bearing::Ahead || is_another_way {
                    let (icon, tip) = (command.icon(), command.tooltip(ui.ctx()));
                    commands.control(ui, command, |ui| widgets::icon_toggle(ui, icon, &tip, exit == Some(taken)));
                }
            }
            commands.icon_button(ui, Command::ForgetChoices);
        });
    });
}
