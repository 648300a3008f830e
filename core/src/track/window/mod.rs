//! Spawns what the planner places, and tells the game.

mod progress;
mod save;
mod steering;

use std::sync::Arc;

use glam::DVec3;

pub use self::steering::Refusal;
use super::chunk::Node;
use super::fill::Filler;
use super::filling::Filling;
use super::planner::{Due, Planner};
use super::saved::Progress;
use super::script::Change;
use super::{Handle, LiveChunk, Pools, Program, Spawn, TrackError};
use crate::limits::DISTANCE;
use crate::math::Pose;
use crate::project::{Kind, LevelId, Look};
use crate::registry::{Distance, Registry, ThemeIndex};

/// The metres before a theme's first chunk over which its look comes in.
const BLEND: f64 = 60.0;

/// What happened to the world. Events come in the order of the player's distance.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A chunk and its props have appeared.
    Spawned(LiveChunk<'a>),
    /// A chunk and its props have gone back to their pools.
    Despawned(LiveChunk<'a>),
    /// The origin has moved towards the player.
    #[non_exhaustive]
    OriginShifted {
        /// The new origin, in unshifted world coordinates.
        origin: DVec3,
        /// What to subtract from the position of everything in the world.
        by: DVec3,
    },
    /// The choice at a fork has taken effect. The other branches have just despawned.
    #[non_exhaustive]
    ForkTaken {
        /// The fork.
        fork: LiveChunk<'a>,
        /// The exit taken.
        exit: usize,
    },
    /// A prop has been [taken](Track::take) or [cleared](Track::clear_ahead) away.
    #[non_exhaustive]
    Taken {
        /// Its chunk.
        chunk: LiveChunk<'a>,
        /// Its position in [`LiveChunk::spawns`].
        position: usize,
    },
    /// The player has come onto a chunk. This and the next three come only after [`Track::report_progress`].
    Entered(LiveChunk<'a>),
    /// That chunk is the first of a band.
    #[non_exhaustive]
    BandEntered {
        /// The band's name.
        name: &'a str,
    },
    /// That chunk is the first of a theme.
    #[non_exhaustive]
    ThemeEntered {
        /// The theme.
        theme: ThemeIndex,
    },
    /// The player has reached the end of a level.
    #[non_exhaustive]
    LevelEnded {
        /// The level's position in its program.
        level: usize,
        /// Its name, if it is one of the registry's.
        name: Option<&'a LevelId>,
    },
}

/// An endless run, or levels. It depends on the registry, the seed, the program and the choices at forks, and on nothing else.
///
/// It allocates only when a pool reaches a new peak. A clone is a checkpoint that goes on alike.
#[derive(Clone, Debug)]
pub struct Track {
    registry: Arc<Registry>,
    planner: Planner,
    pools: Pools,
    filler: Filler,
    is_running: bool,
    distance: Distance,
    origin: DVec3,
    /// The index of the next chunk that the player enters.
    entering: u64,
    first_handle: u64,
    /// Chunks that start before this have no hazards.
    cleared_until: Distance,
    progress: Option<Progress>,
}

impl Track {
    /// An empty, stopped track at distance 0.
    pub fn new(registry: Arc<Registry>, seed: u64) -> Self {
        Self {
            planner: Planner::new(&registry, seed),
            pools: Pools::new(&registry),
            filler: Filler::default(),
            is_running: false,
            distance: Distance::ZERO,
            origin: DVec3::ZERO,
            entering: 0,
            first_handle: 0,
            cleared_until: Distance::ZERO,
            progress: None,
            registry,
        }
    }

    /// Starts, or goes on after [`stop`](Self::stop), and fills the window.
    pub fn start(&mut self, mut on_event: impl FnMut(Event<'_>)) -> Result<(), TrackError> {
        self.is_running = true;
        self.run_to(self.distance, &mut on_event)
    }

    /// Makes [`advance_to`](Self::advance_to) do nothing until the next start. The world stays.
    pub fn stop(&mut self) {
        self.is_running = false;
    }

    /// Whether it has been started, and not stopped or reset since.
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// Despawns everything and stops, at the start. The pools, the program, the override and the list of choices stay.
    pub fn reset(&mut self, mut on_event: impl FnMut(Event<'_>)) {
        while let Some(&node) = self.planner.nodes.front() {
            self.despawn_oldest(&node, &mut on_event);
        }
        if self.origin != DVec3::ZERO {
            self.shift_origin(DVec3::ZERO, &mut on_event);
        }
        self.first_handle += self.planner.placed;
        (self.cleared_until, self.progress) = (Distance::ZERO, self.progress.map(|_| Progress::default()));
        (self.is_running, self.distance, self.entering) = (false, self.planner.rewind(&self.registry), 0);
    }

    /// [`reset`](Self::reset), to the start of other levels or of the endless run. Nothing is rebuilt.
    pub fn load(&mut self, program: Program, on_event: impl FnMut(Event<'_>)) {
        self.planner.program = Arc::new(program);
        self.reset(on_event);
    }

    /// Goes on with that program from where the chunks that have spawned end, on every branch, whatever the socket
    /// there. [`join`](Self::join) waits for one that fits.
    pub fn switch_to(&mut self, program: Program) {
        self.planner.change(&self.registry, Change::Switch, program);
    }

    /// Goes on with that program after this pass through the present levels, in place of their own
    /// ending and of any program queued before. With no level under way it is [`switch_to`](Self::switch_to).
    pub fn queue(&mut self, program: Program) {
        self.planner.change(&self.registry, Change::Queue, program);
    }

    /// The distance at which the track ends, once the last chunk of its levels has spawned.
    pub fn end(&self) -> Option<f64> {
        self.planner.end().map(Distance::metres)
    }

    /// [`reset`](Self::reset), to the start of another seed's run.
    pub fn reseed(&mut self, seed: u64, on_event: impl FnMut(Event<'_>)) {
        self.reset(on_event);
        self.planner.seed = seed;
        self.planner.rewind(&self.registry);
    }

    /// Moves the player forward to that distance from the start. A step back does nothing.
    ///
    /// After an error the player stands where it arose, and the same call tries again.
    pub fn advance_to(&mut self, distance: f64, mut on_event: impl FnMut(Event<'_>)) -> Result<(), TrackError> {
        if distance.is_nan() || distance > DISTANCE {
            return Err(TrackError::TooFar);
        }
        if !self.is_running {
            return Ok(());
        }
        self.run_to(Distance::from_metres(distance).max(self.distance), &mut on_event)
    }

    /// Uses this difficulty, clamped to 0–10, for chunks that spawn from now on. `None`: the bands'.
    /// Where no entry allows it, the nearest difficulty that one does is used.
    pub fn set_difficulty_override(&mut self, difficulty: Option<f64>) {
        self.planner.set_override(difficulty);
    }

    /// The difficulty that replaces the bands', if one does.
    pub fn difficulty_override(&self) -> Option<f64> {
        self.planner.difficulty_override
    }

    /// Takes that exit at the next fork. The choice can be changed until the player reaches the
    /// [`end`](LiveChunk::end) of the fork. [`turn`](Self::turn) is stricter, and suits a player's keys.
    pub fn choose(&mut self, exit: usize) -> Result<(), TrackError> {
        if let Some(fork) = self.planner.open_fork() {
            self.planner.checked_exit(&self.registry, fork, exit)?;
        }
        self.planner.chosen = Some(exit);
        Ok(())
    }

    /// Takes these exits at the run's first forks, unless [`choose`](Self::choose) says otherwise.
    pub fn set_choices(&mut self, exits: &[usize]) {
        self.planner.choices = exits.into();
    }

    /// The nearest fork whose choice has not taken effect, and the exit that would be taken now.
    pub fn next_fork(&self) -> Option<(LiveChunk<'_>, usize)> {
        self.planner.open_fork().and_then(|_| self.way().find(|(chunk, _)| chunk.exit().is_none()))
    }

    /// The registry that it runs.
    pub fn registry(&self) -> &Arc<Registry> {
        &self.registry
    }

    /// The seed of this run.
    pub fn seed(&self) -> u64 {
        self.planner.seed
    }

    /// How far along the path the player is.
    pub fn distance(&self) -> f64 {
        self.distance.metres()
    }

    /// The unshifted world position that the game's origin stands for.
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    /// The chunks that are alive, on all branches, oldest first.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = LiveChunk<'_>> + DoubleEndedIterator + Clone {
        self.planner.nodes.iter().map(|node| self.view(node))
    }

    /// The chunk with that handle, if it is alive.
    pub fn chunk(&self, handle: Handle) -> Option<LiveChunk<'_>> {
        let ordinal = handle.0.checked_sub(self.first_handle)?;
        let position = self.planner.nodes.binary_search_by_key(&ordinal, |node| node.ordinal).ok()?;
        Some(self.view(&self.planner.nodes[position]))
    }

    /// The live chunks on the way that the player will go unless a choice changes, each with its exit.
    pub fn way(&self) -> impl Iterator<Item = (LiveChunk<'_>, usize)> {
        self.planner.way(&self.registry).map(|(node, exit)| (self.view(node), exit))
    }

    /// The path's frame at that distance along [`way`](Self::way), in unshifted world coordinates.
    /// Before and beyond the live chunks the path goes straight on.
    pub fn pose_at(&self, distance: f64) -> Pose {
        let mut way = self.way();
        let first = way.next();
        let Some((chunk, exit)) = way.take_while(|(chunk, _)| chunk.start() <= distance).last().or(first) else {
            return Pose { position: DVec3::Z * distance, ..Pose::IDENTITY };
        };
        let line = &self.registry.geometry(chunk.chunk()).exits[exit].line;
        chunk.world_from_chunk() * line.pose_at(distance - chunk.start())
    }

    /// [`pose_at`](Self::pose_at) relative to the origin as it is now, like [`LiveChunk::scene_from_chunk`].
    pub fn scene_pose_at(&self, distance: f64) -> Pose {
        let Pose { position, rotation } = self.pose_at(distance);
        Pose::new(position - self.origin, rotation)
    }

    /// The sky, sun and fog at that distance along [`way`](Self::way): its theme's, which blend into the next
    /// one's over the last 60 m.
    pub fn look_at(&self, distance: f64) -> Look {
        let mut ahead = self.way().map(|(chunk, _)| chunk).skip_while(|chunk| chunk.end() <= distance);
        let here = ahead.next().or_else(|| self.chunks().next_back());
        let theme = here.and_then(LiveChunk::theme);
        let (look, over) = (self.registry.look_in(theme), BLEND.min(self.registry.project().run.spawn_distance));
        match ahead.take_while(|chunk| chunk.start() < distance + over).find(|chunk| chunk.theme() != theme) {
            Some(next) => look.blended(self.registry.look_in(next.theme()), 1.0 - (next.start() - distance) / over),
            None => look.clone(),
        }
    }

    /// Where a prop is in its chunk's space while the player is at that distance. `None` while it has
    /// blinked away. One that drives follows the path, into the chunks before and after its own too.
    pub fn prop_pose(&self, chunk: LiveChunk<'_>, spawn: &Spawn, distance: f64) -> Option<Pose> {
        let Some((line, mover)) = chunk.mover(spawn) else { return Some(spawn.chunk_from_prop) };
        let offset = mover.offset(self.registry.motion(), distance)?;
        let (rest, along) = (mover.at - chunk.start(), mover.at - chunk.start() + offset.z);
        let is_on_way = || self.way().any(|(other, _)| other.handle() == chunk.handle());
        let frame = match (0.0..=line.length()).contains(&along) || !is_on_way() {
            true => line.pose_at(along),
            false => chunk.world_from_chunk().inverse() * self.pose_at(chunk.start() + along),
        };
        Some(spawn.chunk_from_prop.carried(line.pose_at(rest), frame, offset))
    }

    /// The pools, with their counts.
    pub fn pools(&self) -> &Pools {
        &self.pools
    }

    #[inline]
    fn view<'a>(&'a self, node: &'a Node) -> LiveChunk<'a> {
        let filling = self.pools.filling(node.chunk, node.slot);
        LiveChunk {
            registry: &self.registry,
            seed: self.planner.seed,
            node,
            filling,
            first_handle: self.first_handle,
            origin: self.origin,
        }
    }

    fn run_to(&mut self, player: Distance, on_event: &mut impl FnMut(Event<'_>)) -> Result<(), TrackError> {
        loop {
            let (when, due) = self.planner.next_due(&self.registry);
            while let Some(&entered) = self.planner.certain(self.entering)
                && entered.start <= player
                && entered.start < when
            {
                let (start, limit) = (entered.world_from_entry.position, self.registry.project().run.origin_shift);
                self.entering += 1;
                self.report_level_end(entered.start, on_event);
                if start.distance_squared(self.origin) > limit * limit {
                    self.shift_origin(start, on_event);
                }
                self.report_entered(&entered, on_event);
            }
            self.report_level_end(when.min(player), on_event);
            self.distance = self.distance.max(when.min(player));
            match due {
                _ if when > player => return Ok(()),
                Due::Place(head) => self.spawn(head, on_event)?,
                Due::Retire => self.despawn_oldest(&{ self.planner.nodes[0] }, on_event),
                Due::Decide => self.take_fork(on_event)?,
            }
        }
    }

    #[inline]
    fn spawn(&mut self, head: usize, on_event: &mut impl FnMut(Event<'_>)) -> Result<(), TrackError> {
        let Self { registry, planner, pools, filler, .. } = self;
        if !planner.place(registry, head)? {
            return Ok(());
        }
        let (last, instances) = (planner.nodes.len() - 1, pools.instances());
        let node = &planner.nodes[last];
        let (chunk, fill) = (node.chunk, |out: &mut Filling| planner.fill(registry, node, &Kind::ALL, filler, out));
        planner.nodes[last].slot = pools.take(chunk, || Filling::with_room(registry, chunk), fill);
        if planner.nodes[last].start < self.cleared_until {
            pools.filling_mut(chunk, planner.nodes[last].slot).clear_hazards(registry, |_, _| {});
        }
        if pools.instances() > instances {
            filler.reserve(registry.most_points(chunk));
            planner.reserve(registry, pools.instances());
        }
        on_event(Event::Spawned(self.view(&self.planner.nodes[last])));
        Ok(())
    }

    #[inline]
    fn despawn_oldest(&mut self, oldest: &Node, on_event: &mut impl FnMut(Event<'_>)) {
        on_event(Event::Despawned(self.view(oldest)));
        self.pools.give_back(oldest.chunk, oldest.slot);
        self.planner.retire(&self.registry);
    }

    fn take_fork(&mut self, on_event: &mut impl FnMut(Event<'_>)) -> Result<(), TrackError> {
        let &mut Self { ref registry, ref mut planner, ref mut pools, first_handle, origin, .. } = self;
        let seed = planner.seed;
        let index = planner.decide(registry, |node| {
            let filling = pools.filling(node.chunk, node.slot);
            on_event(Event::Despawned(LiveChunk { registry, seed, node, filling, first_handle, origin }));
            pools.give_back(node.chunk, node.slot);
        })?;
        let fork = *planner.certain(index).expect("a fork outlives its choice");
        let exit = fork.exit.unwrap_or_default().into();
        planner.log.note_fork(exit, exit == planner.seeds_exit(&fork, registry.geometry(fork.chunk).exits.len()));
        on_event(Event::ForkTaken { fork: self.view(&fork), exit });
        Ok(())
    }

    fn shift_origin(&mut self, origin: DVec3, on_event: &mut impl FnMut(Event<'_>)) {
        let by = origin - std::mem::replace(&mut self.origin, origin);
        on_event(Event::OriginShifted { origin, by });
    }
}
