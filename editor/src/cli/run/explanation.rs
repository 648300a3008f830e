//! Prints why one chunk of a run was picked.

use chunkwright_core::limits::DISTANCE;
use chunkwright_core::project::EntryId;
use chunkwright_core::track::{Bar, TrackError, Walk};
use serde::Serialize;

use super::listing::whole_if_whole;
use crate::cli::output::{Failure, Output};

#[derive(Serialize)]
struct Pick<'a> {
    index: u64,
    start: f64,
    #[serde(serialize_with = "whole_if_whole")]
    difficulty: f64,
    entry: &'a EntryId,
    reason: String,
    candidates: Vec<Candidate<'a>>,
}

#[derive(Serialize)]
struct Candidate<'a> {
    entry: &'a EntryId,
    weight: f64,
    share: f64,
    /// The short name of the rule.
    barred: Option<&'static str>,
    message: Option<String>,
}

pub fn print(walk: Walk, index: u64, json: bool, output: &mut Output) -> Result<(), Failure> {
    if index as f64 > DISTANCE {
        return Err(TrackError::TooFar.into());
    }
    let mut walk = walk.with_only(&[]).explaining_from(index);
    while walk.next_chunk()?.index() < index {}
    let registry = walk.registry();
    let why = walk.explanation().ok_or_else(|| Failure::fault(format_args!("chunk {index} was not drawn.")))?;
    let candidates = why.candidates.iter().map(|candidate| Candidate {
        entry: registry.entry_id(candidate.entry),
        weight: candidate.weight,
        share: candidate.share,
        barred: candidate.bar.map(Bar::name),
        message: candidate.bar.map(|bar| bar.describe(registry)),
    });
    let (start, difficulty, entry) = (why.start, why.difficulty, registry.entry_id(why.picked));
    let pick =
        Pick { index, start, difficulty, entry, reason: why.reason.to_string(), candidates: candidates.collect() };
    if json {
        return output.json(&pick);
    }
    let reason = &pick.reason;
    output.line(format_args!(
        "Chunk {index}, at {start:.2} m and difficulty {difficulty}, is \"{entry}\": {reason}.\n"
    ))?;
    let width =
        pick.candidates.iter().map(|candidate| candidate.entry.as_str().chars().count()).fold(5, usize::max).min(32);
    output.line(format_args!("{:width$}    weight  chance", "entry"))?;
    pick.candidates.iter().try_for_each(|Candidate { entry, weight, share, message, .. }| {
        let chance = message.as_ref().map_or_else(|| format!("{:.1}%", share * 100.0), |why| format!("barred: {why}"));
        output.line(format_args!("{entry:width$} {weight:9.2}  {chance}"))
    })
}
