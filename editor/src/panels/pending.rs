//! The tab of a workspace that has no panels.

use crate::widgets;
use crate::workbench::{Command, CommandState, Destination, Workbench, Workspace, WorkspaceId};

pub struct Pending(pub WorkspaceId);

impl Workspace for Pending {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut Workbench) {
        widgets::empty_state(ui, self.0.icon(), self.0.label(), self.0.purpose());
    }

    fn state(&self, _: Command, _: &Workbench) -> CommandState {
        CommandState::Disabled
    }

    fn execute(&mut self, _: Command, _: &mut Workbench) {}

    fn go_to(&mut self, _: &Destination, _: &mut Workbench) {}
}
