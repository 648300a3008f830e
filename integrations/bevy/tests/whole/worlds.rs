//! Terrain and tiles as entities.

use bevy::math::DVec3;
use bevy::prelude::*;
use chunkwright_bevy::*;

use crate::game::{Game, SEED, chunkwright};

#[test]
fn terrain_has_the_command_lines_heights_and_follows_the_player() {
    let mut game = Game::playing("islands", Course::Terrain);
    let (squares, size) = (game.all::<TerrainChunk>().len(), game.run().ground().unwrap().terrain().chunk_size);
    game.fly_to(DVec3::new(100.5 * size, 0.0, -40.5 * size));
    assert_eq!(game.all::<TerrainChunk>().len(), squares);
    assert_eq!(game.heard::<OriginShifted>().len(), 1);

    let (entity, chunk) = game.all::<TerrainChunk>().into_iter().find(|(_, it)| it.coord == ivec2(100, -41)).unwrap();
    let (corner, expected) = (game.pose(entity).0, chunkwright(&["terrain", "islands", "--chunk=100,-41", "--json"]));
    assert_eq!((corner.x, corner.z), (100.0 * size, -41.0 * size));
    let heights: Vec<Vec<f64>> = serde_json::from_value(expected[0]["heights"].clone()).unwrap();
    for (height, vertex) in heights.concat().into_iter().zip(&chunk.ground.positions) {
        assert!((corner.y + f64::from(vertex.y) - height).abs() < 1e-4);
    }
    let under_corner = game.run().ground_height((corner - game.run().origin()).as_vec3()).unwrap();
    assert!((f64::from(under_corner) - heights[0][0]).abs() < 1e-3);
}

#[test]
fn a_tile_grid_is_the_one_that_the_command_line_solves() {
    let mut game = Game::playing("town", Course::TileGrid("town".into()));
    let expected = chunkwright(&["tiles", "town", "--seed", &SEED.to_string(), "--json"]);
    let rows: Vec<Vec<String>> = serde_json::from_value(expected[0]["rows"].clone()).unwrap();
    let tiles = game.all::<Tile>();
    assert!(tiles.len() > 100);
    for (_, tile) in tiles {
        let (name, _variant) = rows[tile.cell.y as usize][tile.cell.x as usize].rsplit_once(' ').unwrap();
        assert_eq!(name, tile.id.as_str());
    }
}

#[test]
fn an_endless_tile_world_is_the_same_when_the_player_comes_back() {
    let mut game = Game::playing("dungeon", Course::TileWorld("dungeon".into()));
    let home = game.scene();
    game.fly_to(DVec3::new(5_000.0, 0.0, 300.0));
    assert!(game.scene().len() == home.len() && game.scene() != home);
    game.fly_to(DVec3::ZERO);
    assert_eq!(game.scene(), home);
}

#[test]
fn a_dungeon_has_the_command_lines_loot_and_draws_a_room_once() {
    let mut game = Game::playing("crypt", Course::TileGrid("crypt".into()));
    let expected = chunkwright(&["tiles", "crypt", "--seed", &SEED.to_string(), "--json"]);
    assert_eq!(game.all::<Tile>().iter().filter(|(_, tile)| tile.id.as_str() == "lair").count(), 1);
    assert_eq!(game.all::<Prop>().len(), expected[0]["spawns"].as_array().unwrap().len());
}

#[test]
fn hills_reach_the_horizon_and_carry_their_landmarks() {
    let mut game = Game::playing("highlands", Course::Terrain);
    assert!(game.all::<FarTerrain>().len() > 20);
    assert!(game.all::<Prop>().iter().any(|(_, prop)| prop.id.as_str() == "windmill"));
}
