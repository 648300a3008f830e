//! Named items in the file's order.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::pages::Pages;

/// A map that keeps its order, because draws go through items in that order.
///
/// It also keeps both items where a file repeats a name, so that a careless merge loses nothing:
/// `check` reports it, and looking the name up finds the first. A clone shares the items with the
/// original, so a change to one copies only the few that stand beside it.
#[derive(Clone)]
pub struct Table<K, V> {
    items: Pages<(K, V)>,
    positions: OnceLock<Arc<HashMap<K, usize>>>,
}

/// Up to this many items a scan is quicker than building an index.
const SCAN: usize = 16;

impl<K, V> Table<K, V> {
    /// The number of items.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The names and items, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&K, &V)> + DoubleEndedIterator + Clone {
        self.items.iter().map(|(name, value)| (name, value))
    }

    /// The names, in order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &K> + Clone {
        self.items.iter().map(|(name, _)| name)
    }

    /// The items, in order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &V> + Clone {
        self.items.iter().map(|(_, value)| value)
    }

    /// The name and item at that position.
    #[inline]
    pub fn at(&self, position: usize) -> Option<(&K, &V)> {
        self.items.get(position).map(|(name, value)| (name, value))
    }

    /// The items, with their positions, for which `other` has not the same name and a like item there.
    /// What a clone still shares with its original is not looked at.
    pub(crate) fn changes<'a>(
        &'a self,
        other: &'a Self,
        are_alike: impl Fn(&V, &V) -> bool,
    ) -> impl Iterator<Item = (usize, &'a K, &'a V)>
    where
        K: PartialEq,
    {
        let items = self.items.unshared(&other.items).map(|(position, (name, value))| (position, name, value));
        items.filter(move |&(position, name, value)| {
            !other.at(position).is_some_and(|(their_name, theirs)| name == their_name && are_alike(value, theirs))
        })
    }

    /// Whether both have the same names in the same order, with items that they share or that are alike.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn matches(&self, other: &Self, are_alike: impl Fn(&V, &V) -> bool) -> bool
    where
        K: PartialEq,
    {
        self.len() == other.len() && self.changes(other, are_alike).next().is_none()
    }
}

impl<K: Clone, V: Clone> Table<K, V> {
    /// The items, in order, for editing.
    pub fn values_mut(&mut self) -> impl ExactSizeIterator<Item = &mut V> {
        self.items.iter_mut().map(|(_, value)| value)
    }

    /// Gives the item at that position another name. References to it are not touched.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn rename_at(&mut self, position: usize, name: K) {
        if let Some(item) = self.items.get_mut(position) {
            item.0 = name;
            self.positions.take();
        }
    }

    /// Adds an item at the end, even if another has its name.
    pub(super) fn push(&mut self, name: K, value: V) {
        self.items.push((name, value));
        self.positions.take();
    }

    /// Keeps the items for which `keep` is true.
    pub fn retain(&mut self, mut keep: impl FnMut(&K, &V) -> bool) {
        self.items.retain(|_, (name, value)| keep(name, value));
        self.positions.take();
    }
}

impl<K: Clone + Eq + Hash + Borrow<str>, V> Table<K, V> {
    /// The position of the item with that name.
    pub fn position(&self, name: &(impl Borrow<str> + ?Sized)) -> Option<usize> {
        let name: &str = name.borrow();
        if self.items.len() <= SCAN {
            return self.keys().position(|key| key.borrow() == name);
        }
        let index = || self.items.iter().enumerate().rev().map(|(position, (key, _))| (key.clone(), position));
        self.positions.get_or_init(|| Arc::new(index().collect())).get(name).copied()
    }

    /// Whether an item has that name.
    pub fn contains(&self, name: &(impl Borrow<str> + ?Sized)) -> bool {
        self.position(name).is_some()
    }

    /// The item with that name.
    pub fn get(&self, name: &(impl Borrow<str> + ?Sized)) -> Option<&V> {
        self.items.get(self.position(name)?).map(|(_, value)| value)
    }

    /// `wanted` if no item has that name, else the first free one of `wanted-2`, `wanted-3`, …
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn free_name(&self, wanted: &str) -> K
    where
        K: for<'a> From<&'a str>,
    {
        let stem = match wanted.rsplit_once('-') {
            Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
            _ => wanted,
        };
        let (mut name, mut number) = (wanted.to_owned(), 1);
        while self.contains(name.as_str()) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        K::from(&name)
    }
}

impl<K: Clone + Eq + Hash + Borrow<str>, V: Clone> Table<K, V> {
    /// The item with that name, for editing.
    pub fn get_mut(&mut self, name: &(impl Borrow<str> + ?Sized)) -> Option<&mut V> {
        let position = self.position(name)?;
        self.items.get_mut(position).map(|(_, value)| value)
    }

    /// Replaces the item with that name where it stands, or else adds it at the end.
    pub fn insert(&mut self, name: K, value: V) {
        if let Some(existing) = self.get_mut(&name) {
            *existing = value;
            return;
        }
        if let Some(positions) = self.positions.get_mut() {
            Arc::make_mut(positions).insert(name.clone(), self.items.len());
        }
        self.items.push((name, value));
    }

    /// Takes out the item with that name; the rest keep their order.
    pub fn remove(&mut self, name: &(impl Borrow<str> + ?Sized)) -> Option<V> {
        let position = self.position(name)?;
        let removed = self.items.get(position).map(|(_, value)| value.clone());
        self.items.retain(|own, _| own != position);
        self.positions.take();
        removed
    }

    /// Gives an item another name where it stands. References to it are not touched.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn rename(&mut self, old: &K, new: K) {
        if let Some(position) = self.position(old) {
            self.rename_at(position, new);
        }
    }
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<K, V> FromIterator<(K, V)> for Table<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(items: I) -> Self {
        Self { items: items.into_iter().collect(), positions: OnceLock::new() }
    }
}

impl<K: PartialEq, V: PartialEq> PartialEq for Table<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.matches(other, V::eq)
    }
}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for Table<K, V> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.iter()).finish()
    }
}

impl<K: Serialize, V: Serialize> Serialize for Table<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Table<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(TableVisitor(PhantomData))
    }
}

struct TableVisitor<K, V>(PhantomData<(K, V)>);

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for TableVisitor<K, V> {
    type Value = Table<K, V>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("named items in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
