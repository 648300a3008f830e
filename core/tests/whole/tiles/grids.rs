//! Finite grids.

use chunkwright_core::check::Code;
use chunkwright_core::glam::{DVec3, I64Vec2, UVec2};
use chunkwright_core::project::{Pin, Reroll, Side, Sides, Tile, TileSet};
use chunkwright_core::tiles::{Failure, Knowledge, Rules, Solver, solve};

use super::{hash, is_connected, is_valid, square, terraces, tile_set, variants_of};

/// Corridors in rock, so sparse that they seldom join by chance.
const CAVES: &str = r#"tiles: {
    "rock": (chunk: "c", weight: 20, sockets: (north: "-", east: "-", south: "-", west: "-")),
    "way": (chunk: "c", turns: Quarter, symmetry: I, walkable: [North, South], sockets: (north: "o", east: "-", south: "o", west: "-")),
    "bend": (chunk: "c", turns: Quarter, walkable: [North, East], sockets: (north: "o", east: "o", south: "-", west: "-")),
    "fork": (chunk: "c", weight: 0.3, turns: Quarter, walkable: [North, East, West], sockets: (north: "o", east: "o", south: "-", west: "o")),
    "end": (chunk: "c", weight: 0.3, turns: Quarter, walkable: [North], sockets: (north: "o", east: "-", south: "-", west: "-")),
}"#;

fn compiled(ron: &str) -> Rules {
    Rules::new(&tile_set(ron)).unwrap()
}

fn neighbours(rules: &Rules, of: &str, side: Side) -> Vec<String> {
    rules.neighbours(rules.named(&of.into())[0], side).map(|variant| rules.variants()[variant].to_string()).collect()
}

fn pin(x: u32, y: u32, tile: &str) -> Pin {
    Pin::new(UVec2::new(x, y), vec![tile.into()])
}

#[test]
fn a_handed_socket_fits_its_opposite_and_a_mirror_swaps_the_hands() {
    let rules =
        compiled(r#"tiles: {"bank": (chunk: "c", turns: Half, mirror: true, sockets: (east: "b<", west: "b>"))}"#);
    assert_eq!(neighbours(&rules, "bank 0", Side::East), ["bank 0", "bank 4"]);
    assert_eq!(neighbours(&rules, "bank 2", Side::East), ["bank 2", "bank 6"]);
    assert!(neighbours(&rules, "bank 0", Side::North).is_empty());
}

#[test]
fn single_pairs_outrank_sockets_in_every_turn() {
    let rules = compiled(&format!(r#"{CAVES}, forbid: [("end 3", "end 1")], allow: [("end 3", "rock")]"#));
    for (end, side, facing) in [("end 3", Side::East, "end 1"), ("end 0", Side::North, "end 2")] {
        let fitting = neighbours(&rules, end, side);
        assert!(fitting.contains(&"rock 0".into()) && !fitting.contains(&facing.into()), "{fitting:?}");
    }
}

#[test]
fn a_turned_tile_keeps_its_centre_in_the_middle_of_its_cell() {
    let rules = compiled(r#"tiles: {"a": (chunk: "c", centre: (0, 0, 5), turns: Quarter)}"#);
    let world_from_chunk = rules.world_from_chunk(1, I64Vec2::new(2, 0));
    assert_eq!(world_from_chunk.transform_point3(DVec3::new(0.0, 0.0, 5.0)), DVec3::new(25.0, 0.0, 5.0));
    assert_eq!(world_from_chunk.transform_point3(DVec3::ZERO), DVec3::new(20.0, 0.0, 5.0));
}

#[test]
fn free_draws_follow_the_weights_in_narrow_and_wide_sets() {
    for count in [3_usize, 150] {
        let mut set = TileSet::default();
        for number in 0..count {
            let mut tile = Tile::new("c".into());
            tile.sockets = Sides::from_fn(|_| Some("any".into()));
            tile.weight = if number == count - 1 { 3.0 * (count - 2) as f64 } else { number.min(1) as f64 };
            set.tiles.insert(number.to_string().as_str().into(), tile);
        }
        let cells = variants_of(&solve(&Rules::new(&set).unwrap(), &square(64, 1)).unwrap());
        let share = cells.iter().filter(|&&variant| variant == count - 1).count() as f64 / 4096.0;
        assert!((share - 0.75).abs() < 0.03 && !cells.contains(&0), "{share}");
    }
}

#[test]
fn a_hard_set_is_repaired_whether_its_grid_is_open_walled_or_wrapped() {
    let (rules, mut repairs) = (terraces(), 0);
    for seed in 0..9 {
        let mut grid = square(56, seed);
        grid.wrap = seed % 3 == 1;
        grid.border = Sides::from_fn(|_| (seed % 3 == 2).then(|| "meadow".into()));
        let mut solver = Solver::new(&rules, &grid).unwrap();
        assert!(is_valid(&rules, &solver.finish().unwrap(), grid.wrap));
        repairs += solver.repairs();
    }
    assert!(repairs > 50, "the set is not hard: {repairs} repairs");
}

#[test]
fn stepping_gives_the_grid_that_one_call_gives() {
    let (rules, mut grid) = (compiled(CAVES), square(20, 3));
    (grid.connected, grid.pins) = (true, vec![pin(4, 4, "fork")]);
    let mut solver = Solver::new(&rules, &grid).unwrap();
    assert!(
        solver.cells().all(|(_, known)| matches!(known, Knowledge::Open { options: 15, entropy } if entropy > 1.0))
    );
    while !solver.advance(1).unwrap() {}
    let solved = solve(&rules, &grid).unwrap();
    assert!(solver.cells().eq(solved.cells().map(|(cell, variant)| (cell, Knowledge::Decided(variant)))));
}

#[test]
fn a_pin_holds_and_changes_little_else() {
    let (rules, mut grid) = (terraces(), square(40, 5));
    let before = solve(&rules, &grid).unwrap();
    grid.pins.push(pin(20, 20, "gate 5"));
    let after = solve(&rules, &grid).unwrap();
    assert!(is_valid(&rules, &after, false));
    assert_eq!(rules.variants()[after.get(UVec2::splat(20)).unwrap()].to_string(), "gate 5");
    let changed = before.cells().zip(after.cells()).filter(|(old, new)| old != new).count();
    assert!((1..400).contains(&changed), "{changed} cells changed");
}

#[test]
fn pins_that_upset_a_whole_grid_of_a_hard_set_still_hold() {
    let rules = terraces();
    for seed in 0..4 {
        let mut grid = square(48, seed);
        grid.border = Sides::from_fn(|_| Some("meadow".into()));
        grid.pins = (1..12).map(|step| pin(4 * step, 24, "ledge 1")).collect();
        let solved = solve(&rules, &grid).unwrap();
        assert!(is_valid(&rules, &solved, false));
        assert!(grid.pins.iter().all(|pin| solved.get(pin.at) == Some(rules.named(&pin.tiles[0])[0])));
    }
}

#[test]
fn a_reroll_changes_only_its_region() {
    let (rules, mut grid) = (compiled(CAVES), square(24, 5));
    grid.connected = true;
    let before = solve(&rules, &grid).unwrap();
    grid.rerolls.push(Reroll::new(UVec2::new(12, 0), UVec2::new(u32::MAX, 12), 1));
    let after = solve(&rules, &grid).unwrap();
    assert!(is_valid(&rules, &after, false) && is_connected(&rules, grid.size, false, &variants_of(&after)));
    let changed: Vec<UVec2> =
        before.cells().zip(after.cells()).filter(|(old, new)| old != new).map(|(old, _)| old.0).collect();
    assert!(!changed.is_empty() && changed.iter().all(|cell| cell.x >= 12 && cell.y < 12));
}

#[test]
fn pins_in_far_corners_are_joined_through_sparse_caves() {
    let rules = compiled(CAVES);
    for seed in 0..6 {
        let mut grid = square(32, seed);
        (grid.connected, grid.wrap) = (true, seed == 0);
        grid.border = Sides::from_fn(|_| Some("rock".into()));
        grid.pins = vec![pin(0, 0, "end"), pin(31, 31, "end"), pin(16, 2, "fork")];
        let solved = solve(&rules, &grid).unwrap();
        assert!(
            is_valid(&rules, &solved, grid.wrap) && is_connected(&rules, grid.size, grid.wrap, &variants_of(&solved))
        );
    }
}

#[test]
fn what_cannot_be_solved_is_called_impossible_with_the_reason() {
    let sockets = |name: &str, sides: &str| {
        let [north, east, south, west] = [0, 1, 2, 3].map(|side| &sides[side..=side]);
        format!(
            r#""{name}": (chunk: "c", sockets: (north: "{north}", east: "{east}", south: "{south}", west: "{west}")),"#
        )
    };
    // Going east swaps the first two of three tiles and going south the last two, so no square closes.
    let twisted = [("x", "abaa"), ("y", "bacb"), ("z", "ccbc")].map(|(name, sides)| sockets(name, sides)).concat();
    let chequers = r#"tiles: {"a": (chunk: "c", symmetry: X), "b": (chunk: "c", symmetry: X)}, allow: [("a", "b")]"#;
    let cases = [
        (
            format!("tiles: {{{}}}, grid: (size: (2048, 2048))", sockets("lone", "abaa")),
            "no tile fits the east side of “lone 0”",
        ),
        (format!("tiles: {{{twisted}}}, grid: (size: (300, 300))"), "no choice of tiles fills"),
        (format!("{chequers}, grid: (size: (101, 100), wrap: true)"), "this wrapping grid"),
        (format!(r#"{CAVES}, grid: (pins: [(at: (3, 4), tiles: ["rock"]), (at: (4, 4), tiles: ["way 1"])])"#), "row 4"),
        (
            format!(r#"{CAVES}, grid: (border: (north: "rock"), pins: [(at: (3, 0), tiles: ["way 0"])])"#),
            "the border does not fit the north side of “way 0”",
        ),
        (
            format!(
                r#"{CAVES}, grid: (connected: true, pins: [(at: (0, 0), tiles: ["end"]), (at: (9, 9), tiles: ["end"]), (at: (5, 0), size: (1, 16), tiles: ["rock"])])"#
            ),
            "from column 0, row 0 to column 9, row 9",
        ),
    ];
    for (ron, words) in cases {
        let set = tile_set(&ron);
        let error = solve(&Rules::new(&set).unwrap(), &set.grid).unwrap_err();
        assert!(error.failure == Failure::Impossible && error.to_string().contains(words), "{error} lacks {words}");
    }
}

#[test]
fn what_is_neither_solved_nor_disproved_is_given_up_not_called_impossible() {
    // One closed loop cannot pass through an odd number of cells, but only counting shows it.
    let set = tile_set(&format!(r#"{CAVES}, subsets: {{"loops": ["way", "bend"]}}, subset: "loops""#));
    let mut grid = square(13, 0);
    grid.connected = true;
    grid.border = Sides::from_fn(|side| Some(if side.step().x == 0 { "way 1" } else { "way 0" }.into()));
    let error = solve(&Rules::new(&set).unwrap(), &grid).unwrap_err();
    assert!(error.failure == Failure::GaveUp && error.cell.is_some(), "{error}");
}

#[test]
fn a_size_past_the_limit_is_refused() {
    for (side, code) in [(0, Code::BadNumber), (2049, Code::OverLimit), (u32::MAX, Code::OverLimit)] {
        assert_eq!(solve(&terraces(), &square(side, 0)).unwrap_err().failure, Failure::Invalid(code));
    }
}

#[test]
fn a_seed_keeps_its_grid_for_ever() {
    let mut joined = square(24, u64::MAX);
    (joined.connected, joined.pins) = (true, vec![pin(3, 3, "fork")]);
    joined.rerolls.push(Reroll::new(UVec2::ZERO, UVec2::splat(9), 2));
    let mut wrapped = square(40, 2);
    wrapped.wrap = true;
    let grids = [(terraces(), square(64, 1)), (terraces(), wrapped), (compiled(CAVES), joined)];
    assert_eq!(
        grids.map(|(rules, grid)| hash(&solve(&rules, &grid).unwrap())),
        [17211526552779652056, 5300417334395777955, 13220728520766583222]
    );
}
