//! Any bytes give a message, or a level that comes back from its own text.

#![no_main]

use std::sync::LazyLock;

use chunkwright_core::file;
use chunkwright_core::levels::{from_text, to_text};
use chunkwright_core::project::Palette;

static PALETTE: LazyLock<Palette> =
    LazyLock::new(|| file::read(include_bytes!("../../tests/cases/sewing.ron")).unwrap().palette);

chunkwright_fuzz::fuzz!(read);

fn read(bytes: &[u8]) {
    match from_text(bytes, &PALETTE) {
        Ok(level) => assert_eq!(from_text(to_text(&level).as_bytes(), &PALETTE).unwrap(), level),
        Err(problem) => assert!(!problem.message.is_empty()),
    }
}
