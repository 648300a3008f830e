//! Real art: what is read of it, what is written of it, and how it comes into the window.

mod importing;
mod reading;
mod writing;

use std::path::{Path, PathBuf};

use chunkwright::models::{Model, read_file};

pub fn art(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/art").join(name)
}

fn model(name: &str) -> Model {
    read_file(&art(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}
