//! The survival curve that the designer draws, and the weights that are proposed for it.

use std::sync::Arc;

use egui::{Align2, CursorIcon, FontId, Grid, Rect, Sense, Shape as Paint, Ui, Vec2, vec2};

use super::plots::Plot;
use crate::analysis::difficulty::{MOST_POINTS, Measured, Proposal, Shape, Target, WeightChange, tune};
use crate::tasks::{Job, Phase};
use crate::theme::{self, icons};
use crate::widgets::{self, Number, distance_text, number_text, percent_text};
use crate::words::band_name;
use crate::workbench::{Command, Workbench};

/// The preview lists no more changes than this for one band.
const LISTED: usize = 40;

#[derive(Default)]
pub struct Tuner {
    job: Job<Phase<Option<Proposal>>>,
    done: f64,
    proposal: Option<Arc<Proposal>>,
}

impl Tuner {
    pub fn proposal(&self) -> Option<Arc<Proposal>> {
        self.proposal.clone()
    }

    pub fn can_start(&self, workbench: &Workbench) -> bool {
        !self.job.is_running() && !workbench.is_stale() && !workbench.remembered.target.0.is_empty()
    }

    pub fn start(&mut self, workbench: &mut Workbench) {
        workbench.finish_check();
        let (Some(registry), Some((_, skill))) = (workbench.registry().cloned(), workbench.player()) else { return };
        let target = workbench.remembered.target.clone();
        if let Some(fault) = target.fault(&registry) {
            return workbench.notices.warn(format!("Nothing was tuned: {fault}"));
        }
        (self.done, self.proposal) = (0.0, None);
        self.job.start(&workbench.waker, move |progress| {
            Phase::Done(tune(registry, target, skill, &|share| progress.publish(Phase::Under(share)), &|| {
                progress.is_cancelled()
            }))
        });
    }

    pub fn poll(&mut self, workbench: &mut Workbench) {
        match self.job.poll() {
            Some(Phase::Under(share)) => self.done = share,
            Some(Phase::Done(proposal)) => self.proposal = proposal.map(Arc::new),
            None => {}
        }
        let is_outdated = |proposal: &mut Arc<Proposal>| proposal.before.project() != workbench.document.project();
        if self.proposal.take_if(is_outdated).is_some() {
            workbench
                .notices
                .warn("The project has changed since tuning began, so the proposed weights were dropped. Tune again.");
        }
    }

    pub fn rows(&mut self, ui: &mut Ui, workbench: &mut Workbench, now: Option<&Measured>) {
        let target = &mut workbench.remembered.target;
        let shapes = [
            (
                Shape::Steady,
                icons::ICON_TRENDING_FLAT,
                "Steady",
                "Start from a curve on which each metre is as deadly as the last",
            ),
            (Shape::Ramp, icons::ICON_TRENDING_UP, "Ramp", "Start from a curve that gets ever deadlier"),
            (
                Shape::SawTooth,
                icons::ICON_SHOW_CHART,
                "Saw-tooth",
                "Start from a curve on which hard and easy stretches take turns",
            ),
        ];
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (shape, icon, label, tip) in shapes {
                if let Some(now) = ui
                    .add_enabled(now.is_some(), |ui: &mut Ui| widgets::button(ui, icon, label, tip))
                    .clicked()
                    .then_some(now)
                    .flatten()
                {
                    *target = shape.target(&now.survival);
                }
            }
        });
        if target.0.is_empty() {
            widgets::hint(ui, "Pick a shape, or click on the plot where so many players should still be alive.");
        }
        let mut moved = None;
        widgets::removable(ui, &mut target.0, |ui, position, (metres, share)| {
            widgets::from_the_right(ui, |ui| {
                let is_removed = widgets::icon_button(ui, icons::ICON_CLOSE, "Remove this point").clicked();
                let width = widgets::shared_width(ui, 2) - 20.0;
                let distance = ui.add(Number::metres(metres).at_least(10.0).speed(5.0).whole().on_enter().width(width));
                ui.weak("reach");
                let alive = ui.add(Number::percent(share).on_enter().width(width));
                let distance = widgets::named(distance, &format!("Distance of point {}", position + 1))
                    .on_hover_text("How far they are to get");
                let alive = widgets::named(alive, &format!("Share of point {}", position + 1))
                    .on_hover_text("The share of players that is to get there");
                moved = moved.or((distance.changed() || alive.changed()).then_some(position));
                is_removed
            })
        });
        moved.into_iter().for_each(|position| target.settle(position));
        if self.job.is_running() {
            ui.horizontal(|ui| {
                ui.allocate_ui(vec2(ui.available_width() - 90.0, theme::ROW_HEIGHT), |ui| {
                    widgets::progress(ui, self.done, "Tuning")
                });
                if widgets::cancel_button(ui).clicked() {
                    self.job.cancel();
                }
            });
        } else {
            let tip = Command::Tune.tooltip(ui.ctx());
            workbench
                .commands
                .control(ui, Command::Tune, |ui| widgets::primary_button(ui, Command::Tune.icon(), "Tune", &tip));
        }
        widgets::section_folded(ui, "Locked weights", |ui| locks(ui, workbench));
    }

    /// What would change, and the buttons that accept or discard it.
    pub fn preview(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let Some(proposal) = self.proposal() else { return };
        let (changes, palette) = (proposal.changes(), theme::palette(ui));
        ui.horizontal_wrapped(|ui| {
            let accept = |ui: &mut Ui| {
                widgets::primary_button(
                    ui,
                    icons::ICON_CHECK,
                    "Accept",
                    "Take these bands, as one step that can be undone",
                )
            };
            if ui.add_enabled(!changes.is_empty(), accept).clicked() {
                workbench.document.edit("Tune the bands", |project| project.bands = proposal.bands().to_vec());
                self.proposal = None;
            }
            if widgets::button(ui, icons::ICON_CLOSE, "Discard", "Keep the bands as they are").clicked() {
                self.proposal = None;
            }
            let reached = proposal
                .reached()
                .map(|(metres, share)| format!("{} reach {}", percent_text(share), distance_text(metres)));
            let seeds = widgets::counted(proposal.survival.seeds as usize, "seed");
            ui.label(format!("On {seeds} that the tuning did not use, {}.", Vec::from_iter(reached).join(", ")));
        });
        proposal
            .shortfalls()
            .iter()
            .for_each(|words| _ = widgets::banner(ui, icons::ICON_WARNING, palette.warning, words));
        if changes.is_empty() {
            widgets::hint(ui, "No change of a weight would bring the run nearer.");
        }
        let by_band = Vec::from_iter(changes.chunk_by(|one, next| one.band == next.band));
        for (row, bands) in by_band.chunks(4).enumerate() {
            ui.push_id(row, |ui| {
                ui.columns(4, |columns| {
                    columns.iter_mut().zip(bands).for_each(|(ui, changes)| band_changes(ui, &proposal, changes))
                })
            });
        }
    }
}

fn band_changes(ui: &mut Ui, proposal: &Proposal, changes: &[WeightChange]) {
    let position = changes[0].band;
    let new = if proposal.is_new(position) {
        format!("New at {}: ", distance_text(proposal.bands()[position].from))
    } else {
        String::new()
    };
    ui.add(egui::Label::new(format!("{new}{}", band_name(&proposal.bands()[position]))).truncate());
    Grid::new(position).min_row_height(14.0).min_col_width(0.0).show(ui, |ui| {
        for WeightChange { entry, before, after, .. } in changes.iter().take(LISTED) {
            widgets::swatch(ui, theme::entry_color(ui, entry));
            ui.allocate_ui(vec2(100.0, 14.0), |ui| {
                ui.add(egui::Label::new(egui::RichText::new(entry.as_str()).size(12.0)).truncate())
            });
            ui.label(
                egui::RichText::new(format!("{} to {}", number_text(*before), number_text(*after))).size(12.0).weak(),
            );
            ui.end_row();
        }
    });
    if let more @ 1.. = changes.len().saturating_sub(LISTED) {
        widgets::hint(ui, format!("and {more} more"));
    }
}

fn locks(ui: &mut Ui, workbench: &mut Workbench) {
    let project = workbench.project();
    widgets::visible_rows(ui, project.registry.len(), |ui, position| {
        let Some((id, entry)) = project.registry.at(position) else { return };
        let icon = if entry.locked { icons::ICON_LOCK } else { icons::ICON_LOCK_OPEN };
        if widgets::icon_toggle(ui, icon, &format!("Keep tuning from changing the weights of {id}"), entry.locked)
            .clicked()
        {
            workbench.document.edit(format!("Lock or unlock {id}"), |project| {
                project.registry.get_mut(id).into_iter().for_each(|entry| entry.locked ^= true)
            });
        }
        ui.add(egui::Label::new(id.as_str()).truncate());
    });
}

/// Draws the target on the plot. A click adds a point, a drag moves one, and a right click removes it.
pub fn handles(ui: &Ui, plot: &Plot, target: &mut Target) {
    let (palette, painter) = (theme::palette(ui), ui.painter_at(plot.response.rect.expand(8.0)));
    let (mut moved, mut removed) = (None, None);
    for (position, point) in target.0.iter_mut().enumerate().filter(|(_, point)| point.0 <= plot.axis.stretch.to()) {
        let rect = Rect::from_center_size(plot.at(point.0, point.1), Vec2::splat(18.0));
        let handle = ui.interact(rect, ui.scope_id().with(("target", position)), Sense::click_and_drag());
        widgets::describe(&handle, &format!("Point {} of the target", position + 1));
        let handle = handle
            .on_hover_cursor(CursorIcon::Grab)
            .on_hover_text("Drag to move this point of the target. Right-click to remove it.");
        moved = moved.or(handle
            .interact_pointer_pos()
            .filter(|_| handle.dragged())
            .map(|pointer| (position, plot.point(pointer))));
        removed = removed.or(handle.secondary_clicked().then_some(position));
    }
    removed.into_iter().for_each(|position| _ = target.0.remove(position));
    moved.into_iter().for_each(|(position, point)| target.move_point(position, point));
    if let Some(pointer) =
        plot.response.interact_pointer_pos().filter(|_| plot.response.clicked() && target.0.len() < MOST_POINTS)
    {
        target.0.push(plot.point(pointer));
        target.settle(target.0.len() - 1);
    }
    let line = Vec::from_iter([(0.0, 1.0)].iter().chain(&target.0).map(|&(metres, share)| plot.at(metres, share)));
    painter.extend(Paint::dotted_line(&line, palette.warning, 6.0, 1.2));
    for (&(metres, share), &at) in target.0.iter().zip(&line[1..]) {
        painter.circle(at, 5.5, palette.warning, (1.5, palette.sunken));
        let label = format!("{} at {}", percent_text(share), distance_text(metres));
        painter.text(at + vec2(8.0, -4.0), Align2::LEFT_BOTTOM, label, FontId::proportional(11.0), palette.warning);
    }
}
