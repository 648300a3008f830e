//! What a game changes in a run under way: the difficulty, the program and the next entries.

use std::sync::Arc;

use super::Planner;
use crate::limits::REQUESTS;
use crate::project::Socket;
use crate::registry::{EntryIndex, Registry, SocketIndex, clamped};
use crate::track::program::{Itinerary, Next};
use crate::track::script::{Change, Cue, Script};
use crate::track::{Program, sew};

impl Planner {
    pub fn set_override(&mut self, difficulty: Option<f64>) {
        let difficulty = clamped(difficulty);
        if std::mem::replace(&mut self.difficulty_override, difficulty) != difficulty {
            self.log.note(self.steps, Some(Cue::Override(difficulty)));
        }
    }

    /// Changes what every branch places from now on.
    pub fn change(&mut self, registry: &Registry, change: Change, program: Program) {
        self.log.note(self.steps, program.listing(registry).map(|listing| Cue::Change(change, listing)));
        let program = Arc::new(program);
        for head in &mut self.heads {
            head.itinerary.change(change, program.clone());
            head.is_waiting = false;
        }
    }

    /// False, and nothing changes, where too many are waiting.
    pub fn request(&mut self, registry: &Registry, entry: EntryIndex) -> bool {
        let has_room = self.requests() < REQUESTS;
        if has_room {
            self.log.note(self.steps, Some(Cue::Request(registry.entry_id(entry).clone())));
            self.heads.iter_mut().for_each(|head| head.requested.push_back(entry));
        }
        has_room
    }

    /// How many are waiting, on the branch that has most.
    pub fn requests(&self) -> usize {
        self.heads.iter().map(|head| head.requested.len()).max().unwrap_or_default()
    }

    /// Makes runs start as the script does, and give its cues themselves. It counts from the next restart.
    pub fn set_script(&mut self, registry: &Registry, script: &Script) {
        self.program = Arc::new(Program::listed(registry, &script.start));
        self.cues = script.cues.as_slice().into();
    }

    /// Counts a step, and gives the cues that came after it.
    #[inline]
    pub(super) fn step(&mut self, registry: &Registry) {
        self.steps += 1;
        if self.cued < self.cues.len() {
            self.give_cues(registry);
        }
    }

    #[cold]
    pub(super) fn give_cues(&mut self, registry: &Registry) {
        while let Some((_, cue)) = self.cues.get(self.cued).filter(|(step, _)| *step <= self.steps).cloned() {
            self.cued += 1;
            match cue {
                Cue::Override(difficulty) => self.set_override(difficulty),
                Cue::Request(id) => _ = registry.find_entry(id.as_str()).map(|entry| self.request(registry, entry)),
                Cue::Change(change, listing) => self.change(registry, change, Program::listed(registry, &listing)),
            }
        }
    }

    /// Lets the program that waits to join a branch take over, if it fits there.
    #[cold]
    pub(super) fn join(&mut self, registry: &Registry, head: usize) {
        let Some(joined) = self.heads[head].itinerary.joining.clone().map(Itinerary::new) else { return };
        let fits = |socket: &Socket| match joined.next {
            Next::Column(at) => {
                let first = joined.level(at).and_then(|level| sew::resolve(registry, level, at).ok());
                first.is_none_or(|(chunk, _)| registry.chunk(chunk).entry.socket == *socket)
            }
            Next::Draw | Next::Nothing => registry.rules.socket_after_level(socket) != SocketIndex::START,
        };
        if self.last_socket(registry, head).is_none_or(fits) {
            self.heads[head].itinerary = joined;
        }
    }

    /// Of the exit at which a branch ends. `None` at the start of a run.
    fn last_socket<'a>(&self, registry: &'a Registry, head: usize) -> Option<&'a Socket> {
        let cursor = &self.heads[head].cursor;
        self.nodes.iter().rev().filter(|node| node.index + 1 == cursor.index).find_map(|node| {
            let exits = &registry.chunk(node.chunk).exits;
            let exit = match node.exit {
                Some(exit) if node.branch == cursor.branch => exit.into(),
                _ => (0..exits.len()).find(|&exit| node.branch.behind(exit) == cursor.branch)?,
            };
            Some(&exits[exit].socket)
        })
    }

    /// Where the override leaves a branch nothing to draw, the nearest difficulty that does not.
    #[cold]
    pub(super) fn nearest_difficulty(&self, registry: &Registry, head: usize) -> Option<f64> {
        let (wanted, cursor) = (self.difficulty_override?, &self.heads[head].cursor);
        // Behind an open fork one branch may be a dead end, as the player need not go there.
        let socket = if self.open_fork.is_some() { SocketIndex::START } else { cursor.socket };
        let nearest = registry.rules.followers(socket).iter().filter_map(|&entry| {
            let range = registry.rule(entry).difficulty;
            let difficulty = wanted.clamp(range.0, range.1);
            (registry.weight(entry, &cursor.conditions(registry, Some(difficulty))) > 0.0).then_some(difficulty)
        });
        nearest.min_by(|a, b| (a - wanted).abs().total_cmp(&(b - wanted).abs())).filter(|&nearest| nearest != wanted)
    }
}
