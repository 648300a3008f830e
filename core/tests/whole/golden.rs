//! A seed keeps its run. `tests/golden.tsv` may gain rows, but a row never changes.

use chunkwright_core::track::Walk;

use crate::support::*;

/// FNV-1a, which is the same in every version of Rust.
fn absorb(hash: &mut u64, bytes: &[u8]) {
    bytes.iter().for_each(|&byte| *hash = (*hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
}

/// The first entries of a run, and a hash of every bit of its first thousand chunks.
fn fingerprint(name: &str, seed: u64) -> String {
    let (run, mut hash) = (take(Walk::new(registry(&case(name)), seed), 1_000), 0xcbf2_9ce4_8422_2325);
    for chunk in &run {
        let pose = chunk.world_from_entry;
        let mut numbers =
            [&[chunk.start, chunk.difficulty][..], &pose.position.to_array(), &pose.rotation.to_array()].concat();
        absorb(&mut hash, chunk.entry.as_bytes());
        for (_, prop, at) in &chunk.spawns {
            absorb(&mut hash, prop.as_bytes());
            numbers.extend(at.to_array());
        }
        numbers.into_iter().for_each(|number| absorb(&mut hash, &number.to_le_bytes()));
    }
    let first: Vec<&str> = run[..8].iter().map(|chunk| chunk.entry.as_str()).collect();
    format!("{name}\t{seed}\t{hash:016x}\t{}\n", first.join(" "))
}

#[test]
fn pinned_seeds_keep_their_runs() {
    let pinned = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/golden.tsv")).unwrap();
    let rows = pinned.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let found: String = rows.map(|row| fingerprint(row[0], row[1].parse().unwrap())).collect();
    assert!(!pinned.is_empty() && found == pinned, "the runs are now:\n{found}");
}
