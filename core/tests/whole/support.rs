//! Projects to test with, and runs as plain data.

use std::sync::Arc;

use chunkwright_core::check::{Assets, Checker, Code, Report};
use chunkwright_core::file;
use chunkwright_core::glam::DVec3;
use chunkwright_core::math::{Angles, Pose};
use chunkwright_core::mesh::Mesh;
use chunkwright_core::project::{Anchor, AssetPath, Chunk, Entry, Kind, Part, Project, Shape};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{LiveChunk, Track, Walk};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() }
}

pub fn case_bytes(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../tests/cases/{name}.ron", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn case(name: &str) -> Project {
    file::read(&case_bytes(name)).unwrap()
}

pub fn parse(text: &str) -> Project {
    file::read(text.as_bytes()).unwrap()
}

pub struct NoFiles;

impl Assets for NoFiles {
    fn model(&self, _: &AssetPath) -> Result<Arc<Mesh>, String> {
        Err("there is no such file".into())
    }

    fn texture(&self, _: &AssetPath) -> Result<(), String> {
        Err("there is no such file".into())
    }
}

pub fn check(project: &Project) -> Report {
    Checker::default().check(&Arc::new(project.clone()), &NoFiles)
}

pub fn codes(project: &Project) -> Vec<Code> {
    check(project).problems.iter().map(|problem| problem.code).collect()
}

pub fn registry(project: &Project) -> Arc<Registry> {
    Registry::from_project(project.clone()).unwrap()
}

pub fn anchor(at: [f64; 3], yaw: f64) -> Anchor {
    Anchor::new(Pose::new(at.into(), Angles { yaw, ..Angles::default() }.rotation()))
}

pub fn slab(size: [f64; 3], at: [f64; 3]) -> Part {
    let mut part = Part::new(Shape::Box { size: size.into() });
    part.at = at.into();
    part
}

/// A 10 m square, entered in the middle of one side and left by sides turned by those yaws.
pub fn square(yaws: &[f64]) -> Chunk {
    let mut chunk = Chunk::default();
    let exit = |&yaw: &f64| anchor([5.0 * yaw.to_radians().sin(), 0.0, 5.0 + 5.0 * yaw.to_radians().cos()], yaw);
    chunk.exits = yaws.iter().map(exit).collect();
    chunk.parts = vec![slab([10.0, 0.2, 10.0], [0.0, -0.1, 5.0])];
    chunk
}

/// Adds a chunk, and a safe entry of the same name.
pub fn register(project: &mut Project, name: &str, chunk: Chunk, weight: f64) {
    project.chunks.insert(name.into(), Arc::new(chunk));
    let mut entry = Entry::new(name.into());
    (entry.weight, entry.safe) = (weight, true);
    project.registry.insert(name.into(), entry);
}

/// Squares that go straight, left, right and both ways, with those weights. Those without are left out.
pub fn squares(weights: [f64; 4]) -> Project {
    let mut project = Project::default();
    let kinds: [(&str, &[f64]); 4] =
        [("straight", &[0.0]), ("left", &[90.0]), ("right", &[-90.0]), ("fork", &[90.0, -90.0])];
    for ((name, yaws), weight) in kinds.into_iter().zip(weights).filter(|&(_, weight)| weight > 0.0) {
        register(&mut project, name, square(yaws), weight);
    }
    project
}

/// Squares with forks, whose straight one has the spawn points of a counting case.
pub fn town() -> Project {
    let (mut project, counts) = (squares([3.0, 2.0, 2.0, 1.0]), case("counts"));
    project.props = counts.props.clone();
    let mut points = counts.chunks.get("road").unwrap().spawn_points.clone();
    points.iter_mut().for_each(|point| point.at.z /= 2.0);
    project.chunk_mut(&"straight".into()).unwrap().spawn_points = points;
    project.registry.get_mut("straight").unwrap().safe = false;
    project.run.origin_shift = 60.0;
    project
}

#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    pub index: u64,
    pub entry: String,
    pub start: f64,
    pub difficulty: f64,
    pub world_from_entry: Pose,
    pub spawns: Vec<(Kind, String, DVec3)>,
}

impl Placed {
    pub fn new(registry: &Registry, chunk: LiveChunk<'_>) -> Self {
        let spawns =
            chunk.spawns().map(|at| (at.kind, registry.prop_id(at.prop).to_string(), at.chunk_from_prop.position));
        Self {
            index: chunk.index(),
            entry: chunk.entry().map_or_else(String::new, |entry| registry.entry_id(entry).to_string()),
            start: chunk.start(),
            difficulty: chunk.difficulty(),
            world_from_entry: chunk.world_from_entry(),
            spawns: spawns.collect(),
        }
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.spawns.iter().filter(|spawn| spawn.0 == kind).count()
    }
}

pub fn take(mut walk: Walk, chunks: usize) -> Vec<Placed> {
    let registry = walk.registry().clone();
    (0..chunks).map(|_| Placed::new(&registry, walk.next_chunk().unwrap())).collect()
}

pub fn run(project: &Project, seed: u64, chunks: usize) -> Vec<Placed> {
    take(Walk::new(registry(project), seed), chunks)
}

pub fn share(run: &[Placed], test: impl Fn(&Placed) -> bool) -> f64 {
    run.iter().filter(|chunk| test(chunk)).count() as f64 / run.len() as f64
}

#[track_caller]
pub fn assert_shares(run: &[Placed], expected: &[(&str, f64)]) {
    for &(entry, expected) in expected {
        let found = share(run, |chunk| chunk.entry == entry);
        assert!((found - expected).abs() < 0.012, "{entry} has a share of {found}, not {expected}");
    }
}

/// Without the models of its chunks.
pub fn preset(name: &str) -> Arc<Registry> {
    let bytes = std::fs::read(format!("{}/../presets/{name}.ron", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut project = file::read(&bytes).unwrap();
    for chunk in project.chunks.values_mut().map(Arc::make_mut) {
        chunk.parts.retain(|part| !matches!(part.shape, Shape::Model { .. }));
    }
    registry(&project)
}

pub fn started(registry: &Arc<Registry>, seed: u64) -> Track {
    let mut track = Track::new(registry.clone(), seed);
    track.start(|_| {}).unwrap();
    track
}
