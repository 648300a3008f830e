//! Distance along a run, counted exactly.

use std::ops::{Add, Sub};

/// Whole nanometres, so that sums do not drift and a boundary falls on one side everywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Distance(pub i64);

impl Distance {
    pub const ZERO: Self = Self(0);
    /// The least step: `a > b` is `a >= b + TICK`.
    pub const TICK: Self = Self(1);
    /// Beyond every run.
    pub const NEVER: Self = Self(i64::MAX);

    #[inline]
    pub fn from_metres(metres: f64) -> Self {
        Self((metres * 1e9 + 0.5_f64.copysign(metres)) as i64)
    }

    #[inline]
    pub fn metres(self) -> f64 {
        self.0 as f64 / 1e9
    }
}

impl Add for Distance {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Distance {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
