//! `chunkwright export --meshes`.

use std::fs;
use std::path::Path;

use chunkwright::models::{files_below, read_file};
use glam::DVec3;
use serde_json::{Value, json};
use tempfile::tempdir;

use super::{ODD, nodes, put};
use crate::support::chunkwright;

pub fn export(project: &str, folder: &Path) -> assert_cmd::assert::Assert {
    let [out, meshes] = ["game.ron", "meshes"].map(|name| folder.join(name).to_str().unwrap().to_owned());
    chunkwright(&["export", project, "--out", &out, "--meshes", &meshes])
}

#[test]
fn every_chunk_gets_a_file_of_its_own_inside_the_folder_whatever_its_name() {
    let folder = tempdir().unwrap();
    export(&put(folder.path(), "odd.ron", ODD), &folder.path().join("deep/er")).success();
    let meshes = folder.path().join("deep/er/meshes");
    let index: Value = serde_json::from_slice(&fs::read(meshes.join("meshes.json")).unwrap()).unwrap();
    let chunks = json!({
        "turned": "chunks/turned.glb",
        "../../road": "chunks/______road.glb",
        "______ROAD": "chunks/______ROAD-2.glb",
        "nul": "chunks/nul_.glb",
    });
    assert_eq!((&index["chunks"], &index["props"]), (&chunks, &json!({"a\"b\n": "props/a_b_.glb"})));
    assert_eq!((files_below(&meshes).len(), files_below(folder.path()).len()), (6, 8));

    let road = meshes.join("chunks/______road.glb");
    let found = nodes(&road);
    let names: Vec<&str> = found.iter().map(|node| node.name.as_str()).collect();
    assert_eq!(names, ["../../road", "entry", "exit_0", "spawn_0_obstacle"]);
    let ahead_of = |at: usize| found[at].world_from_node.transform_point3(DVec3::Z);
    assert!(ahead_of(2).abs_diff_eq(DVec3::new(0.0, 0.0, 21.0), 1e-5));
    assert!(ahead_of(3).abs_diff_eq(DVec3::new(2.5, 0.0, 10.0), 1e-5));
    assert_eq!(read_file(&road).unwrap().geometry.triangles().len(), 5 * 12);
}

#[test]
fn a_second_export_replaces_its_own_files_and_no_others() {
    let folder = tempdir().unwrap();
    let project = put(folder.path(), "odd.ron", ODD);
    export(&project, folder.path()).success();
    let bystander = put(folder.path(), "meshes/chunks/mine.glb", "mine");
    export(&project, folder.path()).success();
    let in_the_way = put(folder.path(), "meshes/chunks/turned.glb", "mine");
    let refused = export(&project, folder.path()).code(1);
    assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains("turned.glb is in the way"));
    assert_eq!([bystander, in_the_way].map(|file| fs::read_to_string(file).unwrap()), ["mine", "mine"]);
}

#[test]
fn no_mesh_is_written_through_a_link_that_came_with_the_project() {
    let folder = tempdir().unwrap();
    let (elsewhere, link) = (folder.path().join("elsewhere"), folder.path().join("meshes/chunks"));
    [&elsewhere, link.parent().unwrap()].map(fs::create_dir).into_iter().for_each(Result::unwrap);
    #[cfg(unix)]
    std::os::unix::fs::symlink(&elsewhere, &link).unwrap();
    #[cfg(windows)]
    std::os::windows::fs::symlink_dir(&elsewhere, &link).unwrap();
    let refused = export(&put(folder.path(), "odd.ron", ODD), folder.path()).code(1);
    assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains("chunks is in the way"));
    assert_eq!(fs::read_dir(elsewhere).unwrap().count(), 0);
}
