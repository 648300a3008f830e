//! The fields of spawn points, and of those that the next click lays.

use chunkwright_core::check::Element;
use chunkwright_core::motion::Motion;
use chunkwright_core::project::{Kind, Movement, PropId, SpawnPoint};
use egui::{Popup, PopupCloseBehavior, Response, ScrollArea, Ui};

use crate::edit::chunks::coins::{CoinRow, MOST_COINS, Pattern};
use crate::edit::chunks::spread;
use crate::panels::chunks::OpenPrefab;
use crate::theme::{self, ROW_HEIGHT};
use crate::views::form::Form;
use crate::widgets::{self, Number, Unit, changed_if};
use crate::workbench::Workbench;

fn props_of(open: &OpenPrefab, kind: Kind) -> impl Iterator<Item = &PropId> {
    open.project.props.iter().filter(move |(_, prop)| prop.kind == kind).map(|(id, _)| id)
}

pub fn point(ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, before: &SpawnPoint, alike: &[Element]) {
    let (mut point, mut form) = (before.clone(), Form::default());
    widgets::section(ui, "Spawns", |ui| {
        form.row(ui, "Kind", "The kind of prop that appears here", |ui| {
            widgets::choice(ui, &mut point.kind, Kind::ALL)
        });
        form.row(ui, "Draws among", "It draws among these by weight", |ui| {
            prop_list(ui, open, point.kind, &mut point.props)
        });
        if point.kind != Kind::Scenery && point.variant.is_none() {
            form.tick(ui, "Always", "Filled every time, outside the counts of the registry entry", &mut point.always);
        }
        form.row(ui, "Chance", "How often the point is there at all", |ui| ui.add(Number::percent(&mut point.chance)));
        let repeats =
            |id: &PropId| open.project.props.get(id).and_then(|it| it.motion).is_some_and(Movement::has_phase);
        let may_spawn = |id: &&PropId| before.props.is_empty() || before.props.contains(id);
        if point.phase.is_some() || props_of(open, point.kind).filter(may_spawn).any(repeats) {
            let tip = "How far through its swing or blink it is as the runner passes. Without one, the seed draws it.";
            form.row(ui, "Phase", tip, |ui| {
                let tick = widgets::optional(ui, &mut point.phase, || 0.0);
                point.phase.iter_mut().fold(tick, |tick, phase| tick | ui.add(Number::percent(phase)))
            });
        }
        if !open.chunk.pick_one.is_empty() {
            form.row(ui, "Variant", "It is filled exactly when this variant is picked", |ui| {
                variant(ui, open, &mut point)
            });
        }
    });
    widgets::section(ui, "Place", |ui| {
        let tip = if point.on_path { "To the left of, above and along the path" } else { "To the left, up and ahead" };
        form.vector(ui, "Position", tip, &mut point.at);
        form.angles(ui, [&mut point.yaw, &mut point.pitch, &mut point.roll]);
        form.tick(ui, "Follows path", "Whether it bends with the path when an anchor moves", &mut point.on_path);
    });
    widgets::section_folded(ui, "Notes", |ui| form.notes(ui, &mut point.notes));
    open.commit(workbench, form, |chunk| spread::point(chunk, alike, before, &point, &open.project, &open.paths));
}

fn prop_list(ui: &mut Ui, open: &OpenPrefab, kind: Kind, chosen: &mut Vec<PropId>) -> Response {
    let before = chosen.clone();
    let any = format!("Any {}", kind.to_string().to_lowercase());
    let label =
        if chosen.is_empty() { any.clone() } else { chosen.iter().map(PropId::as_str).collect::<Vec<_>>().join(", ") };
    let button = ui.add_sized(egui::vec2(ui.available_width(), ROW_HEIGHT), egui::Button::new(label).truncate());
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        if widgets::tipped_beside(ui.radio(chosen.is_empty(), any), "Draw among all props of this kind").clicked() {
            chosen.clear();
        }
        let strays = before.iter().filter(|id| open.project.props.get(*id).is_none_or(|prop| prop.kind != kind));
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for id in props_of(open, kind).chain(strays) {
                let mut is_chosen = chosen.contains(id);
                if widgets::tipped_beside(ui.checkbox(&mut is_chosen, id.as_str()), "It may appear here").changed() {
                    chosen.retain(|other| other != id);
                    chosen.extend(is_chosen.then(|| id.clone()));
                }
            }
        });
    });
    changed_if(button, *chosen != before)
}

fn variant(ui: &mut Ui, open: &OpenPrefab, point: &mut SpawnPoint) -> Response {
    let mut options = vec![(None, "None".to_owned())];
    for (group, variants) in open.chunk.pick_one.iter() {
        options.extend(variants.keys().map(|it| (Some((group.clone(), it.clone())), format!("{group} / {it}"))));
    }
    widgets::choice_of(ui, &mut point.variant, &options)
}

pub fn next_point(ui: &mut Ui, kind: Kind, prop: &mut Option<PropId>, open: &OpenPrefab) {
    widgets::heading(ui, theme::kind_icon(kind), &format!("New {} points", kind.to_string().to_lowercase()));
    widgets::hint(ui, "Click the track to place one. Press Escape when done.");
    widgets::row(ui, "Prop", "What the new points spawn", |ui| {
        let props = props_of(open, kind).map(|id| (Some(id.clone()), id.as_str()));
        widgets::choice_of(ui, prop, &Vec::from_iter([(None, "Any of its kind")].into_iter().chain(props)))
    });
}

pub fn coin_row(ui: &mut Ui, row: &mut CoinRow, open: &OpenPrefab) {
    widgets::heading(ui, theme::kind_icon(Kind::Collectible), "New row of coins");
    widgets::hint(ui, "Click where the first coin goes. Press Escape when done.");
    let mut form = Form::default();
    form.number(ui, "Coins", "How many", Number::new(&mut row.count).range(1..=MOST_COINS));
    form.metres(ui, "Height", "Above the runner's feet", &mut row.height, 0.0);
    if row.pattern != Pattern::Arc {
        return form.metres(ui, "Spacing", "From coin to coin", &mut row.spacing, 0.1);
    }
    let runner = &open.project.runner;
    let (least, most) = Motion::new(runner).map_or((0.0, 0.0), |motion| motion.speed_range());
    if most > least {
        form.row(ui, "At speed", "The arc is the jump of a runner this fast", |ui| {
            let speed = Number::with(least + row.pace * (most - least), |it| row.pace = (it - least) / (most - least));
            ui.add(speed.unit(Unit::MetresPerSecond).range(least..=most))
        });
    }
    widgets::hint(ui, format!("The jump is {:.1} m long and {} m high.", row.length(runner), runner.jump_height));
}
