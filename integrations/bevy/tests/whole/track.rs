//! The endless track and levels as entities.

use bevy::prelude::*;
use chunkwright_bevy::chunkwright_core::motion;
use chunkwright_bevy::*;

use crate::game::{Game, SEED, chunkwright};

#[test]
fn entities_are_those_that_the_command_line_lists() {
    for (preset, file) in
        [("temple", "track.ron"), ("runner", "track.json"), ("coaster", "track.ron"), ("metro", "track.json")]
    {
        let mut game = Game::new(preset, file);
        game.begin(Run::new(game.load(file)).with_seed(SEED));
        for at in [0.0, 333.0, 2_500.0, 10_000.0] {
            game.walk_to(at);
            let (seed, at) = (SEED.to_string(), at.to_string());
            game.assert_matches(&chunkwright(&["run", preset, "--seed", &seed, "--at", &at, "--json"]));
        }
    }
}

#[test]
fn the_number_of_entities_stays_level_over_10_km() {
    let mut game = Game::playing("temple", Course::Endless);
    let (mut totals, mut most_live, mut uses) = (Vec::new(), 0, std::collections::HashSet::new());
    for step in 1..=200 {
        game.walk_to(f64::from(step) * 50.0);
        totals.push(game.all::<Transform>().len());
        most_live = most_live.max(game.all::<Properties>().len());
        uses.extend(game.scene());
    }
    // A pool is as large as the most of its kind that have been alive at once, so it still creeps up.
    let (halfway, end) = (totals[99], totals[199]);
    assert!(end * 4 <= halfway * 5 && end <= 2 * most_live, "{halfway} then {end}, of which {most_live} were live");
    assert!(uses.len() > 10 * end, "{} uses of {end} entities", uses.len());
}

#[test]
fn an_origin_shift_moves_the_games_own_entities_and_says_so() {
    let mut game = Game::playing("runner", Course::Endless);
    let statue = game.app.world_mut().spawn(Transform::from_xyz(1.0, 2.0, 3.0)).id();
    let overlay = game.app.world_mut().spawn((Transform::IDENTITY, IgnoresOrigin)).id();
    game.walk_to(3_500.0);

    let shifts = game.heard::<OriginShifted>();
    assert_eq!(shifts.len(), 3);
    assert_eq!(shifts.iter().map(|shift| shift.by.as_dvec3()).sum::<bevy::math::DVec3>(), game.run().origin());
    assert!(game.pose(statue).0.distance([1.0, 2.0, 3.0].into()) < 1e-3);
    assert_eq!(game.app.world().get(overlay), Some(&Transform::IDENTITY));
    assert!(game.player::<Transform>().translation.length() < 1_000.0);
}

#[test]
fn a_prop_has_its_kind_its_hit_box_and_the_designers_values() {
    let mut game = Game::playing("temple", Course::Endless);
    game.walk_to(200.0);
    let (coin, _) = game.all::<Collectible>()[0];
    let (registry, coin) = (game.run().registry().unwrap(), game.app.world().entity(coin));
    let size = registry.prop(registry.find_prop(coin.get::<Prop>().unwrap().id.as_str()).unwrap()).size;
    let HitBox(hit_box) = coin.get::<HitBox>().unwrap();
    assert!((hit_box.max - hit_box.min).abs_diff_eq(size.as_vec3().to_array().into(), 1e-6));
    assert_eq!(coin.get::<Properties>().unwrap().integer("score"), Some(1));
    assert!(!coin.contains::<Obstacle>());
}

#[test]
fn a_runner_who_keeps_its_lane_takes_each_coin_once_and_then_crashes() {
    let mut game = Game::playing("runner", Course::Endless);
    let registry = game.run().registry().unwrap().clone();
    let (mut runner, mut coins) = (motion::Player::new(registry.motion()), 0);
    let crash = 'run: loop {
        game.walk_to(runner.distance(registry.motion()));
        for hit in game.run().hits(&runner) {
            let Hit::Prop(coin, Kind::Collectible) = hit else { break 'run hit };
            assert!(game.run_mut().collect(coin) && !game.run_mut().collect(coin));
            coins += 1;
        }
        runner.step(registry.motion());
        assert!(runner.tick() < 6_000, "nothing was in the way");
    };
    let Hit::Prop(obstacle, _) = crash else { panic!("this seed's first hit is a prop") };
    assert!(coins > 0 && game.pose(obstacle).0.distance(game.pose(game.player).0) < 8.0);
}

#[test]
fn a_mover_is_where_the_proof_has_it_and_a_runner_with_physics_lands_on_a_roof() {
    let mut game = Game::playing(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cases/movers.ron"), Course::Endless);
    let nearest = |game: &mut Game, name: &str| {
        let props: Vec<Entity> = game.all::<Prop>().into_iter().map(|(entity, _)| entity).collect();
        let named = props.into_iter().filter(|&it| game.app.world().get::<Prop>(it).unwrap().id.as_str() == name);
        named.min_by(|&a, &b| game.pose(a).0.z.total_cmp(&game.pose(b).0.z)).unwrap()
    };
    let (car, beam) = (nearest(&mut game, "car"), nearest(&mut game, "beam"));
    for (distance, car_at, is_away) in [(40.0, 65.0, false), (57.0, 56.5, true), (60.0, 55.0, false)] {
        game.walk_to(distance);
        assert!((game.pose(car).0.z - car_at).abs() < 1e-3, "{distance}: {}", game.pose(car).0);
        assert_eq!(game.app.world().entity(beam).contains::<BlinkedAway>(), is_away, "{distance}");
    }

    let registry = game.run().registry().unwrap().clone();
    let (motion, mut highest) = (registry.motion(), 0.0_f64);
    let mut runner = motion::Player::at(motion, 60.0, 1);
    while runner.distance(motion) < 100.0 {
        assert_eq!(game.run().advance(&mut runner), []);
        highest = highest.max(runner.position(motion, 0.0).y);
    }
    assert_eq!(highest, 2.0);
}

#[test]
fn steering_takes_the_exit_on_that_side() {
    let first_fork = |left: f64| {
        let mut game = Game::playing("temple", Course::Endless);
        while game.heard::<ForkTaken>().is_empty() {
            game.run_mut().steer(left);
            let goal = game.player::<PathPosition>().distance + 5.0;
            game.walk_to(goal);
        }
        game.heard::<ForkTaken>()[0]
    };
    let (left, right) = (first_fork(1.0), first_fork(-1.0));
    assert!(left.index == right.index && left.exit != right.exit);
}

#[test]
fn a_player_whom_the_game_moves_freely_gets_the_same_track() {
    let (mut guide, mut game) = (Game::playing("temple", Course::Endless), Game::playing("temple", Course::Endless));
    for step in 1..=1_500 {
        guide.run_mut().steer(if step / 200 % 2 == 0 { 1.0 } else { -1.0 });
        guide.walk_to(f64::from(step) + 0.3);
        game.fly_to(guide.pose(guide.player).0);
    }
    assert!(!game.heard::<ForkTaken>().is_empty());
    assert_eq!(game.heard::<ForkTaken>(), guide.heard::<ForkTaken>());
    assert_eq!(game.scene(), guide.scene());
}

#[test]
fn a_level_is_the_one_that_the_command_line_lists() {
    let mut game = Game::playing("rover", Course::Level("landing".into()));
    game.walk_to(60.0);
    game.assert_matches(&chunkwright(&["run", "rover", "--level", "landing", "--at", "60", "--json"]));
}
