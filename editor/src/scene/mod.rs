//! What the viewport shows, as plain data that needs no OpenGL.

mod build;
mod cache;
mod draw_list;
mod environment;
mod figure;
mod ground_materials;
mod landscape;
mod merge;
mod placed_model;
mod run;
mod runner;
#[cfg(test)]
mod tests;
mod thumbnail;
mod viewport;

pub use build::plain_surface;
pub use cache::{Figures, Subject};
pub use draw_list::{Depth, DrawList, Instance, Line, Overlay, Style, hit_corners, scaled};
pub use environment::{Environment, Fog, Ground};
pub use figure::{Figure, Hit, Piece};
pub use ground_materials::GroundMaterials;
pub use landscape::Landscape;
pub use merge::{COPIED_VERTICES, SMALL_MESH, join};
pub use placed_model::PlacedModel;
pub use run::RunFigures;
pub use runner::Stance;
pub use thumbnail::thumbnail;
pub use viewport::{Navigation, Nudge, Renderer, RendererStats, Viewport, magnification};
