//! What a save or an export leaves behind when it is killed, or fails part of the way through.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use chunkwright::models::files_below;
use chunkwright::storage;
use chunkwright_core::file;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

const PROGRAM: &str = env!("CARGO_BIN_EXE_chunkwright");

fn untidy_project() -> String {
    format!("(version:1,notes:\"{}\")", "long ".repeat(40_000))
}

/// Seeded waits from a microsecond to 30 ms, as many short as long.
fn moments() -> impl Iterator<Item = Duration> {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    (0..16).map(move |power| Duration::from_micros(random.next_u64() % (1 << power)))
}

/// Runs the program in `folder`, and kills it that long after it first touches `target` or its folder.
fn kill(folder: &Path, arguments: &[&str], target: &Path, wait: Duration) {
    let look = || (fs::read_dir(target.parent().unwrap()).unwrap().count(), fs::metadata(target).unwrap().len());
    let before = look();
    let mut command = Command::new(PROGRAM);
    command.args(arguments).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    let mut writer = command.spawn().unwrap();
    while look() == before && writer.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    std::thread::sleep(wait);
    writer.kill().unwrap();
    writer.wait().unwrap();
    assert_ne!(look(), before, "it never began to write");
}

#[test]
fn a_save_killed_at_any_moment_leaves_the_old_file_or_the_new_one() {
    let old = untidy_project();
    let new = file::to_ron(&file::read(old.as_bytes()).unwrap());
    for wait in moments() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.ron");
        fs::write(&path, &old).unwrap();
        kill(folder.path(), &["format", "a.ron"], &path, wait);
        let left = fs::read_to_string(&path).unwrap();
        assert!(left == old || left == new, "{} bytes after {wait:?}", left.len());
    }
}

#[test]
fn an_export_killed_at_any_moment_leaves_the_old_file_or_the_new_one_with_all_its_models() {
    let (old, arguments) = ("(version: 1)", ["export", "runner", "--out", "game.ron"]);
    let whole = tempfile::tempdir().unwrap();
    assert_cmd::Command::new(PROGRAM).args(arguments).current_dir(&whole).assert().success();
    let new = fs::read_to_string(whole.path().join("game.ron")).unwrap();
    for wait in moments() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.ron");
        fs::write(&path, old).unwrap();
        kill(folder.path(), &arguments, &path, wait);
        let left = fs::read_to_string(&path).unwrap();
        assert!(left == old || left == new, "{} bytes after {wait:?}", left.len());
        let project = storage::open(&path).unwrap().project;
        assert!(project.asset_paths().all(|asset| folder.path().join(asset.as_str()).is_file()), "after {wait:?}");
        for file in files_below(&folder.path().join("game_assets")) {
            let twin = whole.path().join(file.strip_prefix(&folder).unwrap());
            assert!(fs::read(&file).unwrap() == fs::read(twin).unwrap(), "{} after {wait:?}", file.display());
        }
    }
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_part_of_the_way_is_reported_and_leaves_only_the_old_file() {
    for arguments in [&["format", "a.ron"][..], &["export", "blank", "--out", "a.ron", "--force"]] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.ron");
        fs::write(&path, untidy_project()).unwrap();
        // The system takes the first 512 bytes of a file and refuses the rest, as a disk that fills up does.
        let limited = ["-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\"", "sh", PROGRAM];
        let ended = assert_cmd::Command::new("sh").args(limited).args(arguments).current_dir(&folder).assert().code(1);
        assert!(String::from_utf8_lossy(&ended.get_output().stderr).contains("a.ron was not written"));
        assert!(fs::read_to_string(&path).unwrap() == untidy_project());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
