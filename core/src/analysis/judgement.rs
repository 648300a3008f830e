//! The verdicts along one run, with the routes that pass and the obstacles that do not let any.

use std::ops::Range;

use super::{Obstacle, Verdict};
use crate::motion::{Closed, Frontier, Motion, Route, Standard, TICKS_PER_SECOND};

/// The most props and gaps that are tried one by one for their part in closing a place.
const SUSPECTS: usize = 128;

/// A part of a run with one verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stretch {
    /// Where it starts. Unless it is fair, that is where the last better route died.
    pub from: f64,
    /// Where it ends. Unless it is fair, judging starts again there, from every lane.
    pub to: f64,
    /// How it can be passed.
    pub verdict: Verdict,
}

/// The verdicts on a run, or on a part of one.
#[derive(Clone, Debug)]
pub struct Judgement {
    motion: Motion,
    obstacles: Vec<Obstacle>,
    /// The greatest length of any of them.
    longest: f64,
    stretches: Vec<Stretch>,
}

impl Judgement {
    /// Judges those obstacles over `range`, or to the end of the last if that is farther.
    ///
    /// A range from 0 is the start of a run. Any other starts upright in every lane.
    pub fn new(motion: &Motion, mut obstacles: Vec<Obstacle>, range: Range<f64>) -> Self {
        obstacles.sort_by(|a, b| a.hazard.from.total_cmp(&b.hazard.from));
        let hazards = || obstacles.iter().map(|obstacle| obstacle.hazard);
        let longest = hazards().map(|hazard| hazard.to - hazard.from).fold(0.0, f64::max);
        let end = hazards().map(|hazard| hazard.to).fold(range.end, f64::max);
        let mut judgement = Self { motion: motion.clone(), obstacles, longest, stretches: Vec::new() };
        judgement.judge(range.start..end.max(range.start));
        judgement
    }

    /// The obstacles and gaps, in order of their start.
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.obstacles
    }

    /// Those that overlap a range of distances.
    pub fn obstacles_in(&self, range: Range<f64>) -> impl DoubleEndedIterator<Item = &Obstacle> + Clone {
        let position = |distance: f64| self.obstacles.partition_point(|obstacle| obstacle.hazard.from < distance);
        let (first, end) = (position(range.start - self.longest), position(range.end));
        self.obstacles[first.min(end)..end].iter().filter(move |obstacle| obstacle.hazard.to > range.start)
    }

    /// The stretches in order. They leave no distance out, and the first is fair, if only for 0 m.
    pub fn stretches(&self) -> &[Stretch] {
        &self.stretches
    }

    /// The first of the stretches with the worst verdict.
    pub fn worst(&self) -> Stretch {
        self.stretches
            .iter()
            .fold(self.stretches[0], |worst, &next| if next.verdict > worst.verdict { next } else { worst })
    }

    /// A route through one of the [stretches](Self::stretches): a fair route through a fair one, and
    /// for a tight one a route all the way from the start, or from the last impossible place.
    ///
    /// Just before an impossible place, a fair route stops short by its margin.
    pub fn route(&self, stretch: &Stretch) -> Option<Route> {
        match stretch.verdict {
            Verdict::Fair => self.trace(Standard::Fair, stretch.from..stretch.to),
            Verdict::Tight => self.trace(Standard::Possible, self.leg_start(stretch)..stretch.to),
            Verdict::Impossible => None,
        }
    }

    /// One route from each start to the next impossible place or the end. It is fair where all
    /// the stretches that it passes are.
    pub fn routes(&self) -> impl Iterator<Item = Route> {
        self.stretches.split(|stretch| stretch.verdict == Verdict::Impossible).filter_map(|leg| {
            let is_fair = leg.iter().all(|stretch| stretch.verdict == Verdict::Fair);
            self.trace(if is_fair { Standard::Fair } else { Standard::Possible }, leg.first()?.from..leg.last()?.to)
        })
    }

    /// The obstacles that together close a tight or impossible stretch: they do so on their own,
    /// and no longer once any one prop or gap of them is taken away.
    pub fn culprits(&self, stretch: &Stretch) -> Vec<Obstacle> {
        let (standard, start) = match stretch.verdict {
            Verdict::Fair => return Vec::new(),
            Verdict::Tight => (Standard::Fair, self.restart_before(stretch, Verdict::Tight)),
            Verdict::Impossible => (Standard::Possible, self.leg_start(stretch)),
        };
        let before: Vec<Obstacle> = self
            .obstacles_in(self.motion.margin_around(start).0..self.ahead_of(stretch.from, standard))
            .copied()
            .collect();
        let closes = |obstacles: &[Obstacle]| self.frontier(standard, start, obstacles).finish(&self.motion).is_err();
        let counts = std::iter::successors(Some(1), |count| Some(count * 2)).take_while(|&count| count < before.len());
        let latest = counts.map(|count| &before[before.len() - count..]).find(|latest| closes(latest));
        let mut culprits = latest.unwrap_or(&before).to_vec();
        let mut suspects: Vec<_> = culprits.iter().map(Obstacle::key).collect();
        suspects.sort_unstable();
        suspects.dedup();
        for suspect in suspects.into_iter().take(SUSPECTS) {
            let others: Vec<Obstacle> = culprits.iter().filter(|other| other.key() != suspect).copied().collect();
            if closes(&others) {
                culprits = others;
            }
        }
        culprits
    }

    fn judge(&mut self, range: Range<f64>) {
        let motion = &self.motion;
        let mut fair = self.frontier(Standard::Fair, range.start, &self.obstacles);
        let mut possible: Option<Frontier> = None;
        // The next place where no route at all passes.
        let mut wall: Option<Closed> = None;
        let (mut stretches, mut from) = (Vec::new(), range.start);
        loop {
            let closed = fair.finish(motion).err();
            if closed.is_some() || possible.is_some() {
                let start = || self.frontier(Standard::Possible, range.start, &self.obstacles);
                wall = possible.get_or_insert_with(start).finish(motion).err();
            }
            // A fair route that starts again in every lane may outlive those that came all the way.
            let impossible = wall.filter(|wall| closed.is_none_or(|closed| closed.reopens > wall.distance));
            let (place, verdict, reopens) = match (impossible, closed) {
                (Some(wall), _) => (wall, Verdict::Impossible, motion.margin_around(wall.reopens).1),
                (None, Some(closed)) => (closed, Verdict::Tight, closed.reopens),
                (None, None) => break,
            };
            let died = place.distance.max(from);
            let to = motion.tick_distance(motion.tick_at(reopens.max(died)) + 1);
            // Fair routes die a margin before the others at any wall, which makes no tight stretch.
            let unfair = closed.map(|closed| closed.distance.max(from)).filter(|&unfair| {
                motion.time_at(died) - motion.time_at(unfair) > motion.runner().margin + 2.0 / TICKS_PER_SECOND
            });
            stretches.push(Stretch { from, to: unfair.unwrap_or(died), verdict: Verdict::Fair });
            stretches.extend(unfair.map(|from| Stretch { from, to: died, verdict: Verdict::Tight }));
            stretches.push(Stretch { from: died, to, verdict });
            from = to;
            if fair.distance(motion) >= to {
                fair = self.frontier(Standard::Fair, to, self.obstacles_in(motion.margin_around(to).0..f64::INFINITY));
            } else {
                fair.restart_at(motion, to);
            }
            if let Some(possible) = possible.as_mut().filter(|_| verdict == Verdict::Impossible) {
                possible.restart_at(motion, to);
            }
        }
        stretches.push(Stretch { from, to: range.end.max(from), verdict: Verdict::Fair });
        self.stretches = stretches;
    }

    /// Where the routes that reach a stretch set out: past the last impossible place.
    fn leg_start(&self, stretch: &Stretch) -> f64 {
        self.restart_before(stretch, Verdict::Impossible)
    }

    /// The end of the last stretch before this one whose verdict is at least that bad.
    fn restart_before(&self, stretch: &Stretch, verdict: Verdict) -> f64 {
        let before = &self.stretches[..self.stretches.partition_point(|other| other.to <= stretch.from)];
        before.iter().rfind(|other| other.verdict >= verdict).map_or(self.stretches[0].from, |other| other.to)
    }

    /// No hazard that starts beyond the result matters to the tick at `distance`.
    fn ahead_of(&self, distance: f64, standard: Standard) -> f64 {
        let next = self.motion.tick_distance(self.motion.tick_at(distance) + 1);
        if standard == Standard::Fair { self.motion.margin_around(next).1 } else { next }
    }

    fn trace(&self, standard: Standard, range: Range<f64>) -> Option<Route> {
        let near = self.obstacles_in(self.motion.margin_around(range.start).0..self.ahead_of(range.end, standard));
        self.frontier(standard, range.start, near).route(&self.motion, range.end)
    }

    fn frontier<'a>(
        &self,
        standard: Standard,
        start: f64,
        obstacles: impl IntoIterator<Item = &'a Obstacle>,
    ) -> Frontier {
        let mut frontier = Frontier::new(&self.motion, standard);
        if start > 0.0 {
            frontier.restart_at(&self.motion, start);
        }
        obstacles.into_iter().for_each(|obstacle| frontier.add(&self.motion, obstacle.hazard));
        frontier
    }
}
