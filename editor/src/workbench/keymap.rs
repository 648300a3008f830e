//! Which keys give which command.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Context, Id, KeyboardShortcut};
use serde::{Deserialize, Serialize};

use super::{Command, Scope, WorkspaceId};

/// The shortcuts that the designer has changed, by the names of their commands.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Keymap(Arc<BTreeMap<String, Option<KeyboardShortcut>>>);

impl Keymap {
    /// Makes it the one that menus, tooltips and the keys go by.
    pub fn install(&self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, self.clone()));
    }

    pub fn of(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    pub fn shortcuts(&self, command: Command) -> &[KeyboardShortcut] {
        let own = self.is_changed().then(|| self.0.get(&name(command))).flatten();
        own.map_or(command.default_shortcuts(), Option::as_slice)
    }

    pub fn is_changed(&self) -> bool {
        !self.0.is_empty()
    }

    /// `None` leaves it without a key.
    pub fn bind(&mut self, command: Command, shortcut: Option<KeyboardShortcut>) {
        let changed = Arc::make_mut(&mut self.0);
        if shortcut.as_ref() == command.default_shortcuts().first() {
            changed.remove(&name(command));
        } else {
            changed.insert(name(command), shortcut);
        }
    }

    /// The other commands that one of its keys gives in some workspace.
    pub fn clashes(&self, command: Command) -> impl Iterator<Item = Command> {
        let (own, meets) = (self.shortcuts(command), move |scope: Scope| {
            WorkspaceId::ALL.iter().any(|&id| scope.applies_in(id) && command.scope().applies_in(id))
        });
        Command::all().filter(move |&other| {
            other != command
                && !own.is_empty()
                && meets(other.scope())
                && self.shortcuts(other).iter().any(|keys| own.contains(keys))
        })
    }

    /// As this platform writes it.
    pub fn text(ctx: &Context, shortcut: &KeyboardShortcut) -> String {
        let (text, key) = (ctx.format_shortcut(shortcut), shortcut.logical_key);
        let symbol = key.symbol_or_name().replace('−', "-");
        match text.strip_suffix(key.name()) {
            Some(modifiers) if symbol.is_ascii() => format!("{modifiers}{symbol}"),
            _ => text,
        }
    }
}

fn name(command: Command) -> String {
    format!("{command:?}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_shortcuts_clash_until_one_is_changed() {
        let mut keys = Keymap::default();
        Command::all().for_each(|command| assert_eq!(keys.clashes(command).next(), None, "{command:?}"));
        keys.bind(Command::Restart, Command::Save.default_shortcuts().first().copied());
        assert!(keys.clashes(Command::Save).eq([Command::Restart]));
    }
}
