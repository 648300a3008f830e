//! One seed's track, laid out for simulated players.

use std::ops::Range;
use std::sync::Arc;

use super::attempt::{self, Attempt, Press};
use super::plan::Planner;
use super::view::View;
use crate::analysis::{Obstacle, run_up};
use crate::motion::{Course, Hazard, Hit, Player, TICKS_PER_SECOND};
use crate::project::{Kind, Skill};
use crate::random::{Random, Stream};
use crate::registry::{ChunkIndex, EntryIndex, Registry, ThemeIndex};
use crate::track::{Column, Reason, TrackError, Walk};

/// The most metres, and the most seconds, that players are taken along a track.
pub const LONGEST: (f64, f64) = (200_000.0, 4.0 * 3_600.0);
/// So many metres past the end are laid too, so that the last obstacles are no easier than others.
const BEYOND: f64 = 100.0;
/// A death is at a seam if the chunk before had an obstacle less than so many seconds earlier.
const SEAM_SECONDS: f64 = 1.0;
/// An input that was missed more than so many ticks before a death is not its cause.
const RECENT: u64 = 180;

/// A placed chunk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    /// The entry that placed it, if one did.
    pub entry: Option<EntryIndex>,
    /// Or else its column.
    pub column: Option<Column>,
    /// The pattern on it.
    pub pattern: Option<ChunkIndex>,
    /// Its theme.
    pub theme: Option<ThemeIndex>,
    /// Where it starts, in metres from the start of the track.
    pub from: f64,
    /// Where it ends.
    pub to: f64,
    /// Whether weights decided on its entry.
    pub is_drawn: bool,
    /// Where its last obstacle ends, in metres of the run.
    clear_from: f64,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Death {
    /// In metres from the start of the track.
    pub metres: f64,
    /// The position of the chunk that is to blame.
    pub site: usize,
    /// `None`: the track ends there.
    pub obstacle: Option<Obstacle>,
    /// Whether the runner had only just dealt with the chunk before.
    pub is_at_seam: bool,
    /// The input that missed its window, if one did.
    pub missed: Option<Press>,
}

/// One seed's chunks and obstacles.
pub struct SeedTrack {
    registry: Arc<Registry>,
    /// Its seed.
    pub seed: u64,
    /// The distance at which it starts: a level's head start.
    pub start: f64,
    /// The metres to survive: those asked for, or fewer where levels end sooner.
    pub length: f64,
    /// In order.
    pub sites: Vec<Site>,
    /// Why the generator gives up before the end, which no player survives.
    pub error: Option<TrackError>,
    /// In order of their reach, and for each what a [`View`] knows of it.
    obstacles: Vec<Obstacle>,
    origins: Vec<(u32, f64)>,
    /// Likewise, each with a number that the stretches of one coin share.
    coins: Vec<(u32, Hazard)>,
}

impl SeedTrack {
    /// The next so many metres of a walk, within [`LONGEST`]. It has coins if the walk has.
    pub fn new(mut walk: Walk, metres: f64) -> Self {
        let (registry, seed, start) = (walk.registry().clone(), walk.seed(), walk.next_start());
        let (motion, metres) = (registry.motion(), metres.min(Self::longest(&registry, start)));
        let (mut sites, mut obstacles, mut coins, mut spawns) =
            (Vec::new(), Vec::<(Obstacle, (u32, f64))>::new(), Vec::new(), 0);
        let error = loop {
            let chunk = match walk.next_before((start + metres + BEYOND).min(crate::limits::DISTANCE)) {
                Ok(Some(chunk)) => chunk,
                ended => break ended.err(),
            };
            let (exit, view, mut clear_from) =
                (chunk.exit().unwrap_or(0), registry.look_in(chunk.theme()).view_distance, f64::MIN);
            for obstacle in Obstacle::all_of(chunk, exit).filter(|_| !chunk.is_trusted()) {
                let cause =
                    obstacles.last().map_or(0, |(last, (cause, _))| cause + u32::from(!last.shares_cause(&obstacle)));
                clear_from = clear_from.max(obstacle.hazard.to);
                obstacles.push((obstacle, (cause, view)));
            }
            coins.extend(chunk.pickups(exit).map(|(position, stretch)| (spawns + position as u32, stretch)));
            spawns += chunk.spawns().len() as u32;
            sites.push(Site {
                entry: chunk.entry(),
                column: chunk.column(),
                pattern: chunk.pattern(),
                theme: chunk.theme(),
                from: chunk.start() - start,
                to: chunk.end() - start,
                is_drawn: matches!(chunk.reason(), Reason::Draw | Reason::PacingYielded | Reason::WayOut),
                clear_from,
            });
        };
        let by_reach = |one: &Hazard, other: &Hazard| one.reach(motion).start.total_cmp(&other.reach(motion).start);
        obstacles.sort_by(|one, other| by_reach(&one.0.hazard, &other.0.hazard));
        coins.sort_by(|one, other| by_reach(&one.1, &other.1));
        let (laid, (obstacles, origins)) = (walk.next_start() - start, obstacles.into_iter().unzip());
        let length = if error.is_some() { metres } else { metres.min(laid) };
        Self { registry, seed, start, length, sites, error: error.filter(|_| laid < metres), obstacles, origins, coins }
    }

    /// What a walk must keep for [`new`](Self::new), and with it for coins.
    pub const KINDS: [Kind; 3] = [Kind::Obstacle, Kind::Enemy, Kind::Collectible];

    /// The most metres that are played from that distance on.
    pub fn longest(registry: &Registry, start: f64) -> f64 {
        let motion = registry.motion();
        LONGEST.0.min(motion.distance_at(motion.time_at(start) + LONGEST.1) - start)
    }

    /// Those runs of a player. Each is the same whichever others are asked for.
    pub fn attempts(&self, skill: Skill, runs: Range<u64>) -> impl Iterator<Item = Attempt> {
        let mut planner = self.planner(skill);
        runs.map(move |run| {
            let (random, mut presses) = (&mut Random::new(self.seed, Stream::Players, &[run]), Vec::new());
            let hit = attempt::play(&mut planner, self.first_player(), skill, random, &mut presses).err();
            Attempt { death: self.death(hit, &presses), presses }
        })
    }

    /// The inputs of a player who makes no mistakes, and is put down again behind each place that stops it.
    pub fn ideal_presses(&self) -> Vec<Press> {
        let (motion, skill) = (self.registry.motion(), Skill::default());
        let (mut planner, mut player, mut presses) = (self.planner(skill), self.first_player(), Vec::new());
        while let Err(hit) =
            attempt::play(&mut planner, player, skill, &mut Random::new(0, Stream::Players, &[]), &mut presses)
        {
            let behind = self.obstacles[hit.hazard].hazard.reach(motion).end.max(motion.tick_distance(hit.tick));
            player = Player::at(motion, motion.tick_distance(motion.tick_at(behind) + 2), player.lane());
        }
        presses
    }

    /// How many coins each attempt ran into. Players do not go out of their way for them.
    pub fn coins(&self, attempts: &[Attempt]) -> u64 {
        let (motion, mut course, mut count) = (self.registry.motion(), self.course(), 0);
        let is_exact = motion.runner().physics.is_none();
        let ticks_of = |(_, coin): &(u32, Hazard)| {
            let reach = coin.reach(motion);
            (motion.tick_at(reach.start), motion.tick_at(reach.end))
        };
        let ticks: Vec<(u64, u64)> = self.coins.iter().map(ticks_of).collect();
        for attempt in attempts {
            let end = motion.tick_at(self.start + attempt.death.as_ref().map_or(self.length, |death| death.metres));
            let (mut player, mut presses, mut taken) = (self.first_player(), attempt.presses.as_slice(), Vec::new());
            for (&(coin, ref stretch), &(first, last)) in
                self.coins.iter().zip(&ticks).take_while(|(_, ticks)| ticks.0 < end)
            {
                let is_beside = |player: &Player, presses: &[Press]| {
                    is_exact
                        && stretch.mover.is_none()
                        && !player.is_in(stretch)
                        && presses.first().is_none_or(|next| next.tick > last)
                };
                if is_beside(&player, presses) {
                    continue;
                }
                replay(&mut course, &mut player, &mut presses, first);
                let (mut then, mut rest) = (player, presses);
                let mut touches = |tick: u64| {
                    replay(&mut course, &mut then, &mut rest, tick);
                    then.hits(motion, stretch)
                };
                taken.extend((first..=last.min(end)).any(&mut touches).then_some(coin));
            }
            taken.sort_unstable();
            taken.dedup();
            count += taken.len() as u64;
        }
        count
    }

    /// The runner at each tick of an attempt, once that tick's inputs are given.
    pub fn trail(&self, attempt: &Attempt) -> Vec<Player> {
        let (mut course, mut player, mut presses) = (self.course(), self.first_player(), attempt.presses.as_slice());
        let end = self
            .registry
            .motion()
            .tick_at(self.start + attempt.death.as_ref().map_or(self.length, |death| death.metres));
        let ticks = (player.tick()..=end).map(|tick| {
            replay(&mut course, &mut player, &mut presses, tick);
            player
        });
        ticks.collect()
    }

    fn first_player(&self) -> Player {
        let motion = self.registry.motion();
        Player::at(motion, run_up(motion, self.start), motion.start_lane())
    }

    fn course(&self) -> Course<'_> {
        let hazards = self.obstacles.iter().map(|obstacle| obstacle.hazard).collect();
        Course::new(self.registry.motion(), hazards, self.first_player().tick())
    }

    fn planner(&self, skill: Skill) -> Planner<'_> {
        let laid = self.sites.last().map_or(0.0, |last| last.to);
        let end = self.registry.motion().tick_at(self.start + laid.min(self.length + BEYOND)) + 1;
        let reaction = (skill.reaction * TICKS_PER_SECOND).round() as u64;
        Planner::new(View { course: self.course(), origins: &self.origins, reaction, end })
    }

    fn death(&self, hit: Option<Hit>, presses: &[Press]) -> Option<Death> {
        let motion = self.registry.motion();
        let Some(hit) = hit else {
            let (metres, site) = (self.sites.last().map_or(0.0, |last| last.to), self.sites.len().saturating_sub(1));
            return self.error.as_ref().map(|_| Death {
                metres,
                site,
                obstacle: None,
                is_at_seam: false,
                missed: None,
            });
        };
        let (obstacle, distance) = (self.obstacles[hit.hazard], motion.tick_distance(hit.tick));
        let (site, metres) = (obstacle.index as usize, (distance - self.start).max(0.0));
        let before = site.checked_sub(1).map_or(f64::MIN, |before| self.sites[before].clear_from);
        let is_at_seam = before > 0.0 && motion.time_at(distance) - motion.time_at(before) < SEAM_SECONDS;
        let missed =
            presses.iter().rev().take_while(|press| press.tick + RECENT > hit.tick).find(|press| press.miss() != 0.0);
        (metres < self.length).then(|| Death {
            metres,
            site,
            obstacle: Some(obstacle),
            is_at_seam,
            missed: missed.cloned(),
        })
    }
}

/// Takes a runner to a tick that it reached, and gives the inputs up to that tick's.
fn replay(course: &mut Course<'_>, player: &mut Player, presses: &mut &[Press], tick: u64) {
    while let Some((press, rest)) = presses.split_first().filter(|(press, _)| press.tick <= tick) {
        course.pass(player, press.tick);
        *presses = rest;
        press.stroke.give(course.motion, player);
    }
    course.pass(player, tick);
}
