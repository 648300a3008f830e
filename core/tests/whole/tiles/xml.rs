//! Tile sets in XML.

use std::collections::HashMap;

use chunkwright_core::check::Code;
use chunkwright_core::project::Side;
use chunkwright_core::tiles::{Failure, Grid, Rules, is_xml, read_xml, solve};

use super::plain_xml::Pairs;
use super::{TERRACES, square};

fn sample(name: &str) -> String {
    let folder = std::env::var("CHUNKWRIGHT_SAMPLES").expect("CHUNKWRIGHT_SAMPLES names the folder of samples");
    std::fs::read_to_string(format!("{folder}/wfc/{name}.xml")).unwrap()
}

fn labels(rules: &Rules, grid: &Grid) -> Vec<Vec<String>> {
    grid.rows().map(|row| row.map(|variant| rules.variants()[variant].to_string()).collect()).collect()
}

fn assert_has_exactly_its_pairs_and_solves_in_every_subset(xml: &str) {
    let (pairs, mut set) = (Pairs::new(xml), read_xml(xml.as_bytes()).unwrap());
    let rules = Rules::new(&set).unwrap();
    for (a, first) in rules.variants().iter().enumerate() {
        for (b, second) in rules.variants().iter().enumerate() {
            let pair = (first.to_string(), second.to_string());
            assert_eq!(rules.fits(a, Side::East, b), pairs.across.contains(&pair), "{pair:?} across");
            assert_eq!(rules.fits(a, Side::South, b), pairs.down.contains(&pair), "{pair:?} down");
        }
    }
    for subset in std::iter::once(None).chain(pairs.subsets.iter().map(Some)) {
        set.subset = subset.map(|(name, _)| name.as_str().into());
        let rules = Rules::new(&set).unwrap();
        for seed in 0..3 {
            let rows = labels(&rules, &solve(&rules, &square(48, seed)).unwrap());
            assert!(rows.len() == 48 && rows[0].len() == 48 && pairs.allow(&rows), "{subset:?} at seed {seed}");
            let is_kept = |label: &String| {
                subset.is_none_or(|(_, kept)| kept.iter().any(|name| *name == label[..label.len() - 2]))
            };
            assert!(rows.iter().flatten().all(is_kept));
        }
    }
}

#[test]
fn a_set_with_every_symmetry_has_exactly_its_pairs_and_solves() {
    assert_has_exactly_its_pairs_and_solves_in_every_subset(TERRACES);
}

#[test]
#[ignore = "needs the samples"]
fn every_sample_set_and_subset_solves_at_48_by_48() {
    for name in ["Castle", "Circuit", "Knots", "Summer"] {
        assert_has_exactly_its_pairs_and_solves_in_every_subset(&sample(name));
    }
}

#[test]
#[ignore = "needs the samples"]
fn the_sample_summer_solves_at_128_by_128_for_a_hundred_seeds_and_stays_varied() {
    let xml = sample("Summer");
    let (pairs, rules) = (Pairs::new(&xml), Rules::new(&read_xml(xml.as_bytes()).unwrap()).unwrap());
    for seed in 0..100 {
        let rows = labels(&rules, &solve(&rules, &square(128, seed)).unwrap());
        assert!(pairs.allow(&rows), "seed {seed}");
        let mut counts: HashMap<&String, usize> = HashMap::new();
        rows.iter().flatten().for_each(|label| *counts.entry(label).or_default() += 1);
        assert_eq!(counts.len(), rules.variants().len(), "seed {seed}");
        assert!(counts.values().all(|&count| count < 128 * 128 * 2 / 5), "seed {seed}");
    }
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let clean = read_xml(TERRACES.as_bytes()).unwrap();
    let declared =
        format!("\n<?xml version=\"1.0\" encoding=\"utf-16\"?>\n<!DOCTYPE set>\n<!-- <tile> -->\n{TERRACES}");
    let saved = [
        format!("\u{feff}{}", TERRACES.replace('\n', "\r\n")).into_bytes(),
        [0xff, 0xfe].into_iter().chain(declared.encode_utf16().flat_map(u16::to_le_bytes)).collect(),
        TERRACES.replace("neighbor", "Neighbour").replace("symmetry=\"L\"", "Symmetry=\" l \"").into_bytes(),
        TERRACES.replace("weight=\"0.", "weight=\"0,").replace(" 1\"", "  1 \"").replace('"', "'").into_bytes(),
    ];
    for bytes in saved {
        assert!(is_xml(&bytes));
        assert_eq!(read_xml(&bytes).unwrap(), clean);
    }
}

#[test]
fn a_unique_set_has_a_chunk_for_each_variant() {
    let set = read_xml(TERRACES.replace("<set>", "<set unique=\"True\">").as_bytes()).unwrap();
    for variant in Rules::new(&set).unwrap().variants() {
        assert_eq!(variant.chunk.as_str(), variant.to_string());
        assert_eq!(variant.cell_from_chunk, chunkwright_core::glam::DAffine3::IDENTITY);
    }
}

#[test]
fn each_fault_is_named_with_its_line() {
    let with = |tile: &str, rule: &str| {
        format!("<set>\n<tiles><tile name=\"road\"/>\n{tile}</tiles>\n<neighbors>{rule}</neighbors></set>")
    };
    let many: String = (0..600).map(|number| format!("<tile name=\"t{number}\" symmetry=\"F\"/>")).collect();
    let faults = [
        (with("<tile name=\"a\">", ""), Code::Syntax, "line 3: the XML is malformed"),
        (with("", "")[..40].into(), Code::Syntax, "line 3: the XML is malformed"),
        (String::new(), Code::Syntax, "malformed"),
        ("<samples/>".into(), Code::Syntax, "<samples> lists no tiles"),
        (with("<tile/>", ""), Code::Syntax, "line 3: <tile> has no name"),
        (with("<tile name=\"a\" symmetry=\"Q\"/>", ""), Code::Syntax, "“a” has symmetry “Q”"),
        (with("<tile name=\"a\" weight=\"NaN\"/>", ""), Code::BadNumber, "weight “NaN”"),
        (with("<tile name=\"a\" weight=\"1,000\"/>", ""), Code::BadNumber, "weight “1,000”"),
        (with("<tile name=\"road\"/>", ""), Code::DuplicateId, "line 3: a second tile"),
        (with("", "<neighbor left=\"raod 1\" right=\"road\"/>"), Code::UnknownReference, "line 4: a rule names “raod”"),
        (with("", "<neighbor left=\"road 8\" right=\"road\"/>"), Code::BadNumber, "from 0 to 7"),
        (with("", "<neighbor left=\"road\"/>"), Code::Syntax, "has no right"),
        (with(&many, ""), Code::OverLimit, "4,096"),
        ("<a b=\"/>\"><!-- </a> -->".repeat(100_000), Code::OverLimit, "nested"),
    ];
    for (xml, code, words) in faults {
        let error = read_xml(xml.as_bytes()).unwrap_err();
        assert!(error.failure == Failure::Invalid(code) && error.message.contains(words), "{error} lacks {words}");
    }
}

#[test]
fn a_file_damaged_anywhere_is_read_or_refused() {
    for (at, damage) in (0..TERRACES.len()).step_by(7).zip(["", "<", "\"", "9", " ", "é", "&"].iter().cycle()) {
        let damaged = format!("{}{damage}{}", &TERRACES[..at], &TERRACES[at + 1..]);
        match read_xml(damaged.as_bytes()) {
            Ok(set) => assert!(Rules::new(&set).is_ok()),
            Err(error) => assert!(error.message.starts_with("line "), "{error}"),
        }
    }
}
