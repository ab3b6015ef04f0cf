//! The themes: those that are built in, and the player's own files in the home's `themes` folder.

mod read;
#[cfg(test)]
mod tests;

use std::path::Path;

use self::read::read;
use super::paths::{has_extension, is_hidden};
use super::problem::{Problem, Result, shown};
use super::storage::Storage;
use crate::render::Theme;
use crate::text::{quoted, suggestion};

pub(super) const FOLDER: &str = "themes";
pub(super) const DEFAULT_THEME: &str = "night";
const MAX_BYTES: usize = 16 << 10;
const MAX_WARNINGS: usize = 10;

/// The default theme's file is empty, since it changes nothing.
const BUILT_IN: [(&str, &str); 8] = [
    (DEFAULT_THEME, ""),
    ("greens", include_str!("built-in/greens.toml")),
    ("amber", include_str!("built-in/amber.toml")),
    ("console", include_str!("built-in/console.toml")),
    ("neon", include_str!("built-in/neon.toml")),
    ("pastel", include_str!("built-in/pastel.toml")),
    ("paper", include_str!("built-in/paper.toml")),
    ("contrast", include_str!("built-in/contrast.toml")),
];

/// Each theme with its name in lower case, the built-in ones first.
#[derive(Default)]
pub(crate) struct Themes(Vec<(String, Theme)>);

impl Themes {
    pub fn built_in() -> Self {
        Self(BUILT_IN.map(|(name, file)| (name.to_owned(), read(file.as_bytes()).0)).into())
    }

    /// A player's file takes the place of a built-in theme of the same name. A bad file gets warnings.
    pub(super) fn load(storage: &Storage) -> Self {
        let (mut themes, folder) = (Self::built_in(), storage.paths.of(FOLDER));
        let names = storage.disk.names(&folder);
        let names =
            names.inspect_err(|error| storage.messages.warn(Problem::reading(&folder, error)));
        let mut paths: Vec<_> = names.iter().flatten().map(|name| folder.join(name)).collect();
        paths.sort();
        for path in paths.iter().filter(|path| has_extension(path, "toml") && !is_hidden(path)) {
            storage.report(themes.add_file(storage, path));
        }
        themes
    }

    fn add_file(&mut self, storage: &Storage, path: &Path) -> Result<()> {
        let file = storage.read(path)?;
        refuse_if_too_large(path, &file)?;
        let (name, (theme, warnings)) = (name_of(path), read(&file));
        for (line, warning) in warnings.into_iter().take(MAX_WARNINGS) {
            storage.messages.warn(Problem::new(format!("{}:{line}: {warning}", shown(path))));
        }
        self.0.retain(|(known, _)| *known != name);
        self.0.push((name, theme));
        Ok(())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    pub fn get(&self, name: &str) -> Option<Theme> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, theme)| *theme)
    }

    /// An error says which themes there are.
    pub fn find(&self, name: &str) -> std::result::Result<Theme, String> {
        self.get(&name.to_lowercase()).ok_or_else(|| {
            format!("unknown theme {}; {}", quoted(name), suggestion(name.as_bytes(), self.names()))
        })
    }
}

fn name_of(path: &Path) -> String {
    shown(path.file_stem().unwrap_or_default().as_ref()).to_lowercase()
}

fn refuse_if_too_large(path: &Path, file: &[u8]) -> Result<()> {
    match file.len() > MAX_BYTES {
        true => Err(Problem::at(path, "the file is over a theme's size limit of 16 KiB")),
        false => Ok(()),
    }
}

#[cfg(feature = "browser")]
impl super::Home {
    /// Keeps a theme's file, and chooses that theme. A page has no other way to its `themes` folder.
    pub fn add_theme(&mut self, file_name: &Path, file: &[u8]) -> Result<()> {
        refuse_if_too_large(file_name, file)?;
        if read(file).0 == Theme::NIGHT {
            return Err(Problem::at(file_name, "it sets no colour, so it is no theme"));
        }
        let name = name_of(file_name);
        self.storage.replace(&self.paths().of(FOLDER).join(format!("{name}.toml")), file)?;
        self.settings.change(None, |settings| settings.theme = name);
        self.load_settings();
        Ok(())
    }
}
