//! The editor's own code on a project of 2,000 chunks, beside one a tenth of that.
//!
//! `size PART` runs one part, and `size write FOLDER` writes the large project there.

mod edits;
mod files;
mod frames;
pub mod memory;
mod project;

use std::path::{Path, PathBuf};

use self::project::Size;
use crate::contest::print_ratio;

/// The files of the small project and of the large one.
type Projects = [PathBuf; 2];
type Part = (&'static str, fn(&Projects));

const PARTS: [Part; 6] = [
    ("files", files::run),
    ("nesting", |_| files::nesting()),
    ("edits", edits::run),
    ("frames", frames::workspaces),
    ("scrub", frames::scrub),
    ("hour", frames::hour),
];

pub fn run() {
    let arguments: Vec<String> = std::env::args().skip(2).collect();
    let parts = match &arguments[..] {
        [verb, folder] if verb == "write" => return println!("{}", Size::LARGE.write(Path::new(folder)).display()),
        [wanted] => PARTS.into_iter().filter(|(name, _)| name == wanted).collect(),
        [] => PARTS.to_vec(),
        _ => Vec::new(),
    };
    if parts.is_empty() {
        eprintln!("After `size` give nothing, `write FOLDER`, or one of: {}.", PARTS.map(|(name, _)| name).join(", "));
        std::process::exit(2);
    }
    let folder = tempfile::tempdir().unwrap();
    let projects = [Size::SMALL, Size::LARGE].map(|size| size.write(&folder.path().join(size.0.to_string())));
    parts.into_iter().for_each(|(_, part)| part(&projects));
}

/// Prints the seconds that the two projects took. The baseline is the small one's time `allowed`
/// times over, so a ratio of 1 or more meets the target.
fn compare(name: &str, [small, large]: [f64; 2], allowed: f64) {
    println!("{name}: {:.2} ms small, {:.2} ms large, {:.2} times", 1e3 * small, 1e3 * large, large / small);
    print_ratio(&format!("size-{name}"), "baseline", large, allowed * small);
}
