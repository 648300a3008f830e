//! Text, names, choices, colours and tags.

use std::fmt::Display;

use chunkwright_core::project::{Color, Tag};
use egui::{Align2, Color32, ComboBox, Key, Response, TextEdit, Ui, vec2};

use super::{Number, named, percent_text};
use crate::theme::{self, ROW_HEIGHT, icons};

fn line(value: &mut String, width: f32) -> TextEdit<'_> {
    TextEdit::singleline(value).desired_width(width).min_size(vec2(0.0, ROW_HEIGHT)).align(Align2::LEFT_CENTER)
}

/// Fainter than any text, so that an empty field does not look filled.
fn placeholder(ui: &Ui, hint: &str) -> egui::RichText {
    egui::RichText::new(hint).italics().color(theme::palette(ui).weak.gamma_multiply(0.75))
}

pub fn text(ui: &mut Ui, value: &mut String) -> Response {
    text_with_hint(ui, value, "")
}

/// Text that shows `hint` while it is empty.
pub fn text_with_hint(ui: &mut Ui, value: &mut String, hint: &str) -> Response {
    ui.add(line(value, ui.available_width()).hint_text(placeholder(ui, hint)))
}

/// Gives the keyboard to the text field that is added next, with its text selected.
pub fn focus_next(ui: &Ui) {
    let (id, mut state) = (ui.next_auto_id(), egui::text_edit::TextEditState::default());
    let ends = [0, usize::MAX].map(egui::text::CCursor::new);
    state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
}

/// The designer's remarks on an item.
pub fn notes(ui: &mut Ui, value: &mut String) -> Response {
    let field = TextEdit::multiline(value)
        .hint_text(placeholder(ui, "Notes"))
        .desired_rows(2)
        .desired_width(ui.available_width());
    named(ui.add(field), "Notes").on_hover_text("Your own remarks. They are saved with the project.")
}

pub fn search(ui: &mut Ui, query: &mut String) -> Response {
    let hint = format!("{} Search", icons::ICON_SEARCH.codepoint);
    named(ui.add(line(query, ui.available_width()).hint_text(hint)), "Search").on_hover_text("Show only what matches")
}

/// Text that counts only once Enter is pressed or the field is left. Returns it then, trimmed.
pub fn drafted(ui: &mut Ui, current: &str, hint: &str, is_wrong: impl Fn(&str) -> bool) -> (Response, Option<String>) {
    let id = ui.next_auto_id().with(current);
    let mut draft = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| current.to_owned());
    let color = is_wrong(draft.trim()).then(|| theme::palette(ui).error);
    let response =
        ui.add(line(&mut draft, ui.available_width()).hint_text(placeholder(ui, hint)).text_color_opt(color));
    let confirmed = response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    let entered = Some(draft.trim().to_owned()).filter(|text| confirmed && text != current && !is_wrong(text));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft));
    } else {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    (response, entered)
}

/// An item's name. Returns a new one once it is confirmed, if it is neither empty nor taken.
pub fn name_field(ui: &mut Ui, current: &str, is_taken: impl Fn(&str) -> bool) -> Option<String> {
    let is_wrong = |name: &str| name != current && (name.is_empty() || is_taken(name));
    let (response, name) = drafted(ui, current, "Name", is_wrong);
    named(response, "Name").on_hover_text("Type a name that is not in use, and press Enter. References follow.");
    name
}

/// A drop-down list.
pub fn choice<T: Clone + PartialEq + Display>(
    ui: &mut Ui,
    value: &mut T,
    options: impl IntoIterator<Item = T>,
) -> Response {
    let before = value.clone();
    let list = ComboBox::from_id_salt(ui.next_auto_id()).width(ui.available_width()).truncate();
    let shown = list.selected_text(value.to_string()).show_ui(ui, |ui| {
        if let Some(clicked) = menu_of(ui, Vec::from_iter(options), Some(&before)) {
            *value = clicked;
        }
    });
    changed_if(shown.response, *value != before)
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
    let response = ui.add(egui::Checkbox::without_text(value));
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
    let (field, typed) = drafted(ui, &value.to_string(), "#rrggbb", |text| Color::parse(text).is_none());
    named(field, "Colour as text").on_hover_text("#rrggbb, or #rrggbbaa with an opacity");
    *value = typed.and_then(|text| Color::parse(&text)).unwrap_or(*value);
    changed_if(picker, *value != before)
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
            if let Some(tag) = pick_tag(ui, plus.clicked(), known.into_iter().filter(|tag| !value.contains(tag))) {
                value.extend((!value.contains(&tag)).then_some(tag));
                ui.close();
            }
        });
        plus
    };
    let plus = ui.vertical(|ui| ui.horizontal_wrapped(chips).inner).inner;
    changed_if(plus, value.len() != count)
}

fn pick_tag<'a>(ui: &mut Ui, just_opened: bool, known: impl Iterator<Item = &'a Tag>) -> Option<Tag> {
    ui.set_width(160.0);
    let (field, typed) = drafted(ui, "", "New tag, then Enter", |_| false);
    let id = ui.scope_id().with("wants focus");
    // A popup's first pass only measures it, and cannot take the focus.
    if just_opened || ui.data(|data| data.get_temp::<bool>(id)) == Some(true) {
        field.request_focus();
        ui.data_mut(|data| data.insert_temp(id, just_opened));
    }
    named(field, "New tag").on_hover_text("Type a tag, and press Enter");
    let known: std::collections::BTreeSet<&Tag> = known.collect();
    let clicked = known
        .into_iter()
        .filter(|tag| super::tipped_beside(ui.button(tag.as_str()), "Add this tag").clicked())
        .last()
        .cloned();
    clicked.or(typed.map(|text| Tag::from(text.as_str())))
}

fn changed_if(mut response: Response, changed: bool) -> Response {
    if changed {
        response.mark_changed();
    }
    response
}
