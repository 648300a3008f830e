//! Copies models and textures, with the files that they need, into a folder beside a project.
//!
//! Models are copied byte for byte, so each one's files keep their places relative to it. Names come
//! only from folders that exist, never from a project's text, and links are not followed: nothing is
//! written outside the folder.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};

use chunkwright_core::limits::MODEL_BYTES;
use chunkwright_core::project::AssetPath;

use super::atomic::{create, write_atomically};
use super::{Digest, Error};
use crate::models::{
    Location, MODEL_EXTENSIONS, RAW_EXTENSIONS, TEXTURE_EXTENSIONS, dependencies, has_extension, real_path, simplified,
};

/// How many folders above itself a model may keep a file that it needs.
const MOST_LEVELS_UP: usize = 8;

#[derive(Debug)]
pub struct Bundle {
    /// The folder of the project that gets the copies.
    folder: PathBuf,
    /// The folder in it that holds them.
    root: PathBuf,
    /// Files that an earlier copy left, and that may be replaced.
    pub stale: HashSet<PathBuf>,
    /// What has been placed, by its path in lower case, as some file systems compare them.
    placed: HashMap<String, Digest>,
    digests: HashMap<Location, Digest>,
    pub warnings: Vec<String>,
}

/// A file to copy, and where it goes below the bundle's root.
struct Copy {
    source: Location,
    /// What is written in place of the source's own bytes.
    made: Option<Vec<u8>>,
    path: PathBuf,
    digest: Digest,
}

impl Bundle {
    /// Copies go into `folder/name`, or a numbered twin where that is a file or a link.
    pub fn new(folder: &Path, name: &str) -> Self {
        let usable = |root: &PathBuf| fs::symlink_metadata(folder.join(root)).ok().is_none_or(|found| found.is_dir());
        let root = (1..).map(|number| numbered(Path::new(name), number)).find(usable).unwrap_or_default();
        Self {
            folder: folder.to_owned(),
            root,
            stale: HashSet::new(),
            placed: HashMap::new(),
            digests: HashMap::new(),
            warnings: Vec::new(),
        }
    }

    fn root(&self) -> PathBuf {
        self.folder.join(&self.root)
    }

    /// Returns the copy's path, or `None` with a warning where the file cannot be read.
    pub fn add(&mut self, file: &Location) -> Result<Option<AssetPath>, Error> {
        self.copies(file).map(|copies| self.place_all(file, &copies)).transpose()
    }

    /// Puts files that were made from `file` where its copy would go. Returns the path of the first.
    pub fn add_made(&mut self, file: &Location, made: Vec<(String, Vec<u8>)>) -> Result<AssetPath, Error> {
        let home = home(&file.find().unwrap_or_else(|| file.clone()), 0);
        let copy = |(name, bytes): (String, Vec<u8>)| Copy {
            source: file.clone(),
            path: home.join(name),
            digest: Digest::of(&bytes),
            made: Some(bytes),
        };
        self.place_all(file, &Vec::from_iter(made.into_iter().map(copy)))
    }

    fn place_all(&mut self, file: &Location, copies: &[Copy]) -> Result<AssetPath, Error> {
        let fits = |&number: &u32| copies.iter().all(|copy| self.is_free(&numbered(&copy.path, number), copy.digest));
        let Some(number) = (1..100_000).find(fits) else {
            return Err(Error::Failed(format!("{} has no room for {file}. Empty it.", self.root().display())));
        };
        for copy in copies.iter().rev() {
            self.place(copy, &numbered(&copy.path, number))?;
        }
        Ok(AssetPath::from(&*self.root.join(numbered(&copies[0].path, number)).to_string_lossy()))
    }

    /// The file itself, and then what it needs. All paths start with the same folder.
    fn copies(&mut self, file: &Location) -> Option<Vec<Copy>> {
        let file = file.find().unwrap_or_else(|| file.clone());
        let digest = self.digest(&file)?;
        if ![MODEL_EXTENSIONS, TEXTURE_EXTENSIONS, RAW_EXTENSIONS].iter().any(|kind| has_extension(file.path(), kind)) {
            self.warnings.push(format!("{file} was not copied: it is not named as a model or an image."));
            return None;
        }
        let mut needed = dependencies(&file);
        for far in needed.extract_if(.., |needed| levels_up(&needed.path) > MOST_LEVELS_UP) {
            self.warnings.push(format!("{} was not copied: it is too far from {file}.", far.source));
        }
        let home = home(&file, needed.iter().map(|needed| levels_up(&needed.path)).max().unwrap_or(0));
        let mut copies = vec![Copy { path: home.join(file.path().file_name()?), source: file, made: None, digest }];
        for needed in needed {
            let path = simplified(&home.join(needed.path));
            if let Some(digest) = self.digest(&needed.source).filter(|_| path != copies[0].path) {
                copies.push(Copy { source: needed.source, made: None, path, digest });
            }
        }
        Some(copies)
    }

    fn digest(&mut self, file: &Location) -> Option<Digest> {
        if !self.digests.contains_key(file) {
            match file.read(MODEL_BYTES) {
                Ok(bytes) => drop(self.digests.insert(file.clone(), Digest::of(&bytes))),
                Err(cause) => {
                    let warning = format!("{file} was not copied: {cause}.");
                    self.warnings.extend((!self.warnings.contains(&warning)).then_some(warning));
                }
            }
        }
        self.digests.get(file).copied()
    }

    /// Whether that content can be at that path without harm to anything else.
    fn is_free(&self, path: &Path, digest: Digest) -> bool {
        if let Some(&placed) = self.placed.get(&caseless(path)) {
            return placed == digest;
        }
        let root = self.root();
        let kind = |path: &Path| fs::symlink_metadata(root.join(path)).ok().map(|found| found.file_type());
        path.ancestors().skip(1).all(|folder| kind(folder).is_none_or(|kind| kind.is_dir()))
            && kind(path).is_none_or(|kind| {
                kind.is_file() && (self.stale.contains(&root.join(path)) || holds(&root.join(path), digest))
            })
    }

    fn place(&mut self, copy: &Copy, path: &Path) -> Result<(), Error> {
        let target = self.root().join(path);
        let was_placed = self.placed.insert(caseless(path), copy.digest).is_some();
        if target.exists() && (was_placed || holds(&target, copy.digest)) {
            return Ok(());
        }
        let bytes = copy.made.as_deref().map_or_else(|| copy.source.read(MODEL_BYTES), |made| Ok(made.into()));
        let bytes = bytes.map_err(|cause| Error::Failed(format!("{} was not copied: {cause}.", copy.source)))?;
        if self.stale.contains(&target) { write_atomically(&target, &bytes) } else { create(&target, &bytes) }
    }
}

fn holds(path: &Path, digest: Digest) -> bool {
    Location::Disk(path.to_owned()).read(MODEL_BYTES).is_ok_and(|bytes| Digest::of(&bytes) == digest)
}

fn caseless(path: &Path) -> String {
    crate::models::folded(path.as_os_str())
}

fn levels_up(path: &Path) -> usize {
    path.components().take_while(|step| *step == Component::ParentDir).count()
}

/// The last folders of the file's own path: its kit's, and one more for each level that it reaches up.
fn home(file: &Location, levels_up: usize) -> PathBuf {
    let folder = match file.folder() {
        Location::Disk(folder) => real_path(&folder),
        built_in => built_in.path().iter().skip(1).collect(),
    };
    let names = folder.components().rev().filter_map(|step| match step {
        // A project would read a backslash as a separator.
        Component::Normal(name) => Some(name.to_string_lossy().replace('\\', "_")),
        _ => None,
    });
    let wanted = match file {
        Location::BuiltIn(_) => names.clone().count().max(levels_up + 1),
        _ => levels_up + 1,
    };
    let names: Vec<String> = names.chain(std::iter::repeat("models".into())).take(wanted).collect();
    names.iter().rev().collect()
}

/// The path with `-2`, `-3`, … after its first name.
fn numbered(path: &Path, number: u32) -> PathBuf {
    let mut names: Vec<OsString> = path.iter().map(OsString::from).collect();
    if let (Some(first), 2..) = (names.first_mut(), number) {
        first.push(format!("-{number}"));
    }
    names.iter().collect()
}
