//! Keeps the figure of each chunk, prop and model until something that it was made from changes.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use chunkwright_core::project::{AssetPath, Chunk, ChunkId, Part, Project, Prop, PropId, Shape};

use chunkwright_core::registry::{ChunkIndex, Registry};
use chunkwright_core::track::LiveChunk;

use super::Figure;
use crate::models::{AssetStore, Image, Model, Up};

/// The draft and the preview's last good state may both be on screen.
const VERSIONS: usize = 2;
/// So many subjects stay that are no longer on screen.
const IDLE: usize = 64;
/// As many, once a project has proved to have more than that, so that few of them would be met again.
const IDLE_OF_MANY: usize = 12;
const MOST_PITS: usize = 1_000;

/// Something that has a figure.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Chunk(ChunkId),
    Prop(PropId),
    /// A model file with that axis up, or a picture as a sprite.
    File(AssetPath, Up),
    Character,
}

/// A figure's `Arc` stays the same while it is up to date. What the project lacks has an empty one.
#[derive(Default)]
pub struct Figures(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    /// Each with the frame in which it was last asked for.
    versions: HashMap<Subject, (u64, Vec<Version>)>,
    frame: u64,
    has_overflowed: bool,
    /// The pits of that project's placings.
    pits: (Weak<Project>, HashMap<PitsKey, Arc<Figure>>),
}

/// A chunk, and the bits of each gap's ends with its lanes.
type PitsKey = (ChunkIndex, Vec<([u64; 2], Vec<u32>)>);

struct Version {
    figure: Arc<Figure>,
    /// The subject, what it nests and the files that they use.
    sources: Vec<Source>,
}

/// Weak, so that it keeps nothing alive but its address, which nothing else can then get.
enum Source {
    Nothing,
    Chunk(ChunkId, Weak<Chunk>),
    Prop(PropId, Weak<Prop>),
    Character(Option<Box<Part>>),
    Model(AssetPath, Weak<Model>),
    Texture(AssetPath, Weak<Image>),
}

impl Figures {
    pub fn chunk(&self, project: &Project, assets: &AssetStore, id: &ChunkId) -> Arc<Figure> {
        self.get(project, assets, Subject::Chunk(id.clone()))
    }

    pub fn prop(&self, project: &Project, assets: &AssetStore, id: &PropId) -> Arc<Figure> {
        self.get(project, assets, Subject::Prop(id.clone()))
    }

    pub fn model(&self, assets: &AssetStore, path: &AssetPath) -> Arc<Figure> {
        self.get(&Project::default(), assets, Subject::File(path.clone(), Up::Y))
    }

    /// The dark patches for a placing's gaps that its chunk was not built with, if it may have any.
    pub fn pits(&self, registry: &Registry, assets: &AssetStore, live: LiveChunk) -> Option<Arc<Figure>> {
        let gaps = Some(live.gaps(0)).filter(|gaps| !gaps.is_empty() && *gaps != registry.chunk(live.chunk()).gaps)?;
        let gaps = gaps.iter().map(|gap| ([gap.from, gap.to].map(f64::to_bits), gap.lanes.clone())).collect();
        let (project, pits) = &mut self.0.lock().unwrap_or_else(PoisonError::into_inner).pits;
        if pits.len() > MOST_PITS || !project.ptr_eq(&weak(Some(registry.project()))) {
            (*project, *pits) = (weak(Some(registry.project())), HashMap::new());
        }
        Some(
            pits.entry((live.chunk(), gaps))
                .or_insert_with(|| Arc::new(Figure::of_parts(assets, &live.pits())))
                .clone(),
        )
    }

    /// Lets go of those that have not been asked for the longest, so that a long run does not gather them all.
    pub fn next_frame(&mut self) {
        let Kept { versions, frame, has_overflowed, .. } = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut idle: Vec<u64> = versions.values().map(|(asked, _)| *asked).filter(|asked| asked < frame).collect();
        *has_overflowed |= idle.len() > IDLE;
        if let Some(surplus) = idle.len().checked_sub(1 + if *has_overflowed { IDLE_OF_MANY } else { IDLE }) {
            let newest_to_go = *idle.select_nth_unstable(surplus).1;
            versions.retain(|_, (asked, _)| *asked > newest_to_go);
        }
        *frame += 1;
    }

    pub fn get(&self, project: &Project, assets: &AssetStore, subject: Subject) -> Arc<Figure> {
        let kept = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (asked, versions) = kept.versions.entry(subject.clone()).or_default();
        *asked = kept.frame;
        match versions.iter().position(|version| version.sources.iter().all(|source| source.holds(project, assets))) {
            Some(position) => versions[..=position].rotate_right(1),
            None => {
                versions.truncate(VERSIONS - 1);
                versions.insert(0, Version::new(project, assets, subject));
            }
        }
        versions[0].figure.clone()
    }
}

impl Version {
    fn new(project: &Project, assets: &AssetStore, subject: Subject) -> Self {
        let file;
        let (figure, source, parts): (Option<Figure>, Source, Option<&[Part]>) = match subject {
            Subject::Chunk(id) => {
                let chunk = project.chunks.get(&id);
                let figure = chunk.map(|chunk| Figure::of_chunk(project, assets, chunk));
                (figure, Source::Chunk(id, weak(chunk)), chunk.map(|chunk| &chunk.parts[..]))
            }
            Subject::Prop(id) => {
                let prop = project.props.get(&id);
                let figure = prop.map(|prop| Figure::of_prop(project, assets, prop));
                (figure, Source::Prop(id, weak(prop)), prop.map(|prop| &prop.parts[..]))
            }
            Subject::File(path, up) => {
                file = [assets.part_for(&path, up)];
                (Some(Figure::of_part(assets, &file[0])), Source::Nothing, Some(&file))
            }
            Subject::Character => {
                let part = project.character.as_ref().map(|character| &character.part);
                (
                    part.map(|part| Figure::of_part(assets, part)),
                    Source::Character(part.cloned().map(Box::new)),
                    part.map(std::slice::from_ref),
                )
            }
        };
        let mut sources = vec![source];
        let (mut nested, mut files, mut open) = (HashSet::new(), HashSet::new(), Vec::from_iter(parts));
        while let Some(parts) = open.pop() {
            for part in parts {
                match &part.shape {
                    Shape::Chunk { id } if nested.insert(id) => {
                        sources.push(Source::Chunk(id.clone(), weak(project.chunks.get(id))));
                        open.extend(project.chunks.get(id).map(|chunk| &chunk.parts[..]));
                    }
                    Shape::Model { path } if files.insert(path) => sources.push(Source::model(assets, path)),
                    _ => {}
                }
                for path in part.texture.iter().chain(part.material.maps()).filter(|path| files.insert(path)) {
                    sources.push(Source::Texture(path.clone(), weak(assets.texture(path).ok().as_ref())));
                }
            }
        }
        Self { figure: Arc::new(figure.unwrap_or_default()), sources }
    }
}

impl Source {
    fn model(assets: &AssetStore, path: &AssetPath) -> Self {
        Self::Model(path.clone(), weak(assets.model(path).ok().as_ref()))
    }

    fn holds(&self, project: &Project, assets: &AssetStore) -> bool {
        match self {
            Self::Nothing => true,
            Self::Character(was) => was.as_deref() == project.character.as_ref().map(|character| &character.part),
            Self::Chunk(id, was) => was.ptr_eq(&weak(project.chunks.get(id))),
            Self::Prop(id, was) => was.ptr_eq(&weak(project.props.get(id))),
            Self::Model(path, was) => was.ptr_eq(&weak(assets.model(path).ok().as_ref())),
            Self::Texture(path, was) => was.ptr_eq(&weak(assets.texture(path).ok().as_ref())),
        }
    }
}

fn weak<T>(shared: Option<&Arc<T>>) -> Weak<T> {
    shared.map(Arc::downgrade).unwrap_or_default()
}
