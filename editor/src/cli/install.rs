//! `chunkwright completions` and `desktop-entry`.

use std::path::{Path, PathBuf};

use clap::CommandFactory;
use clap_complete::Shell;

use super::Arguments;
use super::output::{Failure, Output};
use crate::export::Guard;

const ENTRY: &str = include_str!("../../../assets/chunkwright.desktop");
const ICON: &[u8] = include_bytes!("../../../assets/icon.png");

/// Print the script with which a shell completes these commands and their flags
#[derive(clap::Args)]
pub struct Completions {
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        // The generator panics where it cannot write, so it never sees a pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "chunkwright", &mut script);
        output.line(String::from_utf8_lossy(&script).trim_end())
    }
}

/// Add the editor, with its icon, to the application menu of a Linux or BSD desktop
#[derive(clap::Args)]
pub struct DesktopEntry {
    /// The data folder to write to, such as /usr/local/share [default: your own, mostly ~/.local/share]
    dir: Option<PathBuf>,
}

impl DesktopEntry {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        let own = directories::BaseDirs::new().filter(|_| cfg!(all(unix, not(target_os = "macos"))));
        let dir = self.dir.or(own.map(|folders| folders.data_dir().to_owned()));
        let dir = dir.ok_or_else(|| Failure::fault("this system has no folder for desktop entries. Name one."))?;
        let program = std::env::current_exe().map_or_else(|_| "chunkwright".to_owned(), |path| quoted(&path));
        let entry = ENTRY.replace("Exec=chunkwright", &format!("Exec={program}"));
        let files = [
            ("applications/chunkwright.desktop", entry.as_bytes()),
            ("icons/hicolor/256x256/apps/chunkwright.png", ICON),
        ];
        for (name, bytes) in files {
            let path = dir.join(name);
            Guard::default().admit(&path).and_then(|target| target.write(bytes)).map_err(Failure::fault)?;
            output.line(path.display())?;
        }
        Ok(())
    }
}

/// A path as one word of `Exec`, which is unescaped twice: as a value, and then as a command.
fn quoted(path: &Path) -> String {
    let escaped = |letter: char| match letter {
        '"' | '`' | '$' => format!(r"\\{letter}"),
        '\\' => r"\\\\".to_owned(),
        '%' => "%%".to_owned(),
        '\n' => r"\n".to_owned(),
        '\r' => r"\r".to_owned(),
        _ => letter.to_string(),
    };
    format!("\"{}\"", path.to_string_lossy().chars().map(escaped).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_one_word_of_the_command() {
        assert_eq!(quoted(Path::new("/a b/100%/$x\"\\\n")), r#""/a b/100%%/\\$x\\"\\\\\n""#);
    }
}
