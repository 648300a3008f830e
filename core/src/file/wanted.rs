//! The kinds of value that a field can take, in the words of the format.

use super::syntax::Notation;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Number,
    Whole,
    Switch,
    Text,
    Choice,
    /// A fixed number of values, such as a position or a range.
    Row,
    List,
    Fields,
    Named,
}

impl Wanted {
    /// By the Rust name of a struct. Vectors are written as rows.
    pub fn of_struct(name: &str) -> Self {
        if name.contains("Vec") || name.ends_with("Range") { Self::Row } else { Self::Fields }
    }

    /// By what serde says that it expected.
    pub fn of_serde(expected: &str) -> Self {
        let has = |words: &[&str]| words.iter().any(|word| expected.contains(word));
        match expected {
            _ if has(&["sequence of", "tuple", "array"]) => Self::Row,
            _ if has(&["struct"]) => Self::of_struct(expected),
            _ if has(&["sequence"]) => Self::List,
            _ if has(&["map", "named items"]) => Self::Named,
            _ if has(&["enum", "variant", "unit"]) => Self::Choice,
            _ if has(&["boolean"]) => Self::Switch,
            _ if has(&["string"]) => Self::Text,
            "f32" | "f64" => Self::Number,
            _ => Self::Whole,
        }
    }

    pub fn in_words(self, notation: Notation) -> &'static str {
        match (self, notation) {
            (Self::Number, _) => "a number, such as 0.5",
            (Self::Whole, _) => "a whole number with no decimal point, such as 1",
            (Self::Switch, _) => "true or false",
            (Self::Text, _) => "text in double quotes",
            (Self::Choice, _) => "one of its choices",
            (Self::Row, Notation::Ron) => "its values in round brackets, with commas between them",
            (Self::Row, Notation::Json) => "its values in square brackets, with commas between them",
            (Self::List, _) => "a list in square brackets",
            (Self::Fields, Notation::Ron) => "its fields in round brackets, as in (name: value)",
            (Self::Fields | Self::Named, _) => "its items in braces, as in {\"name\": value}",
        }
    }
}
