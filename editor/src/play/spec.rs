//! Which run is meant, and where in it.

use std::sync::Arc;

use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Program, Script, Walk};

/// All that a run depends on. Registries and programs are equal only where they are the same `Arc`.
#[derive(Clone, Debug)]
pub struct RunSpec {
    pub registry: Arc<Registry>,
    pub seed: u64,
    pub difficulty_override: Option<f64>,
    /// The exits taken at the first forks.
    pub choices: Arc<[usize]>,
    /// Levels that are played in place of the endless run.
    pub program: Option<Arc<Program>>,
    /// What a game did to the run, from a repro code. It outranks the program.
    pub script: Option<Arc<Script>>,
}

impl RunSpec {
    pub fn walk(&self) -> Walk {
        let walk = Walk::new(self.registry.clone(), self.seed)
            .with_program(self.program.as_deref().cloned().unwrap_or_default())
            .with_choices(&self.choices)
            .with_difficulty_override(self.difficulty_override);
        self.script.iter().fold(walk, |walk, script| walk.with_script(script))
    }
}

impl PartialEq for RunSpec {
    fn eq(&self, other: &Self) -> bool {
        let Self { registry, seed, difficulty_override, choices, program, script } = self;
        Arc::ptr_eq(registry, &other.registry)
            && program.as_ref().map(Arc::as_ptr) == other.program.as_ref().map(Arc::as_ptr)
            && (seed, difficulty_override, choices) == (&other.seed, &other.difficulty_override, &other.choices)
            && *script == other.script
    }
}

/// A spot in one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunPlace {
    pub seed: u64,
    pub distance: f64,
    /// The exits taken at the first forks. The seed decides the rest.
    pub choices: Vec<usize>,
    pub script: Option<Arc<Script>>,
}
