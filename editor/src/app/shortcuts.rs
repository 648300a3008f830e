//! The sheet of every key and gesture that works in the open workspace, on which the keys are changed.

use egui::{Button, Context, Event, Key, KeyboardShortcut, Label, Modifiers, RichText, ScrollArea, Ui};

use crate::theme::{self, icons};
use crate::workbench::{Command, Keymap, Scope, WorkspaceId};
use crate::{input, widgets};

const KEY_WIDTH: f32 = 120.0;

#[derive(Default)]
pub struct Sheet {
    /// The command that gets the next key.
    listening: Option<Command>,
    shows_all: bool,
}

impl Sheet {
    /// Returns whether it has closed.
    pub fn ui(&mut self, ctx: &Context, keys: &mut Keymap, open: WorkspaceId, gestures: &[(&str, &str)]) -> bool {
        self.listen(ctx, keys);
        let mut is_done = false;
        let is_dismissed = widgets::modal(ctx, "Shortcuts", |ui| {
            let room = ctx.content_rect().size();
            ui.set_width((room.x - 96.0).min(1040.0));
            ScrollArea::vertical().max_height(room.y - 190.0).min_scrolled_height(room.y - 190.0).show(ui, |ui| {
                ui.spacing_mut().interact_size.y = 16.0;
                ui.columns_const(|[everywhere, here, mouse]| {
                    self.commands(everywhere, keys, "Everywhere", |scope| !matches!(scope, Scope::In(_)));
                    self.commands(here, keys, &format!("Keys in {}", open.label()), |scope| scope == Scope::In(open));
                    title(mouse, &format!("Mouse in {}", open.label()));
                    for (gesture, effect) in gestures {
                        line(mouse, effect, |ui| {
                            _ = ui.add(Label::new(RichText::new(input::hint(ctx, gesture)).weak()).wrap())
                        });
                    }
                });
            });
            widgets::modal_buttons(ui, |ui| {
                is_done = widgets::button(ui, icons::ICON_CLOSE, "Close", "Close this (Escape)").clicked();
                let reset = |ui: &mut Ui| {
                    widgets::button(ui, icons::ICON_UNDO, "Reset all keys", "Go back to the built-in keys")
                };
                if ui.add_enabled(keys.is_changed(), reset).clicked() {
                    *keys = Keymap::default();
                }
                ui.checkbox(&mut self.shows_all, "Commands without a key")
                    .on_hover_text("List those too, to give them one");
                ui.weak("Click a key to change it.");
            });
        });
        is_dismissed || is_done
    }

    /// Takes the keys of this frame away from the sheet while it waits for one.
    fn listen(&mut self, ctx: &Context, keys: &mut Keymap) {
        let Some(command) = self.listening else { return };
        let pressed = |event: &Event| match *event {
            Event::Key { key, physical_key, modifiers, pressed: true, .. } if !is_modifier(key) => {
                Some((modifiers, input::digit(physical_key).unwrap_or(key)))
            }
            Event::Cut => Some((Modifiers::COMMAND, Key::X)),
            Event::Copy => Some((Modifiers::COMMAND, Key::C)),
            Event::Paste(_) => Some((Modifiers::COMMAND, Key::V)),
            _ => None,
        };
        let taken: Vec<Event> =
            ctx.input_mut(|input| input.events.extract_if(.., |event| pressed(event).is_some()).collect());
        let Some((Modifiers { alt, shift, command: is_command, .. }, key)) = taken.iter().find_map(pressed) else {
            return;
        };
        if key != Key::Escape {
            keys.bind(
                command,
                Some(KeyboardShortcut::new(Modifiers { alt, shift, command: is_command, ..Modifiers::NONE }, key)),
            );
        }
        self.listening = None;
    }

    fn commands(&mut self, ui: &mut Ui, keys: &mut Keymap, heading: &str, is_wanted: impl Fn(Scope) -> bool) {
        title(ui, heading);
        let (warning, shows_all) = (theme::palette(ui).warning, self.shows_all);
        for command in Command::all().filter(|command| is_wanted(command.scope())) {
            let shortcut = keys.shortcuts(command).first().copied();
            if shortcut.is_none() && command.default_shortcuts().is_empty() && !shows_all {
                continue;
            }
            let is_listening = self.listening == Some(command);
            let text = match shortcut {
                _ if is_listening => "Press keys…".to_owned(),
                Some(shortcut) => Keymap::text(ui.ctx(), &shortcut),
                None => "none".to_owned(),
            };
            line(ui, command.label(), |ui| {
                let button = ui.add(Button::new(&text).small().selected(is_listening).truncate());
                let button = widgets::named(button, &format!("Key for {}: {text}", command.label()));
                let button = button.on_hover_text("Click, then press the new keys. A right click takes them away.");
                if button.clicked() {
                    self.listening = Some(command);
                } else if button.secondary_clicked() {
                    keys.bind(command, None);
                }
            });
            for other in keys.clashes(command) {
                ui.colored_label(warning, format!("Clashes with “{}”", other.label()));
            }
        }
    }
}

fn is_modifier(key: Key) -> bool {
    ["Shift", "Control", "Alt", "Super"].iter().any(|modifier| key.name().starts_with(modifier))
}

fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).color(theme::palette(ui).accent));
}

fn line(ui: &mut Ui, effect: &str, input: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(KEY_WIDTH);
            input(ui);
        });
        ui.add(Label::new(effect).wrap());
    });
}
