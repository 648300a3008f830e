//! A short code for a spot in a run, which a game prints and the editor opens.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use super::script_code;
use crate::limits;
use crate::registry::Registry;
use crate::track::{Script, Track};

/// Of a plain run, and of one with a script.
const PREFIXES: [&str; 2] = ["cw1", "cw2"];
/// Digits that are hard to mistake for each other: no i, l, o or u.
const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// A seed, a distance, the choices at forks and a hash of the registry.
///
/// It displays as `cw1-SEED-METRES-CHOICES-HASH`, and parses from any text that contains that, such
/// as a line of a log. The code of a level, or of a run that the game has steered, starts with `cw2`, and has that in one
/// more part before the hash.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReproCode {
    /// The run's seed.
    pub seed: u64,
    /// The distance, in whole metres.
    pub distance: u64,
    /// The exits taken at the first forks.
    pub choices: Vec<usize>,
    /// The hash of all in the registry that decides a run.
    pub registry: u32,
    script: Vec<u64>,
}

/// Why a text is no repro code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReproError {
    /// Nothing in it starts like one.
    #[error("There is no repro code in that text. One looks like cw1-42-612-0-9f3a1c2e.")]
    Missing,
    /// That part of it is cut short or mistyped.
    #[error("The {0} of that repro code is cut short or mistyped. Copy the whole code again.")]
    Damaged(&'static str),
    /// The track no longer knows all that was done to it.
    #[error(
        "This run has no repro code: it has a level that is not in the registry, came from a format 1 save, or was steered more than 4,096 times. Send a saved run instead."
    )]
    Untold,
}

impl ReproCode {
    /// The code of the player's spot, with the levels, choices, overrides and requests that led there.
    pub fn of(track: &Track) -> Result<Self, ReproError> {
        let (registry, (script, choices)) = (track.registry(), track.script().ok_or(ReproError::Untold)?);
        let numbers = script_code::encode(registry, &script).ok_or(ReproError::Untold)?;
        let plain = Self::new(registry, track.seed(), track.distance(), &choices);
        Ok(Self { registry: hash(registry, &script), script: numbers, ..plain })
    }

    /// What the game did to the run. `None` where the registry lacks something that it names.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn script(&self, registry: &Registry) -> Option<Script> {
        script_code::decode(registry, &self.script)
    }

    /// The code of a spot in a plain endless run. `choices` are the exits taken at the forks so far.
    pub fn new(registry: &Registry, seed: u64, distance: f64, choices: &[usize]) -> Self {
        let choices = choices.iter().map(|&exit| exit.min(limits::BRANCHES as usize - 1)).collect();
        Self {
            seed,
            distance: distance.min(limits::DISTANCE) as u64,
            choices,
            registry: hash(registry, &Script::default()),
            script: Vec::new(),
        }
    }

    /// Whether the registry is still as it was. Its export counts as the same, and so does a
    /// change that only alters how things look.
    pub fn matches(&self, registry: &Registry) -> bool {
        self.script(registry).is_some_and(|script| self.registry == hash(registry, &script))
    }
}

fn hash(registry: &Registry, script: &Script) -> u32 {
    let levels: BTreeSet<_> = script.levels().collect();
    let levels = levels.into_iter().filter_map(|id| registry.project().levels.get(id).map(|level| &**level));
    (if *script == Script::default() { registry.run_hash() } else { registry.run_hash_with(levels) }) as u32
}

/// Four bits to a digit, the lowest first. A digit from 16 up is followed by more.
fn pack_numbers(numbers: &[u64]) -> String {
    let digits = |&number: &u64| {
        let rests = std::iter::successors(Some(number), |rest| Some(rest >> 4).filter(|&rest| rest > 0));
        rests.map(|rest| char::from(DIGITS[(rest & 15) as usize + if rest > 15 { 16 } else { 0 }]))
    };
    numbers.iter().flat_map(digits).collect()
}

fn unpack_numbers(text: &str) -> Option<Vec<u64>> {
    let number = |digits: &[usize]| {
        (digits.len() <= 16 && *digits.last()? < 16)
            .then(|| digits.iter().rfold(0, |number, digit| number << 4 | (digit & 15) as u64))
    };
    digits(text).filter(|digits| !digits.is_empty())?.split_inclusive(|&digit| digit < 16).map(number).collect()
}

fn digits(text: &str) -> Option<Vec<usize>> {
    text.bytes().map(|byte| DIGITS.iter().position(|&digit| digit == byte)).collect()
}

/// The bits that a choice takes, then the choices, a 1, and zeros up to a whole digit.
fn pack(choices: &[usize]) -> String {
    let Some(most) = choices.iter().max() else { return "0".into() };
    let width = (most | 1).ilog2().min(5) + 1;
    let bits = choices.iter().flat_map(|exit| (0..width).rev().map(move |bit| exit >> bit & 1));
    let bits: Vec<usize> = bits.chain([1]).collect();
    let digits = bits.chunks(5).map(|bits| number(bits) << (5 - bits.len()));
    std::iter::once(width as usize).chain(digits).map(|digit| char::from(DIGITS[digit])).collect()
}

fn unpack(text: &str) -> Option<Vec<usize>> {
    let digits = digits(text)?;
    let (&width, digits) = digits.split_first()?;
    if width == 0 {
        return digits.is_empty().then(Vec::new);
    }
    let bits: Vec<usize> = digits.iter().flat_map(|digit| (0..5).rev().map(move |bit| digit >> bit & 1)).collect();
    let end = bits.iter().rposition(|&bit| bit == 1)?;
    (width <= 6 && end % width == 0).then(|| bits[..end].chunks(width).map(number).collect())
}

fn number(bits: &[usize]) -> usize {
    bits.iter().fold(0, |number, bit| number << 1 | bit)
}

impl fmt::Display for ReproCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = PREFIXES[usize::from(!self.script.is_empty())];
        write!(formatter, "{prefix}-{}-{}-{}-", self.seed, self.distance, pack(&self.choices))?;
        if !self.script.is_empty() {
            write!(formatter, "{}-", pack_numbers(&self.script))?;
        }
        write!(formatter, "{:08x}", self.registry)
    }
}

impl FromStr for ReproCode {
    type Err = ReproError;

    fn from_str(text: &str) -> Result<Self, ReproError> {
        // Chat programs turn hyphens into dashes, and people read 0 as o and 1 as l or i.
        let plain = |letter: char| match letter.to_ascii_lowercase() {
            '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
            'o' => '0',
            'l' | 'i' => '1',
            other => other,
        };
        let text: String = text.chars().map(plain).collect();
        let after = |prefix| Some((prefix, text.split_once(&format!("{prefix}-"))?.1));
        let (prefix, rest) = PREFIXES.into_iter().find_map(after).ok_or(ReproError::Missing)?;
        let code = rest.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-').next();
        let mut parts = code.unwrap_or_default().split('-');
        let mut part = || parts.next().unwrap_or_default();
        let is_near = |metres: &u64| *metres as f64 <= limits::DISTANCE;
        Ok(Self {
            seed: part().parse().map_err(|_| ReproError::Damaged("seed"))?,
            distance: part().parse().ok().filter(is_near).ok_or(ReproError::Damaged("distance"))?,
            choices: unpack(part()).ok_or(ReproError::Damaged("list of choices"))?,
            script: match prefix == PREFIXES[0] {
                true => Vec::new(),
                false => unpack_numbers(part()).ok_or(ReproError::Damaged("script"))?,
            },
            registry: Some(part())
                .filter(|digits| digits.len() == 8)
                .and_then(|digits| u32::from_str_radix(digits, 16).ok())
                .ok_or(ReproError::Damaged("hash"))?,
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_code_comes_back_from_its_text(seed: u64, registry: u32, script: Vec<u64>, choices in prop::collection::vec(0..64_usize, 0..40)) {
            let code = ReproCode { seed, distance: seed % 1_000_000_000, choices, registry, script };
            prop_assert_eq!(code.to_string().parse(), Ok(code));
        }

        #[test]
        fn no_text_makes_the_reader_panic(version in 1..3, tail in "[-0-9a-zé ]{0,40}") {
            let code = format!("cw{version}-1-2-{tail}").parse::<ReproCode>();
            prop_assert!(code != Err(ReproError::Missing));
        }
    }

    #[test]
    fn a_code_is_found_in_a_log_line_however_it_was_retyped() {
        let code =
            ReproCode { seed: 10, distance: 612, choices: vec![0, 1, 1], registry: 0x9f3a_1c20, script: Vec::new() };
        assert_eq!(code.to_string(), "cw1-10-612-1e-9f3a1c20");
        for text in ["\u{feff}[12:01] crash: \"cw1-10-612-1e-9f3a1c20\".\r\n", "CWl–1O–612–1E–9F3A1C2O"] {
            assert_eq!(text.parse(), Ok(code.clone()));
        }
        assert_eq!("cw1-10-612-1e-9f3a".parse::<ReproCode>(), Err(ReproError::Damaged("hash")));
        assert_eq!("seed 10".parse::<ReproCode>(), Err(ReproError::Missing));
    }
}
