//! A line of controls that takes a second line where room is short.

use egui::{Align, Layout, TextWrapMode, Ui, vec2};

pub fn toolbar(ui: &mut Ui, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        controls(ui);
    });
}

/// The last controls of a [`toolbar`], from its right end leftwards. They stay together.
pub fn toolbar_end(ui: &mut Ui, controls: impl FnOnce(&mut Ui)) {
    let id = ui.next_auto_id();
    let known: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    if known > ui.available_size_before_wrap().x {
        ui.end_row();
    }
    let size = vec2(ui.available_size_before_wrap().x, ui.spacing().interact_size.y);
    let measured = |ui: &mut Ui| {
        controls(ui);
        ui.min_rect().width()
    };
    let width = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), measured).inner;
    if (width - known).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, width));
        ui.ctx().request_repaint();
    }
}
