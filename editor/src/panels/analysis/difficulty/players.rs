//! The simulated players: their measurements, the table of those, and their numbers.

use std::sync::Arc;
use std::task::Waker;

use chunkwright_core::limits::{PLAYER_SECONDS, PLAYERS};
use chunkwright_core::project::{PlayerId, Project};
use chunkwright_core::registry::Registry;
use egui::{Button, Color32, Grid, RichText, Ui};

use crate::analysis::Scope;
use crate::analysis::difficulty::{ASSUMPTIONS, Measured, Simulation, Simulator};
use crate::theme::{self, icons};
use crate::views::form::Form;
use crate::widgets::{self, Number, Unit};
use crate::workbench::Workbench;

const RUNS_A_SEED: u64 = 4;

/// A measurement for each player of one registry.
#[derive(Default)]
pub struct Players(Vec<(String, Simulator)>);

impl Players {
    pub fn follow(&mut self, waker: &Waker, registry: &Arc<Registry>, scope: Scope) {
        let mut known = std::mem::take(&mut self.0);
        for (name, skill) in registry.project().skills() {
            let mut simulator =
                known.extract_if(.., |(own, _)| own == name).next().map(|(_, it)| it).unwrap_or_default();
            let simulation = Simulation {
                counts_coins: true,
                ..Simulation::new(registry.clone(), skill, scope.distance, RUNS_A_SEED)
            };
            simulator.follow(waker, simulation, scope.first_seed..scope.first_seed + scope.seeds as u64);
            self.0.push((name.to_owned(), simulator));
        }
    }

    /// Those that have results, each with its colour.
    pub fn all(&self) -> impl Iterator<Item = (&str, Color32, &Arc<Measured>)> {
        let color = |name: &str, position: usize| {
            let built_in = [("novice", 1), ("casual", 0), ("expert", 2)].into_iter().find(|(own, _)| *own == name);
            theme::numbered_color(built_in.map_or(3 + position, |(_, number)| number))
        };
        self.0.iter().enumerate().filter_map(move |(position, (name, simulator))| {
            Some((name.as_str(), color(name, position), simulator.latest()?))
        })
    }

    pub fn of(&self, name: &str) -> Option<&Arc<Measured>> {
        self.all().find(|(own, ..)| *own == name).map(|(.., measured)| measured)
    }
}

/// A line for each player, which is also the plots' legend. A click chooses one.
pub fn table(ui: &mut Ui, workbench: &mut Workbench, players: &Players) {
    let chosen = workbench.player().map(|(name, _)| name);
    Grid::new("players").min_col_width(130.0).show(ui, |ui| {
        ["Player", "Median run", "Deaths per 100 m", "Coins a run", "Runs"]
            .into_iter()
            .for_each(|title| _ = ui.weak(title));
        ui.end_row();
        for (name, color, measured) in players.all() {
            let (survival, dot) = (&measured.survival, icons::ICON_SHOW_CHART.rich_text().size(16.0).color(color));
            let line = widgets::named(ui.add(Button::selectable(chosen.as_deref() == Some(name), (dot, name))), name);
            if line.on_hover_text(format!("Show where this player dies, and tune for it. {ASSUMPTIONS}")).clicked() {
                workbench.remembered.player = name.to_owned();
            }
            ui.label(match measured.median() {
                Some((metres, seconds)) => format!("{}, {seconds:.0} s", widgets::distance_text(metres)),
                None => format!("over {}", widgets::distance_text(survival.length)),
            });
            ui.label(widgets::percent_text(survival.deaths_per_100_m(0.0, survival.length).unwrap_or(0.0)));
            ui.label(format!("{:.0}", survival.coins as f64 / survival.runs.max(1) as f64));
            ui.label(
                RichText::new(format!("{}{}", survival.runs, if measured.is_complete { "" } else { " so far" })).weak(),
            );
            ui.end_row();
        }
    });
}

/// The chosen player's numbers. Editing a built-in one makes it the project's own.
pub fn rows(ui: &mut Ui, workbench: &mut Workbench) {
    let project = workbench.project();
    let chosen = project.skills().find(|(name, _)| *name == workbench.remembered.player);
    let Some((name, mut skill)) = chosen.or_else(|| project.skills().find(|(name, _)| *name == "casual")) else {
        return;
    };
    let (id, mut form) = (PlayerId::from(name), Form::default());
    let (is_own, is_built_in) =
        (project.players.contains(&id), Project::default().skills().any(|(own, _)| own == name));
    let mut wanted = name.to_owned();
    widgets::from_the_right(ui, |ui| {
        let tip = if is_built_in { "Go back to the built-in numbers" } else { "Delete this player" };
        if widgets::icon_action(ui, is_own, if is_built_in { icons::ICON_UNDO } else { icons::ICON_DELETE }, tip) {
            workbench.document.edit(format!("Remove the player {name}"), |project| project.players.remove(&id));
        }
        if widgets::icon_action(
            ui,
            project.players.len() < PLAYERS,
            icons::ICON_ADD,
            "Add a player of your own, like this one",
        ) {
            let new: PlayerId = project.players.free_name("player");
            wanted = new.to_string();
            workbench.document.edit("Add a player", |project| project.players.insert(new, skill));
        }
        let list = widgets::choice(ui, &mut wanted, project.skills().map(|(name, _)| name.to_owned()));
        widgets::named(list, "Chosen player")
            .on_hover_text("Whose deaths are listed here, in the registry and in levels");
    });
    if !is_built_in {
        let rename = |new: &str| {
            workbench.document.edit(format!("Rename {name}"), |project| project.players.rename(&id, new.into()))
        };
        wanted =
            widgets::name_field(ui, name, |new| project.skills().any(|(own, _)| own == new), rename).unwrap_or(wanted);
    }
    let seconds = |value| Number::new(value).unit(Unit::Seconds).range(0.0..=PLAYER_SECONDS).speed(0.001);
    form.number(ui, "Timing", "The standard deviation of each input's error", seconds(&mut skill.timing));
    form.number(
        ui,
        "Reaction",
        "From seeing an obstacle, or making a mistake, to acting on it",
        seconds(&mut skill.reaction),
    );
    form.number(
        ui,
        "Lapses",
        "The share of inputs that come 0.2 to 0.6 s late",
        Number::percent(&mut skill.lapses).speed(0.02),
    );
    widgets::hint(ui, ASSUMPTIONS);
    form.commit(&mut workbench.document, |project| project.players.insert(id, skill));
    if wanted != name {
        workbench.remembered.player = wanted;
    }
}
