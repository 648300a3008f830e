//! The controls that every panel shares. Showing one never changes its value.

mod buttons;
mod fields;
mod layout;
mod number;

pub use buttons::{button, icon_button, icon_toggle, menu_item, named, primary_button, swatch};
pub use fields::{choice, color, name_field, notes, search, tags, text};
pub use layout::{banner, empty_state, heading, modal, modal_buttons, row, section, section_folded, shared_width};
pub use number::{Number, Unit, counted, distance_text, pair, vector};
