//! Tests of the core through its public API, in one binary.

mod allocator;
mod analysis;
mod authoring;
mod check;
mod fingerprint;
mod golden;
mod guarantee;
mod hand_edits;
mod incremental;
mod level_text;
mod levels;
mod odd_projects;
mod physics;
mod picks;
mod plain_search;
mod prover;
mod released_saves;
mod saves;
mod stuck;
mod support;
mod terrain;
mod tiles;
mod turns;
mod variety;
mod window;
