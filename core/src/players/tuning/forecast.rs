//! Foretells survival under other weights, from the draws and deaths under the present ones.

use std::collections::BTreeMap;

use super::{Draw, Tuning};
use crate::players::{Count, Survival};
use crate::registry::{Distance, EntryIndex, Schedule};

/// An entry's danger in one slice leans on its danger everywhere, until it has about so many deaths of its own.
const PRIOR_DEATHS: f64 = 8.0;
/// With fewer survivors than this, a measured share corrects nothing.
const FEWEST: u64 = 30;

/// One entry in one slice.
pub(super) struct Row {
    pub entry: EntryIndex,
    /// The weight at which it was measured. `None`: it is scripted.
    pub weight: Option<f64>,
    pub placed: f64,
    /// Of all those chunks.
    pub metres: f64,
    /// Of one of them: minus the logarithm of the chance to survive it.
    pub danger: f64,
}

pub(super) struct Slice {
    pub from: f64,
    pub to: f64,
    pub rows: Vec<Row>,
}

impl Slice {
    pub fn middle(&self) -> Distance {
        Distance::from_metres(self.from.midpoint(self.to))
    }

    fn danger(&self, schedule: &Schedule) -> f64 {
        let conditions = schedule.at(self.middle(), None);
        // The metres and the danger of the scripted chunks, and of the drawn ones as they were and as they will be.
        let [mut fixed, mut before, mut after] = [glam::DVec2::ZERO; 3];
        for row in &self.rows {
            let sums = glam::dvec2(row.metres, row.placed * row.danger);
            match row.weight {
                Some(weight) => {
                    (before, after) = (before + sums, after + sums * conditions.weight(row.entry.get()) / weight)
                }
                None => fixed += sums,
            }
        }
        fixed.y + if after.x > 0.0 { after.y * before.x / after.x } else { 0.0 }
    }
}

pub(super) struct Forecast<'a> {
    pub target: &'a [(f64, f64)],
    pub slices: Vec<Slice>,
    /// For each point of the target, how much more danger was measured up to it than is foretold.
    corrections: Vec<f64>,
}

impl<'a> Forecast<'a> {
    pub fn new(tuning: &'a Tuning, survival: &Survival, placed: &BTreeMap<Draw, Count>) -> Self {
        let (mut everywhere, mut all) = (BTreeMap::<EntryIndex, Count>::new(), Count::default());
        for (&(_, entry, _), &count) in &tuning.met {
            everywhere.entry(entry).or_default().add(count);
            all.add(count);
        }
        let leaning = |count: Option<&Count>, prior: f64, deaths: f64| {
            let (count, meetings) = (count.copied().unwrap_or_default(), deaths / prior.max(1e-4));
            (count.deaths as f64 + prior * meetings) / (count.meetings as f64 + meetings)
        };
        let mut slices: Vec<Slice> =
            tuning.cuts.windows(2).map(|ends| Slice { from: ends[0], to: ends[1], rows: Vec::new() }).collect();
        let (schedule, seeds) = (&tuning.registry.schedule, survival.seeds.max(1) as f64);
        for (draw @ &(slice, entry, is_drawn), count) in placed {
            let chance =
                leaning(tuning.met.get(draw), leaning(everywhere.get(&entry), all.danger(), 0.3), PRIOR_DEATHS);
            let weight = schedule.at(slices[slice].middle(), None).weight(entry.get());
            slices[slice].rows.push(Row {
                entry,
                weight: (is_drawn && weight > 0.0).then_some(weight),
                placed: count.meetings as f64 / seeds,
                metres: count.millimetres as f64 / 1e3 / seeds,
                danger: -libm::log(1.0 - chance.min(0.99)),
            });
        }
        let mut forecast = Self { target: &tuning.target, slices, corrections: Vec::new() };
        for &(metres, _) in &tuning.target {
            let last = forecast.corrections.last().copied().unwrap_or(0.0);
            let measured = (survival.alive(metres) >= FEWEST).then(|| -libm::log(survival.share(metres)));
            forecast.corrections.push(measured.map_or(last, |measured| measured - forecast.danger(schedule, metres)));
        }
        forecast
    }

    fn danger(&self, schedule: &Schedule, metres: f64) -> f64 {
        self.slices.iter().take_while(|slice| slice.from < metres).map(|slice| slice.danger(schedule)).sum()
    }

    /// The share that gets to one of the target's points.
    pub fn share(&self, schedule: &Schedule, point: usize) -> f64 {
        libm::exp(-(self.danger(schedule, self.target[point].0) + self.corrections[point]).max(0.0))
    }
}
