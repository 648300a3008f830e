use bevy::prelude::*;
use chunkwright_bevy::{Backdrop, ChunkwrightPlugin, ChunkwrightSystems, PathPosition, Player, Run};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, ChunkwrightPlugin::default()))
        .add_systems(Startup, start)
        .add_systems(Update, walk.before(ChunkwrightSystems))
        .run()
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.insert_resource(Run::new(assets.load("track.ron")).with_seed(42));
    let view = Transform::from_xyz(0.0, 3.5, -6.0).looking_at(Vec3::new(0.0, 1.0, 6.0), Vec3::Y);
    commands.spawn((Player, PathPosition::default(), Visibility::default(), children![(Backdrop::default(), view)]));
}

fn walk(time: Res<Time>, mut player: Single<&mut PathPosition, With<Player>>) {
    player.distance += 10.0 * time.delta_secs_f64();
}
