//! The rows of an inspector, for several things at once.

use chunkwright_core::project::Tag;
use egui::emath::Numeric;
use egui::{Response, Ui};
use glam::DVec3;
use indexmap::IndexSet;

use super::form::Form;
use crate::theme;
use crate::widgets::{self, Number, Unit};

/// A [`Form`] over copies of several things. A value in which they differ shows as mixed, and a change goes to
/// that value alone, in each of them that has it.
pub struct Batch<T> {
    /// At least one.
    pub items: Vec<T>,
    pub form: Form,
}

/// A control for the value that `field` finds in some of the items.
fn control<T, V: Clone + PartialEq>(
    ui: &mut Ui,
    items: &mut [T],
    field: impl Fn(&mut T) -> Option<&mut V>,
    show: impl FnOnce(&mut Ui, &mut V) -> Response,
) -> Response {
    let values: Vec<&mut V> = items.iter_mut().filter_map(field).collect();
    let Some(mut value) = values.first().map(|first| V::clone(first)) else { return ui.label("") };
    let response = widgets::mixed(ui, values.iter().any(|other| **other != value), |ui| show(ui, &mut value));
    values.into_iter().filter(|_| response.changed()).for_each(|own| own.clone_from(&value));
    response
}

impl<T> Batch<T> {
    pub fn new(items: impl IntoIterator<Item = T>) -> Self {
        Self { items: items.into_iter().collect(), form: Form::default() }
    }

    /// A row for those that have the value. It is left out where none has.
    pub fn some<V: Clone + PartialEq>(
        &mut self,
        ui: &mut Ui,
        label: &str,
        tip: &str,
        field: impl Fn(&mut T) -> Option<&mut V>,
        show: impl FnOnce(&mut Ui, &mut V) -> Response,
    ) {
        if self.items.iter_mut().any(|item| field(item).is_some()) {
            self.form.row(ui, label, tip, |ui| control(ui, &mut self.items, field, show));
        }
    }

    pub fn row<V: Clone + PartialEq>(
        &mut self,
        ui: &mut Ui,
        label: &str,
        tip: &str,
        field: impl Fn(&mut T) -> &mut V,
        show: impl FnOnce(&mut Ui, &mut V) -> Response,
    ) {
        self.some(ui, label, tip, |item| Some(field(item)), show);
    }

    /// A row for a value that is worked out, or whose change has consequences.
    pub fn derived<V: Clone + PartialEq>(
        &mut self,
        ui: &mut Ui,
        (label, tip): (&str, &str),
        get: impl Fn(&T) -> V,
        set: impl Fn(&mut T, V),
        show: impl FnOnce(&mut Ui, &mut V) -> Response,
    ) {
        let before: Vec<V> = self.items.iter().map(get).collect();
        let mut values = before.clone();
        self.form.row(ui, label, tip, |ui| control(ui, &mut values, |value| Some(value), show));
        let changes = self.items.iter_mut().zip(values).zip(before).filter(|((_, value), before)| value != before);
        changes.for_each(|((item, value), _)| set(item, value));
    }

    pub fn number<N: Numeric>(
        &mut self,
        ui: &mut Ui,
        label: &str,
        tip: &str,
        field: impl Fn(&mut T) -> &mut N,
        number: impl Fn(&mut N) -> Number<'_>,
    ) {
        self.row(ui, label, tip, field, |ui, value| ui.add(number(value)));
    }

    pub fn tick(&mut self, ui: &mut Ui, label: &str, tip: &str, field: impl Fn(&mut T) -> &mut bool) {
        self.row(ui, label, tip, field, widgets::tick);
    }

    /// Numbers side by side, each of which is mixed or changed on its own.
    pub fn numbers<const N: usize>(
        &mut self,
        ui: &mut Ui,
        label: &str,
        tip: &str,
        fields: impl Fn(&mut T) -> Option<[&mut f64; N]>,
        number: impl Fn(&mut f64) -> Number<'_>,
    ) {
        if self.items.iter_mut().any(|item| fields(item).is_some()) {
            self.form.row(ui, label, tip, |ui| side_by_side(ui, &mut self.items, fields, number, |_, _| {}));
        }
    }

    /// The least and the most of something. Each end takes the other along where it passes it.
    pub fn span<N: Numeric>(
        &mut self,
        ui: &mut Ui,
        label: &str,
        tip: &str,
        ends: impl Fn(&mut T) -> Option<[&mut N; 2]>,
        number: impl Fn(&mut N) -> Number<'_>,
    ) {
        let take_along = |item: &mut T, changed: usize| {
            if let Some(ends) = ends(item).filter(|[least, most]| **least > **most) {
                *ends[1 - changed] = *ends[changed];
            }
        };
        let is_used = self.items.iter_mut().any(|item| ends(item).is_some());
        self.form.row(ui, label, tip, |ui| match is_used {
            true => side_by_side(ui, &mut self.items, &ends, |end| number(end).drafted(), take_along),
            false => ui.weak("None"),
        });
    }

    pub fn vector(
        &mut self,
        ui: &mut Ui,
        label: &str,
        tip: &str,
        unit: Unit,
        field: impl Fn(&mut T) -> Option<&mut DVec3>,
    ) {
        if self.items.iter_mut().any(|item| field(item).is_some()) {
            self.form.row(ui, label, tip, |ui| {
                widgets::axes(ui, |ui, axis, width| {
                    control(
                        ui,
                        &mut self.items,
                        |item| Some(&mut field(item)?[axis]),
                        |ui, value| ui.add(Number::new(value).unit(unit).width(width)),
                    )
                })
            });
        }
    }

    pub fn angles(&mut self, ui: &mut Ui, angles: impl Fn(&mut T) -> Option<[&mut f64; 3]>) {
        let tip = "Positive turns left, climbs, and lifts the left side";
        self.numbers(ui, "Yaw, pitch, roll", tip, angles, |angle| Number::new(angle).unit(Unit::Degrees));
    }

    /// It shows the tags that any has. One that is added or removed is so for all.
    pub fn tags<'a>(
        &mut self,
        ui: &mut Ui,
        label: &str,
        tip: &str,
        field: impl Fn(&mut T) -> &mut Vec<Tag>,
        known: impl IntoIterator<Item = &'a Tag>,
    ) {
        let before: IndexSet<Tag> = self.items.iter_mut().flat_map(|item| field(item).clone()).collect();
        let mut tags = Vec::from_iter(before.iter().cloned());
        self.form.row(ui, label, tip, |ui| widgets::tags(ui, &mut tags, known));
        for own in self.items.iter_mut().map(field) {
            own.retain(|tag| tags.contains(tag));
            own.extend(tags.iter().filter(|tag| !before.contains(*tag)).cloned());
        }
    }

    /// Remarks are written for one thing at a time.
    pub fn notes(&mut self, ui: &mut Ui, field: impl Fn(&mut T) -> &mut String) {
        if let [only] = &mut self.items[..] {
            widgets::section_folded(ui, "Notes", |ui| self.form.notes(ui, field(only)));
        }
    }
}

fn side_by_side<T, V: Numeric, const N: usize>(
    ui: &mut Ui,
    items: &mut [T],
    fields: impl Fn(&mut T) -> Option<[&mut V; N]>,
    number: impl Fn(&mut V) -> Number<'_>,
    after: impl Fn(&mut T, usize),
) -> Response {
    ui.spacing_mut().item_spacing.x = theme::GAP_SMALL;
    let width = widgets::shared_width(ui, N);
    let shown = (0..N).map(|position| {
        let response = control(
            ui,
            items,
            |item| fields(item)?.into_iter().nth(position),
            |ui, value| ui.add(number(value).width(width)),
        );
        items.iter_mut().filter(|_| response.changed()).for_each(|item| after(item, position));
        response
    });
    shown.reduce(|all, next| all | next).expect("there is a number")
}
