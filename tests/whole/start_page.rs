//! The start page, and what the editor remembers from one start to the next.

use std::path::Path;

use chunkwright::storage;
use chunkwright::workbench::{Command, WorkspaceId};
use egui::{Key, Modifiers, Theme};

use crate::support::{Editor, Window};

#[test]
fn the_start_page_offers_every_preset_and_asks_before_it_drops_changes() {
    let mut editor = Editor::open("blank");
    editor.fill("Despawn behind", "45");
    editor.click("Home");
    storage::preset_names().into_iter().for_each(|name| assert!(editor.names().contains(&name.to_owned()), "{name}"));
    editor.click("dungeon");
    editor.click("Discard changes");
    assert_eq!((editor.project().name.as_str(), editor.state().open_workspace()), ("Dungeon", WorkspaceId::Tiles));
    assert!(!editor.shows("Start from a preset"));
}

#[test]
fn keys_do_not_reach_the_workspace_under_the_start_page_and_escape_goes_back() {
    let mut editor = Editor::open("blank");
    editor.click("Registry");
    editor.click("File");
    editor.click("Start page");
    editor.press(Modifiers::NONE, Key::B);
    assert!(editor.project().bands.is_empty());
    editor.press(Modifiers::NONE, Key::Escape);
    editor.press(Modifiers::NONE, Key::B);
    assert_eq!(editor.project().bands.len(), 1);
}

#[test]
fn the_next_start_has_the_theme_and_reopens_a_recent_file_where_it_was_left() {
    let folder = tempfile::tempdir().unwrap();
    let file = storage::new_from_preset("blank", folder.path()).unwrap();
    let mut editor = Editor::open(&file);
    editor.click("Registry");
    editor.command(Command::LightTheme);

    let mut editor = editor.restart("tunnel");
    assert_eq!((editor.ctx.theme(), editor.state().open_workspace()), (Theme::Light, WorkspaceId::Run));
    editor.click("Home");
    editor.click("blank.ron");
    assert_eq!((editor.project().name.as_str(), editor.state().open_workspace()), ("Blank", WorkspaceId::Registry));

    let mut editor = editor.restart(&file);
    assert_eq!(editor.state().open_workspace(), WorkspaceId::Run, "the command line always opens on the run");
    editor.click("Home");
    editor.hover_at(editor.rect("blank.ron").center());
    editor.settle();
    editor.click("Take it off this list. The file stays.");
    assert!(editor.shows("are listed here") && file.exists());
}

#[test]
fn resetting_the_layout_gives_a_panel_its_first_width() {
    let mut editor = Editor::open("blank");
    let view = editor.rect("3D view");
    editor.drag(view.right_center() + egui::vec2(4.0, 0.0), view.right_center() - egui::vec2(100.0, 0.0));
    assert!(editor.rect("3D view").width() < view.width() - 90.0);
    editor.command(Command::ResetLayout);
    assert_eq!(editor.rect("3D view"), view);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Mesa"]
fn the_window_the_scale_and_the_panels_are_as_they_were_left() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("magenta.ron");
    let look = r##"(sky: "#ff00ff", horizon: "#ff00ff", ground: None)"##;
    let chunks = r#"{"plain": (exits: [(at: (0, 0, 20))])}"#;
    std::fs::write(
        &file,
        format!(r#"(version: 1, look: {look}, chunks: {chunks}, registry: {{"a": (chunk: "plain")}})"#),
    )
    .unwrap();
    let mut window = Window::open(&[text(&file)]);
    window.until("a view", |window| view(window).is_some());
    window.xdotool(&["search", "--onlyvisible", "--name", "Chunkwright", "windowsize", "1300", "760"]);
    window.until("a smaller window", |window| view(window).is_some_and(|[_, right, _]| right < 1010));
    let [top, ..] = view(&window).unwrap();
    window.xdotool(&["key", "space", "ctrl+minus"]);
    window.until("a smaller interface", |window| view(window).is_some_and(|[now, ..]| now < top));
    let [_, right, _] = view(&window).unwrap();
    window.xdotool(&["mousemove", &(right + 4).to_string(), "300", "sleep", "1", "mousedown", "1", "sleep", "1"]);
    window.xdotool(&["mousemove", "900", "300"]);
    window.until("a wider inspector", |window| view(window).is_some_and(|[_, right, _]| right < 905));
    window.xdotool(&["mouseup", "1", "mousemove", "1400", "800"]);
    let left = view(&window).unwrap();

    window.quit();
    window.restart(&[text(&file)]);
    let is_near = |now: [u32; 3]| now.iter().zip(left).all(|(now, left)| now.abs_diff(left) <= 2);
    window.until("the same layout", |window| view(window).is_some_and(is_near));
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// The top, right and bottom edges of the magenta 3D view.
fn view(window: &Window) -> Option<[u32; 3]> {
    let picture = window.screenshot();
    let is_sky = |x: u32, y: u32| matches!(picture.get_pixel(x, y).0, [200..=255, 0..100, 200..=255]);
    let (mut across, mut down) =
        ((0..picture.width()).filter(|&x| is_sky(x, 300)), (0..picture.height()).filter(|&y| is_sky(20, y)));
    Some([down.next()?, across.next_back()?, down.next_back()?])
}
