//! The anchors, parts, spawn points, gaps and footprint volumes of a chunk, as one kind of thing.

use std::collections::HashSet;

use chunkwright_core::check::Element;
use chunkwright_core::project::{Anchor, AssetPath, Chunk, Part, Profile, Shape, SpawnPoint};

/// Every element, anchors first.
pub fn all(chunk: &Chunk) -> impl Iterator<Item = Element> + use<> {
    std::iter::once(Element::Entry)
        .chain((0..chunk.exits.len()).map(Element::Exit))
        .chain((0..chunk.parts.len()).map(Element::Part))
        .chain((0..chunk.spawn_points.len()).map(Element::SpawnPoint))
        .chain((0..chunk.gaps.len()).map(Element::Gap))
        .chain((0..chunk.footprint.len()).map(Element::Volume))
}

pub fn exists(chunk: &Chunk, element: Element) -> bool {
    follow(chunk, chunk, element).is_some()
}

/// Its position in its list.
pub fn position(element: Element) -> Option<usize> {
    match element {
        Element::Exit(index)
        | Element::Part(index)
        | Element::SpawnPoint(index)
        | Element::Gap(index)
        | Element::Volume(index) => Some(index),
        _ => None,
    }
}

pub fn is_anchor(element: Element) -> bool {
    matches!(element, Element::Entry | Element::Exit(_))
}

pub fn anchor(chunk: &Chunk, element: Element) -> Option<&Anchor> {
    match element {
        Element::Entry => Some(&chunk.entry),
        Element::Exit(index) => chunk.exits.get(index),
        _ => None,
    }
}

pub fn anchor_mut(chunk: &mut Chunk, element: Element) -> Option<&mut Anchor> {
    match element {
        Element::Entry => Some(&mut chunk.entry),
        Element::Exit(index) => chunk.exits.get_mut(index),
        _ => None,
    }
}

pub fn part(chunk: &Chunk, element: Element) -> Option<&Part> {
    if let Element::Part(index) = element { chunk.parts.get(index) } else { None }
}

pub fn point(chunk: &Chunk, element: Element) -> Option<&SpawnPoint> {
    if let Element::SpawnPoint(index) = element { chunk.spawn_points.get(index) } else { None }
}

pub fn is_swept(part: &Part) -> bool {
    matches!(part.shape, Shape::Sweep { .. })
}

/// Gives a shape of the same sort the change that was made to another.
pub fn reshape(target: &mut Shape, before: &Shape, after: &Shape) {
    match (before, after, target) {
        // The branches of a fork share a cross-section, but each keeps its exit.
        (Shape::Sweep { profile: old, .. }, Shape::Sweep { profile: new, .. }, Shape::Sweep { profile, .. })
            if old != new =>
        {
            profile.clone_from(new);
        }
        (_, _, target) if before != after && std::mem::discriminant(target) == std::mem::discriminant(after) => {
            target.clone_from(after)
        }
        _ => {}
    }
}

/// Adds an item to its list, and returns it as an element.
pub fn push<T>(list: &mut Vec<T>, item: T, element: fn(usize) -> Element) -> Element {
    list.push(item);
    element(list.len() - 1)
}

/// The items of one list that are among the selection.
pub fn chosen<'a, T>(list: &'a mut [T], element: fn(usize) -> Element, selection: &[Element]) -> Vec<&'a mut T> {
    let selection: HashSet<&Element> = selection.iter().collect();
    list.iter_mut()
        .enumerate()
        .filter(|(index, _)| selection.contains(&element(*index)))
        .map(|(_, item)| item)
        .collect()
}

/// What the outliner calls it.
pub fn label(chunk: &Chunk, element: Element) -> String {
    match element {
        Element::Entry => "Entry".to_owned(),
        Element::Exit(_) if chunk.exits.len() == 1 => "Exit".to_owned(),
        Element::Exit(index) => format!("Exit {index}"),
        Element::Part(index) => chunk.parts.get(index).map(part_label).unwrap_or_default(),
        Element::SpawnPoint(index) => chunk.spawn_points.get(index).map(point_label).unwrap_or_default(),
        Element::Gap(index) => format!("Gap {index}"),
        Element::Volume(index) => format!("Volume {index}"),
        _ => element.to_string(),
    }
}

pub fn file_name(path: &AssetPath) -> &str {
    path.as_str().rsplit('/').next().unwrap_or_default()
}

fn part_label(part: &Part) -> String {
    let label = match &part.shape {
        _ if !part.name.is_empty() => &part.name,
        Shape::Box { .. } => "Box",
        Shape::Ramp { .. } => "Ramp",
        Shape::Cylinder { .. } => "Cylinder",
        Shape::Sphere { .. } => "Sphere",
        Shape::Sprite { .. } => part.texture.as_ref().map_or("Sprite", file_name),
        Shape::Model { path } => file_name(path),
        Shape::Chunk { id } => id.as_str(),
        Shape::Sweep { profile: Profile::Road { .. }, .. } => "Swept road",
        Shape::Sweep { profile: Profile::HalfPipe { .. }, .. } => "Swept half-pipe",
        Shape::Sweep { profile: Profile::Tunnel { .. }, .. } => "Swept tunnel",
        Shape::Sweep { .. } => "Swept outline",
        _ => "Part",
    };
    label.to_owned()
}

fn point_label(point: &SpawnPoint) -> String {
    let what = match point.props.as_slice() {
        [] => point.kind.to_string(),
        [only] => only.to_string(),
        [first, rest @ ..] => format!("{first} +{}", rest.len()),
    };
    match &point.variant {
        Some((group, variant)) => format!("{what} · {group}/{variant}"),
        None => what,
    }
}

/// Removes the elements, except the entry, which every chunk has.
///
/// A part swept to a removed exit goes too, unless no exit is left: then it waits for the next.
/// So does a pick-one group that loses its last point.
pub fn delete(chunk: &mut Chunk, doomed: &[Element]) {
    fn remove<T>(list: &mut Vec<T>, element: fn(usize) -> Element, doomed: &HashSet<Element>) {
        let mut indices = 0..;
        list.retain(|_| indices.next().is_some_and(|index| !doomed.contains(&element(index))));
    }
    let doomed = doomed.iter().copied().collect();
    let has_points = |points: &[SpawnPoint], group: &_| {
        points.iter().any(|point| point.variant.as_ref().is_some_and(|(within, _)| within == group))
    };
    let points_before = chunk.spawn_points.clone();
    remove(&mut chunk.exits, Element::Exit, &doomed);
    remove(&mut chunk.parts, Element::Part, &doomed);
    remove(&mut chunk.spawn_points, Element::SpawnPoint, &doomed);
    remove(&mut chunk.gaps, Element::Gap, &doomed);
    remove(&mut chunk.footprint, Element::Volume, &doomed);
    chunk.pick_one.retain(|group, _| has_points(&chunk.spawn_points, group) || !has_points(&points_before, group));
    chunk.parts.retain_mut(|part| {
        let Shape::Sweep { exit, .. } = &mut part.shape else { return true };
        let stays = !doomed.contains(&Element::Exit(*exit as usize)) || chunk.exits.is_empty() && *exit == 0;
        *exit -=
            doomed.iter().filter(|gone| matches!(gone, Element::Exit(index) if *index < *exit as usize)).count() as u32;
        stays
    });
}

/// What became of an element in an edit, so that selecting, hiding and locking outlast undo.
///
/// An edit changes items or adds and removes them. In the second case an item is found by its value.
pub fn follow(before: &Chunk, after: &Chunk, element: Element) -> Option<Element> {
    fn index<T: PartialEq>(before: &[T], after: &[T], index: usize) -> Option<usize> {
        let item = before.get(index)?;
        if before.len() == after.len() || after.get(index) == Some(item) {
            return Some(index);
        }
        let twins_before = before[..index].iter().filter(|other| *other == item).count();
        after.iter().enumerate().filter(|(_, other)| *other == item).nth(twins_before).map(|(index, _)| index)
    }
    match element {
        Element::Exit(old) => index(&before.exits, &after.exits, old).map(Element::Exit),
        Element::Part(old) => index(&before.parts, &after.parts, old).map(Element::Part),
        Element::SpawnPoint(old) => index(&before.spawn_points, &after.spawn_points, old).map(Element::SpawnPoint),
        Element::Gap(old) => index(&before.gaps, &after.gaps, old).map(Element::Gap),
        Element::Volume(old) => index(&before.footprint, &after.footprint, old).map(Element::Volume),
        _ => Some(element),
    }
}
