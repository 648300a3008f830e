//! The pools and the frame time, over the picture.

use chunkwright_core::track::{PoolCounts, Track};
use egui::{Align2, Grid, Rect, RichText, Ui};

use crate::scene::Viewport;
use crate::theme::{self, GAP};
use crate::widgets;

const LINE_HEIGHT: f32 = 15.0;

/// `busy` is the CPU time of the last frame, in seconds.
pub fn overlay(ui: &mut Ui, picture: Rect, track: &Track, busy: Option<f32>) {
    let (registry, pools) = (track.registry(), track.pools());
    let chunks: Vec<_> = pools.chunks().map(|(index, counts)| (registry.chunk_id(index).as_str(), counts)).collect();
    let props: Vec<_> = pools.props().map(|(index, counts)| (registry.prop_id(index).as_str(), counts)).collect();
    let room = ((picture.height() - 150.0) / LINE_HEIGHT / 2.0).max(1.0) as usize;
    widgets::floating(ui, picture, Align2::LEFT_BOTTOM, |ui| {
        ui.style_mut().override_text_style = Some(egui::TextStyle::Monospace);
        ui.spacing_mut().item_spacing.y = 1.0;
        let cpu = busy.map(|busy| format!(", {:.1} ms of CPU", busy * 1000.0)).unwrap_or_default();
        ui.label(format!("Frame {:.1} ms{cpu}", ui.input(|input| input.stable_dt) * 1000.0));
        if let Some(stats) = Viewport::renderer(ui.ctx()).map(|renderer| renderer.stats()) {
            ui.label(format!("{} draws, {} triangles", stats.draw_calls, stats.triangles));
        }
        let origin = track.origin();
        ui.label(format!("Origin at {:.0}, {:.0}, {:.0} m", origin.x, origin.y, origin.z));
        ui.add_space(theme::GAP_SMALL);
        Grid::new("pools").spacing([GAP, 1.0]).min_row_height(LINE_HEIGHT - 1.0).show(ui, |ui| {
            table(ui, "Chunk pools", chunks, room);
            table(ui, "Prop pools", props, room);
        });
    });
}

/// The totals, and as many of the fullest pools as there is room for.
fn table(ui: &mut Ui, title: &str, mut pools: Vec<(&str, PoolCounts)>, room: usize) {
    let accent = theme::palette(ui).accent;
    [title, "active", "idle", "peak"]
        .into_iter()
        .for_each(|heading| drop(ui.label(RichText::new(heading).color(accent))));
    ui.end_row();
    pools.retain(|(_, counts)| counts.peak > 0);
    pools.sort_by_key(|(_, counts)| std::cmp::Reverse(counts.peak));
    let numbers = |counts: &PoolCounts| [counts.active, counts.idle, counts.peak];
    let total = pools
        .iter()
        .fold([0; 3], |sum, (_, counts)| std::array::from_fn(|column| sum[column] + numbers(counts)[column]));
    let all = format!("all {}", pools.len());
    for (name, numbers) in
        pools.iter().take(room).map(|(name, counts)| (*name, numbers(counts))).chain([(all.as_str(), total)])
    {
        ui.label(name.chars().take(22).collect::<String>());
        numbers.into_iter().for_each(|number| drop(ui.label(format!("{number:>4}"))));
        ui.end_row();
    }
}
