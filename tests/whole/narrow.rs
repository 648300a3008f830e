//! The smallest window, which is also what a Full HD screen holds at twice the scale.

use chunkwright::workbench::{Destination, WorkspaceId};
use egui::Rect;
use egui::accesskit::Role;

use crate::support::{Editor, NodeT};

/// The name and place of each small button and number. Pictures and rows lie under others by design.
fn controls(editor: &Editor) -> Vec<(String, Rect)> {
    let is_control = |role| [Role::Button, Role::SpinButton, Role::Tab].contains(&role);
    let nodes = editor.root().children_recursive().filter(|node| is_control(node.accesskit_node().role()));
    let all = nodes.map(|node| (node.accesskit_node().label().unwrap_or_default(), node.rect()));
    all.filter(|(_, rect)| rect.width() < 140.0 && (20.0..30.0).contains(&rect.height())).collect()
}

#[test]
fn no_control_of_a_toolbar_lies_on_another() {
    for (preset, workspace) in [
        ("runner", WorkspaceId::Run),
        ("runner", WorkspaceId::Chunks),
        ("runner", WorkspaceId::Registry),
        ("runner", WorkspaceId::Analysis),
        ("rover", WorkspaceId::Levels),
        ("islands", WorkspaceId::Terrain),
        ("town", WorkspaceId::Tiles),
    ] {
        let mut editor = Editor::open(preset);
        editor.set_size(egui::vec2(960.0, 540.0));
        editor.workbench().go_to(Destination::Workspace(workspace));
        editor.settle();
        let mut top = controls(&editor);
        top.retain(|(_, rect)| rect.top() < 100.0);
        assert!(top.len() > 15, "{workspace:?}");
        for (position, (name, rect)) in top.iter().enumerate() {
            let other = top[..position].iter().find(|(_, other)| other.shrink(1.0).intersects(*rect));
            assert_eq!(other, None, "{workspace:?}: {name} at {rect}");
        }
    }
}
