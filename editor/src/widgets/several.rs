//! The rows that are selected in a list.

use std::hash::Hash;

use egui::Modifiers;
use indexmap::IndexSet;

/// The one that was selected last is the active one.
pub struct Several<T>(IndexSet<T>);

impl<T> Default for Several<T> {
    fn default() -> Self {
        Self(IndexSet::new())
    }
}

impl<T: Clone + Eq + Hash> Several<T> {
    pub fn of(items: impl IntoIterator<Item = T>) -> Self {
        Self(items.into_iter().collect())
    }

    pub fn active(&self) -> Option<&T> {
        self.0.last()
    }

    pub fn contains(&self, item: &T) -> bool {
        self.0.contains(item)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The active one first.
    pub fn to_vec(&self) -> Vec<T> {
        self.0.iter().rev().cloned().collect()
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.0.retain(keep);
    }

    /// Makes that one the active one, and the only one unless it was selected.
    pub fn point_at(&mut self, item: T) {
        if !self.0.shift_remove(&item) {
            self.0.clear();
        }
        self.0.insert(item);
    }

    /// With Ctrl it is added or taken away, and with Shift those up to it in the list are added.
    pub fn click(&mut self, item: T, modifiers: Modifiers, listed: &[T]) {
        let position = |wanted: &T| listed.iter().position(|item| item == wanted);
        match self.active().and_then(position).zip(position(&item)) {
            _ if modifiers.command && self.count() > 1 && self.0.shift_remove(&item) => return,
            _ if modifiers.command => {}
            Some((from, to)) if modifiers.shift => self.0.extend(listed[from.min(to)..=from.max(to)].iter().cloned()),
            _ => self.0.clear(),
        }
        self.0.shift_remove(&item);
        self.0.insert(item);
    }

    /// For a delete: selects the row after them instead, or else the one before.
    pub fn step_aside(&mut self, listed: &[T]) {
        let (before, after) = listed.split_at(listed.iter().position(|item| self.contains(item)).unwrap_or(0));
        *self = Self::of(after.iter().find(|item| !self.contains(item)).or(before.last()).cloned());
    }
}
