//! Compiles the kernel for each vector unit, and picks one when it runs.
//!
//! This is the crate's only unsafe code: the call into a function that needs a CPU feature.

use super::Noise;
use super::kernel::{Target, fill};

/// A set of vector instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    /// What the build's target always has: SSE2, NEON, or none.
    Baseline,
    Avx2,
    Avx512,
}

impl Unit {
    pub(super) const WIDEST_FIRST: [Self; 3] = [Self::Avx512, Self::Avx2, Self::Baseline];

    /// Fills the target, unless this CPU lacks the unit. Returns whether it did.
    #[allow(unsafe_code, reason = "a function with target features can be called in no other way")]
    pub(super) fn try_fill(self, noise: &Noise, target: &mut Target<'_>) -> bool {
        match self {
            Self::Baseline => fill::<16>(noise, target),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the guard has just seen the one feature that the function enables.
            Self::Avx2 if is_x86_feature_detected!("avx2") => unsafe { fill_avx2(noise, target) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the guard has just seen the one feature that the function enables.
            Self::Avx512 if is_x86_feature_detected!("avx512f") => unsafe { fill_avx512(noise, target) },
            _ => return false,
        }
        true
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn fill_avx2(noise: &Noise, target: &mut Target<'_>) {
    fill::<64>(noise, target);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f")]
fn fill_avx512(noise: &Noise, target: &mut Target<'_>) {
    fill::<64>(noise, target);
}
