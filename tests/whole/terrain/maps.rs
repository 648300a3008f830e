//! Heightmaps in, and heights and splat maps out.

use std::fs;
use std::path::Path;

use crate::support::{chunkwright, json_lines};

const HEIGHTS: [u16; 4] = [0, 65_535, 13_107, 26_214];

fn project_with(folder: &Path, map: &str) -> String {
    let terrain = format!(r#"enabled: true, resolution: 8, floor: -5, heightmap: (path: "{map}", size: (64, 64))"#);
    fs::write(folder.join("land.ron"), format!("(version: 2, terrain: ({terrain}))")).unwrap();
    folder.join("land.ron").display().to_string()
}

fn corners(project: &str) -> [f64; 4] {
    let listing = json_lines(&chunkwright(&["terrain", project, "--json"]).success().get_output().stdout);
    [(0, 0), (0, 8), (8, 0), (8, 8)].map(|(z, x)| (listing[0]["heights"][z][x].as_f64().unwrap() * 1e3).round() / 1e3)
}

#[test]
fn a_png_and_a_raw_give_the_same_corners_and_an_export_needs_neither() {
    let folder = tempfile::tempdir().unwrap();
    let picture = image::ImageBuffer::<image::Luma<u16>, _>::from_raw(2, 2, HEIGHTS.to_vec()).unwrap();
    picture.save(folder.path().join("map.png")).unwrap();
    fs::write(folder.path().join("map.raw"), HEIGHTS.map(u16::to_le_bytes).as_flattened()).unwrap();
    for map in ["map.png", "map.raw"] {
        let (project, export) = (project_with(folder.path(), map), folder.path().join("game/land.json"));
        assert_eq!(corners(&project), [-5.0, 15.0, -1.0, 3.0]);
        chunkwright(&["export", &project, "--out", export.to_str().unwrap()]).success();
        let alone = folder.path().join("alone.json");
        fs::rename(export, &alone).unwrap();
        assert_eq!(corners(alone.to_str().unwrap()), [-5.0, 15.0, -1.0, 3.0]);
    }
}

#[test]
fn a_raw_that_is_no_square_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map.raw"), [0; 10]).unwrap();
    let refusal = chunkwright(&["terrain", &project_with(folder.path(), "map.raw")]).code(1);
    let message = String::from_utf8_lossy(&refusal.get_output().stderr);
    assert!(message.contains("map.raw") && message.contains("no square"), "{message}");
}

#[test]
fn raw_heights_are_those_of_the_png_and_splat_weights_add_up() {
    let folder = tempfile::tempdir().unwrap();
    let [png, raw, splat] = ["h.png", "h.raw", "s.png"].map(|name| folder.path().join(name).display().to_string());
    for heights in [&png, &raw] {
        chunkwright(&["terrain", "islands", "--reach", "1", "--heightmap", heights, "--splat", &splat]).success();
    }
    let heights = image::open(png).unwrap().into_luma16();
    assert_eq!(fs::read(raw).unwrap(), Vec::from_iter(heights.iter().flat_map(|height| height.to_le_bytes())));
    let pictures = ["s.png", "s-2.png"].map(|name| image::open(folder.path().join(name)).unwrap().into_rgba8());
    let sum = |(first, second): (&image::Rgba<u8>, &image::Rgba<u8>)| {
        first.0.iter().chain(&second.0).map(|&it| u32::from(it)).sum::<u32>()
    };
    assert!(
        pictures[0].dimensions() == heights.dimensions()
            && pictures[0].pixels().zip(pictures[1].pixels()).all(|it| sum(it) == 255)
    );
}
