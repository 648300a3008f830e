//! The run in 3D.

use std::collections::HashSet;

use chunkwright_core::check::Item;

use egui::Ui;

use super::flashes::Flashes;
use super::gizmos::Gizmos;
use super::why::Subject;
use super::{fairness, forks, marks, statistics};
use crate::play::Playback;
use crate::scene::{RunFigures, Style};
use crate::theme;
use crate::views::fairness::cause_destination;
use crate::views::track::{self, Eye, Picture, Request, TrackView};
use crate::workbench::{Command, Destination, Workbench};

/// The commands that each turn something in the picture on or off.
pub const TOGGLES: [Command; 6] = [
    Command::RunGizmos,
    Command::RunBounds,
    Command::RunAnchors,
    Command::RunLabels,
    Command::RunFootprints,
    Command::RunStatistics,
];

pub struct RunView {
    pub track: TrackView,
    pub flashes: Flashes,
    /// Those of [`TOGGLES`] that are on.
    pub shown: HashSet<Command>,
    gizmos: Gizmos,
}

impl Default for RunView {
    fn default() -> Self {
        let (track, flashes, gizmos) = Default::default();
        Self { track, flashes, shown: HashSet::from([Command::RunGizmos]), gizmos }
    }
}

impl RunView {
    /// Returns the chunk that the designer has asked about.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        workbench: &mut Workbench,
        playback: &mut Playback,
        eye: Eye,
        selected: Option<&Subject>,
    ) -> Option<Subject> {
        let (now, highlight) = (ui.input(|input| input.time), Style::highlight(theme::palette(ui).accent));
        if self.flashes.age(now, workbench.preview.track()?.registry()) {
            ui.ctx().request_repaint();
        }
        // Moving a gate lays the track anew, which must not move the picture under the pointer.
        self.track.is_held = self.gizmos.is_held && ui.ctx().dragged_id().is_some();
        let Picture { track, viewport, mut list, hovered } =
            self.track.show(ui, workbench, (&workbench.preview, playback), eye, |chunk| {
                selected.filter(|subject| subject.is(chunk)).map(|_| highlight).or(self.flashes.style(now, chunk))
            })?;
        let (registry, rect, response) = (track.registry(), viewport.view.rect, &viewport.response);
        let mut figures = RunFigures::new(&workbench.figures, &workbench.assets, registry);
        self.flashes.draw_despawned(now, &mut figures, &mut list);
        for toggle in TOGGLES.iter().filter(|toggle| self.shown.contains(toggle)) {
            match toggle {
                Command::RunBounds => track
                    .chunks()
                    .for_each(|chunk| marks::bounds(&mut list, &mut figures, chunk, marks::color(ui, registry, chunk))),
                Command::RunAnchors => track.chunks().for_each(|chunk| marks::anchors(&mut list, registry, chunk)),
                Command::RunFootprints => track
                    .chunks()
                    .for_each(|chunk| marks::footprint(&mut list, registry, chunk, marks::color(ui, registry, chunk))),
                Command::RunLabels => marks::labels(ui, &viewport, track),
                Command::RunStatistics => statistics::overlay(ui, rect, track, workbench.frame_cpu_seconds),
                _ if playback.test().is_some() => {}
                _ => self.gizmos.ui(ui, &viewport, &mut list, track, &mut workbench.document),
            }
        }
        forks::way(ui, &mut list, track);
        let asked = hovered.filter(|_| response.secondary_clicked()).map(|chunk| Subject::of(workbench, chunk));
        if let Some(chunk) = hovered {
            let (index, name, id) = (chunk.index(), marks::name(registry, chunk), registry.chunk_id(chunk.chunk()));
            let tip = format!("Chunk {index}: {name}\nClick: edit it in Chunks\nRight-click: why this chunk?");
            if response.clone().on_hover_text_at_pointer(tip).clicked() {
                workbench.go_to(Destination::Item(Item::Chunk(id.clone()), None));
            }
        }
        track::Terrain::under(workbench.preview.track()).draw(workbench, &mut list);
        viewport.paint(list);
        overlays(ui, workbench, playback, rect);
        asked
    }
}

fn overlays(ui: &Ui, workbench: &mut Workbench, playback: &mut Playback, picture: egui::Rect) {
    forks::buttons(ui, workbench, picture);
    track::ghost_card(ui, picture, workbench, playback);
    let is_paused = !playback.is_playing() && playback.test().is_none() && playback.ghost(&workbench.preview).is_none();
    if let Some(proof) = playback.proof(&workbench.preview).filter(|_| is_paused) {
        fairness::card(ui, workbench, picture, proof);
    }
    let request = track::test_overlay(ui, picture, workbench, (&workbench.preview, playback), "Open it in its chunk");
    match request.zip(workbench.preview.spec()) {
        Some((Request::Control(control), _)) => playback.control(control),
        Some((Request::Edit(obstacle), spec)) => {
            playback.set_playing(false);
            workbench.go_to(cause_destination(&spec.registry, &obstacle));
        }
        None => {}
    }
}
