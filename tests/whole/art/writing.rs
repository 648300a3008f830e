use std::fs;
use std::path::Path;

use chunkwright::models::{Model, files_below, read_file};
use serde_json::{Value, json};
use tempfile::tempdir;

use super::{art, model, text};
use crate::support::chunkwright;

fn json_of(glb: &Path) -> Value {
    serde_json::from_slice(&gltf::Glb::from_slice(&fs::read(glb).unwrap()).unwrap().json).unwrap()
}

fn baked(project: &Path, folder: &Path) -> Value {
    let out = folder.join("baked.glb");
    chunkwright(&["bake", text(project), "--distance", "30", "--out", text(&out)]).success();
    json_of(&out)
}

fn named<'a>(list: &'a Value, name: &'a str) -> impl Iterator<Item = &'a Value> {
    list.as_array().unwrap().iter().filter(move |item| item["name"] == name)
}

#[test]
fn a_bake_keeps_materials_names_and_animations() {
    let folder = tempdir().unwrap();
    let scene = baked(&art("showroom.ron"), folder.path());
    let shiny = named(&scene["materials"], "Road").find(|it| it.get("emissiveTexture").is_some()).unwrap();
    let metal = &shiny["pbrMetallicRoughness"];
    assert_eq!((&metal["metallicFactor"], &metal["roughnessFactor"]), (&json!(0.8), &json!(0.3)));
    let maps = [
        &metal["baseColorTexture"],
        &metal["metallicRoughnessTexture"],
        &shiny["normalTexture"],
        &shiny["occlusionTexture"],
    ];
    assert!(maps.iter().all(|map| map["index"].is_u64()), "{shiny}");
    assert_eq!(
        named(&scene["materials"], "Glass").next().unwrap()["extensions"]["KHR_materials_transmission"]["transmissionFactor"],
        1.0
    );
    assert_eq!(
        ["road_LOD1", "road-colonly", "Coin", "Flag"].map(|name| named(&scene["nodes"], name).count()),
        [2, 2, 4, 2]
    );
    // Both coins spin. Of the two still ones, the first has the clip too.
    assert_eq!(named(&scene["animations"], "animation 0").next().unwrap()["channels"].as_array().unwrap().len(), 3);
    assert_eq!(
        baked(&art("gltf-emissive/a.ron"), folder.path())["materials"][0]["emissiveFactor"],
        json!([1.0, 0.4, 0.0])
    );
    assert_eq!(named(&baked(&art("godot-suffix.ron"), folder.path())["nodes"], "0 water-wheel node").count(), 1);
}

#[test]
fn a_jpeg_keeps_its_bytes_and_shared_images_are_written_once() {
    let folder = tempdir().unwrap();
    let in_folder = |name: &str| folder.path().join(name);
    image::RgbImage::from_fn(64, 64, |x, y| [x as u8 * 4, y as u8 * 4, 9].into()).save(in_folder("a.jpg")).unwrap();
    let chunk = r#"(exits: [(at: (0, 0, 20))], parts: [(shape: Sweep(profile: Road(width: 5)), texture: "a.jpg")])"#;
    let project = format!(
        r#"(version: 1, chunks: {{"a": {chunk}, "b": {chunk}}}, registry: {{"a": (chunk: "a", safe: true), "b": (chunk: "b")}})"#
    );
    fs::write(in_folder("a.ron"), project).unwrap();
    let jpeg = fs::read(in_folder("a.jpg")).unwrap();
    let copies_in = |file: &Path| fs::read(file).unwrap().windows(jpeg.len()).filter(|bytes| *bytes == jpeg).count();
    baked(&in_folder("a.ron"), folder.path());
    assert_eq!(copies_in(&in_folder("baked.glb")), 1);
    for (flags, copies) in [(&[][..], 2), (&["--share-images"], 1), (&["--share-images"], 1)] {
        let [project, out, meshes] = ["a.ron", "game.ron", "meshes"].map(in_folder);
        chunkwright(&[&["export", text(&project), "--out", text(&out), "--meshes", text(&meshes)], flags].concat())
            .success();
        assert_eq!(files_below(&meshes).iter().map(|file| copies_in(file)).sum::<usize>(), copies);
        assert!(read_file(&meshes.join("chunks/b.glb")).unwrap().surfaces[0].material.texture.is_some());
    }
}

/// What can be seen of it, to the millimetre: at rest, and a quarter of a second into each clip.
fn looks(model: &Model) -> Vec<String> {
    let moments = [None].into_iter().chain(model.hierarchy.clips.iter().map(|clip| Some((clip, 0.25))));
    let seen = moments.flat_map(|moment| model.hierarchy.posed(moment)).flat_map(|(patch, mesh, at)| {
        let material = &model.surfaces[patch.surface].material;
        let images =
            Vec::from_iter(material.textures().map(|texture| texture.image.pixels().unwrap().as_raw().clone()));
        let paint =
            format!("{} {images:?} {} {}", material.color, material.shading.metallic, material.shading.roughness);
        Vec::from_iter(
            mesh.triangles()
                .map(|it| format!("{:?} {paint}", it.map(|it| (at.transform_point3(it) * 1e3).round().as_ivec3()))),
        )
    });
    let mut seen = Vec::from_iter(seen);
    seen.sort();
    seen
}

#[test]
fn an_export_holds_only_plain_files_which_look_like_their_sources() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("game.ron");
    for _ in 0..2 {
        chunkwright(&["export", text(&art("showroom.ron")), "--out", text(&out)]).success();
    }
    let (source, export) = (
        chunkwright::storage::open_file(&art("showroom.ron")).unwrap(),
        chunkwright::storage::open_file(&out).unwrap(),
    );
    for (source, path) in source.project.asset_paths().zip(export.project.asset_paths()) {
        assert!(path.as_str().starts_with("game_assets/") && !path.as_str().contains("-2/"), "{path}");
        if !export.assets.texture(path).is_ok_and(|image| image.is_plain()) {
            let written = export.assets.model(path).unwrap();
            assert!(written.is_plain, "{path}: {:?}", written.warnings);
            assert_eq!(looks(&written), looks(&model(source.as_str())), "{path}");
        }
    }
    for name in ["tex.png", "normal.png", "pbr.gltf"] {
        assert_eq!(
            fs::read(folder.path().join("game_assets/models").join(name)).unwrap(),
            fs::read(art("models").join(name)).unwrap()
        );
    }
}
