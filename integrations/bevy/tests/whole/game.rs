//! A headless game with an assets folder of its own.

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use bevy::math::DVec3;
use bevy::prelude::*;
use chunkwright_bevy::*;
use serde_json::Value;
use tempfile::TempDir;

pub const SEED: u64 = 7;

pub struct Game {
    pub app: App,
    pub player: Entity,
    folder: TempDir,
}

/// Every message of a kind so far.
#[derive(Resource)]
struct Heard<M>(Vec<M>);

fn listen<M: Message + Clone>(app: &mut App) {
    let keep = |mut new: MessageReader<M>, mut heard: ResMut<Heard<M>>| heard.0.extend(new.read().cloned());
    app.insert_resource(Heard::<M>(Vec::new())).add_systems(PostUpdate, keep);
}

/// What the program prints, a JSON value a line.
pub fn chunkwright(arguments: &[&str]) -> Vec<Value> {
    let program = std::env::var_os("CHUNKWRIGHT").unwrap_or("chunkwright".into());
    let output = Command::new(program).args(arguments).output().expect("install chunkwright, or set CHUNKWRIGHT");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let values = serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap);
    if arguments.contains(&"--json") { values.collect() } else { Vec::new() }
}

impl Game {
    /// With that preset exported to that file, and no run yet.
    pub fn new(preset: &str, file: &str) -> Self {
        Self::with_plugins(preset, file, |_| {})
    }

    pub fn with_plugins(preset: &str, file: &str, add: impl FnOnce(&mut App)) -> Self {
        let (mut app, folder) = (App::new(), tempfile::tempdir().unwrap());
        let file_path = folder.path().to_str().unwrap().to_owned();
        chunkwright(&["export", preset, "--out", &format!("{file_path}/{file}")]);
        app.add_plugins((MinimalPlugins, AssetPlugin { file_path, ..default() }));
        add(&mut app);
        app.add_plugins(ChunkwrightPlugin::default()).finish();
        listen::<RunStarted>(&mut app);
        listen::<OriginShifted>(&mut app);
        listen::<ForkTaken>(&mut app);
        listen::<Progress>(&mut app);
        let player = app.world_mut().spawn((Player, PathPosition::default())).id();
        Self { app, player, folder }
    }

    pub fn playing(preset: &str, course: Course) -> Self {
        let mut game = Self::new(preset, "track.ron");
        game.begin(Run::new(game.load("track.ron")).with_course(course).with_seed(SEED));
        game
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn load(&self, file: &'static str) -> Handle<Export> {
        self.app.world().load_asset(file)
    }

    /// Returns once it has begun or failed.
    pub fn begin(&mut self, run: Run) {
        self.app.insert_resource(run);
        self.wait_until(|game| game.run().is_settled() || game.run().error().is_some());
    }

    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        self.app.update();
        while !is_done(self) {
            assert!(began.elapsed() < Duration::from_secs(120), "it never happened");
            std::thread::sleep(Duration::from_millis(2));
            self.app.update();
        }
    }

    pub fn run(&self) -> &Run {
        self.app.world().resource()
    }

    pub fn run_mut(&mut self) -> Mut<'_, Run> {
        self.app.world_mut().resource_mut()
    }

    pub fn heard<M: Message>(&self) -> &[M] {
        &self.app.world().resource::<Heard<M>>().0
    }

    pub fn player<C: Component<Mutability = bevy::ecs::component::Mutable>>(&mut self) -> Mut<'_, C> {
        self.app.world_mut().get_mut(self.player).unwrap()
    }

    /// Five metres a frame.
    pub fn walk_to(&mut self, goal: f64) {
        while self.player::<PathPosition>().distance < goal {
            let mut position = self.player::<PathPosition>();
            position.distance = goal.min(position.distance + 5.0);
            self.app.update();
        }
    }

    /// Puts a player that is on no path at a place in the world, and waits for all around it.
    pub fn fly_to(&mut self, place: DVec3) {
        let transform = Transform::from_translation((place - self.run().origin()).as_vec3());
        self.app.world_mut().entity_mut(self.player).remove::<PathPosition>().insert(transform);
        self.wait_until(|game| game.run().is_settled());
    }

    pub fn all<C: Component + Clone>(&mut self) -> Vec<(Entity, C)> {
        let mut query = self.app.world_mut().query::<(Entity, &C)>();
        query.iter(self.app.world()).map(|(entity, component)| (entity, component.clone())).collect()
    }

    /// Its position in the world, and its rotation.
    pub fn pose(&self, entity: Entity) -> (DVec3, Quat) {
        let transform = self.app.world().get::<Transform>(entity).unwrap();
        (transform.translation.as_dvec3() + self.run().origin(), transform.rotation)
    }

    /// The live chunks and props, each by its name and its place to the decimetre.
    pub fn scene(&mut self) -> Vec<(String, [i64; 3])> {
        let names = self.all::<Properties>().into_iter().map(|(entity, _)| {
            let place = (self.pose(entity).0 * 10.0 + 0.123).round().as_i64vec3();
            (self.app.world().get::<Name>(entity).unwrap().to_string(), place.to_array())
        });
        let mut scene = Vec::from_iter(names);
        scene.sort();
        scene
    }

    /// Holds the live chunks and props to the lines of `run --json`, one for one.
    pub fn assert_matches(&mut self, lines: &[Value]) {
        let (mut chunks, mut props) = (self.all::<Chunk>(), self.all::<Prop>());
        assert!(!lines.is_empty());
        for line in lines {
            let is_chunk = |(entity, chunk): &(Entity, Chunk)| {
                let names = line["chunk"] == chunk.id.as_str() && line["index"] == chunk.index;
                names
                    && line["entry"].as_str() == chunk.entry.as_ref().map(|id| id.as_str())
                    && line["theme"].as_str() == chunk.theme.as_ref().map(|id| id.as_str())
                    && line["pattern"].as_str() == chunk.pattern.as_ref().map(|id| id.as_str())
                    && self.is_at(*entity, line)
            };
            let (on, _) = chunks.swap_remove(chunks.iter().position(is_chunk).unwrap_or_else(|| panic!("no {line}")));
            for spawn in line["spawns"].as_array().unwrap() {
                let is_prop = |(entity, prop): &(Entity, Prop)| {
                    let names = spawn["prop"] == prop.id.as_str() && spawn["kind"] == format!("{:?}", prop.kind);
                    let registry = self.run().registry().unwrap();
                    let moves = registry.prop(registry.find_prop(prop.id.as_str()).unwrap()).motion.is_some();
                    names && prop.on == on && (moves || self.is_at(*entity, spawn))
                };
                props.swap_remove(props.iter().position(is_prop).unwrap_or_else(|| panic!("no {spawn}")));
            }
        }
        assert!(chunks.is_empty() && props.is_empty(), "left over: {chunks:?} {props:?}");
    }

    fn is_at(&self, entity: Entity, expected: &Value) -> bool {
        let at = DVec3::from_array(serde_json::from_value(expected["at"].clone()).unwrap());
        let rotation = Quat::from_array(serde_json::from_value(expected["rotation"].clone()).unwrap());
        let pose = self.pose(entity);
        let scale = self.app.world().get::<Transform>(entity).unwrap().scale;
        scale.abs_diff_eq(Vec3::splat(expected["scale"].as_f64().unwrap_or(1.0) as f32), 1e-4)
            && pose.0.distance(at) < 1e-3
            && pose.1.dot(rotation).abs() > 1.0 - 1e-6
    }
}
