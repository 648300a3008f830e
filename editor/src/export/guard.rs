//! Decides which files an export, a map or a bake may replace. Nothing is written for others but through it.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chunkwright_core::check::Code;
use chunkwright_core::limits::PROJECT_BYTES;
use chunkwright_core::project::{AssetPath, Project};
use chunkwright_core::registry::Registry;
use chunkwright_core::{file, tiles};
use indexmap::IndexSet;

use super::Error;
use crate::models::{AssetStore, Location, dependencies, has_extension, real_path};
use crate::storage::{self, PROJECT_EXTENSIONS};

/// Whether a project other than the source may be replaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OtherProjects {
    #[default]
    Keep,
    Replace,
}

#[derive(Default)]
pub struct Guard {
    /// The files that the source is made of, with what each is to it. Nothing overrides these.
    originals: HashMap<FileId, &'static str>,
    others: OtherProjects,
}

/// A file that may be written.
pub struct Target {
    /// With links resolved.
    pub(super) path: PathBuf,
    pub(super) replaces: Contents,
}

/// What a file holds.
pub(super) enum Contents {
    Project,
    /// A project from which exporting would drop nothing, and to which it would add nothing.
    Export(Arc<Registry>),
    Other,
}

impl Guard {
    /// For what is made from that project, which was read from `file` unless it is a preset.
    pub fn new(project: &Project, assets: &AssetStore, file: Option<&Path>, others: OtherProjects) -> Self {
        let used = files_used(project, assets).into_iter().map(|file| (file, "a file that the project uses"));
        let own = file.and_then(|file| Location::given(file).find()).map(|file| file.path().to_owned());
        let all = used.chain(own.map(|file| (file, "the project itself")));
        Self { originals: all.filter_map(|(file, what)| Some((file_id(&file)?, what))).collect(), others }
    }

    /// Changes nothing on disk, so a writer asks for all its files before it works on any.
    pub fn admit(&self, out: &Path) -> Result<Target, Error> {
        let path = storage::writable_target(out)?;
        if let Some(what) = self.original(&path) {
            return Err(Error::Refused(out.to_owned(), format!("it is {what}. Choose another file")));
        }
        match contents(&path)? {
            Contents::Project if self.others == OtherProjects::Keep => Err(Error::AnotherProject(out.to_owned())),
            replaces => Ok(Target { path, replaces }),
        }
    }

    /// For a file whose name follows from that of `main`, so that nobody chose it. One that is there
    /// already is replaced only if `main` is there too, and has `mention` in its text.
    pub(super) fn admit_beside(&self, main: &Target, side: &Path, mention: &str) -> Result<Target, Error> {
        let is_named = || std::fs::read(&main.path).is_ok_and(|text| file::decode(&text).contains(mention));
        if real_path(side).symlink_metadata().is_ok() && !is_named() {
            return Err(Error::InTheWay(side.to_owned()));
        }
        self.admit(side)
    }

    pub(super) fn original(&self, path: &Path) -> Option<&'static str> {
        self.originals.get(&file_id(path)?).copied()
    }
}

impl Target {
    /// Makes the missing folders, and swaps the file in whole.
    pub fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        storage::create_folder_of(&self.path)?;
        Ok(storage::write_atomically(&self.path, bytes)?)
    }
}

/// By what is in the file, whatever its name.
fn contents(path: &Path) -> Result<Contents, Error> {
    // Reading forgives letter case, and writing does not.
    let bytes = match path.exists().then(|| Location::Disk(path.to_owned()).read(PROJECT_BYTES)) {
        Some(Ok(bytes)) if begins_like_a_project(&bytes) => bytes,
        Some(Err(_)) if has_extension(path, &PROJECT_EXTENSIONS) => return Ok(Contents::Project),
        _ => return Ok(Contents::Other),
    };
    Ok(match Registry::from_bytes(&bytes) {
        Ok(registry) if registry.export() == **registry.project() && !file::has_comments(&bytes) => {
            Contents::Export(registry)
        }
        Err(problem) if problem.code == Code::NewerVersion => return Err(storage::from_newer_version(path).into()),
        // A project with a slip of the pen, or a merge conflict, is still somebody's work.
        _ if names_a_version(&bytes) || file::read(&bytes).is_ok() || tiles::read_xml(&bytes).is_ok() => {
            Contents::Project
        }
        _ => Contents::Other,
    })
}

/// As RON, JSON, XML, a comment or a conflict marker does.
fn begins_like_a_project(bytes: &[u8]) -> bool {
    let start = file::decode(&bytes[..bytes.len().min(1024)]);
    start.trim_start().starts_with(['(', '{', '<', '/', '#']) || start.trim_start().starts_with("Project")
}

fn names_a_version(bytes: &[u8]) -> bool {
    let text = file::decode(bytes);
    let mut values = text.split("version").filter_map(|rest| rest.trim_start_matches(['"', ' ']).strip_prefix(':'));
    values.any(|value| value.trim_start().starts_with(|first: char| first.is_ascii_digit()))
}

/// The models and textures on disk that a project names, with the files that those need.
pub(super) fn files_used(project: &Project, assets: &AssetStore) -> BTreeSet<PathBuf> {
    let named = project.asset_paths().collect::<IndexSet<&AssetPath>>().into_iter().map(|path| assets.locate(path));
    let all = named.flat_map(|file| dependencies(&file).into_iter().map(|needed| needed.source).chain([file]));
    let on_disk = all.filter_map(|file| file.find()).filter(|file| matches!(file, Location::Disk(_)));
    on_disk.map(|file| real_path(file.path())).collect()
}

/// The same for every path that leads to one file. Unlike a handle, it keeps no file open.
#[cfg(unix)]
type FileId = (u64, u64);
#[cfg(not(unix))]
type FileId = PathBuf;

#[cfg(unix)]
fn file_id(path: &Path) -> Option<FileId> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().ok().map(|found| (found.dev(), found.ino()))
}

#[cfg(not(unix))]
fn file_id(path: &Path) -> Option<FileId> {
    path.canonicalize().ok()
}
