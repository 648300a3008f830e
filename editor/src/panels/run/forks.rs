//! Choosing the way at forks.

use chunkwright_core::track::LiveChunk;
use egui::{Align2, Stroke, Ui};

use super::layer::{Layer, Stage};
use crate::scene::Depth;
use crate::theme;
use crate::widgets;
use crate::workbench::{Command, CommandState, Workbench};

const TURNS: [Command; 3] = [Command::ForkLeft, Command::ForkAhead, Command::ForkRight];

pub struct Forks;

/// The next fork and the exit that will be taken.
fn next_fork(workbench: &Workbench) -> Option<(LiveChunk<'_>, usize)> {
    workbench.preview.track()?.next_fork()
}

/// The exit that a turn means: the leftmost, the straightest, or the rightmost. No exit of a T is the straightest.
pub fn exit_for(turn: Command, fork: LiveChunk) -> Option<usize> {
    let entry_from_world = fork.world_from_entry().inverse();
    let bearing = |exit: usize| {
        let pose = entry_from_world * fork.world_from_exit(exit).unwrap_or(fork.world_from_entry());
        let beyond = pose.position + pose.forward() * fork.length();
        beyond.x.atan2(beyond.z)
    };
    let cost = |exit: &usize| match turn {
        Command::ForkLeft => -bearing(*exit),
        Command::ForkRight => bearing(*exit),
        _ => bearing(*exit).abs(),
    };
    let best = (0..fork.exits()).min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
    let is_its_mirror_image = |exit: usize| bearing(best).abs() > 1e-3 && (bearing(exit) + bearing(best)).abs() < 1e-3;
    (turn != Command::ForkAhead || !(0..fork.exits()).any(is_its_mirror_image)).then_some(best)
}

impl Layer for Forks {
    fn draw(&mut self, ui: &mut Ui, workbench: &mut Workbench, stage: &mut Stage) {
        let Some((fork, taken)) = next_fork(workbench) else { return };
        if let Some(line) = fork.centre_line(taken) {
            let world = |along: f64| fork.world_from_chunk().transform_point(line.place(glam::dvec3(0.0, 0.1, along)));
            let way = line.divide(0.0, line.length(), 6.0).into_iter().map(world);
            stage.list.polyline(way, Stroke::new(4.0, theme::palette(ui).accent), Depth::Tested);
        }
        let exits = TURNS.map(|turn| exit_for(turn, fork));
        let caption = match fork.start() - workbench.preview.distance {
            ahead if ahead >= 1.0 => format!("Fork in {}", widgets::distance_text(ahead.round())),
            _ => "At the fork".to_owned(),
        };
        widgets::floating(ui, stage.viewport.view.rect, Align2::CENTER_BOTTOM, |ui| {
            ui.horizontal(|ui| {
                ui.add_sized([96.0, theme::ROW_HEIGHT], egui::Label::new(caption));
                for (turn, exit) in TURNS.into_iter().zip(exits) {
                    let is_another_way = exit.is_some() && exits.iter().filter(|other| **other == exit).count() == 1;
                    if turn != Command::ForkAhead || is_another_way {
                        let tip = turn.tooltip(ui.ctx());
                        workbench
                            .commands
                            .control(ui, turn, |ui| widgets::icon_toggle(ui, turn.icon(), &tip, exit == Some(taken)));
                    }
                }
                workbench.commands.icon_button(ui, Command::ForgetChoices);
            });
        });
    }

    fn state(&self, command: Command, workbench: &Workbench) -> Option<CommandState> {
        match command {
            Command::ForgetChoices => Some(CommandState::enabled_if(!workbench.preview.choices().is_empty())),
            _ => TURNS.contains(&command).then(|| {
                CommandState::enabled_if(next_fork(workbench).and_then(|(fork, _)| exit_for(command, fork)).is_some())
            }),
        }
    }

    fn execute(&mut self, command: Command, workbench: &mut Workbench) {
        if command == Command::ForgetChoices {
            workbench.preview.forget_choices();
        } else if let Some(exit) = next_fork(workbench).and_then(|(fork, _)| exit_for(command, fork)) {
            workbench.preview.choose(exit);
        }
    }
}
