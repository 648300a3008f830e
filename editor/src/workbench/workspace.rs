//! What a tab of the editor is, and how one sends the designer to another.

use std::path::PathBuf;

use chunkwright_core::check::{Element, Item};
use chunkwright_core::project::ChunkId;
use chunkwright_core::project::Project;

use super::{Command, CommandState, Workbench};
use crate::play::{Ghost, RunPlace};
use crate::tasks::Same;
use crate::theme::{Icon, icons};

macro_rules! workspaces {
    ($($name:ident: $icon:ident, $purpose:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum WorkspaceId {
            $($name,)*
        }

        impl WorkspaceId {
            /// In the order of the tabs.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn label(self) -> &'static str {
                match self { $(Self::$name => stringify!($name),)* }
            }

            pub fn icon(self) -> Icon {
                match self { $(Self::$name => icons::$icon,)* }
            }

            pub fn purpose(self) -> &'static str {
                match self { $(Self::$name => $purpose,)* }
            }
        }
    };
}

workspaces! {
    Run: ICON_PLAY_CIRCLE, "Watch the generator";
    Chunks: ICON_DEPLOYED_CODE, "Build chunks and props";
    Levels: ICON_VIEW_TIMELINE, "Sew levels by hand";
    Registry: ICON_TUNE, "Tune weights, bands and pacing";
    Tiles: ICON_GRID_ON, "Fill grids and endless worlds with chunks";
    Terrain: ICON_LANDSCAPE, "Shape endless ground";
    Analysis: ICON_ANALYTICS, "Prove that runs can be beaten";
}

/// A tab of the editor. It keeps its own selection and view, and is made anew for each project.
pub trait Workspace {
    /// Fills the window below the tabs.
    fn ui(&mut self, ui: &mut egui::Ui, workbench: &mut Workbench);

    /// Asked for each command whose scope is this workspace, or whichever is open.
    fn state(&self, command: Command, workbench: &Workbench) -> CommandState;

    /// Carries out a command that [`Self::state`] allows.
    fn execute(&mut self, command: Command, workbench: &mut Workbench);

    /// Shows a place that belongs to this workspace.
    fn go_to(&mut self, destination: &Destination, workbench: &mut Workbench);

    /// Whether that project opens here, not in the run.
    fn is_home_of(&self, _project: &Project) -> bool {
        false
    }

    /// Called every frame, also while another workspace is open: the place to poll background work.
    fn tick(&mut self, _workbench: &mut Workbench) {}

    /// Takes files that were dropped on the window, or returns false to leave them to another workspace.
    fn accept_drop(&mut self, _paths: &[PathBuf], _workbench: &mut Workbench) -> bool {
        false
    }

    /// The chunk that is being edited, which an imported model can become a part of.
    fn open_chunk(&self) -> Option<&ChunkId> {
        None
    }

    /// The level or tile set that is being edited, which baking starts on.
    fn open_item(&self) -> Option<Item> {
        None
    }

    /// What the mouse and held keys do here, as (input, effect), for the shortcut sheet.
    fn gestures(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }
}

/// A place that the designer can be sent to.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Workspace(WorkspaceId),
    Item(Item, Option<Element>),
    /// The preview, paused there.
    Run(RunPlace),
    /// The preview, playing a simulated death.
    Ghost(Same<Ghost>),
}

impl Destination {
    pub fn workspace(&self) -> WorkspaceId {
        match self {
            Self::Workspace(workspace) => *workspace,
            Self::Item(Item::Chunk(_) | Item::Prop(_), _) => WorkspaceId::Chunks,
            Self::Item(Item::Run | Item::Runner | Item::Look, _) | Self::Run(_) | Self::Ghost(_) => WorkspaceId::Run,
            Self::Item(Item::Level(_) | Item::Playlist(_) | Item::Palette, _) => WorkspaceId::Levels,
            Self::Item(Item::Player(_), _) => WorkspaceId::Analysis,
            Self::Item(Item::Terrain, _) => WorkspaceId::Terrain,
            Self::Item(Item::TileSet(_), _) => WorkspaceId::Tiles,
            Self::Item(..) => WorkspaceId::Registry,
        }
    }
}
