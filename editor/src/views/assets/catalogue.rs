//! Lists the files that a project uses, and those that lie beside them.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::Path;

use chunkwright_core::check::Item;
use chunkwright_core::project::{AssetPath, Part, Project, Tag};
use indexmap::IndexMap;

use crate::edit::references::chunks_showing;
use crate::models::{AssetStore, Location, MODEL_EXTENSIONS, TEXTURE_EXTENSIONS, has_extension, real_path};

/// The tag of a file that cannot be read.
pub(super) const MISSING: &str = "missing";
/// A folder such as Downloads may hold any number of files.
const MOST_IN_A_FOLDER: usize = 5_000;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Asset {
    pub path: AssetPath,
    pub is_texture: bool,
    /// The chunks and props that have it as a part, and then the chunks that spawn or nest those.
    pub users: Vec<Item>,
    /// Why it cannot be read. Only files in use are tried.
    pub fault: Option<String>,
    /// Its kind, its state, its folder's name and the tags of the chunks that use it.
    pub tags: BTreeSet<String>,
}

impl Asset {
    fn new(path: &AssetPath) -> Self {
        let file = Path::new(path.as_str());
        let is_texture = has_extension(file, TEXTURE_EXTENSIONS);
        let folder = file.parent().and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
        let tags = folder.into_iter().chain([if is_texture { "textures" } else { "models" }.into()]).collect();
        Self { path: path.clone(), is_texture, users: Vec::new(), fault: None, tags }
    }

    pub fn name(&self) -> &str {
        self.path.as_str().rsplit('/').next().unwrap_or_default()
    }

    /// Whether its name, a tag or the name of a user has each word of the query, which is in lower case.
    pub fn matches(&self, query: &str) -> bool {
        let users = self.users.iter().filter_map(user_name);
        let texts = || self.tags.iter().map(String::as_str).chain([self.name()]).chain(users.clone());
        query.split_whitespace().all(|word| texts().any(|text| text.to_lowercase().contains(word)))
    }
}

pub(super) fn user_name(user: &Item) -> Option<&str> {
    match user {
        Item::Chunk(id) => Some(id.as_str()),
        Item::Prop(id) => Some(id.as_str()),
        _ => None,
    }
}

/// Those with a fault first, then those in use, each by name.
pub(super) fn list(project: &Project, assets: &AssetStore) -> Vec<Asset> {
    let mut all: IndexMap<AssetPath, Asset> = IndexMap::new();
    let mut note = |user: Item, parts: &[Part], tags: &[Tag]| {
        for path in parts.iter().flat_map(Part::asset_paths) {
            let asset = all.entry(path.clone()).or_insert_with(|| Asset::new(path));
            if asset.users.last() != Some(&user) {
                asset.users.push(user.clone());
                asset.tags.extend(tags.iter().map(Tag::to_string));
            }
        }
    };
    project.chunks.iter().for_each(|(id, chunk)| note(Item::Chunk(id.clone()), &chunk.parts, &chunk.tags));
    project.props.iter().for_each(|(id, prop)| note(Item::Prop(id.clone()), &prop.parts, &[]));
    project.character.iter().for_each(|character| note(Item::Runner, std::slice::from_ref(&character.part), &[]));
    let mut all: Vec<Asset> = all.into_values().collect();
    for asset in &mut all {
        asset.users.extend(indirect_users(project, &asset.users));
        asset.fault =
            if asset.is_texture { assets.texture(&asset.path).err() } else { assets.model(&asset.path).err() };
        asset.tags.extend(asset.fault.as_ref().map(|_| MISSING.into()));
    }
    all.extend(unused_models(&all, assets));
    all.sort_by_cached_key(|asset| (asset.fault.is_none(), asset.users.is_empty(), asset.name().to_lowercase()));
    all
}

fn indirect_users(project: &Project, users: &[Item]) -> Vec<Item> {
    let props = users.iter().filter_map(|user| if let Item::Prop(id) = user { Some(id) } else { None });
    let chunks = users.iter().filter_map(|user| if let Item::Chunk(id) = user { Some(id) } else { None });
    let mut found = Vec::from_iter(chunks_showing(project, &props.collect(), &chunks.collect()));
    found.sort_by_key(|id| project.chunks.position(*id));
    found.into_iter().cloned().map(Item::Chunk).collect()
}

fn unused_models(used: &[Asset], assets: &AssetStore) -> Vec<Asset> {
    let on_disk = used.iter().filter_map(|asset| match assets.locate(&asset.path).find() {
        Some(Location::Disk(file)) => Some(real_path(&file)),
        _ => None,
    });
    let files: HashSet<_> = on_disk.collect();
    let folders: BTreeSet<&Path> = files.iter().filter_map(|file| file.parent()).chain(assets.folder()).collect();
    let entries = folders.iter().flat_map(fs::read_dir).flat_map(|folder| folder.flatten().take(MOST_IN_A_FOLDER));
    let is_unused = |file: &Path| has_extension(file, MODEL_EXTENSIONS) && !files.contains(file);
    let unused = entries.map(|entry| entry.path()).filter(|file| is_unused(file)).map(|file| {
        let mut asset = Asset::new(&assets.path_for(&file));
        asset.tags.insert("unused".into());
        asset
    });
    unused.filter(|asset| !asset.name().starts_with('.')).collect()
}
