//! The toolbar and the 3D view.

use chunkwright_core::project::RegionShape;
use chunkwright_core::terrain::Ground;
use egui::{Id, Rect, Ui, UiBuilder, vec2};
use glam::{DVec3, Vec3Swizzles};

use super::TerrainWorkspace;
use super::brush::Tool;
use crate::camera::Camera;
use crate::scene::{DrawList, Environment, Fog, Landscape, Navigation, Viewport};
use crate::theme::{self, icons};
use crate::widgets::{self, Number, Unit};
use crate::workbench::{Command, Workbench};

/// The farthest that a designer can teleport, in metres.
const FARTHEST: f64 = 1e8;

impl TerrainWorkspace {
    /// Streams the chunks around the camera.
    pub(super) fn follow(&mut self, workbench: &mut Workbench) {
        let project = workbench.project();
        let (point, now) = (self.flight.centre(&project.terrain), workbench.ctx.input(|input| input.time));
        let clearings = self.road.update(workbench);
        if workbench
            .landscape
            .follow((&project, &workbench.assets), clearings, point, |event| self.overlay.note(event, now))
        {
            workbench.ctx.request_repaint();
        }
    }

    pub(super) fn toolbar(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let commands = &mut workbench.commands;
        widgets::toolbar(ui, |ui| {
            ui.spacing_mut().item_spacing.x = theme::GAP_SMALL;
            Tool::ALL.into_iter().for_each(|tool| _ = commands.icon_button(ui, tool.command()));
            ui.separator();
            commands.icon_button(ui, Command::Cruise);
            let speed = Number::new(&mut self.flight.speed).unit(Unit::MetresPerSecond).range(1.0..=5000.0);
            widgets::named(ui.add(speed.speed(1.0).whole().width(66.0)), "Cruising speed")
                .on_hover_text("Cruising speed");
            ui.separator();
            let mut point = self.flight.camera.target.xz();
            for (axis, name) in ["X", "Z"].into_iter().enumerate() {
                let field = Number::new(&mut point[axis]).unit(Unit::Metres).range(-FARTHEST..=FARTHEST);
                let labelled = |ui: &mut Ui| {
                    ui.weak(name);
                    ui.add(field.speed(2.0).whole().on_enter().width(84.0))
                };
                let field = ui.allocate_ui(vec2(100.0, theme::ROW_HEIGHT), labelled).inner;
                let tip = "Where you are. To teleport, type a place, such as 1000 km.";
                let changed = widgets::named(field, &format!("Go to {name}")).on_hover_text(tip).changed();
                if let Some(ground) = workbench.landscape.ground().filter(|_| changed) {
                    self.flight.teleport(ground, point);
                }
            }
            commands.icon_button(ui, Command::TerrainHome);
            widgets::toolbar_end(ui, |ui| {
                commands.icon_button(ui, Command::ExportMaps);
                ui.separator();
                for command in [
                    Command::TerrainStatistics,
                    Command::TerrainStreaming,
                    Command::TerrainBorders,
                    Command::TerrainRun,
                    Command::Frame,
                ] {
                    commands.icon_button(ui, command);
                }
            });
        });
    }

    pub(super) fn viewport(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        if let Some(problem) = workbench.landscape.problem() {
            let kept = if workbench.landscape.ground().is_some() { "This is the last good terrain. " } else { "" };
            widgets::floating_error(ui, ui.max_rect(), &format!("{kept}{problem}"));
        }
        let Some(ground) = workbench.landscape.ground().cloned() else { return };
        let mut viewport = picture(ui, &mut self.flight.camera, Navigation::Fly);
        let pointer = viewport.response.hover_pos().filter(|_| !viewport.is_navigating);
        let hit = pointer.and_then(|pointer| {
            let ray = viewport.view.ray(pointer);
            self.brushes.target(&ground).cast_ray(
                ray.origin,
                ray.direction,
                self.flight.camera.distance + 2.0 * reach(&ground),
            )
        });
        let under_pointer = hit.map(|hit| hit.point);
        let is_placing = self.brushes.tool == Tool::Place;
        if self.brushes.tool.is_brush() {
            self.brushes.sculpt(ui, &viewport, workbench, &ground, under_pointer, self.biome);
        } else if !(is_placing && self.landmarks.take_mouse(ui, &viewport, workbench, &ground, under_pointer)) {
            self.flight.take_mouse(&mut viewport, under_pointer);
        }
        if self.flight.advance(ui, &ground) {
            ui.ctx().request_repaint();
        }
        viewport.view.camera = self.flight.camera;

        let project = workbench.project();
        let centre = self.flight.centre(ground.terrain());
        let fog = Fog { distance: reach(&ground), centre: Some(centre.extend(ground.height_at(centre)).xzy()) };
        let fog = (!self.overlay.shows_streaming).then_some(fog);
        let mut list = DrawList::new(Environment { fog, ground: None, ..Environment::from_look(&project.look) });
        let now = ui.input(|input| input.time);
        let style = |coord| self.overlay.style(coord, now);
        workbench.landscape.draw(&mut list, &project, &workbench.assets, &workbench.figures, style);
        self.road.draw(&mut list, workbench);
        if is_placing {
            self.landmarks.draw(ui, &viewport, &mut list, workbench, &ground, under_pointer);
        }
        self.overlay.draw(ui, &viewport, &mut list, &workbench.landscape, under_pointer);
        if let Some(point) = under_pointer {
            self.brushes.draw(&mut list, &ground, point);
        }
        viewport.paint(list);
    }
}

/// The bare sky, and the button that turns the terrain on.
pub(super) fn invite(ui: &mut Ui, workbench: &mut Workbench) {
    let mut camera = Camera::looking_at(DVec3::ZERO, DVec3::new(0.0, 0.2, -1.0), DVec3::Y);
    let sky = picture(ui, &mut camera, Navigation::Fixed);
    sky.paint(DrawList::new(Environment { ground: None, ..Environment::from_look(&workbench.project().look) }));
    let place = Rect::from_center_size(sky.view.rect.center(), vec2(380.0, 190.0));
    let card = theme::overlay_frame(ui).show(&mut ui.new_child(UiBuilder::new().max_rect(place)), |ui| {
        let hint =
            "Endless ground from a few numbers: hills, islands and biomes, which you can sculpt and a run can cross.";
        widgets::empty_state(ui, icons::ICON_LANDSCAPE, "This project has no terrain", hint);
        let tip = "Turn the terrain on. The preset “islands” is a finished example.";
        let button = ui.vertical_centered(|ui| widgets::primary_button(ui, icons::ICON_ADD, "Add terrain", tip));
        ui.add_space(theme::GAP_LARGE);
        button.inner
    });
    if card.inner.clicked() {
        workbench.document.edit("Add terrain", crate::edit::terrain::enable);
    }
}

/// One viewport with and without terrain: the renderer keeps the meshes of each one's last picture.
fn picture(ui: &mut Ui, camera: &mut Camera, navigation: Navigation) -> Viewport {
    ui.scope_builder(UiBuilder::new().scope_id(Id::unique("terrain view")), |ui| Viewport::show(ui, camera, navigation))
        .inner
}

/// How far the streamed region reaches in every direction, and so where the fog must close.
fn reach(ground: &Ground) -> f64 {
    let terrain = ground.terrain();
    let notches = if terrain.shape == RegionShape::Circle { 0.7 } else { 0.0 };
    terrain.chunk_size
        * (f64::from(Landscape::radius_shown(terrain)) - notches)
            .max(1.5)
            .max(terrain.horizon / terrain.chunk_size - 1.0)
}
