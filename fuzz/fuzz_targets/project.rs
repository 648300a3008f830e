//! Any bytes give problems, or a project that can be saved, exported and run in each of its ways.

#![no_main]

use std::sync::Arc;

use chunkwright_core::analysis::Sweep;
use chunkwright_core::check::{Assets, Checker, run_warnings};
use chunkwright_core::file;
use chunkwright_core::glam::DVec3;
use chunkwright_core::mesh::{Mesh, Primitive, expand_chunk};
use chunkwright_core::players::SeedTrack;
use chunkwright_core::project::AssetPath;
use chunkwright_core::registry::Registry;
use chunkwright_core::stream::Coord;
use chunkwright_core::terrain::Ground;
use chunkwright_core::tiles::{Rules, Solver};
use chunkwright_core::track::{Program, Track, Walk};

/// Every model is a cube.
struct Cubes;

impl Assets for Cubes {
    fn model(&self, _: &AssetPath) -> Result<Arc<Mesh>, String> {
        Ok(Arc::new(Primitive::Box.mesh(DVec3::ONE)))
    }

    fn texture(&self, _: &AssetPath) -> Result<(), String> {
        Ok(())
    }
}

chunkwright_fuzz::fuzz!(read);

fn read(bytes: &[u8]) {
    let Ok(project) = file::read(bytes).map(Arc::new) else { return };
    let saved = file::to_ron(&project);
    assert_eq!(file::to_ron(&file::read(saved.as_bytes()).unwrap()), saved);

    let report = Checker::default().check(&project, &Cubes);
    assert_eq!(report.registry.is_none(), report.problems.iter().any(|problem| problem.is_error()));
    let mut mended = (*project).clone();
    report.problems.iter().filter_map(|problem| problem.fix.as_ref()).for_each(|fix| fix.apply(&mut mended));

    let Some(registry) = report.registry else { return };
    run_warnings(&registry, &|| false).iter().filter_map(|it| it.fix.as_ref()).for_each(|fix| fix.apply(&mut mended));
    let exported = Registry::from_bytes(file::to_json(&registry.export()).as_bytes()).unwrap();
    assert_eq!(run(&registry, Program::default()), run(&exported, Program::default()));
    let programs = project.levels.keys().map(|id| id.as_str()).chain(project.playlists.keys().map(|id| id.as_str()));
    programs.take(2).filter_map(|name| Program::named(&registry, name)).for_each(|levels| _ = run(&registry, levels));
    Sweep::default().add_seed(&registry, 1, 60.0);
    let track = SeedTrack::new(Walk::new(registry.clone(), 1), 40.0_f64.min(registry.motion().distance_at(10.0)));
    project
        .skills()
        .last()
        .into_iter()
        .for_each(|(_, skill)| _ = track.coins(&Vec::from_iter(track.attempts(skill, 0..2))));
    project.chunks.values().for_each(|chunk| _ = expand_chunk(&project, chunk).unwrap());
    build_worlds(&registry);
}

/// The starts of the chunks that spawn in the first 150 m.
fn run(registry: &Arc<Registry>, program: Program) -> Vec<f64> {
    let mut track = Track::new(registry.clone(), 1);
    track.load(program, |_| {});
    let goal = track.distance() + 150.0;
    if track.start(|_| {}).and_then(|()| track.advance_to(goal, |_| {})).is_ok() {
        assert!(track.pose_at(goal).position.is_finite() && track.look_at(goal).view_distance.is_finite());
        track.chunks().for_each(|chunk| _ = chunk.pits());
    }
    track.chunks().map(|chunk| chunk.start()).collect()
}

/// Large grids and chunks are slow by right, and reach no code that small ones do not.
fn build_worlds(registry: &Registry) {
    if let Some(ground) = Ground::of(registry).filter(|ground| ground.terrain().resolution <= 64) {
        assert!(ground.chunk(Coord::default()).mesh.positions.iter().all(|position| position.is_finite()));
    }
    for set in registry.project().tile_sets.values().filter(|set| set.grid.size.max_element() <= 64) {
        let Ok(rules) = Rules::new(set) else { continue };
        _ = Solver::new(&rules, &set.grid).and_then(|mut solver| solver.advance(600));
        (0..rules.variants().len().min(8))
            .for_each(|variant| _ = registry.tile_spawns(&rules, variant, (3, -2).into(), 1));
    }
}
