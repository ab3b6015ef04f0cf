//! All that the game needs of a browser.

pub trait Host: Send + Sync {
    /// Returns the time in seconds since 1970.
    fn now(&self) -> u64;
    fn random(&self) -> u64;

    /// Returns the paths of all the files under a folder, starting from that folder.
    fn files_under(&self, folder: &str) -> Vec<String>;
    /// Returns a file's length, and the time of its last change in milliseconds since 1970.
    fn stamp(&self, path: &str) -> Option<(u64, u64)>;
    /// An error says why the file cannot be read, in words for the player.
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>, String>;
    /// Writes a file whole, or with `None` removes it. If the browser's storage will not take the
    /// file, the host keeps it in memory and tells the player.
    fn write(&self, path: &str, bytes: Option<&[u8]>);
    fn rename(&self, from: &str, to: &str) -> Result<(), String>;
    fn set_open(&self, path: &str, is_open: bool);
    /// Returns whether this tab or another has the file open.
    fn is_open(&self, path: &str) -> bool;

    fn workers(&self) -> usize;
    /// Has a worker run [`RequestSteps`](super::RequestSteps), and report to
    /// [`Page::take_report`](super::Page::take_report).
    fn submit(&self, id: u32, request: &[u8]);
    fn cancel(&self, id: u32);

    /// Opens a WebSocket, and gives its number.
    fn connect(&self, url: &str) -> Result<u32, String>;
    fn send(&self, socket: u32, text: &str);
    /// Returns the next message if one has come, or why no more will.
    fn receive(&self, socket: u32) -> Result<Option<String>, String>;
    fn disconnect(&self, socket: u32);

    fn download(&self, name: &str, bytes: &[u8]);
    fn copy(&self, text: &str);
    /// The samples are for [`Page::SAMPLE_RATE`](super::Page::SAMPLE_RATE). A sound that has the same id stops.
    fn play(&self, id: u32, samples: &[f32], volume: f32);
}
