//! Two entries back to back, tried with many fillings at the speeds of one band.

use super::{Judgement, Obstacle, RUN_UP, Verdict, meeting};

use crate::random::{Random, Stream};
use crate::registry::{Distance, EntryIndex, Registry};
use crate::track::Sampler;

/// With less than this many seconds, the pair is too near the start of the run to be tried.
const LEAST_RUN_UP: f64 = 0.5;

/// The distances over which one band holds, or as many of them as bring a new speed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Span {
    /// The band's position in the project. `None`: the stretch before any band.
    pub band: Option<usize>,
    /// The first distance.
    pub from: f64,
    /// The last.
    pub to: f64,
}

/// What the fillings of one pair came to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PairVerdicts {
    /// How many fillings have each verdict, in the order of [`Verdict::ALL`].
    pub verdicts: [u32; 4],
    /// How many of those are worse than either entry is alone.
    pub at_seam: [u32; 4],
    /// The number of the slowest filling with the worst verdict, for [`Span::sample`]. The seam is
    /// its cause if it is for any.
    pub example: u32,
}

impl PairVerdicts {
    /// The worst verdict of any filling.
    pub fn worst(&self) -> Verdict {
        Verdict::ALL.into_iter().rfind(|&verdict| self.verdicts[verdict as usize] > 0).unwrap_or_default()
    }

    /// The share of fillings with that verdict.
    pub fn share(&self, verdict: Verdict) -> f64 {
        f64::from(self.verdicts[verdict as usize]) / f64::from(self.verdicts.iter().sum::<u32>().max(1))
    }
}

impl Span {
    /// One for each band, in order of distance. Bands that loop come once more, at the top speed.
    pub fn all(registry: &Registry) -> Vec<Self> {
        let (schedule, top) = (&registry.schedule, registry.motion().top_speed_distance().min(crate::limits::DISTANCE));
        // The last band is tried far enough for any pair to fit, even if the top speed comes sooner.
        let longest = registry.entry_extremes.longest.metres();
        let room = 2.0 * (longest + registry.reach_back() + RUN_UP * registry.motion().speed_at(top));
        let span = |period: &crate::registry::BandPeriod| {
            let from = period.from.metres();
            let to = if period.until == Distance::NEVER { top.max(from + room) } else { period.until.metres() };
            Self { band: period.band, from, to }
        };
        let mut spans: Vec<Self> = schedule.periods.iter().map(span).collect();
        if let Some((from, to)) = schedule.repeat.map(|(from, to)| (from.metres(), to.metres()))
            && from < top
        {
            let later = ((top - from) / (to - from)).ceil() * (to - from);
            let looped = spans.iter().filter(|span| span.to > from);
            let again = looped.map(|span| Self { from: span.from.max(from) + later, to: span.to + later, ..*span });
            spans.extend(again.collect::<Vec<_>>());
        }
        spans
    }

    /// For each of those spans, the entries that can stand just before or after a seam in it, in the file's order.
    pub fn entries(registry: &Registry, spans: &[Self]) -> Vec<Vec<EntryIndex>> {
        meeting::entries(registry, spans)
    }

    /// Judges up to `fillings` fillings of the pair. `None` where the two cannot meet in this span.
    pub fn judge_pair(&self, registry: &Registry, pair: [EntryIndex; 2], fillings: u32) -> Option<PairVerdicts> {
        let (mut result, mut worst) = (PairVerdicts::default(), None);
        for number in 0..fillings {
            let Some((seam, both)) = self.sample(registry, pair, number) else { continue };
            let (verdict, start) = (both.worst().verdict, both.stretches()[0].from);
            let is_better_alone = |index: u64| {
                let own = both.obstacles().iter().filter(|obstacle| obstacle.index == index).copied().collect();
                Judgement::new(registry.motion(), own, start..start).worst().verdict < verdict
            };
            let is_at_seam = verdict != Verdict::Fair && is_better_alone(0) && is_better_alone(1);
            result.verdicts[verdict as usize] += 1;
            result.at_seam[verdict as usize] += u32::from(is_at_seam);
            let rank = Some((verdict, is_at_seam, -seam));
            if rank > worst {
                (result.example, worst) = (number, rank);
            }
        }
        worst.map(|_| result)
    }

    /// Where the filling with that number is tried: at the span's two ends, then ever finer in between.
    fn place(&self, number: u32) -> f64 {
        let share =
            if number == 1 { 1.0 - 1e-9 } else { f64::from(number.saturating_sub(1).reverse_bits()) / 4_294_967_296.0 };
        self.from + (self.to - self.from) * share
    }

    /// One filling of the pair: the distance of its seam, and its verdicts. Its obstacles have index 0
    /// in the first entry and 1 in the second. `None` where the two cannot meet at that filling's place.
    pub fn sample(&self, registry: &Registry, pair: [EntryIndex; 2], number: u32) -> Option<(f64, Judgement)> {
        let [first, second] = pair.map(|entry| registry.rule(entry));
        let keys = [pair[0].get() as u64, pair[1].get() as u64];
        let random = &mut Random::new(number.into(), Stream::Pairs, &keys);
        let joining = || (0..first.exit_sockets.len()).filter(|&exit| second.joins(first.exit_sockets[exit]));
        let exits = [
            joining().nth(random.below(joining().count() as u64) as usize)?,
            random.below(second.exit_sockets.len() as u64) as usize,
        ];
        let [before, after] =
            [registry.centre_line(first.chunk, exits[0])?, registry.centre_line(second.chunk, exits[1])?];
        let (seam, themes) = meeting::seam(registry, self, pair, before.length(), self.place(number), number)?;
        let starts = [seam - before.length(), seam];
        let motion = registry.motion();
        let arrival = motion.time_at(starts[0] - registry.reach_back());
        if arrival < LEAST_RUN_UP {
            return None;
        }
        let mut obstacles = Vec::new();
        for (index, chunk) in [first.chunk, second.chunk].into_iter().enumerate() {
            let mut sampler = Sampler::new(registry, chunk, Some(pair[index]));
            (sampler.difficulty, sampler.theme, sampler.exit) =
                (registry.difficulty_at(starts[index]), themes[index], exits[index]);
            obstacles.extend(Obstacle::of_sample(
                registry,
                &sampler.sample(random.next_u64()),
                index as u64,
                starts[index],
            ));
        }
        let run_up = motion.distance_at((arrival - RUN_UP).max(1e-3));
        Some((seam, Judgement::new(motion, obstacles, run_up..seam + after.length())))
    }
}
