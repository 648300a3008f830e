use std::fs;

use chunkwright::models::{Alpha, AssetStore, Model, Slot, read_file};
use chunkwright_core::math::Bounds;
use chunkwright_core::project::Color;
use glam::{DVec3, Vec2, Vec3, dvec3};
use serde_json::json;
use tempfile::tempdir;

use super::{art, model, text};
use crate::support::{chunkwright, json_lines, sample};

/// The box around it, so many seconds into its first clip.
fn posed(model: &Model, seconds: f32) -> Bounds {
    let pose = model.hierarchy.posed(Some((&model.hierarchy.clips[0], seconds)));
    Bounds::around(
        pose.iter().flat_map(|(_, mesh, at)| mesh.triangles().flatten().map(|corner| at.transform_point3(corner))),
    )
    .unwrap()
}

#[test]
fn the_faces_of_an_obj_keep_what_only_some_of_them_have() {
    let mesh = |name: &str| model(&format!("obj-{name}/a.obj")).surfaces.remove(0).mesh;
    let colors = mesh("some-vertex-colours");
    assert_eq!((colors.triangles().len(), colors.colors[0], colors.colors[7]), (4, [1.0, 0.0, 0.0, 1.0], [1.0; 4]));
    assert_eq!(mesh("some-uvs").uvs[..4], [Vec2::Y, Vec2::ZERO, Vec2::X, Vec2::ONE]);
    let normals = mesh("some-normals").normals.clone();
    assert_eq!((normals[0], normals[normals.len() - 1]), (Vec3::X, Vec3::Y));
    assert_eq!(mesh("texture-scale").uvs[2] - mesh("texture-scale").uvs[0], Vec2::new(3.0, -10.0));
    let smooth = mesh("smoothing");
    let at_top = smooth.positions.iter().zip(&smooth.normals).filter(|(at, _)| **at == Vec3::new(1.0, 3.0, 0.0));
    assert!(matches!(Vec::from_iter(at_top)[..], [(_, normal)] if normal.abs_diff_eq(Vec3::X, 1e-4)));
    let cut = model("obj-cutout/a.obj").surfaces.remove(0).material;
    assert_eq!((cut.alpha, cut.texture.unwrap().image.is_opaque()), (Alpha::Mask(0.5), Ok(false)));
}

#[test]
fn an_obj_takes_holes_from_a_second_image_and_glows() {
    let folder = tempdir().unwrap();
    image::RgbImage::from_pixel(2, 1, [255, 0, 0].into()).save(folder.path().join("leaf 2.bmp")).unwrap();
    image::GrayImage::from_fn(2, 1, |x, _| [255 * x as u8].into()).save(folder.path().join("mask.png")).unwrap();
    fs::write(
        folder.path().join("a.mtl"),
        "newmtl m\nKe 2 1 0\nmap_Kd leaf 2.bmp -o 0.5 0 -clamp on\nmap_d -imfchan l mask.png",
    )
    .unwrap();
    fs::write(folder.path().join("a.obj"), "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1")
        .unwrap();
    let surface = read_file(&folder.path().join("a.obj")).unwrap().surfaces.remove(0);
    assert_eq!(
        (surface.mesh.uvs[0], surface.material.shading.emission),
        (Vec2::new(0.5, 1.0), Vec3::new(2.0, 1.0, 0.0))
    );
    assert_eq!(surface.material.texture.unwrap().image.pixels().unwrap().as_raw(), &[255, 0, 0, 0, 255, 0, 0, 255]);
}

#[test]
fn a_few_bad_numbers_cost_a_warning_and_unusual_images_nothing() {
    for (name, warning) in [("nan-weight.gltf", "weights"), ("ind-normal.obj", "normals")] {
        assert!(matches!(&model(&format!("models/{name}")).warnings[..], [only] if only.contains(warning)), "{name}");
    }
    for name in ["webp.gltf", "tga.obj", "grey-ks.obj", "opt-after.obj"] {
        let model = model(&format!("models/{name}"));
        assert!(
            model.warnings.is_empty() && model.surfaces[0].material.texture.as_ref().unwrap().image.pixels().is_ok(),
            "{name}"
        );
    }
    assert!(
        model("models/opt-after.obj").surfaces[0].material.shading.maps[Slot::Normal as usize]
            .as_ref()
            .unwrap()
            .strength
            == 0.5
    );
    assert!(model("models/glass.gltf").surfaces[0].material.blends());
}

#[test]
fn an_fbx_comes_in_metres_with_y_up_and_with_its_skin_and_its_take() {
    let flag = model("models/flag.fbx");
    assert!(flag.bounds.unwrap().max.abs_diff_eq(dvec3(2.0, 1.0, 0.0), 1e-6), "{:?}", flag.bounds);
    let material = &flag.surfaces[0].material;
    assert_eq!((material.color, material.shading.name.as_str()), (Color::rgb(255, 0, 0), "Silk"));
    assert!(posed(&flag, 0.25).max.abs_diff_eq(dvec3(2.0, 1.25, 0.0), 1e-5), "{:?}", posed(&flag, 0.25));
}

#[test]
fn the_command_line_takes_an_axis_and_a_unit_and_lists_animations() {
    let described = |name: &str, flags: &[&str]| {
        json_lines(
            &chunkwright(&[&["model", text(&art(name)), "--json"], flags].concat()).success().get_output().stdout,
        )
        .remove(0)
    };
    let road = described("z-up.obj", &["--up", "z"]);
    assert_eq!(
        (&road["min"], &road["max"], road["anchors"].as_array().unwrap().len()),
        (&json!([-4.0, -0.3, 0.0]), &json!([4.0, 0.3, 20.0]), 2)
    );
    assert_eq!(described("z-up.obj", &["--unit", "cm"])["max"][0], 0.04);
    assert_eq!(described("models/flag.fbx", &[])["animations"], json!(["Hoist"]));
}

#[test]
fn meshopt_is_unpacked_and_a_claim_of_too_much_is_refused_unread() {
    let corners: Vec<u8> = [0_f32, 0., 0., 4., 0., 0., 0., 2., 0.].iter().flat_map(|it| it.to_le_bytes()).collect();
    let mut packed = vec![0; 1024];
    let vertices = optimesh::vertexcodec::encode_vertex_buffer(&mut packed, &corners, 3, 12);
    let indices = optimesh::indexcodec::encode_index_buffer(&mut packed[512..], &[0, 1, 2]);
    let view = |mode, offset, length, stride| {
        let own = json!({"buffer": 0, "byteOffset": offset, "byteLength": length, "byteStride": stride, "count": 3, "mode": mode});
        json!({"buffer": 1, "byteLength": 3 * stride, "extensions": {"EXT_meshopt_compression": own}})
    };
    let mut gltf = json!({
        "asset": {"version": "2.0"}, "extensionsRequired": ["EXT_meshopt_compression"], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}, {"bufferView": 1, "componentType": 5123, "count": 3, "type": "SCALAR"}],
        "bufferViews": [view("ATTRIBUTES", 0, vertices, 12), view("TRIANGLES", 512, indices, 2)],
        "buffers": [{"uri": "a.bin", "byteLength": 1024}, {"byteLength": 44}],
    });
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.bin"), packed).unwrap();
    let read = |gltf: &serde_json::Value| {
        fs::write(folder.path().join("a.gltf"), gltf.to_string())
            .map(|()| read_file(&folder.path().join("a.gltf")))
            .unwrap()
    };
    assert!(read(&gltf).is_ok_and(|model| model.bounds.unwrap().max == dvec3(4.0, 2.0, 0.0) && !model.is_plain));
    gltf["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["count"] = json!(1_u64 << 40);
    assert!(read(&gltf).unwrap_err().contains("limit"));
}

#[test]
fn of_an_image_only_the_header_is_read_until_it_is_drawn() {
    let (folder, whole) = (tempdir().unwrap(), fs::read(art("models/tex.png")).unwrap());
    let mut garbled = whole.clone();
    garbled[41..whole.len() - 16].fill(0xff);
    let mut huge = whole.clone();
    huge[16..24].copy_from_slice(&[0, 1, 0, 0, 0, 1, 0, 0]);
    for (name, bytes) in [("garbled.png", &garbled[..]), ("cut.png", &whole[..whole.len() - 20]), ("huge.png", &huge)] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let assets = AssetStore::in_folder(folder.path());
    let garbled = assets.texture(&"garbled.png".into()).unwrap();
    assert!(garbled.fault().is_none() && garbled.pixels().is_err() && garbled.fault().is_some());
    assert!(assets.texture(&"cut.png".into()).unwrap_err().contains("cut short"));
    assert!(assets.texture(&"huge.png".into()).unwrap_err().contains("limit"));
}

#[test]
#[ignore = "needs the public samples, in CHUNKWRIGHT_SAMPLES"]
fn each_sample_fbx_is_its_obj_twin_and_draco_is_unpacked() {
    for name in ["Barrel_A", "Coin_A", "Primitive_Slope"] {
        let [fbx, obj] = ["fbx", "obj"]
            .map(|kind| read_file(&sample(&format!("kit/kaykit-prototype-{kind}/{name}.{kind}"))).unwrap());
        let [own, twin] = [&fbx, &obj].map(|model| model.bounds.unwrap());
        assert!(own.min.abs_diff_eq(twin.min, 1e-3) && own.max.abs_diff_eq(twin.max, 1e-3), "{name}: {own:?}");
        assert_eq!(
            (fbx.geometry.triangles().len(), &fbx.warnings),
            (obj.geometry.triangles().len(), &vec![]),
            "{name}"
        );
        assert!(fbx.surfaces[0].material.texture.is_some());
    }
    let cube = read_file(&sample("gltf/BoxDraco/Box.gltf")).unwrap();
    assert!(cube.geometry.triangles().len() == 12 && cube.bounds.unwrap().size().abs_diff_eq(DVec3::ONE, 1e-3));
}
