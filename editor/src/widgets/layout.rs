//! Sections, property rows, empty panels and modal dialogs.

use egui::accesskit::Role;
use egui::collapsing_header::CollapsingState;
use egui::{Align, Align2, Color32, FontId, Id, Label, Layout, Response, RichText, Sense, Ui, vec2};

use crate::theme::{self, GAP, GAP_LARGE, GAP_SMALL, Icon, ROW_HEIGHT, icons};

const LABEL_WIDTH: f32 = 104.0;

/// A titled group of rows that can be folded. Returns `None` while it is.
pub fn section<R>(ui: &mut Ui, title: &str, body: impl FnOnce(&mut Ui) -> R) -> Option<R> {
    folding(ui, title, true, body)
}

/// A [`section`] that starts folded.
pub fn section_folded<R>(ui: &mut Ui, title: &str, body: impl FnOnce(&mut Ui) -> R) -> Option<R> {
    folding(ui, title, false, body)
}

/// A [`section`] that starts unfolded only if `open`.
pub fn folding<R>(ui: &mut Ui, title: &str, open: bool, body: impl FnOnce(&mut Ui) -> R) -> Option<R> {
    let palette = theme::palette(ui);
    let mut state = CollapsingState::load_with_default_open(ui.ctx(), ui.make_persistent_id(title), open);
    let (rect, header) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT + 2.0), Sense::click());
    describe(&header, title);
    if header.clicked() {
        state.toggle(ui);
    }
    state.store(ui.ctx());
    ui.ctx().accesskit_node_builder(header.id, |node| node.set_expanded(state.is_open()));
    let header = header.on_hover_text(if state.is_open() { "Fold this section away" } else { "Unfold this section" });
    let arrow = if state.is_open() { icons::ICON_KEYBOARD_ARROW_DOWN } else { icons::ICON_KEYBOARD_ARROW_RIGHT };
    let painter = ui.painter();
    let fill = if header.hovered() { palette.raised } else { palette.panel.lerp_to_gamma(palette.raised, 0.55) };
    painter.rect_filled(rect, theme::RADIUS, fill);
    let left = rect.left_center() + vec2(GAP_SMALL, 0.0);
    painter.text(left, Align2::LEFT_CENTER, arrow.codepoint, FontId::new(16.0, arrow.font_family()), palette.weak);
    painter.text(left + vec2(20.0, 0.0), Align2::LEFT_CENTER, title, FontId::proportional(13.5), palette.text);
    state.is_open().then(|| {
        let result = ui.push_id(title, body).inner;
        ui.add_space(GAP_SMALL);
        result
    })
}

/// The title of a panel.
pub fn heading(ui: &mut Ui, icon: Icon, title: &str) {
    ui.horizontal(|ui| {
        ui.label(icon.rich_text().size(18.0).color(theme::palette(ui).accent));
        ui.add(Label::new(RichText::new(title).size(15.0)).truncate());
    });
}

/// A label and a control that fills the rest of the line. Returns whether the control changed.
pub fn row(ui: &mut Ui, label: &str, tip: &str, control: impl FnOnce(&mut Ui) -> Response) -> bool {
    let line = |ui: &mut Ui| {
        let name =
            ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, ROW_HEIGHT), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(vec2(LABEL_WIDTH, ROW_HEIGHT));
                ui.add(Label::new(RichText::new(label).weak()).truncate()).on_hover_text(tip)
            });
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        let response = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), control).inner;
        super::tipped(response.labelled_by(name.inner.id), tip).changed()
    };
    ui.push_id(label, |ui| ui.horizontal_top(line).inner).inner
}

/// A line whose controls start at its right end. The last takes the room that is left.
pub fn from_the_right<R>(ui: &mut Ui, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), controls).inner
}

/// A control that leaves room for so many icon buttons at the end of its line.
pub fn beside<R>(ui: &mut Ui, icons: u8, control: impl FnOnce(&mut Ui) -> R) -> R {
    let icon = ROW_HEIGHT + 2.0 + ui.spacing().item_spacing.x;
    ui.allocate_ui(vec2(ui.available_width() - icon * f32::from(icons), ROW_HEIGHT), control).inner
}

/// The width of each of `count` controls that share the rest of a line.
pub fn shared_width(ui: &Ui, count: usize) -> f32 {
    let gaps = ui.spacing().item_spacing.x * count.saturating_sub(1) as f32;
    ((ui.available_width() - gaps) / count as f32).floor().max(ROW_HEIGHT)
}

/// What an empty panel shows: what it is for, and what to do next. Buttons may follow it.
pub fn empty_state(ui: &mut Ui, icon: Icon, title: &str, hint: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() / 2.0 - 70.0).clamp(GAP, 120.0));
        ui.label(icon.rich_text().size(32.0).weak());
        ui.label(RichText::new(title).size(15.0));
        ui.add(Label::new(RichText::new(hint).weak()).wrap());
        ui.add_space(GAP);
    });
}

/// A tinted line that stands out from its panel, such as a warning.
pub fn banner(ui: &mut Ui, icon: Icon, color: Color32, text: &str) -> Response {
    let fill = theme::palette(ui).panel.lerp_to_gamma(color, 0.16);
    let frame = egui::Frame::new().fill(fill).corner_radius(theme::RADIUS).inner_margin(vec2(GAP, GAP_SMALL + 1.0));
    let content = |ui: &mut Ui| {
        ui.label(icon.rich_text().size(16.0).color(color));
        ui.add(Label::new(text).wrap());
    };
    frame.show(ui, |ui| ui.horizontal_top(content)).response
}

/// Room at the bottom of a panel for messages that come and go, where they move no control. Call it first.
pub fn foot(ui: &mut Ui, name: &'static str, messages: impl FnOnce(&mut Ui)) {
    let panel = egui::Panel::bottom(name).resizable(false).min_size(0.0).show_separator_line(false);
    panel.frame(egui::Frame::NONE).show(ui, messages);
}

/// A dialog above everything else. Returns whether it was dismissed, by Escape or a click beside it.
pub fn modal(ctx: &egui::Context, title: &str, body: impl FnOnce(&mut Ui)) -> bool {
    let frame = egui::Frame::window(&ctx.global_style());
    let dialog = egui::Modal::new(Id::unique(("modal", title))).frame(frame).show(ctx, |ui| {
        ui.set_width(440.0);
        ui.heading(title);
        ui.add_space(GAP);
        body(ui);
    });
    dialog.should_close()
}

/// The last line of a dialog. The first button added stands on the right.
pub fn modal_buttons<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(GAP_LARGE - GAP_SMALL);
    let line = |ui: &mut Ui| {
        ui.spacing_mut().button_padding = vec2(GAP + GAP_SMALL, GAP_SMALL);
        buttons(ui)
    };
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center), line).inner
}

/// Buttons that share a line, and choose which page is shown.
pub fn tabs<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, options: &[(T, &str, &str)]) {
    one_of(ui, Role::Tab, chosen, options);
}

/// Buttons that share a line, and choose a value.
pub fn segments<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, options: &[(T, &str, &str)]) {
    one_of(ui, Role::RadioButton, chosen, options);
}

fn one_of<T: Copy + PartialEq>(ui: &mut Ui, role: Role, chosen: &mut T, options: &[(T, &str, &str)]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        // The share of the line gives each its room.
        ui.spacing_mut().button_padding.x = 2.0;
        let width = shared_width(ui, options.len());
        for &(option, label, tip) in options {
            let tab = egui::Button::selectable(*chosen == option, label).truncate();
            let tab = super::tipped(ui.add_sized([width, ROW_HEIGHT + 2.0], tab), tip);
            ui.ctx().accesskit_node_builder(tab.id, |node| node.set_role(role));
            if tab.clicked() {
                *chosen = option;
            }
        }
    });
}

/// A bar that fills the line, for work of which that share is done.
pub fn progress(ui: &mut Ui, share: f64, text: &str) -> Response {
    ui.add(
        egui::ProgressBar::new(share as f32)
            .desired_width(ui.available_width())
            .corner_radius(theme::RADIUS)
            .text(text),
    )
}

/// A sentence of explanation among the rows of an inspector.
pub fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).size(12.0).weak()).wrap());
}

/// Names a painted control for screen readers and tests.
pub fn describe(response: &Response, name: &str) {
    response.widget_info(|| egui::WidgetInfo::labeled(Role::Button, true, name));
}
