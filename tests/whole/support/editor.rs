//! The real app without a display, driven through the names of its controls.

use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use chunkwright::app::App;
use chunkwright::storage::{self, Opened};
use chunkwright::workbench::{Command, DialogStyle, Workbench};
use chunkwright_core::project::Project;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::{Harness, Node};

use super::NodeT;

/// The seconds that one frame stands for.
const FRAME: f32 = 0.05;
const PATIENCE: Duration = Duration::from_secs(60);

/// Each action runs frames until its effects show. It dereferences to the `egui_kittest` harness.
pub struct Editor(Harness<'static, App>);

impl Editor {
    /// The editor on a project file or a preset.
    pub fn open(name_or_path: impl AsRef<Path>) -> Self {
        Self::start(storage::open(name_or_path).unwrap(), None, None)
    }

    /// Like [`Self::open`], but it keeps recovery files and backups, in that folder.
    pub fn keeping_work_in(data: &Path, name_or_path: impl AsRef<Path>) -> Self {
        Self::start(storage::open(name_or_path).unwrap(), Some(data.to_owned()), None)
    }

    /// The editor on a project that has no file.
    pub fn with(project: Project) -> Self {
        Self::start(Opened { project, assets: Default::default(), file: None }, None, None)
    }

    /// Ends the editor, and starts another with what this one remembers.
    pub fn restart(mut self, name_or_path: impl AsRef<Path>) -> Self {
        let remembered = Box::leak(Box::<Remembered>::default());
        eframe::App::save(self.0.state_mut(), remembered);
        Self::start(storage::open(name_or_path).unwrap(), None, Some(remembered))
    }

    fn start(opened: Opened, data: Option<PathBuf>, remembered: Option<&'static dyn eframe::Storage>) -> Self {
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(FRAME).with_max_steps(2);
        let mut editor = Self(builder.build_eframe(|creation| {
            creation.storage = remembered;
            App::new(creation, opened, DialogStyle::InWindow).keeping_work_in(data)
        }));
        editor.settle();
        editor
    }

    /// Else a letter that the built-in fonts lack is a panic. The system's fonts are not used here.
    pub fn allowing_any_script(self) -> Self {
        self.0.ctx.set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
        self
    }

    pub fn from_ron(text: &str) -> Self {
        Self::with(chunkwright_core::file::read(text.as_bytes()).unwrap())
    }

    pub fn workbench(&mut self) -> &mut Workbench {
        self.0.state_mut().workbench_mut()
    }

    pub fn project(&self) -> Arc<Project> {
        self.0.state().workbench().project()
    }

    /// Runs a few frames, and waits for files, for the check of what they edited and for the preview.
    pub fn settle(&mut self) {
        self.0.step();
        self.until(|editor| !editor.state().has_file_tasks() && !chunkwright::widgets::is_input_pending(&editor.ctx));
        self.workbench().finish_check();
        self.0.step();
        self.until(|editor| {
            editor.workbench().update_preview(|_| {});
            !editor.workbench().preview.is_seeking()
        });
        self.0.run_steps(2);
    }

    /// Runs frames until background work has made `done` true.
    #[track_caller]
    pub fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(started.elapsed() < PATIENCE, "it never happened; the window holds {:#?}", self.names());
            std::thread::sleep(Duration::from_millis(5));
            self.0.step();
        }
    }

    /// The name of every control, and every text.
    pub fn names(&self) -> Vec<String> {
        self.0.root().children_recursive().filter_map(|node| name(&node)).collect()
    }

    /// Whether some name or text contains that.
    pub fn shows(&self, text: &str) -> bool {
        self.names().iter().any(|name| name.contains(text))
    }

    /// The control with exactly that name. Of several, the last, which is the one in an open menu or dialog.
    #[track_caller]
    pub fn control(&self, wanted: &str) -> Node<'_> {
        let named = self.0.root().children_recursive().filter(|node| name(node).as_deref() == Some(wanted));
        match named.max_by_key(|node| node.accesskit_node().role() != Role::Label) {
            Some(node) => node,
            None => panic!("nothing is called {wanted:?} among {:#?}", self.names()),
        }
    }

    #[track_caller]
    pub fn rect(&self, name: &str) -> Rect {
        self.control(name).rect()
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.click_at(self.rect(name).center());
    }

    pub fn click_at(&mut self, position: Pos2) {
        self.0.hover_at(position);
        self.button(position, true);
        self.button(position, false);
        self.settle();
    }

    pub fn double_click_at(&mut self, position: Pos2) {
        self.0.run_steps(20);
        self.0.hover_at(position);
        [true, false, true, false].into_iter().for_each(|pressed| self.button(position, pressed));
        self.settle();
    }

    /// Presses the left button and moves, without releasing it.
    pub fn hold_and_move(&mut self, from: Pos2, to: Pos2) {
        self.0.hover_at(from);
        self.button(from, true);
        (1..=4_u8).for_each(|step| self.0.hover_at(from.lerp(to, f32::from(step) / 4.0)));
        self.settle();
    }

    pub fn release(&mut self, position: Pos2) {
        self.button(position, false);
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.hold_and_move(from, to);
        self.release(to);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Gives a command as its menu line would.
    pub fn command(&mut self, command: Command) {
        self.workbench().commands.send(command);
        self.settle();
    }

    /// Types into whatever has the keyboard, and presses Enter.
    pub fn type_line(&mut self, text: &str) {
        self.0.event(Event::Text(text.to_owned()));
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Replaces what a text or number field holds.
    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.type_line(text);
    }

    /// Answers the open file dialog.
    #[track_caller]
    pub fn choose_path(&mut self, path: &Path) {
        self.fill("Path", path.to_str().unwrap());
    }

    /// Presses the window's close button. Returns whether the editor held the window open.
    pub fn close(&mut self) -> bool {
        self.0.input_mut().viewports.get_mut(&ViewportId::ROOT).unwrap().events.push(ViewportEvent::Close);
        self.0.step();
        let is_held =
            self.0.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose);
        self.settle();
        is_held
    }

    pub fn drop_files(&mut self, paths: &[&Path]) {
        let files = paths.iter().map(|path| Arc::new(Dropped(path.to_path_buf())) as _);
        self.0.input_mut().dropped_files.extend(files);
        self.settle();
    }

    fn button(&self, pos: Pos2, pressed: bool) {
        self.0.event(Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE });
    }
}

fn name(node: &Node) -> Option<String> {
    let node = node.accesskit_node();
    if node.role() == Role::Label { node.value() } else { node.label() }
}

#[derive(Default)]
struct Remembered(std::collections::HashMap<String, String>);

impl eframe::Storage for Remembered {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Deref for Editor {
    type Target = Harness<'static, App>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Editor {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
