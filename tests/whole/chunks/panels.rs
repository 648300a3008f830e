//! The library, the outliner, the inspector and the paint grid.

use chunkwright_core::glam::dvec3;
use chunkwright_core::project::{Kind, Profile, Shape};
use egui::Key;

use super::*;

#[test]
fn looking_at_everything_changes_nothing_even_in_a_broken_draft() {
    let broken = ROAD.replace("at: (0, 0.3, 16)", "at: (NaN, inf, 16), scale: (0, 0, 0)").replace(
        "tags:",
        "gaps: [(from: 9, to: -3, lanes: [77])], footprint: [(outline: [], bottom: 5, top: NaN)], tags:",
    );
    for text in [ROAD, &broken] {
        let mut editor = Editor::from_ron(text);
        editor.click("Chunks");
        for command in [Command::ShowGhosts, Command::ShowFootprint, Command::Reroll, Command::ResizeTool] {
            editor.command(command);
        }
        let chunk = road(&editor);
        for element in chunkwright::edit::chunks::elements::all(&chunk) {
            let item = chunkwright_core::check::Item::Chunk("road".into());
            editor.workbench().go_to(chunkwright::workbench::Destination::Item(item, Some(element)));
            editor.command(Command::Frame);
        }
        editor.command(Command::PaintGrid);
        editor.click("Props");
        editor.click("prop “coin”");
        assert_eq!(editor.workbench().document.revision(), 0);
    }
}

#[test]
fn a_new_chunk_is_renamed_registered_and_mirrored() {
    let mut editor = editor();
    editor.click("New");
    editor.click("Left turn");
    editor.click("Register chunk");
    editor.press(Modifiers::NONE, Key::F2);
    editor.type_line("road");
    assert!(editor.shows("is taken"));
    editor.fill("New name", "hook");
    assert_eq!(editor.project().registry.get("left-turn").unwrap().chunk.as_str(), "hook");
    editor.command(Command::MirrorChunk);
    assert_eq!(chunk(&editor, "hook-mirrored").exits[0].yaw, -90.0);
}

#[test]
fn deleting_a_chunk_first_says_what_uses_it() {
    let mut editor = editor();
    let row = editor.rect("chunk “road”").center();
    right_click(&mut editor, row);
    editor.click("Delete");
    assert!(editor.shows("The registry entry “plain”") && editor.project().chunks.contains("road"));
    editor.click("Delete");
    assert_eq!((editor.project().chunks.len(), editor.project().registry.len()), (1, 0));
}

#[test]
fn search_and_tags_narrow_the_library() {
    let mut editor = editor();
    editor.fill("Search", "BEN");
    assert!(editor.shows("chunk “bend”") && !editor.shows("chunk “road”"));
    editor.click("town");
    assert!(editor.shows("No match"));
}

#[test]
fn a_field_edits_all_that_is_selected_and_leaves_their_differences() {
    let mut editor = editor();
    drag(&mut editor, (4.0, 3.0), (-4.0, 9.0));
    editor.fill("Chance", "25");
    let points: Vec<_> = road(&editor).spawn_points.iter().map(|point| (point.chance, point.at.z)).collect();
    assert_eq!(points, [(0.25, 5.0), (0.25, 7.0)]);
    editor.command(Command::PickOne);
    assert_eq!(road(&editor).pick_one.get("pick").unwrap().len(), 2);
}

#[test]
fn a_copy_is_pasted_into_another_chunk_grouped_and_unpacked() {
    let mut editor = editor();
    editor.click("part 1: Step");
    editor.command(Command::Copy);
    editor.click("chunk “bend”");
    editor.command(Command::Paste);
    let pasted = chunk(&editor, "bend");
    assert_eq!(pasted.parts[1], road(&editor).parts[1]);
    editor.press(Modifiers::COMMAND, Key::G);
    assert_eq!(chunk(&editor, "group").parts[0].name, "Step");
    editor.click("Unpack");
    assert_eq!(chunk(&editor, "bend"), pasted);
}

#[test]
fn a_stroke_on_the_grid_paints_each_cell_that_it_passes_in_one_step() {
    let mut editor = editor();
    editor.press(Modifiers::NONE, Key::P);
    let grid = editor.rect("Lanes by distance");
    let cell = |column: f32| grid.min + vec2((column + 0.5) * grid.width() / 21.0, 8.0);
    editor.drag(cell(10.0), cell(13.0));
    let painted: Vec<_> =
        road(&editor).spawn_points[2..].iter().map(|point| (point.kind, point.lane, point.at)).collect();
    assert_eq!(painted, [10.0, 11.0, 12.0, 13.0].map(|along| (Kind::Obstacle, Some(0), dvec3(0.0, 0.0, along))));
    editor.command(Command::Undo);
    assert_eq!(road(&editor).spawn_points.len(), 2);
}

#[test]
fn a_cross_section_gains_a_point_where_the_middle_of_an_edge_is_dragged() {
    let mut editor = editor();
    editor.click("chunk “bend”");
    editor.click("part 0: Swept road");
    editor.click("Edit as points");
    let canvas = editor.rect("Outline of the cross-section");
    let metre = (canvas.width() - 36.0) / 4.5;
    let top_middle = canvas.center() + vec2(0.0, 0.75 * metre);
    editor.drag(top_middle - vec2(0.0, 2.0), top_middle - vec2(metre, 0.5 * metre));
    let Shape::Sweep { profile: Profile::Points { points, .. }, .. } = &chunk(&editor, "bend").parts[0].shape else {
        panic!("it is no outline of points");
    };
    assert_eq!((points.len(), points[1].to_array()), (5, [1.0, 0.5]));
}

#[test]
fn a_props_hit_box_is_fitted_to_the_shape_that_was_added() {
    let mut editor = editor();
    editor.click("Props");
    editor.click("prop “wall”");
    editor.click("Add ramp");
    editor.click("3D view");
    editor.press(Modifiers::NONE, Key::Escape);
    editor.click("Fit to the parts");
    assert_eq!(editor.project().props.get("wall").unwrap().size, dvec3(1.5, 1.0, 4.0));
}

#[test]
fn a_seam_gap_is_mended_from_the_inspector() {
    let mut editor = Editor::from_ron(&ROAD.replace("at: (0, 0, 20)", "at: (0, 0, 22)"));
    editor.click("Chunks");
    editor.until(|editor| editor.shows("2 m gap"));
    let fix = editor.workbench().problems().find_map(|problem| Some(problem.fix.as_ref()?.label().to_owned())).unwrap();
    editor.click(&fix);
    editor.until(|editor| !editor.shows("2 m gap"));
}

#[test]
fn the_derived_footprint_is_taken_over_and_a_corner_dragged() {
    let mut editor = editor();
    editor.workbench().finish_check();
    editor.settle();
    editor.click("Edit by hand");
    let corner = road(&editor).footprint[0].outline[0].as_vec2();
    drag(&mut editor, corner.into(), (5.1, 3.1));
    assert_eq!(road(&editor).footprint[0].outline[0].to_array(), [5.0, 3.0]);
}

#[test]
fn an_anchor_gets_a_new_socket_by_its_name() {
    let mut editor = editor();
    editor.click("exit 0: Exit");
    editor.click("Socket");
    editor.fill("New socket", "bridge");
    assert_eq!(road(&editor).exits[0].socket.as_str(), "bridge");
}

#[test]
fn the_inspector_of_another_chunk_starts_at_the_top() {
    let mut editor = editor();
    let top = editor.rect("Length").top();
    editor.control("Runner").scroll_to_me();
    editor.run_steps(20);
    assert!(editor.rect("Length").top() < top - 10.0);
    editor.click("chunk “bend”");
    assert_eq!(editor.rect("Length").top(), top);
}
