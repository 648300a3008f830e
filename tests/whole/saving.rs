//! What a killed save leaves behind.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use chunkwright_core::file;

#[test]
fn a_save_killed_at_any_moment_leaves_the_old_file_or_the_new_one() {
    let old = format!("(version:1,notes:\"{}\")", "long ".repeat(40_000));
    let new = file::to_ron(&file::read(old.as_bytes()).unwrap());
    for microseconds in [0, 0, 20, 50, 130, 340, 900, 2_300, 6_000, 16_000] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.ron");
        fs::write(&path, &old).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_chunkwright"));
        let mut saver = command.arg("format").arg(&path).stderr(Stdio::null()).spawn().unwrap();
        let has_begun =
            || fs::read_dir(&folder).unwrap().count() > 1 || fs::metadata(&path).unwrap().len() != old.len() as u64;
        while !has_begun() && saver.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        std::thread::sleep(Duration::from_micros(microseconds));
        saver.kill().unwrap();
        saver.wait().unwrap();
        let left = fs::read_to_string(&path).unwrap();
        assert!(has_begun() && (left == old || left == new), "{} bytes after {microseconds} µs", left.len());
    }
}
