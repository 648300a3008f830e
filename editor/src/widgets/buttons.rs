//! Buttons. Each has a tooltip, and a name for screen readers and tests that leaves its icon out.

use egui::{Button, Color32, RectAlign, Response, RichText, Sense, Tooltip, Ui, Vec2};

use crate::theme::{self, Icon};

const ICON_SIZE: f32 = 16.0;

/// Sets the name by which a screen reader knows the control.
pub fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// Gives the control a tooltip, also while it is disabled.
pub fn tipped(response: Response, tip: &str) -> Response {
    response.on_hover_text(tip).on_disabled_hover_text(tip)
}

/// A tooltip for a line of a list or menu. It stands at the side, where it hides no other line.
pub fn tipped_beside(response: Response, tip: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_description(tip));
    let mut tooltip =
        if response.enabled() { Tooltip::for_enabled(&response) } else { Tooltip::for_disabled(&response) };
    tooltip.popup = tooltip.popup.align(RectAlign::RIGHT).align_alternatives(&[RectAlign::LEFT]);
    tooltip.gap(theme::GAP + theme::GAP_SMALL).show(|ui| {
        ui.set_max_width(ui.spacing().tooltip_width);
        ui.label(tip)
    });
    response
}

fn explained(response: Response, name: &str, tip: &str) -> Response {
    tipped(named(response, name), tip)
}

fn glyph(icon: Icon) -> RichText {
    icon.rich_text().size(ICON_SIZE)
}

pub fn icon_button(ui: &mut Ui, icon: Icon, tip: &str) -> Response {
    icon_toggle(ui, icon, tip, false)
}

/// An icon button that is dimmed where it has nothing to do. Returns whether it was clicked.
pub fn icon_action(ui: &mut Ui, is_enabled: bool, icon: Icon, tip: &str) -> bool {
    ui.add_enabled(is_enabled, |ui: &mut Ui| icon_button(ui, icon, tip)).clicked()
}

/// An icon that is highlighted while `on`.
pub fn icon_toggle(ui: &mut Ui, icon: Icon, tip: &str, on: bool) -> Response {
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, Vec2::new(theme::GAP_SMALL, 0.0));
    let response = ui.add(Button::selectable(on, glyph(icon)));
    ui.spacing_mut().button_padding = padding;
    explained(response, tip, tip)
}

pub fn button(ui: &mut Ui, icon: Icon, label: &str, tip: &str) -> Response {
    explained(ui.add(Button::new((glyph(icon), label))), label, tip)
}

/// The button that a dialog or an empty panel leads to.
pub fn primary_button(ui: &mut Ui, icon: Icon, label: &str, tip: &str) -> Response {
    let palette = theme::palette(ui);
    let text = (glyph(icon).color(palette.on_accent), RichText::new(label).color(palette.on_accent));
    explained(ui.add(Button::new(text).fill(palette.accent)), label, tip)
}

/// A line of a menu.
pub fn menu_item(ui: &mut Ui, icon: Icon, label: &str, tip: &str) -> Response {
    menu_item_with_keys(ui, icon, label, tip, "")
}

/// A line of a menu that shows its shortcut.
pub fn menu_item_with_keys(ui: &mut Ui, icon: Icon, label: &str, tip: &str, shortcut: &str) -> Response {
    let button = Button::new((glyph(icon).weak(), label)).shortcut_text(shortcut).gap(theme::GAP);
    tipped_beside(named(ui.add(button.wrap_mode(egui::TextWrapMode::Extend)), label), tip)
}

/// The button that leaves a dialog without doing anything.
pub fn cancel_button(ui: &mut Ui) -> Response {
    button(ui, theme::icons::ICON_CLOSE, "Cancel", "Close this, and change nothing (Escape)")
}

/// A small square of the colour that stands for something.
pub fn swatch(ui: &mut Ui, color: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(11.0), Sense::hover());
    ui.painter().rect_filled(rect, 3, color);
    response
}
