//! The commands of the Levels workspace.

use chunkwright_core::levels;
use chunkwright_core::project::{Level, Playlist, PlaylistId, Thread};

use super::freeze::Freeze;
use super::text::TextDialog;
use super::{Levels, Sheet, Tool};
use crate::edit::levels::selection::{Cell, Selection};
use crate::edit::levels::{add_level, columns};
use crate::workbench::{Command, CommandState, Workbench};

pub const TOOLS: [(Command, Tool); 3] =
    [(Command::SelectCells, Tool::Select), (Command::PaintCells, Tool::Paint), (Command::EraseCells, Tool::Erase)];

fn tool_of(command: Command) -> Option<Tool> {
    TOOLS.iter().find(|(own, _)| *own == command).map(|(_, tool)| *tool)
}

impl Levels {
    pub(super) fn command_state(&self, command: Command, workbench: &Workbench) -> CommandState {
        let project = workbench.document.project();
        let level = self.open.as_ref().and_then(|id| project.levels.get(id));
        let columns = level.map_or(0, |level| level.columns());
        let has_columns = self.selection.columns().start < columns;
        let toggle = |on: bool| if columns > 0 { CommandState::Toggle(on) } else { CommandState::Disabled };
        match command {
            Command::TestLevel => toggle(self.is_testing()),
            // The keys are the player's.
            _ if self.is_testing() => CommandState::Disabled,
            Command::NewLevel | Command::NewPlaylist | Command::ImportLevel => CommandState::Enabled,
            Command::FreezeRun => CommandState::enabled_if(!project.registry.is_empty() && !workbench.is_stale()),
            Command::Rename => CommandState::enabled_if(level.is_some() || self.playlist.is_some()),
            _ if level.is_none() => CommandState::Disabled,
            Command::PlayLevel => toggle(self.shown.playback.is_playing()),
            Command::LoopSelection => toggle(self.loops),
            Command::LevelSideCamera => toggle(self.is_side_on(project)),
            Command::LevelRoute => toggle(!self.view.hides_route),
            Command::Paste | Command::LevelText | Command::Frame | Command::Delete => CommandState::Enabled,
            Command::SelectAll | Command::ExportLevel => CommandState::enabled_if(columns > 0),
            Command::Cut | Command::Copy | Command::Duplicate | Command::DeleteColumns => {
                CommandState::enabled_if(has_columns)
            }
            Command::InsertColumns => CommandState::enabled_if(!project.palette.terrain.is_empty()),
            Command::NextLevelFault => {
                CommandState::enabled_if(self.shown.next_fault(self.leg(), self.selection.cursor.column).is_some())
            }
            _ => tool_of(command).map_or(CommandState::Disabled, |tool| CommandState::Toggle(tool == self.tool)),
        }
    }

    pub(super) fn carry_out(&mut self, command: Command, workbench: &mut Workbench) {
        match command {
            Command::NewLevel => {
                let id =
                    workbench.document.edit(command.label(), |project| add_level(project, "level", Level::default()));
                self.open_level(id);
                self.tool = Tool::Paint;
            }
            Command::NewPlaylist => self.new_playlist(workbench),
            Command::ImportLevel => self.ask_to_import(workbench),
            Command::FreezeRun => self.freeze = Some(Freeze::at_playhead(workbench)),
            Command::Rename => self.wants_name = true,
            Command::PlayLevel if self.shown.is_under_way() => self.shown.playback.set_playing(false),
            Command::TestLevel if self.is_testing() => self.shown.playback.set_playing(false),
            Command::PlayLevel | Command::TestLevel => self.start(command == Command::TestLevel),
            Command::LoopSelection => self.loops ^= true,
            Command::LevelSideCamera => {
                self.side_on = Some(!self.is_side_on(workbench.document.project()));
                self.view.reset_cameras();
            }
            Command::LevelRoute => self.view.hides_route ^= true,
            Command::Frame => {
                self.view.reset_cameras();
                self.select(self.selection);
            }
            Command::NextLevelFault => {
                if let Some(column) = self.shown.next_fault(self.leg(), self.selection.cursor.column) {
                    self.select(Selection::at(Cell { column, ..self.selection.cursor }));
                }
            }
            Command::Delete if self.typed.pop().is_some() => {}
            _ => match (tool_of(command), self.catch_up(workbench)) {
                (Some(tool), _) => self.tool = tool,
                (None, Some(sheet)) => self.edit_columns(command, workbench, &sheet),
                (None, None) => {}
            },
        }
    }

    fn new_playlist(&mut self, workbench: &mut Workbench) {
        let mut playlist = Playlist::default();
        playlist.levels.extend(self.open.clone());
        let id: PlaylistId = workbench.document.project().playlists.free_name("playlist");
        workbench.document.edit("New playlist", |project| project.playlists.insert(id.clone(), playlist));
        self.open_playlist(id, 0);
    }

    fn edit_columns(&mut self, command: Command, workbench: &mut Workbench, sheet: &Sheet) {
        let (id, selected, label) = (&sheet.id, self.selection.columns(), command.label());
        match command {
            Command::SelectAll => self.selection = Selection::whole(0, sheet.level.columns()),
            Command::LevelText => self.text_dialog = Some(TextDialog::new(sheet)),
            Command::ExportLevel => self.ask_to_export(workbench, sheet),
            Command::InsertColumns => workbench.document.edit(label, |project| columns::insert(project, id, selected)),
            Command::Copy => self.copy(workbench, sheet),
            Command::Cut => {
                self.copy(workbench, sheet);
                self.delete_columns(workbench, sheet, label);
            }
            Command::Paste => self.paste(workbench, sheet),
            Command::Duplicate => {
                let (piece, end) = (columns::slice(&sheet.level, selected.clone()), selected.end);
                self.put(workbench, sheet, "Duplicate columns", end..end, &piece);
            }
            Command::Delete if !self.selection.threads().contains(&Thread::Terrain) => {
                workbench.document.edit("Empty cells", |project| {
                    for &thread in self.selection.threads() {
                        columns::paint(project, id, thread, selected.clone(), 0);
                    }
                });
            }
            Command::Delete | Command::DeleteColumns => self.delete_columns(workbench, sheet, "Delete columns"),
            _ => {}
        }
    }

    fn delete_columns(&mut self, workbench: &mut Workbench, sheet: &Sheet, label: &str) {
        let selected = self.selection.columns();
        self.select(Selection::at(Cell { column: selected.start, ..self.selection.cursor }));
        workbench.document.edit(label, |project| columns::paint(project, &sheet.id, Thread::Terrain, selected, 0));
    }

    fn copy(&mut self, workbench: &Workbench, sheet: &Sheet) {
        let piece = columns::slice(&sheet.level, self.selection.columns());
        workbench.ctx.copy_text(levels::to_text(&piece));
        self.copied = Some(piece);
    }

    /// The columns go in before the cursor, or in the place of several selected ones.
    fn paste(&mut self, workbench: &mut Workbench, sheet: &Sheet) {
        let own = self.copied.as_ref().map(levels::to_text);
        let Some(pasted) = workbench.commands.take_pasted().or(own.clone()) else {
            // The clipboard's text comes back as another Paste.
            return workbench.ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
        };
        let mut piece = match levels::from_text(pasted.as_bytes(), &sheet.project.palette) {
            Ok(piece) => piece,
            Err(problem) => return workbench.notices.error(format!("Nothing was pasted: {}", problem.message)),
        };
        if let Some(copied) = self.copied.as_ref().filter(|_| own.is_some_and(|own| own == levels::to_text(&piece))) {
            columns::inherit_details(&sheet.project, &mut piece, copied);
        }
        let selected = self.selection.columns();
        let replaced = if selected.len() > 1 { selected } else { selected.start..selected.start };
        self.put(workbench, sheet, "Paste columns", replaced, &piece);
    }

    /// Splices a piece in, and selects it.
    fn put(
        &mut self,
        workbench: &mut Workbench,
        sheet: &Sheet,
        label: &str,
        at: std::ops::Range<usize>,
        piece: &Level,
    ) {
        self.select(Selection::whole(at.start.min(sheet.level.columns()), piece.columns()));
        workbench
            .document
            .edit(label, |project| project.level_mut(&sheet.id).map(|level| columns::splice(level, at, piece)));
    }
}
