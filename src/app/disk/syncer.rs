//! Getting recordings from the system's memory to the disk, on a thread that no key waits for.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

/// Devices and some folders cannot be synced, and the bytes are with the system either way, so no
/// failure is told.
#[derive(Clone)]
pub(super) struct Syncer(Sender<Box<dyn FnOnce() + Send>>);

impl Syncer {
    pub fn start() -> Self {
        let (sender, jobs) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        std::thread::spawn(move || {
            for job in jobs {
                job();
            }
        });
        Self(sender)
    }

    pub fn file(&self, file: Arc<File>) {
        let _ = self.0.send(Box::new(move || _ = file.sync_data()));
    }

    /// A folder is synced so that a new file's name survives too.
    pub fn folder(&self, path: PathBuf) {
        let _ = self.0.send(Box::new(move || _ = File::open(path).and_then(|it| it.sync_all())));
    }

    /// Returns when everything that has been asked for is done.
    pub fn wait(&self) {
        let (sender, reply) = mpsc::channel();
        let _ = self.0.send(Box::new(move || _ = sender.send(())));
        let _ = reply.recv();
    }
}
