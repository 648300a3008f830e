//! Hashes of all that a seed decides, as the rows of `tests/golden.tsv`. `platforms/` and the editor's test of old
//! formats include this file too.

use std::sync::Arc;

use chunkwright_core::analysis::{Judgement, Obstacle, Sweep, Verdict};
use chunkwright_core::mesh::{Form, Mesh, expand_chunk};
use chunkwright_core::project::TileGrid;
use chunkwright_core::registry::Registry;
use chunkwright_core::stream::Coord;
use chunkwright_core::terrain::Ground;
use chunkwright_core::tiles::{Grid, Rules, World, solve};
use chunkwright_core::track::{LiveChunk, Program, Walk};

/// At the origin, beside it, and where 32 bits would no longer hold a position.
const BLOCKS: [(i32, i32); 4] = [(0, 0), (-1, 0), (1, -3), (2_000_000_000, -70_001)];

/// FNV-1a, which is the same in every version of Rust.
struct Hash(u64);

impl Hash {
    fn bytes(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }

    fn numbers(&mut self, numbers: impl IntoIterator<Item = impl Into<f64>>) {
        numbers.into_iter().for_each(|number| self.bytes(&number.into().to_le_bytes()));
    }

    fn mesh(&mut self, mesh: &Mesh) {
        self.numbers(mesh.positions.iter().chain(&mesh.normals).flat_map(|vector| vector.to_array()));
        self.numbers(mesh.uvs.iter().flat_map(|uv| uv.to_array()));
        self.numbers(mesh.colors.iter().flatten().copied());
        self.numbers(mesh.indices.iter().copied());
    }

    fn chunk(&mut self, registry: &Registry, chunk: LiveChunk<'_>) {
        let pose = chunk.world_from_entry();
        chunk.spawns().for_each(|spawn| self.bytes(registry.prop_id(spawn.prop).as_str().as_bytes()));
        self.numbers([chunk.start(), chunk.difficulty()]);
        self.numbers(pose.position.to_array().into_iter().chain(pose.rotation.to_array()));
        self.numbers(chunk.spawns().flat_map(|spawn| spawn.chunk_from_prop.position.to_array()));
    }

    fn grid(&mut self, grid: &Grid) {
        self.numbers(grid.cells().map(|(_, variant)| variant as u32));
    }
}

/// The pinned rows as they come out here. `case` gives a project's bytes by its name.
///
/// A row is a project, with `:` and a subject unless that is its run; a seed; the hash; and a little of the result.
pub fn rows(pinned: &str, case: impl Fn(&str) -> Vec<u8>) -> String {
    let row = |row: &str| {
        let cells: Vec<&str> = row.split('\t').collect();
        let (name, subject) = cells[0].split_once(':').unwrap_or((cells[0], "run"));
        let subject = match subject {
            "run" => run,
            "levels" => levels,
            "verdicts" => verdicts,
            "routes" => routes,
            "sweeps" => sweeps,
            "terrain" => terrain,
            "tiles" => tiles,
            "world" => world,
            other => panic!("there is no subject {other}"),
        };
        let (seed, mut hash) = (cells[1].parse().unwrap(), Hash(0xcbf2_9ce4_8422_2325));
        let glimpse = subject(&Registry::from_bytes(&case(name)).unwrap(), seed, &mut hash);
        format!("{}\t{seed}\t{:016x}\t{}\n", cells[0], hash.0, glimpse.join(" "))
    };
    pinned.lines().map(row).collect()
}

/// Every bit of the first thousand chunks. Returns the first entries.
fn run(registry: &Arc<Registry>, seed: u64, hash: &mut Hash) -> Vec<String> {
    let (mut walk, mut entries) = (Walk::new(registry.clone(), seed), Vec::new());
    for _ in 0..1_000 {
        let chunk = walk.next_chunk().unwrap();
        let entry = registry.entry_id(chunk.entry().unwrap());
        hash.bytes(entry.as_str().as_bytes());
        hash.chunk(registry, chunk);
        entries.push(entry.to_string());
    }
    entries[..8].to_vec()
}

/// Each level once through. Returns their numbers of columns.
fn levels(registry: &Arc<Registry>, seed: u64, hash: &mut Hash) -> Vec<String> {
    let columns = registry.project().levels.values().map(|level| {
        let mut walk = Walk::new(registry.clone(), seed).with_program(Program::levels([level.clone()]));
        (0..level.columns()).for_each(|_| hash.chunk(registry, walk.next_chunk().unwrap()));
        level.columns().to_string()
    });
    columns.collect()
}

/// Where the prover's routes die in twenty runs. Returns how many are fair, tight and impossible.
fn verdicts(registry: &Arc<Registry>, seed: u64, hash: &mut Hash) -> Vec<String> {
    let mut sweep = Sweep::default();
    (seed..seed + 20).for_each(|seed| sweep.add_seed(registry, seed, 1_000.0));
    hash.numbers(sweep.worst.iter().flat_map(|worst| [worst.seed as f64, worst.distance]));
    [Verdict::Fair, Verdict::Tight, Verdict::Impossible].map(|verdict| sweep.count(verdict).to_string()).into()
}

/// The hazards of a kilometre, and the runner at each tick of its routes. Returns their numbers of inputs.
fn routes(registry: &Arc<Registry>, seed: u64, hash: &mut Hash) -> Vec<String> {
    let (motion, mut walk, mut obstacles) = (registry.motion(), Walk::new(registry.clone(), seed), Vec::new());
    while let Some(chunk) = walk.next_before(1_000.0).unwrap() {
        hash.numbers(chunk.spawns().filter_map(|spawn| spawn.phase));
        obstacles.extend(Obstacle::all_of(chunk, 0));
    }
    hash.numbers(obstacles.iter().flat_map(|obstacle| [obstacle.hazard.from, obstacle.hazard.to]));
    let judgement = Judgement::new(motion, obstacles, 0.0..1_000.0);
    let inputs = judgement.routes().map(|route| {
        hash.numbers(route.replay(motion).flat_map(|player| player.position(motion, 0.0).to_array()));
        route.inputs.len().to_string()
    });
    inputs.collect()
}

/// The meshes of swept parts, which take no seed. Returns their numbers of vertices.
fn sweeps(registry: &Arc<Registry>, _: u64, hash: &mut Hash) -> Vec<String> {
    let project = registry.project();
    let parts = project.chunks.values().flat_map(|chunk| expand_chunk(project, chunk).unwrap().parts);
    let meshes = parts.filter_map(|part| if let Form::Swept(mesh) = part.form { Some(mesh) } else { None });
    meshes.inspect(|mesh| hash.mesh(mesh)).map(|mesh| mesh.positions.len().to_string()).collect()
}

/// The meshes, biomes and props of some chunks. Returns their numbers of props.
fn terrain(registry: &Arc<Registry>, seed: u64, hash: &mut Hash) -> Vec<String> {
    let mut project = registry.export();
    (project.terrain.seed, project.terrain.enabled) = (seed, true);
    let ground = Ground::of(&Registry::from_project(project).unwrap()).unwrap();
    let props = BLOCKS.map(|(x, z)| {
        let chunk = ground.chunk(Coord::new(x, z));
        chunk.water.iter().chain([&chunk.mesh]).for_each(|mesh| hash.mesh(mesh));
        chunk.coats().filter(|coat| !Arc::ptr_eq(&coat.mesh, &chunk.mesh)).for_each(|coat| hash.mesh(&coat.mesh));
        hash.bytes(&chunk.biomes);
        for prop in &chunk.props {
            let pose = prop.chunk_from_prop;
            hash.numbers(pose.position.to_array().into_iter().chain(pose.rotation.to_array()).chain([prop.scale]));
        }
        chunk.props.len().to_string()
    });
    props.into()
}

/// The grid of the first tile set. Returns the first variants of its second row.
fn tiles(registry: &Arc<Registry>, seed: u64, hash: &mut Hash) -> Vec<String> {
    let (rules, mut settings) = first_tile_set(registry);
    settings.seed = seed;
    let grid = solve(&rules, &settings).unwrap();
    hash.grid(&grid);
    for spawn in grid.cells().flat_map(|(cell, variant)| registry.tile_spawns(&rules, variant, cell.as_i64vec2(), seed))
    {
        hash.numbers(spawn.world_from_prop.position.to_array());
    }
    second_row(&grid)
}

/// Some blocks of that set's endless world.
fn world(registry: &Arc<Registry>, seed: u64, hash: &mut Hash) -> Vec<String> {
    let world = World::new(&first_tile_set(registry).0, seed, 12).unwrap();
    let blocks = BLOCKS.map(|(x, z)| world.block(Coord::new(x, z)));
    blocks.iter().for_each(|block| hash.grid(block));
    second_row(&blocks[0])
}

fn first_tile_set(registry: &Registry) -> (Rules, TileGrid) {
    let set = registry.project().tile_sets.values().next().unwrap();
    (Rules::new(set).unwrap(), set.grid.clone())
}

fn second_row(grid: &Grid) -> Vec<String> {
    grid.rows().nth(1).unwrap().take(8).map(|variant| variant.to_string()).collect()
}
