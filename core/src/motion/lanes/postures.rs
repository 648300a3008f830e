//! Sets of what a runner may be doing with its height, as bits.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::motion::Move;

/// A move and the ticks since it began, or `None` for running upright.
pub(super) type Posture = Option<(Move, u64)>;

/// A set of postures. Bit n of a move's words stands for that move begun n ticks ago.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "[u64; WORDS]: Serialize + DeserializeOwned")]
pub(super) struct Postures<const WORDS: usize> {
    pub upright: bool,
    moves: [[u64; WORDS]; 2],
}

impl<const WORDS: usize> Postures<WORDS> {
    pub const NONE: Self = Self { upright: false, moves: [[0; WORDS]; 2] };
    pub const UPRIGHT: Self = Self { upright: true, ..Self::NONE };
    pub const AGES: u64 = 64 * WORDS as u64;

    /// Running upright, and every move that is at least `age` ticks old.
    pub fn at_least(age: u64) -> Self {
        let words = std::array::from_fn(|word| {
            let skipped = age.saturating_sub(64 * word as u64);
            if skipped < 64 { u64::MAX << skipped } else { 0 }
        });
        Self { upright: true, moves: [words; 2] }
    }

    #[inline(always)]
    fn combine(mut self, other: &Self, upright: bool, operation: impl Fn(u64, u64) -> u64) -> Self {
        self.upright = upright;
        for word in 0..WORDS {
            self.moves[0][word] = operation(self.moves[0][word], other.moves[0][word]);
            self.moves[1][word] = operation(self.moves[1][word], other.moves[1][word]);
        }
        self
    }

    #[inline(always)]
    pub fn with(self, other: &Self) -> Self {
        self.combine(other, self.upright | other.upright, |a, b| a | b)
    }

    #[inline(always)]
    pub fn among(self, other: &Self) -> Self {
        self.combine(other, self.upright & other.upright, |a, b| a & b)
    }

    #[inline(always)]
    pub fn without(self, other: &Self) -> Self {
        self.combine(other, self.upright & !other.upright, |a, b| a & !b)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        let mut any = u64::from(self.upright);
        for word in 0..WORDS {
            any |= self.moves[0][word] | self.moves[1][word];
        }
        any == 0
    }

    #[inline(always)]
    pub fn insert(&mut self, kind: Move, age: u64) {
        if age < Self::AGES {
            self.moves[kind as usize][age as usize / 64] |= 1 << (age % 64);
        }
    }

    pub fn contains(&self, posture: Posture) -> bool {
        posture.map_or(self.upright, |(kind, age)| {
            age < Self::AGES && self.moves[kind as usize][age as usize / 64] >> (age % 64) & 1 != 0
        })
    }

    /// Keeps the moves of one kind for whose age `keep` holds.
    #[inline(always)]
    pub fn retain(&mut self, kind: Move, mut keep: impl FnMut(u64) -> bool) {
        for word in 0..WORDS {
            let bits = &mut self.moves[kind as usize][word];
            let mut left = *bits;
            while left != 0 {
                let bit = left.trailing_zeros();
                left &= left - 1;
                *bits ^= u64::from(!keep(64 * word as u64 + u64::from(bit))) << bit;
            }
        }
    }

    /// Removes the moves of one kind from the youngest to the oldest for whose age `is_spared`
    /// holds, without asking about those in between.
    #[inline(always)]
    pub fn remove_between(&mut self, kind: Move, is_spared: impl Fn(u64) -> bool) {
        let words = &mut self.moves[kind as usize];
        let mut middle = *words;
        for from_oldest in [false, true] {
            'side: for step in 0..WORDS {
                let word = if from_oldest { WORDS - 1 - step } else { step };
                while middle[word] != 0 {
                    let bit = if from_oldest { middle[word].ilog2() } else { middle[word].trailing_zeros() };
                    if is_spared(64 * word as u64 + u64::from(bit)) {
                        break 'side;
                    }
                    middle[word] ^= 1 << bit;
                }
            }
        }
        for word in 0..WORDS {
            words[word] &= !middle[word];
        }
    }

    /// Upright first, then the jumps and the slides, each from the youngest.
    pub fn iter(&self) -> impl Iterator<Item = Posture> {
        let moves = Move::ALL.into_iter().flat_map(|kind| (0..Self::AGES).map(move |age| Some((kind, age))));
        std::iter::once(None).chain(moves).filter(|&posture| self.contains(posture))
    }

    /// Makes every move a tick older. Those that are then among `finished` become upright.
    #[inline(always)]
    pub fn age(&mut self, finished: &Self) {
        let mut ended = 0;
        for kind in 0..2 {
            let mut carry = 0;
            for word in 0..WORDS {
                let bits = self.moves[kind][word];
                let older = bits << 1 | carry;
                carry = bits >> 63;
                ended |= older & finished.moves[kind][word];
                self.moves[kind][word] = older & !finished.moves[kind][word];
            }
        }
        self.upright |= ended != 0;
    }

    /// Adds a jump and a slide that begin now, if a runner is upright.
    #[inline(always)]
    pub fn begin_moves(&mut self) {
        self.moves[0][0] |= u64::from(self.upright);
        self.moves[1][0] |= u64::from(self.upright);
    }
}
