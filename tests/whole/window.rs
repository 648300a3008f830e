//! The program with a real window, and without any.

use image::{Rgb, RgbImage};

use crate::support::Window;

/// A magenta track, which nothing else on screen resembles.
const PROJECT: &str = r##"(version: 1,
    chunks: {"plain": (exits: [(at: (0, 0, 20))], parts: [(shape: Box(size: (4.5, 0.2, 20)), at: (0, -0.1, 10), color: "#ff00ff")])},
    registry: {"plain": (chunk: "plain", safe: true)},
)"##;

/// The mean X of the pixels in the 3D view that pass the test, if there are at least so many.
fn centre(picture: &RgbImage, least: usize, test: impl Fn([u8; 3]) -> bool) -> Option<usize> {
    let in_view = |x: u32, y: u32| x < 1100 && (90..680).contains(&y);
    let found: Vec<usize> = picture
        .enumerate_pixels()
        .filter(|(x, y, Rgb(color))| in_view(*x, *y) && test(*color))
        .map(|(x, ..)| x as usize)
        .collect();
    (found.len() >= least).then(|| found.iter().sum::<usize>() / found.len())
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Mesa"]
fn the_track_is_drawn_between_the_red_gizmo_and_the_green_one() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("magenta.ron");
    std::fs::write(&file, PROJECT).unwrap();
    let track = |picture: &RgbImage| centre(picture, 3000, |[red, green, blue]| red > 130 && blue > 130 && green < 80);
    // A gate's label is lower than this, so only the gate itself makes such a column.
    let gate = |picture: &RgbImage, color: egui::Color32| {
        let is_gate = |x: u32, y: u32| {
            picture.get_pixel(x, y).0.iter().zip(color.to_array()).all(|(own, wanted)| own.abs_diff(wanted) < 24)
        };
        (0..1100).find(|&x| (90..680).filter(|&y| is_gate(x, y)).count() > 40).map(|x| x as usize)
    };
    let gates =
        |picture: &RgbImage| [chunkwright::theme::DESPAWN, chunkwright::theme::SPAWN].map(|color| gate(picture, color));

    let mut window = Window::open(&[file.to_str().unwrap()]);
    window.until("a track", |window| track(&window.screenshot()).is_some());
    window.xdotool(&["key", "space", "3"]);
    window.until("a track between two gizmos", |window| {
        let picture = window.screenshot();
        let [red, green] = gates(&picture);
        red.is_some() && red < track(&picture) && track(&picture) < green
    });
    window.xdotool(&["key", "g"]);
    window.until("a track without gizmos", |window| {
        let picture = window.screenshot();
        gates(&picture) == [None, None] && track(&picture).is_some()
    });
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_says_what_to_install() {
    let mut program = assert_cmd::Command::new(env!("CARGO_BIN_EXE_chunkwright"));
    let ended =
        program.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET").assert().code(1);
    assert!(String::from_utf8_lossy(&ended.get_output().stderr).contains("apt install xvfb"));
}
