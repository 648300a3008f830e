//! A level as five lines of codes.

use std::path::Path;

use chunkwright_core::levels;
use chunkwright_core::project::Level;

use super::{Error, Guard};
use crate::edit::levels::text;

/// Returns warnings.
pub fn write(guard: &Guard, level: &Level, out: &Path) -> Result<Vec<String>, Error> {
    guard.admit(out)?.write(levels::to_text(level).as_bytes())?;
    Ok(text::losses(level).into_iter().collect())
}
