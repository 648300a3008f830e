//! The weaknesses of a simulated player.

use serde::{Deserialize, Serialize};

use super::Project;
use super::field::is_default;

/// How well a simulated player plays. The default makes no mistakes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Skill {
    /// The standard deviation of each input's error, in seconds.
    #[serde(default)]
    pub timing: f64,
    /// The seconds from seeing an obstacle, or making a mistake, to acting on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reaction: f64,
    /// The chance, from 0 to 1, that an input comes 0.2 to 0.6 s late.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lapses: f64,
}

impl Skill {
    /// Assumptions, not measurements.
    const BUILT_IN: [(&str, Self); 3] = [
        ("novice", Self { timing: 0.16, reaction: 0.4, lapses: 0.04 }),
        ("casual", Self { timing: 0.12, reaction: 0.3, lapses: 0.025 }),
        ("expert", Self { timing: 0.05, reaction: 0.2, lapses: 0.003 }),
    ];

    /// With that timing, and no other weakness.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn with_timing(timing: f64) -> Self {
        Self { timing, ..Self::default() }
    }
}

impl Project {
    /// The built-in players and then its own, which stand in for those of the same name.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn skills(&self) -> impl Iterator<Item = (&str, Skill)> {
        let built_in = Skill::BUILT_IN.into_iter().filter(|(name, _)| !self.players.contains(*name));
        built_in.chain(self.players.iter().map(|(name, skill)| (name.as_str(), *skill)))
    }
}
