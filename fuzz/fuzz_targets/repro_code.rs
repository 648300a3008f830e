//! Any bytes can be read as a log. Any text gives a message, or a code that comes back from its own text and whose run can be walked.

#![no_main]

use std::sync::{Arc, LazyLock};

use chunkwright_core::analysis::ReproCode;
use chunkwright_core::registry::Registry;
use chunkwright_core::track::Walk;

#[path = "../../editor/src/analysis/difficulty/codes.rs"]
mod codes;

static REGISTRY: LazyLock<Arc<Registry>> =
    LazyLock::new(|| Registry::from_bytes(include_bytes!("../../tests/cases/engines.ron")).unwrap());

chunkwright_fuzz::fuzz!(read);

fn read(bytes: &[u8]) {
    codes::Codes::new(bytes).flatten().flatten().for_each(|code| assert_eq!(code.to_string().parse(), Ok(code)));
    let Ok(code) = String::from_utf8_lossy(bytes).parse::<ReproCode>() else { return };
    if let Some(script) = code.script(&REGISTRY) {
        let mut walk = Walk::new(REGISTRY.clone(), code.seed).with_script(&script);
        (0..20).for_each(|_| _ = walk.next_chunk());
    }
    assert_eq!(code.to_string().parse(), Ok(code));
}
