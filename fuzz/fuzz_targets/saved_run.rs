//! Any bytes give an error, or a run that goes on and can be saved again.

#![no_main]

use std::sync::{Arc, LazyLock};

use chunkwright_core::analysis::ReproCode;
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Track, save_with_header};

static REGISTRIES: LazyLock<[Arc<Registry>; 2]> = LazyLock::new(|| {
    let exports: [&[u8]; 2] = [
        include_bytes!("../../tests/formats/v1/saves/crossroads.ron"),
        include_bytes!("../../tests/formats/v2/exports/variety.ron"),
    ];
    exports.map(|export| Registry::from_bytes(export).unwrap())
});

chunkwright_fuzz::fuzz!(read);

fn read(bytes: &[u8]) {
    REGISTRIES.iter().for_each(|registry| resume(registry, bytes));
    // The checksum would stop every change, so the last line also gets a header that fits it.
    let text = String::from_utf8_lossy(bytes);
    for (registry, version) in REGISTRIES.iter().flat_map(|registry| [(registry, 1), (registry, 2)]) {
        resume(registry, &save_with_header(registry, version, text.trim().lines().last().unwrap_or_default()));
    }
}

fn resume(registry: &Arc<Registry>, bytes: &[u8]) {
    let Ok(mut track) = Track::resume(registry.clone(), bytes, |_| {}) else { return };
    let saved = track.save();
    assert!(Track::resume(registry.clone(), &saved, |_| {}).unwrap().save() == saved);
    _ = ReproCode::of(&track);
    if track.distance() < 3_000.0 {
        _ = track.reloaded(REGISTRIES[0].clone(), |_| {});
    }
    track.way().for_each(|(chunk, exit)| _ = (chunk.hazards(exit).count(), chunk.pickups(exit).count()));
    // Catching up with a player who is far ahead is slow by right.
    if track.chunks().last().is_some_and(|last| last.end() + 1_000.0 > track.distance()) {
        _ = track.start(|_| {}).and_then(|()| track.advance_to(track.distance() + 150.0, |_| {}));
    }
    assert!(track.pose_at(track.distance()).position.is_finite());
    track.reset(|_| {});
}
