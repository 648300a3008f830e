//! The attempts at many seeds, counted. All counts are whole, so that they add up the same in any order.

use std::collections::BTreeMap;

use super::{Attempt, SeedTrack, Site};
use crate::registry::{ChunkIndex, EntryIndex, ThemeIndex};
use crate::track::TrackError;

/// Something that runs meet again and again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// A chunk that this entry placed.
    Entry(EntryIndex),
    /// A chunk with this pattern.
    Pattern(ChunkIndex),
    /// The second entry straight after the first.
    Seam(EntryIndex, EntryIndex),
    /// A chunk of this theme.
    Theme(ThemeIndex),
    /// By the level's position in the program, and the column.
    Column(usize, usize),
}

/// What happened at one place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Count {
    /// How often a run came to it.
    pub meetings: u64,
    /// The millimetres of those chunks.
    pub millimetres: u64,
    /// How many runs ended there.
    pub deaths: u64,
    /// Of those, the first with a missed window if any has one: whether it lacks that, its seed and its run.
    example: Option<(bool, u64, u64)>,
}

impl Count {
    /// The share of meetings that end in a death.
    pub fn danger(&self) -> f64 {
        self.deaths as f64 / self.meetings.max(1) as f64
    }

    /// The seed and the run of one death.
    pub fn example(&self) -> Option<(u64, u64)> {
        self.example.map(|(_, seed, run)| (seed, run))
    }

    pub(super) fn add(&mut self, more: Self) {
        self.meetings += more.meetings;
        self.millimetres += more.millimetres;
        self.deaths += more.deaths;
        self.example = self.example.into_iter().chain(more.example).min();
    }

    /// Those of each chunk of a track. The second count has only the deaths at its seam.
    pub(super) fn by_site(track: &SeedTrack, attempts: &[Attempt]) -> Vec<[Self; 2]> {
        let mut counts = vec![[Self::default(); 2]; track.sites.partition_point(|site| site.from < track.length)];
        let Some(last) = counts.len().checked_sub(1) else { return counts };
        let mut ended = vec![0; counts.len()];
        for (run, death) in (0..).zip(attempts).filter_map(|(run, attempt)| Some((run, attempt.death.as_ref()?))) {
            let died = Self { deaths: 1, example: Some((death.missed.is_none(), track.seed, run)), ..Self::default() };
            counts[death.site.min(last)][..1 + usize::from(death.is_at_seam)]
                .iter_mut()
                .for_each(|count| count.add(died));
            ended[death.site.min(last)] += 1;
        }
        let mut alive = attempts.len() as u64;
        for ((both, site), ended) in counts.iter_mut().zip(&track.sites).zip(ended) {
            both.iter_mut().for_each(|count| (count.meetings, count.millimetres) = (alive, alive * site.millimetres()));
            alive -= ended;
        }
        counts
    }
}

impl Site {
    pub(super) fn millimetres(&self) -> u64 {
        ((self.to - self.from) * 1e3).round() as u64
    }
}

/// How far one player gets.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Survival {
    /// How many seeds it holds.
    pub seeds: u64,
    /// How many runs, on all of them.
    pub runs: u64,
    /// The metres that they had to survive.
    pub length: f64,
    /// The coins of all runs, where those are counted.
    pub coins: u64,
    /// The deaths in each whole metre.
    pub deaths: BTreeMap<u32, u64>,
    /// All that was met.
    pub places: BTreeMap<Place, Count>,
    /// The lowest seed whose track ends too soon, and why.
    pub error: Option<(u64, TrackError)>,
    /// Some distances, each with the sum over the seeds of the square of the runs that get there.
    squares: Vec<(f64, u64)>,
}

impl Survival {
    /// An empty one that will know its [uncertainty](Self::uncertainty) at those distances.
    pub fn measuring_at(distances: impl IntoIterator<Item = f64>) -> Self {
        Self { squares: distances.into_iter().map(|metres| (metres, 0)).collect(), ..Self::default() }
    }

    /// Adds a seed. Each has the same number of attempts, from the run 0 on.
    pub fn add(&mut self, track: &SeedTrack, attempts: &[Attempt]) {
        (self.seeds, self.runs, self.length) =
            (self.seeds + 1, self.runs + attempts.len() as u64, self.length.max(track.length));
        let deaths = || attempts.iter().filter_map(|attempt| Some(attempt.death.as_ref()?.metres as u32));
        deaths().for_each(|metre| *self.deaths.entry(metre).or_default() += 1);
        for (metres, sum) in &mut self.squares {
            *sum += ((attempts.len() - deaths().filter(|&metre| f64::from(metre) < *metres).count()) as u64).pow(2);
        }
        let befores = std::iter::once(None).chain(track.sites.iter().map(|site| site.entry));
        for (([all, at_seam], site), before) in
            Count::by_site(track, attempts).into_iter().zip(&track.sites).zip(befores)
        {
            let column = site.column.map(|at| Place::Column(at.level, at.column));
            let places =
                [site.entry.map(Place::Entry), site.pattern.map(Place::Pattern), site.theme.map(Place::Theme), column];
            let seam = before.zip(site.entry).map(|(before, entry)| (Place::Seam(before, entry), at_seam));
            for (place, count) in
                places.into_iter().flatten().map(|place| (place, all)).chain(seam).filter(|_| all.meetings > 0)
            {
                self.places.entry(place).or_default().add(count);
            }
        }
        self.keep_error(track.error.clone().map(|error| (track.seed, error)));
    }

    /// The runs of both, which measure at the same distances.
    pub fn merge(mut self, other: Self) -> Self {
        let Self { seeds, runs, length, coins, deaths, places, error, squares } = other;
        (self.seeds, self.runs, self.coins) = (self.seeds + seeds, self.runs + runs, self.coins + coins);
        self.length = self.length.max(length);
        deaths.into_iter().for_each(|(metre, count)| *self.deaths.entry(metre).or_default() += count);
        places.into_iter().for_each(|(place, count)| self.places.entry(place).or_default().add(count));
        self.squares.iter_mut().zip(squares).for_each(|((_, sum), (_, more))| *sum += more);
        self.keep_error(error);
        self
    }

    fn keep_error(&mut self, other: Option<(u64, TrackError)>) {
        self.error = self.error.take().into_iter().chain(other).min_by_key(|(seed, _)| *seed);
    }

    /// How many runs get so far.
    pub fn alive(&self, metres: f64) -> u64 {
        self.runs - self.deaths.range(..metres.ceil() as u32).map(|(_, count)| count).sum::<u64>()
    }

    /// The share of runs that get so far.
    pub fn share(&self, metres: f64) -> f64 {
        if self.runs == 0 { 1.0 } else { self.alive(metres) as f64 / self.runs as f64 }
    }

    /// Each distance that it measures at, with the standard error of the share there. The runs of one seed are alike,
    /// so this goes by seeds.
    pub fn uncertainty(&self) -> impl Iterator<Item = (f64, f64)> {
        let seeds = self.seeds.max(1) as f64;
        let each = (self.runs.max(1) as f64 / seeds).powi(2);
        let variance = move |metres: f64, sum: u64| (sum as f64 / each / seeds - self.share(metres).powi(2)).max(0.0);
        self.squares.iter().map(move |&(metres, sum)| (metres, (variance(metres, sum) / (seeds - 1.0).max(1.0)).sqrt()))
    }

    /// The metres by which half the runs have ended. `None` where more than half survive.
    pub fn median(&self) -> Option<f64> {
        let mut dead = 0;
        let half = self.deaths.iter().find(|(_, count)| {
            dead += **count;
            2 * dead >= self.runs
        });
        half.map(|(&metre, _)| metre.into())
    }

    /// The deaths for each 100 m that are run between two distances. `None` where nobody gets there.
    pub fn deaths_per_100_m(&self, from: f64, to: f64) -> Option<f64> {
        let within = self.deaths.range(from.ceil() as u32..to.max(from).ceil() as u32);
        let (deaths, partly) = within.fold((0, 0.0), |(deaths, metres), (&metre, &count)| {
            (deaths + count, metres + count as f64 * (f64::from(metre) + 0.5 - from))
        });
        let metres = partly + self.alive(to) as f64 * (to - from);
        (metres > 0.0).then(|| 100.0 * deaths as f64 / metres)
    }
}
