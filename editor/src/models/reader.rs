//! Reads a model or texture of any supported format, and notes which files that took.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chunkwright_core::limits::MODEL_BYTES;
use chunkwright_core::obj::exported_path;

use super::location::{Location, Stamp, simplified};
use super::{Image, Model, fbx, gltf, obj};

/// The best format first.
pub const MODEL_EXTENSIONS: &[&str] = &["glb", "gltf", "fbx", "obj"];
pub const TEXTURE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "webp", "tga", "bmp"];

/// Both of those.
pub const ART_EXTENSIONS: &[&str] = &["glb", "gltf", "fbx", "obj", "png", "jpg", "jpeg", "webp", "tga", "bmp"];

/// Whether the file's name ends in one of those, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// Reads a glTF, GLB, FBX or OBJ file. The error gives the cause, without the file's name.
pub fn read_file(path: &Path) -> Result<Model, String> {
    Reader::default().model(&Location::given(path))
}

/// The state of one reading.
#[derive(Default)]
pub(super) struct Reader {
    /// Every file that was looked for, as it was just before.
    pub files: Vec<(Location, Option<Stamp>)>,
    pub warnings: Vec<String>,
    /// How many files were missing or damaged, as while another program is writing them.
    pub faults: usize,
    /// Whether images are decoded at once, so that a damaged one counts among those.
    pub decodes: bool,
    /// Whether it has met something that an engine may read otherwise.
    pub is_unusual: bool,
}

impl Reader {
    pub fn model(&mut self, file: &Location) -> Result<Model, String> {
        let bytes = self.bytes(file)?;
        if bytes.is_empty() {
            return Err("the file is empty".into());
        }
        if bytes.starts_with(b"version https://git-lfs") {
            return Err("it is a Git LFS pointer, not the model itself; run `git lfs pull`".into());
        }
        self.is_unusual = !has_extension(file.path(), &[if bytes.starts_with(b"glTF") { "glb" } else { "gltf" }]);
        let found = if has_extension(file.path(), &["obj"]) {
            obj::read(&bytes, &file.folder(), self)?
        } else if has_extension(file.path(), &["fbx"]) {
            fbx::read(&bytes, file, self)?
        } else if has_extension(file.path(), MODEL_EXTENSIONS) || bytes.starts_with(b"glTF") {
            gltf::read(&bytes, &file.folder(), self)?
        } else {
            return Err("only glTF, GLB, FBX and OBJ files are read; export it as one of those".into());
        };
        let is_plain = !self.is_unusual && self.warnings.is_empty();
        found.into_model(std::mem::take(&mut self.warnings), is_plain)
    }

    pub fn image(&mut self, file: &Location) -> Result<Arc<Image>, String> {
        self.files.push((file.clone(), file.stamp()));
        let image = Image::in_file(file)
            .and_then(|image| if self.decodes { image.pixels().map(|_| image.clone()) } else { Ok(image) });
        image.inspect_err(|_| self.faults += 1)
    }

    /// An image that a model names. One that cannot be read costs a warning.
    pub fn dependent_image(&mut self, file: &Dependency) -> Option<Arc<Image>> {
        let image = self.image(&file.source);
        image.map_err(|cause| self.warn(format!("the texture {} is left out: {cause}", file.path.display()))).ok()
    }

    pub fn bytes(&mut self, file: &Location) -> Result<Cow<'static, [u8]>, String> {
        self.files.push((file.clone(), file.stamp()));
        file.read(MODEL_BYTES).map_err(|error| error.to_string()).inspect_err(|_| self.faults += 1)
    }

    pub fn warn(&mut self, warning: String) {
        if self.warnings.len() < 100 && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

/// A file that a model needs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dependency {
    /// Where a copy of the model looks for it, relative to that copy's folder.
    pub path: PathBuf,
    pub source: Location,
}

impl Dependency {
    /// The file that something in `folder` names. Exporters often write a path of the artist's own
    /// machine, so a file of that name beside the model, or in `textures` there or a level up, stands in for it.
    pub(super) fn named(reference: &str, folder: &Location) -> Self {
        let reference = reference.replace('\\', "/");
        let name = reference.rsplit('/').next().unwrap_or_default();
        let candidates = [reference.as_str(), name, &format!("textures/{name}"), &format!("../textures/{name}")]
            .map(|path| folder.join(path));
        let source = candidates.iter().find(|file| file.find().is_some()).unwrap_or(&candidates[0]).clone();
        Self { path: simplified(Path::new(&exported_path(&reference))), source }
    }

    /// This file, which `library` names, as a dependency of the model that names the library.
    pub(super) fn seen_from(self, library: &Self) -> Self {
        Self { path: simplified(&library.path.parent().unwrap_or(Path::new("")).join(self.path)), ..self }
    }
}

/// The buffers, material libraries and images that a model names, whether or not they exist and
/// whether or not the editor uses them. A texture, or a file that makes no sense, has none.
pub fn dependencies(file: &Location) -> Vec<Dependency> {
    if has_extension(file.path(), TEXTURE_EXTENSIONS) || has_extension(file.path(), super::RAW_EXTENSIONS) {
        return Vec::new();
    }
    let Ok(bytes) = file.read(MODEL_BYTES) else { return Vec::new() };
    let mut found = match file.path() {
        path if has_extension(path, &["obj"]) => obj::dependencies(&bytes, &file.folder()),
        path if has_extension(path, &["fbx"]) => fbx::dependencies(&bytes, file),
        _ => gltf::dependencies(&bytes, &file.folder()),
    };
    found.retain(|dependency| dependency.path.file_name().is_some());
    found.sort();
    found.dedup_by(|a, b| a.path == b.path);
    found
}
