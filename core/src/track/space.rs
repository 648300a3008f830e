//! The room taken by placed chunks and by planned ways out, in a hashed grid seen from above.

use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles};

use super::branches::{Branch, Branches};
use crate::math::{Bounds, Pose};
use crate::registry::{ChunkIndex, Distance, EntryIndex, Registry, TOLERANCE, boxes_overlap};

/// A line whose box covers more cells is tested a chunk at a time.
const MOST_CELLS: f64 = 200.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BodyId(u32);

/// A chunk's footprint, somewhere and for some time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    pub chunk: ChunkIndex,
    /// `None` for a column of a level.
    pub entry: Option<EntryIndex>,
    pub world_from_chunk: Pose,
    pub bounds: Bounds,
    pub branch: Branch,
    pub index: u64,
    /// The line of the chunk before it, and its own. Only a way out has lines other than 0: one for
    /// each further exit of its fork.
    pub lines: [u8; 2],
    /// The player's distance when it spawns, at the earliest.
    pub appears: Distance,
    /// The player's distance when it despawns, at the latest.
    pub leaves: Distance,
}

impl Body {
    fn follows(&self, other: &Self) -> bool {
        self.index == other.index + 1 && self.lines[0] == other.lines[1]
    }
}

#[derive(Clone, Debug)]
struct Slot {
    body: Body,
    /// The hash of its cell.
    cell: u32,
    state: State,
    /// The next in its bucket, or the next free slot.
    next: Option<BodyId>,
    /// The next chunk of the way out that it belongs to.
    then: Option<BodyId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Free,
    Present,
    Ignored,
}

#[derive(Clone, Debug)]
pub(super) struct Space {
    /// Cells a metre. One is wider than any footprint, so that a body can only meet those of the nine around it.
    per_metre: f64,
    /// The farthest that a body in it has ever reached from its centre.
    reach: DVec2,
    slots: Vec<Slot>,
    free: Option<BodyId>,
    buckets: Vec<Option<BodyId>>,
}

impl Space {
    pub fn new(registry: &Registry) -> Self {
        Self {
            per_metre: 1.0 / (registry.track_extremes.widest + 0.1),
            reach: DVec2::ZERO,
            slots: Vec::new(),
            free: None,
            buckets: vec![None],
        }
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        self.free = None;
        self.buckets.fill(None);
    }

    /// Makes room for that many bodies in all.
    pub fn reserve(&mut self, bodies: usize) {
        self.slots.reserve(bodies.saturating_sub(self.slots.len()));
        if self.buckets.len() < bodies {
            self.buckets = vec![None; bodies.next_power_of_two()];
            for id in (0..self.slots.len() as u32).map(BodyId) {
                if self.slot(id).state != State::Free {
                    self.link(id);
                }
            }
        }
    }

    pub fn body(&self, id: BodyId) -> &Body {
        &self.slots[id.0 as usize].body
    }

    #[inline]
    pub fn insert(&mut self, body: Body) -> BodyId {
        self.reach = self.reach.max(body.bounds.size().xz() / 2.0);
        let slot = Slot {
            body,
            cell: hash(self.cell_at(body.bounds.centre().xz())),
            state: State::Present,
            next: None,
            then: None,
        };
        let id = if let Some(id) = self.free {
            self.free = std::mem::replace(self.slot(id), slot).next;
            id
        } else {
            self.reserve(self.slots.len() + 1);
            self.slots.push(slot);
            BodyId(self.slots.len() as u32 - 1)
        };
        self.link(id);
        id
    }

    /// Removes one body, and returns the next of its way out.
    pub fn remove(&mut self, id: BodyId) -> Option<BodyId> {
        let (bucket, free) = (self.bucket(id), self.free.replace(id));
        let slot = self.slot(id);
        slot.state = State::Free;
        let (after, then) = (std::mem::replace(&mut slot.next, free), slot.then);
        let Some(mut before) = self.buckets[bucket].filter(|&first| first != id) else {
            self.buckets[bucket] = after;
            return then;
        };
        while let Some(next) = self.slot(before).next.filter(|&next| next != id) {
            before = next;
        }
        self.slot(before).next = after;
        then
    }

    /// Makes `then` the chunk after `id` on a way out.
    pub fn chain(&mut self, id: BodyId, then: Option<BodyId>) {
        self.slot(id).then = then;
    }

    pub fn then(&self, id: BodyId) -> Option<BodyId> {
        self.slots[id.0 as usize].then
    }

    pub fn remove_chain(&mut self, mut chain: Option<BodyId>) {
        while let Some(id) = chain {
            chain = self.remove(id);
        }
    }

    /// Lets other bodies pass through a way out, or stops them again.
    pub fn ignore_chain(&mut self, mut chain: Option<BodyId>, is_ignored: bool) {
        while let Some(id) = chain {
            let slot = self.slot(id);
            slot.state = if is_ignored { State::Ignored } else { State::Present };
            chain = slot.then;
        }
    }

    /// A body that this one would overlap while both are alive, consecutive chunks apart.
    pub fn clash(&self, body: &Body, registry: &Registry, branches: &Branches) -> Option<&Body> {
        let footprint = |body: &Body| &registry.geometry(body.chunk).footprint;
        let clashes = |other: &Body| {
            let (appears, leaves) = (body.appears.max(other.appears), body.leaves.min(other.leaves));
            let alive_together = || match branches.parting(body.branch, other.branch) {
                Some(decided) => appears <= decided,
                None => !body.follows(other) && !other.follows(body) && appears <= leaves,
            };
            let own_from_other = || body.world_from_chunk.inverse() * other.world_from_chunk;
            alive_together() && footprint(body).overlap(footprint(other), own_from_other()).is_some()
        };
        self.find(body.bounds, clashes)
    }

    /// Whether that body can be repeated at that step, so many times, with nothing near but its neighbours. False where in doubt.
    pub fn is_clear(&self, body: &Body, step: DVec3, steps: i64) -> bool {
        let reaches_past_next = (body.bounds.size() - 2.0 * step.abs()).min_element() > 0.0;
        let shift = step * steps as f64;
        let swept =
            Bounds { min: body.bounds.min + shift.min(DVec3::ZERO), max: body.bounds.max + shift.max(DVec3::ZERO) };
        // The margin outweighs what rounding adds up to along the line.
        let swept = Bounds { min: swept.min - TOLERANCE / 2.0, max: swept.max + TOLERANCE / 2.0 };
        let cells = (swept.size().xz() * self.per_metre + 2.0).element_product();
        let is_other =
            |other: &Body| !(body.follows(other) && other.chunk == body.chunk && other.branch == body.branch);
        !reaches_past_next && cells < MOST_CELLS && self.find(swept, is_other).is_none()
    }

    /// A body that is present, whose box overlaps that one.
    #[inline]
    fn find(&self, bounds: Bounds, is_wanted: impl Fn(&Body) -> bool) -> Option<&Body> {
        let (low, high) = (self.cell_at(bounds.min.xz() - self.reach), self.cell_at(bounds.max.xz() + self.reach));
        for x in low.x..high.x + 1 {
            for z in low.y..high.y + 1 {
                let mut next = self.buckets[hash(I64Vec2::new(x, z)) as usize & (self.buckets.len() - 1)];
                while let Some(slot) = next.map(|id| &self.slots[id.0 as usize]) {
                    if boxes_overlap(bounds, slot.body.bounds) && slot.state == State::Present && is_wanted(&slot.body)
                    {
                        return Some(&slot.body);
                    }
                    next = slot.next;
                }
            }
        }
        None
    }

    fn slot(&mut self, id: BodyId) -> &mut Slot {
        &mut self.slots[id.0 as usize]
    }

    fn link(&mut self, id: BodyId) {
        let bucket = self.bucket(id);
        self.slot(id).next = self.buckets[bucket].replace(id);
    }

    /// It rounds towards zero, which is quicker than down, and only makes the cells on the axes wider.
    fn cell_at(&self, point: DVec2) -> I64Vec2 {
        (point * self.per_metre).as_ivec2().as_i64vec2()
    }

    fn bucket(&self, id: BodyId) -> usize {
        self.slots[id.0 as usize].cell as usize & (self.buckets.len() - 1)
    }
}

fn hash(cell: I64Vec2) -> u32 {
    let hash =
        (cell.x as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (cell.y as u64).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
    (hash >> 32) as u32
}
