//! What is wrong with a project, where, and how to mend it.

use std::fmt;
use std::sync::Arc;

use glam::DVec3;

use crate::project::{ChunkId, EntryId, LevelId, PlaylistId, Project, PropId, ThemeId, TileSetId};

/// One finding. Displayed, it names the item, the cause and the way out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// Whether it stops a run.
    pub severity: Severity,
    /// Its kind.
    pub code: Code,
    /// The item that has it.
    pub item: Item,
    /// The place inside that item, if there is one.
    pub element: Option<Element>,
    /// The cause and the way out, without the item's path.
    pub message: String,
    /// The cure, where one is obvious.
    pub fix: Option<Fix>,
    /// What shows it in a viewport.
    pub evidence: Option<Box<Evidence>>,
}

impl Problem {
    /// A problem with the severity of its code.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn new(code: Code, item: Item, message: impl Into<String>) -> Self {
        Self {
            severity: code.severity(),
            code,
            item,
            element: None,
            message: message.into(),
            fix: None,
            evidence: None,
        }
    }

    /// Whether it stops a run.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The same problem, at a place inside its item.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn at(mut self, element: impl Into<Option<Element>>) -> Self {
        self.element = element.into();
        self
    }

    /// The same problem, with a cure.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn with_fix(
        mut self,
        label: impl Into<String>,
        edit: impl Fn(&mut Project) + Send + Sync + 'static,
    ) -> Self {
        self.fix = Some(Fix { label: label.into().into(), edit: Arc::new(edit) });
        self
    }

    pub(crate) fn with_evidence(mut self, evidence: Evidence) -> Self {
        self.evidence = Some(Box::new(evidence));
        self
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.item {
            Item::File => formatter.write_str(&self.message),
            _ => write!(formatter, "{}: {}", self.item, self.message),
        }
    }
}

impl std::error::Error for Problem {}

/// How bad a problem is. Errors sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Nothing is generated or exported until it is mended.
    Error,
    /// The project runs, but perhaps not as meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident = $severity:ident $name:literal,)*) => {
        /// The kind of a problem. Displayed, it is the code that `chunkwright check` prints.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[$doc])* $variant,)*
        }

        impl Code {
            fn severity(self) -> Severity {
                match self {
                    $(Self::$variant => Severity::$severity,)*
                }
            }
        }

        impl fmt::Display for Code {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(match self {
                    $(Self::$variant => $name,)*
                })
            }
        }
    };
}

codes! {
    /// The file cannot be opened.
    Unreadable = Error "unreadable",
    /// The file is not in the format.
    Syntax = Error "syntax",
    /// The file is from a later Chunkwright.
    NewerVersion = Error "newer-version",
    /// Two items have one name.
    DuplicateId = Error "duplicate-id",
    /// A number is not finite, or outside its range.
    BadNumber = Error "bad-number",
    /// An obstacle or enemy is solid or moves, but the runner has no physics.
    NeedsPhysics = Error "needs-physics",
    /// A name refers to nothing that fits.
    UnknownReference = Error "unknown-reference",
    /// A registered chunk is too short.
    ZeroLength = Error "zero-length",
    /// A band has no entry with weight.
    NoEligibleChunk = Error "no-eligible-chunk",
    /// Nothing can follow an exit, or a registered chunk has none.
    DeadEnd = Error "dead-end",
    /// Every track runs into itself.
    SelfCrossing = Error "self-crossing",
    /// The guarantee cannot be kept.
    Unwinnable = Error "unwinnable",
    /// A chunk is nested in itself.
    NestingCycle = Error "nesting-cycle",
    /// The nested chunks of an assembly do not join from its entry to an exit.
BrokenPath = Error "broken-path",
/// Something is past one of the [limits](crate::limits).
    OverLimit = Error "over-limit",
    /// A game was given a project whose footprints need its models, instead of an export.
    NotExported = Error "not-exported",
    /// No safe entry can start the run.
    NoSafeChunk = Warning "no-safe-chunk",
    /// The geometry stops short of an anchor.
    SeamGap = Warning "seam-gap",
    /// Ends that can meet differ in cross-section.
    SeamMismatch = Warning "seam-mismatch",
    /// No run ever places an entry, or no grid a tile.
    NeverPlaced = Warning "never-placed",
    /// A lane has no floor, and no gap says so.
    MissingFloor = Warning "missing-floor",
    /// An entry, a pair of them or a level can be passed only with quick or exact inputs.
    TightStretch = Warning "tight-stretch",
    /// An entry, a pair of them or a level can be impossible to pass.
    ImpossibleStretch = Warning "impossible-stretch",
    /// A model cannot be read.
    MissingModel = Warning "missing-model",
    /// A texture cannot be read.
    MissingTexture = Warning "missing-texture",
    /// A spawn point has no prop to draw.
    NothingToSpawn = Warning "nothing-to-spawn",
    /// Chunks spawn too close to the edge of the fog.
    PopIn = Warning "pop-in",
    /// A tile set's grid could not be solved.
    Unsolved = Warning "unsolved",
    /// In a level, a column's socket is not that of the exit before it.
    SocketMismatch = Warning "socket-mismatch",
    /// In a level, two columns overlap while both are alive.
    Overlap = Warning "overlap",
    /// Some runs end, because nothing fits.
    GetsStuck = Warning "gets-stuck",
    /// The proof gave up on an entry, a pair of them or a level.
    UndecidedStretch = Warning "undecided-stretch",
    /// A still obstacle or enemy can overlap another, or a collectible.
    PropsOverlap = Warning "props-overlap",
    /// An obstacle stands between the lanes' centres, where it stops no runner without physics.
    BetweenLanes = Warning "between-lanes",
    /// The track can go below the ground.
    UnderGround = Warning "under-ground",
    /// A solid part reaches past an anchor, into the next chunk.
    PartsOverlap = Warning "parts-overlap",
    /// A swept profile reaches past the centre of its bend.
    SweepFolds = Warning "sweep-folds",
    /// Nested chunks join anchor to anchor, but the centre line leaves them.
    OffPath = Warning "off-path",
    /// Pitch or roll can grow without bound.
    TiltAddsUp = Warning "tilt-adds-up",
    /// A set piece can be kept from coming when it is due.
    SetPieceSkipped = Warning "set-piece-skipped",
    /// A footprint that was set by hand does not cover its chunk's lanes.
    FootprintTooSmall = Warning "footprint-too-small",
}

/// Something at the top of a project. Displayed, it is a path such as `chunks.straight`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Item {
    /// The file as a whole.
    File,
    /// The run's settings.
    Run,
    /// The runner's settings.
    Runner,
    /// Sky, sun and fog.
    Look,
    /// The pacing rules.
    Pacing,
    /// A tile set.
    TileSet(TileSetId),
    /// A theme.
    Theme(ThemeId),
    /// The terrain.
    Terrain,
    /// The registry as a whole.
    Registry,
    /// A prop.
    Prop(PropId),
    /// A chunk.
    Chunk(ChunkId),
    /// A registry entry.
    Entry(EntryId),
    /// A band, by its position in the file.
    Band(usize),
    /// The palette of the levels.
    Palette,
    /// A level.
    Level(LevelId),
    /// A playlist.
    Playlist(PlaylistId),
    /// A simulated player.
    Player(crate::project::PlayerId),
}

impl fmt::Display for Item {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File => formatter.write_str("file"),
            Self::Run => formatter.write_str("run"),
            Self::Runner => formatter.write_str("runner"),
            Self::Look => formatter.write_str("look"),
            Self::Pacing => formatter.write_str("pacing"),
            Self::Theme(id) => write!(formatter, "themes.{id}"),
            Self::TileSet(id) => write!(formatter, "tile_sets.{id}"),
            Self::Player(id) => write!(formatter, "players.{id}"),
            Self::Terrain => formatter.write_str("terrain"),
            Self::Registry => formatter.write_str("registry"),
            Self::Prop(id) => write!(formatter, "props.{id}"),
            Self::Chunk(id) => write!(formatter, "chunks.{id}"),
            Self::Entry(id) => write!(formatter, "registry.{id}"),
            Self::Palette => formatter.write_str("palette"),
            Self::Level(id) => write!(formatter, "levels.{id}"),
            Self::Playlist(id) => write!(formatter, "playlists.{id}"),
            Self::Band(index) => write!(formatter, "bands.{index}"),
        }
    }
}

/// A place inside an item, by its position in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Element {
    /// The entry anchor.
    Entry,
    /// An exit anchor.
    Exit(usize),
    /// A part.
    Part(usize),
    /// A spawn point.
    SpawnPoint(usize),
    /// A gap.
    Gap(usize),
    /// A volume of a footprint that was set by hand.
    Volume(usize),
    /// A column of a level.
    Column(usize),
    /// A tile of a tile set.
    Tile(usize),
}

impl fmt::Display for Element {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entry => formatter.write_str("the entry"),
            Self::Exit(index) => write!(formatter, "exit {index}"),
            Self::Part(index) => write!(formatter, "part {index}"),
            Self::SpawnPoint(index) => write!(formatter, "spawn point {index}"),
            Self::Column(index) => write!(formatter, "column {index}"),
            Self::Gap(index) => write!(formatter, "gap {index}"),
            Self::Tile(index) => write!(formatter, "tile {index}"),
            Self::Volume(index) => write!(formatter, "footprint volume {index}"),
        }
    }
}

/// An edit that cures a problem. Apply it to the project that was checked.
#[derive(Clone)]
pub struct Fix {
    label: Arc<str>,
    edit: Arc<dyn Fn(&mut Project) + Send + Sync>,
}

impl Fix {
    /// What it does, as on a button.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Makes the edit.
    pub fn apply(&self, project: &mut Project) {
        (self.edit)(project);
    }
}

impl PartialEq for Fix {
    fn eq(&self, other: &Self) -> bool {
        self.label == other.label
    }
}

impl fmt::Debug for Fix {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Fix").field(&self.label).finish()
    }
}

/// Geometry that shows a problem, in the space of its chunk.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Evidence {
    /// The geometry ends at `from`, and the anchor is at `to`.
    Gap {
        /// Where the geometry ends.
        from: DVec3,
        /// The anchor.
        to: DVec3,
    },
    /// Two cross-sections as line segments, both drawn at this chunk's anchor.
    Outlines {
        /// This chunk's.
        own: Vec<[DVec3; 2]>,
        /// That of the end which it can meet.
        other: Vec<[DVec3; 2]>,
        /// The chunk with that end.
        other_chunk: ChunkId,
    },
    /// Line segments around or along what is at fault.
    Lines(Vec<[DVec3; 2]>),
}

/// The known name that a misspelt one most likely meant.
pub(crate) fn nearest_name<'a>(misspelt: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let misspelt: String = misspelt.chars().take(64).collect::<String>().to_lowercase();
    let likeness =
        |name: &str| strsim::jaro_winkler(&misspelt, &name.chars().take(64).collect::<String>().to_lowercase());
    let scored = known.into_iter().take(5_000).map(|name| (likeness(name), name));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, name)| name)
}

/// A length for a message, to the millimetre.
pub(crate) fn metres(length: f64) -> String {
    if length != 0.0 && !(1e-3..1e10).contains(&length.abs()) {
        return format!("{length:.0e} m");
    }
    // Just under the limit of a centimetre, it must not read as the limit itself.
    let steps = if length.abs() < 0.01 { 1e6 } else { 1e3 };
    format!("{} m", (length * steps).round() / steps + 0.0)
}
