//! A scratch folder in which to run the real program.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use blocktape::Replay;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_blocktape");

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    /// Its name has a space and an accent, so that every test tries those.
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("mes parties é ").tempdir().unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn game(&self, name: &str) -> Replay {
        Replay::load(self.read(name).as_slice()).unwrap()
    }

    /// The names in a folder, sorted.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// With its home in here, and no display or sound card of the real machine.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.root()).env("BLOCKTAPE_HOME", self.path("home"));
        // Relative, because ALSA splits this path at spaces.
        command.env("ALSA_CONFIG_PATH", "./alsa.conf");
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "NO_COLOR", "SSH_CONNECTION"] {
            command.env_remove(name);
        }
        command
    }
}
