//! The names by which items refer to each other. Each kind is a type of its own.

use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};

macro_rules! names {
    ($($(#[$attribute:meta])* $name:ident;)*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        $(#[$attribute])*
        #[serde(transparent)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
        pub struct $name(Arc<str>);

        impl $name {
            /// The text, as it stands in the file.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer).map(|text| Self::from(text.as_str()))
            }
        }
    )*};
}

macro_rules! verbatim {
    ($($name:ident),*) => {$(
        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.into())
            }
        }
    )*};
}

names! {
    /// The name of a chunk.
    ChunkId;
    /// The name of a prop.
    PropId;
    /// The name of a registry entry.
    EntryId;
    /// The name of a theme.
    ThemeId;
    /// The name of a level.
    LevelId;
    /// The name of a simulated player.
    PlayerId;
    /// The name of a playlist.
    PlaylistId;
    /// The name of a pick-one group in a chunk.
    GroupId;
    /// The name of a variant in a pick-one group.
    VariantId;
    /// The name of a tile set.
    TileSetId;
    /// The name of a tile in its set.
    TileId;
    /// The name of a selection of a set's tiles.
    SubsetId;
    /// The name of one of the designer's own properties.
    PropertyName;
    /// The kind of joint at an anchor. Sockets join when their names are equal.
    Socket;
    /// A word that sorts chunks in the library, or that pacing rules use for entries.
    Tag;
    /// The path of a model or texture, relative to the project file. A `\` in it is read as `/`.
    AssetPath;
}

verbatim!(LevelId, PlaylistId, ChunkId, PropId, EntryId, GroupId, VariantId, Socket, Tag);
verbatim!(TileSetId, TileId, SubsetId, PropertyName, ThemeId, PlayerId);

impl From<&str> for AssetPath {
    fn from(text: &str) -> Self {
        Self(text.replace('\\', "/").into())
    }
}

impl Default for Socket {
    fn default() -> Self {
        static DEFAULT: std::sync::LazyLock<Socket> = std::sync::LazyLock::new(|| "default".into());
        DEFAULT.clone()
    }
}
