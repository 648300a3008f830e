//! The inspector's page for the noise, the chunks and their streaming.

use chunkwright_core::limits::{
    COORDINATE, STREAM_RADIUS, TERRAIN_HORIZON, TERRAIN_LIST, TERRAIN_OCTAVES, TERRAIN_RESOLUTION,
};
use chunkwright_core::project::{Heightmap, NoiseKind, RegionShape, Terrain};
use egui::{Response, Ui};

use crate::edit::terrain::{add_layer, set_heightmap};
use crate::models::HEIGHTMAP_EXTENSIONS;
use crate::scene::Landscape;
use crate::theme::icons;
use crate::views::assets::file_button;
use crate::views::form::Form;
use crate::widgets::{self, Number, Unit};
use crate::workbench::{Command, FileAnswer, FileKind, FileRequest, Workbench};

const FREQUENCY: &str = "Higher gives smaller hills. At 0.01 they are about 100 m apart.";
const OCTAVES: &str = "How many ever finer copies of the noise are added up. More gives more detail.";
const KIND: &str = "Plain: rolling hills. Ridged: sharp crests. Billow: round mounds. Cellular: bowls.";

/// `picture` is the dialog that asks for a heightmap.
pub fn ui(ui: &mut Ui, workbench: &mut Workbench, picture: &mut FileAnswer) {
    let (mut terrain, mut form) = (workbench.project().terrain.clone(), Form::default());
    form.tick(ui, "Terrain", "Off keeps every setting, but builds nothing", &mut terrain.enabled);
    form.row(ui, "Seed", "Chooses the world. It is apart from the seed of a run.", |ui| {
        let field = widgets::beside(ui, 1, |ui| widgets::seed(ui, &mut terrain.seed));
        workbench.commands.icon_button(ui, Command::NewTerrain);
        field
    });
    widgets::section(ui, "Heights", |ui| heights(ui, &mut form, &mut terrain));
    widgets::section(ui, "Chunks", |ui| chunks(ui, &mut form, &mut terrain));
    widgets::section(ui, "Layers", |ui| layers(ui, &mut form, &mut terrain));
    if let Some(file) = picture.take_one() {
        set_heightmap(&mut terrain, workbench.assets.path_for(&file));
        form.act("Import a heightmap", true);
    }
    widgets::folding(ui, "Heights from a picture", terrain.heightmap.is_some(), |ui| {
        heightmap(ui, &mut form, &mut terrain.heightmap, |request| *picture = workbench.dialogs.ask(request))
    });
    widgets::section_folded(ui, "Moisture field", |ui| {
        widgets::hint(ui, "A second field, which biomes can ask for. The map shows it.");
        form.row(ui, "Frequency", FREQUENCY, |ui| frequency(ui, &mut terrain.moisture.frequency));
        form.row(ui, "Octaves", OCTAVES, |ui| octaves(ui, &mut terrain.moisture.octaves));
    });
    widgets::section(ui, "Under a run", |ui| under_run(ui, &mut form, &mut terrain));
    form.notes(ui, &mut terrain.notes);
    form.commit(&mut workbench.document, |project| project.terrain = terrain);
}

fn frequency(ui: &mut Ui, value: &mut f64) -> Response {
    widgets::slider(ui, Number::new(value).unit(Unit::PerMetre).range(1e-6..=100.0), 0.0005..=0.1)
}

fn octaves(ui: &mut Ui, value: &mut u32) -> Response {
    widgets::slider(ui, Number::new(value).range(1..=TERRAIN_OCTAVES), 1.0..=10.0)
}

fn heights(ui: &mut Ui, form: &mut Form, terrain: &mut Terrain) {
    form.row(ui, "Amplitude", "From the lowest ground to the highest", |ui| {
        widgets::slider(ui, Number::metres(&mut terrain.amplitude).range(0.0..=COORDINATE), 0.0..=300.0)
    });
    form.row(ui, "Floor", "The height of the lowest ground. Lower it to lift a run out of the ground.", |ui| {
        widgets::slider(ui, Number::metres(&mut terrain.floor).range(-COORDINATE..=COORDINATE), -150.0..=50.0)
    });
    form.row(ui, "Kind", KIND, |ui| widgets::choice(ui, &mut terrain.kind, NoiseKind::ALL));
    form.row(ui, "Frequency", FREQUENCY, |ui| frequency(ui, &mut terrain.frequency));
    form.row(ui, "Octaves", OCTAVES, |ui| octaves(ui, &mut terrain.octaves));
    form.row(ui, "Lacunarity", "How much finer each octave is than the last", |ui| {
        widgets::slider(ui, Number::new(&mut terrain.lacunarity).unit(Unit::Times).range(0.01..=100.0), 1.2..=4.0)
    });
    form.row(ui, "Persistence", "How strong each octave is beside the last. Higher is rougher.", |ui| {
        widgets::slider(ui, Number::new(&mut terrain.persistence).unit(Unit::Times).range(0.0..=100.0), 0.0..=1.0)
    });
    form.row(ui, "Lowlands", "Widens the low ground and sharpens the peaks: more sea, and islands", |ui| {
        widgets::slider(ui, Number::percent(&mut terrain.lowlands), 0.0..=100.0)
    });
}

fn heightmap(ui: &mut Ui, form: &mut Form, map: &mut Option<Heightmap>, ask: impl FnOnce(FileRequest)) {
    form.row(ui, "Heightmap", "A grey PNG or a square 16-bit RAW. Black is the floor, and white the top.", |ui| {
        let button = widgets::beside(ui, map.is_some().into(), |ui| file_button(ui, map.as_ref().map(|map| &map.path)));
        if button.clicked() {
            ask(FileRequest::new("Import a heightmap", FileKind::Open).extensions(HEIGHTMAP_EXTENSIONS));
        }
        let removed = map.take_if(|_| widgets::icon_button(ui, icons::ICON_CLOSE, "Go back to the noise").clicked());
        widgets::changed_if(button, removed.is_some())
    });
    let Some(Heightmap { size, at, .. }) = map else { return };
    let side = |metres| Number::metres(metres).range(0.01..=COORDINATE);
    form.row(ui, "Covers", "The ground that it covers, along X and along Z", |ui| {
        widgets::pair(ui, side(&mut size.x), side(&mut size.y))
    });
    form.row(ui, "From", "The X and Z of its top left corner", |ui| {
        widgets::pair(ui, Number::metres(&mut at.x), Number::metres(&mut at.y))
    });
}

fn layers(ui: &mut Ui, form: &mut Form, terrain: &mut Terrain) {
    widgets::removable(ui, &mut terrain.layers, |ui, index, layer| {
        let mut is_removed = false;
        form.row(ui, &format!("Layer {index}"), "What you call this layer", |ui| {
            let field = widgets::beside(ui, 1, |ui| widgets::text(ui, &mut layer.name));
            is_removed = widgets::icon_button(ui, icons::ICON_DELETE, "Remove this layer").clicked();
            field
        });
        form.row(ui, "Kind", KIND, |ui| widgets::choice(ui, &mut layer.kind, NoiseKind::ALL));
        form.row(ui, "Frequency", FREQUENCY, |ui| frequency(ui, &mut layer.frequency));
        form.row(ui, "Weight", "Beside the main noise, whose weight is 1. Below 0 it is upside down.", |ui| {
            widgets::slider(ui, Number::new(&mut layer.weight).unit(Unit::Times).range(-1e3..=1e3), -1.0..=2.0)
        });
        form.row(ui, "Octaves", OCTAVES, |ui| octaves(ui, &mut layer.octaves));
        ui.separator();
        form.act("Remove a layer", is_removed)
    });
    let tip = "Add another noise, with its own frequency, weight and kind";
    let add = |ui: &mut Ui| widgets::button(ui, icons::ICON_ADD, "Add layer", tip);
    if form.act("Add a layer", ui.add_enabled(terrain.layers.len() < TERRAIN_LIST, add).clicked()) {
        add_layer(terrain);
    }
}

fn chunks(ui: &mut Ui, form: &mut Form, terrain: &mut Terrain) {
    form.row(ui, "Chunk size", "The side of one chunk", |ui| {
        widgets::slider(ui, Number::metres(&mut terrain.chunk_size).range(0.01..=COORDINATE), 8.0..=256.0)
    });
    form.row(ui, "Resolution", "The cells along a chunk's side. Each has two triangles.", |ui| {
        widgets::slider(ui, Number::new(&mut terrain.resolution).range(1..=TERRAIN_RESOLUTION), 4.0..=128.0)
    });
    form.row(ui, "Radius", "How many chunks are kept on each side of the player's", |ui| {
        widgets::slider(ui, Number::new(&mut terrain.radius).range(0..=STREAM_RADIUS), 0.0..=16.0)
    });
    form.row(ui, "Region", "The outline of the chunks that are kept", |ui| {
        widgets::choice(ui, &mut terrain.shape, [RegionShape::Square, RegionShape::Circle])
    });
    form.row(ui, "Horizon", "How far ever coarser ground reaches beyond those chunks", |ui| {
        widgets::slider(ui, Number::metres(&mut terrain.horizon).range(0.0..=TERRAIN_HORIZON).whole(), 0.0..=8000.0)
    });
    let chunks = widgets::counted(terrain.shape.blocks_within(terrain.radius) as usize, "chunk");
    let mut summary = format!("{chunks}, with cells of {:.2} m.", terrain.cell_size());
    let shown = Landscape::radius_shown(terrain);
    if shown < terrain.radius {
        summary += &format!(" The editor shows a radius of {shown}; a game gets all of it.");
    }
    widgets::hint(ui, summary);
}

fn under_run(ui: &mut Ui, form: &mut Form, terrain: &mut Terrain) {
    let tip =
        "Lay the terrain under the run and under levels, cut away along its live chunks. The cutting is not saved.";
    form.tick(ui, "In the run", tip, &mut terrain.under_run.enabled);
    ui.add_enabled_ui(terrain.under_run.enabled, |ui| {
        form.tick(
            ui,
            "Fill",
            "Raise low ground to carry the track, and keep the banks bare of props",
            &mut terrain.under_run.fill,
        );
        form.row(
            ui,
            "Stay near",
            "Prefer chunks that end near the ground. The fewer metres, the stronger. It changes the run.",
            |ui| {
                let tick = widgets::optional(ui, &mut terrain.under_run.follow, || 2.0);
                terrain
                    .under_run
                    .follow
                    .iter_mut()
                    .fold(tick, |tick, metres| tick | ui.add(Number::metres(metres).range(0.01..=1000.0)))
            },
        );
        form.row(ui, "Margin", "The level strip beside the track. Widen it where scenery is buried.", |ui| {
            ui.add(Number::metres(&mut terrain.under_run.margin).range(0.0..=1000.0))
        });
        form.row(ui, "Bank", "The slope at which the ground rises or falls again beyond the margin", |ui| {
            widgets::slider(ui, Number::degrees(&mut terrain.under_run.bank).range(1.0..=89.0), 5.0..=80.0)
        });
    });
}
