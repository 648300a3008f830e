//! The command line. Each command is a file with its arguments and a `run` method.

mod bake;
mod batch;
mod check;
mod deaths;
mod files;
mod force;
mod install;
mod level;
mod model;
mod output;
mod run;
mod simulate;
mod source;
mod sweep;
mod team;
mod terrain;
mod tiles;
mod tune;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::output::{Failure, Output};

/// Author chunks, tune an endless generator, and export a registry for your game.
///
/// With no command, the editor opens. PROJECT is a file or the name of a built-in preset.
#[derive(Parser)]
#[command(name = "chunkwright", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The project to open in the editor [default: the preset "runner"]
    project: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    New(files::New),
    Check(check::Check),
    Format(files::Format),
    Run(run::Run),
    Export(files::Export),
    Schema(files::Schema),
    Level(level::Text),
    Model(model::Model),
    Sweep(sweep::Sweep),
    Simulate(simulate::Simulate),
    Tune(tune::Tune),
    Deaths(deaths::Deaths),
    Terrain(terrain::Describe),
    Tiles(tiles::Tiles),
    Bake(bake::Bake),
    Merge(team::Merge),
    Diff(team::Diff),
    GitSetup(team::GitSetup),
    Completions(install::Completions),
    DesktopEntry(install::DesktopEntry),
}

impl Command {
    fn run(self, output: &mut Output) -> Result<(), Failure> {
        match self {
            Self::New(command) => command.run(output),
            Self::Check(command) => command.run(output),
            Self::Format(command) => command.run(output),
            Self::Run(command) => command.run(output),
            Self::Export(command) => command.run(output),
            Self::Schema(command) => command.run(output),
            Self::Level(command) => command.run(output),
            Self::Model(command) => command.run(output),
            Self::Sweep(command) => command.run(output),
            Self::Simulate(command) => command.run(output),
            Self::Tune(command) => command.run(output),
            Self::Deaths(command) => command.run(output),
            Self::Terrain(command) => command.run(output),
            Self::Tiles(command) => command.run(output),
            Self::Bake(command) => command.run(output),
            Self::Merge(command) => command.run(output),
            Self::Diff(command) => command.run(output),
            Self::GitSetup(command) => command.run(output),
            Self::Completions(command) => command.run(output),
            Self::DesktopEntry(command) => command.run(output),
        }
    }
}

/// Runs the program. The status is 0 when done, 1 for a fault in the input and 2 for wrong usage.
pub fn main() -> ExitCode {
    let Arguments { project, command } = Arguments::parse();
    let mut output = Output::new();
    let outcome = match command {
        Some(command) => command.run(&mut output),
        None => open_editor(project),
    };
    output.finish(outcome)
}

fn open_editor(project: Option<PathBuf>) -> Result<(), Failure> {
    let project = project.as_ref().map(|path| path.to_string_lossy());
    crate::app::run(project.as_deref()).map_err(Failure::fault)
}
