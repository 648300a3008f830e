//! Keeps the order of named items through a tool that sorts the keys of JSON.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::Arc;

use super::{Palette, Project, Table};

/// A [`Table`] of any types.
trait Ordered {
    fn names(&self) -> Vec<String>;
    /// Items that are not listed go last.
    fn arrange(&mut self, names: &[String]);
}

impl<K: Clone + Display, V: Clone> Ordered for Table<K, V> {
    fn names(&self) -> Vec<String> {
        self.keys().map(K::to_string).collect()
    }

    fn arrange(&mut self, names: &[String]) {
        let ranks: HashMap<&String, usize> = names.iter().zip(0..).collect();
        let mut items: Vec<(K, V)> = self.iter().map(|(name, value)| (name.clone(), value.clone())).collect();
        items.sort_by_cached_key(|(name, _)| ranks.get(&name.to_string()).copied().unwrap_or(usize::MAX));
        *self = items.into_iter().collect();
    }
}

impl Project {
    /// It, with its order written down.
    pub(crate) fn with_order(mut self) -> Self {
        let mut order = Vec::new();
        self.clone().each_table(&mut |path, table| order.push((path, table.names())));
        // Tools differ in how they sort capitals, digits and other scripts, so only plain words count as sorted.
        let is_plain = |name: &String| name.bytes().all(|letter| letter.is_ascii_lowercase());
        let is_at_risk = |names: &[String]| names.len() > 1 && !(names.is_sorted() && names.iter().all(is_plain));
        self.order = order.into_iter().filter(|(_, names)| is_at_risk(names)).collect();
        self
    }

    /// It, in the order that was written down.
    pub(crate) fn in_order(mut self) -> Self {
        let order = std::mem::take(&mut self.order);
        if !order.is_empty() {
            self.each_table(&mut |path, table| order.get(&path).into_iter().for_each(|names| table.arrange(names)));
        }
        self
    }

    /// Each table whose order can change a run or a repro code.
    fn each_table(&mut self, visit: &mut dyn FnMut(String, &mut dyn Ordered)) {
        let Self { props, chunks, registry, themes, bands, palette, levels, playlists, tile_sets, .. } = self;
        for (name, chunk) in
            chunks.names().into_iter().zip(chunks.values_mut()).filter(|(_, it)| !it.pick_one.is_empty())
        {
            let groups = &mut Arc::make_mut(chunk).pick_one;
            for (group, variants) in groups.names().into_iter().zip(groups.values_mut()) {
                visit(format!("chunks.{name}.pick_one.{group}"), variants);
            }
            visit(format!("chunks.{name}.pick_one"), groups);
        }
        for (name, entry) in registry.names().into_iter().zip(registry.values_mut()) {
            visit(format!("registry.{name}.patterns"), &mut entry.patterns);
        }
        for (name, theme) in themes.names().into_iter().zip(themes.values_mut()) {
            visit(format!("themes.{name}.swaps"), &mut theme.swaps);
        }
        for (position, band) in bands.iter_mut().enumerate() {
            visit(format!("bands.{position}.weights"), &mut band.weights);
        }
        for (name, set) in tile_sets.names().into_iter().zip(tile_sets.values_mut().map(Arc::make_mut)) {
            visit(format!("tile_sets.{name}.tiles"), &mut set.tiles);
            visit(format!("tile_sets.{name}.subsets"), &mut set.subsets);
        }
        let Palette { terrain, background, pickups, obstacles, enemies } = palette;
        let tables: [(&str, &mut dyn Ordered); 12] = [
            ("props", props),
            ("chunks", chunks),
            ("registry", registry),
            ("themes", themes),
            ("levels", levels),
            ("playlists", playlists),
            ("tile_sets", tile_sets),
            ("palette.terrain", terrain),
            ("palette.background", background),
            ("palette.pickups", pickups),
            ("palette.obstacles", obstacles),
            ("palette.enemies", enemies),
        ];
        tables.into_iter().for_each(|(path, table)| visit(path.to_owned(), table));
    }
}
