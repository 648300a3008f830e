//! Every state that a runner's [`Hands`] can be in, numbered, and sets of those.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::hands::{Choice, Hands, Key};
use super::{Mechanics, Side, Steer};

/// With more states than this, the search gives up.
const MOST_STATES: usize = 1 << 16;

/// The states that can follow some first ones.
pub(super) struct States {
    pub hands: Vec<Hands>,
    /// Each way of moving sideways during a tick.
    pub sides: Vec<Side>,
    /// For each state, by [`Steer`] and then by [`States::KEYS`].
    moves: Vec<[[Option<Move>; 3]; 3]>,
    numbers: FxHashMap<(u64, u64, u32), u32>,
}

/// What a choice does to one state.
#[derive(Clone, Copy)]
pub(super) struct Move {
    /// A position in [`States::sides`].
    pub side: u32,
    pub next: u32,
}

impl States {
    /// One key of each kind that the hands can tell apart.
    const KEYS: [Key; 3] = [Key::None, Key::Jump, Key::Slide];

    pub fn new(mechanics: &Mechanics, reaction: u32, first: impl Iterator<Item = Hands>) -> Option<Self> {
        let mut states = Self { hands: Vec::new(), sides: Vec::new(), moves: Vec::new(), numbers: Default::default() };
        let mut sides = FxHashMap::default();
        first.for_each(|hands| _ = states.number(hands));
        while let Some(&hands) = states.hands.get(states.moves.len()) {
            let mut follow = |choice| {
                let chosen = hands.chosen(mechanics, reaction, choice)?;
                let side =
                    *sides.entry((chosen.side.left.to_bits(), chosen.side.target.to_bits())).or_insert_with(|| {
                        states.sides.push(chosen.side);
                        states.sides.len() as u32 - 1
                    });
                Some(Move { side, next: states.number(chosen.stepped(mechanics)) })
            };
            let moves = Steer::ALL.map(|steer| Self::KEYS.map(|key| follow(Choice(key, steer))));
            states.moves.push(moves);
            if states.hands.len() > MOST_STATES {
                return None;
            }
        }
        Some(states)
    }

    pub fn number(&mut self, hands: Hands) -> u32 {
        *self.numbers.entry((hands.side.left.to_bits(), hands.side.target.to_bits(), hands.wait)).or_insert_with(|| {
            self.hands.push(hands);
            self.hands.len() as u32 - 1
        })
    }

    /// Keys with the same kind do the same to the hands.
    pub fn kind(key: Key) -> usize {
        match key {
            Key::None | Key::Release => 0,
            Key::Jump | Key::Tap => 1,
            Key::Slide => 2,
        }
    }

    /// What can be done in a state together with that key.
    #[inline]
    pub fn moves(&self, state: u32, key: Key, steers: bool) -> impl Iterator<Item = (Steer, Move)> {
        let moves = Steer::ALL.into_iter().zip(&self.moves[state as usize]).take(if steers { 3 } else { 1 });
        moves.filter_map(move |(steer, moves)| Some((steer, moves[Self::kind(key)]?)))
    }
}

/// Names a set of states. Equal sets have one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Set(u32);

impl Set {
    pub const EMPTY: Self = Self(0);
}

/// The sets that a search has met, as bits.
pub(super) struct Sets {
    bits: Vec<Rc<[u64]>>,
    names: FxHashMap<Rc<[u64]>, Set>,
    known: FxHashMap<(Set, Set, Operation), Set>,
    scratch: Vec<u64>,
    /// The words that have been worked on.
    pub work: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    Either,
    Both,
    Without,
}

impl Sets {
    pub fn new(states: &States) -> Self {
        let scratch = vec![0; states.hands.len().div_ceil(64)];
        let mut sets =
            Self { bits: Vec::new(), names: Default::default(), known: Default::default(), scratch, work: 0 };
        sets.of([]);
        sets
    }

    pub fn of(&mut self, states: impl IntoIterator<Item = u32>) -> Set {
        self.scratch.fill(0);
        states.into_iter().for_each(|state| self.scratch[state as usize / 64] |= 1 << (state % 64));
        self.name_scratch()
    }

    /// Its states, in order.
    pub fn members(&self, set: Set) -> impl Iterator<Item = u32> {
        (0..).zip(self.bits[set.0 as usize].iter()).flat_map(|(word, &bits): (u32, _)| {
            let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| 64 * word + rest.trailing_zeros())
        })
    }

    #[inline]
    pub fn either(&mut self, one: Set, other: Set) -> Set {
        if one == other || one.min(other) == Set::EMPTY {
            one.max(other)
        } else {
            self.work_out(one, other, Operation::Either)
        }
    }

    #[inline]
    pub fn both(&mut self, one: Set, other: Set) -> Set {
        if one == other || one.min(other) == Set::EMPTY {
            one.min(other)
        } else {
            self.work_out(one, other, Operation::Both)
        }
    }

    #[inline]
    pub fn without(&mut self, one: Set, other: Set) -> Set {
        match other {
            Set::EMPTY => one,
            _ if one == other => Set::EMPTY,
            _ => self.work_out(one, other, Operation::Without),
        }
    }

    fn work_out(&mut self, one: Set, other: Set, operation: Operation) -> Set {
        if let Some(&known) = self.known.get(&(one, other, operation)) {
            return known;
        }
        let words = self.bits[one.0 as usize].iter().zip(self.bits[other.0 as usize].iter());
        for (result, (one, other)) in self.scratch.iter_mut().zip(words) {
            *result = match operation {
                Operation::Either => one | other,
                Operation::Both => one & other,
                Operation::Without => one & !other,
            };
        }
        let result = self.name_scratch();
        self.known.insert((one, other, operation), result);
        result
    }

    fn name_scratch(&mut self) -> Set {
        self.work += 2 + self.scratch.len();
        if let Some(&name) = self.names.get(&self.scratch[..]) {
            return name;
        }
        let (name, bits) = (Set(self.bits.len() as u32), Rc::<[u64]>::from(&self.scratch[..]));
        self.bits.push(bits.clone());
        self.names.insert(bits, name);
        name
    }
}
