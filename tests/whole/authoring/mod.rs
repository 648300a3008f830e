//! Patterns, themes and edits of many things at once, as a designer makes them.

mod edits;
mod patterns;
mod registry;
mod several;

use chunkwright::workbench::Destination;
use chunkwright_core::check::{Element, Item};
use egui::{Event, Modifiers};

use crate::support::{Editor, case};

fn themes() -> Editor {
    Editor::with(chunkwright::storage::open(case("themes")).unwrap().project)
}

fn go_to(editor: &mut Editor, item: Item, element: Option<Element>) {
    editor.workbench().go_to(Destination::Item(item, element));
    editor.settle();
}

fn click_with(editor: &mut Editor, modifiers: Modifiers, name: &str) {
    editor.event(Event::ModifiersChanged(modifiers));
    editor.click(name);
    editor.event(Event::ModifiersChanged(Modifiers::NONE));
    editor.settle();
}

fn paste(editor: &mut Editor, text: &str) {
    editor.event(Event::Paste(text.to_owned()));
    editor.settle();
}
