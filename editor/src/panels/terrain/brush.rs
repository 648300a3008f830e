//! The sculpting tools, and the list of what they made.

use std::sync::Arc;

use chunkwright_core::limits::TERRAIN_DABS;
use chunkwright_core::project::{Brush, Paint, Stroke, Terrain};
use chunkwright_core::terrain::Ground;
use egui::{Align, Color32, Layout, Ui};
use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::document::Document;
use crate::edit::terrain::{add_paint, add_stroke};
use crate::scene::{Depth, DrawList, Viewport};
use crate::theme::{self, icons};
use crate::widgets::{self, Number, Unit};
use crate::workbench::{Command, Workbench};

/// A moving brush dabs each time that it has gone this share of its radius.
const SPACING: f64 = 0.35;
/// A brush that is held still dabs this often, in seconds.
const PULSE: f64 = 0.12;
/// At full strength, a dab raises the ground by this share of its radius.
const STEEPNESS: f64 = 0.2;
/// A pointer that slips over a ridge to the far distance leaves no trail of more dabs than this.
const LONGEST_TRAIL: f64 = 24.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Look,
    Raise,
    Lower,
    Smooth,
    Flatten,
    Paint,
    Place,
}

impl Tool {
    pub const ALL: [Self; 7] =
        [Self::Look, Self::Raise, Self::Lower, Self::Smooth, Self::Flatten, Self::Paint, Self::Place];

    pub fn is_brush(self) -> bool {
        !matches!(self, Self::Look | Self::Place)
    }

    pub fn command(self) -> Command {
        match self {
            Self::Look => Command::LookAround,
            Self::Raise => Command::RaiseGround,
            Self::Lower => Command::LowerGround,
            Self::Smooth => Command::SmoothGround,
            Self::Flatten => Command::FlattenGround,
            Self::Paint => Command::PaintGround,
            Self::Place => Command::PlaceLandmarks,
        }
    }

    pub fn of(command: Command) -> Option<Self> {
        Self::ALL.into_iter().find(|tool| tool.command() == command)
    }

    fn making(brush: Brush) -> Self {
        match brush {
            Brush::Raise => Self::Raise,
            Brush::Lower => Self::Lower,
            Brush::Flatten(_) => Self::Flatten,
            _ => Self::Smooth,
        }
    }
}

pub struct Brushes {
    pub tool: Tool,
    /// `None`: one that suits the terrain's cells.
    radius: Option<f64>,
    strength: f64,
    /// What the paint brush lays. `None`: the selected biome.
    paint: Option<Paint>,
    stroke: Option<Unfinished>,
}

/// The stroke that is being made.
struct Unfinished {
    stroke: Stroke,
    /// What it paints, in place of sculpting.
    paint: Option<Paint>,
    /// The time of its last dab.
    dabbed: f64,
    before: Arc<Ground>,
}

impl Default for Brushes {
    fn default() -> Self {
        Self { tool: Tool::Look, radius: None, strength: 0.5, paint: None, stroke: None }
    }
}

impl Brushes {
    pub fn resize(&mut self, terrain: &Terrain, factor: f64) {
        self.radius = Some(centimetres(self.radius(terrain) * factor).clamp(0.1, 1e4));
    }

    /// What the pointer aims at: during a stroke, the ground from before it, so that a brush which
    /// is held still does not creep along the line of sight.
    pub fn target<'a>(&'a self, ground: &'a Ground) -> &'a Ground {
        self.stroke.as_ref().map_or(ground, |unfinished| &unfinished.before)
    }

    /// Sculpts or paints while the left button is down.
    pub fn sculpt(
        &mut self,
        ui: &Ui,
        viewport: &Viewport,
        workbench: &mut Workbench,
        ground: &Arc<Ground>,
        pointed: Option<DVec3>,
        biome: usize,
    ) {
        let (now, modifiers) = ui.input(|input| (input.time, input.modifiers));
        let (is_pressed, is_down) = ui.input(|input| (input.pointer.primary_pressed(), input.pointer.primary_down()));
        let document = &mut workbench.document;
        if let Some(point) = pointed.filter(|_| is_pressed && !modifiers.alt && viewport.response.hovered()) {
            let stroke = self.first_dab(ground.terrain(), point, modifiers.shift);
            let selected = || ground.terrain().biomes.get(biome).map(|biome| Paint::Biome(biome.name.clone()));
            let paint = if modifiers.shift { Some(Paint::Natural) } else { self.paint.clone().or_else(selected) }
                .filter(|_| self.tool == Tool::Paint);
            document
                .begin_gesture(if paint.is_some() { self.tool } else { Tool::making(stroke.brush) }.command().label());
            self.stroke = Some(Unfinished { stroke, paint, dabbed: now, before: Arc::clone(ground) });
        }
        let Some(Unfinished { stroke, paint, dabbed, .. }) = &mut self.stroke else { return };
        if let Some((point, last)) = pointed.map(|point| point.xz()).zip(stroke.at.last().copied()) {
            let steps = (point.distance(last) / (SPACING * stroke.radius)).floor();
            if steps >= 1.0 || now - *dabbed >= PULSE {
                let count = if steps > LONGEST_TRAIL { 1 } else { (steps as u32).max(1) };
                stroke.at.extend(
                    (1..=count).map(|step| last.lerp(point, f64::from(step) / f64::from(count)).map(centimetres)),
                );
                *dabbed = now;
            }
        }
        let mut is_full = false;
        document.update_gesture(|project| {
            is_full = !match paint {
                Some(paint) => add_paint(&mut project.terrain, paint, stroke),
                None => add_stroke(&mut project.terrain, stroke),
            }
        });
        if is_full {
            workbench.notices.warn(format!("A terrain holds up to {TERRAIN_DABS} dabs. Remove some strokes to go on."));
        }
        if is_full || !is_down {
            self.finish(document);
        }
        ui.ctx().request_repaint();
    }

    /// Ends the stroke that is being made, as one undo step.
    pub fn finish(&mut self, document: &mut Document) {
        if self.stroke.take().is_some() {
            document.end_gesture();
        }
    }

    /// The brush's outline, laid on the ground.
    pub fn draw(&self, list: &mut DrawList, ground: &Ground, centre: DVec3) {
        if !self.tool.is_brush() {
            return;
        }
        for (share, width) in [(1.0, 2.0), (0.5, 1.0)] {
            let ring: [DVec3; 48] = std::array::from_fn(|step| {
                let towards = DVec2::from_angle(step as f64 / 48.0 * std::f64::consts::TAU);
                let point = centre.xz() + towards * share * self.radius(ground.terrain());
                point.extend(ground.height_at(point)).xzy()
            });
            list.outline(&ring, egui::Stroke::new(width + 1.5, Color32::from_black_alpha(110)), Depth::OnTop);
            list.outline(&ring, egui::Stroke::new(width, Color32::WHITE), Depth::OnTop);
        }
    }

    /// The inspector's page. Returns the first dab, as its middle and radius, of a stroke that the designer wants to see.
    pub fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) -> Option<(DVec2, f64)> {
        let project = workbench.project();
        widgets::section(ui, "Brush", |ui| {
            let tips = Tool::ALL.map(|tool| tool.command().tooltip(ui.ctx()));
            let brushes = Tool::ALL.iter().zip(&tips).filter(|(tool, _)| tool.is_brush());
            let brushes: Vec<_> = brushes.map(|(&tool, tip)| (tool, tool.command().label(), tip.as_str())).collect();
            widgets::segments(ui, &mut self.tool, &brushes);
            let radius = Number::with(self.radius(&project.terrain), |radius| self.radius = Some(radius));
            widgets::row(ui, "Brush radius", "How far the brush reaches ([ and ])", |ui| {
                widgets::slider(ui, radius.unit(Unit::Metres).range(0.1..=1e4), 1.0..=200.0)
            });
            widgets::row(ui, "Strength", "How much each dab does", |ui| {
                widgets::slider(ui, Number::percent(&mut self.strength), 0.0..=100.0)
            });
            if self.tool == Tool::Paint {
                let paints = [
                    (None, "The selected biome"),
                    (Some(Paint::Cliff), "Cliffs"),
                    (Some(Paint::Natural), "Nothing: wipe paint off"),
                ];
                widgets::row(ui, "Paints", "What the brush lays on the ground", |ui| {
                    widgets::choice_of(ui, &mut self.paint, &paints)
                });
            }
            widgets::hint(
                ui,
                match self.tool {
                    Tool::Paint => "Select a biome on the left, and drag on the ground. Shift wipes paint off.",
                    Tool::Look | Tool::Place => "Choose a brush, then drag on the ground.",
                    Tool::Raise | Tool::Lower => "Drag on the ground, or hold still. Shift does the opposite.",
                    Tool::Smooth => "Evens out the bumps that are smaller than the brush.",
                    Tool::Flatten => "Levels the ground to the height at which the stroke starts.",
                },
            );
        });
        let painted = project.terrain.paint.len();
        let wipe = |ui: &mut Ui| {
            widgets::button(
                ui,
                icons::ICON_DELETE_SWEEP,
                &format!("Wipe off {}", widgets::counted(painted, "paint stroke")),
                "Leave the ground to its biomes",
            )
        };
        if painted > 0 && wipe(ui).clicked() {
            workbench.document.edit("Wipe off all paint", |project| project.terrain.paint.clear());
        }
        widgets::section(ui, "Strokes", |ui| strokes(ui, &project.terrain.edits, &mut workbench.document)).flatten()
    }

    fn radius(&self, terrain: &Terrain) -> f64 {
        self.radius.unwrap_or_else(|| centimetres(terrain.cell_size() * 8.0).max(0.1))
    }

    fn first_dab(&self, terrain: &Terrain, point: DVec3, is_reversed: bool) -> Stroke {
        let radius = self.radius(terrain);
        let metres = chunkwright_core::math::tidy(self.strength * STEEPNESS * radius);
        let (brush, strength) = match self.tool {
            Tool::Smooth | Tool::Paint => (Brush::Smooth, self.strength),
            Tool::Flatten => (Brush::Flatten(centimetres(point.y)), self.strength),
            tool if (tool == Tool::Lower) != is_reversed => (Brush::Lower, metres),
            _ => (Brush::Raise, metres),
        };
        Stroke::new(brush, point.xz().map(centimetres), radius, strength)
    }
}

/// The saved strokes, the newest first.
fn strokes(ui: &mut Ui, edits: &[Arc<Stroke>], document: &mut Document) -> Option<(DVec2, f64)> {
    if edits.is_empty() {
        widgets::hint(ui, "Nothing is sculpted yet. Strokes are saved as a short list, beside the parameters.");
        return None;
    }
    if widgets::button(ui, icons::ICON_DELETE_SWEEP, "Remove all", "Take the ground back to the bare noise").clicked() {
        document.edit("Remove all strokes", |project| project.terrain.edits.clear());
    }
    let mut wanted = None;
    widgets::visible_rows(ui, edits.len(), |ui, row| {
        let index = edits.len() - 1 - row;
        let (stroke, command) = (&edits[index], Tool::making(edits[index].brush).command());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::icon_button(ui, icons::ICON_DELETE, "Remove this stroke").clicked() {
                document
                    .edit("Remove a stroke", |project| project.terrain.edits.retain(|edit| !Arc::ptr_eq(edit, stroke)));
            }
            let size =
                format!("{}, {}", widgets::distance_text(stroke.radius), widgets::counted(stroke.at.len(), "dab"));
            let line = egui::Button::selectable(false, (command.icon().rich_text(), command.label()));
            let line = line.right_text(egui::RichText::new(size).weak()).truncate();
            if ui
                .add_sized([ui.available_width(), theme::ROW_HEIGHT], line)
                .on_hover_text("Go to this stroke")
                .clicked()
            {
                wanted = stroke.at.first().map(|&at| (at, stroke.radius));
            }
        });
    });
    wanted
}

/// Rounded, so that the file stays short.
pub fn centimetres(metres: f64) -> f64 {
    (metres * 100.0).round() / 100.0 + 0.0
}
