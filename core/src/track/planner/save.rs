//! Turns a planner into its saved form, and back. Restoring gives `None` for a save that no run can have made.

use std::sync::Arc;

use super::{Head, Planner};
use crate::limits::BRANCHES;
use crate::registry::{Distance, EntryIndex, Layout, Registry, SocketIndex, clamped};
use crate::track::branches::Branch;
use crate::track::chunk::{Node, Origin};
use crate::track::escape::{Cursor, Escape};
use crate::track::fill::{Mend, Site};
use crate::track::filling::Filling;
use crate::track::guarantee::roomy;
use crate::track::pacing::History;
use crate::track::program::{Itinerary, Next};
use crate::track::saved::{self, Routes, require};
use crate::track::space::{Body, Space};
use crate::track::turn::Turn;
use crate::track::{Pools, Program};

/// How far, in metres, a branch's routes may be from its end. No hazard reaches that far.
const ROUTES_LAG: f64 = 1e7;

/// Where a chunk may come next: on that branch, with that index and start.
type Opening = (Branch, u64, Distance);

impl Planner {
    pub fn save(&self, registry: &Registry, pools: &Pools) -> saved::Plan {
        let Self {
            seed,
            program,
            difficulty_override,
            choices,
            chosen,
            nodes,
            placed,
            forks_decided,
            heads,
            space,
            steps,
            log,
            cues: _,
            cued: _,
            open_fork: _,
            branches: _,
            spare_heads: _,
            scratch: _,
            sewn: _,
            last_level: _,
            drops: _,
            filler: _,
        } = self;
        let mut programs = vec![program.clone()];
        let ends = heads.iter().map(|head| head.save(space, &mut programs)).collect();
        saved::Plan {
            seed: *seed,
            difficulty_override: *difficulty_override,
            choices: choices.to_vec(),
            chosen: *chosen,
            forks_decided: *forks_decided,
            placed: *placed,
            steps: *steps,
            log: log.clone(),
            start: program.listing(registry),
            programs: programs.iter().map(|program| program.save()).collect(),
            chunks: nodes.iter().map(|node| save_node(node, pools)).collect(),
            ends,
        }
    }

    /// Also gives the props of each of its nodes.
    pub fn restore(registry: &Registry, plan: saved::Plan) -> Option<(Self, Vec<Filling>)> {
        let saved::Plan {
            seed,
            difficulty_override,
            choices,
            chosen,
            forks_decided,
            placed,
            steps,
            log,
            start: _,
            programs,
            chunks,
            ends,
        } = plan;
        let programs = programs.into_iter().map(|program| Program::restore(program).map(Arc::new));
        let programs: Vec<_> = programs.collect::<Option<_>>()?;
        require(forks_decided <= usize::MAX / 2)?;
        let mut planner = Self {
            program: programs.first()?.clone(),
            difficulty_override: clamped(difficulty_override),
            choices: choices.into(),
            chosen,
            forks_decided,
            placed: saved::count(placed)?,
            steps: saved::count(steps)?,
            log,
            heads: Vec::new(),
            ..Self::new(registry, seed)
        };
        let (mut openings, mut fillings) = (Vec::new(), Vec::new());
        for chunk in chunks {
            let node = restore_node(registry, seed, &chunk, &mut planner.space)?;
            fillings.push(Filling::restore(registry, &chunk, registry.laid(node.chunk, node.layout))?);
            planner.restore_link(registry, node, &mut openings)?;
        }
        require(ends.len() == openings.len().max(1))?;
        for (position, end) in ends.into_iter().enumerate() {
            let head = Head::restore(registry, seed, end, &programs, &mut planner.space)?;
            let Cursor { branch, index, start, .. } = head.cursor;
            require(openings.get(position).is_none_or(|&opening| opening == (branch, index, start)))?;
            require(!head.is_waiting || planner.open_fork.is_some())?;
            planner.heads.push(head);
        }
        Some((planner, fillings))
    }

    /// The least distance at which a branch has a chunk to place.
    pub fn next_start(&self) -> Option<Distance> {
        self.heads.iter().filter(|head| head.itinerary.next != Next::Nothing).map(|head| head.cursor.start).min()
    }

    /// Adds a node if it goes on from one of the openings, and puts its exits in that one's place.
    fn restore_link(&mut self, registry: &Registry, node: Node, openings: &mut Vec<Opening>) -> Option<()> {
        let own = (node.branch, node.index, node.start);
        match self.nodes.back() {
            Some(last) => require(last.ordinal < node.ordinal)?,
            None => openings.push(own),
        }
        let position = openings.iter().position(|&opening| opening == own).filter(|_| node.ordinal < self.placed)?;
        let exits = &registry.geometry(node.chunk).exits;
        let is_fork = exits.len() > 1 && node.entry().is_some();
        let open_exits = match node.exit.map(usize::from) {
            // Forks are decided in order.
            Some(exit) => require(!is_fork || self.open_fork.is_none()).and(Some(exit..exit + 1))?,
            None => {
                require(is_fork)?;
                self.open_fork.get_or_insert(node.index);
                self.branches.open(node.branch, exits.len(), node.end);
                0..exits.len()
            }
        };
        let behind = |exit: usize| {
            let branch = if is_fork { node.branch.behind(exit) } else { node.branch };
            (branch, node.index + 1, node.start + exits[exit].length)
        };
        openings.splice(position..=position, open_exits.map(behind));
        self.nodes.push_back(node);
        require(openings.len() <= registry.project().run.max_branches as usize)
    }
}

fn save_node(node: &Node, pools: &Pools) -> saved::Chunk {
    let Node {
        ordinal,
        index,
        branch,
        origin,
        chunk,
        theme,
        start,
        exit,
        difficulty,
        world_from_entry,
        reason,
        mend: Mend { redraws, removed },
        is_replacement,
        ends_level,
        level,
        slot,
        layout: _,
        end: _,
        body: _,
    } = *node;
    saved::Chunk {
        ordinal,
        index,
        branch: branch.0,
        origin: match origin {
            Origin::Entry(entry) => saved::Origin::Entry(entry),
            Origin::Column(column) => saved::Origin::Column(column),
        },
        chunk,
        theme,
        start: start.0,
        exit,
        difficulty,
        world_from_entry,
        reason,
        mend: saved::Mend { redraws, removed },
        is_replacement,
        ends_level,
        level,
        slot,
        filling: pools.filling(chunk, slot).save(),
    }
}

fn restore_node(registry: &Registry, seed: u64, saved: &saved::Chunk, space: &mut Space) -> Option<Node> {
    let saved::Chunk {
        ordinal, chunk, theme, exit, difficulty, reason, is_replacement, ends_level, level, slot, ..
    } = *saved;
    require(theme.is_none_or(|theme| theme.get() < registry.project().themes.len()))?;
    require(chunk.get() < registry.project().chunks.len() && (0.0..=10.0).contains(&difficulty))?;
    let geometry = registry.geometry(chunk);
    let length = match exit {
        Some(exit) => geometry.exits.get(usize::from(exit))?.length,
        None => geometry.shortest,
    };
    let (index, branch, start) = (saved::count(saved.index)?, Branch(saved.branch), saved::distance(saved.start)?);
    let world_from_entry = saved::pose(saved.world_from_entry)?;
    let at = Cursor { world_from_entry, start, index, branch, ..Cursor::ORIGIN };
    let mend = Mend { redraws: saved.mend.redraws, removed: saved.mend.removed };
    let (origin, layout, body) = match saved.origin {
        saved::Origin::Entry(entry) => {
            require(is_known(registry, entry) && registry.rule(entry).chunk == chunk)?;
            (
                Origin::Entry(entry),
                Site { seed, branch, index, mend }.layout(registry, entry),
                at.body(registry, entry, ordinal),
            )
        }
        saved::Origin::Column(column) => {
            (Origin::Column(column), Layout::default(), at.body_of(registry, chunk, ordinal))
        }
    };
    Some(Node {
        ordinal,
        index,
        branch,
        origin,
        chunk,
        layout,
        theme,
        start,
        end: start + length,
        exit,
        difficulty,
        world_from_entry,
        reason,
        mend,
        is_replacement,
        ends_level,
        level,
        body: registry.can_cross.then(|| space.insert(body)),
        slot,
    })
}

impl Head {
    fn save(&self, space: &Space, programs: &mut Vec<Arc<Program>>) -> saved::End {
        let Self { cursor, itinerary, history, escape: Escape { first, branches }, routes, requested, is_waiting } =
            self;
        // Only a way out has lines.
        let Cursor { world_from_entry, socket, start, index, branch, turn, lines: _ } = *cursor;
        let way_out = std::iter::successors(*first, |&body| space.then(body));
        saved::End {
            cursor: saved::Cursor {
                world_from_entry,
                socket: socket.0,
                start: start.0,
                index,
                branch: branch.0,
                turn: (turn.until != Distance::NEVER).then_some((turn.number, turn.until.0)),
            },
            itinerary: itinerary.save(programs),
            history: history.save(),
            way_out: way_out.map(|body| save_step(space.body(body))).collect(),
            promised_branches: *branches,
            routes: routes.as_ref().map(Routes::of),
            requested: requested.iter().copied().collect(),
            is_waiting: *is_waiting,
        }
    }

    fn restore(
        registry: &Registry,
        seed: u64,
        end: saved::End,
        programs: &[Arc<Program>],
        space: &mut Space,
    ) -> Option<Self> {
        let saved::End { cursor, itinerary, history, way_out, promised_branches, routes, requested, is_waiting } = end;
        require(requested.iter().all(|&entry| is_known(registry, entry)))?;
        let cursor = Cursor {
            world_from_entry: saved::pose(cursor.world_from_entry)?,
            socket: registry.rules.sockets().find(|&socket| socket == SocketIndex(cursor.socket))?,
            start: saved::distance(cursor.start)?,
            index: saved::count(cursor.index)?,
            branch: Branch(cursor.branch),
            turn: match cursor.turn {
                Some((number, until)) => Turn { seed, number: saved::count(number)?, until: saved::distance(until)? },
                None => Turn { seed, ..Turn::FIRST },
            },
            lines: [0; 2],
        };
        require(promised_branches <= BRANCHES && routes.is_some() == registry.guarantee().is_some())?;
        let routes = match routes {
            Some(routes) => Some(roomy(registry, &routes.restore(registry)?)),
            None => None,
        };
        // Without entries there is nothing to prove, and the routes stay where they began.
        let lag = routes.as_ref().map_or(0.0, |routes| cursor.start.metres() - routes.distance(registry.motion()));
        require(lag.abs() <= ROUTES_LAG || registry.rules.entries.is_empty())?;
        let mut first = None;
        for step in way_out.into_iter().rev() {
            let body = space.insert(restore_step(registry, step)?);
            space.chain(body, first.replace(body));
        }
        Some(Self {
            cursor,
            itinerary: Itinerary::restore(itinerary, programs)?,
            history: History::restore(&registry.rules, history)?,
            escape: Escape { first, branches: promised_branches },
            routes,
            requested: requested.into(),
            is_waiting,
        })
    }
}

fn save_step(body: &Body) -> saved::Step {
    let Body { entry, world_from_chunk, branch, index, lines, appears, leaves, chunk: _, bounds: _ } = *body;
    saved::Step { entry, world_from_chunk, branch: branch.0, index, lines, appears: appears.0, leaves: leaves.0 }
}

fn restore_step(registry: &Registry, step: saved::Step) -> Option<Body> {
    let saved::Step { entry, world_from_chunk, branch, index, lines, appears, leaves } = step;
    let chunk = registry.rule(entry.filter(|&entry| is_known(registry, entry))?).chunk;
    Some(Body {
        chunk,
        entry,
        world_from_chunk: saved::pose(world_from_chunk)?,
        bounds: registry.geometry(chunk).footprint.bounds.transformed(world_from_chunk.to_affine()),
        branch: Branch(branch),
        index: saved::count(index)?,
        lines,
        appears: Distance(appears),
        leaves: Distance(leaves),
    })
}

fn is_known(registry: &Registry, entry: EntryIndex) -> bool {
    entry.get() < registry.rules.entries.len()
}
