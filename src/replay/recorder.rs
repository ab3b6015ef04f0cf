//! Playing a game and writing it down in one go.

use super::builder::Builder;
use super::claim::Claim;
use super::event::{Cause, GameEvent};
use super::header::{Header, Origin, Players};
use super::input::{Input, Stroke};
use super::model::Replay;
use crate::engine::{Action, Arena, Game, Outcome, Seat, Verb};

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
    arena: Arena,
    record: Builder,
    /// How many of each seat's locks have a check.
    checked_locks: [u32; 2],
}

impl Recorder {
    /// Goes on from the end of `past`, which the new recording contains.
    ///
    /// For a new game, pass a [`Setup`](crate::Setup) made `into` a replay, or a script that has
    /// only setup words. In a match, the actions are those of the side that `past` tells of.
    /// An imported game goes on by the rules of its setup, and one side of an imported match goes on alone.
    pub fn new(past: &Replay) -> Self {
        let past = if past.is_imported() { &past.side() } else { past };
        Self::resuming(past, past.sequel_header(Origin::Scripted))
    }

    /// `header` must have the past's setup.
    pub(crate) fn resuming(past: &Replay, header: Header) -> Self {
        let (arena, record) = (Arena::new(past.setup()), Builder::new(header));
        let mut recorder = Self { arena, record, checked_locks: [0; 2] };
        for event in past.events() {
            recorder.wait_until(event.tick);
            recorder.take_seat(event.seat);
            recorder.add(event.cause);
        }
        recorder.wait_until(past.end().tick);
        recorder.take_seat(past.seat());
        if matches!(recorder.arena, Arena::Stated(_)) {
            recorder.add(Cause::Fact(Verb::Handover.into()));
        }
        recorder
    }

    /// The game as it stands. In a match, it is the game of the player whose actions are taken.
    pub fn game(&self) -> &Game {
        self.arena.game(self.record.seat())
    }

    /// In a match, takes the following actions as this player's. Says whether there is such a player.
    ///
    /// ```
    /// use blocktape::{Action, Recorder, Replay};
    ///
    /// let mut recorder = Recorder::new(&"rules modern  mode versus  players 2".parse()?);
    /// assert!(recorder.set_player(2));
    /// recorder.apply(Action::Drop);
    /// let both = Replay::load(recorder.finish().as_slice())?;
    /// assert_eq!(both.as_player(2).unwrap().last().pieces(), 1);
    /// # Ok::<(), blocktape::Error>(())
    /// ```
    pub fn set_player(&mut self, number: u32) -> bool {
        let seat = Seat::BOTH.into_iter().find(|seat| seat.number() == number);
        seat.is_some_and(|seat| self.record.set_seat(seat).is_ok())
    }

    /// For a game of one player.
    pub(crate) fn played_by(mut self, name: &str) -> Self {
        self.record.header.players = Players::named([name, ""], Seat::One);
        self
    }

    pub(crate) fn take_seat(&mut self, seat: Seat) {
        self.record.set_seat(seat).expect("the setup has that seat");
    }

    pub(crate) fn arena(&self) -> &Arena {
        &self.arena
    }

    /// Like [`Game::apply`]. A blocked action is recorded too.
    ///
    /// A recording holds 20 million actions. Past that, none acts.
    pub fn apply(&mut self, action: Action) -> bool {
        self.press(action).changed()
    }

    /// Like [`apply`](Self::apply), but it records a repeat as one. If the input's tick is still to
    /// come, it waits until then.
    ///
    /// ```
    /// use blocktape::{Piece, Recorder, Replay, Stack};
    ///
    /// let mut recorder = Recorder::new(&"rules modern  pieces O".parse()?);
    /// let all = Stack::default().placements(Piece::O);
    /// let corner = all.iter().find(|it| it.cells()[0] == (0, 18)).unwrap();
    /// for input in corner.keys(recorder.game()).unwrap() {
    ///     recorder.apply_input(input);
    /// }
    /// let script = Replay::load(recorder.finish().as_slice())?.to_script();
    /// assert!(script.contains("left +left 3 drop"));
    /// # Ok::<(), blocktape::Error>(())
    /// ```
    pub fn apply_input(&mut self, input: Input) -> bool {
        self.wait_until(input.tick);
        self.add(Cause::Key(input.stroke)).changed()
    }

    pub(crate) fn press(&mut self, action: Action) -> Outcome {
        self.add(Cause::Key(Stroke::press(action)))
    }

    /// Records the event as it is given, unless the game has ended.
    pub(crate) fn add(&mut self, cause: Cause) -> Outcome {
        if !self.game().is_playing() || self.record.add(cause).is_err() {
            return Outcome::Nothing;
        }
        let event = GameEvent { tick: self.arena.clock(), seat: self.record.seat(), cause };
        let outcome = event.happen(&mut self.arena);
        self.check_new_locks();
        outcome
    }

    /// For a held key. It is recorded only if it moves the piece, or the file would fill with
    /// pushes against a wall.
    pub(crate) fn repeat(&mut self, action: Action) -> Outcome {
        debug_assert!(Stroke::can_repeat(action));
        if self.record.actions_left() == 0 || !self.arena.act(self.record.seat(), action).changed()
        {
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
        self.wait_until(self.arena.clock().saturating_add(ticks));
    }

    pub(crate) fn wait_until(&mut self, tick: u32) {
        while self.run_to_lock(tick).is_some() {}
    }

    /// Like [`Arena::run_to_lock`].
    pub(crate) fn run_to_lock(&mut self, until: u32) -> Option<Outcome> {
        let outcome = self.arena.run_to_lock(until, self.record.seat());
        self.record.wait_until(self.arena.clock());
        self.check_new_locks();
        outcome
    }

    /// The recording of a decided match includes the advance of the clock that ends it.
    pub(crate) fn end_a_decided_match(&mut self) {
        if self.game().winner().is_some() {
            self.wait(1);
        }
    }

    pub(crate) fn set_knows_repeats(&mut self, knows_repeats: bool) {
        self.record.header.knows_repeats = knows_repeats;
    }

    /// The game so far, which is only ever added to.
    pub(crate) fn record(&self) -> &Builder {
        &self.record
    }

    pub(crate) fn into_replay(mut self) -> Replay {
        self.end_a_decided_match();
        self.record.finish()
    }

    fn check_new_locks(&mut self) {
        for &seat in self.record.header.setup.seats() {
            let game = self.arena.game(seat);
            if std::mem::replace(&mut self.checked_locks[seat], game.pieces()) != game.pieces() {
                self.record.claim_for(seat, Claim::digest(game));
            }
        }
    }
}
