//! Foresees runs that end. It takes many long runs, so it is no part of a [`Checker`](super::Checker)'s work.

use std::sync::Arc;

use super::reach::{Reach, period_phrase};
use crate::limits::DISTANCE;
use crate::problem::{Code, Item, Problem, metres};
use crate::project::{Guarantee, Project};
use crate::registry::{ChunkIndex, Distance, EntryIndex, Registry};
use crate::track::endurance::{LongRun, Stop, foresight};
use crate::track::{Bar, TrackError};

/// The real runs that are tried, and their length in metres.
const SEEDS: u64 = 50;
const LENGTH: f64 = 20_000.0;
/// The most chunks for all real runs together, and for all others. Each hundred entries divide them further.
const CHUNKS: [u64; 2] = [200_000, 40_000];
/// How many runs start along the way, at least.
const STARTS: usize = 200;
/// How many runs must go on without the guarantee for it to get the blame.
const RETRIALS: u64 = 10;
/// The most entries that a message names in one list.
const LISTED: usize = 4;

/// The warning `gets-stuck`, if a trial run ends. `is_cancelled` is asked often, and cuts the search short.
///
/// Real seeds are tried first. Then runs start at each socket that a run can come to, at both ends of each
/// band, with all entries equally likely, so that what is rare shows too.
pub fn gets_stuck(registry: &Registry, is_cancelled: &dyn Fn() -> bool) -> Option<Problem> {
    // Else only sockets and weights decide what can follow, and the check has been through those.
    if registry.rules.entries.is_empty() || !(registry.can_cross || registry.has_fixed_hazards) {
        return None;
    }
    let [real, others] = CHUNKS.map(|chunks| chunks / (1 + registry.rules.entries.len() as u64 / 100));
    let (until, chunks) = (Distance::from_metres(LENGTH), real / SEEDS);
    let real_runs = (0..SEEDS).map(|seed| LongRun { seed, from: None, until, chunks });
    let message =
        first_end(registry, real_runs, is_cancelled, |run| format!("seed {} ends", run.seed)).or_else(|| {
            let even = edited(registry, even_weights)?;
            first_end(&even, runs_along_the_way(registry, others), is_cancelled, |_| "a rare run can end".to_owned())
        })?;
    Some(Problem::new(Code::GetsStuck, Item::Registry, message))
}

/// Where and why the first of those runs ends, in words.
fn first_end(
    registry: &Registry,
    mut runs: impl Iterator<Item = LongRun>,
    is_cancelled: &dyn Fn() -> bool,
    subject: impl Fn(LongRun) -> String,
) -> Option<String> {
    let (run, stop) = runs.find_map(|run| Some((run, run.stop(registry, is_cancelled)?)))?;
    // The guarantee can bar the only way out, and the run then ends a few chunks later, for lack of room.
    let goes_on_unguaranteed = || {
        let free = edited(registry, |project| project.run.guarantee = Guarantee::Off);
        let mut alike = (run.seed..run.seed + RETRIALS).map(|seed| LongRun { seed, ..run });
        free.is_some_and(|free| alike.all(|run| run.stop(&free, is_cancelled).is_none()))
    };
    let cause = match &stop.error {
        TrackError::Unwinnable { blockers, .. } => format!(
            "Every route is closed by {blockers}. Move those apart, turn `always` off, or add an entry without them."
        ),
        _ if registry.has_fixed_hazards && goes_on_unguaranteed() => format!(
            "The cause is the guarantee, without which the run goes on: it turns down {}, and that leaves no way out. \
             Move their `always` points, pick-one groups and gaps apart, or add an entry without any.",
            most_refused(registry, &stop.refusals)
        ),
        _ => "Add a straight chunk or an opposite turn that may be drawn there, make wide scenery not solid, or \
              shorten the spawn distance."
            .to_owned(),
    };
    Some(format!("{} {}. {cause}", subject(run), place(registry, &stop)))
}

fn runs_along_the_way(registry: &Registry, chunks: u64) -> impl Iterator<Item = LongRun> {
    let (schedule, ahead) = (&registry.schedule, foresight(registry));
    let fastest = Distance::from_metres(registry.motion().top_speed_distance().min(DISTANCE));
    // Bands that loop come again at the top speed.
    let later = schedule
        .repeat
        .filter(|&(from, _)| from < fastest)
        .map(|(from, to)| (from, Distance(((fastest - from).0 / (to - from).0 + 1).saturating_mul((to - from).0))));
    let mut starts = vec![None];
    for ((turn, socket), [earliest, latest]) in Reach::explore(registry, &mut Vec::new()).arrivals() {
        let is_last = latest > Distance::from_metres(DISTANCE);
        let places = [earliest, earliest.max(if is_last { fastest } else { latest - ahead - ahead })];
        let again = places.iter().filter_map(|&at| later.filter(|&(from, _)| at >= from).map(|(_, by)| at + by));
        starts.extend(places.iter().copied().chain(again).map(|start| Some((socket, start, turn))));
    }
    starts.dedup();
    let count = starts.len().max(STARTS);
    let least = (4 * ahead.0 / registry.entry_extremes.shortest.0.max(1)) as u64;
    let chunks = (chunks / count as u64).max(least.min(chunks / 20));
    let run = move |(seed, from)| LongRun { seed, from, until: Distance::from_metres(DISTANCE), chunks };
    (SEEDS..).zip(starts.into_iter().cycle().take(count)).map(run)
}

/// The registry after an edit that leaves its chunks and props alone.
fn edited(registry: &Registry, edit: impl FnOnce(&mut Project)) -> Option<Registry> {
    let mut project = Project::clone(registry.project());
    edit(&mut project);
    let chunks = (0..project.chunks.len()).map(|chunk| registry.compiled(ChunkIndex::at(chunk)).clone()).collect();
    Registry::new(Arc::new(project), chunks, registry.motion().clone(), Some(registry))
}

/// It changes how likely each run is, but not which runs there are.
fn even_weights(project: &mut Project) {
    let even = |weight: &mut f64| *weight = f64::from(*weight > 0.0);
    project.registry.values_mut().for_each(|entry| even(&mut entry.weight));
    project.bands.iter_mut().for_each(|band| band.weights.values_mut().for_each(even));
}

fn most_refused(registry: &Registry, refusals: &[u32]) -> String {
    let mut refused: Vec<usize> = (0..refusals.len()).filter(|&entry| refusals[entry] > 0).collect();
    refused.sort_by_key(|&entry| std::cmp::Reverse(refusals[entry]));
    let name = |&entry: &usize| format!("\"{}\"", registry.entry_id(EntryIndex::at(entry)));
    let names: Vec<String> = refused.iter().take(LISTED).map(name).collect();
    if names.is_empty() { "entries with fixed hazards".to_owned() } else { names.join(" and ") }
}

fn place(registry: &Registry, Stop { distance, socket, bars, .. }: &Stop) -> String {
    let period = &registry.schedule.periods[registry.schedule.position(registry.schedule.wrapped(*distance))];
    let band = period.band.map(|_| format!(", {}", period_phrase(registry.project(), period))).unwrap_or_default();
    let reason = |&(entry, bar): &(_, Bar)| format!("\"{}\": {}", registry.entry_id(entry), bar.describe(registry));
    let mut reasons: Vec<String> = bars.iter().take(LISTED).map(reason).collect();
    reasons.extend((bars.len() > LISTED).then(|| format!("and {} more", bars.len() - LISTED)));
    format!(
        "at {}{band}, where no entry can follow socket \"{}\" ({})",
        metres(distance.metres().round()),
        registry.rules.socket_name(*socket),
        reasons.join("; ")
    )
}
