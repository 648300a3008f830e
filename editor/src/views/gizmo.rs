//! The arrows, rings and planes on the selection.

use chunkwright_core::math::Pose;
use egui::epaint::{Mesh, Vertex, WHITE_UV};
use egui::{Color32, Pos2, Rgba, Vec2};
use glam::{DQuat, DVec3};
use transform_gizmo::math::Transform;
use transform_gizmo::{Gizmo, GizmoConfig, GizmoInteraction, GizmoMode, GizmoOrientation, GizmoResult, GizmoVisuals};

use crate::camera::View;
use crate::scene::Viewport;
use crate::theme;

/// What the selection is held by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Handles {
    #[default]
    Move,
    Rotate,
    Scale,
    /// Grips on faces and ends, without a gizmo.
    Resize,
}

/// How far a handle has been dragged, before snapping, along the axes of the pivot.
pub enum Pull {
    Move(DVec3),
    Turn { axis: DVec3, degrees: f64 },
    Scale(DVec3),
}

/// What the left button does in this frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Button {
    Up,
    Pressed,
    Held,
}

#[derive(Default)]
pub struct TransformGizmo {
    /// `None` while it is not shown.
    inner: Option<Gizmo>,
    /// On screen, from where the pointer has taken it to where the selection has snapped.
    pub offset: Vec2,
}

impl TransformGizmo {
    pub fn hide(&mut self) {
        *self = Self::default();
    }

    pub fn is_focused(&self) -> bool {
        self.inner.as_ref().is_some_and(Gizmo::is_focused)
    }

    /// Shows the handles at `pivot`, which must stay the same throughout a drag.
    pub fn update(
        &mut self,
        view: &View,
        handles: Handles,
        pivot: Pose,
        pointer: Option<Pos2>,
        button: Button,
    ) -> Option<Pull> {
        let modes = match handles {
            Handles::Move => GizmoMode::all_translate() - GizmoMode::TranslateView,
            Handles::Rotate => GizmoMode::all_rotate() - GizmoMode::RotateView,
            Handles::Scale | Handles::Resize => GizmoMode::all_scale(),
        };
        let color = |color: Color32| transform_gizmo::Color32::from_rgb(color.r(), color.g(), color.b());
        let [x_color, y_color, z_color] = theme::AXES.map(color);
        let corner = |corner: Pos2| transform_gizmo::math::Pos2::new(corner.x, corner.y);
        let gizmo = self.inner.get_or_insert_default();
        gizmo.update_config(GizmoConfig {
            view_matrix: view.view_matrix(pivot.position).into(),
            projection_matrix: view.projection_matrix().into(),
            viewport: transform_gizmo::Rect::from_min_max(corner(view.rect.min), corner(view.rect.max)),
            modes,
            orientation: GizmoOrientation::Local,
            visuals: GizmoVisuals {
                x_color,
                y_color,
                z_color,
                inactive_alpha: 1.0,
                highlight_color: Some(transform_gizmo::Color32::WHITE),
                stroke_width: 4.0,
                gizmo_size: 96.0,
                ..GizmoVisuals::default()
            },
            ..GizmoConfig::default()
        });
        let interaction = GizmoInteraction {
            cursor_pos: pointer.unwrap_or_default().into(),
            hovered: pointer.is_some(),
            drag_started: button == Button::Pressed,
            dragging: button != Button::Up,
        };
        self.offset = Vec2::ZERO;
        let target = Transform::from_scale_rotation_translation(DVec3::ONE, pivot.rotation, DVec3::ZERO);
        Some(match gizmo.update(interaction, &[target])?.0 {
            GizmoResult::Translation { total, .. } => Pull::Move(total.into()),
            GizmoResult::Rotation { axis, total, .. } => Pull::Turn { axis: axis.into(), degrees: -total.to_degrees() },
            GizmoResult::Scale { total } => Pull::Scale(total.into()),
            GizmoResult::Arcball { total, .. } => {
                let (axis, radians) = DQuat::from(total).to_axis_angle();
                Pull::Turn { axis, degrees: radians.to_degrees() }
            }
        })
    }

    pub fn paint(&self, viewport: &Viewport) {
        let Some(drawn) = self.inner.as_ref().map(Gizmo::draw) else { return };
        let vertex = |(position, [red, green, blue, alpha]): ([f32; 2], [f32; 4])| Vertex {
            pos: Pos2::from(position) + self.offset,
            uv: WHITE_UV,
            color: Rgba::from_rgba_premultiplied(red, green, blue, alpha).into(),
        };
        let vertices = drawn.vertices.into_iter().zip(drawn.colors).map(vertex).collect();
        let handles = Mesh { indices: drawn.indices, vertices, ..Mesh::default() };
        // A shadow keeps the handles apart from a model of their own colour.
        let mut shadow = handles.clone();
        shadow.translate(Vec2::splat(1.2));
        shadow
            .vertices
            .iter_mut()
            .for_each(|vertex| vertex.color = Color32::from_black_alpha(vertex.color.a() / 4 * 3));
        viewport.painter().extend([shadow.into(), handles.into()]);
    }
}
