//! What a click or a drag on the grid does.

use chunkwright_core::project::{Orientation, TileGrid, TileRef};
use egui::{PointerButton, Ui};
use glam::{DVec3, UVec2, Vec3Swizzles};

use super::solving::{Cell, Snapshot};
use super::{Open, Page, Selection};
use crate::edit::tiles::edit;
use crate::scene::Viewport;
use crate::widgets::Several;
use crate::workbench::{Command, Workbench};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Pin,
    Limit,
    Unpin,
    Reroll,
    Lock,
}

impl Tool {
    pub const COMMANDS: [(Self, Command); 6] = [
        (Self::Select, Command::SelectTile),
        (Self::Pin, Command::PinTile),
        (Self::Limit, Command::LimitCell),
        (Self::Unpin, Command::UnpinCell),
        (Self::Reroll, Command::RerollRegion),
        (Self::Lock, Command::LockRegion),
    ];

    pub fn of(command: Command) -> Option<Self> {
        Self::COMMANDS.into_iter().find(|(_, own)| *own == command).map(|(tool, _)| tool)
    }

    fn takes_regions(self) -> bool {
        matches!(self, Self::Reroll | Self::Lock)
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Select => "Click a cell to select its tile.",
            Self::Pin => "Paint the cells that must hold the selected tile.",
            Self::Limit => "Paint cells to add the selected tile to those that they may hold.",
            Self::Unpin => "Paint over pins to remove them.",
            Self::Reroll => "Drag over a region to solve it again.",
            Self::Lock => "Drag over a region to keep it as it is, at any seed.",
        }
    }
}

#[derive(Default)]
pub struct Tools {
    pub tool: Tool,
    /// How pinned tiles lie. `None`: any way.
    pub orientation: Option<Orientation>,
    /// The cell under the pointer.
    pub hovered: Option<UVec2>,
    /// The cells that the pointer has crossed since the button went down.
    stroke: Vec<UVec2>,
}

impl Tools {
    /// The corners of the region that the tool is about to change.
    pub fn target(&self) -> Option<[UVec2; 2]> {
        let region = self.stroke.first().zip(self.stroke.last()).filter(|_| self.tool.takes_regions());
        region.map(|(first, last)| [first.min(*last), first.max(*last)]).or(self.hovered.map(|cell| [cell; 2]))
    }

    pub fn update(
        &mut self,
        ui: &Ui,
        workbench: &mut Workbench,
        viewport: &Viewport,
        open: &Open,
        selection: &mut Selection,
        snapshot: &Snapshot,
    ) {
        let (response, size) = (&viewport.response, open.set.grid.size);
        let place = |position| {
            let ray = viewport.view.ray(position);
            Some((ray.at(ray.hit_plane(DVec3::ZERO, DVec3::Y)?).xz() / open.set.cell_size).floor())
        };
        let inside = |position| {
            place(position)
                .filter(|cell| cell.min_element() >= 0.0)
                .map(|cell| cell.as_uvec2())
                .filter(|cell| cell.cmplt(size).all())
        };
        self.hovered = response.hover_pos().filter(|_| !viewport.is_navigating).and_then(inside);
        if self.tool == Tool::Select {
            if let (true, Some(Cell::Decided(variant)), Some(rules)) =
                (response.clicked(), self.hovered.and_then(|cell| snapshot.at(cell)), &snapshot.rules)
            {
                (selection.tiles, selection.page) =
                    (Several::of([rules.variants()[usize::from(variant)].tile.clone()]), Page::Tile);
            }
            return;
        }
        let starts = response.clicked() || response.drag_started_by(PointerButton::Primary) && !viewport.is_navigating;
        let origin = ui.input(|input| input.pointer.press_origin()).or(response.interact_pointer_pos());
        // A region may be dragged from outside the grid, and any drag may leave it.
        let nearest = |position| place(position).map(|cell| cell.as_uvec2().min(size.saturating_sub(UVec2::ONE)));
        let is_region = self.tool.takes_regions() && !response.clicked();
        if let Some(first) =
            origin.filter(|_| starts).and_then(|origin| if is_region { nearest(origin) } else { inside(origin) })
        {
            workbench.document.begin_gesture(match self.tool {
                Tool::Reroll => "Re-roll a region",
                Tool::Lock => "Lock a region",
                Tool::Unpin => "Remove pins",
                _ => "Pin tiles",
            });
            self.stroke = vec![first];
            self.paint(workbench, open, selection);
        }
        let Some(&last) = self.stroke.last() else { return };
        if !workbench.document.in_gesture() {
            return self.stroke.clear();
        }
        if let Some(cell) = response.interact_pointer_pos().and_then(nearest).filter(|&cell| cell != last) {
            let steps = (cell.as_ivec2() - last.as_ivec2()).abs().max_element();
            let between =
                |step: i32| last.as_vec2().lerp(cell.as_vec2(), step as f32 / steps as f32).round().as_uvec2();
            self.stroke.extend((1..=steps).map(between));
            self.paint(workbench, open, selection);
        }
        if !response.dragged() {
            let standing = |cell| match snapshot.at(cell)? {
                Cell::Decided(variant) => Some(snapshot.rules.as_ref()?.variants()[usize::from(variant)].reference()),
                Cell::Open { .. } => None,
            };
            match (self.tool, self.target()) {
                (Tool::Reroll, Some(region)) => change_grid(workbench, open, |grid| edit::reroll(grid, region)),
                (Tool::Lock, Some(region)) => change_grid(workbench, open, |grid| edit::lock(grid, region, standing)),
                _ => {}
            }
            workbench.document.end_gesture();
            self.stroke.clear();
        }
    }

    fn paint(&self, workbench: &mut Workbench, open: &Open, selection: &Selection) {
        let Some(tile) = selection.tiles.active().cloned().filter(|_| !self.tool.takes_regions()) else { return };
        let brush = TileRef { tile, orientation: self.orientation };
        change_grid(workbench, open, |grid| {
            for &cell in &self.stroke {
                let held = edit::pin_at(grid, cell).filter(|_| self.tool == Tool::Limit);
                let mut tiles = held.map(|pin| edit::tiles_at(pin, cell).to_vec()).unwrap_or_default();
                if self.tool != Tool::Unpin && !tiles.contains(&brush) {
                    tiles.push(brush.clone());
                }
                edit::set_pin(grid, cell, tiles);
            }
        });
    }
}

fn change_grid(workbench: &mut Workbench, open: &Open, change: impl FnOnce(&mut TileGrid)) {
    workbench.document.update_gesture(|project| _ = project.tile_set_mut(&open.id).map(|set| change(&mut set.grid)));
}
