//! Version 1 of a save, where it differs from the present one. Its fields that follow from others are not read.

use glam::DVec3;
use serde::Deserialize;

use super::{Chunk, Cursor, End, Filling, History, Next, Plan, Program, Routes, Step};

#[derive(Deserialize)]
pub(super) struct Run {
    planner: Planner,
    pools: Pools,
    is_running: bool,
    distance: i64,
    origin: DVec3,
    entering: u64,
    first_handle: u64,
}

#[derive(Deserialize)]
struct Planner {
    seed: u64,
    program: Program,
    difficulty_override: Option<f64>,
    choices: Vec<usize>,
    chosen: Option<usize>,
    nodes: Vec<Chunk>,
    placed: u64,
    forks_decided: usize,
    heads: Vec<Head>,
    space: Space,
}

#[derive(Deserialize)]
struct Head {
    cursor: Cursor,
    itinerary: Itinerary,
    history: History,
    escape: Escape,
    routes: Option<Routes>,
    is_waiting: bool,
}

#[derive(Deserialize)]
struct Itinerary {
    program: Program,
    queued: Option<Program>,
    next: Next,
}

#[derive(Deserialize)]
struct Escape {
    /// A position in the slots.
    first: Option<usize>,
    branches: u32,
}

#[derive(Deserialize)]
struct Space {
    slots: Vec<Option<Slot>>,
}

#[derive(Deserialize)]
struct Slot {
    body: Step,
    then: Option<usize>,
}

#[derive(Deserialize)]
struct Pools {
    chunks: Vec<Pool>,
    props: Vec<Pool>,
    /// By chunk and slot.
    fillings: Vec<Vec<Filling>>,
}

#[derive(Deserialize)]
struct Pool {
    idle: Vec<u32>,
}

impl Run {
    pub fn upgrade(self) -> Option<super::Run> {
        let Self { planner, mut pools, is_running, distance, origin, entering, first_handle } = self;
        let mut plan = planner.upgrade()?;
        for chunk in &mut plan.chunks {
            chunk.filling = std::mem::take(pools.fillings.get_mut(chunk.chunk.get())?.get_mut(chunk.slot as usize)?);
        }
        let [idle_chunks, idle_props] =
            [pools.chunks, pools.props].map(|pools| pools.into_iter().map(|pool| pool.idle).collect());
        Some(super::Run {
            is_running,
            distance,
            origin,
            entering,
            first_handle,
            plan,
            idle_chunks,
            idle_props,
            cleared_until: 0,
            progress: None,
        })
    }
}

impl Planner {
    fn upgrade(self) -> Option<Plan> {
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
            mut space,
        } = self;
        let mut programs = vec![program];
        let ends = heads.into_iter().map(|head| head.upgrade(&mut programs, &mut space)).collect::<Option<_>>()?;
        Some(Plan {
            seed,
            difficulty_override,
            choices,
            chosen,
            forks_decided,
            placed,
            steps: 0,
            log: Default::default(),
            start: None,
            programs,
            chunks: nodes,
            ends,
        })
    }
}

impl Head {
    fn upgrade(self, programs: &mut Vec<Program>, space: &mut Space) -> Option<End> {
        let Self { cursor, itinerary: Itinerary { program, queued, next }, history, escape, routes, is_waiting } = self;
        let mut list = |program| {
            programs.push(program);
            programs.len() - 1
        };
        let itinerary = super::Itinerary { program: list(program), queued: queued.map(list), joining: None, next };
        let (mut way_out, mut link) = (Vec::new(), escape.first);
        while let Some(position) = link {
            // Each slot is taken once, so a circle ends here.
            let Slot { body, then } = space.slots.get_mut(position)?.take()?;
            way_out.push(body);
            link = then;
        }
        Some(End {
            cursor,
            itinerary,
            history,
            way_out,
            promised_branches: escape.branches,
            routes,
            requested: Vec::new(),
            is_waiting,
        })
    }
}
