//! Every control says what it is for.

use std::collections::{BTreeMap, HashSet};

use chunkwright::workbench::{Command, Destination, WorkspaceId};
use egui::accesskit::{Action, NodeId, Role};
use egui::{Key, Modifiers, Order, Rect};

use crate::support::{Editor, NodeT};

/// The controls without a tooltip, each with the first place where it was seen.
#[derive(Default)]
struct Bare(BTreeMap<String, String>);

impl Bare {
    /// egui makes a tooltip's text the description of its control. The pointer is put on the controls that have
    /// none, since they may share a neighbour's or make theirs on the spot, and on those that are disabled.
    fn search(&mut self, editor: &mut Editor, place: &str, covered: &HashSet<NodeId>) {
        let doubtful = editor.root().children_recursive().filter_map(|node| {
            let access = node.accesskit_node();
            let is_control = [Action::Click, Action::Focus].iter().any(|action| access.data().supports_action(*action));
            let name = access.label().unwrap_or_default();
            let explains_itself =
                matches!(access.role(), Role::ScrollBar | Role::Splitter) || PICTURES.contains(&&*name);
            let is_doubtful = access.description().is_none_or(|tip| tip.is_empty()) || access.is_disabled();
            let is_named = access.role() != Role::Unknown && access.role() != Role::GenericContainer;
            (is_control && is_named && is_doubtful && !explains_itself && !covered.contains(&access.locate().0))
                .then(|| (format!("{:?} {name:?}", access.role()), access.locate().0))
        });
        for (control, id) in doubtful.collect::<Vec<_>>() {
            if let Some(rect) = bare_rect(editor, id) {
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
const PICTURES: [&str; 5] = ["3D view", "Map", "Heat map", "Live chunks", "Plot of shares"];

/// Where that control is, if it is in the window and shows no tooltip. Results that come in may move it meanwhile.
fn bare_rect(editor: &mut Editor, id: NodeId) -> Option<Rect> {
    let find = |editor: &Editor| {
        let node = editor.root().children_recursive().find(|node| node.accesskit_node().locate().0 == id)?;
        Some(node.rect()).filter(|rect| editor.ctx.content_rect().contains(rect.center()))
    };
    let rect = find(editor).filter(|&rect| !shows_tooltip(editor, rect))?;
    if find(editor) == Some(rect) { Some(rect) } else { bare_rect(editor, id) }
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
    // After a click, egui waits for the pointer to move.
    [3.0, 2.0, 1.0, 0.0].into_iter().for_each(|away| editor.hover_at(rect.center() + egui::vec2(away, 0.0)));
    (0..6).any(|_| {
        editor.step();
        is_shown(editor)
    })
}

#[test]
fn every_control_of_every_workspace_has_a_tooltip() {
    let mut bare = Bare::default();
    for preset in ["metro", "rover", "islands", "dungeon"] {
        Editor::open(preset).tour(|editor, place| bare.search(editor, &format!("{preset}: {place}"), &HashSet::new()));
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
            if command == Command::OpenDeathLog {
                editor.click("Difficulty");
            }
            let covered = editor.root().children_recursive().map(|node| node.accesskit_node().locate().0).collect();
            editor.command(command);
            if editor.workbench().is_in_dialog() {
                bare.search(&mut editor, command.label(), &covered);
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
    let line = editor.rect(Command::FindMissing.label());
    assert!(shows_tooltip(&mut editor, line));
    editor.until(|editor| editor.shows("textures that have moved"));
}

#[test]
fn a_label_has_no_tooltip_which_the_search_can_tell() {
    let mut editor = Editor::open("blank");
    let label = editor.rect("Difficulty 0");
    assert!(!shows_tooltip(&mut editor, label));
}
