//! The verdicts along one run, with the routes that pass and the obstacles that do not let any.

use std::ops::Range;

use super::{Cause, Obstacle, Verdict};
use crate::motion::{Closed, Frontier, Hazard, Motion, Route, Standard, TICKS_PER_SECOND};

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
    /// The farthest from its ends that any can be touched.
    spread: f64,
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
        let beyond = |hazard: Hazard| {
            let reach = hazard.reach(motion);
            (hazard.from - reach.start).max(reach.end - hazard.to)
        };
        let spread = hazards().map(beyond).fold(0.0, f64::max);
        let mut judgement = Self { motion: motion.clone(), obstacles, longest, spread, stretches: Vec::new() };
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

    /// The trusted chunks, which it skips.
    pub fn trusted(&self) -> impl Iterator<Item = Range<f64>> {
        let trusted = self.obstacles.iter().filter(|obstacle| obstacle.cause == Cause::Trusted);
        trusted.map(|obstacle| obstacle.hazard.from..obstacle.hazard.to)
    }

    /// A route through one of the [stretches](Self::stretches): a fair route through a fair one, and
    /// for a tight one a route all the way from the start, or from the last place that none passes.
    /// It begins after any trusted chunk.
    ///
    /// Just before an impossible place, a fair route stops short by its margin.
    pub fn route(&self, stretch: &Stretch) -> Option<Route> {
        let (standard, from) = match stretch.verdict {
            Verdict::Fair => (Standard::Fair, stretch.from),
            Verdict::Tight => (Standard::Possible, self.leg_start(stretch)),
            Verdict::Undecided | Verdict::Impossible => return None,
        };
        self.trace(standard, self.between_trusted(from..stretch.to).pop()?)
    }

    /// One route from each start to the next trusted chunk, place that none passes, or the end. It is
    /// fair where all the stretches that it passes are.
    pub fn routes(&self) -> impl Iterator<Item = Route> {
        let legs = self.stretches.split(|stretch| stretch.verdict > Verdict::Tight).filter(|leg| !leg.is_empty());
        legs.flat_map(move |leg| {
            let is_fair = leg.iter().all(|stretch| stretch.verdict == Verdict::Fair);
            let standard = if is_fair { Standard::Fair } else { Standard::Possible };
            let ranges = self.between_trusted(leg[0].from..leg[leg.len() - 1].to);
            ranges.into_iter().filter_map(move |range| self.trace(standard, range))
        })
    }

    /// The parts of a range that are judged.
    fn between_trusted(&self, mut range: Range<f64>) -> Vec<Range<f64>> {
        let (mut parts, end) = (Vec::new(), range.end);
        for trusted in self.trusted().filter(|trusted| trusted.start < end) {
            // The tick in which a runner comes to it is the last before it.
            let last = self.motion.tick_distance(self.motion.tick_at(trusted.start).saturating_sub(1));
            parts.extend((range.start < last).then_some(range.start..last));
            range.start = range.start.max(trusted.end);
        }
        parts.extend((range.start <= end).then_some(range));
        parts
    }

    /// The runner that is judged.
    pub fn motion(&self) -> &Motion {
        &self.motion
    }

    /// The standard that an unfair stretch falls short of, and where its routes set out.
    pub(super) fn failed_routes(&self, stretch: &Stretch) -> Option<(Standard, f64)> {
        match stretch.verdict {
            Verdict::Fair | Verdict::Undecided => None,
            Verdict::Tight => Some((Standard::Fair, self.restart_before(stretch, Verdict::Tight))),
            Verdict::Impossible => Some((Standard::Possible, self.leg_start(stretch))),
        }
    }

    /// The obstacles that matter to routes over that range.
    pub(super) fn obstacles_for(&self, standard: Standard, range: Range<f64>) -> impl Iterator<Item = &Obstacle> {
        let next = self.motion.tick_distance(self.motion.tick_at(range.end) + 1 + self.lag());
        let end = if standard == Standard::Fair { self.motion.margin_around(next).1 } else { next };
        self.obstacles_in(self.motion.margin_around(range.start).0 - self.spread..end + self.spread)
    }

    /// With physics, the ticks by which routes may die apart at one wall, beyond what the margin explains.
    fn lag(&self) -> u64 {
        let runner = self.motion.runner();
        if runner.physics.is_some() { (runner.margin * TICKS_PER_SECOND) as u64 + 6 } else { 0 }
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
                (Some(wall), _) => {
                    (wall, Verdict::Impossible.unless_undecided(wall), motion.margin_around(wall.reopens).1)
                }
                (None, Some(closed)) => (closed, Verdict::Tight.unless_undecided(closed), closed.reopens),
                (None, None) => break,
            };
            let died = place.distance.max(from);
            let to = motion.tick_distance(motion.tick_at(reopens.max(died)) + 1);
            // Fair routes die a margin before the others at any wall, which makes no tight stretch.
            let sooner = motion.runner().margin + (2 + self.lag()) as f64 / TICKS_PER_SECOND;
            let before = |closed: Closed| Stretch {
                from: closed.distance.max(from),
                to: died,
                verdict: Verdict::Tight.unless_undecided(closed),
            };
            let unfair =
                closed.map(before).filter(|unfair| motion.time_at(died) - motion.time_at(unfair.from) > sooner);
            stretches.push(Stretch { from, to: unfair.map_or(died, |unfair| unfair.from), verdict: Verdict::Fair });
            stretches.extend(unfair);
            stretches.push(Stretch { from: died, to, verdict });
            from = to;
            if fair.distance(motion) >= to {
                fair = self.frontier(
                    Standard::Fair,
                    to,
                    self.obstacles_in(motion.margin_around(to).0 - self.spread..f64::INFINITY),
                );
            } else {
                fair.restart_at(motion, to);
            }
            if let Some(possible) = possible.as_mut().filter(|_| impossible.is_some()) {
                possible.restart_at(motion, to);
            }
        }
        stretches.push(Stretch { from, to: range.end.max(from), verdict: Verdict::Fair });
        self.stretches = stretches;
    }

    /// Where the routes that reach a stretch set out: past the last place that none passes.
    fn leg_start(&self, stretch: &Stretch) -> f64 {
        self.restart_before(stretch, Verdict::Undecided)
    }

    /// The end of the last stretch before this one whose verdict is at least that bad.
    fn restart_before(&self, stretch: &Stretch, verdict: Verdict) -> f64 {
        let before = &self.stretches[..self.stretches.partition_point(|other| other.to <= stretch.from)];
        before.iter().rfind(|other| other.verdict >= verdict).map_or(self.stretches[0].from, |other| other.to)
    }

    fn trace(&self, standard: Standard, range: Range<f64>) -> Option<Route> {
        let near = self.obstacles_for(standard, range.clone()).filter(|obstacle| obstacle.cause != Cause::Trusted);
        self.frontier(standard, range.start, near).route(&self.motion, range.end)
    }

    pub(super) fn frontier<'a>(
        &self,
        standard: Standard,
        start: f64,
        obstacles: impl IntoIterator<Item = &'a Obstacle>,
    ) -> Frontier {
        let mut frontier = Frontier::new(&self.motion, standard);
        obstacles.into_iter().for_each(|obstacle| frontier.add(&self.motion, obstacle.hazard));
        if start > 0.0 {
            frontier.restart_at(&self.motion, start);
        }
        frontier
    }
}
