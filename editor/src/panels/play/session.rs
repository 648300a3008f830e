//! One play-test: the designer's runner among the live chunks.

use std::collections::VecDeque;

use chunkwright_core::analysis::Obstacle;
use chunkwright_core::motion::{Hazard, Input, Motion, Player, TICKS_PER_SECOND};
use chunkwright_core::track::{LiveChunk, Track};

const REWIND_TICKS: usize = 3 * TICKS_PER_SECOND as usize;
/// Enough for several rewinds in a row.
const REMEMBERED_TICKS: usize = 20 * REWIND_TICKS;
/// An input that cannot begin yet is tried for this many ticks, as games do.
const BUFFER_TICKS: u64 = 9;
/// The seconds for which the runner waits after being put down.
const READY: f64 = 0.8;

/// A chunk's index in the run, and a spawn point of it.
type CoinId = (u64, usize);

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

pub struct Session {
    pub player: Player,
    /// How much of the next tick has passed.
    pub share: f64,
    pub crash: Option<Obstacle>,
    /// The seconds until it starts to run.
    pub wait: f64,
    /// Each with the tick at which it was taken.
    coins: Vec<(u64, CoinId)>,
    /// Each with the last tick at which it is tried.
    pressed: VecDeque<(u64, Input)>,
    past: VecDeque<Player>,
    contents: Vec<Contents>,
}

impl Session {
    pub fn new(player: Player) -> Self {
        let (coins, pressed, past, contents) = Default::default();
        Self { player, share: 0.0, crash: None, wait: READY, coins, pressed, past, contents }
    }

    pub fn coins(&self) -> usize {
        self.coins.len()
    }

    pub fn has_taken(&self, coin: CoinId) -> bool {
        self.coins.iter().rev().take_while(|(_, taken)| taken.0 + 64 > coin.0).any(|(_, taken)| *taken == coin)
    }

    pub fn distance(&self, motion: &Motion) -> f64 {
        self.player.position(motion, self.share).z
    }

    pub fn press(&mut self, input: Input) {
        if self.wait <= 0.0 {
            self.pressed.push_back((self.player.tick() + BUFFER_TICKS, input));
        }
    }

    /// Plays on, up to a crash or the end of the live chunks.
    pub fn advance(&mut self, track: &Track, seconds: f64) {
        if self.wait > 0.0 {
            self.wait -= seconds;
            return;
        }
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

    /// Goes back three seconds, and gives back the coins taken since.
    pub fn rewind(&mut self) {
        let kept = self.past.len().saturating_sub(REWIND_TICKS);
        self.player = self.past.drain(kept..).next().unwrap_or(self.player);
        self.coins.retain(|(tick, _)| *tick < self.player.tick());
        self.pressed.clear();
        (self.crash, self.share, self.wait) = (None, 0.0, READY);
    }

    /// Keeps `contents` to the chunks near the player, and returns where the live ones end.
    fn gather(&mut self, track: &Track) -> f64 {
        let motion = track.registry().motion();
        let near = motion.distance_at(motion.time_at(self.distance(motion)) + 1.0) + track.registry().reach_back();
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
        let (player, tick) = (&mut self.player, self.past[self.past.len() - 1].tick());
        self.pressed.retain(|&(until, input)| !player.press(motion, input) && tick < until);
        let player = *player;
        for (coin, hazard) in self.contents.iter().flat_map(|contents| &contents.coins) {
            if player.hits(motion, hazard) && !self.has_taken(*coin) {
                self.coins.push((tick, *coin));
            }
        }
        let mut obstacles = self.contents.iter().flat_map(|contents| &contents.obstacles);
        self.crash = obstacles.find(|obstacle| player.hits(motion, &obstacle.hazard)).copied();
        match self.crash {
            Some(_) => self.share = 0.0,
            None => self.player.step(motion),
        }
    }
}
