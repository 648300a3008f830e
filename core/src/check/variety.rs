//! The numbers and names of patterns, themes, drops and jitter.

use super::findings::{Findings, distinct_items};
use crate::limits::{DISTANCE, LAID_POINTS, MIN_CHUNK_LENGTH, SCALE, THEMES};
use crate::problem::{Code, Item, Problem};
use crate::project::{Entry, Project, PropId, SpawnPoint};
use crate::registry::{Registry, SocketIndex};

const SMALLEST_SCALE: f64 = 0.001;

pub(super) fn check_point(project: &Project, point: &SpawnPoint, found: &mut Findings<'_>) {
    if let Some(lane) = point.lane.filter(|&lane| lane >= project.runner.lanes) {
        let last = project.runner.lanes.saturating_sub(1);
        found.add(Code::BadNumber, || format!("`lane` is {lane}, but the lanes are 0 to {last}. Choose one of those."));
    }
    found.limited("scale", point.scale, SMALLEST_SCALE, SCALE);
    point.jitter.at.to_array().into_iter().for_each(|reach| found.size("jitter.at", reach));
    found.size("jitter.yaw", point.jitter.yaw);
    found.range("jitter.scale", point.jitter.scale, SMALLEST_SCALE, SCALE);
}

pub(super) fn check_entry(project: &Project, entry: &Entry, found: &mut Findings<'_>) {
    found.within("mirror", entry.mirror, 0.0, 1.0);
    found.count("patterns", entry.patterns.len(), THEMES);
    found.distinct("pattern", &entry.patterns);
    for (id, &weight) in entry.patterns.iter() {
        found.reference("chunk", id, &project.chunks);
        found.weight(&format!("patterns.{id}"), weight);
    }
    entry.themes.iter().for_each(|id| _ = found.reference("theme", id, &project.themes));
}

pub(super) fn check_themes(project: &Project, problems: &mut Vec<Problem>) {
    distinct_items(problems, &project.themes, Item::Theme, |project| &mut project.themes);
    Findings::new(problems, Item::Pacing).count("themes", project.themes.len(), THEMES);
    for (id, theme) in project.themes.iter().take(THEMES) {
        let found = &mut Findings::new(problems, Item::Theme(id.clone()));
        found.distinct("swap of", &theme.swaps);
        for (from, to) in theme.swaps.iter() {
            let are_known = found.reference("prop", from, &project.props) & found.reference("prop", to, &project.props);
            if are_known && is_hazard(project, to) && !is_hazard(project, from) {
                found.add(Code::UnknownReference, || {
                    format!(
                        "\"{to}\" can be hit, so it cannot stand in for \"{from}\". Swap an obstacle or enemy for it."
                    )
                });
            }
        }
    }
}

pub(super) fn check_pacing(project: &Project, found: &mut Findings<'_>) {
    found.count("turns of themes", project.pacing.themes.len(), THEMES);
    found.count("drops", project.pacing.drops.len(), THEMES);
    for turn in &project.pacing.themes {
        found.reference("theme", &turn.theme, &project.themes);
        found.range("length", turn.length, 0.0, DISTANCE);
        turn.transition.iter().for_each(|id| _ = found.reference("registry entry", id, &project.registry));
    }
    for drop in &project.pacing.drops {
        found.range("every", drop.every, MIN_CHUNK_LENGTH, DISTANCE);
        if found.reference("prop", &drop.prop, &project.props) && is_hazard(project, &drop.prop) {
            found.add(Code::UnknownReference, || {
                format!(
                    "the drop \"{}\" can be hit, so it cannot take a collectible's place. Make it a collectible.",
                    drop.prop
                )
            });
        }
    }
}

fn is_hazard(project: &Project, id: &PropId) -> bool {
    project.props.get(id).is_some_and(|prop| prop.kind.is_hazard())
}

pub(super) fn too_many_layouts(registry: &Registry) -> Option<Problem> {
    let laid = registry.entry_layouts().filter_map(|(chunk, layout)| Some((chunk, registry.layouts.pattern(layout)?)));
    let points = |(chunk, pattern)| 1 + registry.compiled(chunk).points() + registry.chunk(pattern).spawn_points.len();
    let points = laid.map(points).sum::<usize>() as u64;
    (points > LAID_POINTS).then(|| {
        let message = format!(
            "the entries' chunks have {points} spawn points once each pattern is laid on them, and the limit is \
             5,000,000. Give entries fewer patterns."
        );
        Problem::new(Code::OverLimit, Item::Registry, message)
    })
}

/// Warns of patterns that are too long for every entry that has them, and of themes that never come.
pub(super) fn report_unused(registry: &Registry, problems: &mut Vec<Problem>) {
    let (project, mut is_settled) = (registry.project(), vec![false; registry.project().chunks.len()]);
    let drawn = registry.entry_layouts().filter_map(|(_, layout)| registry.layouts.pattern(layout));
    drawn.for_each(|pattern| is_settled[pattern.get()] = true);
    for &entry in registry.rules.followers(SocketIndex::START) {
        let weighted = registry.entry(entry).patterns.iter().filter(|(_, weight)| **weight > 0.0);
        for pattern in weighted.filter_map(|(id, _)| registry.find_chunk(id.as_str())) {
            if !std::mem::replace(&mut is_settled[pattern.get()], true) {
                let message = format!(
                    "its pattern \"{}\" is never drawn: that reaches {} along, and the chunk is {} long. Shorten the \
                     pattern, or give it to an entry with a longer chunk.",
                    registry.chunk_id(pattern),
                    crate::problem::metres(registry.chunk(pattern).pattern_length()),
                    crate::problem::metres(registry.geometry(registry.rule(entry).chunk).shortest.metres()),
                );
                problems.push(Problem::new(Code::NeverPlaced, Item::Entry(registry.entry_id(entry).clone()), message));
            }
        }
    }
    let frozen = project.levels.values().flat_map(|level| level.details.values()).filter_map(|it| it.theme.as_ref());
    let used = project.pacing.themes.iter().map(|turn| &turn.theme).chain(frozen);
    let unused = project.themes.keys().filter(|&id| !used.clone().any(|own| own == id));
    problems.extend(unused.map(|id| {
        let message = "it never comes, since it has no turn among the themes of the pacing. Give it one, or remove it.";
        Problem::new(Code::NeverPlaced, Item::Theme(id.clone()), message)
    }));
}
