//! Props that can stand in each other, and obstacles that stand in no one's way.

use std::cell::OnceCell;
use std::collections::HashSet;

use glam::DVec3;

use crate::math::{Bounds, Pose, tidy_vector};
use crate::motion::Corridor;
use crate::problem::{Code, Element, Evidence, Item, Problem};
use crate::project::{ChunkId, DifficultyRange, Kind, Project, Prop};
use crate::random::{Random, Stream};
use crate::registry::{
    ChunkIndex, EntryIndex, HitBox, Placement, Point, Prefab, PropIndex, Registry, SocketIndex, ThemeIndex,
};

/// The most pairs of spawn points and of hit boxes that are compared in one layout.
const COMPARISONS: u32 = 50_000;
/// How many draws of jitter are tried for one pair.
const DRAWS: u64 = 64;
/// More warnings of one kind would only bury the others.
const MOST: usize = 50;

/// One entry in one of its layouts.
#[derive(Clone, Copy)]
struct Placing<'a> {
    registry: &'a Registry,
    entry: EntryIndex,
    chunk: ChunkIndex,
    prefab: &'a Prefab,
}

/// A spawn point that the entry can fill.
struct Candidate<'a> {
    position: usize,
    point: &'a Point,
    role: Role,
    /// No prop on it reaches farther from it.
    reach: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Counted,
    Always,
    /// In that group and variant.
    Picked(usize, usize),
}

/// `props-overlap` and `between-lanes`, once for each chunk or pattern that has them.
pub(super) fn warnings(registry: &Registry, is_cancelled: &dyn Fn() -> bool) -> Vec<Problem> {
    let (mut problems, mut reported) = (Vec::new(), HashSet::new());
    for &entry in registry.rules.followers(SocketIndex::START).iter().filter(|&&entry| !registry.rule(entry).safe) {
        let (chunk, mut patterns) = (registry.rule(entry).chunk, HashSet::new());
        // A mirror image has the same faults.
        for layout in registry.layouts.of(entry).filter(|&layout| patterns.insert(registry.layouts.pattern(layout))) {
            if is_cancelled() || problems.len() >= 2 * MOST {
                return problems;
            }
            let placing = Placing { registry, entry, chunk, prefab: registry.laid(chunk, layout) };
            let found = placing.overlap().into_iter().chain(placing.between_lanes());
            problems.extend(found.filter(|problem| reported.insert((problem.code, problem.item.clone()))));
        }
    }
    problems
}

impl<'a> Placing<'a> {
    fn candidates(&self) -> Vec<Candidate<'a>> {
        let (Self { registry, prefab, .. }, counts) = (*self, self.registry.rule(self.entry).counts);
        let plain = prefab.kinds.iter().zip(counts).flat_map(|(of_kind, (_, most))| {
            let counted = of_kind.counted.iter().filter(move |_| most > 0).map(|&at| (at, Role::Counted));
            counted.chain(of_kind.always.iter().map(|&at| (at, Role::Always)))
        });
        let picked = prefab.groups.iter().enumerate().flat_map(|(number, group)| {
            let variants = group.variants.iter().enumerate().filter(|&(variant, _)| group.weights[variant] > 0.0);
            variants
                .flat_map(move |(variant, points)| points.iter().map(move |&at| (at, Role::Picked(number, variant))))
        });
        let candidate = |(position, role): (u32, Role)| {
            let point = &prefab.points[position as usize];
            if point.chance <= 0.0 || point.kind == Kind::Scenery {
                return None;
            }
            let size = |prop: &Prop| prop.lift.abs() + prop.size.length();
            let size = registry.props_at(point).map(|prop| size(registry.prop(prop))).reduce(f64::max)?;
            let jitter = point.spread.as_ref().map(|spread| spread.jitter).unwrap_or_default();
            let reach = size * point.scale * jitter.scale.1 + jitter.at.length();
            Some(Candidate { position: position as usize, point, role, reach })
        };
        plain.chain(picked).filter_map(candidate).collect()
    }

    /// Those in which the entry comes, as far as they differ in their props.
    fn themes(&self) -> Vec<Option<ThemeIndex>> {
        let (rules, rule) = (&self.registry.rules, self.registry.rule(self.entry));
        let themes = rules.themes.round().map(|turn| rules.themes.theme(turn)).filter(|&theme| rule.is_in(theme));
        let mut themes: Vec<_> =
            themes.map(|theme| theme.filter(|&own| !self.registry.theme(own).swaps.is_empty())).collect();
        themes.sort_unstable();
        themes.dedup();
        themes
    }

    fn props(
        &self,
        point: &'a Point,
        theme: Option<ThemeIndex>,
    ) -> impl Iterator<Item = (PropIndex, DifficultyRange)> + use<'a> {
        let themes = &self.registry.rules.themes;
        point.choices.props.iter().map(move |choice| (themes.swapped(theme, choice.prop), choice.difficulty))
    }

    fn overlap(&self) -> Option<Problem> {
        let (mut candidates, themes, mut left) = (self.candidates(), self.themes(), COMPARISONS);
        let clears = self.registry.project().run.clear_collectibles;
        candidates.retain(|candidate| !(clears && candidate.point.kind == Kind::Collectible));
        let at = |candidate: &Candidate<'_>| candidate.point.chunk_from_prop.position;
        candidates.sort_by(|a, b| (at(a).z - a.reach).total_cmp(&(at(b).z - b.reach)));
        for (number, one) in candidates.iter().enumerate() {
            let near =
                candidates[number + 1..].iter().take_while(|other| at(other).z - other.reach < at(one).z + one.reach);
            for other in near {
                left = left.checked_sub(1)?;
                if at(one).distance(at(other)) < one.reach + other.reach && self.come_together(one, other) {
                    let pair = if one.position < other.position { [one, other] } else { [other, one] };
                    if let Some((props, boxes)) = themes.iter().find_map(|&theme| self.clash(pair, theme, &mut left)) {
                        return Some(self.overlap_problem(pair, props, boxes));
                    }
                }
            }
        }
        None
    }

    fn come_together(&self, one: &Candidate<'_>, other: &Candidate<'_>) -> bool {
        let most = self.registry.rule(self.entry).counts[one.point.kind as usize].1;
        (one.point.kind.is_hazard() || other.point.kind.is_hazard())
            && match (one.role, other.role) {
                (Role::Counted, Role::Counted) => one.point.kind != other.point.kind || most > 1,
                (Role::Picked(group, variant), Role::Picked(theirs, own)) => group != theirs || variant == own,
                _ => true,
            }
    }

    /// Two props that overlap on those points.
    fn clash(
        &self,
        pair: [&Candidate<'a>; 2],
        theme: Option<ThemeIndex>,
        left: &mut u32,
    ) -> Option<([PropIndex; 2], [HitBox; 2])> {
        let (registry, geometry) = (self.registry, self.registry.geometry(self.chunk));
        let counts = |prop: &Prop| prop.is_still_hazard() || prop.kind == Kind::Collectible;
        let [ones, others] = pair
            .map(|it| self.props(it.point, theme).filter(|&(prop, _)| counts(registry.prop(prop))).collect::<Vec<_>>());
        let draws = if pair.iter().any(|it| it.point.spread.is_some()) { DRAWS } else { 1 };
        for (one, other) in ones.iter().flat_map(|one| others.iter().map(move |other| (one, other))) {
            let (props, ranges) = ([one.0, other.0], [one.1, other.1, registry.rule(self.entry).difficulty]);
            let is_possible = ranges.iter().any(|own| ranges.iter().all(|range| range.allows(own.0)))
                && props.iter().any(|&prop| registry.prop(prop).kind.is_hazard());
            for draw in 0..if is_possible { draws } else { 0 } {
                *left = left.checked_sub(1)?;
                let random = &mut Random::new(draw, Stream::Jitter, &[]);
                let boxes = [0, 1].map(|side| {
                    let Placement { chunk_from_prop, scale, .. } = pair[side].point.jittered(geometry, false, random);
                    HitBox::new(registry.prop(props[side]), chunk_from_prop, scale)
                });
                if boxes[0].overlaps(&boxes[1]) {
                    return Some((props, boxes));
                }
            }
        }
        None
    }

    fn overlap_problem(&self, pair: [&Candidate<'_>; 2], props: [PropIndex; 2], boxes: [HitBox; 2]) -> Problem {
        let registry = self.registry;
        let owners = pair.map(|it| registry.point_owner(self.chunk, self.prefab.pattern, it.position));
        let name = |side: usize| {
            let (chunk, point) = owners[side];
            let whose = if chunk == owners[0].0 {
                String::new()
            } else {
                format!(" of the pattern \"{}\"", registry.chunk_id(chunk))
            };
            format!("\"{}\" at spawn point {point}{whose}", registry.prop_id(props[side]))
        };
        let has_coin = props.iter().any(|&prop| registry.prop(prop).kind == Kind::Collectible);
        let cure = if has_coin { "let runs leave out buried collectibles" } else { "put them into one pick-one group" };
        let message = format!("{} can overlap {}. Move one, or {cure}.", name(0), name(1));
        let problem = self.problem(Code::PropsOverlap, pair[0].position, message, &boxes);
        if !has_coin {
            return problem;
        }
        problem.with_fix("Leave out buried collectibles", |project| project.run.clear_collectibles = true)
    }

    fn between_lanes(&self) -> Option<Problem> {
        let (registry, runner) = (self.registry, &self.registry.project().runner);
        if runner.physics.is_some() {
            return None;
        }
        let (themes, exits) = (self.themes(), &registry.geometry(self.chunk).exits);
        // Whatever stands upright on a lane's centre covers it.
        let is_on_centre = |pose: Pose| {
            let lefts = exits.iter().map(|exit| exit.line.locate(pose.position).x);
            let mut offsets = lefts.map(|left| left - runner.lane_offset(runner.nearest_lane(left)));
            (pose.rotation * DVec3::Y).y > 0.9999 && offsets.any(|offset| offset.abs() < 1e-3)
        };
        let mut candidates = self.candidates();
        candidates.retain(|it| it.point.kind.is_hazard() && !is_on_centre(it.point.chunk_from_prop));
        let corridors = OnceCell::new();
        let corridors =
            || corridors.get_or_init(|| Vec::from_iter(exits.iter().map(|exit| Corridor::new(runner, &exit.line))));
        let mut missed = candidates.into_iter().filter_map(|it| {
            let Placement { chunk_from_prop, scale, .. } = it.point.at_rest();
            let is_missed = |&prop: &PropIndex| {
                let hits =
                    |corridor: &Corridor| !corridor.scaled_prop(chunk_from_prop, registry.prop(prop), scale).is_empty();
                let corners = || {
                    registry.prop(prop).scaled_hit_box(scale).corners().map(|at| chunk_from_prop.transform_point(at))
                };
                let is_on_lanes = |own: Bounds| {
                    own.centre().x.abs() < runner.track_width() / 2.0 && own.max.y > 0.0 && own.min.y < runner.height
                };
                let mut beside =
                    exits.iter().filter_map(|exit| Bounds::around(corners().map(|at| exit.line.locate(at))));
                registry.prop(prop).kind.is_hazard() && !corridors().iter().any(hits) && beside.any(is_on_lanes)
            };
            let prop =
                themes.iter().flat_map(|&theme| self.props(it.point, theme)).map(|(prop, _)| prop).find(is_missed)?;
            Some((it.position, prop, HitBox::new(registry.prop(prop), chunk_from_prop, scale)))
        });
        let (position, prop, hit_box) = missed.next()?;
        let (owner, point) = registry.point_owner(self.chunk, self.prefab.pattern, position);
        let others: Vec<_> =
            missed.filter(|it| registry.point_owner(self.chunk, self.prefab.pattern, it.0).0 == owner).collect();
        let more = if others.is_empty() { String::new() } else { format!(" So do those at {} more.", others.len()) };
        let message = format!(
            "\"{}\" at spawn point {point} stands between the lanes' centres, so it stops no one.{more} Put it on a lane, \
             or make it wider.",
            registry.prop_id(prop)
        );
        let boxes: Vec<HitBox> = others.iter().map(|it| it.2).chain([hit_box]).collect();
        let problem = self.problem(Code::BetweenLanes, position, message, &boxes);
        let points =
            others.iter().map(|it| registry.point_owner(self.chunk, self.prefab.pattern, it.0).1).chain([point]);
        let own: Vec<usize> = points.filter(|&point| point < registry.chunk(owner).spawn_points.len()).collect();
        let (id, is_pattern) = (registry.chunk_id(owner).clone(), Some(owner) == self.prefab.pattern);
        match own.is_empty() {
            true => Some(problem),
            false => {
                Some(problem.with_fix("Move to the nearest lane", move |project| {
                    to_nearest_lane(project, &id, &own, is_pattern)
                }))
            }
        }
    }

    /// A problem of the chunk or pattern that has that point, which shows those boxes.
    fn problem(&self, code: Code, position: usize, message: String, boxes: &[HitBox]) -> Problem {
        let (registry, line) = (self.registry, &self.registry.geometry(self.chunk).exits[0].line);
        let (owner, point) = registry.point_owner(self.chunk, self.prefab.pattern, position);
        let side = DVec3::new(if self.prefab.is_mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);
        let as_authored = |at: DVec3| match Some(owner) == self.prefab.pattern {
            true => line.locate(at) * side,
            false => line.place(line.locate(at) * side),
        };
        let lines = boxes.iter().take(MOST).flat_map(HitBox::edges).map(|edge| edge.map(as_authored)).collect();
        let element = (point < registry.chunk(owner).spawn_points.len()).then_some(Element::SpawnPoint(point));
        Problem::new(code, Item::Chunk(registry.chunk_id(owner).clone()), message)
            .at(element)
            .with_evidence(Evidence::Lines(lines))
    }
}

fn to_nearest_lane(project: &mut Project, id: &ChunkId, points: &[usize], is_pattern: bool) {
    let (runner, way) = (project.runner.clone(), project.chunks.get(id).and_then(|chunk| project.way(chunk, 0)));
    let Some(chunk) = project.chunk_mut(id) else { return };
    for (_, point) in chunk.spawn_points.iter_mut().enumerate().filter(|(position, _)| points.contains(position)) {
        let way = way.as_ref().filter(|_| !is_pattern && !point.follows_path());
        let at = way.map_or(point.off_centre(&runner), |way| way.line.locate(point.at));
        (point.lane, point.at) = (Some(runner.nearest_lane(at.x)), tidy_vector(at.with_x(0.0)));
    }
}
