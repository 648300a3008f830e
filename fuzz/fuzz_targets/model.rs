//! Any bytes give a message, or a model that is safe to draw and to search for road ends.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use tempfile::TempDir;

#[allow(dead_code, unused_imports, reason = "only reading is fuzzed")]
#[path = "../../editor/src/models/mod.rs"]
mod models;

#[allow(dead_code, reason = "only the shape is fuzzed")]
#[path = "../../editor/src/kit"]
mod kit {
    pub mod ends;
    mod floor;
    mod outline;
}

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::with_prefix("chunkwright-fuzz").unwrap());

chunkwright_fuzz::fuzz!(read);

fn read(bytes: &[u8]) {
    // An OBJ is its own material library, so that one input reaches both readers.
    let names: &[&str] = match bytes {
        [b'g', b'l', b'T', b'F', ..] | [b'{', ..] => &["model.gltf"],
        [b'K', b'a', b'y', ..] | [b';', ..] => &["model.fbx"],
        _ => &["model.obj", "model.mtl"],
    };
    names.iter().for_each(|name| fs::write(FOLDER.path().join(name), bytes).unwrap());
    let file = FOLDER.path().join(names[0]);
    models::dependencies(&models::Location::Disk(file.clone()));
    let heights = FOLDER.path().join(if bytes.starts_with(b"\x89PNG") { "heights.png" } else { "heights.raw" });
    fs::write(&heights, bytes).unwrap();
    let assets = models::AssetStore::default();
    _ = chunkwright_core::check::Assets::heightmap(&assets, &assets.path_for(&heights));
    let Ok(model) = models::read_file(&file) else { return };
    for mesh in model.surfaces.iter().map(|surface| &surface.mesh) {
        let vertices = mesh.positions.len();
        assert!(mesh.triangles().flatten().all(|corner| corner.is_finite()));
        assert!(mesh.normals.len() == vertices && mesh.normals.iter().all(|normal| normal.is_finite()));
        assert!(
            [mesh.uvs.len(), mesh.second_uvs.len(), mesh.colors.len()]
                .iter()
                .all(|count| [0, vertices].contains(count))
        );
    }
    for clip in model.hierarchy.clips.iter().take(4) {
        for (patch, mesh, _) in model.hierarchy.posed(Some((clip, clip.seconds / 3.0))) {
            assert!(patch.surface < model.surfaces.len() && mesh.normals.len() == mesh.positions.len());
        }
    }
    assert!(kit::ends::RoadShape::of(&model).ends.iter().all(|end| end.at.is_finite() && end.outward.is_finite()));
}
