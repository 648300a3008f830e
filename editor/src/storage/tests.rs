use std::fs;
use std::io::{self, Write};

use chunkwright_core::check::Checker;
use chunkwright_core::project::Color;
use tempfile::tempdir;

use super::*;
use crate::export::{self, Guard, OtherProjects};
use crate::models::fixtures::{png, put, put_square, square, square_buffer};

fn project_with(folder: &Path, name: &str, models: &[&str]) -> Opened {
    let parts: String = models.iter().map(|path| format!("(shape: Model(path: {path:?})),")).collect();
    let chunks = format!("{{\"a\": (exits: [(at: (0, 0, 10))], parts: [{parts}])}}");
    open(put(folder, name, format!("(version: 1, chunks: {chunks}, registry: {{\"a\": (chunk: \"a\")}})"))).unwrap()
}

/// The colour of each model, as it reads from that project file.
fn colors(path: &Path) -> Vec<Color> {
    let Opened { project, assets, .. } = open(path).unwrap();
    let models = project.asset_paths().map(|path| assets.model(path).unwrap());
    models.map(|model| model.surfaces[0].color_at(0, [1.0, 0.0, 0.0])).collect()
}

fn files_in(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).unwrap().flatten() {
        let name = entry.file_name().into_string().unwrap();
        if entry.file_type().unwrap().is_dir() {
            names.extend(files_in(&entry.path()).iter().map(|inner| format!("{name}/{inner}")));
        } else {
            names.push(name);
        }
    }
    names.sort();
    names
}

fn export_to(Opened { project, assets, file }: &Opened, out: &Path) -> Result<Vec<String>, String> {
    let guard = Guard::new(project, assets, file.as_ref().map(ProjectFile::path), OtherProjects::Replace);
    let checked = Checker::default().check(&project.clone().into(), assets).registry.unwrap();
    export::registry::write(&guard, &checked.export(), assets, out).map_err(|error| error.to_string())
}

const RED: Color = Color::rgb(255, 0, 0);
const GREEN: Color = Color::rgb(0, 255, 0);

#[test]
fn every_preset_is_written_with_all_its_art_and_never_over_a_file() {
    let folder = tempdir().unwrap();
    for name in preset_names() {
        let path = new_from_preset(name, &folder.path().join("new")).unwrap();
        let Opened { project, assets, .. } = open(&path).unwrap();
        for path in project.asset_paths() {
            assert!(path.as_str().starts_with("assets/"), "{path}");
            assert!(assets.texture(path).is_ok() || assets.model(path).unwrap().warnings.is_empty(), "{path}");
        }
        fs::write(&path, "mine").unwrap();
        assert!(new_from_preset(name, &folder.path().join("new")).is_err());
        assert_eq!(fs::read(path).unwrap(), b"mine");
    }
}

#[test]
fn a_write_that_fails_part_of_the_way_leaves_the_old_file_and_nothing_else() {
    let folder = tempdir().unwrap();
    let path = put(folder.path(), "a.ron", "old");
    let error = atomic::swap_in(&path, |file| file.write_all(b"ne").and(Err(io::ErrorKind::StorageFull.into())));
    assert!(error.unwrap_err().to_string().contains("the disk is full"));
    assert_eq!((fs::read(path).unwrap(), files_in(folder.path())), (b"old".into(), vec!["a.ron".into()]));
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions_and_respects_a_read_only_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempdir().unwrap();
    let (real, link) = (put(folder.path(), "real/a.ron", "(version:1)"), folder.path().join("link.ron"));
    symlink("real/a.ron", &link).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    format(&link).unwrap();
    assert_eq!(fs::read_to_string(&real).unwrap(), file::to_ron(&Project::default()));
    assert!(link.is_symlink() && fs::metadata(&real).unwrap().permissions().mode() & 0o777 == 0o640);
    fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(write_atomically(&link, b"").unwrap_err().to_string().contains("read-only"));
}

#[test]
fn a_change_by_another_program_is_not_overwritten_unseen() {
    let folder = tempdir().unwrap();
    let Opened { project, file, .. } = project_with(folder.path(), "a.ron", &[]);
    let mut file = file.unwrap();
    fs::write(file.path(), "(version: 1, name: \"theirs\")").unwrap();
    assert!(matches!(save(&project, &mut file), Err(Error::ChangedOnDisk(_))));
    file.dismiss_change();
    save(&project, &mut file).unwrap();
    assert_eq!(open(file.path()).unwrap().project, project);
}

#[test]
fn a_file_from_a_newer_version_is_never_rewritten() {
    let folder = tempdir().unwrap();
    let path = put(folder.path(), "a.ron", "(version: 99)");
    let blank = open("blank").unwrap();
    assert!(format(&path).is_err() && export_to(&blank, &path).is_err());
    assert!(save_as(&blank.project, &blank.assets, &path, Imports::Copy).is_err());
    assert_eq!(fs::read(path).unwrap(), b"(version: 99)");
}

#[test]
fn comments_are_backed_up_without_losing_an_earlier_backup() {
    let folder = tempdir().unwrap();
    for comment in ["first", "second"] {
        let path = put(folder.path(), "a.ron", format!("(version: 1) // {comment}\n"));
        assert_eq!((format(&path).unwrap().len(), format(&path).unwrap().len()), (1, 0));
    }
    assert_eq!(files_in(folder.path()), ["a.ron", "a.ron.2.bak", "a.ron.bak"]);
    assert!(fs::read_to_string(folder.path().join("a.ron.bak")).unwrap().contains("first"));
}

#[test]
fn save_as_keeps_every_path_working_linked_or_copied_and_in_undo_steps() {
    let folder = tempdir().unwrap();
    put_square(folder.path(), "old/kit/a.gltf", "maps/a.png", [255, 0, 0]);
    let Opened { mut project, assets, .. } = project_with(folder.path(), "old/a.ron", &["kit\\a.gltf"]);
    let (linked, copied) = (folder.path().join("linked/deep/a.ron"), folder.path().join("copied/a.ron"));
    assert_eq!(imported_files(&project, &assets, &copied).len(), 1);
    save_as(&project, &assets, &copied, Imports::Copy).unwrap();
    let mut saved = save_as(&project, &assets, &linked, Imports::Link).unwrap();
    let mut earlier = project.clone();
    [&mut project, &mut earlier].into_iter().for_each(|snapshot| saved.relocate(snapshot).unwrap());
    assert!(project.chunks.values().zip(earlier.chunks.values()).all(|(a, b)| std::sync::Arc::ptr_eq(a, b)));
    assert_eq!(project.asset_paths().next().unwrap().as_str(), "../../old/kit/a.gltf");
    assert_eq!(colors(&linked), [RED]);
    fs::remove_dir_all(folder.path().join("old")).unwrap();
    assert_eq!(colors(&copied), [RED]);
}

#[test]
fn two_models_with_one_name_both_survive_an_export() {
    let folder = tempdir().unwrap();
    put_square(folder.path(), "src/one/kit/a.gltf", "a.png", [255, 0, 0]);
    put_square(folder.path(), "src/two/kit/a.gltf", "a.png", [0, 255, 0]);
    let opened = project_with(folder.path(), "src/a.ron", &["one/kit/a.gltf", "two/kit/a.gltf"]);
    let out = folder.path().join("out/game.json");
    assert_eq!(export_to(&opened, &out), Ok(vec![]));
    fs::remove_dir_all(folder.path().join("src")).unwrap();
    assert_eq!(colors(&out), [RED, GREEN]);
}

#[test]
fn an_export_stays_inside_its_folder_wherever_the_paths_lead() {
    let folder = tempdir().unwrap();
    put(folder.path(), "src/art/maps/a.png", png([0, 255, 0]));
    put(folder.path(), "src/a.mtl", "newmtl m\nmap_Kd art/maps/a.png");
    let text = "mtllib ../../a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    put(folder.path(), "src/art/kit/a.obj", text);
    let buffer = put(folder.path(), "src/far.bin", square_buffer());
    let absolute = put(folder.path(), "src/b.gltf", square(buffer.to_str().unwrap(), "art/maps/a.png").to_string());
    let opened = project_with(folder.path(), "src/x/y/a.ron", &["../../art/kit/a.obj", absolute.to_str().unwrap()]);
    export_to(&opened, &folder.path().join("out/game.ron")).unwrap();
    fs::remove_dir_all(folder.path().join("src")).unwrap();
    assert!(files_in(folder.path()).iter().all(|name| name.starts_with("out/game")));
    assert_eq!(colors(&folder.path().join("out/game.ron")), [GREEN, GREEN]);
}

#[cfg(unix)]
#[test]
fn an_export_does_not_write_through_a_link() {
    let folder = tempdir().unwrap();
    put(folder.path(), "kit/a.obj", crate::models::fixtures::obj(1));
    put(folder.path(), "elsewhere/mine", "");
    fs::create_dir_all(folder.path().join("game_assets")).unwrap();
    std::os::unix::fs::symlink("../elsewhere", folder.path().join("game_assets/kit")).unwrap();
    export_to(&project_with(folder.path(), "a.ron", &["kit/a.obj"]), &folder.path().join("game.ron")).unwrap();
    assert_eq!(files_in(&folder.path().join("elsewhere")), ["mine"]);
}

#[test]
fn exporting_again_replaces_its_own_copies_and_nothing_else() {
    let folder = tempdir().unwrap();
    let theirs = put(folder.path(), "out/game_assets/kit/a.png", "theirs");
    let out = folder.path().join("out/game.ron");
    for (color, expected) in [([255, 0, 0], RED), ([0, 255, 0], GREEN)] {
        put_square(folder.path(), "kit/a.gltf", "a.png", color);
        export_to(&project_with(folder.path(), "a.ron", &["kit/a.gltf"]), &out).unwrap();
        assert_eq!((colors(&out), files_in(&folder.path().join("out")).len()), (vec![expected], 4));
    }
    assert_eq!(fs::read(theirs).unwrap(), b"theirs");
}

#[test]
fn what_cannot_be_copied_is_a_warning() {
    let folder = tempdir().unwrap();
    put(folder.path(), "diary.txt", "private");
    let opened = project_with(folder.path(), "a.ron", &["gone.glb", "https://example.invalid/a.glb", "diary.txt"]);
    assert_eq!(export_to(&opened, &folder.path().join("out/game.ron")).unwrap().len(), 3);
    assert_eq!(files_in(&folder.path().join("out")), ["game.ron"]);
}

#[test]
fn a_file_that_is_held_for_a_moment_is_waited_for_and_no_other_fault_is() {
    use std::io::ErrorKind::{NotFound, ResourceBusy};
    let tries = |faults: &[std::io::ErrorKind]| {
        let mut faults = faults.iter();
        super::atomic::patiently(|| faults.next().map_or(Ok(()), |&kind| Err(kind.into())))
            .map_err(|error| error.kind())
    };
    assert_eq!((tries(&[ResourceBusy; 2]), tries(&[NotFound])), (Ok(()), Err(NotFound)));
    assert!(
        super::atomic::not_written("a.ron".as_ref(), &ResourceBusy.into())
            .to_string()
            .contains("another program holds it")
    );
}
