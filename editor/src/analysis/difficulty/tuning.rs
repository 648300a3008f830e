//! Tunes band weights to a survival curve: rounds of measuring and adjusting, and a last look on other seeds.

use std::sync::Arc;

use chunkwright_core::players::{Draws, SeedTrack, Survival, Tuning};
use chunkwright_core::project::{Band, EntryId, Skill};
use chunkwright_core::registry::Registry;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Simulation;
use crate::analysis::{COLUMNS, IsCancelled};
use crate::words::{distance_text, percent_text};

/// A share counts as reached within this.
pub const TOLERANCE: f64 = 0.03;
pub const MOST_POINTS: usize = 24;
const ROUNDS: u32 = 6;
const RUNS: u64 = 8;
/// Seeds are added so many at a time, until the standard error is small enough or they are too many.
const BATCH: u64 = 64;
const MOST_SEEDS: u64 = 4_096;
/// Far from any that a designer looks at. Each round has its own.
const FIRST_SEED: u64 = 1 << 40;

/// Distances in rising order, each with the share of players that is to get there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Target(pub Vec<(f64, f64)>);

impl Target {
    /// Why no run could be tuned to it.
    pub fn fault(&self, registry: &Registry) -> Option<String> {
        let longest = SeedTrack::longest(registry, 0.0);
        let pair = |pair: &[(f64, f64)]| match (pair[0], pair[1]) {
            ((near, _), (far, _)) if near >= far => {
                Some(format!("the target has {} twice. Keep one.", distance_text(far)))
            }
            ((near, more), (far, fewer)) if fewer > more => Some(format!(
                "the target has more players at {} than at {}. Let the shares fall with distance.",
                distance_text(far),
                distance_text(near)
            )),
            _ => None,
        };
        match self.0.last() {
            None => Some("the target has no point. Add one.".to_owned()),
            _ if self.0.len() > MOST_POINTS => {
                Some(format!("the target has {} points, and the limit is {MOST_POINTS}. Use fewer.", self.0.len()))
            }
            Some(&(metres, _)) if metres > longest => Some(format!(
                "the target goes to {}, and the limit is {}. End it sooner.",
                distance_text(metres),
                distance_text(longest)
            )),
            _ => self.0.windows(2).find_map(pair),
        }
    }

    /// After that point was changed: puts it in order, and takes the others along so that no share rises with distance.
    pub fn settle(&mut self, position: usize) {
        let (metres, share) = self.0.remove(position);
        self.0.retain(|point| point.0 != metres);
        self.0
            .iter_mut()
            .for_each(|point| point.1 = if point.0 < metres { point.1.max(share) } else { point.1.min(share) });
        self.0.insert(self.0.partition_point(|point| point.0 < metres), (metres, share));
    }

    /// Moves a point, but not onto or past its neighbours.
    pub fn move_point(&mut self, position: usize, (metres, share): (f64, f64)) {
        let (before, after) =
            (position.checked_sub(1).map(|before| self.0[before].0), self.0.get(position + 1).map(|after| after.0));
        let is_between = before.is_none_or(|before| before < metres) && after.is_none_or(|after| metres < after);
        self.0[position] = (if is_between { metres } else { self.0[position].0 }, share);
        self.settle(position);
    }

    fn miss(&self, survival: &Survival) -> f64 {
        self.0.iter().map(|&(metres, share)| (survival.share(metres) - share).abs()).fold(0.0, f64::max)
    }
}

/// Other bands, and how they did on seeds that played no part in finding them.
pub struct Proposal {
    pub before: Arc<Registry>,
    pub after: Arc<Registry>,
    pub target: Target,
    pub survival: Survival,
}

/// A weight that a proposal changes.
pub struct WeightChange {
    /// Its position among the proposed bands.
    pub band: usize,
    pub entry: EntryId,
    pub before: f64,
    pub after: f64,
}

/// `progress` hears of the share of the work that is done, at most. `None` once it is cancelled.
pub fn tune(
    registry: Arc<Registry>,
    target: Target,
    skill: Skill,
    progress: &(dyn Fn(f64) + Sync),
    is_cancelled: IsCancelled,
) -> Option<Proposal> {
    let (mut tuning, end) = (Tuning::new(registry.clone(), target.0.clone()), target.0.last()?.0);
    let measure = |tuning: &Tuning, round: u32, error: f64, empty: Survival| {
        let simulation = Simulation::new(tuning.registry().clone(), skill, end, RUNS);
        let fresh = || (empty.clone(), Draws::default());
        let merge = |one: (Survival, Draws), other: (Survival, Draws)| (one.0.merge(other.0), one.1.merge(other.1));
        let add = |(mut survival, mut draws): (Survival, Draws), seed: u64| {
            let (track, attempts) = simulation.add_seed(&mut survival, seed, is_cancelled);
            tuning.count(&mut draws, &track, &attempts);
            (survival, draws)
        };
        let mut all = fresh();
        for first in
            (0..MOST_SEEDS).step_by(BATCH as usize).map(|count| FIRST_SEED + u64::from(round) * MOST_SEEDS + count)
        {
            all = merge(all, (first..first + BATCH).into_par_iter().fold(fresh, add).reduce(fresh, merge));
            let worst = all.0.uncertainty().map(|(_, error)| error).fold(0.0, f64::max);
            progress((f64::from(round) + (error / worst).powi(2).min(1.0)) / f64::from(ROUNDS + 1));
            if is_cancelled() || worst <= error && all.0.seeds > BATCH {
                break;
            }
        }
        (!is_cancelled()).then_some(all)
    };
    let at_target = || Survival::measuring_at(target.0.iter().map(|point| point.0));
    let mut miss = f64::INFINITY;
    for round in 0..ROUNDS {
        // Far from the target, a rough measurement does as well.
        let error = if round == 0 { 0.012 } else { 0.006 };
        let (survival, draws) = measure(&tuning, round, error, at_target())?;
        let before = std::mem::replace(&mut miss, target.miss(&survival));
        let is_stuck = round >= 2 && miss > TOLERANCE && before - miss < 0.005;
        // The last adjustment is too small to need a round of its own.
        let is_nearly_there = round > 0 && miss < TOLERANCE;
        if miss <= 0.012 || is_stuck || !tuning.adjust(&survival, draws) || is_nearly_there {
            break;
        }
    }
    let columns = Survival::measuring_at((0..=COLUMNS).map(|column| end * column as f64 / COLUMNS as f64));
    let (survival, _) = measure(&tuning, ROUNDS, 0.007, columns)?;
    Some(Proposal { before: registry, after: tuning.registry().clone(), target, survival })
}

impl Proposal {
    pub fn bands(&self) -> &[Band] {
        &self.after.project().bands
    }

    /// Whether the band at that position among the proposed ones was not there before.
    pub fn is_new(&self, band: usize) -> bool {
        !self.before.project().bands.iter().any(|old| old.from == self.bands()[band].from)
    }

    /// Each against the weight that held where its band starts.
    pub fn changes(&self) -> Vec<WeightChange> {
        let old = self.before.project();
        let of_band = |(position, band): (usize, &Band)| {
            let held = self.before.band_at(band.from).map(|held| &old.bands[held]);
            let change = |(id, &after): (&EntryId, &f64)| {
                let before = held
                    .and_then(|held| held.weights.get(id).copied())
                    .or(old.registry.get(id).map(|entry| entry.weight))?;
                (before != after).then(|| WeightChange { band: position, entry: id.clone(), before, after })
            };
            band.weights.iter().filter_map(change).collect::<Vec<_>>()
        };
        self.bands().iter().enumerate().filter(|(_, band)| !old.bands.contains(band)).flat_map(of_band).collect()
    }

    /// Each distance of the target, with the share that gets there.
    pub fn reached(&self) -> impl Iterator<Item = (f64, f64)> {
        self.target.0.iter().map(|&(metres, _)| (metres, self.survival.share(metres)))
    }

    /// For each stretch at whose end the target is missed, what the content lacks.
    pub fn shortfalls(&self) -> Vec<String> {
        let starts = std::iter::once(0.0).chain(self.target.0.iter().map(|point| point.0));
        let words = |(&(metres, wanted), from): (&(f64, f64), f64)| {
            let reached = self.survival.share(metres);

            let (lack, cure) = match reached - wanted {
                excess if excess > TOLERANCE => ("hard", "Add a harder entry, or raise the difficulty there"),
                excess if excess < -TOLERANCE => ("easy", "Add an easier entry, or ease the deadliest"),
                _ => return None,
            };
            let stretch = match (from > 0.0, self.target.0.last().is_some_and(|last| last.0 == metres)) {
                (false, _) => format!("in the first {}", distance_text(metres)),
                (true, true) => format!("beyond {}", distance_text(from)),
                (true, false) => format!("from {} to {}", distance_text(from), distance_text(metres)),
            };
            let locks = if self.before.project().registry.values().any(|entry| entry.locked) {
                ", or unlock a weight"
            } else {
                ""
            };
            let [reached, wanted] = [reached, wanted].map(percent_text);
            Some(format!(
                "Nothing is {lack} enough {stretch}: {reached} reach {}, not {wanted}. {cure}{locks}.",
                distance_text(metres)
            ))
        };
        self.target.0.iter().zip(starts).filter_map(words).collect()
    }
}
