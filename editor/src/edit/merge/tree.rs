//! A project as a tree whose nodes know how they may be taken apart.

use chunkwright_core::project::{Project, full_json};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Error;

/// The fields that hold named items.
const TABLES: &[&str] = &[
    "props",
    "chunks",
    "registry",
    "themes",
    "levels",
    "playlists",
    "tile_sets",
    "players",
    "tiles",
    "subsets",
    "patterns",
    "weights",
    "swaps",
    "properties",
    "details",
];
/// Those whose items are tables themselves.
const TABLES_OF_TABLES: &[&str] = &["pick_one", "palette"];
/// Lists of names in which the place gives the meaning.
const TUPLES: &[&str] = &["variant", "variant_chunks", "tiles"];

/// JSON that keeps the order of its keys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Json {
    Object(IndexMap<String, Json>),
    Array(Vec<Json>),
    Plain(serde_json::Value),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Tree {
    /// One value, such as a number or a position.
    Whole(Json),
    Fields(IndexMap<String, Tree>),
    #[serde(serialize_with = "as_object")]
    Table(Vec<(String, Tree)>),
    List(Vec<Tree>),
    /// A level's thread.
    Cells(Vec<u64>),
}

fn as_object<S: serde::Serializer>(items: &[(String, Tree)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(items.iter().map(|(name, item)| (name, item)))
}

/// Where a value stands.
#[derive(Clone, Copy)]
enum Place<'a> {
    Field(&'a str),
    /// In the table of that field.
    Item(&'a str),
    Thread,
}

impl Tree {
    pub fn of(project: &Project) -> Result<Self, Error> {
        let json = serde_json::from_str(&full_json(project)).map_err(|_| Error::Unsound)?;
        let tree = Self::new(json, Place::Field(""));
        (tree.project()? == *project).then_some(tree).ok_or(Error::Unsound)
    }

    pub fn project(&self) -> Result<Project, Error> {
        serde_json::from_str(&self.text()).map_err(|_| Error::Unsound)
    }

    fn new(json: Json, place: Place) -> Self {
        let is_table = match place {
            Place::Field(name) => TABLES.contains(&name) || TABLES_OF_TABLES.contains(&name),
            Place::Item(table) => TABLES_OF_TABLES.contains(&table),
            Place::Thread => false,
        };
        match (json, place) {
            (Json::Object(fields), Place::Field("palette")) => Self::Fields(
                fields.into_iter().map(|(name, codes)| (name, Self::new(codes, Place::Item("palette")))).collect(),
            ),
            (Json::Object(items), _) if is_table => {
                let inner = Place::Item(if let Place::Field(name) = place { name } else { "" });
                Self::Table(items.into_iter().map(|(name, item)| (name, Self::new(item, inner))).collect())
            }
            (Json::Object(fields), _) => {
                let field = |(name, value): (String, Json)| {
                    let is_thread = matches!((&value, place), (Json::Array(_), Place::Item("levels")));
                    let tree = Self::new(value, if is_thread { Place::Thread } else { Place::Field(&name) });
                    (name, tree)
                };
                Self::Fields(fields.into_iter().map(field).collect())
            }
            (Json::Array(cells), Place::Thread) => Self::Cells(
                cells
                    .iter()
                    .filter_map(|cell| if let Json::Plain(code) = cell { code.as_u64() } else { None })
                    .collect(),
            ),
            (json, Place::Field(name)) if TUPLES.contains(&name) => Self::Whole(json),
            (Json::Array(all), _) if !all.first().is_some_and(Json::is_numeric) => {
                let element = |json| {
                    if let Json::Object(_) = json { Self::new(json, Place::Field("")) } else { Self::Whole(json) }
                };
                Self::List(all.into_iter().map(element).collect())
            }
            (json, _) => Self::Whole(json),
        }
    }

    pub fn text(&self) -> String {
        serde_json::to_string(self).expect("a tree is JSON")
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        if let Self::Fields(fields) = self { fields.get(name) } else { None }
    }

    /// What a field of this kind is where the file leaves it out.
    pub fn emptied(&self) -> Option<&'static Self> {
        static EMPTY: [Tree; 3] = [Tree::Table(Vec::new()), Tree::List(Vec::new()), Tree::Cells(Vec::new())];
        EMPTY.iter().find(|empty| std::mem::discriminant(*empty) == std::mem::discriminant(self))
    }

    /// Whether the two can be compared part by part. A box and a sphere cannot.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Fields(own), Self::Fields(other)) => {
                let variant = |fields: &IndexMap<String, Self>| {
                    fields.keys().next().filter(|name| name.starts_with(char::is_uppercase)).cloned()
                };
                variant(own) == variant(other)
            }
            (Self::Table(_), Self::Table(_)) | (Self::List(_), Self::List(_)) | (Self::Cells(_), Self::Cells(_)) => {
                true
            }
            _ => false,
        }
    }
}

impl Json {
    fn is_numeric(&self) -> bool {
        match self {
            Self::Plain(value) => value.is_number(),
            Self::Array(all) => all.first().is_some_and(Self::is_numeric),
            Self::Object(_) => false,
        }
    }
}
