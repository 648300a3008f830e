//! Every control says what it is for.

use std::collections::BTreeMap;

use chunkwright::workbench::{Command, Destination, WorkspaceId};
use egui::accesskit::{Action, Role};
use egui::{Key, Modifiers, Order, Rect};

use crate::support::{Editor, NodeT};

/// The controls without a tooltip, each with the first place where it was seen.
#[derive(Default)]
struct Bare(BTreeMap<String, String>);

impl Bare {
    /// egui makes a tooltip's text the description of its control. The pointer is put on the controls that have
    /// none, since they may share a neighbour's or make theirs on the spot, and on those that are disabled.
    fn search(&mut self, editor: &mut Editor, place: &str) {
        let doubtful = editor.root().children_recursive().filter_map(|node| {
            let access = node.accesskit_node();
            let is_control = [Action::Click, Action::Focus].iter().any(|action| access.data().supports_action(*action));
            let name = access.label().unwrap_or_default();
            let explains_itself =
                matches!(access.role(), Role::ScrollBar | Role::Splitter) || PICTURES.contains(&&*name);
            let is_doubtful = access.description().is_none_or(|tip| tip.is_empty()) || access.is_disabled();
            let is_named = access.role() != Role::Unknown && access.role() != Role::GenericContainer;
            (is_control && is_named && is_doubtful && !explains_itself)
                .then(|| (format!("{:?} {name:?}", access.role()), node.rect()))
        });
        for (control, rect) in doubtful.collect::<Vec<_>>() {
            if is_in_reach(editor, rect) && !shows_tooltip(editor, rect) {
                self.0.entry(control).or_insert_with(|| format!("{place}, at {}", rect.center()));
            }
        }
    }

    #[track_caller]
    fn assert_none(&self) {
        assert!(self.0.is_empty(), "these have no tooltip: {:#?}", self.0);
    }
}

/// These have a tooltip only where they show something.
const PICTURES: [&str; 2] = ["3D view", "Map"];

fn is_in_reach(editor: &Editor, rect: Rect) -> bool {
    let dialog = editor.ctx.memory(|memory| memory.top_modal_layer());
    let is_covered = dialog.is_some_and(|dialog| editor.ctx.layer_id_at(rect.center()) != Some(dialog));
    editor.ctx.content_rect().contains(rect.center()) && !is_covered
}

fn shows_tooltip(editor: &mut Editor, rect: Rect) -> bool {
    editor.ctx.all_styles_mut(|style| {
        (style.interaction.tooltip_delay, style.interaction.show_tooltips_only_when_still) = (0.0, false)
    });
    let is_shown = |editor: &Editor| {
        editor.ctx.memory(|memory| memory.areas().visible_layer_ids().iter().any(|layer| layer.order == Order::Tooltip))
    };
    editor.event(egui::Event::PointerGone);
    editor.until(|editor| !is_shown(editor));
    editor.hover_at(rect.center());
    (0..6).any(|_| {
        editor.step();
        is_shown(editor)
    })
}

#[test]
fn every_control_of_every_workspace_has_a_tooltip() {
    let mut bare = Bare::default();
    for preset in ["runner", "rover", "islands", "dungeon"] {
        Editor::open(preset).tour(|editor, place| bare.search(editor, &format!("{preset}: {place}")));
    }
    bare.assert_none();
}

#[test]
fn every_control_of_every_dialog_has_a_tooltip() {
    let mut bare = Bare::default();
    for preset in ["rover", "islands", "dungeon"] {
        let mut editor = Editor::open(preset);
        let dialogs = Command::all().filter(|command| command.label().ends_with('…'));
        for command in dialogs.chain([Command::Shortcuts, Command::AddEntry]) {
            let home = WorkspaceId::ALL.iter().find(|id| command.scope().applies_in(**id)).unwrap();
            editor.workbench().go_to(Destination::Workspace(*home));
            editor.settle();
            editor.command(command);
            if editor.workbench().is_in_dialog() {
                bare.search(&mut editor, command.label());
                editor.press(Modifiers::NONE, Key::Escape);
                assert!(!editor.workbench().is_in_dialog(), "Escape does not close {command:?}");
            }
        }
    }
    bare.assert_none();
}

#[test]
fn a_menu_line_explains_its_command() {
    let mut editor = Editor::open("blank");
    editor.click("File");
    let line = editor.rect(Command::Export.label());
    assert!(shows_tooltip(&mut editor, line));
    editor.until(|editor| editor.shows("Write what a game loads"));
}

#[test]
fn a_label_has_no_tooltip_which_the_search_can_tell() {
    let mut editor = Editor::open("blank");
    let label = editor.rect("Difficulty 0");
    assert!(!shows_tooltip(&mut editor, label));
}
