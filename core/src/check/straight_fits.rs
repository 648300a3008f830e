//! Clears most entries without a trial run: one that fits into a straight line can be placed.
//!
//! A verdict depends on little besides the entry, so it outlasts edits of the others.

use std::sync::Arc;

use crate::project::RunSettings;
use crate::registry::{ChunkGeometry, CompiledChunk, EntryIndex, Registry, SocketIndex};
use crate::track::trial::{can_be_passed, fits_between, passing_conditions};

#[derive(Debug, Default)]
pub(super) struct StraightFits {
    run: RunSettings,
    /// For each socket, the chunk that its straight line is made of.
    straights: Vec<Option<Arc<ChunkGeometry>>>,
    passing_conditions: Option<[f64; 2]>,
    /// For each entry.
    verdicts: Vec<Verdicts>,
}

/// Each with what it was found for.
#[derive(Clone, Debug, Default)]
struct Verdicts {
    fits: Option<(Arc<ChunkGeometry>, bool)>,
    passes: Option<(Arc<CompiledChunk>, Counts, bool)>,
}

/// Whether an entry is safe, and its counts.
type Counts = (bool, [(u32, u32); 4]);

impl StraightFits {
    /// Those of the entries, which are in order and can all be drawn, that are still in doubt.
    pub fn doubtful(&mut self, registry: &Registry, mut entries: Vec<EntryIndex>) -> Vec<EntryIndex> {
        let straights: Vec<_> = registry.rules.sockets().map(|socket| straight(registry, &entries, socket)).collect();
        self.forget_what_changed(registry, &straights);
        entries.retain(|&entry| {
            let (rule, Verdicts { fits, passes }) = (registry.rule(entry), &mut self.verdicts[entry.get()]);
            let (compiled, filling) = (registry.compiled(rule.chunk), (rule.safe, rule.counts));
            let mut fits = || {
                fits.take_if(|(geometry, _)| !Arc::ptr_eq(geometry, &compiled.geometry));
                fits.get_or_insert_with(|| (compiled.geometry.clone(), fits_between(registry, entry, &straights))).1
            };
            let mut passes = || {
                // Patterns and the order of themes are no part of the key.
                let is_varied = registry.layouts.varies(entry) || !registry.rules.themes.turns.is_empty();
                passes.take_if(|(known, known_filling, _)| {
                    is_varied || !Arc::ptr_eq(known, compiled) || *known_filling != filling
                });
                match is_varied {
                    true => can_be_passed(registry, entry),
                    false => {
                        passes.get_or_insert_with(|| (compiled.clone(), filling, can_be_passed(registry, entry))).2
                    }
                }
            };
            let has_hazards = registry.has_fixed_hazards && registry.has_fixed_hazards_in(entry);
            (registry.can_cross && !fits()) || (has_hazards && !passes())
        });
        entries
    }

    fn forget_what_changed(&mut self, registry: &Registry, straights: &[Option<EntryIndex>]) {
        let geometry = |entry: EntryIndex| registry.compiled(registry.rule(entry).chunk).geometry.clone();
        let straights: Vec<_> = straights.iter().map(|straight| straight.map(geometry)).collect();
        let address = |geometry: &Option<Arc<ChunkGeometry>>| geometry.as_ref().map(Arc::as_ptr);
        let (run, passing_conditions) = (&registry.project().run, passing_conditions(registry));
        if self.run != *run
            || self.passing_conditions != passing_conditions
            || !self.straights.iter().map(address).eq(straights.iter().map(address))
        {
            *self = Self { run: run.clone(), straights, passing_conditions, verdicts: Vec::new() };
        }
        self.verdicts.resize_with(registry.rules.entries.len(), Verdicts::default);
    }
}

/// The first of the entries that leads straight on from that socket to the same.
fn straight(registry: &Registry, entries: &[EntryIndex], socket: SocketIndex) -> Option<EntryIndex> {
    let followers = registry.rules.followers(socket).iter().filter(|_| socket != SocketIndex::START);
    followers.copied().find(|&entry| {
        let rule = registry.rule(entry);
        rule.exit_sockets == [socket]
            && !registry.geometry(rule.chunk).exits[0].turns
            && entries.binary_search(&entry).is_ok()
    })
}
