//! Finds what is wrong with a project.

mod assets;
pub(crate) mod terrain;

pub use assets::Assets;

pub use crate::problem::{Code, Element, Evidence, Fix, Item, Problem, Severity};
