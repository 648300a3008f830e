use std::fs;
use std::path::Path;

use base64::Engine;
use chunkwright_core::project::{AssetPath, Color};
use glam::{DVec3, Vec2};
use proptest::prelude::*;
use serde_json::{Value, json};
use tempfile::tempdir;

use super::fixtures::{obj, png, put, put_square, square, square_buffer};
use super::*;

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
}

fn embedded_square() -> Value {
    square(&data_uri(&square_buffer()), &data_uri(&png([255, 0, 0])))
}

fn read_bytes(name: &str, bytes: impl AsRef<[u8]>) -> Result<Model, String> {
    read_file(&put(tempdir().unwrap().path(), name, bytes))
}

fn read_json(json: &Value) -> Result<Model, String> {
    read_bytes("model.gltf", json.to_string())
}

/// Adds an accessor over a buffer of its own, and returns its index.
fn add_accessor(json: &mut Value, bytes: &[u8], mut accessor: Value) -> usize {
    let mut push = |list: &str, item: Value| {
        let list = json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    };
    let buffer = push("buffers", json!({"uri": data_uri(bytes), "byteLength": bytes.len()}));
    accessor["bufferView"] = push("bufferViews", json!({"buffer": buffer, "byteLength": bytes.len()})).into();
    push("accessors", accessor)
}

fn glb() -> Vec<u8> {
    let mut json = embedded_square();
    json["buffers"][0] = json!({"byteLength": 80});
    let (text, binary) = (json.to_string().into_bytes(), square_buffer());
    let number = |value: usize| (value as u32).to_le_bytes();
    let header = [*b"glTF", number(2), number(28 + text.len() + binary.len()), number(text.len()), *b"JSON"];
    [header.as_flattened(), &text, &number(binary.len()), b"BIN\0", &binary].concat()
}

fn color(model: &Model) -> Color {
    model.surfaces[0].color_at(0, [1.0, 0.0, 0.0])
}

#[test]
fn both_triangles_of_a_strip_face_the_same_way() {
    let model = read_bytes("model.GLB", glb()).unwrap();
    let normals: Vec<DVec3> = model.geometry.triangles().map(|[a, b, c]| (b - a).cross(c - a)).collect();
    assert_eq!(normals, [DVec3::Z; 2]);
    assert_eq!(color(&model), Color::rgb(255, 0, 0));
}

#[test]
fn a_mirrored_node_keeps_its_faces_outward() {
    let mut json = embedded_square();
    json["nodes"][0]["scale"] = json!([-1, 1, 1]);
    let model = read_json(&json).unwrap();
    assert!(model.geometry.triangles().all(|[a, b, c]| (b - a).cross(c - a) == DVec3::Z));
}

#[test]
fn quantized_positions_are_scaled_by_their_node() {
    let mut json = embedded_square();
    let bytes: Vec<u8> = [0i16, 0, 0, 32767, 0, 0, 0, -32768, 0].iter().flat_map(|n| n.to_le_bytes()).collect();
    let accessor = json!({"componentType": 5122, "normalized": true, "count": 3, "type": "VEC3"});
    json["meshes"][0]["primitives"][0]["attributes"] = json!({"POSITION": add_accessor(&mut json, &bytes, accessor)});
    json["nodes"][0]["scale"] = json!([3, 3, 3]);
    json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    let bounds = read_json(&json).unwrap().bounds.unwrap();
    assert_eq!((bounds.min, bounds.max), (DVec3::new(0.0, -3.0, 0.0), DVec3::new(3.0, 0.0, 0.0)));
}

#[test]
fn every_instance_is_placed_inside_its_node() {
    let mut json = embedded_square();
    let bytes: Vec<u8> = [0f32, 0., 0., 5., 0., 0., 0., 0., 7.].iter().flat_map(|n| n.to_le_bytes()).collect();
    let places = add_accessor(&mut json, &bytes, json!({"componentType": 5126, "count": 3, "type": "VEC3"}));
    json["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}});
    json["nodes"][0]["scale"] = json!([2, 2, 2]);
    let model = read_json(&json).unwrap();
    assert_eq!((model.geometry.triangles().len(), model.bounds.unwrap().max), (6, DVec3::new(12.0, 2.0, 14.0)));
}

#[test]
fn a_texture_transform_scales_then_turns_then_moves() {
    let mut json = embedded_square();
    let transform = json!({"offset": [0.5, 0.25], "rotation": std::f32::consts::FRAC_PI_2, "scale": [2, 3]});
    json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({"KHR_texture_transform": transform});
    let uv = read_json(&json).unwrap().surfaces[0].mesh.uvs[1];
    assert!(uv.abs_diff_eq(Vec2::new(0.5, -1.75), 1e-5), "{uv}");
}

#[test]
fn an_unsupported_extension_is_named() {
    let mut json = embedded_square();
    json["extensionsRequired"] = json!(["KHR_gaussian_splatting"]);
    assert!(read_json(&json).unwrap_err().contains("KHR_gaussian_splatting"));
}

#[test]
fn a_glb_cut_anywhere_says_so() {
    let whole = glb();
    for length in (4..whole.len()).step_by(37) {
        assert!(read_bytes("model.glb", &whole[..length]).unwrap_err().contains("cut short"), "{length}");
    }
}

#[test]
fn a_small_file_that_describes_a_huge_or_endless_scene_is_refused() {
    let mut json = embedded_square();
    json["nodes"][0]["children"] = json!([0]);
    assert!(read_json(&json).unwrap_err().contains("contains itself"));
    let mut json = embedded_square();
    json["accessors"][0] = json!({"componentType": 5126, "count": 4_000_000_000u64, "type": "VEC3"});
    assert!(read_json(&json).unwrap_err().contains("limit"));
}

#[test]
fn names_are_found_escaped_and_in_another_letter_case() {
    let folder = tempdir().unwrap();
    put(folder.path(), "my mesh.bin", square_buffer());
    put(folder.path(), "textures/Grün.png", png([0, 255, 0]));
    let file = put(folder.path(), "a.gltf", square("my%20mesh.bin", "Textures\\gr%C3%BCn.PNG").to_string());
    assert_eq!(color(&read_file(&file).unwrap()), Color::rgb(0, 255, 0));
}

#[test]
fn a_missing_texture_loses_only_the_texture() {
    let model = read_json(&square(&data_uri(&square_buffer()), "gone.png")).unwrap();
    assert_eq!(model.geometry.triangles().len(), 2);
    assert!(matches!(&model.warnings[..], [only] if only.contains("gone.png")));
}

#[test]
fn an_obj_reads_as_people_save_it() {
    let folder = tempdir().unwrap();
    put(folder.path(), "my maps/blue one.png", png([0, 0, 255]));
    put(folder.path(), "my kit.mtl", "newmtl a b\r\nKd 0\r\nNs odd\r\nmap_Kd -s 1 1 1 my maps\\blue one.png\r\n");
    let text = "\u{feff}mtllib my kit.mtl\r\nv 0 0 0\r\nv 1 0 0 # right\r\nv 0 \\\r\n 1 0\r\nvt 0\r\nusemtl a b\r\n\
                l 1 2\r\nf -3/1 -2/1 -1/1\r\n";
    let model = read_file(&put(folder.path(), "a.obj", text)).unwrap();
    assert_eq!((color(&model), model.warnings), (Color::rgb(0, 0, 255), vec![]));
}

#[test]
fn a_concave_obj_face_is_covered_exactly() {
    let model = read_bytes("l.obj", "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n").unwrap();
    let areas: Vec<f64> = model.geometry.triangles().map(|[a, b, c]| (b - a).cross(c - a).z / 2.0).collect();
    assert!(areas.iter().all(|&area| area >= 0.0) && areas.iter().sum::<f64>() == 3.0, "{areas:?}");
}

#[test]
fn folders_devices_and_web_addresses_are_refused_unopened() {
    let folder = tempdir().unwrap();
    let store = AssetStore::in_folder(folder.path());
    let cause = |path: &str| store.model(&path.into()).unwrap_err();
    assert!(cause(".").contains("folder"));
    assert!(cause("https://example.invalid/a.glb").contains("web address"));
    #[cfg(unix)]
    {
        assert!(std::process::Command::new("mkfifo").arg(folder.path().join("pipe.glb")).status().unwrap().success());
        assert!(cause("pipe.glb").contains("pipe"));
    }
}

fn settle(store: &AssetStore) -> bool {
    (0..10).filter(|_| store.poll() == Polled::Reloaded).count() > 0
}

#[test]
fn a_model_reloads_when_replaced_by_rename_but_not_while_half_written() {
    let folder = tempdir().unwrap();
    let (store, path) = (AssetStore::in_folder(folder.path()), AssetPath::from("a.obj"));
    let width = || store.model(&path).map(|model| model.bounds.unwrap().max.x);
    assert!(width().is_err());
    let file = put(folder.path(), "a.obj", obj(1));
    assert_eq!((settle(&store), width()), (true, Ok(1.0)));
    fs::write(&file, &obj(20)[..12]).unwrap();
    assert_eq!((settle(&store), width()), (false, Ok(1.0)));
    fs::rename(put(folder.path(), "a.tmp", obj(20)), &file).unwrap();
    assert_eq!((settle(&store), width()), (true, Ok(20.0)));
    fs::remove_file(&file).unwrap();
    assert!(settle(&store) && width().is_err());
}

#[test]
fn a_model_that_stays_broken_is_reported_in_the_end() {
    let folder = tempdir().unwrap();
    put(folder.path(), "a.obj", obj(1));
    let store = AssetStore::in_folder(folder.path());
    assert!(store.model(&"a.obj".into()).is_ok());
    put(folder.path(), "a.obj", "v 0");
    assert_eq!((0..100).filter(|_| store.poll() == Polled::Reloaded).count(), 1);
    assert!(store.model(&"a.obj".into()).is_err());
}

#[test]
fn a_model_reloads_with_its_texture_once_that_is_whole() {
    let folder = tempdir().unwrap();
    put_square(folder.path(), "a.gltf", "a.png", [255, 0, 0]);
    let store = AssetStore::in_folder(folder.path());
    let shown = || color(&store.model(&"a.gltf".into()).unwrap());
    assert_eq!(shown(), Color::rgb(255, 0, 0));
    put(folder.path(), "a.png", &png([0, 255, 0])[..40]);
    assert_eq!((settle(&store), shown()), (false, Color::rgb(255, 0, 0)));
    put(folder.path(), "a.png", png([0, 255, 0]));
    assert_eq!((settle(&store), shown()), (true, Color::rgb(0, 255, 0)));
}

fn numbers(json: &mut Value) -> Vec<&mut Value> {
    match json {
        Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
        Value::Number(_) => vec![json],
        _ => Vec::new(),
    }
}

fn is_sound(model: &Model) -> bool {
    model.surfaces.iter().map(|surface| &surface.mesh).all(|mesh| {
        mesh.normals.len() == mesh.positions.len() && mesh.triangles().flatten().all(|corner| corner.is_finite())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_numbers_in_a_gltf_give_a_sound_model_or_a_message(
        edits in prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index)>(), 1..4),
    ) {
        let mut json = embedded_square();
        for (place, value) in edits {
            let mut numbers = numbers(&mut json);
            **place.get_mut(&mut numbers) = json!(value.get(&[0, 1, 2, 3, 6, 79, 5121, 5125, 1 << 32, u64::MAX]));
        }
        prop_assert!(read_json(&json).map_or_else(|message| !message.is_empty(), |model| is_sound(&model)));
    }

    #[test]
    fn any_faces_in_an_obj_give_a_sound_model_or_a_message(faces in "(f( -?[0-5](/[0-2]?){0,2}){0,6}\n){1,3}") {
        let model = read_bytes("a.obj", format!("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 1\nvt 0 0\nvn 0 0 1\n{faces}"));
        prop_assert!(model.map_or_else(|message| !message.is_empty(), |model| is_sound(&model)));
    }
}

#[test]
#[ignore = "needs the public samples, in CHUNKWRIGHT_SAMPLES"]
fn every_sample_has_its_triangles_and_box() {
    let samples = std::env::var("CHUNKWRIGHT_SAMPLES").unwrap();
    for line in fs::read_to_string(Path::new(&samples).join("expected.tsv")).unwrap().lines().skip(1) {
        let cells: Vec<&str> = line.split('\t').collect();
        let model = read_file(&Path::new(&samples).join(cells[0]));
        // The table has no figures for the one that is packed with Draco, which has a test of its own.
        let Ok(triangles) = cells[1].parse::<usize>() else { continue };
        let model = model.unwrap_or_else(|cause| panic!("{line}: {cause}"));
        assert_eq!(model.geometry.triangles().len(), triangles, "{line}");
        assert!(model.warnings.iter().all(|warning| warning.contains("lines")), "{line}: {:?}", model.warnings);
        let bounds = model.bounds.unwrap();
        for (found, expected) in [bounds.min.to_array(), bounds.max.to_array()].concat().iter().zip(&cells[2..]) {
            assert!((found - expected.parse::<f64>().unwrap()).abs() < 1e-3, "{line}: {bounds:?}");
        }
    }
}

#[test]
fn a_name_is_found_in_either_unicode_form() {
    let folder = tempfile::tempdir().unwrap();
    for (written, wanted) in [("Cafe\u{301}.glb", "caf\u{e9}.glb"), ("\u{fc}.glb", "u\u{308}.glb")] {
        std::fs::write(folder.path().join(written), written).unwrap();
        assert_eq!(Location::Disk(folder.path().join(wanted)).read(100).unwrap(), written.as_bytes());
    }
}
