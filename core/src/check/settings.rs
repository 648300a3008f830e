//! The numbers and names in everything but chunks.

use std::sync::Arc;

use super::contents::check_parts;
use super::findings::{Findings, distinct_items};
use super::{physics, variety};
use crate::limits::{BANDS, BRANCHES, DISTANCE, LIVE_CHUNKS, MIN_CHUNK_LENGTH, PLAYER_SECONDS, PLAYERS};
use crate::mesh::check_nesting;
use crate::problem::{Code, Item, Problem, metres};
use crate::project::{Chunk, Entry, Look, Project, Shape};

/// The most weights that the bands may hold, once each has one for every entry.
const BAND_WEIGHTS: usize = 10_000_000;
/// How far beyond the fog chunks should spawn.
const FOG_MARGIN: f64 = 20.0;

/// `sound` has no errors, and either the same names or none. What is as it is there is skipped.
pub(super) fn check(project: &Project, sound: &Project, problems: &mut Vec<Problem>) {
    if sound.chunks.is_empty() {
        distinct_items(problems, &project.props, Item::Prop, |project| &mut project.props);
        distinct_items(problems, &project.chunks, Item::Chunk, |project| &mut project.chunks);
        distinct_items(problems, &project.registry, Item::Entry, |project| &mut project.registry);
    }
    run(project, problems);
    look(project, &project.look, Item::Look, problems);
    for (id, theme) in project.themes.iter() {
        theme.look.iter().for_each(|own| look(project, own, Item::Theme(id.clone()), problems));
    }
    super::contents::check_material(&project.terrain.surface.material, &mut Findings::new(problems, Item::Terrain));
    variety::check_themes(project, problems);
    props(project, sound, problems);
    entries(project, sound, problems);
    bands(project, sound, problems);
    pacing(project, problems);
    players(project, problems);
}

fn players(project: &Project, problems: &mut Vec<Problem>) {
    distinct_items(problems, &project.players, Item::Player, |project| &mut project.players);
    Findings::new(problems, Item::Registry).count("players", project.players.len(), PLAYERS);
    for (id, skill) in project.players.iter() {
        let found = &mut Findings::new(problems, Item::Player(id.clone()));
        found.limited("timing", skill.timing, 0.0, PLAYER_SECONDS);
        found.limited("reaction", skill.reaction, 0.0, PLAYER_SECONDS);
        found.within("lapses", skill.lapses, 0.0, 1.0);
    }
}

fn run(project: &Project, problems: &mut Vec<Problem>) {
    let (run, found) = (&project.run, &mut Findings::new(problems, Item::Run));
    found.distance("spawn_distance", run.spawn_distance);
    found.distance("despawn_distance", run.despawn_distance);
    found.limited("initial_chunks", run.initial_chunks.into(), 0.0, LIVE_CHUNKS.into());
    found.limited("max_branches", run.max_branches.into(), 1.0, BRANCHES.into());
    found.distance("origin_shift", run.origin_shift);
    run.heights.into_iter().for_each(|heights| found.range("heights", heights, -DISTANCE, DISTANCE));
}

fn look(project: &Project, look: &Look, item: Item, problems: &mut Vec<Problem>) {
    let whose = if let Item::Theme(id) = &item { format!(" of the theme \"{id}\"") } else { String::new() };
    let found = &mut Findings::new(problems, item);
    found.limited("view_distance", look.view_distance, 1.0, DISTANCE);
    found.coordinate("ground_height", look.ground_height);
    found.coordinate("sun_yaw", look.sun_yaw);
    found.within("sun_pitch", look.sun_pitch, -90.0, 90.0);
    if let Some(framing) = look.framing {
        found.coordinate("height", framing.height);
        found.limited("distance", framing.distance, 0.1, crate::limits::COORDINATE);
        found.within("field_of_view", framing.field_of_view, 1.0, 150.0);
    }
    let (spawn, needed) = (project.run.spawn_distance, look.view_distance + FOG_MARGIN);
    if spawn < needed && needed <= DISTANCE && !project.registry.is_empty() {
        let message = || {
            format!(
                "the spawn distance, {}, is less than 20 m beyond the view distance{whose}, {}, so chunks may pop into \
                 sight. Spawn farther ahead, or see less far.",
                metres(spawn),
                metres(look.view_distance)
            )
        };
        let label = format!("Spawn {} ahead", metres(needed));
        let fix = move |project: &mut Project| project.run.spawn_distance = needed;
        Findings::new(problems, Item::Run).add_with(Code::PopIn, message, |problem| problem.with_fix(label, fix));
    }
}

fn props(project: &Project, sound: &Project, problems: &mut Vec<Problem>) {
    for (position, (id, prop)) in project.props.iter().enumerate() {
        let is_same = sound.props.at(position).is_some_and(|(_, known)| Arc::ptr_eq(known, prop));
        let has_lost_physics = sound.runner.physics.is_some() && project.runner.physics.is_none();
        if is_same && !has_lost_physics && !prop.parts.iter().any(|part| matches!(part.shape, Shape::Chunk { .. })) {
            continue;
        }
        let found = &mut Findings::new(problems, Item::Prop(id.clone()));
        prop.size.to_array().into_iter().for_each(|size| found.size("size", size));
        found.coordinate("lift", prop.lift);
        physics::check_prop(&project.runner, prop, found);
        found.weight("weight", prop.weight);
        found.difficulty(prop.difficulty);
        found.properties(&prop.properties);
        check_parts(project, &prop.parts, 0, found);
        let holder = Chunk { parts: prop.parts.clone(), ..Chunk::default() };
        if let Err(error) = check_nesting(project, &holder)
            && !error.is_cycle()
        {
            found.add(Code::OverLimit, || error.to_string());
        }
    }
}

fn entries(project: &Project, sound: &Project, problems: &mut Vec<Problem>) {
    for (position, id, entry) in project.registry.changes(&sound.registry, Entry::eq) {
        let found = &mut Findings::new(problems, Item::Entry(id.clone()));
        found.weight("weight", entry.weight);
        found.difficulty(entry.difficulty);
        found.properties(&entry.properties);
        variety::check_entry(project, entry, found);
        found.reference_with("chunk", &entry.chunk, &project.chunks, |problem, nearest| match nearest {
            Some(nearest) => problem.with_fix(format!("Use {nearest}"), move |project| {
                project.registry.values_mut().skip(position).take(1).for_each(|entry| entry.chunk = nearest.clone());
            }),
            None => problem,
        });
    }
}

fn bands(project: &Project, sound: &Project, problems: &mut Vec<Problem>) {
    let whole = &mut Findings::new(problems, Item::Registry);
    whole.count("bands", project.bands.len(), BANDS);
    let weighted = project.bands.iter().filter(|band| !band.weights.is_empty()).count();
    whole.count("entries times bands with weights", weighted.saturating_mul(project.registry.len()), BAND_WEIGHTS);
    let bands = project.bands.iter().enumerate().take(BANDS);
    for (position, band) in bands.filter(|&(position, band)| sound.bands.get(position) != Some(band)) {
        let found = &mut Findings::new(problems, Item::Band(position));
        found.distance("from", band.from);
        found.within("difficulty", band.difficulty, 0.0, 10.0);
        found.distinct("weight of", &band.weights);
        for (id, &weight) in band.weights.iter() {
            found.weight(&format!("weights.{id}"), weight);
            found.reference_with("registry entry", id, &project.registry, |problem, _| {
                let id = id.clone();
                problem.with_fix("Remove this weight", move |project| {
                    project.bands.get_mut(position).map(|band| band.weights.remove(&id));
                })
            });
        }
    }
}

fn pacing(project: &Project, problems: &mut Vec<Problem>) {
    let (pacing, found) = (&project.pacing, &mut Findings::new(problems, Item::Pacing));
    found.count("set pieces", pacing.set_pieces.len(), BANDS);
    for id in pacing.opening.iter().chain(pacing.set_pieces.iter().map(|piece| &piece.entry)) {
        found.reference("registry entry", id, &project.registry);
    }
    for piece in &pacing.set_pieces {
        found.distance("at", piece.at);
        piece.every.into_iter().for_each(|every| found.limited("every", every, MIN_CHUNK_LENGTH, DISTANCE));
    }
    variety::check_pacing(project, found);
    if let Some(repeat) = &pacing.band_loop {
        found.distance("band_loop.from", repeat.from);
        found.limited("band_loop.to", repeat.to, repeat.from.max(0.0) + 1.0, DISTANCE);
    }
}
