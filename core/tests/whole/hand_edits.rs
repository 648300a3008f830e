//! A slip in a file that was edited by hand gets a message that names its cause, in the words of the format.

use chunkwright_core::file;

use crate::support::*;

fn message(text: &str) -> String {
    file::read(text.as_bytes()).map(drop).expect_err(text).message
}

#[track_caller]
fn assert_messages(around: impl Fn(&str) -> String, slips: &[(&str, &str)]) {
    let said = slips.iter().map(|&(slip, words)| (slip, words, message(&around(slip))));
    let wrong: Vec<_> = said.filter(|(_, words, message)| !message.contains(words)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn slips_in_ron() {
    assert_messages(
        |slip| format!("(version: 1, {slip})"),
        &[
            (
                r#"props: {"a": (kind: Enemy, lift: 0,6)}"#,
                "`0,6` has a comma, which ends a value. Write a decimal point, as in `0.6`",
            ),
            ("runner: (margin: -0,03, lanes: 2)", "as in `-0.03`"),
            ("run: (origin_shift: 2,000)", "or `2000` if it parts thousands"),
            (r#"bands: [(from: 0, difficulty: 1, weights: {"a": 0,5})]"#, "as in `0.5`"),
            ("runner: (jump_length: (6,5, 12))", "`jump_length` has too many values"),
            ("runner: (height: 1.7m)", "`height` has `1.7m`, which is no number"),
            (r#"runner: (height: "1.7")"#, "`height` cannot take `\"1.7\"` here. Write a number"),
            (
                r#"chunks: {"a": (exits: [(at: [0, 0, 24])])}"#,
                "`at` cannot take square brackets here. Write its values in round",
            ),
            (r#"chunks: {"a": (exits: [(at: (0, 24))])}"#, "`at` has too few values. Write 3"),
            (r#"chunks: {"a": (exits: (at: (0, 0, 24)))}"#, "`exits` cannot take round brackets here. Write a list"),
            ("runner: (jump_length: [6, 12])", "`jump_length` cannot take square brackets"),
            ("runner: {lanes: 2}", "`runner` cannot take braces here. Write its fields in round"),
            ("run: (guarantee: true)", "`guarantee` cannot take `true` here. Write one of Off, Possible, Fair."),
            ("run: (guarantee: 1)", "Write one of Off, Possible, Fair."),
            (r#"run: (guarantee: "Fair")"#, "Write one of Off, Possible, Fair, without quotes"),
            ("run: (guarantee: fair)", "Did you mean `Fair`?"),
            ("run: (first_chunk_safe: yes)", "Write true or false"),
            (
                r#"terrain: (surface: (texture: "maps\grass.png"))"#,
                r#"a backslash in `"maps\grass.png"` starts an escape. Write /"#,
            ),
            (r#"name: "C:\users""#, "a backslash"),
            ("name: Temple", "Write text in double quotes"),
            (r#"levels: {"a": (terrain: [1, 2.0])}"#, "`terrain` cannot take `2.0` here. Write a whole number"),
            ("seeds: [(seed: -1)]", "Write a whole number"),
            ("runner: (lanes: 2.5)", "`lanes` must be a whole number"),
            ("runner: (lanes: 2 height: 2)", "missing comma"),
            (r#"runner: ("lanes": 2)"#, "without quotes"),
            ("runner: (lanse: 2)", "Did you mean `lanes`?"),
        ],
    );
    let whole =
        "line 2, column 14: `version` cannot take `1.0` here. Write a whole number with no decimal point, such as 1.";
    assert_eq!(message("(\n    version: 1.0,\n)"), whole);
}

#[test]
fn slips_in_json() {
    assert_messages(
        |slip| format!("{{\"version\": 1, {slip}}}"),
        &[
            (r#""props": {"a": {"kind": "Enemy", "lift": 0,6}}"#, "as in `0.6`"),
            (r#""runner": {"height": "1.7"}"#, "`height` cannot take `\"1.7\"` here. Write a number"),
            (
                r#""chunks": {"a": {"exits": [{"at": {"x": 0}}]}}"#,
                "`at` cannot take braces here. Write its values in square",
            ),
            (r#""chunks": {"a": {"exits": [{"at": [0, 24]}]}}"#, "`at` has too few values. Write 3"),
            (r#""chunks": {"a": {"exits": [{"at": [0, 0,5, 24]}]}}"#, "`at` has too many values"),
            (
                r#""run": {"guarantee": true}"#,
                "`guarantee` cannot take `true` here. Write one of Off, Possible, Fair, in quotes",
            ),
            (r#""run": {"guarantee": "fair"}"#, "Did you mean `Fair`?"),
            (r#""terrain": {"surface": {"texture": "maps\grass.png"}}"#, "a backslash"),
            (r#""levels": {"a": {"terrain": [1, 2.0]}}"#, "`terrain` cannot take `2.0` here. Write a whole number"),
            (r#""run": {"guarantee": "Off",}"#, "no comma before a closing bracket"),
            (r#"run: {}"#, "in double quotes"),
        ],
    );
    assert!(message(r#"{"version": 1.0}"#).contains("`version` cannot take `1.0` here. Write a whole number"));
}

#[test]
fn a_backslash_that_happens_to_be_an_escape_is_named_as_the_cause_of_a_missing_file() {
    let project = parse(
        r#"(version: 1, terrain: (enabled: true, surface: (texture: "maps\new\turf.png")), props: {"a": (kind: Scenery, parts: [
            (shape: Model(path: "models\road.glb")), (shape: Sphere(radius: 1), texture: "maps\tar.png")])})"#,
    );
    let said = format!("{:?}", Vec::from_iter(check(&project).problems.iter().map(|problem| &problem.message)));
    for meant in ["maps/new/turf.png", "models/road.glb", "maps/tar.png"] {
        assert!(said.contains(&format!("is read as an escape. Write \\\"{meant}")), "{said}");
    }
}

#[test]
fn no_value_of_the_wrong_kind_gets_a_message_in_the_words_of_rust() {
    let mut project = case("everything");
    project.prop_mut(&"coin".into()).unwrap().properties =
        parse(r#"(version: 1, props: {"a": (kind: Enemy, properties: {"score": Integer(1)})})"#)
            .props
            .at(0)
            .unwrap()
            .1
            .properties
            .clone();
    let rust = "f32 f64 u8 u32 u64 i32 i64 usize Vec struct enum tuple sequence identifier variant r# Option expected";
    let (mut wrong, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for text in [file::to_ron(&project), file::to_json(&project)] {
        for (at, _) in text.match_indices(": ") {
            let field = text[..at].rsplit([' ', '(', '{']).next().unwrap();
            let (inside, rest) = (text[at + 2..].starts_with(['[', '(']), &text[at + 2..]);
            if !seen.insert((field.to_owned(), rest.chars().next(), text.starts_with('{'))) {
                continue;
            }
            for (value, skipped) in ["true", "-1", "1.5", "\"a\"", "a", "[]", "[1]", "(1)", "{}", "null"]
                .into_iter()
                .flat_map(|value| [(value, 0), (value, usize::from(inside))])
            {
                let changed = format!("{}{value}, {}", &text[..at + 2 + skipped], &rest[skipped..]);
                let Err(problem) = file::read(changed.as_bytes()) else { continue };
                let said = problem.message.split("Known here").next().unwrap().replace("`variant`", "");
                if rust.split_whitespace().any(|word| said.contains(word)) {
                    wrong.push(format!("{field}: {value}: {said}"));
                }
            }
        }
    }
    assert!(seen.len() > 200 && wrong.is_empty(), "{} fields: {wrong:#?}", seen.len());
}
