//! The Terrain workspace: fly over the endless ground, shape it, colour it and sculpt it.

mod biomes;
mod brush;
mod covering;
mod export;
mod flight;
mod histogram;
mod landmarks;
mod look;
mod map;
mod overlay;
mod road;
mod sample;
mod shape;
mod view;

use chunkwright_core::project::Project;
use egui::{CentralPanel, Panel, ScrollArea, Ui};
use glam::Vec3Swizzles;

use self::brush::{Brushes, Tool};
use self::covering::CoveringRows;
use self::export::ExportDialog;
use self::flight::Flight;
use self::histogram::Histogram;
use self::landmarks::Landmarks;
use self::look::LookPage;
use self::map::Map;
use self::overlay::Overlay;
use self::road::Road;
use crate::theme;
use crate::widgets;
use crate::workbench::{Command, CommandState, Destination, FileAnswer, Workbench, Workspace};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Shape,
    Look,
    Sculpt,
    Place,
}

#[derive(Default)]
pub struct TerrainWorkspace {
    flight: Flight,
    brushes: Brushes,
    overlay: Overlay,
    map: Map,
    histogram: Histogram,
    look: LookPage,
    covering: CoveringRows,
    landmarks: Landmarks,
    road: Road,
    heightmap: FileAnswer,
    export: ExportDialog,
    page: Page,
    /// The position of the biome that is being edited.
    biome: usize,
    was_shown: bool,
}

impl TerrainWorkspace {
    fn library(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        if let Some(ground) = workbench.landscape.ground()
            && let Some(point) = self.map.ui(ui, workbench, ground, &self.flight.camera)
        {
            self.flight.teleport(ground, point);
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            biomes::ui(ui, workbench, &mut self.biome, &mut self.covering, self.map.sample());
        });
    }

    fn inspector(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let pages = [
            (Page::Shape, "Shape", "The noise, the chunks and their streaming"),
            (Page::Look, "Look", "Colours, texture, water and sun"),
            (Page::Sculpt, "Sculpt", "The brushes that shape and paint, and their strokes"),
            (Page::Place, "Place", "Chunks and props that stand where you put them"),
        ];
        widgets::tabs(ui, &mut self.page, &pages);
        ScrollArea::vertical().id_salt(self.page as u8).auto_shrink(false).show(ui, |ui| match self.page {
            Page::Shape => shape::ui(ui, workbench, &mut self.heightmap),
            Page::Place => {
                if let Some((point, ground)) = self.landmarks.ui(ui, workbench).zip(workbench.landscape.ground()) {
                    self.flight.frame(ground, point, 25.0);
                }
            }
            Page::Look => self.look.ui(ui, workbench),
            Page::Sculpt => {
                if let Some(((point, radius), ground)) =
                    self.brushes.ui(ui, workbench).zip(workbench.landscape.ground())
                {
                    self.flight.frame(ground, point, 3.0 * radius);
                }
            }
        });
    }
}

impl Workspace for TerrainWorkspace {
    fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        self.was_shown = true;
        self.follow(workbench);
        let frame = theme::panel_frame(ui);
        if !workbench.project().terrain.enabled {
            self.map = Map::default();
            CentralPanel::no_frame().show(ui, |ui| view::invite(ui, workbench));
            return;
        }
        let library = Panel::left("biomes").default_size(264.0).size_range(250.0..=440.0);
        library.frame(frame).show(ui, |ui| self.library(ui, workbench));
        let inspector = Panel::right("terrain").default_size(theme::INSPECTOR_WIDTH).size_range(270.0..=480.0);
        inspector.frame(frame).show(ui, |ui| self.inspector(ui, workbench));
        Panel::top("terrain tools").frame(theme::bar_frame(ui)).show(ui, |ui| self.toolbar(ui, workbench));
        Panel::bottom("heights").frame(frame).show(ui, |ui| self.histogram.ui(ui, workbench, self.map.sample()));
        CentralPanel::no_frame().show(ui, |ui| self.viewport(ui, workbench));
        if let Some(ground) = &workbench.landscape.ground().cloned() {
            self.export.ui(workbench, ground, self.flight.camera.target.xz());
        }
    }

    fn tick(&mut self, workbench: &mut Workbench) {
        workbench.landscape.keep_if_enabled(workbench.document.project());
        if !std::mem::take(&mut self.was_shown) {
            self.brushes.finish(&mut workbench.document);
        }
    }

    fn state(&self, command: Command, workbench: &Workbench) -> CommandState {
        match command {
            _ if workbench.landscape.ground().is_none() => CommandState::Disabled,
            Command::Cruise => CommandState::Toggle(self.flight.is_cruising),
            Command::TerrainBorders => CommandState::Toggle(self.overlay.shows_borders),
            Command::TerrainStreaming => CommandState::Toggle(self.overlay.shows_streaming),
            Command::TerrainStatistics => CommandState::Toggle(self.overlay.shows_statistics),
            Command::SmallerBrush | Command::LargerBrush => CommandState::enabled_if(self.brushes.tool.is_brush()),
            Command::TerrainRun if Road::exists(workbench) => CommandState::Toggle(!self.road.is_hidden),
            Command::Delete => {
                CommandState::enabled_if(self.brushes.tool == Tool::Place && self.landmarks.selected.is_some())
            }
            Command::Frame | Command::TerrainHome | Command::NewTerrain | Command::ExportMaps => CommandState::Enabled,
            _ => {
                Tool::of(command).map_or(CommandState::Disabled, |tool| CommandState::Toggle(self.brushes.tool == tool))
            }
        }
    }

    fn execute(&mut self, command: Command, workbench: &mut Workbench) {
        let Some(ground) = &workbench.landscape.ground().cloned() else { return };
        match command {
            Command::Cruise => self.flight.is_cruising ^= true,
            Command::TerrainRun => self.road.is_hidden ^= true,
            Command::Delete => self.landmarks.delete(workbench),
            Command::TerrainBorders => self.overlay.shows_borders ^= true,
            Command::TerrainStreaming => self.overlay.shows_streaming ^= true,
            Command::TerrainStatistics => self.overlay.shows_statistics ^= true,
            Command::SmallerBrush => self.brushes.resize(ground.terrain(), 0.8),
            Command::LargerBrush => self.brushes.resize(ground.terrain(), 1.25),
            Command::Frame => self.flight.frame_region(ground),
            Command::TerrainHome => self.flight.go_home(),
            Command::NewTerrain => workbench.document.edit("Change the terrain's seed", crate::edit::terrain::reseed),
            Command::ExportMaps => self.export.open(ground.terrain()),
            _ => {
                self.brushes.finish(&mut workbench.document);
                self.brushes.tool = Tool::of(command).unwrap_or(self.brushes.tool);
                self.page = match self.brushes.tool {
                    Tool::Look => self.page,
                    Tool::Place => Page::Place,
                    _ => Page::Sculpt,
                };
            }
        }
    }

    fn go_to(&mut self, _: &Destination, _: &mut Workbench) {}

    fn is_home_of(&self, project: &Project) -> bool {
        project.registry.is_empty() && project.terrain.enabled
    }

    fn gestures(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("W, A, S, D, Q, E", "Fly, and with Shift four times as fast"),
            ("Right drag", "Look around"),
            ("Drag", "Orbit, or sculpt with a brush"),
            ("Shift + drag", "With a brush: lower instead of raising, or wipe paint off"),
            ("Middle drag", "Pan"),
            ("Wheel", "Zoom the view or the map"),
            ("Double-click", "Go to that spot"),
            ("Click on the map", "Teleport there"),
        ]
    }
}
