//! A save holds the whole run, and a damaged one does no harm. `window.rs` tests the header.

use chunkwright_core::project::Ending;
use chunkwright_core::track::{Program, ResumeError, Track, save_with_header};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::released_saves::{crossroads, fixture, future};
use crate::support::*;

/// The JSON of a released save, and of the same run saved today, each with its version.
fn both_versions(name: &str) -> [(u64, Value); 2] {
    let old = fixture(name).into_bytes();
    let new = Track::resume(crossroads("(7, 14)"), &old, |_| {}).unwrap().save();
    let json = |save: &[u8]| serde_json::from_slice(save.split(|&byte| byte == b'\n').nth(1).unwrap()).unwrap();
    [(1, json(&old)), (2, json(&new))]
}

/// A pointer to each value, but only to the first and the last of each list.
fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Object(fields) => fields.iter().for_each(|(name, value)| pointers(value, format!("{at}/{name}"), all)),
        Value::Array(items) => {
            let ends = items.iter().enumerate().filter(|&(position, _)| position == 0 || position == items.len() - 1);
            ends.for_each(|(position, item)| pointers(item, format!("{at}/{position}"), all));
        }
        _ => {}
    }
    all.push(at);
}

fn damaged(value: &Value) -> Vec<Value> {
    match value {
        Value::Array(items) if !items.is_empty() => vec![json!(items[1..]), json!([&items[..], &items[..1]].concat())],
        Value::Number(number) if number.is_f64() => vec![json!(-1e6), json!(1e300)],
        Value::Number(_) | Value::Null => [0, 3, 200, u32::MAX.into(), 1 << 59, u64::MAX].map(Value::from).into(),
        Value::Bool(flag) => vec![json!(!flag)],
        _ => vec![Value::Null],
    }
}

#[test]
fn a_save_with_any_value_changed_is_refused_or_runs() {
    let (registry, mut refused, mut resumed) = (crossroads("(7, 14)"), 0, 0);
    for (version, save) in ["fork.save", "level-queued.save"].into_iter().flat_map(both_versions) {
        let mut all = Vec::new();
        pointers(&save, String::new(), &mut all);
        for pointer in all {
            for value in damaged(save.pointer(&pointer).unwrap()) {
                println!("version {version}: {pointer} = {value}");
                let mut changed = save.clone();
                *changed.pointer_mut(&pointer).unwrap() = value;
                let bytes = save_with_header(&registry, version, &changed.to_string());
                let Ok(mut track) = Track::resume(registry.clone(), &bytes, |_| {}) else {
                    refused += 1;
                    continue;
                };
                resumed += 1;
                track.way().for_each(|(chunk, exit)| _ = (chunk.hazards(exit).count(), chunk.pickups(exit).count()));
                _ = track.start(|_| {}).and_then(|()| track.advance_to(track.distance() + 120.0, |_| {}));
                assert!(track.pose_at(track.distance()).position.is_finite());
                track.reset(|_| {});
            }
        }
    }
    assert!(refused > 500 && resumed > 500, "{refused} were refused and {resumed} resumed");
}

#[test]
fn a_way_out_that_goes_in_a_circle_is_refused() {
    let (registry, [(version, mut save), _]) = (crossroads("(7, 14)"), both_versions("fork.save"));
    let first = save["planner"]["heads"][0]["escape"]["first"].as_u64().unwrap();
    save["planner"]["space"]["slots"][first as usize]["then"] = first.into();
    let bytes = save_with_header(&registry, version, &save.to_string());
    assert_eq!(Track::resume(registry, &bytes, |_| {}).err(), Some(ResumeError::Damaged));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_run_that_is_saved_after_every_action_is_the_one_that_never_was(
        seed: u64,
        actions in prop::collection::vec((0..12, 0.0..150.0), 1..30),
    ) {
        let registry = crossroads("(7, 14)");
        let named = |name| Program::named(&registry, name).unwrap();
        let [mut kept, mut saved] = [(); 2].map(|()| Track::new(registry.clone(), seed));
        for (action, metres) in actions {
            for track in [&mut kept, &mut saved] {
                match action {
                    0 => track.load(named("all").at_head_start(), |_| {}),
                    1 => track.switch_to(named("first")),
                    2 => track.queue(named("first").then(Ending::Loop)),
                    3 => track.switch_to(Program::default()),
                    4 => _ = track.choose(1),
                    5 => track.set_difficulty_override(Some(metres / 15.0)),
                    _ => _ = track.start(|_| {}).and_then(|()| track.advance_to(track.distance() + metres, |_| {})),
                }
            }
            saved = Track::resume(registry.clone(), &saved.save(), |_| {}).unwrap();
            prop_assert_eq!(String::from_utf8(saved.save()), String::from_utf8(kept.save()));
        }
        prop_assert_eq!(future(saved), future(kept));
    }
}
