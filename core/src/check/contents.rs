//! The numbers and names inside a chunk.

use super::findings::Findings;
use crate::limits::{BRANCHES, FOOTPRINT};
use crate::mesh::{NestingError, check_nesting};
use crate::problem::{Code, Element};
use crate::project::{Anchor, Chunk, ChunkId, Gap, Part, Profile, Project, Shape, SpawnPoint};

/// The most points of a cross-section.
const PROFILE_POINTS: usize = 1_000;

/// What depends on the chunk, the chunks nested in it and the number of lanes.
pub(super) fn check_chunk(project: &Project, id: &ChunkId, chunk: &Chunk, found: &mut Findings<'_>) {
    match check_nesting(project, chunk) {
        Err(NestingError::Cycle(circle)) if !circle.contains(id) => {}
        Err(error) => {
            found.add(if error.is_cycle() { Code::NestingCycle } else { Code::OverLimit }, || error.to_string())
        }
        Ok(()) => {}
    }
    found.count("exits", chunk.exits.len(), BRANCHES as usize);
    found.count("footprint volumes", chunk.footprint.len(), FOOTPRINT);
    found.properties(&chunk.properties);
    found.distinct("pick-one group", &chunk.pick_one);
    for (group, variants) in chunk.pick_one.iter() {
        found.distinct("variant", variants);
        variants.iter().for_each(|(variant, &weight)| found.weight(&format!("pick_one.{group}.{variant}"), weight));
    }
    for (element, anchor) in anchors(chunk) {
        found.element = Some(element);
        found.position("at", anchor.at);
        found.angles(anchor.yaw, anchor.pitch, anchor.roll);
    }
    check_parts(project, &chunk.parts, chunk.exits.len(), found);
    for (index, point) in chunk.spawn_points.iter().enumerate() {
        found.element = Some(Element::SpawnPoint(index));
        found.position("at", point.at);
        found.angles(point.yaw, point.pitch, point.roll);
        found.within("chance", point.chance, 0.0, 1.0);
        found.properties(&point.properties);
        super::variety::check_point(project, point, found);
        found.within("phase", point.phase.unwrap_or(0.0), 0.0, 1.0);
        if let Some((group, variant)) = &point.variant
            && found.reference("pick-one group", group, &chunk.pick_one)
        {
            chunk.pick_one.get(group).map(|variants| found.reference("variant", variant, variants));
        }
    }
    for (index, gap) in chunk.gaps.iter().enumerate() {
        found.element = Some(Element::Gap(index));
        check_gap(project, gap, found);
    }
    for (index, volume) in chunk.footprint.iter().enumerate() {
        found.element = Some(Element::Volume(index));
        found.count("corners", volume.outline.len(), FOOTPRINT);
        volume.outline.iter().for_each(|corner| found.position("outline", corner.extend(0.0)));
        found.coordinate("bottom", volume.bottom);
        found.coordinate("top", volume.top);
        if volume.top < volume.bottom {
            found.add(Code::BadNumber, || "`top` is below `bottom`. Swap them.".into());
        }
    }
}

pub(super) fn check_gap(project: &Project, gap: &Gap, found: &mut Findings<'_>) {
    found.coordinate("from", gap.from);
    found.coordinate("to", gap.to);
    if gap.to < gap.from {
        found.add(Code::BadNumber, || format!("`to` is {}, before `from` at {}. Swap them.", gap.to, gap.from));
    }
    let last_lane = project.runner.lanes.saturating_sub(1).into();
    gap.lanes.iter().for_each(|&lane| found.within("lanes", lane.into(), 0.0, last_lane));
}

/// The entry and then each exit.
pub(super) fn anchors(chunk: &Chunk) -> impl Iterator<Item = (Element, &Anchor)> {
    let exits = chunk.exits.iter().enumerate().map(|(index, exit)| (Element::Exit(index), exit));
    [(Element::Entry, &chunk.entry)].into_iter().chain(exits)
}

pub(super) fn check_parts(project: &Project, parts: &[Part], exits: usize, found: &mut Findings<'_>) {
    for (index, part) in parts.iter().enumerate() {
        found.element = Some(Element::Part(index));
        found.position("at", part.at);
        found.angles(part.yaw, part.pitch, part.roll);
        found.position("scale", part.scale);
        found.limited("texture_size", part.texture_size, 0.001, crate::limits::COORDINATE);
        check_material(&part.material, found);
        check_shape(project, &part.shape, exits, found);
    }
    found.element = None;
}

pub(super) fn check_material(material: &crate::project::Material, found: &mut Findings<'_>) {
    for (field, share) in
        [("metallic", material.metallic), ("roughness", material.roughness), ("glass", material.glass)]
    {
        share.into_iter().for_each(|share| found.within(field, share, 0.0, 1.0));
    }
}

fn check_shape(project: &Project, shape: &Shape, exits: usize, found: &mut Findings<'_>) {
    match shape {
        Shape::Box { size } | Shape::Ramp { size } => {
            size.to_array().into_iter().for_each(|size| found.size("size", size))
        }
        &Shape::Cylinder { radius, height } => {
            found.size("radius", radius);
            found.size("height", height);
        }
        &Shape::Sphere { radius } => found.size("radius", radius),
        Shape::Sprite { size } => size.to_array().into_iter().for_each(|size| found.size("size", size)),
        Shape::Model { .. } => {}
        Shape::Chunk { id } => _ = found.reference("chunk", id, &project.chunks),
        Shape::Sweep { profile, exit, from, to } => {
            if *exit as usize >= exits {
                let message =
                    || format!("the sweep follows exit {exit}, which does not exist. Add it, or choose another.");
                found.add(Code::UnknownReference, message);
            }
            found.coordinate("from", *from);
            to.iter().for_each(|&to| found.coordinate("to", to));
            check_profile(profile, found);
        }
    }
}

fn check_profile(profile: &Profile, found: &mut Findings<'_>) {
    match *profile {
        Profile::Road { width, thickness } => {
            found.size("width", width);
            found.size("thickness", thickness);
        }
        Profile::HalfPipe { radius, thickness } | Profile::Tunnel { radius, thickness } => {
            found.size("radius", radius);
            found.size("thickness", thickness);
        }
        Profile::Points { ref points, .. } => {
            found.count("points", points.len(), PROFILE_POINTS);
            points.iter().for_each(|point| found.position("points", point.extend(0.0)));
        }
    }
}

/// What depends on the chunk and the props.
pub(super) fn check_spawn_points(project: &Project, chunk: &Chunk, found: &mut Findings<'_>) {
    let mut is_empty_reported = [false; 4];
    for (index, SpawnPoint { kind, props, .. }) in chunk.spawn_points.iter().enumerate() {
        found.element = Some(Element::SpawnPoint(index));
        let mut is_sound = true;
        for id in props {
            is_sound &= found.reference("prop", id, &project.props);
            if let Some(other) = project.props.get(id).map(|prop| prop.kind).filter(|other| other != kind) {
                let message =
                    || format!("the kind is {kind}, but the prop \"{id}\" is {other}. Change one of the kinds.");
                found.add(Code::UnknownReference, message);
                is_sound = false;
            }
        }
        let has_weight = match props.is_empty() {
            true => project.props.values().any(|prop| prop.kind == *kind && prop.weight > 0.0 && !prop.named_only),
            false => props.iter().filter_map(|id| project.props.get(id)).any(|prop| prop.weight > 0.0),
        };
        if is_sound && !has_weight && !std::mem::replace(&mut is_empty_reported[*kind as usize], true) {
            let message =
                || format!("no {kind} prop with weight can be drawn, so it stays empty. Add one, or give one weight.");
            found.add(Code::NothingToSpawn, message);
        }
    }
}
