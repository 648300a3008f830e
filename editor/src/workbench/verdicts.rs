//! Keeps the slow verdicts up with the project, whichever workspace is open.

use std::sync::Arc;
use std::time::Duration;

use chunkwright_core::analysis::{Cure, Verdict};
use chunkwright_core::check::{Problem, Report};
use chunkwright_core::track::TrackError;

use super::{RunPlace, Workbench};
use crate::analysis::{Findings, Flaw, Sweeper, judge_seed};
use crate::play::{Proof, RunSpec};
use crate::tasks::{Derived, Progress, Same};
use crate::widgets::{counted, distance_text};

/// The pause in editing after which the findings are worked out.
const SETTLE: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Verdicts {
    findings: Derived<Same<Report>, Arc<Findings>>,
    /// By the runs to judge, each with how far.
    seed: Derived<Vec<(RunSpec, f64)>, Option<ImpossibleSeed>>,
    /// The impossible seeds of the last sweep. They are judged again after every edit.
    swept: Vec<(u64, f64)>,
    is_sweeping: bool,
    /// Whether an export waits to hear of the warnings.
    is_awaited: bool,
}

/// The previewed seed, or a swept one.
pub struct ImpossibleSeed {
    pub place: RunPlace,
    /// Such as "Seed 7 is impossible at 121 m".
    pub words: String,
}

impl Verdicts {
    pub fn problems(&self) -> impl Iterator<Item = &Problem> + Clone {
        self.findings.latest().into_iter().flat_map(|findings| &findings.problems)
    }

    pub fn impossible_seed(&self) -> Option<&ImpossibleSeed> {
        self.seed.latest()?.as_ref()
    }

    /// Takes note of what a sweep has found so far.
    pub fn watch(&mut self, sweeper: &Sweeper) {
        self.is_sweeping = sweeper.is_running();
        if let Some(map) = sweeper.current() {
            let impossible = map.sweep.worst.iter().filter(|seed| seed.verdict == Verdict::Impossible);
            self.swept = impossible.map(|seed| (seed.seed, map.scope.distance)).collect();
        }
    }

    /// Has the designer told of the project's warnings, as soon as they are known.
    pub fn warn_of_export(&mut self) {
        self.is_awaited = true;
    }
}

impl Workbench {
    /// Whether [`Self::problems`] or the impossible seed may still change without an edit.
    pub fn is_judging(&self) -> bool {
        let Verdicts { findings, seed, is_sweeping, .. } = &self.verdicts;
        self.is_checking() || findings.is_working() || seed.is_working() || *is_sweeping
    }

    /// The app calls this before each frame, once the workspaces have had their tick.
    pub fn update_verdicts(&mut self) {
        let Some(report) = self.report().filter(|_| !self.is_checking()).cloned() else { return };
        let runs = self.runs_to_judge(&report);
        self.verdicts.seed.get(&self.waker, runs, first_impossible);
        let (project, earlier) = (self.project(), self.verdicts.findings.latest().cloned().unwrap_or_default());
        self.verdicts.findings.get(&self.waker, Same(report), move |Same(report), progress| {
            std::thread::sleep(SETTLE);
            let is_cancelled = || progress.is_cancelled();
            let registry = report.registry.as_ref().filter(|_| !is_cancelled());
            Arc::new(Findings::of(&project, registry, &earlier, &is_cancelled))
        });
        if !self.verdicts.findings.is_working() && std::mem::take(&mut self.verdicts.is_awaited) {
            self.tell_warnings();
        }
    }

    /// The least changes that would open a place. `None` until they have been found.
    pub fn cures(&self, flaw: &Flaw) -> Option<Vec<Cure>> {
        let (mut cures, key) = (self.cures.borrow_mut(), (Same(flaw.judgement.clone()), flaw.stretch));
        let found = cures.get(&self.waker, key, |(judgement, stretch), _| (stretch, judgement.cures(&stretch)));
        found.filter(|(stretch, _)| *stretch == flaw.stretch).map(|(_, cures)| cures.clone())
    }

    fn runs_to_judge(&self, report: &Report) -> Vec<(RunSpec, f64)> {
        let Some(registry) = report.registry.as_ref().filter(|it| !it.project().registry.is_empty()) else {
            return Vec::new();
        };
        let previewed = self.preview.spec_for(registry);
        let until = Proof::range_around(&previewed, self.preview.distance).end;
        let plain = RunSpec { difficulty_override: None, choices: Arc::default(), script: None, ..previewed.clone() };
        let swept = self.verdicts.swept.iter().map(|&(seed, until)| (RunSpec { seed, ..plain.clone() }, until));
        [(previewed, until)].into_iter().chain(swept).collect()
    }

    fn tell_warnings(&mut self) {
        let summary = |problems: &[&Problem], rest: &str| match problems {
            [] => None,
            [only] => Some(format!("The export has a warning. {only}")),
            [first, ..] => {
                Some(format!("The export has {}, {rest}. The first: {first}", counted(problems.len(), "warning")))
            }
        };
        let on_export = self.verdicts.findings.latest().into_iter().flat_map(|findings| &findings.on_export);
        let notices = [
            summary(&self.problems().collect::<Vec<_>>(), "which the problems panel lists"),
            summary(&on_export.collect::<Vec<_>>(), "of levels that need their head start"),
        ];
        notices.into_iter().flatten().for_each(|notice| self.notices.warn(notice));
    }
}

fn first_impossible(runs: Vec<(RunSpec, f64)>, progress: &Progress<Option<ImpossibleSeed>>) -> Option<ImpossibleSeed> {
    runs.into_iter().find_map(|(run, until)| {
        let judged = judge_seed(run.walk(), until, &|| progress.is_cancelled())?;
        let how = match judged.error {
            // The preview forgets a choice that an edit has made void.
            Some(TrackError::NoSuchExit { .. }) => return None,
            Some(_) => "ends",
            None => (judged.verdict == Verdict::Impossible).then_some("is impossible")?,
        };
        let words = format!("Seed {} {how} at {}", run.seed, distance_text(judged.distance));
        Some(ImpossibleSeed {
            place: RunPlace {
                seed: run.seed,
                distance: judged.distance,
                choices: run.choices.to_vec(),
                script: run.script.clone(),
            },
            words,
        })
    })
}
