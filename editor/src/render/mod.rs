//! Turns draw lists into pixels. No other module sees three-d or OpenGL.

mod batch;
mod canvas;
mod marks;
mod painter;
mod programs;
mod resources;
mod shadow;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use eframe::glow::{self, HasContext};
use egui::{Color32, ColorImage, Id, PaintCallback, PaintCallbackInfo};

use self::canvas::{Canvas, Quality};
use self::painter::{Backdrop, Painter};
use crate::camera::View;
use crate::scene::{DrawList, Renderer, RendererStats, Viewport};

/// How long a picture stands still before a software renderer draws it again, finely.
const SETTLING: Duration = Duration::from_millis(150);

const WAY_OUT: &str = if cfg!(target_os = "linux") {
    "Update the graphics driver, or install Mesa (libgl1 and libgl1-mesa-dri on Debian and Ubuntu), which also works \
     without a graphics card."
} else {
    "Update the graphics driver. In a virtual machine or over a remote desktop, turn on 3D acceleration."
};

/// Makes the window's viewports draw, or says why they cannot and what to do about it.
pub fn install(creation: &eframe::CreationContext<'_>) -> Result<(), String> {
    let gl =
        creation.gl.clone().ok_or_else(|| format!("The 3D view needs OpenGL 3.3, and there is none. {WAY_OUT}"))?;
    check_version(gl.version().major, gl.version().minor, gl.version().is_embedded)?;
    // SAFETY: eframe's context is current while the app is created, and this only reads from it.
    let name = unsafe { gl.get_parameter_string(glow::RENDERER) }.to_lowercase();
    let is_software = ["llvmpipe", "softpipe", "swiftshader", "basic render"].iter().any(|word| name.contains(word));
    let painter = three_d::Context::from_gl_context(gl)
        .and_then(|context| Painter::new(context, is_software))
        .map_err(|error| format!("The graphics driver cannot draw the 3D view. {WAY_OUT} It reported: {error}"))?;
    let state = State { painter, is_software, pictures: HashMap::new(), stats: RendererStats::default() };
    Viewport::install(&creation.egui_ctx, Arc::new(GlRenderer(Mutex::new(state))));
    Ok(())
}

fn check_version(major: u32, minor: u32, is_embedded: bool) -> Result<(), String> {
    let (name, needed) = if is_embedded { ("OpenGL ES", (3, 0)) } else { ("OpenGL", (3, 3)) };
    if (major, minor) >= needed {
        return Ok(());
    }
    Err(format!("The 3D view needs OpenGL 3.3, and this computer offers {name} {major}.{minor}. {WAY_OUT}"))
}

struct GlRenderer(Mutex<State>);

struct State {
    painter: Painter,
    is_software: bool,
    /// The last picture of each viewport, so that one that has not changed is only copied.
    pictures: HashMap<Id, Picture>,
    stats: RendererStats,
}

struct Picture {
    canvas: Canvas,
    view: View,
    list: Arc<DrawList>,
    /// When it last changed, by the interface's clock.
    changed: f64,
    /// Whether all its images were decoded.
    is_whole: bool,

    last_frame: u64,
}

impl GlRenderer {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Renderer for GlRenderer {
    fn callback(self: Arc<Self>, ctx: &egui::Context, id: Id, view: View, list: DrawList) -> PaintCallback {
        let (ctx, list) = (ctx.clone(), Arc::new(list));
        let paint = move |info: PaintCallbackInfo, _: &eframe::egui_glow::Painter| {
            self.state().paint(&ctx, id, view, &list, &info);
        };
        PaintCallback { rect: view.rect, callback: Arc::new(eframe::egui_glow::CallbackFn::new(paint)) }
    }

    fn snapshot(&self, view: View, list: DrawList) -> ColorImage {
        let painter = &mut self.state().painter;
        let size = [view.rect.width(), view.rect.height()].map(|points| points.max(1.0) as u32);
        let canvas = Canvas::new(painter.context(), size, Quality::Fine);
        painter.paint(&canvas, view, &list, Backdrop::Clear);
        let pixels = canvas.read().into_iter().map(|[r, g, b, a]| Color32::from_rgba_premultiplied(r, g, b, a));
        ColorImage::new(size.map(|pixels| pixels as usize), pixels.collect())
    }

    fn stats(&self) -> RendererStats {
        self.state().stats
    }
}

impl State {
    fn paint(&mut self, ctx: &egui::Context, id: Id, view: View, list: &Arc<DrawList>, info: &PaintCallbackInfo) {
        let (pixels, clip) = (info.viewport_in_pixels(), info.clip_rect_in_pixels());
        if pixels.width_px.min(pixels.height_px).min(clip.width_px).min(clip.height_px) <= 0 {
            return;
        }
        let (frame, now) = (ctx.cumulative_frame_nr(), ctx.input(|input| input.time));
        let last = self.pictures.remove(&id);
        let same = last.as_ref().filter(|last| last.is_whole && last.view == view && last.list == *list);
        let is_whole = same.is_some() || list.is_ready();
        if !is_whole {
            ctx.request_repaint_after(SETTLING / 3);
        }
        let changed = same.map_or(now, |same| same.changed);
        let unsettled = SETTLING.saturating_sub(Duration::from_secs_f64((now - changed).max(0.0)));
        let quality = if self.is_software && !unsettled.is_zero() { Quality::Draft } else { Quality::Fine };
        if quality == Quality::Draft {
            ctx.request_repaint_after(unsettled);
        }
        let (size, is_same) = ([pixels.width_px as u32, pixels.height_px as u32], same.is_some());
        let reused = last.map(|last| last.canvas).filter(|canvas| canvas.suits(size, quality));
        let is_drawn = is_same && reused.is_some();
        let canvas = reused.unwrap_or_else(|| Canvas::new(self.painter.context(), size, quality));
        if !is_drawn {
            self.stats = self.painter.paint(&canvas, view, list, Backdrop::Sky);
        }
        self.painter.present(&canvas, info);
        self.pictures.insert(id, Picture { canvas, view, list: list.clone(), changed, is_whole, last_frame: frame });
        self.pictures.retain(|_, picture| picture.last_frame + 1 >= frame);
    }
}

#[cfg(test)]
mod tests {
    use super::check_version;

    #[test]
    fn an_old_opengl_is_named_with_the_way_out() {
        let message = check_version(2, 1, false).unwrap_err();
        assert!(message.contains("needs OpenGL 3.3") && message.contains("OpenGL 2.1") && message.contains("driver"));
        assert!(check_version(3, 2, false).is_err() && check_version(2, 0, true).is_err());
        assert!(check_version(3, 3, false).is_ok() && check_version(4, 1, false).is_ok());
    }
}
