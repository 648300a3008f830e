//! The designer's own values on a chunk, a prop, a spawn point, an entry or a level.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Color, PropertyName, Table};

/// Named values that mean something only to the game, such as a score, a damage or a sound.
/// They never change a run. Cloning is cheap.
///
/// ```
/// # use chunkwright_core::registry::Registry;
/// let registry = Registry::from_bytes(
///     br#"(version: 1, props: {"gem": (kind: Collectible, properties: {"score": Integer(50)})})"#,
/// )?;
/// let gem = registry.prop_properties(registry.find_prop("gem").unwrap());
/// assert_eq!((gem.integer("score"), gem.text("sound")), (Some(50), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Properties(Arc<Table<PropertyName, Value>>);

/// The value of one property.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Value {
    /// Yes or no.
    Bool(bool),
    /// A whole number.
    Integer(i64),
    /// A finite number.
    Number(f64),
    /// Any text.
    Text(String),
    /// A colour.
    Color(Color),
}

impl Properties {
    /// The value with that name, of whichever type.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// The [`Value::Bool`] with that name.
    pub fn bool(&self, name: &str) -> Option<bool> {
        if let Value::Bool(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// The [`Value::Integer`] with that name.
    pub fn integer(&self, name: &str) -> Option<i64> {
        if let Value::Integer(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// The [`Value::Number`] or [`Value::Integer`] with that name.
    pub fn number(&self, name: &str) -> Option<f64> {
        match *self.get(name)? {
            Value::Number(value) => Some(value),
            Value::Integer(value) => Some(value as f64),
            _ => None,
        }
    }

    /// The [`Value::Text`] with that name.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Value::Text(value) = self.get(name)? { Some(value) } else { None }
    }

    /// The [`Value::Color`] with that name.
    pub fn color(&self, name: &str) -> Option<Color> {
        if let Value::Color(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// The names and values, in the file's order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn table(&self) -> &Table<PropertyName, Value> {
        &self.0
    }
}

impl<'a> FromIterator<(&'a str, Value)> for Properties {
    fn from_iter<I: IntoIterator<Item = (&'a str, Value)>>(items: I) -> Self {
        Self(Arc::new(items.into_iter().map(|(name, value)| (name.into(), value)).collect()))
    }
}
