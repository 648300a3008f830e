//! Asking for a file: by the system's dialog where there is one, else by a browser in the window.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::task::Waker;
use std::time::{Duration, Instant};

use super::browser::FileBrowser;
use crate::tasks::Job;

/// A system dialog that answers "nothing" sooner than this was never shown: nobody cancels so fast.
const NEVER_SHOWN: Duration = Duration::from_millis(700);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Open,
    OpenMany,
    Save,
    Folder,
    /// A folder to write to, which need not exist yet.
    SaveFolder,
}

#[derive(Clone, Debug)]
pub struct FileRequest {
    pub(super) title: String,
    pub(super) kind: FileKind,
    pub(super) extensions: Vec<String>,
    pub(super) start: Option<PathBuf>,
}

impl FileRequest {
    pub fn new(title: impl Into<String>, kind: FileKind) -> Self {
        Self { title: title.into(), kind, extensions: Vec::new(), start: None }
    }

    /// The files to list, without dots. A name to save under gets the first, unless it has one of them.
    pub fn extensions(self, extensions: &[&str]) -> Self {
        Self { extensions: extensions.iter().map(ToString::to_string).collect(), ..self }
    }

    /// The folder to start in or, for saving, the file to suggest.
    pub fn start(self, path: impl Into<PathBuf>) -> Self {
        Self { start: Some(path.into()), ..self }
    }

    pub(super) fn accepts(&self, path: &std::path::Path) -> bool {
        let has = |wanted: &String| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
        self.extensions.is_empty() || self.extensions.iter().any(has)
    }

    /// The folder and the file name to show first.
    pub(super) fn first_place(&self, last_folder: Option<&PathBuf>) -> (PathBuf, String) {
        let start = self.start.clone().unwrap_or_default();
        let name = start.file_name().filter(|_| self.kind == FileKind::Save && !start.is_dir());
        let folder = start.ancestors().find(|folder| folder.is_dir()).map(PathBuf::from).or(last_folder.cloned());
        let folder = std::path::absolute(folder.unwrap_or(".".into())).unwrap_or_default();
        (folder, name.unwrap_or_default().to_string_lossy().into_owned())
    }
}

/// Where the chosen paths arrive. Nothing does if the dialog is cancelled.
#[derive(Clone, Default)]
pub struct FileAnswer(Rc<RefCell<Option<Vec<PathBuf>>>>);

impl FileAnswer {
    /// At least one path, once.
    pub fn take(&self) -> Option<Vec<PathBuf>> {
        self.0.take()
    }

    /// The path of a request for one.
    pub fn take_one(&self) -> Option<PathBuf> {
        self.take()?.pop()
    }
}

/// Which dialogs to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogStyle {
    System,
    InWindow,
}

/// At most one file dialog is open.
pub struct Dialogs {
    style: DialogStyle,
    waker: Waker,
    asked: Option<(FileRequest, FileAnswer)>,
    system: Job<(Vec<PathBuf>, Duration)>,
    browser: Option<FileBrowser>,
    last_folder: Option<PathBuf>,
}

impl Dialogs {
    pub fn new(style: DialogStyle, waker: Waker) -> Self {
        Self { style, waker, asked: None, system: Job::default(), browser: None, last_folder: None }
    }

    /// On Windows, makes the window their owner, so that they cannot fall behind it.
    pub fn belong_to(window: &eframe::CreationContext) {
        if cfg!(windows) {
            window
                .egui_ctx
                .data_mut(|data| data.insert_temp(egui::Id::NULL, rfd::FileDialog::new().set_parent(window)));
        }
    }

    pub fn style(&self) -> DialogStyle {
        self.style
    }

    pub fn ask(&mut self, request: FileRequest) -> FileAnswer {
        let answer = FileAnswer::default();
        self.system.cancel();
        self.browser = None;
        self.asked = Some((request, answer.clone()));
        answer
    }

    pub fn is_open(&self) -> bool {
        self.asked.is_some()
    }

    pub fn ui(&mut self, ctx: &egui::Context) {
        let Some((request, answer)) = self.asked.clone() else { return };
        let Some(paths) = self.outcome(ctx, &request) else { return };
        self.last_folder = paths.first().and_then(|path| path.parent()).map(PathBuf::from).or(self.last_folder.take());
        answer.0.replace(Some(paths).filter(|paths| !paths.is_empty()));
        (self.asked, self.browser) = (None, None);
        ctx.request_repaint();
    }

    /// The chosen paths once the dialog has closed: none if it was cancelled.
    fn outcome(&mut self, ctx: &egui::Context, request: &FileRequest) -> Option<Vec<PathBuf>> {
        if self.style == DialogStyle::InWindow || self.browser.is_some() {
            let last_folder = self.last_folder.as_ref();
            return self.browser.get_or_insert_with(|| FileBrowser::new(request, last_folder)).ui(ctx, request);
        }
        if !self.system.is_running() {
            let (request, place) = (request.clone(), request.first_place(self.last_folder.as_ref()));
            let dialog = ctx.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default();
            self.system.start(&self.waker, move |_| {
                let opened = Instant::now();
                (system_dialog(dialog, &request, place), opened.elapsed())
            });
        }
        // A dialog that died counts as one that was never shown.
        let (paths, open_for) = self.system.poll().or_else(|| (!self.system.is_running()).then(Default::default))?;
        self.system.cancel();
        match paths.first() {
            None if open_for < NEVER_SHOWN => self.style = DialogStyle::InWindow,
            // The system asked about replacing the name as typed, not the name with its extension.
            Some(path) if request.kind == FileKind::Save && !request.accepts(path) => {
                let named = with_extension(request, path.clone());
                if !named.exists() {
                    return Some(vec![named]);
                }
                self.browser = Some(FileBrowser::new(&request.clone().start(named), None));
            }
            _ => return Some(paths),
        }
        ctx.request_repaint();
        None
    }
}

/// The path with the request's first extension added, unless it has one of them.
pub(super) fn with_extension(request: &FileRequest, path: PathBuf) -> PathBuf {
    if request.accepts(&path) { path } else { path.with_added_extension(&request.extensions[0]) }
}

fn system_dialog(dialog: rfd::FileDialog, request: &FileRequest, (folder, name): (PathBuf, String)) -> Vec<PathBuf> {
    let mut dialog = dialog.set_title(&request.title).set_directory(folder);
    if !request.extensions.is_empty() {
        dialog = dialog.add_filter(request.extensions.join(", "), &request.extensions);
    }
    match request.kind {
        FileKind::Open => dialog.pick_file().into_iter().collect(),
        FileKind::OpenMany => dialog.pick_files().unwrap_or_default(),
        FileKind::Save => dialog.set_file_name(name).save_file().into_iter().collect(),
        FileKind::Folder | FileKind::SaveFolder => dialog.pick_folder().into_iter().collect(),
    }
}
