//! Works out the rows of `tests/golden.tsv` without a file system.

use std::ffi::{CString, c_char};

use include_dir::{Dir, include_dir};

#[path = "../../core/tests/whole/fingerprint.rs"]
mod fingerprint;

static CASES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../tests/cases");

pub fn rows() -> String {
    let case = |name: &str| CASES.get_file(format!("{name}.ron")).unwrap().contents().to_vec();
    fingerprint::rows(include_str!("../../tests/golden.tsv"), case)
}

/// For a WebAssembly host, which reads the rows out of the module's memory.
#[unsafe(no_mangle)]
extern "C" fn golden_rows() -> *const c_char {
    CString::new(rows()).unwrap().into_raw()
}
