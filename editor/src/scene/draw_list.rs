//! Everything in one picture, in world coordinates.

use std::sync::Arc;

use chunkwright_core::math::{Bounds, Pose};
use chunkwright_core::project::{Prop, Top};
use egui::{Color32, Stroke};
use glam::{DAffine3, DVec3};

use super::{Environment, Figure, Piece, PlacedModel};
use crate::models::Surface;

/// Made anew for each frame. The renderer keeps a mesh or texture for as long as its `Arc` is drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DrawList {
    pub environment: Environment,
    pub instances: Vec<Instance>,
    pub lines: Vec<Line>,
    pub overlays: Vec<Overlay>,
    /// The time at which figures that are added show their clips. `None`: at rest.
    pub seconds: Option<f64>,
    /// Whether any of them has a clip to show.
    pub has_clips: bool,
}

#[derive(Clone, Debug)]
pub struct Instance {
    pub surface: Surface,
    /// It may scale and mirror.
    pub world_from_surface: DAffine3,
    pub style: Style,
    /// Whether it is blended onto an opaque surface with the same triangles, before all else that is translucent.
    pub is_decal: bool,
}

/// Meshes and textures are equal only where they are the same `Arc`.
impl PartialEq for Instance {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.surface.material, &other.surface.material);
        (self.world_from_surface, self.style, ours.color) == (other.world_from_surface, other.style, theirs.color)
            && Arc::ptr_eq(&self.surface.mesh, &other.surface.mesh)
            && ours.drawing() == theirs.drawing()
    }
}

/// How one placing differs from its material.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// Multiplies the colour. Its opacity makes the instance translucent.
    pub tint: Color32,
    /// Is laid over the shaded colour, as far as it is opaque.
    pub flash: Color32,
}

impl Style {
    pub const PLAIN: Self = Self { tint: Color32::WHITE, flash: Color32::TRANSPARENT };

    /// Washed with a colour, from not at all (0) to entirely (1).
    pub fn flash(color: Color32, strength: f32) -> Self {
        Self { flash: color.gamma_multiply(strength.clamp(0.0, 1.0)), ..Self::PLAIN }
    }

    /// The look of what is selected.
    pub fn highlight(color: Color32) -> Self {
        Self::flash(color, 0.35)
    }

    /// Translucent, and casting no shadow.
    pub fn ghost(opacity: f32) -> Self {
        Self { tint: Color32::WHITE.gamma_multiply(opacity.clamp(0.0, 1.0)), ..Self::PLAIN }
    }
}

/// Whether what stands in front hides a line or an overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// It does. One that lies exactly on a surface still shows.
    Tested,
    OnTop,
}

/// A line as wide as its stroke, in screen points. Fog does not touch it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub ends: [DVec3; 2],
    pub stroke: Stroke,
    pub depth: Depth,
}

/// A flat-coloured triangle, seen from both sides. Fog does not touch it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlay {
    pub corners: [DVec3; 3],
    pub color: Color32,
    pub depth: Depth,
}

/// The transform of a prop at that pose and scale.
pub fn scaled(pose: Pose, scale: f64) -> DAffine3 {
    DAffine3::from_scale_rotation_translation(DVec3::splat(scale), pose.rotation, pose.position)
}

/// The corners of a prop's hit box. A ramp's near ones lie on the ground.
pub fn hit_corners(prop: &Prop, world_from_prop: DAffine3) -> [DVec3; 8] {
    let (bounds, is_ramp) = (prop.hit_box(), prop.is_support() && prop.top == Top::Ramp);
    let lowered =
        |corner: DVec3| if is_ramp && corner.z == bounds.min.z { corner.with_y(bounds.min.y) } else { corner };
    bounds.corners().map(|corner| world_from_prop.transform_point3(lowered(corner)))
}

impl DrawList {
    pub fn new(environment: Environment) -> Self {
        Self { environment, ..Self::default() }
    }

    pub fn surface(&mut self, surface: &Surface, world_from_surface: DAffine3, style: Style) {
        self.instances.push(Instance { surface: surface.clone(), world_from_surface, style, is_decal: false });
    }

    pub fn decal(&mut self, surface: Surface, world_from_surface: DAffine3, style: Style) {
        self.instances.push(Instance { surface, world_from_surface, style, is_decal: true });
    }

    /// Draws a whole chunk, prop or model, as few meshes.
    pub fn figure(&mut self, figure: &Figure, world_from_figure: DAffine3, style: Style) {
        figure.merged().iter().for_each(|piece| self.piece(piece, world_from_figure, style));
        figure.models.iter().for_each(|model| self.playing(model, world_from_figure, style));
    }

    /// Draws a figure with a style for each part, by its index. `None` hides the part.
    pub fn parts(&mut self, figure: &Figure, world_from_figure: DAffine3, style: impl Fn(usize) -> Option<Style>) {
        for (piece, style) in figure.still().filter_map(|piece| Some((piece, style(piece.part)?))) {
            self.piece(piece, world_from_figure, style);
        }
        for (model, style) in figure.models.iter().filter_map(|model| Some((model, style(model.part)?))) {
            self.playing(model, world_from_figure, style);
        }
    }

    /// Draws it if a clip plays on it.
    fn playing(&mut self, model: &PlacedModel, world_from_figure: DAffine3, style: Style) {
        if model.clip.is_some() {
            self.has_clips = true;
            self.posed(&model.pose(model.moment(self.seconds)), world_from_figure, style);
        }
    }

    pub(super) fn posed(&mut self, pose: &[(Surface, DAffine3)], world_from_figure: DAffine3, style: Style) {
        pose.iter().for_each(|(surface, transform)| self.surface(surface, world_from_figure * *transform, style));
    }

    /// Whether all its images are decoded. Those that are not are begun.
    pub fn is_ready(&self) -> bool {
        self.instances.iter().filter(|instance| !instance.surface.material.is_ready()).count() == 0
    }

    fn piece(&mut self, piece: &Piece, world_from_figure: DAffine3, style: Style) {
        self.surface(&piece.surface, world_from_figure * piece.figure_from_surface, style);
    }

    pub fn line(&mut self, from: DVec3, to: DVec3, stroke: Stroke, depth: Depth) {
        self.lines.push(Line { ends: [from, to], stroke, depth });
    }

    pub fn polyline(&mut self, points: impl IntoIterator<Item = DVec3>, stroke: Stroke, depth: Depth) {
        points.into_iter().reduce(|from, to| {
            self.line(from, to, stroke, depth);
            to
        });
    }

    /// The closed line through the points.
    pub fn outline(&mut self, points: &[DVec3], stroke: Stroke, depth: Depth) {
        self.polyline(points.iter().chain(points.first()).copied(), stroke, depth);
    }

    /// Fills a convex polygon.
    pub fn polygon(&mut self, points: &[DVec3], color: Color32, depth: Depth) {
        let fan =
            points.windows(2).skip(1).map(|pair| Overlay { corners: [points[0], pair[0], pair[1]], color, depth });
        self.overlays.extend(fan);
    }

    /// The twelve edges of a box.
    pub fn wire_box(&mut self, bounds: Bounds, world_from_box: DAffine3, stroke: Stroke, depth: Depth) {
        self.edges(bounds.corners().map(|corner| world_from_box.transform_point3(corner)), stroke, depth);
    }

    /// The edges between corners that are in the order of a box's.
    pub fn edges(&mut self, corners: [DVec3; 8], stroke: Stroke, depth: Depth) {
        for (corner, axis) in (0..8).flat_map(|corner| [1, 2, 4].map(|axis| (corner, axis))) {
            if corner & axis == 0 {
                self.line(corners[corner], corners[corner | axis], stroke, depth);
            }
        }
    }

    /// The six faces of a box.
    pub fn filled_box(&mut self, bounds: Bounds, world_from_box: DAffine3, color: Color32, depth: Depth) {
        self.faces(bounds.corners().map(|corner| world_from_box.transform_point3(corner)), color, depth);
    }

    /// The faces between corners that are in the order of a box's.
    pub fn faces(&mut self, corners: [DVec3; 8], color: Color32, depth: Depth) {
        for face in [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]] {
            self.polygon(&face.map(|corner| corners[corner]), color, depth);
        }
    }
}
