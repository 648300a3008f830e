//! Tells the game which chunk, band and theme the player has come to.

use super::{Event, Track};
use crate::registry::Distance;
use crate::track::chunk::{Node, Origin};

impl Track {
    /// Turns [`Event::Entered`], [`Event::BandEntered`], [`Event::ThemeEntered`] and [`Event::LevelEnded`] on or off.
    /// They are off at first.
    pub fn report_progress(&mut self, reports: bool) {
        self.progress = reports.then(|| self.progress.unwrap_or_default());
    }

    #[inline]
    pub(super) fn report_entered(&mut self, node: &Node, on_event: &mut impl FnMut(Event<'_>)) {
        let Some(progress) = &mut self.progress else { return };
        let (before, band) = (*progress, self.registry.schedule.at(node.start, None).band);
        (progress.band, progress.theme) = (band, node.theme);
        if let (true, Origin::Column(column)) = (node.ends_level, node.origin) {
            progress.level_end = Some((node.end.0, column.level, node.level));
        }
        on_event(Event::Entered(self.view(node)));
        if let Some(band) = band.filter(|_| band != before.band) {
            on_event(Event::BandEntered { name: &self.registry.project().bands[band].name });
        }
        if let Some(theme) = node.theme.filter(|_| node.theme != before.theme) {
            on_event(Event::ThemeEntered { theme });
        }
    }

    #[inline]
    pub(super) fn report_level_end(&mut self, player: Distance, on_event: &mut impl FnMut(Event<'_>)) {
        let Some(progress) = &mut self.progress else { return };
        if let Some((_, level, position)) = progress.level_end.take_if(|(end, ..)| *end <= player.0) {
            on_event(Event::LevelEnded { level, name: position.and_then(|position| self.registry.level_id(position)) });
        }
    }
}
