//! Lets git merge and compare project files with this program.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Error, PROJECT_EXTENSIONS, folder_of, open_file, write_atomically};
use crate::models::real_path;

const ATTRIBUTES: &str = "merge=chunkwright diff=chunkwright";

/// The projects that git sees under a folder.
pub fn projects_in_repository(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let listed = git(folder, &["ls-files", "-z", "--cached", "--others", "--exclude-standard"])?;
    let files = listed.split('\0').map(|name| folder.join(name));
    Ok(files
        .filter(|file| crate::models::has_extension(file, &PROJECT_EXTENSIONS) && open_file(file).is_ok())
        .collect())
}

/// Names the project in the `.gitattributes` beside it, and this program in the clone's settings. Returns that file.
pub fn set_up_git(project: &Path) -> Result<PathBuf, Error> {
    let project = real_path(project);
    let (folder, name) = (folder_of(&project), project.file_name().unwrap_or_default().to_string_lossy());
    let program = std::env::current_exe().map_or_else(|_| "chunkwright".to_owned(), |path| shell_word(&path));
    for (key, value) in [
        ("merge.chunkwright.name", "Chunkwright projects, by item and field".to_owned()),
        ("merge.chunkwright.driver", format!("{} merge %O %A %B", program.replace('%', "%%"))),
        (
            "diff.chunkwright.command",
            format!(r#"compare() {{ echo "$1"; [ $# -lt 7 ] || {program} diff "$2" "$5" || true; }}; compare"#),
        ),
    ] {
        git(folder, &["config", "--local", key, &value])?;
    }
    let (file, line) = (folder.join(".gitattributes"), format!("{} {ATTRIBUTES}", pattern(&name)));
    let mut bytes = match std::fs::read(&file) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
            return Err(super::atomic::not_written(&file, &error));
        }
        read => read.unwrap_or_default(),
    };
    if !String::from_utf8_lossy(&bytes).lines().any(|known| known.trim() == line) {
        let gap = if bytes.last().is_some_and(|&last| last != b'\n') { "\n" } else { "" };
        bytes.extend(format!("{gap}{line}\n").bytes());
        write_atomically(&file, &bytes)?;
    }
    Ok(file)
}

fn git(folder: &Path, arguments: &[&str]) -> Result<String, Error> {
    let output = Command::new("git").current_dir(folder).args(arguments).output();
    let output = output
        .map_err(|error| Error::Failed(format!("git could not be started: {error}. Install it, and try again.")))?;
    if !output.status.success() {
        let cause = String::from_utf8_lossy(&output.stderr);
        return Err(Error::Failed(format!(
            "git refused in {}: {}. Put the project in a repository first.",
            folder.display(),
            cause.trim()
        )));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Git runs its drivers through a POSIX shell, on Windows too.
fn shell_word(path: &Path) -> String {
    format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"))
}

/// It matches that file alone.
fn pattern(name: &str) -> String {
    let escaped = |letter: char| match letter {
        '*' | '?' | '[' => format!(r"\\{letter}"),
        '\\' => r"\\\\".to_owned(),
        '"' => r#"\""#.to_owned(),
        '\n' => r"\n".to_owned(),
        _ => letter.to_string(),
    };
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter));
    if is_plain { format!("/{name}") } else { format!("\"/{}\"", name.chars().map(escaped).collect::<String>()) }
}
