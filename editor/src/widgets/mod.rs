//! The controls that every panel shares. Showing one never changes its value.

mod axis;
mod buttons;
mod fields;
mod layout;
mod number;
mod overlay;
mod toolbar;
mod typing;

pub use axis::{Axis, Stretch, round_step};
pub use buttons::{
    button, cancel_button, icon_button, icon_toggle, menu_item, menu_item_with_keys, named, primary_button, swatch,
    tipped, tipped_beside,
};
pub use fields::{
    changed_if, choice, choice_of, color, difficulty, drafted, focus_next, menu_of, name_field, notes, optional,
    search, seed, share_bar, tags, text, text_with_hint, tick, word_menu,
};
pub use layout::{
    banner, describe, empty_state, from_the_right, heading, hint, modal, modal_buttons, row, section, section_folded,
    segments, shared_width, tabs, visible_rows,
};
pub use number::{Number, Unit, counted, distance_text, number_text, pair, percent_text, span, vector};
pub use overlay::{Pill, floating};
pub use toolbar::{toolbar, toolbar_end};
pub use typing::{Typed, confirm_typing, finish_typing, is_input_pending, is_trial, is_typing};
