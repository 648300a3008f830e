//! Draws one picture: shadows, opaque surfaces, the sky, translucent surfaces, marks and ghosts.

use std::collections::HashSet;

use chunkwright_core::project::Color;
use egui::PaintCallbackInfo;
use glam::{DMat3, DMat4, DVec3, Vec3, Vec4};
use three_d::{
    Blend, BlendEquationType, BlendMultiplierType, ClearState, Context, CoreError, Cull, DepthTest, DepthTexture2D,
    InstanceBuffer, Program, RenderStates, RenderTarget, ScissorBox, Texture2D, VertexBuffer, Viewport, WriteMask,
};

use super::batch::{Frustum, Placed, clip_from_world, grouped, runs, visible};
use super::canvas::{Canvas, Quality, infallible};
use super::marks;
use super::programs::{Programs, Shader, Shine, Texturing};
use super::resources::{GpuMesh, Resources, noise_texture};
use super::shadow::{ShadowFit, shadow_map};
use crate::camera::{Projection, View};
use crate::models::{Alpha, Shading};
use crate::scene::{Depth, DrawList, Environment, RendererStats};

pub const PREMULTIPLIED: Blend = Blend::Enabled {
    source_rgb_multiplier: BlendMultiplierType::One,
    source_alpha_multiplier: BlendMultiplierType::One,
    destination_rgb_multiplier: BlendMultiplierType::OneMinusSrcAlpha,
    destination_alpha_multiplier: BlendMultiplierType::OneMinusSrcAlpha,
    rgb_equation: BlendEquationType::Add,
    alpha_equation: BlendEquationType::Add,
};
/// The metres after which the ground's pattern repeats.
const GROUND_PATTERN: f64 = 96.0;
const INSTANCE_ATTRIBUTES: [&str; 5] = ["rowX", "rowY", "rowZ", "tint", "flash"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Backdrop {
    Sky,
    Clear,
}

pub struct Painter {
    context: Context,
    programs: Programs,
    resources: Resources,
    /// A small one for drafts and thumbnails, and a large one.
    shadow_maps: [DepthTexture2D; 2],
    noise: Texture2D,
    /// One triangle that covers the picture.
    cover: VertexBuffer<[f32; 2]>,
    instance_buffers: [InstanceBuffer<[f32; 4]>; 5],
}

/// What the draw calls into one target share.
struct Pass<'a> {
    programs: &'a mut Programs,
    resources: &'a mut Resources,
    instance_buffers: &'a mut [InstanceBuffer<[f32; 4]>; 5],
    stats: &'a mut RendererStats,
    eye: DVec3,
    viewport: Viewport,
    clip_from_world: DMat4,
    /// `None` while the shadows are cast.
    lighting: Option<Lighting<'a>>,
    /// The shaders that have been told all this.
    prepared: HashSet<Shader>,
}

#[derive(Clone, Copy)]
struct Lighting<'a> {
    environment: &'a Environment,
    quality: Quality,
    shadow_map: &'a DepthTexture2D,
    shadow_fit: &'a ShadowFit,
    /// Bound in place of a map that a material lacks.
    spare: &'a Texture2D,
}

impl Painter {
    pub fn new(context: Context, is_software: bool) -> Result<Self, CoreError> {
        Ok(Self {
            programs: Programs::new(&context)?,
            resources: Resources::new(&context, is_software),
            shadow_maps: [1024, if is_software { 2048 } else { 4096 }].map(|texels| shadow_map(&context, texels)),
            noise: noise_texture(&context),
            cover: VertexBuffer::new_with_data(&context, &[[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]]),
            instance_buffers: std::array::from_fn(|_| InstanceBuffer::new(&context)),
            context,
        })
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    pub fn paint(&mut self, canvas: &Canvas, view: View, list: &DrawList, backdrop: Backdrop) -> RendererStats {
        let (eye, quality, mut environment) = (view.camera.eye(), canvas.quality(), list.environment);
        // Without perspective the eye is nowhere in particular, so fog needs a centre of its own.
        let has_eye = view.camera.projection == Projection::Perspective;
        environment.fog = environment.fog.filter(|fog| backdrop == Backdrop::Sky && (has_eye || fog.centre.is_some()));
        let place = |instance| Placed::new(instance, self.resources.bounds(&instance.surface.mesh)?, eye);
        let all: Vec<Placed<'_>> = list.instances.iter().filter_map(place).collect();
        let seen = visible(&all, &view, environment.fog);
        let mut stats = RendererStats::default();

        let shadow_map = &self.shadow_maps[usize::from(quality == Quality::Fine && backdrop == Backdrop::Sky)];
        let has_shadows = environment.sun.y > 0.0;
        let casters: Vec<_> = all.into_iter().filter(|placed| has_shadows && placed.casts_shadow()).collect();
        let shadow_fit = ShadowFit::new(&view.camera, environment.sun, &casters, shadow_map.width());
        let shadow_fit = shadow_fit.unwrap_or_else(ShadowFit::none);
        let mut pass = Pass {
            programs: &mut self.programs,
            resources: &mut self.resources,
            instance_buffers: &mut self.instance_buffers,
            stats: &mut stats,
            eye,
            viewport: Viewport::new_at_origo(shadow_map.width(), shadow_map.height()),
            clip_from_world: shadow_fit.clip_from_world,
            lighting: None,
            prepared: HashSet::new(),
        };
        let frustum = Frustum::new(shadow_fit.clip_from_world);
        let casters = grouped(casters.into_iter().filter(|placed| frustum.touches(placed)));
        let cast = || casters.iter().for_each(|group| pass.draw(group, WriteMask::DEPTH));
        _ = shadow_map.as_depth_target().clear(ClearState::depth(1.0)).write(infallible(cast));

        let lighting =
            Lighting { environment: &environment, quality, shadow_map, shadow_fit: &shadow_fit, spare: &self.noise };
        (pass.viewport, pass.clip_from_world, pass.lighting) =
            (canvas.viewport(), clip_from_world(&view), Some(lighting));
        canvas.draw(|| {
            for group in grouped(seen.iter().filter(|placed| !placed.blends()).copied()) {
                pass.draw(&group, WriteMask::COLOR_AND_DEPTH);
            }
            if let Some(program) = pass.programs.get(Shader::Sky(quality)).filter(|_| backdrop == Backdrop::Sky) {
                lighting.send(program, eye);
                send_sky(program, &view, &environment);
                program.use_texture("noise", &self.noise);
                program.use_vertex_attribute("corner", &self.cover);
                let states = RenderStates {
                    write_mask: WriteMask::COLOR,
                    depth_test: DepthTest::LessOrEqual,
                    ..Default::default()
                };
                program.draw_arrays(states, pass.viewport, 3);
            }
            let mut decals: Vec<Placed<'_>> = seen.iter().filter(|placed| placed.instance.is_decal).copied().collect();
            decals.sort_by_key(|placed| std::ptr::from_ref(placed.instance));
            decals.chunks(1).for_each(|decal| pass.draw(decal, WriteMask::COLOR));
            let (ghosts, translucent): (Vec<_>, Vec<_>) = seen
                .iter()
                .rev()
                .filter(|placed| placed.blends() && !placed.instance.is_decal)
                .partition(|placed| placed.is_ghost());
            runs(&translucent).for_each(|run| pass.draw(run, WriteMask::COLOR));
            marks::draw(&self.context, pass.programs, pass.viewport, &view, list, Depth::Tested);
            // Their depth goes first, so that ghosts show their nearest faces and not their insides.
            let ghosts = grouped(ghosts.into_iter());
            for mask in [WriteMask::DEPTH, WriteMask::COLOR] {
                ghosts.iter().for_each(|group| pass.draw(group, mask));
            }
            marks::draw(&self.context, pass.programs, pass.viewport, &view, list, Depth::OnTop);
        });
        stats.meshes = self.resources.finish_picture();
        stats
    }

    /// Copies the canvas to its place in the window, which it leaves as the target, for egui.
    pub fn present(&mut self, canvas: &Canvas, info: &PaintCallbackInfo) {
        let [viewport, clip] = [info.viewport_in_pixels(), info.clip_rect_in_pixels()].map(|pixels| Viewport {
            x: pixels.left_px,
            y: pixels.from_bottom_px,
            width: pixels.width_px as u32,
            height: pixels.height_px as u32,
        });
        // Stretching blurs a draft's edges anyway, and in a large window smoothing them costs too much.
        let is_stretched = canvas.color.width() * 4 < viewport.width * 3;
        let smoothing = if is_stretched { Quality::Fine } else { canvas.quality() };
        let copy = || {
            let Some(program) = self.programs.get(Shader::Present(smoothing)) else { return };
            let (width, height) = (canvas.color.width() as f32, canvas.color.height() as f32);
            program.use_uniform_if_required("texelSize", three_d::vec2(width.recip(), height.recip()));
            program.use_texture("picture", &canvas.color);
            program.use_vertex_attribute("corner", &self.cover);
            let states =
                RenderStates { write_mask: WriteMask::COLOR, depth_test: DepthTest::Always, ..Default::default() };
            program.draw_arrays(states, viewport, 3);
        };
        let [width, height] = info.screen_size_px;
        _ = RenderTarget::screen(&self.context, width, height)
            .write_partially(ScissorBox::from(clip), infallible(copy));
    }
}

impl Pass<'_> {
    /// One call for instances that share their mesh and all of their material but its colour.
    fn draw(&mut self, group: &[Placed<'_>], write_mask: WriteMask) {
        let (first, surface) = (group[0], &group[0].instance.surface);
        let material = &surface.material;
        // Until its holes are known, a sprite would show as a rectangle.
        if !material.is_ready() && material.alpha != Alpha::Opaque {
            return;
        }
        self.resources.upload(surface);
        let Some(mesh) = self.resources.mesh(&surface.mesh) else { return };
        let texture = material.texture.as_ref().and_then(|texture| self.resources.texture(texture));
        let shine = match &material.shading {
            shading if !material.lit || shading.is_matt() => Shine::Matt,
            shading if shading.has_maps() => Shine::Mapped,
            _ => Shine::Even,
        };
        let texturing = match (texture, material.alpha) {
            (Some(texture), Alpha::Mask(_)) if !texture.is_opaque => Texturing::Cutout,
            (Some(_), _) if self.lighting.is_some() => Texturing::Whole,
            _ => Texturing::None,
        };
        let shader =
            self.lighting.map_or(Shader::Caster(texturing), |light| Shader::Surface(texturing, shine, light.quality));
        let Some(program) = self.programs.get(shader) else { return };
        if self.prepared.insert(shader) {
            program.use_uniform("clipFromWorld", matrix(self.clip_from_world));
            self.lighting.inspect(|lighting| lighting.send(program, self.eye));
        }
        if let Some(texture) = texture.filter(|_| texturing != Texturing::None) {
            program.use_texture("image", &texture.texture);
            program.use_vertex_attribute("uv", &mesh.uvs);
        }
        if let Alpha::Mask(cutoff) = material.alpha {
            program.use_uniform_if_required("cutoff", cutoff);
        }
        if let Some(lighting) = self.lighting {
            // Which unit holds which texture differs from shader to shader.
            program.use_depth_texture("shadowMap", lighting.shadow_map);
            program.use_uniform_if_required("lit", f32::from(material.lit));
            if shine != Shine::Matt {
                send_shading(program, &material.shading, mesh, self.resources, lighting.spare);
            }
            program.use_uniform("blends", f32::from(first.blends()));
            program.use_uniform("handedness", if first.is_mirrored { -1.0_f32 } else { 1.0 });
            program.use_uniform_if_required("usesTextureOpacity", f32::from(material.alpha == Alpha::Blend));
            program.use_vertex_attribute("normal", &mesh.normals);
            program.use_vertex_attribute("color", &mesh.colors);
        }
        program.use_vertex_attribute("position", &mesh.positions);
        let values: Vec<_> = group.iter().map(|placed| instance_values(placed, self.eye)).collect();
        for (index, (name, buffer)) in INSTANCE_ATTRIBUTES.iter().zip(self.instance_buffers.iter_mut()).enumerate() {
            if program.requires_attribute(name) {
                buffer.fill(&values.iter().map(|values| values[index]).collect::<Vec<_>>());
                program.use_instance_attribute(name, buffer);
            }
        }
        let cull = match first.is_mirrored {
            _ if material.double_sided || self.lighting.is_none() => Cull::None,
            true => Cull::Front,
            false => Cull::Back,
        };
        let blend = if first.blends() { PREMULTIPLIED } else { Blend::Disabled };
        let states = RenderStates { write_mask, depth_test: DepthTest::LessOrEqual, blend, cull };
        program.draw_elements_instanced(states, self.viewport, &mesh.indices, group.len() as u32);
        self.stats.draw_calls += 1;
        self.stats.triangles += group.len() * mesh.indices.triangle_count() as usize;
    }
}

fn send_shading(program: &Program, shading: &Shading, mesh: &GpuMesh, resources: &Resources, spare: &Texture2D) {
    program.use_uniform("finish", three_d::vec3(shading.metallic, shading.roughness, shading.glass));
    program
        .use_uniform("emission", three_d::Vec3::from(shading.emission.to_array().map(egui::ecolor::gamma_from_linear)));
    if !shading.has_maps() {
        return;
    }
    let maps =
        shading.maps.each_ref().map(|map| map.as_ref().and_then(|map| Some((map, resources.texture(&map.texture)?))));
    for (name, map) in ["normalMap", "metalMap", "occlusionMap", "emissionMap"].into_iter().zip(maps) {
        program.use_texture(name, map.map_or(spare, |(_, uploaded)| &uploaded.texture));
    }
    program.use_uniform("strengths", three_d::Vec4::from(maps.map(|map| map.map_or(0.0, |(map, _)| map.strength))));
    program.use_uniform(
        "takesSecond",
        three_d::Vec4::from(maps.map(|map| f32::from(map.is_some_and(|(map, _)| map.takes_second_uvs)))),
    );
    program.use_vertex_attribute("uv", &mesh.uvs);
    program.use_vertex_attribute("secondUv", mesh.second_uvs.as_ref().unwrap_or(&mesh.uvs));
}

/// In the order of [`INSTANCE_ATTRIBUTES`]. This is where f64 ends, once the eye is subtracted.
fn instance_values(placed: &Placed<'_>, eye: DVec3) -> [[f32; 4]; 5] {
    let (transform, style) = (placed.instance.world_from_surface, placed.instance.style);
    let at = transform.translation - eye;
    let [x, y, z] = [0, 1, 2].map(|row| transform.matrix3.row(row).extend(at[row]).as_vec4().to_array());
    let linear = |color: Color| Vec4::from(color.to_linear());
    let tint = linear(placed.instance.surface.material.color) * linear(Color(style.tint.to_srgba_unmultiplied()));
    [x, y, z, tint.to_array(), style.flash.to_normalized_gamma_f32()]
}

impl Lighting<'_> {
    fn send(&self, program: &Program, eye: DVec3) {
        let Environment { sky, horizon, sun, fog, .. } = *self.environment;
        let (sky, horizon, height) = (gamma(sky).truncate(), gamma(horizon).truncate(), sun.y as f32);
        // The sun reddens as it sinks, and the shade takes on a little of the sky's hue.
        let sun_color = Vec3::new(1.0, 0.68, 0.4).lerp(Vec3::new(1.0, 0.94, 0.8), (height * 1.6).clamp(0.0, 1.0));
        let sun_light = sun_color * (height * 12.0).clamp(0.0, 1.0) * (0.92 - 0.36 * height);
        let hue = (sky + horizon + 0.01) / (sky + horizon + 0.01).max_element();
        let fog_centre = fog.and_then(|fog| fog.centre).map_or(DVec3::ZERO, |centre| centre - eye);
        for (name, value) in [
            ("skyColor", sky),
            ("horizonColor", horizon),
            ("sunDirection", sun.as_vec3()),
            ("sunLight", sun_light),
            ("skyLight", Vec3::ONE.lerp(hue, 0.36) * 0.68),
            ("fogCentre", fog_centre.as_vec3()),
        ] {
            program.use_uniform(name, three_d::Vec3::from(value.to_array()));
        }
        program.use_uniform("fogDensity", fog.map_or(0.0, |fog| fog.distance.recip() as f32));
        program.use_uniform("shadowFromWorld", matrix(self.shadow_fit.map_from_world()));
        program.use_uniform_if_required("shadowTexel", self.shadow_fit.texel as f32);
        program.use_uniform_if_required("shadowStep", (self.shadow_map.width() as f32).recip());
        program.use_depth_texture("shadowMap", self.shadow_map);
    }
}

fn send_sky(program: &Program, view: &View, environment: &Environment) {
    let (camera, eye) = (view.camera, view.camera.eye());
    let (right, up) = (camera.right() * camera.slope() * view.aspect(), camera.up() * camera.slope());
    let (origin, direction) = match camera.projection {
        // Seen level without perspective, a sky would be one colour.
        Projection::Orthographic if !environment.outdoors || camera.forward().y.abs() > 1e-3 => (
            DMat3::from_cols(right, up, DVec3::ZERO) * camera.distance,
            DMat3::from_cols(DVec3::ZERO, DVec3::ZERO, camera.forward()),
        ),
        Projection::Orthographic => (DMat3::ZERO, DMat3::from_cols(right, up, camera.forward() + up * 0.8)),
        Projection::Perspective => (DMat3::ZERO, DMat3::from_cols(right, up, camera.forward())),
    };
    program.use_uniform("originFromPicture", three_d::Mat3::from(origin.as_mat3().to_cols_array_2d()));
    program.use_uniform("directionFromPicture", three_d::Mat3::from(direction.as_mat3().to_cols_array_2d()));
    let ground = environment.ground;
    program.use_uniform("groundColor", three_d::Vec4::from(ground.map_or(Vec4::ZERO, |it| gamma(it.color)).to_array()));
    program.use_uniform("groundHeight", ground.map_or(0.0, |ground| (ground.height - eye.y) as f32));
    let pattern = (eye / GROUND_PATTERN).fract_gl().as_vec3();
    program.use_uniform("groundPattern", three_d::vec3(pattern.x, pattern.z, GROUND_PATTERN.recip() as f32));
    // A dark sky has no bright clouds.
    let clouds = (gamma(environment.horizon).truncate().max_element() * 2.0 - 1.0).clamp(0.0, 0.85);
    program.use_uniform("weather", three_d::vec2(1.0, clouds) * f32::from(environment.outdoors));
}

fn gamma(color: Color) -> Vec4 {
    Vec4::from(color.0.map(f32::from)) / 255.0
}

pub fn matrix(matrix: DMat4) -> three_d::Mat4 {
    matrix.as_mat4().to_cols_array_2d().into()
}
