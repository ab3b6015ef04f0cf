//! A match in play, kept in step with its file.

use std::time::Duration;

use super::context::Context;
use super::effect::Effect;
use super::keyboard::Releases;
use super::match_plan::Opponent;
use super::seats::{AtSeat, BotSeat};
use super::steering::Steering;
use crate::engine::{Action, Game, Seat};
use crate::home::Tape;
use crate::replay::{Header, Id, Replay};
use crate::versus::Lockstep;

pub(super) struct LiveMatch {
    pub game: Lockstep,
    /// It goes to the store when the match ends.
    tape: Option<Tape>,
    /// The seats that people at this machine fill.
    people: Vec<Person>,
    bot: Option<BotSeat>,
}

struct Person {
    seat: Seat,
    steering: Steering,
    /// The lines that have reached this seat so far, for a sound when more do.
    lines_received: u64,
}

impl LiveMatch {
    pub fn start(mut header: Header, opponent: &Opponent, context: &mut Context) -> Self {
        let (id, began) = (Id((context.seeds)()), (context.clock)());
        header.identity = Some(context.store.new_identity(id, began, None));
        let person = |seat: Seat, handling: Option<Seat>| Person {
            seat,
            steering: Steering::of(handling),
            lines_received: 0,
        };
        let people = match opponent {
            Opponent::SecondPlayer => Seat::BOTH.map(|seat| person(seat, Some(seat))).into(),
            _ => vec![person(header.players.own_seat, None)],
        };
        let bot = if let Opponent::Bot(bot) = opponent { Some(BotSeat::new(bot)) } else { None };
        let tape = Some(context.store.new_tape(&header, 0, false));
        Self { game: Lockstep::new(header), tape, people, bot }
    }

    pub fn header(&self) -> &Header {
        &self.game.recorder().record().header
    }

    /// The side that is drawn first, and the other.
    pub fn games(&self) -> [&Game; 2] {
        let seat = self.header().players.own_seat;
        [self.game.game(seat), self.game.game(seat.other())]
    }

    /// `age` is how long its key has been down already.
    pub fn press(
        &mut self,
        (seat, action): (Seat, Action),
        age: Duration,
        opponent: &mut Opponent,
        context: &mut Context,
    ) {
        for person in self.people.iter_mut().filter(|person| person.seat == seat) {
            if age.is_zero() || !person.steering.resume(action, age) {
                let mut at_seat = AtSeat { game: &mut self.game, seat, link: opponent.link() };
                person.steering.press(action, age, &mut at_seat, context);
            }
        }
    }

    pub fn release(&mut self, (seat, action): (Seat, Action)) {
        self.people
            .iter_mut()
            .filter(|it| it.seat == seat)
            .for_each(|it| it.steering.release(action));
    }

    pub fn release_all(&mut self) {
        self.people.iter_mut().for_each(|person| person.steering.release_all());
    }

    /// An error says why the match cannot go on.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        opponent: &mut Opponent,
        context: &mut Context,
    ) -> Result<(), String> {
        for person in &mut self.people {
            let mut at_seat =
                AtSeat { game: &mut self.game, seat: person.seat, link: opponent.link() };
            person.steering.advance(elapsed, &mut at_seat, context);
        }
        if let Some(bot) = &mut self.bot {
            bot.advance(elapsed, &mut self.game, context)?;
        }
        for person in &mut self.people {
            let game = self.game.game(person.seat);
            let received = game.pending() + u64::from(game.risen() + game.cancelled());
            if std::mem::replace(&mut person.lines_received, received) < received {
                context.play(Some(Effect::Incoming));
            }
        }
        // Across a network, both sides have agreed on this already.
        if opponent.link().is_none() {
            self.game.set_knows_repeats(context.keyboard.releases == Releases::Reported);
        }
        let record = self.game.recorder().record();
        self.tape.iter_mut().for_each(|tape| tape.follow(record));
        if self.tape.as_ref().is_some_and(|tape| tape.is_full(record)) {
            return Err("the recording can hold no more".to_owned());
        }
        Ok(())
    }

    pub fn until_next_move(&self, context: &Context) -> Option<Duration> {
        self.people.iter().map(|person| person.steering.until_next(context)).min()
    }

    /// Puts everything so far on disk, for when no more ticks will come to do it.
    pub fn flush(&mut self) {
        self.tape.iter_mut().for_each(|tape| tape.flush(self.game.recorder().record()));
    }

    pub fn warning(&self) -> Option<String> {
        self.tape.as_ref()?.warning()
    }

    /// Hands the match to the store. Only the first call does so.
    pub fn end(&mut self, context: &mut Context) {
        if let Some(tape) = self.tape.take() {
            // A match never ranks.
            let _ = context.store.keep(tape, self.game.recorder());
        }
    }

    pub fn replay(&self) -> Replay {
        self.game.recorder().clone().into_replay().seen_from_its_own_seat()
    }
}

/// Even a panic elsewhere must leave every tick on disk.
impl Drop for LiveMatch {
    fn drop(&mut self) {
        self.flush();
    }
}
