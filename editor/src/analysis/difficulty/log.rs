//! Real deaths: the repro codes in a game's log.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use chunkwright_core::analysis::ReproCode;
use chunkwright_core::players::{Place, Survival};

use chunkwright_core::registry::Registry;
use chunkwright_core::track::Walk;

use indexmap::IndexSet;
use rayon::prelude::*;

use super::codes::Codes;
use super::simulation::column_name;
use crate::analysis::IsCancelled;
use crate::words::counted;

/// Codes are read, and then looked up on all threads, so many at a time.
const BATCH: usize = 2_048;
/// A code from farther along a run than so many metres counts as damaged: finding its place would take too long.
const FARTHEST: u64 = 1_000_000;
const SEEDS_KEPT: usize = 400;

/// What a log comes to. Its size does not grow with the log's.
#[derive(Clone, Debug, Default)]
pub struct DeathLog {
    /// All that could be read, of any registry.
    pub codes: u64,
    /// Those of them that were made with another registry, and are set aside.
    pub other_registry: u64,
    /// Words that start like a code, and are cut short or mistyped.
    pub damaged: u64,
    /// By entry or, in a level, by its name and column.
    pub deaths: BTreeMap<String, u64>,
    /// The runs that began as endless ones. Its places are entries.
    pub survival: Survival,
    /// The first seeds of those.
    pub seeds: IndexSet<u64>,
}

impl DeathLog {
    /// `progress` hears of the share of the file that has been read.
    pub fn of_file(
        registry: &Arc<Registry>,
        path: &Path,
        progress: &dyn Fn(f64),
        is_cancelled: IsCancelled,
    ) -> Result<Self, String> {
        let read = || {
            let file = File::open(path)?;
            let size = file.metadata()?.len().max(1) as f64;
            Self::read(
                registry,
                &file,
                &|| io::Seek::stream_position(&mut &file).into_iter().for_each(|at| progress(at as f64 / size)),
                is_cancelled,
            )
        };
        read()
            .map_err(|error| format!("{} cannot be read: {error}. Name a text file with repro codes.", path.display()))
    }

    pub fn read(
        registry: &Arc<Registry>,
        log: impl Read,
        after_batch: &dyn Fn(),
        is_cancelled: IsCancelled,
    ) -> io::Result<Self> {
        let (mut all, mut codes) = (Self::default(), Codes::new(log));
        while let batch = codes.by_ref().take(BATCH).collect::<io::Result<Vec<_>>>()?
            && !batch.is_empty()
            && !is_cancelled()
        {
            let add = |mut log: Self, code: Option<ReproCode>| {
                log.add(registry, code.filter(|_| !is_cancelled()));
                log
            };
            all = all.merge(batch.into_par_iter().fold(Self::default, add).reduce(Self::default, Self::merge));
            after_batch();
        }
        Ok(all)
    }

    /// Such as "120 codes, of which 3 are from another registry and set aside."
    pub fn words(&self) -> String {
        let aside = format!(", with {} from another registry set aside", self.other_registry);
        let damaged = format!(" {} could not be read.", counted(self.damaged as usize, "damaged code"));
        let unless_none = |count: u64, words: String| if count > 0 { words } else { String::new() };
        format!(
            "{}{}.{}",
            counted(self.codes as usize, "code"),
            unless_none(self.other_registry, aside),
            unless_none(self.damaged, damaged)
        )
    }

    fn add(&mut self, registry: &Arc<Registry>, code: Option<ReproCode>) {
        let Some(code) = code.filter(|code| code.distance <= FARTHEST) else { return self.damaged += 1 };
        self.codes += 1;
        let Some(script) = code.script(registry).filter(|_| code.matches(registry)) else {
            return self.other_registry += 1;
        };
        let mut walk =
            Walk::new(registry.clone(), code.seed).with_only(&[]).with_choices(&code.choices).with_script(&script);
        let (mut last, mut is_endless) = (None, true);
        let until = walk.next_start().max(code.distance as f64) + 1e-3;
        while let Ok(Some(chunk)) = walk.next_before(until) {
            is_endless &= chunk.index() > 0 || chunk.entry().is_some();
            if let Some(entry) = chunk.entry().filter(|_| is_endless) {
                self.survival.places.entry(Place::Entry(entry)).or_default().meetings += 1;
            }
            last = Some((chunk.entry(), chunk.level().cloned().zip(chunk.column())));
        }
        let name = match &last {
            Some((Some(entry), _)) => registry.entry_id(*entry).to_string(),
            Some((None, Some((level, at)))) => column_name(level, at.column),
            _ => return,
        };
        *self.deaths.entry(name).or_default() += 1;
        if is_endless {
            let survival = &mut self.survival;
            (survival.runs, survival.length) = (survival.runs + 1, survival.length.max(code.distance as f64 + 1.0));
            *survival.deaths.entry(code.distance as u32).or_default() += 1;
            last.and_then(|last| last.0)
                .into_iter()
                .for_each(|entry| survival.places.entry(Place::Entry(entry)).or_default().deaths += 1);
            self.seeds.extend((self.seeds.len() < SEEDS_KEPT).then_some(code.seed));
        }
    }

    /// `later` comes after it in the log.
    fn merge(mut self, later: Self) -> Self {
        let Self { codes, other_registry, damaged, deaths, survival, seeds } = later;
        (self.codes, self.other_registry, self.damaged) =
            (self.codes + codes, self.other_registry + other_registry, self.damaged + damaged);
        deaths.into_iter().for_each(|(name, count)| *self.deaths.entry(name).or_default() += count);
        self.seeds.extend(seeds);
        self.seeds.truncate(SEEDS_KEPT);
        Self { survival: self.survival.merge(survival), ..self }
    }
}

/// Whether the first megabyte of a file has a repro code.
pub fn holds_codes(path: &Path) -> bool {
    path.is_file()
        && File::open(path)
            .is_ok_and(|file| Codes::new(file.take(1 << 20)).map_while(Result::ok).any(|code| code.is_some()))
}
