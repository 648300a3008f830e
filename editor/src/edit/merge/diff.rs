//! What differs between two versions, by item and field.

use std::fmt;

use chunkwright_core::project::Project;
use serde::Serialize;

use super::Error;
use super::parts::{Parts, parts, path, versions};
use super::tree::{Json, Tree};

/// A longer value is cut short in a message.
const LONGEST_VALUE: usize = 160;

/// `None` on the side that lacks the item.
#[derive(Debug, Serialize)]
pub struct Difference {
    pub item: String,
    old: Option<Tree>,
    new: Option<Tree>,
}

pub fn diff(old: &Project, new: &Project) -> Result<Vec<Difference>, Error> {
    Ok(differences("", Some(&Tree::of(old)?), Some(&Tree::of(new)?)))
}

pub(super) fn differences(item: &str, old: Option<&Tree>, new: Option<&Tree>) -> Vec<Difference> {
    let plain = |item, old: serde_json::Value, new: serde_json::Value| {
        let [old, new] = [old, new].map(|value| Some(Tree::Whole(Json::Plain(value))));
        Difference { item, old, new }
    };
    match (old, new) {
        _ if old == new => Vec::new(),
        (Some(Tree::Cells(old)), Some(Tree::Cells(new))) if old.len() == new.len() => {
            let changed = old.iter().zip(new).enumerate().filter(|(_, (old, new))| old != new);
            changed
                .map(|(column, (&old, &new))| plain(path(item, &column.to_string()), old.into(), new.into()))
                .collect()
        }
        (Some(old), Some(new)) if old.is_like(new) && !matches!(old, Tree::Cells(_)) => {
            let both = [parts(old, old), parts(new, old)];
            let added = both[1].iter().filter(|(key, _)| !both[0].contains_key(*key));
            let within = both[0].iter().chain(added).flat_map(|(key, (step, _))| {
                let [before, after] = versions(old, &both, key);
                differences(&path(item, step), before, after)
            });
            let [before, after] = [shared_order(&both[0], &both[1]), shared_order(&both[1], &both[0])];
            let moved = (before != after && !matches!(old, Tree::Fields(_)))
                .then(|| plain(order_of(item), before.into(), after.into()));
            within.chain(moved).collect()
        }
        _ => vec![Difference { item: item.to_owned(), old: old.cloned(), new: new.cloned() }],
    }
}

/// The parts that the other version has too.
pub(super) fn shared_order<'a>(own: &'a Parts, other: &Parts) -> Vec<&'a str> {
    own.iter().filter(|(key, _)| other.contains_key(*key)).map(|(_, (step, _))| step.as_str()).collect()
}

pub(super) fn order_of(item: &str) -> String {
    format!("order.{item}")
}

pub(super) fn shortened(text: String) -> String {
    match text.char_indices().nth(LONGEST_VALUE) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = |value: &Tree| shortened(value.text());
        match (&self.old, &self.new) {
            (Some(old), Some(new)) => write!(formatter, "{}: {} → {}", self.item, words(old), words(new)),
            (None, Some(new @ Tree::Whole(_))) => write!(formatter, "{}: added {}", self.item, words(new)),
            (Some(old @ Tree::Whole(_)), None) => write!(formatter, "{}: deleted {}", self.item, words(old)),
            (None, _) => write!(formatter, "{}: added", self.item),
            (_, None) => write!(formatter, "{}: deleted", self.item),
        }
    }
}
