//! A dozen seeds at once: their maps or, where the track is straight, their lanes by distance.

use std::ops::Range;
use std::sync::Arc;

use egui::{Align2, Color32, FontId, Mesh, Rangef, Rect, Sense, StrokeKind, Ui, UiBuilder, Vec2, vec2};

use super::map::{MapStyle, Plan};
use super::seeds;
use crate::play::{LaneMark, Point, RunSpec, Trace, lane_marks};
use crate::tasks::{Derived, Progress};
use crate::theme::{self, GAP, GAP_SMALL, icons};
use crate::widgets;
use crate::workbench::Workbench;

const COLUMNS: u8 = 4;
const ROWS: u8 = 3;
const SEEDS: u64 = (COLUMNS * ROWS) as u64;

type Traces = Vec<(u64, Arc<Chart>)>;

struct Chart {
    trace: Trace,
    /// Only where the track is straight.
    lanes: Option<Vec<LaneMark>>,
}

#[derive(Default)]
pub struct Wall {
    traces: Derived<(RunSpec, f64), Traces>,
}

impl Wall {
    /// Shows the dozen that the preview's seed is among. Returns whether the designer wants to see that seed closer.
    pub fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, style: &mut MapStyle) -> bool {
        let first = workbench.preview.seed - workbench.preview.seed % SEEDS;
        egui::Frame::new()
            .inner_margin(vec2(GAP, GAP_SMALL))
            .show(ui, |ui| ui.horizontal(|ui| controls(ui, workbench, style, first)));
        let Some(spec) = workbench.preview.spec() else { return false };
        let key = (RunSpec { seed: first, choices: Arc::default(), script: None, ..spec.clone() }, style.length);
        let traces = self.traces.get(&workbench.waker, key, trace_dozen).map_or(&[][..], Vec::as_slice);
        let area = ui.available_rect_before_wrap().shrink(GAP_SMALL);
        let size = area.size() / vec2(COLUMNS.into(), ROWS.into());
        let mut opens = false;
        for (place, seed) in (0..COLUMNS * ROWS).zip(first..=u64::MAX) {
            let corner = area.min + size * vec2((place % COLUMNS).into(), (place / COLUMNS).into());
            let trace = traces.iter().find(|(traced, _)| *traced == seed).map(|(_, trace)| &**trace);
            opens |= tile(ui, workbench, Rect::from_min_size(corner, size).shrink(GAP_SMALL), seed, trace, style);
        }
        opens
    }
}

fn controls(ui: &mut Ui, workbench: &mut Workbench, style: &mut MapStyle, first: u64) {
    style.controls(ui);
    ui.add_space(GAP);
    let steps = [
        (icons::ICON_KEYBOARD_DOUBLE_ARROW_LEFT, "The dozen seeds before", first.checked_sub(SEEDS)),
        (icons::ICON_KEYBOARD_DOUBLE_ARROW_RIGHT, "The next dozen seeds", first.checked_add(SEEDS)),
    ];
    for (icon, tip, seed) in steps {
        if ui.add_enabled(seed.is_some(), |ui: &mut Ui| widgets::icon_button(ui, icon, tip)).clicked() {
            workbench.preview.seed = seed.unwrap_or(first);
        }
    }
}

fn trace_dozen((spec, length): (RunSpec, f64), progress: &Progress<Traces>) -> Traces {
    let (mut traces, started) = (Traces::new(), std::time::Instant::now());
    for seed in (spec.seed..=u64::MAX).take(SEEDS as usize) {
        let (spec, is_cancelled) = (RunSpec { seed, ..spec.clone() }, || progress.is_cancelled());
        let trace = Trace::new(&spec, 0.0..length, is_cancelled);
        let lanes = trace.is_straight().then(|| lane_marks(&spec, length, is_cancelled)).flatten();
        traces.push((seed, Arc::new(Chart { trace, lanes })));
        // A wall that is quick to make changes all at once, without flicker.
        if started.elapsed().as_millis() > 300 {
            progress.publish(traces.clone());
        }
    }
    traces
}

/// Returns whether it was double-clicked.
fn tile(
    ui: &mut Ui,
    workbench: &mut Workbench,
    rect: Rect,
    seed: u64,
    chart: Option<&Chart>,
    style: &MapStyle,
) -> bool {
    let (painter, palette) = (ui.painter_at(rect), theme::palette(ui));
    let response = ui.interact(rect, ui.scope_id().with(seed), Sense::click());
    widgets::describe(&response, &format!("Seed {seed}"));
    let outline = match workbench.preview.seed == seed {
        true => (2.0, palette.accent),
        false => (1.0, if response.hovered() { palette.weak } else { palette.line }),
    };
    painter.rect(rect, theme::RADIUS, palette.sunken, outline, StrokeKind::Inside);
    if let Some((Chart { trace, lanes }, registry)) = chart.zip(workbench.registry()) {
        let (color, room) =
            (style.coloring.colors(ui, registry.project()), rect.with_min_y(rect.top() + 18.0).shrink(12.0));
        // Older track is fainter, which shows what passes over what.
        let faintness = |point: &Point| 0.55 * (1.0 - point.distance / style.length).max(0.0) as f32;
        match lanes {
            Some(marks) => {
                Lines::new(room, registry.project().runner.lanes, style.length).paint(ui, trace, marks, color)
            }
            None => Plan::fitting(trace, room)
                .paint(ui, &painter, trace, 3.0, |point| color(point).lerp_to_gamma(palette.sunken, faintness(point))),
        }
    }
    let pinned = seeds::pinned(workbench, seed);
    let title = format!("Seed {seed}  {}", pinned.map_or("", |pinned| &pinned.name));
    painter.text(
        rect.left_top() + Vec2::splat(GAP - 1.0),
        Align2::LEFT_TOP,
        title,
        FontId::proportional(12.5),
        palette.text,
    );
    let corner = Rect::from_min_size(rect.right_top() + vec2(-28.0, GAP_SMALL), Vec2::splat(24.0));
    let (tip, is_pinned) = (format!("Pin seed {seed}"), pinned.is_some());
    if widgets::icon_toggle(
        &mut ui.new_child(UiBuilder::new().id_salt(seed).max_rect(corner)),
        icons::ICON_PUSH_PIN,
        &tip,
        is_pinned,
    )
    .clicked()
    {
        seeds::toggle_pin(workbench, seed);
    }
    if response.clicked() {
        workbench.preview.seed = seed;
    }
    let failure =
        chart.and_then(|chart| chart.trace.error.as_ref()).map(|error| format!("\n{error}")).unwrap_or_default();
    response.on_hover_text(format!("Click to choose this seed; double-click for its map.{failure}")).double_clicked()
}

/// A straight run, wrapped into lines as text is. In each, the left lane is on top and the chunks lie underneath.
struct Lines {
    room: Rect,
    lanes: u32,
    count: u16,
    metres_each: f64,
}

impl Lines {
    const LANE: f32 = 4.0;
    const UNDERLINE: f32 = 2.0;

    fn new(room: Rect, lanes: u32, length: f64) -> Self {
        let count = ((room.height() / (Self::LANE * lanes as f32 + Self::UNDERLINE + GAP_SMALL + 1.0)) as u16).max(1);
        Self { room, lanes, count, metres_each: length / f64::from(count) }
    }

    fn paint(&self, ui: &Ui, trace: &Trace, marks: &[LaneMark], color: impl Fn(&Point) -> Color32) {
        let (palette, pitch) = (theme::palette(ui), self.room.height() / f32::from(self.count));
        let (lanes, mut mesh) = (pitch - Self::UNDERLINE - GAP_SMALL - 1.0, Mesh::default());
        let mut fill = |along: &Range<f64>, down: Rangef, color: Color32| {
            for line in
                (along.start / self.metres_each) as u16..self.count.min((along.end / self.metres_each).ceil() as u16)
            {
                let x = |at: f64| {
                    self.room.left()
                        + self.room.width() * (at / self.metres_each - f64::from(line)).clamp(0.0, 1.0) as f32
                };
                let top = self.room.top() + pitch * f32::from(line);
                let across = x(along.start)..=x(along.end).max(x(along.start) + 1.2);
                mesh.add_colored_rect(Rect::from_x_y_ranges(across, top + down.min..=top + down.max), color);
            }
        };
        for (from, to) in trace.segments() {
            fill(&(from.distance..to.distance), Rangef::new(0.0, lanes), palette.raised);
            fill(
                &(from.distance..to.distance),
                Rangef::new(lanes + 1.0, lanes + 1.0 + Self::UNDERLINE),
                color(from).gamma_multiply(0.7),
            );
        }
        let lane = lanes / self.lanes as f32;
        for mark in marks {
            let inset = if mark.kind.is_some_and(|kind| !kind.is_hazard()) { lane * 0.35 } else { 0.0 };
            let down = Rangef::new(lane * mark.lane as f32, lane * (mark.lane + 1) as f32).shrink(inset);
            fill(&mark.along, down, mark.kind.map_or(palette.sunken, theme::kind_color));
        }
        ui.painter().add(mesh);
    }
}
