//! Saving a game as a file, and copying it as text.

use super::work::request;
use super::{Context, IS_IN_A_BROWSER, Job};
use crate::export::write_png;
use crate::formats::{fumen, share};
use crate::home::dates;
use crate::home::problem::shown;
use crate::render::scene::Scene;
use crate::replay::{Moment, Replay};

/// A saved picture is enlarged, since sites blur a small one.
const PNG_SCALE: usize = 2;

/// A game, with the part of it that the player is looking at.
pub(crate) struct SharedGame {
    pub replay: Replay,
    pub moment: Moment,
    /// The first and last ticks that a GIF shows. With none it shows the whole game.
    pub range: Option<(u32, u32)>,
}

impl From<Replay> for SharedGame {
    fn from(replay: Replay) -> Self {
        Self { replay, moment: Moment::default(), range: None }
    }
}

#[derive(Default)]
pub(crate) struct Sharing {
    /// Whether codes and links carry the players' names.
    pub includes_names: bool,
    /// The address of the page that is running, if a link to it would be of use to others.
    pub page_address: Option<String>,
    gifs: Vec<PendingGif>,
}

struct PendingGif {
    file_name: String,
    /// The job takes about one step for every two ticks.
    expected_steps: u64,
    job: Job<Result<Vec<u8>, String>>,
}

impl Sharing {
    pub fn code(&self, game: &Replay) -> Result<String, String> {
        let code =
            if self.includes_names { share::write_with_names(game) } else { share::write(game) };
        code.map_err(|error| error.to_string())
    }

    pub fn is_busy(&self) -> bool {
        !self.gifs.is_empty()
    }
}

impl Context {
    fn export_name(&self, game: &Replay, ending: &str) -> String {
        let began = game.header().identity.map_or_else(|| self.now(), |identity| identity.began);
        format!("{}_{}{ending}", dates::for_file_name(began), game.setup().kind().title())
    }

    fn save_export(&mut self, file_name: &str, bytes: &[u8], verb: &str) {
        match self.home.exports.save(file_name, bytes) {
            Ok(path) => self.messages.note(format!("{verb} {}", shown(&path))),
            Err(problem) => self.messages.warn(problem),
        }
    }

    /// Puts a text on the clipboard, and in a file too, since not every terminal lets a program copy.
    /// A page only copies it, because there a file would be a download that nobody asked for.
    pub(super) fn copy_and_save(&mut self, game: &Replay, ending: &str, text: String) {
        let file_name = self.export_name(game, ending);
        match IS_IN_A_BROWSER {
            true => self.messages.note("Copied."),
            false => {
                self.save_export(&file_name, format!("{text}\n").as_bytes(), "Copied, and saved")
            }
        }
        self.to_copy = Some(text);
    }

    pub(super) fn copy_code(&mut self, game: &Replay) -> Result<(), String> {
        self.copy_and_save(game, "_code.txt", self.sharing.code(game)?);
        Ok(())
    }

    /// Copies a share code, as a link to the page if the program is running in one.
    pub(super) fn copy_as_a_link(&mut self, game: &Replay, code: String) {
        match &self.sharing.page_address {
            Some(address) => {
                self.to_copy = Some(share::link(address, &code));
                self.messages.note("Copied a link to it.");
            }
            None => self.copy_and_save(game, "_code.txt", code),
        }
    }

    pub(super) fn save_png(&mut self, game: &Replay, scene: &Scene) {
        let mut file = Vec::new();
        write_png(&mut file, scene, PNG_SCALE).expect("writing to memory cannot fail");
        self.save_export(&self.export_name(game, ".png"), &file, "Saved");
    }

    pub(super) fn copy_fumen(&mut self, game: &SharedGame) {
        let text = fumen::export_board(&game.replay.game_at(game.moment)).text;
        self.copy_and_save(&game.replay, "_fumen.txt", text);
    }

    #[cfg(feature = "browser")]
    pub fn save_recording(&mut self, game: &Replay) {
        self.save_export(&self.export_name(game, ".replay"), &game.to_recording(), "Saved");
    }

    pub fn save_gif(&mut self, SharedGame { replay, range, .. }: &SharedGame) {
        let (first, last) = range.unwrap_or((0, replay.end().tick));
        let gif = PendingGif {
            file_name: self.export_name(replay, ".gif"),
            expected_steps: u64::from(last - first) / 2 + 1,
            job: request::gif(replay, *range, self.look(), self.runner()),
        };
        self.sharing.gifs.push(gif);
    }

    /// Saves the GIFs that are done.
    pub fn finish_gifs(&mut self) {
        for mut gif in std::mem::take(&mut self.sharing.gifs) {
            match gif.job.result() {
                Some(Ok(bytes)) => self.save_export(&gif.file_name, &bytes, "Saved"),
                Some(Err(why)) => self.messages.warn(why),
                None => self.sharing.gifs.push(gif),
            }
        }
    }

    pub(super) fn gif_progress(&self) -> Option<String> {
        let gif = self.sharing.gifs.first()?;
        Some(format!("Saving a GIF: {}%", (100 * gif.job.steps() / gif.expected_steps).min(99)))
    }

    /// The text is on screen or in a file too, so nothing is lost.
    pub fn note_a_failed_copy(&self) {
        let news = self.messages.good_news().unwrap_or_default();
        let news = news.replace("Copied, and saved", "It is saved as");
        self.messages.refuse(format!("The clipboard cannot be used. {news}"));
    }
}
