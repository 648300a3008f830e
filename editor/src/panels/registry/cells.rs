//! The columns of the table of entries, and what each shows and edits.

use std::cmp::Ordering;

use chunkwright_core::limits;
use chunkwright_core::project::{Entry, EntryId, Project};
use egui::{Label, Response, RichText, Ui};

use super::{band, entry};
use crate::edit::registry::Field;
use crate::theme;
use crate::widgets::{self, Number};

/// The table has a column for no more bands than this.
pub const MOST_BANDS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    Name,
    Chunk,
    Difficulty,
    Danger,
    Safe,
    Obstacles,
    Number(Field),
    Share,
    Real,
}

pub struct Heading {
    pub column: Column,
    pub title: String,
    /// `None`: it stretches.
    pub width: Option<f32>,
    pub tip: &'static str,
}

pub struct Row<'a> {
    pub project: &'a Project,
    pub id: &'a EntryId,
    pub entry: &'a Entry,
    pub share: Option<f64>,
    pub real: Option<f64>,
    pub danger: Option<f64>,
}

pub fn headings(project: &Project, shows_bands: bool) -> Vec<Heading> {
    let heading =
        |column, title: &str, width, tip| Heading { column, title: title.to_owned(), width: Some(width), tip };
    let name = Heading { width: None, ..heading(Column::Name, "Entry", 0.0, "The entry's name") };
    let weight = heading(Column::Number(Field::Weight), "Weight", 54.0, entry::WEIGHT);
    let share = heading(
        Column::Share,
        "Share",
        92.0,
        "Its share of the draws at the playhead, by weight, difficulty, theme and sockets",
    );
    if shows_bands {
        let tip = "Its weight in this band. A faint one is the entry's own.";
        let bands = project.bands.iter().take(MOST_BANDS).enumerate();
        let bands = bands.map(|(position, it)| {
            heading(Column::Number(Field::BandWeight(position)), &crate::words::band_name(it), 92.0, tip)
        });
        return [name, weight].into_iter().chain(bands).chain([share]).collect();
    }
    vec![
        name,
        heading(Column::Chunk, "Chunk", 76.0, "The chunk that it places"),
        weight,
        heading(Column::Difficulty, "Difficulty", 70.0, entry::DIFFICULTY),
        heading(Column::Danger, "Kills", 48.0, super::danger::TIP),
        heading(Column::Safe, "Safe", 38.0, entry::SAFE),
        heading(Column::Obstacles, "Obstacles", 70.0, entry::OBSTACLES),
        heading(Column::Number(Field::Collectibles), "Collectibles", 74.0, entry::COLLECTIBLES),
        heading(Column::Number(Field::Enemies), "Enemies", 62.0, entry::ENEMIES),
        heading(Column::Number(Field::Cooldown), "Cooldown", 62.0, entry::COOLDOWN),
        share,
        heading(
            Column::Real,
            "Real",
            52.0,
            "How often it really comes in the band at the playhead, measured over many seeds",
        ),
    ]
}

/// What a cell's field has been set to.
pub enum Change {
    Number(Field, f64),
    /// The row's entry, with that column changed.
    Entry(Column, Box<Entry>),
}

impl Change {
    pub fn apply(&self, project: &mut Project, id: &EntryId) {
        match (self, project.registry.get_mut(id)) {
            (Self::Number(field, value), _) => field.set(project, id, *value),
            (Self::Entry(Column::Difficulty, edited), Some(entry)) => entry.difficulty = edited.difficulty,
            (Self::Entry(Column::Safe, edited), Some(entry)) => entry.safe = edited.safe,
            (Self::Entry(_, edited), Some(entry)) => {
                (entry.min_obstacles, entry.max_obstacles) = (edited.min_obstacles, edited.max_obstacles)
            }
            (_, None) => {}
        }
    }
}

impl Row<'_> {
    fn in_band(&self, band: usize) -> Option<f64> {
        self.project.bands.get(band)?.weights.get(self.id).copied()
    }

    fn number(&self, field: Field) -> f64 {
        match field {
            Field::Weight => self.entry.weight,
            Field::BandWeight(band) => self.in_band(band).unwrap_or(self.entry.weight),
            Field::Collectibles => self.entry.max_collectibles.into(),
            Field::Enemies => self.entry.max_enemies.into(),
            Field::Cooldown => self.entry.cooldown.into(),
        }
    }

    pub fn compare(&self, other: &Self, column: Column) -> Ordering {
        let numbers = |row @ Row { entry, share, real, .. }: &Row| match column {
            Column::Name | Column::Chunk => (0.0, 0.0),
            Column::Difficulty => (entry.difficulty.0, entry.difficulty.1),
            Column::Danger => (row.danger.unwrap_or(-1.0), 0.0),
            Column::Safe => (entry.safe.into(), 0.0),
            Column::Obstacles => (entry.max_obstacles.into(), entry.min_obstacles.into()),
            Column::Number(field) => (row.number(field), 0.0),
            Column::Share => (share.unwrap_or(0.0), 0.0),
            Column::Real => (real.unwrap_or(0.0), 0.0),
        };
        let alphabet =
            |a: &str, b: &str| a.chars().flat_map(char::to_lowercase).cmp(b.chars().flat_map(char::to_lowercase));
        match (column, numbers(self), numbers(other)) {
            (Column::Name, ..) => alphabet(self.id.as_str(), other.id.as_str()),
            (Column::Chunk, ..) => alphabet(self.entry.chunk.as_str(), other.entry.chunk.as_str()),
            (_, a, b) => a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)),
        }
    }

    /// Returns the field, if the cell is one, with what it now holds. `band` is the one at the playhead.
    pub fn cell(&self, ui: &mut Ui, column: Column, band: Option<usize>) -> Option<(Response, Change)> {
        let color = theme::entry_color(ui, self.id);
        let edit = |ui: &mut Ui, field: fn(&mut Ui, &mut Entry) -> Response| {
            let mut edited = Box::new(self.entry.clone());
            Some((field(ui, &mut edited), Change::Entry(column, edited)))
        };
        ui.spacing_mut().item_spacing.x = theme::GAP_SMALL;
        match column {
            Column::Name => {
                ui.add_space(theme::GAP_SMALL);
                widgets::swatch(ui, color);
                ui.add(Label::new(self.id.as_str()).truncate());
            }
            Column::Chunk => drop(ui.add(Label::new(RichText::new(self.entry.chunk.as_str()).weak()).truncate())),
            Column::Difficulty => return edit(ui, |ui, entry| entry::difficulty_range(ui, &mut entry.difficulty)),
            Column::Safe => return edit(ui, |ui, entry| widgets::tick(ui, &mut entry.safe)),
            Column::Obstacles => return edit(ui, entry::obstacle_range),
            Column::Number(field) => {
                let mut value = self.number(field);
                return Some((self.number_field(ui, field, &mut value, band), Change::Number(field, value)));
            }
            Column::Share => match self.share {
                Some(share) => drop(widgets::share_bar(ui, share, color, ui.available_width())),
                None => drop(ui.weak("not known")),
            },
            Column::Danger => drop(ui.weak(self.danger.map_or("…".to_owned(), widgets::percent_text))),
            Column::Real => drop(ui.weak(self.real.map_or("…".to_owned(), widgets::percent_text))),
        }
        None
    }

    fn number_field(&self, ui: &mut Ui, field: Field, value: &mut f64, band: Option<usize>) -> Response {
        match field {
            Field::Weight => {
                let field = ui.add(Number::new(value).range(0.0..=limits::WEIGHT));
                let Some(weight) = band.and_then(|band| self.in_band(band)) else { return field };
                ui.painter().circle_filled(
                    field.rect.right_top() + egui::vec2(-5.0, 5.0),
                    2.5,
                    theme::palette(ui).accent,
                );
                field.on_hover_text(format!("The band at the playhead replaces this with {weight}."))
            }
            Field::BandWeight(band) => {
                let field = band::weight_field(ui, value, self.in_band(band).is_some(), ui.available_width());
                if self.entry.difficulty.allows(self.project.bands[band].difficulty) {
                    return field;
                }
                ui.painter().hline(
                    field.rect.x_range().shrink(theme::GAP),
                    field.rect.center().y,
                    (1.0, theme::palette(ui).weak),
                );
                field.on_hover_text("The band's difficulty is outside its range, so it is not drawn there.")
            }
            _ => {
                let mut count = *value as u32;
                let field = ui.add_enabled(field != Field::Enemies || !self.entry.safe, Number::new(&mut count));
                *value = count.into();
                field
            }
        }
    }
}
