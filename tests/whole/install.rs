//! Shell completions and the desktop entry.

use std::fs;

use crate::support::chunkwright;

#[test]
fn every_shell_gets_a_script_that_knows_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        let script = chunkwright(&["completions", shell]).success().get_output().stdout.clone();
        let script = String::from_utf8(script).unwrap();
        assert!(script.contains("bake") && script.contains("from-column"), "{shell}");
    }
    chunkwright(&["completions", "basic"]).code(2);
}

#[test]
fn the_desktop_entry_starts_this_program_and_has_its_icon() {
    let folder = tempfile::tempdir().unwrap();
    chunkwright(&["desktop-entry", folder.path().to_str().unwrap()]).success();
    let entry = fs::read_to_string(folder.path().join("applications/chunkwright.desktop")).unwrap();
    let command = entry.lines().find_map(|line| line.strip_prefix("Exec=\"")?.strip_suffix("\" %f")).unwrap();
    assert!(same_file::is_same_file(command, env!("CARGO_BIN_EXE_chunkwright")).unwrap());
    let icon = image::open(folder.path().join("icons/hicolor/256x256/apps/chunkwright.png")).unwrap();
    assert_eq!((icon.width(), icon.height()), (256, 256));
}
