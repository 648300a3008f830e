//! Selecting, dragging and placing in the 3D view.

use chunkwright_core::glam::dvec3;
use chunkwright_core::project::{Kind, Shape};
use egui::Key;

use super::*;

#[test]
fn a_dragged_point_snaps_to_a_lane_and_the_grid_in_one_undo_step() {
    let mut editor = editor();
    let before = editor.project();
    drag(&mut editor, (0.0, 5.0), (-1.2, 9.1));
    assert_eq!(road(&editor).spawn_points[0].at, dvec3(-1.5, 0.5, 9.0));
    editor.command(Command::Undo);
    assert_eq!(editor.project(), before);
}

#[test]
fn a_point_dragged_onto_a_step_keeps_its_height_above_it() {
    let mut editor = editor();
    drag(&mut editor, (0.0, 5.0), (0.0, 16.0));
    assert_eq!(road(&editor).spawn_points[0].at, dvec3(0.0, 1.1, 16.0));
}

#[test]
fn ctrl_suspends_snapping_and_escape_cancels_the_drag() {
    let mut editor = editor();
    let (before, to) = (editor.project(), spot(&editor, -1.2, 9.2));
    let from = spot(&editor, 0.0, 5.0);
    editor.hold_and_move(from, to);
    hold(&mut editor, Modifiers::COMMAND);
    assert!(road(&editor).spawn_points[0].at.abs_diff_eq(dvec3(-1.2, 0.5, 9.2), 0.01));
    editor.press(Modifiers::NONE, Key::Escape);
    editor.release(to);
    assert_eq!(editor.project(), before);
    assert!(editor.workbench().document.undo_label().is_none());
}

#[test]
fn the_gizmo_moves_along_one_axis_turns_in_steps_and_scales() {
    let mut editor = editor();
    editor.click("part 1: Step");
    let (middle, metre) = (spot(&editor, 0.0, 16.0), spot(&editor, 0.0, 0.0).distance(spot(&editor, 0.0, 1.0)));
    let arrow = middle - vec2(0.0, 55.0);
    editor.drag(arrow, arrow + vec2(30.0, 6.0 * metre));
    assert_eq!(road(&editor).parts[1].at, dvec3(0.0, 0.3, 10.0));

    let middle = spot(&editor, 0.0, 10.0);
    editor.press(Modifiers::NONE, Key::S);
    editor.drag(middle - vec2(0.0, 50.0), middle - vec2(0.0, 102.0));
    assert_eq!(road(&editor).parts[1].shape, Shape::Box { size: dvec3(4.5, 0.6, 6.0) });

    editor.press(Modifiers::NONE, Key::R);
    let on_ring = |degrees: f32| middle + egui::Vec2::angled(-degrees.to_radians()) * 96.0;
    editor.drag(on_ring(30.0), on_ring(77.0));
    assert_eq!(road(&editor).parts[1].yaw, 45.0);
}

#[test]
fn a_box_selects_what_is_wholly_inside_and_shift_takes_one_away() {
    let mut editor = editor();
    drag(&mut editor, (4.0, 3.0), (-4.0, 19.0));
    assert!(editor.shows("and 2 more"));
    hold(&mut editor, Modifiers::SHIFT);
    click(&mut editor, 1.5, 7.0);
    hold(&mut editor, Modifiers::NONE);
    editor.press(Modifiers::NONE, Key::Delete);
    let left = road(&editor);
    assert_eq!((left.parts.len(), left.spawn_points.len(), left.spawn_points[0].at.z), (1, 1, 7.0));
}

#[test]
fn what_is_locked_or_hidden_lets_a_click_through() {
    for switch in ["Lock part 1", "Hide part 1"] {
        let mut editor = editor();
        editor.click(switch);
        click(&mut editor, 1.0, 16.0);
        editor.press(Modifiers::NONE, Key::Delete);
        assert_eq!(road(&editor).parts[0].name, "Step");
    }
}

#[test]
fn clicks_place_points_until_escape_and_bring_a_prop_where_there_is_none() {
    let mut editor = editor();
    editor.click("Add enemy point");
    click(&mut editor, 1.3, 10.1);
    click(&mut editor, -1.7, 16.0);
    editor.press(Modifiers::NONE, Key::Escape);
    click(&mut editor, 0.0, 2.0);
    let placed: Vec<_> =
        road(&editor).spawn_points[2..].iter().map(|point| (point.kind, point.lane, point.at)).collect();
    assert_eq!(placed, [(Kind::Enemy, Some(0), dvec3(0.0, 0.0, 10.0)), (Kind::Enemy, Some(2), dvec3(0.0, 0.6, 16.0))]);
    assert_eq!(editor.project().props.get("enemy").unwrap().kind, Kind::Enemy);
}

#[test]
fn an_arc_of_coins_starts_at_the_click_and_is_as_long_as_the_jump() {
    let mut editor = editor();
    editor.click("Add jump arc of coins");
    editor.fill("Coins", "3");
    click(&mut editor, -1.5, 2.0);
    let coins: Vec<_> = road(&editor).spawn_points[2..].iter().map(|point| (point.lane, point.at)).collect();
    assert_eq!(coins, [dvec3(0.0, 0.5, 2.0), dvec3(0.0, 1.7, 5.0), dvec3(0.0, 0.5, 8.0)].map(|at| (Some(2), at)));
}

#[test]
fn the_context_menu_adds_a_gap_whose_end_can_be_dragged() {
    let mut editor = editor();
    let place = spot(&editor, 0.0, 10.5);
    right_click(&mut editor, place);
    editor.click("Add here");
    editor.click("Gap");
    drag(&mut editor, (0.0, 12.0), (0.3, 13.6));
    editor.click("Lane 1");
    let gap = &road(&editor).gaps[0];
    assert_eq!((gap.from, gap.to, &gap.lanes[..]), (9.0, 13.5, &[0, 2][..]));
}

#[test]
fn a_chunk_dragged_from_the_library_joins_the_entry_and_then_the_exit_joins_it() {
    let mut editor = editor();
    let (row, near_entry) = (editor.rect("chunk “bend”").center(), spot(&editor, 0.6, 0.6));
    editor.drag(row, near_entry);
    let placed = &road(&editor).parts[2];
    assert_eq!((&placed.shape, placed.at), (&Shape::Chunk { id: "bend".into() }, dvec3(0.0, 0.0, 0.0)));
    drag(&mut editor, (0.0, 20.0), (9.7, 10.3));
    let exit = &road(&editor).exits[0];
    assert_eq!((exit.at, exit.yaw), (dvec3(10.0, 0.0, 10.0), 90.0));
}

#[test]
fn points_are_placed_and_dragged_under_a_roof_not_onto_it() {
    let mut editor = editor_on(&ROAD.replace("at: (0, 0.3, 16)", "at: (0, 4, 16)"));
    drag(&mut editor, (0.0, 5.0), (0.0, 16.0));
    editor.click("Add obstacle point");
    click(&mut editor, 1.5, 17.0);
    let points = &road(&editor).spawn_points;
    assert_eq!((points[0].at, points[2].at), (dvec3(0.0, 0.5, 16.0), dvec3(0.0, 0.0, 17.0)));
}
