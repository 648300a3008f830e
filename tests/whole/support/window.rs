//! The built program in a real window, on a virtual display of its own.
//!
//! It needs Xvfb, xdotool, ImageMagick's `import` and Mesa.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(120);

pub struct Window {
    editor: Option<Process>,
    display: String,
    _server: Process,
    home: TempDir,
}

/// Killed when dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Window {
    /// Starts the editor with those arguments. Its window is 1440 × 860, at the top left of the screen.
    pub fn open(arguments: &[&str]) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "1440x860x24", "-nolisten", "tcp", "-noreset"]);
        let mut server =
            Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let (display, home) = (format!(":{}", number.trim()), TempDir::new().unwrap());
        let mut window = Self { editor: None, display, _server: server, home };
        window.restart(arguments);
        window
    }

    /// Kills the editor, and starts it again with the same home folder.
    pub fn restart(&mut self, arguments: &[&str]) {
        self.editor = None;
        let mut editor = self.program(env!("CARGO_BIN_EXE_chunkwright"));
        editor.args(arguments).current_dir(self.home()).env("LIBGL_ALWAYS_SOFTWARE", "1");
        self.editor = Some(Process(editor.spawn().unwrap()));
        let focus = ["search", "--onlyvisible", "--name", "Chunkwright", "windowfocus"];
        self.until("a window", |window| window.try_xdotool(&focus));
    }

    /// Ends the editor by its own command.
    pub fn quit(&mut self) {
        let mut editor = self.editor.take().unwrap();
        self.xdotool(&["key", "ctrl+q"]);
        self.until("an end", |_| editor.0.try_wait().unwrap().is_some());
    }

    pub fn title(&self) -> String {
        let search = ["search", "--onlyvisible", "--name", "Chunkwright", "getwindowname"];
        String::from_utf8_lossy(&self.program("xdotool").args(search).output().unwrap().stdout).into_owned()
    }

    /// The editor's home folder and working folder.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Gives input, as in `["key", "ctrl+s"]` or `["mousemove", "10", "20", "click", "1"]`.
    pub fn xdotool(&self, arguments: &[&str]) {
        assert!(self.try_xdotool(arguments), "xdotool {arguments:?} failed");
    }

    pub fn screenshot(&self) -> RgbImage {
        let picture =
            self.program("import").args(["-window", "root", "png:-"]).output().expect("ImageMagick is installed");
        image::load_from_memory(&picture.stdout).unwrap().to_rgb8()
    }

    /// Waits for `done`. Fails if the editor ends first.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut done: impl FnMut(&Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            let ended = self.editor.as_mut().and_then(|editor| editor.0.try_wait().unwrap());
            assert_eq!(ended, None, "the editor ended before there was {what}");
            assert!(started.elapsed() < PATIENCE, "there never was {what}");
            std::thread::sleep(Duration::from_millis(200));
        }
    }

    fn try_xdotool(&self, arguments: &[&str]) -> bool {
        self.program("xdotool").args(arguments).output().expect("xdotool is installed").status.success()
    }

    fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env_remove("DBUS_SESSION_BUS_ADDRESS");
        command.envs(
            ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"]
                .map(|name| (name, self.home())),
        );
        command
    }
}
