//! A match whose two seats each keep their own time.
//!
//! A line sent at tick T cannot rise before T+31. So a seat may run up to 30 ticks ahead of what is
//! known of the other, and its board is still certain. Only its pending lines can turn out otherwise.

use std::collections::VecDeque;

use crate::engine::{Action, Game, Outcome, RISE_DELAY, Seat};
use crate::replay::{Cause, Header, Input, Recorder, Replay, Stroke};

/// A seat's further keys in one tick do nothing. No hand comes near it.
pub(super) const MAX_KEYS_A_TICK: usize = 256;

pub(crate) struct Lockstep {
    /// The match up to the last tick that both seats have finished with.
    recorder: Recorder,
    sides: [Side; 2],
}

struct Side {
    /// The tick that its next key belongs to.
    tick: u32,
    /// Its keys that are not in the recording yet.
    unrecorded: VecDeque<Input>,
    /// Its game at that tick, with the attacks that are known so far.
    game: Game,
}

impl Lockstep {
    pub fn new(header: Header) -> Self {
        let recorder = Recorder::resuming(&Replay::new(header.clone()), header);
        let side = |seat: Seat| Side {
            tick: 0,
            unrecorded: VecDeque::new(),
            game: recorder.arena().game(seat).clone(),
        };
        Self { sides: Seat::BOTH.map(side), recorder }
    }

    pub fn game(&self, seat: Seat) -> &Game {
        &self.sides[seat].game
    }

    /// It goes on after the seat's game is over, until the match has ended.
    pub fn tick(&self, seat: Seat) -> u32 {
        self.sides[seat].tick
    }

    pub fn recorder(&self) -> &Recorder {
        &self.recorder
    }

    /// The match up to this seat's tick, as far as it is known, and told from this seat.
    pub fn so_far(&self, seat: Seat) -> Replay {
        let mut recorder = self.recorder.clone();
        recorder.take_seat(seat);
        for &input in self.sides[seat].unrecorded.iter() {
            recorder.apply_input(input);
        }
        recorder.wait_until(self.tick(seat));
        recorder.into_replay().seen_from(seat)
    }

    pub fn set_knows_repeats(&mut self, knows_repeats: bool) {
        self.recorder.set_knows_repeats(knows_repeats);
    }

    /// Says whether the seat's last piece was hard dropped by a key that is not in the recording yet.
    pub fn has_unrecorded_drop(&self, seat: Seat) -> bool {
        let Side { game, unrecorded, .. } = &self.sides[seat];
        let lock_tick = game.last_lock().map(|lock| lock.tick());
        unrecorded.iter().any(|it| Some(it.tick) == lock_tick && it.action() == Action::Drop)
    }

    pub fn has_ended(&self) -> bool {
        !self.recorder.arena().is_running()
    }

    /// The seat's keys so far in its present tick.
    pub(super) fn latest_keys(&self, seat: Seat) -> impl ExactSizeIterator<Item = Stroke> {
        let Side { tick, unrecorded, .. } = &self.sides[seat];
        unrecorded.range(unrecorded.partition_point(|it| it.tick < *tick)..).map(|it| it.stroke)
    }

    /// It acts at once. As in any recording, a repeat is kept only if it moves the piece.
    pub fn play(&mut self, seat: Seat, stroke: Stroke) -> Outcome {
        if !self.game(seat).is_playing() || self.latest_keys(seat).len() == MAX_KEYS_A_TICK {
            return Outcome::Nothing;
        }
        let side = &mut self.sides[seat];
        let outcome = side.game.act(stroke.action);
        if outcome.changed() || !stroke.is_repeat {
            side.unrecorded.push_back(Input { tick: side.tick, stroke });
        }
        outcome
    }

    /// Whether the seat is as far ahead of the other as it may be.
    pub fn must_wait(&self, seat: Seat) -> bool {
        !self.has_ended() && self.tick(seat) >= self.tick(seat.other()).saturating_add(RISE_DELAY)
    }

    /// Runs one tick at this seat, unless it must wait or the match has ended.
    pub fn run_a_tick(&mut self, seat: Seat) -> Outcome {
        if self.must_wait(seat) || self.has_ended() {
            return Outcome::Nothing;
        }
        let side = &mut self.sides[seat];
        side.tick += 1;
        let lock = side.game.run_to_lock(side.tick);
        if self.tick(seat) <= self.tick(seat.other()) {
            self.record_tick(self.tick(seat) - 1);
            Seat::BOTH.into_iter().for_each(|seat| self.sides[seat].game = self.foreseen(seat));
        }
        Outcome::locked_if(lock)
    }

    /// Player 1's keys go first, so that both machines write the same file.
    fn record_tick(&mut self, tick: u32) {
        self.recorder.wait_until(tick);
        for seat in Seat::BOTH {
            let unrecorded = &mut self.sides[seat].unrecorded;
            for input in unrecorded.drain(..unrecorded.partition_point(|it| it.tick <= tick)) {
                self.recorder.take_seat(seat);
                self.recorder.add(Cause::Key(input.stroke));
            }
        }
        self.recorder.end_a_decided_match();
    }

    /// The recorded game, played on by the seat's later keys. Once the match has ended, they do nothing.
    fn foreseen(&self, seat: Seat) -> Game {
        let (arena, side) = (self.recorder.arena(), &self.sides[seat]);
        let mut game = arena.game(seat).clone();
        game.wait(1);
        arena.attacks_on_their_way(seat).for_each(|lines| game.receive(lines));
        for input in &side.unrecorded {
            game.wait(input.tick - game.tick());
            game.act(input.action());
        }
        game.wait(side.tick - game.tick());
        game
    }
}
