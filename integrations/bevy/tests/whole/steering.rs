//! What a game does to a run, and hears of it.

use chunkwright_bevy::*;

use crate::game::Game;

fn playing(course: Course) -> Game {
    Game::playing(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cases/engines.ron"), course)
}

#[test]
fn the_game_hears_of_bands_and_of_a_levels_end() {
    let mut game = playing(Course::LevelAtHeadStart("short".into()));
    game.walk_to(360.0);
    let (chunk, end) = (Progress::Chunk, Progress::LevelEnd(Some("short".into())));
    assert_eq!(game.heard::<Progress>(), [chunk(0), Progress::Band("wild".into()), chunk(1), chunk(2), end]);
    assert!(game.all::<Prop>().iter().all(|(_, coin)| coin.point_properties.bool("secret") == Some(true)));
}

#[test]
fn an_entry_that_was_asked_for_comes_and_is_cleared_away() {
    let mut game = playing(Course::Endless);
    game.run_mut().track_mut().unwrap().request("walled").unwrap();
    game.walk_to(50.0);
    assert_eq!(game.all::<Obstacle>().len(), 1);
    game.run_mut().track_mut().unwrap().clear_ahead(10.0, |_| {});
    game.app.update();
    assert_eq!(game.all::<Obstacle>().len(), 0);
}

#[test]
fn a_save_goes_on_at_its_distance_under_a_patched_export() {
    let mut game = playing(Course::Endless);
    game.walk_to(200.0);
    let saved = game.run().save().unwrap();
    let patched = std::fs::read_to_string(game.path("track.ron")).unwrap().replace("\"coin\"", "\"gem\"");
    std::fs::write(game.path("patched.ron"), patched).unwrap();
    game.begin(Run::resume_patched(game.load("patched.ron"), &saved).unwrap());
    assert_eq!(game.run().track().unwrap().distance(), 200.0);
    assert_eq!(game.all::<Prop>()[0].1.id.as_str(), "gem");
}
