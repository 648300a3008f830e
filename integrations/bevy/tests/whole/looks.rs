//! Models as the plugin spawns them, without a graphics card.

use bevy::gltf::GltfPlugin;
use bevy::image::ImagePlugin;
use bevy::mesh::MeshPlugin;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
#[cfg(not(feature = "render-0-19"))]
use bevy::scene::ScenePlugin;
#[cfg(feature = "render-0-19")]
use bevy::world_serialization::WorldSerializationPlugin as ScenePlugin;
use chunkwright_bevy::*;

use crate::game::Game;

const ART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cases/art/models");

fn drawing(app: &mut App) {
    let animation = bevy::animation::AnimationPlugin;
    app.add_plugins((
        TransformPlugin,
        ScenePlugin,
        ImagePlugin::default(),
        MeshPlugin,
        GltfPlugin::default(),
        animation,
    ));
    app.init_asset::<StandardMaterial>().init_asset::<SkinnedMeshInverseBindposes>();
    app.register_type::<MeshMaterial3d<StandardMaterial>>();
}

/// One long chunk that shows the model. With `as_released`, the export names the model's own file.
fn showing(model: &str, fields: &str, as_released: bool) -> Game {
    let project = |path: &str| {
        format!(
            r#"(version: 1, run: (initial_chunks: 1), registry: {{"c": (chunk: "c", safe: true)}}, chunks: {{"c": (exits: [(at: (0, 0, 900))],
            footprint: [(outline: [(-2, 0), (2, 0), (2, 900), (-2, 900)], bottom: 0, top: 3)], parts: [(shape: Model(path: "{path}"), {fields})])}})"#
        )
    };
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ron"), project(&format!("{ART}/{model}"))).unwrap();
    let mut game = Game::with_plugins(folder.path().join("a.ron").to_str().unwrap(), "track.ron", drawing);
    if as_released {
        std::fs::write(game.path("track.ron"), project(model)).unwrap();
        for file in std::fs::read_dir(ART).unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), game.path(file.file_name().to_str().unwrap())).unwrap();
        }
    }
    game.begin(Run::new(game.load("track.ron")));
    (0..5).for_each(|_| game.app.update());
    game
}

/// Of all that is drawn, with skins applied.
fn size(game: &mut Game) -> Vec3 {
    let drawn = game.all::<Mesh3d>();
    let world = game.app.world();
    let placed = |entity: Entity| world.get::<GlobalTransform>(entity).unwrap().to_matrix();
    let corners = drawn.iter().flat_map(|(entity, mesh)| {
        let transform = world.get::<SkinnedMesh>(*entity).map_or(placed(*entity), |skin| {
            placed(skin.joints[0])
                * world.resource::<Assets<SkinnedMeshInverseBindposes>>().get(&skin.inverse_bindposes).unwrap()[0]
        });
        let positions =
            world.resource::<Assets<Mesh>>().get(mesh).unwrap().attribute(Mesh::ATTRIBUTE_POSITION).unwrap();
        positions.as_float3().unwrap().iter().map(move |&at| transform.transform_point3(at.into()))
    });
    corners.clone().fold(Vec3::MIN, Vec3::max) - corners.fold(Vec3::MAX, Vec3::min)
}

fn material(game: &mut Game) -> StandardMaterial {
    let (_, handle) = game.all::<MeshMaterial3d<StandardMaterial>>().remove(0);
    game.app.world().resource::<Assets<StandardMaterial>>().get(&handle).unwrap().clone()
}

#[test]
fn a_model_is_as_large_as_in_the_editor() {
    for (model, as_released) in
        [("skinned.gltf", false), ("quantized.gltf", false), ("grey-ks.obj", false), ("grey-ks.obj", true)]
    {
        let described = crate::game::chunkwright(&["model", &format!("{ART}/{model}"), "--json"]).remove(0);
        let [min, max] =
            ["min", "max"].map(|key| Vec3::from_array(serde_json::from_value(described[key].clone()).unwrap()));
        let mut game = showing(model, "", as_released);
        assert!(size(&mut game).abs_diff_eq(max - min, 1e-4), "{model}: {}", size(&mut game));
        assert_eq!(material(&mut game).base_color_texture.is_some(), model.ends_with("obj"), "{model}");
    }
}

#[test]
fn nodes_keep_their_names_and_take_the_parts_material() {
    let mut game =
        showing("named-nodes.gltf", r##"color: "#ff0000", material: (glow: "#00ff00", roughness: 0.25)"##, false);
    assert!(game.all::<Name>().iter().any(|(_, name)| name.as_str() == "road_LOD1"));
    let own = material(&mut game);
    assert_eq!(
        (own.base_color.to_linear(), own.emissive, own.perceptual_roughness),
        (LinearRgba::RED, LinearRgba::GREEN, 0.25)
    );
}

#[test]
fn a_clip_follows_the_run_unless_its_part_is_still() {
    for (fields, turns) in [("", true), ("animation: Still", false)] {
        let mut game = showing("spinning.gltf", fields, false);
        let (coin, _) = game.all::<Name>().into_iter().find(|(_, name)| name.as_str() == "Coin").unwrap();
        game.walk_to(5.0);
        assert_eq!(
            game.app.world().get::<Transform>(coin).unwrap().rotation.angle_between(Quat::IDENTITY) > 0.1,
            turns
        );
    }
}
