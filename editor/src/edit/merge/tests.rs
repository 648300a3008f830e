use chunkwright_core::file;
use chunkwright_core::project::{Band, Color};
use proptest::prelude::*;

use super::*;
use crate::storage::{open_preset, preset_names};

const BASE: &str = r#"(version: 1,
    props: {"coin": (kind: Collectible), "gem": (kind: Collectible)},
    chunks: {
        "road": (exits: [(at: (0, 0, 20))], parts: [(shape: Box(size: (4, 1, 20))), (shape: Sphere(radius: 1), at: (5, 0, 0))]),
        "spare": (exits: [(at: (0, 0, 10))], spawn_points: [(kind: Collectible, at: (0, 1, 5), props: ["gem"])]),
    },
    registry: {"road": (chunk: "road", safe: true)},
    bands: [(from: 0, difficulty: 1), (from: 500, difficulty: 3)],
    palette: (terrain: {1: "road"}, pickups: {1: "coin", 2: "coin"}),
    levels: {"one": (terrain: [1, 1, 1], pickups: [0, 0, 0])},
)"#;

type Edits<'a> = &'a [(&'a str, &'a str)];

fn edited(edits: Edits) -> Project {
    let text = edits.iter().fold(BASE.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    });
    file::read(text.as_bytes()).unwrap()
}

fn merged(ours: Edits, theirs: Edits, for_theirs: &[&str]) -> (Project, Vec<String>) {
    let for_theirs = for_theirs.iter().map(ToString::to_string).collect();
    let Merged { project, conflicts } = merge([&edited(&[]), &edited(ours), &edited(theirs)], &for_theirs).unwrap();
    (project, conflicts.iter().map(Conflict::to_string).collect())
}

const NO_SPARE: (&str, &str) = (
    r#""spare": (exits: [(at: (0, 0, 10))], spawn_points: [(kind: Collectible, at: (0, 1, 5), props: ["gem"])]),"#,
    "",
);
const NO_GEM: (&str, &str) = (r#", "gem": (kind: Collectible)"#, "");
const USES_SPARE: (&str, &str) = ("safe: true)", r#"safe: true), "spare": (chunk: "spare")"#);

#[test]
fn edits_in_different_places_are_all_kept() {
    let pairs = [
        [("difficulty: 3", "difficulty: 4"), ("from: 500", "from: 600")],
        [("difficulty: 3", "difficulty: 4"), ("difficulty: 1)", "difficulty: 1), (from: 200, difficulty: 2)")],
        [("(shape: Box(size: (4, 1, 20))), ", ""), ("radius: 1", "radius: 2")],
        [("version: 1,", "version: 1, run: (initial_chunks: 9),"), ("safe: true", "safe: true, weight: 2")],
        [("[0, 0, 0]", "[1, 0, 0]"), ("0, 0])}", "0, 2])}")],
    ];
    for [one, other] in pairs {
        assert_eq!(merged(&[one], &[other], &[]), (edited(&[one, other]), vec![]));
        assert_eq!(merged(&[other], &[one], &[]), (edited(&[one, other]), vec![]));
    }
}

#[test]
fn additions_come_ours_first_but_bands_in_their_order() {
    let entry = |name: &str| format!(r#"safe: true), "{name}": (chunk: "road")"#);
    let band = |from: u32| format!("difficulty: 3), (from: {from}, difficulty: 5)");
    let [ours, theirs] = [("z", 900), ("a", 700)].map(|(name, from)| [entry(name), band(from)]);
    let (project, conflicts) = merged(
        &[("safe: true)", &ours[0]), ("difficulty: 3)", &ours[1])],
        &[("safe: true)", &theirs[0]), ("difficulty: 3)", &theirs[1])],
        &[],
    );
    assert!(conflicts.is_empty() && project.registry.keys().map(|id| id.as_str()).eq(["road", "z", "a"]));
    assert!(project.bands.iter().map(|band| band.from).eq([0.0, 500.0, 700.0, 900.0]));
}

#[test]
fn one_value_changed_twice_is_a_choice() {
    let [ours, theirs] = [("difficulty: 3", "difficulty: 4"), ("difficulty: 3", "difficulty: 5")];
    assert_eq!(
        merged(&[ours], &[theirs], &[]),
        (edited(&[ours]), vec!["bands.1.difficulty: ours: 4.0; theirs: 5.0".into()])
    );
    assert_eq!(merged(&[ours], &[theirs], &["bands.1.difficulty"]).0, edited(&[theirs]));
    let [ours, theirs] = [("radius: 1", "radius: 2"), ("Sphere(radius: 1)", "Cylinder(radius: 1, height: 1)")];
    assert_eq!(merged(&[ours], &[theirs], &["chunks.road.parts.1.shape"]).0, edited(&[theirs]));
}

#[test]
fn what_one_side_deleted_and_the_other_uses_stays_with_all_that_it_needs_or_goes_with_its_uses() {
    let (project, conflicts) = merged(&[USES_SPARE], &[NO_SPARE, NO_GEM], &[]);
    assert_eq!(project, edited(&[USES_SPARE]));
    assert_eq!(conflicts[1], "chunks.spare: ours: kept for registry.spare; theirs: deleted");
    let (project, conflicts) = merged(&[NO_SPARE], &[USES_SPARE], &[]);
    assert_eq!((project, conflicts.len()), (edited(&[NO_SPARE]), 1));
    let longer = ("(0, 0, 10)", "(0, 0, 15)");
    assert_eq!(merged(&[longer], &[NO_SPARE, NO_GEM], &[]).0, edited(&[longer]));
}

#[test]
fn a_level_is_not_torn_from_its_columns_or_its_codes() {
    let (painted, longer) = (("[0, 0, 0]", "[0, 2, 0]"), ("[1, 1, 1]", "[1, 1, 1, 1]"));
    for theirs in [longer, (r#", 2: "coin""#, "")] {
        let (project, conflicts) = merged(&[painted], &[theirs], &[]);
        assert!(project == edited(&[painted]) && !conflicts.is_empty(), "{conflicts:?}");
    }
}

#[test]
fn a_repeated_name_is_refused_and_every_preset_is_not() {
    let twice = edited(&[("\"gem\": (", "\"coin\": (")]);
    assert_eq!(diff(&twice, &twice).unwrap_err(), Error::Unsound);
    for project in preset_names().into_iter().map(|name| open_preset(name).unwrap().project) {
        let merged = merge([&Project::default(), &Project::default(), &project], &HashSet::new()).unwrap();
        assert_eq!(merged.project, project);
    }
}

#[test]
fn a_diff_names_each_field_with_both_values() {
    let changes =
        diff(&edited(&[]), &edited(&[NO_SPARE, ("safe: true", "safe: true, weight: 3"), ("[0, 0, 0]", "[0, 2, 0]")]))
            .unwrap();
    let lines = Vec::from_iter(changes.iter().map(ToString::to_string));
    assert_eq!(lines, ["chunks.spare: deleted", "registry.road.weight: 1.0 → 3.0", "levels.one.pickups.1: 0 → 2"]);
}

/// Changes the item that `target` stands for, and no other.
fn edit(project: &mut Project, base: &Project, (target, how): (usize, u8)) {
    let (amount, position) = (f64::from(how) + 20.0, target / 4);
    match target % 4 {
        0 => {
            let Some(chunk) = base.chunks.at(position).and_then(|(id, _)| project.chunk_mut(id)) else { return };
            match (how % 3, chunk.parts.len()) {
                (0, 1..) => _ = chunk.parts.remove(0),
                (1, count @ 1..) => chunk.parts[usize::from(how) % count].color = Color::rgb(how, 1, 2),
                _ => chunk.spawn_points.reverse(),
            }
        }
        1 => base
            .registry
            .at(position)
            .and_then(|(id, _)| project.registry.get_mut(id))
            .into_iter()
            .for_each(|entry| entry.weight = amount),
        2 => project.bands.get_mut(position).into_iter().for_each(|band: &mut Band| band.difficulty = amount / 30.0),
        _ => project
            .chunks
            .insert(format!("new-{position}").as_str().into(), base.chunks.at(usize::from(how) % 4).unwrap().1.clone()),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn edits_to_different_items_merge_to_the_project_that_has_both(edits in prop::collection::btree_map(0..32_usize, any::<(u8, bool)>(), 0..12)) {
        let base = open_preset("temple").unwrap().project;
        let (mut sides, mut both) = ([base.clone(), base.clone()], base.clone());
        for side in [false, true] {
            for (&target, &(how, _)) in edits.iter().filter(|(_, (_, own))| *own == side) {
                [&mut sides[usize::from(side)], &mut both].into_iter().for_each(|project| edit(project, &base, (target, how)));
            }
        }
        let merged = merge([&base, &sides[0], &sides[1]], &HashSet::new()).unwrap();
        prop_assert!(merged.conflicts.is_empty() && merged.project == both);
    }
}
