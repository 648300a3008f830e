//! Tests of the core through its public API, in one binary.

mod analysis;
mod check;
mod guarantee;
mod level_text;
mod levels;
mod picks;
mod plain_search;
mod prover;
mod support;
mod terrain;
mod tiles;
mod turns;
mod window;
