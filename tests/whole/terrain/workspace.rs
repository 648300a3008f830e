use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use chunkwright::camera::View;
use chunkwright::scene::{DrawList, Renderer, RendererStats, Viewport};
use chunkwright::workbench::{Command, Destination, WorkspaceId};
use chunkwright_core::mesh::Mesh;
use chunkwright_core::project::Brush;
use chunkwright_core::stream::Coord;
use chunkwright_core::terrain::Ground;
use egui::{Key, Modifiers, vec2};
use glam::{DVec2, Vec3Swizzles};

use crate::support::{Editor, Window};

const SMALL: &str = r#"(version: 1, props: {"tree": (kind: Scenery)},
    terrain: (enabled: true, resolution: 16, radius: 1, water: (enabled: false)))"#;

/// Waits until the chunks are those of the project as it is now, and returns their ground.
fn streamed(editor: &mut Editor) -> Arc<Ground> {
    editor.settle();
    editor.until(|editor| {
        let project = editor.project();
        let stream = editor.workbench().landscape.stream();
        stream.is_some_and(|stream| stream.is_settled() && *stream.source().terrain() == project.terrain)
    });
    editor.workbench().landscape.ground().unwrap().clone()
}

fn small() -> Editor {
    let mut editor = Editor::from_ron(SMALL);
    streamed(&mut editor);
    editor
}

fn open(editor: &mut Editor, workspace: WorkspaceId) {
    editor.workbench().go_to(Destination::Workspace(workspace));
    editor.settle();
}

fn meshes(editor: &mut Editor) -> Vec<Arc<Mesh>> {
    editor.workbench().landscape.stream().unwrap().blocks().map(|(_, chunk)| chunk.mesh.clone()).collect()
}

/// Notes every chunk of [`SMALL`] that it is given. Like the real one, it keeps each viewport's last list.
#[derive(Default)]
struct Recorder(Mutex<Vec<Weak<Mesh>>>, Mutex<HashMap<egui::Id, DrawList>>);

impl Recorder {
    /// How many meshes it has seen, and how many of those still exist.
    fn counts(&self) -> (usize, usize) {
        let seen = self.0.lock().unwrap();
        (seen.len(), seen.iter().filter(|mesh| mesh.strong_count() > 0).count())
    }
}

impl Renderer for Recorder {
    fn callback(self: Arc<Self>, _: &egui::Context, id: egui::Id, view: View, list: DrawList) -> egui::PaintCallback {
        let mut seen = self.0.lock().unwrap();
        let meshes = list.instances.iter().map(|instance| &instance.surface.mesh);
        for mesh in meshes.filter(|mesh| mesh.positions.len() == 17 * 17).map(Arc::downgrade) {
            if !seen.iter().any(|known| known.ptr_eq(&mesh)) {
                seen.push(mesh);
            }
        }
        self.1.lock().unwrap().insert(id, list);
        egui::PaintCallback { rect: view.rect, callback: Arc::new(()) }
    }

    fn snapshot(&self, _: View, _: DrawList) -> egui::ColorImage {
        egui::ColorImage::example()
    }

    fn stats(&self) -> RendererStats {
        RendererStats::default()
    }
}

#[test]
fn looking_at_every_page_and_overlay_changes_nothing() {
    let mut editor = Editor::from_ron(&SMALL.replace("radius: 1", "radius: 1, amplitude: 999.123456, lacunarity: 9"));
    streamed(&mut editor);
    for name in ["Look", "Sculpt", "Shape", "Moisture", "Snow"] {
        editor.click(name);
    }
    for command in [Command::TerrainBorders, Command::TerrainStreaming, Command::TerrainStatistics, Command::Frame] {
        editor.command(command);
    }
    assert!(editor.shows("9 chunks loaded, 0 to build"));
    assert_eq!(editor.workbench().document.revision(), Editor::from_ron(SMALL).workbench().document.revision());
}

#[test]
fn the_ground_follows_a_dragged_frequency_and_the_drag_is_one_step() {
    let mut editor = small();
    let (before, start) = (meshes(&mut editor), editor.rect("Frequency").center());
    editor.hold_and_move(start, start + vec2(30.0, 0.0));
    assert!(streamed(&mut editor).terrain().frequency > 0.011);
    assert!(meshes(&mut editor).iter().zip(&before).all(|(now, before)| now != before));
    editor.release(start + vec2(30.0, 0.0));
    editor.command(Command::Undo);
    streamed(&mut editor);
    assert!(meshes(&mut editor) == before && !editor.workbench().document.is_dirty());
}

#[test]
fn a_crater_dug_on_a_corner_1000_km_out_rebuilds_four_chunks_and_is_there_after_reopening() {
    let mut editor = small();
    editor.fill("Go to X", "1000 km");
    let (plain, corner) = (streamed(&mut editor), DVec2::new(1e6, 0.0));
    editor.command(Command::Frame);
    let before = meshes(&mut editor);
    editor.click("Lower");
    editor.click("3D view");
    let dug = streamed(&mut editor);
    assert!(dug.height_at(corner) < plain.height_at(corner) - 3.0);
    assert_eq!(meshes(&mut editor).iter().zip(&before).filter(|(now, before)| !Arc::ptr_eq(now, before)).count(), 4);

    let folder = tempfile::tempdir().unwrap();
    editor.command(Command::Save);
    editor.choose_path(&folder.path().join("dug.ron"));
    editor.until(|editor| !editor.workbench().document.is_dirty());
    let (reopened, coord) = (streamed(&mut Editor::open(folder.path().join("dug.ron"))), Coord::new(15_625, -1));
    assert!(reopened.chunk(coord) == dug.chunk(coord));
}

#[test]
fn each_brush_makes_one_stroke_for_a_drag_and_escape_takes_it_back() {
    let mut editor = small();
    let middle = editor.rect("3D view").center();
    for key in [Key::Num2, Key::Num3, Key::Num4, Key::Num5] {
        editor.press(Modifiers::NONE, key);
        editor.drag(middle, middle + vec2(150.0, 20.0));
    }
    editor.hold_and_move(middle, middle - vec2(99.0, 0.0));
    assert_eq!(editor.project().terrain.edits.len(), 5);
    editor.press(Modifiers::NONE, Key::Escape);
    editor.release(middle);
    let edits = editor.project().terrain.edits.clone();
    let brushes: Vec<Brush> = edits.iter().map(|stroke| stroke.brush).collect();
    assert!(matches!(brushes[..], [Brush::Raise, Brush::Lower, Brush::Smooth, Brush::Flatten(_)]));
    assert!(edits.iter().all(|stroke| stroke.at.len() > 1));
    editor.command(Command::Undo);
    assert_eq!(editor.project().terrain.edits, edits[..3]);
}

#[test]
fn a_brush_that_is_held_still_stays_where_it_is() {
    let mut editor = small();
    let middle = editor.rect("3D view").center();
    editor.command(Command::RaiseGround);
    editor.hold_and_move(middle, middle);
    editor.until(|editor| editor.project().terrain.edits[0].at.len() > 5);
    let dabs = editor.project().terrain.edits[0].at.clone();
    assert!(dabs.iter().all(|dab| *dab == dabs[0]), "{dabs:?}");
}

#[test]
fn a_chosen_texture_is_saved_beside_the_project_and_exported() {
    let (mut editor, folder) = (small(), tempfile::tempdir().unwrap());
    let [image, project, export] = ["moss.png", "land.ron", "game/land.ron"].map(|name| folder.path().join(name));
    image::RgbImage::new(2, 2).save(&image).unwrap();
    editor.click("Look");
    editor.click("Texture");
    editor.choose_path(&image);
    editor.command(Command::Save);
    editor.choose_path(&project);
    editor.until(|editor| !editor.workbench().document.is_dirty());
    assert_eq!(editor.project().terrain.surface.texture, Some("moss.png".into()));
    std::fs::create_dir(export.parent().unwrap()).unwrap();
    let mut program = assert_cmd::Command::new(env!("CARGO_BIN_EXE_chunkwright"));
    program.arg("export").arg(project).arg("--out").arg(&export).assert().success();
    std::fs::remove_file(image).unwrap();
    let game = chunkwright::storage::open(export).unwrap();
    assert!(game.assets.texture(game.project.terrain.surface.texture.as_ref().unwrap()).is_ok());
}

#[test]
fn a_threshold_moves_both_biomes_and_the_shore_but_not_past_its_neighbour() {
    let mut editor = small();
    let (shore, plot) = (editor.rect("Threshold 1").center(), editor.rect("Height histogram"));
    editor.drag(shore, plot.right_center());
    let terrain = editor.project().terrain.clone();
    assert_eq!((terrain.biomes[1].height, terrain.biomes[2].height), ((0.15, 0.295), (0.295, 0.3)));
    assert_eq!(terrain.water.level, 0.295);
    editor.command(Command::Undo);
    assert!(!editor.workbench().document.is_dirty());
}

#[test]
fn a_new_biome_takes_the_dry_half_and_scatters_props() {
    let mut editor = small();
    editor.click("Grass");
    editor.click("Add a biome: it takes the dry half of the selected one");
    editor.click("Biomes");
    editor.click("Scatter a prop");
    editor.fill("Density", "200");
    let ground = streamed(&mut editor);
    let biome = &ground.terrain().biomes[3];
    assert_eq!(
        (biome.name.as_str(), biome.height, biome.moisture, biome.tile),
        ("Grass 2", (0.3, 0.55), (0.0, 0.5), 7)
    );
    let props: Vec<_> =
        (0..6).map(|x| ground.chunk(Coord::new(x * 3, 0))).filter(|chunk| !chunk.props.is_empty()).collect();
    assert_eq!(ground.biome_at((props[0].origin + props[0].props[0].chunk_from_prop.position).xz()), biome);
}

#[test]
fn the_export_dialog_writes_each_kind_of_map() {
    let (mut editor, folder) = (small(), tempfile::tempdir().unwrap());
    for (kind, file) in
        [("Heightmap", "h.png"), ("Biome picture", "b.png"), ("Tiles as CSV", "t.csv"), ("Tiled map", "t.tmx")]
    {
        editor.command(Command::ExportMaps);
        editor.click(kind);
        editor.click("Save map…");
        editor.choose_path(&folder.path().join(file));
        editor.until(|editor| editor.shows(&format!("{file}: 49 × 49 samples, 4 m apart")));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 5);
}

#[test]
fn after_100_km_as_many_meshes_live_as_after_1_km_and_none_once_terrain_is_off() {
    let (mut editor, recorder) = (small(), Arc::new(Recorder::default()));
    Viewport::install(&editor.workbench().ctx, recorder.clone());
    editor.fill("Cruising speed", "5000");
    let mut cruise_to = |metres: f64| {
        editor.command(Command::Cruise);
        editor.until(|editor| {
            let centre = editor.workbench().landscape.stream().unwrap().region().unwrap().centre();
            centre.corner(64.0).length() >= metres
        });
        editor.command(Command::Cruise);
        streamed(&mut editor);
        editor.settle();
        recorder.counts()
    };
    let (near, far) = (cruise_to(1_000.0), cruise_to(100_000.0));
    assert!((near.1, far.1) == (9, 9) && far.0 > near.0 + 100, "{near:?} and {far:?}");
    editor.workbench().document.edit("Turn off", |project| project.terrain.enabled = false);
    editor.until(|_| recorder.counts().1 == 0);
}

#[test]
fn terrain_added_under_a_run_never_buries_it_and_the_clearing_is_not_saved() {
    let mut editor = Editor::open("blank");
    open(&mut editor, WorkspaceId::Terrain);
    editor.click("Add terrain");
    editor.fill("Floor", "5");
    editor.fill("Resolution", "16");
    let saved = editor.project();
    open(&mut editor, WorkspaceId::Run);
    editor.command(Command::PlayPause);
    for distance in [0.0, 3000.0] {
        editor.workbench().preview.distance = distance;
        editor.until(|editor| editor.workbench().preview.track().is_some_and(|track| track.distance() >= distance));
        let ground = streamed(&mut editor);
        let track = editor.workbench().preview.track().unwrap();
        for path in (0..90).map(|ahead| track.pose_at(distance + f64::from(ahead)).position) {
            assert!(ground.height_at(path.xz() + DVec2::X * 2.25) < path.y);
            assert!(ground.height_at(path.xz() + DVec2::X * 80.0) >= 5.0);
        }
    }
    assert!(Arc::ptr_eq(&saved, &editor.project()));
}

#[test]
#[ignore = "needs Xvfb and Mesa"]
fn a_real_window_shows_the_land_and_the_sea() {
    let folder = tempfile::tempdir().unwrap();
    let biomes =
        r##"[(name: "Land", color: "#ff00ff")], water: (level: 0.5, color: "#00ffff"), surface: (lit: false)"##;
    let path = folder.path().join("flat.ron");
    std::fs::write(&path, format!("(version: 1, terrain: (enabled: true, resolution: 16, biomes: {biomes}))")).unwrap();
    Window::open(&[path.to_str().unwrap()]).until("land and sea", |window| {
        let view = image::imageops::crop_imm(&window.screenshot(), 320, 120, 760, 520).to_image();
        let count =
            |wanted: [bool; 3]| view.pixels().filter(|pixel| pixel.0.map(|channel| channel > 128) == wanted).count();
        let sea = view.pixels().filter(|pixel| pixel[0] < 40 && pixel[1] > 240).count();
        count([true, false, true]) > 20_000 && sea > 20_000
    });
}

#[test]
fn a_biome_is_painted_and_a_prop_is_stood_on_the_ground_with_the_mouse() {
    let mut editor = small();
    let middle = editor.rect("3D view").center();
    editor.command(Command::PaintGround);
    editor.drag(middle, middle + vec2(60.0, 0.0));
    assert!(matches!(&editor.project().terrain.paint[..], [stroke] if stroke.at.len() > 1));

    editor.command(Command::PlaceLandmarks);
    for control in ["Place a chunk or prop", "tree"] {
        editor.click(control);
    }
    editor.click_at(middle);
    let (ground, at) = (streamed(&mut editor), editor.project().terrain.landmarks[0].at);
    let chunk = ground.chunk(Coord::containing(at, 64.0));
    assert!((chunk.props[0].chunk_from_prop.position.y - ground.height_at(at)).abs() < 1e-4);
    (0..2).for_each(|_| editor.command(Command::Undo));
    assert!(!editor.workbench().document.is_dirty());
}
