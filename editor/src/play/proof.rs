//! The previewed run, judged around the playhead.

use std::ops::Range;
use std::sync::Arc;

use chunkwright_core::analysis::{Judgement, Mends, Obstacle, Verdict};
use chunkwright_core::motion::TICKS_PER_SECOND;
use chunkwright_core::project::Kind;

use super::{RunSpec, RunnerPose};
use crate::analysis::{Flaw, Trail, judge_walk};
use crate::tasks::Progress;

/// The judged range grows by this many metres, or seconds of running if those are less.
const PAGE: (f64, f64) = (5000.0, 600.0);
/// Past this many pages, judging starts a page before the playhead instead of at the run's start.
const PAGES: f64 = 4.0;

pub struct Proof {
    pub spec: RunSpec,
    pub range: Range<f64>,
    /// The distance at which the generator fails, if that is in the range.
    pub ends_at: Option<f64>,
    pub judgement: Arc<Judgement>,
    pub trail: Trail,
    pub flaws: Vec<Flaw>,
    pub mends: Mends,
}

impl Proof {
    /// What to judge while the playhead is at that distance.
    pub fn range_around(spec: &RunSpec, distance: f64) -> Range<f64> {
        let page = PAGE.0.min(spec.registry.motion().distance_at(PAGE.1).ceil());
        let last = (distance / page + 0.1).floor() + 1.0;
        (if last <= PAGES { 0.0 } else { (last - 2.0) * page })..(last * page).min(chunkwright_core::limits::DISTANCE)
    }

    /// `None` once it is cancelled.
    pub fn new((spec, range): (RunSpec, Range<f64>), progress: &Progress<Option<Self>>) -> Option<Self> {
        let mut mends = Mends::default();
        let mut reached = 0.0;
        let (judgement, error) =
            judge_walk(spec.walk().with_only(&[Kind::Obstacle, Kind::Enemy]), range.clone(), |chunk| {
                mends.count(chunk);
                reached = chunk.end();
                !progress.is_cancelled()
            })?;
        let judgement = Arc::new(judgement);
        let stretches = judgement.stretches().iter().filter(|stretch| stretch.verdict != Verdict::Fair);
        let flaws = stretches.map(|&stretch| (!progress.is_cancelled()).then(|| Flaw::new(&judgement, stretch)));
        let flaws = flaws.collect::<Option<_>>()?;
        let (trail, ends_at) = (Trail::new(spec.registry.motion(), &judgement), error.map(|_| reached));
        Some(Self { trail, ends_at, spec, range, judgement, flaws, mends })
    }

    /// How the runner stands at a distance on the proved route.
    pub fn pose(&self, distance: f64) -> Option<RunnerPose> {
        let motion = self.spec.registry.motion();
        // A route ends a tick or two before the place that stops it.
        let player = (0..3).find_map(|back| {
            self.trail.at(motion, motion.tick_distance(motion.tick_at(distance).saturating_sub(back)))
        })?;
        let share = (motion.time_at(distance) * TICKS_PER_SECOND - player.tick() as f64).max(0.0);
        Some(RunnerPose::new(motion, player, share, self.trail.before(&player).iter()))
    }

    /// The flaws that end after a distance.
    pub fn flaws_from(&self, distance: f64) -> &[Flaw] {
        &self.flaws[self.flaws.partition_point(|flaw| flaw.stretch.to <= distance)..]
    }

    /// The first of the worst.
    pub fn worst<'a>(flaws: impl IntoIterator<Item = &'a Flaw>) -> Option<&'a Flaw> {
        flaws.into_iter().min_by_key(|flaw| std::cmp::Reverse(flaw.stretch.verdict))
    }

    /// The worst place from that distance on that the obstacle reaches to, or helps to close.
    pub fn blame(&self, obstacle: &Obstacle, distance: f64) -> Option<&Flaw> {
        let blames = |flaw: &&Flaw| {
            flaw.culprits.iter().any(|culprit| culprit.shares_cause(obstacle))
                || flaw.stretch.from <= distance.max(obstacle.hazard.to)
        };
        Self::worst(self.flaws_from(distance).iter().filter(blames))
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.flaws.iter().filter(|flaw| flaw.stretch.verdict == verdict).count()
    }
}
