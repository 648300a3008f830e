//! Reads a heightmap: a grey image, or a square of 16-bit numbers.

use chunkwright_core::project::HeightSamples;

use super::reader::Reader;
use super::{Location, has_extension};

pub const RAW_EXTENSIONS: &[&str] = &["raw", "r16"];
pub const HEIGHTMAP_EXTENSIONS: &[&str] = &["png", "raw", "r16"];

impl Reader {
    pub(super) fn heightmap(&mut self, file: &Location) -> Result<HeightSamples, String> {
        let bytes = self.bytes(file)?;
        if has_extension(file.path(), RAW_EXTENSIONS) { raw(&bytes) } else { picture(&bytes) }
    }
}

fn raw(bytes: &[u8]) -> Result<HeightSamples, String> {
    let side = (bytes.len() / 2).isqrt();
    if 2 * side * side != bytes.len() {
        return Err(format!("its {} bytes are no square of 16-bit heights", bytes.len()));
    }
    HeightSamples::check_size(side as u64, side as u64)?;
    HeightSamples::new(side as u32, bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect())
}

fn picture(bytes: &[u8]) -> Result<HeightSamples, String> {
    let size = imagesize::blob_size(bytes).map_err(|_| "it is neither an image nor named .raw or .r16")?;
    HeightSamples::check_size(size.width as u64, size.height as u64)?;
    let grey = image::load_from_memory(bytes).map_err(|_| "the image is damaged or cut short")?.into_luma16();
    HeightSamples::new(grey.width(), grey.into_raw())
}
