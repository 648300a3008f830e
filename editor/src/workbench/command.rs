//! Every action that has a name. Menus, the palette, the shortcut sheet and tooltips read this table.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::WorkspaceId;
use crate::theme::{Icon, icons};

/// Who carries a command out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    App,
    /// Whichever workspace is open, each in its own way.
    Open,
    /// That workspace, while it is open. Other workspaces may use the same keys.
    In(WorkspaceId),
}

/// Where a command is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    View,
    Add,
    /// The menu named after the open workspace.
    Workspace,
    Help,
}

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

macro_rules! commands {
    ($($menu:ident, $scope:expr => { $($name:ident: $label:literal, $icon:ident $(, $modifiers:ident + $key:ident)*;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Command {
            $($($name,)*)*
        }

        impl Command {
            /// The commands in the order of the menus, which draw a line between two groups.
            pub const GROUPS: &[(Menu, Scope, &[Self])] = &[$((Menu::$menu, $scope, &[$(Self::$name),*])),*];

            pub fn label(self) -> &'static str {
                match self { $($(Self::$name => $label,)*)* }
            }

            pub fn icon(self) -> Icon {
                match self { $($(Self::$name => icons::$icon,)*)* }
            }

            /// The first is the one that is shown.
            pub fn shortcuts(self) -> &'static [KeyboardShortcut] {
                match self { $($(Self::$name => const { &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] },)*)* }
            }

            pub fn scope(self) -> Scope {
                match self { $($(Self::$name)|* => $scope,)* }
            }
        }
    };
}

commands! {
    File, Scope::App => {
        New: "New from preset…", ICON_NOTE_ADD, CTRL + N;
        Open: "Open…", ICON_FOLDER_OPEN, CTRL + O;
    }
    File, Scope::App => {
        ImportModels: "Import models…", ICON_DOWNLOAD, CTRL + I;
        ImportFolder: "Import a folder of models…", ICON_DRIVE_FOLDER_UPLOAD, CTRL_SHIFT + I;
        FindMissing: "Find missing files…", ICON_LINK;
    }
    File, Scope::App => {
        Save: "Save", ICON_SAVE, CTRL + S;
        SaveAs: "Save as…", ICON_SAVE_AS, CTRL_SHIFT + S;
        Export: "Export for a game…", ICON_IOS_SHARE, CTRL + E;
        ExportMeshes: "Export chunks as GLB…", ICON_DEPLOYED_CODE;
        Bake: "Bake a scene as GLB…", ICON_VIEW_IN_AR, CTRL_SHIFT + E;
    }
    File, Scope::App => {
        RestoreBackup: "Restore a backup…", ICON_SETTINGS_BACKUP_RESTORE;
        Recover: "Recover unsaved work…", ICON_HEALING;
    }
    File, Scope::App => {
        Quit: "Quit", ICON_LOGOUT, CTRL + Q;
    }
    Edit, Scope::App => {
        Undo: "Undo", ICON_UNDO, CTRL + Z;
        Redo: "Redo", ICON_REDO, CTRL_SHIFT + Z, CTRL + Y;
    }
    Edit, Scope::Open => {
        Cut: "Cut", ICON_CONTENT_CUT, CTRL + X;
        Copy: "Copy", ICON_CONTENT_COPY, CTRL + C;
        Paste: "Paste", ICON_CONTENT_PASTE, CTRL + V;
        Duplicate: "Duplicate", ICON_CONTROL_POINT_DUPLICATE, CTRL + D;
        Rename: "Rename", ICON_EDIT, PLAIN + F2;
        Delete: "Delete", ICON_DELETE, PLAIN + Delete, PLAIN + Backspace;
        SelectAll: "Select all", ICON_SELECT_ALL, CTRL + A;
    }
    View, Scope::Open => {
        Frame: "Frame", ICON_CENTER_FOCUS_STRONG, PLAIN + F;
    }
    View, Scope::App => {
        NextWorkspace: "Next workspace", ICON_TAB, CTRL + PageDown;
        PreviousWorkspace: "Previous workspace", ICON_TAB, CTRL + PageUp;
        Problems: "Problems", ICON_RULE, ALT + P;
        LightTheme: "Light theme", ICON_LIGHT_MODE;
    }
    Help, Scope::App => {
        Palette: "Command palette…", ICON_SEARCH, CTRL + K, CTRL_SHIFT + P;
        Shortcuts: "Shortcuts", ICON_KEYBOARD, PLAIN + F1;
    }

    Workspace, Scope::In(WorkspaceId::Run) => {
        PlayPause: "Play or pause", ICON_PLAY_ARROW, PLAIN + Space;
        Restart: "Restart", ICON_REPLAY, PLAIN + Home;
        StepBack: "Back one chunk", ICON_SKIP_PREVIOUS, PLAIN + Comma;
        StepForward: "Forward one chunk", ICON_SKIP_NEXT, PLAIN + Period;
        WhyThisChunk: "Why this chunk?", ICON_HELP, PLAIN + Y;
    }
    Workspace, Scope::In(WorkspaceId::Run) => {
        PreviousSeed: "Previous seed", ICON_CHEVRON_LEFT, PLAIN + PageUp;
        NextSeed: "Next seed", ICON_CHEVRON_RIGHT, PLAIN + PageDown;
        RandomSeed: "Random seed", ICON_CASINO, PLAIN + R;
        PinSeed: "Pin this seed", ICON_PUSH_PIN, SHIFT + R;
    }
    Workspace, Scope::In(WorkspaceId::Run) => {
        ForkLeft: "Take the left branch", ICON_TURN_LEFT, PLAIN + ArrowLeft;
        ForkAhead: "Take the straightest branch", ICON_STRAIGHT, PLAIN + ArrowUp;
        ForkRight: "Take the right branch", ICON_TURN_RIGHT, PLAIN + ArrowRight;
        ForgetChoices: "Let the seed choose at forks", ICON_ALT_ROUTE, PLAIN + ArrowDown;
    }
    Workspace, Scope::In(WorkspaceId::Run) => {
        PlayTest: "Play-test", ICON_SPORTS_ESPORTS, PLAIN + P;
        Autoplay: "Autoplay the proved route", ICON_SMART_TOY, SHIFT + P;
        ShowRoute: "Show the proved route", ICON_ROUTE, PLAIN + T;
        PreviousFlaw: "Previous place that is not fair", ICON_KEYBOARD_DOUBLE_ARROW_LEFT, SHIFT + I;
        NextFlaw: "Next place that is not fair", ICON_KEYBOARD_DOUBLE_ARROW_RIGHT, PLAIN + I;
        CopyRepro: "Copy the repro code", ICON_CONTENT_COPY;
    }
    Workspace, Scope::In(WorkspaceId::Analysis) => {
        PinSnapshot: "Pin a snapshot", ICON_PUSH_PIN, PLAIN + P;
        ExportTable: "Export as CSV…", ICON_TABLE;
    }
    View, Scope::In(WorkspaceId::Run) => {
        ChaseCamera: "Chase camera", ICON_DIRECTIONS_RUN, PLAIN + Num1;
        FreeCamera: "Free camera", ICON_3D_ROTATION, PLAIN + Num2;
        TopCamera: "Top camera", ICON_VERTICAL_ALIGN_BOTTOM, PLAIN + Num3;
        RunMap: "Map of the run", ICON_MAP, PLAIN + Num4;
        SeedWall: "Wall of seeds", ICON_GRID_VIEW, PLAIN + Num5;
    }
    View, Scope::In(WorkspaceId::Run) => {
        RunGizmos: "Spawn and despawn gizmos", ICON_SPORTS_SCORE, PLAIN + G;
        RunBounds: "Chunk bounds", ICON_DEPLOYED_CODE, PLAIN + B;
        RunAnchors: "Anchors", ICON_ANCHOR, PLAIN + N;
        RunLabels: "Labels", ICON_LABEL, PLAIN + L;
        RunFootprints: "Footprints", ICON_FOOTPRINT, PLAIN + O;
        RunStatistics: "Pools and frame time", ICON_MONITORING, PLAIN + F3;
    }

    Workspace, Scope::In(WorkspaceId::Chunks) => {
        NewChunk: "New chunk", ICON_ADD_BOX;
        NewProp: "New prop", ICON_FENCE;
        RegisterChunk: "Register chunk", ICON_PLAYLIST_ADD, CTRL + R;
        MirrorChunk: "Mirror as a new chunk", ICON_FLIP;
        ReverseChunk: "Reverse as a new chunk", ICON_SWAP_VERT;
    }
    Workspace, Scope::In(WorkspaceId::Chunks) => {
        Group: "Group", ICON_WORKSPACES, CTRL + G;
        Unpack: "Unpack", ICON_UNARCHIVE, CTRL_SHIFT + G;
        PickOne: "Pick one of these", ICON_SHUFFLE;
        RepeatAlongPath: "Repeat along the path", ICON_REPEAT, SHIFT + R;
        DropToSurface: "Drop to the surface", ICON_DOWNLOAD, PLAIN + End;
    }
    Workspace, Scope::In(WorkspaceId::Chunks) => {
        PaintGrid: "Paint spawn points on a grid", ICON_GRID_ON, PLAIN + P;
        Reroll: "Re-roll the spawns", ICON_CASINO, PLAIN + Space;
    }
    Edit, Scope::In(WorkspaceId::Chunks) => {
        MoveTool: "Move tool", ICON_OPEN_WITH, PLAIN + G;
        RotateTool: "Rotate tool", ICON_ROTATE_RIGHT, PLAIN + R;
        ScaleTool: "Scale tool", ICON_OPEN_IN_FULL, PLAIN + S;
        ResizeTool: "Resize by faces and ends", ICON_RESIZE, PLAIN + T;
        LocalAxes: "Local axes", ICON_3D_ROTATION, PLAIN + X;
    }
    Edit, Scope::In(WorkspaceId::Chunks) => {
        SnapToGrid: "Snap to the grid", ICON_GRID_4X4;
        SnapToLanes: "Snap to lanes", ICON_VIEW_WEEK;
        SnapAngles: "Snap to angle steps", ICON_SQUARE_FOOT;
        SnapToSurface: "Snap to the surface below", ICON_VERTICAL_ALIGN_BOTTOM;
        SnapToAnchors: "Snap to anchors", ICON_ANCHOR;
    }
    Add, Scope::In(WorkspaceId::Chunks) => {
        AddBox: "Add box", ICON_DEPLOYED_CODE, PLAIN + B;
        AddRamp: "Add ramp", ICON_SIGNAL_CELLULAR_NULL;
        AddCylinder: "Add cylinder", ICON_DATABASE;
        AddSphere: "Add sphere", ICON_CIRCLE;
        AddSweep: "Add swept part", ICON_ROAD;
    }
    Add, Scope::In(WorkspaceId::Chunks) => {
        AddObstacle: "Add obstacle point", ICON_FENCE, PLAIN + O;
        AddCollectible: "Add collectible point", ICON_PAID, PLAIN + C;
        AddEnemy: "Add enemy point", ICON_SKULL;
        AddScenery: "Add scenery point", ICON_PARK;
    }
    Add, Scope::In(WorkspaceId::Chunks) => {
        AddCoinLine: "Add line of coins", ICON_MORE_HORIZ;
        AddCoinZigzag: "Add zigzag of coins", ICON_SHOW_CHART;
        AddCoinArc: "Add jump arc of coins", ICON_LOOKS;
    }
    Add, Scope::In(WorkspaceId::Chunks) => {
        AddExit: "Add exit", ICON_LOGOUT;
        AddGap: "Add gap", ICON_SPACE_BAR;
        AddVolume: "Add footprint volume", ICON_PENTAGON;
    }
    View, Scope::In(WorkspaceId::Chunks) => {
        AngledView: "Perspective view", ICON_VIEW_IN_AR, PLAIN + Num1;
        TopView: "Top view", ICON_SOUTH, PLAIN + Num2;
        SideView: "Side view", ICON_EAST, PLAIN + Num3;
        FrontView: "Front view", ICON_CROP_SQUARE, PLAIN + Num4;
        FlyCamera: "Fly camera", ICON_FLIGHT, PLAIN + Num5;
    }
    View, Scope::In(WorkspaceId::Chunks) => {
        SeeThrough: "See through the parts", ICON_OPACITY, PLAIN + Z;
        ShowLanes: "Show lanes and runner", ICON_DIRECTIONS_RUN;
        ShowMoves: "Show the jump and the slide", ICON_LINE_CURVE;
        ShowProps: "Show props on spawn points", ICON_CATEGORY;
        ShowGhosts: "Show the previous and next chunk", ICON_LINK, PLAIN + N;
        ShowFootprint: "Show the footprint", ICON_FOOTPRINT;
    }
    View, Scope::In(WorkspaceId::Chunks) => {
        Hide: "Hide", ICON_VISIBILITY_OFF, PLAIN + H;
        ShowAll: "Show all", ICON_VISIBILITY, SHIFT + H;
        Lock: "Lock", ICON_LOCK, PLAIN + L;
        UnlockAll: "Unlock all", ICON_LOCK_OPEN, SHIFT + L;
    }

    Workspace, Scope::In(WorkspaceId::Registry) => {
        AddEntry: "Add entry", ICON_PLAYLIST_ADD, PLAIN + E;
        AddBand: "Add band", ICON_ADD_ROAD, PLAIN + B;
    }

    Workspace, Scope::In(WorkspaceId::Levels) => {
        NewLevel: "New level", ICON_ADD_BOX, PLAIN + N;
        FreezeRun: "Freeze a stretch of the run…", ICON_AC_UNIT;
        NewPlaylist: "New playlist", ICON_PLAYLIST_ADD;
    }
    Workspace, Scope::In(WorkspaceId::Levels) => {
        PlayLevel: "Play from the cursor", ICON_PLAY_ARROW, PLAIN + Space;
        TestLevel: "Play-test from the cursor", ICON_SPORTS_ESPORTS, PLAIN + P;
        LoopSelection: "Loop the selection", ICON_REPEAT, PLAIN + L;
        NextLevelFault: "Next column that is not fair or does not join", ICON_KEYBOARD_DOUBLE_ARROW_RIGHT, PLAIN + J;
    }
    Workspace, Scope::In(WorkspaceId::Levels) => {
        LevelText: "Edit the level as text…", ICON_TEXT_FIELDS, CTRL + T;
        ImportLevel: "Import levels…", ICON_DOWNLOAD;
        ExportLevel: "Export the level…", ICON_UPLOAD;
    }
    Edit, Scope::In(WorkspaceId::Levels) => {
        SelectCells: "Select cells", ICON_ARROW_SELECTOR_TOOL, PLAIN + V;
        PaintCells: "Paint cells", ICON_BRUSH, PLAIN + B;
        EraseCells: "Erase cells", ICON_INK_ERASER, PLAIN + E;
    }
    Edit, Scope::In(WorkspaceId::Levels) => {
        InsertColumns: "Insert columns", ICON_ADD_COLUMN_LEFT, PLAIN + I, PLAIN + Insert;
        DeleteColumns: "Delete columns", ICON_DELETE, PLAIN + X;
    }
    View, Scope::In(WorkspaceId::Levels) => {
        LevelSideCamera: "Side camera", ICON_VIDEOCAM, PLAIN + C;
        LevelRoute: "Show the route through the level", ICON_ROUTE, PLAIN + T;
    }

    Workspace, Scope::In(WorkspaceId::Terrain) => {
        LookAround: "Look around", ICON_PAN_TOOL, PLAIN + Num1;
        RaiseGround: "Raise", ICON_VERTICAL_ALIGN_TOP, PLAIN + Num2;
        LowerGround: "Lower", ICON_VERTICAL_ALIGN_BOTTOM, PLAIN + Num3;
        SmoothGround: "Smooth", ICON_WAVES, PLAIN + Num4;
        FlattenGround: "Flatten", ICON_VERTICAL_ALIGN_CENTER, PLAIN + Num5;
        SmallerBrush: "Smaller brush", ICON_ZOOM_IN_MAP, PLAIN + OpenBracket;
        LargerBrush: "Larger brush", ICON_ZOOM_OUT_MAP, PLAIN + CloseBracket;
    }
    Workspace, Scope::In(WorkspaceId::Terrain) => {
        NewTerrain: "Random terrain seed", ICON_CASINO, PLAIN + R;
        ExportMaps: "Export a map…", ICON_DOWNLOAD;
    }
    View, Scope::In(WorkspaceId::Terrain) => {
        Cruise: "Cruise", ICON_FLIGHT, PLAIN + Space;
        TerrainHome: "Back to the origin", ICON_HOME, PLAIN + Home;
        TerrainBorders: "Chunk borders", ICON_GRID_4X4, PLAIN + B;
        TerrainStreaming: "Streaming region and loading", ICON_RADAR, PLAIN + L;
        TerrainStatistics: "Meshes and memory", ICON_MONITORING, PLAIN + F3;
    }

    Workspace, Scope::In(WorkspaceId::Tiles) => {
        NewTileSet: "New tile set…", ICON_LIBRARY_ADD;
        ImportTileSet: "Import a tile set in XML…", ICON_UPLOAD_FILE;
        AddTiles: "Add tiles…", ICON_ADD, PLAIN + T;
        SuggestSockets: "Suggest sockets for all tiles", ICON_WAND_STARS;
    }
    Workspace, Scope::In(WorkspaceId::Tiles) => {
        SelectTile: "Select a tile", ICON_ARROW_SELECTOR_TOOL, PLAIN + V;
        PinTile: "Pin the selected tile", ICON_PUSH_PIN, PLAIN + P;
        LimitCell: "Limit cells to some tiles", ICON_FILTER_ALT, PLAIN + L;
        UnpinCell: "Remove pins", ICON_INK_ERASER, PLAIN + X;
        RerollRegion: "Re-roll a region", ICON_CASINO, PLAIN + R;
    }
    Workspace, Scope::In(WorkspaceId::Tiles) => {
        WatchSolving: "Watch the solver, or pause it", ICON_PLAY_ARROW, PLAIN + Space;
        StepSolving: "One step of the solver", ICON_SKIP_NEXT, PLAIN + Period;
        FinishSolving: "Finish solving", ICON_FAST_FORWARD, PLAIN + End;
        PreviousTileSeed: "Previous tile seed", ICON_CHEVRON_LEFT, PLAIN + PageUp;
        NextTileSeed: "Next tile seed", ICON_CHEVRON_RIGHT, PLAIN + PageDown;
    }
    Workspace, Scope::In(WorkspaceId::Tiles) => {
        SaveGridAsChunk: "Save the grid as a chunk", ICON_DEPLOYED_CODE;
        ExportTiledMap: "Export the grid for Tiled…", ICON_MAP;
        ExportTileCsv: "Export the grid as CSV…", ICON_TABLE;
    }
    View, Scope::In(WorkspaceId::Tiles) => {
        GridIn3d: "The grid in 3D", ICON_3D_ROTATION, PLAIN + Num1;
        GridFromAbove: "The grid from above", ICON_GRID_ON, PLAIN + Num2;
        EndlessTiles: "The endless world", ICON_ALL_INCLUSIVE, PLAIN + Num3;
    }
    View, Scope::In(WorkspaceId::Tiles) => {
        TileEntropy: "Entropy of undecided cells", ICON_GRADIENT, PLAIN + H;
        TileLabels: "Names of tiles", ICON_LABEL, PLAIN + N;
        TileBlockBorders: "Borders of blocks", ICON_BORDER_ALL, PLAIN + B;
    }
}

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::GROUPS.iter().flat_map(|(_, _, commands)| commands.iter().copied())
    }

    /// Its first shortcut as this platform writes it, or nothing.
    pub fn shortcut_text(self, ctx: &egui::Context) -> String {
        self.shortcuts().first().map(|shortcut| ctx.format_shortcut(shortcut)).unwrap_or_default()
    }

    /// Its label, and its shortcut if it has one.
    pub fn tooltip(self, ctx: &egui::Context) -> String {
        match self.shortcut_text(ctx) {
            keys if keys.is_empty() => self.label().to_owned(),
            keys => format!("{} ({keys})", self.label()),
        }
    }
}

impl Scope {
    pub fn applies_in(self, workspace: WorkspaceId) -> bool {
        !matches!(self, Self::In(other) if other != workspace)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_of_one_workspace_share_a_shortcut() {
        for workspace in WorkspaceId::ALL {
            let mut taken = std::collections::HashMap::new();
            for command in Command::all().filter(|command| command.scope().applies_in(*workspace)) {
                for shortcut in command.shortcuts() {
                    assert_eq!(taken.insert(shortcut, command), None, "{command:?} in {workspace:?}");
                }
            }
        }
    }
}
