//! Getting recordings from the system's memory to the disk, on a thread that no key waits for.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

enum Unsynced {
    File(Arc<File>),
    /// A folder is synced so that a new file's name survives too.
    Folder(PathBuf),
    Reply(Sender<()>),
}

#[derive(Clone)]
pub(super) struct Syncer(Sender<Unsynced>);

impl Syncer {
    pub fn start() -> Self {
        let (sender, jobs) = mpsc::channel();
        // Devices and some folders cannot be synced, and the bytes are with the system either way.
        std::thread::spawn(move || {
            for job in jobs {
                match job {
                    Unsynced::File(file) => _ = file.sync_data(),
                    Unsynced::Folder(path) => {
                        _ = File::open(path).and_then(|folder| folder.sync_all())
                    }
                    Unsynced::Reply(waiting) => _ = waiting.send(()),
                }
            }
        });
        Self(sender)
    }

    pub fn file(&self, file: &Arc<File>) {
        let _ = self.0.send(Unsynced::File(Arc::clone(file)));
    }

    pub fn folder(&self, path: PathBuf) {
        let _ = self.0.send(Unsynced::Folder(path));
    }

    /// Until everything asked for so far is done.
    pub fn wait(&self) {
        let (sender, reply) = mpsc::channel();
        let _ = self.0.send(Unsynced::Reply(sender));
        let _ = reply.recv();
    }
}
