//! Where two entries can stand back to back, by weights, bands, sockets, themes, pacing, the opening and set pieces.

use std::collections::BTreeSet;

use super::Span;
use crate::registry::{Distance, EntryIndex, Registry, SocketIndex, ThemeIndex};

type Theme = Option<ThemeIndex>;

/// See [`Span::entries`].
pub(super) fn entries(registry: &Registry, spans: &[Span]) -> Vec<Vec<EntryIndex>> {
    let (schedule, placed) = (&registry.schedule, placed_by_stage(registry));
    let stage_at = |metres: f64| schedule.position(schedule.wrapped(Distance::from_metres(metres.max(0.0))));
    let of_span = |span: &Span| {
        let periods = [span.from - 1e-3, span.from].map(stage_at);
        periods.iter().flat_map(|&period| &placed[period]).copied().collect::<BTreeSet<_>>().into_iter().collect()
    };
    spans.iter().map(of_span).collect()
}

/// For each period, the entries that the opening places, or that follow some other chunk there.
fn placed_by_stage(registry: &Registry) -> Vec<BTreeSet<EntryIndex>> {
    let (rules, schedule) = (&registry.rules, &registry.schedule);
    let exits = |entry: &EntryIndex| registry.rule(*entry).exit_sockets.iter().copied();
    let mut placed = vec![BTreeSet::new(); schedule.periods.len()];
    let mut arriving: BTreeSet<SocketIndex> = last_scripted(registry).iter().flat_map(exits).collect();
    let again = schedule.repeat.map_or(placed.len(), |(from, _)| schedule.position(from));
    for position in (0..placed.len()).chain(again..placed.len()) {
        let period = &schedule.periods[position];
        let may_come = |entry: &&EntryIndex| {
            let rule = registry.rule(**entry);
            let is_drawn = period.may_draw(entry.get()) && rule.difficulty.allows(period.difficulty);
            (is_drawn
                || rules.set_pieces.iter().any(|piece| piece.entry == **entry)
                || rules.themes.is_transition(**entry))
                && rule.added_branches() < registry.project().run.max_branches
        };
        let (mut seen, mut unvisited) = (arriving.clone(), Vec::from_iter(arriving.iter().copied()));
        while let Some(socket) = unvisited.pop() {
            for entry in rules.followers(socket).iter().filter(may_come) {
                placed[position].insert(*entry);
                unvisited.extend(exits(entry).filter(|&socket| seen.insert(socket)));
            }
        }
        // A chunk, or the opening, may reach across a whole period.
        let reach = Distance(registry.entry_extremes.longest.0.saturating_mul(rules.opening.len().max(1) as i64));
        if period.until - period.from > reach {
            arriving.clear();
        }
        arriving.extend(placed[position].iter().flat_map(exits));
    }
    for placed in &mut placed {
        let all = placed.clone();
        placed.retain(|&entry| {
            let (rule, start) = (registry.rule(entry), rules.opening.iter());
            let is_led_to = |before: &EntryIndex| !rule.is_only_after_others(Some(registry.rule(*before)));
            let is_rival =
                |other: &EntryIndex| all.contains(other) && !registry.rule(*other).is_only_after_others(None);
            all.iter().chain(start).any(is_led_to)
                || !rules.followers(rule.socket).iter().any(is_rival)
                || rules.is_scripted(entry)
        });
    }
    for (entry, start) in opening(registry) {
        placed[schedule.position(schedule.wrapped(start))].insert(entry);
    }
    placed
}

/// The entries after which draws begin: the last of the opening, or those that can start a run.
fn last_scripted(registry: &Registry) -> Vec<EntryIndex> {
    let (conditions, all) = (registry.schedule.at(Distance::ZERO, None), registry.rules.followers(SocketIndex::START));
    let is_safe = |entry: EntryIndex| {
        let rule = registry.rule(entry);
        rule.safe && rule.difficulty.allows(conditions.difficulty) && rule.is_in(registry.rules.themes.theme(0))
    };
    let starts_safe = registry.project().run.first_chunk_safe && all.iter().copied().any(is_safe);
    let may_start = |&entry: &EntryIndex| {
        if starts_safe {
            is_safe(entry)
        } else {
            is_drawn(registry, entry, Distance::ZERO, registry.rules.themes.theme(0))
        }
    };
    registry.rules.opening.last().map_or_else(|| all.iter().copied().filter(may_start).collect(), |&last| vec![last])
}

/// The entries of the opening, with where each starts.
fn opening(registry: &Registry) -> impl Iterator<Item = (EntryIndex, Distance)> {
    registry.rules.opening.iter().scan(Distance::ZERO, |end, &entry| {
        Some((entry, std::mem::replace(end, *end + registry.geometry(registry.rule(entry).chunk).shortest)))
    })
}

/// The seam at which the second entry can follow the first, which is `length` metres long: at `wanted`
/// if both are drawn there, or else the nearest in the span at which the opening or a set piece brings one.
/// It also gives their themes. Of those in which they can meet, `number` chooses.
pub(super) fn seam(
    registry: &Registry,
    span: &Span,
    pair: [EntryIndex; 2],
    length: f64,
    wanted: f64,
    number: u32,
) -> Option<(f64, [Theme; 2])> {
    let [length, wanted, from] = [length, wanted, span.from].map(Distance::from_metres);
    let due = registry.rules.set_pieces.iter().flat_map(|piece| {
        let every = piece.every.unwrap_or(Distance::NEVER).0.max(1);
        let before = piece.at + Distance((wanted - piece.at).0.max(0) / every * every);
        [before, before + Distance(every)].map(|start| (piece.entry, start))
    });
    let scripted = due.chain(opening(registry)).flat_map(|(entry, start)| {
        [(entry == pair[0]).then_some(start + length), (entry == pair[1]).then_some(start)].into_iter().flatten()
    });
    let limit = Distance::from_metres(crate::limits::DISTANCE);
    let is_in_span =
        |&seam: &Distance| (from..=limit).contains(&seam) && registry.schedule.at(seam, None).band == span.band;
    let themes_at = |seam: Distance| {
        let round = registry.rules.themes.round();
        let turns = round.clone().map(move |turn| (turn + u64::from(number)) % round.end);
        let mut both = turns.flat_map(|turn| [[turn, turn], [turn, turn + 1]]);
        both.find(|&turns| can_meet(registry, pair, [seam - length, seam], turns))
    };
    let meets = |&seam: &Distance| themes_at(seam).is_some();
    let nearest = || scripted.filter(is_in_span).filter(meets).min_by_key(|seam| (seam.0 - wanted.0).abs());
    let seam = Some(wanted).filter(meets).or_else(nearest)?;
    Some((seam.metres(), themes_at(seam)?.map(|turn| registry.rules.themes.theme(turn))))
}

fn can_meet(registry: &Registry, [first, second]: [EntryIndex; 2], starts: [Distance; 2], turns: [u64; 2]) -> bool {
    let themes = turns.map(|turn| registry.rules.themes.theme(turn));
    let transitions = turns.map(|turn| registry.rules.themes.turn(turn).and_then(|turn| turn.transition));
    let scripted = |start: Distance| {
        let holds = |&(entry, from): &(EntryIndex, Distance)| {
            start < from + registry.geometry(registry.rule(entry).chunk).shortest
        };
        opening(registry).find(holds)
    };
    // A set piece comes with the first chunk that starts once it is due.
    let due = |entry: EntryIndex, latest: Distance| {
        let pieces = registry.rules.set_pieces.iter().enumerate();
        pieces.filter(move |(_, piece)| piece.entry == entry && piece.at <= latest).map(move |(position, piece)| {
            let every = piece.every.unwrap_or(Distance::NEVER).0.max(1);
            (position, piece.at + Distance((latest - piece.at).0 / every * every))
        })
    };
    let earliest = starts[0] - registry.entry_extremes.longest;
    let own_turn = due(first, starts[0]).find(|&(_, due)| due > earliest);
    let is_led_to =
        || registry.rules.entries.iter().any(|rule| rule.exit_sockets.contains(&registry.rule(first).socket));
    let first_comes = match scripted(starts[0]) {
        Some(scripted) => scripted == (first, starts[0]),
        None => {
            let is_due = own_turn.is_some() && registry.rule(first).is_in(themes[0]);
            (is_due || transitions[0] == Some(first) || is_drawn(registry, first, starts[0], themes[0])) && is_led_to()
        }
    };
    first_comes
        && match scripted(starts[1]) {
            Some(scripted) => scripted == (second, starts[1]),
            None if turns[0] != turns[1] && transitions[1].is_some() => transitions[1] == Some(second),
            None => {
                due(second, starts[1]).any(|turn| turn.1 > earliest && Some(turn) != own_turn)
                    && registry.rule(second).is_in(themes[1])
                    || is_drawn(registry, second, starts[1], themes[1])
                        && pacing_allows(registry, first, second, starts[1], themes[1])
            }
        }
}

fn is_drawn(registry: &Registry, entry: EntryIndex, start: Distance, theme: Theme) -> bool {
    registry.weight(entry, &registry.schedule.at(start.max(Distance::ZERO), None).in_theme(theme)) > 0.0
}

/// Whether no rule of pacing bars the second after the first, or the rules must yield for lack of another entry.
fn pacing_allows(registry: &Registry, first: EntryIndex, second: EntryIndex, start: Distance, theme: Theme) -> bool {
    let before = registry.rule(first);
    // How many kinds of rule have to yield: the breather does first, then tags, then cooldowns.
    let yielding = |entry: EntryIndex| match registry.rule(entry) {
        rule if entry == first && rule.cooldown > 0 => 3,
        rule if rule.is_never_after(Some(before)) || rule.is_only_after_others(Some(before)) => 2,
        rule => u8::from(rule.is_hard && before.is_hard && registry.rules.hard_in_a_row <= 1),
    };
    let (own, rivals) = (yielding(second), registry.rules.followers(registry.rule(second).socket));
    own == 0 || !rivals.iter().any(|&rival| yielding(rival) < own && is_drawn(registry, rival, start, theme))
}
