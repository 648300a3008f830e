//! Collects the problems of one item, with the wording that checks share.

use std::borrow::Borrow;
use std::collections::HashSet;
use std::hash::Hash;

use glam::DVec3;

use crate::limits::{COORDINATE, DISTANCE, WEIGHT};
use crate::problem::{Code, Element, Item, Problem, nearest_name};
use crate::project::{DifficultyRange, Project, Properties, Table, Value};

/// More problems than this in one item would only bury the others.
const MOST_PER_ITEM: usize = 20;

pub(crate) struct Findings<'a> {
    problems: &'a mut Vec<Problem>,
    item: Item,
    /// The place inside the item that is being looked at.
    pub element: Option<Element>,
    room: usize,
}

impl<'a> Findings<'a> {
    pub fn new(problems: &'a mut Vec<Problem>, item: Item) -> Self {
        Self { problems, item, element: None, room: MOST_PER_ITEM }
    }

    pub fn add(&mut self, code: Code, message: impl FnOnce() -> String) {
        self.add_with(code, message, |problem| problem);
    }

    /// `finish` may attach a fix or evidence.
    pub fn add_with(&mut self, code: Code, message: impl FnOnce() -> String, finish: impl FnOnce(Problem) -> Problem) {
        if self.room > 0 {
            self.room -= 1;
            let message = self.element.map_or_else(String::new, |element| format!("in {element}, ")) + &message();
            self.problems.push(finish(Problem::new(code, self.item.clone(), message).at(self.element)));
        }
    }

    /// A number whose meaning ends at `least` and `most`.
    pub fn within(&mut self, field: &str, value: f64, least: f64, most: f64) {
        if !(least..=most).contains(&value) {
            self.add(Code::BadNumber, || {
                format!("`{field}` is {}. Use a number from {least} to {most}.", typed(value))
            });
        }
    }

    /// A number from `least` up, of which this program takes no more than `limit`.
    pub fn limited(&mut self, field: &str, value: f64, least: f64, limit: f64) {
        if !value.is_finite() {
            self.add(Code::BadNumber, || format!("`{field}` is {value}. Use a finite number."));
        } else if value.abs() > limit && (value > 0.0 || least < 0.0) {
            self.add(Code::OverLimit, || {
                format!("`{field}` is {}, and the limit is {limit}. Make it smaller.", typed(value))
            });
        } else if value < least {
            self.add(Code::BadNumber, || format!("`{field}` is {}. Use a number from {least} up.", typed(value)));
        }
    }

    /// Two numbers as [`limited`](Self::limited) takes them, the lower first.
    pub fn range(&mut self, field: &str, (low, high): (f64, f64), least: f64, limit: f64) {
        [low, high].into_iter().for_each(|value| self.limited(field, value, least, limit));
        if low > high {
            self.add(Code::BadNumber, || {
                format!("`{field}` is ({}, {}). Put the lower number first.", typed(low), typed(high))
            });
        }
    }

    pub fn coordinate(&mut self, field: &str, value: f64) {
        self.limited(field, value, -COORDINATE, COORDINATE);
    }

    pub fn position(&mut self, field: &str, value: DVec3) {
        value.to_array().into_iter().for_each(|value| self.coordinate(field, value));
    }

    pub fn size(&mut self, field: &str, value: f64) {
        self.limited(field, value, 0.0, COORDINATE);
    }

    pub fn angles(&mut self, yaw: f64, pitch: f64, roll: f64) {
        for (field, value) in [("yaw", yaw), ("pitch", pitch), ("roll", roll)] {
            self.coordinate(field, value);
        }
    }

    pub fn distance(&mut self, field: &str, value: f64) {
        self.limited(field, value, 0.0, DISTANCE);
    }

    pub fn weight(&mut self, field: &str, value: f64) {
        self.limited(field, value, 0.0, WEIGHT);
    }

    pub fn difficulty(&mut self, DifficultyRange(low, high): DifficultyRange) {
        if !(low.is_finite() && high.is_finite() && low <= high) {
            let message = || format!("`difficulty` is ({low}, {high}). Use two numbers from 0 to 10, the lower first.");
            self.add(Code::BadNumber, message);
        }
    }

    pub fn properties(&mut self, properties: &Properties) {
        self.distinct("property", properties.table());
        for (name, value) in properties.iter() {
            if let &Value::Number(number) = value {
                self.limited(&format!("properties.{name}"), number, f64::MIN, f64::MAX);
            }
        }
    }

    pub fn count(&mut self, what: &str, count: usize, limit: usize) {
        if count > limit {
            self.add(Code::OverLimit, || format!("there are {count} {what}, and the limit is {limit}. Use fewer."));
        }
    }

    /// Whether the table has that name. If not, that is a problem.
    pub fn reference<K: Name, V>(&mut self, what: &str, name: &K, table: &Table<K, V>) -> bool {
        self.reference_with(what, name, table, |problem, _| problem)
    }

    /// As [`reference`](Self::reference). `finish` gets the problem and the name most likely meant.
    pub fn reference_with<K: Name, V>(
        &mut self,
        what: &str,
        name: &K,
        table: &Table<K, V>,
        finish: impl FnOnce(Problem, Option<K>) -> Problem,
    ) -> bool {
        let is_known = table.contains(name);
        if !is_known && self.room > 0 {
            let name: &str = name.borrow();
            let nearest = nearest_name(name, table.keys().map(Borrow::borrow));
            let hint = nearest.map_or_else(String::new, |nearest| format!(" (the nearest is \"{nearest}\")"));
            let message = || format!("there is no {what} named \"{name}\". Choose one that exists{hint}, or add it.");
            self.add_with(Code::UnknownReference, message, |problem| finish(problem, nearest.map(K::from)));
        }
        is_known
    }

    /// Reports each name that stands twice in a table inside the item.
    pub fn distinct<K: Name, V>(&mut self, what: &str, table: &Table<K, V>) {
        for (_, name) in repeats(table) {
            let name: &str = name.borrow();
            self.add(Code::DuplicateId, || format!("the {what} \"{name}\" is given twice. Keep one, or rename one."));
        }
    }
}

/// A number as the file has it.
fn typed(value: f64) -> String {
    format!("{value:?}").trim_end_matches(".0").to_owned()
}

pub(crate) trait Name: Clone + Eq + Hash + Borrow<str> + for<'a> From<&'a str> + Send + Sync + 'static {}
impl<K: Clone + Eq + Hash + Borrow<str> + for<'a> From<&'a str> + Send + Sync + 'static> Name for K {}

/// Each item whose name an earlier one has, with its position.
fn repeats<K: Name, V>(table: &Table<K, V>) -> impl Iterator<Item = (usize, &K)> {
    let mut seen = HashSet::new();
    table.keys().enumerate().filter(move |&(_, name)| table.len() > 1 && !seen.insert(name))
}

/// Reports each name that stands twice in one of the project's own tables.
pub(crate) fn distinct_items<K: Name, V: Clone + 'static>(
    problems: &mut Vec<Problem>,
    table: &Table<K, V>,
    item: fn(K) -> Item,
    table_mut: fn(&mut Project) -> &mut Table<K, V>,
) {
    for (position, name) in repeats(table).take(MOST_PER_ITEM) {
        let text: &str = name.borrow();
        let message = format!("two items are named \"{text}\", as after a careless merge. Rename or delete one.");
        let free: K = table.free_name(text);
        let label = format!("Rename the second to {}", Borrow::<str>::borrow(&free));
        let rename = move |project: &mut Project| table_mut(project).rename_at(position, free.clone());
        problems.push(Problem::new(Code::DuplicateId, item(name.clone()), message).with_fix(label, rename));
    }
}
