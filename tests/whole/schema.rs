//! The JSON Schema of an export.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use chunkwright::storage::preset_names;
use serde_json::{Value, json};

use crate::support::chunkwright;

const PUBLISHED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/export.schema.json");

/// Prints a line for each file: `valid`, or its first fault.
const SCRIPT: &str = "
    const [Ajv, fs, [schema, ...files]] = [require('ajv'), require('fs'), process.argv.slice(1)];
    const read = (file) => JSON.parse(fs.readFileSync(file));
    const validate = new Ajv({validateFormats: false}).compile(read(schema));
    for (const file of files) console.log(validate(read(file)) ? 'valid' : JSON.stringify(validate.errors[0]));";

fn verdicts(files: &[PathBuf]) -> Vec<String> {
    let output = Command::new("node").args(["-e", SCRIPT, PUBLISHED]).args(files).output().expect("install Node.js");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn the_published_schema_is_that_of_the_types_and_gives_the_defaults() {
    let printed = chunkwright(&["schema"]).success().get_output().stdout.clone();
    assert!(printed == fs::read(PUBLISHED).unwrap(), "run `chunkwright schema > docs/export.schema.json`");
    let schema: Value = serde_json::from_slice(&printed).unwrap();
    let default = |item: &str, field: &str| &schema["definitions"][item]["properties"][field]["default"];
    assert_eq!(default("Part", "scale"), &json!([1.0, 1.0, 1.0]));
    assert_eq!(default("Entry", "max_collectibles"), 6);
    assert_eq!(default("Anchor", "socket"), "default");
    assert_eq!(default("Terrain", "octaves"), 6);
}

#[test]
#[ignore = "needs Node.js, with ajv in NODE_PATH"]
fn the_schema_accepts_the_export_of_every_preset_and_refuses_wrong_ones() {
    let folder = tempfile::tempdir().unwrap();
    let export = |preset: &str| {
        let file = folder.path().join(format!("{preset}.json"));
        chunkwright(&["export", preset, "--out", file.to_str().unwrap()]).success();
        file
    };
    let exports: Vec<PathBuf> = preset_names().into_iter().map(export).collect();
    assert_eq!(verdicts(&exports), vec!["valid"; exports.len()]);

    let sound = fs::read_to_string(export("runner")).unwrap();
    let faults = [("\"exits\"", "\"exit\""), ("\"Obstacle\"", "\"Wall\""), ("\"Integer\"", "\"Text\""), ("\"#", "\"x")];
    for (right, wrong) in faults {
        let file = folder.path().join("wrong.json");
        fs::write(&file, sound.replace(right, wrong)).unwrap();
        assert_ne!(verdicts(&[file]), ["valid"], "{wrong}");
    }
}
