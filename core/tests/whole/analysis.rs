//! Verdicts on whole runs, sweeps, pairs, repro codes and missing floors.

use std::sync::Arc;

use chunkwright_core::analysis::{Cause, Judgement, Obstacle, ReproCode, Span, Sweep, Verdict};
use chunkwright_core::check::Code;
use chunkwright_core::file;
use chunkwright_core::motion::{Standard, TICKS_PER_SECOND};
use chunkwright_core::project::Gap;
use chunkwright_core::registry::Registry;
use chunkwright_core::track::Walk;

use crate::prover::assert_replays;
use crate::support::{case, check, codes, parse, registry as compiled};

/// Short chunks with walls, hurdles, beams and a pit, on a straight and a curve: all three verdicts are common.
const MIXED: &str = r#"(
    version: 1,
    runner: (start_speed: 18, acceleration: 1),
    props: {
        "wall": (kind: Obstacle, size: (1.4, 3, 1), weight: 3),
        "hurdle": (kind: Obstacle, size: (1.4, 0.9, 0.4)),
        "beam": (kind: Obstacle, size: (4.4, 2, 0.4), lift: 1.1),
    },
    chunks: {
        "road": (exits: [(at: (0, 0, 16))], spawn_points: [
            (kind: Obstacle, at: (-1.5, 0, 1)), (kind: Obstacle, at: (0, 0, 1)), (kind: Obstacle, at: (1.5, 0, 14)),
            (kind: Obstacle, at: (0, 0, 14)),
        ]),
        "bend": (exits: [(at: (2.7259, 0, 20.7055), yaw: 15)], spawn_points: [
            (kind: Obstacle, at: (1.5, 0, 0.2), on_path: true), (kind: Obstacle, at: (0, 0, 9), on_path: true),
        ]),
        "pit": (exits: [(at: (0, 0, 16))], gaps: [(from: 5, to: 12), (from: 12, to: 16, lanes: [0])]),
    },
    registry: {
        "start": (chunk: "road", safe: true),
        "road": (chunk: "road", weight: 4, max_obstacles: 4),
        "bend": (chunk: "bend"),
        "pit": (chunk: "pit"),
    },
)"#;

fn mixed() -> Arc<Registry> {
    Registry::from_bytes(MIXED.as_bytes()).unwrap()
}

fn judged(registry: &Arc<Registry>, seed: u64, distance: f64) -> Judgement {
    let (mut walk, mut obstacles) = (Walk::new(registry.clone(), seed), Vec::new());
    while let Some(chunk) = walk.next_before(distance).unwrap() {
        obstacles.extend(Obstacle::all_of(chunk, chunk.exit().unwrap()));
    }
    Judgement::new(registry.motion(), obstacles, 0.0..distance)
}

fn swept(registry: &Arc<Registry>, seeds: std::ops::Range<u64>, distance: f64) -> Sweep {
    let mut sweep = Sweep::default();
    seeds.for_each(|seed| sweep.add_seed(registry, seed, distance));
    sweep
}

#[test]
fn a_seam_is_judged_by_the_room_that_it_leaves_and_both_sides_are_blamed() {
    for verdict in [Verdict::Fair, Verdict::Tight, Verdict::Impossible] {
        let judgement = judged(&compiled(&case(&format!("seam-{verdict}"))), 0, 170.0);
        let worst = judgement.worst();
        assert_eq!(worst.verdict, verdict);
        if verdict != Verdict::Fair {
            assert!((119.0..130.0).contains(&worst.from), "{worst:?}");
            let chunks: Vec<_> = judgement.culprits(&worst).iter().map(|culprit| culprit.index).collect();
            assert!(chunks.starts_with(&[1]) && chunks.ends_with(&[2, 2]), "{chunks:?}");
        }
    }
}

#[test]
fn hurdles_are_fair_then_tight_then_impossible_and_both_are_blamed() {
    let judgement = judged(&compiled(&case("hurdles")), 0, 1000.0);
    let first = |verdict| judgement.stretches().iter().find(|stretch| stretch.verdict == verdict).unwrap();
    let (tight, impossible) = (first(Verdict::Tight), first(Verdict::Impossible));
    assert!(tight.from > 62.0 && tight.from < impossible.from);
    assert!((500.0..=622.0).contains(&impossible.from), "{impossible:?}");
    let culprits = judgement.culprits(impossible);
    assert!(
        culprits.iter().map(|it| matches!(it.cause, Cause::Prop(_)) && it.index == culprits[0].index).eq([true; 2])
    );
}

#[test]
fn each_row_that_blocks_every_lane_is_one_impossible_place_and_nothing_else_is() {
    let judgement = judged(&compiled(&case("all-lanes")), 1, 12_000.0);
    let rows = judgement.obstacles().chunk_by(|a, b| a.index == b.index);
    let blocked: Vec<f64> = rows.filter(|row| row.len() == 3).map(|row| row[0].hazard.from).collect();
    let flaws: Vec<_> = judgement.stretches().iter().filter(|stretch| stretch.verdict != Verdict::Fair).collect();
    assert!((170..230).contains(&blocked.len()));
    assert_eq!(flaws.iter().map(|flaw| (flaw.verdict, flaw.from)).collect::<Vec<_>>(), {
        blocked.iter().map(|&from| (Verdict::Impossible, from)).collect::<Vec<_>>()
    });
}

#[test]
fn every_stretch_that_can_be_passed_comes_with_a_route_that_replays_through_it() {
    let (registry, mut seen) = (mixed(), [0; 4]);
    let motion = registry.motion();
    for judgement in (0..30).map(|seed| judged(&registry, seed, 600.0)) {
        let hazards: Vec<_> = judgement.obstacles().iter().map(|obstacle| obstacle.hazard).collect();
        assert!(judgement.stretches().windows(2).all(|pair| pair[0].to == pair[1].from && pair[0].from <= pair[0].to));
        let slack = 30.0 * (motion.runner().margin + 3.0 / TICKS_PER_SECOND);
        for (stretch, next) in judgement.stretches().iter().zip(&judgement.stretches()[1..]) {
            seen[stretch.verdict as usize] += 1;
            assert_eq!(judgement.culprits(stretch).is_empty(), stretch.verdict == Verdict::Fair);
            let Some(route) = judgement.route(stretch) else {
                assert!(stretch.verdict == Verdict::Impossible || stretch.to - stretch.from <= slack, "{stretch:?}");
                continue;
            };
            let standard = if stretch.verdict == Verdict::Fair { Standard::Fair } else { Standard::Possible };
            assert_replays(motion, standard, &hazards, &route);
            assert!(route.start.distance(motion) <= stretch.from + 1e-6);
            assert!(motion.tick_distance(route.end) >= stretch.to - slack, "{stretch:?} before {next:?}");
        }
        judgement.routes().for_each(|route| assert_replays(motion, Standard::Possible, &hazards, &route));
    }
    assert!(seen.map(|count| count > 10) == [true, true, false, true], "{seen:?}");
}

#[test]
fn a_sweep_agrees_with_the_judgement_of_each_seed() {
    let (registry, mut seen) = (mixed(), [0; 4]);
    for seed in 0..150 {
        let (sweep, worst) = (swept(&registry, seed..seed + 1, 350.0), judged(&registry, seed, 350.0).worst());
        assert_eq!(sweep.count(worst.verdict), 1, "seed {seed}");
        assert!(sweep.worst.iter().all(|found| found.distance == worst.from), "{sweep:?} {worst:?}");
        seen[worst.verdict as usize] += 1;
    }
    assert!(seen.map(|count| count > 5) == [true, true, false, true], "{seen:?}");
}

#[test]
fn sweeps_of_separate_seeds_add_up_in_any_order() {
    let registry = mixed();
    let [first, second, all] = [0..37, 37..100, 0..100].map(|seeds| swept(&registry, seeds, 300.0));
    assert_eq!(second.merge(first), all);
    assert_eq!((all.seeds(), all.worst.len()), (100, 20));
    assert!(all.worst.is_sorted_by_key(|seed| std::cmp::Reverse(seed.verdict)));
}

#[test]
fn the_pair_matrix_blames_the_seam_and_only_in_the_order_that_has_it() {
    let registry = compiled(&case("seam-impossible"));
    let [start, left, right] = ["start", "left-open", "right-open"].map(|name| registry.find_entry(name).unwrap());
    let judge = |pair| Span::all(&registry)[0].judge_pair(&registry, pair, 16);
    let bad = judge([left, right]).unwrap();
    assert_eq!((bad.share(Verdict::Impossible), bad.at_seam), (1.0, bad.verdicts));
    assert_eq!(judge([right, left]).unwrap().worst(), Verdict::Fair);
    assert_eq!([judge([left, left]), judge([right, start])], [None, None]);
}

/// Whether "a" and then "b" meet in any band, with those settings of their entries and of the project.
fn meet(a: &str, b: &str, more: &str) -> bool {
    let registry = compiled(&parse(&format!(
        r#"(version: 1, {more}
            chunks: {{"road": (exits: [(at: (0, 0, 30))]),
                     "island": (entry: (socket: "x"), exits: [(at: (0, 0, 30), socket: "x")])}},
            registry: {{"road": (chunk: "road", safe: true), "a": ({a}), "b": ({b})}})"#
    )));
    let (pair, spans) = (["a", "b"].map(|name| registry.find_entry(name).unwrap()), Span::all(&registry));
    let mut spans = spans.iter().zip(Span::entries(&registry, &spans));
    spans.any(|(span, entries)| {
        pair.iter().all(|it| entries.contains(it)) && span.judge_pair(&registry, pair, 16).is_some()
    })
}

#[test]
fn entries_are_paired_only_where_a_run_can_put_them_back_to_back() {
    let (drawn, scripted) = (r#"chunk: "road""#, r#"chunk: "road", weight: 0"#);
    let pieces = |a: &str, b: &str| format!(r#"pacing: (set_pieces: [(entry: "a", {a}), (entry: "b", {b})]),"#);
    assert!(!meet(scripted, scripted, &pieces("at: 300, every: 1200", "at: 900, every: 1200")));
    assert!(!meet(scripted, scripted, &pieces("at: 300", "at: 900")));
    assert!(meet(scripted, scripted, &pieces("at: 300, every: 1200", "at: 320, every: 1200")));
    assert!(meet(scripted, scripted, &pieces("at: 9000", "at: 9000")));
    assert!(meet(drawn, scripted, &pieces("at: 300", "at: 900")));
    assert!(meet(scripted, scripted, r#"pacing: (opening: ["road", "a", "b"]),"#));
    assert!(!meet(scripted, scripted, r#"pacing: (opening: ["road", "a", "road", "b"]),"#));

    let bands = "bands: [(from: 200, difficulty: 1), (from: 500, difficulty: 4), (from: 900, difficulty: 8)],";
    let within = |range: &str| format!("{drawn}, difficulty: {range}");
    assert!(!meet(&within("(1, 2)"), &within("(7, 9)"), bands));
    assert!(!meet(&within("(3, 5)"), &within("(1, 2)"), bands));
    assert!(meet(&within("(1, 2)"), &within("(3, 5)"), bands));

    let hard = format!(r#"{drawn}, tags: ["hard"]"#);
    assert!(meet(&hard, &hard, r#"pacing: (breather: (hard: "hard", after: 2)),"#));
    assert!(!meet(&hard, &hard, r#"pacing: (breather: (hard: "hard", after: 1)),"#));
    assert!(!meet(&hard, &format!(r#"{drawn}, never_after: ["hard"]"#), ""));
    assert!(!meet(&format!(r#"{drawn}, only_after: ["none"]"#), drawn, ""));
    assert!(!meet(r#"chunk: "island""#, r#"chunk: "island""#, ""));
    assert!(meet(r#"chunk: "island", safe: true"#, r#"chunk: "island""#, ""));
}

#[test]
fn chunks_of_a_kilometre_meet_in_the_pair_matrix_too() {
    let mut project = case("seam-fair");
    project.chunks.values_mut().for_each(|chunk| Arc::make_mut(chunk).exits[0].at.z = 1000.0);
    let registry = compiled(&project);
    let pair = ["left-open", "right-open"].map(|name| registry.find_entry(name).unwrap());
    assert!(Span::all(&registry)[0].judge_pair(&registry, pair, 8).is_some());
}

#[test]
fn the_runner_presets_demand_real_play() {
    for name in ["runner", "tunnel", "rooms", "temple", "coaster", "metro", "hopper", "flapper"] {
        let text = std::fs::read_to_string(format!("{}/../presets/{name}.ron", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let registry = check(&parse(&text)).registry.unwrap();
        let inputs: usize = judged(&registry, 0, 5000.0).routes().map(|route| route.inputs.len()).sum();
        let rate = inputs as f64 / registry.motion().time_at(5000.0);
        assert!(rate > 0.3, "{name} takes {rate:.2} inputs a second");
    }
}

#[test]
fn a_repro_code_matches_the_export_and_a_new_look_but_not_a_new_weight() {
    let registry = compiled(&case("hurdles"));
    let code: ReproCode = ReproCode::new(&registry, u64::MAX, 612.9, &[1, 0]).to_string().parse().unwrap();
    assert_eq!((code.seed, code.distance, &code.choices[..]), (u64::MAX, 612, &[1, 0][..]));
    assert!(code.matches(&Registry::from_bytes(file::to_json(&registry.export()).as_bytes()).unwrap()));
    let mut edited = case("hurdles");
    edited.look.sun_yaw += 10.0;
    assert!(code.matches(&compiled(&edited)));
    edited.registry.values_mut().for_each(|entry| entry.weight += 1.0);
    assert!(!code.matches(&compiled(&edited)));
}

#[test]
fn a_pit_and_a_narrow_bridge_are_suggested_as_gaps_and_adding_them_ends_the_warning() {
    let text = r#"(version: 1, registry: {"a": (chunk: "a", safe: true)}, chunks: {"a": (exits: [(at: (0, 0, 30))], parts: [
        (shape: Box(size: (4.5, 0.2, 10)), at: (0, -0.1, 5)),
        (shape: Box(size: (1, 0.2, 5)), at: (0, -0.1, 12.5)),
        (shape: Box(size: (4.5, 0.2, 5)), at: (0, -0.1, 17.5)),
        (shape: Box(size: (4.5, 0.2, 6)), at: (0, -0.1, 27)),
        (shape: Box(size: (4.5, 0.2, 30)), at: (0, -3, 15)),
    ])})"#;
    let mut project = parse(text);
    let report = check(&project);
    let mut bridge = Gap::new(10.0, 15.0);
    bridge.lanes = vec![0, 2];
    assert_eq!(report.suggested_gaps(&"a".into()), [bridge, Gap::new(20.0, 24.0)]);
    let warning = report.problems.iter().find(|problem| problem.code == Code::MissingFloor).unwrap();
    warning.fix.as_ref().unwrap().apply(&mut project);
    assert!(!codes(&project).contains(&Code::MissingFloor));
}
