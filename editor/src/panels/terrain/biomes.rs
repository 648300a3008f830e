//! The table of biomes, and the one that is being edited.

use chunkwright_core::limits::{TERRAIN_LIST, TERRAIN_TILE};
use chunkwright_core::project::{Biome, Kind, Project, Scatter};
use egui::{Button, RichText, Ui};

use super::form::{self, Form};
use super::survey::Survey;
use crate::theme::{self, ROW_HEIGHT, icons};
use crate::widgets::{self, Number, Unit};
use crate::workbench::Workbench;

pub fn ui(ui: &mut Ui, workbench: &mut Workbench, selected: &mut usize, survey: Option<&Survey>) {
    let mut form = Form::new(&workbench.document);
    *selected = (*selected).min(form.project.terrain.biomes.len().saturating_sub(1));
    widgets::section(ui, "Biomes", |ui| {
        list(ui, &form.project.terrain.biomes, selected, survey);
        ui.horizontal(|ui| buttons(ui, &mut form, selected));
    });
    if *selected < form.project.terrain.biomes.len() {
        ui.push_id(*selected, |ui| {
            biome(ui, &mut form, *selected);
            widgets::section(ui, "Scattered props", |ui| scatter(ui, &mut form, *selected));
        });
    }
    form.commit(&mut workbench.document);
}

fn list(ui: &mut Ui, biomes: &[Biome], selected: &mut usize, survey: Option<&Survey>) {
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 0.0);
    widgets::visible_rows(ui, biomes.len(), |ui, index| {
        let biome = &biomes[index];
        // Outlined, or snow would vanish on the light theme.
        let swatch = widgets::swatch(ui, theme::opaque(biome.color)).rect;
        ui.painter().rect_stroke(swatch, 3, (1.0, theme::palette(ui).line), egui::StrokeKind::Outside);
        let share = survey.map(|survey| widgets::percent_text(survey.share_of(index))).unwrap_or_default();
        let line = Button::selectable(*selected == index, biome.name.as_str()).right_text(RichText::new(share).weak());
        let line = widgets::named(ui.add_sized([ui.available_width(), ROW_HEIGHT], line.truncate()), &biome.name);
        if line.on_hover_text("Its share of the map. A place gets the first biome of this list that fits.").clicked() {
            *selected = index;
        }
    });
    ui.add_space(gap);
}

fn buttons(ui: &mut Ui, form: &mut Form, selected: &mut usize) {
    ui.spacing_mut().item_spacing.x = theme::GAP_SMALL;
    let (count, at) = (form.project.terrain.biomes.len(), *selected);
    let tip = "Add a biome: it takes the dry half of the selected one";
    if form::action(ui, (1..TERRAIN_LIST).contains(&count), icons::ICON_ADD, tip) {
        form.act("Add a biome", |project| split(&mut project.terrain.biomes, at));
    }
    if form::action(ui, count > 1, icons::ICON_DELETE, "Remove this biome: its ground goes to the nearest ones") {
        form.act("Remove a biome", |project| _ = project.terrain.biomes.remove(at));
    }
    let moves = [
        (at.checked_sub(1), icons::ICON_ARROW_UPWARD, "Move up, to come first where biomes overlap"),
        (Some(at + 1).filter(|&next| next < count), icons::ICON_ARROW_DOWNWARD, "Move down"),
    ];
    for (to, icon, tip) in moves {
        if let (true, Some(to)) = (form::action(ui, to.is_some(), icon, tip), to) {
            form.act("Move a biome", |project| project.terrain.biomes.swap(at, to));
            *selected = to;
        }
    }
    if form::action(ui, true, icons::ICON_RESTART_ALT, "Go back to the seven standard biomes") {
        form.act("Reset the biomes", |project| project.terrain.biomes = Biome::standard());
    }
}

/// Puts a paler biome before that one, on the drier half of its ground.
fn split(biomes: &mut Vec<Biome>, at: usize) {
    let wet = &biomes[at];
    let is_free = |name: &String| biomes.iter().all(|biome| biome.name != *name);
    let name = (2..).map(|number| format!("{} {number}", wet.name)).find(is_free).unwrap_or_default();
    let tile = (0..).find(|&tile| biomes.iter().all(|biome| biome.tile != tile)).unwrap_or_default();
    let color = theme::opaque(wet.color).lerp_to_gamma(egui::Color32::from_rgb(0xe6, 0xc8, 0x7a), 0.5);
    let mut dry = Biome::new(name, theme::scene_color(color), tile);
    (dry.height, dry.moisture) = (wet.height, (wet.moisture.0, wet.moisture.0.midpoint(wet.moisture.1)));
    biomes.insert(at, dry);
}

fn biome(ui: &mut Ui, form: &mut Form, at: usize) {
    form.row(ui, "Biome name", "Tile maps and the command line use it", |ui, it| {
        widgets::text(ui, &mut it.terrain.biomes[at].name)
    });
    form.row(ui, "Colour", "On the ground and on maps", |ui, it| widgets::color(ui, &mut it.terrain.biomes[at].color));
    form.row(ui, "Height", "From and to, as shares of the amplitude", |ui, it| {
        form::span(ui, &mut it.terrain.biomes[at].height, Unit::Percent, 0.0..=1.0)
    });
    form.row(ui, "Moisture", "From and to: 0 % is dry and 100 % wet", |ui, it| {
        form::span(ui, &mut it.terrain.biomes[at].moisture, Unit::Percent, 0.0..=1.0)
    });
    form.row(ui, "Tile", "Its number in a tile map", |ui, it| {
        ui.add(Number::new(&mut it.terrain.biomes[at].tile).range(0..=TERRAIN_TILE))
    });
}

fn scatter(ui: &mut Ui, form: &mut Form, at: usize) {
    let mut removed = None;
    for index in 0..form.project.terrain.biomes[at].scatter.len() {
        let rule = |project: &'_ mut Project, control: &mut dyn FnMut(&mut Scatter) -> egui::Response| {
            control(&mut project.terrain.biomes[at].scatter[index])
        };
        ui.push_id(index, |ui| {
            form.row(ui, "Prop", "What stands here. Props are made in the Chunks workspace.", |ui, it| {
                let remove = |ui: &mut Ui| {
                    if widgets::icon_button(ui, icons::ICON_DELETE, "Stop scattering this prop").clicked() {
                        removed = Some(index);
                    }
                };
                form::beside(ui, remove, |ui| {
                    widgets::choice(ui, &mut it.terrain.biomes[at].scatter[index].prop, it.props.keys().cloned())
                })
            });
            form.row(ui, "Density", "How many stand on a hectare: 100 m by 100 m", |ui, it| {
                rule(it, &mut |rule| {
                    ui.add(Number::new(&mut rule.density).unit(Unit::PerHectare).range(0.0..=1e5).speed(0.5))
                })
            });
            form.row(ui, "Slope", "The gentlest and the steepest ground that it stands on", |ui, it| {
                rule(it, &mut |rule| form::span(ui, &mut rule.slope, Unit::Degrees, 0.0..=90.0))
            });
            form.row(ui, "Size", "The smallest and the largest", |ui, it| {
                rule(it, &mut |rule| form::span(ui, &mut rule.scale, Unit::Times, 0.01..=100.0))
            });
            ui.separator();
        });
    }
    if let Some(index) = removed {
        form.act("Stop scattering a prop", |project| _ = project.terrain.biomes[at].scatter.remove(index));
    }
    let props = &form.project.props;
    let first = props.iter().find(|(_, prop)| prop.kind == Kind::Scenery).or(props.at(0)).map(|(id, _)| id.clone());
    let Some(prop) = first else {
        return widgets::hint(ui, "Make a prop in the Chunks workspace, such as a tree, and scatter it here.");
    };
    if widgets::button(ui, icons::ICON_ADD, "Scatter a prop", "Strew a prop over this biome").clicked() {
        form.act("Scatter a prop", |project| project.terrain.biomes[at].scatter.push(Scatter::new(prop)));
    }
}
