//! The coach's work, kept so that it need not be done again. Deleting it changes no result.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::disk::Disk;
use super::storage::Storage;
use crate::formats::codec::{decode, encode};
use crate::study::COACH_VERSION;

/// One kind of the coach's results, a file for each. It can be shared among threads.
#[derive(Clone)]
pub(crate) struct ReviewCache {
    disk: Arc<dyn Disk>,
    folder: PathBuf,
    most_files: usize,
}

impl ReviewCache {
    /// The verdicts on one side's moves take about 20 kB.
    pub(super) fn of_verdicts(storage: &Storage) -> Self {
        Self::new(storage, "verdicts", 4_000)
    }

    /// A round's digest takes about 1 kB.
    pub(super) fn of_digests(storage: &Storage) -> Self {
        Self::new(storage, "digests", 50_000)
    }

    fn new(storage: &Storage, name: &str, most_files: usize) -> Self {
        Self {
            disk: Arc::clone(&storage.disk),
            folder: storage.paths.of("cache").join(name),
            most_files,
        }
    }

    /// `key` must hold all that the result depends on, apart from the coach itself.
    pub fn get<T: DeserializeOwned>(&self, key: &impl Hash) -> Option<T> {
        let bytes = self.disk.read(&self.path_of(key)).ok()??;
        let (checksum, body) = bytes.split_first_chunk()?;
        (*checksum == crc32fast::hash(body).to_le_bytes()).then(|| decode(body))?
    }

    /// A result that cannot be written is only made again the next time.
    pub fn put(&self, key: &impl Hash, result: &impl Serialize) {
        let body = encode(result);
        if self.disk.make_folder(&self.folder).is_ok() {
            let file = [&crc32fast::hash(&body).to_le_bytes()[..], &body].concat();
            self.disk.write_cache(&self.path_of(key), &file);
        }
    }

    /// Removes the oldest files, if there are too many.
    pub fn trim(&self) {
        let names = self.disk.names(&self.folder).unwrap_or_default();
        let Some(excess @ 1..) = names.len().checked_sub(self.most_files) else { return };
        let mut paths: Vec<PathBuf> = names.iter().map(|name| self.folder.join(name)).collect();
        paths.sort_by_cached_key(|path| self.disk.stamp(path).map(|stamp| stamp.modified));
        for path in &paths[..excess] {
            // A file that stays costs only its space.
            let _ = self.disk.remove(path);
        }
    }

    fn path_of(&self, key: &impl Hash) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        (env!("CARGO_PKG_VERSION"), COACH_VERSION, key).hash(&mut hasher);
        self.folder.join(format!("{:016x}.cache", hasher.finish()))
    }
}
