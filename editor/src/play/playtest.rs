//! One play-test: the designer's runner among the live chunks.

use std::collections::VecDeque;

use chunkwright_core::analysis::Obstacle;
use chunkwright_core::motion::{Hazard, Input, Keys, Motion, Player, TICKS_PER_SECOND};
use chunkwright_core::project::Kind;
use chunkwright_core::track::{Bearing, LiveChunk, Spawn, Track};

use super::{Preview, Proof, RunSpec, RunnerPose};

const REWIND_TICKS: usize = 3 * TICKS_PER_SECOND as usize;
/// Enough for several rewinds in a row.
const REMEMBERED_TICKS: usize = 20 * REWIND_TICKS;
/// The seconds for which the runner waits after being put down.
const READY: f64 = 0.8;

/// A chunk's index in the run, and a spawn point of it.
type CoinId = (u64, usize);

/// What the designer can ask of a play-test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Press(Input),
    /// Its key is up, whether or not it was before.
    Release(Input),
    /// After a crash.
    Rewind,
    Stop,
}

/// What one way through a live chunk holds.
struct Contents {
    /// The chunk's index and the exit.
    way: (u64, usize),
    obstacles: Vec<Obstacle>,
    coins: Vec<(CoinId, Hazard)>,
}

impl Contents {
    fn new(chunk: LiveChunk, exit: usize) -> Self {
        let (index, spawns) = (chunk.index(), Vec::from_iter(chunk.spawns()));
        let coins = chunk.pickups(exit).map(|(position, hazard)| ((index, spawns[position].point), hazard)).collect();
        Self { way: (index, exit), obstacles: Obstacle::all_of(chunk, exit).collect(), coins }
    }
}

pub struct PlayTest {
    spec: RunSpec,
    /// Where it last put the preview.
    distance: f64,
    player: Player,
    /// How much of the next tick has passed.
    share: f64,
    crash: Option<Obstacle>,
    /// The seconds until it starts to run.
    wait: f64,
    /// Each with the tick at which it was taken.
    coins: Vec<(u64, CoinId)>,
    keys: Keys,
    past: VecDeque<Player>,
    contents: Vec<Contents>,
}

impl PlayTest {
    /// Puts the runner down at the playhead: where the proved route is, so that a way on exists.
    pub(super) fn new(preview: &Preview, proof: Option<&Proof>) -> Option<Self> {
        let (spec, distance) = (preview.spec()?.clone(), preview.distance);
        let motion = spec.registry.motion();
        let on_route = proof.and_then(|proof| proof.trail.at(motion, distance));
        let player = on_route.unwrap_or_else(|| Player::at(motion, distance, motion.start_lane()));
        let (coins, keys, past, contents) = Default::default();
        Some(Self { spec, distance, player, share: 0.0, crash: None, wait: READY, coins, keys, past, contents })
    }

    /// Whether the run has been edited, reseeded or scrubbed under it. A choice at a fork is its own doing.
    pub(super) fn is_overtaken(&self, preview: &Preview) -> bool {
        let is_same = |spec: &RunSpec| RunSpec { choices: self.spec.choices.clone(), ..spec.clone() } == self.spec;
        preview.distance != self.distance || !preview.spec().is_some_and(is_same)
    }

    pub fn pose(&self) -> RunnerPose {
        RunnerPose::new(self.spec.registry.motion(), self.player, self.share, self.past.iter())
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    pub fn crash(&self) -> Option<&Obstacle> {
        self.crash.as_ref()
    }

    /// Whether the runner has been put down, and has yet to start.
    pub fn is_waiting(&self) -> bool {
        self.wait > 0.0
    }

    pub fn coins(&self) -> usize {
        self.coins.len()
    }

    pub fn has_taken(&self, chunk: LiveChunk, spawn: &Spawn) -> bool {
        spawn.kind == Kind::Collectible && self.has_coin((chunk.index(), spawn.point))
    }

    fn has_coin(&self, coin: CoinId) -> bool {
        self.coins.iter().rev().take_while(|(_, taken)| taken.0 + 64 > coin.0).any(|(_, taken)| *taken == coin)
    }

    pub(super) fn press(&mut self, input: Input) {
        self.keys.press(input);
        if self.is_waiting() {
            self.keys.forget();
        }
    }

    pub(super) fn release(&mut self, input: Input) {
        self.keys.release(input);
    }

    /// Plays on, and takes the preview along.
    pub(super) fn advance(&mut self, preview: &mut Preview, seconds: f64) {
        match preview.track() {
            Some(track) if !self.is_waiting() => self.run(track, seconds),
            _ => self.wait -= seconds,
        }
        self.distance = self.pose().feet.z;
        preview.distance = self.distance;
        self.steer_at_fork(preview);
    }

    /// Up to a fork's start, the side of the track that the runner is on chooses its branch.
    fn steer_at_fork(&self, preview: &mut Preview) {
        let Some((fork, taken)) = preview.track().and_then(|track| track.next_fork()) else { return };
        let bearing = Bearing::of_side(self.spec.registry.motion().runner().lane_offset(self.player.lane()));
        if let Some(exit) = bearing.exit(fork).filter(|&exit| exit != taken && self.distance < fork.start()) {
            preview.choose(exit);
        }
    }

    /// Up to a crash or the end of the live chunks.
    fn run(&mut self, track: &Track, seconds: f64) {
        let motion = track.registry().motion();
        let end = self.gather(track);
        self.share += seconds * TICKS_PER_SECOND;
        while self.share >= 1.0 && self.crash.is_none() {
            let is_unknown = self.player.distance(motion) > end.max(track.distance());
            self.share = if is_unknown { 0.0 } else { self.share - 1.0 };
            if !is_unknown {
                self.tick(motion);
            }
        }
    }

    /// After a crash, goes back three seconds, and gives back the coins taken since.
    pub(super) fn rewind(&mut self) {
        if self.crash.take().is_none() {
            return;
        }
        let kept = self.past.len().saturating_sub(REWIND_TICKS);
        self.player = self.past.drain(kept..).next().unwrap_or(self.player);
        self.coins.retain(|(tick, _)| *tick < self.player.tick());
        self.keys.forget();
        (self.share, self.wait) = (0.0, READY);
    }

    /// Keeps `contents` to the chunks near the player, and returns where the live ones end.
    fn gather(&mut self, track: &Track) -> f64 {
        let motion = track.registry().motion();
        let near = motion.distance_at(motion.time_at(self.pose().feet.z) + 1.0) + track.registry().reach_back();
        let mut known = std::mem::take(&mut self.contents);
        let mut end = 0.0;
        for (chunk, exit) in track.way().take_while(|(chunk, _)| chunk.start() < near) {
            let position = known.iter().position(|contents| contents.way == (chunk.index(), exit));
            self.contents.push(position.map_or_else(|| Contents::new(chunk, exit), |at| known.swap_remove(at)));
            end = chunk.end();
        }
        end
    }

    fn tick(&mut self, motion: &Motion) {
        if self.past.len() == REMEMBERED_TICKS {
            self.past.pop_front();
        }
        self.past.push_back(self.player);
        self.keys.apply(motion, &mut self.player);
        let (player, tick) = (self.player, self.player.tick());
        for (coin, hazard) in self.contents.iter().flat_map(|contents| &contents.coins) {
            if player.hits(motion, hazard) && !self.has_coin(*coin) {
                self.coins.push((tick, *coin));
            }
        }
        let obstacles = self.contents.iter().flat_map(|contents| &contents.obstacles);
        self.crash = self.player.advance(motion, obstacles.map(|obstacle| (obstacle, obstacle.hazard))).err().copied();
        self.share = if self.crash.is_some() { 0.0 } else { self.share };
    }
}
