//! The controls that every panel shares. Showing one never changes its value.

mod axis;
mod buttons;
mod fields;
mod layout;
mod lists;
mod mixed;
mod number;
mod overlay;
mod several;
mod toolbar;
mod typing;
mod units;

pub use axis::{Axis, Stretch, round_step};
pub use buttons::{
    button, cancel_button, icon_action, icon_button, icon_toggle, menu_item, menu_item_with_keys, named,
    primary_button, swatch, tipped, tipped_beside,
};
pub use fields::{
    changed_if, choice, choice_by, choice_of, color, difficulty, drafted, focus_next, menu_of, name_field, notes,
    optional, search, seed, share_bar, tags, text, text_with_hint, tick, variant, word_menu,
};
pub use layout::{
    banner, beside, describe, empty_state, folding, foot, from_the_right, heading, hint, modal, modal_buttons,
    progress, row, section, section_folded, segments, shared_width, tabs,
};
pub use lists::{paint_line, removable, row_background, scroll_to_row, visible_rows};
pub use mixed::mixed;
pub use number::{Number, axes, pair, slider, span, vector};
pub use overlay::{Pill, floating, floating_error, paint_icon};
pub use several::Several;
pub use toolbar::{toolbar, toolbar_end};
pub use typing::{Typed, confirm_typing, finish_typing, is_input_pending, is_trial, is_typing, lead};
pub use units::Unit;

pub use crate::words::{counted, distance_text, number_text, percent_text};
