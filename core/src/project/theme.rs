//! Themes, and the order in which a run passes through them.

use serde::{Deserialize, Serialize};

use super::field::is_default;
use super::{EntryId, Look, PropId, Table, ThemeId};

/// A part of the world. Entries say in which themes they are drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Theme {
    /// Its sky, sun and fog. None: the project's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub look: Option<Look>,
    /// For a prop, the one that spawns in its place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub swaps: Table<PropId, PropId>,
    /// The designer's remarks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
}

/// One theme's turn in the order of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ThemeTurn {
    /// Which theme.
    pub theme: ThemeId,
    /// The least and the most metres. It ends with the chunk that reaches the length drawn.
    pub length: (f64, f64),
    /// The entry that is placed as its first chunk, except at the start of a run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub transition: Option<EntryId>,
}

impl ThemeTurn {
    /// A turn without a transition.
    pub fn new(theme: ThemeId, length: (f64, f64)) -> Self {
        Self { theme, length, transition: None }
    }
}
