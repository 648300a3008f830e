//! The viewport, with its toolbar and status line.

use std::sync::Arc;

use chunkwright_core::math::{Angles, Bounds};
use chunkwright_core::project::TileSetId;
use chunkwright_core::tiles::Rules;
use egui::{Color32, Key, Panel, Shape, Stroke, Ui};
use glam::{DVec2, DVec3, I64Vec2, UVec2, Vec3Swizzles};

use super::endless::Endless;
use super::library::Census;
use super::map::{Layers, Map, open_color};
use super::pictures::Pictures;
use super::solving::{Cell, Snapshot, Solving};
use super::tools::{Tool, Tools};
use super::{Open, Selection};
use crate::camera::{Camera, Projection};
use crate::scene::{Depth, DrawList, Environment, Figure, Navigation, RunFigures, Style, Viewport, scaled};
use crate::theme::{self, icons};
use crate::widgets;
use crate::workbench::{Command, Workbench};

/// How far from the camera's target tiles are drawn in 3D, in cells.
pub const MOST_CELLS_AROUND: u32 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Solid,
    Above,
    Endless,
}

impl Mode {
    pub const COMMANDS: [(Self, Command); 3] = [
        (Self::Solid, Command::GridIn3d),
        (Self::Above, Command::GridFromAbove),
        (Self::Endless, Command::EndlessTiles),
    ];

    pub fn of(command: Command) -> Option<Self> {
        Self::COMMANDS.into_iter().find(|(_, own)| *own == command).map(|(mode, _)| mode)
    }
}

#[derive(Default)]
pub struct View {
    pub mode: Mode,
    pub tools: Tools,
    pub hides_entropy: bool,
    pub labels: bool,
    pub block_borders: bool,
    /// One for each mode, made when it is first needed.
    cameras: [Option<Camera>; 3],
    /// The set, grid size and cell size that the cameras were aimed at.
    framed: Option<(TileSetId, UVec2, f64)>,
    map: Map,
    pub endless: Endless,
}

impl View {
    pub fn census<'a>(&'a self, solving: &'a Solving) -> Option<Census<'a>> {
        let of_grid = || {
            solving
                .snapshot()
                .and_then(|snapshot| Some(Census { rules: snapshot.rules.as_ref()?, counts: snapshot.counts.clone() }))
        };
        self.endless.census().filter(|_| self.mode == Mode::Endless).or_else(of_grid)
    }

    pub fn reframe(&mut self) {
        self.cameras[self.mode as usize] = None;
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        workbench: &mut Workbench,
        open: &Open,
        selection: &mut Selection,
        solving: &Solving,
        pictures: &mut Pictures,
    ) {
        // A set from XML is flat, and its labels show only from above.
        let has_no_sockets = || open.set.tiles.values().all(|tile| tile.sockets.iter().next().is_none());
        if self.framed.as_ref().is_none_or(|(id, ..)| *id != open.id) && has_no_sockets() {
            self.mode = Mode::Above;
        }
        let shape = Some((open.id.clone(), open.set.grid.size, open.set.cell_size));
        if std::mem::replace(&mut self.framed, shape) != self.framed {
            self.cameras = Default::default();
        }
        Panel::top("tile tools")
            .frame(theme::bar_frame(ui))
            .show(ui, |ui| widgets::toolbar(ui, |ui| self.toolbar(ui, workbench, open)));
        if matches!(self.tools.tool, Tool::Pin | Tool::Limit) && self.mode != Mode::Endless {
            let brush = |ui: &mut Ui| self.brush(ui, workbench, selection, solving, pictures);
            Panel::top("tile brush").frame(theme::bar_frame(ui)).show(ui, |ui| ui.horizontal(brush));
        }
        Panel::bottom("tile status")
            .frame(theme::bar_frame(ui))
            .show(ui, |ui| ui.horizontal(|ui| self.status(ui, open, solving)));

        let (mode, aspect) = (self.mode, f64::from(ui.available_width() / ui.available_height().max(1.0)));
        let camera = self.cameras[mode as usize].get_or_insert_with(|| first_camera(mode, open, aspect));
        let (navigation, height) =
            ([Navigation::Orbit, Navigation::Pan, Navigation::Fly][mode as usize], camera.eye().y);
        let mut viewport = Viewport::show(ui, camera, navigation);
        if mode == Mode::Endless {
            keep_aloft(ui, camera, height, open.set.cell_size);
            viewport.view.camera = *camera;
        }
        let outdoors = Environment { fog: None, ..Environment::from_look(&workbench.project().look) };
        let mut list =
            DrawList::new(if mode == Mode::Above { Environment::studio(ui.visuals().dark_mode) } else { outdoors });
        let layers = Layers { entropy: !self.hides_entropy, labels: self.labels };
        let target = viewport.view.camera.target.with_y(0.0);
        if mode == Mode::Endless {
            self.endless.update(workbench, &open.set, target.xz());
            self.endless.draw(
                &mut list,
                workbench,
                target,
                self.block_borders.then(|| Stroke::new(1.5, theme::palette(ui).accent)),
            );
        } else if let Some(snapshot) = solving.snapshot() {
            self.endless = Endless::default();
            self.tools.update(ui, workbench, &viewport, open, selection, snapshot);
            match (&snapshot.rules, mode) {
                (Some(rules), Mode::Above) => self.map.paint(workbench, &viewport, snapshot, rules, layers, pictures),
                (Some(rules), _) => {
                    draw_terrain(&mut list, workbench, open);
                    draw_grid(&mut list, workbench, snapshot, rules, target, layers);
                }
                (None, _) => {}
            }
            super::rules::paint(&viewport, snapshot);
            self.marks(ui, &viewport, open, snapshot);
        }
        viewport.paint(list);
        self.failure(ui, viewport.view.rect, solving);
    }

    /// Pins, what the tool is about to change, and where solving failed.
    fn marks(&self, ui: &Ui, viewport: &Viewport, open: &Open, snapshot: &Snapshot) {
        let (palette, painter, grid) = (theme::palette(ui), viewport.painter(), &open.set.grid);
        let outline = |from: UVec2, to: UVec2, color: Color32, fill: f32| {
            let corners = ground_corners(from.as_dvec2(), to.as_dvec2(), open.set.cell_size);
            let points: Vec<egui::Pos2> =
                corners.into_iter().map(|corner| viewport.view.project(corner)).collect::<Option<_>>()?;
            let bounds =
                Some(egui::Rect::from_points(&points)).filter(|bounds| bounds.intersects(viewport.view.rect))?;
            painter.add(Shape::closed_line(points.clone(), (4.0, Color32::from_black_alpha(90))));
            painter.add(Shape::convex_polygon(points, color.gamma_multiply(fill), (2.0, color)));
            Some(bounds)
        };
        let badge = |bounds: egui::Rect, icon: theme::Icon, color: Color32| {
            let radius = (bounds.width() / 4.0).min(9.0);
            let centre = bounds.center_top();
            painter.circle_filled(centre, radius, color);
            widgets::paint_icon(painter, centre, icon, (1.4 * radius).round().max(1.0), palette.on_accent);
        };
        for pin in grid.pins.iter().filter(|pin| pin.at.cmplt(grid.size).all()) {
            let icon = if pin.locked {
                icons::ICON_LOCK
            } else if pin.tiles.len() == 1 {
                icons::ICON_PUSH_PIN
            } else {
                icons::ICON_FILTER_ALT
            };
            let end = pin.at.saturating_add(pin.size).min(grid.size);
            outline(pin.at, end, palette.accent, 0.0)
                .into_iter()
                .for_each(|bounds| badge(bounds, icon, palette.accent));
        }
        if let Some(cell) = snapshot.error.as_ref().and_then(|error| error.cell) {
            outline(cell, cell + 1, palette.error, 0.35)
                .into_iter()
                .for_each(|bounds| badge(bounds, icons::ICON_CLOSE, palette.error));
        }
        if let Some([first, last]) = self.tools.target() {
            outline(first, last + 1, Color32::WHITE, 0.15);
        }
    }

    /// Why there is no grid or world, if there is none.
    fn failure(&self, ui: &Ui, picture: egui::Rect, solving: &Solving) {
        let snapshot = solving.snapshot().filter(|_| self.mode != Mode::Endless);
        let Some(error) = snapshot.map_or(self.endless.error(), |snapshot| snapshot.error.as_ref()) else { return };
        let mut text = error.to_string();
        text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        widgets::floating_error(ui, picture, &text);
    }
}

/// Flying ahead keeps its height although the gaze points down, and nothing takes the eye underground.
fn keep_aloft(ui: &Ui, camera: &mut Camera, height_before: f64, cell_size: f64) {
    let is_down = |keys: [Key; 2]| keys.into_iter().any(|key| crate::input::is_held(ui.ctx(), key));
    let is_level = is_down([Key::W, Key::S]) && !is_down([Key::Q, Key::E]);
    let height = if is_level { height_before } else { camera.eye().y };
    camera.target.y += height.max(0.15 * cell_size) - camera.eye().y;
}

/// It looks north, so that every view shows the grid the same way round.
fn first_camera(mode: Mode, open: &Open, aspect: f64) -> Camera {
    let cell_size = Some(open.set.cell_size).filter(|size| (0.001..=1e6).contains(size)).unwrap_or(1.0);
    let (yaw, pitch, most_cells) = match mode {
        Mode::Solid => (192.0, -48.0, 2 * MOST_CELLS_AROUND),
        Mode::Above => (180.0, -90.0, 4096),
        Mode::Endless => (200.0, -35.0, 0),
    };
    let mut camera = Camera { rotation: Angles { yaw, pitch, roll: 0.0 }.rotation(), ..Camera::default() };
    if mode == Mode::Endless {
        return Camera { target: DVec3::ZERO, distance: 11.0 * cell_size, ..camera };
    }
    camera.projection = if mode == Mode::Above { Projection::Orthographic } else { Projection::Perspective };
    let far = open.set.grid.size.clamp(UVec2::ONE, UVec2::splat(most_cells)).as_dvec2() * cell_size;
    camera.frame_points(&Bounds { min: DVec3::ZERO, max: DVec3::new(far.x, 0.0, far.y) }.corners(), aspect, 0.96);
    camera
}

/// The corners of a rectangle of cells, clockwise from above.
fn ground_corners(from: DVec2, to: DVec2, cell_size: f64) -> [DVec3; 4] {
    [from, to.with_y(from.y), to, from.with_y(to.y)].map(|corner| DVec3::new(corner.x, 0.0, corner.y) * cell_size)
}

pub fn draw_tiles(
    list: &mut DrawList,
    workbench: &Workbench,
    rules: &Rules,
    seed: u64,
    cells: impl Iterator<Item = (I64Vec2, usize)>,
) {
    let mut props = workbench
        .registry()
        .map(|registry| (registry, RunFigures::new(&workbench.figures, &workbench.assets, registry)));
    let mut figures: Vec<Option<Arc<Figure>>> = vec![None; rules.variants().len()];
    for (cell, variant) in cells.filter(|&(_, variant)| rules.variants()[variant].is_drawn()) {
        if let Some((registry, props)) = &mut props {
            for spawn in registry.tile_spawns(rules, variant, cell, seed) {
                list.figure(props.prop(spawn.prop), scaled(spawn.world_from_prop, spawn.scale), Style::PLAIN);
            }
        }
        let figure = || {
            workbench.figures.chunk(workbench.document.project(), &workbench.assets, &rules.variants()[variant].chunk)
        };
        list.figure(figures[variant].get_or_insert_with(figure), rules.world_from_chunk(variant, cell), Style::PLAIN);
    }
}

/// The terrain around a grid that has a site, moved so that the grid stays at the origin. The list must be empty.
fn draw_terrain(list: &mut DrawList, workbench: &mut Workbench, open: &Open) {
    let project = workbench.project();
    let Some(corner) = open.set.grid.site.filter(|_| project.terrain.enabled) else {
        return;
    };
    let site = workbench.landscape.ground().and_then(|ground| ground.site_of(&open.set));
    let middle = corner + open.set.grid.size.as_dvec2() * open.set.cell_size / 2.0;
    if workbench.landscape.follow(
        (&project, &workbench.assets),
        site.map(|(clearing, _)| clearing).as_slice(),
        middle,
        |_| {},
    ) {
        workbench.ctx.request_repaint();
    }
    let Some((_, origin)) = site else { return };
    workbench.landscape.draw(list, &project, &workbench.assets, &workbench.figures, |_| Style::PLAIN);
    list.instances.iter_mut().for_each(|instance| instance.world_from_surface.translation -= origin);
    list.environment.ground = None;
}

fn draw_grid(
    list: &mut DrawList,
    workbench: &Workbench,
    snapshot: &Snapshot,
    rules: &Rules,
    target: DVec3,
    layers: Layers,
) {
    let (size, span) = (snapshot.size(), UVec2::splat(2 * MOST_CELLS_AROUND));
    let first = (target.xz() / rules.cell_size()).as_uvec2().saturating_sub(span / 2).min(size.saturating_sub(span));
    let end = first.saturating_add(span).min(size);
    let cells = (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| UVec2::new(x, y)));
    let mut decided = Vec::new();
    for cell in cells {
        match snapshot.at(cell) {
            Some(Cell::Decided(variant)) => decided.push((cell.as_i64vec2(), usize::from(variant))),
            Some(Cell::Open { entropy, .. }) => {
                let corners = ground_corners(cell.as_dvec2() + 0.05, cell.as_dvec2() + 0.95, rules.cell_size());
                list.polygon(&corners, open_color(snapshot, entropy, layers), Depth::Tested);
            }
            None => {}
        }
    }
    draw_tiles(list, workbench, rules, snapshot.set.grid.seed, decided.into_iter());
}
