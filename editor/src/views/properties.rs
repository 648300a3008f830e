//! The designer's own typed values on a chunk, a prop, a spawn point, an entry or a level.

use std::collections::BTreeMap;

use chunkwright_core::project::{Color, Project, Properties, Value};
use egui::{Align, Layout, Response, Ui, vec2};

use crate::theme::{self, Icon, ROW_HEIGHT, icons};
use crate::views::form::Form;
use crate::widgets::{self, Number};

/// The most names that the menu offers from the rest of the project.
const MOST_KNOWN: usize = 12;
/// A field holds its number as a float, which counts exactly this far.
const LARGEST_INTEGER: i64 = 1 << 53;

type Row = (String, Value);

pub fn section(ui: &mut Ui, form: &mut Form, properties: &mut Properties, project: &Project) {
    widgets::section(ui, "Properties", |ui| rows(ui, form, properties, project));
}

/// Folded while it is empty.
pub fn quiet_section(ui: &mut Ui, form: &mut Form, properties: &mut Properties, project: &Project) {
    widgets::folding(ui, "Properties", !properties.is_empty(), |ui| rows(ui, form, properties, project));
}

fn rows(ui: &mut Ui, form: &mut Form, properties: &mut Properties, project: &Project) {
    if properties.is_empty() {
        widgets::hint(ui, "Values of your own that the game reads, such as a score, a damage or a sound.");
    }
    let mut rows: Vec<Row> = properties.iter().map(|(name, value)| (name.to_owned(), value.clone())).collect();
    let mut is_changed = false;
    widgets::removable(ui, &mut rows, |ui, _, row| {
        widgets::from_the_right(ui, |ui| {
            let remove = widgets::icon_button(ui, icons::ICON_CLOSE, &format!("Remove the property {}", row.0));
            let fields = |ui: &mut Ui| name_and_value(ui, row, properties);
            is_changed |= ui.with_layout(Layout::left_to_right(Align::Center), fields).inner || remove.clicked();
            remove.clicked()
        })
    });
    is_changed |= new_row(ui, properties, project).map(|row| rows.push(row)).is_some();
    if form.act("Edit properties", is_changed) {
        *properties = rows.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
    }
}

fn name_and_value(ui: &mut Ui, (name, value): &mut Row, all: &Properties) -> bool {
    ui.spacing_mut().item_spacing.x = theme::GAP_SMALL;
    let (icon, type_name) = look(value);
    ui.label(icon.rich_text().size(16.0).weak()).on_hover_text(type_name);
    let is_taken = |typed: &str| all.get(typed).is_some();
    let size = vec2(ui.available_width() * 0.4, ROW_HEIGHT);
    let (field, renamed) = ui.allocate_ui(size, |ui| widgets::drafted(ui, name, "Name", Some(&is_taken))).inner;
    widgets::named(field, &format!("Name of {name}")).on_hover_text("The name by which the game asks for it");
    let control = widgets::named(control(ui, value), &format!("Value of {name}"));
    control.on_hover_text(type_name).changed() | renamed.map(|renamed| *name = renamed).is_some()
}

fn control(ui: &mut Ui, value: &mut Value) -> Response {
    match value {
        Value::Bool(value) => widgets::tick(ui, value),
        Value::Integer(value) => ui.add(Number::new(value).whole().range(-LARGEST_INTEGER..=LARGEST_INTEGER)),
        Value::Number(value) => ui.add(Number::new(value)),
        Value::Text(value) => widgets::text(ui, value),
        Value::Color(value) => widgets::color(ui, value),
        other => ui.weak(format!("{other:?}")),
    }
}

fn look(value: &Value) -> (Icon, &'static str) {
    match value {
        Value::Bool(_) => (icons::ICON_TOGGLE_ON, "Yes or no"),
        Value::Integer(_) => (icons::ICON_TAG, "Whole number"),
        Value::Number(_) => (icons::ICON_DECIMAL_INCREASE, "Number"),
        Value::Color(_) => (icons::ICON_PALETTE, "Colour"),
        _ => (icons::ICON_TEXT_FIELDS, "Text"),
    }
}

/// A menu of the types, and of the properties that other items have, so that a name keeps one type.
fn new_row(ui: &mut Ui, own: &Properties, project: &Project) -> Option<Row> {
    let button = widgets::button(ui, icons::ICON_ADD, "Add a property", "Choose its type, or a name that is in use");
    let menu = |ui: &mut Ui| {
        let mut chosen = None;
        let text = Value::Text(String::new());
        for value in [Value::Integer(0), Value::Number(0.0), Value::Bool(false), text, Value::Color(Color::WHITE)] {
            let (icon, type_name) = look(&value);
            if widgets::menu_item(ui, icon, type_name, "").on_hover_text("A new property of this type").clicked() {
                let mut names = (1..).map(|number| format!("property-{number}"));
                chosen = names.find(|name| own.get(name).is_none()).map(|name| (name, value));
            }
        }
        let of_props = project.props.values().map(|prop| &prop.properties);
        let of_chunks = project
            .chunks
            .values()
            .flat_map(|chunk| chunk.spawn_points.iter().map(|point| &point.properties).chain([&chunk.properties]));
        let of_entries = project.registry.values().map(|entry| &entry.properties);
        let of_levels = project.levels.values().map(|level| &level.properties);
        let others = of_props.chain(of_chunks).chain(of_entries).chain(of_levels).flat_map(Properties::iter);
        let known: BTreeMap<&str, &Value> = others.filter(|(name, _)| own.get(name).is_none()).collect();
        if !known.is_empty() {
            ui.separator();
        }
        for (name, value) in known.into_iter().take(MOST_KNOWN) {
            if widgets::menu_item(ui, look(value).0, name, "").on_hover_text("As another item has it").clicked() {
                chosen = Some((name.to_owned(), value.clone()));
            }
        }
        chosen
    };
    egui::Popup::menu(&button).show(menu)?.inner
}
