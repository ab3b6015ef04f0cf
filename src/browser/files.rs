//! What a page opens, saves and copies.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE_64;

use super::home_file::{self, Files};
use super::{Page, link};
use crate::home::paths::has_extension;
use crate::home::{SavedHome, dates};
use crate::text::counted;
use crate::ui::{Event, Route, SharedGame};

impl Page {
    /// Opens a game, a link, a fumen, an invitation or a saved home.
    pub fn open(&mut self, file: &[u8]) {
        let context = &mut self.controller.context;
        context.messages.dismiss();
        if let Some(viewing) = link::viewing_of(file) {
            context.home.workspace.save_last_opened(file);
            return self.controller.show(Route::Viewer(viewing));
        }
        match home_file::read(file, &context.messages) {
            None => self.controller.open(file),
            Some(Err(why)) => self.warn(&format!("Not opened: {why}")),
            Some(Ok(files)) => {
                self.go_to_title();
                let games = counted(self.merge_home(files), "new game");
                self.controller.context.messages.note(format!("Took in a home with {games}."));
            }
        }
    }

    /// Keeps a theme's file, and shows the game in its colours.
    pub fn open_theme(&mut self, name: &str, file: &[u8]) {
        self.lose_focus();
        self.controller.context.messages.dismiss();
        if let Err(why) = self.controller.context.home.add_theme(name.as_ref(), file) {
            self.warn(&format!("Not opened: {why}"));
        }
    }

    pub fn paste(&mut self, text: String) {
        match self.is_live() || self.takes_text() || link::viewing_of(text.as_bytes()).is_none() {
            true => self.handle(Event::Pasted(text)),
            false => self.open(text.as_bytes()),
        }
    }

    /// Adds a home that release 3 left in local storage, where each value is a file in base 64.
    pub fn merge_old_home(&mut self, paths: Vec<String>, values: Vec<String>) {
        let decode = |(path, value): (String, _)| Some((path.into(), BASE_64.decode(value).ok()?));
        self.merge_home(paths.into_iter().zip(values).filter_map(decode).collect());
    }

    /// Adds all but the settings, which are only offered. Returns how many of the games were new.
    fn merge_home(&mut self, files: Files) -> usize {
        let home = &mut self.controller.context.home;
        let settings = files.iter().filter(|(path, _)| has_extension(path, "toml")).cloned();
        self.offered_settings =
            Some(SavedHome::new(settings)).filter(|it| home.has_other_settings(it));
        let restored = home.restore(&SavedHome::new(files), false, self.host.now());
        for problem in restored.problems {
            home.messages().warn(problem);
        }
        restored.new_games
    }

    pub fn has_offered_settings(&self) -> bool {
        self.offered_settings.is_some()
    }

    pub fn answer_settings_offer(&mut self, takes_them: bool) {
        if let Some(settings) = self.offered_settings.take().filter(|_| takes_them) {
            self.controller.context.home.restore(&settings, true, self.host.now());
        }
    }

    /// Downloads the home as a zip file, and returns whether it could.
    pub fn save_home(&mut self) -> bool {
        self.lose_focus();
        let name = format!("blocktape_{}.zip", dates::for_file_name(self.host.now()));
        let saved = home_file::write(&*self.host).map(|zip| self.host.download(&name, &zip));
        saved.inspect_err(|error| self.warn(&format!("The home was not saved: {error}"))).is_ok()
    }

    fn game_in_view(&mut self) -> Option<SharedGame> {
        self.lose_focus();
        self.controller.context.messages.dismiss();
        let game = self.controller.shared_game();
        if game.is_none() {
            self.warn("First finish a game, watch one, or choose one in Replays.");
        }
        game
    }

    pub fn save_recording(&mut self) {
        if let Some(game) = self.game_in_view() {
            self.controller.context.save_recording(&game.replay);
        }
    }

    pub fn save_gif(&mut self) {
        if let Some(game) = self.game_in_view() {
            self.controller.context.save_gif(&game);
        }
    }

    /// Makes the screens copy links to the page at this address, in place of bare codes.
    pub fn set_address(&mut self, address: String) {
        self.controller.context.sharing.page_address = Some(address);
    }

    pub fn shares_names(&self) -> bool {
        self.controller.context.sharing.includes_names
    }

    pub fn set_shares_names(&mut self, shares_names: bool) {
        self.controller.context.sharing.includes_names = shares_names;
    }

    /// Copies a link to the game in view, or with no address for the page, only its share code.
    pub fn copy_link(&mut self, address: Option<&str>) {
        let Some(game) = self.game_in_view() else { return };
        let context = &self.controller.context;
        let (text, news) = match (context.sharing.code(&game.replay), address) {
            (Err(why), _) => return self.warn(&why),
            (Ok(code), None) => (code, "Copied its share code."),
            (Ok(code), Some(address)) => {
                (link::write(address, &code, &game), "Copied a link to it.")
            }
        };
        self.host.copy(&text);
        context.messages.note(news);
    }
}
