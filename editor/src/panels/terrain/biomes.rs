//! The table of biomes, and the one that is being edited.

use chunkwright_core::limits::{SCATTER_SPACING, TERRAIN_LIST, TERRAIN_TILE};
use chunkwright_core::project::{Biome, Kind, Project, Scatter};
use egui::{Button, Response, RichText, Ui};

use super::covering::CoveringRows;
use super::sample::MapSample;
use crate::edit::terrain::{set_biomes, split_biome};
use crate::theme::{self, ROW_HEIGHT, icons};
use crate::views::form::Form;
use crate::widgets::{self, Number, Unit};
use crate::workbench::Workbench;

pub fn ui(
    ui: &mut Ui,
    workbench: &mut Workbench,
    selected: &mut usize,
    covering: &mut CoveringRows,
    sample: Option<&MapSample>,
) {
    let project = workbench.project();
    let (mut biomes, mut form) = (project.terrain.biomes.clone(), Form::default());
    *selected = (*selected).min(biomes.len().saturating_sub(1));
    widgets::section(ui, "Biomes", |ui| {
        list(ui, &biomes, selected, sample);
        ui.horizontal(|ui| buttons(ui, &mut form, &mut biomes, selected));
    });
    if let Some(biome) = biomes.get_mut(*selected) {
        ui.push_id(*selected, |ui| {
            rows(ui, &mut form, biome, |name| project.terrain.biomes.iter().any(|other| other.name == name));
            covering.ui(ui, workbench, &mut form, "Biome texture", &mut biome.covering);
            widgets::section(ui, "Scattered props", |ui| scatter(ui, &mut form, &project, &mut biome.scatter));
        });
    }
    form.commit(&mut workbench.document, |project| set_biomes(&mut project.terrain, biomes));
}

fn list(ui: &mut Ui, biomes: &[Biome], selected: &mut usize, sample: Option<&MapSample>) {
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 0.0);
    widgets::visible_rows(ui, biomes.len(), |ui, index| {
        let biome = &biomes[index];
        // Outlined, or snow would vanish on the light theme.
        let swatch = widgets::swatch(ui, theme::opaque(biome.color)).rect;
        ui.painter().rect_stroke(swatch, 3, (1.0, theme::palette(ui).line), egui::StrokeKind::Outside);
        let share = sample.map(|sample| widgets::percent_text(sample.share_of(index))).unwrap_or_default();
        let line = Button::selectable(*selected == index, biome.name.as_str()).right_text(RichText::new(share).weak());
        let line = widgets::named(ui.add_sized([ui.available_width(), ROW_HEIGHT], line.truncate()), &biome.name);
        if line.on_hover_text("Its share of the map. A place gets the first biome of this list that fits.").clicked() {
            *selected = index;
        }
    });
    ui.add_space(gap);
}

fn buttons(ui: &mut Ui, form: &mut Form, biomes: &mut Vec<Biome>, selected: &mut usize) {
    ui.spacing_mut().item_spacing.x = theme::GAP_SMALL;
    let (count, at) = (biomes.len(), *selected);
    let mut action = |step, is_enabled, icon, tip| form.act(step, widgets::icon_action(ui, is_enabled, icon, tip));
    let tip = "Add a biome: it takes the dry half of the selected one";
    if action("Add a biome", (1..TERRAIN_LIST).contains(&count), icons::ICON_ADD, tip) {
        split_biome(biomes, at);
    }
    if action("Remove a biome", count > 1, icons::ICON_DELETE, "Remove this biome: its ground goes to the nearest ones")
    {
        biomes.remove(at);
    }
    let moves = [
        (at.wrapping_sub(1), icons::ICON_ARROW_UPWARD, "Move up, to come first where biomes overlap"),
        (at + 1, icons::ICON_ARROW_DOWNWARD, "Move down"),
    ];
    for (to, icon, tip) in moves {
        if action("Move a biome", to < count, icon, tip) {
            biomes.swap(at, to);
            *selected = to;
        }
    }
    if action("Reset the biomes", true, icons::ICON_RESTART_ALT, "Go back to the seven standard biomes") {
        *biomes = Biome::standard();
    }
}

fn span<'a>(ui: &mut Ui, (from, to): &'a mut (f64, f64), number: impl Fn(&'a mut f64) -> Number<'a>) -> Response {
    widgets::span(ui, number(from), number(to))
}

fn rows(ui: &mut Ui, form: &mut Form, biome: &mut Biome, is_taken: impl Fn(&str) -> bool) {
    let Biome { name, color, height, moisture, tile, .. } = biome;
    form.row(ui, "Biome name", "Paint, tile maps and the command line use it", |ui| {
        let (field, typed) = widgets::drafted(ui, name, "Name", Some(&is_taken));
        widgets::changed_if(field, typed.map(|typed| *name = typed).is_some())
    });
    form.color(ui, "Colour", "On the ground and on maps", color);
    form.row(ui, "Height", "From and to, as shares of the amplitude", |ui| span(ui, height, Number::percent));
    form.row(ui, "Moisture", "From and to: 0 % is dry and 100 % wet", |ui| span(ui, moisture, Number::percent));
    form.number(ui, "Tile", "Its number in a tile map", Number::new(tile).range(0..=TERRAIN_TILE));
}

fn scatter(ui: &mut Ui, form: &mut Form, Project { props, .. }: &Project, rules: &mut Vec<Scatter>) {
    widgets::removable(ui, rules, |ui, _, rule| {
        let mut is_removed = false;
        form.row(ui, "Prop", "What stands here. Props are made in the Chunks workspace.", |ui| {
            let list = widgets::beside(ui, 1, |ui| widgets::choice(ui, &mut rule.prop, props.keys().cloned()));
            is_removed = widgets::icon_button(ui, icons::ICON_DELETE, "Stop scattering this prop").clicked();
            list
        });
        let density = Number::new(&mut rule.density).unit(Unit::PerHectare).range(0.0..=1e5).speed(0.5);
        form.number(ui, "Density", "How many stand on a hectare: 100 m by 100 m", density);
        form.row(ui, "Slope", "The gentlest and the steepest ground that it stands on", |ui| {
            span(ui, &mut rule.slope, |end| Number::degrees(end).range(0.0..=90.0))
        });
        form.row(ui, "Size", "The smallest and the largest", |ui| {
            span(ui, &mut rule.scale, |end| Number::new(end).unit(Unit::Times).range(0.01..=100.0))
        });
        form.number(
            ui,
            "Spacing",
            "The least distance to any other scattered prop. At 0 they may overlap.",
            Number::metres(&mut rule.spacing).range(0.0..=SCATTER_SPACING),
        );
        ui.separator();
        form.act("Stop scattering a prop", is_removed)
    });
    let Some((prop, _)) = props.iter().find(|(_, prop)| prop.kind == Kind::Scenery).or(props.at(0)) else {
        return widgets::hint(ui, "Make a prop in the Chunks workspace, such as a tree, and scatter it here.");
    };
    let add = widgets::button(ui, icons::ICON_ADD, "Scatter a prop", "Strew a prop over this biome");
    if form.act("Scatter a prop", add.clicked()) {
        rules.push(Scatter::new(prop.clone()));
    }
}
