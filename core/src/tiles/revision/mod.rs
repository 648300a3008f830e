//! Changes a solved grid a patch at a time, until its rules and its later pins hold.
//!
//! A patch is kept only if it leaves the grid connected and no rule worse off, so each step is safe to take.

mod locks;
mod placing;

use super::TileError;
use super::demands::{Demands, Rule, Shortfall};
use super::engine::{Area, Cell, Connector, Fill, WalkableGroups, Wave, contains, regions};
use super::limits::Limits;
use super::solver::EFFORT;
use crate::project::Pin;
use crate::random::{Random, Stream};

/// How often the spared tiles are laid out afresh before it gives up.
const LAYOUTS: u32 = 60;
/// The tries for one size of patch.
const TRIES: u32 = 6;

/// How many cells around a pin are solved again before the whole grid may be.
const NEARBY: i32 = 5;

/// Up to so many tiles over their counts are taken out one by one.
const SURPLUS: u32 = 12;

/// What some cells are to hold.
type Narrowing = [(Area, Vec<u64>)];

/// Whether walkable tiles must end up in one region.
#[derive(Clone, Copy, PartialEq)]
enum Joining {
    AsAsked,
    Always,
}

pub(super) struct Revision<'a> {
    limits: &'a mut Limits,
    demands: &'a Demands,
    fill: Fill,
    random: Random,
    counts: Vec<u32>,
    shortfall: Shortfall,
    /// The sides that were closed for the locks so far.
    walls: Vec<(Area, Vec<u64>)>,
    /// The work that is left, in cells looked at.
    budget: u64,
    unseen: Vec<bool>,
}

impl<'a> Revision<'a> {
    pub fn new(limits: &'a mut Limits, demands: &'a Demands, solved: &Wave, key: u64) -> Result<Self, TileError> {
        let (lattice, fill) = (solved.lattice, Fill::new(limits.wave([])?, key, EFFORT));
        let (random, unseen) = (Random::new(key, Stream::TileRules, &[]), vec![false; lattice.slots()]);
        let (counts, walls) = Default::default();
        let budget = 2 * EFFORT + 200 * lattice.count();
        let mut revision =
            Self { limits, demands, fill, random, counts, shortfall: Shortfall(Vec::new()), walls, budget, unseen };
        revision.take(solved);
        Ok(revision)
    }

    pub fn finish(self) -> Fill {
        self.fill
    }

    /// Makes the counts, `apart` and `locks` hold.
    pub fn keep_rules(&mut self) -> Result<(), TileError> {
        self.purge();
        let (start, mut failures) = (self.fill.wave.clone(), Vec::new());
        for layout in 0..LAYOUTS {
            self.walls.clear();
            if layout > 0 {
                self.take(&start);
                self.clear_spared();
            }
            if layout > 1 && self.demands.has_walks() && !self.demands.connected {
                self.rework(&[], Joining::Always);
            }
            if layout > 2 {
                self.open_locks();
            }
            let stuck = self.lay_out().err();
            let Some(rule) = self.demands.broken(&self.limits.rules, &self.fill.wave) else { return Ok(()) };
            failures.push(stuck.unwrap_or(rule));
            if self.budget == 0 {
                break;
            }
        }
        let commonest = failures.iter().max_by_key(|&rule| failures.iter().filter(|other| *other == rule).count());
        Err(self.demands.explain(commonest.copied().unwrap_or(Rule::Count(0))))
    }

    /// A tile is drawn wherever nothing else fits, as the only dead end is, whatever its weight. Where that has given far
    /// too many, the grid is mended with none of the counted tiles but those that are pinned, and a sample of the others.
    fn purge(&mut self) {
        let (counted, old, lattice) = (&self.demands.counted, &self.fill.wave, self.fill.wave.lattice);
        if counted.iter().zip(&self.counts).map(|(own, count)| count.saturating_sub(own.most)).sum::<u32>() <= SURPLUS {
            return;
        }
        let (mut drawn, mut met) = (self.demands.unspared(), vec![0_u64; counted.len()]);
        for own in counted.iter().filter(|own| own.most != u32::MAX) {
            drawn.iter_mut().zip(&own.set).for_each(|(drawn, own)| *drawn &= !own);
        }
        let mut stays = |tile: usize| {
            let (most, count) = (u64::from(counted[tile].most), u64::from(self.counts[tile]));
            met[tile] += 1;
            !counted[tile].is_spared && met[tile] * most / count > (met[tile] - 1) * most / count
        };
        let cells = lattice.cells(lattice.whole());
        let barred: Vec<Cell> =
            cells.filter(|&cell| !self.demands.tally_at(old, cell).is_some_and(&mut stays)).collect();
        let start = self.limits.narrowed(|wave| barred.iter().for_each(|&cell| prefer(wave, cell, &drawn)));
        if let Ok(solved) = start.and_then(|start| self.solve(start, Joining::AsAsked)) {
            self.take(&solved);
        }
    }

    /// Works a pin in, with the smallest patch that will do.
    pub fn pin(&mut self, pin: &Pin) -> Result<(), TileError> {
        let (wanted, lattice) = (self.limits.of_pin(pin), self.fill.wave.lattice);
        self.limits.pin(pin);
        let cells = || wanted.iter().flat_map(|(area, set)| lattice.cells(*area).map(move |cell| (cell, set)));
        let wave = &self.fill.wave;
        let is_wrong =
            |(cell, set): &(Cell, &Vec<u64>)| wave.variant(*cell).is_some_and(|variant| !contains(set, variant));
        let wrong = cells().filter(is_wrong).map(|(cell, _)| lattice.position(cell));
        let span = wrong.map(|at| (at, at)).reduce(|(least, most), (at, _)| (least.min(at), most.max(at)));
        let is_in = span.is_none_or(|(least, most)| {
            let area = Area { at: least, size: most - least + 1 };
            (0..=NEARBY).any(|margin| {
                (0..8 * TRIES).any(|_| self.patch(area.grown(margin), &wanted, None))
                    || margin > 0 && (0..2).any(|_| self.rework_within(area.grown(margin)))
            })
        });
        if is_in {
            cells().for_each(|(cell, set)| self.fill.wave.narrow_base(cell, set));
            return Ok(());
        }
        let start = self.limits.wave([])?;
        self.walls.clear();
        if !self.rework(&[], Joining::AsAsked) {
            let solved = self.solve(start, Joining::AsAsked)?;
            self.adopt(&solved)?;
        } else {
            self.adopt(&self.fill.wave.clone())?;
        }
        if self.demands.broken(&self.limits.rules, &self.fill.wave).is_some() { self.keep_rules() } else { Ok(()) }
    }

    /// Starts again from a solution, within the limits as they are now.
    fn adopt(&mut self, solved: &Wave) -> Result<(), TileError> {
        self.fill = Fill::new(self.limits.wave([])?, self.random.next_u64(), EFFORT);
        self.take(solved);
        Ok(())
    }

    fn take(&mut self, solved: &Wave) {
        self.fill.take(solved);
        self.counts = self.demands.counts(solved, solved.lattice.cells(solved.lattice.whole()));
        self.shortfall = self.demands.shortfall(&self.limits.rules, solved);
        self.spend(solved.lattice.count());
    }

    fn spend(&mut self, cells: u64) {
        self.budget = self.budget.saturating_sub(cells);
    }

    /// Solves an area again with those cells narrowed, and keeps the result if it does no harm. Spared tiles stay
    /// where they are, but in narrowed cells and for that of `loose`, which may come and go.
    fn patch(&mut self, area: Area, narrowing: &Narrowing, loose: Option<usize>) -> bool {
        self.patch_if(area, narrowing, loose, Shortfall::is_no_worse_than)
    }

    fn patch_if(
        &mut self,
        area: Area,
        narrowing: &Narrowing,
        loose: Option<usize>,
        is_good: impl Fn(&Shortfall, &Shortfall) -> bool,
    ) -> bool {
        if self.budget == 0 {
            return false;
        }
        let Self { demands, fill, limits, counts, shortfall, unseen, .. } = self;
        let (wave, lattice) = (&fill.wave, fill.wave.lattice);
        let mut drawn = demands.unspared();
        for set in loose.iter().map(|&tile| &demands.counted[tile].set) {
            drawn.iter_mut().zip(set).for_each(|(drawn, own)| *drawn |= own);
        }
        let wanted =
            |cell: Cell| narrowing.iter().find(|(area, _)| area.contains(lattice.position(cell))).map(|(_, set)| set);
        let cells: Vec<(Cell, Option<usize>)> = lattice
            .cells(area)
            .map(|cell| (cell, wave.variant(cell).filter(|&variant| !contains(&drawn, variant))))
            .collect();
        let narrow = |wave: &mut Wave| {
            for &(cell, held) in &cells {
                match (wanted(cell), held) {
                    (Some(set), _) => wave.narrow(cell, set),
                    (None, Some(variant)) => wave.decide(cell, variant),
                    (None, None) => wave.narrow(cell, &drawn),
                }
            }
        };
        let (around, were) = (area.grown(3), demands.counts(wave, lattice.cells(area)));
        let before = demands.connected.then(|| WalkableGroups::new(wave, around, unseen));
        let mut work = 4 * around.size.element_product() as u64;
        let is_kept = fill.try_narrowed(area, narrow, |wave| {
            let now = demands.counts(wave, lattice.cells(area));
            let new_counts: Vec<u32> = (0..now.len()).map(|tile| counts[tile] + now[tile] - were[tile]).collect();
            let miss = |counts: &[u32], tile: usize| {
                counts[tile].abs_diff(counts[tile].clamp(demands.counted[tile].fewest, demands.counted[tile].most))
            };
            if (0..now.len()).any(|tile| Some(tile) != loose && miss(&new_counts, tile) > miss(counts, tile)) {
                return false;
            }
            let is_joined = before.is_none_or(|before| {
                let after = WalkableGroups::new(wave, around, unseen);
                let is_whole = after.all_lead_out() || after.doors.is_empty() && after.groups.len() == 1;
                is_whole
                    && (before.survives_in(&after) && !after.doors.is_empty() || {
                        work += lattice.count();
                        regions(wave).1.len() <= 1
                    })
            });
            if !is_joined {
                return false;
            }
            work += lattice.count() * shortfall.0.len() as u64;
            let new_shortfall = demands.shortfall(&limits.rules, wave);
            let is_kept = is_good(&new_shortfall, shortfall);
            if is_kept {
                (*counts, *shortfall) = (new_counts, new_shortfall);
            }
            is_kept
        });
        self.spend(work);
        is_kept
    }

    /// Narrows cells anywhere, mends what that breaks and joins the grid again. Spared tiles and walls stay.
    fn rework(&mut self, narrowing: &Narrowing, joining: Joining) -> bool {
        let (old, lattice) = (&self.fill.wave, self.fill.wave.lattice);
        let drawn = self.demands.unspared();
        let start = self.limits.narrowed(|wave| {
            for cell in lattice.cells(lattice.whole()) {
                match old
                    .variant(cell)
                    .filter(|&variant| !contains(&drawn, variant) && contains(wave.set(cell), variant))
                {
                    Some(variant) => wave.decide(cell, variant),
                    None => prefer(wave, cell, &drawn),
                }
            }
            for (area, set) in self.walls.iter().chain(narrowing) {
                lattice.cells(*area).for_each(|cell| wave.narrow(cell, set));
            }
        });
        self.spend(4 * lattice.count());
        start.and_then(|start| self.solve(start, joining)).map(|solved| self.take(&solved)).is_ok()
    }

    /// Solves an area again within the limits, and joins the grid there, which a patch does only by luck.
    fn rework_within(&mut self, area: Area) -> bool {
        let (old, lattice) = (&self.fill.wave, self.fill.wave.lattice);
        let outside = lattice.whole().positions().filter(|&at| !area.contains(at));
        let start = self.limits.wave(outside.filter_map(|at| Some((at, old.variant(lattice.cell(at))?))));
        let solved = start.and_then(|start| self.solve(start, Joining::AsAsked)).ok();
        let sound = solved.filter(|solved| self.demands.broken(&self.limits.rules, solved).is_none());
        sound.is_some_and(|solved| self.adopt(&solved).is_ok())
    }

    /// Fills a wave, as much like the present grid as it can.
    fn solve(&mut self, start: Wave, joining: Joining) -> Result<Wave, TileError> {
        let mut fill = Fill::new(start, self.random.next_u64(), EFFORT / 16);
        fill.adopt(&self.fill.wave);
        let mut run = || {
            while fill.step().map_err(|halt| self.limits.explain(halt, false))? {}
            let mut connector = Connector::new(&fill);
            let joins = self.demands.connected || joining == Joining::Always;
            while joins && connector.step(&mut fill).map_err(|halt| self.limits.explain(halt, true))? {}
            Ok(())
        };
        let result = run();
        self.spend(fill.wave.work);
        result.map(|()| fill.wave)
    }
}

/// Narrows a cell to those variants, unless that would leave it none.
fn prefer(wave: &mut Wave, cell: Cell, variants: &[u64]) {
    if wave.set(cell).iter().zip(variants).any(|(own, wanted)| own & wanted != 0) {
        wave.narrow(cell, variants);
    }
}
