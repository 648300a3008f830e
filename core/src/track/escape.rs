//! Looks ahead for a way out: chunks that could follow until all the present track is gone.
//!
//! A way out is never spawned. It proves that a pick leads into no pocket, it keeps other
//! branches from closing that pocket, and it is what the track follows if no draw works.

use glam::DVec3;

use super::branches::{Branch, Branches};
use super::space::{Body, BodyId, Space};
use super::turn::Turn;
use crate::math::Pose;
use crate::registry::{ChunkIndex, Distance, EntryIndex, Registry, SocketIndex};

/// The longest way out, in chunks.
pub(super) const DEPTH: usize = 512;
/// A way out that keeps having to swerve still counts once it is so many times the wanted length.
pub(super) const STRETCH: i64 = 3;
/// What testing a footprint costs, where looking at an entry costs 1.
const PLACING_COST: u64 = 24;

/// Where the next chunk of a branch would start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    pub world_from_entry: Pose,
    pub socket: SocketIndex,
    pub start: Distance,
    pub index: u64,
    pub branch: Branch,
    /// That of the chunk before.
    pub turn: Turn,
    /// Of the chunk before, and of the next: see [`Body::lines`].
    pub lines: [u8; 2],
}

impl Cursor {
    pub const ORIGIN: Self = Self {
        world_from_entry: Pose::IDENTITY,
        socket: SocketIndex::START,
        start: Distance::ZERO,
        index: 0,
        branch: Branch(0),
        turn: Turn::FIRST,
        lines: [0; 2],
    };

    /// The cursor at an exit of the entry that is placed here.
    #[inline]
    pub fn through(&self, registry: &Registry, entry: EntryIndex, exit: usize) -> Self {
        let rule = registry.rule(entry);
        Self {
            turn: self.turn_with(registry, Some(entry)),
            ..self.past(registry, rule.chunk, exit, rule.exit_sockets[exit])
        }
    }

    /// The cursor at an exit, with that socket, of the chunk that is placed here.
    #[inline]
    pub fn past(&self, registry: &Registry, chunk: ChunkIndex, exit: usize, socket: SocketIndex) -> Self {
        let way = &registry.geometry(chunk).exits[exit];
        Self {
            world_from_entry: way.placed(self.world_from_entry),
            socket,
            start: self.start + way.length,
            index: self.index + 1,
            lines: [self.lines[1]; 2],
            branch: self.branch,
            turn: self.turn,
        }
    }

    /// [`through`](Self::through), on a branch of its own if the entry is a fork.
    #[inline]
    pub fn branching_through(&self, registry: &Registry, entry: EntryIndex, exit: usize) -> Self {
        let branch = if registry.rule(entry).added_branches() > 0 { self.branch.behind(exit) } else { self.branch };
        Self { branch, ..self.through(registry, entry, exit) }
    }

    /// The distance before which the same entries may be placed as here, at the same socket.
    fn alike_until(&self, registry: &Registry) -> Distance {
        let is_free =
            self.index >= registry.rules.opening.len().max(1) as u64 && registry.project().run.heights.is_none();
        if is_free { registry.schedule.alike_until(self.start).min(self.turn.until) } else { self.start }
    }

    /// Whether each exit of the entry, placed here, lies within the run's heights.
    #[inline]
    pub fn keeps_heights(&self, registry: &Registry, entry: EntryIndex) -> bool {
        registry.project().run.heights.is_none_or(|(lowest, highest)| {
            let mut exits = registry.geometry(registry.rule(entry).chunk).exits.iter();
            exits.all(|exit| (lowest - 1e-6..=highest + 1e-6).contains(&exit.placed(self.world_from_entry).position.y))
        })
    }

    /// The room that the entry takes here, as the run's chunk number `ordinal`.
    #[inline]
    pub fn body(&self, registry: &Registry, entry: EntryIndex, ordinal: u64) -> Body {
        Body { entry: Some(entry), ..self.body_of(registry, registry.rule(entry).chunk, ordinal) }
    }

    #[inline]
    pub fn body_of(&self, registry: &Registry, chunk: ChunkIndex, ordinal: u64) -> Body {
        let geometry = registry.geometry(chunk);
        let world_from_chunk = self.world_from_entry * geometry.entry_from_chunk;
        let is_initial = ordinal < registry.project().run.initial_chunks.into();
        Body {
            chunk,
            entry: None,
            world_from_chunk,
            bounds: geometry.footprint.bounds.transformed(world_from_chunk.to_affine()),
            branch: self.branch,
            index: self.index,
            lines: self.lines,
            appears: if is_initial { Distance::ZERO } else { self.start - registry.spawn_distance },
            leaves: self.start + geometry.longest + registry.despawn_distance,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Escape {
    pub first: Option<BodyId>,
    /// The branches that its first fork would add.
    pub branches: u32,
}

/// Why no way out was found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NoEscape {
    /// Every way was tried.
    Exhausted,
    GaveUp,
}

/// Two chunks that would overlap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clash {
    pub chunks: [ChunkIndex; 2],
    pub first_from_second: Pose,
}

/// What one search may do.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub difficulty_override: Option<f64>,
    /// The ordinal of the first chunk on the way.
    pub ordinal: u64,
    pub spare_branches: u32,
    /// Whether a fork may be taken also where something else could follow.
    pub takes_any_fork: bool,
    /// How far it must go on without swerving, which shows that it has not boxed itself in.
    pub length: Distance,
    /// How many footprints may be tested, besides four for each chunk of the longest way so far.
    pub patience: u64,
}

/// Orders the moves from one place: no fork before a fork, then the one that best keeps the heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    leads_to_fork: bool,
    deviation: i64,
    chunk: ChunkIndex,
    exit: usize,
}

#[derive(Clone, Debug)]
struct Step {
    from: Cursor,
    rank: Rank,
    body: BodyId,
    /// Where the way last took another move than its best.
    swerved: Distance,
}

/// One straight move, which stays the best while the way repeats it.
#[derive(Clone, Copy)]
struct Line {
    way: (Rank, EntryIndex),
    until: Distance,
    /// Whether nothing is near it as far as the goal. That is found out at its second chunk.
    is_clear: Option<bool>,
}

/// A depth-first search, with the memory that it reuses.
#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    steps: Vec<Step>,
    /// The work left to all searches for one pick.
    pub fuel: u64,
    /// The first clash since this was cleared.
    pub clash: Option<Clash>,
}

impl Search {
    pub fn reserve(&mut self, depth: usize) {
        self.steps.reserve(depth);
    }

    /// Inserts the body, or else returns the chunk of one that it clashes with.
    #[inline]
    pub fn occupy(
        &mut self,
        registry: &Registry,
        space: &mut Space,
        branches: &Branches,
        body: Body,
    ) -> Result<BodyId, ChunkIndex> {
        let Some(other) = space.clash(&body, registry, branches) else { return Ok(space.insert(body)) };
        self.clash.get_or_insert_with(|| Clash {
            chunks: [body.chunk, other.chunk],
            first_from_second: body.world_from_chunk.inverse() * other.world_from_chunk,
        });
        Err(other.chunk)
    }

    /// Finds a way out and leaves its bodies in `space`.
    ///
    /// A fork on it is of no use unless its other exits lead out too, so those of the first are
    /// searched as well, and join the chain behind it.
    pub fn find(
        &mut self,
        registry: &Registry,
        space: &mut Space,
        branches: &Branches,
        origin: Cursor,
        terms: Terms,
    ) -> Result<Escape, NoEscape> {
        self.find_line(registry, space, branches, origin, terms)?;
        let fork = self.steps.iter().find(|step| registry.geometry(step.rank.chunk).is_fork()).cloned();
        let mut escape = Escape { first: self.chain(space, None), branches: 0 };
        let Some(Step { from, rank, body, .. }) = fork else { return Ok(escape) };
        let Some(entry) = space.body(body).entry else { return Ok(escape) };
        escape.branches = registry.rule(entry).added_branches();
        for exit in (0..=escape.branches as usize).filter(|&exit| exit != rank.exit) {
            let origin = Cursor { lines: [0, exit as u8 + 1], ..from.through(registry, entry, exit) };
            if self.find_line(registry, space, branches, origin, terms).is_err() {
                space.remove_chain(escape.first);
                return Err(NoEscape::GaveUp);
            }
            let rest = space.then(body);
            let behind = self.chain(space, rest);
            space.chain(body, behind);
        }
        Ok(escape)
    }

    /// Leaves one line of chunks in `steps`.
    fn find_line(
        &mut self,
        registry: &Registry,
        space: &mut Space,
        branches: &Branches,
        origin: Cursor,
        terms: Terms,
    ) -> Result<(), NoEscape> {
        let heading = origin.world_from_entry.forward();
        // Between two heights, only a level track can go straight on for ever.
        let heading = registry.project().run.heights.map_or(heading, |_| heading.with_y(0.0).normalize_or(DVec3::Z));
        let initial = u64::from(registry.project().run.initial_chunks);
        let (mut from, mut tried, mut tests, mut deepest) = (origin, None, 0, 0);
        let mut line = None::<Line>;
        loop {
            let depth = self.steps.len() as u64;
            let swerved = self.steps.last().map_or(origin.start, |step| step.swerved);
            let goal = (swerved + terms.length).min(origin.start + Distance(terms.length.0 * STRETCH));
            if (from.start >= goal && terms.ordinal + depth >= initial) || depth >= DEPTH as u64 {
                return Ok(());
            }
            (tests, deepest) = (tests + 1, deepest.max(depth));
            let cost = PLACING_COST + registry.rules.followers(from.socket).len() as u64;
            if tests > terms.patience + 4 * deepest || self.fuel < cost {
                self.steps.drain(..).rev().for_each(|step| _ = space.remove(step.body));
                return Err(NoEscape::GaveUp);
            }
            self.fuel -= cost;
            let same = line.take().filter(|line| from.start < line.until);
            if let Some((rank, entry)) =
                same.map(|line| line.way).or_else(|| next_move(registry, &from, heading, tried, terms))
            {
                let is_best = tried.replace(rank).is_none();
                let (swerved, body) =
                    (if is_best { swerved } else { from.start }, from.body(registry, entry, terms.ordinal + depth));
                let exit = &registry.geometry(rank.chunk).exits[rank.exit];
                let is_clear = same.is_some_and(|line| {
                    let steps = (goal - from.start).0 / exit.length.0.max(1);
                    let step = || from.world_from_entry.rotation * exit.entry_from_exit.position;
                    from.start < goal && line.is_clear.unwrap_or_else(|| space.is_clear(&body, step(), steps))
                });
                if let Ok(body) =
                    if is_clear { Ok(space.insert(body)) } else { self.occupy(registry, space, branches, body) }
                {
                    self.steps.push(Step { from, rank, body, swerved });
                    if let Some(same) = same {
                        line = Some(Line { is_clear: Some(is_clear), ..same });
                    } else if is_best && !exit.turns && registry.rule(entry).exit_sockets[rank.exit] == from.socket {
                        line = Some(Line { way: (rank, entry), until: from.alike_until(registry), is_clear: None });
                    }
                    (from, tried) = (from.through(registry, entry, rank.exit), None);
                }
            } else {
                let step = self.steps.pop().ok_or(NoEscape::Exhausted)?;
                space.remove(step.body);
                (from, tried) = (step.from, Some(step.rank));
            }
        }
    }

    /// Links the steps in front of `rest`, and returns the first.
    fn chain(&mut self, space: &mut Space, mut rest: Option<BodyId>) -> Option<BodyId> {
        self.steps.drain(..).rev().for_each(|step| space.chain(step.body, rest.replace(step.body)));
        rest
    }
}

/// The best move from there that ranks after the one last tried.
fn next_move(
    registry: &Registry,
    from: &Cursor,
    heading: DVec3,
    tried: Option<Rank>,
    terms: Terms,
) -> Option<(Rank, EntryIndex)> {
    let conditions = from.conditions(registry, terms.difficulty_override);
    let scripted = from.scripted(registry);
    let heading = from.world_from_entry.rotation.conjugate() * heading;
    let may_follow = |entry: EntryIndex| {
        let rule = registry.rule(entry);
        let may_be_drawn = || registry.weight(entry, &conditions) > 0.0 || (from.index == 0 && rule.safe);
        scripted.map_or_else(may_be_drawn, |only| only == entry)
            && rule.added_branches() <= terms.spare_branches
            && from.keeps_heights(registry, entry)
    };
    let mut best = None::<(Rank, EntryIndex)>;
    for alike in registry.headings.from(from.socket) {
        let (leads_to_fork, deviation) = (alike.leads_to_fork, ((1.0005 - alike.forward.dot(heading)) * 1e3) as i64);
        let ranked = |&(chunk, exit, entry): &_| (Rank { leads_to_fork, deviation, chunk, exit }, entry);
        let first = tried.map_or(0, |tried| alike.ways.partition_point(|way| ranked(way).0 <= tried));
        let mut better =
            alike.ways[first..].iter().map(ranked).take_while(move |way| best.is_none_or(|best| way.0 < best.0));
        best = better.find(|&(_, entry)| may_follow(entry)).or(best);
    }
    let followers = registry.rules.followers(from.socket);
    let is_fork_needed = || followers.iter().all(|&entry| registry.rule(entry).leads_to_fork || !may_follow(entry));
    best.filter(|(rank, _)| !rank.leads_to_fork || terms.takes_any_fork || is_fork_needed())
}
