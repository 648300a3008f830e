//! The prover's routes in a save.

use serde::{Deserialize, Serialize};

use crate::motion::Frontier;
use crate::registry::Registry;

/// What a branch's [`Frontier`] holds, in the form that the prover gives it. That form is a part of every version.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Routes(Frontier);

impl Routes {
    pub fn of(frontier: &Frontier) -> Self {
        Self(frontier.clone())
    }

    /// `None` where they cannot be routes of that registry's runner.
    pub fn restore(self, registry: &Registry) -> Option<Frontier> {
        self.0.fits(registry.motion()).then_some(self.0)
    }
}
