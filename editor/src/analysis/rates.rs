//! How often each prop spawns along the run, measured over some seeds.

use std::sync::Arc;

use chunkwright_core::project::{Prop, PropId};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::Walk;

use super::{IsCancelled, Scope};

/// How many parts the distance is cut into.
pub const RATE_COLUMNS: usize = 25;
/// Counting ends after this many seeds, or once so many chunks have been seen.
const MOST_SEEDS: usize = 200;
const ENOUGH_CHUNKS: u64 = 500_000;

pub struct Rates {
    pub registry: Arc<Registry>,
    pub distance: f64,
    pub seeds: usize,
    /// For each prop, how many spawn in a kilometre of each column.
    per_kilometre: Vec<[f64; RATE_COLUMNS]>,
}

impl Rates {
    pub fn measure(registry: Arc<Registry>, scope: Scope, is_cancelled: IsCancelled) -> Self {
        let (width, mut seeds, mut chunks) = (scope.distance / RATE_COLUMNS as f64, 0, 0);
        let mut counts = vec![[0.0; RATE_COLUMNS]; registry.project().props.len()];
        while seeds < scope.seeds.min(MOST_SEEDS) && chunks < ENOUGH_CHUNKS {
            let mut walk = Walk::new(registry.clone(), scope.first_seed.wrapping_add(seeds as u64));
            while !is_cancelled()
                && let Ok(Some(chunk)) = walk.next_before(scope.distance)
            {
                // A chunk's props are spread over its length, or the plot would beat against the columns.
                let columns = (chunk.start() / width) as usize..=(chunk.end() / width) as usize;
                for column in columns.take_while(|&column| column < RATE_COLUMNS) {
                    let inside =
                        chunk.end().min((column + 1) as f64 * width) - chunk.start().max(column as f64 * width);
                    chunk.spawns().for_each(|spawn| counts[spawn.prop.get()][column] += inside / chunk.length());
                }
                chunks += 1;
            }
            seeds += 1;
        }
        counts.iter_mut().flatten().for_each(|count| *count *= 1000.0 / width / seeds.max(1) as f64);
        Self { registry, distance: scope.distance, seeds, per_kilometre: counts }
    }

    /// The prop at that position in the project, with its count in a kilometre of each column.
    pub fn of(&self, position: usize) -> Option<(&PropId, &Prop, &[f64; RATE_COLUMNS])> {
        let (id, prop) = self.registry.project().props.at(position)?;
        Some((id, prop, &self.per_kilometre[position]))
    }

    pub fn column_start(&self, column: usize) -> f64 {
        self.distance * column as f64 / RATE_COLUMNS as f64
    }
}
