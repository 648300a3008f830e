//! The game that a project is exported to.

use serde::{Deserialize, Serialize};

use super::field::is_default;

/// Where the editor exports to. An export itself has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Game {
    /// What the game is made with.
    pub engine: Engine,
    /// The game's folder, relative to the project's, with forward slashes.
    pub folder: String,
    /// Whether the editor exports again after each good edit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keep_up_to_date: bool,
}

/// An engine that has a package.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Engine {
    /// Godot 4.
    #[default]
    Godot,
    /// Unity.
    Unity,
    /// A browser.
    Web,
    /// Bevy.
    Bevy,
}
