//! The runner of a game, who is played with keys or follows the proved route.

use chunkwright_core::analysis::Demo;
use chunkwright_core::glam::DVec3;
use chunkwright_core::motion::{Clock, Keys, Motion, Move, Player};
use chunkwright_core::track::{Bearing, Handle, Source, Track};

use crate::scene::Scene;
use crate::{EventKind, Posture};

/// The share of the way to the ground under the runner that the camera goes in a tick.
const EASE: f64 = 0.12;

pub struct Runner {
    pub player: Player,
    pub clock: Clock,
    pub keys: Keys,
    pub demo: Option<Demo>,
    pub is_crashed: bool,
    /// The height of the ground that it last stood on, smoothed.
    pub level: f64,
    touched: Vec<(Handle, usize)>,
}

impl Runner {
    pub fn new(player: Player) -> Self {
        let (clock, keys, touched) = Default::default();
        Self { player, clock, keys, demo: None, is_crashed: false, level: 0.0, touched }
    }

    pub fn posture(&self, track: &Track) -> Posture {
        let is_past = |end| self.player.distance(track.registry().motion()) >= end;
        match self.player.current_move() {
            _ if self.is_crashed => Posture::Crashed,
            _ if track.end().is_some_and(is_past) => Posture::Finished,
            Some(Move::Jump) => Posture::Jumping,
            Some(_) => Posture::Sliding,
            None => Posture::Running,
        }
    }

    pub fn is_stopped(&self, track: &Track) -> bool {
        matches!(self.posture(track), Posture::Crashed | Posture::Finished)
    }

    /// To the left of, above and along the path.
    pub fn feet(&self, track: &Track) -> DVec3 {
        self.player.position(track.registry().motion(), if self.is_stopped(track) { 0.0 } else { self.clock.share() })
    }

    pub fn tick(&mut self, motion: &Motion, track: &mut Track, scene: &mut Scene) {
        match &self.demo {
            Some(demo) => self.player = demo.player(self.player.tick()).unwrap_or(self.player),
            None => {
                self.keys.apply(motion, &mut self.player);
                self.steer(motion, track);
            }
        }
        let (player, here) = (self.player, self.player.distance(motion));
        let ahead = motion.distance_at(motion.time_at(here) + 1.0) + track.registry().reach_back();
        let near = || track.way().take_while(|(chunk, _)| chunk.start() < ahead);
        for (chunk, exit) in near() {
            let touched = chunk.pickups(exit).filter(|(_, pickup)| player.hits(motion, pickup));
            self.touched.extend(touched.map(|(number, _)| (chunk.handle(), number)));
        }
        let hazards = near().flat_map(|(chunk, exit)| chunk.hazards(exit).map(move |(by, it)| ((chunk, by), it)));
        if let Err((chunk, source)) = self.player.advance(motion, hazards) {
            self.is_crashed = true;
            match source {
                Source::Spawn(number) => scene.tell_of_prop(EventKind::Crashed, chunk, number),
                _ => scene.tell_of_chunk(EventKind::Crashed, chunk),
            }
        }
        if self.player.current_move() != Some(Move::Jump) {
            self.level += (self.player.position(motion, 0.0).y - self.level) * EASE;
        }
        self.touched.dedup();
        for (handle, number) in self.touched.drain(..) {
            track.chunk(handle).inspect(|&chunk| scene.tell_of_prop(EventKind::PickedUp, chunk, number));
            track.take(handle, number, |event| scene.hear(event));
        }
    }

    /// Up to a fork's start, the side of the track that the runner is on chooses its branch.
    fn steer(&self, motion: &Motion, track: &mut Track) {
        let ahead = track.next_fork().filter(|(fork, _)| self.player.distance(motion) < fork.start());
        let bearing = Bearing::of_side(motion.runner().lane_offset(self.player.lane()));
        if let Some(exit) = ahead.and_then(|(fork, _)| bearing.exit(fork)) {
            track.turn(exit).ok();
        }
    }
}
