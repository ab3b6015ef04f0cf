//! All that the game needs of a browser.

pub trait Host: Send + Sync {
    /// In seconds since 1970.
    fn now(&self) -> u64;
    fn random(&self) -> u64;

    /// The names of all that is in the storage, which other pages may share.
    fn stored_names(&self) -> Vec<String>;
    fn load(&self, name: &str) -> Option<String>;
    /// An error says why not, in words for the player.
    fn store(&self, name: &str, value: &str) -> Result<(), String>;
    fn forget(&self, name: &str);

    fn workers(&self) -> usize;
    /// Has a worker run an [`Answerer`](super::Answerer), and report to [`Page::hear`](super::Page::hear).
    fn ask(&self, id: u32, question: &[u8]);
    fn cancel(&self, id: u32);

    /// Opens a WebSocket, and gives its number.
    fn connect(&self, url: &str) -> Result<u32, String>;
    fn send(&self, socket: u32, text: &str);
    /// The next message if one has come, or why no more will.
    fn receive(&self, socket: u32) -> Result<Option<String>, String>;
    fn disconnect(&self, socket: u32);

    fn download(&self, name: &str, bytes: &[u8]);
    fn copy(&self, text: &str);
    /// The samples are for [`Page::SAMPLE_RATE`](super::Page::SAMPLE_RATE). A sound that has the same id stops.
    fn play(&self, id: u32, samples: &[f32], volume: f32);
}
