//! Every file that is written for other programs. Each writer takes a [`Guard`].

pub mod bake;
pub mod csv;
pub mod game;
mod guard;
pub mod level;
pub mod registry;
mod splat;
pub mod tables;
pub mod terrain_maps;
pub mod tile_map;
pub mod tiles;

use std::io::Cursor;
use std::path::PathBuf;

use chunkwright_core::tiles::TileError;
use chunkwright_core::track::TrackError;
pub use guard::{Guard, OtherProjects, Target};
use image::{EncodableLayout, ImageBuffer, ImageFormat, PixelWithColorType};

use crate::storage;

/// Why a file was not written. The one that was there before is whole.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The window asks instead of showing this.
    #[error("{} was not written: it is another project. Choose another file, or add --force to replace it.", .0.display())]
    AnotherProject(PathBuf),
    /// With the cause and the way out.
    #[error("{} was not written: {}.", .0.display(), .1)]
    Refused(PathBuf, String),
    #[error(
        "{} is in the way, and is not part of an earlier export, so nothing was written. Move it, or choose another place.",
        .0.display()
    )]
    InTheWay(PathBuf),
    #[error(
        "over-limit: the GLB would hold more than 1,000,000 objects, which is the limit. Bake a shorter run or a \
         smaller grid or patch."
    )]
    TooManyNodes,
    #[error(
        "over-limit: the GLB would be larger than 1 GiB, which is the limit. Bake a shorter run, less terrain or \
         simpler chunks."
    )]
    TooManyBytes,
    #[error("terrain: it is turned off. Add it in the Terrain workspace, or write `terrain: (enabled: true)`.")]
    NoTerrain,
    #[error("a picture cannot be stored as PNG: {0}. If it is a texture, save it again from an image editor.")]
    Picture(#[from] image::ImageError),
    #[error("it was cancelled.")]
    Cancelled,
    #[error(transparent)]
    Track(#[from] TrackError),
    #[error(transparent)]
    Tiles(#[from] TileError),
    #[error(transparent)]
    Storage(#[from] storage::Error),
}

/// What the designer is told of a file that was written.
#[derive(Debug)]
pub struct Written {
    pub message: String,
    pub warnings: Vec<String>,
}

impl From<String> for Written {
    fn from(message: String) -> Self {
        Self { message, warnings: Vec::new() }
    }
}

fn png<P: PixelWithColorType>(image: &ImageBuffer<P, Vec<P::Subpixel>>) -> Result<Vec<u8>, Error>
where
    [P::Subpixel]: EncodableLayout,
{
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}
