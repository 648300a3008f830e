//! Where a file is, on disk or inside the program, and how to read it safely.

use std::borrow::Cow;
use std::io::{self, BufRead, ErrorKind, Read, Seek};
use std::path::{Component, Path, PathBuf, Prefix};
use std::time::SystemTime;
use std::{fmt, fs};

use chunkwright_core::project::AssetPath;
use include_dir::{Dir, include_dir};
use unicode_normalization::UnicodeNormalization;

static PRESETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/presets");
static ASSETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets");

const DEVICE: &str = "a device or a pipe";

/// The name and text of each built-in preset.
pub fn built_in_presets() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    PRESETS.files().filter_map(|file| Some((file.path().to_str()?.strip_suffix(".ron")?, file.contents())))
}

/// A file or a folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Location {
    Disk(PathBuf),
    /// Inside the program, by its path in the source tree.
    BuiltIn(PathBuf),
    /// A web address, which is never fetched.
    Url(String),
}

/// What changes when a file is written or replaced.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

pub(super) trait Bytes: BufRead + Seek {}

impl<T: BufRead + Seek> Bytes for T {}

impl Location {
    /// The folder that the paths in built-in presets are relative to.
    pub fn presets() -> Self {
        Self::BuiltIn("presets".into())
    }

    /// Where a path leads that someone typed or picked.
    pub fn given(path: &Path) -> Self {
        match path.to_str() {
            Some(text) if !path.exists() => Self::Disk(PathBuf::new()).join(text),
            _ => Self::Disk(path.to_owned()),
        }
    }

    /// Where a path leads that is written relative to this folder, with either kind of slash.
    pub fn join(&self, path: &str) -> Self {
        let path = path.replace('\\', "/");
        match self {
            _ if path.split_once("://").is_some_and(|(scheme, _)| scheme.len() > 1 && !scheme.contains('/')) => {
                Self::Url(path)
            }
            _ if Path::new(&path).is_absolute() => Self::Disk(path.into()),
            Self::Disk(folder) => Self::Disk(folder.join(path)),
            Self::BuiltIn(folder) => Self::BuiltIn(simplified(&folder.join(path))),
            Self::Url(_) => self.clone(),
        }
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Disk(path) | Self::BuiltIn(path) => path,
            Self::Url(url) => Path::new(url),
        }
    }

    /// The folder that holds this file.
    pub fn folder(&self) -> Self {
        let parent = self.path().parent().unwrap_or(Path::new("")).to_owned();
        match self {
            Self::Disk(_) => Self::Disk(parent),
            Self::BuiltIn(_) => Self::BuiltIn(parent),
            Self::Url(_) => self.clone(),
        }
    }

    /// The file as it really is named, or `None` if nothing is there. Letter case and the form of
    /// accents are forgiven, because files from Windows and macOS often differ in them.
    pub fn find(&self) -> Option<Self> {
        match self {
            Self::Disk(path) => find_in_any_case(path).map(Self::Disk),
            Self::BuiltIn(path) => built_in(path).map(|_| self.clone()),
            Self::Url(_) => None,
        }
    }

    /// The whole file. See [`open`](Self::open).
    pub fn read(&self, limit: u64) -> io::Result<Cow<'static, [u8]>> {
        if let Self::BuiltIn(path) = self
            && let Some(bytes) = built_in(path)
        {
            return Ok(bytes.into());
        }
        let mut bytes = Vec::with_capacity(self.stamp().map_or(0, |stamp| stamp.length.min(limit) as usize));
        self.open(limit)?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes.into())
    }

    /// Anything but a plain file of at most `limit` bytes is refused unopened.
    pub(super) fn open(&self, limit: u64) -> io::Result<Box<dyn Bytes>> {
        let missing = || io::Error::new(ErrorKind::NotFound, "there is no such file");
        let not_a_file = |kind: &str| io::Error::other(format!("it is {kind}, not a file"));
        let path = match self {
            Self::Url(_) => return Err(io::Error::other("it is a web address, and only files are read")),
            Self::BuiltIn(path) => return Ok(Box::new(io::Cursor::new(built_in(path).ok_or_else(missing)?))),
            Self::Disk(path) if is_windows_device(path) => return Err(not_a_file(DEVICE)),
            Self::Disk(path) => find_in_any_case(path).ok_or_else(missing)?,
        };
        let metadata = fs::metadata(&path)?;
        if !metadata.is_file() {
            return Err(not_a_file(if metadata.is_dir() { "a folder" } else { DEVICE }));
        }
        if metadata.len() > limit {
            let limit = if limit >= 1 << 30 { format!("{} GiB", limit >> 30) } else { format!("{} MiB", limit >> 20) };
            return Err(io::Error::new(ErrorKind::FileTooLarge, format!("it is over the limit of {limit}")));
        }
        Ok(Box::new(io::BufReader::new(fs::File::open(path)?)))
    }

    pub fn is_larger_than(&self, bytes: u64) -> bool {
        self.stamp().is_some_and(|stamp| stamp.length > bytes)
    }

    /// `None` for a missing file, and for one that cannot change.
    pub fn stamp(&self) -> Option<Stamp> {
        let Self::Disk(path) = self else { return None };
        let metadata = fs::metadata(find_in_any_case(path)?).ok()?;
        Some(Stamp { length: metadata.len(), modified: metadata.modified().ok(), created: metadata.created().ok() })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path().display().fmt(formatter)
    }
}

fn built_in(path: &Path) -> Option<&'static [u8]> {
    let folders = [("presets", &PRESETS), ("assets", &ASSETS)];
    folders.iter().find_map(|(name, folder)| Some(folder.get_file(path.strip_prefix(name).ok()?)?.contents()))
}

/// Windows reports its pipes and devices as files, and merely asking about one opens it.
fn is_windows_device(path: &Path) -> bool {
    let is_device =
        |step: Component| matches!(step, Component::Prefix(prefix) if matches!(prefix.kind(), Prefix::DeviceNS(_)));
    // Making a path absolute turns a name such as `CON` into `\\.\CON`.
    cfg!(windows) && std::path::absolute(path).is_ok_and(|path| path.components().any(is_device))
}

fn find_in_any_case(path: &Path) -> Option<PathBuf> {
    if is_windows_device(path) {
        return None;
    }
    if path.exists() {
        return Some(path.to_owned());
    }
    path.components().try_fold(PathBuf::new(), |folder, step| {
        let exact = folder.join(step);
        if exact.exists() || !matches!(step, Component::Normal(_)) {
            return Some(exact);
        }
        let wanted = folded(step.as_os_str());
        let names = fs::read_dir(folder.join(".")).ok()?.flatten().map(|entry| entry.file_name());
        Some(folder.join(names.filter(|name| folded(name) == wanted).min()?))
    })
}

/// A name as file systems compare it: macOS writes an accent apart from its letter, and others do not.
pub fn folded(name: &std::ffi::OsStr) -> String {
    name.to_string_lossy().to_lowercase().nfc().collect()
}

/// The path without `.`, and with `..` only at its start.
pub fn simplified(path: &Path) -> PathBuf {
    let mut simple = PathBuf::new();
    for step in path.components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir if simple.file_name().is_some() => drop(simple.pop()),
            Component::ParentDir if simple.has_root() => {}
            _ => simple.push(step),
        }
    }
    simple
}

/// The absolute path, with the links resolved as far as it exists.
pub fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    let resolved = absolute
        .ancestors()
        .find_map(|start| Some(dunce::canonicalize(start).ok()?.join(absolute.strip_prefix(start).ok()?)));
    simplified(&resolved.unwrap_or(absolute))
}

/// How a project in `folder` names `file`: absolutely if it has no folder, or is on another drive.
pub fn relative_path(file: &Path, folder: Option<&Path>) -> AssetPath {
    let file = match (file.parent(), file.file_name()) {
        (Some(parent), Some(name)) => real_path(parent).join(name),
        _ => real_path(file),
    };
    let folder = folder.map(real_path).filter(|folder| folder.components().next() == file.components().next());
    let path = folder.and_then(|folder| pathdiff::diff_paths(&file, folder)).unwrap_or(file);
    AssetPath::from(&*path.to_string_lossy())
}

/// The files in a folder and its folders, nearest first, without hidden ones. The search ends early
/// in anything as large as a whole disk.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    const MOST_VISITS: usize = 100_000;
    let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    let mut next = 0;
    while let Some(folder) = folders.get(next).cloned() {
        let room = MOST_VISITS.saturating_sub(files.len() + folders.len());
        let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(room);
        // Hidden files include the `._` twins that macOS leaves in archives.
        for entry in entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) { &mut folders } else { &mut files }
                .push(entry.path());
        }
        next += 1;
    }
    files
}
