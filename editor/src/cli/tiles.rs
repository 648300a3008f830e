//! `chunkwright tiles`: solves a tile grid.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use chunkwright_core::project::{Kind, Project, TileSet};
use chunkwright_core::tiles::{Grid, Rules, Solver};
use glam::{DQuat, DVec3, UVec2};
use indicatif::ProgressBar;
use serde::Serialize;

use super::force::Force;
use super::output::{Failure, Output};
use super::source::Source;
use crate::export::tile_map::{Cells, EXTENSIONS};
use crate::export::tiles::as_map;
use crate::models::has_extension;

/// Solve a grid of tiles
#[derive(clap::Args)]
pub struct Tiles {
    /// A project, a preset, or a tile set in XML
    #[arg(value_name = "PROJECT_OR_XML")]
    project: PathBuf,
    /// [default: the project's, else 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    grid: GridChoice,
    /// Write the grid as CSV (.csv) or as a Tiled map (.tmx)
    #[arg(long, value_name = "FILE", value_parser = map_file)]
    out: Option<PathBuf>,
    /// Print {"rows": [["corner 1", …], …], "spawns": […]}, top row first
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    force: Force,
}

// The flags that say which grid to solve. A doc comment would become the command's description.
#[derive(clap::Args)]
pub struct GridChoice {
    /// Columns and rows, such as 48x32 [default: the project's]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<UVec2>,
    /// Use only the tiles of this subset
    #[arg(long, value_name = "NAME")]
    subset: Option<String>,
    /// Which of the project's tile sets [default: the first]
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// Make opposite edges fit each other
    #[arg(long)]
    wrap: bool,
    /// Join all walkable tiles
    #[arg(long)]
    connected: bool,
}

#[derive(Serialize)]
struct Rows<'a> {
    rows: Vec<Vec<&'a str>>,
    spawns: Vec<Spawned<'a>>,
}

#[derive(Serialize)]
struct Spawned<'a> {
    prop: &'a str,
    kind: Kind,
    cell: UVec2,
    at: DVec3,
    rotation: DQuat,
    scale: f64,
}

impl Tiles {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        let mut opened = Source::read(&self.project, output)?;
        let set = self.grid.chosen_set(&mut opened.project, self.seed)?.clone();
        let source = Source::check(opened, output)?;
        let rules = Rules::new(&set).map_err(Failure::fault)?;
        let grid = solve_with_progress(&rules, &set)?;
        if let Some(out) = &self.out {
            let map = as_map(source.registry.project(), &source.assets, &rules, &grid);
            map.write(&self.force.guard(&source, &self.project), out, Cells::Names).map_err(Failure::fault)?;
            output.note(format_args!("Wrote {}", out.display()));
        }
        let names: Vec<String> = rules.variants().iter().map(ToString::to_string).collect();
        let rows = grid.rows().map(|row| row.map(|variant| names[variant].as_str()).collect::<Vec<_>>());
        if self.json {
            let registry = &*source.registry;
            let spawns = grid.cells().flat_map(|(cell, variant)| {
                registry.tile_spawns(&rules, variant, cell.as_i64vec2(), set.grid.seed).into_iter().map(move |spawn| {
                    let (prop, pose) = (registry.prop_id(spawn.prop).as_str(), spawn.world_from_prop);
                    Spawned {
                        prop,
                        kind: spawn.kind,
                        cell,
                        at: pose.position,
                        rotation: pose.rotation,
                        scale: spawn.scale,
                    }
                })
            });
            return output.json(&Rows { rows: rows.collect(), spawns: spawns.collect() });
        }
        rows.take_while(|_| self.out.is_none()).try_for_each(|row| output.line(row.join(", ")))
    }
}

impl GridChoice {
    /// The set to solve, changed as the flags say, so that they are checked with the rest.
    pub fn chosen_set<'a>(&self, project: &'a mut Project, seed: Option<u64>) -> Result<&'a TileSet, Failure> {
        let known = project.tile_sets.keys().map(|name| format!("“{name}”")).collect::<Vec<_>>().join(", ");
        let chosen = match &self.set {
            _ if project.tile_sets.is_empty() => {
                Err("the project has no tile set. Make one in the Tiles workspace.".into())
            }
            Some(name) => project
                .tile_sets
                .position(name.as_str())
                .ok_or(format!("there is no tile set “{name}”. Choose from {known}.")),
            None => Ok(0),
        };
        let set = project
            .tile_sets
            .values_mut()
            .nth(chosen.map_err(Failure::Fault)?)
            .map(Arc::make_mut)
            .expect("it was just found");
        if let Some(wanted) = self.subset.as_deref().map(str::trim) {
            let in_any_case = set.subsets.keys().find(|name| name.as_str().eq_ignore_ascii_case(wanted));
            set.subset = Some(in_any_case.filter(|_| !set.subsets.contains(wanted)).cloned().unwrap_or(wanted.into()));
        }
        set.grid.size = self.size.unwrap_or(set.grid.size);
        set.grid.seed = seed.unwrap_or(set.grid.seed);
        set.grid.wrap |= self.wrap;
        set.grid.connected |= self.connected;
        Ok(set)
    }
}

/// Where that takes more than a second, a terminal sees it go.
fn solve_with_progress(rules: &Rules, set: &TileSet) -> Result<Grid, Failure> {
    let (mut solver, started) = (Solver::new(rules, &set.grid).map_err(Failure::fault)?, Instant::now());
    let spinner = ProgressBar::new_spinner();
    while solver.advance(20_000) == Ok(false) {
        if started.elapsed().as_secs() >= 1 {
            spinner.set_message(format!(
                "Solving for {} s, with {} repairs",
                started.elapsed().as_secs(),
                solver.repairs()
            ));
            spinner.tick();
        }
    }
    spinner.finish_and_clear();
    solver.finish().map_err(Failure::fault)
}

/// A side too large for the type saturates, to be refused as over the limit.
fn size(text: &str) -> Result<UVec2, String> {
    let side = |digits: &str| {
        let digits = Some(digits.trim())
            .filter(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))?;
        Some(digits.parse().unwrap_or(u32::MAX)).filter(|&side| side > 0)
    };
    let sides = text.split_once(['x', 'X', '×']).and_then(|(columns, rows)| side(columns).zip(side(rows)));
    sides.map(UVec2::from).ok_or_else(|| "give columns and rows from 1 up, such as 48x32".into())
}

fn map_file(text: &str) -> Result<PathBuf, String> {
    Some(PathBuf::from(text))
        .filter(|path| has_extension(path, &EXTENSIONS))
        .ok_or_else(|| "end the name in .csv or .tmx".into())
}
