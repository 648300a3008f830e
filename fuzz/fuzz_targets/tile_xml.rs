//! Any bytes give a message, or a set that can be saved, and whose solved grids keep its rules.

#![no_main]

use chunkwright_core::file;
use chunkwright_core::glam::UVec2;
use chunkwright_core::project::{Project, Side, TileGrid};
use chunkwright_core::tiles::{Rules, Solver, read_xml};

chunkwright_fuzz::fuzz!(read);

fn read(bytes: &[u8]) {
    let Ok(set) = read_xml(bytes) else { return };
    let mut project = Project::default();
    project.tile_sets.insert("set".into(), set.clone().into());
    assert_eq!(file::read(file::to_ron(&project).as_bytes()).unwrap(), project);

    let Ok(rules) = Rules::new(&set) else { return };
    let Ok(mut solver) = Solver::new(&rules, &TileGrid::new(UVec2::new(5, 4), 0)) else { return };
    if solver.advance(100) != Ok(true) {
        return;
    }
    let grid = solver.finish().unwrap();
    for (cell, variant) in grid.cells() {
        for (side, step) in [(Side::East, UVec2::X), (Side::South, UVec2::Y)] {
            assert!(grid.get(cell + step).is_none_or(|other| rules.fits(variant, side, other)));
        }
    }
}
