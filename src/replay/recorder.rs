//! Playing a game and writing it down in one go.

use super::binary::Writer;
use super::claim::Claim;
use super::model::Input;
use super::{Origin, Replay};
use crate::engine::{Action, Game};

/// Just under a second, so that a kill never costs a whole one.
const FLUSH_TICKS: u32 = 58;

/// Plays a game by code and records it.
///
/// ```
/// use blocktape::{Action, Recorder, Replay};
///
/// let mut recorder = Recorder::new(&"rules modern  seed 42".parse()?);
/// recorder.wait(30);
/// recorder.apply(Action::Drop);
/// let file = recorder.finish();
///
/// let replay = Replay::load(file.as_slice())?;
/// assert!(replay.verify().is_ok());
/// assert_eq!(replay.last().pieces(), 1);
/// # Ok::<(), blocktape::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recorder {
    game: Game,
    writer: Writer,
}

impl Recorder {
    /// Goes on from the end of `past`, which the new recording contains.
    ///
    /// For a new game, pass a script that has only setup words.
    pub fn new(past: &Replay) -> Self {
        Self::with_origin(past, Origin::Scripted)
    }

    pub(crate) fn with_origin(past: &Replay, origin: Origin) -> Self {
        let mut recorder =
            Self { game: Game::new(&past.setup), writer: Writer::new(&past.setup, origin) };
        for input in past.inputs.iter() {
            recorder.run_to(input.tick);
            recorder.apply(input.action);
        }
        recorder.run_to(past.end);
        recorder
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Like [`Game::apply`]. A blocked action is recorded too.
    pub fn apply(&mut self, action: Action) -> bool {
        let possible = self.game.is_playing() && self.game.rules().allows(action);
        let changed = self.apply_if_it_moves(action);
        if possible && !changed {
            self.writer.input(Input { tick: self.game.tick(), action });
        }
        changed
    }

    /// For key repeat, which would otherwise fill the file with pushes against a wall.
    pub(crate) fn apply_if_it_moves(&mut self, action: Action) -> bool {
        let locked = self.game.pieces();
        let changed = self.game.apply(action);
        if changed {
            self.writer.input(Input { tick: self.game.tick(), action });
        }
        if self.game.pieces() != locked {
            self.check();
        }
        changed
    }

    /// Like [`Game::wait`].
    pub fn wait(&mut self, ticks: u32) {
        self.run_to(self.game.tick().saturating_add(ticks));
    }

    /// Ends the recording, and returns the bytes of its `.replay` file.
    pub fn finish(mut self) -> Vec<u8> {
        self.end();
        self.writer.into_bytes()
    }

    /// The file so far: whole records, which are only ever added to.
    pub(crate) fn bytes(&self) -> &[u8] {
        self.writer.bytes()
    }

    /// Brings [`bytes`](Self::bytes) up to the present.
    pub(crate) fn flush(&mut self) {
        self.writer.flush(self.game.tick());
    }

    /// Adds the end record; nothing may be recorded after it.
    pub(crate) fn end(&mut self) {
        if !self.writer.has_just_checked(self.game.tick()) {
            self.check();
        }
        self.writer.end(self.game.tick(), &Claim::result(&self.game));
    }

    fn run_to(&mut self, tick: u32) {
        while self.game.run_to_lock(tick) {
            self.check();
        }
        if self.game.tick() - self.writer.written_tick() >= FLUSH_TICKS {
            self.flush();
        }
    }

    fn check(&mut self) {
        self.writer.claim(self.game.tick(), &Claim::digest(&self.game));
    }
}
