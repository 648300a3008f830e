//! Tests of the core through its public API, in one binary.

mod analysis;
mod plain_search;
mod prover;
mod terrain;
mod tiles;
