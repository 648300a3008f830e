//! Places the columns of levels.

use std::sync::Arc;

use glam::DVec3;

use super::Planner;
use crate::motion::Effort;
use crate::registry::{Layout, Registry};
use crate::track::chunk::{Node, Origin};
use crate::track::fill::Mend;
use crate::track::{Column, LiveChunk, Reason, TrackError, sew};

impl Planner {
    /// A column goes where the last chunk ends, whatever is there. What is drawn later keeps clear
    /// of it, and keeps the guarantee across the join.
    pub(super) fn place_column(&mut self, registry: &Registry, head: usize, column: Column) -> Result<(), TrackError> {
        let head = &mut self.heads[head];
        let (at, level) = (head.cursor, head.itinerary.level(column).ok_or(TrackError::Ended)?);
        let (chunk, exit) = sew::resolve(registry, level, column)?;
        let known = self.last_level.take().filter(|(last, _)| Arc::ptr_eq(last, level));
        let position =
            self.last_level.insert(known.unwrap_or_else(|| (level.clone(), registry.level_position(level)))).1;
        self.sewn.clear();
        self.sewn.reserve(registry.prefab(chunk));
        sew::fill(registry, level, column.column, chunk, &mut self.filler, &mut self.sewn);
        let theme = sew::theme(registry, level, column.column);
        let socket = registry.rules.socket_after_level(&registry.chunk(chunk).exits[exit].socket);
        head.cursor = at.past(registry, chunk, exit, socket);
        // A theme's turn is for drawn chunks, so it begins when the levels end.
        head.cursor.turn = at.turn.begun(registry, head.cursor.start);
        let ends_level = head.itinerary.ends_level(column);
        head.itinerary.pass(column);
        head.history.previous = None;
        self.space.remove_chain(std::mem::take(&mut head.escape).first);
        let node = Node {
            ordinal: self.placed,
            index: at.index,
            branch: at.branch,
            origin: Origin::Column(column),
            chunk,
            layout: Layout::default(),
            theme,
            start: at.start,
            end: head.cursor.start,
            exit: Some(exit as u8),
            difficulty: registry.schedule.at(at.start, self.difficulty_override).difficulty,
            world_from_entry: at.world_from_entry,
            reason: Reason::Level,
            mend: Mend::default(),
            is_replacement: false,
            ends_level,
            level: position,
            body: registry.can_cross.then(|| self.space.insert(at.body_of(registry, chunk, self.placed))),
            slot: 0,
        };
        if let Some(routes) = head.routes.as_mut().filter(|_| !registry.rules.entries.is_empty()) {
            let (motion, end) = (registry.motion(), node.end.metres());
            let placed = LiveChunk {
                registry,
                seed: self.seed,
                node: &node,
                filling: &self.sewn,
                first_handle: 0,
                origin: DVec3::ZERO,
            };
            routes.set_effort(Effort::Brief);
            placed.judged_hazards(exit).for_each(|hazard| routes.add(motion, hazard));
            // A level is never mended, so past a place that closes it the routes start afresh.
            let mut scratch = routes.clone();
            if routes.advance_to(motion, end - registry.reach_back()).is_err() || !routes.survives(motion, &mut scratch)
            {
                head.routes = crate::track::guarantee::routes_at(registry, node.end);
            }
        }
        self.nodes.push_back(node);
        self.placed += 1;
        Ok(())
    }
}
