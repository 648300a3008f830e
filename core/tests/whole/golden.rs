//! A seed keeps its run, its terrain and its tiles. `tests/golden.tsv` may gain rows, but a row never changes.

use crate::fingerprint::rows;
use crate::support::case_bytes;

#[test]
fn pinned_seeds_keep_their_results() {
    let pinned = include_str!("../../../tests/golden.tsv");
    let found = rows(pinned, case_bytes);
    assert!(!pinned.is_empty() && found.lines().eq(pinned.lines()), "the results are now:\n{found}");
}
