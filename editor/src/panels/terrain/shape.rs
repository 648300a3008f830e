//! The inspector's page for the noise, the chunks and their streaming.

use std::hash::{BuildHasher, RandomState};

use chunkwright_core::limits::{COORDINATE, STREAM_RADIUS, TERRAIN_LIST, TERRAIN_OCTAVES, TERRAIN_RESOLUTION};
use chunkwright_core::project::{NoiseLayer, Project, RegionShape};
use egui::{Response, Ui};

use super::form::{self, Form};
use crate::scene::Landscape;
use crate::theme::icons;
use crate::widgets::{self, Number, Unit};
use crate::workbench::{Command, Workbench};

const FREQUENCY: &str = "Higher gives smaller hills. At 0.01 they are about 100 m apart.";
const OCTAVES: &str = "How many ever finer copies of the noise are added up. More gives more detail.";
const KIND: &str = "Plain: rolling hills. Ridged: sharp crests. Billow: round mounds. Cellular: bowls.";

pub fn ui(ui: &mut Ui, workbench: &mut Workbench) {
    let mut form = Form::new(&workbench.document);
    form.row(ui, "Terrain", "Off keeps every setting, but builds nothing", |ui, it| {
        widgets::tick(ui, &mut it.terrain.enabled)
    });
    form.row(ui, "Seed", "Chooses the world. It is apart from the seed of a run.", |ui, it| {
        form::beside(
            ui,
            |ui| _ = workbench.commands.icon_button(ui, Command::NewTerrain),
            |ui| widgets::seed(ui, &mut it.terrain.seed),
        )
    });
    widgets::section(ui, "Heights", |ui| heights(ui, &mut form));
    widgets::section(ui, "Chunks", |ui| chunks(ui, &mut form));
    widgets::section(ui, "Layers", |ui| layers(ui, &mut form));
    widgets::section_folded(ui, "Moisture field", |ui| {
        widgets::hint(ui, "A second field, which biomes can ask for. The map shows it.");
        form.row(ui, "Frequency", FREQUENCY, |ui, it| form::frequency(ui, &mut it.terrain.moisture.frequency));
        form.row(ui, "Octaves", OCTAVES, |ui, it| octaves(ui, &mut it.terrain.moisture.octaves));
    });
    widgets::section(ui, "Under a run", |ui| under_run(ui, &mut form));
    if widgets::notes(ui, &mut form.project.terrain.notes).changed() {
        form.act("Change notes", |_| {});
    }
    form.commit(&mut workbench.document);
}

/// Draws a seed that is short enough to read out.
pub fn reseed(project: &mut Project) {
    project.terrain.seed = RandomState::new().hash_one(project.terrain.seed) % 1_000_000;
}

fn octaves(ui: &mut Ui, value: &mut u32) -> Response {
    form::count(ui, value, 1..=10, 1..=TERRAIN_OCTAVES)
}

fn heights(ui: &mut Ui, form: &mut Form) {
    form.row(ui, "Amplitude", "From the lowest ground to the highest", |ui, it| {
        form::slider(ui, &mut it.terrain.amplitude, Unit::Metres, 0.0..=300.0, 0.0..=COORDINATE)
    });
    form.row(ui, "Floor", "The height of the lowest ground. Lower it to lift a run out of the ground.", |ui, it| {
        form::slider(ui, &mut it.terrain.floor, Unit::Metres, -150.0..=50.0, -COORDINATE..=COORDINATE)
    });
    form.row(ui, "Kind", KIND, |ui, it| form::noise_kind(ui, &mut it.terrain.kind));
    form.row(ui, "Frequency", FREQUENCY, |ui, it| form::frequency(ui, &mut it.terrain.frequency));
    form.row(ui, "Octaves", OCTAVES, |ui, it| octaves(ui, &mut it.terrain.octaves));
    form.row(ui, "Lacunarity", "How much finer each octave is than the last", |ui, it| {
        form::slider(ui, &mut it.terrain.lacunarity, Unit::Times, 1.2..=4.0, 0.01..=100.0)
    });
    form.row(ui, "Persistence", "How strong each octave is beside the last. Higher is rougher.", |ui, it| {
        form::slider(ui, &mut it.terrain.persistence, Unit::Times, 0.0..=1.0, 0.0..=100.0)
    });
    form.row(ui, "Lowlands", "Widens the low ground and sharpens the peaks: more sea, and islands", |ui, it| {
        form::share(ui, &mut it.terrain.lowlands, 1.0)
    });
}

fn layers(ui: &mut Ui, form: &mut Form) {
    let mut removed = None;
    for index in 0..form.project.terrain.layers.len() {
        ui.push_id(index, |ui| {
            form.row(ui, &format!("Layer {index}"), "What you call this layer", |ui, it| {
                let remove = |ui: &mut Ui| {
                    if widgets::icon_button(ui, icons::ICON_DELETE, "Remove this layer").clicked() {
                        removed = Some(index);
                    }
                };
                form::beside(ui, remove, |ui| widgets::text(ui, &mut it.terrain.layers[index].name))
            });
            form.row(ui, "Kind", KIND, |ui, it| form::noise_kind(ui, &mut it.terrain.layers[index].kind));
            form.row(ui, "Frequency", FREQUENCY, |ui, it| form::frequency(ui, &mut it.terrain.layers[index].frequency));
            form.row(ui, "Weight", "Beside the main noise, whose weight is 1. Below 0 it is upside down.", |ui, it| {
                form::slider(ui, &mut it.terrain.layers[index].weight, Unit::Times, -1.0..=2.0, -1e3..=1e3)
            });
            form.row(ui, "Octaves", OCTAVES, |ui, it| octaves(ui, &mut it.terrain.layers[index].octaves));
            ui.separator();
        });
    }
    if let Some(index) = removed {
        form.act("Remove a layer", |project| _ = project.terrain.layers.remove(index));
    }
    let tip = "Add another noise, with its own frequency, weight and kind";
    let has_room = form.project.terrain.layers.len() < TERRAIN_LIST;
    if ui.add_enabled_ui(has_room, |ui| widgets::button(ui, icons::ICON_ADD, "Add layer", tip)).inner.clicked() {
        form.act("Add a layer", |project| {
            let mut layer = NoiseLayer::default();
            (layer.frequency, layer.weight) = (project.terrain.frequency * 4.0, 0.3);
            project.terrain.layers.push(layer);
        });
    }
}

fn chunks(ui: &mut Ui, form: &mut Form) {
    form.row(ui, "Chunk size", "The side of one chunk", |ui, it| {
        form::slider(ui, &mut it.terrain.chunk_size, Unit::Metres, 8.0..=256.0, 0.01..=COORDINATE)
    });
    form.row(ui, "Resolution", "The cells along a chunk's side. Each has two triangles.", |ui, it| {
        form::count(ui, &mut it.terrain.resolution, 4..=128, 1..=TERRAIN_RESOLUTION)
    });
    form.row(ui, "Radius", "How many chunks are kept on each side of the player's", |ui, it| {
        form::count(ui, &mut it.terrain.radius, 0..=16, 0..=STREAM_RADIUS)
    });
    form.row(ui, "Region", "The outline of the chunks that are kept", |ui, it| {
        widgets::choice(ui, &mut it.terrain.shape, [RegionShape::Square, RegionShape::Circle])
    });
    let terrain = &form.project.terrain;
    let chunks = widgets::counted(terrain.shape.blocks_within(terrain.radius) as usize, "chunk");
    let mut summary = format!("{chunks}, with cells of {:.2} m.", terrain.cell_size());
    let shown = Landscape::radius_shown(terrain);
    if shown < terrain.radius {
        summary += &format!(" The editor shows a radius of {shown}; a game gets all of it.");
    }
    widgets::hint(ui, summary);
}

fn under_run(ui: &mut Ui, form: &mut Form) {
    let tip = "Lay the terrain under the run, cut away along its live chunks. The cutting is not saved.";
    form.row(ui, "In the run", tip, |ui, it| widgets::tick(ui, &mut it.terrain.under_run.enabled));
    ui.add_enabled_ui(form.project.terrain.under_run.enabled, |ui| {
        form.row(ui, "Margin", "The level strip beside the track. Widen it where scenery is buried.", |ui, it| {
            ui.add(Number::new(&mut it.terrain.under_run.margin).unit(Unit::Metres).range(0.0..=1000.0))
        });
        form.row(ui, "Bank", "The slope at which the ground rises again beyond the margin", |ui, it| {
            form::slider(ui, &mut it.terrain.under_run.bank, Unit::Degrees, 5.0..=80.0, 1.0..=89.0)
        });
    });
}
