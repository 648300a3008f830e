//! Time to a valid grid of tiles, on one thread, beside two solvers that restart on a contradiction.

mod peers;

use std::cell::RefCell;
use std::hint::black_box;
use std::path::PathBuf;

use chunkwright_core::glam::UVec2;
use chunkwright_core::project::{Side, Sides, Tile, TileGrid, TileSet};
use chunkwright_core::stream::Coord;
use chunkwright_core::tiles::{Rules, World, read_xml, solve};

use self::peers::{Ghx, Solved, Wfc};
use crate::contest::{print_ratio, quickest};

const OWN_SET: &str = include_str!("../../../core/tests/whole/tiles/Terraces.xml");

pub fn run() {
    let folder = std::env::var_os("CHUNKWRIGHT_SAMPLES").map(PathBuf::from);
    let sample = |name: &str| std::fs::read(folder.as_ref()?.join(format!("wfc/{name}.xml"))).ok();
    let [(name, easy), (hard_name, hard)] = match sample("Circuit").zip(sample("Summer")) {
        Some((circuit, summer)) => [("circuit", rules(&circuit, Some("Turnless"))), ("summer", rules(&summer, None))],
        None => {
            println!(
                "Using our own sets. For Circuit and Summer, set CHUNKWRIGHT_SAMPLES to the folder with wfc/ in it."
            );
            [("pipes", pipes()), ("terraces", rules(OWN_SET.as_bytes(), None))]
        }
    };
    with_rules();
    race(name, &easy, 48, 16);
    race(name, &easy, 128, 4);
    growth(name, &easy);
    growth(hard_name, &hard);
    let world = World::new(&hard, 0, 16).expect("the set has a pattern");
    let [seconds] = quickest(3, [&mut || (0..20).for_each(|x| drop(black_box(world.block(Coord::new(x, 0)))))]);
    println!("{hard_name}, endless: {:.2} ms for a block of 16 x 16", seconds / 20.0 * 1e3);
}

/// The crypt at 64 × 64, beside the same tiles when they are only connected.
fn with_rules() {
    let mut set = TileSet::clone(crate::contest::preset("crypt").tile_set("crypt").unwrap());
    (set.grid.size, set.grid.apart[0].steps) = (UVec2::splat(64), 80);
    let mut plain = set.clone();
    (plain.grid.apart, plain.grid.locks) = Default::default();
    plain.tiles.values_mut().for_each(|tile| {
        if tile.count.take() == Some((1, 1)) {
            tile.weight = 0.0
        }
    });
    let solver = |mut set: TileSet| {
        let rules = Rules::new(&set).unwrap();
        move || {
            for seed in 0..20 {
                set.grid.seed = seed;
                black_box(solve(&rules, &set.grid).unwrap());
            }
        }
    };
    let [ruled, connected] = quickest(3, [&mut solver(set), &mut solver(plain)]);
    println!(
        "crypt 64 x 64: {:.1} ms a grid with rules, which is {:.2} times one that is only connected",
        ruled * 50.0,
        ruled / connected
    );
    print_ratio("crypt-rules", "connected", ruled, connected);
}

fn rules(xml: &[u8], subset: Option<&str>) -> Rules {
    let mut set = read_xml(xml).expect("the set can be read");
    set.subset = subset.map(Into::into);
    Rules::new(&set).expect("the set has that subset")
}

/// A tile for each way to have a pipe on some sides. Nothing can contradict, so the peers never restart.
fn pipes() -> Rules {
    let mut set = TileSet::default();
    for sides in 0..16_u8 {
        let mut tile = Tile::new("pipe".into());
        tile.sockets = Sides::from_fn(|side| Some(["bare", "pipe"][usize::from(sides >> side as u8 & 1)].into()));
        tile.weight = f64::from(5 - sides.count_ones());
        set.tiles.insert(sides.to_string().as_str().into(), tile);
    }
    Rules::new(&set).expect("the set is sound")
}

fn ours(rules: &Rules, side: u32, seed: u64) -> Solved {
    let grid = solve(rules, &TileGrid::new(UVec2::splat(side), seed)).expect("the grid is solved");
    Solved { cells: grid.rows().flatten().collect(), attempts: 1 }
}

fn assert_valid(rules: &Rules, side: u32, Solved { cells, .. }: &Solved) {
    let rows: Vec<&[usize]> = cells.chunks(side as usize).collect();
    let across = rows.iter().all(|row| row.windows(2).all(|pair| rules.fits(pair[0], Side::East, pair[1])));
    let down = cells.iter().zip(&cells[side as usize..]).all(|(&upper, &lower)| rules.fits(upper, Side::South, lower));
    assert!(cells.len() as u32 == side * side && across && down, "a grid breaks the rules");
}

/// Each solver has its rules compiled beforehand. Its time is the mean over the seeds.
fn race(name: &str, rules: &Rules, side: u32, seeds: u64) {
    let (wfc, ghx) = (Wfc::new(rules), Ghx::new(rules));
    let (mut seconds, mut attempts) = ([0.0; 3], [0; 3]);
    for seed in 0..seeds {
        let grids = RefCell::new([None, None, None]);
        let keep = |solver: usize, solved| grids.borrow_mut()[solver] = Some(solved);
        let times = quickest(
            2,
            [&mut || keep(0, ours(rules, side, seed)), &mut || keep(1, wfc.solve(side, seed)), &mut || {
                keep(2, ghx.solve(side, seed))
            }],
        );
        for (solver, solved) in grids.take().into_iter().flatten().enumerate() {
            assert_valid(rules, side, &solved);
            seconds[solver] += times[solver] / seeds as f64;
            attempts[solver] += solved.attempts;
        }
    }
    for (solver, label) in ["chunkwright", "wfc", "ghx_proc_gen"].into_iter().enumerate() {
        let (milliseconds, attempts) = (seconds[solver] * 1e3, attempts[solver]);
        println!("{name} {side} x {side}, {label}: {milliseconds:.2} ms a grid, {attempts} attempts for {seeds} seeds");
    }
    print_ratio(&format!("{name}-{side}"), "wfc", seconds[0], seconds[1]);
    print_ratio(&format!("{name}-{side}"), "ghx_proc_gen", seconds[0], seconds[2]);
}

/// Each side holds ten times the cells of the one before.
fn growth(name: &str, rules: &Rules) {
    let mut before = None;
    for (side, seeds) in [(48, 200), (152, 40), (480, 6), (1518, 1)] {
        let time = |seed: u64| {
            let mut solved = None;
            let [seconds] = quickest(if seeds == 1 { 2 } else { 3 }, [&mut || solved = Some(ours(rules, side, seed))]);
            solved.iter().for_each(|solved| assert_valid(rules, side, solved));
            seconds
        };
        let seconds = (0..seeds).map(time).sum::<f64>() / seeds as f64;
        let factor =
            before.replace(seconds).map_or(String::new(), |before| format!(", {:.1} times as long", seconds / before));
        println!("{name} {side} x {side}: {:.2} ms a grid{factor}", seconds * 1e3);
    }
}
