//! Generates projects of any size that are alike in everything but their counts.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chunkwright_core::file;
use chunkwright_core::glam::DVec3;
use chunkwright_core::math::{Angles, Pose};
use chunkwright_core::path::CentreLine;
use chunkwright_core::project::{
    Anchor, AssetPath, Band, Breather, Chunk, ChunkId, Color, DifficultyRange, Entry, Kind, Level, Part, Profile,
    Project, Prop, Shape, SpawnPoint, Thread,
};
use fastrand::Rng;

/// One chunk in so many is a group, which has no exit and is nested in others.
const GROUP_EVERY: usize = 20;
/// These make fifty parts a chunk.
const GROUP_PARTS: usize = 12;
const TRACK_PARTS: usize = 52;
const COLUMNS: usize = 200;
/// The models are copies of these.
const ART: [&str; 10] =
    ["barrels", "bush", "chest", "column", "crates", "crystals", "idol", "lamp", "pine", "signboard"];

/// How large a project is, by its number of chunks.
#[derive(Clone, Copy)]
pub struct Size(pub usize);

impl Size {
    pub const SMALL: Self = Self(200);
    pub const LARGE: Self = Self(2_000);

    pub fn parts(self) -> usize {
        50 * self.0
    }

    pub fn models(self) -> usize {
        self.0 / 10
    }

    fn props(self) -> usize {
        self.0 / 20
    }

    /// Writes the project and its models into a folder, and returns its file.
    pub fn write(self, folder: &Path) -> PathBuf {
        fs::create_dir_all(folder.join("models")).unwrap();
        for (number, art) in (0..self.models()).zip(ART.iter().cycle()) {
            let source = format!("{}/../assets/models/{art}.glb", env!("CARGO_MANIFEST_DIR"));
            fs::copy(source, folder.join(model_path(number).as_str())).unwrap();
        }
        let path = folder.join("project.ron");
        fs::write(&path, file::to_ron(&self.project())).unwrap();
        path
    }

    fn project(self) -> Project {
        let mut project = Project::default();
        project.name = format!("{} chunks", self.0);
        project.run.max_branches = 4;
        project.look.ground_height = -0.5;
        project.pacing.breather = Some(Breather::new(2, "hard".into()));
        for number in 0..self.props() {
            project.props.insert(format!("prop-{number}").as_str().into(), self.prop(number).into());
        }
        for number in 0..self.0 {
            let chunk = self.chunk(number);
            if !chunk.exits.is_empty() {
                project.registry.insert(chunk_id(number).as_str().into(), entry(number));
            }
            project.chunks.insert(chunk_id(number), chunk.into());
        }
        add_bands(&mut project);
        self.add_levels(&mut project);
        project
    }

    fn prop(self, number: usize) -> Prop {
        let mut prop =
            Prop::new([Kind::Obstacle, Kind::Collectible, Kind::Scenery, Kind::Obstacle, Kind::Enemy][number % 5]);
        prop.size = DVec3::splat(if prop.kind == Kind::Collectible { 0.5 } else { 0.8 });
        prop.parts = vec![Part::new(Shape::Model { path: model_path(number) })];
        prop.parts[0].scale = prop.size / 2.0;
        prop
    }

    /// A chunk has the same shape in projects of every size.
    fn chunk(self, number: usize) -> Chunk {
        let (random, mut chunk) = (&mut Rng::with_seed(number as u64), Chunk::default());
        if number.is_multiple_of(GROUP_EVERY) {
            let scattered = |_| {
                let at = DVec3::new(random.f64() - 0.5, 0.0, 3.0 * random.f64() - 1.5);
                self.ornament(at, random)
            };
            chunk.parts = (0..GROUP_PARTS).map(scattered).collect();
            return chunk;
        }
        chunk.exits = exits(number, random);
        chunk.tags = vec![format!("set-{}", number % 8).as_str().into()];
        for exit in 0..chunk.exits.len() as u32 {
            let profile = Profile::Road { width: 8.0, thickness: 0.4 };
            let mut road = Part::new(Shape::Sweep { profile, exit, from: 0.0, to: None });
            road.color = Color::rgb(110, 112, 120);
            chunk.parts.push(road);
        }
        let line = chunk.centre_line(0).unwrap();
        if number.is_multiple_of(3) {
            let id = chunk_id(GROUP_EVERY * ((random.f64() * (self.0 / GROUP_EVERY) as f64) as usize));
            let mut group = Part::new(Shape::Chunk { id });
            group.at = rounded(line.place(DVec3::new(5.0, 0.0, line.length() / 2.0)));
            chunk.parts.push(group);
        }
        while chunk.parts.len() < TRACK_PARTS {
            let left = (3.2 + 1.5 * random.f64()) * if random.bool() { 1.0 } else { -1.0 };
            let at = line.place(DVec3::new(left, 0.0, 2.0 + (line.length() - 4.0) * random.f64()));
            chunk.parts.push(self.ornament(at, random));
        }
        chunk.spawn_points = spawn_points(&line);
        chunk
    }

    fn ornament(self, at: DVec3, random: &mut Rng) -> Part {
        let (size, model) = (rounded(DVec3::splat(0.3 + 0.5 * random.f64())), random.f64() * self.models() as f64);
        let mut part = Part::new(match random.u8(0..5) {
            0 | 1 => Shape::Box { size },
            2 => Shape::Cylinder { radius: 0.2, height: size.y },
            _ => Shape::Model { path: model_path(model as usize) },
        });
        (part.at, part.yaw, part.solid) = (rounded(at), f64::from(random.u16(0..360)), random.bool());
        match part.shape {
            Shape::Model { .. } => part.scale = size,
            _ => part.color = Color::rgb(random.u8(120..), random.u8(120..), random.u8(120..)),
        }
        part
    }

    /// A level for each hundred chunks, made of ten straight ones.
    fn add_levels(self, project: &mut Project) {
        let random = &mut Rng::with_seed(0);
        let mut straights = (1..self.0).filter(|number| number % 10 == 1);
        for number in 0..self.0 / 100 {
            let chunks = straights.by_ref().take(10);
            let codes: Vec<u32> = chunks.map(|chunk| project.palette.terrain.code_for(&chunk_id(chunk))).collect();
            let obstacle = project.palette.obstacles.code_for(&format!("prop-{}", 5 * number).as_str().into());
            let mut level = Level::default();
            level.thread_mut(Thread::Terrain).extend((0..COLUMNS).map(|_| *random.choice(&codes).unwrap()));
            level.thread_mut(Thread::Obstacles).extend((0..COLUMNS).map(|_| obstacle * u32::from(random.bool())));
            project.levels.insert(format!("level-{number}").as_str().into(), level.into());
        }
    }
}

pub fn chunk_id(number: usize) -> ChunkId {
    format!("chunk-{number}").as_str().into()
}

fn model_path(number: usize) -> AssetPath {
    format!("models/model-{number}.glb").as_str().into()
}

fn rounded(point: DVec3) -> DVec3 {
    (point * 100.0).round() / 100.0
}

/// Three chunks in ten turn, and one in a hundred is a fork.
fn exits(number: usize, random: &mut Rng) -> Vec<Anchor> {
    let length = f64::from(random.u8(16..=28));
    let exit = |yaw: f64| {
        let (sin, cos) = yaw.to_radians().sin_cos();
        let at = if yaw == 0.0 { DVec3::Z } else { DVec3::new(1.0 - cos, 0.0, sin) * yaw.signum() };
        Anchor::new(Pose::new(at * length, Angles { yaw, ..Angles::default() }.rotation()))
    };
    let turn = random.choice([-90.0, -60.0, -45.0, 45.0, 60.0, 90.0]).unwrap();
    match (number % 100, number % 10) {
        (50, _) => vec![exit(90.0), exit(-90.0)],
        (_, 2 | 5 | 8) => vec![exit(turn)],
        _ => vec![exit(0.0)],
    }
}

fn spawn_points(line: &CentreLine) -> Vec<SpawnPoint> {
    let obstacles = [-1.5, 0.0, 1.5].map(|left| (Kind::Obstacle, left, 0.5));
    let coins = [0.1, 0.2, 0.3, 0.7, 0.8, 0.9].map(|share| (Kind::Collectible, 0.0, share));
    let point = |(kind, left, share): (Kind, f64, f64)| {
        let mut point = SpawnPoint::new(kind, rounded(DVec3::new(left, 0.0, share * line.length())));
        point.on_path = true;
        point
    };
    obstacles.into_iter().chain(coins).chain([(Kind::Scenery, -3.0, 0.25)]).map(point).collect()
}

fn entry(number: usize) -> Entry {
    let mut entry = Entry::new(chunk_id(number));
    (entry.weight, entry.safe) = ((1 + number % 4) as f64, number % 50 == 1);
    entry.cooldown = if number.is_multiple_of(11) { 5 } else { 0 };
    if number.is_multiple_of(7) {
        (entry.tags, entry.difficulty) = (vec!["hard".into()], DifficultyRange(3.0, 10.0));
    }
    entry
}

/// Each band has weights of its own for one entry in twenty, and one blends into the next.
fn add_bands(project: &mut Project) {
    for (position, (from, difficulty)) in
        [(0.0, 0.0), (400.0, 3.0), (1_500.0, 6.0), (4_000.0, 9.0)].into_iter().enumerate()
    {
        let mut band = Band::new(from, difficulty);
        band.weights = project.registry.keys().skip(position).step_by(20).map(|id| (id.clone(), 6.0)).collect();
        band.blend = position == 1;
        project.bands.push(band);
    }
}

/// One registered chunk that holds 500,000 boxes through three levels of groups.
pub fn deeply_nested() -> Project {
    let mut project = Project::default();
    let mut shape = Shape::Box { size: DVec3::new(0.08, 0.2, 0.2) };
    for (name, copies, step) in
        [("row", 100, DVec3::X * 0.08), ("slab", 100, DVec3::Z * 0.2), ("road", 50, DVec3::Z * 20.0)]
    {
        let placed = |copy: u32| {
            let mut part = Part::new(shape.clone());
            part.at = step * f64::from(copy);
            part
        };
        let mut chunk = Chunk::default();
        chunk.parts = (0..copies).map(placed).collect();
        project.chunks.insert(name.into(), Arc::new(chunk));
        shape = Shape::Chunk { id: name.into() };
    }
    let road = project.chunk_mut(&"road".into()).unwrap();
    road.entry.at = DVec3::new(4.0, 0.1, -0.1);
    road.exits = vec![road.entry.clone()];
    road.exits[0].at.z += 1_000.0;
    project.registry.insert("road".into(), Entry::new("road".into()));
    project
}
