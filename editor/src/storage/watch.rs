//! Notices when another program changes the project's file, or a model or texture.
//!
//! The system only says that something has happened in a folder. The files themselves are then looked at, every so
//! often, until they have stood still. So it does not matter whether a program saves in place, by rename or by halves.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::task::Waker;
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::ProjectFile;
use crate::models::{AssetStore, Location, Polled, real_path};
use crate::tasks::{Job, Progress};

const BETWEEN_LOOKS: Duration = Duration::from_millis(300);

/// Watches for as long as it lives.
#[derive(Default)]
pub struct Watch {
    /// Publishes each change of the project's file.
    job: Job<()>,
    messages: Option<Sender<Message>>,
    /// The file, with the revision of the assets and how many had been read.
    followed: Option<(Option<ProjectFile>, u64, usize)>,
}

enum Message {
    Follow(Option<ProjectFile>, AssetStore),
    Look,
    Stop,
}

impl Watch {
    /// Says what to watch now. It costs nothing while that stays the same. The assets are reloaded in the background.
    pub fn follow(&mut self, waker: &Waker, file: Option<&ProjectFile>, assets: &AssetStore) {
        let wanted = Some((file.cloned(), assets.revision(), assets.count()));
        if std::mem::replace(&mut self.followed, wanted) == self.followed {
            return;
        }
        if !self.job.is_running() {
            let ((messages, inbox), reloaded) = (channel(), waker.clone());
            self.messages = Some(messages.clone());
            self.job.start(waker, move |progress| serve(&messages, &inbox, &reloaded, progress));
        }
        self.send(Message::Follow(file.cloned(), assets.clone()));
    }

    /// For changes that the system does not tell of, such as another machine's on a network drive.
    pub fn look_now(&self) {
        self.send(Message::Look);
    }

    /// Whether the project's file has changed since this was last asked.
    pub fn take_change(&mut self) -> bool {
        self.job.poll().is_some()
    }

    fn send(&self, message: Message) {
        self.messages.as_ref().map(|messages| messages.send(message));
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.send(Message::Stop);
    }
}

fn serve(messages: &Sender<Message>, inbox: &Receiver<Message>, reloaded: &Waker, progress: &Progress<()>) {
    let (mut file, mut assets) = (None, AssetStore::default());
    // How the project's file looked at the last look, and when it was last read.
    let (mut before, mut compared) = (None, None);
    let mut first = inbox.recv().ok();
    loop {
        for message in first.into_iter().chain(inbox.try_iter()) {
            match message {
                Message::Follow(new_file, new_assets) => {
                    compared.take_if(|_| new_file != file);
                    (file, assets) = (new_file, new_assets);
                }
                Message::Look => {}
                Message::Stop => return,
            }
        }
        // Before the look, so that no change falls in between. Anew each time, since folders come and go.
        let project = file.as_ref().map(|file| Location::Disk(file.path().to_owned()));
        let listener = listen(&folders(assets.files().iter().chain(&project), assets.folder()), messages.clone());
        let polled = assets.poll();
        if polled == Polled::Reloaded {
            reloaded.wake_by_ref();
        }
        let now = project.and_then(|project| project.stamp());
        let stands_still = std::mem::replace(&mut before, now.clone()) == now;
        if stands_still
            && std::mem::replace(&mut compared, now.clone()) != now
            && file.as_ref().is_some_and(ProjectFile::changed_on_disk)
        {
            progress.publish(());
        }
        std::thread::sleep(BETWEEN_LOOKS);
        let may_rest = stands_still && polled == Polled::Unchanged && listener.is_ok();
        first = may_rest.then(|| inbox.recv().ok()).flatten();
    }
}

fn listen(folders: &BTreeSet<PathBuf>, messages: Sender<Message>) -> notify::Result<RecommendedWatcher> {
    let mut listener = notify::recommended_watcher(move |event: notify::Result<Event>| {
        // Reading is no change, and a look reads.
        if !event.is_ok_and(|event| event.kind.is_access()) {
            messages.send(Message::Look).ok();
        }
    })?;
    folders.iter().try_for_each(|folder| listener.watch(folder, RecursiveMode::NonRecursive))?;
    Ok(listener)
}

/// The folders that hold those files, and the files that links lead to. A folder that is missing will appear in the
/// nearest one above it. Within `home` those above count too, since any of them may be swapped for another.
fn folders<'a>(files: impl Iterator<Item = &'a Location>, home: Option<&Path>) -> BTreeSet<PathBuf> {
    let mut wanted = BTreeSet::new();
    for file in files.filter(|file| matches!(file, Location::Disk(_))) {
        let at_home =
            file.path().ancestors().skip(1).take_while(|above| home.is_some_and(|home| above.starts_with(home)));
        wanted.extend(at_home.chain(file.path().parent()).map(PathBuf::from));
        if file.path().is_symlink() {
            wanted.extend(real_path(file.path()).parent().map(PathBuf::from));
        }
    }
    let nearest = |folder: &PathBuf| folder.ancestors().find_map(|above| Location::Disk(above.to_owned()).find());
    wanted.iter().filter_map(nearest).map(|folder| real_path(folder.path())).collect()
}
