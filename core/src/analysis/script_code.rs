//! A script as a list of small numbers, for a repro code. Entries and levels are their positions in the registry.

use crate::project::Ending;
use crate::registry::Registry;
use crate::track::script::{Change, Cue, Listing, Script};

const ENDINGS: [Ending; 3] = [Ending::Endless, Ending::Stop, Ending::Loop];
const CHANGES: [Change; 3] = [Change::Switch, Change::Queue, Change::Join];
/// The numbers of the other cues follow those of the changes.
const OVERRIDE: u64 = 3;
const REQUEST: u64 = 4;

/// Empty for a plain run.
pub(super) fn encode(registry: &Registry, script: &Script) -> Option<Vec<u64>> {
    let (project, mut numbers, mut last) = (registry.project(), Vec::new(), 0);
    let listing = |listing: &Listing| {
        let ending = ENDINGS.iter().position(|&ending| ending == listing.ending)?;
        let head =
            [ending as u64, listing.first_column as u64, number(listing.head_start), listing.levels.len() as u64];
        let levels = listing.levels.iter().map(|id| project.levels.position(id).map(|position| position as u64));
        head.map(Some).into_iter().chain(levels).collect::<Option<Vec<_>>>()
    };
    if *script != Script::default() {
        numbers = listing(&script.start)?;
    }
    for (step, cue) in &script.cues {
        numbers.push(step.checked_sub(std::mem::replace(&mut last, *step))?);
        match cue {
            Cue::Override(difficulty) => numbers.extend([OVERRIDE, number(*difficulty)]),
            Cue::Request(id) => numbers.extend([REQUEST, project.registry.position(id)? as u64]),
            Cue::Change(change, program) => {
                numbers.push(CHANGES.iter().position(|own| own == change)? as u64);
                numbers.extend(listing(program)?);
            }
        }
    }
    Some(numbers)
}

/// `None` where they are cut short, or name what the registry lacks.
pub(super) fn decode(registry: &Registry, numbers: &[u64]) -> Option<Script> {
    let (project, numbers) = (registry.project(), &mut numbers.iter().copied());
    let position = |number: Option<u64>| usize::try_from(number?).ok();
    let listing = |numbers: &mut dyn Iterator<Item = u64>| {
        let (ending, first_column) = (*ENDINGS.get(position(numbers.next())?)?, position(numbers.next())?);
        let (head_start, count) = (float(numbers.next()?), numbers.next()?);
        let levels = (0..count).map(|_| Some(project.levels.at(position(numbers.next())?)?.0.clone()));
        Some(Listing { levels: levels.collect::<Option<_>>()?, ending, first_column, head_start })
    };
    let (mut script, mut step) = (Script::default(), 0_u64);
    if numbers.len() > 0 {
        script.start = listing(numbers)?;
    }
    while let Some(later) = numbers.next() {
        step = step.checked_add(later)?;
        let cue = match numbers.next()? {
            OVERRIDE => Cue::Override(float(numbers.next()?)),
            REQUEST => Cue::Request(project.registry.at(position(numbers.next())?)?.0.clone()),
            change => Cue::Change(*CHANGES.get(position(Some(change))?)?, listing(numbers)?),
        };
        script.cues.push((step, cue));
    }
    Some(script)
}

/// Round values end in zero bits, so that reversed they are small. No value here is negative, which leaves 1 free.
fn number(value: Option<f64>) -> u64 {
    value.map_or(1, |value| value.abs().to_bits().reverse_bits())
}

fn float(number: u64) -> Option<f64> {
    (number != 1).then(|| f64::from_bits(number.reverse_bits()))
}
