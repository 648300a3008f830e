//! Joins the walkable tiles of a solved grid into one region.
//!
//! Each lesser region has the patch around its cell nearest to the largest region solved again and
//! again. A result is kept if it cuts no path and leaves fewer regions, or as many but no farther
//! apart. So a region joins another, creeps towards the largest, or vanishes.

use std::collections::VecDeque;

use super::adjacency::members;
use super::fill::{Fill, Halt};
use super::lattice::{Area, Cell};
use super::proof::{Found, search};
use super::walk::{NONE, WalkableGroups, regions};
use super::wave::Wave;
use crate::random::Random;

/// How far around a patch a detour is looked for, in cells.
const DETOUR: i32 = 3;
/// The tries for one region in one round.
const TRIES: u32 = 24;

/// Two cells of an unsolved grid that must be walkable, though no choice of tiles joins them.
pub fn apart(wave: &Wave) -> Option<[Cell; 2]> {
    let must_walk = |cell: &Cell| members(wave.set(*cell)).all(|variant| wave.adjacency.open[variant] != 0);
    let mut walkable = wave.lattice.cells(wave.lattice.whole()).filter(must_walk);
    let first = walkable.next()?;
    let (labels, _) = regions(wave);
    walkable.find(|&cell| labels[cell] != labels[first]).map(|other| [first, other])
}

/// Sets of numbers that can be merged.
#[derive(Clone, Debug, Default)]
struct Unions(Vec<u32>);

impl Unions {
    fn add(&mut self) -> u32 {
        self.0.push(self.0.len() as u32);
        self.0.len() as u32 - 1
    }

    fn root(&mut self, mut item: u32) -> u32 {
        while self.0[item as usize] != item {
            self.0[item as usize] = self.0[self.0[item as usize] as usize];
            item = self.0[item as usize];
        }
        item
    }

    /// Returns whether they were apart.
    fn merge(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }
}

/// The state of joining, a region at a time.
#[derive(Clone, Debug)]
pub struct Connector {
    random: Random,
    labels: Vec<u32>,
    unions: Unions,
    largest: u32,
    /// How many cells each one lay from the largest region when the round began.
    distances: Vec<u32>,
    /// A cell of each region that is still to be tried in this round.
    pending: Vec<Cell>,
    unseen: Vec<bool>,
    round: u64,
    /// The best that a round has begun with: the number of regions, then their summed distances.
    best: (usize, u64),
    /// The work by which a round must do better than that.
    deadline: u64,
}

impl Connector {
    pub fn new(fill: &Fill) -> Self {
        let (wave, random) = (&fill.wave, fill.random());
        let (labels, unions, distances, pending) = Default::default();
        let (unseen, best) = (vec![false; wave.lattice.slots()], (usize::MAX, 0));
        Self { random, labels, unions, largest: 0, distances, pending, unseen, round: 0, best, deadline: 0 }
    }

    /// Works on one region. Returns whether more than one was left.
    pub fn step(&mut self, fill: &mut Fill) -> Result<bool, Halt> {
        match self.pending.pop() {
            Some(cell) => self.draw_in(fill, cell),
            None => return self.begin_round(fill),
        }
        Ok(true)
    }

    fn begin_round(&mut self, fill: &mut Fill) -> Result<bool, Halt> {
        let (wave, lattice) = (&fill.wave, fill.wave.lattice);
        let (labels, sizes) = regions(wave);
        let Some(largest) = (0..sizes.len()).max_by_key(|&label| sizes[label]).filter(|_| sizes.len() > 1) else {
            return Ok(false);
        };
        (self.labels, self.largest) = (labels, largest as u32);
        self.unions = Unions((0..sizes.len() as u32).collect());
        self.round += 1;

        let mut queue: VecDeque<Cell> =
            (0..lattice.slots()).filter(|&cell| self.labels[cell] == self.largest).collect();
        self.distances = vec![NONE; lattice.slots()];
        queue.iter().for_each(|&cell| self.distances[cell] = 0);
        // Each region is tried at one of its cells nearest to the largest, drawn evenly.
        let mut nearest = vec![(0, 0); sizes.len()];
        while let Some(cell) = queue.pop_front() {
            if let Some((chosen, rivals)) = nearest.get_mut(self.labels[cell] as usize)
                && (*rivals == 0 || self.distances[cell] <= self.distances[*chosen])
            {
                *rivals += 1;
                if self.random.below(*rivals) == 0 {
                    *chosen = cell;
                }
            }
            for next in lattice.neighbours(cell) {
                if self.distances[next] == NONE && wave.variant(next).is_some() {
                    self.distances[next] = self.distances[cell] + 1;
                    queue.push_back(next);
                }
            }
        }
        nearest.swap_remove(largest);
        self.pending = nearest.into_iter().map(|(cell, _)| cell).collect();
        self.pending.sort_by_key(|&cell| std::cmp::Reverse(self.distances[cell]));

        fill.wave.work += lattice.count();
        let standing = (sizes.len(), self.pending.iter().map(|&cell| u64::from(self.distances[cell])).sum());
        if standing < self.best {
            self.best = standing;
            self.deadline = fill.wave.work + 3_000_000 / fill.wave.adjacency.words as u64 + 100 * lattice.count();
        } else if fill.wave.work > self.deadline {
            let near = lattice.position(self.pending[0]);
            let joined = |wave: &Wave| regions(wave).1.len() <= 1;
            return match search(&fill.wave, lattice.whole(), 1_000_000, &mut self.random, joined) {
                Found::Solution(solved) => {
                    fill.take(&solved);
                    Ok(false)
                }
                Found::Nothing => Err(Halt::Impossible { area: lattice.whole(), near }),
                Found::Unknown => Err(Halt::GaveUp(near)),
            };
        }
        Ok(true)
    }

    fn draw_in(&mut self, fill: &mut Fill, mut target: Cell) {
        for _ in 0..TRIES {
            let label = self.labels[target];
            if label == NONE || self.unions.root(label) == self.unions.root(self.largest) {
                return;
            }
            let radius = 1 + self.random.below(self.round.min(4) + 1);
            let shift = glam::U64Vec2::new(self.random.below(3), self.random.below(3)).as_ivec2() - 1;
            let patch = Area::around(fill.wave.lattice.position(target) + shift, radius as i32);
            let area = patch.grown(DETOUR);
            let before = WalkableGroups::new(&fill.wave, area, &mut self.unseen);
            let (standing, _) = self.judge(&before);
            let mut kept = None;
            fill.wave.work += 2 * area.size.element_product() as u64;
            fill.try_again(patch, |wave| {
                let after = WalkableGroups::new(wave, area, &mut self.unseen);
                let (new_standing, nearest) = self.judge(&after);
                let is_better = new_standing <= standing && new_standing.0 > 0 && before.survives_in(&after);
                kept = is_better.then_some((after, nearest));
                is_better
            });
            if let Some((after, nearest)) = kept {
                self.relabel(&before, &after);
                let Some(nearest) = nearest else { return };
                target = nearest;
            }
        }
    }

    /// The number of regions in an area and how near any but the largest comes to that one,
    /// and the cell where it does.
    fn judge(&mut self, area: &WalkableGroups) -> ((usize, u32), Option<Cell>) {
        let mut local = Unions((0..=area.groups.len() as u32).collect());
        let largest = area.groups.len() as u32;
        let mut met = vec![(self.unions.root(self.largest), largest)];
        let mut count = area.groups.len() + 1;
        for &(door, group) in &area.doors {
            let region = self.unions.root(self.labels[door]);
            match met.iter().find(|(known, _)| *known == region) {
                Some(&(_, other)) => count -= usize::from(local.merge(group as u32, other)),
                None => met.push((region, group as u32)),
            }
        }
        let lesser = (0..largest).filter(|&group| local.root(group) != local.root(largest));
        let cells = lesser.flat_map(|group| &area.groups[group as usize]);
        let nearest = cells.copied().min_by_key(|&cell| self.distances[cell]);
        // Where the largest region has no door here, it was counted though it is not in the area.
        let absent = usize::from(local.root(largest) == largest);
        ((count - absent, nearest.map_or(0, |cell| self.distances[cell])), nearest)
    }

    fn relabel(&mut self, before: &WalkableGroups, after: &WalkableGroups) {
        let mut labels = vec![None; after.groups.len()];
        for &(door, group) in &after.doors {
            self.unions.merge(*labels[group].get_or_insert(self.labels[door]), self.labels[door]);
        }
        before.groups.iter().flatten().for_each(|&cell| self.labels[cell] = NONE);
        for (group, label) in after.groups.iter().zip(labels) {
            let label = label.unwrap_or_else(|| self.unions.add());
            group.iter().for_each(|&cell| self.labels[cell] = label);
        }
    }
}
