//! A whole endless runner on `assets/track.ron`. Arrows or WASD move, and Enter begins again.
//!
//! It moves by the core's own model, so a track that the editor calls fair can be beaten here.

use bevy::prelude::*;
use chunkwright_bevy::chunkwright_core::motion::{self, Input, Move, TICKS_PER_SECOND};
use chunkwright_bevy::*;

const KEYS: [([KeyCode; 2], Input); 4] = [
    ([KeyCode::ArrowLeft, KeyCode::KeyA], Input::Left),
    ([KeyCode::ArrowRight, KeyCode::KeyD], Input::Right),
    ([KeyCode::ArrowUp, KeyCode::KeyW], Input::Jump),
    ([KeyCode::ArrowDown, KeyCode::KeyS], Input::Slide),
];
/// An input that cannot begin yet is tried for this many ticks.
const PATIENCE: u64 = 9;

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Ready,
    Running,
    Over,
}

#[derive(Resource, Default)]
struct Game {
    phase: Phase,
    runner: Option<motion::Player>,
    /// How much of the next tick has passed.
    share: f64,
    /// With the last tick at which it is tried.
    pressed: Option<(Input, u64)>,
    score: i64,
}

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, ChunkwrightPlugin::default()))
        .init_resource::<Game>()
        .add_systems(Startup, start)
        .add_systems(Update, (read_keys, play, pose_player).chain().before(ChunkwrightSystems))
        .add_systems(Update, (place_runner, spin_coins, show_score).after(ChunkwrightSystems))
        .run()
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.insert_resource(Run::new(assets.load("track.ron")));
    let body = Mesh::from(Capsule3d::new(0.25, 0.5)).translated_by(Vec3::Y / 2.0);
    let paint = StandardMaterial::from(Color::srgb(0.15, 0.5, 0.95));
    commands.spawn((Player, PathPosition::default(), Mesh3d(assets.add(body)), MeshMaterial3d(assets.add(paint))));
    let view = Transform::from_xyz(0.0, 3.6, -6.5).looking_at(Vec3::new(0.0, 0.8, 6.0), Vec3::Y);
    commands.spawn((PathPosition::default(), Visibility::default(), children![(Backdrop::default(), view)]));
}

/// Puts the runner where the track is, at each start and after each new export.
fn place_runner(mut starts: MessageReader<RunStarted>, run: Res<Run>, mut game: ResMut<Game>) {
    let (Some(start), Some(track)) = (starts.read().last(), run.track()) else { return };
    let motion = track.registry().motion();
    let runner = Some(motion::Player::at(motion, track.distance(), motion.start_lane()));
    let score = if start.cause == Start::Reloaded { game.score } else { 0 };
    *game = Game { runner, score, ..default() };
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut run: ResMut<Run>, mut game: ResMut<Game>) {
    let (Some(runner), Some(seed)) = (game.runner, run.track().map(|track| track.seed())) else { return };
    if keys.just_pressed(KeyCode::Enter) && game.phase == Phase::Over {
        run.restart(seed + 1);
    } else if keys.get_just_pressed().next().is_some() && game.phase == Phase::Ready {
        game.phase = Phase::Running;
    } else if let Some(&(_, input)) = KEYS.iter().find(|(codes, _)| keys.any_just_pressed(*codes)) {
        game.pressed = Some((input, runner.tick() + PATIENCE));
    }
}

fn play(
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    mut run: ResMut<Run>,
    mut game: ResMut<Game>,
    properties: Query<&Properties>,
) {
    let Game { phase: phase @ Phase::Running, runner: Some(runner), share, pressed, score } = &mut *game else {
        return;
    };
    let Some(registry) = run.registry().cloned() else { return };
    let motion = registry.motion();
    *share += time.delta_secs_f64() * TICKS_PER_SECOND;
    while *share >= 1.0 {
        *share -= 1.0;
        pressed.take_if(|&mut (input, until)| runner.press(motion, input) || runner.tick() >= until);
        for (_, input) in KEYS.into_iter().filter(|(codes, _)| !keys.any_pressed(*codes)) {
            runner.release(motion, input);
        }
        for hit in run.advance(runner) {
            let Hit::Prop(coin, Kind::Collectible) = hit else {
                (*phase, *share) = (Phase::Over, 0.0);
                return;
            };
            if run.collect(coin) {
                *score += properties.get(coin).ok().and_then(|values| values.integer("score")).unwrap_or(1);
            }
        }
    }
    // At a fork, the lane chooses the way.
    run.steer(runner.position(motion, *share).x);
}

/// The camera's rig follows half of a lane change, and of a jump only what goes higher than a plain one.
fn pose_player(run: Res<Run>, game: Res<Game>, mut movers: Query<(&mut PathPosition, &mut Transform, Has<Player>)>) {
    let (Some(runner), Some(registry)) = (game.runner, run.registry()) else { return };
    let (at, sizes) = (runner.position(registry.motion(), game.share), registry.motion().runner());
    let height = if runner.current_move() == Some(Move::Slide) { sizes.slide_height } else { sizes.height };
    for (mut position, mut transform, is_player) in &mut movers {
        if is_player {
            *position = PathPosition { distance: at.z, left: at.x, up: at.y };
            transform.scale = Vec3::new(1.3, height as f32, 1.3);
        } else {
            *position = PathPosition { distance: at.z, left: at.x / 2.0, up: (at.y - sizes.jump_height).max(0.0) };
        }
    }
}

fn spin_coins(time: Res<Time>, mut coins: Query<&mut Transform, With<Collectible>>) {
    coins.iter_mut().for_each(|mut coin| coin.rotate_local_y(3.0 * time.delta_secs()));
}

fn show_score(run: Res<Run>, game: Res<Game>, mut window: Single<&mut Window>) {
    let hint = match game.phase {
        Phase::Ready => "press any key to run",
        Phase::Running => "arrows move",
        Phase::Over => "crashed: press Enter",
    };
    window.title = match (run.error(), run.track()) {
        (Some(error), _) => error.to_string(),
        (None, Some(track)) => format!("Score {} · {:.0} m · {hint}", game.score, track.distance()),
        (None, None) => "Loading…".to_owned(),
    };
}
