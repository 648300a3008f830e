//! The room taken by placed chunks and by planned ways out, in a hashed grid seen from above.

use glam::Vec3Swizzles;

use super::branches::{Branch, Branches};
use crate::math::{Bounds, Pose};
use crate::registry::{ChunkIndex, Distance, EntryIndex, Registry, boxes_overlap};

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
    /// Wider than any footprint, so that a body can only meet those of the nine cells around it.
    cell: f64,
    slots: Vec<Slot>,
    free: Option<BodyId>,
    buckets: Vec<Option<BodyId>>,
}

impl Space {
    pub fn new(registry: &Registry) -> Self {
        Self { cell: registry.track_extremes.widest + 0.1, slots: Vec::new(), free: None, buckets: vec![None] }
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

    pub fn insert(&mut self, body: Body) -> BodyId {
        let slot = Slot { body, state: State::Present, next: None, then: None };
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
        let (bucket, free) = (self.bucket(self.cell_of(self.body(id))), self.free.replace(id));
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
            boxes_overlap(body.bounds, other.bounds)
                && alive_together()
                && footprint(body).overlap(footprint(other), own_from_other()).is_some()
        };
        let (x, z) = self.cell_of(body);
        for cell in (-1..=1).flat_map(|across| (-1..=1).map(move |along| (x + across, z + along))) {
            let mut next = self.buckets[self.bucket(cell)];
            while let Some(slot) = next.map(|id| &self.slots[id.0 as usize]) {
                if slot.state == State::Present && clashes(&slot.body) {
                    return Some(&slot.body);
                }
                next = slot.next;
            }
        }
        None
    }

    fn slot(&mut self, id: BodyId) -> &mut Slot {
        &mut self.slots[id.0 as usize]
    }

    fn link(&mut self, id: BodyId) {
        let bucket = self.bucket(self.cell_of(self.body(id)));
        self.slot(id).next = self.buckets[bucket].replace(id);
    }

    fn cell_of(&self, body: &Body) -> (i64, i64) {
        let cell = (body.bounds.centre().xz() / self.cell).floor();
        (cell.x as i64, cell.y as i64)
    }

    fn bucket(&self, (x, z): (i64, i64)) -> usize {
        let hash = (x as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (z as u64).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        (hash >> 32) as usize & (self.buckets.len() - 1)
    }
}
