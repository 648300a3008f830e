//! The fields of spawn points, and of those that the next click lays.

use chunkwright_core::check::Element;
use chunkwright_core::limits::SCALE;
use chunkwright_core::motion::Motion;
use chunkwright_core::project::{Jitter, Kind, Movement, PropId, SpawnPoint};
use egui::{Response, Ui};
use indexmap::IndexSet;

use crate::edit::chunks::Prefab;
use crate::edit::chunks::coins::{CoinRow, MOST_COINS, RowShape};
use crate::edit::props;
use crate::panels::chunks::OpenPrefab;
use crate::theme::{self, icons};
use crate::views::batch::Batch;
use crate::views::form::Form;
use crate::views::picker::{self, Picks, Share};
use crate::views::properties;
use crate::widgets::{self, Number, Unit, changed_if};
use crate::workbench::{Command, Workbench};

pub fn point(ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, alike: &[Element]) {
    let mut points = super::copies(&open.chunk.spawn_points, alike);
    widgets::section(ui, "Spawns", |ui| spawns(ui, workbench, open, &mut points));
    widgets::section(ui, "Place", |ui| place(ui, open, &mut points));
    let is_expected = points.items.iter().any(|point| point.kind == Kind::Scenery || !point.jitter.is_none());
    widgets::folding(ui, "Jitter", is_expected, |ui| jitter(ui, &mut points));
    if let [only] = &mut points.items[..] {
        properties::quiet_section(ui, &mut points.form, &mut only.properties, &open.project);
    }
    points.notes(ui, |point| &mut point.notes);
    if workbench.commands.is_enabled(Command::MakePattern) {
        workbench.commands.button(ui, Command::MakePattern);
    }
    super::store(workbench, open, points, alike, |chunk| &mut chunk.spawn_points);
}

fn spawns(ui: &mut Ui, workbench: &Workbench, open: &OpenPrefab, points: &mut Batch<SpawnPoint>) {
    let set_kind = |point: &mut SpawnPoint, kind| props::set_point_kind(&open.project, point, kind);
    points.derived(
        ui,
        ("Kind", "The kind of prop that appears here"),
        |point| point.kind,
        set_kind,
        |ui, kind| widgets::choice(ui, kind, Kind::ALL),
    );
    points
        .form
        .row(ui, "Draws among", "It draws among these by weight", |ui| prop_list(ui, workbench, &mut points.items));
    let tip = "Filled every time, outside the counts of the registry entry";
    points.some(
        ui,
        "Always",
        tip,
        |it| (it.kind != Kind::Scenery && it.variant.is_none()).then_some(&mut it.always),
        widgets::tick,
    );
    points.number(
        ui,
        "Chance",
        "How often the point is there at all",
        |point| &mut point.chance,
        |it| Number::percent(it),
    );
    let repeats =
        |point: &SpawnPoint| open.project.props_at(point).any(|(_, prop)| prop.motion.is_some_and(Movement::has_phase));
    let tip = "How far through its swing or blink it is as the runner passes. Without one, the seed draws it.";
    points.some(
        ui,
        "Phase",
        tip,
        |it| (it.phase.is_some() || repeats(it)).then_some(&mut it.phase),
        |ui, phase| {
            let tick = widgets::optional(ui, phase, || 0.0);
            phase.iter_mut().fold(tick, |tick, phase| tick | ui.add(Number::percent(phase)))
        },
    );
    if !open.chunk.pick_one.is_empty() {
        let mut options = vec![(None, "None".to_owned())];
        for (group, variants) in open.chunk.pick_one.iter() {
            options.extend(variants.keys().map(|it| (Some((group.clone(), it.clone())), format!("{group} / {it}"))));
        }
        let tip = "It is filled exactly when this variant is picked";
        points.row(
            ui,
            "Variant",
            tip,
            |point| &mut point.variant,
            |ui, variant| widgets::choice_of(ui, variant, &options),
        );
    }
}

fn place(ui: &mut Ui, open: &OpenPrefab, points: &mut Batch<SpawnPoint>) {
    let paths = &open.paths;
    let lanes = (0..paths.runner.lanes).map(|lane| (Some(lane), format!("Lane {lane}")));
    let lanes = Vec::from_iter([(None, "None".to_owned())].into_iter().chain(lanes));
    let set_lane = |point: &mut SpawnPoint, lane: Option<u32>| match lane {
        Some(lane) => paths.set_lane(point, lane),
        None => paths.set_on_path(point, true),
    };
    let words = ("Lane", "The lane, from 0 on the left, with which it moves when the lanes change");
    points.derived(ui, words, |point| point.lane, set_lane, |ui, lane| widgets::choice_of(ui, lane, &lanes));
    let tip = match &points.items[0] {
        SpawnPoint { lane: Some(_), .. } => "To the left of, above and along its lane's centre",
        SpawnPoint { on_path: true, .. } => "To the left of, above and along the path",
        _ => "To the left, up and ahead",
    };
    points.vector(ui, "Position", tip, Unit::Metres, |point| Some(&mut point.at));
    points.angles(ui, |point| Some([&mut point.yaw, &mut point.pitch, &mut point.roll]));
    points.number(ui, "Scale", "Scales the prop and its hit box", |point| &mut point.scale, factor);
    let words = ("Follows path", "Whether it bends with the path when an anchor moves");
    points.derived(
        ui,
        words,
        SpawnPoint::follows_path,
        |point, follows| paths.set_on_path(point, follows),
        widgets::tick,
    );
}

fn factor(value: &mut f64) -> Number<'_> {
    Number::new(value).unit(Unit::Times).range(0.01..=SCALE)
}

fn jitter(ui: &mut Ui, points: &mut Batch<SpawnPoint>) {
    let tip = "The most that it moves either way: across, up and along. The round handles in the view drag it.";
    points.numbers(
        ui,
        "Moves by ±",
        tip,
        |point| Some(point.jitter.at.as_mut().each_mut()),
        |it| Number::metres(it).at_least(0.0),
    );
    points.number(
        ui,
        "Turns by ±",
        "The most that it turns either way",
        |point| &mut point.jitter.yaw,
        |it| Number::degrees(it).range(0.0..=180.0),
    );
    points.span(
        ui,
        "Grows by",
        "The least and the most factor on its scale",
        |it| Some([&mut it.jitter.scale.0, &mut it.jitter.scale.1]),
        factor,
    );
    let tip = "Let it turn any way, grow and move a little, as plants and rocks do";
    if points.form.act("Add jitter", widgets::button(ui, icons::ICON_NATURE, "Like a tree", tip).clicked()) {
        for Jitter { at, yaw, scale, .. } in points.items.iter_mut().map(|point| &mut point.jitter) {
            (at.x, at.z, *yaw, *scale) = (at.x.max(0.5), at.z.max(1.0), 180.0, (0.8, 1.25));
        }
    }
}

fn prop_list(ui: &mut Ui, workbench: &Workbench, points: &mut [SpawnPoint]) -> Response {
    let (project, first) = (workbench.document.project(), points[0].clone());
    let kinds: IndexSet<Kind> = points.iter().map(|point| point.kind).collect();
    let any = if kinds.len() > 1 {
        "Any of its kind".to_owned()
    } else {
        format!("Any {}", first.kind.to_string().to_lowercase())
    };
    let button = match points.iter().all(|point| point.props == first.props) {
        true => picker::names_button(ui, first.props.iter().map(PropId::as_str), &any),
        false => picker::names_button(ui, [], "Mixed"),
    };
    let strays = first.props.iter().filter(|id| project.props.get(*id).is_none_or(|prop| !kinds.contains(&prop.kind)));
    let options = picker::props_of(project, |kind| kinds.contains(&kind)).chain(strays.cloned().map(Prefab::Prop));
    let share = |option: &Prefab| {
        let kind = project.props.get(option.name()).map(|prop| prop.kind).filter(|kind| kinds.contains(kind));
        let fitting = points.iter().filter(|point| kind.is_none_or(|kind| point.kind == kind));
        Share::of(fitting.map(|point| point.props.contains(&option.name().into())))
    };
    let mut is_cleared = false;
    let head = |ui: &mut Ui| is_cleared = picker::any_line(ui, &any, points.iter().all(|point| point.props.is_empty()));
    let picked = picker::menu(&button, workbench, Picks::Several, options, share, head);
    picked.iter().for_each(|picked| props::toggle(project, points, &picked.name().into()));
    points.iter_mut().filter(|_| is_cleared).for_each(|point| point.props.clear());
    changed_if(button, is_cleared || picked.is_some())
}

pub fn next_point(ui: &mut Ui, workbench: &Workbench, kind: Kind, prop: &mut Option<PropId>) {
    widgets::heading(ui, theme::kind_icon(kind), &format!("New {} points", kind.to_string().to_lowercase()));
    widgets::hint(ui, "Click the track to place one. Press Escape when done.");
    widgets::row(ui, "Prop", "What the new points spawn", |ui| picker::prop_or_any(ui, workbench, prop, kind));
}

pub fn coin_row(ui: &mut Ui, row: &mut CoinRow, open: &OpenPrefab) {
    widgets::heading(ui, theme::kind_icon(Kind::Collectible), "New row of coins");
    widgets::hint(ui, "Click where the first coin goes. Press Escape when done.");
    let mut form = Form::default();
    form.number(ui, "Coins", "How many", Number::new(&mut row.count).range(1..=MOST_COINS));
    form.metres(ui, "Height", "Above the runner's feet", &mut row.height, 0.0);
    if row.shape != RowShape::Arc {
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
