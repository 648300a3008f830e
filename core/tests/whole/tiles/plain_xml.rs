//! The pairs that a tidy XML tile set allows, worked out with none of the product's code.

use std::collections::{HashMap, HashSet};

pub struct Pairs {
    /// Left, then right.
    pub across: HashSet<(String, String)>,
    /// Upper, then lower.
    pub down: HashSet<(String, String)>,
    /// Each subset with its tiles.
    pub subsets: Vec<(String, Vec<String>)>,
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    tag.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

/// What each variant becomes in a quarter turn anticlockwise, and in a left-right mirror.
fn tables(symmetry: &str) -> [&'static [usize]; 2] {
    match symmetry {
        "X" => [&[0], &[0]],
        "I" => [&[1, 0], &[0, 1]],
        "\\" => [&[1, 0], &[1, 0]],
        "L" => [&[1, 2, 3, 0], &[1, 0, 3, 2]],
        "T" => [&[1, 2, 3, 0], &[0, 3, 2, 1]],
        "F" => [&[1, 2, 3, 0, 7, 4, 5, 6], &[4, 5, 6, 7, 0, 1, 2, 3]],
        other => panic!("unknown symmetry {other}"),
    }
}

impl Pairs {
    pub fn new(xml: &str) -> Self {
        let (mut symmetries, mut rules) = (HashMap::new(), Vec::new());
        let mut subsets: Vec<(String, Vec<String>)> = Vec::new();
        for tag in xml.split('<') {
            let name = attribute(tag, "name").unwrap_or_default();
            match (tag.split(' ').next().unwrap(), subsets.last_mut()) {
                ("tile", Some((_, tiles))) => tiles.push(name.into()),
                ("tile", None) => drop(symmetries.insert(name, tables(attribute(tag, "symmetry").unwrap_or("X")))),
                ("subset", _) => subsets.push((name.into(), Vec::new())),
                ("neighbor", _) => rules.push(["left", "right"].map(|end| attribute(tag, end).unwrap())),
                _ => {}
            }
        }
        let apply = |table: usize, (name, number): (&str, usize)| (name.to_owned(), symmetries[name][table][number]);
        let turn = |(name, number): &(String, usize)| apply(0, (name, *number));
        let mirror = |(name, number): &(String, usize)| apply(1, (name, *number));
        let variant = |text: &str| {
            let (name, number) = text.split_once(' ').map_or((text, 0), |(name, k)| (name, k.parse().unwrap()));
            let turned = (0..number % 4).fold((name.to_owned(), 0), |variant, _| turn(&variant));
            if number < 4 { turned } else { mirror(&turned) }
        };
        let label = |(name, number): &(String, usize)| format!("{name} {number}");
        let (mut across, mut down) = (HashSet::new(), HashSet::new());
        for [left, right] in rules.into_iter().map(|rule| rule.map(variant)) {
            for (mut left, mut right) in [(mirror(&right), mirror(&left)), (left, right)] {
                for _ in 0..2 {
                    across.insert((label(&left), label(&right)));
                    let (upper, lower) = (turn(&right), turn(&left));
                    down.insert((label(&upper), label(&lower)));
                    (left, right) = (turn(&upper), turn(&lower));
                }
            }
        }
        Self { across, down, subsets }
    }

    pub fn allow(&self, rows: &[Vec<String>]) -> bool {
        let mut across = rows.iter().flat_map(|row| row.iter().zip(&row[1..]));
        let mut down = rows.iter().zip(&rows[1..]).flat_map(|(upper, lower)| upper.iter().zip(lower));
        across.all(|(a, b)| self.across.contains(&(a.clone(), b.clone())))
            && down.all(|(a, b)| self.down.contains(&(a.clone(), b.clone())))
    }
}
