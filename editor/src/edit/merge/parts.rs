//! Takes a node apart, and finds each part again in a later version.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::tree::Tree;

/// Beyond so many comparisons, the elements of a list are paired by their places alone.
const MOST_COMPARISONS: usize = 4_000_000;
/// An element that has moved is still known if no more fields than this have changed.
const MOST_CHANGES: usize = 2;

/// What makes a part the same one in every version.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Name(String),
    /// The position that it had in the earliest version.
    Position(usize),
    /// An addition to a list, and how many like it come before it.
    New(String, usize),
}

/// The parts of a node in order, each with the last step of its path.
pub type Parts<'a> = IndexMap<Key, (String, &'a Tree)>;

/// `base` is the earliest version of the node.
pub fn parts<'a>(tree: &'a Tree, base: &Tree) -> Parts<'a> {
    let named = |(name, part): (&String, &'a Tree)| (Key::Name(name.clone()), (name.clone(), part));
    match (tree, base) {
        (Tree::Fields(fields), _) => fields.iter().map(named).collect(),
        (Tree::Table(items), _) => items.iter().map(|(name, item)| named((name, item))).collect(),
        (Tree::List(now), Tree::List(before)) => {
            let mut seen = HashMap::new();
            let part = |((position, element), origin): ((usize, &'a Tree), Option<usize>)| {
                let key = origin.map(Key::Position).unwrap_or_else(|| {
                    let identity = band_start(element).unwrap_or(element).text();
                    let earlier = *seen.entry(identity.clone()).and_modify(|count| *count += 1).or_insert(0);
                    Key::New(identity, earlier)
                });
                (key, (origin.unwrap_or(position).to_string(), element))
            };
            now.iter().enumerate().zip(origins(before, now)).map(part).collect()
        }
        _ => Parts::new(),
    }
}

/// No two bands may start at one distance.
pub fn band_start(element: &Tree) -> Option<&Tree> {
    element.field("difficulty").and(element.field("from"))
}

/// For each element now, the one that it was before.
fn origins(before: &[Tree], now: &[Tree]) -> Vec<Option<usize>> {
    let mut pairing = Pairing { before, now, origins: vec![None; now.len()], is_taken: vec![false; before.len()] };
    let head = before.iter().zip(now).take_while(|(old, new)| old == new).count();
    let tail = before[head..].iter().rev().zip(now[head..].iter().rev()).take_while(|(old, new)| old == new).count();
    (0..head).for_each(|position| pairing.pair(position, position));
    (1..=tail).for_each(|back| pairing.pair(before.len() - back, now.len() - back));
    let is_short = (before.len() - head - tail).saturating_mul(now.len() - head - tail) <= MOST_COMPARISONS;
    if is_short {
        pairing.pair_where(|old, new| old == new);
        pairing.pair_where(|old, new| band_start(old).is_some() && band_start(old) == band_start(new));
        for most in 1..=MOST_CHANGES {
            pairing.pair_where(|old, new| {
                changed_fields(old, new).is_some_and(|(changed, all)| changed <= most && 2 * changed < all)
            });
        }
    }
    pairing.pair_gaps();
    pairing.origins
}

/// How many differ, and how many there are.
fn changed_fields(old: &Tree, new: &Tree) -> Option<(usize, usize)> {
    let Tree::Fields(fields) = old else { return None };
    Some((fields.iter().filter(|(name, value)| new.field(name) != Some(value)).count(), fields.len()))
}

struct Pairing<'a> {
    before: &'a [Tree],
    now: &'a [Tree],
    origins: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairing<'_> {
    fn pair(&mut self, old: usize, new: usize) {
        (self.origins[new], self.is_taken[old]) = (Some(old), true);
    }

    fn pair_where(&mut self, is_same: impl Fn(&Tree, &Tree) -> bool) {
        let mut free: Vec<usize> = (0..self.before.len()).filter(|&old| !self.is_taken[old]).collect();
        for new in 0..self.now.len() {
            if self.origins[new].is_none()
                && let Some(found) = free.iter().position(|&old| is_same(&self.before[old], &self.now[new]))
            {
                self.pair(free.remove(found), new);
            }
        }
    }

    /// Where as many have gone as have come behind a known element, each was changed in its place.
    fn pair_gaps(&mut self) {
        let mut new = 0;
        while new < self.now.len() {
            let old = new.checked_sub(1).and_then(|last| self.origins[last]).map_or(0, |last| last + 1);
            let come = self.origins[new..].iter().take_while(|origin| origin.is_none()).count();
            if come > 0 && come == self.is_taken[old..].iter().take_while(|&&is_taken| !is_taken).count() {
                (0..come).for_each(|step| self.pair(old + step, new + step));
            }
            new += come.max(1);
        }
    }
}

/// The part under that key in each version. A list or a table that a file leaves out is an empty one.
pub fn versions<'a, const N: usize>(holder: &Tree, all: &[Parts<'a>; N], key: &Key) -> [Option<&'a Tree>; N] {
    let found = all.each_ref().map(|parts| parts.get(key).map(|(_, part)| *part));
    let empty = found.iter().flatten().find_map(|part| part.emptied()).filter(|_| matches!(holder, Tree::Fields(_)));
    found.map(|part| part.or(empty))
}

pub fn path(item: &str, step: &str) -> String {
    if item.is_empty() { step.to_owned() } else { format!("{item}.{step}") }
}
