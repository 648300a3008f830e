//! The themes: their order, and each one's look and swaps.

use chunkwright_core::limits::{DISTANCE, THEMES};
use chunkwright_core::project::{Kind, Project, PropId, Theme, ThemeId, ThemeTurn};
use egui::Ui;

use crate::edit::chunks::Prefab;
use crate::edit::references::{self, Named};
use crate::edit::themes;
use crate::theme::{self, icons};
use crate::views::form::Form;
use crate::views::picker::{self, Picks, Share};
use crate::views::run_settings;
use crate::widgets::{self, Number, changed_if};
use crate::workbench::{Command, Workbench};

/// `chosen` is the position of the theme whose own rows are shown.
pub fn inspector(ui: &mut Ui, workbench: &mut Workbench, chosen: &mut usize) {
    let project = workbench.project();
    *chosen = (*chosen).min(project.themes.len().saturating_sub(1));
    let Some((id, theme)) = project.themes.at(*chosen) else {
        let hint = "Themes take turns along the run. Each has its own entries, props and look.";
        widgets::empty_state(ui, Command::AddTheme.icon(), "No themes", hint);
        return drop(ui.vertical_centered(|ui| workbench.commands.button(ui, Command::AddTheme)));
    };
    ui.horizontal_wrapped(|ui| {
        for (position, id) in project.themes.keys().enumerate() {
            let mark = icons::ICON_CIRCLE.rich_text().size(12.0).color(theme::theme_color(position));
            let tab = ui.add(egui::Button::selectable(position == *chosen, (mark, id.as_str())));
            if widgets::named(tab, &format!("Theme {id}")).on_hover_text("Edit this theme").clicked() {
                *chosen = position;
            }
        }
        workbench.commands.button(ui, Command::AddTheme);
    });
    let (mut edited, mut turns, mut form) = (theme.clone(), project.pacing.themes.clone(), Form::default());
    ui.push_id(*chosen, |ui| {
        super::entry::title_line(ui, workbench, &[Command::Delete], |ui, workbench| {
            let rename = |name: &str| {
                workbench
                    .document
                    .edit(format!("Rename {id}"), |it| references::rename(it, &Named::Theme(id.clone()), name))
            };
            widgets::name_field(ui, id.as_str(), |name| project.themes.contains(name), rename)
        });
        let count = project.registry.values().filter(|entry| themes::is_in(entry, id)).count();
        let all = project.registry.len();
        widgets::hint(
            ui,
            format!("It draws {count} of {all} entries. Select entries in the table to switch their themes."),
        );
        widgets::section(ui, "Swaps", |ui| swaps(ui, workbench, &mut form, &mut edited));
        widgets::section(ui, "Look", |ui| look(ui, &mut form, &project, &mut edited));
    });
    widgets::section(ui, "Order of the themes", |ui| order(ui, &mut form, &project, id, &mut turns));
    form.notes(ui, &mut edited.notes);
    form.commit(&mut workbench.document, |project| {
        project.themes.insert(id.clone(), edited);
        project.pacing.themes = turns;
    });
}

fn look(ui: &mut Ui, form: &mut Form, project: &Project, theme: &mut Theme) {
    let tip = "Its own sky, sun, ground and fog, into which the look before it blends";
    form.row(ui, "Own look", tip, |ui| widgets::optional(ui, &mut theme.look, || project.look.clone()));
    if let Some(look) = &mut theme.look {
        run_settings::look_rows(ui, form, look);
        let distance = Number::metres(&mut look.view_distance).range(1.0..=DISTANCE).speed(0.5);
        form.number(ui, "View distance", "The fog hides everything beyond this", distance);
    }
}

/// A line for each prop that stands in for others.
fn swaps(ui: &mut Ui, workbench: &Workbench, form: &mut Form, theme: &mut Theme) {
    let project = workbench.document.project();
    if theme.swaps.is_empty() {
        widgets::hint(ui, "Spawn one prop in the place of others, such as trees for houses.");
    }
    for (position, (target, sources)) in themes::swaps_by_target(theme).into_iter().enumerate() {
        let kind = project.props.get(&target).map(|prop| prop.kind);
        let is_like = |own: Kind| kind.is_none_or(|kind| own == kind || own.is_hazard() && kind.is_hazard());
        ui.push_id(position, |ui| {
            form.row(ui, "Spawn", "The prop that appears in this theme", |ui| {
                let mut new = target.clone();
                let field = widgets::beside(ui, 1, |ui| picker::prop(ui, workbench, &mut new, is_like));
                theme.swaps.values_mut().filter(|own| **own == target).for_each(|own| own.clone_from(&new));
                let is_removed = widgets::icon_button(ui, icons::ICON_CLOSE, "Remove this swap").clicked();
                theme.swaps.retain(|_, own| !(is_removed && *own == target));
                changed_if(field, is_removed)
            });
            form.row(ui, "In place of", "The props that give way to it", |ui| {
                let others = sources.iter().filter(|id| **id != target);
                let button = picker::names_button(ui, others.map(PropId::as_str), "Choose…");
                let has = |it: &Prefab| sources.contains(&it.name().into());
                let options = picker::props_of(project, is_like).filter(|it| it.name() != target.as_str());
                let picked = picker::menu(
                    &button,
                    workbench,
                    Picks::Several,
                    options,
                    |it| Share::of([has(it)].into_iter()),
                    |_| {},
                );
                picked.iter().for_each(|it| themes::set_swap(theme, it.name().into(), &target, !has(it)));
                changed_if(button, picked.is_some())
            });
        });
        ui.separator();
    }
    let add = widgets::button(ui, icons::ICON_ADD, "Add a swap", "Choose the prop that appears in this theme");
    let target = picker::prop_menu(&add, workbench, None, |_| true, |_| {}).filter(|id| !theme.swaps.contains(id));
    form.act("Add a swap", target.map(|id| theme.swaps.insert(id.clone(), id)).is_some());
}

fn order(ui: &mut Ui, form: &mut Form, project: &Project, shown: &ThemeId, turns: &mut Vec<ThemeTurn>) {
    let mut raised = None;
    widgets::removable(ui, turns, |ui, position, turn| {
        let line = |ui: &mut Ui| {
            widgets::swatch(
                ui,
                project.themes.position(&turn.theme).map_or(theme::palette(ui).error, theme::theme_color),
            );
            let list =
                widgets::beside(ui, 2, |ui| widgets::choice(ui, &mut turn.theme, project.themes.keys().cloned()));
            form.act(
                "Edit a turn",
                widgets::named(list, &format!("Turn {}", position + 1)).on_hover_text("The theme").changed(),
            );
            if form
                .act("Move a turn", widgets::icon_action(ui, position > 0, icons::ICON_ARROW_UPWARD, "Move it earlier"))
            {
                raised = Some(position);
            }
            form.act("Remove a turn", widgets::icon_action(ui, true, icons::ICON_CLOSE, "Remove this turn"))
        };
        let is_removed = ui.horizontal(line).inner;
        form.row(ui, "Lasts", "The least and the most. It ends with the chunk that reaches the length drawn.", |ui| {
            let [least, most] =
                [&mut turn.length.0, &mut turn.length.1].map(|it| Number::metres(it).range(0.0..=DISTANCE).speed(2.0));
            widgets::span(ui, least, most)
        });
        form.row(ui, "Transition", "The entry that is placed as its first chunk, except at the start of a run", |ui| {
            let entries = project.registry.keys().map(|id| (Some(id.clone()), id.as_str()));
            widgets::choice_of(ui, &mut turn.transition, &Vec::from_iter([(None, "None")].into_iter().chain(entries)))
        });
        ui.separator();
        is_removed
    });
    raised.into_iter().for_each(|position| turns.swap(position - 1, position));
    let add = |ui: &mut Ui| {
        widgets::button(
            ui,
            icons::ICON_ADD,
            "Add a turn",
            "Let this theme come once more. After the last turn comes the first.",
        )
    };
    if form.act("Add a turn", ui.add_enabled(turns.len() < THEMES, add).clicked()) {
        turns.push(themes::next_turn(turns, shown.clone()));
    }
}
