//! The commands that can be given now, and those that have been.

use std::collections::{HashMap, VecDeque};

use egui::{Event, Key, Modifiers, Response, Ui};

use super::{Command, Keymap, Menu, Scope};
use crate::theme::{Icon, icons};
use crate::{input, widgets};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CommandState {
    #[default]
    Disabled,
    Enabled,
    /// Enabled, and shown as on or off.
    Toggle(bool),
}

impl CommandState {
    pub fn enabled_if(enabled: bool) -> Self {
        if enabled { Self::Enabled } else { Self::Disabled }
    }
}

/// The app sets each command's state before a frame, and carries out what was sent after it.
#[derive(Default)]
pub struct Commands {
    states: HashMap<Command, CommandState>,
    sent: VecDeque<Command>,
    pasted: Option<String>,
}

impl Commands {
    pub fn send(&mut self, command: Command) {
        self.sent.push_back(command);
    }

    /// Sends [`Command::Paste`] with that text.
    pub fn paste(&mut self, text: String) {
        self.pasted = Some(text);
        self.send(Command::Paste);
    }

    pub fn has_sent(&self) -> bool {
        !self.sent.is_empty()
    }

    pub fn take_sent(&mut self) -> Option<Command> {
        self.sent.pop_front()
    }

    /// The clipboard's text, if the latest [`Command::Paste`] came with it from the keyboard.
    pub fn take_pasted(&mut self) -> Option<String> {
        self.pasted.take()
    }

    pub fn has_pasted(&self) -> bool {
        self.pasted.is_some()
    }

    pub fn set_states(&mut self, states: Vec<(Command, CommandState)>) {
        self.states.extend(states);
    }

    pub fn state(&self, command: Command) -> CommandState {
        self.states.get(&command).copied().unwrap_or_default()
    }

    pub fn is_enabled(&self, command: Command) -> bool {
        self.state(command) != CommandState::Disabled
    }

    /// The command's icon, highlighted while it is on.
    pub fn icon_button(&mut self, ui: &mut Ui, command: Command) -> Response {
        let on = self.state(command) == CommandState::Toggle(true);
        self.control(ui, command, |ui| widgets::icon_toggle(ui, command.icon(), &command.tooltip(ui.ctx()), on))
    }

    /// The command's icon and label.
    pub fn button(&mut self, ui: &mut Ui, command: Command) -> Response {
        self.control(ui, command, |ui| widgets::button(ui, command.icon(), command.label(), &command.tooltip(ui.ctx())))
    }

    /// The command as a line of a menu or context menu.
    pub fn menu_item(&mut self, ui: &mut Ui, command: Command) -> Response {
        let is_for_adding =
            Command::GROUPS.iter().any(|(menu, _, group)| *menu == Menu::Add && group.contains(&command));
        let icon = match self.state(command) {
            CommandState::Toggle(true) => icons::ICON_CHECK_BOX,
            // A tool that adds something is taken up, not switched on.
            CommandState::Toggle(false) if is_for_adding => command.icon(),
            CommandState::Toggle(false) => icons::ICON_CHECK_BOX_OUTLINE_BLANK,
            _ => command.icon(),
        };
        self.menu_item_with(ui, command, icon)
    }

    /// A line of a menu with that icon.
    pub fn menu_item_with(&mut self, ui: &mut Ui, command: Command, icon: Icon) -> Response {
        let keys = command.shortcut_text(ui.ctx());
        self.control(ui, command, |ui| widgets::menu_item_with_keys(ui, icon, command.label(), command.help(), &keys))
    }

    /// A button of any look that gives the command, with its tooltip.
    pub fn add(&mut self, ui: &mut Ui, command: Command, button: egui::Button) -> Response {
        self.control(ui, command, |ui| widgets::tipped(ui.add(button), &command.tooltip(ui.ctx())))
    }

    /// Any control that gives the command when it is clicked.
    pub fn control(&mut self, ui: &mut Ui, command: Command, show: impl FnOnce(&mut Ui) -> Response) -> Response {
        let response = widgets::named(ui.add_enabled(self.is_enabled(command), show), command.label());
        if response.clicked() {
            self.send(command);
        }
        response
    }

    /// Sends the enabled commands whose keys were pressed, and hides those keys from widgets.
    ///
    /// A text field keeps the keys that it has a use for. While the right button is held, plain
    /// keys belong to the flying camera.
    pub fn read_keys(&mut self, ctx: &egui::Context) {
        let (typing, keymap, claimed) = (ctx.text_edit_focused(), Keymap::of(ctx), input::claimed(ctx));
        ctx.input_mut(|input| {
            let flying = input.pointer.secondary_down();
            input.events.retain(|event| {
                let (modifiers, key, place) = match event {
                    Event::Key { key, physical_key, modifiers, pressed: true, .. } => {
                        (*modifiers, *key, physical_key.or(Some(*key)))
                    }
                    Event::Cut => (Modifiers::COMMAND, Key::X, None),
                    Event::Copy => (Modifiers::COMMAND, Key::C, None),
                    Event::Paste(_) => (Modifiers::COMMAND, Key::V, None),
                    _ => return true,
                };
                let flying = flying || place.is_some_and(|place| claimed.contains(&place));
                let is_free = |command: Command| {
                    let edits_text = command.scope() != Scope::App || matches!(command, Command::Undo | Command::Redo);
                    // A key that types, or edits what is typed, is the field's even where it was bound to something else.
                    let is_text_key = !modifiers.command && !modifiers.alt && key != Key::F1;
                    !(typing && (edits_text || is_text_key) || flying && !modifiers.command)
                };
                let is_pressed = |command: Command, key: Key| {
                    keymap
                        .shortcuts(command)
                        .iter()
                        .any(|keys| keys.logical_key == key && modifiers.matches_exact(keys.modifiers))
                };
                let found = crate::input::digit(place).into_iter().chain([key]).find_map(|key| {
                    Command::all()
                        .find(|&command| is_pressed(command, key) && is_free(command) && self.is_enabled(command))
                });
                if let (Some(_), Event::Paste(text)) = (found, event) {
                    self.pasted = Some(text.clone());
                }
                // A key that is held down would flip a switch back and forth.
                let is_repeat = matches!(event, Event::Key { repeat: true, .. });
                let is_switch = |command: Command| {
                    command == Command::PlayPause || matches!(self.state(command), CommandState::Toggle(_))
                };
                let given = found.filter(|command| !(is_repeat && is_switch(*command)));
                self.sent.extend(given);
                found.is_none()
            });
        });
        if !self.sent.is_empty() {
            // An arrow key that gave a command must not also move the keyboard focus.
            ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }
    }
}
