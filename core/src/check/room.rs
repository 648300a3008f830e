//! Finds out by short trial runs whether any track can go on, and whether each entry is ever placed.

use super::Assets;
use super::checked_chunk::footprint_pieces;
use super::files::Files;
use super::footprint::Piece;
use super::reach::{Placed, period_phrase};
use super::straight_fits::StraightFits;
use crate::limits::DISTANCE;
use crate::problem::{Code, Item, Problem, metres};
use crate::project::{Chunk, ChunkId, Project};
use crate::registry::{BandPeriod, Distance, EntryIndex, Footprint, Registry, SocketIndex};
use crate::track::trial::{Unplaced, trial_run, unavoidable_clash};
use crate::track::{Clash, TrackError};

/// The most periods that are tried, and the chunks of one trial.
const STAGES: usize = 16;
const TRIAL_CHUNKS: u64 = 60;
/// An entry that has failed to fit in this many places is taken never to fit.
const ATTEMPTS: u32 = 20;

pub(super) struct Room<'a> {
    pub registry: &'a Registry,
    pub files: &'a mut Files,
    pub assets: &'a dyn Assets,
    pub straight_fits: &'a mut StraightFits,
}

impl Room<'_> {
    pub fn self_crossing(&mut self) -> Option<Problem> {
        let registry = self.registry;
        let opening = registry.rules.opening.iter().map(|&entry| registry.geometry(registry.rule(entry).chunk).longest);
        let unscripted = opening.fold(Distance::ZERO, |sum, length| sum + length);
        let periods = &registry.schedule.periods;
        // A run's own start is searched apart, because its initial chunks are all alive at once.
        let later = periods
            .iter()
            .take(STAGES)
            .map(|period| (period, period.from.max(unscripted) + registry.entry_extremes.longest, period.until));
        let mut searches = later.chain([(&periods[0], Distance::ZERO, Distance::NEVER)]);
        let (period, clash) =
            searches.find_map(|(period, start, until)| Some((period, unavoidable_clash(registry, start, until)?)))?;
        let message = format!(
            "{}, every track runs into itself while both places are alive: {}. Add a straight chunk or an opposite \
             turn, make wide scenery not solid, or lower the spawn distance or the initial chunks.",
            period_phrase(registry.project(), period),
            self.describe(clash).0
        );
        Some(Problem::new(Code::SelfCrossing, Item::Registry, message))
    }

    /// Warns of entries for which no trial run has room.
    pub fn trials(&mut self, placed: &Placed, problems: &mut Vec<Problem>) {
        let registry = self.registry;
        let is_drawn = |period: &BandPeriod, entry: EntryIndex| {
            period.may_draw(entry.get()) && registry.rule(entry).difficulty.allows(period.difficulty)
        };
        let periods = &registry.schedule.periods;
        // An entry that only ever starts a run has all the room there is.
        let comes_later = |entry: EntryIndex| {
            periods.iter().any(|period| is_drawn(period, entry))
                || registry.rules.set_pieces.iter().any(|piece| piece.entry == entry)
                || registry.rules.themes.is_transition(entry)
        };
        let mut entries = registry.rules.followers(SocketIndex::START).to_vec();
        entries.retain(|&entry| placed.has(entry) && comes_later(entry));
        let doubtful = self.straight_fits.doubtful(registry, entries).into_iter();
        let mut unplaced: Vec<Unplaced> = doubtful.map(|entry| Unplaced { entry, attempts: 0, clash: None }).collect();
        for (position, period) in periods.iter().enumerate().take(STAGES) {
            if unplaced.is_empty() || position > 0 && !unplaced.iter().any(|it| is_drawn(period, it.entry)) {
                continue;
            }
            // A run that ends says nothing of room. `gets_stuck` tells of it.
            if (0..2).any(|seed| trial_run(registry, seed, period.from, TRIAL_CHUNKS, &mut unplaced).is_err()) {
                return;
            }
        }
        for Unplaced { entry, clash, .. } in unplaced.into_iter().filter(|entry| entry.attempts >= ATTEMPTS).take(20) {
            let item = Item::Entry(registry.entry_id(entry).clone());
            let Some((overlap, culprits)) = clash.map(|clash| self.describe(clash)) else {
                let message = "it is never placed: its `always` points, pick-one groups and gaps leave no route that keeps \
                               the guarantee. Move them apart, or turn `always` off.";
                problems.extend(
                    registry.has_fixed_hazards_in(entry).then(|| Problem::new(Code::NeverPlaced, item, message)),
                );
                continue;
            };
            let message = format!(
                "it is never placed, for lack of room: {overlap}. Make that scenery narrower or not solid, or set the \
                 footprint by hand."
            );
            let problem = Problem::new(Code::NeverPlaced, item, message);
            problems.push(if culprits.is_empty() {
                problem
            } else {
                problem.with_fix("Make those parts not solid", hollow(culprits))
            });
        }
    }

    /// Which parts overlap, in words; and those of them that are not under the path.
    fn describe(&mut self, clash: Clash) -> (String, Vec<(ChunkId, usize)>) {
        let project = self.registry.project();
        let chunks = clash.chunks;
        let pieces = chunks.map(|chunk| footprint_pieces(project, self.registry.chunk(chunk), self.files, self.assets));
        let each = |pieces: &[Piece]| -> Vec<Footprint> {
            pieces.iter().take(300).map(|piece| Footprint::new(std::slice::from_ref(&piece.volume))).collect()
        };
        let (first, second) = (each(&pieces[0]), each(&pieces[1]));
        let mut overlapping = [Vec::new(), Vec::new()];
        for (one, other) in (0..first.len()).flat_map(|one| (0..second.len()).map(move |other| (one, other))) {
            if first[one].overlap(&second[other], clash.first_from_second).is_some() {
                overlapping[0].extend(pieces[0][one].source);
                overlapping[1].extend(pieces[1][other].source);
            }
        }
        let mut culprits = Vec::new();
        let [first, second] = [0, 1].map(|side| {
            let (id, chunk, parts) =
                (self.registry.chunk_id(chunks[side]), self.registry.chunk(chunks[side]), &mut overlapping[side]);
            parts.sort_unstable();
            parts.dedup();
            parts.retain(|_| chunk.footprint.is_empty());
            let scenery = parts.iter().filter(|&&part| !is_under_path(&pieces[side], part));
            culprits.extend(scenery.map(|&part| (id.clone(), part)));
            format!("{} of chunks.{id}", part_names(chunk, parts))
        });
        (format!("{first} would overlap {second}"), culprits)
    }
}

/// Tries the start, each band and the top speed for a place where the guarantee cannot be kept.
pub(super) fn unwinnable(registry: &Registry) -> Option<Problem> {
    let fastest = Distance::from_metres(registry.motion().top_speed_distance().min(DISTANCE));
    let periods = registry.schedule.periods.iter().take(STAGES).map(|period| period.from);
    let mut starts = periods.chain((fastest > Distance::ZERO).then_some(fastest));
    starts.find_map(|start| {
        let chunks = if start == Distance::ZERO { 3 * TRIAL_CHUNKS } else { TRIAL_CHUNKS / 2 };
        let error = trial_run(registry, 0, start, chunks, &mut Vec::new()).err()?;
        let TrackError::Unwinnable { place, blockers } = error else { return None };
        let message = format!(
            "the guarantee cannot be kept after {}, at {:.0} m/s. Every route is closed by {blockers}. Move those \
             apart, turn `always` off, or add an entry without them.",
            metres(place.distance),
            registry.motion().speed_at(place.distance)
        );
        Some(Problem::new(Code::Unwinnable, Item::Registry, message))
    })
}

fn is_under_path(pieces: &[Piece], part: usize) -> bool {
    let of = |source: Option<usize>| {
        let volumes: Vec<_> =
            pieces.iter().filter(|piece| piece.source == source).map(|piece| piece.volume.clone()).collect();
        Footprint::new(&volumes)
    };
    of(Some(part)).overlap(&of(None), crate::math::Pose::IDENTITY).is_some()
}

fn part_names(chunk: &Chunk, parts: &[usize]) -> String {
    let name = |&part: &usize| match chunk.parts[part].name.as_str() {
        "" => format!("part {part}"),
        name => format!("part {part} (\"{name}\")"),
    };
    let names = parts.iter().take(4).map(name).collect::<Vec<_>>().join(", ");
    match parts.len() {
        0 => "the footprint".to_owned(),
        1..=4 => names,
        more => format!("{names} and {} more", more - 4),
    }
}

fn hollow(parts: Vec<(ChunkId, usize)>) -> impl Fn(&mut Project) + Send + Sync {
    move |project| {
        for (id, position) in &parts {
            if let Some(part) = project.chunk_mut(id).and_then(|chunk| chunk.parts.get_mut(*position)) {
                part.solid = false;
            }
        }
    }
}
