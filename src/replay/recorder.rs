//! Playing a game and writing it down in one go.

use super::builder::Builder;
use super::claim::Claim;
use super::header::{Header, Origin};
use super::input::Stroke;
use super::model::Replay;
use crate::engine::{Action, Game, Lock, Outcome};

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
    record: Builder,
}

impl Recorder {
    /// Goes on from the end of `past`, which the new recording contains.
    ///
    /// For a new game, pass a [`Setup`](crate::Setup) made `into` a replay, or a script that has
    /// only setup words.
    pub fn new(past: &Replay) -> Self {
        Self::resuming(past, past.sequel_header(Origin::Scripted))
    }

    /// `header` must have the past's setup.
    pub(crate) fn resuming(past: &Replay, header: Header) -> Self {
        let mut record = Builder::new(header);
        let mut player = past.player();
        while let Some(step) = player.next_step() {
            record.wait_until(player.now().tick);
            if let Some(input) = step.input {
                record.act(input.stroke, 1).expect("it was in a replay of the same rules");
            }
            if step.outcome.lock().is_some() {
                record.claim(Claim::digest(player.game()), None);
            }
        }
        record.wait_until(player.game().tick());
        Self { game: player.game().clone(), record }
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Like [`Game::apply`]. A blocked action is recorded too.
    ///
    /// A recording holds 20 million actions. Past that, none acts.
    pub fn apply(&mut self, action: Action) -> bool {
        self.press(action).changed()
    }

    pub(crate) fn press(&mut self, action: Action) -> Outcome {
        if !self.game.is_playing() || self.record.act(Stroke::press(action), 1).is_err() {
            return Outcome::Nothing;
        }
        let outcome = self.game.act(action);
        if outcome.lock().is_some() {
            self.check();
        }
        outcome
    }

    /// For a held key. It is recorded only if it moves the piece, or the file would fill with
    /// pushes against a wall.
    pub(crate) fn repeat(&mut self, action: Action) -> Outcome {
        debug_assert!(Stroke::can_repeat(action));
        if self.record.actions_left() == 0 || !self.game.apply(action) {
            return Outcome::Nothing;
        }
        self.record.act(Stroke::repeat(action), 1).expect("it acted, and there is room for it");
        Outcome::Moved
    }

    pub(crate) fn play(&mut self, stroke: Stroke) -> Outcome {
        if stroke.is_repeat { self.repeat(stroke.action) } else { self.press(stroke.action) }
    }

    /// Lets time pass, as [`Game::wait`] does.
    pub fn wait(&mut self, ticks: u32) {
        let until = self.game.tick().saturating_add(ticks);
        while self.run_to_lock(until).is_some() {}
    }

    pub(crate) fn run_to_lock(&mut self, until: u32) -> Option<Lock> {
        let lock = self.game.run_to_lock(until);
        self.record.wait_until(self.game.tick());
        if lock.is_some() {
            self.check();
        }
        lock
    }

    pub(crate) fn set_knows_repeats(&mut self, knows_repeats: bool) {
        self.record.header.knows_repeats = knows_repeats;
    }

    /// The game so far, which is only ever added to.
    pub(crate) fn record(&self) -> &Builder {
        &self.record
    }

    pub(crate) fn into_replay(self) -> Replay {
        self.record.finish()
    }

    fn check(&mut self) {
        self.record.claim(Claim::digest(&self.game), None);
    }
}
