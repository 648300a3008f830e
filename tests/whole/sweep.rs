//! `chunkwright sweep`.

use serde_json::{Value, json};

use crate::support::case;

/// The exit status and the JSON.
fn sweep(project: &str, seeds: &str, distance: u32, more: &[&str]) -> (i32, Value) {
    let arguments = ["sweep", project, "--seeds", seeds, "--distance", &distance.to_string(), "--json"];
    let output = assert_cmd::cargo::cargo_bin_cmd!().args(arguments).args(more).output().unwrap();
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap_or_default())
}

#[test]
fn each_seam_gets_its_verdict_and_only_an_impossible_one_fails() {
    for (verdict, status) in [("fair", 0), ("tight", 0), ("impossible", 1)] {
        let (code, result) = sweep(&case(&format!("seam-{verdict}")), "0..3", 130, &[]);
        assert_eq!((code, &result["seeds"], &result[verdict]), (status, &json!(3), &json!(3)));
        assert_eq!(result["picks"], json!({"start": 3, "left-open": 3, "right-open": 3}));
        let worst = result["worst"].as_array().unwrap();
        assert_eq!(worst.len(), if verdict == "fair" { 0 } else { 3 });
        assert!(
            worst
                .iter()
                .all(|seed| seed["verdict"] == verdict && (119.0..130.0).contains(&seed["distance"].as_f64().unwrap()))
        );
    }
}

#[test]
fn a_chunk_that_starts_at_the_distance_is_not_judged_and_one_that_starts_before_it_is_whole() {
    assert_eq!(
        [120, 121].map(|distance| sweep(&case("seam-tight"), "0..1", distance, &[]).1["fair"] == 1),
        [true, false]
    );
}

#[test]
fn hurdles_turn_tight_and_then_impossible_as_the_jump_grows() {
    let hurdles = case("hurdles");
    assert_eq!(sweep(&hurdles, "0..1", 80, &[]).1["fair"], 1);
    assert_eq!(sweep(&hurdles, "0..1", 480, &[]).1["tight"], 1);
    let worst = &sweep(&hurdles, "0..1", 1000, &[]).1["worst"][0];
    assert!(
        worst["verdict"] == "impossible" && (500.0..=622.0).contains(&worst["distance"].as_f64().unwrap()),
        "{worst}"
    );
}

#[test]
fn a_third_of_the_rows_block_every_lane_on_any_number_of_threads_and_ranges_add_up() {
    let of = |seeds, threads| sweep(&case("all-lanes"), seeds, 40, &["--threads", threads]).1;
    let (whole, first, second) = (of("0..900", "1"), of("0..400", "2"), of("400..900", "2"));
    assert_eq!(whole, of("0..900", "3"));
    assert!((260..340).contains(&whole["impossible"].as_u64().unwrap()));
    for pointer in ["/fair", "/impossible", "/picks/row"] {
        let [whole, first, second] = [&whole, &first, &second].map(|it| it.pointer(pointer).unwrap().as_u64().unwrap());
        assert_eq!(whole, first + second);
    }
}

#[test]
fn a_bad_range_is_wrong_usage_and_an_empty_one_is_none() {
    for seeds in ["5..2", "7", "a..b", "0..1e3"] {
        assert_eq!(sweep("blank", seeds, 100, &[]).0, 2, "{seeds}");
    }
    assert_eq!(sweep("blank", "0..1", 100, &["--threads", "0"]).0, 2);
    assert_eq!(sweep("blank", "4..4", 100, &[]).1["seeds"], 0);
}

fn assert_presets_are_fair(seeds: u32) {
    for name in chunkwright::storage::preset_names() {
        if !chunkwright::storage::open_preset(name).unwrap().project.registry.is_empty() {
            let result = sweep(name, &format!("0..{seeds}"), 5000, &[]).1;
            assert_eq!(result["fair"], seeds, "{name}: {}", result["worst"]);
        }
    }
}

#[test]
fn every_preset_is_fair_on_a_few_seeds() {
    assert_presets_are_fair(10);
}

#[test]
#[ignore = "takes a minute in the dev profile"]
fn every_preset_is_fair_on_a_thousand_seeds_to_5_km() {
    assert_presets_are_fair(1000);
}
