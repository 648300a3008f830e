//! Dragging a prop to its place within its column.

use chunkwright_core::math::{Pose, tidy, tidy_vector};
use chunkwright_core::path::CentreLine;
use chunkwright_core::project::{FrozenProp, LevelId};
use chunkwright_core::track::{LiveChunk, Spawn};
use egui::{CursorIcon, Ui};
use glam::DVec3;

use crate::edit::levels::columns;
use crate::scene::{RunFigures, Viewport, scaled};
use crate::workbench::Workbench;

#[derive(Default)]
pub struct PropDrag(Option<Held>);

/// A column as it was when one of its props was taken.
struct Held {
    column: usize,
    props: Vec<FrozenProp>,
    taken: usize,
    line: CentreLine,
    world_from_chunk: Pose,
    /// Where the pointer took it, in the world.
    grip: DVec3,
}

impl PropDrag {
    pub fn is_held(&self) -> bool {
        self.0.is_some()
    }

    /// Takes the prop under the pointer as the button goes down. `column` is the hovered chunk's, in the open level.
    pub fn take(
        &mut self,
        ui: &Ui,
        workbench: &Workbench,
        viewport: &Viewport,
        chunk: LiveChunk<'_>,
        column: usize,
        registry: &chunkwright_core::registry::Registry,
    ) {
        let Some(ray) =
            viewport.response.hover_pos().map(|pointer| viewport.view.ray(pointer)).filter(|_| self.0.is_none())
        else {
            return;
        };
        let (mut figures, world_from_chunk) =
            (RunFigures::new(&workbench.figures, &workbench.assets, registry), chunk.world_from_chunk());
        let hit = |(index, spawn): (usize, Spawn)| {
            // By its box, so that a thin coin or a hoop is easy to take.
            let prop_from_world = scaled(world_from_chunk * spawn.chunk_from_prop, spawn.scale).inverse();
            Some((index, ray.transformed(prop_from_world).hit_box(figures.prop(spawn.prop).bounds?)?))
        };
        let Some((taken, distance)) = chunk.spawns().enumerate().filter_map(hit).min_by(|a, b| a.1.total_cmp(&b.1))
        else {
            return;
        };
        ui.ctx().set_cursor_icon(CursorIcon::Grab);
        if let Some(line) =
            chunk.centre_line(chunk.exit().unwrap_or(0)).filter(|_| ui.input(|input| input.pointer.primary_pressed()))
        {
            let frozen = |spawn: Spawn| {
                let mut frozen = FrozenProp::new(registry.prop_id(spawn.prop).clone(), spawn.chunk_from_prop);
                (frozen.phase, frozen.scale) = (spawn.phase.unwrap_or(0.0), tidy(spawn.scale));
                frozen
            };
            self.0 = Some(Held {
                column,
                props: chunk.spawns().map(frozen).collect(),
                taken,
                line: line.clone(),
                world_from_chunk,
                grip: ray.at(distance),
            });
        }
    }

    /// Seen from the side it moves along and up, and otherwise along and across.
    pub fn drag(&mut self, ui: &Ui, workbench: &mut Workbench, viewport: &Viewport, level: &LevelId, is_side_on: bool) {
        let Some(Held { column, props, taken, line, world_from_chunk, grip }) = &self.0 else { return };
        if viewport.response.drag_started() {
            workbench.document.begin_gesture("Move a prop");
        }
        let before = line.locate(props[*taken].at);
        let frame = *world_from_chunk * line.pose_at(before.z);
        let ray = viewport
            .response
            .interact_pointer_pos()
            .map(|pointer| viewport.view.ray(pointer))
            .filter(|_| workbench.document.in_gesture());
        if let Some(point) =
            ray.and_then(|ray| Some(ray.at(ray.hit_plane(*grip, if is_side_on { frame.left() } else { frame.up() })?)))
        {
            let pulled = line.locate(props[*taken].at + world_from_chunk.rotation.inverse() * (point - *grip));
            let runner = &workbench.document.project().runner;
            let (mut to, edge) =
                ((pulled * 10.0).round() / 10.0, f64::from(runner.lanes.saturating_sub(1)) * runner.lane_width / 2.0);
            if !ui.input(|input| input.modifiers.shift) && to.x.abs() < edge + runner.lane_width / 2.0 {
                to.x = ((to.x + edge) / runner.lane_width).round() * runner.lane_width - edge;
            }
            to = if is_side_on { to.with_x(before.x).with_y(to.y.max(before.y.min(0.0))) } else { to.with_y(before.y) };
            to.z = to.z.clamp(0.0, line.length());
            let mut props = props.clone();
            let turned =
                line.pose_at(to.z).rotation * line.pose_at(before.z).rotation.inverse() * props[*taken].rotation();
            props[*taken].at = tidy_vector(line.place(to));
            props[*taken].set_rotation(turned);
            workbench.document.update_gesture(|project| {
                _ = project.level_mut(level).map(|level| columns::freeze_props(level, *column, props))
            });
        }
        if !ui.input(|input| input.pointer.primary_down()) {
            self.0 = None;
            workbench.document.end_gesture();
        }
    }
}
