use std::path::Path;

use chunkwright_core::mesh::expand_chunk;
use chunkwright_core::project::{Pin, Project, Side, TileGrid, TileId, TileSet};
use chunkwright_core::tiles::{Rules, solve};
use glam::{DVec3, UVec2};
use image::RgbaImage;

use super::edit;
use super::sockets::Profiles;
use crate::edit::references::{self, Named, Use};
use crate::export::tiles as export;
use crate::models::AssetStore;
use crate::scene::Figures;

/// Pieces that start at their origin, as track chunks do. The gate's arch hangs over its road.
fn pieces() -> Project {
    let ground = "(shape: Box(size: (8, 1, 8)), at: (0, -0.5, 4))";
    let kerb = |x: f64| format!("(shape: Box(size: (2, 0.3, 8)), at: ({x}, 0.15, 4))");
    let (left, right, arch) = (kerb(3.0), kerb(-3.0), "(shape: Box(size: (8, 1, 8)), at: (0, 4, 4))");
    let ron = format!(
        r##"(version: 1, chunks: {{
            "lawn": (parts: [(shape: Box(size: (8, 1, 8)), at: (0, -0.2, 4), color: "#00ff00")]),
            "road": (parts: [{ground}, {left}, {right}]),
            "gate": (parts: [{ground}, {left}, {right}, {arch}]),
            "bank": (parts: [{ground}, {left}]),
        }})"##
    );
    chunkwright_core::file::read(ron.as_bytes()).unwrap()
}

fn set_of(project: &Project, assets: &AssetStore) -> TileSet {
    let (mut set, figures) = (TileSet::default(), Figures::default());
    let chunks: Vec<_> =
        project.chunks.keys().map(|id| (id.clone(), figures.chunk(project, assets, id).bounds)).collect();
    let added = edit::add_tiles(&mut set, &chunks);
    Profiles::new(&set, project, assets, &figures).apply(&mut set, &added);
    set
}

fn sockets(set: &TileSet, tile: &str) -> String {
    set.tiles.get(tile).unwrap().sockets.iter().map(|(_, socket)| socket.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn sides_of_one_shape_get_one_socket_and_lopsided_ones_a_hand() {
    let set = set_of(&pieces(), &AssetStore::default());
    assert_eq!((set.cell_size, set.tiles.get("road").unwrap().centre), (8.0, DVec3::new(0.0, 0.0, 4.0)));
    assert_eq!(sockets(&set, "lawn"), "flat flat flat flat");
    assert_eq!([sockets(&set, "road"), sockets(&set, "gate")], ["road flat road flat"; 2]);
    assert_eq!(sockets(&set, "bank"), "step< flat step> flat-2");
    assert_eq!(set.tiles.get("gate").unwrap().walkable, [Side::North, Side::South]);
}

#[test]
#[ignore = "needs the samples"]
fn the_sample_city_kit_gets_road_sockets_exactly_where_its_roads_end() {
    let kit = Path::new(&std::env::var("CHUNKWRIGHT_SAMPLES").unwrap()).join("kit/kenney-city");
    let roads = [
        ("grass", ""),
        ("grass-trees", ""),
        ("pavement", ""),
        ("building-small-a", ""),
        ("road-straight", "north south"),
        ("road-straight-lightposts", "north south"),
        ("road-corner", "south west"),
        ("road-split", "east south west"),
        ("road-intersection", "north east south west"),
    ];
    let chunks = roads.map(|(name, _)| format!(r#""{name}": (parts: [(shape: Model(path: "{name}.glb"))]),"#)).concat();
    let project = chunkwright_core::file::read(format!("(version: 1, chunks: {{{chunks}}})").as_bytes()).unwrap();
    let set = set_of(&project, &AssetStore::in_folder(&kit));
    for (name, sides) in roads {
        let expected = Side::ALL.map(|side| if sides.contains(&side.to_string()) { "road" } else { "flat" });
        assert_eq!(sockets(&set, name), expected.join(" "), "{name}");
    }
}

#[test]
fn toggling_any_pair_flips_it_and_toggling_again_leaves_nothing_behind() {
    let before = set_of(&pieces(), &AssetStore::default());
    let rules = Rules::new(&before).unwrap();
    for (variant, side, other) in
        (0..16).flat_map(|variant| Side::ALL.map(|side| (variant, side, (variant * 7 + side as usize) % 16)))
    {
        let mut set = before.clone();
        edit::toggle_pair(&mut set, &rules, variant, side, other);
        let toggled = Rules::new(&set).unwrap();
        assert_ne!(toggled.fits(variant, side, other), rules.fits(variant, side, other));
        edit::toggle_pair(&mut set, &toggled, variant, side, other);
        assert_eq!(set, before);
    }
}

#[test]
fn erasing_one_cell_of_a_large_pin_keeps_the_rest() {
    let mut grid = TileGrid::default();
    grid.pins.push(Pin::new(UVec2::ONE, vec!["lawn".into()]));
    grid.pins[0].size = UVec2::new(3, u32::MAX);
    edit::set_pin(&mut grid, UVec2::new(2, 2), Vec::new());
    for cell in (0..25).map(|index| UVec2::new(index % 5, index / 5)) {
        let was_pinned = (1..4).contains(&cell.x) && cell.y >= 1;
        assert_eq!(edit::pin_at(&grid, cell).is_some(), was_pinned && cell != UVec2::new(2, 2), "{cell}");
    }
}

#[test]
fn a_grid_saved_as_a_chunk_puts_every_part_where_the_grid_does() {
    let project = pieces();
    let mut set = set_of(&project, &AssetStore::default());
    set.tiles.values_mut().for_each(|tile| tile.mirror = true);
    let rules = Rules::new(&set).unwrap();
    let grid = solve(&rules, &TileGrid::new(UVec2::new(6, 5), 1)).unwrap();
    let chunk = export::as_chunk(&project, &rules, &grid).unwrap();
    assert!(chunk.parts.iter().any(|part| part.scale.x < 0.0) && expand_chunk(&project, &chunk).is_ok());
    for (part, (cell, variant)) in chunk.parts.iter().zip(grid.cells()) {
        let expected =
            glam::DAffine3::from_translation(DVec3::X * -24.0) * rules.world_from_chunk(variant, cell.as_i64vec2());
        assert!(part.transform().abs_diff_eq(expected, 1e-9), "{}", part.name);
    }
}

#[test]
fn an_xml_tile_is_drawn_from_its_image_turned_anticlockwise_or_else_as_a_colour() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("Pipes")).unwrap();
    let north_east =
        RgbaImage::from_fn(2, 2, |x, y| if (x, y) == (1, 0) { [255, 0, 0, 255] } else { [0, 0, 255, 255] }.into());
    north_east.save(folder.path().join("Pipes/bend.png")).unwrap();
    let xml = br#"<set><tiles><tile name="bend" symmetry="L"/><tile name="bare"/></tiles></set>"#;
    let (mut project, assets) = (Project::default(), AssetStore::default());
    let name = crate::storage::import_xml(&mut project, &assets, &folder.path().join("Pipes.xml"), xml).unwrap();
    let rules = Rules::new(project.tile_sets.get(&name).unwrap()).unwrap();
    let map = export::as_map(&project, &assets, &rules, &solve(&rules, &TileGrid::new(UVec2::ONE, 0)).unwrap());
    for (tile, red_corner) in map.tiles.iter().zip([(56, 8), (8, 8), (8, 56), (56, 56)]) {
        assert_eq!(
            (tile.picture[red_corner].0, tile.picture[(63 - red_corner.0, red_corner.1)][0]),
            ([255, 0, 0, 255], 0)
        );
    }
    assert!(map.tiles[4].picture.pixels().all(|pixel| *pixel == map.tiles[4].picture[(0, 0)] && pixel[3] == 255));
}

#[test]
fn tiles_follow_their_chunk_when_it_is_renamed_and_go_when_it_is_deleted() {
    let mut project = pieces();
    let mut set = set_of(&project, &AssetStore::default());
    edit::set_pin(&mut set.grid, UVec2::ZERO, vec!["road 1".into()]);
    set.forbid.push(("road".into(), "gate".into()));
    set.rename_tile(&"road".into(), &"street".into());
    project.tile_sets.insert("town".into(), set.into());
    let lane = references::rename(&mut project, &Named::Chunk("road".into()), "lane").unwrap();
    assert_eq!(references::uses(&project, &lane), [Use::Tile { set: "town".into(), tile: TileId::from("street") }]);
    references::delete(&mut project, &lane);
    let set = project.tile_sets.get("town").unwrap();
    assert!(set.tiles.len() == 3 && set.forbid.is_empty() && set.grid.pins.is_empty());
}
