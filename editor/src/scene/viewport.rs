//! The 3D widget that every workspace shares.

use std::sync::Arc;

use egui::{Align2, Context, FontId, Id, Key, PaintCallback, PointerButton, Response, Role, Sense, Ui, WidgetInfo};
use glam::{DVec2, DVec3};

use super::DrawList;
use crate::camera::{Camera, Projection, View};
use crate::input;

const DEGREES_PER_POINT: f64 = 0.3;
/// How near and how far the wheel takes a camera that is led, in multiples of its own distance.
const LED_DISTANCES: (f64, f64) = (0.4, 12.0);

/// What turns draw lists into pixels. Without one, viewports still lay out and take input.
pub trait Renderer: Send + Sync {
    /// `id` tells the viewports of one frame apart.
    fn callback(self: Arc<Self>, ctx: &Context, id: Id, view: View, list: DrawList) -> PaintCallback;
    /// The picture without sky or ground, a pixel for each point of the view.
    fn snapshot(&self, view: View, list: DrawList) -> egui::ColorImage;
    fn stats(&self) -> RendererStats;
}

/// What the graphics card holds, and what the last picture took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RendererStats {
    pub meshes: usize,
    pub draw_calls: usize,
    pub triangles: usize,
}

/// How the mouse moves the camera. The wheel zooms and the middle button pans, in all but `Fixed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Navigation {
    Fixed,
    /// The right button pans too.
    Pan,
    /// The right button, or Alt with the left, orbits, and with Shift pans. While the right button
    /// is down, W, A, S, D, Q and E fly.
    Orbit,
    /// The right button looks around, and the keys fly whenever the pointer is over the picture.
    Fly,
}

/// How the designer has moved a camera that something else leads, such as the runner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nudge {
    /// How many times as far away it is.
    pub distance: f64,
    /// The degrees to the left and up by which its gaze is turned.
    turn: DVec2,
}

impl Default for Nudge {
    fn default() -> Self {
        Self { distance: 1.0, turn: DVec2::ZERO }
    }
}

/// A viewport during one frame: [`show`](Self::show) it, run the tools, then [`paint`](Self::paint).
pub struct Viewport {
    pub response: Response,
    /// Set its camera if that changes before painting.
    pub view: View,
    /// Whether the camera has the pointer or the keys, so that tools should leave them alone.
    pub is_navigating: bool,
    painter: egui::Painter,
    picture: egui::layers::ShapeIdx,
}

impl Viewport {
    /// Makes every viewport of this context draw through `renderer`.
    pub fn install(ctx: &Context, renderer: Arc<dyn Renderer>) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, renderer));
    }

    /// Drops the renderer, which must happen while its OpenGL context exists.
    pub fn uninstall(ctx: &Context) {
        ctx.data_mut(|data| data.remove::<Arc<dyn Renderer>>(Id::NULL));
    }

    pub fn renderer(ctx: &Context) -> Option<Arc<dyn Renderer>> {
        ctx.data(|data| data.get_temp(Id::NULL))
    }

    /// Takes all the room that is left, and moves the camera.
    pub fn show(ui: &mut Ui, camera: &mut Camera, navigation: Navigation) -> Self {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "3D view"));
        let is_navigating = navigation != Navigation::Fixed && navigate(ui, &response, camera, navigation);
        let picture = painter.add(egui::Shape::Noop);
        Self { view: View::new(*camera, response.rect), response, is_navigating, painter, picture }
    }

    /// Like [`Self::show`], for a camera that is placed anew in each frame, at `nudge.distance`.
    /// The wheel changes that distance and, where `turns`, a drag circles the target, unless a tool holds something.
    pub fn show_led(ui: &mut Ui, mut camera: Camera, nudge: &mut Nudge, turns: bool, is_held: bool) -> Self {
        if turns && nudge.turn != DVec2::ZERO {
            camera.orbit(nudge.turn.x, nudge.turn.y);
        }
        let (viewport, before) = (Self::show(ui, &mut camera, Navigation::Fixed), *nudge);
        if viewport.response.hover_pos().is_some() {
            nudge.distance = (nudge.distance / magnification(ui)).clamp(LED_DISTANCES.0, LED_DISTANCES.1);
        }
        if turns && !is_held {
            nudge.turn += degrees(viewport.response.drag_delta());
            nudge.turn.y = nudge.turn.y.clamp(-80.0, 25.0);
        }
        if *nudge != before {
            ui.ctx().request_repaint();
        }
        viewport
    }

    /// Where no tool needs the left button, it orbits, or pans a camera that only pans.
    pub fn navigate_with_left(&mut self, camera: &mut Camera, navigation: Navigation) {
        if self.response.dragged_by(PointerButton::Primary) && !self.is_navigating {
            let turn = degrees(self.response.drag_delta());
            match navigation {
                Navigation::Pan => pan(&self.response, camera, self.response.drag_delta()),
                _ => camera.orbit(turn.x, turn.y),
            }
            self.view.camera = *camera;
        }
    }

    /// For labels and handles. What it draws lies over the picture, whether before or after `paint`.
    pub fn painter(&self) -> &egui::Painter {
        &self.painter
    }

    pub fn paint(&self, list: DrawList) {
        let rect = self.view.rect;
        match Self::renderer(self.painter.ctx()) {
            Some(renderer) => {
                self.painter.set(self.picture, renderer.callback(self.painter.ctx(), self.response.id, self.view, list))
            }
            None => {
                self.painter.set(self.picture, egui::Shape::rect_filled(rect, 0.0, egui::Color32::from_gray(48)));
                let (font, color) = (FontId::proportional(14.0), egui::Color32::GRAY);
                self.painter.text(rect.center(), Align2::CENTER_CENTER, "The 3D view needs OpenGL 3.3.", font, color);
            }
        }
    }
}

/// Returns whether a drag or the keys are moving the camera.
fn navigate(ui: &Ui, response: &Response, camera: &mut Camera, navigation: Navigation) -> bool {
    let modifiers = ui.input(|input| input.modifiers);
    // Alt counts only as the drag starts, because tools read it during theirs.
    if response.drag_started() {
        ui.data_mut(|data| data.insert_temp(response.id, modifiers.alt));
    }
    let is_alt_drag =
        response.dragged_by(PointerButton::Primary) && ui.data(|data| data.get_temp(response.id)) == Some(true);
    let turns = is_alt_drag || response.dragged_by(PointerButton::Secondary);
    let pans =
        response.dragged_by(PointerButton::Middle) || turns && (modifiers.shift || navigation == Navigation::Pan);
    let holds_right = response.is_pointer_button_down_on() && ui.input(|input| input.pointer.secondary_down());
    let takes_keys = match navigation {
        Navigation::Fly => holds_right || response.hovered() && !ui.ctx().egui_wants_keyboard_input(),
        Navigation::Orbit => holds_right,
        Navigation::Fixed | Navigation::Pan => false,
    };
    if takes_keys {
        input::claim_movement(ui.ctx());
    }
    let flies = takes_keys && !modifiers.command && fly(ui, camera);
    // Two fingers do what the right button does, and a pinch zooms.
    let (swipe, zoom) = match input::is_trackpad(ui.ctx()) && response.hovered() {
        true => ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta().into())),
        false => (egui::Vec2::ZERO, magnification(ui)),
    };
    let moved = swipe + if turns || pans { response.drag_delta() } else { egui::Vec2::ZERO };
    let (turn, swipe_pans) =
        (degrees(moved), swipe != egui::Vec2::ZERO && (modifiers.shift || navigation == Navigation::Pan));
    if (pans || swipe_pans) && !flies {
        pan(response, camera, moved);
    } else if turn != DVec2::ZERO {
        // A flat view is flat only from its own direction.
        camera.projection = Projection::Perspective;
        if flies || navigation == Navigation::Fly { camera.turn(turn.x, turn.y) } else { camera.orbit(turn.x, turn.y) }
    }
    if let Some(pointer) = response.hover_pos().filter(|_| zoom != 1.0) {
        camera.zoom_to(View::new(*camera, response.rect).unproject(pointer), zoom);
    }
    turns || pans || flies || holds_right
}

fn pan(response: &Response, camera: &mut Camera, by: egui::Vec2) {
    camera.target = View::new(*camera, response.rect).unproject(response.rect.center() - by);
}

/// To the left and up.
fn degrees(drag: egui::Vec2) -> DVec2 {
    DVec2::new(drag.x.into(), drag.y.into()) * -DEGREES_PER_POINT
}

/// By the wheel or a pinch, in this frame.
pub fn magnification(ui: &Ui) -> f64 {
    ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp()).into()
}

fn fly(ui: &Ui, camera: &mut Camera) -> bool {
    let axis =
        |more, less| f64::from(i8::from(input::is_held(ui.ctx(), more)) - i8::from(input::is_held(ui.ctx(), less)));
    let direction = DVec3::new(axis(Key::A, Key::D), axis(Key::E, Key::Q), axis(Key::W, Key::S));
    let step = ui.input(|input| {
        let speed = camera.distance.max(8.0) * if input.modifiers.shift { 4.0 } else { 1.0 };
        direction * speed * f64::from(input.stable_dt.min(0.1))
    });
    if step != DVec3::ZERO {
        camera.fly(step);
        ui.ctx().request_repaint();
    }
    step != DVec3::ZERO
}

#[cfg(test)]
mod tests {
    use egui::{Event, Modifiers, Pos2, pos2};
    use egui_kittest::Harness;

    use super::*;

    const FROM: Pos2 = pos2(300.0, 300.0);
    const TO: Pos2 = pos2(400.0, 340.0);

    /// The view after a drag across a viewport that has no renderer.
    fn dragged(navigation: Navigation, button: PointerButton) -> View {
        let show = move |ui: &mut Ui, view: &mut View| {
            let viewport = Viewport::show(ui, &mut view.camera, navigation);
            viewport.paint(DrawList::default());
            *view = viewport.view;
        };
        let mut harness = Harness::new_ui_state(show, View::new(Camera::default(), egui::Rect::ZERO));
        let click = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        for event in [Event::PointerMoved(FROM), click(FROM, true), Event::PointerMoved(TO), click(TO, false)] {
            harness.event(event);
            harness.step();
        }
        *harness.state()
    }

    #[test]
    fn panning_carries_the_world_along_with_the_pointer() {
        let view = dragged(Navigation::Orbit, PointerButton::Middle);
        let moved = view.project(Camera::default().target).unwrap() - view.rect.center();
        assert!((moved - (TO - FROM)).length() < 0.01, "{moved}");
    }

    #[test]
    fn the_right_button_circles_the_target_or_in_flight_turns_the_eye() {
        let before = Camera::default();
        let [orbited, turned] =
            [Navigation::Orbit, Navigation::Fly].map(|it| dragged(it, PointerButton::Secondary).camera);
        assert!(orbited.target == before.target && orbited.eye().distance(before.eye()) > 5.0);
        assert!(turned.eye().distance(before.eye()) < 1e-9 && turned.target.distance(before.target) > 5.0);
    }

    #[test]
    fn two_fingers_orbit_and_a_wheel_zooms() {
        let [swiped, wheeled] = [egui::MouseWheelUnit::Point, egui::MouseWheelUnit::Line].map(|unit| {
            let show = |ui: &mut Ui, camera: &mut Camera| {
                input::follow(ui.ctx());
                Viewport::show(ui, camera, Navigation::Orbit);
            };
            let mut harness = Harness::new_ui_state(show, Camera::default());
            let scroll = Event::MouseWheel {
                unit,
                delta: egui::vec2(0.0, 5.0),
                modifiers: Modifiers::NONE,
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Unknown,
            };
            for event in [Event::PointerMoved(FROM), scroll] {
                harness.event(event);
                harness.run_steps(3);
            }
            *harness.state()
        });
        let before = Camera::default();
        assert!(swiped.distance == before.distance && swiped.rotation != before.rotation);
        assert!(wheeled.distance < before.distance && wheeled.rotation == before.rotation);
    }

    #[test]
    fn the_left_button_is_left_to_the_tools() {
        assert_eq!(dragged(Navigation::Orbit, PointerButton::Primary).camera, Camera::default());
    }
}
