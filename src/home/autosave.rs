//! Writing a game to its file while it is played.

use super::problem::Result;
use super::recording_file::RecordingFile;
use crate::engine::TICKS_PER_SECOND;
use crate::formats::MAX_FILE_BYTES;
use crate::formats::recording::Writer;
use crate::replay::{Builder, Header, Recorder};

/// Flushing in just under a second means that a kill never costs a whole one.
const FLUSH_TICKS: u32 = 58;
const SYNC_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// One tick of play and the end record take fewer bytes than this.
const SPARE_BYTES: usize = 1 << 16;

pub(crate) struct Autosave {
    writer: Writer,
    pub(super) file: RecordingFile,
    /// There is no file until the game has this many events.
    min_events: usize,
    /// How many bytes the file has been given.
    offered: usize,
    synced_tick: u32,
    pub(super) is_saved: bool,
}

impl Autosave {
    pub(super) fn new(header: &Header, file: RecordingFile, min_events: usize) -> Self {
        Self {
            writer: Writer::new(header),
            file,
            min_events,
            offered: 0,
            synced_tick: 0,
            is_saved: false,
        }
    }

    /// Returns one line that says why the file is behind, if it is.
    pub fn warning(&self) -> Option<String> {
        self.file.trouble.as_ref().map(|cause| format!("NOT SAVING: {cause:.21}"))
    }

    /// Says whether any more of the game might make a file that could not be read back.
    pub fn is_full(&self, record: &Builder) -> bool {
        self.writer.bytes().len() + SPARE_BYTES > MAX_FILE_BYTES
            || record.actions_left() == 0
            || record.now().tick == u32::MAX
    }

    /// Writes each lock as it comes, and everything at least once a second.
    pub fn follow(&mut self, record: &Builder) {
        let now = record.now().tick;
        self.writer.follow(record);
        if now - self.writer.written_tick() >= FLUSH_TICKS {
            self.writer.flush(now);
        }
        self.write(record);
        if now - self.synced_tick >= SYNC_TICKS {
            self.synced_tick = now;
            self.file.sync();
        }
    }

    pub fn flush(&mut self, record: &Builder) {
        self.writer.follow(record);
        self.writer.flush(record.now().tick);
        self.write(record);
        self.file.sync();
    }

    /// Makes the file hold this record, which may be shorter than the one that it has followed.
    pub fn rewrite(&mut self, record: &Builder) {
        let old = std::mem::replace(&mut self.writer, Writer::new(&record.header));
        self.writer.follow(record);
        self.file.cut_back(
            old.bytes().iter().zip(self.writer.bytes()).take_while(|(old, new)| old == new).count(),
        );
        if self.offered > 0 {
            self.min_events = 0;
        }
        (self.offered, self.synced_tick) = (0, record.now().tick);
        self.flush(record);
    }

    fn is_worth_keeping(&self, record: &Builder) -> bool {
        record.events().len() >= self.min_events
            && self.writer.bytes().len() <= MAX_FILE_BYTES - SPARE_BYTES / 2
    }

    fn write(&mut self, record: &Builder) {
        let bytes = self.writer.bytes();
        if bytes.len() != self.offered && self.is_worth_keeping(record) {
            self.offered = bytes.len();
            self.file.update(bytes);
        }
    }

    /// Adds the end record, and says whether there is a game to [`save`](Self::save).
    pub(super) fn close(&mut self, recorder: &Recorder) -> bool {
        self.writer.follow(recorder.record());
        self.writer.close(recorder);
        self.is_worth_keeping(recorder.record())
    }

    /// Finishes the file. Once that has succeeded, later calls do nothing.
    pub(super) fn save(&mut self) -> Result<()> {
        if !self.is_saved {
            self.file.finish(self.writer.bytes())?;
            self.is_saved = true;
        }
        Ok(())
    }

    pub(super) fn is_on_disk(&self) -> bool {
        self.is_saved && self.file.holds(self.writer.bytes())
    }
}
