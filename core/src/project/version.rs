//! Which format version a project needs.

use super::{Project, Top};

impl Project {
    /// It, with the lowest version that holds it, so that as many editors and games open it as can.
    pub(crate) fn as_written(&self) -> Self {
        let details = self.levels.values().flat_map(|level| level.details.values());
        let needs_second = self.runner.physics.is_some()
            || self.props.values().any(|prop| prop.top != Top::Deadly || prop.motion.is_some())
            || self
                .chunks
                .values()
                .any(|chunk| chunk.trusted || chunk.spawn_points.iter().any(|it| it.phase.is_some()))
            || details.flat_map(|detail| detail.frozen.iter().flatten()).any(|frozen| frozen.phase != 0.0);
        Self { version: if needs_second { 2 } else { 1 }, ..self.clone() }
    }
}
