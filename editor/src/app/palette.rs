//! The command palette: any command, workspace or item, found by a few letters of its name.

use chunkwright_core::check::Item;
use egui::{Align2, Button, Context, Id, Key, Modifiers, ScrollArea, TextEdit, vec2};

use crate::theme::{self, GAP, Icon, icons};
use crate::widgets;
use crate::workbench::{Command, Destination, Scope, Workbench, WorkspaceId};

const MAX_LISTED: usize = 60;

#[derive(Default)]
pub struct CommandPalette {
    query: String,
    highlighted: usize,
}

struct Offer {
    icon: Icon,
    label: String,
    /// A shortcut, or what kind of thing it is.
    aside: String,
    destination: Option<Destination>,
    command: Option<Command>,
}

impl CommandPalette {
    /// Returns whether it has closed.
    pub fn ui(&mut self, ctx: &Context, workbench: &mut Workbench, open: WorkspaceId) -> bool {
        let id = Id::unique("palette");
        let area = egui::Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 72.0));
        let frame = egui::Frame::window(&ctx.global_style()).inner_margin(GAP);
        let dialog = egui::Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
            ui.set_width(520.0);
            let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
                .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
            let field =
                TextEdit::singleline(&mut self.query).hint_text("Type a command, chunk, prop or entry").margin(6);
            let field = widgets::named(ui.add(field.desired_width(f32::INFINITY)), "Find a command");
            let field = field.on_hover_text("The arrow keys choose a line, and Enter takes it");
            field.request_focus();
            let mut offers = matching(offers(workbench, open), &self.query);
            let moved = (self.highlighted + usize::from(down)).saturating_sub(up.into());
            self.highlighted = if field.changed() { 0 } else { moved.min(offers.len().saturating_sub(1)) };
            let clicked = self.list(ui, &offers, up || down || field.changed());
            clicked.or((enter && !offers.is_empty()).then_some(self.highlighted)).map(|row| offers.swap_remove(row))
        });
        let closed = dialog.should_close() || dialog.inner.is_some();
        if let Some(Offer { destination, command, .. }) = dialog.inner {
            destination.into_iter().for_each(|destination| workbench.go_to(destination));
            command.into_iter().for_each(|command| workbench.commands.send(command));
        }
        closed
    }

    fn list(&self, ui: &mut egui::Ui, offers: &[Offer], follow_highlight: bool) -> Option<usize> {
        let mut clicked = None;
        ScrollArea::vertical().max_height(340.0).min_scrolled_height(340.0).auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            if offers.is_empty() {
                ui.weak("Nothing has such a name. Try fewer letters.");
            }
            for (row, offer) in offers.iter().enumerate() {
                let button = Button::selectable(
                    row == self.highlighted,
                    (offer.icon.rich_text().size(16.0).weak(), &offer.label),
                );
                let button = button.shortcut_text(&offer.aside).gap(GAP).truncate();
                let response = ui.add(button.min_size(vec2(ui.available_width(), theme::ROW_HEIGHT + 4.0)));
                let response = widgets::tipped_beside(response, offer.command.map_or("Go there.", Command::help));
                if row == self.highlighted && follow_highlight {
                    response.scroll_to_me(None);
                }
                clicked = clicked.or(widgets::named(response, &offer.label).clicked().then_some(row));
            }
        });
        clicked
    }
}

/// What can be done here first, then the places to go, then the commands of other workspaces.
fn offers(workbench: &Workbench, open: WorkspaceId) -> Vec<Offer> {
    let of_command = |command: Command, elsewhere: Option<WorkspaceId>| Offer {
        icon: command.icon(),
        label: command.label().to_owned(),
        aside: elsewhere.map_or_else(|| command.shortcut_text(&workbench.ctx), |id| format!("in {}", id.label())),
        destination: elsewhere.map(Destination::Workspace),
        command: Some(command),
    };
    let place = |icon: Icon, label: String, aside: &str, destination: Destination| Offer {
        icon,
        label,
        aside: aside.to_owned(),
        destination: Some(destination),
        command: None,
    };
    let item = |icon: Icon, name: &str, aside: &str, item: Item| {
        place(icon, name.to_owned(), aside, Destination::Item(item, None))
    };
    let project = workbench.document.project();
    let here = Command::all().filter(|command| *command != Command::Palette && workbench.commands.is_enabled(*command));
    let mut offers: Vec<Offer> = here.map(|command| of_command(command, None)).collect();
    offers.extend(
        WorkspaceId::ALL
            .iter()
            .map(|id| place(id.icon(), format!("Go to {}", id.label()), "workspace", Destination::Workspace(*id))),
    );
    offers.extend(
        project.chunks.keys().map(|id| item(icons::ICON_DEPLOYED_CODE, id.as_str(), "chunk", Item::Chunk(id.clone()))),
    );
    offers.extend(
        project
            .props
            .iter()
            .map(|(id, prop)| item(theme::kind_icon(prop.kind), id.as_str(), "prop", Item::Prop(id.clone()))),
    );
    offers.extend(
        project.registry.keys().map(|id| item(icons::ICON_TUNE, id.as_str(), "entry", Item::Entry(id.clone()))),
    );
    offers.extend(
        project.themes.keys().map(|id| item(icons::ICON_PALETTE, id.as_str(), "theme", Item::Theme(id.clone()))),
    );
    offers.extend(Command::all().filter_map(|command| match command.scope() {
        Scope::In(id) if id != open => Some(of_command(command, Some(id))),
        _ => None,
    }));
    offers
}

fn matching(offers: Vec<Offer>, query: &str) -> Vec<Offer> {
    let mut ranked: Vec<_> = offers.into_iter().filter_map(|offer| Some((rank(&offer.label, query)?, offer))).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().take(MAX_LISTED).map(|(_, offer)| offer).collect()
}

/// Lower is better: the label or its words start with the query, or it holds its words, or its letters in order.
fn rank(label: &str, query: &str) -> Option<usize> {
    let (label, query) = (label.to_lowercase(), query.trim().to_lowercase());
    let mut letters = label.chars();
    let matches = [
        label.starts_with(&query),
        query.split_whitespace().all(|wanted| label.split([' ', '-']).any(|word| word.starts_with(wanted))),
        query.split_whitespace().all(|word| label.contains(word)),
        query.split_whitespace().flat_map(str::chars).all(|wanted| letters.any(|letter| letter == wanted)),
    ];
    matches.iter().position(|matched| *matched)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_start_outranks_words_and_words_outrank_scattered_letters() {
        let ranks = ["RAND", "seed rand", "dom", "rnsd", "xyz"].map(|query| rank("Random seed", query));
        assert_eq!(ranks, [Some(0), Some(1), Some(2), Some(3), None]);
    }
}
