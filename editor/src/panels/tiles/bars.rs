//! The toolbars above the view, and the status line below it.

use chunkwright_core::project::TileRef;
use chunkwright_core::tiles::Stage;
use egui::{Align, Button, Label, Layout, Ui, vec2};
use glam::UVec2;

use super::pictures::{self, Pictures};
use super::solving::{Cell, Snapshot, Solving};
use super::tools::Tool;
use super::view::{Mode, View};
use super::{Open, Selection};
use crate::edit::tiles::edit::{pin_at, tiles_at};
use crate::theme::ROW_HEIGHT;
use crate::views::form::Form;
use crate::widgets;
use crate::workbench::{Command, Workbench};

impl View {
    pub fn toolbar(&self, ui: &mut Ui, workbench: &mut Workbench, open: &Open) {
        let layers = match self.mode {
            Mode::Endless => &[Command::TileBlockBorders, Command::Frame][..],
            _ => &[Command::TileEntropy, Command::TileLabels, Command::Frame],
        };
        let (modes, tools) = (Mode::COMMANDS.map(|(_, command)| command), Tool::COMMANDS.map(|(_, command)| command));
        ui.spacing_mut().item_spacing.x = 2.0;
        for group in
            [&modes[..], &tools, &[Command::WatchSolving, Command::StepSolving, Command::FinishSolving], layers]
        {
            group.iter().for_each(|&command| drop(workbench.commands.icon_button(ui, command)));
            ui.separator();
        }
        widgets::toolbar_end(ui, |ui| {
            workbench.commands.icon_button(ui, Command::NextTileSeed);
            let (mut seed, mut form) = (open.set.grid.seed, Form::default());
            let field = ui.allocate_ui(vec2(64.0, ROW_HEIGHT), |ui| widgets::seed(ui, &mut seed)).inner;
            let tip = "The same seed always gives the same tiles. Type a whole number from 0 up.";
            form.act("Set the seed", widgets::named(field, "Seed").on_hover_text(tip).changed());
            open.commit(workbench, form, |set| set.grid.seed = seed);
            workbench.commands.icon_button(ui, Command::PreviousTileSeed);
            ui.weak("Seed");
        });
    }

    /// The ways in which a pinned tile can lie.
    pub fn brush(
        &mut self,
        ui: &mut Ui,
        workbench: &Workbench,
        selection: &Selection,
        solving: &Solving,
        pictures: &mut Pictures,
    ) {
        ui.set_min_height(pictures::BUTTON);
        let rules = solving.snapshot().and_then(|snapshot| snapshot.rules.as_ref());
        let Some((rules, tile)) = rules.zip(selection.tiles.active()) else { return };
        let own = rules.named(&TileRef { tile: tile.clone(), orientation: None });
        let variants = own.iter().map(|&variant| &rules.variants()[variant]).filter(|variant| variant.is_drawn());
        let chosen = &mut self.tools.orientation;
        chosen.take_if(|way| variants.clone().all(|variant| variant.orientation != *way));
        let any = ui.add(Button::selectable(chosen.is_none(), "Any way").min_size(vec2(0.0, pictures::BUTTON)));
        if any.on_hover_text("The solver turns the tile").clicked() {
            *chosen = None;
        }
        for variant in variants {
            let picture = pictures.of_variant(workbench, variant, rules.cell_size());
            let is_other = chosen.is_some_and(|way| way != variant.orientation);
            let button = pictures::button(ui, picture, variant, &format!("Pin {variant}"), is_other);
            if button.on_hover_text("Pin the tile lying this way, seen with north up").clicked() {
                *chosen = Some(variant.orientation);
            }
        }
        ui.add(Label::new(format!("Pinning {tile}")).truncate());
    }

    pub fn status(&self, ui: &mut Ui, open: &Open, solving: &Solving) {
        let (state, hint) = match solving.snapshot().filter(|_| self.mode != Mode::Endless) {
            Some(snapshot) => {
                let cell = self.tools.hovered.map(|cell| describe_cell(open, snapshot, cell));
                (describe_progress(snapshot), cell.unwrap_or_else(|| self.tools.tool.hint().into()))
            }
            None if self.mode == Mode::Endless => {
                (self.endless.status(), "Fly with W, A, S and D, or drag with the middle button.".into())
            }
            None => ("Solving…".into(), String::new()),
        };
        ui.label(state);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(Label::new(egui::RichText::new(hint).weak()).truncate())
        });
    }
}

fn describe_progress(snapshot: &Snapshot) -> String {
    let doing = match snapshot.stage {
        _ if snapshot.error.is_some() => return "Not solved".into(),
        Stage::Done => format!("Solved {} × {}", snapshot.size().x, snapshot.size().y),
        Stage::Pinning => "Working in the pins".into(),
        Stage::Rerolling(_) => "Re-rolling".into(),
        Stage::Connecting => "Joining walkable tiles".into(),
        _ => format!("{} of {} cells", snapshot.decided(), snapshot.cells.len()),
    };
    format!("{doing} · {}", widgets::counted(snapshot.repairs as usize, "repair"))
}

fn describe_cell(open: &Open, snapshot: &Snapshot, cell: UVec2) -> String {
    let content = match (snapshot.at(cell), &snapshot.rules) {
        (Some(Cell::Decided(variant)), Some(rules)) => format!(": {}", rules.variants()[usize::from(variant)]),
        (Some(Cell::Open { options, entropy }), _) => format!(": {options} variants left, entropy {entropy:.2} bits"),
        _ => String::new(),
    };
    let pinned = pin_at(&open.set.grid, cell)
        .map(|pin| tiles_at(pin, cell).iter().map(ToString::to_string).collect::<Vec<_>>().join(" or "));
    format!(
        "Column {}, row {}{content}{}",
        cell.x,
        cell.y,
        pinned.map(|tiles| format!(" · pinned to {tiles}")).unwrap_or_default()
    )
}
