//! Ways to drive the editor: without a display, and in a real window.

mod editor;
mod tour;
mod window;

pub use editor::Editor;
pub use egui_kittest::kittest::{NodeT, Queryable};
pub use window::Window;

/// The path of a small project in `tests/cases`.
pub fn case(name: &str) -> String {
    format!("{}/tests/cases/{name}.ron", env!("CARGO_MANIFEST_DIR"))
}

/// The path of a public sample.
pub fn sample(name: &str) -> std::path::PathBuf {
    std::path::Path::new(&std::env::var_os("CHUNKWRIGHT_SAMPLES").expect("set CHUNKWRIGHT_SAMPLES")).join(name)
}

/// Runs the program, without a display.
pub fn chunkwright(arguments: &[&str]) -> assert_cmd::assert::Assert {
    assert_cmd::cargo::cargo_bin_cmd!().env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").args(arguments).assert()
}

pub fn json_lines(output: &[u8]) -> Vec<serde_json::Value> {
    std::str::from_utf8(output).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
