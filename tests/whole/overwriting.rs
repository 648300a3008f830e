//! What exports, maps and bakes may replace, by every command and in the window.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use chunkwright::export::{Error, Guard, OtherProjects, registry};
use chunkwright::models::files_below;
use chunkwright::storage::{self, Backups, Opened};
use chunkwright::workbench::{Command, Destination, WorkspaceId};
use chunkwright_core::check::Checker;
use egui::{Key, Modifiers};
use tempfile::{TempDir, tempdir};

use crate::support::Editor;

/// It has something for every writer. Its chunk `spare` is in no export.
const SOURCE: &str = r#"(version: 1,
    chunks: {
        "a": (exits: [(at: (0, 0, 10))], parts: [(shape: Box(size: (6, 1, 10)), at: (0, -0.5, 5))]),
        "spare": (parts: [(shape: Model(path: "art/spare.obj"))]),
    },
    registry: {"a": (chunk: "a")},
    palette: (terrain: {1: "a"}),
    levels: {"one": (terrain: [1, 1])},
    tile_sets: {"set": (tiles: {"t": (chunk: "a", sockets: (north: "s", east: "s", south: "s", west: "s"))}, grid: (size: (2, 2)))},
    terrain: (enabled: true, resolution: 4, radius: 0),
)"#;
const ANOTHER: &str = "(version: 1, notes: \"a month of work\")";

/// Each ends in the flag that takes the file, and comes with that file's extension.
const WRITERS: [(&str, &str); 9] = [
    ("export a.ron --out", "ron"),
    ("export a.ron --out", "json"),
    ("level a.ron one --out", "csv"),
    ("bake a.ron --distance 20 --out", "glb"),
    ("terrain a.ron --out", "png"),
    ("terrain a.ron --out", "tmx"),
    ("terrain a.ron --heightmap", "png"),
    ("tiles a.ron --out", "csv"),
    ("tiles a.ron --out", "tmx"),
];

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempdir().unwrap());
        folder.put("a.ron", SOURCE);
        folder.put("art/spare.obj", "mtllib spare.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        folder.put("art/spare.mtl", "newmtl m");
        folder
    }

    fn at(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, text: &str) {
        fs::create_dir_all(self.at(name).parent().unwrap()).unwrap();
        fs::write(self.at(name), text).unwrap();
    }

    fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        files_below(self.0.path()).into_iter().map(|file| (file.clone(), fs::read(file).unwrap_or_default())).collect()
    }

    fn run(&self, command: &str) -> assert_cmd::assert::Assert {
        assert_cmd::cargo::cargo_bin_cmd!().current_dir(&self.0).args(command.split(' ')).assert()
    }

    #[track_caller]
    fn refuses(&self, command: &str, cause: &str) {
        let before = self.contents();
        let message = String::from_utf8(self.run(command).code(1).get_output().stderr.clone()).unwrap();
        assert!(message.contains(cause), "{command}: {message}");
        assert!(self.contents() == before, "{command} changed a file");
    }
}

#[test]
fn every_command_makes_its_folders_and_replaces_its_own_file_but_another_project_only_by_force() {
    for (command, extension) in WRITERS {
        let (folder, out) = (Folder::new(), format!("new/deep/out.{extension}"));
        (0..2).for_each(|_| drop(folder.run(&format!("{command} {out}")).success()));
        let written = fs::read(folder.at(&out)).unwrap();
        folder.put(&out, ANOTHER);
        fs::remove_file(folder.at("new/deep/out.tiles.png")).ok();
        folder.refuses(&format!("{command} {out}"), "--force");
        folder.run(&format!("{command} {out} --force")).success();
        assert!(fs::read(folder.at(&out)).unwrap() == written, "{command}");
    }
}

#[test]
#[cfg(unix)]
fn no_command_replaces_its_project_or_a_file_that_it_uses_under_any_name() {
    use std::os::unix::fs::symlink;
    for (command, extension) in WRITERS {
        let folder = Folder::new();
        symlink(".", folder.at("here")).unwrap();
        for (original, cause) in [("a.ron", "the project itself"), ("art/spare.obj", "uses"), ("art/spare.mtl", "uses")]
        {
            let [soft, hard] = ["soft", "hard"].map(|name| format!("{name}.{extension}"));
            symlink(original, folder.at(&soft)).unwrap();
            fs::hard_link(folder.at(original), folder.at(&hard)).unwrap();
            folder.refuses(&format!("{command} missing/../here/{soft} --force"), cause);
            folder.refuses(&format!("{command} {hard} --force"), cause);
            [soft, hard].iter().for_each(|link| fs::remove_file(folder.at(link)).unwrap());
        }
    }
}

#[test]
fn a_preset_does_not_replace_the_project_that_was_made_from_it_nor_by_force_its_art() {
    let folder = Folder::new();
    folder.run("new temple .").success();
    folder.refuses("export temple --out temple.ron", "another project");
    let obj = |width: u32| format!("v 0 0 0\nv {width} 0 0\nv 0 1 0\nf 1 2 3\n");
    let with_model = |path: &str| SOURCE.replace("Box(size: (6, 1, 10))", &format!("Model(path: {path:?})"));
    for (project, model, width) in [("a.ron", "kit/m.obj", 1), ("b.ron", "b_assets/kit/m.obj", 2)] {
        folder.put(project, &with_model(model));
        folder.put(model, &obj(width));
    }
    folder.run("export a.ron --out b.ron --force").success();
    assert_eq!(fs::read_to_string(folder.at("b_assets/kit/m.obj")).unwrap(), obj(2));
}

#[test]
fn a_project_is_told_from_an_export_by_what_exporting_it_would_change() {
    let folder = Folder::new();
    folder.run("export a.ron --out game.ron").success();
    let export = fs::read_to_string(folder.at("game.ron")).unwrap();
    let is_project = |text: &str| {
        folder.put("b.ron", text);
        Guard::default().admit(&folder.at("b.ron")).is_err_and(|error| matches!(error, Error::AnotherProject(_)))
    };
    let projects = [
        export.replacen("version: 1,", "version: 1, notes: \"mine\",", 1),
        export.replacen("chunks: {", "chunks: {\"unused\": (),", 1),
        format!("// mine\n{export}"),
        r#"(version: 1, chunks: {"a": (exits: [(at: (0, 0, 9))])}, registry: {"a": (chunk: "a")})"#.to_owned(),
        r#"(version: 1, registry: {"a": (chunk: "gone")})"#.to_owned(),
        "(version: 1, nmae: \"a slip\"".to_owned(),
        format!("<<<<<<< HEAD\n{ANOTHER}\n=======\n"),
        "\u{feff}{\"notes\": \"mine\", \"version\": 1}".to_owned(),
        "<set><tiles><tile name=\"a\" symmetry=\"X\"/></tiles><neighbors><neighbor left=\"a\" right=\"a\"/></neighbors></set>".to_owned(),
    ];
    projects.iter().for_each(|text| assert!(is_project(text), "{text}"));
    let others = [&export, &export.replace('\n', "\r\n"), "", "1,2\n", "{\"version\": \"1.0\", \"main\": 2}"];
    others.iter().for_each(|text| assert!(!is_project(text), "{text}"));
}

#[test]
fn the_export_of_every_preset_and_case_counts_as_one() {
    let folder = tempdir().unwrap();
    let cases = files_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases"));
    let mut exported = 0;
    for source in storage::preset_names().into_iter().map(PathBuf::from).chain(cases) {
        let Ok(Opened { project, assets, .. }) = storage::open(&source) else { continue };
        let Some(checked) = Checker::default().check(&project.into(), &assets).registry else { continue };
        let guard = Guard::new(checked.project(), &assets, None, OtherProjects::Keep);
        for out in ["game.ron", "game.json"].map(|name| folder.path().join(name)) {
            registry::write(&guard, &checked.export(), &assets, &out).unwrap();
            assert!(guard.admit(&out).is_ok(), "{}", source.display());
        }
        exported += 1;
    }
    assert!(exported > 20, "{exported}");
}

#[test]
fn the_pictures_of_a_map_are_replaced_only_beside_the_map_that_names_them() {
    for command in ["tiles a.ron --out map.tmx", "terrain a.ron --out map.tmx --force"] {
        let folder = Folder::new();
        folder.put("map.tiles.png", "mine");
        folder.refuses(command, "map.tiles.png is in the way");
        folder.put("map.tmx", "<map><image source=\"other.map.tiles.png\"/></map>");
        folder.refuses(command, "map.tiles.png is in the way");
        folder.put("map.tmx", "<map><image source=\"map.tiles.png\"/></map>");
        folder.run(command).success();
        assert!(image::open(folder.at("map.tiles.png")).is_ok());
    }
}

#[test]
fn of_two_maps_neither_is_written_if_one_is_refused() {
    let folder = Folder::new();
    folder.put("b.png", ANOTHER);
    folder.refuses("terrain a.ron --out a.png --heightmap b.png", "b.png was not written");
}

/// Chooses a file that exists, and agrees to the browser's own question.
fn choose_existing(editor: &mut Editor, file: &Path) {
    editor.choose_path(file);
    editor.click("Replace");
}

#[test]
fn every_export_in_the_window_asks_before_it_replaces_another_project_and_keeps_a_backup() {
    let (folder, data) = (Folder::new(), tempdir().unwrap());
    let mut editor = Editor::keeping_work_in(data.path(), folder.at("a.ron"));
    let ways = [
        (WorkspaceId::Run, Command::Export, None, "ron"),
        (WorkspaceId::Run, Command::Bake, Some("Bake…"), "glb"),
        (WorkspaceId::Levels, Command::ExportLevel, None, "txt"),
        (WorkspaceId::Tiles, Command::ExportTiledMap, None, "tmx"),
        (WorkspaceId::Terrain, Command::ExportMaps, Some("Save map…"), "png"),
        (WorkspaceId::Analysis, Command::ExportTable, None, "csv"),
    ];
    for (workspace, command, button, extension) in ways {
        let file = folder.at(&format!("b.{extension}"));
        fs::write(&file, ANOTHER).unwrap();
        editor.workbench().go_to(Destination::Workspace(workspace));
        editor.settle();
        editor.until(|editor| editor.workbench().commands.is_enabled(command));
        editor.command(command);
        button.into_iter().for_each(|button| editor.click(button));
        choose_existing(&mut editor, &file);
        editor.press(Modifiers::NONE, Key::Enter);
        assert!(
            editor.shows("Replace another project?") && fs::read(&file).unwrap() == ANOTHER.as_bytes(),
            "{command:?}"
        );
        editor.click("Replace the project");
        assert!(fs::read(&file).unwrap() != ANOTHER.as_bytes(), "{command:?}");
        assert_eq!(fs::read_to_string(&Backups::of(&file, data.path()).list()[0].path).unwrap(), ANOTHER);
    }
}

#[test]
fn the_window_never_exports_onto_its_own_project_and_makes_missing_folders() {
    let folder = Folder::new();
    let (mut editor, before) = (Editor::open(folder.at("a.ron")), folder.contents());
    editor.command(Command::Export);
    choose_existing(&mut editor, &folder.at("a.ron"));
    assert!(editor.shows("it is the project itself") && folder.contents() == before);
    for (command, path, made) in
        [(Command::Export, "x/y.ron", "x/y.ron"), (Command::ExportMeshes, "z", "z/meshes.json")]
    {
        editor.command(command);
        editor.choose_path(&folder.at(path));
        assert!(folder.at(made).is_file() && !editor.shows("it is the project itself"));
    }
}
