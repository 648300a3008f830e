//! Numbers with their units.

use std::ops::RangeInclusive;

use chunkwright_core::glam::DVec3;
use chunkwright_core::math::tidy;
use egui::emath::Numeric;
use egui::{DragValue, Key, Modifiers, Response, TextEdit, Ui, Widget, WidgetInfo, vec2};

use super::typing::{self, Spec, Takes};
use super::{changed_if, shared_width};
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
    /// A lone comma before three digits could be either mark, so that is asked about.
    fn parse(self, typed: &str) -> Result<f64, String> {
        let text: String = typed.to_lowercase().replace('−', "-").split_whitespace().collect();
        let (digits, scale) = match text.strip_suffix("km").filter(|_| self == Self::Metres) {
            Some(digits) => (digits, 1000.0),
            None => (text.strip_suffix(self.suffix().trim()).unwrap_or(&text), 1.0),
        };
        let is_group = |group: &str| group.len() == 3 && group.bytes().all(|digit| digit.is_ascii_digit());
        let whole = digits.split('.').next().unwrap_or_default().trim_start_matches(['-', '+']);
        let could_group = whole.split_once(',').is_some_and(|(first, rest)| {
            (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.split(',').all(is_group)
        });
        let [grouped, decimal] = ["", "."].map(|comma| digits.replace(',', comma));
        let number = match (grouped.parse::<f64>(), decimal.parse::<f64>()) {
            (Ok(_), Ok(_)) if could_group => return Err(format!("Is “{digits}” {grouped} or {decimal}?")),
            (grouped, decimal) => if could_group { grouped } else { decimal }.map(|number| number * scale),
        };
        number.ok().filter(|number| number.is_finite()).ok_or_else(|| format!("“{typed}” is not a number."))
    }
}

/// A number to drag or type. Its range limits edits; a value outside it is shown as it is.
pub struct Number<'a> {
    value: f64,
    set: Box<dyn FnMut(f64) + 'a>,
    range: RangeInclusive<f64>,
    is_integer: bool,
    unit: Unit,
    speed: Option<f64>,
    width: Option<f32>,
    decimals: Option<usize>,
    takes: Takes,
}

impl<'a> Number<'a> {
    pub fn new<N: Numeric>(value: &'a mut N) -> Self {
        let number = Self::with(value.to_f64(), |new| *value = N::from_f64(new));
        if N::INTEGRAL { Self { is_integer: true, ..number }.range(N::MIN..=N::MAX).speed(0.1) } else { number }
    }

    /// A number that is worked out from what is stored, which `set` changes.
    pub fn with(value: f64, set: impl FnMut(f64) + 'a) -> Self {
        let (range, (is_integer, unit, speed, width, decimals)) =
            (f64::NEG_INFINITY..=f64::INFINITY, Default::default());
        Self { value, set: Box::new(set), range, is_integer, unit, speed, width, decimals, takes: Takes::EachKey }
    }

    /// A share from 0 to 1, in percent.
    pub fn percent(share: &'a mut f64) -> Self {
        let number = Self::with(tidy(*share * 100.0), |percent| *share = tidy(percent / 100.0));
        number.unit(Unit::Percent).range(0.0..=100.0)
    }

    pub fn metres(value: &'a mut f64) -> Self {
        Self::new(value).unit(Unit::Metres)
    }

    pub fn unit(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    pub fn range<N: Numeric>(self, range: RangeInclusive<N>) -> Self {
        Self { range: range.start().to_f64()..=range.end().to_f64(), ..self }
    }

    pub fn at_least(self, least: f64) -> Self {
        Self { range: least..=*self.range.end(), ..self }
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

    /// For a setting of the view: takes what is typed only once it is confirmed, where each digit would cost something.
    pub fn on_enter(self) -> Self {
        Self { takes: Takes::OnLeaving, ..self }
    }

    /// Like [`Self::on_enter`], for a value of the project. It is also set in a [trial](typing::is_trial).
    pub fn drafted(self) -> Self {
        Self { takes: Takes::Draft, ..self }
    }

    fn allowed(&self, value: f64) -> f64 {
        let value = value.max(*self.range.start()).min(*self.range.end());
        if self.is_integer { value.round() } else { value }
    }

    /// Returns the new value, without storing it.
    fn show(&self, ui: &mut Ui) -> (Response, Option<f64>) {
        let size = vec2(self.width.unwrap_or(ui.available_width().min(MAX_WIDTH)), ROW_HEIGHT);
        let (speed, mut new) = (self.speed.unwrap_or(self.unit.speed()), None);
        let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 2.0);
        let mut response = ui.add_sized(size, |ui: &mut Ui| {
            let id = ui.next_auto_id();
            // In a dialog, Enter and Escape are for its buttons.
            if !ui.stack().contained_in(egui::UiKind::Modal) {
                typing::lead(ui, id);
            }
            if ui.is_enabled() {
                let layer = ui.layer_id();
                ui.memory_mut(|memory| memory.interested_in_focus(id, layer));
            }
            let response;
            (response, new) =
                if typing::is_open(ui, id) { self.typed(ui, id, speed) } else { self.dragged(ui, speed, size.x) };
            response
        });
        ui.spacing_mut().button_padding.x = padding;
        let new = new.map(|new| self.allowed(new)).filter(|new| *new != self.value);
        response.flags.set(egui::response::Flags::CHANGED, new.is_some());
        (response, new)
    }

    fn dragged(&self, ui: &mut Ui, speed: f64, width: f32) -> (Response, Option<f64>) {
        let (mut value, decimals) = (self.value, self.decimals.unwrap_or(if width < 64.0 { 2 } else { 3 }));
        let field = DragValue::new(&mut value).range(self.range.clone()).clamp_existing_to_range(false).speed(speed);
        let field = field.max_decimals_opt(self.is_integer.then_some(0)).suffix(self.unit.suffix()).clip_text(true);
        let response = ui.add(field.custom_formatter(move |value, _| short(value, decimals)));
        if response.clicked() {
            typing::focus(ui, response.id);
        }
        let new = (response.changed() && !value.is_nan()).then_some(value);
        (response, new)
    }

    fn typed(&self, ui: &mut Ui, id: egui::Id, speed: f64) -> (Response, Option<f64>) {
        if ui.memory(|memory| memory.has_focus(id) && !memory.had_focus_last_frame(id)) {
            typing::focus(ui, id);
        }
        let exact = |value: f64| short(value, if self.decimals == Some(0) { 0 } else { 6 });
        let spec = Spec { id, current: &exact(self.value), takes: self.takes, leads: false, is_multiline: false };
        let show = |ui: &mut Ui, text: &mut String, color| {
            let [up, down] = [Key::ArrowUp, Key::ArrowDown]
                .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as f64);
            let step = if self.is_integer || self.decimals == Some(0) { speed.ceil() } else { speed };
            let stepped = self.unit.parse(text).ok().filter(|_| up != down).map(|value| value + (up - down) * step);
            stepped.into_iter().for_each(|value| *text = exact(self.allowed(value)));
            let field = TextEdit::singleline(text).id(id).text_color_opt(color).align(egui::Align2::CENTER_CENTER);
            changed_if(ui.add(field.desired_width(0.0).min_size(ui.available_size())), stepped.is_some())
        };
        let (response, new) = typing::field(ui, spec, |text| self.unit.parse(text), show);
        response.widget_info(|| WidgetInfo::drag_value(ui.is_enabled(), self.value));
        (response, new)
    }
}

impl Widget for Number<'_> {
    fn ui(mut self, ui: &mut Ui) -> Response {
        let (response, new) = self.show(ui);
        new.map(&mut self.set);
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

/// The least and the most of something. Each end takes the other along where it passes it.
pub fn span<'a>(ui: &mut Ui, least: Number<'a>, most: Number<'a>) -> Response {
    let width = shared_width(ui, 2);
    // The first digit of "12" must not drag the other end down to 1.
    let [mut least, mut most] = [least.width(width).drafted(), most.width(width).drafted()];
    let [(first, low), (second, high)] = [least.show(ui), most.show(ui)];
    let lowered = high.filter(|high| *high < least.value).map(|high| least.allowed(high));
    let raised = low.filter(|low| *low > most.value).map(|low| most.allowed(low));
    low.or(lowered).map(&mut least.set);
    high.or(raised).map(&mut most.set);
    first | second
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_type_them() {
        for (text, metres) in [("1,5", 1.5), (" 12 m", 12.0), ("1.5 KM", 1500.0), ("1,000.5", 1000.5), ("0,125", 0.125)]
        {
            assert_eq!(Unit::Metres.parse(text), Ok(metres), "{text}");
        }
        for text in ["", "nan", "inf", "1e999", "ten", "1,2,3", "1.000,5"] {
            assert_eq!(Unit::Metres.parse(text), Err(format!("“{text}” is not a number.")));
        }
    }

    #[test]
    fn a_comma_that_could_be_either_mark_is_asked_about() {
        assert_eq!(Unit::Metres.parse("1,125 m"), Err("Is “1,125” 1125 or 1.125?".to_owned()));
        assert_eq!(
            ["1,125,000", "1234,125", "1,1250"].map(|text| Unit::None.parse(text).unwrap()),
            [1.125e6, 1234.125, 1.125]
        );
    }

    #[test]
    fn numbers_show_without_trailing_zeros_and_never_as_a_false_zero() {
        assert_eq!([100.0, 0.0, -0.0, 1.25, 0.0001].map(|value| short(value, 3)), ["100", "0", "0", "1.25", "1e-4"]);
    }
}
