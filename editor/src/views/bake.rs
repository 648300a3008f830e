//! The File menu's ways to GLB: the dialog that bakes a scene, and the export of single chunks.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError};

use chunkwright_core::check::Item;
use chunkwright_core::limits::{DISTANCE, STREAM_RADIUS};
use chunkwright_core::project::{Ending, Project};
use chunkwright_core::registry::Registry;
use chunkwright_core::stream::Coord;
use chunkwright_core::track::{Program, Walk};
use egui::Ui;

use crate::export::bake::{Baker, Images, SceneKind, export_meshes, terrain_under_run};
use crate::export::{Error, Guard, Written};
use crate::theme::{self, icons};
use crate::widgets::{self, Number, Unit, row};
use crate::workbench::{Command, ExportOutcome, FileKind, FileRequest, Workbench, WorkspaceId};

/// It keeps what was typed for as long as the project is open.
#[derive(Default)]
pub struct BakeDialog {
    settings: BakeSettings,
    is_open: bool,
    error: Option<String>,
    /// The file that is suggested.
    path: PathBuf,
    /// With the flag that cancels it.
    writing: Option<(Receiver<ExportOutcome>, Arc<AtomicBool>)>,
}

#[derive(Clone, Copy, PartialEq)]
enum What {
    Run,
    Level,
    Tiles,
    Terrain,
}

struct BakeSettings {
    what: What,
    seed: String,
    distance: f64,
    with_terrain: bool,
    /// A level or a playlist.
    level: String,
    tile_set: String,
    centre: Coord,
    reach: u32,
}

impl Default for BakeSettings {
    fn default() -> Self {
        let (seed, level, tile_set, centre) = Default::default();
        Self { what: What::Run, seed, distance: 500.0, with_terrain: true, level, tile_set, centre, reach: 2 }
    }
}

impl BakeDialog {
    /// Has the dialog offer that level or tile set first.
    pub fn prefer(&mut self, item: Option<Item>) {
        match item {
            Some(Item::Level(id)) => self.settings.level = id.to_string(),
            Some(Item::TileSet(id)) => self.settings.tile_set = id.to_string(),
            _ => {}
        }
    }

    /// Starts on what the open workspace shows. `suggested` is a file beside the project's.
    pub fn execute(&mut self, command: Command, open: WorkspaceId, suggested: PathBuf, workbench: &mut Workbench) {
        let Some(registry) = checked(workbench) else { return };
        if self.path.as_os_str().is_empty() {
            self.path = suggested;
        }
        if command != Command::Bake {
            let images = if command == Command::ExportMeshes { Images::Shared } else { Images::Inside };
            let request = FileRequest::new("Export chunks as GLB into a folder", FileKind::SaveFolder);
            self.start(workbench, request, registry, move |baker, guard, folder| {
                let files = widgets::counted(export_meshes(baker, guard, folder, images)?, "GLB file");
                Ok(format!("Wrote {files} to {}.", folder.display()).into())
            });
        } else if choices(registry.project()).is_empty() {
            workbench
                .notices
                .warn("There is nothing to bake yet. Register a chunk, or make a level, tiles or terrain.");
        } else {
            self.settings.follow(registry.project(), open, workbench);
            (self.is_open, self.error) = (true, None);
        }
    }

    pub fn ui(&mut self, workbench: &mut Workbench) {
        match self.writing.as_ref().map(|(outcome, _)| outcome.try_recv()) {
            Some(Ok(Ok(path))) if self.is_open => (self.is_open, self.path) = (false, path),
            Some(Ok(Err(error))) if self.is_open => self.error = Some(error),
            Some(Ok(Err(error))) => workbench.notices.error(error),
            Some(Err(TryRecvError::Empty)) if workbench.dialogs.is_open() => return,
            Some(Err(TryRecvError::Empty)) => return self.progress(&workbench.ctx),
            _ => {}
        }
        self.writing = None;
        if self.is_open {
            self.dialog(workbench);
        }
    }

    fn dialog(&mut self, workbench: &mut Workbench) {
        let Some(registry) = workbench.registry().cloned() else { return };
        let (mut is_confirmed, mut is_cancelled) = (false, false);
        let is_dismissed = widgets::modal(&workbench.ctx, "Bake a scene", |ui| {
            self.settings.ui(ui, &registry, workbench);
            let bad_seed = self.settings.what == What::Run && self.settings.seed().is_none();
            if let Some(error) = bad_seed.then_some("A seed is a whole number from 0 up.").or(self.error.as_deref()) {
                widgets::banner(ui, icons::ICON_ERROR, theme::palette(ui).error, error);
            }
            widgets::modal_buttons(ui, |ui| {
                let tip = "Choose the GLB file, and write it";
                let button = |ui: &mut Ui| widgets::primary_button(ui, Command::Bake.icon(), "Bake…", tip);
                is_confirmed = ui.add_enabled(!bad_seed, button).clicked();
                is_cancelled = widgets::cancel_button(ui).clicked();
            });
        });
        self.is_open = !is_dismissed && !is_cancelled;
        if is_confirmed
            && let Some(registry) = checked(workbench)
            && let Some(kind) = self.settings.kind(&registry, workbench)
        {
            let request = FileRequest::new("Bake the scene to", FileKind::Save).extensions(&["glb"]);
            self.start(workbench, request, registry, move |baker, guard, path| {
                let warnings = baker.bake(kind.clone(), guard, path)?;
                let warnings = warnings.iter().map(|warning| format!("It was baked, but {warning}")).collect();
                Ok(Written { message: format!("Baked to {}.", path.display()), warnings })
            });
        }
    }

    fn progress(&mut self, ctx: &egui::Context) {
        let mut is_cancelled = false;
        let is_dismissed = widgets::modal(ctx, "Writing GLB", |ui| {
            widgets::modal_buttons(ui, |ui| {
                is_cancelled = widgets::cancel_button(ui).clicked();
                ui.spinner();
            });
        });
        if let Some((_, cancelled)) = self.writing.take_if(|_| is_dismissed || is_cancelled) {
            cancelled.store(true, Ordering::Relaxed);
        }
    }

    fn start(
        &mut self,
        workbench: &mut Workbench,
        request: FileRequest,
        registry: Arc<Registry>,
        write: impl Fn(Baker<'_>, &Guard, &Path) -> Result<Written, Error> + Send + Sync + 'static,
    ) {
        let (assets, cancelled) = (workbench.assets.clone(), Arc::<AtomicBool>::default());
        let flag = cancelled.clone();
        let outcome = workbench.export(request.start(&self.path), move |guard, path| {
            write(
                Baker { registry: &registry, assets: &assets, is_cancelled: &|| flag.load(Ordering::Relaxed) },
                guard,
                path,
            )
        });
        (self.writing, self.error) = (Some((outcome, cancelled)), None);
    }
}

/// The project as it is now. Where it has an error, the designer is told instead.
fn checked(workbench: &mut Workbench) -> Option<Arc<Registry>> {
    workbench.finish_check();
    let registry = workbench.registry().filter(|_| !workbench.is_stale()).cloned();
    if registry.is_none() {
        workbench.notices.warn("A project with an error cannot be written as GLB. Mend what the problems panel lists.");
    }
    registry
}

/// What the project has to bake, each with its label and tooltip.
fn choices(project: &Project) -> Vec<(What, &'static str, &'static str)> {
    let all = [
        (!project.registry.is_empty(), (What::Run, "A run", "The endless run of one seed, from its start")),
        (!project.levels.is_empty(), (What::Level, "A level", "A level or a playlist, once through")),
        (!project.tile_sets.is_empty(), (What::Tiles, "A tile grid", "The grid of one tile set")),
        (project.terrain.enabled, (What::Terrain, "Terrain", "A patch of ground, with its water and props")),
    ];
    all.into_iter().filter_map(|(is_there, choice)| is_there.then_some(choice)).collect()
}

fn level_names(project: &Project) -> Vec<String> {
    let playlists = project.playlists.keys().filter(|id| !project.levels.contains(id.as_str()));
    project.levels.keys().map(ToString::to_string).chain(playlists.map(ToString::to_string)).collect()
}

fn tile_set_names(project: &Project) -> Vec<String> {
    project.tile_sets.keys().map(ToString::to_string).collect()
}

impl BakeSettings {
    fn follow(&mut self, project: &Project, open: WorkspaceId, workbench: &Workbench) {
        let wanted = match open {
            WorkspaceId::Levels => What::Level,
            WorkspaceId::Tiles => What::Tiles,
            WorkspaceId::Terrain => What::Terrain,
            _ => What::Run,
        };
        let offered = choices(project).into_iter().map(|(what, ..)| what);
        self.what = offered.min_by_key(|&what| what != wanted).unwrap_or(wanted);
        self.seed = workbench.preview.seed.to_string();
        let region = workbench.landscape.stream().and_then(|stream| stream.region());
        self.centre = region.map_or(self.centre, |region| region.centre());
        for (chosen, names) in [(&mut self.level, level_names(project)), (&mut self.tile_set, tile_set_names(project))]
        {
            if !names.contains(chosen) {
                *chosen = names.into_iter().next().unwrap_or_default();
            }
        }
    }

    fn seed(&self) -> Option<u64> {
        self.seed.trim().parse().ok()
    }

    /// The exits that were chosen in the Run workspace, if this is its seed.
    fn exits<'a>(&self, workbench: &'a Workbench) -> &'a [usize] {
        if self.seed() == Some(workbench.preview.seed) { workbench.preview.choices() } else { &[] }
    }

    fn ui(&mut self, ui: &mut Ui, registry: &Registry, workbench: &Workbench) {
        let project = registry.project();
        widgets::hint(ui, "One GLB file in world coordinates, for another engine or a modelling program.");
        widgets::tabs(ui, &mut self.what, &choices(project));
        ui.add_space(theme::GAP_SMALL);
        match self.what {
            What::Run => self.run_rows(ui, registry, workbench),
            What::Level => {
                row(ui, "Level", "The level or playlist", |ui| {
                    widgets::choice(ui, &mut self.level, level_names(project))
                });
                self.terrain_rows(ui, registry);
            }
            What::Tiles => {
                row(ui, "Tile set", "The set whose grid is solved", |ui| {
                    widgets::choice(ui, &mut self.tile_set, tile_set_names(project))
                });
                widgets::hint(ui, "The grid has the size, seed and pins that the Tiles workspace gives it.");
            }
            What::Terrain => {
                row(ui, "Middle chunk", "The terrain chunk in the middle, along X and along Z", |ui| {
                    widgets::pair(ui, Number::new(&mut self.centre.x), Number::new(&mut self.centre.z))
                });
                self.reach_row(ui, project);
            }
        }
    }

    fn run_rows(&mut self, ui: &mut Ui, registry: &Registry, workbench: &Workbench) {
        row(ui, "Seed", "The run to bake", |ui| widgets::text(ui, &mut self.seed));
        row(ui, "Distance", "Each chunk that starts before this is baked whole", |ui| {
            ui.add(Number::new(&mut self.distance).unit(Unit::Metres).range(1.0..=DISTANCE).speed(5.0))
        });
        self.terrain_rows(ui, registry);
        if !self.exits(workbench).is_empty() {
            widgets::hint(ui, "Forks go as you chose in the Run workspace.");
        }
        if let Some(difficulty) = workbench.preview.difficulty_override {
            widgets::hint(ui, format!("The difficulty is held at {difficulty}, as in the Run workspace."));
        }
    }

    fn terrain_rows(&mut self, ui: &mut Ui, registry: &Registry) {
        if terrain_under_run(registry).is_some() {
            row(ui, "With terrain", "Add the ground under the track", |ui| widgets::tick(ui, &mut self.with_terrain));
            if self.with_terrain {
                self.reach_row(ui, registry.project());
            }
        }
    }

    fn reach_row(&mut self, ui: &mut Ui, project: &Project) {
        row(ui, "Reach", "How many terrain chunks lie on each side", |ui| {
            ui.add(Number::new(&mut self.reach).unit(Unit::Chunks).range(0..=STREAM_RADIUS))
        });
        let width = f64::from(2 * self.reach + 1) * project.terrain.chunk_size;
        widgets::hint(ui, format!("The ground is {} wide.", widgets::distance_text(width)));
    }

    fn kind(&self, registry: &Arc<Registry>, workbench: &Workbench) -> Option<SceneKind> {
        let terrain_reach = terrain_under_run(registry).filter(|_| self.with_terrain).map(|_| self.reach);
        Some(match self.what {
            What::Run => {
                let walk = Walk::new(registry.clone(), self.seed()?).with_choices(self.exits(workbench));
                SceneKind::Run {
                    walk: Box::new(walk.with_difficulty_override(workbench.preview.difficulty_override)),
                    distance: self.distance,
                    terrain_reach,
                }
            }
            What::Level => {
                let once = Program::named(registry, &self.level)?.then(Ending::Stop);
                let walk = Box::new(Walk::new(registry.clone(), 0).with_program(once));
                SceneKind::Run { walk, distance: DISTANCE, terrain_reach }
            }
            What::Tiles => SceneKind::Tiles(registry.project().tile_sets.get(self.tile_set.as_str())?.clone()),
            What::Terrain => SceneKind::Terrain { centre: self.centre, reach: self.reach },
        })
    }
}
