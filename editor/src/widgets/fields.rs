//! Text, names, choices, colours and tags.

use std::collections::BTreeSet;
use std::fmt::Display;

use chunkwright_core::project::{Color, Tag};
use egui::{Align2, Color32, ComboBox, Response, TextEdit, Ui, vec2};

use super::mixed::{MIXED, is_mixed};
use super::typing::{self, Spec, Takes};
use super::{Number, named, percent_text};
use crate::theme::{self, ROW_HEIGHT, icons};

/// Fainter than any text, so that an empty field does not look filled.
fn placeholder(ui: &Ui, hint: &str) -> egui::RichText {
    egui::RichText::new(hint).italics().color(theme::palette(ui).weak.gamma_multiply(0.75))
}

/// A line of text, whose value `read` gives.
fn line<T>(
    ui: &mut Ui,
    current: &str,
    hint: impl Into<egui::WidgetText>,
    takes: Takes,
    read: impl Fn(&str) -> Result<T, String>,
) -> (Response, Option<T>) {
    let id = ui.next_auto_id();
    let (current, hint) = if is_mixed(ui) { ("", placeholder(ui, MIXED).into()) } else { (current, hint.into()) };
    typing::field(ui, Spec { id, current, takes, leads: true, is_multiline: false }, read, |ui, text, color| {
        let field = TextEdit::singleline(text).id(id).hint_text(hint).text_color_opt(color);
        ui.add(field.desired_width(ui.available_width()).min_size(vec2(0.0, ROW_HEIGHT)).align(Align2::LEFT_CENTER))
    })
}

fn any_text(text: &str) -> Result<String, String> {
    Ok(text.to_owned())
}

fn store<T>(value: &mut T, (response, typed): (Response, Option<T>)) -> Response {
    typed.into_iter().for_each(|typed| *value = typed);
    response
}

pub fn text(ui: &mut Ui, value: &mut String) -> Response {
    text_with_hint(ui, value, "")
}

/// Text that shows `hint` while it is empty.
pub fn text_with_hint(ui: &mut Ui, value: &mut String, hint: &str) -> Response {
    let shown = line(ui, value, placeholder(ui, hint), Takes::EachKey, any_text);
    store(value, shown)
}

/// Gives the keyboard to the text field that is added next, with its text selected.
pub fn focus_next(ui: &Ui) {
    typing::focus(ui, ui.next_auto_id());
}

/// The designer's remarks on an item.
pub fn notes(ui: &mut Ui, value: &mut String) -> Response {
    let id = ui.next_auto_id();
    let spec = Spec { id, current: value, takes: Takes::EachKey, leads: false, is_multiline: true };
    let shown = typing::field(ui, spec, any_text, |ui, text, _| {
        let field = TextEdit::multiline(text).id(id).hint_text(placeholder(ui, "Notes")).desired_rows(2);
        ui.add(field.desired_width(ui.available_width()))
    });
    named(store(value, shown), "Notes").on_hover_text("Your own remarks. They are saved with the project.")
}

pub fn search(ui: &mut Ui, query: &mut String) -> Response {
    let shown = line(ui, query, format!("{} Search", icons::ICON_SEARCH.codepoint), Takes::EachKey, any_text);
    named(store(query, shown), "Search").on_hover_text("Show only what matches")
}

/// As text, because a dragged number would round the larger seeds.
pub fn seed(ui: &mut Ui, value: &mut u64) -> Response {
    let read = |text: &str| text.trim().parse().map_err(|_| format!("“{text}” is no seed: a whole number from 0 up."));
    let shown = line(ui, &value.to_string(), placeholder(ui, "Seed"), Takes::EachKey, read);
    store(value, shown)
}

/// Text that counts only once it is confirmed. Returns it then, trimmed, and in a [trial](typing::is_trial).
/// It cannot be empty or taken, if `is_taken` is given.
pub fn drafted(
    ui: &mut Ui,
    current: &str,
    hint: &str,
    is_taken: Option<&dyn Fn(&str) -> bool>,
) -> (Response, Option<String>) {
    let read = |text: &str| match (text.trim(), is_taken) {
        ("", Some(_)) => Err("A name cannot be empty.".to_owned()),
        (name, Some(is_taken)) if name != current && is_taken(name) => Err(format!("The name “{name}” is taken.")),
        (text, _) => Ok(text.to_owned()),
    };
    let (response, text) = line(ui, current, placeholder(ui, hint), Takes::Draft, read);
    (response, text.filter(|text| text != current))
}

/// An item's name, which `rename` changes in the document. Returns the new name once the item has it.
pub fn name_field<R>(
    ui: &mut Ui,
    current: &str,
    is_taken: impl Fn(&str) -> bool,
    rename: impl FnOnce(&str) -> R,
) -> Option<String> {
    let (response, name) = drafted(ui, current, "Name", Some(&is_taken));
    named(response, "Name").on_hover_text("Type a name that is not in use, and press Enter. References follow.");
    name.as_deref().map(rename);
    name.filter(|_| !typing::is_trial(ui.ctx()))
}

/// A drop-down list.
pub fn choice<T: Clone + PartialEq + Display>(
    ui: &mut Ui,
    value: &mut T,
    options: impl IntoIterator<Item = T>,
) -> Response {
    let (before, mut is_changed) = ((!is_mixed(ui)).then(|| value.clone()), false);
    let list = ComboBox::from_id_salt(ui.next_auto_id()).width(ui.available_width()).truncate();
    let shown = list.selected_text(before.as_ref().map_or(MIXED.to_owned(), T::to_string)).show_ui(ui, |ui| {
        if let Some(clicked) = menu_of(ui, Vec::from_iter(options), before.as_ref()) {
            is_changed = before.as_ref() != Some(&clicked);
            *value = clicked;
        }
    });
    changed_if(shown.response, is_changed)
}

/// A drop-down list of values that have words for them.
pub fn choice_of<T: Clone + PartialEq>(ui: &mut Ui, value: &mut T, options: &[(T, impl AsRef<str>)]) -> Response {
    choice_by(ui, value, options, T::clone)
}

/// A drop-down list of an enum's variants, each with the fields that it starts with.
pub fn variant<T: Clone>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) -> Response {
    choice_by(ui, value, options, std::mem::discriminant)
}

/// A drop-down list in which values with the same `kind` share a word.
pub fn choice_by<T: Clone, K: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    options: &[(T, impl AsRef<str>)],
    kind: impl Fn(&T) -> K,
) -> Response {
    let mut word = options.iter().find(|(option, _)| kind(option) == kind(value)).map_or("", |(_, word)| word.as_ref());
    let response = choice(ui, &mut word, options.iter().map(|(_, word)| word.as_ref()));
    if let Some((option, _)) = options.iter().find(|(_, other)| response.changed() && other.as_ref() == word) {
        *value = option.clone();
    }
    response
}

/// The lines of a list that has popped up. Returns the one that is clicked.
pub fn menu_of<T: PartialEq + Display>(ui: &mut Ui, mut options: Vec<T>, chosen: Option<&T>) -> Option<T> {
    /// A list of more lays out only the lines in view, so it cannot be as wide as its longest.
    const SHORT: usize = 50;
    let mut clicked = None;
    let mut line = |ui: &mut Ui, position: usize| {
        let option = &options[position];
        clicked =
            clicked.or(ui.selectable_label(chosen == Some(option), option.to_string()).clicked().then_some(position));
    };
    if options.len() <= SHORT {
        (0..options.len()).for_each(|position| line(ui, position));
    } else {
        let filling = egui::Layout::top_down_justified(egui::Align::Min);
        super::visible_rows(ui, options.len(), |ui, position| _ = ui.with_layout(filling, |ui| line(ui, position)));
    }
    clicked.map(|position| options.swap_remove(position))
}

/// A box to tick, in a [`row`](super::row) that names it.
pub fn tick(ui: &mut Ui, value: &mut bool) -> Response {
    let outline = egui::Stroke::new(1.0, theme::palette(ui).weak.gamma_multiply(0.5));
    let before = std::mem::replace(&mut ui.visuals_mut().widgets.inactive.bg_stroke, outline);
    let differs = is_mixed(ui);
    let response = ui.add(egui::Checkbox::without_text(value).indeterminate(differs));
    *value |= differs && response.changed();
    ui.visuals_mut().widgets.inactive.bg_stroke = before;
    response
}

/// A box that is ticked while there is a value. Ticking it takes the one that `first` gives.
pub fn optional<T>(ui: &mut Ui, value: &mut Option<T>, first: impl FnOnce() -> T) -> Response {
    let mut is_on = value.is_some();
    let response = tick(ui, &mut is_on);
    if response.changed() {
        *value = is_on.then(first);
    }
    response
}

/// A slider from 0 to 10 and its number.
pub fn difficulty(ui: &mut Ui, value: &mut f64) -> Response {
    const NUMBER_WIDTH: f32 = 40.0;
    ui.spacing_mut().slider_width = (ui.available_width() - NUMBER_WIDTH - ui.spacing().item_spacing.x).min(220.0);
    let mut dragged = value.clamp(0.0, 10.0).max(0.0);
    let slider = egui::Slider::new(&mut dragged, 0.0..=10.0).clamping(egui::SliderClamping::Edits).step_by(0.5);
    let slider = named(ui.add(slider.show_value(false)), "Difficulty slider");
    if slider.changed() {
        *value = dragged;
    }
    ui.add(Number::new(value).range(0.0..=10.0).width(NUMBER_WIDTH)) | slider
}

/// A share from 0 to 1 as a bar of that colour, with its percentage.
pub fn share_bar(ui: &mut Ui, share: f64, color: Color32, width: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT - 6.0), egui::Sense::hover());
    let (palette, text) = (theme::palette(ui), percent_text(share));
    let bar = rect.with_min_x(rect.left() + 50.0);
    ui.painter().rect_filled(bar, 3, palette.raised.gamma_multiply(0.6));
    ui.painter().rect_filled(bar.with_max_x(bar.left() + bar.width() * share as f32), 3, color);
    let ink = if share > 0.0 { palette.text } else { palette.weak };
    ui.painter().text(
        bar.left_center() - vec2(5.0, 0.0),
        Align2::RIGHT_CENTER,
        &text,
        egui::FontId::proportional(13.0),
        ink,
    );
    response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Label, true, &text));
    response
}

/// A swatch that opens a picker, and the colour as text.
pub fn color(ui: &mut Ui, value: &mut Color) -> Response {
    let before = *value;
    let [red, green, blue, alpha] = value.0;
    let mut rgb = [red, green, blue];
    ui.spacing_mut().interact_size.x = 2.0 * ROW_HEIGHT;
    let picker = ui.color_edit_button_srgb(&mut rgb);
    if picker.changed() {
        *value = Color([rgb[0], rgb[1], rgb[2], alpha]);
    }
    let read = |text: &str| Color::parse(text.trim()).ok_or_else(|| format!("“{text}” is no colour, such as #ff8800."));
    let shown = line(ui, &value.to_string(), placeholder(ui, "#rrggbb"), Takes::EachKey, read);
    let is_typed = shown.1.is_some();
    named(store(value, shown), "Colour as text").on_hover_text("#rrggbb, or #rrggbbaa with an opacity");
    changed_if(picker, *value != before || is_typed)
}

/// Tags as chips: a click removes one, and the plus adds a new or a `known` one.
pub fn tags<'a>(ui: &mut Ui, value: &mut Vec<Tag>, known: impl IntoIterator<Item = &'a Tag>) -> Response {
    let count = value.len();
    let chips = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = theme::GAP_SMALL;
        let fill: Color32 = ui.visuals().selection.bg_fill;
        value.retain(|tag| {
            let chip = egui::Button::new((tag.as_str(), icons::ICON_CLOSE.rich_text().size(11.0))).fill(fill);
            let tip = format!("Remove the tag {tag}");
            !named(ui.add(chip.corner_radius(11)), &tip).on_hover_text(tip).clicked()
        });
        let plus = super::icon_button(ui, icons::ICON_ADD, "Add a tag");
        let popup = egui::Popup::menu(&plus).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        popup.show(|ui| {
            let known: BTreeSet<&Tag> = known.into_iter().filter(|tag| !value.contains(tag)).collect();
            let tag = word_menu(ui, "tag", |ui| {
                let is_clicked = |tag: &&Tag| super::tipped_beside(ui.button(tag.as_str()), "Add this tag").clicked();
                known.into_iter().filter(is_clicked).last().cloned()
            });
            value.extend(tag.filter(|tag| !value.contains(tag)));
        });
        plus
    };
    let plus = ui.vertical(|ui| ui.horizontal_wrapped(chips).inner).inner;
    changed_if(plus, value.len() != count)
}

/// The inside of a popup that gives a word: a new one that is typed, or a known one that `list` returns.
pub fn word_menu<T: for<'a> From<&'a str>>(
    ui: &mut Ui,
    noun: &str,
    list: impl FnOnce(&mut Ui) -> Option<T>,
) -> Option<T> {
    ui.set_width(200.0);
    let (field, typed) = drafted(ui, "", &format!("New {noun}, then Enter"), None);
    let field = named(field, &format!("New {noun}")).on_hover_text(format!("Type a {noun}, and press Enter"));
    let list = egui::ScrollArea::vertical().max_height(300.0).show(ui, list);
    typing::suggest(&field, list.inner_rect, list.inner.is_some());
    let word = list.inner.or(typed.as_deref().map(T::from));
    if word.is_some() && !typing::is_trial(ui.ctx()) {
        ui.close();
    }
    word
}

/// Marks a control as changed by something other than its own value.
pub fn changed_if(mut response: Response, changed: bool) -> Response {
    if changed {
        response.mark_changed();
    }
    response
}
