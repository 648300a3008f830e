//! How the draws are shared among the entries, worked out without a run.

use std::collections::BTreeMap;

use super::{Distance, EntryIndex, Registry, SocketIndex, ThemeIndex, clamped};

/// For how many chunks the flow from socket to socket is followed.
const STEPS: u32 = 256;

impl Registry {
    /// Each entry's share of the draws at that distance, in the file's order, by weight, theme and difficulty alone.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn shares(
        &self,
        distance: f64,
        difficulty_override: Option<f64>,
        theme: Option<ThemeIndex>,
    ) -> Vec<f64> {
        let conditions =
            self.schedule.at(Distance::from_metres(distance), clamped(difficulty_override)).in_theme(theme);
        let weight = |position| self.weight(EntryIndex::at(position), &conditions);
        normalised((0..self.rules.entries.len()).map(weight).collect())
    }

    /// Those [shares](Self::shares) in the long run, where an entry competes only with those of its socket, and as
    /// often as the track comes to that. Pacing and overlap bend them further in a real run.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn shares_by_socket(
        &self,
        distance: f64,
        difficulty_override: Option<f64>,
        theme: Option<ThemeIndex>,
    ) -> Vec<f64> {
        let (shares, sockets) = (self.shares(distance, difficulty_override, theme), self.rules.sockets().count());
        let drawn = || self.rules.entries.iter().zip(&shares).filter(|(_, share)| **share > 0.0);
        let (mut totals, mut flows) = (vec![0.0; sockets], BTreeMap::new());
        drawn().for_each(|(rule, share)| totals[rule.socket.0 as usize] += share);
        for (rule, share) in drawn() {
            for &SocketIndex(to) in &rule.exit_sockets {
                let from = rule.socket.0 as usize;
                *flows.entry((from, to as usize)).or_insert(0.0) +=
                    share / totals[from] / rule.exit_sockets.len() as f64;
            }
        }
        let mut visits = vec![0.0; sockets];
        let starts_safe = self.project.run.first_chunk_safe && drawn().any(|(rule, _)| rule.safe);
        let first = drawn().filter(|(rule, _)| rule.safe || !starts_safe);
        first.for_each(|(rule, share)| visits[rule.socket.0 as usize] += share);
        for _ in 0..STEPS {
            // Half stays, or sockets that take turns would never settle.
            let mut next = visits.clone();
            flows.iter().for_each(|(&(from, to), flow)| next[to] += visits[from] * flow);
            visits = normalised(next);
        }
        let scaled = self.rules.entries.iter().zip(&shares).map(|(rule, &share)| match rule.socket.0 as usize {
            socket if share > 0.0 && visits[socket] > 1e-9 => share / totals[socket] * visits[socket],
            _ => 0.0,
        });
        normalised(scaled.collect())
    }
}

fn normalised(weights: Vec<f64>) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| if total > 0.0 { weight / total } else { 0.0 }).collect()
}
