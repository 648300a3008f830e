//! Any sequence of edits, undone, restores the project exactly, and redone gives the edited one.

use chunkwright::document::Document;
use chunkwright::edit::references::{self, Named};
use chunkwright::storage;
use chunkwright::workbench::{Command, Destination, Scope, WorkspaceId};
use chunkwright_core::file::to_ron;
use chunkwright_core::project::{Band, Project};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::support::Editor;

#[derive(Clone, Copy, Debug)]
enum Change {
    Rename,
    Duplicate,
    Delete,
    Move,
    AddBand,
    Nothing,
}

#[derive(Clone, Copy, Debug)]
enum Manner {
    Edit,
    Typed,
    Dragged,
    Cancelled,
    ThenUndone,
}

fn apply(change: Change, pick: Index, project: &mut Project) {
    let mut items: Vec<Named> = project.chunks.keys().cloned().map(Named::Chunk).collect();
    items.extend(
        project.props.keys().cloned().map(Named::Prop).chain(project.registry.keys().cloned().map(Named::Entry)),
    );
    match (change, pick.get(&items)) {
        (Change::Rename, item) => drop(references::rename(project, item, &format!("{}'", item.name()))),
        (Change::Duplicate, item) => drop(references::duplicate(project, item)),
        (Change::Delete, item) if items.len() > 8 => references::delete(project, item),
        (Change::Move, Named::Chunk(id)) => {
            project.chunk_mut(id).unwrap().parts.iter_mut().for_each(|part| part.at.x += 0.1)
        }
        (Change::AddBand, _) => project.bands.push(Band::new(pick.index(5000) as f64, 3.0)),
        _ => {}
    }
}

/// Undoes everything and redoes it, and returns the project as it was saved at either end.
fn there_and_back(document: &mut Document) -> (String, String) {
    let steps = std::iter::from_fn(|| document.undo().then_some(())).count();
    let undone = to_ron(document.project());
    assert!(!document.is_dirty());
    (0..steps).for_each(|_| assert!(document.redo()));
    (undone, to_ron(document.project()))
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        max_shrink_iters: 40,
        ..ProptestConfig::default()
    }
}

fn steps() -> impl Strategy<Value = Vec<(Change, Manner, Index)>> {
    use {Change::*, Manner::*};
    let change = prop::sample::select(&[Rename, Duplicate, Delete, Move, AddBand, Nothing]);
    prop::collection::vec(
        (change, prop::sample::select(&[Edit, Typed, Dragged, Cancelled, ThenUndone]), any::<Index>()),
        1..20,
    )
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn edits_made_in_any_manner_are_undone_and_redone_exactly(steps in steps()) {
        let original = storage::open_preset("metro").unwrap().project;
        let (mut document, mut expected) = (Document::new(original.clone(), None), original.clone());
        for (change, manner, pick) in steps {
            let (edit, before) = (|project: &mut Project| apply(change, pick, project), document.revision());
            match manner {
                Manner::Edit | Manner::ThenUndone => document.edit("Edit", edit),
                Manner::Typed => document.edit_live("Type", edit),
                Manner::Dragged | Manner::Cancelled => {
                    document.begin_gesture("Drag");
                    (0..3).for_each(|_| document.update_gesture(edit));
                }
            }
            match manner {
                Manner::Cancelled => document.cancel_gesture(),
                Manner::ThenUndone => prop_assert!(document.revision() == before || document.undo()),
                Manner::Edit | Manner::Typed => edit(&mut expected),
                Manner::Dragged => {
                    document.end_gesture();
                    edit(&mut expected);
                }
            }
        }
        prop_assert_eq!(there_and_back(&mut document), (to_ron(&original), to_ron(&expected)));
    }
}

proptest! {
    #![proptest_config(config(5))]

    #[test]
    fn any_commands_in_any_workspaces_are_undone_and_redone_exactly(picks in prop::collection::vec(any::<Index>(), 60), is_varied: bool) {
        let mut editor = if is_varied { Editor::open(crate::support::case("variety")) } else { Editor::open("blank") };
        let original = to_ron(&editor.project());
        for (step, pick) in picks.into_iter().enumerate() {
            let workbench = editor.workbench();
            let possible: Vec<Command> = Command::all().filter(|command| command.scope() != Scope::App && workbench.commands.is_enabled(*command)).collect();
            if step % 10 == 0 || possible.is_empty() {
                workbench.go_to(Destination::Workspace(*pick.get(WorkspaceId::ALL)));
            } else {
                workbench.commands.send(*pick.get(&possible));
            }
            editor.run_steps(2);
        }
        let edited = to_ron(&editor.project());
        prop_assert_eq!(there_and_back(&mut editor.workbench().document), (original, edited));
    }
}

#[test]
fn looking_at_every_workspace_changes_nothing_even_in_a_draft_full_of_bad_numbers() {
    let mut draft = storage::open_preset("blank").unwrap().project;
    draft.bands = vec![Band::new(f64::NAN, f64::NAN), Band::new(-5.0, 99.0), Band::new(f64::INFINITY, 0.123_456_789)];
    (draft.run.spawn_distance, draft.run.despawn_distance, draft.look.view_distance) = (f64::NAN, -3.0, f64::INFINITY);
    draft.registry.values_mut().for_each(|entry| (entry.weight, entry.difficulty.0) = (f64::NAN, 12.0));
    for mut editor in [Editor::with(draft), Editor::open("runner")] {
        for workspace in WorkspaceId::ALL {
            editor.click(workspace.label());
        }
        editor.click("Registry");
        ["Band", "Themes", "Pacing", "Settings"].into_iter().for_each(|page| editor.click(page));
        assert_eq!(editor.workbench().document.revision(), 0);
    }
}
