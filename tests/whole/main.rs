//! Tests of the whole program. They are one binary, because linking is slow.

pub mod support;

mod app;
mod chunks;
mod models;
