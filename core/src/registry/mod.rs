//! An export that has been checked, in the form that generators run.

mod contents;
mod distance;
mod export;
mod extremes;
mod footprint;
mod ground;
mod hazards;
mod headings;
mod hit_box;
mod layouts;
mod looks;
mod palette;
mod prefab;
mod reuse;
mod rules;
mod schedule;
mod shares;
mod themes;

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

pub(crate) use distance::Distance;
pub(crate) use extremes::Extremes;
pub(crate) use footprint::{Footprint, TOLERANCE, boxes_overlap};
pub(crate) use hazards::WayHazards;
pub(crate) use hit_box::HitBox;
pub(crate) use layouts::Layout;
pub(crate) use palette::CodeBook;
pub(crate) use prefab::{ChunkGeometry, CompiledChunk, Placement, Point, Prefab};
pub(crate) use rules::{Rule, Rules, SocketIndex};
pub(crate) use schedule::{BandPeriod, Conditions, Schedule};

use self::headings::Headings;
use self::layouts::Layouts;
use self::prefab::PropChoices;
use crate::motion::Motion;
use crate::path::CentreLine;
use crate::project::{
    Chunk, ChunkId, Entry, EntryId, Level, Project, Prop, PropId, Properties, Theme, ThemeId, Thread, Volume,
};

macro_rules! indices {
    ($($index:ident, $what:literal, $table:ident, $id_type:ty, $item_type:ty, $item:ident, $id:ident, $find:ident, $all:ident;)*) => {$(
        #[doc = concat!("Names ", $what, " of one [`Registry`]. Using it with another may panic.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $index(u32);

        impl $index {
            #[inline]
            pub(crate) fn at(position: usize) -> Self {
                Self(position as u32)
            }

            #[doc = concat!("Its position among the export's `", stringify!($table), "`, from 0.")]
            #[inline]
            pub fn get(self) -> usize {
                self.0 as usize
            }
        }

        impl Registry {
            #[doc = concat!("The name of ", $what, ".")]
            pub fn $id(&self, index: $index) -> &$id_type {
                self.project.$table.at(index.get()).expect("the index is from this registry").0
            }

            #[doc = concat!("What the designer wrote for ", $what, ".")]
            pub fn $item(&self, index: $index) -> &$item_type {
                self.project.$table.at(index.get()).expect("the index is from this registry").1
            }

            #[doc = concat!("The index of each of the export's `", stringify!($table), "`, in order.")]
            pub fn $all(&self) -> impl ExactSizeIterator<Item = $index> + Clone + use<> {
                (0..self.project.$table.len()).map($index::at)
            }

            #[doc = concat!("The index of ", $what, " by its name.")]
            pub fn $find(&self, name: &str) -> Option<$index> {
                self.project.$table.position(name).map($index::at)
            }
        }
    )*};
}

indices! {
    ChunkIndex, "a chunk", chunks, ChunkId, Arc<Chunk>, chunk, chunk_id, find_chunk, chunks;
    PropIndex, "a prop", props, PropId, Arc<Prop>, prop, prop_id, find_prop, props;
    EntryIndex, "an entry", registry, EntryId, Entry, entry, entry_id, find_entry, entries;
    ThemeIndex, "a theme", themes, ThemeId, Theme, theme, theme_id, find_theme, themes;
}

/// A valid project, indexed by small integers. A game gets one from [`Registry::from_bytes`].
#[derive(Debug)]
pub struct Registry {
    project: Arc<Project>,
    compiled_chunks: Vec<Arc<CompiledChunk>>,
    any_props: PropChoices,
    motion: Motion,
    height_samples: Option<crate::project::HeightSamples>,
    relief: OnceLock<crate::relief::Relief>,
    reach_back: OnceLock<f64>,
    run_hash: OnceLock<u64>,
    save_hash: OnceLock<u64>,
    pub(crate) rules: Arc<Rules>,
    /// Empty where the track cannot cross itself.
    pub(crate) headings: Arc<Headings>,
    pub(crate) layouts: Layouts,
    pub(crate) schedule: Schedule,
    pub(crate) code_book: CodeBook,
    pub(crate) spawn_distance: Distance,
    pub(crate) despawn_distance: Distance,
    /// False where no order of the entries can overlap or leave the run's heights, so that nothing has to be looked for.
    pub(crate) can_cross: bool,
    /// Likewise for the chunks of the palette.
    pub(crate) levels_can_cross: bool,
    pub(crate) has_forks: bool,
    /// Whether there is a guarantee, and some entry has hazards that it cannot thin.
    pub(crate) has_fixed_hazards: bool,
    pub(crate) entry_extremes: Extremes,
    /// Of the entries and the palette.
    pub(crate) track_extremes: Extremes,
}

impl Registry {
    /// `compiled_chunks` has one for each chunk of the project, and `earlier` has [its outline](Self::has_outline_of).
    /// `None` if a name refers to nothing.
    pub(crate) fn new(
        project: Arc<Project>,
        compiled_chunks: Vec<Arc<CompiledChunk>>,
        motion: Motion,
        earlier: Option<&Self>,
    ) -> Option<Self> {
        let rules = match earlier.filter(|earlier| earlier.has_rules_of(&project)) {
            Some(earlier) => earlier.rules.clone(),
            None => Arc::new(Rules::new(&project)?),
        };
        let code_book = CodeBook::new(&project);
        let widen =
            |extremes: Extremes, chunk: ChunkIndex| extremes.with(&compiled_chunks[chunk.get()].geometry.extremes);
        let layouts = Layouts::new(&project, &rules, &compiled_chunks);
        let mut entry_extremes = match earlier.filter(|earlier| earlier.has_extremes_of(&compiled_chunks)) {
            Some(earlier) => {
                let mut bare = earlier.entry_extremes;
                bare.most_places -= earlier.layouts.most_added;
                bare
            }
            None => rules.entries.iter().map(|rule| rule.chunk).fold(Extremes::NONE, widen),
        };
        entry_extremes.most_places += layouts.most_added;
        let can_cross = entry_extremes.can_cross() || project.run.heights.is_some();
        let sewn_extremes = code_book.chunks().fold(Extremes::NONE, widen);
        let headings = match earlier.filter(|earlier| earlier.has_headings_of(&compiled_chunks)) {
            _ if !can_cross => Arc::default(),
            Some(earlier) => earlier.headings.clone(),
            None => Arc::new(Headings::new(&rules, &compiled_chunks)),
        };
        let mut registry = Self {
            can_cross,
            levels_can_cross: sewn_extremes.can_cross(),
            has_forks: entry_extremes.most_exits > 1,
            has_fixed_hazards: false,
            entry_extremes,
            track_extremes: entry_extremes.with(&sewn_extremes),
            any_props: PropChoices::new(&project),
            schedule: Schedule::new(&project),
            spawn_distance: Distance::from_metres(project.run.spawn_distance),
            despawn_distance: Distance::from_metres(project.run.despawn_distance),
            height_samples: earlier.and_then(|earlier| earlier.height_samples.clone()),
            relief: OnceLock::new(),
            reach_back: OnceLock::new(),
            run_hash: OnceLock::new(),
            save_hash: OnceLock::new(),
            motion,
            code_book,
            rules,
            layouts,
            headings,
            compiled_chunks,
            project,
        };
        let mut entries = registry.rules.followers(SocketIndex::START).iter();
        registry.has_fixed_hazards =
            registry.guarantee().is_some() && entries.any(|&entry| registry.has_fixed_hazards_in(entry));
        Some(registry)
    }

    /// The project that it was made from.
    pub fn project(&self) -> &Arc<Project> {
        &self.project
    }

    /// The designer's own values on a chunk.
    pub fn chunk_properties(&self, chunk: ChunkIndex) -> &Properties {
        &self.chunk(chunk).properties
    }

    /// The designer's own values on a prop.
    pub fn prop_properties(&self, prop: PropIndex) -> &Properties {
        &self.prop(prop).properties
    }

    /// The path from a chunk's entry to one of its exits, in the chunk's space.
    pub fn centre_line(&self, chunk: ChunkIndex, exit: usize) -> Option<&CentreLine> {
        self.geometry(chunk).exits.get(exit).map(|exit| &exit.line)
    }

    /// How far the player may get from the origin before that shifts.
    pub fn origin_shift(&self) -> f64 {
        self.project.run.origin_shift
    }

    /// The room that a chunk takes, in its own space.
    pub fn footprint(&self, chunk: ChunkIndex) -> &[Volume] {
        &self.geometry(chunk).volumes
    }

    /// The difficulty of a chunk that starts at that distance.
    pub fn difficulty_at(&self, distance: f64) -> f64 {
        self.schedule.at(Distance::from_metres(distance), None).difficulty
    }

    /// The name of the band that holds at that distance, if one does.
    pub fn band_name_at(&self, distance: f64) -> Option<&str> {
        self.band_at(distance).map(|band| self.project.bands[band].name.as_str())
    }

    /// The position in the project of the band that holds at that distance, if one does.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn band_at(&self, distance: f64) -> Option<usize> {
        self.schedule.at(Distance::from_metres(distance), None).band
    }

    /// The entry's weight, or 0 where the difficulty or the theme bars it.
    #[inline]
    pub(crate) fn weight(&self, entry: EntryIndex, conditions: &Conditions<'_>) -> f64 {
        let rule = self.rule(entry);
        if rule.difficulty.allows(conditions.difficulty) && rule.is_in(conditions.theme) {
            conditions.weight(entry.get())
        } else {
            0.0
        }
    }

    #[inline]
    pub(crate) fn rule(&self, entry: EntryIndex) -> &Rule {
        &self.rules.entries[entry.get()]
    }

    #[inline]
    pub(crate) fn prefab(&self, chunk: ChunkIndex) -> &Prefab {
        self.compiled(chunk).prefab(&self.project, chunk, &self.any_props)
    }

    #[inline]
    pub(crate) fn compiled(&self, chunk: ChunkIndex) -> &Arc<CompiledChunk> {
        &self.compiled_chunks[chunk.get()]
    }

    #[inline]
    pub(crate) fn geometry(&self, chunk: ChunkIndex) -> &ChunkGeometry {
        &self.compiled(chunk).geometry
    }

    /// The length of a level's column. One that the palette does not know has none.
    pub(crate) fn column_length(&self, level: &Level, column: usize) -> Distance {
        let chunk = self.code_book.chunk(level.code(Thread::Terrain, column));
        let exit = chunk.and_then(|chunk| self.geometry(chunk).exits.get(level.exit(column)));
        exit.map_or(Distance::ZERO, |exit| exit.length)
    }

    /// The chunks that a track can be made of, once for each use.
    pub(crate) fn track_chunks(&self) -> impl Iterator<Item = ChunkIndex> {
        self.rules.entries.iter().map(|rule| rule.chunk).chain(self.code_book.chunks())
    }

    /// Works out now all that a run would when it first comes to a chunk.
    pub(crate) fn prepare(&self) {
        self.track_chunks().for_each(|chunk| _ = self.prefab(chunk));
        for (chunk, layout) in self.entry_layouts() {
            let prefab = self.laid(chunk, layout);
            if self.guarantee().is_some() {
                self.hazards(chunk, prefab).iter().for_each(|way| _ = way.all(self, prefab).count());
            }
        }
    }

    /// Each layout that an entry can draw, with its chunk.
    pub(crate) fn entry_layouts(&self) -> impl Iterator<Item = (ChunkIndex, Layout)> {
        let entries = self.rules.followers(SocketIndex::START).iter();
        entries.flat_map(move |&entry| self.layouts.of(entry).map(move |layout| (self.rule(entry).chunk, layout)))
    }
}

/// A difficulty override brought into 0 to 10. One that is not a number is none.
pub(crate) fn clamped(difficulty: Option<f64>) -> Option<f64> {
    difficulty.filter(|difficulty| !difficulty.is_nan()).map(|difficulty| difficulty.clamp(0.0, 10.0))
}
