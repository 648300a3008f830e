//! How other features take part in the Run workspace.

use chunkwright_core::math::Pose;
use chunkwright_core::track::{LiveChunk, Spawn};
use egui::{Rect, Ui};
use glam::DVec3;

use crate::scene::{DrawList, Stance, Viewport};
use crate::widgets::Axis;
use crate::workbench::{Command, CommandState, Workbench};

/// The layers of a project that has just been opened.
pub(super) fn all() -> Vec<Box<dyn Layer>> {
    vec![Box::new(super::forks::Forks), Box::new(super::terrain::UnderRun), Box::<crate::panels::play::Play>::default()]
}

/// The figure that runs along the track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    /// Metres to the left of the path and above it.
    pub offset: DVec3,
    pub stance: Stance,
}

/// The 3D view of the run during one frame. Everything in it is in unshifted world coordinates.
pub struct Stage<'a> {
    pub viewport: &'a Viewport,
    pub list: &'a mut DrawList,
    /// The path's frame beside the player.
    pub world_from_path: Pose,
}

/// Every method has a default that does nothing. The track is `workbench.preview.track()`.
pub trait Layer {
    /// Adds controls to the bar above the view.
    fn toolbar(&mut self, _ui: &mut Ui, _workbench: &mut Workbench) {}

    /// Adds sections to the inspector.
    fn inspector(&mut self, _ui: &mut Ui, _workbench: &mut Workbench) {}

    /// Paints marks over the timeline.
    fn timeline(&mut self, _ui: &Ui, _workbench: &Workbench, _axis: Axis, _rect: Rect) {}

    /// Called before the track is brought up to date, with the `seconds` of play since the last frame:
    /// 0 while paused. A layer that returns a player has moved `workbench.preview.distance` itself.
    fn drive(&mut self, _ui: &Ui, _workbench: &mut Workbench, _seconds: f64) -> Option<Player> {
        None
    }

    /// How the player stands at a distance while no layer drives it.
    fn pose(&self, _workbench: &Workbench, _distance: f64) -> Option<Player> {
        None
    }

    /// Whether the designer is steering the player. The run then plays behind the chase camera, and
    /// the arrow keys give no commands.
    fn is_steered(&self) -> bool {
        false
    }

    /// Whether to leave that prop out of the picture, like a coin that was collected.
    fn hides(&self, _chunk: LiveChunk<'_>, _spawn: &Spawn) -> bool {
        false
    }

    /// Adds to the picture, after the track. Controls that float over it go through `ui`.
    fn draw(&mut self, _ui: &mut Ui, _workbench: &mut Workbench, _stage: &mut Stage) {}

    /// `None` for a command that is not this layer's. The first layer that answers carries it out.
    fn state(&self, _command: Command, _workbench: &Workbench) -> Option<CommandState> {
        None
    }

    fn execute(&mut self, _command: Command, _workbench: &mut Workbench) {}
}
