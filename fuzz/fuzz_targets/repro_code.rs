//! Any text gives a message, or a code that comes back from its own text.

#![no_main]

use chunkwright_core::analysis::ReproCode;

chunkwright_fuzz::fuzz!(read);

fn read(bytes: &[u8]) {
    if let Ok(code) = String::from_utf8_lossy(bytes).parse::<ReproCode>() {
        assert_eq!(code.to_string().parse(), Ok(code));
    }
}
