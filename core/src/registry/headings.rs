//! The ways on from each socket, sorted by where they lead, so that looking ahead need not try them all.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec3;

use super::{ChunkIndex, CompiledChunk, EntryIndex, Rules, SocketIndex};

#[derive(Debug, Default)]
pub(crate) struct Headings(Vec<Vec<Heading>>);

/// Exits that point the same way.
#[derive(Debug)]
pub(crate) struct Heading {
    pub leads_to_fork: bool,
    /// In the space of their entry anchors.
    pub forward: DVec3,
    /// Each with its exit, from the least.
    pub ways: Vec<(ChunkIndex, usize, EntryIndex)>,
}

impl Headings {
    pub(super) fn new(rules: &Rules, compiled_chunks: &[Arc<CompiledChunk>]) -> Self {
        let of_socket = |socket| {
            let mut headings = BTreeMap::new();
            for &entry in rules.followers(socket) {
                let rule = &rules.entries[entry.get()];
                for (exit, way) in compiled_chunks[rule.chunk.get()].geometry.exits.iter().enumerate() {
                    let (leads_to_fork, forward) = (rule.leads_to_fork, way.forward);
                    let heading = headings.entry((leads_to_fork, forward.to_array().map(f64::to_bits)));
                    let heading = heading.or_insert_with(|| Heading { leads_to_fork, forward, ways: Vec::new() });
                    heading.ways.push((rule.chunk, exit, entry));
                }
            }
            headings.values_mut().for_each(|heading| heading.ways.sort_unstable());
            headings.into_values().collect()
        };
        Self(rules.sockets().map(of_socket).collect())
    }

    #[inline]
    pub fn from(&self, socket: SocketIndex) -> &[Heading] {
        &self.0[socket.0 as usize]
    }
}
