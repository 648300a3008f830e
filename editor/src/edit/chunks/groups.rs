//! Turning a selection into a chunk that others can place, and taking a placed one apart again.

use std::collections::HashSet;
use std::sync::Arc;

use chunkwright_core::check::Element;
use chunkwright_core::math::{Bounds, tidy_vector};
use chunkwright_core::project::{Anchor, Chunk, ChunkId, GroupId, Part, Project, Shape};
use glam::{DAffine3, DVec3};

use super::elements::{self, push};
use super::paths::shift;
use super::{Paths, Prefab, assemblies, clip, picks};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum UnpackError {
    #[error("There is no chunk “{0}” to unpack. Choose another chunk for the part, or delete it.")]
    Missing(ChunkId),
    #[error("“{0}” is scaled unevenly, which skews the turned parts in it. Give it one scale on all axes first.")]
    Skewed(ChunkId),
}

/// The chunks that can be placed in `within` without nesting it in itself.
pub fn placeable(project: &Project, within: &Prefab) -> Vec<ChunkId> {
    let mut holders: HashSet<&ChunkId> = within.chunk_id().into_iter().collect();
    loop {
        let holds = |part: &Part| matches!(&part.shape, Shape::Chunk { id } if holders.contains(id));
        let found = project.chunks.iter().filter(|(id, chunk)| !holders.contains(id) && chunk.parts.iter().any(holds));
        let found: Vec<&ChunkId> = found.map(|(id, _)| id).collect();
        if found.is_empty() {
            return project.chunks.keys().filter(|id| !holders.contains(id)).cloned().collect();
        }
        holders.extend(found);
    }
}

/// Moves the selected parts and spawn points into a new chunk, and places that where they were.
///
/// A pick-one group goes whole. The new chunk gets copies of the anchors if one is selected, or if a swept part
/// needs them, and else the free anchors of rooms that are joined. Returns its name and the part that places it.
pub fn group(project: &mut Project, prefab: &Prefab, selection: &[Element]) -> Option<(ChunkId, Element)> {
    let source = prefab.contents(project)?;
    let mut moved = picks::whole_groups(&source, selection);
    moved.retain(|element| matches!(element, Element::Part(_) | Element::SpawnPoint(_)));
    let paths = Paths::new(&source, project);
    let extent = Bounds::around(moved.iter().filter_map(|&element| Some(paths.pose(&source, element)?.position)))?;

    let mut inner = Chunk::default();
    clip::append(&mut inner, &source, &moved);
    let has_path = inner.parts.iter().any(elements::is_swept) || selection.iter().copied().any(elements::is_anchor);
    if has_path {
        (inner.entry, inner.exits) = (source.entry.clone(), source.exits.clone());
    } else {
        let middle = Anchor::new(shift(extent.centre().with_y(source.entry.at.y)));
        (inner.entry, inner.exits) = assemblies::free_anchors(project, &inner).unwrap_or((middle, Vec::new()));
        inner.spawn_points.iter_mut().for_each(|point| paths.set_on_path(point, false));
    }
    inner.follows_parts = assemblies::is_chain(project, &inner);
    let origin = inner.entry.at;
    clip::carry(&mut inner, project, shift(-origin));

    let id: ChunkId = project.chunks.free_name("group");
    project.chunks.insert(id.clone(), Arc::new(inner));
    let mut placed = Part::new(Shape::Chunk { id: id.clone() });
    placed.at = origin;
    prefab.edit(project, |chunk| {
        elements::delete(chunk, &moved);
        (id, push(&mut chunk.parts, placed, Element::Part))
    })
}

/// Replaces each selected placed chunk by copies of what it holds, and returns those.
///
/// Swept parts need their own path, so unless that is also the outer chunk's they stay together,
/// in a new chunk. After an error nothing has changed.
pub fn unpack(project: &mut Project, prefab: &Prefab, selection: &[Element]) -> Result<Vec<Element>, UnpackError> {
    let Some(outer) = prefab.contents(project) else { return Ok(Vec::new()) };
    let mut edited = project.clone();
    let (mut unpacked, mut contents) = (Vec::new(), Vec::new());
    for &element in selection {
        if let Some(placed @ Part { shape: Shape::Chunk { id }, .. }) = elements::part(&outer, element) {
            contents.push(contents_in_place(&mut edited, &outer, placed, id)?);
            unpacked.push(element);
        }
    }
    let added = prefab.edit(&mut edited, |chunk| {
        elements::delete(chunk, &unpacked);
        contents.into_iter().flat_map(|inner| absorb(chunk, inner)).collect()
    });
    *project = edited;
    Ok(added.unwrap_or_default())
}

/// Adds parts and points, whose pick-one groups stay apart from those that the chunk has.
fn absorb(chunk: &mut Chunk, mut inner: Chunk) -> Vec<Element> {
    let mut taken: chunkwright_core::project::Table<GroupId, ()> =
        chunk.pick_one.keys().chain(inner.pick_one.keys()).map(|name| (name.clone(), ())).collect();
    for old in inner.pick_one.keys().filter(|name| chunk.pick_one.contains(*name)).cloned().collect::<Vec<_>>() {
        let new: GroupId = taken.free_name(old.as_str());
        crate::edit::references::rename_group(&mut inner, &old, new.as_str()).ok();
        taken.insert(new, ());
    }
    clip::append(chunk, &inner, &elements::all(&inner).collect::<Vec<_>>())
}

/// The parts and points of a placed chunk, in the space of the chunk around it.
fn contents_in_place(project: &mut Project, outer: &Chunk, placed: &Part, id: &ChunkId) -> Result<Chunk, UnpackError> {
    let nested = project.chunks.get(id).cloned().ok_or_else(|| UnpackError::Missing(id.clone()))?;
    let outer_from_nested = placed.transform();
    let coincide = |(own, theirs): (&Anchor, &Anchor)| {
        own.pose().to_affine().abs_diff_eq(outer_from_nested * theirs.pose().to_affine(), 1e-4)
    };
    let shares_path = !nested.exits.is_empty()
        && nested.exits.len() <= outer.exits.len()
        && outer.exits.iter().zip(&nested.exits).chain([(&outer.entry, &nested.entry)]).all(coincide);

    let (mut contents, mut stranded) = (Chunk::default(), Chunk::default());
    for original in &nested.parts {
        if elements::is_swept(original) && !shares_path {
            stranded.parts.push(original.clone());
            continue;
        }
        let mut part = original.clone();
        if !elements::is_swept(&part) {
            set_transform(&mut part, outer_from_nested * original.transform())
                .ok_or(UnpackError::Skewed(id.clone()))?;
        }
        if part.texture.is_none() && placed.texture.is_some() {
            (part.texture, part.texture_size) = (placed.texture.clone(), placed.texture_size);
        }
        part.material = part.material.within(&placed.material);
        (part.color, part.lit, part.solid) =
            (part.color.tinted(placed.color), part.lit && placed.lit, part.solid && placed.solid);
        contents.parts.push(part);
    }
    if !stranded.parts.is_empty() {
        (stranded.entry, stranded.exits) = (nested.entry.clone(), nested.exits.clone());
        let same = project.chunks.iter().find(|(_, chunk)| ***chunk == stranded).map(|(id, _)| id.clone());
        let id = same.unwrap_or_else(|| project.chunks.free_name(&format!("{id}-swept")));
        project.chunks.insert(id.clone(), Arc::new(stranded));
        let mut part = placed.clone();
        part.shape = Shape::Chunk { id };
        contents.parts.push(part);
    }
    let paths = Paths::new(&nested, project);
    (contents.spawn_points, contents.pick_one) = (nested.spawn_points.clone(), nested.pick_one.clone());
    for point in contents.spawn_points.iter_mut().filter(|point| !(point.follows_path() && shares_path)) {
        paths.set_on_path(point, false);
        point.at = tidy_vector(outer_from_nested.transform_point3(point.at));
    }
    Ok(contents)
}

/// `None` where a position, angles and a scale cannot express it.
fn set_transform(part: &mut Part, transform: DAffine3) -> Option<()> {
    let axes = transform.matrix3;
    let mirror = DVec3::new(axes.determinant().signum(), 1.0, 1.0);
    let scale = DVec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length()) * mirror;
    part.set_rotation(glam::DQuat::from_mat3(&(axes * glam::DMat3::from_diagonal(scale.recip()))).normalize());
    (part.at, part.scale) = (tidy_vector(transform.translation), tidy_vector(scale));
    part.transform().abs_diff_eq(transform, 1e-4 * scale.abs().max_element().max(1.0)).then_some(())
}
