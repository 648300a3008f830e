//! Verdicts on levels and playlists.

use std::sync::Arc;

use chunkwright_core::analysis::Verdict;
use chunkwright_core::check::{Element, Item, Problem};
use chunkwright_core::limits::DISTANCE;
use chunkwright_core::project::{Level, LevelId};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Program, Walk};

use super::findings::code_of;
use super::{Flaw, IsCancelled, judge_seed};
use crate::words::distance_text;

/// The distance from which levels that are played end to end are judged.
pub fn head_start(levels: &[Arc<Level>]) -> f64 {
    levels.first().map_or(0.0, |first| first.head_start)
}

/// The worst place of one pass through some levels.
#[derive(Clone, Default)]
struct Worst {
    verdict: Verdict,
    column: Option<usize>,
    /// Such as "impossible in column 3, at 10.0 m/s, closed by wall in road".
    words: String,
}

/// Warnings of levels and playlists that are not fair from their head start, and of those that are worse from 0 m.
pub(super) fn warnings(registry: &Arc<Registry>, is_cancelled: IsCancelled) -> (Vec<Problem>, Vec<Problem>) {
    let (project, mut warnings) = (registry.project(), [Vec::new(), Vec::new()]);
    // `known` is what has been said of its levels alone, which is not said again.
    let mut judge = |item: Item, ids: &[LevelId], known: [Verdict; 2]| {
        let levels: Vec<_> = ids.iter().filter_map(|id| project.levels.get(id).cloned()).collect();
        let (start, is_level) = (head_start(&levels), matches!(item, Item::Level(_)));
        let from =
            |start: f64| worst(registry, &levels, (!is_level).then_some(ids), start, is_cancelled).unwrap_or_default();
        let own = from(start);
        let at_zero = if start > 0.0 { from(0.0) } else { own.clone() };
        let problem = |worst: &Worst, message: String| {
            let column = worst.column.filter(|_| is_level).map(Element::Column);
            Problem::new(code_of(worst.verdict), item.clone(), message).at(column)
        };
        if own.verdict > known[0] {
            let message = format!("it is {}. Move or remove what closes it, or change the head start.", own.words);
            warnings[0].push(problem(&own, message));
        }
        if at_zero.verdict > own.verdict.max(known[1]) {
            let message = format!(
                "it is {} only from its head start of {}. From 0 m, where a game starts it unless it asks for the \
                 head start, it is {}. Start it at its head start, or mend that place.",
                if own.verdict == Verdict::Fair { "fair" } else { "possible" },
                distance_text(start),
                at_zero.words
            );
            warnings[1].push(problem(&at_zero, message));
        }
        [own.verdict, at_zero.verdict]
    };
    let alone = |id: &LevelId| judge(Item::Level(id.clone()), std::slice::from_ref(id), Default::default());
    let alone: Vec<[Verdict; 2]> = project.levels.keys().map(alone).collect();
    for (id, playlist) in project.playlists.iter() {
        let listed = || playlist.levels.iter().filter_map(|id| project.levels.position(id));
        let known = [0, 1].map(|start| listed().map(|level| alone[level][start]).max().unwrap_or_default());
        judge(Item::Playlist(id.clone()), &playlist.levels, known);
    }
    warnings.into()
}

/// `None` where all is fair. With `names`, the words say in which level the place is.
fn worst(
    registry: &Arc<Registry>,
    levels: &[Arc<Level>],
    names: Option<&[LevelId]>,
    start: f64,
    is_cancelled: IsCancelled,
) -> Option<Worst> {
    let program = Program::levels(levels.iter().cloned()).with_head_start(start);
    let walk = Walk::new(registry.clone(), 0).with_program(program);
    let judged = judge_seed(walk.clone(), DISTANCE, is_cancelled).filter(|judged| judged.verdict != Verdict::Fair)?;
    let (flaw, column) = Flaw::behind(walk, &judged);
    let at = column.unwrap_or_default();
    let level = names.map(|names| format!(" of {}", names[at.level])).unwrap_or_default();
    let words =
        format!("{} in column {}{level}, at {}", judged.verdict, at.column, flaw.describe(registry, judged.distance));
    Some(Worst { verdict: judged.verdict, column: Some(at.column), words })
}
