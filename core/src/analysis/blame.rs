//! Why a place is not fair: the obstacles that close it, and the least changes that would open it.

use super::{Judgement, Obstacle, Stretch};
use crate::motion::{Effort, Form, Hazard, Standard};
use crate::project::Top;

/// The most props and gaps that are tried one by one for their part in closing a place.
const SUSPECTS: usize = 128;
/// The most of them, nearest to the place first, for which a cure is sought.
const PATIENTS: usize = 6;
/// A cure is a multiple of this many metres, and no more than so many of those.
const GRAIN: f64 = 0.05;
const MOST_GRAINS: u32 = 512;
/// With physics, a place is explained by what lies up to so many seconds before it.
const LOOK_BACK: f64 = 20.0;
/// Routes that die no more than so many metres sooner die at the same place.
const SAME_PLACE: f64 = 2.0;

/// A way to change a prop or gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Its top comes down.
    Lower,
    /// Its underside goes up.
    Raise,
    /// It gets narrower, equally on both sides.
    Narrow,
    /// It ends sooner.
    Shorten,
    /// A top to land on starts sooner.
    Extend,
    /// It moves on along the path.
    MoveOn,
    /// It moves back.
    MoveBack,
}

/// One change that is enough to let a route through.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cure {
    /// The prop or gap.
    pub obstacle: Obstacle,
    /// What is done to it.
    pub change: Change,
    /// By how much, to the next 5 cm.
    pub metres: f64,
}

impl Change {
    /// Changes of shape come first: they explain a place best.
    const ALL: [Self; 7] =
        [Self::Extend, Self::Lower, Self::Raise, Self::Shorten, Self::Narrow, Self::MoveOn, Self::MoveBack];

    /// The most metres of it that leave something of a prop or gap, which `whole` is around.
    fn most(self, whole: &Hazard) -> f64 {
        match (self, whole.form) {
            (Self::Lower, Form::Block { bottom, top }) => top - bottom - GRAIN,
            (Self::Raise, Form::Block { bottom, top }) if bottom > 0.0 => top - bottom - GRAIN,
            (Self::Narrow, _) => whole.across.map_or(0.0, |(right, left)| left - right - GRAIN),
            (Self::Shorten, _) => whole.to - whole.from - GRAIN,
            (Self::Extend, _) if whole.top == Top::Solid => f64::INFINITY,
            (Self::MoveOn | Self::MoveBack, _) => f64::INFINITY,
            _ => 0.0,
        }
    }

    /// What is left of one of the hazards within `whole`.
    fn applied(self, mut hazard: Hazard, whole: &Hazard, metres: f64) -> Option<Hazard> {
        match (self, &mut hazard.form, whole.form) {
            (Self::Lower, Form::Block { bottom, top }, Form::Block { bottom: lowest, top: highest }) => {
                let share = 1.0 - metres / (highest - lowest);
                (*bottom, *top) = (lowest + (*bottom - lowest) * share, lowest + (*top - lowest) * share);
                hazard.slope *= share;
            }
            (Self::Raise, Form::Block { bottom, top }, _) => (*bottom, *top) = (*bottom + metres, *top + metres),
            (Self::Narrow, ..) => {
                let ((right, left), (rightmost, leftmost)) = hazard.across.zip(whole.across)?;
                let across = (right.max(rightmost + metres / 2.0), left.min(leftmost - metres / 2.0));
                hazard.across = Some(Some(across).filter(|(right, left)| right < left)?);
            }
            (Self::Shorten, ..) => hazard.to = Some(hazard.to.min(whole.to - metres)).filter(|&to| to > hazard.from)?,
            (Self::Extend, ..) if hazard.from == whole.from => hazard.from -= metres,
            (Self::MoveOn, ..) => hazard = hazard.shifted(metres),
            (Self::MoveBack, ..) => hazard = hazard.shifted(-metres),
            _ => {}
        }
        Some(hazard)
    }
}

/// The obstacles around a place that is not fair, and how routes come to them.
struct Scene<'a> {
    judgement: &'a Judgement,
    standard: Standard,
    start: f64,
    obstacles: Vec<Obstacle>,
}

impl<'a> Scene<'a> {
    /// With the obstacles that matter up to `end`.
    fn new(judgement: &'a Judgement, stretch: &Stretch, end: f64) -> Option<Self> {
        let ((standard, mut start), motion) = (judgement.failed_routes(stretch)?, judgement.motion());
        let from = |start| Self {
            judgement,
            standard,
            start,
            obstacles: judgement.obstacles_for(standard, start..end).copied().collect(),
        };
        let recent = motion.distance_at((motion.time_at(stretch.from) - LOOK_BACK).max(0.0));
        if motion.runner().physics.is_some() && recent > start {
            let scene = from(recent);
            start =
                if (scene.reach(&scene.obstacles) - stretch.from).abs() < 5.0 * SAME_PLACE { recent } else { start };
        }
        Some(from(start))
    }

    /// How far routes get among those obstacles.
    fn reach<'o>(&self, obstacles: impl IntoIterator<Item = &'o Obstacle>) -> f64 {
        let mut frontier = self.judgement.frontier(self.standard, self.start, obstacles);
        frontier.set_effort(Effort::Glance);
        frontier.finish(self.judgement.motion()).err().map_or(f64::INFINITY, |closed| closed.distance)
    }

    /// Drops the earliest obstacles, as long as routes still die at the same place.
    fn trim(&mut self) {
        let (all, is_same_place) = (&self.obstacles, self.same_place());
        let counts = std::iter::successors(Some(1), |count| Some(count * 2)).take_while(|&count| count < all.len());
        let first = counts.map(|count| all.len() - count).find(|&first| is_same_place(self.reach(&all[first..])));
        self.obstacles.drain(..first.unwrap_or(0));
    }

    /// Without physics, taking an obstacle away never makes routes die sooner, so any death will do.
    fn same_place(&self) -> impl Fn(f64) -> bool + use<> {
        let has_physics = self.judgement.motion().runner().physics.is_some();
        let least = if has_physics { self.reach(&self.obstacles) - SAME_PLACE } else { f64::MIN };
        move |reach| reach.is_finite() && reach >= least
    }

    fn cure(&self, obstacle: Obstacle, change: Change) -> Option<Cure> {
        let parts = self.obstacles.iter().filter(|other| other.shares_cause(&obstacle));
        let whole = parts.map(|part| part.hazard).reduce(around)?;
        let opens = |grains: u32| {
            let changed = |other: &Obstacle| match other.shares_cause(&obstacle) {
                true => Some(Obstacle {
                    hazard: change.applied(other.hazard, &whole, f64::from(grains) * GRAIN)?,
                    ..*other
                }),
                false => Some(*other),
            };
            self.reach(&self.obstacles.iter().filter_map(changed).collect::<Vec<_>>()).is_infinite()
        };
        // Too much of a change may close the way again, so it grows from little.
        let most = ((change.most(&whole) / GRAIN) as u32).min(MOST_GRAINS);
        let growing = std::iter::successors(Some(4), |grains| Some(grains * 2)).take_while(|&grains| grains < most);
        let mut enough = growing.chain((most > 0).then_some(most)).find(|&grains| opens(grains))?;
        let mut too_few = 0;
        while enough - too_few > 1 {
            let middle = enough.midpoint(too_few);
            *(if opens(middle) { &mut enough } else { &mut too_few }) = middle;
        }
        Some(Cure { obstacle, change, metres: f64::from(enough) * GRAIN })
    }
}

/// A hazard around two of one prop.
fn around(one: Hazard, other: Hazard) -> Hazard {
    let form = match (one.form, other.form) {
        (Form::Block { bottom, top }, Form::Block { bottom: low, top: high }) => {
            Form::Block { bottom: bottom.min(low), top: top.max(high) }
        }
        (form, _) => form,
    };
    let across = one.across.zip(other.across).map(|(one, other)| (one.0.min(other.0), one.1.max(other.1)));
    Hazard { from: one.from.min(other.from), to: one.to.max(other.to), form, across, ..one }
}

impl Judgement {
    /// The obstacles that together close a tight or impossible stretch: they do so on their own,
    /// and no longer once any one prop or gap of them is taken away. What a runner with physics
    /// needs to get there, such as a ramp, is not among them.
    pub fn culprits(&self, stretch: &Stretch) -> Vec<Obstacle> {
        let Some(mut scene) = Scene::new(self, stretch, stretch.from) else { return Vec::new() };
        let is_same_place = scene.same_place();
        scene.trim();
        let mut suspects: Vec<_> = scene.obstacles.iter().map(Obstacle::key).collect();
        suspects.sort_unstable();
        suspects.dedup();
        let mut innocent = Vec::new();
        for suspect in suspects.into_iter().take(SUSPECTS) {
            match scene.reach(scene.obstacles.iter().filter(|other| other.key() != suspect)) {
                reach if is_same_place(reach) => scene.obstacles.retain(|other| other.key() != suspect),
                reach if reach.is_finite() => innocent.push(suspect),
                _ => {}
            }
        }
        scene.obstacles.retain(|obstacle| !innocent.contains(&obstacle.key()) && obstacle.hazard.form != Form::Trusted);
        scene.obstacles
    }

    /// Changes to one prop or gap, each of which would lift a stretch above its verdict. Of each kind
    /// there is the least that was found. Changes of shape come first, and the smallest of them first.
    pub fn cures(&self, stretch: &Stretch) -> Vec<Cure> {
        let motion = self.motion();
        let end = stretch.to.max(motion.distance_at(motion.time_at(stretch.from) + 0.5));
        let Some(scene) = Scene::new(self, stretch, end).filter(|scene| scene.reach(&scene.obstacles).is_finite())
        else {
            return Vec::new();
        };
        let away = |obstacle: &Obstacle| (obstacle.hazard.from - stretch.from).max(stretch.from - obstacle.hazard.to);
        let mut nearest: Vec<&Obstacle> = scene.obstacles.iter().filter(|it| it.hazard.form != Form::Trusted).collect();
        nearest.sort_by(|a, b| away(a).total_cmp(&away(b)));
        let mut patients: Vec<Obstacle> = Vec::new();
        for &obstacle in nearest {
            if patients.len() < PATIENTS && !patients.iter().any(|other| other.shares_cause(&obstacle)) {
                patients.push(obstacle);
            }
        }
        let least = |change| {
            let cures = patients.iter().filter_map(|&patient| scene.cure(patient, change));
            cures.min_by(|a, b| a.metres.total_cmp(&b.metres))
        };
        let mut cures: Vec<Cure> = Change::ALL.into_iter().filter_map(least).collect();
        let is_move = |cure: &Cure| matches!(cure.change, Change::MoveOn | Change::MoveBack);
        cures.sort_by(|a, b| is_move(a).cmp(&is_move(b)).then(a.metres.total_cmp(&b.metres)));
        cures
    }
}
