//! Beginning, reloading, saving and ending a run.

use std::fs;

use bevy::prelude::*;
use chunkwright_bevy::*;

use crate::game::{Game, SEED, chunkwright};

#[test]
fn a_new_export_changes_the_running_game_and_a_broken_one_does_not() {
    let mut game = Game::playing("runner", Course::Endless);
    game.walk_to(400.0);
    chunkwright(&["export", "tunnel", "--out", game.path("track.ron").to_str().unwrap()]);
    game.wait_until(|game| game.run().registry().unwrap().project().name.to_lowercase().contains("tunnel"));
    assert_eq!(game.heard::<RunStarted>().last().unwrap().cause, Start::Reloaded);
    let expected = chunkwright(&["run", "tunnel", "--seed", &SEED.to_string(), "--at", "400", "--json"]);
    game.assert_matches(&expected);

    fs::write(game.path("track.ron"), "(version: 1, chunks: oops").unwrap();
    game.wait_until(|game| game.run().error().is_some());
    game.assert_matches(&expected);
}

#[test]
fn a_saved_run_goes_on_exactly_and_without_what_was_collected() {
    let mut game = Game::playing("temple", Course::Endless);
    game.walk_to(1_700.0);
    let (coin, _) = game.all::<Collectible>()[0];
    let before = game.scene().len();
    game.run_mut().collect(coin);
    game.app.update();
    assert_eq!(game.scene().len(), before - 1);

    let mut later = Game::new("temple", "track.ron");
    later.begin(Run::resume(later.load("track.ron"), &game.run().save().unwrap()).unwrap());
    assert_eq!(later.heard::<RunStarted>()[0].cause, Start::Resumed);
    for goal in [1_700.0, 3_000.0] {
        [&mut game, &mut later].into_iter().for_each(|game| game.walk_to(goal));
        assert_eq!(later.scene(), game.scene());
    }
}

#[test]
fn a_save_of_format_version_1_resumes() {
    let mut game = Game::new("blank", "other.ron");
    fs::write(game.path("track.ron"), include_str!("../../../../tests/formats/v1/exports/temple.ron")).unwrap();
    game.begin(
        Run::resume(game.load("track.ron"), include_bytes!("../../../../tests/formats/v1/temple.bevy")).unwrap(),
    );
    let (seed, file) = (SEED.to_string(), game.path("track.ron"));
    game.walk_to(2_500.0);
    game.assert_matches(&chunkwright(&["run", file.to_str().unwrap(), "--seed", &seed, "--at", "2500", "--json"]));
}

#[test]
fn a_restart_begins_again_and_removing_the_run_clears_the_scene() {
    let mut game = Game::playing("temple", Course::Endless);
    let start = game.scene();
    game.walk_to(2_000.0);
    game.run_mut().restart(SEED);
    game.wait_until(|game| game.run().is_settled());
    assert_eq!((game.player::<PathPosition>().distance, game.scene()), (0.0, start));

    game.app.world_mut().remove_resource::<Run>();
    game.app.update();
    assert_eq!(game.all::<Transform>().len(), 1);
}

#[test]
fn what_cannot_be_played_says_why() {
    let mut game = Game::new("runner", "track.ron");
    for (file, course, words) in [
        ("absent.ron", Course::Endless, "absent.ron"),
        ("track.ron", Course::Level("moon".into()), "no level or playlist “moon”"),
        ("track.ron", Course::TileGrid("moon".into()), "no tile set “moon”"),
        ("track.ron", Course::Terrain, "not enabled"),
    ] {
        game.begin(Run::new(game.load(file)).with_course(course));
        let error = game.run().error().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert!(Run::resume(game.load("track.ron"), b"{").is_err());
}

#[test]
fn a_level_at_its_head_start_keeps_its_place_through_a_save_and_a_new_head_start() {
    let case = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cases/head-start.ron");
    let mut game = Game::playing(case, Course::LevelAtHeadStart("leap".into()));
    assert_eq!(game.player::<PathPosition>().distance, 2_000.0);
    game.walk_to(2_040.0);
    game.assert_matches(&chunkwright(&["run", case, "--level", "leap", "--head-start", "--at", "40", "--json"]));

    let mut later = Game::new(case, "track.ron");
    later.begin(Run::resume(later.load("track.ron"), &game.run().save().unwrap()).unwrap());
    assert_eq!((later.player::<PathPosition>().distance, later.scene()), (2_040.0, game.scene()));

    let lowered = fs::read_to_string(later.path("track.ron")).unwrap().replace("2000", "500");
    fs::write(later.path("track.ron"), lowered).unwrap();
    later.wait_until(|game| game.run().track().unwrap().end() == Some(590.0));
    assert_eq!(later.player::<PathPosition>().distance, 540.0);
}
