//! Names in any script survive editing, saving, exporting and the command line.

use std::fs;

use chunkwright::storage;
use chunkwright::workbench::Command;
use egui::{Key, Modifiers};

use crate::support::{Editor, chunkwright, json_lines};

const NAMES: [&str; 5] = ["竹林の道", "طريق الصحراء", "Ледяной мост", "🌋 lava 👩‍🚀", "पुल"];

#[test]
fn a_name_that_is_typed_reaches_the_file_the_exports_and_the_run() {
    for name in NAMES {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(name).join(format!("{name}.ron"));
        let mut editor = Editor::open("blank").allowing_any_script();
        editor.click("Chunks");
        editor.command(Command::Rename);
        editor.type_line(name);
        editor.click("Registry");
        editor.fill("Name", name);
        editor.press(Modifiers::COMMAND, Key::S);
        editor.choose_path(&file);
        assert_eq!(editor.state().title(), format!("{name}.ron — Chunkwright"));
        assert!(fs::read_to_string(&file).unwrap().contains(name), "{name} is not readable in the file");
        assert_eq!(storage::open(&file).unwrap().project, *editor.project());

        let exports = ["ron", "json"].map(|ending| folder.path().join(format!("{name}.{ending}")));
        let [file, ron, json] = [&file, &exports[0], &exports[1]].map(|path| path.to_str().unwrap());
        [ron, json].into_iter().for_each(|out| drop(chunkwright(&["export", file, "--out", out]).success()));
        for project in [file, ron, json] {
            let run = chunkwright(&["run", project, "--distance", "10", "--json"]).success();
            let first = &json_lines(&run.get_output().stdout)[0];
            assert_eq!([&first["chunk"], &first["entry"]], [name, name]);
        }
        let listing = chunkwright(&["run", file, "--distance", "10"]).success();
        assert!(String::from_utf8_lossy(&listing.get_output().stdout).contains(name));
    }
}
