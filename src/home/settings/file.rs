//! `settings.toml`, and the files of two players at one keyboard, on disk.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::bindings::Control;
use super::key::{Device, Key};
use super::read::read;
use super::values::{Entry, Settings};
use super::write::{edit, template};
use crate::engine::Seat;
use crate::home::problem::{Problem, Result, shown};
use crate::home::storage::Storage;

const MAX_BYTES: usize = 64 << 10;
const MAX_WARNINGS: usize = 10;

struct Loaded {
    current: Settings,
    /// The settings as they were when the file was last read or written.
    saved: Settings,
}

pub(crate) struct SettingsFiles {
    storage: Rc<Storage>,
    /// The player's own settings come first. The seats' follow once they are wanted.
    loaded: Vec<Loaded>,
}

impl SettingsFiles {
    pub(in crate::home) fn new(storage: &Rc<Storage>) -> Self {
        let defaults = Loaded { current: Settings::default(), saved: Settings::default() };
        Self { storage: Rc::clone(storage), loaded: vec![defaults] }
    }

    pub fn own(&self) -> &Settings {
        self.of(None)
    }

    /// A seat has settings of its own only after [`load_seats`](Self::load_seats).
    pub fn of(&self, seat: Option<Seat>) -> &Settings {
        &self.loaded[self.position_of(seat)].current
    }

    /// Loading the seats' settings writes their files, which a player who plays alone has no use for.
    pub fn load_seats(&mut self) {
        if self.loaded.len() == 1 {
            self.loaded
                .extend(Seat::BOTH.map(|seat| load(&self.storage, Some(seat))).map(Loaded::of));
        }
    }

    /// Changes the settings and saves them. A failure is told, and tried again later.
    pub fn change<R>(&mut self, seat: Option<Seat>, change: impl FnOnce(&mut Settings) -> R) -> R {
        let position = self.position_of(seat);
        let result = change(&mut self.loaded[position].current);
        let saved = self.save();
        self.storage.report(saved);
        result
    }

    /// Gives a control these keys, and tells the player of each control that loses one by that.
    pub fn bind(&mut self, seat: Option<Seat>, device: Device, control: Control, keys: Vec<Key>) {
        let messages = self.storage.messages.clone();
        self.change(seat, |settings| {
            let bindings = settings.bindings_mut(device);
            for loser in bindings.rebind(&[(control, keys)], seat) {
                messages.refuse(format!("{} is now {}", loser.label(), bindings.describe(loser)));
            }
        });
    }

    pub(in crate::home) fn load(&mut self) {
        // A change that could not be saved yet must not be lost.
        for loaded in self.loaded.iter_mut().filter(|it| it.current == it.saved) {
            *loaded = Loaded::of(load(&self.storage, loaded.current.seat));
        }
    }

    pub(in crate::home) fn save(&mut self) -> Result<()> {
        for loaded in self.loaded.iter_mut().filter(|it| it.current != it.saved) {
            *loaded = Loaded::of(save(&self.storage, &loaded.saved, &loaded.current)?);
        }
        Ok(())
    }

    /// Says whether another home's file of this name has other settings than this home's.
    #[cfg(any(test, feature = "browser"))]
    pub(in crate::home) fn differ(&self, name: &str, theirs: &[u8]) -> bool {
        let seat =
            Seat::BOTH.into_iter().find(|&it| path_of(&self.storage, Some(it)).ends_with(name));
        let ours = self.storage.read(&path_of(&self.storage, seat)).unwrap_or_default();
        read(&ours, seat).0 != read(theirs, seat).0
    }

    fn position_of(&self, seat: Option<Seat>) -> usize {
        self.loaded.iter().position(|it| it.current.seat == seat).unwrap_or(0)
    }
}

impl Loaded {
    fn of(settings: Settings) -> Self {
        Self { current: settings.clone(), saved: settings }
    }
}

fn path_of(storage: &Storage, seat: Option<Seat>) -> PathBuf {
    let own = &storage.paths.settings;
    seat.map_or_else(|| own.clone(), |seat| own.with_file_name(format!("player{seat}.toml")))
}

/// A link that leads nowhere yet counts as no file, since that is how dotfiles are often set up.
fn contents(storage: &Storage, path: &Path) -> Result<Option<Vec<u8>>> {
    match storage.disk.read(path) {
        Ok(Some(file)) if file.len() > MAX_BYTES => Err(too_large(path)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        file => file.map_err(|error| Problem::reading(path, &error)),
    }
}

fn too_large(path: &Path) -> Problem {
    Problem::at(path, "the file is over the size limit of 64 KiB")
}

/// Whatever cannot be read keeps its default, with a warning. A missing file is written, to edit.
pub(in crate::home) fn load(storage: &Storage, seat: Option<Seat>) -> Settings {
    let (path, defaults) = (path_of(storage, seat), Settings::default_of(seat));
    let problem = match contents(storage, &path) {
        // In a read-only home the defaults serve just as well without a file.
        Ok(None) => return save(storage, &defaults, &defaults).unwrap_or(defaults),
        Ok(Some(file)) if file.trim_ascii().is_empty() => Problem::at(&path, "the file is empty"),
        Ok(Some(file)) => {
            let (settings, warnings) = read(&file, seat);
            for (line, warning) in warnings.into_iter().take(MAX_WARNINGS) {
                storage.messages.warn(Problem::new(format!("{}:{line}: {warning}", shown(&path))));
            }
            return settings;
        }
        Err(problem) => problem,
    };
    storage.messages.warn(format!("{problem}; using the defaults"));
    defaults
}

/// Writes only the values in which `new` differs from `old`. Returns `new` with the keys that the
/// file now has, since another running copy may have bound some too.
pub(in crate::home) fn save(storage: &Storage, old: &Settings, new: &Settings) -> Result<Settings> {
    let path = path_of(storage, new.seat);
    let _lock = storage.disk.lock(&path).map_err(|error| Problem::writing(&path, &error))?;
    let file = contents(storage, &path)?.filter(|file| !file.trim_ascii().is_empty());
    let file = file.unwrap_or_else(|| template(new).into());
    let edited = edit(&file, old, new);
    if edited.len() > MAX_BYTES {
        return Err(too_large(&path));
    }
    storage.replace(&path, &edited)?;
    let ([before, after], mut merged) =
        ([file, edited].map(|it| read(&it, new.seat).0), new.clone());
    for entry in new.entries() {
        if let Entry::Keys(control, device) = entry
            && entry.toml(old) == entry.toml(new)
            && entry.toml(&before) != entry.toml(&after)
        {
            let (label, keys) = (control.label(), after.bindings(device).describe(control));
            let why = "another running blocktape had given it the same key";
            storage.messages.warn(format!("{label} is now {keys}, since {why}."));
        }
    }
    for device in [Device::Keyboard, Device::Pad] {
        merged.bindings_mut(device).clone_from(after.bindings(device));
    }
    Ok(merged)
}
