//! Commands, clicks and drags in any order.

use chunkwright::workbench::{Scope, WorkspaceId};
use proptest::prelude::*;

use super::*;

#[derive(Clone, Debug)]
enum Action {
    Give(Command),
    /// Places are shares of the viewport's width and height.
    Click(f32, f32),
    Drag(f32, f32, f32, f32),
}

fn any_action() -> impl Strategy<Value = Action> {
    let edits = |command: &Command| matches!(command.scope(), Scope::Open | Scope::In(WorkspaceId::Chunks));
    let commands = Command::all().filter(edits).filter(|command| *command != Command::Rename);
    let share = || 0.3..0.7_f32;
    prop_oneof![
        4 => proptest::sample::select(commands.collect::<Vec<_>>()).prop_map(Action::Give),
        1 => Just(Action::Give(Command::SelectAll)),
        2 => (share(), share()).prop_map(|(x, y)| Action::Click(x, y)),
        2 => (share(), share(), share(), share()).prop_map(|(x, y, to_x, to_y)| Action::Drag(x, y, to_x, to_y)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3,
        max_shrink_iters: 50,
        rng_seed: proptest::test_runner::RngSeed::Fixed(3),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_use_of_the_workspace_saves_and_is_undone_and_redone_exactly(actions in prop::collection::vec(any_action(), 30)) {
        let mut editor = editor();
        let before = editor.project();
        for action in actions {
            let view = editor.rect("3D view");
            match action {
                Action::Give(command) => editor.command(command),
                Action::Click(x, y) => editor.click_at(view.lerp_inside(vec2(x, y))),
                Action::Drag(x, y, to_x, to_y) => editor.drag(view.lerp_inside(vec2(x, y)), view.lerp_inside(vec2(to_x, to_y))),
            }
        }
        let edited = editor.project();
        prop_assert_eq!(&chunkwright_core::file::read(chunkwright_core::file::to_ron(&edited).as_bytes()).unwrap(), &*edited);
        while editor.workbench().document.undo() {
            editor.step();
        }
        prop_assert_eq!(editor.project(), before);
        while editor.workbench().document.redo() {}
        prop_assert_eq!(editor.project(), edited);
    }
}
