//! Counts, distances, locks, rooms, later pins and spawns, judged by a walk that shares nothing with the solver's.

use std::collections::{BTreeMap, VecDeque};

use chunkwright_core::glam::UVec2;
use chunkwright_core::project::{Apart, Lock, Pin, Reroll, Side, TileGrid, TileSet};
use chunkwright_core::stream::Coord;
use chunkwright_core::tiles::{Failure, Grid, Rules, Variant, World, solve};
use proptest::prelude::*;

use super::tile_set;
use crate::support::{case, preset, registry, seeded};

struct Solved {
    rules: Rules,
    grid: Grid,
    wrap: bool,
}

impl Solved {
    fn new(set: &TileSet, grid: &TileGrid) -> Self {
        let rules = Rules::new(set).unwrap();
        Self {
            grid: solve(&rules, grid).unwrap_or_else(|error| panic!("seed {}: {error}", grid.seed)),
            rules,
            wrap: grid.wrap,
        }
    }

    fn at(&self, cell: UVec2) -> &Variant {
        &self.rules.variants()[self.grid.get(cell).unwrap()]
    }

    fn cells(&self, tile: &str) -> Vec<UVec2> {
        self.grid.cells().map(|(cell, _)| cell).filter(|&cell| self.at(cell).tile.as_str() == tile).collect()
    }

    fn beside(&self, cell: UVec2, side: Side) -> Option<UVec2> {
        let (next, size) = (cell.as_ivec2() + side.step(), self.grid.size().as_ivec2());
        Some(next.rem_euclid(size)).filter(|&inside| self.wrap || inside == next).map(|cell| cell.as_uvec2())
    }

    fn flood(&self, from: Vec<UVec2>, barred: &str) -> BTreeMap<(u32, u32), u32> {
        let (mut known, mut open) = (BTreeMap::new(), VecDeque::from_iter(from.into_iter().map(|cell| (cell, 0))));
        while let Some((cell, steps)) = open.pop_front() {
            if self.at(cell).tile.as_str() == barred || known.contains_key(&cell.into()) {
                continue;
            }
            known.insert(cell.into(), steps);
            let next = self.at(cell).walkable.iter().filter_map(|&side| {
                self.beside(cell, side).filter(|&next| self.at(next).walkable.contains(&side.opposite()))
            });
            open.extend(next.map(|next| (next, steps + 1)));
        }
        known
    }

    fn steps(&self, from: &str, to: &str, barred: &str) -> Option<u32> {
        let known = self.flood(self.cells(from), barred);
        self.cells(to).into_iter().filter_map(|cell| known.get(&cell.into()).copied()).min()
    }

    fn assert_keeps(&self, set: &TileSet, grid: &TileGrid) {
        for (cell, variant) in self.grid.cells() {
            for side in Side::ALL {
                match self.beside(cell, side) {
                    Some(next) => assert!(self.rules.fits(variant, side, self.grid.get(next).unwrap())),
                    None => assert!(!self.at(cell).goes_on(side)),
                }
            }
        }
        for (name, tile) in set.tiles.iter() {
            let (cells, each) = (self.cells(name.as_str()).len() as u32, tile.size.element_product());
            let (fewest, most) = tile.count.unwrap_or((0, u32::MAX));
            assert!(cells % each == 0 && (fewest..=most).contains(&(cells / each)), "{cells} cells of {name}");
        }
        for Apart { from, to, steps, .. } in grid.apart.iter().filter(|rule| rule.from != rule.to) {
            assert!(self.steps(from.as_str(), to.as_str(), "").unwrap() >= *steps);
        }
        for rule in &grid.locks {
            let [start, key, lock, goal] = rule.tiles().map(|tile| tile.as_str());
            assert!(
                self.steps(start, key, lock).is_some()
                    && self.steps(start, goal, lock).is_none()
                    && self.steps(start, goal, "").is_some()
            );
        }
        let walkable: Vec<UVec2> =
            self.grid.cells().map(|(cell, _)| cell).filter(|&cell| !self.at(cell).walkable.is_empty()).collect();
        assert!(!grid.connected || self.flood(walkable[..1].into(), "").len() == walkable.len());
        for pin in grid.pins.iter().filter(|pin| !pin.locked) {
            assert_eq!(self.at(pin.at).tile, pin.tiles[0].tile);
        }
    }
}

fn first_set(registry: &chunkwright_core::registry::Registry) -> TileSet {
    TileSet::clone(registry.tile_sets().next().unwrap().1)
}

/// Rock and floor that fit each other anywhere, with a door, a key, a gate and a boss.
fn open_crypt() -> TileSet {
    first_set(&registry(&case("vaults")))
}

fn assert_solves(set: &TileSet, seed: u64) -> Solved {
    let mut grid = set.grid.clone();
    grid.seed = seed;
    let solved = Solved::new(set, &grid);
    solved.assert_keeps(set, &grid);
    solved
}

fn later(at: UVec2, tile: &str, after: u32) -> Pin {
    let mut pin = Pin::new(at, vec![tile.into()]);
    pin.after = Some(after);
    pin
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn the_rules_hold_for_any_size_density_and_seed(
        seed: u64,
        size in (9..24_u32, 9..20_u32),
        rock in 0.02..2.0,
        (wrap, connected, pinned) in any::<(bool, bool, bool)>(),
        chests in 0..9_u32,
        steps in 2..15_u32,
    ) {
        let mut set = open_crypt();
        (set.grid.size, set.grid.wrap, set.grid.connected, set.grid.apart[0].steps) = (size.into(), wrap, connected, steps);
        set.tiles.get_mut("rock").unwrap().weight = rock;
        set.tiles.get_mut("hall").unwrap().count = Some((chests / 3, chests));
        let pins = [Pin::new(UVec2::new(1, 1), vec!["key".into()]), Pin::new(UVec2::new(6, 5), vec!["gate".into()])];
        set.grid.pins.extend(pins.into_iter().filter(|_| pinned));
        set.grid.rerolls.push(Reroll::new(UVec2::new(2, 2), UVec2::new(6, 5), seed));
        assert_solves(&set, seed);
    }
}

#[test]
fn the_preset_keeps_its_rules_on_every_seed() {
    let set = first_set(&preset("crypt"));
    (0..200).for_each(|seed| _ = assert_solves(&set, seed));
}

#[test]
fn the_rules_hold_where_every_dead_end_has_a_count() {
    let mut set = first_set(&preset("crypt"));
    for (seed, side) in [30, 34, 40, 64].into_iter().enumerate() {
        set.grid.size = UVec2::splat(side);
        assert_solves(&set, seed as u64);
    }
}

#[test]
fn all_four_tiles_of_a_lock_can_be_pinned_in_an_open_floor() {
    let mut set = open_crypt();
    set.tiles.get_mut("rock").unwrap().weight = 0.1;
    set.grid.pins = [((0, 0), "door"), ((2, 9), "key"), ((8, 6), "gate"), ((14, 10), "boss")]
        .map(|(at, tile)| Pin::new(at.into(), vec![tile.into()]))
        .into();
    (0..60).for_each(|seed| _ = assert_solves(&set, seed));
}

#[test]
fn a_walk_can_be_longer_than_the_grid_is_wide_and_high() {
    let mut set = open_crypt();
    set.grid.apart[0].steps = 45;
    (0..20).for_each(|seed| _ = assert_solves(&set, seed));
}

#[test]
fn two_locks_never_hide_each_others_key_and_a_tile_keeps_apart_from_itself() {
    let mut set = open_crypt();
    for (name, like) in [("key-2", "key"), ("gate-2", "gate"), ("well", "key")] {
        set.tiles.insert(name.into(), set.tiles.get(like).unwrap().clone());
    }
    set.tiles.get_mut("well").unwrap().count = Some((3, 3));
    set.grid.locks.push(Lock::new(["door", "key-2", "gate-2", "key"].map(Into::into)));
    set.grid.apart.push(Apart::new("well".into(), "well".into(), 8));
    for seed in 0..40 {
        let solved = assert_solves(&set, seed);
        assert!(solved.steps("door", "key-2", "gate").is_some() && solved.steps("door", "key", "gate").is_some());
        for well in solved.cells("well") {
            let near = solved.flood(vec![well], "");
            assert!(solved.cells("well").into_iter().all(|other| other == well || near[&other.into()] >= 8));
        }
    }
}

#[test]
fn a_rule_that_cannot_hold_is_named() {
    let refused = |change: fn(&mut TileSet)| {
        let mut set = open_crypt();
        change(&mut set);
        solve(&Rules::new(&set).unwrap(), &set.grid).unwrap_err()
    };
    let crowded = refused(|set| set.tiles.get_mut("hall").unwrap().count = Some((50, 50)));
    assert!(crowded.failure == Failure::Impossible && crowded.message.contains("“hall”"), "{crowded}");
    assert!(refused(|set| set.grid.apart[0].steps = 180).message.contains("180 steps apart"));
    assert!(refused(|set| set.remove_tile(&"rock".into())).message.contains("the lock “gate”"));
    assert!(
        refused(|set| set.tiles.get_mut("key").unwrap().walkable.clear())
            .message
            .contains("“key”, which has no walkable side")
    );
    assert!(
        refused(|set| set.grid.pins = [1, 5].map(|x| Pin::new(UVec2::new(x, 1), vec!["key".into()])).into())
            .message
            .contains("count of 1 for “key”")
    );
}

#[test]
fn a_later_pin_changes_the_dungeon_only_nearby() {
    let set = first_set(&preset("dungeon"));
    let mut changes = Vec::new();
    for seed in 0..60 {
        let mut pinned = set.clone();
        pinned.grid.rerolls.push(Reroll::new(UVec2::new(3, 3), UVec2::new(5, 5), 1));
        let (before, at) = (assert_solves(&pinned, seed), UVec2::new(4 + seed as u32 % 10, 3 + seed as u32 % 7));
        pinned.grid.pins.push(later(at, ["passage", "treasure", "rock", "hall", "door"][seed as usize % 5], 1));
        let after = assert_solves(&pinned, seed);
        let changed: Vec<UVec2> = after
            .grid
            .cells()
            .filter(|&(cell, variant)| before.grid.get(cell) != Some(variant))
            .map(|(cell, _)| cell)
            .collect();
        assert!(changed.iter().all(|cell| cell.chebyshev_distance(at) <= 5), "seed {seed}: {changed:?}");
        changes.push(changed.len());
    }
    changes.sort_unstable();
    assert!(changes[30] <= 20, "{changes:?}");
}

#[test]
fn a_locked_region_changes_nothing_and_outlasts_seeds_and_rerolls() {
    let mut set = first_set(&preset("crypt"));
    let first = assert_solves(&set, 1);
    let cells = || (4..9).flat_map(|y| (5..11).map(move |x| UVec2::new(x, y)));
    let mut pin = later(UVec2::new(5, 4), "rock", 0);
    (pin.size, pin.locked, pin.tiles) =
        (UVec2::new(6, 5), true, cells().map(|cell| first.at(cell).reference()).collect());
    set.grid.pins.push(pin);
    assert_eq!(assert_solves(&set, 1).grid, first.grid);
    set.grid.rerolls.push(Reroll::new(UVec2::ZERO, UVec2::new(12, 12), 5));
    for seed in 1..12 {
        let other = assert_solves(&set, seed);
        assert!(
            other.grid != first.grid && cells().all(|cell| other.at(cell).reference() == first.at(cell).reference())
        );
    }
}

#[test]
fn a_room_is_whole_in_an_endless_world_and_every_piece_places_the_same_chunk() {
    let set = tile_set(
        r#"tiles: {"a": (chunk: "a", sockets: (north: "s", east: "s", south: "s", west: "s")),
    "room": (chunk: "r", size: (3, 2), turns: Quarter, mirror: true, sockets: (north: "s", east: "s", south: "s", west: "s"))}"#,
    );
    let rules = Rules::new(&set).unwrap();
    let block = World::new(&rules, 3, 16).unwrap().block(Coord::new(-1, 2));
    let mut rooms = 0;
    for (cell, variant) in block.cells() {
        let own = &rules.variants()[variant];
        let Some(first) = cell.checked_sub(own.piece).filter(|_| own.size != UVec2::ONE) else { continue };
        let drawn = block.get(first).unwrap();
        assert!(rules.variants()[drawn].is_drawn() && own.size.element_product() == 6);
        assert!(
            rules
                .world_from_chunk(drawn, first.as_i64vec2())
                .abs_diff_eq(rules.world_from_chunk(variant, cell.as_i64vec2()), 1e-9)
        );
        rooms += 1;
    }
    assert!(rooms > 60);
}

#[test]
fn spawn_points_are_filled_by_seed_and_cell() {
    let registry = registry(&case("vaults"));
    let rules = registry.tile_rules("vaults").unwrap();
    let of =
        |tile: &str, x: i64, seed| registry.tile_spawns(&rules, rules.named(&tile.into())[0], (x, -3).into(), seed);
    let rats = |seed| (0..4000).map(|x| of("floor", x, seed).len()).collect::<Vec<_>>();
    let count: usize = rats(1).iter().sum();
    assert!((900..1100).contains(&count) && rats(1) == rats(1) && rats(1) != rats(2), "{count}");
    let chest = of("key", 2, 0)[0];
    assert_eq!(
        (registry.prop_id(chest.prop).as_str(), chest.world_from_prop.position),
        ("chest", [21.0, 0.0, -20.0].into())
    );
}
