//! The toolbar, the strip of things to add, and the context menus.

use chunkwright_core::project::Shape;
use egui::{Popup, PopupCloseBehavior, Rect, ScrollArea, Ui, UiBuilder};

use super::{Chunks, OpenPrefab};
use crate::edit::chunks::create::Stamp;
use crate::edit::chunks::groups;
use crate::theme::{self, GAP, icons};
use crate::widgets::{self, Number, Unit};
use crate::workbench::{Command, Commands, Workbench};

/// What a click places, in groups.
pub const STAMPS: [&[Command]; 4] = [
    &[Command::AddBox, Command::AddRamp, Command::AddCylinder, Command::AddSphere],
    &[Command::AddObstacle, Command::AddCollectible, Command::AddEnemy, Command::AddScenery],
    &[Command::AddCoinLine, Command::AddCoinZigzag, Command::AddCoinArc],
    &[Command::AddGap, Command::AddVolume],
];

/// Shows the commands that can be given, with a line between groups.
fn grouped(
    ui: &mut Ui,
    commands: &mut Commands,
    groups: &[&[Command]],
    show: fn(&mut Commands, &mut Ui, Command) -> egui::Response,
) {
    let enabled = |group: &&[Command]| group.iter().copied().filter(|command| commands.is_enabled(*command)).collect();
    let groups: Vec<Vec<Command>> = groups.iter().map(enabled).filter(|group: &Vec<_>| !group.is_empty()).collect();
    for (index, group) in groups.into_iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.into_iter().for_each(|command| drop(show(commands, ui, command)));
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn submenu(ui: &mut Ui, icon: theme::Icon, label: &str, items: impl FnOnce(&mut Ui)) {
    widgets::named(ui.menu_button((icon.rich_text().size(16.0).weak(), label), items).response, label);
}

pub fn selection_menu(ui: &mut Ui, commands: &mut Commands) {
    let groups: [&[Command]; 3] = [
        &[Command::Cut, Command::Copy, Command::Paste, Command::Duplicate, Command::Delete],
        &[
            Command::Group,
            Command::Unpack,
            Command::PickOne,
            Command::MakePattern,
            Command::RepeatAlongPath,
            Command::DropToSurface,
        ],
        &[Command::Frame, Command::Hide, Command::Lock, Command::ShowAll, Command::UnlockAll],
    ];
    grouped(ui, commands, &groups, Commands::menu_item);
}

/// The icons that float at the left edge of the viewport.
pub fn stamp_strip(ui: &mut Ui, viewport: Rect, commands: &mut Commands) {
    let room = viewport.shrink(GAP);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(room.with_max_x(room.left() + 32.0)));
    ui.set_clip_rect(viewport);
    theme::overlay_frame(&ui).show(&mut ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let hidden = egui::scroll_area::ScrollBarVisibility::AlwaysHidden;
        ScrollArea::vertical()
            .scroll_bar_visibility(hidden)
            .show(ui, |ui| grouped(ui, commands, &STAMPS, Commands::icon_button));
    });
}

impl Chunks {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab) {
        widgets::toolbar(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let add =
                widgets::button(ui, icons::ICON_ADD, "Add", "Add a shape, a spawn point, an exit or another chunk");
            Popup::menu(&add).show(|ui| self.add_menu(ui, workbench, open));
            ui.add_space(GAP);
            let commands = &mut workbench.commands;
            let tools: [&[Command]; 2] = [
                &[Command::MoveTool, Command::RotateTool, Command::ScaleTool, Command::ResizeTool, Command::LocalAxes],
                &[
                    Command::SnapToGrid,
                    Command::SnapToLanes,
                    Command::SnapAngles,
                    Command::SnapToSurface,
                    Command::SnapToAnchors,
                ],
            ];
            grouped(ui, commands, &tools, Commands::icon_button);
            self.steps_button(ui);
            widgets::toolbar_end(ui, |ui| {
                let camera = widgets::icon_button(ui, icons::ICON_VIDEOCAM, "Camera");
                let views = [Command::AngledView, Command::TopView, Command::SideView, Command::FrontView];
                Popup::menu(&camera).show(|ui| {
                    grouped(ui, commands, &[&views, &[Command::FlyCamera, Command::Frame]], Commands::menu_item)
                });
                let shown: [&[Command]; 3] = [
                    &[Command::SeeThrough],
                    &[
                        Command::ShowFootprint,
                        Command::ShowGhosts,
                        Command::ShowProps,
                        Command::ShowLanes,
                        Command::ShowMoves,
                    ],
                    &[Command::Reroll, Command::PaintGrid],
                ];
                grouped(ui, commands, &shown, Commands::icon_button);
            });
        });
    }

    fn steps_button(&mut self, ui: &mut Ui) {
        let snapping = &mut self.view.settings.snapping;
        let label = format!("{} m · {}°", snapping.metres, snapping.degrees);
        let button = ui.add(egui::Button::new(label).frame_when_inactive(false));
        let button = widgets::named(button, "Snap steps")
            .on_hover_text(crate::input::hint(ui.ctx(), "The steps of snapping. Hold Ctrl in a drag to suspend it."));
        Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            ui.set_width(250.0);
            let metres = (&mut snapping.metres, "Grid step", Unit::Metres, [0.1, 0.25, 0.5, 1.0, 5.0]);
            let degrees = (&mut snapping.degrees, "Angle step", Unit::Degrees, [5.0, 15.0, 30.0, 45.0, 90.0]);
            for (step, label, unit, usual) in [metres, degrees] {
                widgets::row(ui, label, "From one resting place to the next", |ui| {
                    ui.add(Number::new(step).unit(unit).range(0.01..=180.0))
                });
                ui.horizontal(|ui| {
                    for value in usual {
                        ui.selectable_value(step, value, format!("{value}{}", unit.suffix()))
                            .on_hover_text("Use this step");
                    }
                });
            }
        });
    }

    fn add_menu(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab) {
        let as_action = |commands: &mut Commands, ui: &mut Ui, command: Command| {
            commands.menu_item_with(ui, command, command.icon())
        };
        let groups = [&STAMPS[..], &[&[Command::CoinsOnRoute, Command::AddSweep, Command::AddExit]]].concat();
        grouped(ui, &mut workbench.commands, &groups, as_action);
        submenu(ui, Command::Group.icon(), "Place a chunk", |ui| {
            let placeable = groups::placeable(&open.project, &open.prefab);
            if placeable.is_empty() {
                ui.weak("There is no other chunk yet.");
            }
            ScrollArea::vertical().max_height(360.0).show_rows(ui, theme::ROW_HEIGHT, placeable.len(), |ui, rows| {
                for id in &placeable[rows] {
                    if widgets::tipped_beside(ui.button(id.as_str()), "Then click where it should stand").clicked() {
                        self.view.stamp = Some(Stamp::Part(Shape::Chunk { id: id.clone() }));
                    }
                }
            });
        });
    }
}
