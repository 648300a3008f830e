//! The source keeps to `docs/architecture.md`, whose tables these tests read.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use chunkwright::models::{files_below, has_extension};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A source file without its comments and tests.
struct Source {
    /// The names of its module, from the top.
    module: Vec<String>,
    code: String,
}

fn sources(package: &str) -> Vec<Source> {
    let folder = Path::new(ROOT).join(package).join("src");
    let source = |file: &Path| {
        let relative = file.strip_prefix(&folder).unwrap().with_extension("");
        let module = relative.iter().map(|name| name.to_str().unwrap().to_owned()).filter(|name| name != "mod");
        let text = fs::read_to_string(file).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        Source { module: module.collect(), code }
    };
    let files = files_below(&folder).into_iter().filter(|file| has_extension(file, &["rs"]));
    let is_left_out = |name: &String| ["lib", "main", "tests"].contains(&name.as_str());
    files.map(|file| source(&file)).filter(|source| !source.module.iter().any(is_left_out)).collect()
}

impl Source {
    /// The other top-level modules that it names.
    fn imports(&self) -> BTreeSet<&str> {
        let up_to_the_root = "super::".repeat(self.module.len());
        let paths = self.code.split("crate::").skip(1).chain(self.code.split(&up_to_the_root).skip(1));
        let paths = paths.flat_map(|path| match path.strip_prefix('{') {
            Some(group) => group.split_once('}').unwrap().0.split(',').map(str::trim).collect(),
            None => vec![path],
        });
        let names =
            paths.filter_map(|path| path.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next());
        names.filter(|name| *name != self.module[0]).collect()
    }
}

/// The row of each module in the table under that heading.
fn rows(heading: &str) -> BTreeMap<String, usize> {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let lines = page.lines().skip_while(|line| *line != heading).skip_while(|line| !line.starts_with("| `"));
    let cells = lines.map_while(|line| line.split('|').nth(1)).enumerate();
    cells.flat_map(|(row, cell)| cell.split('`').skip(1).step_by(2).map(move |name| (name.to_owned(), row))).collect()
}

#[test]
fn every_module_is_in_its_table_and_imports_only_from_the_rows_above() {
    for (package, heading) in [("core", "## The core"), ("editor", "## The editor")] {
        let (rows, sources) = (rows(heading), sources(package));
        let modules: BTreeSet<&String> = sources.iter().map(|source| &source.module[0]).collect();
        assert_eq!(modules, rows.keys().collect(), "the modules of {package}");
        for source in &sources {
            for import in source.imports() {
                let is_above = rows.get(import).is_some_and(|&row| row < rows[&source.module[0]]);
                assert!(is_above, "{package}: {} imports `{import}`", source.module.join("::"));
            }
        }
    }
}

#[test]
fn the_core_has_no_files_or_clock_and_only_the_renderer_sees_three_d() {
    let users = |package: &str, word: &str| -> BTreeSet<String> {
        let using = sources(package).into_iter().filter(|source| source.code.contains(word));
        using.map(|source| source.module[0].clone()).collect()
    };
    for word in ["std::fs", "std::time", "std::env"] {
        assert_eq!(users("core", word), BTreeSet::new(), "{word}");
    }
    assert_eq!(users("editor", "three_d::"), BTreeSet::from(["render".to_owned()]));
}

#[test]
fn the_layer_under_the_window_knows_no_egui() {
    let is_under =
        |source: &Source| ["tasks", "edit", "export", "play", "analysis"].contains(&source.module[0].as_str());
    let under: Vec<Source> = sources("editor").into_iter().filter(is_under).collect();
    assert!(under.len() > 40);
    for source in under {
        let (name, imports) = (source.module.join("::"), source.imports());
        assert!(!source.code.contains("egui") && !source.code.contains("eframe"), "{name} names egui");
        assert!(!imports.contains("widgets") && !imports.contains("theme"), "{name} imports the window's controls");
    }
}

#[test]
fn no_workspace_imports_another() {
    let is_of_workspace = |source: &Source| source.module[0] == "panels" && source.module.len() > 1;
    let sources: Vec<Source> = sources("editor").into_iter().filter(is_of_workspace).collect();
    let workspaces: BTreeSet<&String> = sources.iter().map(|source| &source.module[1]).collect();
    assert_eq!(workspaces.len(), 7);
    for source in &sources {
        for up_to_panels in ["panels::".to_owned(), "super::".repeat(source.module.len() - 1)] {
            for path in source.code.split(&up_to_panels).skip(1) {
                let is_own = path.strip_prefix(source.module[1].as_str()).is_some_and(|rest| rest.starts_with("::"));
                let is_other = path.starts_with('{') && up_to_panels == "panels::"
                    || workspaces.iter().any(|other| path.starts_with(&format!("{other}::")));
                assert!(is_own || !is_other, "{} imports {}", source.module.join("::"), path.lines().next().unwrap());
            }
        }
    }
}
