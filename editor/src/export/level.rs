//! A level as five lines of codes.

use std::path::Path;

use chunkwright_core::levels;
use chunkwright_core::project::{Level, Thread};

use super::{Error, Guard};
use crate::edit::levels::text;

/// What each line starts with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lead {
    Code,
    /// The name of its thread, for someone who opens it in a spreadsheet.
    Name,
}

/// Returns warnings.
pub fn write(guard: &Guard, level: &Level, lead: Lead, out: &Path) -> Result<Vec<String>, Error> {
    let codes = levels::to_text(level);
    let named = || Thread::ALL.iter().zip(codes.lines()).map(|(thread, line)| format!("{thread},{line}\n")).collect();
    guard.admit(out)?.write(if lead == Lead::Name { named() } else { codes.clone() }.as_bytes())?;
    Ok(text::losses(level).into_iter().collect())
}
