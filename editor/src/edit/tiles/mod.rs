//! What the editor does with tile sets, apart from showing them.

pub mod edit;
pub mod plan;
pub mod sockets;
#[cfg(test)]
mod tests;
mod town;
