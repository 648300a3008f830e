//! Every entry's share along the run, stacked, above the timeline on which bands are dragged.

use chunkwright_core::project::{Band, Project};
use chunkwright_core::registry::Registry;
use egui::{
    Align, Align2, Color32, CursorIcon, FontId, Layout, PointerButton, Rangef, Rect, Response, Sense, Ui, pos2, vec2,
};

use super::{Page, Selection};
use crate::play::Trace;
use crate::tasks::{Memo, Same};
use crate::theme::{self, EntryColors, GAP_SMALL, icons};
use crate::views::tracer::Tracer;
use crate::widgets::{self, Axis, Stretch};
use crate::workbench::{Command, Workbench};

const BAND_HEIGHT: f32 = 34.0;
const STRIP_HEIGHT: f32 = 10.0;
const RULER_HEIGHT: f32 = 16.0;
/// Shares are sampled this many points apart.
const SAMPLE_WIDTH: f32 = 2.0;
/// Entries with a smaller share than this could not be told apart, and are stacked as one.
const THINNEST: f64 = 0.01;

/// What the stacks depend on. The trace counts where the run has themes.
type Plotted = (Same<Registry>, Axis, Option<f64>, Option<Same<Trace>>);

#[derive(Default)]
pub struct Plot {
    /// `None`: all the bands.
    stretch: Option<Stretch>,
    stacks: Memo<Plotted, Stacks>,
    tracer: Tracer,
    /// How far from its start the dragged band was grabbed.
    grip: f64,
}

/// The shares over each run of columns in which they are the same.
type Stacks = Vec<(Rangef, Vec<Slice>)>;

/// An entry, or neighbours too thin to draw, for which the largest of them stands.
#[derive(PartialEq)]
struct Slice {
    position: usize,
    share: f64,
    /// The share of them all.
    height: f64,
}

impl Plot {
    pub fn fit(&mut self) {
        self.stretch = None;
    }

    pub fn include(&mut self, distance: f64) {
        self.stretch.take_if(|stretch| !(stretch.from..stretch.to() - stretch.span * 0.1).contains(&distance));
    }

    pub fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, selection: &mut Selection) {
        ui.horizontal(|ui| {
            widgets::heading(ui, icons::ICON_STACKED_LINE_CHART, "Shares and bands along the run");
            ui.add_space(theme::GAP);
            workbench.commands.button(ui, Command::AddBand);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                workbench.commands.icon_button(ui, Command::Frame);
                if let Some(difficulty) = workbench.preview.difficulty_override {
                    ui.colored_label(
                        theme::palette(ui).warning,
                        format!("The preview's difficulty is held at {difficulty}"),
                    );
                }
            });
        });
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        widgets::describe(&response, "Plot of shares");
        let project = workbench.project();
        let axis = self.stretch.get_or_insert_with(|| all_bands(&project)).navigate(ui, &response);
        let (rest, ruler) = rect.split_top_bottom_at_y(rect.bottom() - RULER_HEIGHT);
        let (rest, bands) = rest.split_top_bottom_at_y(rest.bottom() - BAND_HEIGHT);
        let (stack, strip) = rest.split_top_bottom_at_y(rest.bottom() - STRIP_HEIGHT - 2.0 * GAP_SMALL);

        let (themes, stack) = stack.split_top_bottom_at_y(stack.top() + Tracer::themes_height(workbench));
        self.tracer.themes(ui, workbench, axis, themes);
        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| response.clicked() || response.dragged_by(PointerButton::Primary))
        {
            workbench.preview.distance = axis.distance(pointer.x).round();
        }
        self.stack(ui, workbench, selection, axis, stack, &response);
        self.tracer.strip(ui, workbench, axis, strip.shrink2(vec2(0.0, GAP_SMALL)));
        set_pieces(ui, &project, axis, stack);
        self.bands(ui, workbench, selection, axis, bands);
        axis.ruler(ui, ruler);
        axis.playhead(ui, rest, workbench.preview.distance);
    }

    fn stack(
        &mut self,
        ui: &Ui,
        workbench: &Workbench,
        selection: &mut Selection,
        axis: Axis,
        rect: Rect,
        response: &Response,
    ) {
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0, theme::palette(ui).sunken);
        let Some(registry) = workbench.registry() else { return };
        let difficulty = workbench.preview.difficulty_override;
        let trace = self.tracer.get(workbench, axis.stretch).filter(|_| !registry.project().pacing.themes.is_empty());
        let key = (Same(registry.clone()), axis, difficulty, trace.cloned().map(Same));
        let (stacks, colors) = (
            self.stacks.get(key, || stacks(registry, axis, difficulty, trace.map(|it| &**it))),
            EntryColors::shown(ui),
        );
        let entries = &registry.project().registry;
        let selected =
            selection.entries.active().filter(|_| selection.page == Page::Entry).and_then(|id| entries.position(id));
        let (mut mesh, mut labels, mut hovered) = (egui::Mesh::default(), Vec::new(), None);
        let (sunken, pointer) = (theme::palette(ui).sunken, response.hover_pos());
        for (across, slices) in stacks {
            let mut top = rect.top();
            for &Slice { position, share, height } in slices {
                let area = Rect::from_x_y_ranges(*across, top..=top + rect.height() * height as f32);
                top = area.bottom();
                let faded = if selected.is_none_or(|selected| selected == position) { 0.0 } else { 0.14 };
                mesh.add_colored_rect(area, colors.at(registry.project(), position).lerp_to_gamma(sunken, faded));
                labels.extend((area.width() > 64.0 && area.height() >= 13.0).then_some((area, position, share)));
                hovered = hovered.or(pointer.filter(|pointer| area.contains(*pointer)).map(|at| (at, position, share)));
            }
        }
        painter.add(mesh);
        let text = |position: usize, share: f64| {
            format!("{}  {}", entries.at(position).map_or("", |(id, _)| id.as_str()), widgets::percent_text(share))
        };
        for (area, position, share) in labels {
            let playhead = axis.x(workbench.preview.distance);
            let is_crossed = (area.left()..area.left() + 110.0).contains(&playhead) && area.right() - playhead > 110.0;
            let at = pos2(if is_crossed { playhead } else { area.left() } + 8.0, area.center().y);
            painter.with_clip_rect(area).text(
                at,
                Align2::LEFT_CENTER,
                text(position, share),
                FontId::proportional(11.5),
                theme::ON_SWATCH,
            );
        }
        if let Some((pointer, position, share)) = hovered {
            response.clone().on_hover_text_at_pointer(format!(
                "{} at {}",
                text(position, share),
                widgets::distance_text(axis.distance(pointer.x))
            ));
            entries
                .at(position)
                .filter(|_| response.clicked())
                .into_iter()
                .for_each(|(id, _)| selection.select_entry(id.clone()));
        }
    }

    fn bands(&mut self, ui: &Ui, workbench: &mut Workbench, selection: &mut Selection, axis: Axis, rect: Rect) {
        let (project, palette) = (workbench.project(), theme::palette(ui));
        let lane = ui
            .interact(rect, ui.scope_id().with("lane"), Sense::click())
            .on_hover_text("Double-click to add a band here");
        widgets::describe(&lane, "Timeline of bands");
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, theme::RADIUS, palette.sunken);
        if project.bands.is_empty() {
            let hint = "No bands: the difficulty stays 0. Double-click here to add one.";
            painter.text(rect.center(), Align2::CENTER_CENTER, hint, FontId::proportional(12.5), palette.weak);
        }
        let mut is_adding = lane.double_clicked();
        let end = project.pacing.band_loop.as_ref().map_or(f64::INFINITY, |repeat| repeat.to);
        let mut order: Vec<usize> = (0..project.bands.len()).collect();
        order.sort_by(|&a, &b| project.bands[a].from.total_cmp(&project.bands[b].from));
        let start = |rank: Option<usize>| Some(project.bands[*order.get(rank?)?].from);
        for (rank, &position) in order.iter().enumerate() {
            let (band, before, next) = (&project.bands[position], start(rank.checked_sub(1)), start(Some(rank + 1)));
            let until = next.unwrap_or(f64::INFINITY).min(if band.from < end { end } else { f64::INFINITY });
            let area =
                Rect::from_x_y_ranges(axis.x(band.from)..=axis.x(until).max(axis.x(band.from) + 4.0), rect.y_range());
            let response =
                ui.interact(area.intersect(rect), ui.scope_id().with(("band", position)), Sense::click_and_drag());
            widgets::describe(&response, &format!("Band {}", crate::words::band_name(band)));
            if response.clicked() || response.drag_started() {
                selection.select_band(position);
            }
            is_adding |= response.double_clicked();
            let room = before.map_or(0.0, |before| before + 1.0)..next.map_or(f64::INFINITY, |next| next - 1.0);
            self.drag(workbench, &response, axis, position, room);
            paint_band(ui, &painter, area, band, selection.page == Page::Band && selection.band == Some(position));
            response.context_menu(|ui| {
                selection.select_band(position);
                workbench.commands.menu_item(ui, Command::Delete);
            });
            response
                .on_hover_cursor(CursorIcon::ResizeHorizontal)
                .on_hover_text("Drag to move its start. Double-click to add a band here.");
        }
        if let Some(repeat) = &project.pacing.band_loop {
            let text = format!("{} Again from {}", icons::ICON_REPEAT.codepoint, widgets::distance_text(repeat.from));
            let at = pos2(axis.x(repeat.to).max(rect.left()) + 8.0, rect.center().y);
            painter.text(at, Align2::LEFT_CENTER, text, FontId::proportional(12.5), palette.weak);
        }
        let wanted =
            ui.ctx().pointer_interact_pos().filter(|_| is_adding).map(|pointer| axis.snapped(axis.distance(pointer.x)));
        if let Some(from) = wanted.filter(|from| project.bands.iter().all(|band| band.from != *from)) {
            selection.add_band(workbench, from);
        }
    }

    fn drag(
        &mut self,
        workbench: &mut Workbench,
        response: &Response,
        axis: Axis,
        position: usize,
        room: std::ops::Range<f64>,
    ) {
        let document = &mut workbench.document;
        if response.drag_started_by(PointerButton::Primary) {
            let pressed = response.ctx.input(|input| input.pointer.press_origin()).unwrap_or_default();
            self.grip = axis.distance(pressed.x) - document.project().bands[position].from;
            document.begin_gesture("Move a band");
        }
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged_by(PointerButton::Primary)) {
            let from = axis.snapped(axis.distance(pointer.x) - self.grip).min(room.end).max(room.start);
            document.update_gesture(|project| project.bands[position].from = from + 0.0);
        }
        if response.drag_stopped() {
            document.end_gesture();
        }
    }
}

fn stacks(registry: &Registry, axis: Axis, difficulty: Option<f64>, trace: Option<&Trace>) -> Stacks {
    let themes = Vec::from_iter(trace.into_iter().flat_map(Trace::themes));
    let (mut runs, mut last_band) = (Stacks::new(), None);
    let columns =
        (0..).map(|column| axis.across.min + SAMPLE_WIDTH * column as f32).take_while(|x| *x < axis.across.max);
    for x in columns {
        let distance = axis.distance(x + SAMPLE_WIDTH / 2.0);
        let band = registry.band_at(distance);
        let blends = band.is_some_and(|band| registry.project().bands[band].blend);
        let theme = themes.iter().find(|(stretch, _)| stretch.contains(&distance)).map(|(_, theme)| *theme);
        let may_differ = last_band.replace((band, theme)) != Some((band, theme)) || blends;
        let new = may_differ.then(|| slices(&registry.shares_by_socket(distance, difficulty, theme)));
        match new.filter(|new| runs.last().is_none_or(|(_, before)| before != new)) {
            Some(new) => runs.push((Rangef::new(x, x + SAMPLE_WIDTH), new)),
            None => runs.last_mut().into_iter().for_each(|(across, _)| across.max = x + SAMPLE_WIDTH),
        }
    }
    runs
}

fn slices(shares: &[f64]) -> Vec<Slice> {
    let mut slices: Vec<Slice> = Vec::new();
    for (position, &share) in shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
        match slices.last_mut().filter(|last| last.height < THINNEST && share < THINNEST) {
            Some(last) if share > last.share => *last = Slice { position, share, height: last.height + share },
            Some(last) => last.height += share,
            None => slices.push(Slice { position, share, height: share }),
        }
    }
    slices
}

fn all_bands(project: &Project) -> Stretch {
    let marks =
        project.bands.iter().map(|band| band.from).chain(project.pacing.band_loop.iter().map(|repeat| repeat.to));
    let round_of_themes = project.pacing.themes.iter().map(|turn| turn.length.1).sum();
    Stretch::up_to((marks.fold(round_of_themes, f64::max) * 1.35).max(1000.0))
}

fn paint_band(ui: &Ui, painter: &egui::Painter, area: Rect, band: &Band, is_selected: bool) {
    let (palette, color) = (theme::palette(ui), theme::difficulty_color(band.difficulty));
    let area = area.with_max_x(area.right() - 1.0);
    let outline = if is_selected { palette.text } else { Color32::TRANSPARENT };
    let fill = palette.panel.lerp_to_gamma(color, 0.3);
    painter.rect(area, theme::RADIUS, fill, (1.5, outline), egui::StrokeKind::Inside);
    painter.rect_filled(area.with_max_x(area.left() + 5.0), 2, color);
    let (painter, left) = (painter.with_clip_rect(area), area.left().max(painter.clip_rect().left()) + 10.0);
    let blend = if band.blend { ", blends" } else { "" };
    let start = if band.name.trim().is_empty() { String::new() } else { widgets::distance_text(band.from) + ", " };
    let facts = format!("{start}difficulty {}{blend}", band.difficulty);
    let at = pos2(left, area.center().y + 1.0);
    painter.text(at, Align2::LEFT_BOTTOM, crate::words::band_name(band), FontId::proportional(12.5), palette.text);
    painter.text(at, Align2::LEFT_TOP, facts, FontId::proportional(11.0), palette.text.gamma_multiply(0.8));
}

/// A flag wherever a set piece is due, as long as they stand apart.
fn set_pieces(ui: &Ui, project: &Project, axis: Axis, rect: Rect) {
    let painter = ui.painter_at(rect);
    for piece in &project.pacing.set_pieces {
        let every = piece.every.filter(|every| *every > 16.0 * axis.metres_per_point());
        let first =
            every.map_or(piece.at, |every| piece.at + ((axis.stretch.from - piece.at) / every).ceil().max(0.0) * every);
        for distance in std::iter::successors(Some(first), |last| Some(last + every?))
            .take_while(|distance| *distance <= axis.stretch.to())
        {
            let centre = pos2(axis.x(distance), rect.bottom() - 10.0);
            let color = theme::entry_color(ui, &piece.entry);
            painter.circle_filled(centre, 8.0, theme::ON_SWATCH);
            widgets::paint_icon(&painter, centre, icons::ICON_FLAG, 13.0, color);
        }
    }
}
