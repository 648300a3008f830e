//! A level's text: read as people write it, or else refused; never misread.

use chunkwright_core::levels::{from_text, to_text};
use chunkwright_core::project::{Level, Thread};
use proptest::prelude::*;

use crate::support::*;

fn read(bytes: impl AsRef<[u8]>) -> Result<Level, String> {
    from_text(bytes.as_ref(), &case("sewing").palette).map_err(|problem| problem.to_string())
}

fn level(name: &str) -> Level {
    let mut level = Level::clone(case("sewing").levels.get(name).unwrap());
    level.trim();
    level
}

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../tests/cases/threads/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn each_case_is_the_second_level() {
    let names = ["brackets-and-spaces.txt", "named-any-order.txt", "plain.txt", "spreadsheet-columns.csv"];
    for name in names.into_iter().chain(["spreadsheet-semicolons.csv", "spreadsheet-utf16.txt"]) {
        assert_eq!(read(file(name)), Ok(level("second")), "{name}");
    }
}

#[test]
fn so_are_other_spellings() {
    let texts = [
        "1 3 2 4\n1\n0 1\n0 0 1\n0 0 0 12",
        "1,3,2,4\r\r\n1\r\r\n,1\r\r\n,,1\r\r\n,,,12\r\r\n",
        "Canyon 2\n\n1, 3, 2, 4,\n1\n0, 1\n0, 0, 1 // a rock\n0, 0, 0, 12\n\nthe end\n",
        "sep=;\n1,0;3,0;2,0;4,0\n1,0;;;\n;1,0;;\n;;1,0;\n;;;12,0\n",
        "\"1\",\"3\",\"2\",\"4\"\n\"1\",\"\",\"\",\"\"\n\"\",\"1\",\"\",\"\"\n\"\",\"\",\"1\",\"\"\n\"\",\"\",\"\",\"12\"",
        "\"1,3,2,4\";;\n\"1\";;\n\"0,1\";;\n\"0,0,1\";;\n\"0,0,0,12\";;",
        "# Canyon\n terrain ; 1 ; 3E+00 ; 2 ; 4\nbackground ; 1\npickups ; ; 1\nobstacles ; ; ; 1\nenemies ; ; ; ; 1.2E+01",
        "[[1,3,2,4],[1],[0,1],[0,0,1],[0,0,0,12]]",
        "(terrain: [1, 3, 2, 4], background: [1], pickups: [0, 1], obstacles: [0, 0, 1], enemies: [0, 0, 0, 12]),",
        "{\n\"terrain\": [1,3,2,4],\n\"background\": [1],\n\"pickups\": [0,1],\n\"obstacles\": [0,0,1],\n\"enemies\": [0,0,0,12]\n}",
        "Terrain:\n1,3,2,4\nBackground:\n1\nPick-ups:\n0,1\nObstacle:\n0,0,1\nEnemy:\n0,0,0,12",
        "terrain = 1 3 2 4\nbackground = 1\npickups = 0 1\nobstacles = 0 0 1\nenemies = 0 0 0 12",
        "terrain: 1,3,2,4\nbackground: 1\npickups: ,1\nobstacles: ,,1\nenemies: ,,,12",
        "terrain:\t1\t3\t2\t4\nbackground:\t1\npickups:\t\t1\nobstacles:\t\t\t1\nenemies:\t\t\t\t12",
        "terrain: 1\t3\t2\t4\nbackground: 1\npickups: \t1\nobstacles: \t\t1\nenemies: \t\t\t12",
        "Obstacle course,,,,,\n,,0,1,2,3\n,Terrain,1,3,2,4\n,Background,1,,,\n,Pickups,,1,,\n,Obstacles,,,1,\n,Enemies,,,,12",
        "\"terrain\";\"1\";\"3\";\"2\";\"4\"\n\"background\";\"1\"\n\"pickups\";\"\";\"1\"\n\"obstacles\";\"\";\"\";\"1\"\n\"enemies\";\"\";\"\";\"\";\"12\"",
        "\"terrain: 1,3,2,4\"\n\"background: 1\"\n\"pickups: 0,1\"\n\"obstacles: 0,0,1\"\n\"enemies: 0,0,0,12\"",
        "#;Enemies;TERRAIN;Obstacles;pickups;Background;Notes\n1;;'01;;;1;start\n2;;03;;1;;\n3;;02;1;;;7\n4;12;04;;;;\n;;;;;;",
        "| terrain | background | pickups | obstacles | enemies |\n|---|---|---|---|---|\n| 1 | 1 | | | |\n| 3 | | 1 | | |\n| 2 | | | 1 | |\n| 4 | | | | 12 |",
        "terrain background pickups obstacles enemies\n1 1 0 0 0\n3 0 1 0 0\n2 0 0 1 0\n4 0 0 0 12",
    ];
    for text in texts {
        assert_eq!(read(text), Ok(level("second")), "{text}");
    }
    let texts = ["1,3,2,4\n\n\n0,0,1\n\n", "1,3,2,4\n,,,\n,,,\n,,1,\n,,,\n,,,\n", "(1,3,2,4)\n()\n()\n(0,0,1)\n()"];
    for text in
        texts.into_iter().chain(["obstacles: 0,0,1\nenemies:\nterrain: 1,3,2,4", "terrain,obstacles\n1\n3\n2,1\n4"])
    {
        assert_eq!(read(text), Ok(level("first")), "{text}");
    }
    assert_eq!(*read("Terrain\n1\n3\n2").unwrap().terrain, [1, 3, 2]);
}

#[test]
fn what_is_wrong_or_ambiguous_is_refused_with_its_place() {
    let cases = [
        (file("bad/letter-o.txt"), "obstacles, column 2 (the 3rd): \"O1\" is not a code"),
        (file("bad/longer-than-terrain.txt"), "obstacles, column 2 (the 3rd): code 1 lies beyond the terrain"),
        (file("bad/two-unnamed-lines.txt"), "ambiguous"),
        (file("bad/unknown-code.txt"), "terrain, column 2 (the 3rd): code 7 is not in the palette"),
    ];
    let texts = [
        ("", "no codes"),
        ("O1,3\n0\n0\n0\n0", "terrain, column 0"),
        ("1,,2\n0\n0\n0\n0", "terrain, column 1"),
        (",3,2\n1\n0\n0\n0", "terrain, column 0"),
        ("terrain: ,3\npickups: ,1", "terrain, column 0"),
        ("1,3\n0\n0\n-1\n0", "obstacles, column 0"),
        ("1;3\n0\n0\n0;1,5\n0", "obstacles, column 1"),
        ("1,3\n0\n0\n99999999999\n0", "too large"),
        ("terrain: 1,3\nobstacels: 0,1", "Did you mean obstacles?"),
        ("terrain: 1,3\nobstacels 1", "Did you mean obstacles?"),
        ("terrain: 1,3\nhazards,0,1", "names no thread"),
        ("terrain: 1,3\n0,1", "no name"),
        ("terrain: 1\nTerrain: 3", "twice"),
        ("pickups: 1", "no terrain"),
        ("1,1,0,0,0\n3,0,1,0,0\n2,0,0,1,0\n4,0,0,0,12", "ambiguous"),
        ("terrain   1 3 2 4\nobstacles     1", "ambiguous"),
        ("terrain obstacles enemies\n1 0 0\n3   12", "ambiguous"),
        ("terrain,pickups,obstacels\n1,0,1", "names no thread"),
        ("terrain,pickups\n1,0\n#DIV/0!,1\n3,0", "terrain, column 1"),
        ("terrain\n1\n#N/A\n3", "terrain, column 1"),
        ("terrain,pickups\n1,0\n,\n3,0", "terrain, column 1"),
    ];
    for (bytes, expected) in cases.into_iter().chain(texts.map(|(text, expected)| (text.into(), expected))) {
        let outcome = read(&bytes);
        assert!(
            outcome.as_ref().is_err_and(|message| message.contains(expected)),
            "{}: {outcome:?}",
            bytes.escape_ascii()
        );
    }
}

pub fn levels() -> impl Strategy<Value = Level> {
    let column = (1..=4_u32, 0..=1_u32, 0..=1_u32, 0..=1_u32, prop_oneof![Just(0), Just(12)]);
    prop::collection::vec(column, 1..12).prop_map(|columns| {
        let mut level = Level::default();
        for codes in columns.into_iter().map(<[u32; 5]>::from) {
            Thread::ALL.into_iter().zip(codes).for_each(|(thread, code)| level.thread_mut(thread).push(code));
        }
        level.trim();
        level
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn text_out_and_in_again_gives_the_same_level(level in levels()) {
        prop_assert_eq!(read(to_text(&level)), Ok(level));
    }

    #[test]
    fn a_table_reads_the_same_however_a_spreadsheet_saves_it(
        level in levels(),
        separator in prop::sample::select(&[",", ";", "\t", ", "][..]),
        (is_turned, is_named, is_quoted, is_titled, hides_zeros) in any::<(bool, bool, bool, bool, bool)>(),
    ) {
        let cell = |text: String| if is_quoted { format!("\"{text}\"") } else { text };
        let code = |code: u32| cell(if code == 0 && hides_zeros { String::new() } else { format!("{code:02}") });
        let row = |thread: Thread| {
            let name = (is_named || is_turned).then(|| cell(thread.name().to_uppercase()));
            name.into_iter().chain((0..level.columns()).map(|column| code(level.code(thread, column)))).collect::<Vec<_>>()
        };
        let mut table = Thread::ALL.map(row).to_vec();
        if is_turned {
            table = (0..table[0].len()).map(|at| table.iter().map(|row| row[at].clone()).collect()).collect();
        }
        let title = if is_titled { format!("{}{separator}\r\n", cell("Level 3 – the pass".into())) } else { String::new() };
        let text = table.iter().fold(title, |text, row| text + &row.join(separator) + "\r\n");
        prop_assert_eq!(read(&text), Ok(level), "{}", text);
    }

    #[test]
    fn no_text_panics(text in "(terrain|enemies|[0-9]|[,;:=|#\t\n \"'()\\[\\]é]){0,40}") {
        prop_assert!(read(&text).map_or_else(|message| message.ends_with('.'), |level| level.columns() > 0));
    }
}
