//! Set pieces that can be kept from coming when they are due.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::reach::Reach;
use crate::problem::{Code, Item, Problem, metres};
use crate::registry::{Distance, EntryIndex, Registry, SocketIndex};
use crate::track::{Reason, Walk};

/// The runs that are watched, and the most chunks of each.
const SEEDS: u64 = 20;
const CHUNKS: u64 = 1_000;
/// A set piece is on time while no more than so many other chunks have started since it became due.
const GRACE: u32 = 3;

pub(super) fn warnings(registry: &Arc<Registry>, is_cancelled: &dyn Fn() -> bool) -> Vec<Problem> {
    if registry.rules.set_pieces.is_empty() {
        return Vec::new();
    }
    let reach = Reach::explore(registry, &mut Vec::new());
    let mut causes: Vec<_> =
        (0..registry.rules.set_pieces.len()).map(|piece| foreseen(registry, &reach, piece)).collect();
    (0..SEEDS).take_while(|_| !is_cancelled()).for_each(|seed| watch(registry, seed, &mut causes));
    let problem = |(piece, cause): (&crate::project::SetPiece, Option<String>)| {
        let message = format!("the set piece \"{}\", due at {}, {}.", piece.entry, metres(piece.at), cause?);
        Some(Problem::new(Code::SetPieceSkipped, Item::Pacing, message))
    };
    registry.project().pacing.set_pieces.iter().zip(causes).filter_map(problem).collect()
}

/// Why themes or sockets can keep the set piece with that position waiting.
fn foreseen(registry: &Registry, reach: &Reach<'_>, position: usize) -> Option<String> {
    let (piece, themes) = (registry.rules.set_pieces[position], &registry.rules.themes);
    let (rule, due) = (registry.rule(piece.entry), registry.schedule.wrapped(piece.at));
    let is_then = |[earliest, latest]: [Distance; 2]| {
        latest >= due && (piece.every.is_some() || earliest <= due + registry.entry_extremes.longest)
    };
    let spots: BTreeSet<_> = reach.arrivals().filter(|&(_, span)| is_then(span)).map(|(spot, _)| spot).collect();
    let first_ends = themes.turns.first().map_or(0.0, |turn| turn.length.0);
    let is_early = piece.every.is_none() && piece.at.metres() < first_ends;
    if let Some((turn, _)) =
        spots.iter().find(|(turn, _)| !rule.is_in(themes.theme(*turn)) && (*turn == 0 || !is_early))
    {
        let theme =
            themes.theme(*turn).map_or("no theme".to_owned(), |it| format!("the theme \"{}\"", registry.theme_id(it)));
        return Some(format!("waits while the run is in {theme}. Give its entry that theme, or move it"));
    }
    // The sockets from which a run can go on for ever without coming to one that it fits.
    let mut astray: BTreeSet<SocketIndex> =
        spots.iter().map(|&(_, socket)| socket).filter(|&socket| !rule.joins(socket)).collect();
    loop {
        let stays = |entry: &EntryIndex| {
            let is_drawn =
                registry.schedule.periods.iter().any(|period| period.until > due && period.may_draw(entry.get()));
            is_drawn
                && reach.is_placed(*entry)
                && registry.rule(*entry).exit_sockets.iter().any(|exit| astray.contains(exit))
        };
        let Some(way_back) = astray.iter().copied().find(|&socket| !registry.rules.followers(socket).iter().any(stays))
        else {
            break;
        };
        astray.remove(&way_back);
    }
    astray.first().map(|&socket| {
        format!(
            "needs the socket \"{}\", but a run can stay at \"{}\" for any distance. Give it that socket too, in a second \
             entry, or let fewer chunks lead on from there",
            registry.rules.socket_name(rule.socket),
            registry.rules.socket_name(socket)
        )
    })
}

/// Notes a cause for each set piece that comes late on that seed, or misses a turn.
fn watch(registry: &Arc<Registry>, seed: u64, causes: &mut [Option<String>]) {
    let pieces = &registry.rules.set_pieces;
    let mut waits: Vec<(Distance, u32)> = pieces.iter().map(|piece| (piece.at, 0)).collect();
    let mut walk = Walk::new(registry.clone(), seed).with_only(&[]);
    while let Ok(chunk) = walk.next_chunk()
        && chunk.index() < CHUNKS
        && waits.iter().zip(&*causes).any(|((due, _), cause)| *due != Distance::NEVER && cause.is_none())
    {
        let (start, mut placed) = (Distance::from_metres(chunk.start()), chunk.entry());
        let is_set_piece = chunk.reason() == Reason::SetPiece;
        for ((piece, (due, waited)), cause) in
            pieces.iter().zip(&mut waits).zip(&mut *causes).filter(|((_, (due, _)), _)| *due <= start)
        {
            let has_come = placed.take_if(|entry| *entry == piece.entry).is_some();
            *waited += u32::from(!has_come && !is_set_piece);
            if piece.every.is_some_and(|every| start >= *due + every) {
                cause.get_or_insert_with(|| {
                    format!("misses its turn at {} on seed {seed}. Let it come less often", metres(due.metres()))
                });
            } else if *waited > GRACE {
                cause.get_or_insert_with(|| {
                    format!(
                        "is still waiting at {} on seed {seed}: the opening, sockets, lack of room or the guarantee keep \
                         it out. Move it, or make it fit more places",
                        metres(chunk.start().round())
                    )
                });
            }
            if has_come {
                (*due, *waited) = (piece.every.map_or(Distance::NEVER, |every| *due + every), 0);
            }
        }
    }
}
