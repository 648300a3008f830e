//! The entries, patterns and seams that kill the most of those who meet them.

use chunkwright_core::players::{Count, Place};
use egui::{Button, RichText, Ui};

use crate::analysis::difficulty::{DeathLog, Measured, place_name};
use crate::theme::{self, ROW_HEIGHT, icons};
use crate::widgets::{self, percent_text};

const LISTED: usize = 30;
/// A place that was met less often is ranked as if it had been met so often, lest one death put it first.
const FEWEST_MEETINGS: u64 = 50;

/// Returns the seed and the run of the death that is to be watched.
pub fn lists(ui: &mut Ui, player: &str, measured: &Measured, log: Option<&DeathLog>) -> Option<(u64, u64)> {
    let list = |place: &Place| match place {
        Place::Entry(_) => Some(0),
        Place::Pattern(_) => Some(1),
        Place::Seam(..) => Some(2),
        Place::Theme(_) | Place::Column(..) => None,
    };
    let rank = |count: &Count| count.deaths as f64 / count.meetings.max(FEWEST_MEETINGS) as f64;
    let mut places = Vec::from_iter(measured.survival.places.iter().filter(|(_, count)| count.deaths > 0));
    places.sort_by(|one, other| rank(other.1).total_cmp(&rank(one.1)));
    widgets::hint(ui, format!("Deaths per meeting for {player}. Click a line to watch such a death."));
    let mut clicked = None;
    ui.columns(3, |columns| {
        for (position, (ui, title)) in
            columns.iter_mut().zip(["Deadliest entries", "Deadliest patterns", "Deadliest seams"]).enumerate()
        {
            ui.label(title);
            let mut rows = places.iter().filter(|(place, _)| list(place) == Some(position)).take(LISTED).peekable();
            if rows.peek().is_none() {
                widgets::hint(ui, "Nobody has died at one.");
            }
            for &(&place, count) in rows {
                let real = log.and_then(|log| log.survival.places.get(&place));
                clicked = clicked.or(line(ui, measured, (place, count), real).then(|| count.example()).flatten());
            }
        }
    });
    clicked
}

fn line(ui: &mut Ui, measured: &Measured, (place, count): (Place, &Count), real: Option<&Count>) -> bool {
    let (registry, name) = (measured.registry(), place_name(measured.registry(), &[""; 0], place));
    let color = match place {
        Place::Entry(entry) | Place::Seam(_, entry) => theme::entry_color(ui, registry.entry_id(entry)),
        _ => theme::palette(ui).weak,
    };
    let beside = real.map(|real| format!(", real {}", percent_text(real.danger()))).unwrap_or_default();
    let figure = RichText::new(format!("{}{beside}", percent_text(count.danger()))).weak();
    let atoms = (
        icons::ICON_PLAY_ARROW.rich_text().size(15.0).color(color),
        egui::AtomExt::atom_shrink(name.as_str(), true),
        egui::Atom::grow(),
        figure,
    );
    let button =
        ui.add(Button::selectable(false, atoms).truncate().min_size(egui::vec2(ui.available_width(), ROW_HEIGHT)));
    let counts = |count: &Count| {
        format!(
            "{} in {}",
            widgets::counted(count.deaths as usize, "death"),
            widgets::counted(count.meetings as usize, "meeting")
        )
    };
    let real = real.map(|real| format!(" Real players: {}.", counts(real))).unwrap_or_default();
    widgets::named(button, &format!("Watch a death at {name}"))
        .on_hover_text(format!("{name}: {}.{real} Click to watch one.", counts(count)))
        .clicked()
}
