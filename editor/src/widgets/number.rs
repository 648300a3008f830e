//! Numbers with their units.

use std::ops::RangeInclusive;

use chunkwright_core::glam::DVec3;
use egui::emath::Numeric;
use egui::{DragValue, Response, Ui, Widget, vec2};

use super::shared_width;
use crate::theme::{self, ROW_HEIGHT};

/// The width of a number that stands in a toolbar or a wide row.
const MAX_WIDTH: f32 = 260.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Unit {
    /// A count, a weight or a difficulty.
    #[default]
    None,
    Metres,
    Degrees,
    Seconds,
    MetresPerSecond,
    MetresPerSecondSquared,
    Percent,
    /// A scale factor.
    Times,
    Chunks,
    /// A frequency in space.
    PerMetre,
    PerHectare,
}

impl Unit {
    pub fn suffix(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Metres => " m",
            Self::Degrees => "°",
            Self::Seconds => " s",
            Self::MetresPerSecond => " m/s",
            Self::MetresPerSecondSquared => " m/s²",
            Self::Percent => " %",
            Self::Times => "×",
            Self::Chunks => " chunks",
            Self::PerMetre => "/m",
            Self::PerHectare => "/ha",
        }
    }

    fn speed(self) -> f64 {
        match self {
            Self::Degrees | Self::Percent => 0.5,
            Self::Seconds | Self::Times | Self::MetresPerSecondSquared => 0.01,
            _ => 0.05,
        }
    }

    /// Reads a finite number as people type it: with its unit, a decimal comma, or in kilometres.
    fn parse(self, text: &str) -> Option<f64> {
        let text: String = text.to_lowercase().replace('−', "-").split_whitespace().collect();
        let (digits, scale) = match text.strip_suffix("km").filter(|_| self == Self::Metres) {
            Some(digits) => (digits, 1000.0),
            None => (text.strip_suffix(self.suffix().trim()).unwrap_or(&text), 1.0),
        };
        let groups_thousands = |(whole, rest): (&str, &str)| {
            !whole.trim_start_matches(['-', '0']).is_empty()
                && rest.split([',', '.']).next().is_some_and(|group| group.len() == 3)
        };
        let comma = if digits.split_once(',').is_some_and(groups_thousands) { "" } else { "." };
        digits.replace(',', comma).parse::<f64>().ok().map(|number| number * scale).filter(|number| number.is_finite())
    }
}

/// A number to drag or type. Its range limits edits; a value outside it is shown as it is.
pub struct Number<'a> {
    field: DragValue<'a>,
    unit: Unit,
    speed: Option<f64>,
    width: Option<f32>,
    decimals: Option<usize>,
    is_nan: bool,
}

impl<'a> Number<'a> {
    pub fn new<N: Numeric>(value: &'a mut N) -> Self {
        let is_nan = value.to_f64().is_nan();
        Self {
            is_nan,
            decimals: None,
            field: DragValue::new(value),
            unit: Unit::None,
            speed: N::INTEGRAL.then_some(0.1),
            width: None,
        }
    }

    pub fn unit(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    pub fn range<N: Numeric>(self, range: RangeInclusive<N>) -> Self {
        Self { field: self.field.range(range), ..self }
    }

    pub fn at_least(self, least: f64) -> Self {
        self.range(least..=f64::INFINITY)
    }

    /// The change for each point that the pointer moves.
    pub fn speed(self, speed: f64) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Without a width it fills the rest of its line.
    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// Shows up to that many decimals.
    pub fn decimals(self, decimals: usize) -> Self {
        Self { decimals: Some(decimals), ..self }
    }

    /// Shows no decimals.
    pub fn whole(self) -> Self {
        Self { decimals: Some(0), ..self }
    }

    /// Takes a typed number only on Enter, where each digit on the way would cost something.
    pub fn on_enter(self) -> Self {
        Self { field: self.field.update_while_editing(false), ..self }
    }
}

impl Widget for Number<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let unit = self.unit;
        let size = vec2(self.width.unwrap_or(ui.available_width().min(MAX_WIDTH)), ROW_HEIGHT);
        let decimals = self.decimals.unwrap_or(if size.x < 64.0 { 2 } else { 3 });
        let field = self
            .field
            .clamp_existing_to_range(false)
            .speed(self.speed.unwrap_or(unit.speed()))
            .suffix(unit.suffix())
            .clip_text(true)
            .custom_formatter(move |value, _| short(value, decimals))
            .custom_parser(move |text| unit.parse(text));
        let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 2.0);
        let mut response = ui.add_sized(size, field);
        // What is not a number differs from itself, which would count as an edit.
        if self.is_nan && !(response.has_focus() || response.lost_focus()) {
            response.flags.remove(egui::response::Flags::CHANGED);
        }
        ui.spacing_mut().button_padding.x = padding;
        response
    }
}

/// At most that many decimals, and no trailing zeros.
fn short(value: f64, decimals: usize) -> String {
    if decimals == 0 {
        return format!("{:.0}", value.round() + 0.0);
    }
    if value != 0.0 && !(0.1_f64.powi(decimals as i32) / 2.0..1e10).contains(&value.abs()) {
        return format!("{value:.0e}");
    }
    format!("{:.decimals$}", value + 0.0).trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A number as a field shows it.
pub fn number_text(value: f64) -> String {
    short(value, 2)
}

/// A distance along a run, in metres or, from 10 km on, in kilometres.
pub fn distance_text(metres: f64) -> String {
    if metres.abs() < 10_000.0 {
        format!("{:.0} m", metres.round() + 0.0)
    } else {
        format!("{} km", short(metres / 1000.0, 2))
    }
}

/// A share from 0 to 1. Only none at all reads as 0 %.
pub fn percent_text(share: f64) -> String {
    if share > 0.0 && share < 0.0005 {
        "< 0.1 %".to_owned()
    } else {
        format!("{} %", short((share * 1000.0).round() / 10.0, 1))
    }
}

/// A count with its noun, which takes an "s" unless there is one.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// X, Y and Z side by side, each marked with the colour of its axis.
pub fn vector(ui: &mut Ui, value: &mut DVec3, unit: Unit) -> Response {
    ui.spacing_mut().item_spacing.x = theme::GAP_SMALL;
    let width = shared_width(ui, 3);
    let [x, y, z] = [0, 1, 2].map(|axis| {
        let response = ui.add(Number::new(&mut value[axis]).unit(unit).width(width));
        let edge = response.rect.shrink2(vec2(0.0, 3.0)).with_max_x(response.rect.left() + 2.0);
        ui.painter().rect_filled(edge, 1, theme::AXES[axis]);
        response.on_hover_text(["X: to the left", "Y: up", "Z: forward"][axis])
    });
    x | y | z
}

/// Two numbers side by side.
pub fn pair(ui: &mut Ui, first: Number, second: Number) -> Response {
    let width = shared_width(ui, 2);
    ui.add(first.width(width)) | ui.add(second.width(width))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_type_them() {
        for (text, metres) in [("1,5", 1.5), (" 12 m", 12.0), ("1.5 KM", 1500.0), ("1,000", 1000.0), ("0,125", 0.125)] {
            assert_eq!(Unit::Metres.parse(text), Some(metres), "{text}");
        }
        for text in ["", "nan", "inf", "1e999", "ten"] {
            assert_eq!(Unit::Metres.parse(text), None, "{text}");
        }
    }

    #[test]
    fn numbers_show_without_trailing_zeros_and_never_as_a_false_zero() {
        assert_eq!([100.0, 0.0, -0.0, 1.25, 0.0001].map(|value| short(value, 3)), ["100", "0", "0", "1.25", "1e-4"]);
    }
}
