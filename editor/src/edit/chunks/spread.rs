//! Gives several elements the change that was made to one, and leaves their other differences alone.

use chunkwright_core::check::Element;
use chunkwright_core::project::{Anchor, Chunk, Gap, Part, Project, Shape, SpawnPoint, Volume};

use super::{Paths, elements};

/// Copies to `$target` the fields in which `$after` differs from `$before`.
macro_rules! spread {
    ($before:ident => $after:ident, $target:expr; $($($field:ident).+),+) => {$(
        if $before.$($field).+ != $after.$($field).+ {
            $target.$($field).+.clone_from(&$after.$($field).+);
        }
    )+};
}

pub fn part(chunk: &mut Chunk, chosen: &[Element], before: &Part, after: &Part) {
    for target in elements::chosen(&mut chunk.parts, Element::Part, chosen) {
        spread!(before => after, target; name, at.x, at.y, at.z, yaw, pitch, roll, scale.x, scale.y, scale.z);
        spread!(before => after, target; color, texture, texture_size, lit, solid, notes);
        shape(&before.shape, &after.shape, &mut target.shape);
    }
}

fn shape(before: &Shape, after: &Shape, target: &mut Shape) {
    match (before, after, target) {
        (
            Shape::Box { size: old } | Shape::Ramp { size: old },
            Shape::Box { size: new } | Shape::Ramp { size: new },
            Shape::Box { size } | Shape::Ramp { size },
        ) => {
            spread!(old => new, size; x, y, z);
        }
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

pub fn point(
    chunk: &mut Chunk,
    chosen: &[Element],
    before: &SpawnPoint,
    after: &SpawnPoint,
    project: &Project,
    paths: &Paths,
) {
    for target in elements::chosen(&mut chunk.spawn_points, Element::SpawnPoint, chosen) {
        if after.on_path != before.on_path {
            paths.set_on_path(target, after.on_path);
        }
        spread!(before => after, target; kind, props, always, chance, variant, phase, at.x, at.y, at.z, yaw, pitch, roll, notes);
        if after.kind != before.kind || after.props != before.props {
            target.kind = after.kind;
            target.props.retain(|id| project.props.get(id).is_none_or(|prop| prop.kind == after.kind));
        }
    }
}

pub fn anchor(chunk: &mut Chunk, chosen: &[Element], before: &Anchor, after: &Anchor) {
    for &element in chosen {
        if let Some(target) = elements::anchor_mut(chunk, element) {
            spread!(before => after, target; at.x, at.y, at.z, yaw, pitch, roll, socket, notes);
        }
    }
}

pub fn gap(chunk: &mut Chunk, chosen: &[Element], before: &Gap, after: &Gap) {
    for target in elements::chosen(&mut chunk.gaps, Element::Gap, chosen) {
        spread!(before => after, target; from, to, lanes, notes);
    }
}

pub fn volume(chunk: &mut Chunk, chosen: &[Element], before: &Volume, after: &Volume) {
    for target in elements::chosen(&mut chunk.footprint, Element::Volume, chosen) {
        spread!(before => after, target; bottom, top);
        if target.outline == before.outline {
            target.outline.clone_from(&after.outline);
        }
    }
}
