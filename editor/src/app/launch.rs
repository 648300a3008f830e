//! Opening the window, or saying what the system lacks for one.

use chunkwright_core::check::Problem;

use super::App;
use crate::storage;
use crate::workbench::DialogStyle;

#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    #[error(transparent)]
    Project(#[from] Problem),
    #[error(
        "there is no display to open the editor on ({0}). Start it from a desktop, or install a virtual one \
         (Debian and Ubuntu: `apt install xvfb`, then `xvfb-run chunkwright`). The commands in `chunkwright --help` need none"
    )]
    NoDisplay(String),
    #[error(
        "the editor needs the system library {library}, which is missing. Install it (Debian and Ubuntu: \
         `apt install {debian}`; Fedora: `dnf install {fedora}`)"
    )]
    MissingLibrary { library: &'static str, debian: &'static str, fedora: &'static str },
    #[error(
        "the editor needs OpenGL 3.3, which this system does not offer ({0}). Update the graphics driver, or install \
         Mesa (Debian and Ubuntu: `apt install libgl1 libegl1 libgl1-mesa-dri`; Fedora: `dnf install mesa-libGL \
         mesa-libEGL mesa-dri-drivers`)"
    )]
    NoOpenGl(String),
    /// Says what to install.
    #[error("{0}")]
    Renderer(String),
}

/// Opens the editor on a project file or preset, and returns when it is closed.
pub fn run(project: Option<&str>) -> Result<(), LaunchError> {
    let opened = project.map_or_else(|| storage::open_preset(storage::DEFAULT_PRESET), storage::open)?;
    #[cfg(all(unix, not(target_os = "macos")))]
    window_system::check()?;
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("chunkwright")
        .with_icon(icon())
        .with_title("Chunkwright")
        .with_inner_size([1440.0, 860.0])
        .with_min_inner_size([960.0, 540.0]);
    let options = eframe::NativeOptions {
        viewport,
        // The default menu's Quit ends the program without the question about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            _ = winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false)
        })),
        ..Default::default()
    };
    let create: eframe::AppCreator = Box::new(|creation| {
        crate::render::install(creation)?;
        #[cfg(windows)]
        leave_console();
        Ok(Box::new(App::new(creation, opened, DialogStyle::System).keeping_work_in(storage::data_folder())))
    });
    eframe::run_native("Chunkwright", options, create).map_err(|error| match error {
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => LaunchError::NoDisplay(cause(&error)),
        eframe::Error::AppCreation(cause) => LaunchError::Renderer(cause.to_string()),
        _ => LaunchError::NoOpenGl(cause(&error)),
    })
}

/// The commands need a console program. The editor lets its console go once nothing is left to print, so that the
/// console's window closes, or else can be closed without ending the editor.
#[cfg(windows)]
fn leave_console() {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn FreeConsole() -> i32;
    }
    FreeConsole();
}

pub fn icon() -> egui::IconData {
    eframe::icon_data::from_png_bytes(include_bytes!("../../../assets/icon.png")).unwrap_or_default()
}

/// A window as high as its monitor has its lower edge pushed off it by the title bar.
pub fn fit_to_monitor(ctx: &egui::Context) {
    const TITLE_BAR: f32 = 32.0;
    let monitor = ctx.input(|input| input.viewport().monitor_size);
    if monitor.is_some_and(|monitor| ctx.content_rect().height() + TITLE_BAR > monitor.y) {
        ctx.send_viewport_cmd(egui::ViewportCommand::Maximized(true));
    }
}

/// The error without the places in source files that the window library puts before it.
fn cause(error: &eframe::Error) -> String {
    error.to_string().rsplit(": ").next().unwrap_or_default().trim().to_owned()
}

/// The window library loads these as it starts, and panics where one is missing.
#[cfg(all(unix, not(target_os = "macos")))]
mod window_system {
    use super::LaunchError;

    /// The file, and its package on Debian and on Fedora.
    type Library = (&'static str, &'static str, &'static str);

    const KEYBOARD: Library = ("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon");
    const WAYLAND: &[Library] = &[KEYBOARD, ("libwayland-client.so.0", "libwayland-client0", "libwayland-client")];
    const X11: &[Library] = &[
        KEYBOARD,
        ("libX11.so.6", "libx11-6", "libX11"),
        ("libX11-xcb.so.1", "libx11-xcb1", "libX11-xcb"),
        ("libXcursor.so.1", "libxcursor1", "libXcursor"),
        ("libXi.so.6", "libxi6", "libXi"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
    ];

    pub fn check() -> Result<(), LaunchError> {
        let is_set = |variable: &str| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
        let needed = match (is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET"), is_set("DISPLAY")) {
            (true, _) => WAYLAND,
            (_, true) => X11,
            _ => return Err(LaunchError::NoDisplay("neither DISPLAY nor WAYLAND_DISPLAY is set".to_owned())),
        };
        // SAFETY: these are the system libraries that the window library is about to load itself.
        let is_missing = |library: &&Library| unsafe { libloading::Library::new(library.0) }.is_err();
        match needed.iter().find(is_missing) {
            Some(&(library, debian, fedora)) => Err(LaunchError::MissingLibrary { library, debian, fedora }),
            None => Ok(()),
        }
    }
}
