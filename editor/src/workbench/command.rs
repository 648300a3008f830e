//! Every action that has a name. Menus, the palette, the shortcut sheet and tooltips read this table.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::{Keymap, WorkspaceId};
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
    /// The actions of the open workspace.
    Workspace,
    Help,
}

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

macro_rules! commands {
    ($($menu:ident, $scope:expr => {
        $(#[doc = $help:literal] $name:ident: $label:literal, $icon:ident $(, $modifiers:ident + $key:ident)*;)*
    })*) => {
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

            /// One sentence on what it does: its comment in the table.
            pub fn help(self) -> &'static str {
                match self { $($(Self::$name => $help.trim_start(),)*)* }
            }

            pub fn icon(self) -> Icon {
                match self { $($(Self::$name => icons::$icon,)*)* }
            }

            /// Those that it has until they are changed. The first is the one that is shown.
            pub fn default_shortcuts(self) -> &'static [KeyboardShortcut] {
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
        /// The presets, and the projects that you had open last.
        StartPage: "Start page", ICON_HOME, ALT + Home;
        /// Start a project from a copy of a built-in example.
        New: "New from preset…", ICON_NOTE_ADD, CTRL + N;
        /// Open a project in RON or JSON.
        Open: "Open…", ICON_FOLDER_OPEN, CTRL + O;
    }
    File, Scope::App => {
        /// Make chunks, parts or props of glTF, GLB, FBX or OBJ files, or sprites of pictures.
        ImportModels: "Import models…", ICON_DOWNLOAD, CTRL + I;
        /// Turn a whole kit into chunks that join, with scenery.
        ImportFolder: "Import a folder of models…", ICON_DRIVE_FOLDER_UPLOAD, CTRL_SHIFT + I;
        /// Look in a folder for models and textures that have moved.
        FindMissing: "Find missing files…", ICON_LINK;
    }
    File, Scope::App => {
        /// Write the project to its file, even while it has errors.
        Save: "Save", ICON_SAVE, CTRL + S;
        /// Write the project to another file, and go on working there.
        SaveAs: "Save as…", ICON_SAVE_AS, CTRL_SHIFT + S;
        /// Write all that a game in Godot, Unity, a browser or Bevy loads, once or after each edit.
        ExportToGame: "Export for a game…", ICON_IOS_SHARE, CTRL + E;
        /// Write the registry as RON or JSON, with its models beside it.
        Export: "Export as one file…", ICON_DESCRIPTION;
        /// Write one model for each chunk, for another engine. They share a folder of images.
        ExportMeshes: "Export chunks as GLB…", ICON_DEPLOYED_CODE;
        /// The same, but each file holds the images that it uses.
        ExportWholeMeshes: "Export chunks with images inside…", ICON_INVENTORY_2;
        /// Write a run, a level, a tile grid or terrain as one model.
        Bake: "Bake a scene as GLB…", ICON_VIEW_IN_AR, CTRL_SHIFT + E;
    }
    File, Scope::App => {
        /// Go back to a version that a save replaced.
        RestoreBackup: "Restore a backup…", ICON_SETTINGS_BACKUP_RESTORE;
        /// Open changes that were left when the editor ended without saving.
        Recover: "Recover unsaved work…", ICON_HEALING;
        /// Let git merge and compare this project by item and field. It must be saved in a repository.
        SetUpGit: "Set up merging in git", ICON_MERGE;
    }
    File, Scope::App => {
        /// Close the editor. It asks about unsaved changes.
        Quit: "Quit", ICON_LOGOUT, CTRL + Q;
    }
    Edit, Scope::App => {
        /// Take back the last change.
        Undo: "Undo", ICON_UNDO, CTRL + Z;
        /// Make the change again that was taken back.
        Redo: "Redo", ICON_REDO, CTRL_SHIFT + Z, CTRL + Y;
    }
    Edit, Scope::Open => {
        /// Move the selection to the clipboard.
        Cut: "Cut", ICON_CONTENT_CUT, CTRL + X;
        /// Put the selection on the clipboard.
        Copy: "Copy", ICON_CONTENT_COPY, CTRL + C;
        /// Add what is on the clipboard.
        Paste: "Paste", ICON_CONTENT_PASTE, CTRL + V;
        /// Add a copy of the selection.
        Duplicate: "Duplicate", ICON_CONTROL_POINT_DUPLICATE, CTRL + D;
        /// Give it another name. Everything that refers to it follows.
        Rename: "Rename", ICON_EDIT, PLAIN + F2;
        /// Remove the selection.
        Delete: "Delete", ICON_DELETE, PLAIN + Delete, PLAIN + Backspace;
        /// Select everything that can be selected here.
        SelectAll: "Select all", ICON_SELECT_ALL, CTRL + A;
    }
    View, Scope::Open => {
        /// Bring the selection, or everything, into view.
        Frame: "Frame", ICON_CENTER_FOCUS_STRONG, PLAIN + F;
    }
    View, Scope::App => {
        /// Open the tab to the right.
        NextWorkspace: "Next workspace", ICON_TAB, CTRL + PageDown;
        /// Open the tab to the left.
        PreviousWorkspace: "Previous workspace", ICON_TAB, CTRL + PageUp;
        /// List what is wrong with the project, and how to mend it.
        Problems: "Problems", ICON_RULE, ALT + P;
    }
    View, Scope::App => {
        /// Dark text on light panels.
        LightTheme: "Light theme", ICON_LIGHT_MODE;
        /// Enlarge all text and controls.
        LargerInterface: "Larger interface", ICON_TEXT_INCREASE, CTRL + Plus, CTRL + Equals, CTRL_SHIFT + Plus;
        /// Shrink all text and controls.
        SmallerInterface: "Smaller interface", ICON_TEXT_DECREASE, CTRL + Minus;
        /// Show text and controls at the size that the system asks for.
        NormalInterface: "Interface at normal size", ICON_FORMAT_SIZE, CTRL + Num0;
        /// Give every panel its first size again.
        ResetLayout: "Reset the layout", ICON_DASHBOARD;
    }
    Help, Scope::App => {
        /// Find any command, chunk, prop or entry by a few letters.
        Palette: "Command palette…", ICON_SEARCH, CTRL + K, CTRL_SHIFT + P;
        /// List the keys and mouse gestures of this workspace, and change the keys.
        Shortcuts: "Shortcuts", ICON_KEYBOARD, PLAIN + F1;
    }

    Workspace, Scope::In(WorkspaceId::Run) => {
        /// Move the player along the run, or hold it still.
        PlayPause: "Play or pause", ICON_PLAY_ARROW, PLAIN + Space;
        /// Go back to 0 m, with the same seed.
        Restart: "Restart", ICON_REPLAY, PLAIN + Home;
        /// Pause at the seam before.
        StepBack: "Back one chunk", ICON_SKIP_PREVIOUS, PLAIN + Comma;
        /// Pause at the next seam.
        StepForward: "Forward one chunk", ICON_SKIP_NEXT, PLAIN + Period;
        /// List every entry's chance here, or the rule that barred it.
        WhyThisChunk: "Why this chunk?", ICON_HELP, PLAIN + Y;
    }
    Workspace, Scope::In(WorkspaceId::Run) => {
        /// Show the run of the seed before, at the same distance.
        PreviousSeed: "Previous seed", ICON_CHEVRON_LEFT, PLAIN + PageUp;
        /// Show the run of the next seed, at the same distance.
        NextSeed: "Next seed", ICON_CHEVRON_RIGHT, PLAIN + PageDown;
        /// Show the run of any other seed.
        RandomSeed: "Random seed", ICON_CASINO, PLAIN + R;
        /// Keep it in the project, on the Seeds page.
        PinSeed: "Pin this seed", ICON_PUSH_PIN, SHIFT + R;
    }
    Workspace, Scope::In(WorkspaceId::Run) => {
        /// Choose the way at the next fork.
        ForkLeft: "Take the left branch", ICON_TURN_LEFT, PLAIN + ArrowLeft;
        /// Choose the way at the next fork.
        ForkAhead: "Take the straightest branch", ICON_STRAIGHT, PLAIN + ArrowUp;
        /// Choose the way at the next fork.
        ForkRight: "Take the right branch", ICON_TURN_RIGHT, PLAIN + ArrowRight;
        /// Forget the branches that you have taken.
        ForgetChoices: "Let the seed choose at forks", ICON_ALT_ROUTE, PLAIN + ArrowDown;
    }
    Workspace, Scope::In(WorkspaceId::Run) => {
        /// Steer the runner yourself, from the playhead.
        PlayTest: "Play-test", ICON_SPORTS_ESPORTS, PLAIN + P;
        /// Watch the runner jump, slide and dodge its way through.
        Autoplay: "Autoplay the proved route", ICON_SMART_TOY, SHIFT + P;
        /// Draw a way past every obstacle.
        ShowRoute: "Show the proved route", ICON_ROUTE, PLAIN + T;
        /// Go back to a tight or impossible place.
        PreviousFlaw: "Previous place that is not fair", ICON_KEYBOARD_DOUBLE_ARROW_LEFT, SHIFT + I;
        /// Go on to a tight or impossible place.
        NextFlaw: "Next place that is not fair", ICON_KEYBOARD_DOUBLE_ARROW_RIGHT, PLAIN + I;
        /// A short code that brings anyone to this spot of this run.
        CopyRepro: "Copy the repro code", ICON_CONTENT_COPY;
    }
    Workspace, Scope::In(WorkspaceId::Analysis) => {
        /// Keep the project as it is now, to compare your next edits with.
        PinSnapshot: "Pin a snapshot", ICON_PUSH_PIN, PLAIN + P;
        /// Propose band weights with which the chosen player survives as your curve says.
        Tune: "Tune", ICON_TUNE, PLAIN + T;
        /// Show where real players died, from a file with their repro codes.
        OpenDeathLog: "Open a log of deaths…", ICON_UPLOAD_FILE;
        /// Write the figures of this page for a spreadsheet.
        ExportTable: "Export as CSV…", ICON_TABLE;
    }
    View, Scope::In(WorkspaceId::Run) => {
        /// What a player sees, with the fog.
        GameCamera: "Game camera", ICON_DIRECTIONS_RUN, PLAIN + Num1;
        /// Orbit and fly around the live chunks.
        FreeCamera: "Free camera", ICON_3D_ROTATION, PLAIN + Num2;
        /// The live chunks from above.
        TopCamera: "Top camera", ICON_VERTICAL_ALIGN_BOTTOM, PLAIN + Num3;
        /// The whole run from above, with its heights.
        RunMap: "Map of the run", ICON_MAP, PLAIN + Num4;
        /// The maps of a dozen seeds, side by side.
        SeedWall: "Wall of seeds", ICON_GRID_VIEW, PLAIN + Num5;
    }
    View, Scope::In(WorkspaceId::Run) => {
        /// The gates where chunks appear and go. Drag one to move it.
        RunGizmos: "Spawn and despawn gizmos", ICON_SPORTS_SCORE, PLAIN + G;
        /// A box around each chunk, in the colour of its entry.
        RunBounds: "Chunk bounds", ICON_DEPLOYED_CODE, PLAIN + B;
        /// Where chunks join, in the colours of their sockets.
        RunAnchors: "Anchors", ICON_ANCHOR, PLAIN + N;
        /// Each chunk's number and entry.
        RunLabels: "Labels", ICON_LABEL, PLAIN + L;
        /// The room that other chunks keep out of.
        RunFootprints: "Footprints", ICON_FOOTPRINT, PLAIN + O;
        /// How many chunks and props are in use, idle, and at their peak.
        RunStatistics: "Pools and frame time", ICON_MONITORING, PLAIN + F3;
    }

    Workspace, Scope::In(WorkspaceId::Chunks) => {
        /// Add a straight piece of track to the library.
        NewChunk: "New chunk", ICON_ADD_BOX;
        /// Add an obstacle to the library.
        NewProp: "New prop", ICON_FENCE;
        /// Add obstacles and coins that can be laid on any chunk.
        NewPattern: "New pattern", ICON_PATTERN;
        /// Give it an entry in the registry, so that runs draw it.
        RegisterChunk: "Register chunk", ICON_PLAYLIST_ADD, CTRL + R;
        /// Add a copy with left and right swapped.
        MirrorChunk: "Mirror as a new chunk", ICON_FLIP;
        /// Add a copy that is run from the exit to the entry.
        ReverseChunk: "Reverse as a new chunk", ICON_SWAP_VERT;
    }
    Workspace, Scope::In(WorkspaceId::Chunks) => {
        /// Turn the selection into a chunk that can be placed again.
        Group: "Group", ICON_WORKSPACES, CTRL + G;
        /// Replace a placed chunk by copies of what it holds.
        Unpack: "Unpack", ICON_UNARCHIVE, CTRL_SHIFT + G;
        /// Make variants of the selected points, each with its coins, of which one appears each time.
        PickOne: "Pick one of these", ICON_SHUFFLE;
        /// Move the selected spawn points and gaps into a pattern, which other chunks can share.
        MakePattern: "Make a pattern of these", ICON_PATTERN;
        /// Add copies that follow the curve. Set their spacing under Arrange.
        RepeatAlongPath: "Repeat along the path", ICON_REPEAT, SHIFT + R;
        /// Lower the selection until it stands on something.
        DropToSurface: "Drop to the surface", ICON_DOWNLOAD, PLAIN + End;
    }
    Workspace, Scope::In(WorkspaceId::Chunks) => {
        /// Open a grid of lanes by distance under the view.
        PaintGrid: "Paint spawn points on a grid", ICON_GRID_ON, PLAIN + P;
        /// Show one way in which a run could fill this chunk.
        Reroll: "Re-roll the spawns", ICON_CASINO, PLAIN + Space;
    }
    Edit, Scope::In(WorkspaceId::Chunks) => {
        /// Drag an arrow for one axis, or a square for a plane.
        MoveTool: "Move tool", ICON_OPEN_WITH, PLAIN + G;
        /// Drag a ring to turn the selection.
        RotateTool: "Rotate tool", ICON_ROTATE_RIGHT, PLAIN + R;
        /// Drag an arm for one axis, or the ring for all.
        ScaleTool: "Scale tool", ICON_OPEN_IN_FULL, PLAIN + S;
        /// Drag a face of a box or ramp, an end of a swept part, or a spawn point's jitter.
        ResizeTool: "Resize by faces and ends", ICON_RESIZE, PLAIN + T;
        /// Use the selected thing's own axes instead of the chunk's.
        LocalAxes: "Local axes", ICON_3D_ROTATION, PLAIN + X;
    }
    Edit, Scope::In(WorkspaceId::Chunks) => {
        /// Positions and sizes go in steps.
        SnapToGrid: "Snap to the grid", ICON_GRID_4X4;
        /// Spawn points stay on the centre of a lane.
        SnapToLanes: "Snap to lanes", ICON_VIEW_WEEK;
        /// Turns go in steps.
        SnapAngles: "Snap to angle steps", ICON_SQUARE_FOOT;
        /// A thing keeps its height above the floor as you drag it.
        SnapToSurface: "Snap to the surface below", ICON_VERTICAL_ALIGN_BOTTOM;
        /// A placed chunk joins a nearby anchor with the same socket.
        SnapToAnchors: "Snap to anchors", ICON_ANCHOR;
    }
    Add, Scope::In(WorkspaceId::Chunks) => {
        /// Then click where it should stand.
        AddBox: "Add box", ICON_DEPLOYED_CODE, PLAIN + B;
        /// Then click where it should stand.
        AddRamp: "Add ramp", ICON_SIGNAL_CELLULAR_NULL;
        /// Then click where it should stand.
        AddCylinder: "Add cylinder", ICON_DATABASE;
        /// Then click where it should stand.
        AddSphere: "Add sphere", ICON_CIRCLE;
        /// A road, pipe or wall that bends with the path.
        AddSweep: "Add swept part", ICON_ROAD;
    }
    Add, Scope::In(WorkspaceId::Chunks) => {
        /// Then click the places where an obstacle may appear.
        AddObstacle: "Add obstacle point", ICON_FENCE, PLAIN + O;
        /// Then click the places where a collectible may appear.
        AddCollectible: "Add collectible point", ICON_PAID, PLAIN + C;
        /// Then click the places where an enemy may appear.
        AddEnemy: "Add enemy point", ICON_SKULL;
        /// Then click the places where scenery stands.
        AddScenery: "Add scenery point", ICON_PARK;
    }
    Add, Scope::In(WorkspaceId::Chunks) => {
        /// Then click where the row starts.
        AddCoinLine: "Add line of coins", ICON_MORE_HORIZ;
        /// Then click where the row starts. It crosses the lanes.
        AddCoinZigzag: "Add zigzag of coins", ICON_SHOW_CHART;
        /// Then click where the runner takes off.
        AddCoinArc: "Add jump arc of coins", ICON_LOOKS;
        /// They lead past the obstacles, at the lowest speed.
        CoinsOnRoute: "Lay coins along a proved route", ICON_ROUTE;
    }
    Add, Scope::In(WorkspaceId::Chunks) => {
        /// A second exit makes the chunk a fork.
        AddExit: "Add exit", ICON_LOGOUT;
        /// Then click where the runner must jump.
        AddGap: "Add gap", ICON_SPACE_BAR;
        /// Then click where other chunks must keep out.
        AddVolume: "Add footprint volume", ICON_PENTAGON;
    }
    View, Scope::In(WorkspaceId::Chunks) => {
        /// Look at it from an angle.
        AngledView: "Perspective view", ICON_VIEW_IN_AR, PLAIN + Num1;
        /// Look straight down, without perspective.
        TopView: "Top view", ICON_SOUTH, PLAIN + Num2;
        /// Look across the track, without perspective.
        SideView: "Side view", ICON_EAST, PLAIN + Num3;
        /// Look along the track, without perspective.
        FrontView: "Front view", ICON_CROP_SQUARE, PLAIN + Num4;
        /// Move with W, A, S, D, Q and E.
        FlyCamera: "Fly camera", ICON_FLIGHT, PLAIN + Num5;
    }
    View, Scope::In(WorkspaceId::Chunks) => {
        /// Make walls and roofs faint.
        SeeThrough: "See through the parts", ICON_OPACITY, PLAIN + Z;
        /// The edges of the lanes, and a figure for scale.
        ShowLanes: "Show lanes and runner", ICON_DIRECTIONS_RUN;
        /// How far each move reaches, at the start speed and the top speed.
        ShowMoves: "Show the jump and the slide", ICON_LINE_CURVE;
        /// Each point's first prop, faint unless it is sure to appear.
        ShowProps: "Show props on spawn points", ICON_CATEGORY;
        /// Ghosts of its neighbours, attached as in a run.
        ShowGhosts: "Show the previous and next chunk", ICON_LINK, PLAIN + N;
        /// The room that other chunks keep out of.
        ShowFootprint: "Show the footprint", ICON_FOOTPRINT;
    }
    View, Scope::In(WorkspaceId::Chunks) => {
        /// Take the selection out of the view. A run still has it.
        Hide: "Hide", ICON_VISIBILITY_OFF, PLAIN + H;
        /// Bring back everything that is hidden.
        ShowAll: "Show all", ICON_VISIBILITY, SHIFT + H;
        /// Keep the mouse from picking the selection.
        Lock: "Lock", ICON_LOCK, PLAIN + L;
        /// Let the mouse pick everything again.
        UnlockAll: "Unlock all", ICON_LOCK_OPEN, SHIFT + L;
    }

    Workspace, Scope::In(WorkspaceId::Registry) => {
        /// Let runs draw a chunk, with a weight and rules of its own.
        AddEntry: "Add entry", ICON_PLAYLIST_ADD, PLAIN + E;
        /// Change the difficulty and the weights from some distance on.
        AddBand: "Add band", ICON_ADD_ROAD, PLAIN + B;
        /// Add a part of the world with its own entries, props and look.
        AddTheme: "Add theme", ICON_PALETTE, PLAIN + T;
        /// Show every entry's weight in every band, as one table.
        WeightsByBand: "Weights by band", ICON_TABLE, PLAIN + W;
    }

    Workspace, Scope::In(WorkspaceId::Levels) => {
        /// Add a track that you place column by column.
        NewLevel: "New level", ICON_ADD_BOX, PLAIN + N;
        /// Turn part of a seed's run into a level.
        FreezeRun: "Freeze a stretch of the run…", ICON_AC_UNIT;
        /// Play several levels end to end.
        NewPlaylist: "New playlist", ICON_PLAYLIST_ADD;
    }
    Workspace, Scope::In(WorkspaceId::Levels) => {
        /// Watch the runner take the proved route.
        PlayLevel: "Play from the cursor", ICON_PLAY_ARROW, PLAIN + Space;
        /// Steer the runner yourself.
        TestLevel: "Play-test from the cursor", ICON_SPORTS_ESPORTS, PLAIN + P;
        /// Play the selected columns again and again.
        LoopSelection: "Loop the selection", ICON_REPEAT, PLAIN + L;
        /// Move the cursor to the next mark under the grid.
        NextLevelFault: "Next column that is not fair or does not join", ICON_KEYBOARD_DOUBLE_ARROW_RIGHT, PLAIN + J;
    }
    Workspace, Scope::In(WorkspaceId::Levels) => {
        /// Five lines of codes, to copy or to paste over.
        LevelText: "Edit the level as text…", ICON_TEXT_FIELDS, CTRL + T;
        /// Add a level for each text or CSV file.
        ImportLevel: "Import levels…", ICON_DOWNLOAD;
        /// Write its codes to a CSV file.
        ExportLevel: "Export the level…", ICON_UPLOAD;
    }
    Edit, Scope::In(WorkspaceId::Levels) => {
        /// Drag over cells or column numbers.
        SelectCells: "Select cells", ICON_ARROW_SELECTOR_TOOL, PLAIN + V;
        /// Drag along a row to fill it with the palette's brush.
        PaintCells: "Paint cells", ICON_BRUSH, PLAIN + B;
        /// Drag along a row to empty it.
        EraseCells: "Erase cells", ICON_INK_ERASER, PLAIN + E;
    }
    Edit, Scope::In(WorkspaceId::Levels) => {
        /// Add as many bare columns as are selected, before them.
        InsertColumns: "Insert columns", ICON_ADD_COLUMN_LEFT, PLAIN + I, PLAIN + Insert;
        /// Take the selected columns out of the level.
        DeleteColumns: "Delete columns", ICON_DELETE, PLAIN + X;
    }
    View, Scope::In(WorkspaceId::Levels) => {
        /// See the level from the side instead of from behind.
        LevelSideCamera: "Side camera", ICON_VIDEOCAM, PLAIN + C;
        /// Draw a way past every obstacle.
        LevelRoute: "Show the route through the level", ICON_ROUTE, PLAIN + T;
    }

    Workspace, Scope::In(WorkspaceId::Terrain) => {
        /// Drag to move the camera instead of the ground.
        LookAround: "Look around", ICON_PAN_TOOL, PLAIN + Num1;
        /// Drag to pile the ground up.
        RaiseGround: "Raise", ICON_VERTICAL_ALIGN_TOP, PLAIN + Num2;
        /// Drag to dig.
        LowerGround: "Lower", ICON_VERTICAL_ALIGN_BOTTOM, PLAIN + Num3;
        /// Drag to soften bumps and edges.
        SmoothGround: "Smooth", ICON_WAVES, PLAIN + Num4;
        /// Drag to level the ground at the height where you start.
        FlattenGround: "Flatten", ICON_VERTICAL_ALIGN_CENTER, PLAIN + Num5;
        /// Drag to paint the selected biome, or cliffs.
        PaintGround: "Paint", ICON_BRUSH, PLAIN + Num6;
        /// Stand chunks and props on the ground, and move them.
        PlaceLandmarks: "Place by hand", ICON_ADD_LOCATION_ALT, PLAIN + Num7;
        /// Sculpt a narrower patch.
        SmallerBrush: "Smaller brush", ICON_ZOOM_IN_MAP, PLAIN + OpenBracket;
        /// Sculpt a wider patch.
        LargerBrush: "Larger brush", ICON_ZOOM_OUT_MAP, PLAIN + CloseBracket;
    }
    Workspace, Scope::In(WorkspaceId::Terrain) => {
        /// Make another world with the same settings.
        NewTerrain: "Random terrain seed", ICON_CASINO, CTRL + R;
        /// Write the ground around you as heights, biomes or tiles.
        ExportMaps: "Export a map…", ICON_DOWNLOAD;
    }
    View, Scope::In(WorkspaceId::Terrain) => {
        /// Fly straight ahead, and watch the ground stream in.
        Cruise: "Cruise", ICON_FLIGHT, PLAIN + Space;
        /// Return to where the world starts.
        TerrainHome: "Back to the origin", ICON_MY_LOCATION, PLAIN + Home;
        /// Lay the run from the playhead on, with its cuttings and banks.
        TerrainRun: "Show the run", ICON_ROAD, PLAIN + T;
        /// Draw the edges of the terrain's chunks.
        TerrainBorders: "Chunk borders", ICON_GRID_4X4, PLAIN + B;
        /// Outline what is loaded, and mark chunks as they come and go.
        TerrainStreaming: "Streaming region and loading", ICON_RADAR, PLAIN + L;
        /// Count what is loaded now.
        TerrainStatistics: "Meshes and memory", ICON_MONITORING, PLAIN + F3;
    }

    Workspace, Scope::In(WorkspaceId::Tiles) => {
        /// Choose chunks that fill a grid where their sides fit.
        NewTileSet: "New tile set…", ICON_LIBRARY_ADD;
        /// Read a tile set of the WaveFunctionCollapse program.
        ImportTileSet: "Import a tile set in XML…", ICON_UPLOAD_FILE;
        /// Make tiles of more chunks.
        AddTiles: "Add tiles…", ICON_ADD, PLAIN + T;
        /// Name every side after the shape of its edge.
        SuggestSockets: "Suggest sockets for all tiles", ICON_WAND_STARS;
    }
    Workspace, Scope::In(WorkspaceId::Tiles) => {
        /// Click a cell to edit its tile.
        SelectTile: "Select a tile", ICON_ARROW_SELECTOR_TOOL, PLAIN + V;
        /// Click the cells in which it must stand.
        PinTile: "Pin the selected tile", ICON_PUSH_PIN, PLAIN + P;
        /// Click cells to add the selected tile to those allowed there.
        LimitCell: "Limit cells to some tiles", ICON_FILTER_ALT, PLAIN + L;
        /// Click cells to leave them to the solver again.
        UnpinCell: "Remove pins", ICON_INK_ERASER, PLAIN + X;
        /// Drag over the cells that should be solved anew.
        RerollRegion: "Re-roll a region", ICON_CASINO, PLAIN + R;
        /// Drag over the cells that should stay as they are, at any seed.
        LockRegion: "Lock a region", ICON_LOCK, PLAIN + K;
    }
    Workspace, Scope::In(WorkspaceId::Tiles) => {
        /// See the grid being filled, cell by cell.
        WatchSolving: "Watch the solver, or pause it", ICON_PLAY_ARROW, PLAIN + Space;
        /// Decide the next cell, and pause.
        StepSolving: "One step of the solver", ICON_SKIP_NEXT, PLAIN + Period;
        /// Skip to the solved grid.
        FinishSolving: "Finish solving", ICON_FAST_FORWARD, PLAIN + End;
        /// Solve the grid with the seed before.
        PreviousTileSeed: "Previous tile seed", ICON_CHEVRON_LEFT, PLAIN + PageUp;
        /// Solve the grid with the next seed.
        NextTileSeed: "Next tile seed", ICON_CHEVRON_RIGHT, PLAIN + PageDown;
    }
    Workspace, Scope::In(WorkspaceId::Tiles) => {
        /// Add a chunk that nests every tile where it lies.
        SaveGridAsChunk: "Save the grid as a chunk", ICON_DEPLOYED_CODE;
        /// Write a TMX map, with a picture of its tiles.
        ExportTiledMap: "Export the grid for Tiled…", ICON_MAP;
        /// Write the name of the tile in each cell.
        ExportTileCsv: "Export the grid as CSV…", ICON_TABLE;
    }
    View, Scope::In(WorkspaceId::Tiles) => {
        /// Orbit the solved grid.
        GridIn3d: "The grid in 3D", ICON_3D_ROTATION, PLAIN + Num1;
        /// A flat plan, for a grid of any size.
        GridFromAbove: "The grid from above", ICON_GRID_ON, PLAIN + Num2;
        /// Fly over blocks that are solved as you come near.
        EndlessTiles: "The endless world", ICON_ALL_INCLUSIVE, PLAIN + Num3;
    }
    View, Scope::In(WorkspaceId::Tiles) => {
        /// Colour each cell by how open its choice still is.
        TileEntropy: "Entropy of undecided cells", ICON_GRADIENT, PLAIN + H;
        /// Write each tile's name on its cell.
        TileLabels: "Names of tiles", ICON_LABEL, PLAIN + N;
        /// Outline the blocks in which the endless world is solved.
        TileBlockBorders: "Borders of blocks", ICON_BORDER_ALL, PLAIN + B;
    }
}

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::GROUPS.iter().flat_map(|(_, _, commands)| commands.iter().copied())
    }

    /// Its first shortcut as this platform writes it, or nothing.
    pub fn shortcut_text(self, ctx: &egui::Context) -> String {
        Keymap::of(ctx).shortcuts(self).first().map_or(String::new(), |shortcut| Keymap::text(ctx, shortcut))
    }

    /// Its label, its shortcut if it has one, and what it does.
    pub fn tooltip(self, ctx: &egui::Context) -> String {
        match self.shortcut_text(ctx) {
            keys if keys.is_empty() => format!("{}\n{}", self.label(), self.help()),
            keys => format!("{} ({keys})\n{}", self.label(), self.help()),
        }
    }
}

impl Scope {
    pub fn applies_in(self, workspace: WorkspaceId) -> bool {
        !matches!(self, Self::In(other) if other != workspace)
    }
}
