//! Lines and overlays.

use egui::Color32;
use glam::DVec3;
use three_d::{Context, Cull, DepthTest, InstanceBuffer, RenderStates, VertexBuffer, Viewport, WriteMask};

use super::batch::clip_from_world;
use super::painter::{PREMULTIPLIED, matrix};
use super::programs::{Programs, Shader};
use crate::camera::{Projection, View};
use crate::scene::{Depth, DrawList};

/// A line's two triangles, as its end and its side.
const LINE_CORNERS: [[f32; 2]; 6] = [[0.0, -1.0], [1.0, -1.0], [1.0, 1.0], [0.0, -1.0], [1.0, 1.0], [0.0, 1.0]];

pub fn draw(
    context: &Context,
    programs: &mut Programs,
    viewport: Viewport,
    view: &View,
    list: &DrawList,
    depth: Depth,
) {
    let (camera, eye) = (view.camera, view.camera.eye());
    // Nearer by what so many points of the screen cover, so that a mark shows on the surface that it lies on.
    let nearer = |point: DVec3, points: f64| {
        let per_metre = points * 2.0 * camera.slope() / f64::from(view.rect.height().max(1.0));
        match camera.projection {
            Projection::Perspective => (point - eye) * (1.0 - per_metre.min(0.5)),
            Projection::Orthographic => point - eye - camera.forward() * (per_metre * camera.distance),
        }
        .as_vec3()
    };
    let color = |color: Color32| color.to_normalized_gamma_f32();
    let pixels_per_point = viewport.height as f32 / view.rect.height().max(1.0);
    let depth_test = if depth == Depth::Tested { DepthTest::LessOrEqual } else { DepthTest::Always };
    let states = RenderStates { write_mask: WriteMask::COLOR, depth_test, blend: PREMULTIPLIED, cull: Cull::None };
    let overlays = list.overlays.iter().filter(|overlay| overlay.depth == depth);
    let (positions, colors): (Vec<_>, Vec<_>) = overlays
        .flat_map(|overlay| overlay.corners.map(|corner| (nearer(corner, 1.0).to_array(), color(overlay.color))))
        .unzip();
    if let Some(program) = (!positions.is_empty()).then(|| programs.get(Shader::Overlay)).flatten() {
        let buffers = (VertexBuffer::new_with_data(context, &positions), VertexBuffer::new_with_data(context, &colors));
        program.use_uniform("clipFromWorld", matrix(clip_from_world(view)));
        program.use_vertex_attribute("position", &buffers.0);
        program.use_vertex_attribute("color", &buffers.1);
        program.draw_arrays(states, viewport, positions.len() as u32);
    }
    let (mut starts, mut ends, mut colors) = (Vec::new(), Vec::new(), Vec::new());
    for line in list.lines.iter().filter(|line| line.depth == depth) {
        let [start, end] = line.ends.map(|end| nearer(end, 2.0 + f64::from(line.stroke.width)));
        starts.push(start.extend(line.stroke.width * pixels_per_point).to_array());
        ends.push(end.to_array());
        colors.push(color(line.stroke.color));
    }
    if let Some(program) = (!starts.is_empty()).then(|| programs.get(Shader::Line)).flatten() {
        let corners = VertexBuffer::new_with_data(context, &LINE_CORNERS);
        let [starts, colors] = [starts, colors].map(|values| InstanceBuffer::new_with_data(context, &values));
        let ends = InstanceBuffer::new_with_data(context, &ends);
        program.use_uniform("clipFromWorld", matrix(clip_from_world(view)));
        program.use_uniform("halfSize", three_d::vec2(viewport.width as f32, viewport.height as f32) / 2.0);
        program.use_vertex_attribute("corner", &corners);
        program.use_instance_attribute("start", &starts);
        program.use_instance_attribute("end", &ends);
        program.use_instance_attribute("color", &colors);
        program.draw_arrays_instanced(states, viewport, LINE_CORNERS.len() as u32, ends.instance_count());
    }
}
