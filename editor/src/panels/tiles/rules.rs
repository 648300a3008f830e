//! The rules about walking: their rows, and what they come to on the grid.

use chunkwright_core::limits::TILE_WALKS;
use chunkwright_core::project::{Apart, Lock, TileGrid, TileId, TileSet};
use egui::{Color32, Pos2, Shape, Ui};
use glam::{DVec2, DVec3, UVec2};

use super::solving::{Cell, Snapshot};
use crate::scene::Viewport;
use crate::theme::{self, icons};
use crate::views::form::Form;
use crate::widgets::{self, Number, Pill};

/// Of more cells than this behind one lock, the rest are not shaded.
const MOST_SHADED: usize = 4_000;
const WALK: Color32 = Color32::from_rgb(0x5f, 0xe0, 0xff);
const LOCKS: [Color32; 3] =
    [Color32::from_rgb(0xff, 0xb0, 0x2e), Color32::from_rgb(0xf0, 0x6b, 0xd8), Color32::from_rgb(0x8d, 0xe8, 0x5a)];

pub fn ui(ui: &mut Ui, form: &mut Form, set: &TileSet, grid: &mut TileGrid) {
    let mut walkable: Vec<_> = set.tiles.iter().filter(|(_, tile)| !tile.walkable.is_empty()).collect();
    // A new rule starts with the tiles that are rarest.
    walkable.sort_by(|a, b| {
        (a.1.count.is_none(), a.1.weight)
            .partial_cmp(&(b.1.count.is_none(), b.1.weight))
            .unwrap_or(std::cmp::Ordering::Equal)
    });
    let tiles: Vec<TileId> = walkable.into_iter().map(|(id, _)| id.clone()).collect();
    let choice = |ui: &mut Ui, tile: &mut TileId| widgets::choice(ui, tile, tiles.iter().cloned());
    let first_row = |ui: &mut Ui, form: &mut Form, label: &str, tip: &str, tile: &mut TileId| {
        let mut is_removed = false;
        form.row(ui, label, tip, |ui| {
            let list = widgets::beside(ui, 1, |ui| choice(ui, tile));
            is_removed = widgets::icon_button(ui, icons::ICON_DELETE, "Remove this rule").clicked();
            list
        });
        form.act("Remove a rule", is_removed)
    };
    widgets::removable(ui, &mut grid.apart, |ui, _, Apart { from, to, steps, .. }| {
        let is_removed = first_row(ui, form, "Walk from", "Where the walk starts", from);
        form.row(ui, "To", "Where it ends. The same tile again keeps its placings apart.", |ui| choice(ui, to));
        form.number(
            ui,
            "Fewest steps",
            "The shortest walk has at least so many, from cell to cell",
            Number::new(steps).range(1..=100_000),
        );
        ui.separator();
        is_removed
    });
    ui.push_id("locks", |ui| {
        widgets::removable(ui, &mut grid.locks, |ui, _, Lock { start, key, lock, goal, .. }| {
            let is_removed = first_row(ui, form, "Start", "Where the player comes in", start);
            form.row(ui, "Key", "It can be reached without passing the lock", |ui| choice(ui, key));
            form.row(ui, "Lock", "What bars the way. It needs two walkable sides.", |ui| choice(ui, lock));
            form.row(ui, "Goal", "It can be reached only through the lock", |ui| choice(ui, goal));
            ui.separator();
            is_removed
        })
    });
    ui.horizontal(|ui| {
        let mut add = |is_enabled: bool, label: &str, tip: &str| {
            form.act(
                label,
                ui.add_enabled(is_enabled, |ui: &mut Ui| widgets::button(ui, icons::ICON_ADD, label, tip)).clicked(),
            )
        };
        if add(
            tiles.len() >= 2 && grid.apart.len() < TILE_WALKS,
            "Add a distance",
            "Keep two walkable tiles a long walk apart",
        ) {
            grid.apart.push(Apart::new(tiles[0].clone(), tiles[1].clone(), grid.size.max_element()));
        }
        let is_passage = |id: &&TileId| set.tiles.get(*id).is_some_and(|tile| tile.walkable.len() >= 2);
        let ends = grid
            .apart
            .first()
            .map_or_else(|| tiles.iter().take(2).cloned().collect(), |rule| vec![rule.from.clone(), rule.to.clone()]);
        let lock = tiles.iter().filter(is_passage).find(|id| !ends.contains(id));
        let key = tiles.iter().find(|id| !ends.contains(id) && Some(*id) != lock);
        if add(
            key.and(lock).is_some() && grid.locks.len() < TILE_WALKS,
            "Add a lock",
            "Put a goal behind a lock, with a key before it. It takes four walkable tiles.",
        ) && let Some((key, lock)) = key.zip(lock)
        {
            grid.locks.push(Lock::new([&ends[0], key, lock, &ends[1]].map(TileId::clone)));
        }
    });
}

/// Draws each shortest walk, and shades what each lock closes off.
pub fn paint(viewport: &Viewport, snapshot: &Snapshot) {
    let (painter, grid) = (viewport.painter(), &snapshot.set.grid);
    let on_screen = |at: DVec2| viewport.view.project(DVec3::new(at.x, 0.0, at.y) * snapshot.set.cell_size);
    let middle = |cell: &UVec2| on_screen(cell.as_dvec2() + 0.5);
    for (cells, color) in snapshot.walks.closed_off.iter().zip(LOCKS.iter().cycle()) {
        let corners = |cell: &UVec2| {
            [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y]
                .map(|corner| on_screen(cell.as_dvec2() + corner))
                .into_iter()
                .collect::<Option<Vec<Pos2>>>()
        };
        painter.extend(
            cells
                .iter()
                .take(MOST_SHADED)
                .filter_map(corners)
                .map(|corners| Shape::convex_polygon(corners, color.gamma_multiply(0.3), egui::Stroke::NONE)),
        );
    }
    for walk in &snapshot.walks.shortest {
        // A step over the edge of a grid that wraps is left out.
        for part in walk.chunk_by(|a, b| a.manhattan_distance(*b) == 1) {
            let points: Vec<Pos2> = part.iter().filter_map(middle).collect();
            painter.extend([
                Shape::line(points.clone(), (5.0, Color32::from_black_alpha(140))),
                Shape::line(points, (2.5, WALK)),
            ]);
        }
        if let Some(at) = walk.get(walk.len() / 2).and_then(middle) {
            Pill::new(painter, at, widgets::counted(walk.len() - 1, "step")).paint(painter, WALK);
        }
    }
    let Some(rules) = snapshot.rules.as_ref().filter(|_| !grid.locks.is_empty() && snapshot.cells.len() <= 256 * 256)
    else {
        return;
    };
    let icons = [icons::ICON_LOGIN, icons::ICON_KEY, icons::ICON_LOCK, icons::ICON_FLAG];
    for (index, cell) in (0..).zip(&snapshot.cells) {
        let Cell::Decided(variant) = *cell else { continue };
        let variant = &rules.variants()[usize::from(variant)];
        let mut roles = grid.locks.iter().zip(LOCKS.iter().cycle()).flat_map(|(rule, color)| {
            rule.tiles().into_iter().zip(icons).map(move |(tile, icon)| (tile, icon, *color))
        });
        let place = || {
            on_screen(UVec2::new(index % grid.size.x, index / grid.size.x).as_dvec2() + variant.size.as_dvec2() / 2.0)
        };
        if let Some((_, icon, color)) = roles.find(|(tile, ..)| **tile == variant.tile && variant.is_drawn())
            && let Some(at) = place()
        {
            painter.circle(at, 10.0, color, (1.5, Color32::from_black_alpha(160)));
            widgets::paint_icon(painter, at, icon, 14.0, theme::ON_SWATCH);
        }
    }
}
