//! Makes chunks and props of a kit's models, from their geometry and colours alone.

mod dressing;
mod ends;
mod floor;
mod hills;
mod import;
mod outline;
mod pieces;
mod routes;
mod sockets;
mod sprites;
#[cfg(test)]
mod tests;

pub use ends::{Layout, RoadEnd, RoadShape};
pub use import::{Imported, Options, import, import_tiles};
pub use pieces::{Kit, Piece, Role, model_files};
pub use routes::{Route, open_ends, routes};
