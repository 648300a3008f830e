//! `chunkwright new`, `format`, `export` and `schema`.

use std::path::PathBuf;

use chunkwright_core::project::Engine;

use super::check::open_for_export;
use super::force::Force;
use super::output::{Failure, Output};
use super::source::Source;
use crate::export::bake::{Baker, Images, export_meshes};
use crate::words::counted;
use crate::{export, storage};

/// Write a preset and its assets into a folder. Nothing is overwritten
#[derive(clap::Args)]
pub struct New {
    #[arg(help = format!("One of: {}", storage::preset_names().join(", ")))]
    preset: String,
    /// The folder for PRESET.ron
    dir: PathBuf,
}

impl New {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        output.line(storage::new_from_preset(&self.preset, &self.dir).map_err(Failure::fault)?.display())
    }
}

/// Save a project file again as the editor would. One with comments is backed up first
#[derive(clap::Args)]
pub struct Format {
    /// The project file
    file: PathBuf,
}

impl Format {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        output.warn(storage::format(&self.file).map_err(Failure::fault)?);
        Ok(())
    }
}

/// Write the registry for a game, with the models and textures that it uses
#[derive(clap::Args)]
pub struct Export {
    /// A project file or the name of a preset
    project: PathBuf,
    /// Where to write it: JSON for a name that ends in .json, else RON. With --engine, the game's folder
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Write all that this engine's package loads, where it looks for it
    #[arg(long, conflicts_with = "meshes")]
    engine: Option<EngineName>,
    /// Also write each chunk and prop as a GLB into this folder, with anchors and spawn points as named nodes
    #[arg(long, value_name = "DIR")]
    meshes: Option<PathBuf>,
    /// Write each image of those once, into DIR/images, and not into every file that uses it
    #[arg(long, requires = "meshes")]
    share_images: bool,

    #[command(flatten)]
    force: Force,
    /// Write nothing, and let the status be 1, if the project has any warning
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineName {
    Godot,
    Unity,
    Web,
    Bevy,
}

impl From<EngineName> for Engine {
    fn from(name: EngineName) -> Self {
        match name {
            EngineName::Godot => Self::Godot,
            EngineName::Unity => Self::Unity,
            EngineName::Web => Self::Web,
            EngineName::Bevy => Self::Bevy,
        }
    }
}

impl Export {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        let source = open_for_export(&self.project, self.deny_warnings, output)?;
        let (guard, Source { registry, assets, .. }) = (self.force.guard(&source, &self.project), &source);
        let baker = Baker { registry, assets, is_cancelled: &|| false };
        if let Some(engine) = self.engine {
            let (file, warnings) =
                export::game::write(baker, &guard, engine.into(), &self.out).map_err(Failure::fault)?;
            output.warn(warnings);
            return output.line(file.display());
        }
        output.warn(export::registry::write(&guard, &registry.export(), assets, &self.out).map_err(Failure::fault)?);
        if let Some(folder) = &self.meshes {
            let count =
                export_meshes(baker, &guard, folder, if self.share_images { Images::Shared } else { Images::Inside })
                    .map_err(Failure::fault)?;
            output.note(format_args!("Wrote {} to {}", counted(count, "GLB file"), folder.display()));
        }
        output.line(self.out.display())
    }
}

/// Print the JSON Schema of an export
#[derive(clap::Args)]
pub struct Schema;

impl Schema {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        output.line(chunkwright_core::project::json_schema().trim_end())
    }
}
