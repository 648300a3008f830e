//! The tiles of the open set, each with how often it really stands beside what its weight asks for.

use chunkwright_core::check::{Element, Item};
use chunkwright_core::project::{Tile, TileId, TileRef};
use egui::{Align, Align2, Color32, FontId, Layout, Rect, ScrollArea, Sense, Ui, Vec2, pos2, vec2};

use super::pictures::Pictures;
use super::{Open, Page, Selection};
use crate::theme::{self, GAP, GAP_SMALL, icons};
use crate::widgets;
use crate::workbench::{Command, Workbench};
use chunkwright_core::tiles::Rules;

const ROW: f32 = 48.0;

#[derive(Default)]
pub struct Library {
    query: String,
    /// The selection that was last scrolled to.
    shown: Option<TileId>,
}

/// A tile's shares, from 0 to 1.
#[derive(Clone, Copy)]
struct Shares {
    of_cells: f64,
    of_weight: f64,
}

/// How often each variant stands in the view that is shown.
pub struct Census<'a> {
    pub rules: &'a Rules,
    pub counts: Vec<usize>,
}

impl Census<'_> {
    /// `None` for a tile that is not in use.
    fn shares(&self, tile: &TileId) -> Option<Shares> {
        let (variants, own) =
            (self.rules.variants(), self.rules.named(&TileRef { tile: tile.clone(), orientation: None }));
        let (cells, weight) =
            (self.counts.iter().sum::<usize>() as f64, variants.iter().map(|variant| variant.weight).sum::<f64>());
        (!own.is_empty()).then(|| Shares {
            of_cells: own.iter().map(|&variant| self.counts[variant]).sum::<usize>() as f64 / cells.max(1.0),
            of_weight: own.iter().map(|&variant| variants[variant].weight).sum::<f64>() / weight.max(f64::MIN_POSITIVE),
        })
    }
}

impl Library {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        workbench: &mut Workbench,
        open: &Open,
        selection: &mut Selection,
        census: Option<Census>,
        pictures: &mut Pictures,
    ) {
        self.header(ui, workbench, open, selection);
        if open.set.tiles.is_empty() {
            widgets::empty_state(ui, icons::ICON_GRID_ON, "No tiles", "Add chunks that are square from above.");
            ui.vertical_centered(|ui| workbench.commands.button(ui, Command::AddTiles));
            return;
        }
        widgets::hint(ui, "Bar: real share. Mark: by weight.");
        let found: Vec<_> = open.set.tiles.iter().enumerate().filter(|(_, (id, _))| self.finds(id)).collect();
        let shares_of = |id: &TileId| census.as_ref()?.shares(id);
        let all = found.iter().filter_map(|(_, (id, _))| shares_of(id));
        let longest = all.map(|shares| shares.of_cells.max(shares.of_weight)).fold(1e-9, f64::max);

        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, found.len(), |ui, rows| {
            let active = selection.tiles.active().cloned();
            let is_new = std::mem::replace(&mut self.shown, active.clone()) != active;
            let wanted = found.iter().position(|(_, (id, _))| is_new && Some(*id) == active.as_ref());
            widgets::scroll_to_row(ui, wanted, &rows, ROW);
            for &(position, (id, tile)) in &found[rows] {
                let row = Row { open, position, id, tile, shares: shares_of(id), longest };
                if row.ui(ui, workbench, pictures, selection.tiles.contains(id)) {
                    selection.tiles.click(id.clone(), ui.input(|input| input.modifiers), &self.listed(open));
                    selection.page = Page::Tile;
                }
            }
        });
    }

    fn finds(&self, id: &TileId) -> bool {
        id.as_str().to_lowercase().contains(&self.query.trim().to_lowercase())
    }

    pub fn listed(&self, open: &Open) -> Vec<TileId> {
        open.set.tiles.keys().filter(|id| self.finds(id)).cloned().collect()
    }

    fn header(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &Open, selection: &mut Selection) {
        widgets::from_the_right(ui, |ui| {
            workbench.commands.icon_button(ui, Command::ImportTileSet);
            workbench.commands.icon_button(ui, Command::NewTileSet);
            let mut chosen = open.id.clone();
            let list = widgets::choice(ui, &mut chosen, workbench.project().tile_sets.keys().cloned());
            if widgets::named(list, "Tile set").on_hover_text("The tile set to work on").changed() {
                selection.set = Some(chosen);
            }
        });
        widgets::from_the_right(ui, |ui| {
            workbench.commands.icon_button(ui, Command::AddTiles);
            widgets::search(ui, &mut self.query);
        });
    }
}

struct Row<'a> {
    open: &'a Open,
    position: usize,
    id: &'a TileId,
    tile: &'a Tile,
    shares: Option<Shares>,
    /// The share that fills a bar.
    longest: f64,
}

impl Row<'_> {
    /// Returns whether it was clicked.
    fn ui(&self, ui: &mut Ui, workbench: &Workbench, pictures: &mut Pictures, is_selected: bool) -> bool {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
        widgets::describe(&response, &format!("Tile {}", self.id));
        let (palette, painter) = (theme::palette(ui), ui.painter_at(rect));
        widgets::row_background(ui, rect, is_selected, response.hovered());
        let inner = rect.shrink(GAP_SMALL);
        let square = Rect::from_min_size(inner.min, Vec2::splat(inner.height()));
        if let Some(picture) = pictures.of_chunk(
            workbench,
            &self.tile.chunk,
            self.tile.centre,
            self.open.set.cell_size * f64::from(self.tile.size.max_element()),
        ) {
            let opacity = if self.shares.is_some() { 1.0 } else { 0.4 };
            picture.paint(&painter, square, Color32::WHITE.gamma_multiply(opacity));
        }
        let mut text = inner.with_min_x(square.right() + GAP);
        let place = (Item::TileSet(self.open.id.clone()), Some(Element::Tile(self.position)));
        let problem = workbench.problems().find(|problem| problem.element == place.1 && problem.item == place.0);
        if problem.is_some() {
            let mut warning =
                ui.new_child(egui::UiBuilder::new().max_rect(text).layout(Layout::right_to_left(Align::Min)));
            warning.add(egui::Label::new(icons::ICON_WARNING.rich_text().color(palette.warning)).selectable(false));
            text.max.x -= 18.0;
        }
        widgets::paint_line(ui, text.with_max_y(text.top() + 16.0), self.id.as_str(), 13.5, palette.text);

        let figure = self.shares.map_or("not in use".into(), |shares| widgets::percent_text(shares.of_cells));
        let at = pos2(inner.right(), inner.bottom() - 10.0);
        painter.text(at, Align2::RIGHT_CENTER, figure, FontId::proportional(12.0), palette.weak);
        let mut tip = problem.map_or(String::new(), |problem| format!("{}\n", problem.message));
        if let Some(Shares { of_cells, of_weight }) = self.shares {
            let bar =
                Rect::from_x_y_ranges(text.left()..=inner.right() - 44.0, inner.bottom() - 13.0..=inner.bottom() - 7.0);
            let x = |share: f64| bar.left() + bar.width() * (share / self.longest) as f32;
            painter.rect_filled(bar, 3, palette.line);
            painter.rect_filled(bar.with_max_x(x(of_cells)), 3, palette.accent);
            painter.vline(x(of_weight), bar.y_range().expand(3.0), (2.0, palette.text));
            tip += &format!(
                "It fills {} of what is shown. By weight alone it would fill {}.",
                widgets::percent_text(of_cells),
                widgets::percent_text(of_weight)
            );
        } else {
            tip += "It is not in the subset in use.";
        }
        response.on_hover_text(tip).clicked()
    }
}
