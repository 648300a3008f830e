//! Numbers to drag or type.

use std::ops::RangeInclusive;

use chunkwright_core::glam::DVec3;
use chunkwright_core::math::tidy;
use egui::emath::Numeric;
use egui::{DragValue, Key, Modifiers, Response, Slider, SliderClamping, TextEdit, Ui, Widget, WidgetInfo, vec2};

use super::mixed::{MIXED, is_mixed};
use super::typing::{self, Spec, Takes};
use super::{Unit, changed_if, named, shared_width};
use crate::theme::{self, ROW_HEIGHT};
use crate::words::short;

/// The width of a number that stands in a toolbar or a wide row.
const MAX_WIDTH: f32 = 260.0;
const BESIDE_SLIDER: f32 = 68.0;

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

    pub fn degrees(value: &'a mut f64) -> Self {
        Self::new(value).unit(Unit::Degrees)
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
        let new = new.map(|new| self.allowed(new)).filter(|new| *new != self.value || is_mixed(ui));
        response.flags.set(egui::response::Flags::CHANGED, new.is_some());
        (response, new)
    }

    fn dragged(&self, ui: &mut Ui, speed: f64, width: f32) -> (Response, Option<f64>) {
        let (mut value, decimals) = (self.value, self.decimals.unwrap_or(if width < 64.0 { 2 } else { 3 }));
        let field = DragValue::new(&mut value).range(self.range.clone()).clamp_existing_to_range(false).speed(speed);
        let field = field.max_decimals_opt(self.is_integer.then_some(0)).clip_text(true);
        let response = ui.add(match is_mixed(ui) {
            true => field.custom_formatter(|_, _| MIXED.to_owned()),
            false => field.suffix(self.unit.suffix()).custom_formatter(move |value, _| short(value, decimals)),
        });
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
        let current = if is_mixed(ui) { String::new() } else { exact(self.value) };
        let spec = Spec { id, current: &current, takes: self.takes, leads: false, is_multiline: false };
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

/// X, Y and Z side by side, each marked with the colour of its axis.
pub fn vector(ui: &mut Ui, value: &mut DVec3, unit: Unit) -> Response {
    axes(ui, |ui, axis, width| ui.add(Number::new(&mut value[axis]).unit(unit).width(width)))
}

/// Likewise for the number that `field` adds, given its axis and its width.
pub fn axes(ui: &mut Ui, mut field: impl FnMut(&mut Ui, usize, f32) -> Response) -> Response {
    ui.spacing_mut().item_spacing.x = theme::GAP_SMALL;
    let width = shared_width(ui, 3);
    let [x, y, z] = [0, 1, 2].map(|axis| {
        let response = field(ui, axis, width);
        let edge = response.rect.shrink2(vec2(0.0, 3.0)).with_max_x(response.rect.left() + 2.0);
        ui.painter().rect_filled(edge, 1, theme::AXES[axis]);
        response.on_hover_text(["X: to the left", "Y: up", "Z: forward"][axis])
    });
    x | y | z
}

/// Two numbers side by side.
pub fn pair(ui: &mut Ui, first: Number, second: Number) -> Response {
    let width = shared_width(ui, 2);
    ui.add(first.width(width)) | named(ui.add(second.width(width)), "Second number")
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
    first | named(second, "Second number")
}

/// A slider over the usual values, and a number that takes any in its range.
pub fn slider(ui: &mut Ui, mut number: Number, usual: RangeInclusive<f64>) -> Response {
    let (least, most) = (*usual.start(), *usual.end());
    let is_logarithmic = !number.is_integer && least > 0.0 && most / least >= 50.0;
    ui.spacing_mut().item_spacing.x = theme::GAP;
    ui.spacing_mut().slider_width = (ui.available_width() - BESIDE_SLIDER - theme::GAP).max(ROW_HEIGHT);
    let mut dragged = number.value.max(least).min(most);
    let slider = Slider::new(&mut dragged, usual).logarithmic(is_logarithmic).clamping(SliderClamping::Edits);
    let track = named(ui.add(slider.show_value(false)), "Slider");
    if track.changed() {
        number.value = number.allowed(dragged);
        (number.set)(number.value);
    }
    let size = number.value.abs();
    number.speed.get_or_insert(if is_logarithmic { size.max(least) / 100.0 } else { (most - least) / 300.0 });
    ui.add(number.decimals(if size < 0.1 { 5 } else { 2 }).width(BESIDE_SLIDER)) | track
}
