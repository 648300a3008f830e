//! How the runner gets past one obstacle in its lane, and how exactly that must be timed.

use std::ops::Range;

use chunkwright_core::check::Element;
use chunkwright_core::math::Pose;
use chunkwright_core::mesh::PlacedPoint;
use chunkwright_core::motion::{Corridor, Form, Hazard, Motion, Player};
use chunkwright_core::path::CentreLine;
use chunkwright_core::project::{Chunk, Project, Prop, Runner, Top};
use glam::DVec3;

use super::{Leap, Way, steady_motions};
use crate::words::number_text;

/// An obstacle whose approach takes more ticks than this is not timed.
const LONGEST: f64 = 1_500.0;
/// How often the tick that holds an end of a window is halved.
const HALVINGS: u32 = 6;

/// Where a key may go down for a move to clear the obstacle.
#[derive(Clone, Debug)]
pub struct Window {
    pub way: Way,
    pub speed: f64,
    /// In metres along the path.
    pub along: Range<f64>,
    /// How high the runner stands there.
    pub up: f64,
}

impl Window {
    /// Such as "2.4 m, 120 ms at 20 m/s".
    pub fn words(&self) -> String {
        let metres = self.along.end - self.along.start;
        format!("{metres:.1} m, {:.0} ms at {} m/s", 1000.0 * metres / self.speed, number_text(self.speed))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Passage {
    pub lane: u32,
    /// The widest for each move at the lowest and the highest speed. None is needed where it passes without any.
    pub windows: Vec<Window>,
    /// What the runner can do about it, in a sentence or two.
    pub advice: String,
}

impl Passage {
    /// For a prop alone, in the middle lane of a straight.
    pub fn of_prop(runner: &Runner, prop: &Prop) -> Option<Self> {
        let line = CentreLine::new(Pose::IDENTITY, Pose { position: DVec3::Z, ..Pose::IDENTITY });
        let place = Pose { position: DVec3::X * runner.lane_offset((runner.lanes - 1) / 2), ..Pose::IDENTITY };
        let hazards = Corridor::new(runner, &line).prop(place, prop);
        prop.kind.is_hazard().then(|| Self::new(runner, &hazards, &[]))
    }

    /// For a gap, or the prop that stands in for a spawn point. The runner comes over the tops before it, if they
    /// lead there by themselves.
    pub fn of_element<'a>(
        project: &'a Project,
        (chunk, line): (&Chunk, &CentreLine),
        stand_ins: impl Iterator<Item = (Element, &'a Prop, &'a PlacedPoint)>,
        element: Element,
    ) -> Option<Self> {
        let (corridor, stand_ins) = (Corridor::new(&project.runner, line), Vec::from_iter(stand_ins));
        let hazards_of = |&(_, prop, placed): &(Element, &Prop, &PlacedPoint)| {
            let mut hazards = corridor.scaled_prop(placed.chunk_from_prop, prop, placed.point.scale);
            let movers = hazards.iter_mut().filter_map(|hazard| hazard.mover.as_mut());
            movers.for_each(|mover| mover.phase = placed.point.phase.unwrap_or(0.0));
            hazards
        };
        let own = stand_ins.iter().find(|(owner, prop, _)| *owner == element && prop.kind.is_hazard());
        let target = match element {
            Element::Gap(index) => corridor.gaps(&chunk.gaps).filter(|it| it.0 == index).map(|it| it.1).collect(),
            Element::SpawnPoint(_) => hazards_of(own?),
            _ => return None,
        };
        let (start, variant) =
            (target.first().map_or(0.0, |first| first.from), own.and_then(|it| it.2.point.variant.clone()));
        let comes_along = |(owner, prop, placed): &&(Element, &Prop, &PlacedPoint)| {
            *owner != element
                && prop.is_support()
                && (placed.point.variant.is_none() || placed.point.variant == variant)
        };
        let tops = stand_ins.iter().filter(comes_along).flat_map(hazards_of).filter(|top| top.from < start);
        Some(Self::new(&project.runner, &target, &Vec::from_iter(tops)))
    }

    fn new(runner: &Runner, target: &[Hazard], tops: &[Hazard]) -> Self {
        let is_covered = |&lane: &u32| target.iter().any(|hazard| hazard.covers(lane));
        let covered: Vec<u32> = (0..runner.lanes).filter(is_covered).collect();
        let lane = covered.get(covered.len().saturating_sub(1) / 2).copied().unwrap_or((runner.lanes - 1) / 2);
        let (motions, mut windows, mut is_free) = (steady_motions(runner), Vec::new(), true);
        for motion in &motions {
            let over_tops = Approach::new(motion, lane, tops, &[]).is_some_and(|it| it.play(None).is_some());
            let Some(approach) = Approach::new(motion, lane, target, if over_tops { tops } else { &[] }) else {
                continue;
            };
            if approach.play(None).is_none() {
                is_free = false;
                let ways = Way::all(runner).filter(|&way| way != Way::Fall && !is_flier(runner));
                windows.extend(ways.filter_map(|way| approach.window(way)));
            }
        }
        let ways: Vec<Way> = Way::all(runner).filter(|&way| windows.iter().any(|it| it.way == way)).collect();
        let steers = covered.len() < runner.lanes as usize;
        let mut advice = match target.iter().find_map(|it| Some((it.top, heights(it)?))) {
            None if is_free => "It is in no lane's way.".to_owned(),
            Some((_, (bottom, top))) if is_flier(runner) => flight_advice(runner, bottom, top).to_owned(),
            None if is_flier(runner) => "The runner flies over it.".to_owned(),
            Some((Top::Bounce(_), _)) if is_free => "The runner runs onto it, and is thrown up.".to_owned(),
            Some((Top::Ramp, _)) if is_free => "The runner runs up it.".to_owned(),
            Some((Top::Solid, (bottom, _))) if is_free && bottom < runner.height => {
                "The runner runs onto it.".to_owned()
            }
            Some(_) if is_free => "The runner passes it upright.".to_owned(),
            first => move_advice(&ways, first.is_some_and(|(top, _)| top != Top::Deadly), steers),
        };
        let roof = target.iter().filter(|it| matches!(it.top, Top::Solid | Top::Bounce(_))).filter_map(heights).next();
        if let Some((_, top)) = roof.filter(|_| !is_free && windows.is_empty() && !is_flier(runner)) {
            let peak =
                |motion: &Motion| Way::all(runner).map(|way| Leap::new(motion, way).peak().y).fold(0.0, f64::max);
            let excess = top - motions.first().map_or(0.0, peak) - runner.physics.as_ref().map_or(0.0, |it| it.step);
            if excess > 0.0 {
                advice += &format!(" Its roof is {} m too high to reach without a ramp.", number_text(excess));
            }
        }
        Self { lane, windows, advice }
    }
}

fn is_flier(runner: &Runner) -> bool {
    runner.physics.as_ref().is_some_and(|physics| physics.air.is_flight())
}

fn heights(hazard: &Hazard) -> Option<(f64, f64)> {
    if let Form::Block { bottom, top } = hazard.form { Some((bottom, top)) } else { None }
}

fn flight_advice(runner: &Runner, bottom: f64, top: f64) -> &'static str {
    let ceiling = runner.physics.as_ref().map_or(0.0, |physics| physics.ceiling);
    match (top + runner.height < ceiling, bottom > runner.height) {
        (true, true) => "The runner can fly over it or under it.",
        (true, false) => "The runner can fly over it.",
        (false, true) => "The runner can fly under it.",
        (false, false) => "There is no room to fly over it or under it.",
    }
}

fn move_advice(ways: &[Way], has_roof: bool, steers: bool) -> String {
    let has = |way| ways.contains(&way);
    let jump = match (has(Way::Jump), has(Way::Hop), has(Way::AirJumps)) {
        (true, ..) if has_roof => Some("jump onto it"),
        (true, ..) => Some("jump it"),
        (false, true, _) => Some("pass it with a short jump"),
        (false, false, true) => Some("pass it with a jump in the air"),
        (false, false, false) => None,
    };
    match Vec::from_iter(jump.into_iter().chain(has(Way::Slide).then_some("slide under it"))).join(" or ") {
        moves if !moves.is_empty() => format!("The runner can {moves}."),
        _ if steers => "The runner must change lanes.".to_owned(),
        _ => "No move gets the runner past it.".to_owned(),
    }
}

/// One lane at one speed, up to the end of an obstacle.
struct Approach<'a> {
    motion: &'a Motion,
    lane: u32,
    hazards: Vec<Hazard>,
    /// Where the first hazard can be touched, and from and to where the obstacle can.
    first: f64,
    target: Range<f64>,
}

impl<'a> Approach<'a> {
    fn new(motion: &'a Motion, lane: u32, target: &[Hazard], tops: &[Hazard]) -> Option<Self> {
        let reach = |hazards: &[Hazard]| {
            let reaches = hazards.iter().map(|hazard| hazard.reach(motion));
            reaches.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end))
        };
        let hazards = [target, tops].concat();
        let (first, target) = (reach(&hazards)?.start, reach(target)?);
        (target.end - first < LONGEST * motion.tick_distance(1)).then_some(Self {
            motion,
            lane,
            hazards,
            first,
            target,
        })
    }

    /// How high the runner is at the take-off, if it gets past with that move from there.
    fn play(&self, take_off: Option<(Way, f64)>) -> Option<f64> {
        let (motion, stride) = (self.motion, self.motion.tick_distance(1));
        let at = take_off.map_or(self.first, |(_, along)| along);
        let begins = ((at - self.first) / stride).max(0.0) as u64 + 2;
        let shift = motion.tick_distance(begins) - at;
        let hazards: Vec<_> = self.hazards.iter().map(|hazard| ((), hazard.shifted(shift))).collect();
        let (mut player, mut up) = (Player::at(motion, 0.0, self.lane), 0.0);
        for tick in 0..=motion.tick_at(self.target.end + shift) + 1 {
            if let Some(((way, _), ticks)) = take_off.zip(tick.checked_sub(begins)) {
                up = if ticks == 0 { player.position(motion, 0.0).y } else { up };
                way.play(motion, &mut player, ticks);
            }
            player.advance(motion, hazards.iter().copied()).ok()?;
        }
        Some(up)
    }

    fn window(&self, way: Way) -> Option<Window> {
        let (leap, stride) = (Leap::new(self.motion, way), self.motion.tick_distance(1));
        // From a roof, a jump carries farther than on the level.
        let (from, to) =
            (self.target.start - 2.0 * leap.length(), self.target.end.min(self.target.start + leap.length()));
        let step = stride.max((to - from) / 256.0);
        let tried = (0..=((to - from) / step) as u32).map(|count| from + step * f64::from(count));
        let tried: Vec<_> = tried.map(|along| (along, self.play(Some((way, along))))).collect();
        let clear = tried.chunk_by(|one, next| one.1.is_some() == next.1.is_some()).filter(|run| run[0].1.is_some());
        let widest = clear.max_by_key(|run| run.len())?;
        let edge = |inside: f64, outward: f64| {
            let steps = (1..=HALVINGS).map(|halvings| outward / f64::from(1 << halvings));
            steps.fold(
                inside,
                |edge, step| if self.play(Some((way, edge + step))).is_some() { edge + step } else { edge },
            )
        };
        let along = edge(widest[0].0, -step)..edge(widest[widest.len() - 1].0, step);
        Some(Window { way, speed: leap.speed, along, up: widest[widest.len() / 2].1? })
    }
}
