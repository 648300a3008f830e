//! The whole app without a window: its frames in each workspace, a far scrub, and an hour of play.

use std::path::Path;
use std::time::Instant;

use chunkwright::app::App;
use chunkwright::storage;
use chunkwright::workbench::{Destination, DialogStyle, Workbench, WorkspaceId};
use cpu_time::ThreadTime;
use eframe::App as _;
use egui::{Context, Pos2, RawInput, Rect, vec2};

use super::{Projects, compare, memory};

const FRAME: f64 = 1.0 / 60.0;
const FRAMES: usize = 41;
/// The longest frame that the preview plays in full, in seconds.
const LONG_FRAME: f64 = 0.25;
const FAR: f64 = 1_000_000.0;

struct Window {
    ctx: Context,
    app: App,
    time: f64,
}

impl Window {
    /// The editor on that project, once its run plays.
    fn open(path: &Path) -> Self {
        let ctx = Context::default();
        let creation = eframe::CreationContext::_new_kittest(ctx.clone());
        let app = App::new(&creation, storage::open_file(path).unwrap(), DialogStyle::InWindow);
        let mut window = Self { ctx, app, time: 0.0 };
        window.workbench().finish_check();
        while window.workbench().preview.track().is_none() {
            window.frame(FRAME);
        }
        window
    }

    fn workbench(&mut self) -> &mut Workbench {
        self.app.workbench_mut()
    }

    /// Lets so many seconds pass, and returns those that the frame took, up to its triangles.
    fn frame(&mut self, passed: f64) -> f64 {
        self.time += passed;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1440.0, 860.0)));
        let input = RawInput { screen_rect, time: Some(self.time), predicted_dt: passed as f32, ..RawInput::default() };
        let began = Instant::now();
        let mut output = self.ctx.run_ui(input, |ui| self.app.ui(ui, &mut eframe::Frame::_new_kittest()));
        output.textures_delta.clear();
        assert!(!self.ctx.tessellate(output.shapes, output.pixels_per_point).is_empty());
        began.elapsed().as_secs_f64()
    }

    /// The seconds of a frame in which its thread had the processor.
    fn busy_frame(&mut self) -> f64 {
        let began = ThreadTime::now();
        self.frame(FRAME);
        began.elapsed().as_secs_f64()
    }
}

/// The CPU time of the median frame of each workspace. Background work goes on meanwhile, as it does in the editor.
pub fn workspaces(projects: &Projects) {
    let mut windows = projects.each_ref().map(|path| Window::open(path));
    for &workspace in WorkspaceId::ALL {
        windows.iter_mut().for_each(|window| window.workbench().go_to(Destination::Workspace(workspace)));
        let frames: Vec<[f64; 2]> = (0..FRAMES).map(|_| windows.each_mut().map(Window::busy_frame)).collect();
        assert!(windows.iter().all(|window| window.app.open_workspace() == workspace));
        let medians = [0, 1].map(|which| {
            let mut seconds: Vec<f64> = frames.iter().map(|frame| frame[which]).collect();
            *seconds.select_nth_unstable_by(FRAMES / 2, f64::total_cmp).1
        });
        compare(&format!("frame-{}", workspace.label().to_lowercase()), medians, 2.0);
    }
}

pub fn scrub([_, large]: &Projects) {
    let mut window = Window::open(large);
    for distance in [FAR, FAR / 2.0] {
        window.workbench().preview.distance = distance;
        let (began, mut worst) = (Instant::now(), 0.0_f64);
        while window.workbench().preview.track().is_none_or(|track| (track.distance() - distance).abs() > 100.0) {
            assert_eq!(window.workbench().preview.error(), None);
            let seconds = window.frame(FRAME);
            worst = worst.max(seconds);
            std::thread::sleep(std::time::Duration::from_secs_f64((FRAME - seconds).max(0.0)));
        }
        let (km, seconds) = (distance / 1e3, began.elapsed().as_secs_f64());
        println!("scrubbing to {km} km: there after {seconds:.2} s; the slowest frame took {:.1} ms", 1e3 * worst);
    }
}

/// Plays for an hour in long frames, and prints how the heap has grown since the start.
pub fn hour([_, large]: &Projects) {
    let mut window = Window::open(large);
    let mut grown = Vec::new();
    memory::count_from_now();
    for _ in 0..6 {
        let frames = (0..(600.0 / LONG_FRAME) as u32).map(|_| {
            window.frame(LONG_FRAME);
            memory::grown()
        });
        grown.push(format!("{:.0}", frames.max().unwrap() as f64 / 1e6));
    }
    let km = window.workbench().preview.track().unwrap().distance() / 1e3;
    assert!(km > 70.0, "the run stopped at {km} km");
    println!(
        "an hour's preview, {km:.0} km: the most MB of heap over the start, in each ten minutes: {}",
        grown.join(", ")
    );
}
