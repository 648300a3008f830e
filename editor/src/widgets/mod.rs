//! The controls that every panel shares. Showing one never changes its value.

mod axis;
mod buttons;
mod fields;
mod layout;
mod number;
mod overlay;
mod toolbar;

pub use axis::{Axis, Stretch, round_step};
pub use buttons::{
    button, cancel_button, icon_button, icon_toggle, menu_item, menu_item_with_keys, named, primary_button, swatch,
    tipped, tipped_beside,
};
pub use fields::{
    choice, color, difficulty, drafted, focus_next, menu_of, name_field, notes, optional, search, share_bar, tags,
    text, text_with_hint, tick,
};
pub use layout::{
    banner, describe, empty_state, heading, hint, modal, modal_buttons, row, section, section_folded, segments,
    shared_width, tabs, visible_rows,
};
pub use number::{Number, Unit, counted, distance_text, number_text, pair, percent_text, vector};
pub use overlay::{Pill, floating};
pub use toolbar::{toolbar, toolbar_end};
