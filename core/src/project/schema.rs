//! The JSON form of the format, described as a JSON Schema.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::{Color, Project, Table};
use crate::limits::FORMAT_VERSION;

thread_local! {
    /// schemars states no default that saving would leave out, yet a reader needs exactly those.
    pub(super) static IS_DESCRIBING: Cell<bool> = const { Cell::new(false) };
}

/// The project as JSON with its defaults written out, so that each field can be compared. Empty lists may be left out.
pub fn full_json(project: &Project) -> String {
    IS_DESCRIBING.set(true);
    let text = serde_json::to_string(project);
    IS_DESCRIBING.set(false);
    text.expect("JSON can hold every project")
}

/// The JSON Schema of projects and exports, with each field's meaning and default.
pub fn json_schema() -> String {
    IS_DESCRIBING.set(true);
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<Project>();
    IS_DESCRIBING.set(false);
    schema.insert("title".to_owned(), format!("Chunkwright export, format version {FORMAT_VERSION}").into());
    let about = "Metres, seconds and degrees. Right-handed with Y up; a track starts along +Z. \
                 Draws go through named items in the file's order, so read objects in order, or by `order`.";
    schema.insert("description".to_owned(), about.into());
    format!("{:#}\n", schema.as_value())
}

impl<K: JsonSchema, V: JsonSchema> JsonSchema for Table<K, V> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        BTreeMap::<K, V>::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        BTreeMap::<K, V>::json_schema(generator)
    }
}

impl JsonSchema for Color {
    fn schema_name() -> Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "Red, green, blue and optionally opacity, in sRGB, as in CSS.",
            "type": "string",
            "pattern": "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$",
        })
    }
}
