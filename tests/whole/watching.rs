//! Models and projects that other programs save show in the window by themselves.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::support::Editor;

fn put_model(file: &Path, width: u32) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, format!("v 0 0 0\nv {width} 0 0\nv 0 1 0\nf 1 2 3\n")).unwrap();
}

/// The watcher has nothing left to look at by then, so only the system can tell it of the next change.
fn let_rest() {
    std::thread::sleep(std::time::Duration::from_secs(1));
}

#[test]
fn a_model_is_followed_through_new_folders_renames_and_links() {
    let (home, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    let at = |path: &str| home.path().join(path);
    let project = r#"(version: 1, chunks: {"a": (parts: [(shape: Model(path: "art/kit/a.obj"))])})"#;
    fs::write(at("a.ron"), project).unwrap();
    let mut editor = Editor::open(at("a.ron"));
    let mut expect = |width: f64, change: &dyn Fn()| {
        let_rest();
        change();
        editor.until(|editor| {
            let model = editor.workbench().assets.model(&"art/kit/a.obj".into());
            model.is_ok_and(|model| model.bounds.unwrap().max.x == width)
        });
    };
    expect(1.0, &|| put_model(&at("art/kit/a.obj"), 1));
    expect(20.0, &|| {
        put_model(&at("art/kit/a.tmp"), 20);
        fs::rename(at("art/kit/a.tmp"), at("art/kit/a.obj")).unwrap();
    });
    expect(300.0, &|| {
        put_model(&at("new/kit/a.obj"), 300);
        [("art", "old"), ("new", "art")].iter().for_each(|(from, to)| fs::rename(at(from), at(to)).unwrap());
    });
    let far = elsewhere.path().join("b.obj");
    expect(4.0, &|| put_model(&at("art/kit/a.obj"), 4));
    #[cfg(unix)]
    {
        expect(50.0, &|| {
            put_model(&far, 50);
            fs::remove_file(at("art/kit/a.obj")).unwrap();
            std::os::unix::fs::symlink(&far, at("art/kit/a.obj")).unwrap();
        });
        expect(6.0, &|| put_model(&far, 6));
    }
}

#[test]
fn a_project_is_followed_through_saves_by_rename_and_a_folder_that_comes_back() {
    let home = tempdir().unwrap();
    let (folder, file) = (home.path().join("game"), home.path().join("game/a.ron"));
    let save = |note: &str| {
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("draft"), format!("(version: 1, notes: {note:?})")).unwrap();
        fs::rename(folder.join("draft"), &file).unwrap();
    };
    save("first");
    let mut editor = Editor::open(&file);
    for note in ["second", "after the folder was gone"] {
        let_rest();
        save(note);
        editor.until(|editor| editor.project().notes == note);
        editor.settle();
        if note == "second" {
            fs::remove_dir_all(&folder).unwrap();
        }
    }
}
