//! What is selected, hidden and locked in one chunk or prop. None of it is in the project file.

use std::collections::HashSet;
use std::sync::Arc;

use chunkwright_core::check::Element;
use chunkwright_core::project::Chunk;
use indexmap::IndexSet;

use crate::edit::chunks::elements;
use crate::workbench::Remembered;

#[derive(Default)]
pub struct Selection {
    selected: IndexSet<Element>,
    pub hidden: HashSet<Element>,
    /// Seen, but not picked in the viewport.
    pub locked: HashSet<Element>,
    /// Whether footprint volumes are out of sight until they are selected.
    pub veils_volumes: bool,
    /// Whether all is out of sight, since it is shown elsewhere than it is edited.
    pub veils_all: bool,
    has_recalled_locks: bool,
    /// The contents that the indices refer to.
    seen: Arc<Chunk>,
}

impl Selection {
    /// In the order of selecting.
    pub fn to_vec(&self) -> Vec<Element> {
        self.iter().collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = Element> + Clone {
        self.selected.iter().copied()
    }

    /// The one selected last, whose numbers the inspector shows.
    pub fn active(&self) -> Option<Element> {
        self.selected.last().copied()
    }

    pub fn len(&self) -> usize {
        self.selected.len()
    }

    pub fn is_empty(&self) -> bool {
        self.selected.is_empty()
    }

    pub fn contains(&self, element: Element) -> bool {
        self.selected.contains(&element)
    }

    pub fn is_shown(&self, element: Element) -> bool {
        let is_veiled = self.veils_volumes && matches!(element, Element::Volume(_)) && !self.contains(element);
        !is_veiled && !self.veils_all && !self.hidden.contains(&element)
    }

    pub fn is_pickable(&self, element: Element) -> bool {
        self.is_shown(element) && !self.locked.contains(&element)
    }

    pub fn clear(&mut self) {
        self.selected.clear();
    }

    pub fn set(&mut self, selected: impl IntoIterator<Item = Element>) {
        self.selected = selected.into_iter().collect();
    }

    pub fn toggle(&mut self, element: Element) {
        if !self.selected.shift_remove(&element) {
            self.selected.insert(element);
        }
    }

    /// Takes the locks from those that are remembered under that name at first, and then keeps them there.
    pub fn share_locks(&mut self, name: String, remembered: &mut Remembered) {
        let key = |element: &Element| format!("{element}: {}", elements::label(&self.seen, *element));
        if !std::mem::replace(&mut self.has_recalled_locks, true)
            && let Some(locks) = remembered.locks.get(&name)
        {
            self.locked.extend(elements::all(&self.seen).filter(|element| locks.contains(&key(element))));
        } else if self.locked.is_empty() {
            remembered.locks.remove(&name);
        } else {
            remembered.locks.insert(name, self.locked.iter().map(key).collect());
        }
    }

    /// Moves on to the contents as they are after an edit.
    pub fn follow(&mut self, now: &Arc<Chunk>) {
        let before = std::mem::replace(&mut self.seen, now.clone());
        if !Arc::ptr_eq(&before, now) {
            let follow = |element: &Element| elements::follow(&before, now, *element);
            self.selected = self.selected.iter().filter_map(follow).collect();
            self.hidden = self.hidden.iter().filter_map(follow).collect();
            self.locked = self.locked.iter().filter_map(follow).collect();
        }
    }
}
