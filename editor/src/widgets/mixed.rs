//! Controls that stand for several values which differ.

use egui::{Id, Ui};

/// What such a control shows in place of a value.
pub(super) const MIXED: &str = "Mixed";

fn id() -> Id {
    Id::unique("mixed")
}

/// While `differs`, the controls in here show no value, and count whatever they are given as a change.
pub fn mixed<R>(ui: &mut Ui, differs: bool, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let before = is_mixed(ui);
    ui.data_mut(|data| data.insert_temp(id(), differs));
    let result = controls(ui);
    ui.data_mut(|data| data.insert_temp(id(), before));
    result
}

pub(super) fn is_mixed(ui: &Ui) -> bool {
    ui.data(|data| data.get_temp(id())).unwrap_or(false)
}
