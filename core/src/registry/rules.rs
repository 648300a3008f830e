//! Registry entries and pacing, with names turned into small numbers.

use std::collections::HashMap;
use std::hash::Hash;

use super::themes::Themes;
use super::{ChunkIndex, Distance, EntryIndex, PropIndex, ThemeIndex};
use crate::project::{DifficultyRange, Entry, Project, Socket, Tag};

/// A socket's position in [`Rules::followers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SocketIndex(pub u32);

impl SocketIndex {
    /// The start of a run, which every entry may follow.
    pub const START: Self = Self(0);
}

#[derive(Debug)]
pub(crate) struct Rules {
    pub entries: Vec<Rule>,
    /// For each socket, the entries that may follow it, in the file's order.
    followers: Vec<Vec<EntryIndex>>,
    sockets: HashMap<Socket, u32>,
    pub opening: Vec<EntryIndex>,
    pub set_pieces: Vec<SetPieceRule>,
    pub themes: Themes,
    /// Each with the least and the most metres from one to the next.
    pub drops: Vec<(PropIndex, (f64, f64))>,
    /// The most hard chunks in a row.
    pub hard_in_a_row: u32,
}

#[derive(Debug)]
pub(crate) struct Rule {
    pub chunk: ChunkIndex,
    pub socket: SocketIndex,
    pub exit_sockets: Vec<SocketIndex>,
    pub difficulty: DifficultyRange,
    pub safe: bool,
    /// The fewest and the most counted props, in the order of [`Kind::ALL`](crate::project::Kind::ALL).
    pub counts: [(u32, u32); 4],
    pub cooldown: u32,
    pub is_hard: bool,
    /// Whether it is a fork, or its sockets leave no way around one.
    pub leads_to_fork: bool,
    /// Whether any pacing rule can bar it.
    pub is_paced: bool,
    themes: Vec<ThemeIndex>,
    tags: Vec<u32>,
    never_after: Vec<u32>,
    only_after: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SetPieceRule {
    pub entry: EntryIndex,
    pub at: Distance,
    pub every: Option<Distance>,
}

/// Numbers names from 1 up as they come.
fn number<K: Clone + Eq + Hash>(known: &mut HashMap<K, u32>, name: &K) -> u32 {
    let next = known.len() as u32 + 1;
    known.get(name).copied().unwrap_or_else(|| *known.entry(name.clone()).or_insert(next))
}

/// Spreads `leads_to_fork` backwards through each socket that only such entries follow.
fn mark_ways_to_forks(entries: &mut [Rule], sockets: usize) {
    let (mut plain_followers, mut arriving) = (vec![0_usize; sockets], vec![Vec::new(); sockets]);
    for (position, rule) in entries.iter().enumerate().filter(|(_, rule)| !rule.leads_to_fork) {
        plain_followers[rule.socket.0 as usize] += 1;
        arriving[rule.exit_sockets[0].0 as usize].push(position);
    }
    let mut closed: Vec<usize> = (0..sockets).filter(|&socket| plain_followers[socket] == 0).collect();
    while let Some(socket) = closed.pop() {
        for &position in &arriving[socket] {
            entries[position].leads_to_fork = true;
            let before = entries[position].socket.0 as usize;
            plain_followers[before] -= 1;
            closed.extend((plain_followers[before] == 0).then_some(before));
        }
    }
}

impl Rules {
    /// `None` if a name refers to nothing.
    pub fn new(project: &Project) -> Option<Self> {
        let (mut sockets, mut tags) = (HashMap::new(), HashMap::new());
        let breather = project.pacing.breather.as_ref();
        let rule = |entry: &Entry| {
            let chunk = project.chunks.get(&entry.chunk)?;
            let mut numbered = |names: &[Tag]| names.iter().map(|name| number(&mut tags, name)).collect();
            let is_hard = breather.is_some_and(|breather| entry.tags.contains(&breather.hard));
            Some(Rule {
                chunk: ChunkIndex::at(project.chunks.position(&entry.chunk)?),
                socket: SocketIndex(number(&mut sockets, &chunk.entry.socket)),
                exit_sockets: chunk.exits.iter().map(|exit| SocketIndex(number(&mut sockets, &exit.socket))).collect(),
                difficulty: entry.difficulty,
                safe: entry.safe,
                counts: entry.counts(),
                cooldown: entry.cooldown,
                is_hard,
                leads_to_fork: chunk.exits.len() != 1,
                is_paced: is_hard
                    || entry.cooldown > 0
                    || !entry.never_after.is_empty()
                    || !entry.only_after.is_empty(),
                themes: entry
                    .themes
                    .iter()
                    .map(|id| project.themes.position(id).map(ThemeIndex::at))
                    .collect::<Option<_>>()?,
                tags: numbered(&entry.tags),
                never_after: numbered(&entry.never_after),
                only_after: numbered(&entry.only_after),
            })
        };
        let mut entries: Vec<Rule> = project.registry.values().map(rule).collect::<Option<_>>()?;
        let mut followers = vec![Vec::new(); sockets.len() + 1];
        for (position, rule) in entries.iter().enumerate() {
            followers[SocketIndex::START.0 as usize].push(EntryIndex::at(position));
            followers[rule.socket.0 as usize].push(EntryIndex::at(position));
        }
        mark_ways_to_forks(&mut entries, followers.len());
        let index = |id| project.registry.position(id).map(EntryIndex::at);
        let set_pieces = project.pacing.set_pieces.iter().map(|piece| {
            let (at, every) = (Distance::from_metres(piece.at), piece.every.map(Distance::from_metres));
            Some(SetPieceRule { entry: index(&piece.entry)?, at, every })
        });
        let drops = project
            .pacing
            .drops
            .iter()
            .map(|drop| Some((PropIndex::at(project.props.position(&drop.prop)?), drop.every)));
        Some(Self {
            entries,
            themes: Themes::new(project)?,
            drops: drops.collect::<Option<_>>()?,
            followers,
            sockets,
            opening: project.pacing.opening.iter().map(index).collect::<Option<_>>()?,
            set_pieces: set_pieces.collect::<Option<_>>()?,
            hard_in_a_row: breather.map_or(u32::MAX, |breather| breather.after),
        })
    }

    pub fn sockets(&self) -> impl Iterator<Item = SocketIndex> {
        (0..self.followers.len() as u32).map(SocketIndex)
    }

    #[inline]
    pub fn followers(&self, socket: SocketIndex) -> &[EntryIndex] {
        &self.followers[socket.0 as usize]
    }

    /// The socket of that name or, where no entry follows it, the start of a run.
    pub fn socket_after_level(&self, name: &Socket) -> SocketIndex {
        let known = self.sockets.get(name).map(|&number| SocketIndex(number));
        known.filter(|&socket| !self.followers(socket).is_empty()).unwrap_or(SocketIndex::START)
    }

    pub fn socket_name(&self, socket: SocketIndex) -> Socket {
        self.sockets.iter().find(|&(_, &number)| number == socket.0).map(|(name, _)| name.clone()).unwrap_or_default()
    }

    /// Whether the opening, a set piece or a theme's transition places it.
    pub fn is_scripted(&self, entry: EntryIndex) -> bool {
        self.opening.contains(&entry)
            || self.set_pieces.iter().any(|piece| piece.entry == entry)
            || self.themes.is_transition(entry)
    }

    /// The entry that the opening scripts for the chunk with that index.
    #[inline]
    pub fn opening_at(&self, index: u64) -> Option<EntryIndex> {
        self.opening.get(usize::try_from(index).ok()?).copied()
    }
}

impl Rule {
    #[inline]
    pub fn joins(&self, socket: SocketIndex) -> bool {
        socket == self.socket || socket == SocketIndex::START
    }

    /// Whether it is drawn in that theme.
    #[inline]
    pub fn is_in(&self, theme: Option<ThemeIndex>) -> bool {
        self.themes.is_empty() || theme.is_some_and(|theme| self.themes.contains(&theme))
    }

    /// How many more branches are open once it is placed.
    #[inline]
    pub fn added_branches(&self) -> u32 {
        self.exit_sockets.len().saturating_sub(1) as u32
    }

    pub fn is_never_after(&self, previous: Option<&Self>) -> bool {
        previous.is_some_and(|previous| previous.has_any(&self.never_after))
    }

    pub fn is_only_after_others(&self, previous: Option<&Self>) -> bool {
        !self.only_after.is_empty() && !previous.is_some_and(|previous| previous.has_any(&self.only_after))
    }

    fn has_any(&self, tags: &[u32]) -> bool {
        tags.iter().any(|tag| self.tags.contains(tag))
    }
}
