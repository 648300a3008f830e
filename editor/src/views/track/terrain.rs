//! The terrain under a run or a level.

use chunkwright_core::terrain::Clearing;
use chunkwright_core::track::Track;
use glam::{DVec2, Vec3Swizzles};

use crate::scene::{DrawList, Style};
use crate::workbench::Workbench;

/// The clearings along a track's live chunks, and where the player is.
pub struct Terrain(Option<(Vec<Clearing>, DVec2)>);

impl Terrain {
    pub fn under(track: Option<&Track>) -> Self {
        let track = track.filter(|track| track.registry().project().terrain.lies_under_run());
        Self(track.map(|track| (Clearing::along(track).collect(), track.pose_at(track.distance()).position.xz())))
    }

    pub fn draw(self, workbench: &mut Workbench, list: &mut DrawList) {
        let (project, Some((clearings, player))) = (workbench.project(), self.0) else { return };
        if workbench.landscape.follow((&project, &workbench.assets), &clearings, player, |_| {}) {
            workbench.ctx.request_repaint();
        }
        workbench.landscape.draw(list, &project, &workbench.assets, &workbench.figures, |_| Style::PLAIN);
        // The look's level ground would cut through the valleys.
        list.environment.ground = None;
    }
}
