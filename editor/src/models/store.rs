//! The models and textures of one project, read once and read again when their files change.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use chunkwright_core::check::Assets;
use chunkwright_core::limits::MODEL_BYTES;
use chunkwright_core::mesh::Mesh;
use chunkwright_core::project::{self, AssetPath, HeightSamples, Part, Shape};

use super::location::{Location, Stamp, real_path, relative_path};
use super::reader::Reader;
use super::{Image, Material, Model, TEXTURE_EXTENSIONS, Texture, Up, Wrap, has_extension, placeholder};

/// Some programs save by deleting the file first, so it counts as gone only after so many polls.
const POLLS_UNTIL_GONE: u32 = 6;
/// A file that makes no sense may be half written, so it counts as broken only after so many.
const POLLS_UNTIL_BROKEN: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Polled {
    Unchanged,
    /// A later poll will reload something.
    Changing,
    Reloaded,
}

/// A handle to a cache: clones share it, also between threads.
#[derive(Clone)]
pub struct AssetStore(Arc<Shared>);

struct Shared {
    folder: Location,
    models: Cache<Model>,
    textures: Cache<Image>,
    heightmaps: Cache<HeightSamples>,
    revision: AtomicU64,
}

fn next_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

impl AssetStore {
    /// The store of a project that is saved in that folder.
    pub fn in_folder(folder: &Path) -> Self {
        Self::new(Location::Disk(real_path(folder)))
    }

    fn new(folder: Location) -> Self {
        Self(Arc::new(Shared {
            folder,
            models: Cache::new(Reader::model),
            textures: Cache::new(Reader::image),
            heightmaps: Cache::new(Reader::heightmap),
            revision: next_revision().into(),
        }))
    }

    /// The model, or the reason why it cannot be read. The `Arc` is the same until it reloads.
    pub fn model(&self, path: &AssetPath) -> Result<Arc<Model>, String> {
        self.0.models.get(path, &self.0.folder)
    }

    pub fn model_or_placeholder(&self, path: &AssetPath) -> Arc<Model> {
        self.model(path).unwrap_or_else(|_| placeholder())
    }

    /// Only its header has been read.
    pub fn texture(&self, path: &AssetPath) -> Result<Arc<Image>, String> {
        self.0.textures.get(path, &self.0.folder)
    }

    /// A part that shows a model with that axis up, or a picture as a sprite of 100 pixels to the metre.
    pub fn part_for(&self, path: &AssetPath, up: Up) -> Part {
        if !has_extension(Path::new(path.as_str()), TEXTURE_EXTENSIONS) {
            let mut part = Part::new(Shape::Model { path: path.clone() });
            part.pitch = if up == Up::Z { 90.0 } else { 0.0 };
            return part;
        }
        let pixels = glam::UVec2::from(self.texture(path).map_or([100; 2], |image| image.size));
        let mut part = Part::new(Shape::Sprite { size: pixels.as_dvec2() / 100.0 });
        (part.texture, part.lit, part.solid) = (Some(path.clone()), false, false);
        part.material.crisp = self.is_pixel_art(path);
        part
    }

    /// Whether an image is so small that blending its pixels would blur it.
    pub fn is_pixel_art(&self, path: &AssetPath) -> bool {
        self.texture(path).is_ok_and(|image| image.size[0].min(image.size[1]) <= 64)
    }

    /// Those of a part's model.
    pub fn clip_names(&self, part: &Part) -> Vec<String> {
        let model = if let Shape::Model { path } = &part.shape { self.model(path).ok() } else { None };
        model.iter().flat_map(|model| &model.hierarchy.clips).map(|clip| clip.name.clone()).collect()
    }

    /// Gives a material the texture and the settings of a part or of the terrain. Returns whether it got the texture.
    pub fn dress(
        &self,
        material: &mut Material,
        texture: Option<&AssetPath>,
        settings: &project::Material,
        wrap: Wrap,
    ) -> bool {
        let read = |path: Option<&AssetPath>| {
            Some(Texture { smooth: !settings.crisp, ..Texture::new(self.texture(path?).ok()?, wrap) })
        };
        if *settings != project::Material::default() {
            let shading = Arc::make_mut(&mut material.shading);
            let [metallic, roughness] = settings.metallic_roughness();
            for (own, given) in [
                (&mut shading.metallic, metallic),
                (&mut shading.roughness, roughness),
                (&mut shading.glass, settings.glass),
            ] {
                *own = given.filter(|given| (0.0..=1.0).contains(given)).map_or(*own, |given| given as f32);
            }
            shading.emission =
                settings.emission().map_or(shading.emission, |glow| glam::Vec3::from_slice(&glow.to_linear()));
            let given = [&settings.normal_map, &settings.metal_map, &settings.occlusion_map, &settings.glow_map];
            for (own, given) in shading.maps.iter_mut().zip(given) {
                *own = read(given.as_ref()).map(Into::into).or(own.take());
            }
            material.texture.iter_mut().for_each(|own| own.smooth &= !settings.crisp);
        }
        read(texture).map(|texture| material.texture = Some(texture)).is_some()
    }

    /// Changes whenever something reloads, and is never the same for two stores.
    pub fn revision(&self) -> u64 {
        self.0.revision.load(Ordering::Acquire)
    }

    /// The project's folder, once it has one.
    pub fn folder(&self) -> Option<&Path> {
        if let Location::Disk(folder) = &self.0.folder { Some(folder) } else { None }
    }

    /// Where a path in the project leads.
    pub fn locate(&self, path: &AssetPath) -> Location {
        self.0.folder.join(path.as_str())
    }

    /// How the project names a file on disk.
    pub fn path_for(&self, file: &Path) -> AssetPath {
        relative_path(file, self.folder())
    }

    /// How many models and textures have been asked for.
    pub fn count(&self) -> usize {
        self.0.models.slots().len() + self.0.textures.slots().len() + self.0.heightmaps.slots().len()
    }

    /// Every file that was looked for, found or not.
    pub fn files(&self) -> Vec<Location> {
        let all = self.0.models.files().into_iter().chain(self.0.textures.files()).chain(self.0.heightmaps.files());
        all.flat_map(|(_, files)| files).map(|(file, _)| file).collect()
    }

    /// Reloads what has changed and then stood still since the poll before. Polls are about 0.3 s apart.
    pub fn poll(&self) -> Polled {
        let polled = self
            .0
            .models
            .poll(&self.0.folder)
            .max(self.0.textures.poll(&self.0.folder))
            .max(self.0.heightmaps.poll(&self.0.folder));
        if polled == Polled::Reloaded {
            self.0.revision.store(next_revision(), Ordering::Release);
        }
        polled
    }
}

/// The store of a built-in preset that has not been saved yet.
impl Default for AssetStore {
    fn default() -> Self {
        Self::new(Location::presets())
    }
}

impl fmt::Debug for AssetStore {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("AssetStore").field(&self.0.folder).finish()
    }
}

impl Assets for AssetStore {
    fn model(&self, path: &AssetPath) -> Result<Arc<Mesh>, String> {
        self.model(path).map(|model| model.geometry.clone())
    }

    fn heightmap(&self, path: &AssetPath) -> Result<HeightSamples, String> {
        self.0.heightmaps.get(path, &self.0.folder).map(Arc::unwrap_or_clone)
    }

    fn is_too_large(&self, path: &AssetPath) -> bool {
        self.locate(path).is_larger_than(MODEL_BYTES)
    }

    fn texture(&self, path: &AssetPath) -> Result<(), String> {
        self.texture(path)?.fault().cloned().map_or(Ok(()), Err)
    }
}

type Read<T> = Box<dyn Fn(&mut Reader, &Location) -> Result<Arc<T>, String> + Send + Sync>;

type Stamps = Vec<(Location, Option<Stamp>)>;

struct Cache<T> {
    read: Read<T>,
    slots: Mutex<HashMap<AssetPath, Slot<T>>>,
}

struct Slot<T> {
    value: Result<Arc<T>, String>,
    files: Stamps,
    /// How many of the files were missing or damaged.
    faults: usize,
    /// How the changed files looked at the last poll, and for how many polls they have.
    change: Option<(Vec<Option<Stamp>>, u32)>,
}

impl<T: 'static> Cache<T> {
    fn new<R: Into<Arc<T>> + 'static>(read: fn(&mut Reader, &Location) -> Result<R, String>) -> Self {
        Self { read: Box::new(move |reader, file| read(reader, file).map(Into::into)), slots: Mutex::default() }
    }

    fn slots(&self) -> MutexGuard<'_, HashMap<AssetPath, Slot<T>>> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self, path: &AssetPath, folder: &Location) -> Result<Arc<T>, String> {
        if let Some(slot) = self.slots().get(path) {
            return slot.value.clone();
        }
        let slot = self.load(path, folder, Reader::default());
        self.slots().entry(path.clone()).or_insert(slot).value.clone()
    }

    fn files(&self) -> Vec<(AssetPath, Stamps)> {
        self.slots().iter().map(|(path, slot)| (path.clone(), slot.files.clone())).collect()
    }

    fn poll(&self, folder: &Location) -> Polled {
        let mut polled = Polled::Unchanged;
        for (path, files) in self.files() {
            let now: Vec<_> = files.iter().map(|(file, _)| file.stamp()).collect();
            let vanished = files.iter().zip(&now).any(|((_, before), now)| before.is_some() && now.is_none());
            let Some(polls_still) = self.slots().get_mut(&path).and_then(|slot| slot.polls_still(now)) else {
                continue;
            };
            let is_final = polls_still >= if vanished { POLLS_UNTIL_GONE } else { POLLS_UNTIL_BROKEN };
            let is_reloaded = (is_final || polls_still == 1) && self.reload(&path, folder, is_final);
            polled = polled.max(if is_reloaded { Polled::Reloaded } else { Polled::Changing });
        }
        polled
    }

    /// Unless the change is final, the last good value stays in place of a worse one.
    fn reload(&self, path: &AssetPath, folder: &Location, is_final: bool) -> bool {
        let new = self.load(path, folder, Reader { decodes: true, ..Reader::default() });
        let mut slots = self.slots();
        let Some(slot) = slots.get_mut(path) else { return false };
        let is_worse = slot.value.is_ok() && (new.value.is_err() || new.faults > slot.faults);
        if is_final || !is_worse {
            *slot = new;
        }
        is_final || !is_worse
    }

    fn load(&self, path: &AssetPath, folder: &Location, mut reader: Reader) -> Slot<T> {
        let value = (self.read)(&mut reader, &folder.join(path.as_str()));
        Slot { value, files: reader.files, faults: reader.faults, change: None }
    }
}

impl<T> Slot<T> {
    /// For how many polls the files have looked like this, if that is not how they were read.
    fn polls_still(&mut self, now: Vec<Option<Stamp>>) -> Option<u32> {
        self.change = match self.change.take() {
            _ if self.files.iter().map(|(_, stamp)| stamp).eq(&now) => None,
            Some((before, polls)) if before == now => Some((now, polls + 1)),
            _ => Some((now, 0)),
        };
        self.change.as_ref().map(|(_, polls)| *polls)
    }
}
