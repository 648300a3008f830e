//! The fields of a prop, or of several.

use chunkwright_core::project::{Kind, Prop, PropId};
use egui::Ui;

use super::motion;
use crate::edit::chunks::create;
use crate::edit::{references, weights};
use crate::panels::chunks::OpenPrefab;
use crate::theme::icons;
use crate::views::batch::Batch;
use crate::views::properties;
use crate::views::weights::scale_row;
use crate::widgets::{self, Number, Unit};
use crate::workbench::Workbench;

/// The first of them is the open one.
pub fn props(ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, ids: &[PropId]) {
    let mut props = Batch::new(ids.iter().filter_map(|id| open.project.props.get(id)).map(|prop| Prop::clone(prop)));
    props.row(
        ui,
        "Kind",
        "Its role in the game",
        |prop| &mut prop.kind,
        |ui, kind| widgets::choice(ui, kind, Kind::ALL),
    );
    let tip = "Only the points, swaps and drops that name it spawn it. Without this, so does each point of its kind that names none.";
    props.tick(ui, "Only by name", tip, |prop| &mut prop.named_only);
    let tip = "Its share of the draws at a point that several props could fill";
    props.number(ui, "Weight", tip, |prop| &mut prop.weight, |it| Number::new(it).at_least(0.0));
    if let Some(factor) = (ids.len() > 1).then(|| scale_row(ui, workbench, "Multiplies the weight of each")).flatten() {
        props.form.act("Scale weights", true);
        props.items.iter_mut().for_each(|prop| weights::scale(&mut prop.weight, factor));
    }
    let tip = "The lowest and the highest at which it appears";
    props.span(
        ui,
        "Difficulty",
        tip,
        |it| Some([&mut it.difficulty.0, &mut it.difficulty.1]),
        |end| Number::new(end).range(0.0..=10.0),
    );
    widgets::section(ui, "Hit box", |ui| hit_box(ui, open, &mut props));
    widgets::section(ui, "Top and motion", |ui| motion::top_and_motion(ui, &mut props));
    if let [only] = &mut props.items[..] {
        properties::section(ui, &mut props.form, &mut only.properties, &open.project);
    }
    props.notes(ui, |prop| &mut prop.notes);
    props.form.commit(&mut workbench.document, |project| {
        for (id, mut prop) in ids.iter().zip(props.items) {
            let Some(before) = project.props.get(id) else { continue };
            let kind = std::mem::replace(&mut prop.kind, before.kind);
            project.props.insert(id.clone(), prop.into());
            references::set_kind(project, id, kind);
        }
    });
}

fn hit_box(ui: &mut Ui, open: &OpenPrefab, props: &mut Batch<Prop>) {
    let tip = "Across, up and along the path. Its faces can be dragged in the view.";
    props.vector(ui, "Size", tip, Unit::Metres, |prop| Some(&mut prop.size));
    props.number(
        ui,
        "Lift",
        "How far its bottom is above the spawn point",
        |prop| &mut prop.lift,
        |it| Number::metres(it),
    );
    let tip = "Centre the parts, and wrap the hit box around them";
    if let [only] = &mut props.items[..]
        && let Some(bounds) = open.figure.bounds.filter(|_| !only.parts.is_empty())
        && props
            .form
            .act("Fit the hit box", widgets::button(ui, icons::ICON_FIT_SCREEN, "Fit to the parts", tip).clicked())
    {
        create::fit_hit_box(only, bounds);
    }
}
