//! The Chunks workspace, used with mouse and keys.

mod panels;
mod properties;
mod random;
mod viewport;

use std::sync::Arc;

use chunkwright::workbench::Command;
use chunkwright_core::project::Chunk;
use egui::{Event, Modifiers, PointerButton, Pos2, vec2};

use crate::support::Editor;

const ROAD: &str = r#"(
    version: 1,
    props: {"coin": (kind: Collectible), "wall": (kind: Obstacle)},
    chunks: {
        "road": (
            exits: [(at: (0, 0, 20))],
            parts: [
                (name: "Floor", shape: Box(size: (4.5, 0.2, 20)), at: (0, -0.1, 10)),
                (name: "Step", shape: Box(size: (4.5, 0.6, 3)), at: (0, 0.3, 16)),
            ],
            spawn_points: [(kind: Collectible, at: (0, 0.5, 5)), (kind: Collectible, at: (1.5, 0.5, 7))],
            tags: ["town"],
        ),
        "bend": (exits: [(at: (10, 0, 10), yaw: 90)], parts: [(shape: Sweep(profile: Road(width: 4.5)))]),
    },
    registry: {"plain": (chunk: "road", safe: true)},
)"#;

/// The chunk `road`, seen from above.
fn editor() -> Editor {
    editor_on(ROAD)
}

fn editor_on(project: &str) -> Editor {
    let mut editor = Editor::from_ron(project);
    editor.click("Chunks");
    editor.command(Command::TopView);
    editor.command(Command::Frame);
    editor
}

fn chunk(editor: &Editor, name: &str) -> Arc<Chunk> {
    editor.project().chunks.get(name).unwrap().clone()
}

fn road(editor: &Editor) -> Arc<Chunk> {
    chunk(editor, "road")
}

/// Where a place of `road` is on screen, by metres to the left and ahead.
fn spot(editor: &Editor, left: f32, ahead: f32) -> Pos2 {
    let (entry, exit) = (editor.rect("Marker of the entry").center(), editor.rect("Marker of exit 0").center());
    entry - vec2(left, ahead) * entry.distance(exit) / road(editor).exits[0].at.length() as f32
}

fn drag(editor: &mut Editor, from: (f32, f32), to: (f32, f32)) {
    editor.drag(spot(editor, from.0, from.1), spot(editor, to.0, to.1));
}

fn click(editor: &mut Editor, left: f32, ahead: f32) {
    editor.click_at(spot(editor, left, ahead));
}

fn hold(editor: &mut Editor, modifiers: Modifiers) {
    editor.event(Event::ModifiersChanged(modifiers));
    editor.settle();
}

fn right_click(editor: &mut Editor, pos: Pos2) {
    editor.hover_at(pos);
    for pressed in [true, false] {
        editor.event(Event::PointerButton {
            pos,
            button: PointerButton::Secondary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }
    editor.settle();
}
