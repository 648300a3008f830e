//! Copy, paste and duplicate.

use chunkwright_core::check::Element;
use chunkwright_core::math::Pose;
use chunkwright_core::project::{Chunk, Project, Shape};

use super::arrange;
use super::elements::{self, push};

const HEADER: &str = "// Copied in Chunkwright\n";

/// Copied elements, with the entry of the chunk that they come from.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip(Chunk);

impl Clip {
    pub fn copy(chunk: &Chunk, selection: &[Element]) -> Self {
        let mut copied = Chunk::default();
        copied.entry = chunk.entry.clone();
        append(&mut copied, chunk, &copyable(selection));
        Self(copied)
    }

    /// As text, for the system's clipboard, and so for another window.
    pub fn to_text(&self) -> String {
        format!("{HEADER}{}", ron::to_string(&self.0).expect("RON can hold every chunk"))
    }

    pub fn from_text(text: &str) -> Option<Self> {
        ron::from_str(text.strip_prefix(HEADER.trim_end())?).ok().map(Self)
    }

    /// Adds the elements, placed from the entry as they were from their own, and returns them.
    pub fn paste(&self, chunk: &mut Chunk, project: &Project) -> Vec<Element> {
        let mut source = self.0.clone();
        let motion = chunk.entry.pose() * source.entry.pose().inverse();
        carry(&mut source, project, motion);
        append(chunk, &source, &elements::all(&source).collect::<Vec<_>>())
    }
}

/// An exit is copied only among anchors alone, since "select all" does not mean to make a fork.
pub fn copyable(selection: &[Element]) -> Vec<Element> {
    let only_anchors = selection.iter().copied().all(elements::is_anchor);
    selection.iter().copied().filter(|&element| only_anchors || !elements::is_anchor(element)).collect()
}

/// Moves a whole chunk in its own space. What is measured along the path keeps its numbers.
pub(super) fn carry(chunk: &mut Chunk, project: &Project, motion: Pose) {
    if motion.to_affine().abs_diff_eq(glam::DAffine3::IDENTITY, 1e-9) {
        return;
    }
    let rigid = elements::all(chunk).filter(|element| !matches!(element, Element::SpawnPoint(_) | Element::Gap(_)));
    arrange::transform(chunk, project, &rigid.collect::<Vec<_>>(), motion);
    for point in chunk.spawn_points.iter_mut().filter(|point| !point.follows_path()) {
        point.at = chunkwright_core::math::tidy_vector(motion.transform_point(point.at));
    }
}

/// Adds copies where the originals are, and returns them.
pub fn duplicate(chunk: &mut Chunk, selection: &[Element]) -> Vec<Element> {
    let mut copied = Chunk::default();
    append(&mut copied, chunk, &copyable(selection));
    append(chunk, &copied, &elements::all(&copied).collect::<Vec<_>>())
}

/// Adds those elements of `source`, except its entry, with the pick-one groups that they need.
pub(super) fn append(chunk: &mut Chunk, source: &Chunk, selection: &[Element]) -> Vec<Element> {
    let mut added = Vec::new();
    for &element in selection.iter().filter(|element| elements::exists(source, **element)) {
        added.push(match element {
            Element::Exit(index) => push(&mut chunk.exits, source.exits[index].clone(), Element::Exit),
            Element::Part(index) => push(&mut chunk.parts, source.parts[index].clone(), Element::Part),
            Element::Gap(index) => push(&mut chunk.gaps, source.gaps[index].clone(), Element::Gap),
            Element::Volume(index) => push(&mut chunk.footprint, source.footprint[index].clone(), Element::Volume),
            Element::SpawnPoint(index) => {
                let point = &source.spawn_points[index];
                if let Some((group, _)) = &point.variant {
                    let mut variants = chunk.pick_one.get(group).cloned().unwrap_or_default();
                    for (variant, weight) in source.pick_one.get(group).into_iter().flat_map(|theirs| theirs.iter()) {
                        variants.insert(variant.clone(), *variants.get(variant).unwrap_or(weight));
                    }
                    chunk.pick_one.insert(group.clone(), variants);
                }
                push(&mut chunk.spawn_points, point.clone(), Element::SpawnPoint)
            }
            _ => continue,
        });
    }
    let exits = chunk.exits.len();
    for &element in &added {
        if let Element::Part(index) = element
            && let Shape::Sweep { exit, .. } = &mut chunk.parts[index].shape
            && exits > 0
            && *exit as usize >= exits
        {
            *exit = 0;
        }
    }
    added
}
