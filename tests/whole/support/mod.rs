//! Ways to drive the editor: without a display, and in a real window.

mod editor;
mod window;

pub use editor::Editor;
pub use egui_kittest::kittest::{NodeT, Queryable};
pub use window::Window;

/// The path of a small project in `tests/cases`.
pub fn case(name: &str) -> String {
    format!("{}/tests/cases/{name}.ron", env!("CARGO_MANIFEST_DIR"))
}
