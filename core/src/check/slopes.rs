//! How low a track can get and how far it can tilt, by following its entries as sockets and tags allow.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use glam::DVec3;

use super::shape::{along, segments};
use crate::math::degrees_between;
use crate::problem::{Code, Element, Evidence, Item, Problem, metres};
use crate::project::{Chunk, Profile, Project, Shape};
use crate::registry::{EntryIndex, Registry, SocketIndex};

/// The most placings that one search tries.
const PLACINGS: usize = 200_000;
/// Tilt that grows by so many degrees at each of so many returns to a socket has no bound.
const GROWTH: f64 = 0.05;
const RETURNS: usize = 3;
/// The track may dip so far below the ground.
const DIP: f64 = 0.01;
/// How high a track may climb under the fix for one that sinks.
const SKY: f64 = 1_000.0;

/// The end of a track.
#[derive(Clone, Copy)]
struct End {
    /// The position of the end before, and the entry and exit that lead here from it.
    from: Option<(usize, EntryIndex, usize)>,
    socket: SocketIndex,
    height: f64,
    /// The world's up, as seen from the exit.
    up: DVec3,
    /// How many chunks of the opening, and how many set pieces that come once, lie behind it.
    scripted: (usize, usize),
}

struct Search<'a> {
    registry: &'a Registry,
    ends: Vec<End>,
    /// For each entry, whether it can come again and again.
    repeats: Vec<bool>,
}

/// `under-ground` and `tilt-adds-up`.
pub(super) fn warnings(registry: &Registry) -> Vec<Problem> {
    tilt_adds_up(registry).into_iter().chain(under_ground(registry)).collect()
}

fn under_ground(registry: &Registry) -> Option<Problem> {
    let themes = &registry.rules.themes;
    let looks = themes.round().map(|turn| registry.look_in(themes.theme(turn))).filter(|look| look.ground.is_some());
    let ground = looks.map(|look| look.ground_height).reduce(f64::max)?;
    let mut search = Search::new(registry);
    let dips = |before: &End, entry: EntryIndex, exit: usize| {
        let geometry = registry.geometry(registry.rule(entry).chunk);
        let line = &geometry.exits[exit].line;
        let cuts = line.divide(0.0, line.length(), 2.0).into_iter();
        let height = |along| {
            before.height + before.up.dot(geometry.entry_from_chunk.transform_point(line.pose_at(along).position))
        };
        let is_near = before.height - line.length() < ground;
        is_near && cuts.map(height).any(|height| height < ground - DIP)
    };
    let found = search.find(
        |end| end.height,
        |ends, last| ends[last].from.is_some_and(|(before, entry, exit)| dips(&ends[before], entry, exit)),
    )?;
    let message = format!(
        "the track can go below the ground here, which lies at {}, {}. Keep the run between heights, or lower the ground.",
        metres(ground),
        search.route(found)
    );
    let (problem, heights) = (search.problem(Code::UnderGround, found, message)?, registry.project().run.heights);
    let lowest = (ground + DIP).min(0.0);
    Some(match ground <= 0.0 && heights.is_none_or(|(own, _)| own < lowest) {
        true => problem.with_fix("Keep the run above the ground", move |project| {
            project.run.heights = Some((lowest, heights.map_or(SKY, |(_, highest)| highest)));
        }),
        false => problem,
    })
}

fn tilt_adds_up(registry: &Registry) -> Option<Problem> {
    let tilt = |end: &End| degrees_between(end.up, DVec3::Y);
    let has_grown = |ends: &[End], last: usize| {
        let earlier = std::iter::successors(Some(last), |&end| ends[end].from.map(|(before, ..)| before));
        let alike = earlier.take(1_000).map(|end| &ends[end]).filter(|end| end.socket == ends[last].socket);
        let (mut most, mut returns) = (tilt(&ends[last]), 0);
        for less in alike.map(tilt) {
            if less < most - GROWTH {
                (most, returns) = (less, returns + 1);
            }
        }
        // Half a turn is as far as a track can tilt.
        returns >= RETURNS || (returns > 0 && tilt(&ends[last]) > 90.0 + GROWTH)
    };
    let mut search = Search::new(registry);
    let found = search.find(|end| -tilt(end), |ends, last| tilt(&ends[last]) > GROWTH && has_grown(ends, last))?;
    let project = registry.project();
    let placed = registry.rules.followers(SocketIndex::START).iter().filter(|entry| search.repeats[entry.get()]);
    if placed.into_iter().all(|&entry| is_tunnel(project, registry.chunk(registry.rule(entry).chunk))) {
        return None;
    }
    let message = format!(
        "the track's pitch or roll can grow without bound: it is {:.1}° here, {}. Give tilted anchors a socket of their \
         own, so that only a chunk that levels out can follow.",
        tilt(&search.ends[found]),
        search.route(found)
    );
    search.problem(Code::TiltAddsUp, found, message)
}

/// Whether a swept part closes around its path, so that it has no up.
fn is_tunnel(project: &Project, chunk: &Chunk) -> bool {
    chunk.parts.iter().any(|part| match &part.shape {
        Shape::Sweep { profile: Profile::Tunnel { .. }, .. } => true,
        Shape::Sweep { profile: Profile::Points { points, closed: true, .. }, .. } => {
            let hull = crate::hull::convex_hull(points.iter().map(|point| *point + part.at.truncate()).collect());
            crate::hull::contains(&hull, glam::DVec2::Y * project.runner.height, 0.0)
        }
        Shape::Chunk { id } => project.chunks.get(id).is_some_and(|nested| is_tunnel(project, nested)),
        _ => false,
    })
}

impl<'a> Search<'a> {
    fn new(registry: &'a Registry) -> Self {
        let rules = &registry.rules;
        let repeats = |&entry: &EntryIndex| {
            let is_drawn = |period: &crate::registry::BandPeriod| {
                period.may_draw(entry.get()) && rules.entries[entry.get()].difficulty.allows(period.difficulty)
            };
            registry.schedule.periods.iter().any(is_drawn)
                || rules.set_pieces.iter().any(|piece| piece.entry == entry && piece.every.is_some())
                || rules.themes.is_transition(entry)
        };
        Self { registry, ends: Vec::new(), repeats: rules.followers(SocketIndex::START).iter().map(repeats).collect() }
    }

    /// The first end that `is_goal`, going on from the one with the least `rank` first.
    fn find(&mut self, rank: impl Fn(&End) -> f64, is_goal: impl Fn(&[End], usize) -> bool) -> Option<usize> {
        let (registry, rounded) = (self.registry, |value: f64| (value * 1e3).round() as i64);
        let has_tags =
            registry.project().registry.values().any(|it| !it.only_after.is_empty() || !it.never_after.is_empty());
        self.ends = vec![End { from: None, socket: SocketIndex::START, height: 0.0, up: DVec3::Y, scripted: (0, 0) }];
        let (mut open, mut seen, mut left) = (BinaryHeap::from([(Reverse(0), 0)]), HashSet::new(), PLACINGS);
        while let Some((_, position)) = open.pop() {
            let before = self.ends[position];
            for (entry, scripted) in self.followers(&before) {
                let exits = &registry.geometry(registry.rule(entry).chunk).exits;
                let height = |exit: usize| before.height + before.up.dot(exits[exit].entry_from_exit.position);
                let is_within = |(low, high): (f64, f64)| {
                    (0..exits.len()).all(|exit| (low - 1e-6..=high + 1e-6).contains(&height(exit)))
                };
                for exit in (0..exits.len()).filter(|_| registry.project().run.heights.is_none_or(is_within)) {
                    left = left.checked_sub(1)?;
                    let (socket, up) = (
                        registry.rule(entry).exit_sockets[exit],
                        exits[exit].entry_from_exit.rotation.conjugate() * before.up,
                    );
                    let end = End { from: Some((position, entry, exit)), socket, height: height(exit), up, scripted };
                    self.ends.push(end);
                    if is_goal(&self.ends, self.ends.len() - 1) {
                        return Some(self.ends.len() - 1);
                    }
                    match seen.insert((
                        socket,
                        has_tags.then_some(entry),
                        up.to_array().map(rounded),
                        rounded(rank(&end)),
                        scripted,
                    )) {
                        true => open.push((Reverse(rounded(rank(&end))), self.ends.len() - 1)),
                        false => _ = self.ends.pop(),
                    }
                }
            }
        }
        None
    }

    /// Each entry that can come next, with what `scripted` is after it.
    fn followers(&self, end: &End) -> Vec<(EntryIndex, (usize, usize))> {
        let (rules, (opened, once)) = (&self.registry.rules, end.scripted);
        if let Some(&entry) = rules.opening.get(opened).filter(|&&entry| rules.entries[entry.get()].joins(end.socket)) {
            return vec![(entry, (opened + 1, once))];
        }
        let (opened, previous) = (rules.opening.len(), end.from.map(|(_, entry, _)| &rules.entries[entry.get()]));
        let may_start = |entry: &EntryIndex| previous.is_none() && rules.entries[entry.get()].safe;
        let mut drawn: Vec<EntryIndex> = rules.followers(end.socket).to_vec();
        match self.registry.project().run.first_chunk_safe && drawn.iter().any(may_start) {
            true => drawn.retain(may_start),
            false => drawn.retain(|entry| self.repeats[entry.get()]),
        }
        let is_paced_out = |entry: &EntryIndex| {
            let rule = &rules.entries[entry.get()];
            rule.is_never_after(previous) || rule.is_only_after_others(previous)
        };
        if !drawn.iter().all(is_paced_out) {
            drawn.retain(|entry| !is_paced_out(entry));
        }
        let single = rules.set_pieces.iter().filter(|piece| piece.every.is_none()).nth(once);
        let single = single.filter(|piece| rules.entries[piece.entry.get()].joins(end.socket));
        drawn
            .into_iter()
            .map(|entry| (entry, (opened, once)))
            .chain(single.map(|piece| (piece.entry, (opened, once + 1))))
            .collect()
    }

    /// Such as `after "up", "up" and "flat"`.
    fn route(&self, end: usize) -> String {
        let steps = std::iter::successors(self.ends[end].from, |&(before, ..)| self.ends[before].from);
        let mut entries: Vec<EntryIndex> = steps.map(|(_, entry, _)| entry).collect();
        entries.reverse();
        let name = |same: &[EntryIndex]| match (same.len(), self.registry.entry_id(same[0])) {
            (1, id) => format!("\"{id}\""),
            (count, id) => format!("{count} × \"{id}\""),
        };
        let names: Vec<String> = entries.chunk_by(|a, b| a == b).map(name).collect();
        format!(
            "after {}{}",
            if names.len() > 6 { "…, " } else { "" },
            names[names.len().saturating_sub(6)..].join(", ")
        )
    }

    /// A problem of the chunk that leads to that end, which shows its path.
    fn problem(&self, code: Code, end: usize, message: String) -> Option<Problem> {
        let (_, entry, exit) = self.ends[end].from?;
        let line = self.registry.centre_line(self.registry.rule(entry).chunk, exit)?;
        let problem = Problem::new(code, Item::Chunk(self.registry.entry(entry).chunk.clone()), message);
        Some(problem.at(Element::Exit(exit)).with_evidence(Evidence::Lines(segments(along(line, 0.0)))))
    }
}
