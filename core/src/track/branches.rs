//! The tree of branches beyond forks whose choice has not yet taken effect.

use crate::random::{keyed, mix};
use crate::registry::Distance;

/// Names a stretch between two forks by the exits that lead to it. It keys that stretch's draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Branch(pub u64);

impl Branch {
    /// The branch behind an exit of the fork that ends this one.
    pub fn behind(self, exit: usize) -> Self {
        Self(mix(keyed(self.0, exit as u64 + 1)))
    }
}

#[derive(Clone, Copy, Debug)]
struct Open {
    branch: Branch,
    parent: Branch,
    /// When its fork's choice takes effect.
    decided: Distance,
}

/// The open branches, parents first. Any other branch is one that the player has taken.
#[derive(Clone, Debug, Default)]
pub(super) struct Branches(Vec<Open>);

impl Branches {
    pub fn reserve(&mut self, most_branches: usize) {
        self.0.reserve((2 * most_branches).saturating_sub(self.0.len()));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn open(&mut self, parent: Branch, exits: usize, decided: Distance) {
        self.0.extend((0..exits).map(|exit| Open { branch: parent.behind(exit), parent, decided }));
    }

    /// Takes back the last [`open`](Self::open).
    pub fn unopen(&mut self, exits: usize) {
        self.0.truncate(self.0.len() - exits);
    }

    /// Forgets the branches of the fork that ends `parent`, and all behind those not taken.
    pub fn close(&mut self, parent: Branch, taken: Branch) {
        // Children go first, while their parents can still be looked up.
        for position in (0..self.0.len()).rev() {
            let open = self.0[position];
            if open.parent == parent || self.parting(open.branch, taken).is_some() {
                self.0[position].decided = Distance::NEVER;
            }
        }
        self.0.retain(|open| open.decided != Distance::NEVER);
    }

    /// When the choice between two branches takes effect. `None` if one leads to the other.
    pub fn parting(&self, one: Branch, other: Branch) -> Option<Distance> {
        if one == other {
            return None;
        }
        self.lineage(one).find_map(|own| {
            let sibling = self.lineage(other).find(|theirs| theirs.parent == own.parent)?;
            (sibling.branch != own.branch).then_some(own.decided)
        })
    }

    /// The branch and those before it, as far as they are open.
    fn lineage(&self, mut branch: Branch) -> impl Iterator<Item = &Open> {
        self.0.iter().rev().filter(move |open| {
            let is_next = open.branch == branch;
            if is_next {
                branch = open.parent;
            }
            is_next
        })
    }
}
